// Arrays, samplers, given levels, parts of buffers, layers and the stencil, when clsl submits.
#include "support/library.h"

static clsl_texture texture_of(clsl_device device, clsl_texture_desc desc) {
    clsl_texture texture;
    assert_ok(clsl_make_texture(device, &desc, &texture));
    return texture;
}

static clsl_texture plain(clsl_device device, uint8_t red, uint8_t green, uint8_t blue) {
    return texture_of(
        device, (clsl_texture_desc){1, 1, .texels = (uint8_t[]){red, green, blue, 255}, .size = 4});
}

static clsl_pipeline pipeline_with(clsl_device device, const char *name, clsl_pipeline_desc desc) {
    clsl_pipeline pipeline;
    desc.program = program_named(name);
    assert_ok(clsl_make_pipeline(device, &desc, &pipeline));
    return pipeline;
}

static void define_pick(int index) {
    assert_ok(load("(define-shader pick :fragment (&uniform (all (:array :sampler2d 3)))"
                   "  (sample (aref all %d) (vec2 0)))",
                   index));
}

TEST(an_array_stays_set_through_redefinitions) {
    define_pick(1);
    clsl_device device = new_device();
    clsl_pipeline pipeline = pipeline_of(device, program_named("pick"));
    clsl_texture all[] = {plain(device, 1, 0, 0), plain(device, 0, 2, 0), plain(device, 0, 0, 3),
                          plain(device, 4, 4, 4)};
    assert_ok(clsl_set_textures(pipeline, "all", all, 3));
    assert_fails(clsl_set_textures(pipeline, "all", all, 4), CLSL_ERROR_INVALID, "array of 3");
    assert_fails(clsl_set_textures(pipeline, "all", all, 0), CLSL_ERROR_INVALID, "empty");
    assert_fails(clsl_set_textures(pipeline, "all", NULL, 1), CLSL_ERROR_INVALID, "null");
    assert_ok(clsl_destroy_texture(all[2]));
    assert_fails(clsl_set_textures(pipeline, "all", all, 3), CLSL_ERROR_HANDLE, "stale");
    assert_int_equal(drawn_color(pipeline), 0x000200);
    define_pick(2);
    assert_int_equal(drawn_color(pipeline), 0x000003);
    assert_ok(clsl_set_textures(pipeline, "all", all, 2));
    assert_int_equal(drawn_color(pipeline), 0x000200);
}

TEST(samplers_and_given_levels) {
    assert_ok(
        load("(define-shader levels :fragment (&uniform (a :texture2d) (how (:array :sampler 2)))"
             "  (flet ((at (s level) (x (sample a (vec2 1.25) :sampler s :level level))))"
             "    (vec4 (at (aref how 0) 0) (at (aref how 1) 0) (at (aref how 0) 1) 1)))"));
    clsl_device device = new_device();
    clsl_pipeline pipeline = pipeline_of(device, program_named("levels"));
    clsl_texture_desc desc = {
        2, 1, .format = CLSL_FORMAT_R8, .texels = (uint8_t[]){1, 2, 9}, .size = 3, .levels = 2};
    clsl_texture texture = texture_of(device, desc);
    clsl_sampler samplers[2];
    assert_ok(clsl_make_sampler(device, &(clsl_sampler_desc){0}, &samplers[0]));
    assert_ok(
        clsl_make_sampler(device, &(clsl_sampler_desc){.wrap = CLSL_WRAP_CLAMP}, &samplers[1]));
    assert_ok(clsl_set_texture(pipeline, "a", texture));
    assert_ok(clsl_set_samplers(pipeline, "how", samplers, 2));
    assert_int_equal(drawn_color(pipeline), 0x010209);
    assert_ok(clsl_write_texture(texture, (uint8_t[]){3, 4, 8}, 3));
    assert_int_equal(drawn_color(pipeline), 0x030408);

    desc.size = 2;
    assert_fails(clsl_make_texture(device, &desc, &texture), CLSL_ERROR_INVALID, "3 bytes");
    assert_fails(clsl_set_sampler(pipeline, "a", samplers[0]), CLSL_ERROR_INVALID, "not a sampler");
    assert_fails(clsl_make_sampler(device, &(clsl_sampler_desc){.compare = 99}, samplers),
                 CLSL_ERROR_INVALID, "Unknown");
}

static void define_first(const char *blue) {
    assert_ok(load("(define-shader first :fragment (&uniform (all (:array :int) :storage :read))"
                   "  (vec4 (/ (aref all 0) 255) (/ (length all) 255) %s 1))",
                   blue));
}

TEST(a_part_of_a_buffer_stays_that_part) {
    int32_t all[128] = {[64] = 7};
    define_first("0.0");
    clsl_device device = new_device();
    clsl_pipeline pipeline = pipeline_of(device, program_named("first"));
    clsl_buffer buffer = buffer_of(device, all, sizeof all);
    assert_ok(clsl_set_buffer_range(pipeline, "all", buffer, 256, 12));
    assert_int_equal(drawn_color(pipeline), 0x070300);
    define_first("1.0");
    assert_int_equal(drawn_color(pipeline), 0x0703ff);
    assert_fails(clsl_set_buffer_range(pipeline, "all", buffer, 256, 260), CLSL_ERROR_INVALID,
                 "past the 512");
    assert_fails(clsl_set_buffer_range(pipeline, "all", buffer, 512, 0), CLSL_ERROR_INVALID,
                 "past the 512");
    assert_fails(clsl_set_buffer_range(pipeline, "all", buffer, 2, 0), CLSL_ERROR_INVALID,
                 "multiple of");
}

