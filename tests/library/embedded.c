// The calls of <clsl/clsl.h>: what they give, and how they fail.
#include "support/library.h"

#include <stdlib.h>
#include <unistd.h>

TEST(every_failure_is_a_status_and_the_next_call_works) {
    static const struct {
        const char *source;
        clsl_status status;
        const char *mention;
    } cases[] = {
        {"(list 1", CLSL_ERROR_LISP, "never closed"},
        {"1)", CLSL_ERROR_LISP, "no opening"},
        {"(error \"x\")", CLSL_ERROR_LISP, "x"},
        {"(mod 1 0)", CLSL_ERROR_LISP, "Division by zero"},
        {"(defun down (n) (1+ (down n))) (down 1)", CLSL_ERROR_LISP, "out of stack"},
        {"(defvar *v*) (defun bind () (let ((*v* 1)) (bind))) (bind)", CLSL_ERROR_LISP, "stack"},
        {"(defun catcher () (catch 'a (catcher))) (catcher)", CLSL_ERROR_LISP, "stack"},
        {"(defun guard () (unwind-protect (guard) (list))) (guard)", CLSL_ERROR_LISP, "stack"},
        {"(defmacro m () (down 1)) (define-shader a :fragment () (m))", CLSL_ERROR_REFUSED,
         "stack"},
        {"(defmacro m () (mod 1 0)) (define-shader a :fragment () (m))", CLSL_ERROR_REFUSED,
         "zero"},
        {"(define-shader a :fragment () (nonsense))", CLSL_ERROR_REFUSED, "NONSENSE"},
        {"(break)", CLSL_ERROR_LISP, "Break"},
        {"(error 'simple-warning :format-control \"w\")", CLSL_ERROR_LISP, "w"},
        {"(read)", CLSL_ERROR_LISP, "end of file"},
        {"(y-or-n-p \"Well?\")", CLSL_ERROR_LISP, "end of file"},
        {"(ext:quit 3)", CLSL_ERROR_LISP, "cannot end the process"},
        {"(ext:exit 3)", CLSL_ERROR_LISP, "cannot end the process"},
        {"(mp:exit-process)", CLSL_ERROR_LISP, "end its thread"},
        {"(throw 'nowhere 1)", CLSL_ERROR_LISP, "NOWHERE"},
        {"(define-shader a :fragment () (vec4 1)) (show 'a)", CLSL_ERROR_LISP, "windows"},
    };
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        assert_fails(clsl_load_string(cases[i / 2].source, NULL), cases[i / 2].status,
                     cases[i / 2].mention);
        assert_ok(load("(define-shader fine :fragment () (vec4 1))"));
        assert_int_equal(clsl_diagnostic_count(), 0);
    }
    assert_fails(clsl_load_file("absent.lisp"), CLSL_ERROR_LISP, "absent.lisp");
    assert_ok(load("(mp:process-join (mp:process-run-function 'p (lambda () (mod 1 0))))"));
    assert_int_equal(drawn_color(pipeline_of(new_device(), program_named("fine"))), 0xffffff);
}

TEST(diagnostics_are_structured) {
    char path[] = "/tmp/clsl \xc3\xa9 XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    (void)fputs("\xef\xbb\xbf(warn \"mind\")\r\n(define-shader edge :fragment ((uv :vec2))\r\n"
                "  (if (> (x uv) 0.5) (vec4 (fwidth (x uv))) (vec4 0)))\r\n"
                "(define-shader later :fragment () (vec4 1))",
                file);
    (void)fclose(file);
    assert_status(clsl_load_file(path), CLSL_ERROR_REFUSED);
    unlink(path);
    assert_int_equal(clsl_diagnostic_count(), 2);
    assert_int_equal(clsl_diagnostic_at(0)->severity, CLSL_SEVERITY_WARNING);
    assert_string_equal(clsl_diagnostic_at(0)->message, "mind");
    const clsl_diagnostic *refusal = clsl_diagnostic_at(1);
    assert_int_equal(refusal->severity, CLSL_SEVERITY_ERROR);
    assert_string_equal(refusal->definition, "EDGE");
    assert_string_equal(refusal->file, path);
    assert_int_equal(refusal->line, 3);
    assert_int_equal(refusal->column, 28);
    assert_non_null(strstr(refusal->message, "FWIDTH"));
    assert_null(clsl_diagnostic_at(2));
    program_named("later");
}

