#include "version.h"

#include "reruns.h"

#include "vk/enums.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static render_target *output_of(const render_version *version, const render_pass_desc *pass,
                                uint32_t index) {
    return &version->targets[pass->outputs[index].target];
}

// Says which of a scene's passes the error arose in. Returns false.
static bool blame(const render_version *version, uint32_t pass, gpu_error *error) {
    gpu_error cause = *error;
    if (version->graph->options.is_scene && cause.status != GPU_LOST)
        gpu_set_error(error, cause.status, "In the pass %s: %s", version->graph->passes[pass].name,
                      cause.message);
    return false;
}

// Making one

static bool set_state(render_version *version, render_pass *pass, const render_formats *formats,
                      gpu_error *error) {
    const clsl_interface *layout = &pass->program->layout;
    gpu_state state = pass->desc->options.state;
    if (!version->graph->options.has_no_targets) {
        state.color_count = pass->desc->color_count;
        state.has_stencil =
            !pass->desc->options.depth_into && render_graph_uses_stencil(version->graph);
        for (uint32_t i = 0; i < state.color_count && i < GPU_MAX_COLORS; i++)
            state.color_formats[i] = output_of(version, pass->desc, i)->format;
    } else if (formats->count > 0 || formats->is_depth_only) {
        state.color_count = formats->count;
        state.is_depth_only = formats->is_depth_only;
        state.has_stencil = formats->has_stencil;
        memcpy(state.color_formats, formats->colors, sizeof formats->colors);
    } else if (layout->stages & 1U << CLSL_STAGE_FRAGMENT) {
        // Until the real formats are known, ones that the colours can go into.
        for (uint32_t i = 0;
             i < layout->output_count && layout->outputs[i].location < GPU_MAX_COLORS; i++) {
            const clsl_attribute *output = &layout->outputs[i];
            if (output->layout->scalar != CLSL_FLOAT)
                state.color_formats[output->location] = gpu_widest_format(output->layout->scalar);
            if (output->location >= state.color_count)
                state.color_count = output->location + 1;
        }
    }
    return gpu_pipeline_set_state(pass->gpu, &state, error);
}

bool render_version_set_formats(render_version *version, const render_formats *formats,
                                gpu_error *error) {
    const render_graph *graph = version->graph;
    for (uint32_t i = 0; graph->shown && i < graph->shown->color_count && i < formats->count; i++) {
        const gpu_format_info *wished = gpu_format(formats->colors[i]);
        uint32_t target = graph->shown->outputs[i].target;
        if (graph->targets[target].has_any_format && wished->scalar == CLSL_FLOAT &&
            !wished->is_depth)
            version->targets[target].format = formats->colors[i];
    }
    for (uint32_t i = 0; i < graph->pass_count; i++)
        if (!render_is_compute(version->passes[i].program) &&
            !set_state(version, &version->passes[i], formats, error))
            return blame(version, i, error);
    return true;
}

static bool start(render_version *version, render_variants variants, gpu_error *error) {
    const render_graph *graph = version->graph;
    version->targets = gpu_allocate(graph->target_count * sizeof *version->targets, error);
    if (!version->targets)
        return false;
    for (uint32_t i = 0; i < graph->target_count; i++)
        version->targets[i].format = graph->targets[i].texture.format;
    for (uint32_t i = 0; i < graph->pass_count; i++) {
        const render_pass_desc *desc = &graph->passes[i];
        bool is_live = variants == RENDER_AS_CHOSEN ? desc->starts_live : variants == RENDER_LIVE;
        if (!render_pass_start(&version->passes[i], version->device, desc, is_live, error))
            return blame(version, i, error);
    }
    return render_version_set_formats(version, &(render_formats){0}, error);
}

render_version *render_version_create(gpu_device *device, render_graph *graph,
                                      render_variants variants, gpu_error *error) {
    render_version *version =
        gpu_allocate(sizeof *version + graph->pass_count * sizeof(render_pass), error);
    if (!version)
        return NULL;
    version->graph = gpu_retain(graph);
    version->device = device;
    if (start(version, variants, error))
        return version;
    render_version_destroy(version);
    return NULL;
}

bool render_version_compile(render_version *version, uint32_t pass, gpu_error *error) {
    return gpu_pipeline_prepare(version->passes[pass].gpu, error) || blame(version, pass, error);
}

