#include "background.h"

#include "threads.h"

#include <fenv.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static render_background *waiting;
static const render_background *running;
static pid_t thread_owner; // the process that has the thread, which a fork's child does not
static bool is_exiting;

static double due_at(const render_background *work) {
    if (!work || is_exiting || isinf(work->pause))
        return INFINITY;
    return work->requested_at + (work->is_urgent ? 0 : work->pause);
}

static void stop_waiting(render_background *work) {
    if (!work->is_waiting)
        return;
    render_background **link = &waiting;
    while (*link != work)
        link = &(*link)->next;
    *link = work->next;
    work->is_waiting = false;
}

static void run(render_background *work) {
    stop_waiting(work);
    running = work;
    pthread_mutex_unlock(&lock);
    work->compile(work->data);
    pthread_mutex_lock(&lock);
    running = NULL;
    pthread_cond_broadcast(&changed);
}

static void *serve(void *unused) {
    fesetenv(FE_DFL_ENV); // drivers compute with infinities and NaNs
    pthread_mutex_lock(&lock);
    for (;;) {
        render_background *first = waiting;
        for (render_background *work = waiting; work; work = work->next)
            if (due_at(work) < due_at(first))
                first = work;
        if (first && due_at(first) <= render_now())
            run(first);
        else
            render_sleep_until(&changed, &lock, due_at(first));
    }
    return unused;
}

// A driver's compiler cannot survive its own destructors.
static void finish_before_exit(void) {
    if (thread_owner != getpid())
        return;
    pthread_mutex_lock(&lock);
    is_exiting = true;
    while (running)
        pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock);
}

// Without it, what is being drawn is still right.
static void start_thread(void) {
    if (render_start_thread(serve, NULL)) {
        thread_owner = getpid();
        (void)atexit(finish_before_exit);
    }
}

static void wake_thread_for(const render_background *work) {
    if (!work->is_waiting || isinf(work->pause))
        return;
    if (!thread_owner)
        start_thread();
    pthread_cond_broadcast(&changed);
}

void render_background_request(render_background *work, bool is_urgent) {
    pthread_mutex_lock(&lock);
    if (!work->is_waiting) {
        work->next = waiting;
        waiting = work;
        work->is_waiting = true;
    }
    work->requested_at = render_now();
    work->is_urgent = is_urgent;
    wake_thread_for(work);
    pthread_mutex_unlock(&lock);
}

void render_background_set_pause(render_background *work, double seconds) {
    pthread_mutex_lock(&lock);
    work->pause = seconds;
    wake_thread_for(work);
    pthread_mutex_unlock(&lock);
}

bool render_background_is_idle(const render_background *work) {
    pthread_mutex_lock(&lock);
    bool is_idle = !work->is_waiting && running != work;
    pthread_mutex_unlock(&lock);
    return is_idle;
}

void render_background_cancel(render_background *work) {
    pthread_mutex_lock(&lock);
    stop_waiting(work);
    while (running == work)
        pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock);
}
