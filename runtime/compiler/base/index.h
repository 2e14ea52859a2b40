// A hash index of a list that only grows. It narrows a search to the positions with one hash:
//
//     for (uint32_t i = index_first(&index, hash); i != INDEX_END; i = index_next(&index, i))
#ifndef CLSL_BASE_INDEX_H
#define CLSL_BASE_INDEX_H

#include "base/arena.h"

#define INDEX_END UINT32_MAX

typedef struct IndexLink {
    uint32_t hash, next;
} IndexLink;

// All zeros is an empty one.
typedef struct Index {
    LIST(IndexLink) links; // by position
    uint32_t *buckets;     // as many as there is room for links
} Index;

// Of the list's next position.
void index_add(Index *index, Arena *arena, uint32_t hash);

uint32_t index_first(const Index *index, uint32_t hash);
uint32_t index_next(const Index *index, uint32_t position);

// FNV-1a, going on from HASH.
uint32_t hash_bytes(uint32_t hash, const void *bytes, size_t size);

static inline uint32_t hash_string(const char *string) {
    return hash_bytes(2166136261u, string, strlen(string));
}

#endif
