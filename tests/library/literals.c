// An application's edits of numbers build no pipeline in the driver. This one is linked with the
// library's parts, so that it can count those, and can say when the background compile runs.
#include "support/library.h"

#include "../../demos/c/canvas.h"
#include "library/pipeline.h"

#include <math.h>
#include <unistd.h>

static clsl_device device;

static uint64_t pipelines_built(void) {
    const lib_device *found = lib_peek(device.id, LIB_DEVICE);
    return gpu_device_usage(found->gpu).pipelines_built;
}

static render_pipeline *inside(clsl_pipeline pipeline) {
    return ((lib_pipeline *)lib_peek(pipeline.id, LIB_PIPELINE))->render;
}

// Waits for the background compile. Afterwards there is no other, however slow the machine is.
static void settle(clsl_pipeline pipeline) {
    while (!render_background_is_idle(&inside(pipeline)->background))
        usleep(1000);
    render_background_set_pause(&inside(pipeline)->background, INFINITY);
}

static void define_level(const char *form) {
    assert_ok(load("(define-function level () (/ %s 255))", form));
}

static clsl_pipeline start_with(const char *name) {
    define_level("1.0");
    assert_ok(
        load("(define-shader lamp :fragment (&uniform (green :float)) (vec4 (level) green 0 1))"
             "(define-shader dim :fragment ((uv :vec2) &uniform (lamp :sampler2d))"
             "  (+ (sample lamp uv) (vec4 0 0 (level) 0)))"
             "(define-scene room (lamp) (dim))"));
    device = new_device();
    clsl_pipeline pipeline = pipeline_of(device, program_named(name));
    assert_ok(clsl_set_uniform(pipeline, "green", &(float){1}, 4));
    assert_int_equal(drawn_color(pipeline) >> 8, 0x01ff);
    return pipeline;
}

static void assert_numbers_build_nothing(clsl_pipeline pipeline, int first) {
    uint64_t before = pipelines_built();
    for (int red = first; red < first + 5; red++) {
        char form[32];
        (void)snprintf(form, sizeof form, "%d.0", red);
        define_level(form);
        assert_int_equal(drawn_color(pipeline) >> 8, red << 8 | 0xff);
    }
    assert_int_equal(pipelines_built(), before);
}

TEST(only_a_software_device_reads_a_large_table_from_a_uniform) {
    assert_ok(
        load("(define-shader ramp :fragment (&uniform (at :int :default 77))"
             "  (vec4 (/ (aref #.(coerce (loop for i below 99 collect i) 'vector) at) 255) 0 0 1))"
             "(define-scene ramps (ramp))"));
    device = new_device();
    const char *names[] = {"ramp", "ramps"};
    for (int i = 0; i < 2; i++) {
        clsl_pipeline pipeline = pipeline_of(device, program_named(names[i]));
        assert_int_equal(drawn_color(pipeline) >> 16, 77);
        const render_pipeline *render = inside(pipeline);
        assert_int_equal(render->current->passes->program->layout.uniform_count,
                         1 + gpu_device_is_software(render->desc.device));
    }
}

TEST(an_application_that_is_not_edited_pays_nothing) {
    clsl_pipeline pipeline = start_with("lamp");
    assert_true(render_pipeline_is_baked(inside(pipeline)));
    assert_true(isinf(inside(pipeline)->background.pause));
    assert_int_equal(pipelines_built(), 1);
}

TEST(after_the_first_edit_numbers_never_reach_the_driver) {
    clsl_pipeline pipeline = start_with("lamp");
    define_level("2.0");
    settle(pipeline);
    assert_numbers_build_nothing(pipeline, 10);
    assert_false(render_pipeline_is_baked(inside(pipeline)));

    // When the edits pause, the baked pipeline takes over, with what was set.
    uint64_t before = pipelines_built();
    render_background_set_pause(&inside(pipeline)->background, 0);
    settle(pipeline);
    assert_int_equal(drawn_color(pipeline), 0x0eff00);
    assert_true(render_pipeline_is_baked(inside(pipeline)));
    assert_int_equal(pipelines_built(), before + 1);

    define_level("(sqrt 9.0)");
    assert_int_equal(drawn_color(pipeline), 0x03ff00);
    assert_int_equal(pipelines_built(), before + 2);
}

