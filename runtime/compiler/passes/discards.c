// In: a fragment shader for a target whose discard ends the fragment, and so spoils the derivatives
// of its neighbours.
// Out: the same with each discard only setting a flag. The fragment ends once no later instruction
// needs it as a neighbour. Until then it stores nothing, and counts as a helper.
#include "analysis/effects.h"
#include "ir/builder.h"
#include "ir/walk.h"
#include "passes/passes.h"

typedef struct Deferrer {
    Program *program;
    Shader *shader;
    bool *discards; // by Function.id: it or a callee does
    Variable *flag;
} Deferrer;

static bool may_discard(const Deferrer *d, const Instr *instr) {
    return instr->kind == INSTR_CALL ? d->discards[instr->callee->id] : instr->op == OP_DISCARD;
}

static void find_discards(const Deferrer *d) {
    for (uint32_t i = 0; i < d->shader->functions.count; i++) {
        const Function *function = d->shader->functions.items[i];
        for (Walk walk = walk_region(&function->body, d->program->arena); walk_on(&walk);)
            d->discards[function->id] |= may_discard(d, walk.instr);
    }
}

static void terminate_if_flagged(const Deferrer *d, Builder *b) {
    operate(b, OP_TERMINATE_IF, NULL, (Instr *[]){load(b, d->flag)}, 1);
}

// After the entry's last statement that discards or needs neighbours, and at returns before that.
static void add_terminations(const Deferrer *d) {
    Builder b = start_builder(edit_entry(d->program, d->shader), d->program->arena);
    Instr *last = NULL;
    for (Walk walk = walk_region(&b.function->body, b.arena); walk_on(&walk);)
        if (may_discard(d, walk.instr) || instr_effects(walk.instr) & EFFECT_NEEDS_NEIGHBOURS)
            last = walk.around.count ? walk.around.items[0].construct : walk.instr;
    if (!last)
        return;
    const Instr *rest = last->next;
    for (Walk walk = walk_region(&b.function->body, b.arena); walk_on(&walk) && walk.instr != rest;)
        if (walk.instr->kind == INSTR_RETURN) {
            move_before(&b, walk.link);
            terminate_if_flagged(d, &b);
        }
    if (rest) {
        move_after(&b, last);
        terminate_if_flagged(d, &b);
    }
}

static bool writes_resource(const Instr *instr) {
    return has_place(instr) && is_global(instr->variable) && instr_effects(instr) & EFFECT_WRITES;
}

static void guard_write(const Deferrer *d, Builder *b, Instr *write) {
    Variable *result = write->type ? declare(b, NULL, zero(b, write->type)) : NULL;
    if (result)
        write = divert(b, result);
    else
        *b->link = write->next;
    Instr *guard = open_construct(b, INSTR_IF, unary(b, OP_NOT, load(b, d->flag)));
    insert_instr(b, write);
    if (result)
        store(b, result, write);
    close_construct(b, guard);
}

static void defer_in(const Deferrer *d, Function *function) {
    Builder b = start_builder(function, d->program->arena);
    for (Walk walk = walk_region(&function->body, b.arena); walk_on(&walk);) {
        move_before(&b, walk.link);
        if (walk.instr->op == OP_DISCARD) {
            *walk.link = walk.instr->next;
            store(&b, d->flag, constant(&b, d->flag->type, true));
        } else if (walk.instr->op == OP_HELPER_INVOCATION_P) {
            Variable *result = declare_unset(&b, d->flag->type);
            Instr *born_helper = insert_instr(&b, divert(&b, result));
            store(&b, result, binary(&b, OP_EITHER, born_helper, load(&b, d->flag)));
        } else if (writes_resource(walk.instr)) {
            guard_write(d, &b, walk.instr);
        }
    }
}

void defer_discards(PassContext *context) {
    Program *program = context->program;
    Deferrer d = {program, program->shaders[CLSL_STAGE_FRAGMENT],
                  .discards = NEW_ARRAY(program->arena, bool, program->function_count)};
    find_discards(&d);
    if (!d.discards[d.shader->entry->id])
        return;
    d.flag = add_private(program, d.shader, "DISCARDED", type_scalar(CLSL_BOOL));
    add_terminations(&d);
    for (uint32_t i = 0; i < d.shader->functions.count; i++)
        defer_in(&d, edit_function(program, d.shader, i));
}
