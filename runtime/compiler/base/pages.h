// Pages of memory for arenas. Each definition makes and drops several small arenas and keeps two,
// so malloc's bookkeeping and a fault for each fresh page would be a fifth of its time.
#ifndef CLSL_BASE_PAGES_H
#define CLSL_BASE_PAGES_H

enum { PAGE_BYTES = 4096 };

// Any thread may call these. The first gives null if there is no memory.
void *take_page(void);
void return_page(void *page);

#endif