TEST(programs_give_code_and_an_interface) {
    assert_ok(
        load("(defpackage #:game (:use #:cl #:clsl)) (in-package #:game)"
             "(define-shader v :vertex ((position :vec3)) (vec4 position 1))"
             "(define-shader f :fragment (&uniform (gain :float) (tint :vec4)) (* gain tint))"));
    clsl_program program;
    const clsl_compiled *compiled;
    clsl_program_desc desc = {
        .stages = {[CLSL_STAGE_VERTEX] = "game::v", [CLSL_STAGE_FRAGMENT] = "F"}};
    assert_ok(clsl_make_program(&desc, &program));
    assert_ok(clsl_program_compiled(program, &compiled));
    assert_ok(load("(define-shader game::f :fragment () (vec4 1)) (ext:gc t)"));
    assert_int_equal(*(const uint32_t *)compiled->code[CLSL_STAGE_FRAGMENT].bytes, 0x07230203);
    assert_string_equal(compiled->layout.inputs[0].name, "POSITION");
    assert_int_equal(compiled->layout.uniforms[1].offset, 16);
    assert_ok(clsl_program_compiled(program, &compiled));
    assert_int_equal(compiled->layout.uniform_count, 0);

    assert_ok(clsl_make_program(&(clsl_program_desc){"f", .target = CLSL_TARGET_WGSL}, &program));
    assert_ok(clsl_program_compiled(program, &compiled));
    assert_non_null(strstr(compiled->code[CLSL_STAGE_FRAGMENT].bytes, "@fragment"));
    assert_ok(clsl_make_program(&(clsl_program_desc){"f", .no_cover = true}, &program));
    assert_ok(clsl_program_compiled(program, &compiled));
    assert_int_equal(compiled->layout.stages, 1 << CLSL_STAGE_FRAGMENT);
    assert_ok(clsl_make_program(&(clsl_program_desc){"f", .optimize = true}, &program));
    assert_int_equal(drawn_color(pipeline_of(new_device(), program)), 0xffffff);

    assert_fails(clsl_make_program(&(clsl_program_desc){.name = "nobody"}, &program),
                 CLSL_ERROR_REFUSED, "nobody");
    assert_int_equal(program.id, 0);
    assert_status(clsl_make_program(&(clsl_program_desc){0}, &program), CLSL_ERROR_INVALID);
    desc.stages[CLSL_STAGE_VERTEX] = "f";
    assert_status(clsl_make_program(&desc, &program), CLSL_ERROR_REFUSED);
}

TEST(variants_are_alive_together_and_each_follows_edits) {
    assert_ok(load("(define-shader-constant red 0.0) (define-function green () 0.0)"
                   "(define-shader f :fragment (&uniform (unused :vec2 :default #(0 0))) (vec4 red "
                   "(green) 0 1))"));
    clsl_device device = new_device();
    clsl_program plain = program_named("f"), variant, metal;
    clsl_program_desc desc = {"f", .constants = (const char *[]){"red=0.2", "red=1", NULL},
                              .debug = true};
    assert_ok(clsl_make_program(&desc, &variant));
    desc.target = CLSL_TARGET_MSL;
    desc.convention = CLSL_CONVENTION_SDL;
    desc.version = 23;
    assert_ok(clsl_make_program(&desc, &metal));
    clsl_pipeline first = pipeline_of(device, plain), second = pipeline_of(device, variant);
    assert_int_equal(drawn_color(first), 0x000000);
    assert_int_equal(drawn_color(second), 0xff0000);

    assert_ok(load("(define-function green () (- 1 red))"));
    assert_ok(load("(define-shader-constant red 0.2)"));
    assert_int_equal(drawn_color(first), 0x33cc00);
    assert_int_equal(drawn_color(second), 0xff0000);
    assert_ok(load("(define-function green () (sqrt red))"));
    assert_int_equal(drawn_color(second), 0xffff00);
    const clsl_compiled *compiled;
    assert_ok(clsl_program_compiled(metal, &compiled));
    assert_non_null(strstr(compiled->code[CLSL_STAGE_FRAGMENT].bytes, "sqrt(1.0)"));
    assert_string_equal(compiled->entry_point, "main0");
    assert_int_equal(compiled->version, 23);

    desc.target = CLSL_TARGET_VULKAN;
    assert_fails(clsl_make_program(&desc, &variant), CLSL_ERROR_REFUSED, "no version 2.3");
    desc = (clsl_program_desc){"f", .constants = (const char *[]){"blue=1", NULL}};
    assert_fails(clsl_make_program(&desc, &variant), CLSL_ERROR_REFUSED, "named BLUE");
}

