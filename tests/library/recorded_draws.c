// What an engine records: ranges, indirect commands and its own draws, in its own attachments, on a
// device with the features that it chose.
#include "support/application.h"

#include <pthread.h>

static const char shaders[] =
    "(define-shader corner :vertex ((point :vec2) (color :vec3))"
    "  (values (vec4 point 0 1) :color color))"
    "(define-shader paint :fragment ((color :vec3)) (vec4 color 1))"
    "(define-program mesh :vertex corner :fragment paint)"
    "(define-shader tally (:compute :workgroup-size (1))"
    "    (&uniform (total :int :storage :read-write))"
    "  (atomic-incf total))"
    "(define-shader only-float :fragment () (vec4 1))"
    "(define-shader only-id :fragment () (uvec4 1))"
    "(define-shader id-and-float :fragment () (values (uvec4 1) (vec4 1)))";

// Three triangles that each cover the canvas: a red, a green and a blue.
static clsl_pipeline three_triangles(void) {
    struct {
        float point[2];
        uint8_t color[4];
    } vertices[9];
    for (int i = 0; i < 9; i++) {
        memset(&vertices[i], 0, sizeof vertices[i]);
        vertices[i].point[0] = i % 3 == 1 ? 3 : -1;
        vertices[i].point[1] = i % 3 == 2 ? 3 : -1;
        vertices[i].color[i / 3] = 255;
    }
    assert_ok(clsl_load_string(shaders, NULL));
    clsl_pipeline pipeline = recorded("mesh");
    clsl_input_desc input = {.buffer = buffer_of(device, vertices, sizeof vertices),
                             .stride = sizeof *vertices};
    assert_ok(clsl_set_input(pipeline, "point", &input));
    input.offset = sizeof vertices->point;
    input.format = CLSL_VERTEX_UNORM8;
    assert_ok(clsl_set_input(pipeline, "color", &input));
    return pipeline;
}

static uint32_t range_color(clsl_pipeline pipeline, clsl_range range) {
    assert_ok(clsl_vk_draw_range(begin_frame(), pipeline, &range));
    return finish_frame();
}

TEST(a_range_draws_its_part) {
    clsl_pipeline pipeline = three_triangles();
    assert_int_equal(range_color(pipeline, (clsl_range){.count = 3, .instances = 1, .first = 3}),
                     0x00ff00);
    assert_int_equal(range_color(pipeline, (clsl_range){.count = 3}), 0);
    assert_int_equal(range_color(pipeline, (clsl_range){.instances = 1}), 0);
    const uint16_t indices[] = {9, 0, 1, 2, 3, 4, 5, 9};
    clsl_indices_desc desc = {buffer_of(device, indices, sizeof indices), .offset = 2, .count = 6,
                              .is_16_bit = true};
    assert_ok(clsl_set_index_buffer(pipeline, &desc));
    assert_int_equal(frame_color(pipeline), 0x00ff00);
    assert_int_equal(range_color(pipeline, (clsl_range){3, 1, .first = 3, .base_vertex = 3}),
                     0x0000ff);

    clsl_vk_recorder recorder = begin_frame();
    assert_ok(clsl_vk_draw_range(recorder, pipeline, &(clsl_range){.count = 3, .instances = 1}));
    assert_fails(clsl_vk_draw_range(recorder, pipeline, &(clsl_range){3, 1, .first = 4}),
                 CLSL_ERROR_INVALID, "only 6");
    assert_int_equal(finish_frame(), 0xff0000);
}

