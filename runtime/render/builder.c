#include "builder.h"

#include "threads.h"

#include <fenv.h>
#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

struct render_build {
    render_build *next; // of the abandoned
    render_version *version;

    // Under the lock. Passes are taken in order, and none from `end` on.
    uint32_t taken, end;
    uint32_t workers; // that have yet to run out of passes
    bool has_failed;  // in the pass `end`
    gpu_error error;

    uint32_t threads_wanted; // until it is launched
};

// The one that was busy last is taken first. Each thread has a heap of its own in malloc, so
// pipelines that came from ever new threads would leave many heaps as large as all of them.
typedef struct idle_worker {
    struct idle_worker *next;
    pthread_cond_t woken;
    render_build *build;
} idle_worker;

// Never held during a call of the driver.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t build_ended = PTHREAD_COND_INITIALIZER;
static uint64_t ended_builds;
static uint32_t running_builds;
static idle_worker *idle_workers;
static _Atomic pid_t threads_owner; // the process that has them, which a fork's child does not
static bool is_exiting;

// Workers

static void compile_next_pass(render_build *build) {
    uint32_t pass = build->taken++;
    gpu_error error;
    pthread_mutex_unlock(&lock);
    bool is_compiled = render_version_compile(build->version, pass, &error);
    pthread_mutex_lock(&lock);
    if (!is_compiled && pass < build->end) {
        build->end = pass;
        build->has_failed = true;
        build->error = error;
    }
}

static void work(render_build *build) {
    while (build->taken < build->end && !is_exiting)
        compile_next_pass(build);
    if (--build->workers == 0) {
        running_builds--;
        ended_builds++;
        pthread_cond_broadcast(&build_ended);
    }
}

static void *run_worker(void *first_build) {
    fesetenv(FE_DFL_ENV); // drivers compute with infinities and NaNs
    idle_worker self = {.woken = PTHREAD_COND_INITIALIZER, .build = first_build};
    pthread_mutex_lock(&lock);
    for (;;) {
        work(self.build);
        self.build = NULL;
        self.next = idle_workers;
        idle_workers = &self;
        while (!self.build)
            pthread_cond_wait(&self.woken, &lock);
    }
    return NULL;
}

static bool add_worker(render_build *build) {
    idle_worker *worker = idle_workers;
    if (!worker)
        return render_start_thread(run_worker, build);
    idle_workers = worker->next;
    worker->build = build;
    pthread_cond_signal(&worker->woken);
    return true;
}

// A driver's compiler cannot survive its own destructors.
static void finish_before_exit(void) {
    if (threads_owner != getpid())
        return;
    pthread_mutex_lock(&lock);
    is_exiting = true;
    while (running_builds > 0)
        pthread_cond_wait(&build_ended, &lock);
    pthread_mutex_unlock(&lock);
}

// The latest handler runs first, and a driver adds its own as it loads and in its first builds.
static void guard_exit(const gpu_device *device) {
    enum { EARLY_PIPELINES = 16 };
    if (threads_owner != getpid() || gpu_device_usage(device).pipelines_built < EARLY_PIPELINES)
        (void)atexit(finish_before_exit);
    threads_owner = getpid();
}

// If the system will give no thread, the caller does the work.
static void launch(render_build *build) {
    if (threads_owner != getpid())
        idle_workers = NULL;
    guard_exit(build->version->device);
    uint32_t missing = build->workers = build->threads_wanted;
    build->threads_wanted = 0;
    running_builds++;
    while (missing > 0 && add_worker(build))
        missing--;
    for (; missing > 0; missing--)
        work(build);
}

// Builds

static uint32_t count_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint32_t)CPU_COUNT(&cores) : 1;
}

// Most edits leave most passes alone, and an edit of numbers needs no thread at all.
static uint32_t threads_needed(const render_builder *builder, render_version *version) {
    uint32_t count = 0, limit = builder->thread_limit ? builder->thread_limit : count_cores();
    for (uint32_t i = 0; !version->is_lazy && i < version->graph->pass_count; i++)
        count += !gpu_pipeline_recall(version->passes[i].gpu);
    return count < limit ? count : limit;
}

static render_version *end_build(render_build *build) {
    render_version *version = build->version;
    free(build);
    return version;
}

static void abandon(render_builder *builder) {
    render_build *build = builder->wanted;
    if (!build)
        return;
    pthread_mutex_lock(&lock);
    build->end = 0;
    pthread_mutex_unlock(&lock);
    build->next = builder->abandoned;
    builder->abandoned = build;
    builder->wanted = NULL;
}

static void drop_abandoned(render_builder *builder, bool waits) {
    for (render_build **link = &builder->abandoned, *build; (build = *link);) {
        pthread_mutex_lock(&lock);
        while (waits && build->workers > 0)
            pthread_cond_wait(&build_ended, &lock);
        bool is_running = build->workers > 0;
        pthread_mutex_unlock(&lock);
        if (is_running) {
            link = &build->next;
        } else {
            *link = build->next;
            render_version_destroy(end_build(build));
        }
    }
}

static bool has_room(const render_builder *builder) {
    uint32_t running = 0;
    for (const render_build *build = builder->abandoned; build; build = build->next)
        running += build->workers > 0;
    return running < RENDER_MAX_ABANDONED;
}

bool render_builder_start(render_builder *builder, render_version *version, gpu_error *error) {
    uint32_t threads = threads_needed(builder, version);
    render_build *build = gpu_allocate(sizeof *build, error);
    if (!build) {
        render_version_destroy(version);
        return false;
    }
    build->version = version;
    build->end = version->graph->pass_count;
    build->threads_wanted = threads;
    abandon(builder);
    builder->wanted = build;
    render_builder_wait(builder, 0);
    return true;
}

bool render_builder_wait(render_builder *builder, double seconds) {
    render_build *build = builder->wanted;
    double deadline = render_now() + seconds;
    bool has_ended;
    pthread_mutex_lock(&lock);
    for (;;) {
        if (build->threads_wanted > 0 && has_room(builder))
            launch(build);
        has_ended = build->threads_wanted == 0 && build->workers == 0;
        if (has_ended || render_now() >= deadline)
            break;
        render_sleep_until(&build_ended, &lock, deadline);
    }
    pthread_mutex_unlock(&lock);
    drop_abandoned(builder, false);
    return has_ended;
}

render_version *render_builder_finish(render_builder *builder, gpu_error *error) {
    render_builder_wait(builder, INFINITY);
    render_build *build = builder->wanted;
    builder->wanted = NULL;
    if (!build->has_failed)
        return end_build(build);
    *error = build->error;
    render_version_destroy(end_build(build));
    return NULL;
}

void render_builder_stop(render_builder *builder) {
    abandon(builder);
    drop_abandoned(builder, true);
}

uint64_t render_ended_builds(void) {
    pthread_mutex_lock(&lock);
    uint64_t count = ended_builds;
    pthread_mutex_unlock(&lock);
    return count;
}

void render_await_ended_builds(uint64_t count, double seconds) {
    pthread_mutex_lock(&lock);
    if (ended_builds == count)
        render_sleep_until(&build_ended, &lock, render_now() + seconds);
    pthread_mutex_unlock(&lock);
}
