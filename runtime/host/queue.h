// Work handed to one particular thread, which does it in order of arrival.
#ifndef CLSL_HOST_QUEUE_H
#define CLSL_HOST_QUEUE_H

#include <pthread.h>
#include <stdbool.h>

typedef void host_job(void *data);

typedef struct host_queue {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct host_queued_job *first;
} host_queue;

#define HOST_EMPTY_QUEUE                                                                           \
    { PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, NULL }

// Returns at once: false if there was no memory to remember the job in.
bool host_queue_post(host_queue *queue, host_job *job, void *data);

// Returns when the job is done, so the serving thread itself must not call this.
void host_queue_call(host_queue *queue, host_job *job, void *data);

// Does the queue's jobs on this thread for ever.
_Noreturn void host_queue_serve(host_queue *queue);

#endif
