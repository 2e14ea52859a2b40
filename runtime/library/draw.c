// Drawing and dispatching when clsl submits the commands, and waits for them.
#include "pipeline.h"

#include "vk/enums.h"

static lib_pipeline *pipeline_to_run(clsl_pipeline handle) {
    lib_pipeline *pipeline = lib_find(handle.id, LIB_PIPELINE);
    if (pipeline && lib_is_recorded(pipeline)) {
        lib_error(CLSL_ERROR_INVALID,
                  "A pipeline from clsl_vk_make_pipeline can only be recorded.");
        return NULL;
    }
    if (pipeline)
        lib_catch_up(pipeline);
    return pipeline;
}

// A texture for a draw that wants only pixels. It is kept for as long as they are of one kind.
static gpu_texture *canvas_for(lib_pipeline *pipeline, const clsl_draw_desc *desc) {
    const gpu_texture_desc *old = pipeline->canvas ? gpu_texture_describe(pipeline->canvas) : NULL;
    if (old && old->width == desc->width && old->height == desc->height &&
        old->format == desc->format)
        return pipeline->canvas;
    gpu_error error;
    gpu_texture_desc wanted = {
        .width = desc->width, .height = desc->height, .format = desc->format, .no_mipmaps = true};
    gpu_release(pipeline->canvas);
    pipeline->canvas = gpu_texture_create(pipeline->object.device->gpu, &wanted, NULL, &error);
    return LIB_GPU(pipeline->canvas) ? pipeline->canvas : NULL;
}

static gpu_texture *own_texture(clsl_texture handle) {
    const lib_resource *texture = lib_find_own_resource(handle.id, LIB_TEXTURE);
    return texture ? texture->gpu : NULL;
}

// Finds the target's textures, and tells the pipeline their formats.
static bool aim(lib_pipeline *pipeline, const clsl_draw_desc *desc, gpu_target *target) {
    render_formats formats = {0};
    if (desc->depth.id && !pipeline->scene) {
        if (!(target->depth = own_texture(desc->depth)))
            return false;
        if (!pipeline->state.depth_test && !gpu_uses_stencil(&pipeline->state.stencil))
            return LIB_INVALID("`depth` needs a depth test, or a stencil test.");
        formats.is_depth_only = !desc->colors[0].id && !desc->pixels;
        formats.has_stencil = gpu_format(gpu_texture_describe(target->depth)->format)->has_stencil;
    }
    for (uint32_t i = 0;
         !formats.is_depth_only && (i == 0 || (i < CLSL_MAX_COLORS && desc->colors[i].id)); i++) {
        target->colors[i] =
            desc->colors[i].id ? own_texture(desc->colors[i]) : canvas_for(pipeline, desc);
        if (!target->colors[i])
            return false;
        formats.colors[formats.count++] = gpu_texture_describe(target->colors[i])->format;
    }
    gpu_error error;
    return LIB_GPU(render_pipeline_set_formats(pipeline->render, &formats, &error));
}

// ALL holds the one range of a draw that gives none.
static bool find_draws(const render_pass *pass, const clsl_draw_desc *desc, clsl_range *all,
                       gpu_draws *draws) {
    *draws = (gpu_draws){.ranges = desc->ranges, .range_count = desc->range_count};
    if (desc->range_count && !LIB_GIVEN(desc->ranges))
        return false;
    if (desc->indirect.buffer.id)
        return lib_find_indirect(&desc->indirect, &draws->indirect);
    if (desc->ranges)
        return true;
    *all = (clsl_range){.count = pass->desc->options.program.is_fullscreen ? 3 : desc->count,
                        .instances = desc->instances ? desc->instances : 1};
    *draws = (gpu_draws){.ranges = all, .range_count = 1};
    return all->count || (all->count = lib_count_elements(pass));
}

static void warn_of_aliases(const render_pass *pass) {
    gpu_error warning;
    if (!render_pass_check_aliases(pass, &warning))
        lib_warn("%s", warning.message);
}

static bool draw_program(const lib_pipeline *pipeline, const clsl_draw_desc *desc,
                         gpu_target *target, const render_inputs *inputs) {
    target->layer = desc->layer;
    target->all_layers = desc->all_layers;
    target->keep_colors = target->keep_depth = desc->keep;
    for (size_t i = 0; i < 4; i++)
        target->clear_color[i] = desc->clear_color[i];
    render_pass *pass = lib_pass(pipeline);
    clsl_range all;
    gpu_draws draws;
    if (!find_draws(pass, desc, &all, &draws))
        return false;
    render_pass_supply(pass, inputs);
    warn_of_aliases(pass);
    gpu_error error;
    gpu_command_buffer *commands = gpu_command_buffer_begin(pipeline->object.device->gpu, &error);
    bool is_drawn = commands && gpu_draw_all(commands, pass->gpu, target, &draws, &error) &&
                    gpu_command_buffer_run(commands, &error);
    if (commands)
        gpu_command_buffer_end(commands);
    return LIB_GPU(is_drawn);
}

