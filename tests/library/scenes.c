// What an application shares with RENDER: scenes, supplied inputs, and Lisp's own drawing.
#include "support/library.h"

static void assert_pixel(clsl_pipeline pipeline, clsl_moment moment, const float wanted[4]) {
    float pixels[3][2][4];
    assert_ok(clsl_draw(pipeline, &(clsl_draw_desc){2, 3, CLSL_FORMAT_RGBA32F, pixels,
                                                    sizeof pixels, .moment = moment}));
    for (size_t i = 0; i < 4; i++)
        assert_float_equal(pixels[2][1][i], wanted[i], 1e-3);
}

static void assert_next(clsl_pipeline pipeline, float red, float green, float blue, float alpha) {
    assert_pixel(pipeline, (clsl_moment){0}, (float[]){red, green, blue, alpha});
}

static clsl_pipeline pipeline_named(const char *name) {
    return pipeline_of(new_device(), program_named(name));
}

TEST(inputs_are_supplied_as_any_type_of_number) {
    static const char *const types[][2] = {{":uint", ":ivec2"},
                                           {":float", ":uvec2"},
                                           {":int :push t", "(:array :float 2)"},
                                           {":int :constant 0", ":vec2 :push t"}};
    clsl_device device = new_device();
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        assert_ok(load("(define-shader supplied :fragment"
                       "    (&uniform (frame %s) (resolution %s) (mouse :ivec2))"
                       "  (vec4 frame (aref resolution 0) (aref resolution 1) (y mouse)))"
                       "(assert (equalp #(7 2 3 0) (pixel (render 'supplied :width 2 :height 3"
                       "                                   :frames 8 :format :rgba32f) 0 0)))",
                       types[i][0], types[i][1]));
        assert_pixel(pipeline_of(device, program_named("supplied")),
                     (clsl_moment){.frame = 7, .mouse = {0, 5.5F}}, (float[]){7, 2, 3, 5});
    }
}

TEST(a_dispatch_is_supplied_the_size_of_its_image) {
    assert_ok(load("(define-shader measure (:compute :workgroup-size (1))"
                   "    (&uniform (resolution :ivec2) (out :image2d :format :r32f :access :write))"
                   "  (image-store out (ivec2 0) (vec4 (x resolution))))"));
    clsl_device device = new_device();
    clsl_pipeline pipeline = pipeline_of(device, program_named("measure"));
    clsl_texture out;
    float texels[3];
    assert_ok(
        clsl_make_texture(device, &(clsl_texture_desc){3, 1, .format = CLSL_FORMAT_R32F}, &out));
    assert_ok(clsl_set_texture(pipeline, "out", out));
    assert_ok(clsl_dispatch(pipeline, &(clsl_dispatch_desc){.groups = {1}}));
    assert_ok(clsl_read_texture(out, 0, texels, sizeof texels));
    assert_float_equal(texels[0], 3, 0);
}

TEST(a_loaded_file_can_read_and_write_pictures) {
    assert_ok(
        load("(let ((*load-truename* #p\"" SOURCE_FOLDER "/tests/lisp/draw/textures.lisp\"))"
             "  (assert (= 3 (image-width (texture-image (load-texture \"images/rgb.png\"))))))"
             "(save-image (texture-image (make-texture 1 1 (constantly #(1 0 1 1)))) \"a.png\")"
             "(assert (equalp #(1 0 1 1) (pixel (texture-image (load-texture \"a.png\")) 0 0)))"
             "(delete-file \"a.png\")"));
}

// Only windows and the command's own files may call what the library lacks.
TEST(the_library_defines_all_that_its_lisp_calls) {
    assert_ok(load(
        "(clsl::load-prelude)"
        "(dolist (calls (or (directory \"" BUILD_FOLDER "/lisp/**/*.calls\") (error \"None.\")))"
        "  (unless (let ((file (enough-namestring (make-pathname :type nil :defaults calls)"
        "                                         (truename \"" BUILD_FOLDER "/lisp/\"))))"
        "            (or (not (probe-file (format nil \"" SOURCE_FOLDER "/lisp/~a.lisp\" file)))"
        "                (member file '(live/renderer live/drawing live/render-thread live/show"
        "                               live/panel shell/repl"
        "                               shell/render shell/drawing shell/swank draw/video)"
        "                        :test #'string-equal)))"
        "    (dolist (name (with-open-file (in calls) (read in)))"
        "      (when (and (symbolp name) (eq (symbol-package name) (find-package '#:clsl))"
        "                 (not (fboundp name)))"
        "        (error \"~a calls ~a.\" calls name)))))"));
}

