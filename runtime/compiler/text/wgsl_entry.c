// A WGSL entry point: its inputs, built-ins and outputs. Only scalars and vectors pass between
// stages, so a matrix or an array is taken apart and put together again.
#include "text/wgsl.h"

static bool is_whole(const Type *type) {
    return type_is_scalar_or_vector(type);
}

static const char *location_text(Writer *w, uint32_t location, Interpolation interpolation) {
    static const char *const attributes[] = {"", " @interpolate(flat)", " @interpolate(linear)"};
    return print(w, "@location(%u)%s", location, attributes[interpolation]);
}

// Inputs or outputs being listed, a location at a time.
typedef struct Ports {
    Names *names;
    LIST(const char *) lines;
    uint32_t location;
    Interpolation interpolation;
} Ports;

static void add_port(Writer *w, Ports *ports, const char *attribute, const char *name,
                     const Type *type) {
    PUSH(w->arena, ports->lines, print(w, "%s %s: %s", attribute, name, spell_type(w, type)));
}

// Gives the expression that makes the value from its ports.
static const char *add_located(Writer *w, Ports *ports, const char *lisp_name, const Type *type) {
    if (is_whole(type)) {
        const char *name = claim_name(ports->names, lisp_name);
        add_port(w, ports, location_text(w, ports->location++, ports->interpolation), name, type);
        return name;
    }
    Text parts = {.arena = w->arena};
    for (uint32_t i = 0; i < type->count; i++)
        add_item(&parts, add_located(w, ports, print(w, "%s-%u", lisp_name, i), type->element));
    return applied(w, spell_type(w, type), parts.bytes).text;
}

static void add_output(Writer *w, Ports *ports, uint32_t index) {
    const Output *output = &w->shader->outputs.items[index];
    if (output->kind == OUTPUT_POSITION || output->kind == OUTPUT_DEPTH) {
        bool is_depth = output->kind == OUTPUT_DEPTH;
        add_port(w, ports, is_depth ? "@builtin(frag_depth)" : "@builtin(position)",
                 claim_name(ports->names, is_depth ? "depth" : "position"), output->type);
        return;
    }
    bool is_named = output->kind == OUTPUT_NAMED;
    ports->location = w->stage->output_locations[index];
    ports->interpolation = is_named ? w->stage->output_interpolations[index] : INTERPOLATION_SMOOTH;
    add_located(w, ports, is_named ? output->name : "color", output->type);
}

static const char *sole_output_attribute(OutputKind kind) {
    switch (kind) {
    case OUTPUT_POSITION: return "@builtin(position)";
    case OUTPUT_DEPTH: return "@builtin(frag_depth)";
    default: return "@location(0)";
    }
}

// Gives what follows the entry point's parameters. One output needs no struct.
static const char *declare_outputs(Writer *w) {
    const Shader *shader = w->shader;
    if (shader->outputs.count == 0)
        return "";
    if (shader->outputs.count == 1) {
        const Output *output = shader->outputs.items;
        return print(w, " -> %s %s", sole_output_attribute(output->kind),
                     spell_type(w, output->type));
    }
    Ports ports = {.names = &(Names){.arena = w->arena, .keywords = wgsl_keywords}};
    for (uint32_t i = 0; i < shader->outputs.count; i++)
        add_output(w, &ports, i);
    const char *name = wgsl_of(w)->output_type = claim_type_name(&w->type_names, "outputs");
    add_gap(&w->types);
    LINE(w, types, "struct %s {", name);
    for (uint32_t i = 0; i < ports.lines.count; i++)
        LINE(w, types, "    %s,", ports.lines.items[i]);
    add_line(&w->types, "}");
    return print(w, " -> %s", name);
}

// Adds to ASSEMBLY the statements that put matrices and arrays together.
static void add_inputs(Writer *w, Ports *ports, Lines *assembly) {
    for (uint32_t i = 0; i < w->shader->inputs.count; i++) {
        const Variable *input = w->shader->inputs.items[i];
        ports->location = w->stage->input_locations[input->id];
        if (w->shader->stage == CLSL_STAGE_FRAGMENT)
            ports->interpolation = input->interpolation;
        const char *value = add_located(w, ports, input->name, input->type);
        w->inputs[input->id] = is_whole(input->type) ? value : claim_name(&w->names, input->name);
        if (!is_whole(input->type))
            add_line(assembly, print(w, "let %s = %s;", w->inputs[input->id], value));
    }
    for (Op op = 0; op < OP_COUNT; op++)
        if (wgsl_of(w)->builtins[op])
            add_port(w, ports, print(w, "@builtin(%s)", operations[op].wgsl),
                     wgsl_of(w)->builtins[op], wgsl_builtin_type(op));
}

void wgsl_open_entry(Writer *w) {
    const uint32_t *size = w->shader->options.workgroup_size;
    if (w->shader->stage == CLSL_STAGE_COMPUTE)
        LINE(w, code, "@compute @workgroup_size(%u, %u, %u)", size[0], size[1], size[2]);
    else
        LINE(w, code, "@%s", stage_name(w->shader->stage));
    Ports ports = {.names = &w->names};
    Lines assembly = {.text.arena = w->arena, .depth = 1};
    add_inputs(w, &ports, &assembly);
    const char *result = declare_outputs(w);
    if (ports.lines.count <= 1) {
        LINE(w, code, "fn main(%s)%s {", ports.lines.count ? ports.lines.items[0] : "", result);
    } else {
        add_line(&w->code, "fn main(");
        for (uint32_t i = 0; i < ports.lines.count; i++)
            LINE(w, code, "    %s,", ports.lines.items[i]);
        LINE(w, code, ")%s {", result);
    }
    text_add(&w->code.text, text_string(&assembly.text));
}

static void add_parts(Writer *w, Text *list, const char *value, const Type *type) {
    if (is_whole(type))
        add_item(list, value);
    for (uint32_t i = 0; !is_whole(type) && i < type->count; i++)
        add_parts(w, list, part_text(w, value, type, i), type->element);
}

void wgsl_leave_shader(Writer *w, const Instr *instr, bool at_end) {
    Text list = {.arena = w->arena};
    for (uint32_t i = 0; i < instr->operand_count; i++)
        add_parts(w, &list, value_text(w, instr->operands[i]), instr->operands[i]->type);
    if (wgsl_of(w)->output_type)
        LINE(w, code, "return %s(%s);", wgsl_of(w)->output_type, text_string(&list));
    else if (list.length)
        LINE(w, code, "return %s;", list.bytes);
    else if (!at_end)
        add_line(&w->code, "return;");
}
