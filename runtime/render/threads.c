#include "threads.h"

#include <math.h>
#include <signal.h>
#include <time.h>

enum { STACK_SIZE = 64 << 20 };

bool render_start_thread(void *(*run)(void *data), void *data) {
    sigset_t all;
    sigfillset(&all);
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    bool started = pthread_attr_setsigmask_np(&attributes, &all) == 0 &&
                   pthread_create(&thread, &attributes, run, data) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

double render_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

void render_sleep_until(pthread_cond_t *condition, pthread_mutex_t *lock, double time) {
    if (isinf(time)) {
        pthread_cond_wait(condition, lock);
        return;
    }
    double whole, part = modf(time, &whole);
    pthread_cond_clockwait(condition, lock, CLOCK_MONOTONIC,
                           &(struct timespec){(time_t)whole, (long)(part * 1e9)});
}
