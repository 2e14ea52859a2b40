// In: a program with traces, in any of its stages.
// Out: the same without them, or anything that was computed only for them.
#include "ir/walk.h"
#include "passes/passes.h"
#include "passes/simplify.h"

static void drop_from(Function *function, Arena *arena) {
    for (Walk walk = walk_region(&function->body, arena); walk_on(&walk);)
        if (operations[walk.instr->op].family == FAMILY_TRACE)
            *walk.link = walk.instr->next;
    remove_dead_code(function, arena);
}

void drop_traces(PassContext *context) {
    edit_every_function(context->program, drop_from);
}
