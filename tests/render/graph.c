// Render graphs, from C and with neither Lisp nor the compiler. Every pass multiplies the texture
// PICTURE by a tint, so a pixel tells which passes ran, and on what.
#include "render/pipeline.h"
#include "support/programs.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

static gpu_device *device;
static gpu_texture *white;
static render_pipeline *pipeline;

static int start(void **state) {
    (void)state;
    gpu_texture_desc desc = {.width = 1, .height = 1};
    assert_gpu(device = gpu_device_open(NULL, &error));
    assert_gpu(white = gpu_texture_create(device, &desc, &(uint32_t){UINT32_MAX}, &error));
    assert_gpu(pipeline = render_pipeline_create(
                   &(render_pipeline_desc){.device = device, .pause = INFINITY}, &error));
    return 0;
}

static int finish(void **state) {
    (void)state;
    render_pipeline_destroy(pipeline);
    gpu_release(white);
    gpu_release(device);
    return gpu_object_count() != 0;
}

static render_graph *new_scene(void) {
    render_graph *graph;
    assert_gpu(graph = render_graph_create(&(render_graph_options){.is_scene = true}, &error));
    return graph;
}

static void give(render_graph *graph, const char *name, render_value value) {
    assert_gpu(render_graph_give(graph, (render_name){name, false}, &value, &error));
}

// It makes the target MADE, in floats, and reads the target PICTURE.
static void add(render_graph *graph, const char *name, const char *made, float tint,
                render_pass_options options) {
    options.program.baked = &tinted;
    options.count = 3;
    options.instances = 1;
    options.target.has_format = true;
    options.target.texture.format = CLSL_FORMAT_RGBA32F;
    assert_gpu(render_graph_add_pass(graph, name, &options, &error) &&
               render_graph_name_color(graph, made, &error));
    give(graph, "TINT", (render_value){RENDER_BYTES, (float[]){tint, 0, 0, 1}, .size = 16});
}

static void add_flat(render_graph *graph, const char *name, const char *made, float red,
                     render_pass_options options) {
    add(graph, name, made, red, options);
    give(graph, "PICTURE", (render_value){RENDER_TEXTURE, .resource = white});
}

static render_change offer_into(render_graph *graph, gpu_texture *into, bool restarts) {
    gpu_error unused;
    assert_gpu(render_graph_connect(graph, &into, into != NULL, &error) &&
               render_pipeline_offer(pipeline, graph, restarts, &error));
    gpu_release(graph);
    return render_pipeline_catch_up(pipeline, &unused);
}

static render_change offer(render_graph *graph) {
    return offer_into(graph, NULL, false);
}

static int red_of(gpu_texture *texture) {
    float texels[4][4];
    const gpu_texture_desc *desc = gpu_texture_describe(texture);
    assert_gpu(gpu_texture_read(texture, 0, 0, texels, sizeof *texels * desc->width, &error));
    return (int)lroundf(texels[desc->width - 1][0]);
}

static int draw_sized(double width, bool again) {
    render_inputs inputs = {.resolution = {width, 1}};
    assert_gpu(render_version_draw(pipeline->current, &inputs, again, &error));
    return red_of(render_version_output(pipeline->current, 0));
}

static int draw(void) {
    return draw_sized(1, false);
}

// 3 at first, and times GROWTH with each frame. It is shown ten times as bright.
static render_graph *growing(float growth, uint32_t repeat) {
    render_graph *graph = new_scene();
    add_flat(graph, "SEED", "PICTURE", 3, (render_pass_options){.runs_once = true});
    add(graph, "GROW", "PICTURE", growth, (render_pass_options){.repeat = repeat});
    add(graph, "SHOW", "SHOWN", 10, (render_pass_options){0});
    return graph;
}

TEST(a_pass_reads_what_it_made_last) {
    assert_int_equal(offer(growing(2, 1)), RENDER_RESTARTED);
    assert_int_equal(draw(), 60);
    assert_int_equal(draw(), 120);
    assert_int_equal(draw_sized(1, true), 120);
    assert_int_equal(draw_sized(4, false), 240);
    assert_int_equal(gpu_texture_describe(render_version_output(pipeline->current, 0))->width, 4);
    assert_null(render_version_output(pipeline->current, 1));
}

TEST(a_pass_that_comes_first_sees_the_frame_before) {
    render_graph *graph = new_scene();
    add(graph, "EARLY", "SHOWN", 2, (render_pass_options){0});
    add_flat(graph, "LATE", "PICTURE", 7, (render_pass_options){0});
    add_flat(graph, "ADD", "SHOWN", 1,
             (render_pass_options){.keeps_colors = true, .state.blend = CLSL_BLEND_ADD});
    offer(graph);
    assert_true(graph->passes[0].advances && !graph->passes[1].advances);
    assert_int_equal(draw(), 1);
    assert_int_equal(draw(), 15);
}