static void count_change(clsl_program program, void *count) {
    uint64_t revision;
    assert_ok(clsl_program_revision(program, &revision));
    assert_int_equal(revision, 1 + ++*(uint64_t *)count);
    assert_status(clsl_stop(), CLSL_ERROR_INVALID);
    assert_ok(load("(list)"));
}

static clsl_status define_told(int green) {
    return load("(define-shader told :fragment (&uniform (green :float :default %d))"
                "  (vec4 (level) green (blue) 1))",
                green);
}

TEST(a_change_is_told_once_and_only_a_change) {
    assert_ok(load("(define-function level () 0.0) (defmacro blue () 0)"));
    assert_ok(define_told(0));
    uint64_t count = 0;
    clsl_program program;
    assert_ok(clsl_make_program(
        &(clsl_program_desc){"told", .on_change = count_change, .data = &count}, &program));
    clsl_pipeline pipeline = pipeline_of(new_device(), program);
    assert_ok(define_told(0));
    assert_ok(load("(define-function unrelated () 1)"));
    assert_status(load("(define-function level () (nonsense"), CLSL_ERROR_LISP);
    assert_int_equal(count, 0);
    assert_fails(load("(define-function level () 1.0) (error \"kept\")"), CLSL_ERROR_LISP, "kept");
    assert_int_equal(drawn_color(pipeline), 0xff0000);
    assert_ok(load("(defmacro blue () 1)"));
    assert_ok(define_told(1));
    assert_int_equal(count, 3);
    assert_int_equal(drawn_color(pipeline), 0xffffff);
    assert_ok(clsl_destroy_program(program));
    assert_ok(load("(define-function level () 0.0)"));
    assert_int_equal(count, 3);
    assert_int_equal(drawn_color(pipeline), 0x00ffff);
}

TEST(uniforms_are_set_with_or_without_padding) {
    assert_ok(load("(define-shader matrix :fragment"
                   "    (&uniform (the-turn :mat3) (k :int :constant 0) (time :float))"
                   "  (vec4 (x (aref the-turn 2)) k time 1))"));
    clsl_pipeline pipeline = pipeline_of(new_device(), program_named("matrix"));
    assert_int_equal(drawn_color(pipeline), 0xff000000 | CLSL_ERROR_INVALID);
    assert_reported("THE-TURN");
    assert_ok(clsl_set_uniform(pipeline, "the_turn", (float[9]){[6] = 1}, 36));
    assert_int_equal(drawn_color(pipeline), 0xff0000);
    assert_ok(clsl_set_uniform(pipeline, "THE-TURN", (float[12]){[8] = 0.2F}, 48));
    assert_ok(clsl_set_uniform(pipeline, "k", &(int32_t){1}, 4));
    assert_ok(clsl_set_uniform(pipeline, "time", &(float){0.4F}, 4));
    assert_int_equal(drawn_color(pipeline), 0x33ff66);
    assert_fails(clsl_set_uniform(pipeline, "k", "", 1), CLSL_ERROR_INVALID, "4 bytes");
    assert_fails(clsl_set_uniform(pipeline, "j", "", 1), CLSL_ERROR_INVALID, "THE-TURN, K, TIME");

    assert_ok(load("(define-shader matrix :fragment () (vec4 0))"));
    assert_ok(clsl_set_uniform(pipeline, "k", &(int32_t){0}, 4));
    assert_int_equal(drawn_color(pipeline), 0);
    assert_ok(load("(define-shader matrix :fragment (&uniform (k :int) (the-turn :mat3 :push t))"
                   "  (vec4 (x (aref the-turn 2)) k 1 1))"));
    assert_int_equal(drawn_color(pipeline), 0x3300ff);
}

