// In: a program for SPIRV-Cross.
// Out: the same, with a variable for each value that is read from something assignable and is still
// wanted after an assignment, or inside a loop.
//
// SPIRV-Cross writes an expression where it is used. It means to notice an assignment in between,
// but misses one that comes later in a loop, or that changes the argument of a call.
#include "analysis/effects.h"
#include "ir/builder.h"
#include "ir/walk.h"
#include "passes/passes.h"

typedef struct ValueFacts {
    bool can_change; // if it were computed again
    bool needs_pin;
} ValueFacts;

static bool reads_assignable(const Function *function, const Instr *instr) {
    if (is_read(instr) && is_local(instr->variable))
        return local_facts(function, instr->variable)->assigned || instr->variable->is_in_out;
    return instr_effects(instr) & EFFECT_USES_WRITABLE;
}

// A call assigns what it was given references to.
static bool may_assign(const Instr *instr) {
    for (uint32_t i = 0; i < instr->operand_count; i++)
        if (instr->operands[i]->kind == INSTR_REFERENCE)
            return true;
    return instr->kind == INSTR_STORE || instr->kind == INSTR_LOOP ||
           instr_effects(instr) & EFFECT_WRITES;
}

// An index must stay the very instruction that guards or marks it, so its operands are pinned.
static void request_pin(ValueFacts *values, const Instr *value) {
    if (is_constant(value) || !values[value->id].can_change)
        return;
    if (value->op != OP_GUARD_INDEX && value->op != OP_NON_UNIFORM)
        values[value->id].needs_pin = true;
    for (uint32_t i = 0; !values[value->id].needs_pin && i < value->operand_count; i++)
        request_pin(values, value->operands[i]);
}

static const ValueFacts *find_pins(const Function *function, Arena *arena) {
    ValueFacts *values = NEW_ARRAY(arena, ValueFacts, function->instr_count);
    uint32_t last_assignment = 0;
    for (Walk walk = walk_region(&function->body, arena); walk_on(&walk);) {
        const Instr *instr = walk.instr;
        values[instr->id].can_change =
            instr->kind != INSTR_REFERENCE && reads_assignable(function, instr);
        for (uint32_t i = 0; i < instr->operand_count; i++) {
            const Instr *operand = instr->operands[i];
            if (is_constant(operand) || !values[operand->id].can_change)
                continue;
            if (operand->id < last_assignment)
                request_pin(values, operand);
            values[instr->id].can_change |= !values[operand->id].needs_pin;
        }
        if (may_assign(instr))
            last_assignment = instr->id;
    }
    return values;
}

static void pin_in(Function *function, Arena *arena) {
    const ValueFacts *values = find_pins(function, arena);
    Builder b = start_builder(function, arena);
    for (Walk walk = walk_region(&function->body, arena); walk_on(&walk);) {
        if (!values[walk.instr->id].needs_pin)
            continue;
        move_before(&b, walk.link);
        Variable *pin = new_local(&b, NULL, walk.instr->type);
        store(&b, pin, insert_instr(&b, divert(&b, pin)));
        // Not on the spot, where it might part a call from its references.
        move_before(&b, &function->body);
        emit(&b, INSTR_DECLARE, NULL, NULL, 0)->variable = pin;
    }
}

void pin_values(PassContext *context) {
    edit_every_function(context->program, pin_in);
}