TEST(with_an_editor_served_nor_does_the_first_edit_of_a_scene) {
    clsl_pipeline pipeline = start_with("room");
    assert_ok(clsl_serve_swank(0, NULL));
    settle(pipeline);
    assert_numbers_build_nothing(pipeline, 20);
    assert_int_equal(drawn_color(pipeline), 0x18ff18);
}

TEST(nor_after_more_pipelines_than_the_device_remembers) {
    clsl_pipeline pipeline = start_with("lamp");
    define_level("2.0");
    settle(pipeline);
    assert_ok(
        load("(define-shader salted :fragment (&uniform (salt :int :constant 0)) (vec4 salt))"));
    clsl_pipeline other = pipeline_of(device, program_named("salted"));
    render_background_set_pause(&inside(other)->background, INFINITY);
    for (int32_t salt = 1; salt <= 40; salt++) {
        assert_ok(clsl_set_uniform(other, "salt", &salt, 4));
        assert_int_equal(drawn_color(other), 0xffffff);
    }
    assert_numbers_build_nothing(pipeline, 30);
}

static uint32_t recorded_color(canvas *c, int frame, clsl_pipeline pipeline) {
    clsl_vk_recorder recorder;
    clsl_vk_recorder_desc desc = {canvas_begin_commands(c, frame), CANVAS_SIDE, CANVAS_SIDE};
    assert_ok(clsl_vk_begin_frame(device, NULL));
    assert_ok(clsl_vk_make_recorder(device, &desc, &recorder));
    canvas_begin_rendering(c, frame);
    assert_ok(clsl_vk_draw(recorder, pipeline, 0, 0));
    canvas_submit(c, frame);
    return canvas_pixel(c, frame, 0, 0);
}

static void adopt_canvas(canvas *c) {
    VkApplicationInfo about = {STYPE(APPLICATION_INFO), .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {STYPE(INSTANCE_CREATE_INFO), .pApplicationInfo = &about};
    VK(vkCreateInstance(&info, NULL, &c->instance));
    canvas_find_device(c);
    clsl_vk_features features;
    assert_ok(clsl_vk_fill_features(c->instance, c->physical, &features));
    canvas_open(c, &features.core);
    assert_ok(clsl_vk_adopt_device(&(clsl_vk_device_desc){.instance = c->instance,
                                                          .physical_device = c->physical,
                                                          .device = c->device,
                                                          .queue = c->queue,
                                                          .queue_family = c->family,
                                                          .frames_in_flight = CANVAS_FRAMES},
                                   &device));
}

TEST(nor_in_the_applications_own_frames) {
    canvas c = {0};
    adopt_canvas(&c);
    define_level("1.0");
    assert_ok(load(
        "(define-shader lamp :fragment (&uniform (green :float :push t)) (vec4 (level) green 0 1))"
        "(define-scene alone (lamp))"));
    clsl_pipeline pipeline;
    clsl_vk_attachments formats = {.colors = {(VkFormat)CANVAS_FORMAT}};
    assert_fails(clsl_vk_make_pipeline(device,
                                       &(clsl_pipeline_desc){.program = program_named("alone")},
                                       &formats, &pipeline),
                 CLSL_ERROR_INVALID, "clsl_open_device");
    assert_ok(clsl_vk_make_pipeline(device, &(clsl_pipeline_desc){.program = program_named("lamp")},
                                    &formats, &pipeline));
    assert_ok(clsl_set_uniform(pipeline, "green", &(float){1}, 4));
    define_level("2.0");
    settle(pipeline);
    assert_int_equal(recorded_color(&c, 1, pipeline), 0x02ff00);
    uint64_t before = pipelines_built();
    define_level("3.0");
    assert_int_equal(recorded_color(&c, 2, pipeline), 0x03ff00);
    assert_int_equal(pipelines_built(), before);

    render_background_set_pause(&inside(pipeline)->background, 0);
    settle(pipeline);
    assert_int_equal(recorded_color(&c, 3, pipeline), 0x03ff00);
    assert_true(render_pipeline_is_baked(inside(pipeline)));
    assert_ok(clsl_destroy_device(device));
    canvas_close(&c);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STARTED(only_a_software_device_reads_a_large_table_from_a_uniform),
        STARTED(an_application_that_is_not_edited_pays_nothing),
        STARTED(after_the_first_edit_numbers_never_reach_the_driver),
        STARTED(with_an_editor_served_nor_does_the_first_edit_of_a_scene),
        STARTED(nor_after_more_pipelines_than_the_device_remembers),
        STARTED(nor_in_the_applications_own_frames)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
