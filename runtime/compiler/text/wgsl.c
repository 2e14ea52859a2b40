// WGSL: how it spells types, variables and functions, and the directives that open a module.
//
// A built-in reaches a function as a parameter of its own. In a struct with others, or in a
// global, WGSL would no longer see that it is uniform.
#include "text/wgsl.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const char *wgsl_type(Writer *w, const Type *type) {
    static const char *const scalars[] = {"bool", "i32", "u32", "f32"};
    static const char *const suffixes[] = {"<bool>", "i", "u", "f"};
    switch (type->kind) {
    case TYPE_SCALAR: return scalars[type->scalar];
    case TYPE_VECTOR: return print(w, "vec%u%s", type->count, suffixes[type->scalar]);
    case TYPE_MATRIX: return print(w, "mat%ux%uf", type->count, type->element->count);
    default: return wgsl_array_type(w, spell_type(w, type->element), type->count);
    }
}

const char *wgsl_array_type(Writer *w, const char *element, uint32_t count) {
    return count ? print(w, "array<%s, %u>", element, count) : print(w, "array<%s>", element);
}

static const char *wgsl_declarator(Writer *w, const char *name, const Type *type) {
    return print(w, "%s: %s", name, spell_type(w, type));
}

static const char *wgsl_binding(Writer *w, const char *name, const Type *type, bool varies,
                                const char *value) {
    if (!value)
        return print(w, "var %s", wgsl_declarator(w, name, type));
    return print(w, "%s %s = %s", varies ? "var" : "let", name, value);
}

static Code wgsl_float(Writer *w, float value) {
    if (!isfinite(value))
        return applied(w, wgsl_float_bits_helper(w), non_finite_bits(value));
    // The shortest spelling of the largest float lies just beyond it, which WGSL refuses.
    if (fabsf(value) == FLT_MAX)
        return primary(value < 0 ? "(-3.4028234e38)" : "3.4028234e38");
    return number_code(w, value);
}

static Code wgsl_zero(Writer *w, const Type *type) {
    return applied(w, spell_type(w, type), "");
}

const Type *wgsl_builtin_type(Op op) {
    switch (operations[op].signature[strlen(":")]) {
    case 'b': return type_scalar(CLSL_BOOL);
    case 'i': return type_scalar(CLSL_UINT);
    case 'v': return type_vector(CLSL_UINT, 3);
    default: return type_vector(CLSL_FLOAT, 4);
    }
}

static Code wgsl_call(Writer *w, const Instr *instr) {
    Text list = {.arena = w->arena};
    text_add(&list, arguments(w, instr, 0));
    for (Op op = 0; op < OP_COUNT; op++)
        if (wgsl_of(w)->builtins[op] && w->plans[instr->callee->id]->uses[op])
            add_item(&list, wgsl_of(w)->builtins[op]);
    return applied(w, w->function_names[instr->callee->id], text_string(&list));
}

// A parameter cannot be assigned, so one that is gets copied to a variable.
static void open_callee(Writer *w, const Function *function) {
    Text parameters = {.arena = w->arena}, copies = {.arena = w->arena};
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Variable *parameter = function->locals.items[i];
        const char *name = name_local(w, parameter), *given = name;
        if (parameter->assigned) {
            given = claim_name(&w->names, print(w, "given-%s", name));
            text_format(&copies, "    var %s = %s;\n", name, given);
        }
        add_item(&parameters, wgsl_declarator(w, given, parameter->type));
    }
    for (Op op = 0; op < OP_COUNT; op++)
        if (wgsl_of(w)->builtins[op] && w->plan->uses[op])
            add_item(&parameters,
                     wgsl_declarator(w, wgsl_of(w)->builtins[op], wgsl_builtin_type(op)));
    LINE(w, code, "fn %s(%s)%s {", w->function_names[function->id], text_string(&parameters),
         function->result ? print(w, " -> %s", spell_type(w, function->result)) : "");
    text_add(&w->code.text, text_string(&copies));
}

static void wgsl_open_function(Writer *w, const Function *function) {
    if (function == w->shader->entry)
        wgsl_open_entry(w);
    else
        open_callee(w, function);
}

static const Dialect wgsl = {
    .name = "WGSL",
    .keywords = wgsl_keywords,
    .builtins = wgsl_builtins,
    .test_start = "",
    .test_end = "",
    .loop_start = "loop {",
    .block_start = "loop {",
    .block_end = "}",
    .block_repeats = true,
    .field_end = ",",
    .struct_end = "}",
    .deepest_statement = LIMIT_WGSL_DEPTH, // Tint takes half of 127
    .spreads = wgsl_spreads,
    .type = wgsl_type,
    .declarator = wgsl_declarator,
    .binding = wgsl_binding,
    .float_constant = wgsl_float,
    .zero = wgsl_zero,
    .load = wgsl_load,
    .store = wgsl_store,
    .call = wgsl_call,
    .operation = wgsl_operation,
    .operation_statement = wgsl_operation_statement,
    .open_function = wgsl_open_function,
    .leave_shader = wgsl_leave_shader,
};

static void write_filter(Writer *w, Rule rule, const char *name) {
    static const char *const severities[] = {"error", "warning", "info", "off"};
    Severity severity = w->shader->relaxed[rule];
    if (severity != SEVERITY_ERROR)
        LINE(w, directives, "diagnostic(%s, %s_uniformity);", severities[severity], name);
}

static void write_directives(Writer *w) {
    bool uses_subgroups = false;
    for (Op op = 0; op < OP_COUNT; op++)
        uses_subgroups |= stage_uses(w, op) && operations[op].features;
    if (uses_subgroups)
        add_line(&w->directives, "enable subgroups;");
    if (stage_uses(w, OP_PRIMITIVE_ID))
        add_line(&w->directives, "enable primitive_index;");
    if (stage_has(w, STORAGE_IMAGE, CLSL_READ))
        add_line(&w->directives, "requires readonly_and_readwrite_storage_textures;");
    write_filter(w, RULE_DERIVATIVE, "derivative");
    write_filter(w, RULE_SUBGROUP, "subgroup");
}

static void write_module(Writer *w) {
    for (Op op = 0; op < OP_COUNT; op++)
        if (operations[op].spirv_builtin && stage_uses(w, op))
            wgsl_of(w)->builtins[op] = claim_name(&w->names, operations[op].name);
    write_directives(w);
    wgsl_declare_globals(w);
    write_functions(w);
}

clsl_code write_wgsl(const Linked *linked, clsl_stage stage, Arena *arena,
                     Diagnostics *diagnostics) {
    Arena scratch = {0};
    Wgsl state = {0};
    Writer *w = &state.writer;
    start_writer(w, &wgsl, linked, stage, &scratch, diagnostics);
    if (stage == CLSL_STAGE_VERTEX || stage >= CLSL_STAGE_FRAGMENT)
        write_module(w);
    else
        refuse_lack(w, NULL, print(w, "%s stage", stage_name(stage)));
    clsl_code code = finish_writer(w, arena);
    arena_free(&scratch);
    return code;
}
