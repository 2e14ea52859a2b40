// clsl in the renderer of an application: frames, values and redefinitions.
#include "support/application.h"

#include <pthread.h>
#include <stdatomic.h>

static void define_red(int red) {
    assert_ok(load("(define-function red () (/ %d 255))", red));
}

static void keep_to_column(int x, uint32_t width) {
    vkCmdSetScissor(c.frames[frame % CANVAS_FRAMES].commands, 0, 1,
                    &(VkRect2D){{x, 0}, {width, CANVAS_SIDE}});
}

// Each comes in the middle of a frame, before or after its first draw, with another in flight.
TEST(a_hundred_redefinitions_arrive_at_frame_boundaries) {
    define_red(0);
    assert_ok(
        load("(define-shader live :fragment (&uniform (green :float)) (vec4 (red) green 0 1))"));
    clsl_pipeline pipeline = recorded("live");
    assert_ok(clsl_set_uniform(pipeline, "green", &(float){1}, 4));
    for (int red = 1; red <= 100; red++) {
        clsl_vk_recorder recorder = begin_frame();
        if (red > CANVAS_FRAMES)
            for (size_t x = 0; x < 2; x++)
                assert_int_equal(canvas_pixel(&c, frame, x, 0), (red - 3) << 16 | 0xff00);
        for (int x = 0; x < 2; x++) {
            if (x == red % 2)
                define_red(red);
            keep_to_column(x, 1);
            assert_ok(clsl_vk_draw(recorder, pipeline, 0, 0));
        }
        canvas_submit(&c, frame);
    }
    assert_int_equal(frame_color(pipeline), 100 << 16 | 0xff00);
}

enum { LAST_RED = 30 };

static void *redefine_often(void *finished) {
    for (int red = 1;
         red <= LAST_RED && load("(define-function red () (/ %d 255))", red) == CLSL_OK;)
        red++;
    *(atomic_bool *)finished = true;
    return NULL;
}

TEST(another_thread_redefines_while_frames_are_recorded) {
    define_red(0);
    assert_ok(
        load("(define-shader put :vertex ((point :vec2)) (vec4 point 0 1))"
             "(define-shader plain :fragment (&uniform (green :float)) (vec4 (red) green 0 1))"
             "(define-program mesh :vertex put :fragment plain)"));
    clsl_input_desc points = {buffer_of(device, (float[]){-1, -1, 9, 3, -1, 9, -1, 3}, 32),
                              .stride = 12};
    clsl_pipeline pipeline = recorded("mesh");
    assert_ok(clsl_set_input(pipeline, "point", &points));
    pthread_t editor;
    atomic_bool finished = false;
    assert_int_equal(pthread_create(&editor, NULL, redefine_often, &finished), 0);
    for (uint32_t last = 0; !finished;) {
        clsl_vk_recorder recorder = begin_frame();
        for (int x = 0; x < 2; x++) {
            keep_to_column(x, 1);
            assert_ok(clsl_set_uniform(pipeline, "green", &(float){1}, 4));
            assert_ok(clsl_vk_draw(recorder, pipeline, 0, 0));
        }
        uint32_t color = finish_frame();
        assert_int_equal(canvas_pixel(&c, frame, 1, 0), color);
        assert_true(color >= last && (color & 0xffff) == 0xff00);
        last = color;
    }
    pthread_join(editor, NULL);
    assert_int_equal(frame_color(pipeline), LAST_RED << 16 | 0xff00);
}

static clsl_status draw_new_pipeline(clsl_program program, float salt) {
    clsl_pipeline pipeline;
    clsl_vk_recorder recorder;
    clsl_vk_recorder_desc desc = {canvas_begin_commands(&c, ++frame), CANVAS_SIDE, CANVAS_SIDE};
    clsl_vk_attachments formats = {.colors = {(VkFormat)CANVAS_FORMAT}};
    assert_ok(clsl_vk_begin_frame(device, &(clsl_moment){.time = 0.2F}));
    canvas_begin_rendering(&c, frame);
    clsl_status status = clsl_vk_make_recorder(device, &desc, &recorder);
    if (!status)
        status = clsl_vk_make_pipeline(device, &(clsl_pipeline_desc){.program = program}, &formats,
                                       &pipeline);
    if (!status)
        status = clsl_set_uniform(pipeline, "salt", &salt, 4);
    if (!status)
        status = clsl_vk_draw(recorder, pipeline, 0, 0);
    assert_true(finish_frame() == 0x330000 || status);
    return status;
}

