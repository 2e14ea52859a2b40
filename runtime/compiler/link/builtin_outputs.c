// Finds the named outputs that are meant for the rasteriser. Such a name is an ordinary one when a
// later stage takes it. When none does and it cannot be built in either, that is worth a warning.
#include "link/linker.h"

bool takes_input(const Linker *linker, clsl_stage stage, const char *name) {
    const Shader *shader = linker->linked.stages[stage].shader;
    for (uint32_t i = 0; shader && i < shader->inputs.count; i++)
        if (strcmp(shader->inputs.items[i]->name, name) == 0)
            return true;
    const Reflection *glsl = reflection_at(linker, stage);
    for (uint32_t i = 0; glsl && i < glsl->interface.input_count; i++)
        if (strcmp(glsl->interface.inputs[i].name, name) == 0)
            return true;
    return false;
}

static bool is_taken_later(const Linker *linker, clsl_stage stage, const char *name) {
    for (uint32_t i = CLSL_STAGE_COUNT - 1; stage_order[i] != stage; i--)
        if (takes_input(linker, stage_order[i], name))
            return true;
    return false;
}

static OutputKind kind_named(const char *name) {
    static const OutputKind kinds[] = {OUTPUT_POINT_SIZE, OUTPUT_CLIP_DISTANCES,
                                       OUTPUT_TARGET_LAYER};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strcmp(output_table[kinds[i]].name, name) == 0)
            return kinds[i];
    return OUTPUT_NAMED;
}

// Says nothing if the output is of the type that makes it built in.
static void say_wrong_type(Text *why, OutputKind kind, const Type *type) {
    const Type *real = type_scalar(CLSL_FLOAT);
    if (kind == OUTPUT_POINT_SIZE && type != real)
        say(why, "it is %A, and a point's size is a :FLOAT, such as 8.0", type);
    if (kind == OUTPUT_TARGET_LAYER && !(type->kind == TYPE_SCALAR && is_integer(type)))
        say(why, "it is %A, and a layer is an :INT or a :UINT", type);
    if (kind == OUTPUT_CLIP_DISTANCES &&
        !(type->kind == TYPE_ARRAY && type->element == real && type->count <= LIMIT_CLIP_DISTANCES))
        say(why,
            "it is %A, and clip distances are an array of up to %d floats, such as (VECTOR a b)",
            type, LIMIT_CLIP_DISTANCES);
}

static OutputKind output_kind(Linker *linker, const Shader *shader, const Output *output) {
    OutputKind kind = kind_named(output->name);
    if (kind == OUTPUT_NAMED || is_taken_later(linker, shader->stage, output->name))
        return OUTPUT_NAMED;
    Text why = {.arena = linker->scratch};
    if (!feeds_rasteriser(linker->linked.interface.stages, shader->stage))
        say(&why, "only the last stage before the rasteriser can set it");
    else if (linker->linked.target == CLSL_TARGET_WGSL && !output_table[kind].wgsl)
        say(&why, "the target :WGSL has no such output");
    else
        say_wrong_type(&why, kind, output->type);
    if (!why.length)
        return kind;
    diagnose(linker->diagnostics, SEVERITY_WARNING, shader->form,
             "The output :%s of %s does nothing: no later stage takes it, and %s.", output->name,
             shader->name, why.bytes);
    return OUTPUT_NAMED;
}

void find_builtin_outputs(Linker *linker) {
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++) {
        Shader *shader = linker->linked.program->shaders[stage];
        for (uint32_t i = 0; shader && i < shader->outputs.count; i++) {
            Output *output = &shader->outputs.items[i];
            if (output->kind == OUTPUT_NAMED)
                output->kind = output_kind(linker, shader, output);
        }
    }
}
