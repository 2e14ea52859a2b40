// From a function as the checker has written it to one that is tidy, numbered and within the
// limits.
#include "frontend/check/finish.h"

#include "analysis/facts.h"
#include "frontend/check/copies.h"
#include "frontend/check/errors.h"
#include "frontend/check/nil_variables.h"
#include "frontend/check/signs.h"
#include "frontend/check/steps.h"
#include "ir/walk.h"
#include "passes/simplify.h"

static void expect_shallow(Checker *c, bool counts_blocks) {
    const Function *function = &c->checked->function;
    if (function->instr_count <= LIMIT_CONTROL_DEPTH)
        return;
    uint32_t *depths = NEW_ARRAY(&c->scratch, uint32_t, function->instr_count);
    for (Walk walk = walk_region(&function->body, &c->scratch); walk_on(&walk);) {
        const Instr *instr = walk.instr;
        if (!is_construct(instr))
            continue;
        depths[instr->id] = counts_blocks || instr->kind != INSTR_BLOCK;
        if (walk.around.count)
            depths[instr->id] += depths[walk.around.items[walk.around.count - 1].construct->id];
        if (depths[instr->id] > LIMIT_CONTROL_DEPTH)
            fail(c, instr->site.form,
                 "is past the limit of %d branches and loops inside each other; "
                 "each clause of a COND counts as one.",
                 LIMIT_CONTROL_DEPTH);
    }
}

// The depth is bounded before anything recurses on it, and again once most blocks have dissolved.
void finish_function(Checker *c) {
    Function *function = &c->checked->function;
    expect_shallow(c, false);
    expect_assigned_before_reads(c);
    remove_dead_code(function, &c->scratch);
    dissolve_blocks(function);
    expect_shallow(c, true);
    analyse_function(function, c->ir.arena);
    spend_on_analysis(c);
    warn_of_lost_stores(c);
    if (!c->hints->grew)
        check_signs(c);
}
