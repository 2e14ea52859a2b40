// The compiler's fresh memory. Its first touch is slow, and in a virtual machine takes half as long
// again as compiling into it. So once a process has shown that it is growing, another thread
// touches the next slab before that is needed.
#include "base/pages.h"
#include "host/compiler/bridge.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>

// The thread never runs Lisp, so the collector need not know of it.
#undef pthread_create
#undef pthread_detach
#undef pthread_sigmask

static _Atomic(void *) prepared;

// Aligned so that it can be one huge page.
static void *allocate_slab(void) {
    return aligned_alloc(SLAB_BYTES, SLAB_BYTES);
}

static void *prepare(void *slab) {
    madvise(slab, SLAB_BYTES, MADV_HUGEPAGE);
    for (size_t at = 0; at < SLAB_BYTES; at += PAGE_BYTES)
        ((volatile char *)slab)[at] = 0;
    atomic_store(&prepared, slab);
    return NULL;
}

static bool start_preparing(void) {
    void *slab = allocate_slab();
    sigset_t all, blocked;
    pthread_t thread;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &blocked);
    bool has_started = slab && pthread_create(&thread, NULL, prepare, slab) == 0;
    pthread_sigmask(SIG_SETMASK, &blocked, NULL);
    if (has_started)
        pthread_detach(thread);
    else
        free(slab);
    return has_started;
}

void *next_slab(void) {
    static bool is_growing, is_awaited;
    void *slab = atomic_exchange(&prepared, NULL);
    if (is_growing && (slab || !is_awaited))
        is_awaited = start_preparing();
    is_growing = true;
    return slab ? slab : allocate_slab();
}