void render_version_destroy(render_version *version) {
    if (!version)
        return;
    for (uint32_t i = 0; i < version->graph->pass_count; i++)
        render_pass_finish(&version->passes[i]);
    for (uint32_t i = 0; version->targets && i < version->graph->target_count; i++) {
        gpu_release(version->targets[i].front);
        gpu_release(version->targets[i].back);
    }
    free(version->targets);
    gpu_release(version->timer);
    gpu_release(version->graph);
    free(version);
}

// Carrying on from the last

static void inherit_target(render_target *target, const char *name, render_version *old) {
    for (uint32_t i = 0; i < old->graph->target_count; i++)
        if (strcmp(old->graph->targets[i].name, name) == 0 &&
            old->targets[i].format == target->format) {
            render_target unused = *target;
            *target = old->targets[i];
            old->targets[i] = unused;
        }
}

// A program may run in several passes, so the one in the same place comes first.
static const render_pass *find_predecessor(const render_version *old, const render_pass_desc *pass,
                                           uint32_t place) {
    const render_pass *found = NULL;
    for (uint32_t i = 0; i < old->graph->pass_count; i++)
        if (strcmp(old->passes[i].desc->name, pass->name) == 0 &&
            old->passes[i].desc->options.is_aside == pass->options.is_aside &&
            (!found || i == place))
            found = &old->passes[i];
    return found;
}

static bool has_textures(const render_version *version, const render_pass_desc *pass) {
    for (uint32_t i = 0; i < pass->output_count; i++)
        if (!output_of(version, pass, i)->front)
            return false;
    return true;
}

void render_version_inherit(render_version *version, render_version *old) {
    version->has_started = old->has_started;
    version->first_time = old->first_time;
    version->first_frame = old->first_frame;
    for (uint32_t i = 0; i < version->graph->target_count; i++)
        inherit_target(&version->targets[i], version->graph->targets[i].name, old);
    for (uint32_t i = 0; i < version->graph->pass_count; i++) {
        render_pass *pass = &version->passes[i];
        const render_pass *predecessor = find_predecessor(old, pass->desc, i);
        if (predecessor)
            render_pass_inherit(pass, predecessor);
        pass->has_run = predecessor && predecessor->has_run && has_textures(version, pass->desc);
        pass->is_changed = !render_pass_is_unchanged(version, i, old);
    }
    render_rerun_changed(version);
}

// Textures

static bool is_like(const gpu_texture *texture, const gpu_texture_desc *wanted) {
    const gpu_texture_desc *has = gpu_texture_describe(texture);
    return has->width == wanted->width && has->height == wanted->height &&
           has->format == wanted->format && has->filter == wanted->filter &&
           has->wrap == wanted->wrap && has->anisotropy == wanted->anisotropy &&
           has->no_mipmaps == wanted->no_mipmaps;
}

static bool fit_texture(gpu_device *device, gpu_texture **texture, const gpu_texture_desc *wanted,
                        gpu_error *error) {
    if (*texture && is_like(*texture, wanted))
        return true;
    gpu_texture *made = gpu_texture_create(device, wanted, NULL, error);
    if (!made || (*texture && !gpu_format(wanted->format)->is_depth &&
                  !gpu_texture_stretch(*texture, made, error))) {
        gpu_release(made);
        return false;
    }
    gpu_release(*texture);
    *texture = made;
    return true;
}

// A caller's texture cannot change places with another, so such a target is copied into it.
static bool is_drawn_in_given(const render_target_desc *desc) {
    return desc->given && !desc->is_read_by_maker;
}

static uint32_t scaled(uint32_t side, double scale) {
    return scale > 0 ? (uint32_t)fmin(fmax(round(side * scale), 1), UINT32_MAX) : side;
}

static gpu_texture_desc wanted_texture(const render_version *version, uint32_t target,
                                       uint32_t width, uint32_t height) {
    const render_target_desc *desc = &version->graph->targets[target];
    gpu_texture_desc wanted = desc->texture;
    wanted.format = version->targets[target].format;
    wanted.width = wanted.width ? wanted.width : scaled(width, desc->scale);
    wanted.height = wanted.height ? wanted.height : scaled(height, desc->scale);
    return wanted;
}

