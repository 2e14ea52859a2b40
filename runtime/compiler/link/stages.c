// Which stages make a program, and how each one's outputs reach the next one's inputs.
// Stages meet by name. Existing GLSL has fixed its locations, so the shader beside it takes them.
#include "link/linker.h"

#include <string.h>

// The most vertices that Vulkan guarantees in a patch.
enum { LARGEST_PATCH = 32 };

static const uint32_t UNPLACED = UINT32_MAX;

// One side of a stage, for one vertex. A shader's are in the order of its inputs or outputs, and
// the position and the depth have no name.
typedef struct Ports {
    clsl_stage stage;
    clsl_attribute *items;
    uint32_t count;
} Ports;

static const Shader *shader_at(const Linker *linker, clsl_stage stage) {
    return linker->linked.stages[stage].shader;
}

static const StageOptions *options_at(const Linker *linker, clsl_stage stage) {
    return reflection_at(linker, stage) ? &reflection_at(linker, stage)->options
                                        : &shader_at(linker, stage)->options;
}

static bool require_stage(Linker *linker, clsl_stage stage, clsl_stage needed, const char *why) {
    if (!has_stage(linker, stage) || has_stage(linker, needed))
        return true;
    return refuse_stage(linker, stage, "The %s needs a :%s stage %s. Add one to the program.",
                        stage_title(linker, stage), stage_name(needed), why);
}

bool check_stages(Linker *linker) {
    uint32_t stages = linker->linked.interface.stages;
    if (!stages) {
        diagnose(linker->diagnostics, SEVERITY_ERROR, NULL,
                 "A program needs a stage, as in (:vertex v :fragment f) or (:compute c).");
        return false;
    }
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++) {
        const Shader *shader = shader_at(linker, stage);
        if (shader && shader->stage != stage)
            return refuse_stage(linker, stage, "%s is a %s shader, so it cannot be the :%s stage.",
                                shader->name, stage_name(shader->stage), stage_name(stage));
    }
    clsl_stage first = first_stage(stages);
    if (stages == 1u << first)
        return true;
    if (has_stage(linker, CLSL_STAGE_COMPUTE))
        return refuse_stage(linker, CLSL_STAGE_COMPUTE,
                            "The %s cannot share a program with the %s: a compute shader is "
                            "dispatched, not drawn. Make it a program of its own.",
                            stage_title(linker, CLSL_STAGE_COMPUTE), stage_title(linker, first));
    return require_stage(linker, first, CLSL_STAGE_VERTEX, "to give it vertices") &&
           require_stage(linker, CLSL_STAGE_TESSELLATION_CONTROL,
                         CLSL_STAGE_TESSELLATION_EVALUATION, "to place the new vertices") &&
           require_stage(linker, CLSL_STAGE_TESSELLATION_EVALUATION,
                         CLSL_STAGE_TESSELLATION_CONTROL, "to say how finely to divide a patch");
}

static bool check_geometry_input(Linker *linker) {
    clsl_stage evaluation = CLSL_STAGE_TESSELLATION_EVALUATION, geometry = CLSL_STAGE_GEOMETRY;
    if (!has_stage(linker, evaluation) || !has_stage(linker, geometry))
        return true;
    Primitive domain = options_at(linker, evaluation)->input;
    Primitive made = domain == PRIMITIVE_ISOLINES ? PRIMITIVE_LINES
                     : domain == PRIMITIVE_QUADS  ? PRIMITIVE_TRIANGLES
                                                  : domain;
    if (options_at(linker, geometry)->input == made)
        return true;

    return refuse_stage(linker, geometry, "The %s makes %s, so the %s must have :input :%s.",
                        stage_title(linker, evaluation), primitive_table[made].glsl,
                        stage_title(linker, geometry), primitive_table[made].glsl);
}

