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

static Code glsl_zero(Writer *w, const Type *type) {
    if (type->kind == TYPE_MATRIX)
        return applied(w, spell_type(w, type), "0.0");
    Text parts = {.arena = w->arena};
    for (uint32_t i = 0; i < type->count; i++)
        add_item(&parts, zero_code(w, type_part(type, i)).text);
    return applied(w, spell_type(w, type), text_string(&parts));
}

static Code glsl_load(Writer *w, const Instr *instr) {
    return primary(place_text(w, instr));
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