TEST(targets_outlast_an_edit_but_not_a_restart) {
    offer(growing(2, 1));
    assert_int_equal(draw(), 60);
    assert_int_equal(offer(growing(3, 2)), RENDER_CARRIED_ON);
    assert_int_equal(draw(), 540);
    assert_int_equal(offer_into(growing(5, 1), NULL, true), RENDER_RESTARTED);
    assert_int_equal(draw(), 150);
    assert_int_equal(gpu_device_usage(device).pipelines_built, 1);
}

static void set_tint(const char *name, float red) {
    uint32_t argument;
    render_value value = {RENDER_BYTES, (float[]){red, 0, 0, 1}, .size = 16};
    assert_gpu(render_pipeline_find(pipeline, (render_name){name, false}, &argument, &error) &&
               render_pipeline_set(pipeline, argument, &value, &error));
}

TEST(what_is_set_by_name_reaches_every_pass_of_every_version) {
    offer(growing(7, 1));
    set_tint("tint", 2);
    assert_int_equal(draw(), 8);
    offer(growing(9, 1));
    assert_int_equal(draw(), 16);

    gpu_error error;
    assert_false(
        render_pipeline_find(pipeline, (render_name){"hue", false}, &(uint32_t){0}, &error));
    assert_string_equal(error.message, "The scene has no uniform named hue. It has TINT, PICTURE.");
}

TEST(a_pass_that_runs_once_runs_again_for_another_value_only) {
    offer(growing(7, 1));
    assert_int_equal(draw(), 210);
    set_tint("tint", 2);
    assert_int_equal(draw(), 8);
    set_tint("tint", 2);
    assert_int_equal(draw(), 16);
    set_tint("tint", 3);
    assert_int_equal(draw(), 27);
}

TEST(a_value_for_each_frame_is_kept_until_it_is_next_set) {
    for (int round = 0; round < 2; round++) {
        render_graph *graph = new_scene();
        add_flat(graph, "FLAT", "SHOWN", 1, (render_pass_options){0});
        give(graph, "TINT", (render_value){.kind = RENDER_EACH_FRAME});
        offer(graph);
        assert_int_equal(draw(), round * 5);
        render_value five = {RENDER_BYTES, (float[]){5, 0, 0, 1}, .size = 16};
        assert_gpu(render_pass_set(pipeline->current->passes, (render_name){"TINT", false}, TINT,
                                   &five, &error));
    }
}

TEST(a_callers_texture_takes_an_output_that_feeds_back) {
    gpu_texture *into;
    gpu_texture_desc desc = {.width = 1, .height = 1, .format = CLSL_FORMAT_RGBA32F};
    assert_gpu(into = gpu_texture_create(device, &desc, NULL, &error));
    render_graph *graph = new_scene();
    add_flat(graph, "SEED", "PICTURE", 3, (render_pass_options){.runs_once = true});
    add(graph, "GROW", "PICTURE", 2, (render_pass_options){0});
    offer_into(graph, into, false);
    for (int red = 6; red <= 24; red *= 2) {
        draw();
        assert_int_equal(red_of(into), red);
    }
    gpu_release(into);
}

static void assert_unconnectable(render_pass_options options, const char *words) {
    gpu_error error;
    render_graph *graph = new_scene();
    add(graph, "WRONG", "PICTURE", 1, options);
    assert_false(render_graph_connect(graph, NULL, 0, &error));
    assert_non_null(strstr(error.message, words));
    gpu_release(graph);
}

TEST(mistakes_are_found_before_the_device_is_asked) {
    assert_unconnectable((render_pass_options){.draws_over = true}, "WRONG is to be drawn :OVER");
    assert_unconnectable((render_pass_options){.keeps_colors = true}, "both read the picture");
    render_graph *graph = new_scene();
    add_flat(graph, "FLAT", "SHOWN", 1, (render_pass_options){0});
    add(graph, "BLIND", "OTHER", 1, (render_pass_options){0});
    assert_gpu(render_graph_connect(graph, NULL, 0, &error));
    uint32_t pass;
    assert_string_equal(render_graph_find_unset(graph, &pass), "PICTURE");
    assert_int_equal(pass, 1);
    gpu_release(graph);
}

// Builds

// A pass for each letter, of which the same letters have the same pipeline.
static void submit(const char *letters, float red, bool restarts) {
    render_graph *graph = new_scene();
    for (const char *letter = letters; *letter; letter++)
        add_flat(graph, (char[]){*letter, 0}, "SHOWN", red,
                 (render_pass_options){.state.depth_bias.constant = *letter});
    assert_gpu(render_graph_connect(graph, NULL, 0, &error) &&
               render_pipeline_submit(pipeline, graph, restarts, &error));
    gpu_release(graph);
}

static render_change take_up(void) {
    gpu_error unused;
    assert_gpu(render_pipeline_finish(pipeline, &error));
    return render_pipeline_catch_up(pipeline, &unused);
}

