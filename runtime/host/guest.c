// Keeps ECL and its collector from touching what is the application's. Their threads block the
// application's signals and talk among themselves by real-time ones. Those that ECL cannot do
// without are borrowed for a while: see signals.c.
#include "host/guest.h"

#include "host/internals.h"
#include "host/native.h"

#include <fenv.h>
#include <gc/gc_mark.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>

// The collector must not know of these threads, or may not be running yet.
#undef pthread_create
#undef pthread_sigmask

#define SUSPEND_SIGNAL (SIGRTMAX - 4)
#define RESUME_SIGNAL (SIGRTMAX - 3)
#define INTERRUPT_SIGNAL (SIGRTMAX - 2)

// What endless recursion may use of the Lisp thread's stack, and so leave in memory.
enum { LISP_STACK_SIZE = 16 << 20 };

static void *guest_thread(void *run) {
    fesetenv(FE_DFL_ENV);
    uselocale(newlocale(LC_ALL_MASK, "C", NULL));
    void (*function)(void) = *(void (**)(void))run;
    free(run);
    function();
    return NULL;
}

// With SIGPIPE among them, an editor that hangs up is an error on one stream.
static sigset_t blocked_signals(void) {
    const int needed[] = {SIGSEGV, SIGBUS,         SIGILL,        SIGFPE,          SIGTRAP,
                          SIGSYS,  SUSPEND_SIGNAL, RESUME_SIGNAL, INTERRUPT_SIGNAL};
    sigset_t blocked;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof needed / sizeof *needed; i++)
        sigdelset(&blocked, needed[i]);
    return blocked;
}

bool host_start_guest_thread(void (*run)(void), size_t stack_size) {
    void (**boxed)(void) = malloc(sizeof run);
    if (!boxed)
        return false;
    *boxed = run;
    sigset_t blocked = blocked_signals();
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_attr_setsigmask_np(&attributes, &blocked);
    if (stack_size)
        pthread_attr_setstacksize(&attributes, stack_size);
    pthread_t thread;
    bool started = pthread_create(&thread, &attributes, guest_thread, boxed) == 0;
    pthread_attr_destroy(&attributes);
    if (!started)
        free(boxed);
    return started;
}

void host_prepare_guest(void) {
    GC_set_suspend_signal(SUSPEND_SIGNAL);
    GC_set_thr_restart_signal(RESUME_SIGNAL);
    GC_set_markers_count(1); // rather than a thread for each core
    ecl_set_option(ECL_OPT_THREAD_INTERRUPT_SIGNAL, INTERRUPT_SIGNAL);
    // ECL takes each stack to be as large as RLIMIT_STACK, which it raises if more is asked for.
    ecl_set_option(ECL_OPT_C_STACK_SIZE, 0);
    ecl_set_option(ECL_OPT_C_STACK_SAFETY_AREA, 192 << 10);
}

// Null unless the application is built with LeakSanitizer.
__attribute__((weak, visibility("default"))) void
add_leak_root(const void *start, size_t size) __asm__("__lsan_register_root_region");

// Only the heap's own pages: those between its sections may be guards that look readable.
void host_show_heap_to_leak_checker(void) {
    enum { PAGE = 4096 };
    const char *at = GC_least_plausible_heap_addr, *end = GC_greatest_plausible_heap_addr;
    for (at -= (uintptr_t)at % PAGE; add_leak_root && at < end; at += PAGE) {
        const char *start = at;
        while (GC_is_heap_ptr(at))
            at += PAGE;
        if (at > start)
            add_leak_root(start, (size_t)(at - start));
    }
}

// ECL's own exit handler would run Lisp on whichever thread calls exit. This one comes before it.
static void skip_lisp_shutdown(void) {
    ecl_set_option(ECL_OPT_BOOTED, -1);
    host_show_heap_to_leak_checker();
}

void host_settle_guest(void) {
    host_set_stack_size(LISP_STACK_SIZE);
    host_wrap_interrupts(INTERRUPT_SIGNAL);
    (void)atexit(skip_lisp_shutdown);
}
