#include "analysis/effects.h"

#include "ir/walk.h"

static bool is_memory(const Variable *variable) {
    switch (variable->storage) {
    case STORAGE_PRIVATE:
    case STORAGE_BUFFER:
    case STORAGE_IMAGE:
    case STORAGE_SHARED: return true;
    default: return false;
    }
}

static Effects place_effects(const Instr *instr) {
    if (!is_memory(instr->variable))
        return 0;
    bool reads = instr->kind == INSTR_LOAD || instr->op == OP_IMAGE_LOAD;
    return (reads ? EFFECT_READS_MEMORY : 0) | (instr->kind == INSTR_STORE ? EFFECT_WRITES : 0) |
           (instr->variable->access & CLSL_WRITE ? EFFECT_USES_WRITABLE : 0);
}

static Effects operation_effects(const Instr *instr) {
    const Operation *row = &operations[instr->op];
    Effects effects = instr->variable ? place_effects(instr) : 0;
    if (row->effect)
        effects |= EFFECT_WRITES;
    if (instr->op == OP_PRINT)
        effects |= EFFECT_PRINTS;
    if (row->stages)
        effects |= EFFECT_READS_OUTSIDE;
    if (row->rule && instr_rule(instr, CLSL_STAGE_FRAGMENT))
        effects |= EFFECT_NEEDS_NEIGHBOURS;
    if (instr->op == OP_SEED || is_analytic(instr))
        effects |= EFFECT_DIFFERENTIATES;
    return effects;
}

static Effects call_effects(const Instr *call) {
    Effects effects = call->callee->facts.effects;
    bool may_be_analytic = call->method == METHOD_ANALYTIC && effects & EFFECT_NEEDS_NEIGHBOURS;
    return effects | (may_be_analytic ? EFFECT_DIFFERENTIATES : 0);
}

Effects instr_effects(const Instr *instr) {
    switch (instr->kind) {
    case INSTR_CALL: return call_effects(instr);
    case INSTR_LOAD:
    case INSTR_STORE: return place_effects(instr);
    case INSTR_OPERATION: return operation_effects(instr);
    default: return 0;
    }
}

Effects function_effects(const Function *function, Arena *scratch) {
    Effects effects = declared_effects(function);
    for (Walk walk = walk_region(&function->body, scratch); walk_on(&walk);)
        effects |= instr_effects(walk.instr);
    return effects;
}
