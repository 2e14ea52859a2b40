// Most edits change only numbers, and those need not reach the driver: they are drawn by the live
// variant, whose code they leave alone. Any other edit is drawn baked, which drivers compile
// sooner, and so is one whose live variant they have yet to compile. When the edits pause,
// whichever of the two is missing is compiled in the background, and the baked one takes over.
// Commands that are in flight keep an old version's Vulkan objects alive.
#include "pipeline.h"

#include "vk/guest.h"

#include <stdlib.h>
#include <string.h>

static bool is_recorded(const render_pipeline *pipeline) {
    return pipeline->desc.frames_begun != NULL;
}

static uint64_t this_frame(const render_pipeline *pipeline) {
    return is_recorded(pipeline) ? *pipeline->desc.frames_begun : 0;
}

// Making versions

static bool set_attachments(const render_pipeline *pipeline, const render_pass *pass,
                            gpu_error *error) {
    const clsl_vk_attachments *formats = &pipeline->desc.attachments;
    VkPipelineRenderingCreateInfo info = {.colorAttachmentCount = CLSL_MAX_COLORS,
                                          .pColorAttachmentFormats = formats->colors,
                                          .depthAttachmentFormat = formats->depth,
                                          .stencilAttachmentFormat = formats->stencil};
    while (info.colorAttachmentCount > 0 && !formats->colors[info.colorAttachmentCount - 1])
        info.colorAttachmentCount--;
    return render_is_compute(pass->program) ||
           gpu_pipeline_set_attachments(pass->gpu, &info, error);
}

static render_version *make_version(render_pipeline *pipeline, render_graph *graph,
                                    render_variants variants, gpu_error *error) {
    render_version *version = render_version_create(pipeline->desc.device, graph, variants, error);
    if (!version)
        return NULL;
    pthread_mutex_lock(&pipeline->lock);
    version->is_lazy = !render_shape_version(pipeline, version) ||
                       (!pipeline->latest && pipeline->desc.starts_lazily);
    pthread_mutex_unlock(&pipeline->lock);
    if (!is_recorded(pipeline) || set_attachments(pipeline, version->passes, error))
        return version;
    render_version_destroy(version);
    return NULL;
}

static void promote_pending(render_pipeline *pipeline) {
    render_version *pending = pipeline->pending;
    if (pending &&
        (!is_recorded(pipeline) || !pipeline->current || pending->frame < this_frame(pipeline))) {
        render_version_destroy(pipeline->ready);
        pipeline->ready = pending;
        pipeline->pending = NULL;
    }
}

static void make_pending(render_pipeline *pipeline, render_version *version) {
    promote_pending(pipeline);
    render_version_destroy(pipeline->pending);
    pipeline->pending = version;
    version->frame = this_frame(pipeline);
}

// Live or baked

// lavapipe compiles a pipeline when it is first drawn with, which no background thread can do
// ahead, and its time grows far faster than the number of live literals.
enum { MOST_SOFTWARE_LITERALS = 256 };

static void drop_slow_variants(const render_pipeline *pipeline, render_graph *graph) {
    for (uint32_t i = 0; gpu_device_is_software(pipeline->desc.device) && i < graph->pass_count;
         i++) {
        render_program *program = &graph->passes[i].options.program;
        if (render_count_live_literals(program) > MOST_SOFTWARE_LITERALS)
            program->live = NULL;
    }
}

static bool goes_live(const render_pipeline *pipeline, const render_program *program) {
    if (!program->live || !pipeline->latest)
        return false;
    bool differs_in_numbers = false;
    for (uint32_t i = 0; i < pipeline->latest->pass_count; i++) {
        const render_pass_desc *old = &pipeline->latest->passes[i];
        const render_program *known = &old->options.program;
        if ((pipeline->is_baked || !old->starts_live) &&
            render_same_code(program->baked, known->baked))
            return false;
        differs_in_numbers |= known->live && render_same_code(program->live, known->live);
    }
    return differs_in_numbers;
}

static bool starts_live(const render_graph *graph) {
    for (uint32_t i = 0; i < graph->pass_count; i++)
        if (graph->passes[i].starts_live)
            return true;
    return false;
}

