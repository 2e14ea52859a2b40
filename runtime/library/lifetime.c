// Starting, stopping and loading. Calls share the runtime's lock, and starting and stopping take it
// alone. The reload thread brings programs up to date after definitions that no call
// made, such as an editor's, and loads watched files again. Like Lisp's thread, it lasts as long as
// the process.
#include "lifetime.h"

#include "program.h"
#include "watch.h"

#include "host/guest.h"
#include "render/builder.h"

#include <semaphore.h>
#include <time.h>

enum { NANOSECONDS = 1000000000, NANOSECONDS_BETWEEN_CHECKS = NANOSECONDS / 10 };

static pthread_rwlock_t runtime_lock = PTHREAD_RWLOCK_INITIALIZER;
static uint32_t starts;
static bool has_reload_thread;
static sem_t definitions_event;
static atomic_bool is_serving;

// More than 1 in a call that a callback makes.
static _Thread_local uint32_t depth;

bool lib_enter(fenv_t *saved) {
    fegetenv(saved);
    fesetenv(FE_DFL_ENV);
    lib_begin_call();
    if (depth++ == 0)
        pthread_rwlock_rdlock(&runtime_lock);
    return starts > 0 || LIB_FAIL(CLSL_ERROR_NOT_STARTED, "Call clsl_start first.");
}

bool lib_enter_to_make(fenv_t *saved, uint64_t *id) {
    if (id)
        *id = 0;
    return lib_enter(saved) && (id || LIB_INVALID("The pointer to the new handle is null."));
}

clsl_status lib_leave(const fenv_t *saved) {
    if (--depth == 0)
        pthread_rwlock_unlock(&runtime_lock);
    fesetenv(saved);
    return lib_this_call.status;
}

void lib_wake_reload_thread(void) {
    sem_post(&definitions_event);
}

// DEFMACRO calls no hook, so while an editor may be there, only asking finds a changed macro.
// So it is with a saved file.
static void await_definitions(void) {
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_nsec += NANOSECONDS_BETWEEN_CHECKS;
    deadline.tv_sec += deadline.tv_nsec / NANOSECONDS;
    deadline.tv_nsec %= NANOSECONDS;
    if (is_serving || lib_is_watching())
        sem_clockwait(&definitions_event, CLOCK_MONOTONIC, &deadline);
    else
        sem_wait(&definitions_event);
    while (sem_trywait(&definitions_event) == 0)
        continue;
}

// As long as that, but only until the count of builds that have ended is no longer `ended`.
static void await_definitions_or_build(uint64_t ended) {
    enum { LOOKS = 10 };
    for (int i = 0;
         i < LOOKS && render_ended_builds() == ended && sem_trywait(&definitions_event) != 0; i++)
        render_await_ended_builds(ended, 1.0 * NANOSECONDS_BETWEEN_CHECKS / NANOSECONDS / LOOKS);
}

static void follow_definitions(void) {
    await_definitions();
    for (;;) {
        uint64_t ended = render_ended_builds();
        fenv_t saved;
        bool is_building = lib_enter(&saved) && !lib_follow_edits();
        lib_leave(&saved);
        if (is_building)
            await_definitions_or_build(ended);
        else
            await_definitions();
    }
}

static bool start_reload_thread(void) {
    if (!has_reload_thread) {
        sem_init(&definitions_event, 0, 0);
        has_reload_thread = host_start_guest_thread(follow_definitions, 0);
    }
    return has_reload_thread ||
           LIB_FAIL(CLSL_ERROR_FAILED, "The system would give clsl no thread.");
}

static void start(void) {
    if (start_reload_thread() && lib_boot_lisp())
        starts++;
}

static void stop(void) {
    if (starts == 0) {
        lib_error(CLSL_ERROR_NOT_STARTED, "clsl is not running, so it cannot be stopped.");
    } else if (--starts == 0) {
        if (atomic_exchange(&is_serving, false))
            lib_stop_swank();
        lib_end_watches();
        lib_destroy_all(NULL);
        lib_expect_edits(false);
        host_show_heap_to_leak_checker();
    }
}

static clsl_status call_alone(void (*function)(void)) {
    lib_begin_call();
    if (depth > 0) {
        lib_error(CLSL_ERROR_INVALID, "A callback cannot start or stop clsl.");
        return lib_this_call.status;
    }
    fenv_t saved;
    fegetenv(&saved);
    fesetenv(FE_DFL_ENV);
    pthread_rwlock_wrlock(&runtime_lock);
    function();
    pthread_rwlock_unlock(&runtime_lock);
    fesetenv(&saved);
    return lib_this_call.status;
}

clsl_status clsl_start(void) {
    return call_alone(start);
}

clsl_status clsl_stop(void) {
    return call_alone(stop);
}

const char *clsl_version(void) {
    return CLSL_VERSION;
}

// Even a load that fails may have defined something.
clsl_status clsl_load_file(const char *path) {
    fenv_t saved;
    if (lib_enter(&saved) && LIB_GIVEN(path)) {
        lib_load_file(path);
        lib_refresh_programs();
    }
    return lib_leave(&saved);
}

clsl_status clsl_load_string(const char *source, const char *name) {
    fenv_t saved;
    if (lib_enter(&saved) && LIB_GIVEN(source)) {
        lib_load_string(source, name && *name ? name : "<string>");
        lib_refresh_programs();
    }
    return lib_leave(&saved);
}

clsl_status clsl_serve_swank(uint16_t port, uint16_t *chosen) {
    fenv_t saved;
    uint16_t served = 0;
    if (lib_enter(&saved) && lib_start_swank(port, &served)) {
        is_serving = true;
        lib_expect_edits(true);
        lib_wake_reload_thread();
    }
    if (chosen)
        *chosen = served;
    return lib_leave(&saved);
}
