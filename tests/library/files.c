// Textures and meshes from files, and files that are loaded again when they are saved.
#include "support/library.h"

#include <semaphore.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define IMAGES SOURCE_FOLDER "/tests/lisp/draw/images/"

// As an editor does: by a new file that takes the old one's name.
static void save(const char *path, const char *text) {
    FILE *file = fopen("saving", "w");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
    assert_int_equal(rename("saving", path), 0);
}

TEST(a_texture_comes_from_a_file) {
    assert_ok(
        load("(save-image (texture-image (make-texture 3 2 (constantly #(0.2 0.4 1)))) \"sky.png\")"
             "(define-shader shown :fragment (&uniform (picture :sampler2d)) (sample picture (vec2 "
             "0)))"));
    clsl_device device = new_device();
    clsl_pipeline pipeline = pipeline_of(device, program_named("shown"));
    clsl_texture texture;
    clsl_texture_desc desc;
    assert_ok(clsl_load_texture(device, "sky.png", NULL, &texture));
    assert_ok(clsl_describe_texture(texture, &desc));
    assert_true(desc.width == 3 && desc.height == 2 && desc.format == CLSL_FORMAT_RGBA8);
    assert_ok(clsl_set_texture(pipeline, "picture", texture));
    assert_int_equal(drawn_color(pipeline), 0x3366ff);
    assert_ok(clsl_load_texture(device, "sky.png",
                                &(clsl_texture_desc){.format = CLSL_FORMAT_SRGBA8}, &texture));
    assert_ok(clsl_set_texture(pipeline, "picture", texture));
    assert_int_equal(drawn_color(pipeline), 0x0822ff);
    assert_ok(clsl_load_texture(device, IMAGES "16-bit.png", NULL, &texture));
    assert_ok(clsl_describe_texture(texture, &desc));
    assert_int_equal(desc.format, CLSL_FORMAT_RGBA32F);

    save("text.png", "no picture");
    assert_fails(clsl_load_texture(device, "text.png", NULL, &texture), CLSL_ERROR_INVALID,
                 "Cannot read text.png");
    assert_int_equal(texture.id, 0);
    assert_fails(clsl_load_texture(device, "none.png", NULL, &texture), CLSL_ERROR_INVALID,
                 "No such file");
    assert_fails(clsl_load_texture(device, "sky.png", &(clsl_texture_desc){.width = 9}, &texture),
                 CLSL_ERROR_INVALID, "its size");
}

TEST(a_scene_reads_a_mesh_by_way_of_the_command) {
    save("sheet.obj", "v -1 -1 0\nv 3 -1 0\nv -1 3 0\nf 1 2 3\n");
    assert_ok(load("(define-shader flat :vertex ((position :vec3)) (vec4 position 1))"
                   "(define-shader yellow :fragment () (vec4 1 1 0 1))"
                   "(define-program sheet :vertex flat :fragment yellow)"
                   "(define-scene modelled (sheet :mesh \"sheet.obj\"))"));
    clsl_pipeline pipeline;
    clsl_device device = new_device();
    clsl_pipeline_desc desc = {.program = program_named("modelled")};
    assert_ok(load("(ext:setenv \"PATH\" \"/nowhere:\")"));
    assert_fails(clsl_make_pipeline(device, &desc, &pipeline), CLSL_ERROR_LISP, "PATH");
    assert_ok(load("(ext:setenv \"PATH\" \"/nowhere:%s\")", BUILD_FOLDER));
    assert_ok(clsl_make_pipeline(device, &desc, &pipeline));
    assert_int_equal(drawn_color(pipeline), 0xffff00);
}

static struct {
    sem_t done;
    clsl_status status;
    uint32_t line;
} reload;

static void note_reload(clsl_status status, void *data) {
    reload.status = status;
    reload.line = clsl_diagnostic_count() ? clsl_diagnostic_at(0)->line : 0;
    sem_post(data);
}

static clsl_status next_reload(void) {
    assert_int_equal(sem_timedwait(&reload.done, &(struct timespec){.tv_sec = time(NULL) + 60}), 0);
    return reload.status;
}

static void paint_file(const char *colour) {
    assert_ok(
        load("(save-image (texture-image (make-texture 1 1 (constantly #(%s)))) \"paint.png\")",
             colour));
}

