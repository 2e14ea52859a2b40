// Pages of memory for arenas. Each definition makes and drops several small arenas and keeps two,
// so malloc's bookkeeping and a fault for each fresh page would be a fifth of its time.
#ifndef CLSL_BASE_PAGES_H
#define CLSL_BASE_PAGES_H

enum { PAGE_BYTES = 2048, SLAB_BYTES = 2 << 20 };

// Gives SLAB_BYTES for good, or null. Calls never overlap. Without one, slabs come from malloc.
typedef void *SlabSource(void);
void set_slab_source(SlabSource *source); // before any arena is used

// Any thread may call these. The first gives null if there is no memory.
void *take_page(void);
void return_page(void *page);

#endif