TEST(textures_are_sampled_drawn_into_and_read) {
    assert_ok(load("(define-shader copy :fragment ((uv :vec2) &uniform (picture :sampler2d))"
                   "  (values (sample picture uv) (vec4 (y uv))))"));
    clsl_device device = new_device();
    clsl_pipeline pipeline = pipeline_of(device, program_named("copy"));
    clsl_texture from, to, heights;
    uint32_t texels[] = {0x11223344, 0x55667788}, got[2];
    float floats[2];
    clsl_texture_desc desc = {.width = 1, .height = 2, .filter = CLSL_FILTER_NEAREST};
    assert_ok(clsl_make_texture(device, &desc, &from));
    assert_ok(clsl_make_texture(device, &desc, &to));
    desc.format = CLSL_FORMAT_R32F;
    assert_ok(clsl_make_texture(device, &desc, &heights));
    assert_ok(clsl_write_texture(from, texels, sizeof texels));
    assert_ok(clsl_set_texture(pipeline, "picture", from));
    assert_ok(clsl_draw(pipeline, &(clsl_draw_desc){.colors = {to, heights}}));
    assert_ok(clsl_read_texture(to, 0, got, sizeof got));
    assert_memory_equal(got, texels, sizeof got);
    assert_ok(clsl_read_texture(heights, 0, floats, sizeof floats));
    assert_float_equal(floats[1], 0.75, 1e-5);

    assert_fails(clsl_write_texture(from, texels, 4), CLSL_ERROR_INVALID, "8 bytes");
    desc.texels = texels;
    assert_fails(clsl_make_texture(device, &desc, &to), CLSL_ERROR_INVALID, "8 bytes");
    assert_status(clsl_make_texture(device, &(clsl_texture_desc){0}, &to), CLSL_ERROR_INVALID);
    assert_status(clsl_make_texture(device, &(clsl_texture_desc){1, 1, .format = 99}, &to),
                  CLSL_ERROR_INVALID);
    assert_status(clsl_draw(pipeline, &(clsl_draw_desc){.colors = {from}}), CLSL_ERROR_INVALID);
    assert_status(clsl_draw(pipeline, &(clsl_draw_desc){0}), CLSL_ERROR_INVALID);
    assert_status(
        clsl_set_texture(pipeline_of(new_device(), program_named("copy")), "picture", from),
        CLSL_ERROR_INVALID);
}

TEST(meshes_are_drawn_with_indices_and_depth) {
    assert_ok(load("(define-shader put :vertex ((point :vec2) &uniform (depth :float))"
                   "  (vec4 point depth 1))"
                   "(define-shader deep :fragment (&uniform (depth :float)) (vec4 depth))"
                   "(define-program mesh :vertex put :fragment deep)"));
    clsl_device device = new_device();
    clsl_pipeline pipeline;
    assert_ok(clsl_make_pipeline(
        device, &(clsl_pipeline_desc){program_named("mesh"), .depth_test = CLSL_DEPTH_LESS},
        &pipeline));
    clsl_buffer points = buffer_of(device, (float[]){9, 9, -1, -1, 3, -1, -1, 3}, 32);
    clsl_buffer indices = buffer_of(device, (uint32_t[]){1, 2, 3}, 12);
    assert_ok(clsl_set_uniform(pipeline, "depth", &(float){0.4F}, 4));
    assert_int_equal(drawn_color(pipeline), 0xff000000 | CLSL_ERROR_INVALID);
    assert_reported("POINT");
    assert_ok(clsl_set_input(pipeline, "point", &(clsl_input_desc){.buffer = points}));
    assert_ok(clsl_set_indices(pipeline, &indices));
    assert_int_equal(drawn_color(pipeline), 0x666666);
    uint8_t pixel[4];
    assert_ok(clsl_set_uniform(pipeline, "depth", &(float){0.8F}, 4));
    assert_ok(clsl_draw(pipeline, &(clsl_draw_desc){1, 1, .pixels = pixel, 4, .keep = true}));
    assert_int_equal(pixel[0], 0x66);
    assert_int_equal(drawn_color(pipeline), 0xcccccc);
}