TEST(a_buffer_says_what_to_draw) {
    clsl_pipeline pipeline = three_triangles();
    const uint32_t words[] = {2, 3, 1, 0, 0, 3, 1, 3, 0, 3, 1, 6, 0};
    clsl_indirect draws = {
        .buffer = buffer_of(device, words, sizeof words), .offset = 4, .count = 3};
    assert_ok(clsl_vk_draw_indirect(begin_frame(), pipeline, &draws));
    assert_int_equal(finish_frame(), 0x0000ff);
    draws.count_buffer = draws.buffer;
    assert_ok(clsl_vk_draw_indirect(begin_frame(), pipeline, &draws));
    assert_int_equal(finish_frame(), 0x00ff00);

    clsl_vk_recorder recorder = begin_frame();
    draws.count = 0;
    assert_ok(clsl_vk_draw_indirect(recorder, pipeline, &draws));
    draws.count = 4;
    assert_fails(clsl_vk_draw_indirect(recorder, pipeline, &draws), CLSL_ERROR_INVALID, "64 bytes");
    draws.stride = 12;
    assert_fails(clsl_vk_draw_indirect(recorder, pipeline, &draws), CLSL_ERROR_INVALID,
                 "at least 16");
    assert_int_equal(finish_frame(), 0);
}

TEST(the_application_records_its_own_draw) {
    clsl_pipeline pipeline = three_triangles();
    assert_ok(clsl_vk_bind(begin_frame(), pipeline));
    vkCmdDraw(c.frames[frame % CANVAS_FRAMES].commands, 3, 1, 3, 0);
    assert_int_equal(finish_frame(), 0x00ff00);
}

TEST(no_groups_run_nothing) {
    assert_ok(clsl_load_string(shaders, NULL));
    clsl_pipeline pipeline;
    clsl_buffer total = buffer_of(device, NULL, 4),
                groups = buffer_of(device, (uint32_t[]){0, 5, 2, 1}, 16);
    assert_ok(clsl_vk_make_pipeline(
        device, &(clsl_pipeline_desc){.program = program_named("tally")}, NULL, &pipeline));
    assert_ok(clsl_set_buffer(pipeline, "total", total));
    clsl_vk_recorder recorder = begin_commands();
    assert_ok(clsl_vk_dispatch_groups(recorder, pipeline, 100, 0, 1));
    assert_ok(clsl_vk_dispatch_indirect(recorder, pipeline, groups, 0));
    assert_ok(clsl_vk_dispatch_indirect(recorder, pipeline, groups, 4));
    assert_ok(clsl_vk_dispatch(recorder, pipeline, 3, 0, 0));
    assert_fails(clsl_vk_dispatch_indirect(recorder, pipeline, groups, 8), CLSL_ERROR_INVALID,
                 "12 bytes");
    canvas_begin_rendering(&c, frame);
    finish_frame();
    int32_t count;
    assert_ok(clsl_read_buffer(total, 0, &count, 4));
    assert_int_equal(count, 13);
}

static clsl_status make_for(const char *name, clsl_pipeline_desc desc, VkFormat first,
                            VkFormat second) {
    clsl_pipeline pipeline;
    desc.program = program_named(name);
    return clsl_vk_make_pipeline(device, &desc, &(clsl_vk_attachments){.colors = {first, second}},
                                 &pipeline);
}

// The validation layer judges those that are made.
TEST(attachments_of_integers_are_neither_blended_nor_given_floats) {
    const VkFormat ids = VK_FORMAT_R16G16_UINT, colors = VK_FORMAT_B8G8R8A8_UNORM,
                   none = VK_FORMAT_UNDEFINED;
    const clsl_pipeline_desc plain = {0}, blended = {.blend = CLSL_BLEND_ALPHA};
    assert_ok(clsl_load_string(shaders, NULL));
    assert_ok(make_for("only-id", plain, ids, none));
    assert_ok(make_for("id-and-float", blended, ids, colors));
    assert_ok(make_for("only-float", blended, colors, ids));
    assert_fails(make_for("only-id", blended, ids, none), CLSL_ERROR_UNSUPPORTED, "holds integers");
    assert_fails(make_for("only-float", (clsl_pipeline_desc){.colors[1].blend = CLSL_BLEND_ADD},
                          colors, ids),
                 CLSL_ERROR_UNSUPPORTED, "holds integers");
    assert_fails(make_for("only-float", plain, ids, none), CLSL_ERROR_INVALID,
                 "holds unsigned integers");
    assert_fails(make_for("only-id", plain, VK_FORMAT_R8_SINT, none), CLSL_ERROR_INVALID,
                 "holds signed integers");
    assert_fails(make_for("only-id", plain, colors, none), CLSL_ERROR_INVALID, "holds floats");
    assert_fails(make_for("only-float",
                          (clsl_pipeline_desc){.stencil.front.pass = CLSL_STENCIL_ZERO}, colors,
                          none),
                 CLSL_ERROR_INVALID, "stencil attachment");

    assert_ok(make_for("only-float", plain, colors, none));
    assert_ok(load("(define-shader only-float :fragment () (ivec4 1))"));
    assert_reported("carries on");
}

