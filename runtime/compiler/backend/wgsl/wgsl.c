// WGSL: how it spells types, variables and functions, and the directives that open a module.
//
// A built-in reaches a function as a parameter of its own. In a struct with others, or in a
// global, WGSL would no longer see that it is uniform.
#include "backend/wgsl/wgsl.h"

#include "base/limits.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const char *wgsl_type(Printer *p, const Type *type) {
    switch (type->kind) {
    case TYPE_SCALAR: return scalar_table[type->scalar].wgsl;
    case TYPE_VECTOR:
        return print(p, "vec%u%s", type->count, scalar_table[type->scalar].wgsl_suffix);
    case TYPE_MATRIX: return print(p, "mat%ux%uf", type->count, type->element->count);
    default: return wgsl_array_type(p, spell_type(p, type->element), type->count);
    }
}

const char *wgsl_array_type(Printer *p, const char *element, uint32_t count) {
    return count ? print(p, "array<%s, %u>", element, count) : print(p, "array<%s>", element);
}

static const char *wgsl_declarator(Printer *p, const char *name, const Type *type) {
    return print(p, "%s: %s", name, spell_type(p, type));
}

static const char *wgsl_binding(Printer *p, const char *name, const Type *type, bool varies,
                                const char *value) {
    if (!value)
        return print(p, "var %s", wgsl_declarator(p, name, type));
    return print(p, "%s %s = %s", varies ? "var" : "let", name, value);
}

static Code wgsl_float(Printer *p, float value) {
    if (!isfinite(value))
        return applied(p, wgsl_float_bits_helper(p), non_finite_bits(value));
    // The shortest spelling of the largest float lies just beyond it, which WGSL refuses.
    if (fabsf(value) == FLT_MAX)
        return primary(value < 0 ? "(-3.4028234e38)" : "3.4028234e38");
    return number_code(p, value);
}

static Code wgsl_zero(Printer *p, const Type *type) {
    return applied(p, spell_type(p, type), "");
}

const Type *wgsl_builtin_type(Op op) {
    switch (operations[op].signature[strlen(":")]) {
    case 'b': return type_scalar(CLSL_BOOL);
    case 'i': return type_scalar(CLSL_UINT);
    case 'v': return type_vector(CLSL_UINT, 3);
    default: return type_vector(CLSL_FLOAT, 4);
    }
}

static Code wgsl_call(Printer *p, const Instr *instr) {
    Text list = {.arena = p->arena};
    text_add(&list, arguments(p, instr, 0));
    for (Op op = 0; op < OP_COUNT; op++)
        if (wgsl_of(p)->builtins[op] && p->schedules[instr->callee->id]->uses[op])
            add_item(&list, wgsl_of(p)->builtins[op]);
    return applied(p, p->function_names[instr->callee->id], text_string(&list));
}

// A parameter cannot be assigned, so one that is gets copied to a variable.
static void open_callee(Printer *p, const Function *function) {
    Text parameters = {.arena = p->arena}, copies = {.arena = p->arena};
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Variable *parameter = function->locals.items[i];
        const char *name = name_local(p, parameter), *given = name;
        if (parameter->is_in_out) {
            add_item(&parameters,
                     print(p, "%s: ptr<function, %s>", name, spell_type(p, parameter->type)));
            continue;
        }
        if (local_facts(function, parameter)->assigned) {
            given = claim_name(&p->names, print(p, "given-%s", name));
            text_format(&copies, "    var %s = %s;\n", name, given);
        }
        add_item(&parameters, wgsl_declarator(p, given, parameter->type));
    }
    for (Op op = 0; op < OP_COUNT; op++)
        if (wgsl_of(p)->builtins[op] && p->schedule->uses[op])
            add_item(&parameters,
                     wgsl_declarator(p, wgsl_of(p)->builtins[op], wgsl_builtin_type(op)));
    LINE(p, code, "fn %s(%s)%s {", p->function_names[function->id], text_string(&parameters),
         function->result ? print(p, " -> %s", spell_type(p, function->result)) : "");
    text_add(&p->code.text, text_string(&copies));
}

static void wgsl_open_function(Printer *p, const Function *function) {
    if (function == p->shader->entry)
        wgsl_open_entry(p);
    else
        open_callee(p, function);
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
    .has_pointers = true,
    .field_end = ",",
    .struct_end = "}",
    .deepest_statement = LIMIT_WGSL_DEPTH, // Tint takes half of 127
    .repeats_operands = wgsl_repeats_operands,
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

static void write_filter(Printer *p, Rule rule, const char *name) {
    Severity severity = p->shader->relaxed[rule];
    if (severity != SEVERITY_ERROR)
        LINE(p, directives, "diagnostic(%s, %s_uniformity);", severity_name(severity), name);
}

static void write_directives(Printer *p) {
    bool uses_subgroups = false;
    for (Op op = 0; op < OP_COUNT; op++)
        uses_subgroups |= stage_uses(p, op) && operations[op].features;
    if (uses_subgroups)
        add_line(&p->directives, "enable subgroups;");
    if (stage_uses(p, OP_PRIMITIVE_ID))
        add_line(&p->directives, "enable primitive_index;");
    if (has_output(p->shader, OUTPUT_CLIP_DISTANCES))
        add_line(&p->directives, "enable clip_distances;");
    if (stage_has(p, STORAGE_IMAGE, CLSL_READ))
        add_line(&p->directives, "requires readonly_and_readwrite_storage_textures;");
    write_filter(p, RULE_DERIVATIVE, "derivative");
    write_filter(p, RULE_SUBGROUP, "subgroup");
}

static void write_module(Printer *p) {
    for (Op op = 0; op < OP_COUNT; op++)
        if (operations[op].spirv_builtin && operations[op].wgsl && stage_uses(p, op))
            wgsl_of(p)->builtins[op] = claim_name(&p->names, operations[op].name);
    write_directives(p);
    wgsl_declare_globals(p);
    write_functions(p);
}

clsl_code write_wgsl(const Linked *linked, clsl_stage stage, Arena *arena,
                     Diagnostics *diagnostics) {
    Arena scratch = {0};
    Wgsl state = {0};
    Printer *p = &state.printer;
    start_printer(p, &wgsl, linked, stage, &scratch, diagnostics);
    if (p->shader->options.tests_early)
        refuse_lack(p, NULL, ":EARLY-TESTS");
    else if (stage_table[stage].is_in_wgsl)
        write_module(p);
    else
        refuse_lack(p, NULL, print(p, "%s stage", stage_name(stage)));
    clsl_code code = finish_printer(p, arena);
    arena_free(&scratch);
    return code;
}
