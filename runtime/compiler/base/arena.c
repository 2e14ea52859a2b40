#include "base/arena.h"

#include <stdlib.h>
#include <string.h>

// Most arenas hold one small function, so chunks start small and then double.
enum { FIRST_CHUNK = 2048, LARGEST_CHUNK = 1 << 20 };

typedef struct ArenaChunk {
    struct ArenaChunk *older;
    size_t size;
    char bytes[];
} ArenaChunk;

void arena_add_chunk(Arena *arena, size_t least) {
    size_t size = arena->chunks ? arena->chunks->size * 2 : FIRST_CHUNK;
    if (size > LARGEST_CHUNK)
        size = LARGEST_CHUNK;
    if (size < least)
        size = least;
    ArenaChunk *chunk = calloc(1, sizeof *chunk + size);
    if (!chunk)
        abort(); // The limits bound what input can ask for, so the process is out of memory.
    chunk->older = arena->chunks;
    chunk->size = size;
    *arena = (Arena){.chunks = chunk, .next = chunk->bytes, .left = size};
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_string(Arena *arena, const char *string) {
    return arena_copy(arena, string, strlen(string) + 1);
}

void *arena_double(Arena *arena, const void *items, uint32_t *capacity, size_t item_size) {
    size_t used = *capacity * item_size;
    *capacity = *capacity ? *capacity * 2 : 4;
    void *larger = arena_alloc(arena, *capacity * item_size);
    return used ? memcpy(larger, items, used) : larger;
}

size_t arena_size(const Arena *arena) {
    size_t size = 0;
    for (const ArenaChunk *chunk = arena->chunks; chunk; chunk = chunk->older)
        size += chunk->size;
    return size;
}

void arena_free(Arena *arena) {
    for (ArenaChunk *chunk = arena->chunks, *older; chunk; chunk = older) {
        older = chunk->older;
        free(chunk);
    }
    *arena = (Arena){0};
}