static void rerun_misfits(render_version *version, uint32_t width, uint32_t height) {
    const render_graph *graph = version->graph;
    bool has_misfit = false;
    for (uint32_t i = 0; i < graph->target_count; i++) {
        gpu_texture_desc wanted = wanted_texture(version, i, width, height);
        const gpu_texture *texture = version->targets[i].front;
        if (texture && !graph->targets[i].given && !is_like(texture, &wanted) &&
            render_target_is_constant(graph, i))
            has_misfit = version->passes[render_first_maker(graph, i) - graph->passes].is_changed =
                true;
    }
    if (has_misfit)
        render_rerun_changed(version);
}

bool render_version_resize(render_version *version, uint32_t width, uint32_t height,
                           gpu_error *error) {
    rerun_misfits(version, width, height);
    for (uint32_t i = 0; i < version->graph->target_count; i++) {
        const render_target_desc *desc = &version->graph->targets[i];
        render_target *target = &version->targets[i];
        gpu_texture_desc wanted = wanted_texture(version, i, width, height);
        if (is_drawn_in_given(desc)) {
            gpu_release(target->front);
            target->front = gpu_retain(desc->given);
        } else if (!fit_texture(version->device, &target->front, &wanted, error) ||
                   (desc->is_read_by_maker &&
                    !fit_texture(version->device, &target->back, &wanted, error))) {
            return false;
        }
    }
    return true;
}

gpu_texture *render_version_output(const render_version *version, uint32_t index) {
    const render_pass_desc *shown = version->graph->shown;
    return shown && index < shown->color_count ? output_of(version, shown, index)->front : NULL;
}

// Frames

static gpu_texture *texture_to_write(const render_version *version, const render_pass_desc *pass,
                                     uint32_t target) {
    const render_output *output = render_output_to(pass, target);
    return output && output->feeds_back ? version->targets[target].back
                                        : version->targets[target].front;
}

static bool bind_targets(const render_version *version, render_pass *pass, gpu_error *error) {
    for (uint32_t i = 0; i < pass->program->layout.uniform_count; i++) {
        const render_value *value = pass->sources[i].target;
        if (!value)
            continue;
        gpu_texture *texture = render_binding_of(pass->program, i)->access & CLSL_WRITE
                                   ? texture_to_write(version, pass->desc, value->target)
                                   : version->targets[value->target].front;
        if (!render_pass_bind_target(pass, i, texture, error))
            return false;
    }
    return true;
}

static bool dispatch(gpu_command_buffer *commands, const render_pass *pass,
                     const gpu_texture_desc *size, gpu_error *error) {
    const render_pass_options *options = &pass->desc->options;
    if (options->indirect.buffer)
        return gpu_dispatch_indirect(commands, pass->gpu, &options->indirect, error);
    if (options->has_groups || !size)
        return gpu_dispatch(commands, pass->gpu, options->groups, error);
    const uint32_t *group = pass->program->layout.workgroup_size;
    const uint32_t groups[] = {(size->width + group[0] - 1) / group[0],
                               (size->height + group[1] - 1) / group[1], 1};
    return gpu_dispatch(commands, pass->gpu, groups, error);
}

static bool draw(const render_version *version, gpu_command_buffer *commands,
                 const render_pass *pass, gpu_error *error) {
    const render_pass_desc *desc = pass->desc;
    const render_pass_options *options = &desc->options;
    gpu_target target = {.keep_colors = options->keeps_colors,
                         .layer = options->layer,
                         .all_layers = options->all_layers};
    bool continues = options->draws_over;
    for (uint32_t i = 0; i < desc->output_count; i++) {
        *(i < desc->color_count ? &target.colors[i] : &target.depth) =
            texture_to_write(version, desc, desc->outputs[i].target);
        continues = continues || version->graph->targets[desc->outputs[i].target].given;
    }
    target.keep_depth = options->keeps_colors && continues;
    memcpy(target.clear_color, options->clear_color, sizeof target.clear_color);
    uint32_t count = options->awaits_mesh ? gpu_pipeline_element_count(pass->gpu) : options->count;
    gpu_draws draws = {options->ranges, options->range_count, options->indirect};
    if (!draws.ranges && !draws.indirect.buffer)
        return gpu_draw(commands, pass->gpu, &target, count, options->instances, error);
    return gpu_draw_all(commands, pass->gpu, &target, &draws, error);
}

