// Setting a pipeline's uniforms and vertex inputs by name. It keeps what it was given, and gives it
// again to each new version. A value that has been set once in a version can from then on be copied
// straight into place, and is only fetched back for the next.
#include "layout.h"
#include "pipeline.h"
#include "reruns.h"

#include "vk/guest.h"

#include <stdio.h>
#include <string.h>

// Names

// The live variant's literals have no name that can be set.
static const clsl_compiled *named_program(const render_version *version, uint32_t pass) {
    return version->graph->passes[pass].options.program.baked;
}

// As the first of the version's passes to have it spells it, or null.
static const char *spelling_in(const render_version *version, render_name name, bool exactly,
                               uint32_t *pass) {
    uint32_t index;
    for (*pass = 0; version && *pass < version->graph->pass_count; ++*pass)
        if (render_find_name(named_program(version, *pass), name, exactly, &index))
            return render_name_at(named_program(version, *pass), name.is_input, index);
    return NULL;
}

static void refuse_name(const render_version *version, render_name name, gpu_error *error) {
    char names[700] = "";
    for (uint32_t i = 0, first; i < version->graph->pass_count; i++) {
        const char *other;
        for (uint32_t j = 0; (other = render_name_at(named_program(version, i), name.is_input, j));
             j++) {
            size_t used = strlen(names);
            if (spelling_in(version, (render_name){other, name.is_input}, true, &first) &&
                first == i)
                (void)snprintf(names + used, sizeof names - used, "%s%s", used ? ", " : "", other);
        }
    }
    gpu_set_error(error, GPU_INVALID, "The %s has no %s named %.200s. It has %s.",
                  version->graph->options.is_scene ? "scene" : "program",
                  name.is_input ? "input" : "uniform", name.spelling, *names ? names : "none");
}

static render_argument *find(render_pipeline *pipeline, render_name name, gpu_error *error) {
    const render_version *versions[] = {pipeline->current, pipeline->ready, pipeline->pending};
    uint32_t pass;
    for (int exactly = 1; exactly >= 0; exactly--) {
        for (size_t i = 0; i < sizeof versions / sizeof *versions; i++) {
            render_name known = {spelling_in(versions[i], name, exactly, &pass), name.is_input};
            if (known.spelling)
                return render_intern_argument(&pipeline->arguments, known, error);
        }
    }
    render_argument *dropped = render_find_argument(&pipeline->arguments, name, false);
    if (!dropped)
        refuse_name(pipeline->current, name, error);
    return dropped;
}

bool render_pipeline_find(render_pipeline *pipeline, render_name name, uint32_t *argument,
                          gpu_error *error) {
    pthread_mutex_lock(&pipeline->lock);
    const render_argument *found = find(pipeline, name, error);
    pthread_mutex_unlock(&pipeline->lock);
    *argument = found ? (uint32_t)(found - pipeline->arguments.items) : 0;
    return found != NULL;
}

// Setting

typedef struct delivery {
    bool is_wanted;    // some pass has the name
    render_pass *pass; // the last that took the value
    uint32_t index;
} delivery;

static delivery deliver(render_version *version, render_name name, const render_value *value,
                        gpu_error *error) {
    delivery made = {0};
    for (uint32_t i = 0, index; version && i < version->graph->pass_count; i++) {
        render_pass *pass = &version->passes[i];
        if (!render_find_name(pass->program, name, true, &index))
            continue;
        made.is_wanted = true;
        if (render_pass_set(pass, name, index, value, error))
            made = (delivery){true, pass, index};
    }
    return made;
}

static const clsl_uniform *taker(delivery made, const render_value *value) {
    return made.pass && value->kind == RENDER_BYTES
               ? &made.pass->program->layout.uniforms[made.index]
               : NULL;
}