static void define_counting(int start, int mark) {
    assert_ok(load(
        "(define-shader tick (:compute :workgroup-size (1))"
        "    (&uniform (ticks (:array :int) :storage :read-write))"
        "  (incf (aref ticks 0)))"
        "(define-shader seed :fragment () (vec4 %d))"
        "(define-shader total :fragment ((uv :vec2) &uniform (total :sampler2d) (stride :float))"
        "  (+ (sample total uv) stride))"
        "(define-shader report :fragment ((uv :vec2) &uniform (total :sampler2d) (mark :float)"
        "                                 (ticks (:array :int) :storage :read) (frame :uint))"
        "  (vec4 (x (sample total uv)) (aref ticks 0) mark frame))"
        "(define-scene counting"
        "  :uniforms (list :ticks (make-buffer '(:array :int) 1) :stride 1 :mark (lambda () %d))"
        "  (tick :groups 1) (seed :as 'total :once t) (total :repeat 2) (report))",
        start, mark));
}

TEST(a_scene_is_drawn_frame_by_frame_and_follows_edits) {
    define_counting(100, 1);
    clsl_program program = program_named("counting");
    clsl_pipeline pipeline = pipeline_of(new_device(), program);
    assert_next(pipeline, 102, 1, 1, 0);
    assert_pixel(pipeline, (clsl_moment){.frame = 9}, (float[]){104, 2, 1, 9});
    assert_ok(clsl_set_uniform(pipeline, "stride", &(float){10}, 4));
    assert_next(pipeline, 124, 3, 1, 0);

    // Its pictures, the buffer that it writes and what was set all outlast an edit.
    define_counting(100, 2);
    assert_next(pipeline, 144, 4, 2, 0);
    define_counting(500, 2);
    assert_next(pipeline, 520, 5, 2, 0);
    uint64_t revision;
    assert_ok(clsl_program_revision(program, &revision));
    assert_int_equal(revision, 3);
    assert_int_equal(drawn_color(pipeline), 0xffffff);

    assert_ok(load("(define-scene counting :uniforms (error \"No values.\") (report))"));
    assert_reported("carries on as it was before the redefinition. No values.");
    assert_next(pipeline, 560, 7, 2, 0);
}

TEST(a_scene_takes_meshes_files_and_what_was_made_outside_it) {
    assert_ok(load(
        "(defparameter *layers* (make-texture 1 1 (lambda (x y layer) (+ x y layer 5))"
        "                                     :layers 2 :format :r32f))"
        "(defparameter *gains* (make-buffer '(:array :float) '(2 3)))"
        "(define-shader put :vertex ((point :vec2)) (vec4 point 0 1))"
        "(define-shader mix-up :fragment (&uniform (layers :sampler2d-array) (file :sampler2d)"
        "                                 (gains (:array :float) :storage :read) (late :float))"
        "  (vec4 (x (sample layers (vec3 0 0 1))) (aref gains 1) (x (texture-size file)) late))"
        "(define-program mesh :vertex put :fragment mix-up)"
        "(define-scene furnished"
        "  :uniforms (list :layers *layers* :gains *gains*"
        "                  :file \"" SOURCE_FOLDER "/tests/lisp/draw/images/rgb.png\")"
        "  (mesh :vertices '(:point (9 9  -1 -1  3 -1  -1 3)) :indices '(1 2 3) :format "
        ":rgba16f))"));
    clsl_pipeline pipeline = pipeline_named("furnished");
    assert_int_equal(drawn_color(pipeline), 0xff000000 | CLSL_ERROR_INVALID);
    assert_reported("LATE");
    assert_ok(clsl_set_uniform(pipeline, "late", &(float){4}, 4));
    assert_next(pipeline, 6, 3, 3, 4);
}

TEST(a_scene_that_an_edit_breaks_says_so_and_carries_on) {
    assert_ok(load("(define-shader flat :fragment () (vec4 1)) (define-scene edited (flat))"));
    clsl_pipeline pipeline = pipeline_named("edited");
    assert_fails(load("(define-scene edited (flat) (misspelt))"), CLSL_OK, "MISSPELT");
    assert_fails(load("(define-shader flat :fragment () (vec4 2))"), CLSL_OK, "carries on");
    assert_next(pipeline, 1, 1, 1, 1);
    assert_ok(load("(define-scene edited (flat))"));
    assert_string_equal(clsl_report(), "");
    assert_next(pipeline, 2, 2, 2, 2);
}