static uint32_t incoming_vertices(const Linker *linker, const Shader *shader) {
    if (shader->stage != CLSL_STAGE_TESSELLATION_EVALUATION)
        return shader->incoming_vertices;
    if (has_stage(linker, CLSL_STAGE_TESSELLATION_CONTROL))
        return options_at(linker, CLSL_STAGE_TESSELLATION_CONTROL)->vertices;
    return shader->inputs.count ? shader->inputs.items[0]->type->count : LARGEST_PATCH;
}

static Ports copy_ports(Linker *linker, clsl_stage stage, const clsl_attribute *items,
                        uint32_t count) {
    return (Ports){stage, arena_copy(linker->scratch, items, count * sizeof *items), count};
}

static clsl_attribute new_port(Linker *linker, const char *name, const Type *type) {
    return (clsl_attribute){name, UNPLACED, layout_of(&linker->layouts, type, PACKING_TIGHT)};
}

static Ports input_ports(Linker *linker, clsl_stage stage) {
    const Reflection *glsl = reflection_at(linker, stage);
    if (glsl)
        return copy_ports(linker, stage, glsl->interface.inputs, glsl->interface.input_count);
    const Shader *shader = shader_at(linker, stage);
    Ports ports = {stage, NEW_ARRAY(linker->scratch, clsl_attribute, shader->inputs.count),
                   shader->inputs.count};
    for (uint32_t i = 0; i < ports.count; i++) {
        const Variable *input = shader->inputs.items[i];
        const Type *type = stage_table[stage].takes_vertices ? input->type->element : input->type;
        ports.items[input->id] = new_port(linker, input->name, type);
    }
    return ports;
}

static const char *color_name(Linker *linker, uint32_t location) {
    Text name = {.arena = linker->scratch};
    text_format(&name, "COLOR-%u", location);
    return name.bytes;
}

static Ports output_ports(Linker *linker, clsl_stage stage) {
    const Reflection *glsl = reflection_at(linker, stage);
    if (glsl) {
        Ports ports =
            copy_ports(linker, stage, glsl->interface.outputs, glsl->interface.output_count);
        for (uint32_t i = 0; stage == CLSL_STAGE_FRAGMENT && i < ports.count; i++)
            ports.items[i].name = color_name(linker, ports.items[i].location);
        return ports;
    }
    const Shader *shader = shader_at(linker, stage);
    Ports ports = {stage, NEW_ARRAY(linker->scratch, clsl_attribute, shader->outputs.count),
                   shader->outputs.count};
    for (uint32_t i = 0; i < ports.count; i++) {
        const Output *output = &shader->outputs.items[i];
        if (output->kind == OUTPUT_NAMED)
            ports.items[i] = new_port(linker, output->name, output->type);
        else if (output->kind == OUTPUT_COLOR)
            ports.items[i] = new_port(linker, color_name(linker, i), output->type);
    }
    return ports;
}

// Puts the ports that have no location after those that have one.
static bool place_ports(Linker *linker, const Ports *ports, const char *side) {
    uint32_t end = 0;
    for (const clsl_attribute *port = ports->items; port < ports->items + ports->count; port++)
        if (port->name && port->location != UNPLACED &&
            port->location + location_count(port->layout) > end)
            end = port->location + location_count(port->layout);
    for (uint32_t i = 0; i < ports->count && end <= LIMIT_LOCATIONS; i++)
        if (ports->items[i].name && ports->items[i].location == UNPLACED) {
            ports->items[i].location = end;
            end += location_count(ports->items[i].layout);
        }
    return end <= LIMIT_LOCATIONS ||
           refuse_stage(linker, ports->stage,
                        "The %s of the %s pass the limit of %u locations. A scalar or vector takes "
                        "one, a matrix one a column and an array one an element: pack scalars "
                        "into vectors, or read the data from a buffer.",
                        side, stage_title(linker, ports->stage), LIMIT_LOCATIONS);
}

static const char *list_ports(Linker *linker, const Ports *ports) {
    Text list = {.arena = linker->scratch};
    for (const clsl_attribute *port = ports->items; port < ports->items + ports->count; port++)
        if (port->name)
            say(&list, "%s%s (%s)", list.length ? ", " : "Its outputs are ", port->name,
                port->layout->name);
    return list.length ? list.bytes : "It gives only a position";
}