// Bytes cannot suit two types.
static bool check_one_type(const render_version *version, render_name name, gpu_error *error) {
    const render_pass *first = NULL;
    const clsl_layout *wanted = NULL;
    for (uint32_t i = 0, index; i < version->graph->pass_count; i++) {
        const render_pass *pass = &version->passes[i];
        if (!render_find_name(pass->program, name, true, &index) ||
            pass->program->layout.uniforms[index].kind == CLSL_UNIFORM_RESOURCE)
            continue;
        const clsl_layout *layout = pass->program->layout.uniforms[index].layout;
        if (first && strcmp(layout->name, wanted->name) != 0)
            return GPU_FAIL(error, GPU_INVALID,
                            "The uniform %s is %s in %s and %s in %s, so no one value suits it. "
                            "Rename one of the two.",
                            name.spelling, wanted->name, first->desc->name, layout->name,
                            pass->desc->name);
        first = pass;
        wanted = layout;
    }
    return true;
}

static bool has_pass_that_runs_once(const render_version *version) {
    for (uint32_t i = 0; i < version->graph->pass_count; i++)
        if (version->graph->passes[i].options.runs_once)
            return true;
    return false;
}

static void rerun_for(render_version *version, render_name name) {
    for (uint32_t i = 0, unused; i < version->graph->pass_count; i++)
        version->passes[i].is_changed =
            render_find_name(version->passes[i].program, name, true, &unused);
    render_rerun_changed(version);
}

// The value is kept if the current version or a coming one takes it, or if neither has the name.
static bool set(render_pipeline *pipeline, render_argument *argument, const render_value *value,
                gpu_error *error) {
    if (value->kind == RENDER_BYTES && !check_one_type(pipeline->current, argument->name, error))
        return false;
    gpu_error unused;
    delivery now = deliver(pipeline->current, argument->name, value, error), made = now;
    if (!now.pass)
        made = deliver(pipeline->pending ? pipeline->pending : pipeline->ready, argument->name,
                       value, now.is_wanted ? &unused : error);
    if (!made.pass && (now.is_wanted || made.is_wanted))
        return false;
    // With no layout to go by, only bytes as many as the last are known to be packed.
    if (!made.pass && value->kind == RENDER_BYTES && value->size != argument->plain.size)
        return true;
    const clsl_uniform *uniform = taker(made, value);
    const clsl_layout *layout = uniform ? uniform->layout : NULL;
    bool may_rerun = has_pass_that_runs_once(pipeline->current);
    if (may_rerun && now.pass && !render_argument_holds(argument, value, layout))
        rerun_for(pipeline->current, argument->name);
    if (!render_assign_argument(argument, value, layout, error))
        return false;
    if (uniform && now.pass && !may_rerun && pipeline->current->graph->pass_count == 1 &&
        uniform->kind != CLSL_UNIFORM_CONSTANT)
        argument->shortcut =
            (render_shortcut){gpu_pipeline_value(now.pass->gpu, now.index), uniform->layout->size,
                              gpu_pipeline_writes(now.pass->gpu, now.index), uniform->layout};
    return true;
}

bool render_pipeline_set(render_pipeline *pipeline, uint32_t argument, const render_value *value,
                         gpu_error *error) {
    pthread_mutex_lock(&pipeline->lock);
    bool is_set = set(pipeline, &pipeline->arguments.items[argument], value, error);
    pthread_mutex_unlock(&pipeline->lock);
    return is_set;
}

static bool takes_indices(const render_version *version, uint32_t pass) {
    return version->graph->options.has_no_targets ||
           version->passes[pass].desc->options.awaits_mesh;
}

bool render_pipeline_set_indices(render_pipeline *pipeline, const gpu_indices *indices,
                                 gpu_error *error) {
    render_version *version = pipeline->current;
    bool is_taken = false;
    for (uint32_t i = 0; i < version->graph->pass_count; i++) {
        if (takes_indices(version, i) &&
            !gpu_pipeline_set_indices(version->passes[i].gpu, indices, error))
            return false;
        is_taken |= takes_indices(version, i);
    }
    if (!is_taken)
        return GPU_FAIL(error, GPU_INVALID,
                        "Each pass of this scene has a mesh of its own, or takes none.");
    gpu_retain(indices->buffer);
    gpu_release(pipeline->indices.buffer);
    pipeline->indices = *indices;
    return true;
}

// Carrying it all over to a new version

