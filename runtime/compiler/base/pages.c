// Pages are cut from slabs. Those that come back are kept for the next arena, the latest first,
// since it may still be in the processor's cache.
//
// The first touch of fresh memory is slow, and in a virtual machine takes half as long again as
// compiling into it. So once a process has shown that it is growing, another thread touches the
// next slab before that is needed.
#include "base/pages.h"

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { SLAB_BYTES = 2 << 20 }; // a huge page

typedef struct SparePage {
    struct SparePage *next;
} SparePage;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static SparePage *spares;
static char *slab, *next_slab;
static size_t slab_left;
static bool is_preparing;

static void *prepare_slab(void *fresh) {
    madvise(fresh, SLAB_BYTES, MADV_HUGEPAGE);
    for (size_t at = 0; at < SLAB_BYTES; at += PAGE_BYTES)
        ((volatile char *)fresh)[at] = 0;
    pthread_mutex_lock(&lock);
    next_slab = fresh;
    is_preparing = false;
    pthread_mutex_unlock(&lock);
    return NULL;
}

static void start_preparing(void) {
    void *fresh = aligned_alloc(SLAB_BYTES, SLAB_BYTES);
    sigset_t all, blocked;
    pthread_t thread;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &blocked);
    is_preparing = fresh && pthread_create(&thread, NULL, prepare_slab, fresh) == 0;
    pthread_sigmask(SIG_SETMASK, &blocked, NULL);
    if (is_preparing)
        pthread_detach(thread);
    else
        free(fresh);
}

static void *cut_page(void) {
    if (!slab_left) {
        bool is_growing = slab != NULL;
        slab = next_slab ? next_slab : aligned_alloc(SLAB_BYTES, SLAB_BYTES);
        next_slab = NULL;
        if (!slab)
            return NULL;
        slab_left = SLAB_BYTES;
        if (is_growing && !is_preparing)
            start_preparing();
    }
    slab_left -= PAGE_BYTES;
    return slab + (SLAB_BYTES - PAGE_BYTES - slab_left);
}

void *take_page(void) {
    pthread_mutex_lock(&lock);
    void *page = spares ? spares : cut_page();
    if (spares)
        spares = spares->next;
    pthread_mutex_unlock(&lock);
    return page;
}

void return_page(void *page) {
    pthread_mutex_lock(&lock);
    *(SparePage *)page = (SparePage){spares};
    spares = page;
    pthread_mutex_unlock(&lock);
}