TEST(the_applications_sampler_is_used) {
    VkSampler handle;
    VkSamplerCreateInfo info = {STYPE(SAMPLER_CREATE_INFO),
                                .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER,
                                .borderColor = VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE};
    VK(vkCreateSampler(c.device, &info, NULL, &handle));
    assert_ok(load("(define-shader beyond :fragment (&uniform (black :texture2d) (how :sampler))"
                   "  (sample black (vec2 9 0) :sampler how))"));
    clsl_pipeline pipeline = recorded("beyond");
    clsl_texture black;
    clsl_sampler sampler;
    assert_ok(clsl_make_texture(device, &(clsl_texture_desc){.width = 1, .height = 1}, &black));
    assert_ok(clsl_set_texture(pipeline, "black", black));
    assert_int_equal(frame_color(pipeline), 0);
    assert_ok(clsl_vk_wrap_sampler(device, handle, &sampler));
    assert_ok(clsl_set_sampler(pipeline, "how", sampler));
    assert_int_equal(frame_color(pipeline), 0xffffff);
    VK(vkDeviceWaitIdle(c.device));
    vkDestroySampler(c.device, handle, NULL);
}

// Each set is written again only when something in it has changed.
TEST(sets_change_apart_between_draws) {
    assert_ok(load(
        "(define-shader both :fragment (&uniform (gain :float) (a :float :storage :read :set 1)"
        "                                        (b :float :storage :read :set 2))"
        "  (vec4 (* gain (vec3 a b 1)) 1))"));
    float values[128] = {[64] = 1};
    clsl_buffer buffer = buffer_of(device, values, sizeof values);
    clsl_pipeline pipeline = recorded("both");
    assert_ok(clsl_set_uniform(pipeline, "gain", &(float){1}, 4));
    clsl_vk_recorder recorder = begin_frame();
    for (size_t x = 0; x < 4; x++) {
        assert_ok(clsl_set_buffer_range(pipeline, "a", buffer, 256 * (x & 1), 4));
        assert_ok(clsl_set_buffer_range(pipeline, "b", buffer, 256 * (x >> 1), 0));
        vkCmdSetScissor(c.frames[frame % CANVAS_FRAMES].commands, 0, 1,
                        &(VkRect2D){{(int)x, 0}, {1, 1}});
        assert_ok(clsl_vk_draw(recorder, pipeline, 0, 0));
    }
    finish_frame();
    for (size_t x = 0; x < 4; x++)
        assert_int_equal(canvas_pixel(&c, frame, x, 0),
                         (x & 1) * 0xff0000 + (x >> 1) * 0xff00 + 0xff);
}

static clsl_status adopt_with(const void *features) {
    return clsl_vk_adopt_device(&(clsl_vk_device_desc){c.instance, c.physical, c.device, c.queue,
                                                       c.family, CANVAS_FRAMES,
                                                       .features = features},
                                &device);
}

TEST(only_the_features_that_the_application_names_are_used) {
    clsl_texture texture;
    clsl_texture_desc cubes = {.width = 1, .height = 1, .shape = CLSL_TEXTURE_CUBE_ARRAY};
    VkPhysicalDeviceSynchronization2Features barriers = {
        STYPE(PHYSICAL_DEVICE_SYNCHRONIZATION_2_FEATURES), .synchronization2 = VK_TRUE};
    VkPhysicalDeviceDynamicRenderingFeatures rendering = {
        STYPE(PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES), &barriers, VK_TRUE};
    VkPhysicalDeviceFeatures2 core = {STYPE(PHYSICAL_DEVICE_FEATURES_2), .pNext = &rendering};
    assert_fails(adopt_with(&barriers), CLSL_ERROR_UNSUPPORTED, "dynamicRendering");
    assert_ok(adopt_with(&core));
    assert_fails(clsl_make_texture(device, &cubes, &texture), CLSL_ERROR_UNSUPPORTED,
                 "made without");
    assert_ok(load("(define-shader gone :fragment () (discard) (vec4 0))"));
    assert_fails(
        make_for("gone", (clsl_pipeline_desc){0}, (VkFormat)CANVAS_FORMAT, VK_FORMAT_UNDEFINED),
        CLSL_ERROR_UNSUPPORTED, "shaderDemoteToHelperInvocation");
    core.features.imageCubeArray = VK_TRUE;
    assert_ok(adopt_with(&core));
    assert_ok(clsl_make_texture(device, &cubes, &texture));
}