// Kept bytes are packed, so they must not pass for another type's bytes with their padding.
static const render_value *kept_for(const render_argument *argument, const clsl_uniform *uniform) {
    static const render_value nothing;
    if (uniform->kind == CLSL_UNIFORM_RESOURCE)
        return &argument->value;
    return argument->plain.size == render_packed_size(uniform->layout) ? &argument->plain
                                                                       : &nothing;
}

static void shape_uniforms(const render_arguments *arguments, render_pass *pass) {
    gpu_error unused;
    for (uint32_t i = 0; i < pass->program->layout.uniform_count; i++) {
        const clsl_uniform *uniform = &pass->program->layout.uniforms[i];
        render_name name = {uniform->name, false};
        const render_argument *argument = render_find_argument(arguments, name, true);
        if (uniform->kind == CLSL_UNIFORM_CONSTANT && argument && !argument->shortcut.place &&
            kept_for(argument, uniform)->kind == RENDER_BYTES)
            render_pass_set(pass, name, i, &argument->plain, &unused);
        if (argument && argument->value.kind == RENDER_ARRAY)
            gpu_pipeline_reserve(pass->gpu, i, gpu_array_count(argument->value.resource), &unused);
    }
}

// The driver needs only the strides, and a spare version is not to keep the real buffers alive.
static bool shape_inputs(const render_pipeline *pipeline, render_pass *pass) {
    gpu_error unused;
    bool is_shaped = true;
    for (uint32_t i = 0; is_shaped && i < pass->program->layout.input_count; i++) {
        render_name name = {pass->program->layout.inputs[i].name, true};
        const render_argument *argument = render_find_argument(&pipeline->arguments, name, true);
        if (!argument || !argument->value.resource) {
            is_shaped = render_find_argument(&pass->desc->arguments, name, true) != NULL;
            continue;
        }
        render_value stand_in = argument->value;
        stand_in.resource =
            gpu_buffer_adopt(pipeline->desc.device, VK_NULL_HANDLE, UINT32_MAX, &unused);
        is_shaped = stand_in.resource && render_pass_set(pass, name, i, &stand_in, &unused);
        gpu_release(stand_in.resource);
    }
    return is_shaped;
}

// What no longer fits is left out here and below, and is missed when it comes to drawing.
static void give_formats(const render_pipeline *pipeline, render_version *version) {
    gpu_error unused;
    if (pipeline->formats.count > 0 || pipeline->formats.is_depth_only)
        render_version_set_formats(version, &pipeline->formats, &unused);
}

bool render_shape_version(const render_pipeline *pipeline, render_version *version) {
    bool is_shaped = true;
    give_formats(pipeline, version);
    for (uint32_t i = 0; i < version->graph->pass_count; i++) {
        shape_uniforms(&pipeline->arguments, &version->passes[i]);
        is_shaped &= shape_inputs(pipeline, &version->passes[i]);
    }
    return is_shaped;
}

static void fill_pass(render_pass *pass, const render_argument *argument) {
    gpu_error unused;
    uint32_t index;
    render_name name = argument->name;
    if (!render_find_name(pass->program, name, true, &index))
        return;
    const render_value *value = name.is_input
                                    ? &argument->value
                                    : kept_for(argument, &pass->program->layout.uniforms[index]);
    if (value->kind != RENDER_NOTHING && !render_pass_set(pass, name, index, value, &unused) &&
        name.is_input)
        gpu_pipeline_unset_input(pass->gpu, index);
}

void render_fill_version(render_pipeline *pipeline, render_version *version) {
    gpu_error unused;
    give_formats(pipeline, version);
    for (uint32_t i = 0; i < pipeline->arguments.count; i++) {
        const render_argument *argument = &pipeline->arguments.items[i];
        const render_shortcut *shortcut = &argument->shortcut;
        if (shortcut->place)
            render_pack(shortcut->layout, shortcut->place, (void *)argument->plain.bytes);
        for (uint32_t j = 0; j < version->graph->pass_count; j++)
            fill_pass(&version->passes[j], argument);
    }
    for (uint32_t i = 0; i < version->graph->pass_count; i++)
        if (takes_indices(version, i))
            gpu_pipeline_set_indices(version->passes[i].gpu, &pipeline->indices, &unused);
}
