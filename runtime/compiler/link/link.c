// Linking as a whole, and describing the program that results.

#include "link/linker.h"

#include <string.h>

const char *stage_title(Linker *linker, clsl_stage stage) {
    const Shader *shader = linker->linked.stages[stage].shader;
    Text title = {.arena = linker->scratch};
    text_format(&title, "%s shader %s", stage_name(stage),
                shader ? shader->name : linker->foreign[stage].path);
    return title.bytes;
}

bool refuse_stage(Linker *linker, clsl_stage stage, const char *format, ...) {
    Text message = {.arena = linker->scratch};
    va_list arguments;
    va_start(arguments, format);
    say_list(&message, format, arguments);
    va_end(arguments);

    const Shader *shader = linker->linked.stages[stage].shader;
    Diagnostic *error = diagnose(linker->diagnostics, SEVERITY_ERROR, shader ? shader->form : NULL,
                                 "%s", message.bytes);
    if (!shader) {
        error->file = arena_string(&linker->diagnostics->arena, linker->foreign[stage].path);
        error->line = 1;
    }
    return false;
}

static void describe_shader(clsl_interface *interface, const Shader *shader) {
    interface->features |= shader->features;
    interface->writes_depth |= has_output(shader, OUTPUT_DEPTH);
}

static void describe_glsl(clsl_interface *interface, const clsl_interface *glsl) {
    interface->features |= glsl->features;
    interface->writes_depth |= glsl->writes_depth;
    interface->shared_size += glsl->shared_size;
}

static void describe_options(clsl_interface *interface, clsl_stage stage,
                             const StageOptions *options) {
    if (stage == CLSL_STAGE_COMPUTE)
        memcpy(interface->workgroup_size, options->workgroup_size, sizeof options->workgroup_size);
    if (stage == CLSL_STAGE_TESSELLATION_CONTROL)
        interface->patch_size = options->patch_size;
    if (stage == CLSL_STAGE_GEOMETRY)
        interface->geometry_vertices = primitive_table[options->input].vertices;
    interface->features |= stage_table[stage].features;
}

static void describe_stores(clsl_interface *interface) {
    uint32_t writers = 0;
    for (uint32_t i = 0; i < interface->binding_count; i++)
        if (interface->bindings[i].access & CLSL_WRITE)
            writers |= interface->bindings[i].stages;
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++)
        if (writers & 1u << stage && stage_table[stage].gives_position)
            interface->features |= CLSL_FEATURE_VERTEX_STORES;
    if (writers & 1u << CLSL_STAGE_FRAGMENT)
        interface->features |= CLSL_FEATURE_FRAGMENT_STORES;
}

static void describe_textures(clsl_interface *interface) {
    for (uint32_t i = 0; i < interface->binding_count; i++) {
        const clsl_binding *binding = &interface->bindings[i];
        if (binding->is_array && !binding->count)
            interface->features |= CLSL_FEATURE_UNBOUNDED_ARRAYS;
        if (binding->shape == CLSL_TEXTURE_CUBE_ARRAY)
            interface->features |= CLSL_FEATURE_CUBE_ARRAYS;
    }
}

static void describe_program(Linker *linker) {
    Linked *linked = &linker->linked;
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++) {
        const Shader *shader = linked->stages[stage].shader;
        const Reflection *glsl = reflection_at(linker, stage);
        if (shader) {
            describe_shader(&linked->interface, shader);
            describe_options(&linked->interface, stage, &shader->options);
        } else if (glsl) {
            describe_glsl(&linked->interface, &glsl->interface);
            describe_options(&linked->interface, stage, &glsl->options);
        }
        if (stage == CLSL_STAGE_FRAGMENT && has_stage(linker, CLSL_STAGE_GEOMETRY))
            linked->passes_primitive_id = shader ? shader->features & CLSL_FEATURE_GEOMETRY
                                                 : glsl && glsl->reads_primitive_id;
    }
    describe_stores(&linked->interface);
    describe_textures(&linked->interface);
}

const Linked *link_program(const Program *program, const ForeignStage foreign[CLSL_STAGE_COUNT],
                           Arena *arena, Diagnostics *diagnostics) {
    Linker linker = {.linked = {.program = program, .target = program->profile.target},
                     .arena = arena,
                     .scratch = program->arena,
                     .diagnostics = diagnostics,
                     .layouts.arena = arena,
                     .foreign = foreign};
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++) {
        linker.linked.stages[stage].shader = program->shaders[stage];
        if (program->shaders[stage] || foreign[stage].reflection)
            linker.linked.interface.stages |= 1u << stage;
    }
    if (!check_stages(&linker))
        return NULL;
    find_builtin_outputs(&linker);
    if (linker.linked.target == CLSL_TARGET_HLSL)
        take_every_output(&linker);
    if (!connect_stages(&linker) || !join_globals(&linker) || !place_globals(&linker))
        return NULL;
    describe_program(&linker);
    return arena_copy(program->arena, &linker.linked, sizeof linker.linked);
}