// Each salt needs a pipeline of its own.
TEST(each_call_may_fail_while_recording) {
    assert_ok(
        load("(define-shader salted :fragment (&uniform (time :float) (salt :float :constant 0.0))"
             "  (vec4 time 0 0 salt))"));
    clsl_program program = program_named("salted");
    int call = 0;
    for (bool reached = true; reached;) {
        assert_ok(load("(clsl::%%inject-fault %d nil)", ++call));
        clsl_status status = draw_new_pipeline(program, (float)call);
        reached = load("(assert (zerop (clsl::%%inject-fault 0 nil)))") == CLSL_OK;
        assert_int_equal(status, reached ? CLSL_ERROR_OUT_OF_MEMORY : CLSL_OK);
        assert_ok(draw_new_pipeline(program, 0));
    }
    print_message("%d faults were injected\n", call - 1);
    assert_true(call > 5);
}

TEST(each_draw_has_its_own_values) {
    assert_ok(load("(define-shader tinted :fragment (&uniform (tint :vec3)) (vec4 tint 1))"));
    clsl_slot tint;
    assert_ok(clsl_find_slot(recorded("tinted"), "tint", &tint));
    clsl_vk_recorder recorder = begin_frame();
    for (int x = 0; x < CANVAS_SIDE; x++) {
        keep_to_column(x, 1);
        assert_ok(clsl_set_slot(tint, (float[]){(float)x / 255, 0, 0}, 12));
        assert_ok(clsl_vk_draw(recorder, tint.pipeline, 0, 0));
    }
    finish_frame();
    for (size_t x = 0; x < CANVAS_SIDE; x++)
        assert_int_equal(canvas_pixel(&c, frame, x, 5), x << 16);

    // The last value, and the slot, outlast a new layout.
    assert_ok(load("(define-shader tinted :fragment"
                   "    (&uniform (time :float) (resolution :vec2) (tint :vec3 :push t))"
                   "  (vec4 (+ tint (vec3 0 time (/ (x resolution) 255))) 1))"));
    assert_int_equal(frame_color(tint.pipeline), 0x7f3380);
    assert_ok(clsl_set_slot(tint, (float[]){1, 0, 0}, 12));
    assert_int_equal(frame_color(tint.pipeline), 0xff3380);
}

// Only what has changed is bound again, so each thing changes alone, and the pipelines take turns.
TEST(values_of_every_kind_change_between_draws) {
    assert_ok(load("(define-shader kinds :fragment"
                   "    (&uniform (r :float :default 0) (g :float :push t :default 0)"
                   "              (b :float :constant 0.0))"
                   "  (vec4 (/ (vec3 r g b) 255) 1))"));
    clsl_slot slots[2][3];
    for (size_t i = 0; i < 2; i++) {
        clsl_pipeline pipeline = recorded("kinds");
        for (size_t j = 0; j < 3; j++)
            assert_ok(clsl_find_slot(pipeline, (char[]){"rgb"[j], '\0'}, &slots[i][j]));
    }
    uint8_t values[2][3] = {{0}};
    uint32_t wanted[CANVAS_SIDE];
    clsl_vk_recorder recorder = begin_frame();
    for (int x = 0; x < CANVAS_SIDE; x++) {
        int which = x / 7 % 2, channel = x % 32 == 31 ? 2 : x / 3 % 2;
        if (x % 5 != 0) {
            assert_ok(clsl_set_slot(slots[which][channel], &(float){(float)x}, 4));
            values[which][channel] = (uint8_t)x;
        }
        wanted[x] = (uint32_t)(values[which][0] << 16 | values[which][1] << 8 | values[which][2]);
        keep_to_column(x, 1);
        assert_ok(clsl_vk_draw(recorder, slots[which][0].pipeline, 0, 0));
    }
    finish_frame();
    for (size_t x = 0; x < CANVAS_SIDE; x++)
        assert_int_equal(canvas_pixel(&c, frame, x, 0), wanted[x]);
}