TEST(a_dispatch_fills_a_buffer) {
    assert_ok(load("(define-shader twice (:compute :workgroup-size (2))"
                   "    (&uniform (data (:array :int) :storage :read-write))"
                   "  (let ((i (x (global-invocation-id)))) (incf (aref data i) (aref data i))))"));
    clsl_device device = new_device();
    clsl_pipeline pipeline = pipeline_of(device, program_named("twice"));
    int32_t data[] = {1, 2, 3, 4};
    clsl_buffer buffer = buffer_of(device, data, sizeof data);
    assert_ok(clsl_write_buffer(buffer, 12, &(int32_t){-5}, 4));
    assert_ok(clsl_set_buffer(pipeline, "data", buffer));
    assert_ok(clsl_dispatch(pipeline, &(clsl_dispatch_desc){.groups = {2}}));
    assert_ok(clsl_read_buffer(buffer, 0, data, sizeof data));
    assert_memory_equal(data, ((int32_t[]){2, 4, 6, -10}), sizeof data);
    assert_status(clsl_read_buffer(buffer, 4, data, sizeof data), CLSL_ERROR_INVALID);
    assert_int_equal(drawn_color(pipeline), 0xff000000 | CLSL_ERROR_INVALID);
}

TEST(one_buffer_as_constant_and_as_written_is_a_warning) {
    assert_ok(load("(define-shader copy (:compute :workgroup-size (1))"
                   "    (&uniform (from :int :storage :read) (to :int :storage :read-write))"
                   "  (setf to from))"));
    clsl_device device = new_device();
    clsl_pipeline pipeline = pipeline_of(device, program_named("copy"));
    clsl_buffer buffer = buffer_of(device, NULL, 512);
    assert_ok(clsl_set_buffer(pipeline, "from", buffer));
    assert_ok(clsl_set_buffer_range(pipeline, "to", buffer, 256, 0));
    assert_ok(clsl_dispatch(pipeline, &(clsl_dispatch_desc){.groups = {1}}));
    assert_reported("one buffer");
    assert_ok(clsl_set_buffer_range(pipeline, "from", buffer, 0, 256));
    assert_ok(clsl_dispatch(pipeline, &(clsl_dispatch_desc){.groups = {1}}));
    assert_string_equal(clsl_report(), "");
}

// Every call that takes a handle is given ID for it.
static void assert_refused_everywhere(uint64_t id, clsl_pipeline good) {
    clsl_program program = {id};
    clsl_device device = {id};
    clsl_pipeline pipeline = {id};
    clsl_texture texture = {id};
    clsl_buffer buffer = {id};
    char bytes[4] = "";
    const clsl_status statuses[] = {
        clsl_destroy_program(program),
        clsl_program_revision(program, &(uint64_t){0}),
        clsl_program_compiled(program, &(const clsl_compiled *){0}),
        clsl_destroy_device(device),
        clsl_device_name(device, &(const char *){0}),
        clsl_make_texture(device, &(clsl_texture_desc){.width = 1, .height = 1},
                          &(clsl_texture){0}),
        clsl_make_buffer(device, &(clsl_buffer_desc){.size = 4}, &(clsl_buffer){0}),
        clsl_make_pipeline(device, &(clsl_pipeline_desc){.program = program}, &(clsl_pipeline){0}),
        clsl_destroy_texture(texture),
        clsl_write_texture(texture, bytes, 4),
        clsl_read_texture(texture, 0, bytes, 4),
        clsl_destroy_buffer(buffer),
        clsl_write_buffer(buffer, 0, bytes, 4),
        clsl_read_buffer(buffer, 0, bytes, 4),
        clsl_destroy_pipeline(pipeline),
        clsl_set_uniform(pipeline, "a", bytes, 4),
        clsl_set_texture(good, "a", texture),
        clsl_set_buffer(good, "a", buffer),
        clsl_find_slot(pipeline, "a", &(clsl_slot){.index = 0}),
        clsl_set_slot((clsl_slot){.pipeline = pipeline}, bytes, 4),
        clsl_set_slot((clsl_slot){good, 99}, bytes, 4),
        clsl_set_input(pipeline, "a", &(clsl_input_desc){.buffer = buffer}),
        clsl_set_indices(good, &buffer),
        clsl_draw(pipeline, &(clsl_draw_desc){0}),
        clsl_dispatch(pipeline, &(clsl_dispatch_desc){.groups = {1}})};
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
        assert_int_equal(statuses[i], CLSL_ERROR_HANDLE);
}

