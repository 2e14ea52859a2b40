// The threads that this layer starts, in a process that may be an application's.
#ifndef RENDER_THREADS_H
#define RENDER_THREADS_H

#include <pthread.h>
#include <stdbool.h>

// A detached thread that takes none of the process's signals, and has room for a driver's compiler.
bool render_start_thread(void *(*run)(void *data), void *data);

double render_now(void); // in seconds, by a steady clock

// Waits once on the condition, at the latest until `time`, which may be INFINITY.
void render_sleep_until(pthread_cond_t *condition, pthread_mutex_t *lock, double time);

#endif