TEST(passes_share_what_their_functions_give_and_a_refused_draw_is_no_frame) {
    define_counting(0, 1);
    assert_ok(load("(defparameter *ticks* (make-buffer '(:array :int) 1))"
                   "(define-scene sharing :uniforms '(:stride 1 :mark 0)"
                   "  (tick :groups 1 :uniforms (list :ticks (lambda () *ticks*))) (total)"
                   "  (report :uniforms (list :ticks (lambda () *ticks*))))"));
    clsl_pipeline pipeline = pipeline_named("sharing");
    assert_next(pipeline, 1, 1, 0, 0);
    assert_fails(
        clsl_draw(pipeline, &(clsl_draw_desc){2, 3, CLSL_FORMAT_RGBA32F, &(float){0}, .size = 4}),
        CLSL_ERROR_INVALID, "96 bytes");
    assert_next(pipeline, 2, 2, 0, 0);
}

TEST(a_name_of_two_types_cannot_be_set) {
    assert_ok(load("(define-shader whole :fragment (&uniform (k :int :default 2)) (vec4 k))"
                   "(define-shader part :fragment ((uv :vec2) &uniform (whole :sampler2d)"
                   "                               (k :float :default 0.5))"
                   "  (* k (sample whole uv)))"
                   "(define-scene mixed (whole) (part))"));
    clsl_pipeline pipeline = pipeline_named("mixed");
    assert_fails(clsl_set_uniform(pipeline, "k", &(float){3}, 4), CLSL_ERROR_INVALID,
                 ":INT in WHOLE and :FLOAT in PART");
    assert_next(pipeline, 1, 1, 1, 1);
}

static void define_kept(const char *type, const char *use) {
    assert_ok(load("(define-shader kept :fragment (&uniform (w %s)) (vec4 %s))", type, use));
}

TEST(a_kept_value_goes_only_where_it_fits) {
    define_kept("(:array :float 8)", "(aref w 1)");
    clsl_device device = new_device();
    clsl_pipeline pipeline = pipeline_of(device, program_named("kept"));
    assert_ok(clsl_set_uniform(pipeline, "w", (float[]){1, 2, 3, 4, 5, 6, 7, 8}, 32));
    assert_next(pipeline, 2, 2, 2, 2);

    // With its padding, this too takes 32 bytes.
    define_kept("(:array :float 2) :default #(10.0 20.0)", "(aref w 1)");
    assert_next(pipeline, 20, 20, 20, 20);

    clsl_texture black;
    assert_ok(clsl_make_texture(device, &(clsl_texture_desc){.width = 1, .height = 1}, &black));
    define_kept(":sampler2d", "(x (sample w (vec2 0)))");
    assert_ok(clsl_set_texture(pipeline, "w", black));
    assert_next(pipeline, 0, 0, 0, 0);
    define_kept("(:array :float 8)", "(aref w 1)");
    assert_next(pipeline, 2, 2, 2, 2);
    define_kept(":sampler2d", "(x (sample w (vec2 0)))");
    assert_next(pipeline, 0, 0, 0, 0);
}

TEST(what_a_scene_cannot_do_is_a_status) {
    assert_ok(load("(define-shader flat :fragment () (vec4 1))"
                   "(define-shader twin :fragment () (vec4 0 1 0 1))"
                   "(define-scene twin (flat))"
                   "(define-scene plain (flat))"
                   "(define-scene lacking (nowhere))"
                   "(define-scene tangled (flat :over t))"));
    assert_int_equal(drawn_color(pipeline_named("twin")), 0x00ff00);
    clsl_program program;
    clsl_pipeline pipeline;
    clsl_device device = new_device();
    assert_fails(clsl_make_program(&(clsl_program_desc){.name = "lacking"}, &program),
                 CLSL_ERROR_REFUSED, "NOWHERE");
    assert_fails(
        clsl_make_program(&(clsl_program_desc){"plain", .target = CLSL_TARGET_WGSL}, &program),
        CLSL_ERROR_REFUSED, "is a scene");
    assert_fails(clsl_make_pipeline(
                     device, &(clsl_pipeline_desc){.program = program_named("tangled")}, &pipeline),
                 CLSL_ERROR_LISP, ":OVER");
    pipeline = pipeline_of(device, program_named("plain"));
    assert_fails(clsl_dispatch(pipeline, &(clsl_dispatch_desc){.groups = {1}}), CLSL_ERROR_INVALID,
                 "scene");
    assert_fails(clsl_set_indices(pipeline, NULL), CLSL_ERROR_INVALID, "scene");
    assert_fails(
        clsl_draw(pipeline, &(clsl_draw_desc){1, 1, CLSL_FORMAT_R32I, &(int32_t){0}, .size = 4}),
        CLSL_ERROR_INVALID, ":R32I");
    assert_int_equal(drawn_color(pipeline), 0xffffff);
}

