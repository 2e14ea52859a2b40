// Natives for pipelines that follow edits. render/pipeline.h says which thread may call which.
#include "render/pipeline.h"
#include "host/gpu/natives.h"
#include "render/reruns.h"

#include <math.h>

static void destroy_pipeline(void *pipeline) {
    render_pipeline_destroy(pipeline);
}

// One that FOLLOWS edits compiles in the background.
static cl_object make_pipeline(cl_object device, cl_object follows) {
    render_pipeline_desc desc = {.device = host_unwrap(device, "device"),
                                 .pause = Null(follows) ? INFINITY : RENDER_USUAL_PAUSE};
    gpu_error error;
    host_defer_interrupts();
    return host_gpu_made(render_pipeline_create(&desc, &error), "pipeline", destroy_pipeline,
                         &error);
}

static cl_object submit_graph(cl_object handle, cl_object graph_handle, cl_object restarts) {
    render_pipeline *pipeline = host_unwrap(handle, "pipeline");
    render_graph *graph = host_unwrap(graph_handle, "graph");
    HOST_GPU(render_pipeline_submit(pipeline, graph, !Null(restarts), &error));
    return host_value(ECL_NIL);
}

// Whether the graph that was submitted has been built, or has failed, within so many seconds.
static cl_object await_build(cl_object handle, cl_object most_seconds) {
    render_pipeline *pipeline = host_unwrap(handle, "pipeline");
    double seconds = ecl_to_double(most_seconds);
    host_defer_interrupts();
    bool has_ended = render_builder_wait(&pipeline->builder, seconds);
    host_allow_interrupts();
    return host_value(ecl_make_bool(has_ended));
}

static cl_object finish_build(cl_object handle) {
    render_pipeline *pipeline = host_unwrap(handle, "pipeline");
    HOST_GPU(render_pipeline_finish(pipeline, &error));
    return host_value(ECL_NIL);
}

// NIL holds the background compile back for good.
static cl_object set_pause(cl_object handle, cl_object seconds) {
    render_pipeline *pipeline = host_unwrap(handle, "pipeline");
    double pause = Null(seconds) ? INFINITY : ecl_to_double(seconds);
    host_defer_interrupts();
    render_background_set_pause(&pipeline->background, pause);
    host_allow_interrupts();
    return host_value(ECL_NIL);
}

// :BUSY while there is something to compile in the background, and then :BAKED or :LIVE.
static cl_object pipeline_state(cl_object handle) {
    render_pipeline *pipeline = host_unwrap(handle, "pipeline");
    host_defer_interrupts();
    const char *state = !render_background_is_idle(&pipeline->background) ? "busy"
                        : render_pipeline_is_baked(pipeline)              ? "baked"
                                                                          : "live";
    host_allow_interrupts();
    return host_value(host_keyword(state));
}

// If it takes up a new version: the owner of its graph, and whether it starts afresh.
static cl_object catch_up(cl_object handle) {
    render_pipeline *pipeline = host_unwrap(handle, "pipeline");
    gpu_error unused;
    host_defer_interrupts();
    render_change change = render_pipeline_catch_up(pipeline, &unused);
    host_allow_interrupts();
    if (change == RENDER_UNCHANGED)
        return host_value(ECL_NIL);
    ecl_return2(ecl_process_env(), host_root_object(pipeline->current->graph->options.owner),
                ecl_make_bool(change == RENDER_RESTARTED));
}

render_version *host_version(cl_object pipeline) {
    render_version *version = ((render_pipeline *)host_unwrap(pipeline, "pipeline"))->current;
    if (!version)
        host_error("The pipeline has nothing to draw yet.");
    return version;
}

static render_pass *pass_of(cl_object pipeline, cl_object index) {
    return &host_version(pipeline)->passes[ecl_to_size(index)];
}

static cl_object pass_due_p(cl_object pipeline, cl_object pass, cl_object again) {
    return host_value(ecl_make_bool(render_pass_is_due(pass_of(pipeline, pass), !Null(again))));
}

// Says that the pass is being given another value.
static cl_object change_pass(cl_object pipeline, cl_object pass) {
    render_version *version = host_version(pipeline);
    pass_of(pipeline, pass)->is_changed = true;
    host_defer_interrupts();
    render_rerun_changed(version);
    host_allow_interrupts();
    return host_value(ECL_NIL);
}

// Has a pass that runs once run in the next frame too, if that does no harm.
static cl_object repeat_pass(cl_object pipeline, cl_object pass) {
    if (render_pass_is_repeatable(host_version(pipeline), ecl_to_uint32_t(pass)))
        pass_of(pipeline, pass)->has_run = false;
    return host_value(ECL_NIL);
}

// (width height), or NIL if its invocations are not pixels.
static cl_object pass_size(cl_object pipeline, cl_object index) {
    const render_pass *pass = pass_of(pipeline, index);
    const gpu_texture_desc *size = render_pass_size(host_version(pipeline), pass);
    if (!size || pass->desc->options.has_groups)
        return host_value(ECL_NIL);
    return cl_list(2, ecl_make_fixnum(size->width), ecl_make_fixnum(size->height));
}

