// Boots ECL on a thread of its own, loads the compiled-in Lisp, and serves that thread's queue.
#include "host/runtime.h"

#include "host/crashes.h"
#include "host/finalizers.h"
#include "host/guest.h"
#include "host/internals.h"
#include "host/modules.h"
#include "host/native.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum {
    // Of every Lisp thread. Only pages that are touched cost anything.
    STACK_SIZE = 64 << 20,
    // What is left for handlers to run in when endless recursion is caught.
    STACK_RESERVE = 1 << 20,
    // Enough that booting and a short command never wait for a collection.
    FIRST_HEAP_SIZE = 32 << 20,
    // Freed memory that malloc keeps. Fresh pages for each compilation would double its time.
    KEPT_BY_MALLOC = 32 << 20
};

static host_queue lisp_queue = HOST_EMPTY_QUEUE;
static host_queue main_queue = HOST_EMPTY_QUEUE;
static host_options options;

static void set_ecl_options(void) {
    ecl_set_option(ECL_OPT_TRAP_SIGSEGV, options.owns_process);
    ecl_set_option(ECL_OPT_TRAP_SIGBUS, options.owns_process);
    // ECL learns of an integer division by zero in no other way. A guest has its own handler.
    ecl_set_option(ECL_OPT_TRAP_SIGFPE, options.owns_process);
    ecl_set_option(ECL_OPT_TRAP_SIGINT, false);
    ecl_set_option(ECL_OPT_TRAP_SIGILL, false);
    ecl_set_option(ECL_OPT_TRAP_SIGPIPE, false);
    ecl_set_option(ECL_OPT_SIGNAL_HANDLING_THREAD, false);
    ecl_set_option(ECL_OPT_C_STACK_SIZE, STACK_SIZE - STACK_RESERVE);
    ecl_set_option(ECL_OPT_C_STACK_SAFETY_AREA, STACK_RESERVE);
    ecl_set_option(ECL_OPT_FRAME_STACK_SIZE, 16 << 10);
    ecl_set_option(ECL_OPT_FRAME_STACK_SAFETY_AREA, 256);
    ecl_set_option(ECL_OPT_BIND_STACK_SIZE, 32 << 10);
}

// Where each of the groups in lisp/CMakeLists.txt ends.
enum {
    FIRST_END = FIRST_MODULE_COUNT,
    REPAIR_END = FIRST_END + REPAIR_MODULE_COUNT,
    REST_END = REPAIR_END + REST_MODULE_COUNT,
    PRELUDE_END = REST_END + PRELUDE_MODULE_COUNT
};

static cl_object load_modules(size_t start, size_t end) {
    for (size_t i = start; i < end; i++)
        ecl_init_module(NULL, host_lisp_modules[i]);
    return host_value(ECL_NIL);
}

static cl_object load_repair(void) {
    return load_modules(FIRST_END, REPAIR_END);
}

static cl_object load_other_modules(void) {
    return load_modules(REPAIR_END, REST_END);
}

static cl_object load_prelude(void) {
    return load_modules(REST_END, PRELUDE_END);
}

static void boot(void) {
    static char name[] = "clsl";
    static char *arguments[] = {name, NULL};
    set_ecl_options();
    if (!options.owns_process)
        host_prepare_guest();
    host_align_first_thread_state();
    cl_boot(1, arguments);
    if (options.owns_process) {
        GC_expand_hp(FIRST_HEAP_SIZE);
        host_let_other_threads_crash();
    } else {
        host_settle_guest();
    }
    host_handle_stack_overflows();
    host_schedule_finalizers();
    // Drivers compute with infinities and NaNs, on threads that inherit this one's mode.
    si_trap_fpe(ECL_T, ECL_NIL);

    // The first module makes the package. The others may call natives while they load.
    load_modules(0, 1);
    host_register_files();
    host_register_options();
    host_register_scanner();
    host_register_reader();
    host_register_compiler();
    host_register_header();
    host_register_gpu();
    options.register_natives();
    HOST_DEFINE("%load-repair", load_repair, 0);
    HOST_DEFINE("%load-other-modules", load_other_modules, 0);
    HOST_DEFINE("%load-prelude", load_prelude, 0);
    load_modules(1, FIRST_END);
    cl_funcall(1, host_symbol("prepare-lisp"));
    if (!options.owns_process)
        cl_funcall(1, host_symbol("load-the-rest"));
}

static void run_lisp(void) {
    boot();
    host_queue_serve(&lisp_queue);
}

static void *lisp_thread(void *unused) {
    run_lisp();
    return unused;
}

// The collector is not running yet, so it cannot be the one to start this thread.
#undef pthread_create

// ECL takes every stack to be as large as RLIMIT_STACK, and gives its threads the default size.
static bool start_as_owner(void) {
    mallopt(M_TRIM_THRESHOLD, KEPT_BY_MALLOC);
    mallopt(M_TOP_PAD, KEPT_BY_MALLOC / 4); // or a thread's heap grows by a system call a page
    mallopt(M_MMAP_THRESHOLD, KEPT_BY_MALLOC / 4);
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur > STACK_SIZE - STACK_RESERVE) {
        stack.rlim_cur = STACK_SIZE - STACK_RESERVE;
        setrlimit(RLIMIT_STACK, &stack);
    }
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    pthread_setattr_default_np(&attributes);
    pthread_t thread;
    bool started = pthread_create(&thread, &attributes, lisp_thread, NULL) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

bool host_start(host_options wanted) {
    options = wanted;
    return options.owns_process ? start_as_owner() : host_start_guest_thread(run_lisp, STACK_SIZE);
}

void host_call_on_lisp_thread(host_callback *callback, void *data) {
    host_queue_call(&lisp_queue, callback, data);
}

bool host_post_to_lisp_thread(host_callback *callback, void *data) {
    return host_queue_post(&lisp_queue, callback, data);
}

bool host_post_to_main_thread(host_callback *callback, void *data) {
    return host_queue_post(&main_queue, callback, data);
}

typedef struct command_line {
    int count;
    char **arguments;
} command_line;

static cl_object argument_list(const command_line *line) {
    cl_object list = ECL_NIL;
    for (int i = line->count - 1; i > 0; i--)
        list = ecl_cons(host_string(line->arguments[i]), list);
    return list;
}

static void run_command_line(void *line) {
    cl_env_ptr env = ecl_process_env();
    // EXT:QUIT leaves its status here, and unwinds to the outermost frame.
    cl_object status = ecl_make_symbol("*PROGRAM-EXIT-CODE*", "EXT");
    ECL_CATCH_ALL_BEGIN(env) {
        cl_set(status, cl_funcall(2, host_symbol("main"), argument_list(line)));
    }
    ECL_CATCH_ALL_END;
    si_exit(1, ecl_symbol_value(status));
}

void host_run_command(int count, char **arguments, void (*register_natives)(void)) {
    command_line line = {count, arguments};
    if (!host_start((host_options){.owns_process = true, .register_natives = register_natives}) ||
        !host_post_to_lisp_thread(run_command_line, &line)) {
        fputs("clsl: there is not enough memory to start Lisp.\n", stderr);
        exit(EXIT_FAILURE);
    }
    host_queue_serve(&main_queue);
}
