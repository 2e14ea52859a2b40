// A WGSL entry point: its inputs, built-ins and outputs. Only scalars and vectors pass between
// stages, so a matrix or an array is taken apart and put together again.
#include "backend/wgsl/wgsl.h"

static bool is_whole(const Type *type) {
    return type_is_scalar_or_vector(type);
}

static const char *location_text(Printer *p, uint32_t location, Interpolation interpolation) {
    static const char *const attributes[] = {[INTERPOLATION_SMOOTH] = "",
                                             [INTERPOLATION_FLAT] = " @interpolate(flat)",
                                             [INTERPOLATION_NO_PERSPECTIVE] =
                                                 " @interpolate(linear)"};
    return print(p, "@location(%u)%s", location, attributes[interpolation]);
}

// Inputs or outputs being listed, a location at a time.
typedef struct Ports {
    Names *names;
    LIST(const char *) lines;
    uint32_t location;
    Interpolation interpolation;
} Ports;

static void add_port(Printer *p, Ports *ports, const char *attribute, const char *name,
                     const Type *type) {
    PUSH(p->arena, ports->lines, print(p, "%s %s: %s", attribute, name, spell_type(p, type)));
}

// Gives the expression that makes the value from its ports.
static const char *add_located(Printer *p, Ports *ports, const char *lisp_name, const Type *type) {
    if (is_whole(type)) {
        const char *name = claim_name(ports->names, lisp_name);
        add_port(p, ports, location_text(p, ports->location++, ports->interpolation), name, type);
        return name;
    }
    Text parts = {.arena = p->arena};
    for (uint32_t i = 0; i < type->count; i++)
        add_item(&parts, add_located(p, ports, print(p, "%s-%u", lisp_name, i), type->element));
    return applied(p, spell_type(p, type), parts.bytes).text;
}

// WebGPU refuses a colour that has fewer channels than its attachment, even if they are masked.
static const Type *port_type(const Output *output) {
    return output->kind == OUTPUT_COLOR ? type_vector(output->type->scalar, 4) : output->type;
}

static const char *port_value(Printer *p, const Output *output, const char *value) {
    static const char *const paddings[] = {[1] = "0, 0, 1", [2] = "0, 1", [3] = "1"};
    if (port_type(output) == output->type)
        return value;
    return print(p, "%s(%s, %s)", spell_type(p, port_type(output)), value,
                 paddings[output->type->count]);
}

static void add_output(Printer *p, Ports *ports, uint32_t index) {
    const Output *output = &p->shader->outputs.items[index];
    const OutputRow *row = &output_table[output->kind];
    if (row->wgsl) {
        add_port(p, ports, row->wgsl, claim_name(ports->names, row->name), output->type);
        return;
    }
    bool is_named = output->kind == OUTPUT_NAMED;
    ports->location = p->stage->output_locations[index];
    ports->interpolation = is_named ? p->stage->output_interpolations[index] : INTERPOLATION_SMOOTH;
    add_located(p, ports, is_named ? output->name : "color", port_type(output));
}

static const char *sole_output_attribute(OutputKind kind) {
    return output_table[kind].wgsl ? output_table[kind].wgsl : "@location(0)";
}

// Gives what follows the entry point's parameters. One output needs no struct.
static const char *declare_outputs(Printer *p) {
    const Shader *shader = p->shader;
    if (shader->outputs.count == 0)
        return "";
    if (shader->outputs.count == 1) {
        const Output *output = shader->outputs.items;
        return print(p, " -> %s %s", sole_output_attribute(output->kind),
                     spell_type(p, port_type(output)));
    }
    Ports ports = {.names = &(Names){.arena = p->arena, .keywords = wgsl_keywords}};
    for (uint32_t i = 0; i < shader->outputs.count; i++)
        add_output(p, &ports, i);
    const char *name = wgsl_of(p)->output_type = claim_type_name(&p->type_names, "outputs");
    add_gap(&p->types);
    LINE(p, types, "struct %s {", name);
    for (uint32_t i = 0; i < ports.lines.count; i++)
        LINE(p, types, "    %s,", ports.lines.items[i]);
    add_line(&p->types, "}");
    return print(p, " -> %s", name);
}

// Adds to ASSEMBLY the statements that put matrices and arrays together.
static void add_inputs(Printer *p, Ports *ports, Lines *assembly) {
    for (uint32_t i = 0; i < p->shader->inputs.count; i++) {
        const Variable *input = p->shader->inputs.items[i];
        ports->location = p->stage->input_locations[input->id];
        if (p->shader->stage == CLSL_STAGE_FRAGMENT)
            ports->interpolation = input->interpolation;
        const char *value = add_located(p, ports, input->name, input->type);
        p->inputs[input->id] = is_whole(input->type) ? value : claim_name(&p->names, input->name);
        if (!is_whole(input->type))
            add_line(assembly, print(p, "let %s = %s;", p->inputs[input->id], value));
    }
    for (Op op = 0; op < OP_COUNT; op++)
        if (wgsl_of(p)->builtins[op])
            add_port(p, ports, print(p, "@builtin(%s)", operations[op].wgsl),
                     wgsl_of(p)->builtins[op], wgsl_builtin_type(op));
}

void wgsl_open_entry(Printer *p) {
    const uint32_t *size = p->shader->options.workgroup_size;
    if (p->shader->stage == CLSL_STAGE_COMPUTE)
        LINE(p, code, "@compute @workgroup_size(%u, %u, %u)", size[0], size[1], size[2]);
    else
        LINE(p, code, "@%s", stage_name(p->shader->stage));
    Ports ports = {.names = &p->names};
    Lines assembly = {.text.arena = p->arena, .depth = 1};
    add_inputs(p, &ports, &assembly);
    const char *result = declare_outputs(p);
    if (ports.lines.count <= 1) {
        LINE(p, code, "fn main(%s)%s {", ports.lines.count ? ports.lines.items[0] : "", result);
    } else {
        add_line(&p->code, "fn main(");
        for (uint32_t i = 0; i < ports.lines.count; i++)
            LINE(p, code, "    %s,", ports.lines.items[i]);
        LINE(p, code, ")%s {", result);
    }
    text_add(&p->code.text, text_string(&assembly.text));
}

static void add_parts(Printer *p, Text *list, const char *value, const Type *type) {
    if (is_whole(type))
        add_item(list, value);
    for (uint32_t i = 0; !is_whole(type) && i < type->count; i++)
        add_parts(p, list, part_text(p, value, type, i), type->element);
}

void wgsl_leave_shader(Printer *p, const Instr *instr, bool at_end) {
    Text list = {.arena = p->arena};
    for (uint32_t i = 0; i < instr->operand_count; i++) {
        const Output *output = &p->shader->outputs.items[i];
        const char *value = port_value(p, output, value_text(p, instr->operands[i]));
        if (output->kind == OUTPUT_CLIP_DISTANCES)
            add_item(&list, value);
        else
            add_parts(p, &list, value, instr->operands[i]->type);
    }
    if (wgsl_of(p)->output_type)
        LINE(p, code, "return %s(%s);", wgsl_of(p)->output_type, text_string(&list));
    else if (list.length)
        LINE(p, code, "return %s;", list.bytes);
    else if (!at_end)
        add_line(&p->code, "return;");
}