// Turns timing on or off. Gives the seconds of each pass in the last frame, if that was timed.
static cl_object time_passes(cl_object pipeline, cl_object is_timed) {
    render_version *version = host_version(pipeline);
    version->is_timed = !Null(is_timed);
    cl_object times = ECL_NIL;
    for (uint32_t i = version->timer ? version->graph->pass_count : 0; i-- > 0;)
        times = ecl_cons(ecl_make_double_float(version->passes[i].seconds), times);
    return host_value(times);
}

// Lisp sets each pass apart, since one Lisp value may be other bytes to another.
static cl_object set_uniform(cl_object pipeline, cl_object pass_index, cl_object name,
                             cl_object given) {
    render_pass *pass = pass_of(pipeline, pass_index);
    render_name uniform = {host_utf8(name), false};
    render_value value = host_render_value(given);
    uint32_t index;
    if (render_find_name(pass->program, uniform, true, &index))
        HOST_GPU(render_pass_set(pass, uniform, index, &value, &error));
    GC_reachable_here(given);
    return host_value(ECL_NIL);
}

// What a plain uniform of the pass holds just now.
static cl_object uniform_value(cl_object pipeline, cl_object pass_index, cl_object name) {
    render_pass *pass = pass_of(pipeline, pass_index);
    uint32_t index;
    if (!render_find_name(pass->program, (render_name){host_utf8(name), false}, true, &index))
        return host_value(ECL_NIL);
    const clsl_layout *layout = pass->program->layout.uniforms[index].layout;
    return host_value(host_unpack(layout, gpu_pipeline_value(pass->gpu, index), layout->size));
}

static cl_object find_alias(cl_object pipeline, cl_object pass) {
    gpu_error warning;
    return host_value(render_pass_check_aliases(pass_of(pipeline, pass), &warning)
                          ? ECL_NIL
                          : host_string(warning.message));
}

static cl_object resize_targets(cl_object pipeline, cl_object width, cl_object height) {
    render_version *version = host_version(pipeline);
    uint32_t size[] = {ecl_to_uint32_t(width), ecl_to_uint32_t(height)};
    HOST_GPU(render_version_resize(version, size[0], size[1], &error));
    return host_value(ECL_NIL);
}

static cl_object draw_frame(cl_object pipeline, cl_object plist, cl_object again) {
    render_version *version = host_version(pipeline);
    render_inputs inputs = host_render_inputs(plist);
    HOST_GPU(render_version_draw(version, &inputs, !Null(again), &error));
    return host_value(ECL_NIL);
}

// (handle width height format), or NIL. The handle is good only until the next frame.
static cl_object lend_texture(gpu_texture *texture) {
    if (!texture)
        return host_value(ECL_NIL);
    const gpu_texture_desc *desc = gpu_texture_describe(texture);
    return cl_list(4, host_wrap(texture, "texture", NULL), ecl_make_fixnum(desc->width),
                   ecl_make_fixnum(desc->height), ecl_make_fixnum(desc->format));
}

static cl_object output(cl_object pipeline, cl_object index) {
    return lend_texture(render_version_output(host_version(pipeline), ecl_to_uint32_t(index)));
}

// (name . texture) for each render target but the first output.
static cl_object other_targets(cl_object pipeline) {
    const render_version *version = host_version(pipeline);
    cl_object targets = ECL_NIL;
    for (uint32_t i = version->graph->target_count; i-- > 0;) {
        gpu_texture *texture = version->targets[i].front;
        if (texture && texture != render_version_output(version, 0))
            targets = ecl_cons(
                ecl_cons(host_string(version->graph->targets[i].name), lend_texture(texture)),
                targets);
    }
    return host_value(targets);
}

void host_register_pipelines(void) {
    HOST_DEFINE("%make-pipeline", make_pipeline, 2);
    HOST_DEFINE("%submit-graph", submit_graph, 3);
    HOST_DEFINE("%await-build", await_build, 2);
    HOST_DEFINE("%finish-build", finish_build, 1);
    HOST_DEFINE("%set-background-pause", set_pause, 2);
    HOST_DEFINE("%pipeline-state", pipeline_state, 1);
    HOST_DEFINE("%catch-up", catch_up, 1);
    HOST_DEFINE("%pass-due-p", pass_due_p, 3);
    HOST_DEFINE("%change-pass", change_pass, 2);
    HOST_DEFINE("%repeat-pass", repeat_pass, 2);
    HOST_DEFINE("%pass-size", pass_size, 2);
    HOST_DEFINE("%time-passes", time_passes, 2);
    HOST_DEFINE("%other-targets", other_targets, 1);
    HOST_DEFINE("%set-uniform", set_uniform, 4);
    HOST_DEFINE("%uniform-value", uniform_value, 3);
    HOST_DEFINE("%find-alias", find_alias, 2);
    HOST_DEFINE("%resize-targets", resize_targets, 3);
    HOST_DEFINE("%draw-frame", draw_frame, 3);
    HOST_DEFINE("%output", output, 2);
}