static const char sheets[] = "(define-shader sheet :vertex ()"
                             "  (vec4 (- (* 4 (vec2 (logand (vertex-index) 1) (ash (vertex-index) "
                             "-1))) 1) (/ (instance-index) 8) 1))"
                             "(define-shader white :fragment () (vec4 1))"
                             "(define-program bare :vertex sheet)"
                             "(define-program sheets :vertex sheet :fragment white)";

TEST(depths_are_drawn_alone_into_a_layer) {
    assert_ok(clsl_load_string(sheets, NULL));
    clsl_device device = new_device();
    clsl_pipeline pipeline =
        pipeline_with(device, "bare", (clsl_pipeline_desc){.depth_test = CLSL_DEPTH_LESS});
    clsl_texture depths = texture_of(device, (clsl_texture_desc){1, 1, 2, CLSL_TEXTURE_2D_ARRAY,
                                                                 .format = CLSL_FORMAT_DEPTH32F});
    const clsl_range ranges[] = {{3, 1, .first_instance = 4}, {3, 1, .first_instance = 2}};
    for (uint32_t layer = 0; layer < 2; layer++)
        assert_ok(clsl_draw(pipeline, &(clsl_draw_desc){.depth = depths,
                                                        .layer = layer,
                                                        .ranges = ranges,
                                                        .range_count = layer + 1}));
    for (uint32_t layer = 0; layer < 2; layer++) {
        float depth;
        assert_ok(clsl_read_texture(depths, layer, &depth, sizeof depth));
        assert_float_equal(depth, layer ? 0.25 : 0.5, 0);
    }
    assert_fails(clsl_draw(pipeline, &(clsl_draw_desc){.depth = depths, .layer = 2, .count = 3}),
                 CLSL_ERROR_INVALID, "no layer 2");
}

TEST(a_stencil_outlasts_a_draw_that_ignores_it) {
    assert_ok(clsl_load_string(sheets, NULL));
    clsl_device device = new_device();
    clsl_pipeline count =
        pipeline_with(device, "sheets",
                      (clsl_pipeline_desc){.stencil.front.pass = CLSL_STENCIL_INCREMENT,
                                           .colors[0].read_only = CLSL_CHANNEL_ALL});
    clsl_pipeline tested =
        pipeline_with(device, "sheets",
                      (clsl_pipeline_desc){.depth_test = CLSL_DEPTH_LESS,
                                           .colors[0].read_only = CLSL_CHANNEL_G | CLSL_CHANNEL_B});
    clsl_pipeline twice = pipeline_with(
        device, "sheets",
        (clsl_pipeline_desc){.stencil = {.front.test = CLSL_COMPARE_EQUAL, .reference = 2}});
    for (uint32_t times = 1; times <= 2; times++) {
        uint8_t pixel[4];
        clsl_draw_desc desc = {.colors = {plain(device, 0, 0, 0)},
                               .count = 3,
                               .instances = times,
                               .pixels = pixel,
                               .size = 4};
        assert_ok(clsl_draw(count, &desc));
        desc.keep = true;
        assert_ok(clsl_draw(tested, &desc));
        assert_ok(clsl_draw(twice, &desc));
        assert_memory_equal(pixel, times == 2 ? "\xff\xff\xff" : "\xff\0\0", 3);
    }
}

TEST(groups_may_be_none_or_come_from_a_buffer) {
    assert_ok(load("(define-shader tally (:compute :workgroup-size (1))"
                   "    (&uniform (total :int :storage :read-write))"
                   "  (atomic-incf total))"));
    clsl_device device = new_device();
    clsl_pipeline pipeline = pipeline_of(device, program_named("tally"));
    clsl_buffer total = buffer_of(device, NULL, 4);
    assert_ok(clsl_set_buffer(pipeline, "total", total));
    assert_ok(clsl_dispatch(pipeline, &(clsl_dispatch_desc){.groups = {100, 1, 0}, .exact = true}));
    assert_ok(clsl_dispatch(
        pipeline, &(clsl_dispatch_desc){.indirect = buffer_of(device, (uint32_t[]){9, 2, 3, 1}, 16),
                                        .indirect_offset = 4}));
    int32_t count;
    assert_ok(clsl_read_buffer(total, 0, &count, 4));
    assert_int_equal(count, 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {STARTED(an_array_stays_set_through_redefinitions),
                                       STARTED(samplers_and_given_levels),
                                       STARTED(a_part_of_a_buffer_stays_that_part),
                                       STARTED(depths_are_drawn_alone_into_a_layer),
                                       STARTED(a_stencil_outlasts_a_draw_that_ignores_it),
                                       STARTED(groups_may_be_none_or_come_from_a_buffer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
