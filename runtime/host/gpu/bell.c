// A bell: one thread sleeps until another rings or a time is up. ECL has no wait with a time limit,
// and no steady clock.
#include "host/gpu/natives.h"

#include <errno.h>
#include <math.h>
#include <semaphore.h>
#include <time.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static cl_object seconds(void) {
    return host_value(ecl_make_double_float(now()));
}

// A semaphore holds nothing that needs freeing, so it may live in the collector's memory.
static cl_object make_bell(void) {
    cl_object bell = ecl_allocate_foreign_data(host_keyword("bell"), sizeof(sem_t));
    sem_init(ecl_foreign_data_pointer_safe(bell), 0, 0);
    return host_value(bell);
}

static cl_object ring(cl_object bell) {
    sem_post(ecl_foreign_data_pointer_safe(bell));
    return host_value(ECL_NIL);
}

// Whether it has rung, once or many times, since the last wait.
static cl_object await(cl_object bell, cl_object most_seconds) {
    sem_t *rings = ecl_foreign_data_pointer_safe(bell);
    double whole = 0;
    double part = modf(now() + fmax(ecl_to_double(most_seconds), 0), &whole);
    struct timespec deadline = {(time_t)whole, (long)(part * 1e9)};
    host_defer_interrupts();
    int result = 0;
    do
        result = sem_clockwait(rings, CLOCK_MONOTONIC, &deadline);
    while (result != 0 && errno == EINTR);
    while (result == 0 && sem_trywait(rings) == 0)
        continue;
    host_allow_interrupts();
    return host_value(ecl_make_bool(result == 0));
}

void host_register_bells(void) {
    HOST_DEFINE("%steady-seconds", seconds, 0);
    HOST_DEFINE("%make-bell", make_bell, 0);
    HOST_DEFINE("%ring", ring, 1);
    HOST_DEFINE("%await", await, 2);
}
