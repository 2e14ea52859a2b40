// Memory that is handed out in pieces and freed all at once.
#ifndef CLSL_BASE_ARENA_H
#define CLSL_BASE_ARENA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// All zeros is an empty arena.
typedef struct Arena {
    struct ArenaChunk *chunks;
    char *next;
    size_t left;
    bool is_lasting; // so it may take any number of pages, which never go back to the system
} Arena;

void *arena_take_from_new_chunk(Arena *arena, size_t size);

// Uninitialised, aligned for a pointer, and never null.
static inline void *arena_take(Arena *arena, size_t size) {
    size = (size + 7) & ~(size_t)7;
    if (size >= arena->left)
        return arena_take_from_new_chunk(arena, size);
    void *piece = arena->next;
    arena->next += size;
    arena->left -= size;
    return piece;
}

// The same, but zeroed.
static inline void *arena_alloc(Arena *arena, size_t size) {
    return memset(arena_take(arena, size), 0, size);
}

void *arena_copy(Arena *arena, const void *bytes, size_t size);
char *arena_string(Arena *arena, const char *string);
size_t arena_size(const Arena *arena);
void arena_free(Arena *arena);

#define NEW(arena, type) ((type *)arena_alloc(arena, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_alloc(arena, sizeof(type) * (size_t)(count)))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// A growing array in an arena. All zeros is an empty one; pushing may move the items.
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

#define PUSH(arena, list, ...)                                                                     \
    do {                                                                                           \
        if ((list).count == (list).capacity)                                                       \
            (list).items =                                                                         \
                arena_double(arena, (list).items, &(list).capacity, sizeof *(list).items);         \
        (list).items[(list).count] = (__VA_ARGS__);                                                \
        (list).count++;                                                                            \
    } while (0)

// Gives a copy of a list items of its own, so that changing it leaves the original alone.
#define OWN_ITEMS(arena, list)                                                                     \
    ((list).items = arena_copy(arena, (list).items, (list).count * sizeof *(list).items),          \
     (list).capacity = (list).count)

void *arena_double(Arena *arena, const void *items, uint32_t *capacity, size_t item_size);

#endif
