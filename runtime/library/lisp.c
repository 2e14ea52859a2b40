// The library's only way into Lisp. A request is carried out on the Lisp thread while its caller
// waits, so the collector never needs to know of an application's threads. See lisp/embed/.
#include "lisp.h"

#include "lifetime.h"

#include "compiler.h"
#include "host/compiler/program.h"
#include "host/gpu/natives.h"
#include "host/guest.h"
#include "host/runtime.h"

#include <stdlib.h>
#include <sys/socket.h>

typedef struct request {
    const char *function;
    // Both may be null. The second is given the function's result, unless that is NIL.
    cl_object (*arguments)(const struct request *);
    void (*take)(struct request *, cl_object result);
    const char *strings[2];
    const host_root *roots[2];
    const void *in;
    void *out;
    lib_outcome *outcome;
} request;

static clsl_severity severity_named(cl_object keyword) {
    return keyword == host_keyword("error")     ? CLSL_SEVERITY_ERROR
           : keyword == host_keyword("warning") ? CLSL_SEVERITY_WARNING
                                                : CLSL_SEVERITY_NOTE;
}

static clsl_status status_named(cl_object keyword) {
    static const struct {
        const char *name;
        clsl_status status;
    } statuses[] = {
        {"refused", CLSL_ERROR_REFUSED},         {"invalid", CLSL_ERROR_INVALID},
        {"unsupported", CLSL_ERROR_UNSUPPORTED}, {"out-of-memory", CLSL_ERROR_OUT_OF_MEMORY},
        {"lost", CLSL_ERROR_DEVICE_LOST},        {"failed", CLSL_ERROR_FAILED}};
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
        if (keyword == host_keyword(statuses[i].name))
            return statuses[i].status;
    return CLSL_ERROR_LISP;
}

static void add_condition(lib_outcome *outcome, cl_object data) {
    clsl_diagnostic diagnostic = {.severity = severity_named(ecl_nth(0, data)),
                                  .definition = host_utf8(ecl_nth(2, data)),
                                  .file = host_utf8(ecl_nth(3, data)),
                                  .line = ecl_to_uint32_t(ecl_nth(4, data)),
                                  .column = ecl_to_uint32_t(ecl_nth(5, data)),
                                  .message = host_utf8(ecl_nth(6, data))};
    lib_add_diagnostic(outcome, status_named(ecl_nth(1, data)), diagnostic);
}

static void carry_out(request *asked) {
    cl_object result = cl_funcall(3, host_symbol("serve-request"), host_symbol(asked->function),
                                  asked->arguments ? asked->arguments(asked) : ECL_NIL);
    cl_object conditions = ecl_nth_value(ecl_process_env(), 1);
    for (; !Null(conditions); conditions = ecl_cdr(conditions))
        add_condition(asked->outcome, ecl_car(conditions));
    if (asked->take && !Null(result) && asked->outcome->status == CLSL_OK)
        asked->take(asked, result);
}

static void serve(void *asked) {
    static const clsl_diagnostic abandoned = {
        CLSL_SEVERITY_ERROR, "", "", 0, 0, "Lisp gave up the call by trying to end its thread."};
    host_borrow_sigfpe();
    ECL_CATCH_ALL_BEGIN(ecl_process_env()) {
        carry_out(asked);
    }
    ECL_CATCH_ALL_IF_CAUGHT {
        lib_add_diagnostic(((request *)asked)->outcome, CLSL_ERROR_LISP, abandoned);
    }
    ECL_CATCH_ALL_END;
    host_return_sigfpe();
}

static bool ask(request *asked) {
    if (!asked->outcome)
        asked->outcome = &lib_this_call;
    lib_free_outcome_with_thread();
    host_call_on_lisp_thread(serve, asked);
    return asked->outcome->status == CLSL_OK;
}

// Natives

static cl_object wake_reload_thread(void) {
    lib_wake_reload_thread();
    return host_value(ECL_NIL);
}

// Unlike closing it, this wakes a thread that is waiting on the socket.
static cl_object hang_up(cl_object descriptor) {
    shutdown(ecl_to_int(descriptor), SHUT_RDWR);
    return host_value(ECL_NIL);
}

static cl_object refuse_window(cl_object device, cl_object title, cl_object width,
                               cl_object height) {
    (void)device, (void)title, (void)width, (void)height;
    host_error("Only the clsl command opens windows. Here they are the application's to open.");
}

static void register_natives(void) {
    HOST_DEFINE("%open-window", refuse_window, 4);
    HOST_DEFINE("%wake-reload-thread", wake_reload_thread, 0);
    HOST_DEFINE("%hang-up", hang_up, 1);
}

// Requests

static void become_guest(void *unused) {
    (void)unused;
    cl_funcall(2, host_symbol("become-guest"), host_symbol("%wake-reload-thread"));
}

bool lib_boot_lisp(void) {
    static bool is_booted;
    if (is_booted)
        return true;
    is_booted = host_start((host_options){.register_natives = register_natives});
    if (!is_booted)
        return LIB_FAIL(CLSL_ERROR_FAILED, "The system would give Lisp no thread.");
    host_call_on_lisp_thread(become_guest, NULL);
    return true;
}

static cl_object string_arguments(const request *asked) {
    cl_object rest = asked->strings[1] ? ecl_list1(host_string(asked->strings[1])) : ECL_NIL;
    return ecl_cons(host_string(asked->strings[0]), rest);
}

bool lib_load_file(const char *path) {
    return ask(&(request){"load-file-request", string_arguments, .strings = {path}});
}

bool lib_load_string(const char *source, const char *name) {
    return ask(&(request){"load-string-request", string_arguments, .strings = {source, name}});
}

