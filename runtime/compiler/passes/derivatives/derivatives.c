// In: a shader with OP_SEED and OP_TANGENT, or with operations and calls whose method is analytic.
// Out: the same with only ordinary arithmetic in their place, and hardware derivatives of the
// inputs at the start.
//
// First each function is settled, callees first: it learns whether it is called under the
// declaration, and its seeds are differentiated. Then the whole is differentiated across the
// screen.
#include "ir/walk.h"
#include "passes/derivatives/editor.h"

static const Function *settle(Differentiator *d, const Function *function, bool is_declared);

// Afterwards only operations have a method, and only those that are analytic.
static void settle_methods(Differentiator *d, Function *function, bool is_declared) {
    for (Walk walk = walk_region(&function->body, &d->scratch); walk_on(&walk);) {
        Instr *instr = walk.instr;
        bool is_under = instr->method ? instr->method == METHOD_ANALYTIC : is_declared;
        is_under &= d->shader->stage == CLSL_STAGE_FRAGMENT;
        if (instr->kind == INSTR_CALL)
            instr->callee = settle(d, instr->callee, is_under);
        bool takes_derivative = instr_rule(instr, CLSL_STAGE_FRAGMENT) == RULE_DERIVATIVE;
        instr->method = is_under && takes_derivative ? METHOD_ANALYTIC : METHOD_INHERITED;
    }
}

static const Function *settle(Differentiator *d, const Function *function, bool is_declared) {
    Effects effects = function->facts.effects;
    is_declared &= (effects & EFFECT_NEEDS_NEIGHBOURS) != 0;
    if (d->has_failed || (!is_declared && !(effects & EFFECT_DIFFERENTIATES)))
        return function;
    if (!known_of(d, function)->settled[is_declared]) {
        Function *settled = derive_function(d, function);
        settle_methods(d, settled, is_declared);
        differentiate_seeds(d, settled);
        tidy_function(d, settled);
        known_of(d, function)->settled[is_declared] = settled;
    }
    return known_of(d, function)->settled[is_declared];
}

// Finishes and lists FUNCTION, after all that it calls.
static void list_function(Differentiator *d, const Function *function) {
    if (known_of(d, function)->is_listed)
        return;
    known_of(d, function)->is_listed = true;
    for (uint32_t i = 0; i < function->facts.calls.count; i++)
        list_function(d, function->facts.calls.items[i]->callee);
    if (function->source) {
        lower_scalings(d, (Function *)function);
        tidy_function(d, (Function *)function);
    }
    PUSH(d->program->arena, d->shader->functions, function);
}

bool differentiate(Program *program, Shader *shader, Diagnostics *diagnostics, bool warns) {
    Differentiator d = {program, shader, diagnostics, .warns = warns};
    const Function *entry = settle(&d, shader->entry, false);
    if (!d.has_failed && entry->facts.effects & EFFECT_DIFFERENTIATES)
        entry = differentiate_across_screen(&d, entry);
    if (!d.has_failed) {
        shader->entry = entry;
        shader->functions.count = 0;
        list_function(&d, entry);
    }
    arena_free(&d.scratch);
    return !d.has_failed;
}