static bool refuse_missing(Linker *linker, const Ports *outputs, clsl_stage stage,
                           const clsl_attribute *input) {
    Text advice = {.arena = linker->scratch};
    if (reflection_at(linker, outputs->stage) && reflection_at(linker, stage))
        say(&advice, "Two stages in GLSL meet by location, and this one is at %u", input->location);
    else if (reflection_at(linker, outputs->stage))
        say(&advice, "Declare it there as an out variable, or rename the input");
    else
        say(&advice, "Give it after the position, as in (%s POSITION :%s ...), or rename the input",
            outputs->stage == CLSL_STAGE_GEOMETRY ? "EMIT-VERTEX" : "VALUES", input->name);
    return refuse_stage(
        linker, stage,
        "The %s takes the input %s, but the %s before it has no such output. %s. %s.",
        stage_title(linker, stage), input->name, stage_title(linker, outputs->stage),
        list_ports(linker, outputs), advice.bytes);
}

static clsl_attribute *find_output(const Linker *linker, const Ports *outputs, clsl_stage stage,
                                   const clsl_attribute *input) {
    bool by_location = reflection_at(linker, outputs->stage) && reflection_at(linker, stage);
    for (clsl_attribute *port = outputs->items; port < outputs->items + outputs->count; port++)
        if (by_location ? port->location == input->location
                        : port->name && strcmp(port->name, input->name) == 0)
            return port;
    return NULL;
}

static bool connect(Linker *linker, const Ports *outputs, const Ports *inputs) {
    clsl_attribute **sources = NEW_ARRAY(linker->scratch, clsl_attribute *, inputs->count);
    for (uint32_t i = 0; i < inputs->count; i++) {
        const clsl_attribute *input = &inputs->items[i];
        sources[i] = find_output(linker, outputs, inputs->stage, input);
        if (!sources[i])
            return refuse_missing(linker, outputs, inputs->stage, input);
        if (!same_layout(sources[i]->layout, input->layout))
            return refuse_stage(linker, inputs->stage,
                                "The %s takes %s as %s%s, but the %s before it gives it as %s. "
                                "Nothing is converted between stages: make the two types the same.",
                                stage_title(linker, inputs->stage), input->name,
                                input->layout->name,
                                stage_table[inputs->stage].takes_vertices ? " for each vertex" : "",
                                stage_title(linker, outputs->stage), sources[i]->layout->name);
        if (input->location != UNPLACED)
            sources[i]->location = input->location;
    }
    if (!place_ports(linker, outputs, "outputs"))
        return false;
    for (uint32_t i = 0; i < inputs->count; i++)
        inputs->items[i].location = sources[i]->location;
    return true;
}

// The checker has seen to this wherever a stage's own options give the number.
static bool check_patch_inputs(Linker *linker) {
    const LinkedStage *stage = &linker->linked.stages[CLSL_STAGE_TESSELLATION_EVALUATION];
    if (!stage->shader || !has_stage(linker, CLSL_STAGE_TESSELLATION_CONTROL))
        return true;
    for (uint32_t i = 0; i < stage->shader->inputs.count; i++) {
        const Variable *input = stage->shader->inputs.items[i];
        if (input->type->count != stage->incoming_vertices)
            return refuse_stage(linker, stage->shader->stage,
                                "The %s takes %s as %T, but the %s makes patches of %u vertices, "
                                "and an input has an element for each. Declare it (:ARRAY %T %u).",
                                stage_title(linker, stage->shader->stage), input->name, input->type,
                                stage_title(linker, CLSL_STAGE_TESSELLATION_CONTROL),
                                stage->incoming_vertices, input->type->element,
                                stage->incoming_vertices);
    }
    return true;
}

static const uint32_t *locations_of(Linker *linker, const Ports *ports) {
    uint32_t *locations = NEW_ARRAY(linker->scratch, uint32_t, ports->count);
    for (uint32_t i = 0; i < ports->count; i++)
        locations[i] = ports->items[i].location;
    return locations;
}