static cl_object port_argument(const request *asked) {
    return ecl_list1(ecl_make_fixnum(*(const uint16_t *)asked->in));
}

static void take_port(request *asked, cl_object port) {
    *(uint16_t *)asked->out = ecl_to_uint16_t(port);
}

bool lib_start_swank(uint16_t port, uint16_t *chosen) {
    return ask(&(request){"start-swank", port_argument, take_port, .in = &port, .out = chosen});
}

void lib_stop_swank(void) {
    ask(&(request){.function = "stop-swank"});
}

// Programs

static cl_object optional_string(const char *string) {
    return string ? host_string(string) : ECL_NIL;
}

static cl_object build_options(const clsl_program_desc *desc) {
    return cl_list(10, host_keyword("optimize"), ecl_make_bool(desc->optimize),
                   host_keyword("debug"), ecl_make_bool(desc->debug), host_keyword("version"),
                   desc->version ? ecl_make_fixnum(desc->version) : ECL_NIL,
                   host_keyword("convention"), desc->convention ? host_keyword("sdl") : ECL_NIL,
                   host_keyword("flip-y"), ecl_make_bool(desc->flip_y));
}

static cl_object follow_arguments(const request *asked) {
    const clsl_program_desc *desc = asked->in;
    cl_object shaders = ECL_NIL;
    for (size_t stage = CLSL_STAGE_COUNT; stage-- > 0;)
        shaders = ecl_cons(optional_string(desc->stages[stage]), shaders);
    cl_object constants = ECL_NIL;
    for (const char *const *constant = desc->constants; constant && *constant; constant++)
        constants = ecl_cons(host_string(*constant), constants);
    return cl_list(6, optional_string(desc->name), shaders, host_keyword(target_name(desc->target)),
                   build_options(desc), ecl_make_bool(!desc->no_cover), cl_nreverse(constants));
}

static void take_root(request *asked, cl_object object) {
    asked->out = host_make_root(object);
}

host_root *lib_follow(const clsl_program_desc *desc) {
    request asked = {"follow-request", follow_arguments, take_root, .in = desc};
    ask(&asked);
    return asked.out;
}

static cl_object root_arguments(const request *asked) {
    cl_object rest = asked->roots[1] ? ecl_list1(host_root_object(asked->roots[1])) : ECL_NIL;
    return ecl_cons(host_root_object(asked->roots[0]), rest);
}

// From (program fullscreen-p live-variant cpu-variant).
static render_program read_program(cl_object data) {
    return (render_program){.baked = host_compiled(ecl_car(data)),
                            .is_fullscreen = !Null(ecl_cadr(data)),
                            .live = Null(ecl_caddr(data)) ? NULL : host_compiled(ecl_caddr(data))};
}

static void take_build(request *asked, cl_object result) {
    cl_object scene = ecl_car(result), passes = ecl_cdr(result);
    lib_build *build = calloc(1, sizeof *build + ecl_length(passes) * sizeof(render_program));
    if (!build) {
        asked->outcome->status = CLSL_ERROR_OUT_OF_MEMORY;
        return;
    }
    build->root = host_make_root(result);
    build->scene = Null(scene) ? NULL : scene;
    cl_object for_cpu = ecl_cadddr(ecl_car(passes));
    build->for_cpu = Null(for_cpu) ? NULL : host_compiled(for_cpu);
    for (; !Null(passes); passes = ecl_cdr(passes))
        build->programs[build->count++] = read_program(ecl_car(passes));
    asked->out = lib_retain_build(build);
}

lib_build *lib_build_followed(host_root *followed, lib_outcome *outcome) {
    request asked = {"build-request", root_arguments, take_build, .roots = {followed},
                     .outcome = outcome};
    ask(&asked);
    return asked.out;
}

lib_build *lib_retain_build(lib_build *build) {
    build->references++;
    return build;
}

void lib_release_build(void *released) {
    lib_build *build = released;
    if (build && --build->references == 0) {
        host_release_root(build->root);
        free(build);
    }
}

// Watched files

host_root *lib_monitor_file(const char *path) {
    request asked = {"monitor-request", string_arguments, take_root, .strings = {path}};
    ask(&asked);
    return asked.out;
}

bool lib_load_monitored(host_root *monitor) {
    return ask(&(request){"load-monitored-request", root_arguments, .roots = {monitor}});
}

static void take_truth(request *asked, cl_object result) {
    (void)result;
    *(bool *)asked->out = true;
}

bool lib_has_been_saved(host_root *monitor) {
    bool is_saved = false;
    ask(&(request){"settled-changes-p", root_arguments, take_truth, .roots = {monitor},
                   .out = &is_saved});
    return is_saved;
}

void lib_end_monitors(void) {
    ask(&(request){.function = "end-monitors-request"});
}

// Scenes

static cl_object pipeline_arguments(const request *asked) {
    render_pipeline *pipeline = (render_pipeline *)asked->in;
    return cl_list(2, host_wrap(pipeline->desc.device, "device", NULL),
                   host_wrap(pipeline, "pipeline", NULL));
}

host_root *lib_host_scene(render_pipeline *pipeline) {
    request asked = {"host-scene-request", pipeline_arguments, take_root, .in = pipeline};
    ask(&asked);
    return asked.out;
}

bool lib_submit_scene(host_root *scene, const lib_build *build, lib_outcome *outcome) {
    return ask(&(request){"submit-scene-request", root_arguments, .roots = {scene, build->root},
                          .outcome = outcome});
}

bool lib_restart_scene(host_root *scene, const lib_build *build) {
    return ask(&(request){"restart-scene-request", root_arguments, .roots = {scene, build->root}});
}

void lib_end_scene(host_root *scene) {
    ask(&(request){"end-scene-request", root_arguments, .roots = {scene}});
    host_release_root(scene);
}
