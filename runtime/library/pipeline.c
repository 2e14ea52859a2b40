// Making pipelines, and giving them a render graph for each build of their program. A lone
// program's is one pass, which draws where the application says.
#include "pipeline.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool submit_program(const lib_pipeline *pipeline, lib_build *build, gpu_error *error) {
    render_pass_options pass = {.program = build->programs[0], .state = pipeline->state};
    if (build->for_cpu && gpu_device_is_software(pipeline->render->desc.device))
        pass.program.baked = build->for_cpu;
    if (pass.program.is_fullscreen) {
        pass.state.topology = CLSL_TOPOLOGY_TRIANGLES;
        pass.state.cull = CLSL_CULL_NONE;
    }
    render_graph *graph =
        render_graph_create(&(render_graph_options){.has_no_targets = true,
                                                    .owner = lib_retain_build(build),
                                                    .release_owner = lib_release_build},
                            error);
    bool is_submitted = graph && render_graph_add_pass(graph, "the program", &pass, error) &&
                        render_graph_connect(graph, NULL, 0, error) &&
                        render_pipeline_submit(pipeline->render, graph, false, error);
    gpu_release(graph);
    return is_submitted;
}

static const char carrying_on[] = "A pipeline carries on as it was before the redefinition.";

void lib_warn_of_outcome(const lib_outcome *outcome) {
    for (size_t i = 0; i < outcome->count; i++) {
        clsl_diagnostic diagnostic = outcome->diagnostics[i];
        char *message = NULL;
        if (diagnostic.severity == CLSL_SEVERITY_ERROR) {
            diagnostic.severity = CLSL_SEVERITY_WARNING;
            if (asprintf(&message, "%s %s", carrying_on, diagnostic.message) < 0)
                message = NULL;
        }
        diagnostic.message = message ? message : diagnostic.message;
        lib_add_diagnostic(&lib_this_call, CLSL_OK, diagnostic);
        free(message);
    }
}

static void submit_scene(const lib_pipeline *pipeline, const lib_build *build) {
    lib_outcome outcome = {0};
    lib_submit_scene(pipeline->scene, build, &outcome);
    lib_warn_of_outcome(&outcome);
    lib_free_outcome(&outcome);
}

void lib_submit_build(lib_pipeline *pipeline, lib_build *build) {
    gpu_error error;
    if (pipeline->scene)
        submit_scene(pipeline, build);
    else if (!submit_program(pipeline, build, &error))
        lib_warn("%s %s", carrying_on, error.message);
}

bool lib_is_building(lib_pipeline *pipeline) {
    render_builder *builder = &pipeline->render->builder;
    return builder->wanted && !render_builder_wait(builder, 0);
}

void lib_finish_build(lib_pipeline *pipeline) {
    gpu_error error;
    if (pipeline->render->builder.wanted && !render_pipeline_finish(pipeline->render, &error))
        lib_warn("%s %s", carrying_on, error.message);
}

void lib_catch_up(lib_pipeline *pipeline) {
    gpu_error lack;
    if (render_pipeline_catch_up(pipeline->render, &lack) == RENDER_HELD_BACK)
        lib_warn("The pipeline carries on as it was before the redefinition. %s", lack.message);
}

render_inputs lib_inputs(const clsl_moment *moment, uint32_t width, uint32_t height) {
    double known_width = width > 0 ? (double)width : NAN;
    return (render_inputs){.time = moment->time,
                           .time_step = moment->time_step > 0 ? moment->time_step : 1.0 / 60,
                           .frame = moment->frame,
                           .frames_since_change = moment->frame,
                           .mouse = {moment->mouse[0], moment->mouse[1]},
                           .resolution = {known_width, height},
                           .frame_size = {known_width, height}};
}

uint32_t lib_count_elements(const render_pass *pass) {
    gpu_error error;
    uint32_t count = gpu_pipeline_element_count(pass->gpu);
    if (render_is_compute(pass->program))
        return LIB_INVALID("A compute shader is dispatched, not drawn.");
    if (count == 0 && LIB_GPU(gpu_pipeline_check(pass->gpu, &error)))
        lib_error(CLSL_ERROR_INVALID, "The program has no vertex inputs to count. Give a count.");
    return count;
}

static void destroy_pipeline(void *object) {
    lib_pipeline *pipeline = object;
    lib_lock_programs();
    lib_pipeline **link = &pipeline->program->pipelines;
    while (*link != pipeline)
        link = &(*link)->next;
    *link = pipeline->next;
    lib_release_program(pipeline->program);
    lib_unlock_programs();

    render_pipeline_destroy(pipeline->render);
    if (pipeline->scene)
        lib_end_scene(pipeline->scene);
    gpu_release(pipeline->canvas);
    free(pipeline);
}

// Starting a scene fills textures and buffers, by way of the queue, at whatever moment an edit
// comes.
static bool check_scene(const lib_device *device, const clsl_vk_attachments *attachments) {
    if (!device->is_queue_free)
        return LIB_INVALID(
            "A scene needs a device from clsl_open_device, or one with `lock_queue`.");
    return !attachments ||
           LIB_INVALID("A scene has attachments of its own. Give it to clsl_make_pipeline, and "
                       "record it with clsl_vk_draw_scene.");
}