TEST(a_scene_starts_again_on_request) {
    assert_ok(load(
        "(define-shader rise :fragment (&uniform (rise :sampler2d) (green :float) (runs :int "
        ":storage :read-write))"
        "  (vec4 (+ (x (fetch rise (ivec2 0))) 1/255) green (/ (1+ (atomic-incf runs 0)) 255) 1))"
        "(defvar *starts* 0)"
        "(define-scene rising (rise :uniforms (list :runs (make-buffer :int (incf *starts*)))))"));
    clsl_device device = new_device();
    clsl_pipeline pipeline = pipeline_of(device, program_named("rising"));
    assert_ok(clsl_set_uniform(pipeline, "green", &(float){1}, 4));
    assert_int_equal(drawn_color(pipeline), 0x01ff02);
    assert_int_equal(drawn_color(pipeline), 0x02ff02);
    assert_ok(clsl_restart_scene(pipeline));
    assert_int_equal(drawn_color(pipeline), 0x01ff03);
    assert_fails(clsl_restart_scene(pipeline_of(device, program_named("rise"))), CLSL_ERROR_INVALID,
                 "Only a scene");
}

TEST(the_application_gives_a_pass_its_mesh) {
    assert_ok(load(
        "(define-shader at :vertex ((point :vec2) (red :float)) (values (vec4 point 0 1) :red red))"
        "(define-shader reddish :fragment ((red :float)) (vec4 (/ red 255) 0 0 1))"
        "(define-program given :vertex at :fragment reddish)"
        "(define-scene awaiting (given))"));
    clsl_device device = new_device();
    clsl_pipeline pipeline = pipeline_of(device, program_named("awaiting"));
    assert_int_equal(drawn_color(pipeline), 0xff000000 | CLSL_ERROR_INVALID);
    assert_reported("POINT");
    const float vertices[][3] = {{-1, -1, 1}, {3, -1, 1}, {-1, 3, 1},
                                 {-1, -1, 2}, {3, -1, 2}, {-1, 3, 2}};
    clsl_input_desc input = {buffer_of(device, vertices, sizeof vertices),
                             .stride = sizeof *vertices};
    assert_ok(clsl_set_input(pipeline, "point", &input));
    input.offset = 2 * sizeof(float);
    assert_ok(clsl_set_input(pipeline, "red", &input));
    assert_int_equal(drawn_color(pipeline), 0x020000);
    clsl_buffer indices = buffer_of(device, (uint32_t[]){0, 1, 2}, 12);
    assert_ok(clsl_set_indices(pipeline, &indices));
    assert_int_equal(drawn_color(pipeline), 0x010000);
    assert_ok(load("(define-shader reddish :fragment ((red :float)) (vec4 0 (/ red 255) 0 1))"));
    assert_int_equal(drawn_color(pipeline), 0x000100);
}

TEST(a_failed_start_has_its_status_and_its_place) {
    assert_ok(load("(define-shader blank :fragment () (vec4 1))"
                   "(define-scene beyond (blank :samples 3))"
                   "(define-scene fine (blank))"));
    clsl_device device = new_device();
    clsl_pipeline pipeline;
    assert_fails(clsl_make_pipeline(
                     device, &(clsl_pipeline_desc){.program = program_named("beyond")}, &pipeline),
                 CLSL_ERROR_UNSUPPORTED, "3 samples");
    pipeline = pipeline_of(device, program_named("fine"));
    assert_ok(load("(define-scene fine\n  (blank\n   :blend :dodge))"));
    const clsl_diagnostic *warning = clsl_diagnostic_at(0);
    assert_non_null(warning);
    assert_int_equal(warning->severity, CLSL_SEVERITY_WARNING);
    assert_string_equal(warning->file, "test.lisp");
    assert_int_equal(warning->line, 3);
    assert_reported("carries on");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STARTED(inputs_are_supplied_as_any_type_of_number),
        STARTED(a_dispatch_is_supplied_the_size_of_its_image),
        STARTED(a_loaded_file_can_read_and_write_pictures),
        STARTED(the_library_defines_all_that_its_lisp_calls),
        STARTED(a_scene_is_drawn_frame_by_frame_and_follows_edits),
        STARTED(a_scene_takes_meshes_files_and_what_was_made_outside_it),
        STARTED(a_scene_that_an_edit_breaks_says_so_and_carries_on),
        STARTED(passes_share_what_their_functions_give_and_a_refused_draw_is_no_frame),
        STARTED(a_name_of_two_types_cannot_be_set),
        STARTED(a_kept_value_goes_only_where_it_fits),
        STARTED(a_scene_starts_again_on_request),
        STARTED(the_application_gives_a_pass_its_mesh),
        STARTED(a_failed_start_has_its_status_and_its_place),
        STARTED(what_a_scene_cannot_do_is_a_status)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