// A scene draws in targets of its own, which a later frame may read, and they are copied out.
static bool draw_scene(const lib_pipeline *pipeline, const gpu_target *target,
                       const render_inputs *inputs) {
    gpu_error error;
    render_version *version = pipeline->render->current;
    uint32_t count = version->graph->shown->color_count;
    if (count < CLSL_MAX_COLORS && target->colors[count])
        return LIB_INVALID("There are more `colors` than the scene gives, which is %u.", count);
    bool is_drawn = render_version_draw(version, inputs, false, &error);
    for (uint32_t i = 0; is_drawn && i < CLSL_MAX_COLORS && target->colors[i]; i++)
        is_drawn =
            gpu_texture_stretch(render_version_output(version, i), target->colors[i], &error);
    return LIB_GPU(is_drawn);
}

gpu_texture *lib_draw(clsl_pipeline handle, const clsl_draw_desc *desc,
                      const render_inputs *shown) {
    gpu_target target = {0};
    lib_pipeline *pipeline = pipeline_to_run(handle);
    if (!pipeline || !LIB_GIVEN(desc) ||
        !(shown || desc->pixels || desc->colors[0].id || (desc->depth.id && !pipeline->scene) ||
          LIB_INVALID("A draw needs `pixels`, `colors` or `depth` to draw into.")) ||
        !aim(pipeline, desc, &target))
        return NULL;
    gpu_texture *first = target.colors[0] ? target.colors[0] : target.depth;
    const gpu_texture_desc *size = gpu_texture_describe(first);
    gpu_error error;
    // First, since a scene's frame cannot be taken back.
    if (desc->pixels && !LIB_GPU(gpu_texture_check_read(first, 0, desc->size, &error)))
        return NULL;
    render_inputs inputs = shown ? *shown : lib_inputs(&desc->moment, size->width, size->height);
    bool is_drawn = pipeline->scene ? draw_scene(pipeline, &target, &inputs)
                                    : draw_program(pipeline, desc, &target, &inputs);
    uint32_t layer = size->layers > 1 ? desc->layer : 0;
    return is_drawn && (!desc->pixels || LIB_GPU(gpu_texture_read(first, layer, 0, desc->pixels,
                                                                  desc->size, &error)))
               ? first
               : NULL;
}

clsl_status clsl_draw(clsl_pipeline pipeline, const clsl_draw_desc *desc) {
    fenv_t saved;
    if (lib_enter(&saved))
        lib_draw(pipeline, desc, NULL);
    return lib_leave(&saved);
}

static void dispatch(const lib_pipeline *pipeline, const clsl_dispatch_desc *desc) {
    uint32_t groups[3];
    for (size_t i = 0; i < 3; i++)
        groups[i] = desc->groups[i] || desc->exact ? desc->groups[i] : 1;
    gpu_indirect indirect = {0};
    if (desc->indirect.id &&
        !lib_find_indirect(
            &(clsl_indirect){.buffer = desc->indirect, .offset = desc->indirect_offset}, &indirect))
        return;
    render_pass *pass = lib_pass(pipeline);
    const gpu_texture_desc *image = render_pass_image(pass);
    render_inputs inputs =
        lib_inputs(&desc->moment, image ? image->width : 0, image ? image->height : 0);
    render_pass_supply(pass, &inputs);
    warn_of_aliases(pass);
    gpu_error error;
    gpu_command_buffer *commands = gpu_command_buffer_begin(pipeline->object.device->gpu, &error);
    if (!commands ||
        !(indirect.buffer ? gpu_dispatch_indirect(commands, pass->gpu, &indirect, &error)
                          : gpu_dispatch(commands, pass->gpu, groups, &error)) ||
        !gpu_command_buffer_run(commands, &error))
        lib_gpu_error(&error);
    if (commands)
        gpu_command_buffer_end(commands);
}

clsl_status clsl_dispatch(clsl_pipeline handle, const clsl_dispatch_desc *desc) {
    fenv_t saved;
    lib_pipeline *pipeline;
    if (lib_enter(&saved) && (pipeline = pipeline_to_run(handle)) && LIB_GIVEN(desc) &&
        (!pipeline->scene || LIB_INVALID("A scene is drawn, not dispatched.")))
        dispatch(pipeline, desc);
    return lib_leave(&saved);
}
