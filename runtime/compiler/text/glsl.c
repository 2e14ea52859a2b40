// Vulkan GLSL 460: how it spells types, variables and functions.
#include "text/glsl.h"

#include <math.h>
#include <string.h>

static const char *dimensions(Writer *w, const Type *type) {
    if (type->kind != TYPE_ARRAY)
        return "";
    const char *inner = dimensions(w, type->element);
    return type->count ? print(w, "[%u]%s", type->count, inner) : print(w, "[]%s", inner);
}

static const Type *innermost_element(const Type *type) {
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    return type;
}

static const char *glsl_type(Writer *w, const Type *type) {
    if (type->kind == TYPE_ARRAY)
        return print(w, "%s%s", spell_type(w, innermost_element(type)), dimensions(w, type));
    Text name = {.arena = w->arena};
    text_lowercase(&name, type->name + strlen(":"));
    return name.bytes;
}

const char *glsl_declarator(Writer *w, const char *name, const Type *type) {
    return print(w, "%s %s%s", spell_type(w, innermost_element(type)), name, dimensions(w, type));
}

static const char *glsl_binding(Writer *w, const char *name, const Type *type, bool varies,
                                const char *value) {
    (void)varies;
    const char *declarator = glsl_declarator(w, name, type);
    return value ? print(w, "%s = %s", declarator, value) : declarator;
}

static Code glsl_float(Writer *w, float value) {
    if (isfinite(value))
        return number_code(w, value);
    return applied(w, "uintBitsToFloat", non_finite_bits(value));
}

static Code zero_in_full(Writer *w, const Type *type) {
    Text parts = {.arena = w->arena};
    for (uint32_t i = 0; i < type->count; i++)
        add_item(&parts, zero_code(w, type_part(type, i)).text);
    return applied(w, spell_type(w, type), text_string(&parts));
}

// GLSL has no short way to write an aggregate of zeros, so a large one is written once.
static Code glsl_zero(Writer *w, const Type *type) {
    enum { LARGEST_REPEATED = 64 };
    if (type->kind == TYPE_MATRIX)
        return applied(w, spell_type(w, type), "0.0");
    if (type->scalars <= LARGEST_REPEATED)
        return zero_in_full(w, type);
    Record *record = &w->records[type->id];
    if (!record->zero) {
        const char *zero = zero_in_full(w, type).text;
        record->zero = claim_type_name(&w->type_names, "zeros");
        add_gap(&w->types);
        LINE(w, types, "const %s = %s;", w->dialect->declarator(w, record->zero, type), zero);
    }
    return primary(record->zero);
}

// Of each index in a load's path that is not constant, from its operand AT on, where it has TYPE:
// the length that it ranges over, or else the index itself.
static const char *subscripts(Writer *w, const Instr *load, uint32_t at, const Type *type,
                              bool as_lengths) {
    Text all = {.arena = w->arena};
    for (; at < load->path_length; type = type_part(type, load->operands[at++]->bits))
        if (!is_constant(load->operands[at]))
            text_format(&all, "[%s]",
                        as_lengths ? print(w, "%u", type->count)
                                   : value_text(w, load->operands[at]));
    return text_string(&all);
}

// An array of all that a load might read from WHOLE, with a dimension for each such index.
static const char *candidates(Writer *w, const Instr *load, uint32_t at, const Type *type,
                              const char *whole) {
    for (; at < load->path_length && is_constant(load->operands[at]); at++) {
        whole = part_text(w, whole, type, load->operands[at]->bits);
        type = type_part(type, load->operands[at]->bits);
    }
    if (at == load->path_length)
        return whole;
    Text parts = {.arena = w->arena};
    for (uint32_t i = 0; i < type->count; i++)
        add_item(&parts, candidates(w, load, at + 1, type->element, part_text(w, whole, type, i)));
    return print(w, "%s%s(%s)", spell_type(w, load->type), subscripts(w, load, at, type, true),
                 parts.bytes);
}

static Code glsl_load(Writer *w, const Instr *instr) {
    if (!reads_every_element(w->linked, instr))
        return primary(place_text(w, instr));
    const Type *type = instr->variable->type;
    return primary(print(w, "%s%s",
                         candidates(w, instr, 0, type, spell_variable(w, instr->variable)),
                         subscripts(w, instr, 0, type, false)));
}

static const char *glsl_store(Writer *w, const Instr *instr) {
    return assignment(w, place_text(w, instr), instr->operands[instr->path_length]);
}

static Code glsl_call(Writer *w, const Instr *instr) {
    return applied(w, w->function_names[instr->callee->id], arguments(w, instr, 0));
}

static void glsl_open_function(Writer *w, const Function *function) {
    if (function == w->shader->entry) {
        add_line(&w->code, "void main() {");
        return;
    }
    Text parameters = {.arena = w->arena};
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Variable *parameter = function->locals.items[i];
        add_item(&parameters, glsl_declarator(w, name_local(w, parameter), parameter->type));
    }
    LINE(w, code, "%s %s(%s) {", function->result ? spell_type(w, function->result) : "void",
         w->function_names[function->id], text_string(&parameters));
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
    .spreads = glsl_spreads,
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
    start_writer(&state.writer, &glsl, linked, stage, &scratch, diagnostics);
    glsl_declare_interface(&state.writer);
    write_functions(&state.writer);
    clsl_code code = finish_writer(&state.writer, arena);
    arena_free(&scratch);
    return code;
}