static const Interpolation *interpolations_of(Linker *linker, const Shader *shader,
                                              const Shader *next) {
    Interpolation *modes = NEW_ARRAY(linker->scratch, Interpolation, shader->outputs.count);
    for (uint32_t i = 0; i < shader->outputs.count; i++) {
        const Output *output = &shader->outputs.items[i];
        if (output->kind != OUTPUT_NAMED)
            continue;
        modes[i] = innermost(output->type)->scalar == CLSL_FLOAT ? INTERPOLATION_SMOOTH
                                                                 : INTERPOLATION_FLAT;
        for (uint32_t j = 0; next && j < next->inputs.count; j++)
            if (strcmp(next->inputs.items[j]->name, output->name) == 0)
                modes[i] = next->inputs.items[j]->interpolation;
    }
    return modes;
}

static void record_stage(Linker *linker, const Ports *inputs, const Ports *outputs,
                         const Shader *next) {
    LinkedStage *stage = &linker->linked.stages[inputs->stage];
    if (!stage->shader)
        return;
    stage->incoming_vertices = incoming_vertices(linker, stage->shader);
    stage->input_locations = locations_of(linker, inputs);
    stage->output_locations = locations_of(linker, outputs);
    stage->output_interpolations = interpolations_of(linker, stage->shader, next);
}

static const clsl_attribute *publish(Linker *linker, const Ports *ports, uint32_t *count) {
    clsl_attribute *attributes = NEW_ARRAY(linker->arena, clsl_attribute, ports->count);
    for (const clsl_attribute *port = ports->items; port < ports->items + ports->count; port++)
        if (port->name)
            attributes[(*count)++] = (clsl_attribute){arena_string(linker->arena, port->name),
                                                      port->location, port->layout};
    return attributes;
}

// Direct3D joins stages by register, and packs each side by itself, so both must list the same.
void take_every_output(Linker *linker) {
    const Shader *vertex = shader_at(linker, CLSL_STAGE_VERTEX);
    Shader *fragment = linker->linked.program->shaders[CLSL_STAGE_FRAGMENT];
    if (!vertex || !fragment ||
        !feeds_rasteriser(linker->linked.interface.stages, CLSL_STAGE_VERTEX))
        return;
    OWN_ITEMS(linker->scratch, fragment->inputs);
    for (uint32_t i = 0; i < vertex->outputs.count; i++) {
        const Output *output = &vertex->outputs.items[i];
        if (output->kind != OUTPUT_NAMED || takes_input(linker, CLSL_STAGE_FRAGMENT, output->name))
            continue;
        Variable input = {output->name, output->type, STORAGE_INPUT, .id = fragment->inputs.count};
        if (is_integer(innermost(output->type)))
            input.interpolation = INTERPOLATION_FLAT;
        PUSH(linker->scratch, fragment->inputs, arena_copy(linker->scratch, &input, sizeof input));
    }
}

bool connect_stages(Linker *linker) {
    clsl_interface *interface = &linker->linked.interface;
    Ports inputs = input_ports(linker, first_stage(interface->stages));
    if (!check_geometry_input(linker) || !place_ports(linker, &inputs, "inputs"))
        return false;
    interface->inputs = publish(linker, &inputs, &interface->input_count);

    Ports outputs = output_ports(linker, inputs.stage);
    for (uint32_t later = interface->stages & ~(1u << inputs.stage); later;) {
        clsl_stage stage = first_stage(later);
        later &= ~(1u << stage);
        Ports next = input_ports(linker, stage);
        if (!connect(linker, &outputs, &next))
            return false;
        record_stage(linker, &inputs, &outputs, shader_at(linker, stage));
        inputs = next;
        outputs = output_ports(linker, stage);
    }
    if (!place_ports(linker, &outputs, "outputs"))
        return false;
    record_stage(linker, &inputs, &outputs, NULL);
    interface->outputs = publish(linker, &outputs, &interface->output_count);
    return check_patch_inputs(linker);
}
