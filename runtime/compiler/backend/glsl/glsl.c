// Vulkan GLSL 460: how it spells types, variables and functions.
#include "backend/glsl/glsl.h"

#include <math.h>
#include <string.h>

static const char *dimensions(Printer *p, const Type *type) {
    if (type->kind != TYPE_ARRAY)
        return "";
    const char *inner = dimensions(p, type->element);
    return type->count ? print(p, "[%u]%s", type->count, inner) : print(p, "[]%s", inner);
}

static const char *glsl_type(Printer *p, const Type *type) {
    if (type->kind == TYPE_ARRAY)
        return print(p, "%s%s", spell_type(p, innermost(type)), dimensions(p, type));
    Text name = {.arena = p->arena};
    text_lowercase(&name, type->name + strlen(":"));
    return name.bytes;
}

const char *glsl_declarator(Printer *p, const char *name, const Type *type) {
    return print(p, "%s %s%s", spell_type(p, innermost(type)), name, dimensions(p, type));
}

static const char *glsl_binding(Printer *p, const char *name, const Type *type, bool varies,
                                const char *value) {
    (void)varies;
    const char *declarator = glsl_declarator(p, name, type);
    return value ? print(p, "%s = %s", declarator, value) : declarator;
}

static Code glsl_float(Printer *p, float value) {
    if (isfinite(value))
        return number_code(p, value);
    return applied(p, "uintBitsToFloat", non_finite_bits(value));
}

static Code zero_in_full(Printer *p, const Type *type) {
    Text parts = {.arena = p->arena};
    for (uint32_t i = 0; i < type->count; i++)
        add_item(&parts, zero_code(p, type_part(type, i)).text);
    return applied(p, spell_type(p, type), text_string(&parts));
}

// GLSL has no short way to write an aggregate of zeros, so a large one is written once.
static Code glsl_zero(Printer *p, const Type *type) {
    enum { LARGEST_REPEATED = 64 };
    if (type->kind == TYPE_MATRIX)
        return applied(p, spell_type(p, type), "0.0");
    if (type->scalars <= LARGEST_REPEATED)
        return zero_in_full(p, type);
    Record *record = &p->records[type->id];
    if (!record->zero) {
        const char *zero = zero_in_full(p, type).text;
        record->zero = claim_type_name(&p->type_names, "zeros");
        add_gap(&p->types);
        LINE(p, types, "const %s = %s;", p->dialect->declarator(p, record->zero, type), zero);
    }
    return primary(record->zero);
}

// Of each index in a load's path that is not constant, from its operand AT on, where it has TYPE:
// the length that it ranges over, or else the index itself.
static const char *subscripts(Printer *p, const Instr *load, uint32_t at, const Type *type,
                              bool as_lengths) {
    Text all = {.arena = p->arena};
    for (; at < load->path_length; type = type_part(type, load->operands[at++]->bits))
        if (!is_constant(load->operands[at]))
            text_format(&all, "[%s]",
                        as_lengths ? print(p, "%u", type->count)
                                   : value_text(p, load->operands[at]));
    return text_string(&all);
}

// An array of all that a load might read from WHOLE, with a dimension for each such index.
static const char *candidates(Printer *p, const Instr *load, uint32_t at, const Type *type,
                              const char *whole) {
    for (; at < load->path_length && is_constant(load->operands[at]); at++) {
        whole = part_text(p, whole, type, load->operands[at]->bits);
        type = type_part(type, load->operands[at]->bits);
    }
    if (at == load->path_length)
        return whole;
    Text parts = {.arena = p->arena};
    for (uint32_t i = 0; i < type->count; i++)
        add_item(&parts, candidates(p, load, at + 1, type->element, part_text(p, whole, type, i)));
    return print(p, "%s%s(%s)", spell_type(p, load->type), subscripts(p, load, at, type, true),
                 parts.bytes);
}

static Code glsl_load(Printer *p, const Instr *instr) {
    if (!reads_every_element(p->linked, instr))
        return primary(place_text(p, instr));
    const Type *type = instr->variable->type;
    return primary(print(p, "%s%s",
                         candidates(p, instr, 0, type, spell_variable(p, instr->variable)),
                         subscripts(p, instr, 0, type, false)));
}

static const char *glsl_store(Printer *p, const Instr *instr) {
    return assignment(p, place_text(p, instr), instr->operands[instr->path_length]);
}

static Code glsl_call(Printer *p, const Instr *instr) {
    return applied(p, p->function_names[instr->callee->id], arguments(p, instr, 0));
}

static void glsl_open_function(Printer *p, const Function *function) {
    if (function == p->shader->entry) {
        add_line(&p->code, "void main() {");
        return;
    }
    Text parameters = {.arena = p->arena};
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Variable *parameter = function->locals.items[i];
        add_item(&parameters, parameter->is_in_out ? "inout " : "");
        text_add(&parameters, glsl_declarator(p, name_local(p, parameter), parameter->type));
    }
    LINE(p, code, "%s %s(%s) {", function->result ? spell_type(p, function->result) : "void",
         p->function_names[function->id], text_string(&parameters));
}

static const Dialect glsl = {
    .name = "GLSL",
    .keywords = glsl_keywords,
    .builtins = glsl_builtins,
    .test_start = "(",
    .test_end = ")",
    .loop_start = "while (true) {",
    .block_start = "do {",
    .block_end = "} while (false);",
    .field_end = ";",
    .struct_end = "};",
    .deepest_statement = UINT32_MAX,
    .repeats_operands = glsl_repeats_operands,
    .type = glsl_type,
    .declarator = glsl_declarator,
    .binding = glsl_binding,
    .float_constant = glsl_float,
    .zero = glsl_zero,
    .load = glsl_load,
    .store = glsl_store,
    .call = glsl_call,
    .operation = glsl_operation,
    .operation_statement = glsl_operation_statement,
    .open_function = glsl_open_function,
    .leave_shader = glsl_leave_shader,
};

clsl_code write_glsl(const Linked *linked, clsl_stage stage, Arena *arena,
                     Diagnostics *diagnostics) {
    Arena scratch = {0};
    Glsl state = {0};
    start_printer(&state.printer, &glsl, linked, stage, &scratch, diagnostics);
    glsl_declare_interface(&state.printer);
    write_functions(&state.printer);
    clsl_code code = finish_printer(&state.printer, arena);
    arena_free(&scratch);
    return code;
}