static void await_held_builds(uint32_t count) {
    while (gpu_held_build_count() < count)
        usleep(1000);
}

TEST(pipelines_are_built_at_once_and_twins_only_once) {
    pipeline->builder.thread_limit = 6;
    gpu_hold_builds(6);
    submit("AABBAC", 2, false);
    await_held_builds(3);
    assert_false(render_builder_wait(&pipeline->builder, 0));
    gpu_hold_builds(0);
    take_up();
    assert_int_equal(draw(), 2);
    assert_int_equal(gpu_device_usage(device).pipelines_built, 3);
}

// B runs out of memory while A is held. Only then does A lose the device.
TEST(of_the_passes_that_fail_the_first_is_blamed) {
    gpu_error error;
    pipeline->builder.thread_limit = 2;
    gpu_hold_builds(1);
    submit("A", 1, false);
    await_held_builds(1);
    gpu_inject_fault(1, GPU_OUT_OF_MEMORY);
    submit("AB", 2, false);
    while (gpu_inject_fault(1, GPU_OUT_OF_MEMORY) > 0)
        usleep(1000);
    gpu_inject_fault(1, GPU_LOST);
    gpu_hold_builds(0);
    assert_false(render_pipeline_finish(pipeline, &error));
    assert_int_equal(error.status, GPU_LOST);
}

TEST(each_call_of_a_build_may_fail) {
    gpu_error error;
    pipeline->builder.thread_limit = 4;
    offer(growing(1, 1)); // which makes the sampler
    uint32_t call = 0;
    for (bool reached = true; reached;) {
        char first = (char)('!' + 3 * call++);
        gpu_inject_fault(call, GPU_OUT_OF_MEMORY);
        submit((char[]){first, first, (char)(first + 1), (char)(first + 2), 0}, 2, false);
        bool is_built = render_pipeline_finish(pipeline, &error);
        reached = gpu_inject_fault(0, GPU_OK) == 0;
        assert_int_equal(is_built, !reached);
    }
    assert_true(call > 12);
}

TEST(a_newer_graph_overtakes_one_that_is_being_built) {
    submit("A", 1, false);
    take_up();
    gpu_hold_builds(1);
    submit("B", 2, true);
    await_held_builds(1);
    submit("C", 3, false);
    assert_int_equal(take_up(), RENDER_RESTARTED);
    assert_int_equal(draw(), 3);

    gpu_error unused;
    gpu_hold_builds(0);
    render_builder_stop(&pipeline->builder);
    assert_int_equal(render_pipeline_catch_up(pipeline, &unused), RENDER_UNCHANGED);
}

TEST(only_so_many_builds_are_abandoned) {
    gpu_hold_builds(RENDER_MAX_ABANDONED);
    for (uint32_t i = 0; i < RENDER_MAX_ABANDONED; i++) {
        submit((char[]){(char)('A' + i), 0}, 1, false);
        await_held_builds(i + 1);
    }
    submit("Y", 2, false);
    submit("Z", 3, false);
    assert_false(render_builder_wait(&pipeline->builder, 0.05));
    gpu_hold_builds(0);
    take_up();
    assert_int_equal(draw(), 3);
    render_builder_stop(&pipeline->builder);
    assert_int_equal(gpu_device_usage(device).pipelines_built, RENDER_MAX_ABANDONED + 1);
}

static void assert_built(void) {
    if (gpu_device_usage(device).pipelines_built != 1)
        abort();
}

// The process ends while the driver has a pipeline.
static void leave_a_build_running(void) {
    start(NULL);
    assert_int_equal(atexit(assert_built), 0);
    gpu_hold_builds(1);
    submit("A", 1, false);
    await_held_builds(1);
    gpu_hold_builds(0);
}

#define ON_DEVICE(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEVICE(a_pass_reads_what_it_made_last),
        ON_DEVICE(a_pass_that_comes_first_sees_the_frame_before),
        ON_DEVICE(targets_outlast_an_edit_but_not_a_restart),
        ON_DEVICE(what_is_set_by_name_reaches_every_pass_of_every_version),
        ON_DEVICE(a_pass_that_runs_once_runs_again_for_another_value_only),
        ON_DEVICE(a_value_for_each_frame_is_kept_until_it_is_next_set),
        ON_DEVICE(a_callers_texture_takes_an_output_that_feeds_back),
        ON_DEVICE(mistakes_are_found_before_the_device_is_asked),
        ON_DEVICE(pipelines_are_built_at_once_and_twins_only_once),
        ON_DEVICE(of_the_passes_that_fail_the_first_is_blamed),
        ON_DEVICE(each_call_of_a_build_may_fail),
        ON_DEVICE(a_newer_graph_overtakes_one_that_is_being_built),
        ON_DEVICE(only_so_many_builds_are_abandoned)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    leave_a_build_running();
    return failures;
}