// With a count, a draw that follows one like it takes the shortest way.
TEST(repeated_draws_push_values_of_every_size) {
    assert_ok(load("(define-shader placed :vertex ((point :vec2)) (vec4 point 0 1))"
                   "(define-shader summed :fragment"
                   "    (&uniform (a :float :push t) (b :vec2 :push t) (c :vec3 :push t)"
                   "              (d :vec4 :push t) (e :mat4 :push t))"
                   "  (vec4 (/ (vec3 (+ a (x b) (y b)) (+ (x c) (y c) (z c) (aref (aref e 3) 3))"
                   "                 (dot d (vec4 1)))"
                   "           255) 1))"
                   "(define-program sums :vertex placed :fragment summed)"));
    clsl_pipeline pipeline = recorded("sums"), fullscreen = recorded("summed");
    clsl_input_desc points = {.buffer = buffer_of(device, (float[]){-1, -1, 3, -1, -1, 3}, 24)};
    clsl_buffer indices = buffer_of(device, (uint32_t[]){0, 1, 2}, 12);
    assert_ok(clsl_set_input(pipeline, "point", &points));
    const size_t sizes[] = {4, 8, 12, 16, 64};
    clsl_vk_recorder recorder = begin_frame();
    for (int x = 0; x < 24; x++) {
        if (x == 8)
            assert_ok(clsl_set_indices(pipeline, &indices));
        clsl_pipeline drawn = x < 16 ? pipeline : fullscreen;
        float n = (float)x, values[16] = {n, 2 * n, 3 * n, 4 * n, [15] = n};
        for (size_t i = 0; i < 5; i++) {
            clsl_slot slot;
            assert_ok(clsl_find_slot(drawn, (char[]){"abcde"[i], '\0'}, &slot));
            assert_ok(clsl_set_slot(slot, values, sizes[i]));
        }
        keep_to_column(x, 1);
        assert_ok(clsl_vk_draw(recorder, drawn, x < 16 ? 3 : 1, x % 2));
        if (x < 16)
            assert_status(clsl_vk_draw(recorder, drawn, 6, 1), CLSL_ERROR_INVALID);
    }
    assert_ok(clsl_vk_draw(recorder, pipeline, 1, 1));
    assert_status(clsl_vk_draw((clsl_vk_recorder){0}, pipeline, 1, 1), CLSL_ERROR_HANDLE);
    finish_frame();
    for (size_t x = 0; x < 24; x++)
        assert_int_equal(canvas_pixel(&c, frame, x, 0), 4 * x << 16 | 7 * x << 8 | 10 * x);
    begin_frame();
    assert_fails(clsl_vk_draw(recorder, pipeline, 1, 1), CLSL_ERROR_HANDLE, "frame is over");
    finish_frame();
}

TEST(the_last_good_pipeline_carries_on) {
    define_red(7);
    assert_ok(load("(define-shader steady :fragment () (vec4 (red) 0 0 1))"));
    clsl_pipeline pipeline = recorded("steady");
    assert_ok(load("(define-function red () (vec2 1))"));
    assert_reported("warning");
    assert_int_equal(frame_color(pipeline), 0x070000);

    define_red(8);
    assert_int_equal(frame_color(pipeline), 0x080000);
    assert_ok(load("(define-shader steady :fragment (&uniform (blue :float)) (vec4 0 0 blue 1))"));
    assert_ok(clsl_vk_draw(begin_frame(), pipeline, 0, 0));
    assert_reported("BLUE");
    assert_ok(clsl_set_uniform(pipeline, "blue", &(float){1}, 4));
    assert_int_equal(finish_frame(), 0x080000);
    assert_int_equal(frame_color(pipeline), 0x0000ff);
}