static void choose_variants(render_pipeline *pipeline, render_graph *graph) {
    pthread_mutex_lock(&pipeline->lock);
    for (uint32_t i = 0; i < graph->pass_count; i++)
        graph->passes[i].starts_live = goes_live(pipeline, &graph->passes[i].options.program);
    // The device remembers only so many results, and other pipelines may have pushed these out.
    const render_version *spare = starts_live(graph) ? pipeline->spare : NULL;
    for (uint32_t i = 0; spare && i < spare->graph->pass_count; i++)
        if (gpu_pipeline_is_prepared(spare->passes[i].gpu))
            gpu_pipeline_make_recent(spare->passes[i].gpu);
    pthread_mutex_unlock(&pipeline->lock);
}

// Has each pass start baked whose live variant would have to be waited for, and says if any does.
static bool bake_missing(render_graph *graph, render_version *version) {
    bool is_missing = false;
    for (uint32_t i = 0; !version->is_lazy && i < graph->pass_count; i++)
        if (graph->passes[i].starts_live && !gpu_pipeline_recall(version->passes[i].gpu)) {
            graph->passes[i].starts_live = false;
            is_missing = true;
        }
    return is_missing;
}

static render_version *make_chosen_version(render_pipeline *pipeline, render_graph *graph,
                                           bool *has_missed, gpu_error *error) {
    drop_slow_variants(pipeline, graph);
    choose_variants(pipeline, graph);
    render_version *version = make_version(pipeline, graph, RENDER_AS_CHOSEN, error);
    *has_missed = version && bake_missing(graph, version);
    if (*has_missed) {
        render_version_destroy(version);
        return make_version(pipeline, graph, RENDER_AS_CHOSEN, error);
    }
    if (version || error->status != GPU_UNSUPPORTED || !starts_live(graph))
        return version;
    // The literals' buffer may be one more than the device allows.
    for (uint32_t i = 0; i < graph->pass_count; i++)
        graph->passes[i].starts_live = false;
    return make_version(pipeline, graph, RENDER_BAKED, error);
}

bool render_pipeline_submit(render_pipeline *pipeline, render_graph *graph, bool restarts,
                            gpu_error *error) {
    bool has_missed;
    render_version *version = make_chosen_version(pipeline, graph, &has_missed, error);
    if (!version || !render_builder_start(&pipeline->builder, version, error))
        return false;
    pipeline->build_restarts |= restarts;
    pipeline->build_missed = has_missed;
    return true;
}

bool render_pipeline_finish(render_pipeline *pipeline, gpu_error *error) {
    render_version *version = render_builder_finish(&pipeline->builder, error);
    if (!version)
        return false;
    render_graph *graph = version->graph;
    pthread_mutex_lock(&pipeline->lock);
    make_pending(pipeline, version);
    gpu_release(pipeline->latest);
    pipeline->latest = gpu_retain(graph);
    pipeline->is_baked = !starts_live(graph);
    pipeline->must_restart |= pipeline->build_restarts;
    pipeline->has_warned = false;
    pthread_mutex_unlock(&pipeline->lock);
    pipeline->build_restarts = false;
    // Numbers are being edited, and may not pause for as long as a slider is dragged.
    render_background_request(&pipeline->background, pipeline->build_missed);
    return true;
}

bool render_pipeline_offer(render_pipeline *pipeline, render_graph *graph, bool restarts,
                           gpu_error *error) {
    return render_pipeline_submit(pipeline, graph, restarts, error) &&
           render_pipeline_finish(pipeline, error);
}

// The background compile

// Null after a failure, which is not told, since what is being drawn is still right.
static render_version *build_version(render_pipeline *pipeline, render_graph *graph,
                                     render_variants variants) {
    gpu_error unused;
    render_builder builder = {0};
    render_version *version = make_version(pipeline, graph, variants, &unused);
    return version && render_builder_start(&builder, version, &unused)
               ? render_builder_finish(&builder, &unused)
               : NULL;
}

static void bake(render_pipeline *pipeline, render_graph *graph) {
    render_version *version = build_version(pipeline, graph, RENDER_BAKED);
    pthread_mutex_lock(&pipeline->lock);
    // An edit may have overtaken it.
    if (version && graph == pipeline->latest) {
        make_pending(pipeline, version);
        pipeline->is_baked = true;
    } else {
        render_version_destroy(version);
    }
    pthread_mutex_unlock(&pipeline->lock);
}

static void renew_spare(render_pipeline *pipeline, render_graph *graph) {
    render_version *version = build_version(pipeline, graph, RENDER_LIVE);
    pthread_mutex_lock(&pipeline->lock);
    render_version_destroy(pipeline->spare);
    pipeline->spare = version;
    pthread_mutex_unlock(&pipeline->lock);
}