TEST(stale_and_null_are_errors) {
    assert_ok(load("(define-shader one :fragment (&uniform (a :float :default 1)) (vec4 a))"));
    clsl_device device = new_device();
    clsl_program program = program_named("one");
    uint64_t ids[] = {0,
                      UINT64_MAX,
                      1,
                      device.id,
                      program.id,
                      pipeline_of(device, program).id,
                      buffer_of(device, NULL, 4).id};
    assert_ok(clsl_stop());
    assert_status(load("1"), CLSL_ERROR_NOT_STARTED);
    assert_status(clsl_stop(), CLSL_ERROR_NOT_STARTED);
    assert_ok(clsl_start());
    device = new_device();
    clsl_pipeline good = pipeline_of(device, program_named("one"));
    for (size_t i = 0; i < sizeof ids / sizeof *ids; i++)
        assert_refused_everywhere(ids[i], good);
    assert_status(clsl_destroy_texture((clsl_texture){good.id}), CLSL_ERROR_HANDLE);

    const clsl_status nulls[] = {clsl_load_file(NULL),
                                 clsl_load_string(NULL, NULL),
                                 clsl_make_program(NULL, &program),
                                 clsl_make_program(&(clsl_program_desc){.name = "one"}, NULL),
                                 clsl_open_device(NULL, NULL),
                                 clsl_make_texture(device, NULL, &(clsl_texture){0}),
                                 clsl_make_buffer(device, NULL, &(clsl_buffer){0}),
                                 clsl_make_pipeline(device, NULL, &(clsl_pipeline){0}),
                                 clsl_set_uniform(good, NULL, "", 4),
                                 clsl_set_uniform(good, "a", NULL, 4),
                                 clsl_find_slot(good, "a", NULL),
                                 clsl_draw(good, NULL),
                                 clsl_dispatch(good, NULL)};
    for (size_t i = 0; i < sizeof nulls / sizeof *nulls; i++)
        assert_int_equal(nulls[i], CLSL_ERROR_INVALID);

    assert_ok(clsl_start());
    assert_ok(clsl_stop());
    assert_int_equal(drawn_color(good), 0xffffff);
    assert_ok(clsl_destroy_device(device));
    assert_int_equal(drawn_color(good), 0xff000000 | CLSL_ERROR_HANDLE);
}

int main(void) {
    const struct CMUnitTest tests[] = {STARTED(every_failure_is_a_status_and_the_next_call_works),
                                       STARTED(diagnostics_are_structured),
                                       STARTED(programs_give_code_and_an_interface),
                                       STARTED(variants_are_alive_together_and_each_follows_edits),
                                       STARTED(a_change_is_told_once_and_only_a_change),
                                       STARTED(uniforms_are_set_with_or_without_padding),
                                       STARTED(textures_are_sampled_drawn_into_and_read),
                                       STARTED(meshes_are_drawn_with_indices_and_depth),
                                       STARTED(a_dispatch_fills_a_buffer),
                                       STARTED(one_buffer_as_constant_and_as_written_is_a_warning),
                                       STARTED(stale_and_null_are_errors)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
