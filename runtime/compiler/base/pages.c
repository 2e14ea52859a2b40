// Pages are cut from slabs, which the system is asked to back with huge pages. Those that come back
// are kept for the next arena, the latest first, since it may still be in the processor's cache.
#include "base/pages.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { SLAB_BYTES = 2 << 20 };

typedef struct SparePage {
    struct SparePage *next;
} SparePage;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static SparePage *spares;
static char *slab;
static size_t slab_left;

static void *cut_page(void) {
    if (!slab_left) {
        slab = aligned_alloc(SLAB_BYTES, SLAB_BYTES);
        if (!slab)
            return NULL;
        madvise(slab, SLAB_BYTES, MADV_HUGEPAGE);
        slab_left = SLAB_BYTES;
    }
    slab_left -= PAGE_BYTES;
    return slab + slab_left;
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
