// Built-in operations in WGSL, where the table's spelling is not the whole story.
#include "text/wgsl.h"

#include <float.h>
#include <math.h>

enum { LARGEST_SUBGROUP = 128 }; // WGSL refuses a constant that names an invocation beyond it

static bool is_on_texture(const Instr *instr) {
    return instr->op >= OP_SAMPLE && instr->op <= OP_IMAGE_SIZE;
}

bool wgsl_spreads(const Instr *instr) {
    if (instr->kind == INSTR_OPERATION && is_on_texture(instr))
        return instr->variable->type->shape == CLSL_TEXTURE_2D_ARRAY;
    if (instr->kind == INSTR_OPERATION)
        return instr->op == OP_ATOMIC_COMPARE_EXCHANGE || instr->op == OP_WORKGROUP_UNIFORM_LOAD;
    // A shader's matrix and array outputs are returned part by part.
    for (uint32_t i = 1; instr->kind == INSTR_RETURN && i < instr->operand_count; i++)
        if (!type_is_scalar_or_vector(instr->operands[i]->type))
            return true;
    return false;
}

static Code builtin_code(Writer *w, const Instr *instr) {
    const char *name = wgsl_of(w)->builtins[instr->op];
    return wgsl_builtin_type(instr->op) == instr->type
               ? primary(name)
               : applied(w, spell_type(w, instr->type), name);
}

static Code atomic_code(Writer *w, const Instr *instr) {
    return primary(print(w, "%s(&%s, %s)", operations[instr->op].wgsl, wgsl_place(w, instr),
                         arguments(w, instr, instr->path_length)));
}

static Code at_run_time(Writer *w, const Instr *value) {
    return applied(w, wgsl_run_time_helper(w, value->type), value_text(w, value));
}

static bool is_float_literal(const Instr *value) {
    return is_constant(value) && value->type == type_scalar(CLSL_FLOAT) &&
           fabsf(constant_float(value)) < FLT_MAX;
}

static void spell_operands(Writer *w, const Instr *instr, Code *operands) {
    for (uint32_t i = 0; i < instr->operand_count; i++)
        operands[i] = operand_code(w, instr, i);
    Folding folding = wgsl_folding(w, instr);
    if (folding == FOLDING_MAY_FAIL)
        operands[0] = at_run_time(w, instr->operands[0]);
    // Without a suffix, literals would be combined in 64 bits.
    for (uint32_t i = 0; folding == FOLDING_HARMLESS && i < instr->operand_count; i++)
        if (is_float_literal(instr->operands[i]))
            operands[i].text = print(w, "%sf", operands[i].text);
    if (operations[instr->op].rule == RULE_SUBGROUP && instr->operand_count == 2 &&
        is_constant(instr->operands[1]) && instr->operands[1]->bits >= LARGEST_SUBGROUP)
        operands[1] = at_run_time(w, instr->operands[1]);
}

static Code computed_code(Writer *w, const Instr *instr) {
    Code operands[MOST_SPELT_OPERANDS] = {0};
    spell_operands(w, instr, operands);
    const char *spelling = operations[instr->op].wgsl;
    if (instr->op == OP_SELECT)
        return primary(print(w, "select(%s, %s, %s)", argument(w, operands[2]),
                             argument(w, operands[1]), operands[0].text));
    if (instr->op == OP_FLOAT_BITS || instr->op == OP_BITS_FLOAT)
        spelling = print(w, "bitcast<%s>", spell_type(w, instr->type));
    if (instr->op == OP_INVERSE)
        spelling = wgsl_inverse_helper(w, instr->type);
    if ((instr->op == OP_BOTH || instr->op == OP_EITHER) && instr->type->kind == TYPE_VECTOR)
        spelling = instr->op == OP_BOTH ? "&" : "|";
    return spelt_operation(w, instr, spelling, operands);
}

Code wgsl_operation(Writer *w, const Instr *instr) {
    if (operations[instr->op].spirv_builtin)
        return builtin_code(w, instr);
    if (is_atomic(instr))
        return atomic_code(w, instr);
    if (is_on_texture(instr))
        return wgsl_texture_operation(w, instr);
    switch (instr->op) {
    case OP_LENGTH: return primary(print(w, "i32(arrayLength(&%s))", wgsl_place(w, instr)));
    case OP_WORKGROUP_UNIFORM_LOAD: return wgsl_uniform_load(w, instr);
    case OP_DISCARD: return primary("discard");
    default: return computed_code(w, instr);
    }
}

// WGSL's may fail though the place holds what was expected, and must then be tried again.
static void write_compare_exchange(Writer *w, const Instr *instr) {
    const char *old = name_value(w, instr);
    uint32_t scope = w->names.claims.count;
    const char *attempt = claim_name(&w->names, "attempt");
    LINE(w, code, "var %s: %s;", old, spell_type(w, instr->type));
    add_line(&w->code, "loop {");
    w->code.depth++;
    LINE(w, code, "let %s = %s;", attempt, atomic_code(w, instr).text);
    LINE(w, code, "%s = %s.old_value;", old, attempt);
    LINE(w, code, "if %s.exchanged || %s != %s {", attempt, old,
         value_text(w, instr->operands[instr->path_length]));
    add_line(&w->code, "    break;");
    add_line(&w->code, "}");
    w->code.depth--;
    add_line(&w->code, "}");
    release_names(&w->names, scope);
}

static void write_memory_barriers(Writer *w) {
    if (stage_has(w, STORAGE_BUFFER, CLSL_WRITE))
        add_line(&w->code, "storageBarrier();");
    if (stage_has(w, STORAGE_IMAGE, CLSL_READ_WRITE))
        add_line(&w->code, "textureBarrier();");
}

bool wgsl_operation_statement(Writer *w, const Instr *instr) {
    switch (instr->op) {
    case OP_BARRIER:
        write_memory_barriers(w);
        add_line(&w->code, "workgroupBarrier();");
        return true;
    case OP_WORKGROUP_UNIFORM_LOAD:
        write_memory_barriers(w);
        write_binding(w, instr, wgsl_operation(w, instr).text);
        return true;
    case OP_ATOMIC_COMPARE_EXCHANGE: write_compare_exchange(w, instr); return true;
    default: break;
    }
    // Only an atomic's result may be dropped without saying so.
    if (!instr->type || step_of(w, instr)->uses || is_atomic(instr))
        return false;
    LINE(w, code, "_ = %s;", wgsl_operation(w, instr).text);
    return true;
}
