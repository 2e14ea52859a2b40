// Built-in operations in GLSL, where the table's spelling is not the whole story.
#include "backend/glsl/glsl.h"

bool glsl_repeats_operands(const Instr *instr) {
    return instr->kind == INSTR_OPERATION &&
           (instr->op == OP_SET_TESSELLATION_LEVELS || instr->op == OP_WORKGROUP_UNIFORM_LOAD);
}

static Code atomic_code(Printer *p, const Instr *instr) {
    const char *name = operations[instr->op].glsl;
    if (instr->variable->storage == STORAGE_IMAGE)
        return primary(print(p, "imageAtomic%s(%s, %s)", name, glsl_handle(p, instr),
                             arguments(p, instr, instr->path_length - 1u)));
    return primary(print(p, "atomic%s(%s, %s)", name, place_text(p, instr),
                         arguments(p, instr, instr->path_length)));
}

static Code builtin_code(Printer *p, const Instr *instr) {
    const Operation *row = &operations[instr->op];
    if (instr->op == OP_PRIMITIVE_ID && p->shader->stage == CLSL_STAGE_GEOMETRY)
        return primary("gl_PrimitiveIDIn");
    bool is_unsigned = row->stages & 1u << CLSL_STAGE_COMPUTE;
    return is_unsigned ? applied(p, spell_type(p, instr->type), row->glsl) : primary(row->glsl);
}

static Code input_position_code(Printer *p, const Instr *index) {
    uint32_t last = p->stage->incoming_vertices - 1;
    if (is_constant(index))
        return primary(print(p, "gl_in[%u].gl_Position", index->bits < last ? index->bits : last));
    return primary(print(p, "gl_in[min(uint(%s), %uu)].gl_Position", value_text(p, index), last));
}

static Code select_code(Printer *p, const Instr *instr, const Code *operands) {
    if (instr->operands[0]->type->kind == TYPE_VECTOR)
        return primary(
            print(p, "mix(%s, %s, %s)", operands[2].text, operands[1].text, operands[0].text));
    return (Code){.text = print(p, "%s ? %s : %s", tight(p, operands[0], LEVEL_LOGIC),
                                tight(p, operands[1], LEVEL_LOGIC), operands[2].text),
                  .level = LEVEL_CHOICE};
}

// GLSL has no logic on vectors of booleans but not().
static Code vector_logic_code(Printer *p, const Instr *instr, const Code *operands) {
    const char *type = spell_type(p, instr->type);
    if (instr->op == OP_BOTH)
        return primary(
            print(p, "mix(%s(false), %s, %s)", type, operands[1].text, operands[0].text));
    return primary(print(p, "mix(%s, %s(true), %s)", operands[1].text, type, operands[0].text));
}

static Code computed_code(Printer *p, const Instr *instr) {
    const Operation *row = &operations[instr->op];
    Code operands[MOST_SPELT_OPERANDS] = {0};
    for (uint32_t i = 0; i < instr->operand_count; i++)
        operands[i] = operand_code(p, instr, i);
    bool on_vectors = instr->operand_count && instr->operands[0]->type->kind == TYPE_VECTOR;
    if (instr->op == OP_SELECT)
        return select_code(p, instr, operands);
    if (on_vectors && (instr->op == OP_BOTH || instr->op == OP_EITHER))
        return vector_logic_code(p, instr, operands);
    const char *spelling = on_vectors && row->glsl_vector ? row->glsl_vector : row->glsl;
    Code code = spelt_operation(p, instr, spelling, operands);
    bool is_signed_count = instr->op == OP_LOGCOUNT && instr->type->scalar == CLSL_UINT;
    return is_signed_count ? applied(p, spell_type(p, instr->type), code.text) : code;
}

Code glsl_operation(Printer *p, const Instr *instr) {
    if (operations[instr->op].spirv_builtin)
        return builtin_code(p, instr);
    if (is_atomic(instr))
        return atomic_code(p, instr);
    if (operations[instr->op].family == FAMILY_TEXTURE)
        return glsl_texture_operation(p, instr);
    switch (instr->op) {
    case OP_LENGTH: return primary(print(p, "%s.length()", place_text(p, instr)));
    case OP_INPUT_POSITION: return input_position_code(p, instr->operands[0]);
    // A plain discard would end the invocation, and spoil its neighbours' derivatives.
    case OP_DISCARD: return primary("demote");
    case OP_HELPER_INVOCATION_P:
        return has_demotion(&p->linked->program->profile)
                   ? applied(p, operations[instr->op].glsl, "")
                   : primary("gl_HelperInvocation");
    default: return computed_code(p, instr);
    }
}

static void write_outputs(Printer *p, const Instr *instr) {
    for (uint32_t i = 0; i < instr->operand_count; i++) {
        const Output *output = &p->shader->outputs.items[i];
        const char *value = value_text(p, instr->operands[i]);
        if (output->kind == OUTPUT_TARGET_LAYER && output->type->scalar == CLSL_UINT)
            value = applied(p, "int", value).text;
        LINE(p, code, "%s = %s;", glsl_of(p)->outputs[i], value);
    }
}

void glsl_leave_shader(Printer *p, const Instr *instr, bool at_end) {
    write_outputs(p, instr);
    if (implies_point_size(p->linked, p->shader))
        add_line(&p->code, "gl_PointSize = 1.0;");
    if (!at_end)
        add_line(&p->code, "return;");
}

static void write_levels(Printer *p, const char *array, const Instr *levels) {
    for (uint32_t i = 0; i < levels->type->count; i++)
        LINE(p, code, "%s[%u] = %s;", array, i, part_of(p, levels, i));
}

// By itself barrier() orders only shared variables.
static void write_barrier(Printer *p) {
    if (stage_has(p, STORAGE_BUFFER, CLSL_WRITE) || stage_has(p, STORAGE_IMAGE, CLSL_WRITE))
        add_line(&p->code, "groupMemoryBarrier();");
    add_line(&p->code, "barrier();");
}

bool glsl_operation_statement(Printer *p, const Instr *instr) {
    if (instr->is_precise) {
        const char *value = glsl_operation(p, instr).text;
        LINE(p, code, "precise %s = %s;", glsl_declarator(p, name_value(p, instr), instr->type),
             value);
        return true;
    }
    switch (instr->op) {
    case OP_BARRIER: write_barrier(p); return true;
    case OP_TERMINATE_IF:
        LINE(p, code, "if (%s) discard;", value_text(p, instr->operands[0]));
        return true;
    case OP_WORKGROUP_UNIFORM_LOAD:
        write_barrier(p);
        write_binding(p, instr, place_text(p, instr));
        write_barrier(p);
        return true;
    case OP_SET_TESSELLATION_LEVELS:
        write_levels(p, "gl_TessLevelOuter", instr->operands[0]);
        write_levels(p, "gl_TessLevelInner", instr->operands[1]);
        return true;
    case OP_EMIT_VERTEX:
        write_outputs(p, instr);
        if (p->linked->passes_primitive_id)
            add_line(&p->code, "gl_PrimitiveID = gl_PrimitiveIDIn;");
        add_line(&p->code, "EmitVertex();");
        return true;
    default: return false;
    }
}