TEST(the_applications_buffers_feed_a_dispatch_and_a_draw) {
    define_red(9);
    assert_ok(load("(define-shader spread (:compute :workgroup-size (3))"
                   "    (&uniform (points (:array :vec2) :storage :read-write))"
                   "  (let ((i (x (global-invocation-id))))"
                   "    (setf (aref points i) (- (* 4 (vec2 (logand i 1) (ash i -1))) 1))))"
                   "(define-shader put :vertex ((point :vec2)) (vec4 point 0 1))"
                   "(define-shader plain :fragment () (vec4 (red) 0 0 1))"
                   "(define-program mesh :vertex put :fragment plain)"));
    canvas_buffer own = canvas_make_buffer(
        &c, 24, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
    clsl_buffer points;
    clsl_pipeline spread, mesh = recorded("mesh");
    assert_ok(clsl_vk_wrap_buffer(device, own.handle, 24, &points));
    assert_ok(clsl_vk_make_pipeline(
        device, &(clsl_pipeline_desc){.program = program_named("spread")}, NULL, &spread));
    assert_ok(clsl_set_buffer(spread, "points", points));
    assert_ok(clsl_set_input(mesh, "point", &(clsl_input_desc){.buffer = points}));
    assert_status(clsl_read_buffer(points, 0, (float[1]){0}, 4), CLSL_ERROR_INVALID);

    clsl_vk_recorder recorder = begin_commands();
    assert_ok(clsl_vk_dispatch(recorder, spread, 1, 1, 1));
    canvas_begin_rendering(&c, frame);
    assert_ok(clsl_vk_draw(recorder, mesh, 0, 0));
    assert_fails(clsl_vk_draw(recorder, mesh, 4, 0), CLSL_ERROR_INVALID, "4 are needed");
    assert_int_equal(finish_frame(), 0x090000);
    define_red(10);
    assert_int_equal(frame_color(mesh), 0x0a0000);
    canvas_free_buffer(&c, own);
}

TEST(the_applications_image_is_sampled) {
    assert_ok(load("(define-shader ramp :fragment ((uv :vec2)) (vec4 (step 0.5 (y uv)) 1 0 1))"
                   "(define-shader flip :fragment ((uv :vec2) &uniform (last :sampler2d))"
                   "  (sample last (- 1 uv)))"));
    assert_int_equal(frame_color(recorded("ramp")), 0x00ff00);
    clsl_texture last;
    clsl_pipeline flip = recorded("flip");
    assert_ok(clsl_vk_wrap_texture(device,
                                   &(clsl_vk_texture_desc){.view = canvas_wait(&c, frame)->view,
                                                           .layout = VK_IMAGE_LAYOUT_GENERAL},
                                   &last));
    assert_ok(clsl_set_texture(flip, "last", last));
    assert_int_equal(frame_color(flip), 0xffff00);
}

TEST(what_a_frame_uses_outlives_its_handles) {
    assert_ok(load("(define-shader shown :fragment (&uniform (picture :sampler2d))"
                   "  (sample picture (vec2 0.5)))"));
    clsl_texture picture;
    clsl_pipeline pipeline = recorded("shown");
    assert_ok(clsl_make_texture(
        device,
        &(clsl_texture_desc){.width = 1, .height = 1, .texels = (uint8_t[]){1, 2, 3, 4}, .size = 4},
        &picture));
    assert_ok(clsl_set_texture(pipeline, "picture", picture));
    clsl_vk_recorder recorder = begin_frame();
    assert_ok(clsl_vk_draw(recorder, pipeline, 0, 0));
    assert_ok(clsl_vk_rebind(recorder));
    assert_ok(clsl_vk_draw(recorder, pipeline, 0, 0));
    assert_ok(clsl_destroy_texture(picture));
    assert_ok(clsl_destroy_pipeline(pipeline));
    assert_int_equal(finish_frame(), 0x010203);
}

TEST(misuse_is_a_status) {
    assert_ok(load("(define-shader white :fragment () (vec4 1))"));
    clsl_pipeline pipeline = recorded("white"), other;
    clsl_pipeline_desc desc = {.program = program_named("white")};
    clsl_vk_recorder old;
    assert_fails(clsl_vk_make_recorder(
                     device, &(clsl_vk_recorder_desc){.commands = c.frames[0].commands}, &old),
                 CLSL_ERROR_INVALID, "clsl_vk_begin_frame");
    assert_fails(clsl_vk_make_pipeline(device, &desc, NULL, &other), CLSL_ERROR_INVALID, "format");
    assert_fails(clsl_vk_adopt_device(&(clsl_vk_device_desc){0}, &(clsl_device){0}),
                 CLSL_ERROR_INVALID, "null");
    assert_status(clsl_vk_fill_features(NULL, NULL, &(clsl_vk_features){0}), CLSL_ERROR_INVALID);
    assert_status(clsl_vk_begin_frame((clsl_device){0}, NULL), CLSL_ERROR_HANDLE);
    assert_status(clsl_vk_draw((clsl_vk_recorder){0}, pipeline, 0, 0), CLSL_ERROR_HANDLE);
    old = begin_frame();
    assert_ok(clsl_vk_draw(old, pipeline, 0, 0));
    finish_frame();
    clsl_vk_recorder recorder = begin_frame();
    assert_fails(clsl_vk_draw(old, pipeline, 0, 0), CLSL_ERROR_HANDLE, "frame is over");
    assert_status(clsl_vk_draw(recorder, (clsl_pipeline){0}, 0, 0), CLSL_ERROR_HANDLE);
    assert_status(clsl_vk_dispatch(recorder, pipeline, 1, 1, 1), CLSL_ERROR_INVALID);
    other = pipeline_of(device, desc.program);
    assert_status(clsl_vk_draw(recorder, other, 0, 0), CLSL_ERROR_INVALID);
    assert_int_equal(drawn_color(pipeline), 0xff000000 | CLSL_ERROR_INVALID);
    assert_int_equal(drawn_color(other), 0xffffff);
    assert_ok(clsl_vk_draw(recorder, pipeline, 0, 0));
    assert_int_equal(finish_frame(), 0xffffff);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_APPLICATION(a_hundred_redefinitions_arrive_at_frame_boundaries),
        IN_APPLICATION(another_thread_redefines_while_frames_are_recorded),
        IN_APPLICATION(each_call_may_fail_while_recording),
        IN_APPLICATION(each_draw_has_its_own_values),
        IN_APPLICATION(values_of_every_kind_change_between_draws),
        IN_APPLICATION(repeated_draws_push_values_of_every_size),
        IN_APPLICATION(the_last_good_pipeline_carries_on),
        IN_APPLICATION(the_applications_buffers_feed_a_dispatch_and_a_draw),
        IN_APPLICATION(the_applications_image_is_sampled),
        IN_APPLICATION(what_a_frame_uses_outlives_its_handles),
        IN_APPLICATION(misuse_is_a_status)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
