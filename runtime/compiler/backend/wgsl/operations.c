// Built-in operations in WGSL, where the table's spelling is not the whole story.
#include "backend/wgsl/wgsl.h"

#include <float.h>
#include <math.h>

enum { MOST_TRIES = 256 };       // of a compare and exchange in a fragment shader
enum { LARGEST_SUBGROUP = 128 }; // WGSL refuses a constant that names an invocation beyond it

static bool is_on_texture(const Instr *instr) {
    return operations[instr->op].family == FAMILY_TEXTURE;
}

bool wgsl_repeats_operands(const Instr *instr) {
    if (instr->kind == INSTR_OPERATION && is_on_texture(instr))
        return shape_table[instr->variable->type->shape].has_layers;
    if (instr->kind == INSTR_OPERATION)
        return instr->op == OP_ATOMIC_COMPARE_EXCHANGE || instr->op == OP_WORKGROUP_UNIFORM_LOAD;
    // A shader's matrix and array outputs are returned part by part.
    for (uint32_t i = 1; instr->kind == INSTR_RETURN && i < instr->operand_count; i++)
        if (!type_is_scalar_or_vector(instr->operands[i]->type))
            return true;
    return false;
}

static Code builtin_code(Printer *p, const Instr *instr) {
    const char *name = wgsl_of(p)->builtins[instr->op];
    return wgsl_builtin_type(instr->op) == instr->type
               ? primary(name)
               : applied(p, spell_type(p, instr->type), name);
}

static Code atomic_code(Printer *p, const Instr *instr) {
    return primary(print(p, "%s(&%s, %s)", operations[instr->op].wgsl, wgsl_place(p, instr),
                         arguments(p, instr, instr->path_length)));
}

static Code at_run_time(Printer *p, const Instr *value) {
    return applied(p, wgsl_run_time_helper(p, value->type), value_text(p, value));
}

static bool is_float_literal(const Instr *value) {
    return is_constant(value) && value->type == type_scalar(CLSL_FLOAT) &&
           fabsf(constant_float(value)) < FLT_MAX;
}

static void spell_operands(Printer *p, const Instr *instr, Code *operands) {
    for (uint32_t i = 0; i < instr->operand_count; i++)
        operands[i] = operand_code(p, instr, i);
    Folding folding = wgsl_folding(p, instr);
    if (folding == FOLDING_MAY_FAIL)
        operands[0] = at_run_time(p, instr->operands[0]);
    // Without a suffix, literals would be combined in 64 bits.
    for (uint32_t i = 0; folding == FOLDING_HARMLESS && i < instr->operand_count; i++)
        if (is_float_literal(instr->operands[i]))
            operands[i].text = print(p, "%sf", operands[i].text);
    if (operations[instr->op].rule == RULE_SUBGROUP && instr->operand_count == 2 &&
        is_constant(instr->operands[1]) && instr->operands[1]->bits >= LARGEST_SUBGROUP)
        operands[1] = at_run_time(p, instr->operands[1]);
}

static Code computed_code(Printer *p, const Instr *instr) {
    Code operands[MOST_SPELT_OPERANDS] = {0};
    spell_operands(p, instr, operands);
    const char *spelling = operations[instr->op].wgsl;
    if (instr->op == OP_SELECT)
        return primary(print(p, "select(%s, %s, %s)", argument(p, operands[2]),
                             argument(p, operands[1]), operands[0].text));
    if (instr->op == OP_FLOAT_BITS || instr->op == OP_BITS_FLOAT)
        spelling = print(p, "bitcast<%s>", spell_type(p, instr->type));
    if (instr->op == OP_INVERSE)
        spelling = wgsl_inverse_helper(p, instr->type);
    if ((instr->op == OP_BOTH || instr->op == OP_EITHER) && instr->type->kind == TYPE_VECTOR)
        spelling = instr->op == OP_BOTH ? "&" : "|";
    return spelt_operation(p, instr, spelling, operands);
}

static Code lacked_code(Printer *p, const Instr *instr) {
    refuse_lack(p, instr->site.form, "such built-in");
    return primary("");
}

Code wgsl_operation(Printer *p, const Instr *instr) {
    if (instr->op == OP_POINT_COORD || instr->op == OP_DRAW_INDEX ||
        instr->op == OP_HELPER_INVOCATION_P)
        return lacked_code(p, instr);
    if (operations[instr->op].spirv_builtin)
        return builtin_code(p, instr);
    if (is_atomic(instr))
        return atomic_code(p, instr);
    if (is_on_texture(instr))
        return wgsl_texture_operation(p, instr);
    switch (instr->op) {
    case OP_LENGTH: return primary(print(p, "i32(arrayLength(&%s))", wgsl_place(p, instr)));
    case OP_WORKGROUP_UNIFORM_LOAD: return wgsl_uniform_load(p, instr);
    case OP_DISCARD: return primary("discard");
    default: return computed_code(p, instr);
    }
}

// WGSL's may fail though the place holds what was expected, and must then be tried again. In a
// helper invocation it may fail every time.
static void write_compare_exchange(Printer *p, const Instr *instr) {
    const char *old = name_value(p, instr);
    uint32_t scope = p->names.claims.count;
    const char *attempt = claim_name(&p->names, "attempt");
    LINE(p, code, "var %s: %s;", old, spell_type(p, instr->type));
    if (p->shader->stage == CLSL_STAGE_FRAGMENT) {
        const char *tries = claim_name(&p->names, "tries");
        LINE(p, code, "for (var %s = 0; %s < %d; %s++) {", tries, tries, MOST_TRIES, tries);
    } else {
        add_line(&p->code, "loop {");
    }
    p->code.depth++;
    LINE(p, code, "let %s = %s;", attempt, atomic_code(p, instr).text);
    LINE(p, code, "%s = %s.old_value;", old, attempt);
    LINE(p, code, "if %s.exchanged || %s != %s {", attempt, old,
         value_text(p, instr->operands[instr->path_length]));
    add_line(&p->code, "    break;");
    add_line(&p->code, "}");
    p->code.depth--;
    add_line(&p->code, "}");
    release_names(&p->names, scope);
}

static void write_memory_barriers(Printer *p) {
    if (stage_has(p, STORAGE_BUFFER, CLSL_WRITE))
        add_line(&p->code, "storageBarrier();");
    if (stage_has(p, STORAGE_IMAGE, CLSL_READ_WRITE))
        add_line(&p->code, "textureBarrier();");
}

bool wgsl_operation_statement(Printer *p, const Instr *instr) {
    switch (instr->op) {
    case OP_BARRIER:
        write_memory_barriers(p);
        add_line(&p->code, "workgroupBarrier();");
        return true;
    case OP_WORKGROUP_UNIFORM_LOAD:
        write_memory_barriers(p);
        write_binding(p, instr, wgsl_operation(p, instr).text);
        return true;
    case OP_ATOMIC_COMPARE_EXCHANGE: write_compare_exchange(p, instr); return true;
    default: break;
    }
    // Only an atomic's result may be dropped without saying so.
    if (!instr->type || placement_of(p, instr)->uses || is_atomic(instr))
        return false;
    LINE(p, code, "_ = %s;", wgsl_operation(p, instr).text);
    return true;
}