static pthread_mutex_t queue_lock = PTHREAD_MUTEX_INITIALIZER;
static int lockings;

static void lock_queue(void *lock) {
    pthread_mutex_lock(lock);
    lockings++;
}

static void unlock_queue(void *lock) {
    pthread_mutex_unlock(lock);
}

TEST(a_scene_is_recorded_and_then_read) {
    assert_ok(
        load("(define-shader seed :fragment () (vec4 0 0 1 1))"
             "(define-shader count-up :fragment (&uniform (count-up :sampler2d) (seed :sampler2d))"
             "  (vec4 (+ (x (fetch count-up (ivec2 0))) 1/255) (yzw (fetch seed (ivec2 0)))))"
             "(define-scene counter (seed :once t) (count-up))"
             "(define-shader copy :fragment ((uv :vec2) &uniform (picture :sampler2d))"
             "  (sample picture uv))"));
    clsl_pipeline scene;
    clsl_pipeline_desc desc = {.program = program_named("counter")};
    assert_fails(clsl_make_pipeline(device, &desc, &scene), CLSL_ERROR_INVALID, "lock_queue");
    assert_ok(clsl_vk_adopt_device(&(clsl_vk_device_desc){c.instance, c.physical, c.device, c.queue,
                                                          c.family, CANVAS_FRAMES, NULL, lock_queue,
                                                          unlock_queue, &queue_lock},
                                   &device));
    assert_fails(clsl_vk_make_pipeline(device, &desc, NULL, &scene), CLSL_ERROR_INVALID,
                 "clsl_vk_draw_scene");
    assert_ok(clsl_make_pipeline(device, &desc, &scene));
    clsl_pipeline copy = recorded("copy");
    clsl_texture picture;
    assert_ok(clsl_make_texture(device, &(clsl_texture_desc){.width = 3, .height = 3}, &picture));
    assert_ok(clsl_set_texture(copy, "picture", picture));
    for (uint32_t red = 1; red <= 3; red++) {
        clsl_vk_recorder recorder = begin_commands();
        assert_ok(clsl_vk_draw_scene(recorder, scene, picture));
        assert_fails(clsl_vk_draw_scene(recorder, copy, picture), CLSL_ERROR_INVALID,
                     "not a scene");
        canvas_begin_rendering(&c, frame);
        assert_ok(clsl_vk_draw(recorder, copy, 0, 0));
        assert_int_equal(finish_frame(), red << 16 | 0xff);
        assert_int_equal(canvas_pixel(&c, frame, CANVAS_SIDE - 1, 9), red << 16 | 0xff);
    }
    assert_true(lockings > 0);
    assert_int_equal(pthread_mutex_trylock(&queue_lock), 0);
    pthread_mutex_unlock(&queue_lock);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_APPLICATION(a_range_draws_its_part),
        IN_APPLICATION(a_buffer_says_what_to_draw),
        IN_APPLICATION(the_application_records_its_own_draw),
        IN_APPLICATION(no_groups_run_nothing),
        IN_APPLICATION(attachments_of_integers_are_neither_blended_nor_given_floats),
        IN_APPLICATION(the_applications_sampler_is_used),
        IN_APPLICATION(a_scene_is_recorded_and_then_read),
        IN_APPLICATION(sets_change_apart_between_draws),
        IN_APPLICATION(only_the_features_that_the_application_names_are_used)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
