// The one account of what instructions do besides computing values. ir.h lists the effects.
#ifndef CLSL_ANALYSIS_EFFECTS_H
#define CLSL_ANALYSIS_EFFECTS_H

#include "ir/ir.h"

// Those of a call are its callee's. A construct has none of its own.
Effects instr_effects(const Instr *instr);

// Of a function that may not have been analysed yet. Its callees have been.
Effects function_effects(const Function *function, Arena *scratch);

// What a function has before any of its instructions is counted.
static inline Effects declared_effects(const Function *function) {
    return function->globals.count ? EFFECT_READS_OUTSIDE : 0;
}

// Whether a call may assign its own function's locals, which is no effect of that function.
static inline bool has_references(const Instr *instr) {
    for (uint32_t i = 0; instr->kind == INSTR_CALL && i < instr->operand_count; i++)
        if (instr->operands[i]->kind == INSTR_REFERENCE)
            return true;
    return false;
}

// Whether someone could tell if an instruction were moved, repeated or left out.
static inline bool is_observable(const Instr *instr) {
    return instr_effects(instr) & (EFFECT_WRITES | EFFECT_PRINTS) || has_references(instr);
}

#endif