static bool check_program(const clsl_compiled *compiled, const clsl_pipeline_desc *desc,
                          const clsl_vk_attachments *attachments) {
    static const clsl_vk_attachments none;
    if (compiled->target != CLSL_TARGET_VULKAN)
        return LIB_INVALID("Only a program for CLSL_TARGET_VULKAN can have a pipeline.");
    if (render_is_compute(compiled))
        return true;
    if (!(compiled->layout.stages & 1U << CLSL_STAGE_VERTEX))
        return LIB_INVALID("The program has no vertex stage, so it cannot be drawn.");
    if (attachments && memcmp(attachments, &none, sizeof none) == 0)
        return LIB_INVALID("A program that draws needs the format of an attachment.");
    if (attachments && gpu_uses_stencil(&desc->stencil) && !attachments->stencil)
        return LIB_INVALID("A stencil test needs the format of a stencil attachment.");
    return !attachments || !desc->depth_test || attachments->depth ||
           LIB_INVALID("A depth test needs the format of a depth attachment.");
}

static lib_pipeline *new_pipeline(lib_device *device, lib_program *program,
                                  const clsl_pipeline_desc *desc) {
    static const lib_entry no_recorder = {.id = 1}; // which a null handle does not match
    lib_pipeline *pipeline = lib_allocate(sizeof *pipeline);
    if (!pipeline)
        return NULL;
    *pipeline = (lib_pipeline){.object = {.device = device, .destroy = destroy_pipeline},
                               .recorder_entry = &no_recorder,
                               .program = program,
                               .next = program->pipelines,
                               .state = {.topology = desc->topology,
                                         .depth_test = desc->depth_test,
                                         .depth_read_only = desc->depth_read_only,
                                         .blend = desc->blend,
                                         .cull = desc->cull,
                                         .samples = desc->samples,
                                         .stencil = desc->stencil,
                                         .depth_bias = desc->depth_bias}};
    memcpy(pipeline->state.colors, desc->colors, sizeof desc->colors);
    program->pipelines = pipeline;
    program->users++;
    return pipeline;
}

static bool start_pipeline(lib_pipeline *pipeline, const clsl_vk_attachments *attachments) {
    lib_device *device = pipeline->object.device;
    lib_build *build = lib_newest_build(pipeline->program);
    render_pipeline_desc desc = {
        .device = device->gpu, .pause = lib_background_pause(), .starts_lazily = !attachments};
    if (attachments) {
        desc.frames_begun = &device->frame;
        desc.attachments = *attachments;
    }
    gpu_error error;
    if (!LIB_GPU(pipeline->render = render_pipeline_create(&desc, &error)))
        return false;
    bool is_submitted = build->scene ? (pipeline->scene = lib_host_scene(pipeline->render)) &&
                                           lib_submit_scene(pipeline->scene, build, &lib_this_call)
                                     : LIB_GPU(submit_program(pipeline, build, &error));
    return is_submitted && LIB_GPU(render_pipeline_finish(pipeline->render, &error));
}

void lib_make_pipeline(lib_device *device, const clsl_pipeline_desc *desc,
                       const clsl_vk_attachments *attachments, clsl_pipeline *handle) {
    lib_lock_programs();
    lib_program *program = lib_find(desc->program.id, LIB_PROGRAM);
    const lib_build *build = program ? lib_newest_build(program) : NULL;
    bool is_fit =
        build && (build->scene ? check_scene(device, attachments)
                               : check_program(build->programs->baked, desc, attachments));
    lib_pipeline *pipeline = is_fit ? new_pipeline(device, program, desc) : NULL;
    if (pipeline && start_pipeline(pipeline, attachments)) {
        lib_catch_up(pipeline);
        lib_register(&pipeline->object, LIB_PIPELINE, &handle->id);
    } else if (pipeline) {
        destroy_pipeline(pipeline);
    }
    lib_unlock_programs();
}

clsl_status clsl_make_pipeline(clsl_device handle, const clsl_pipeline_desc *desc,
                               clsl_pipeline *pipeline) {
    fenv_t saved;
    lib_device *device;
    if (lib_enter_to_make(&saved, LIB_ID(pipeline)) && (device = lib_find(handle.id, LIB_DEVICE)) &&
        LIB_GIVEN(desc))
        lib_make_pipeline(device, desc, NULL, pipeline);
    return lib_leave(&saved);
}

clsl_status clsl_destroy_pipeline(clsl_pipeline pipeline) {
    return lib_destroy_call(pipeline.id, LIB_PIPELINE);
}

clsl_status clsl_restart_scene(clsl_pipeline handle) {
    fenv_t saved;
    lib_pipeline *pipeline;
    if (lib_enter(&saved) && (pipeline = lib_find(handle.id, LIB_PIPELINE)) &&
        (pipeline->scene || LIB_INVALID("Only a scene can be restarted."))) {
        lib_lock_programs();
        gpu_error error;
        if (lib_restart_scene(pipeline->scene, lib_newest_build(pipeline->program)) &&
            !render_pipeline_finish(pipeline->render, &error))
            lib_gpu_error(&error);
        lib_unlock_programs();
    }
    return lib_leave(&saved);
}