static void swap_feedback(render_version *version, const render_pass_desc *pass) {
    for (uint32_t i = 0; i < pass->output_count; i++) {
        render_target *target = output_of(version, pass, i);
        if (pass->outputs[i].feeds_back)
            *target = (render_target){target->format, .front = target->back, .back = target->front};
    }
}

const gpu_texture_desc *render_pass_size(const render_version *version, const render_pass *pass) {
    return pass->desc->color_count > 0
               ? gpu_texture_describe(output_of(version, pass->desc, 0)->front)
               : render_pass_image(pass);
}

static bool record_pass(render_version *version, gpu_command_buffer *commands, render_pass *pass,
                        render_inputs inputs, gpu_error *error) {
    if (!bind_targets(version, pass, error))
        return false;
    const gpu_texture_desc *size = render_pass_size(version, pass);
    if (pass->desc->options.runs_once) {
        inputs.time = version->first_time;
        inputs.frame = inputs.frames_since_change = version->first_frame;
    }
    if (size) {
        inputs.resolution[0] = size->width;
        inputs.resolution[1] = size->height;
    }
    if (inputs.camera.angle <= 0)
        inputs.camera = version->graph->options.camera;
    render_pass_supply(pass, &inputs);
    if (!(render_is_compute(pass->program) ? dispatch(commands, pass, size, error)
                                           : draw(version, commands, pass, error)))
        return false;
    swap_feedback(version, pass->desc);
    return true;
}

bool render_pass_is_due(const render_pass *pass, bool again) {
    return !pass->has_run || !(pass->desc->options.runs_once || (again && pass->desc->advances));
}

bool render_version_record(render_version *version, gpu_command_buffer *commands,
                           const render_inputs *inputs, bool again, gpu_error *error) {
    if (!version->has_started) {
        version->has_started = true;
        version->first_time = inputs->time;
        version->first_frame = inputs->frame;
    }
    for (uint32_t i = 0; i < version->graph->pass_count; i++) {
        render_pass *pass = &version->passes[i];
        if (version->timer)
            gpu_timer_mark(version->timer, commands, i);
        if (!render_pass_is_due(pass, again))
            continue;
        for (uint32_t round = 0; round == 0 || round < pass->desc->options.repeat; round++)
            if (!record_pass(version, commands, pass, *inputs, error))
                return blame(version, i, error);
    }
    if (version->timer)
        gpu_timer_mark(version->timer, commands, version->graph->pass_count);
    return true;
}

static bool provide_timer(render_version *version, gpu_error *error) {
    if (!version->is_timed || !gpu_has_timers(version->device)) {
        gpu_release(version->timer);
        version->timer = NULL;
        return true;
    }
    if (!version->timer)
        version->timer = gpu_timer_create(version->device, version->graph->pass_count, error);
    return version->timer != NULL;
}

static bool read_timer(render_version *version, gpu_error *error) {
    for (uint32_t i = 0; version->timer && i < version->graph->pass_count; i++)
        if (!gpu_timer_read(version->timer, i, &version->passes[i].seconds, error))
            return false;
    return true;
}

static bool fill_given(const render_version *version, gpu_error *error) {
    for (uint32_t i = 0; i < version->graph->target_count; i++) {
        const render_target_desc *desc = &version->graph->targets[i];
        if (desc->given && !is_drawn_in_given(desc) &&
            !gpu_texture_stretch(version->targets[i].front, desc->given, error))
            return false;
    }
    return true;
}

void render_version_has_run(render_version *version) {
    for (uint32_t i = 0; i < version->graph->pass_count; i++)
        version->passes[i].has_run = true;
}

bool render_version_draw(render_version *version, const render_inputs *inputs, bool again,
                         gpu_error *error) {
    if (!render_version_resize(version, (uint32_t)inputs->resolution[0],
                               (uint32_t)inputs->resolution[1], error) ||
        !provide_timer(version, error))
        return false;
    gpu_command_buffer *commands = gpu_command_buffer_begin(version->device, error);
    if (!commands)
        return false;
    bool has_run = render_version_record(version, commands, inputs, again, error) &&
                   gpu_command_buffer_run(commands, error);
    gpu_command_buffer_end(commands);
    if (has_run)
        render_version_has_run(version);
    return has_run && read_timer(version, error) && fill_given(version, error);
}