static void compile_in_background(void *data) {
    render_pipeline *pipeline = data;
    pthread_mutex_lock(&pipeline->lock);
    render_graph *graph = gpu_retain(pipeline->latest);
    bool is_baked = pipeline->is_baked;
    pthread_mutex_unlock(&pipeline->lock);
    renew_spare(pipeline, graph);
    if (!is_baked)
        bake(pipeline, graph);
    gpu_release(graph);
}

bool render_pipeline_is_baked(render_pipeline *pipeline) {
    pthread_mutex_lock(&pipeline->lock);
    bool is_baked = pipeline->is_baked && !pipeline->pending && !pipeline->ready;
    pthread_mutex_unlock(&pipeline->lock);
    return is_baked;
}

// Taking versions up

// An application in the middle of its frames is better served by the old picture than by an error.
static bool must_wait(const render_pipeline *pipeline, gpu_error *lack) {
    if (!is_recorded(pipeline) || !pipeline->current)
        return false;
    gpu_error unused;
    const render_pass *coming = pipeline->ready->passes, *current = pipeline->current->passes;
    if (render_is_compute(coming->program) != render_is_compute(current->program))
        return !GPU_FAIL(lack, GPU_INVALID, "Only one of the two is a compute program.");
    return !gpu_pipeline_check(coming->gpu, lack) && gpu_pipeline_check(current->gpu, &unused);
}

static render_change take_up_ready(render_pipeline *pipeline, gpu_error *lack) {
    render_fill_version(pipeline, pipeline->ready);
    if (must_wait(pipeline, lack)) {
        bool is_news = !pipeline->has_warned;
        pipeline->has_warned = true;
        return is_news ? RENDER_HELD_BACK : RENDER_UNCHANGED;
    }
    bool carries_on = pipeline->current && !pipeline->must_restart;
    if (carries_on)
        render_version_inherit(pipeline->ready, pipeline->current);
    for (uint32_t i = 0; i < pipeline->arguments.count; i++)
        pipeline->arguments.items[i].shortcut.place = NULL;
    render_version_destroy(pipeline->current);
    pipeline->current = pipeline->ready;
    pipeline->ready = NULL;
    pipeline->must_restart = false;
    return carries_on ? RENDER_CARRIED_ON : RENDER_RESTARTED;
}

render_change render_pipeline_catch_up(render_pipeline *pipeline, gpu_error *lack) {
    uint64_t frame = this_frame(pipeline);
    if (is_recorded(pipeline) && pipeline->current && pipeline->frame == frame)
        return RENDER_UNCHANGED;
    pipeline->frame = frame;
    pthread_mutex_lock(&pipeline->lock);
    promote_pending(pipeline);
    render_change change = pipeline->ready ? take_up_ready(pipeline, lack) : RENDER_UNCHANGED;
    pthread_mutex_unlock(&pipeline->lock);
    return change;
}

bool render_pipeline_set_formats(render_pipeline *pipeline, const render_formats *formats,
                                 gpu_error *error) {
    if (!render_version_set_formats(pipeline->current, formats, error))
        return false;
    pthread_mutex_lock(&pipeline->lock);
    pipeline->formats = *formats;
    pthread_mutex_unlock(&pipeline->lock);
    return true;
}

render_pipeline *render_pipeline_create(const render_pipeline_desc *desc, gpu_error *error) {
    render_pipeline *pipeline = gpu_allocate(sizeof *pipeline, error);
    if (!pipeline)
        return NULL;
    pipeline->desc = *desc;
    pipeline->background = (render_background){
        .compile = compile_in_background, .data = pipeline, .pause = desc->pause};
    pthread_mutex_init(&pipeline->lock, NULL);
    gpu_retain(desc->device);
    return pipeline;
}

void render_pipeline_destroy(render_pipeline *pipeline) {
    if (!pipeline)
        return;
    render_builder_stop(&pipeline->builder);
    render_background_cancel(&pipeline->background);
    render_version_destroy(pipeline->current);
    render_version_destroy(pipeline->ready);
    render_version_destroy(pipeline->pending);
    render_version_destroy(pipeline->spare);
    render_free_arguments(&pipeline->arguments);
    gpu_release(pipeline->indices.buffer);
    gpu_release(pipeline->latest);
    gpu_release(pipeline->desc.device);
    pthread_mutex_destroy(&pipeline->lock);
    free(pipeline);
}
