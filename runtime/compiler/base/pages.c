// Pages are cut from slabs. Those that come back are kept for the next arena, the latest first,
// since it may still be in the processor's cache.
#include "base/pages.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct SparePage {
    struct SparePage *next;
} SparePage;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static SparePage *spares;
static SlabSource *slab_source;
static char *slab;
static size_t slab_used = SLAB_BYTES;

void set_slab_source(SlabSource *source) {
    slab_source = source;
}

static void *cut_page(void) {
    if (slab_used == SLAB_BYTES) {
        slab = slab_source ? slab_source() : malloc(SLAB_BYTES);
        if (!slab)
            return NULL;
        slab_used = 0;
    }
    slab_used += PAGE_BYTES;
    return slab + slab_used - PAGE_BYTES;
}

// A page that is fresh or long unused is in no cache. This fetches the next while one is filled.
static void prefetch(const char *page) {
    enum { LINE_BYTES = 64 };
    for (size_t at = 0; at < PAGE_BYTES; at += LINE_BYTES)
        __builtin_prefetch(page + at, 1);
}

void *take_page(void) {
    pthread_mutex_lock(&lock);
    void *page = spares ? spares : cut_page();
    if (spares)
        spares = spares->next;
    const char *next = spares ? (char *)spares : slab + slab_used;
    pthread_mutex_unlock(&lock);
    prefetch(next);
    return page;
}

void return_page(void *page) {
    pthread_mutex_lock(&lock);
    *(SparePage *)page = (SparePage){spares};
    spares = page;
    pthread_mutex_unlock(&lock);
}
