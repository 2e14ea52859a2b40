// In: a program with a fragment shader.
// Out: the same, but where its loops divided by a constant fraction, they multiply by one over it.
//
// A GPU divides that way in any case. lavapipe does not, and every round waits for the quotient.
// A whole divisor is left alone, since it may be counted on to divide its multiples exactly.
#include "ir/builder.h"
#include "ir/walk.h"
#include "passes/passes.h"

#include <math.h>

typedef struct Callee {
    bool is_in_loop;    // some call of it is
    bool *may_be_other; // by Variable.id: some value that it is given is no constant fraction
    bool *is_chosen;    // by Instr.id; null if no division is
} Callee;

// The driver, which inlines every call, will see that it is a constant.
static bool is_fraction(const Function *function, const Callee *callee, const Instr *value) {
    if (value->kind == INSTR_LOAD)
        return is_local(value->variable) && !local_facts(function, value->variable)->assigned &&
               !callee->may_be_other[value->variable->id];
    if (!is_constant(value) && value->kind != INSTR_CONSTRUCT)
        return false;
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (!is_fraction(function, callee, value->operands[i]))
            return false;
    if (value->type != type_scalar(CLSL_FLOAT))
        return value->operand_count > 0;
    float number = constant_float(value);
    return isnormal(number) && number != truncf(number);
}

static bool lies_in_loop(const Walk *walk) {
    for (uint32_t i = 0; i < walk->around.count; i++)
        if (walk->around.items[i].construct->kind == INSTR_LOOP)
            return true;
    return false;
}

static void choose_divisions_in(const Function *function, Callee *callees, Arena *arena) {
    Callee *own = &callees[function->id];
    for (Walk walk = walk_region(&function->body, arena); walk_on(&walk);) {
        const Instr *instr = walk.instr;
        if (instr->kind == INSTR_DECLARE) {
            own->may_be_other[instr->variable->id] =
                !instr->operand_count || !is_fraction(function, own, instr->operands[0]);
        } else if (instr->kind == INSTR_CALL) {
            Callee *callee = &callees[instr->callee->id];
            callee->is_in_loop |= own->is_in_loop || lies_in_loop(&walk);
            for (uint32_t i = 0; i < instr->operand_count; i++)
                callee->may_be_other[i] |= !is_fraction(function, own, instr->operands[i]);
        } else if (instr->op == OP_DIVIDE && !instr->is_precise && !function->is_helper &&
                   (own->is_in_loop || lies_in_loop(&walk)) &&
                   is_fraction(function, own, instr->operands[1])) {
            if (!own->is_chosen)
                own->is_chosen = NEW_ARRAY(arena, bool, function->instr_count);
            own->is_chosen[instr->id] = true;
        }
    }
}

// By Function.id. Callers come first, so that a function's parameters are known before its body.
static const Callee *choose_divisions(const Shader *shader, Arena *arena) {
    const Function *const *functions = shader->functions.items;
    uint32_t last_id = 0;
    for (uint32_t i = 0; i < shader->functions.count; i++)
        last_id = functions[i]->id > last_id ? functions[i]->id : last_id;
    Callee *callees = NEW_ARRAY(arena, Callee, last_id + 1);
    for (uint32_t i = 0; i < shader->functions.count; i++)
        callees[functions[i]->id].may_be_other = NEW_ARRAY(arena, bool, functions[i]->locals.count);
    for (uint32_t i = shader->functions.count; i-- > 0;)
        choose_divisions_in(functions[i], callees, arena);
    return callees;
}

bool divides_by_fractions(const Shader *shader, Arena *scratch) {
    if (shader->stage != CLSL_STAGE_FRAGMENT)
        return false;
    const Callee *callees = choose_divisions(shader, scratch);
    for (uint32_t i = 0; i < shader->functions.count; i++)
        if (callees[shader->functions.items[i]->id].is_chosen)
            return true;
    return false;
}

static void multiply_instead(Function *function, const bool *is_chosen, Arena *arena) {
    Builder b = start_builder(function, arena);
    for (Walk walk = walk_region(&function->body, arena); walk_on(&walk);) {
        if (!is_chosen[walk.instr->id])
            continue;
        move_before(&b, walk.link);
        Instr **divisor = &walk.instr->operands[1];
        *divisor = binary(&b, OP_DIVIDE, number(&b, (*divisor)->type, 1), *divisor);
        walk.instr->op = OP_MULTIPLY;
    }
}

void use_reciprocals(PassContext *context) {
    Program *program = context->program;
    Shader *shader = program->shaders[CLSL_STAGE_FRAGMENT];
    const Callee *callees = choose_divisions(shader, program->arena);
    for (uint32_t i = 0; i < shader->functions.count; i++) {
        const bool *is_chosen = callees[shader->functions.items[i]->id].is_chosen;
        if (is_chosen)
            multiply_instead(edit_function(program, shader, i), is_chosen, program->arena);
    }
}
