#include "ir/walk.h"

static void enter_region(Walk *walk, Instr **region) {
    walk->link = region;
    walk->next = *region;
}

static void leave_region(Walk *walk) {
    WalkFrame *frame = &walk->around.items[walk->around.count - 1];
    if (!frame->is_past_body) {
        frame->is_past_body = true;
        enter_region(walk, &frame->construct->construct->otherwise);
        return;
    }
    walk->link = frame->link;
    walk->next = frame->next;
    walk->around.count--;
}

bool walk_across(Walk *walk) {
    if (walk->instr && is_construct(walk->instr)) {
        PUSH(walk->scratch, walk->around, (WalkFrame){walk->instr, walk->link, walk->next, false});
        enter_region(walk, &walk->instr->construct->body);
    }
    while (!walk->next && walk->around.count)
        leave_region(walk);
    walk->instr = NULL;
    return walk->next != NULL;
}

Instr *innermost_target(const Walk *walk) {
    for (uint32_t i = walk->around.count; i-- > 0;)
        if (walk->around.items[i].construct->kind != INSTR_IF)
            return walk->around.items[i].construct;
    return NULL;
}

uint32_t first_left(const Walk *walk) {
    uint32_t position = walk->around.count;
    if (walk->instr->kind == INSTR_EXIT)
        while (walk->around.items[position - 1].construct != walk->instr->target)
            position--;
    return position;
}