TEST(a_saved_file_is_loaded_again) {
    static const char scene[] = "(load \"part.lisp\")\n"
                                "(define-shader mixed :fragment (&uniform (paint :sampler2d))\n"
                                "  (vec4 (/ (red) 255) (y (sample paint (vec2 0))) %s 1))\n"
                                "(define-scene watched (mixed :uniforms '(:paint \"paint.png\")))";
    char text[512];
    sem_init(&reload.done, 0, 0);
    paint_file("0 0 0");
    save("part.lisp", "(define-function red () 1)");
    (void)snprintf(text, sizeof text, scene, "0");
    save("main.lisp", text);
    assert_ok(clsl_watch_file("main.lisp", note_reload, &reload.done));
    clsl_pipeline pipeline = pipeline_of(new_device(), program_named("watched"));
    assert_int_equal(drawn_color(pipeline), 0x010000);

    save("part.lisp", "(define-function red () 2)");
    assert_int_equal(next_reload(), CLSL_OK);
    assert_int_equal(drawn_color(pipeline), 0x020000);

    (void)snprintf(text, sizeof text, scene, "t");
    save("main.lisp", text);
    assert_int_equal(next_reload(), CLSL_ERROR_REFUSED);
    assert_int_equal(reload.line, 3);
    assert_int_equal(drawn_color(pipeline), 0x020000);

    (void)snprintf(text, sizeof text, scene, "1");
    save("main.lisp", text);
    assert_int_equal(next_reload(), CLSL_OK);
    assert_int_equal(drawn_color(pipeline), 0x0200ff);

    paint_file("0 1 0");
    assert_int_equal(next_reload(), CLSL_OK);
    assert_int_equal(drawn_color(pipeline), 0x02ffff);
}

// Each red has code of its own.
static const char slow[] = "(define-shader slow :fragment (&uniform (frame :int))"
                           "  (vec4 (/ (min (+ frame 1000) %d) 255) 0 0 1))";

static void save_slow(int red) {
    char text[256];
    (void)snprintf(text, sizeof text, slow, red);
    save("slow.lisp", text);
}

// A load would wait for the build, so Lisp says in a file when it is held.
static void save_and_hold(int red) {
    (void)remove("held");
    assert_ok(load("(clsl::%%hold-builds 1)"
                   "(let ((before (clsl::%%held-build-count)))"
                   "  (mp:process-run-function 'hold (lambda ()"
                   "    (loop while (= before (clsl::%%held-build-count)) do (sleep 0.01))"
                   "    (clsl::write-file \"held\" \"\"))))"));
    save_slow(red);
    while (access("held", F_OK) != 0)
        usleep(1000);
}

TEST(a_newer_edit_overtakes_a_saved_one) {
    sem_init(&reload.done, 0, 0);
    save_slow(1);
    assert_ok(clsl_watch_file("slow.lisp", note_reload, &reload.done));
    // Being optimised, it has no live variant, whose build could be the one that is held.
    clsl_program program;
    assert_ok(clsl_make_program(&(clsl_program_desc){.name = "slow", .optimize = true}, &program));
    clsl_pipeline pipeline = pipeline_of(new_device(), program);
    save_slow(2);
    assert_int_equal(next_reload(), CLSL_OK);

    save_and_hold(30);
    assert_int_equal(drawn_color(pipeline), 0x020000);
    assert_int_equal(sem_trywait(&reload.done), -1);
    save_slow(4);
    assert_int_equal(next_reload(), CLSL_OK);
    assert_int_equal(drawn_color(pipeline), 0x040000);

    save_and_hold(50);
    assert_ok(load(slow, 6));
    assert_int_equal(drawn_color(pipeline), 0x060000);
    assert_ok(load("(clsl::%%hold-builds 0)"));
    assert_int_equal(drawn_color(pipeline), 0x060000);
    uint64_t revision;
    assert_ok(clsl_program_revision(program, &revision));
    assert_int_equal(revision, 4);
}

TEST(a_file_that_is_not_there_yet_is_waited_for) {
    sem_init(&reload.done, 0, 0);
    assert_fails(clsl_watch_file("late.lisp", note_reload, &reload.done), CLSL_ERROR_LISP,
                 "late.lisp");
    save("late.lisp", "(define-shader late :fragment () (vec4 1))");
    assert_int_equal(next_reload(), CLSL_OK);
    program_named("late");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STARTED(a_texture_comes_from_a_file), STARTED(a_scene_reads_a_mesh_by_way_of_the_command),
        STARTED(a_saved_file_is_loaded_again), STARTED(a_file_that_is_not_there_yet_is_waited_for),
        STARTED(a_newer_edit_overtakes_a_saved_one)};
    char folder[] = "files-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0)
        return 1;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
