#include "base/arena.h"

#include <stdlib.h>

// Most arenas hold one small function, so chunks start small and then grow by half.
#ifdef CLSL_CHUNK_A_PIECE // so that AddressSanitizer sees where each piece ends
enum { FIRST_CHUNK = 0, LARGEST_CHUNK = 0 };
#else
enum { FIRST_CHUNK = 4000, LARGEST_CHUNK = 1 << 20 };
#endif

typedef struct ArenaChunk {
    struct ArenaChunk *older;
    size_t size;
    char bytes[];
} ArenaChunk;

static ArenaChunk *new_chunk(ArenaChunk *older, size_t size) {
    ArenaChunk *chunk = malloc(sizeof *chunk + size);
    if (!chunk)
        abort(); // The limits bound what input can ask for, so the process is out of memory.
    *chunk = (ArenaChunk){older, size};
    return chunk;
}

void *arena_take_from_new_chunk(Arena *arena, size_t size) {
    ArenaChunk *current = arena->chunks;
    size_t usual = current ? (current->size + current->size / 2 + 7) & ~(size_t)7 : FIRST_CHUNK;
    if (usual > LARGEST_CHUNK)
        usual = LARGEST_CHUNK;
    // A large piece has a chunk to itself, and the current one goes on being filled.
    if (current && size > usual / 2) {
        current->older = new_chunk(current->older, size);
        return current->older->bytes;
    }
    ArenaChunk *chunk = new_chunk(current, size > usual ? size : usual);
    *arena = (Arena){.chunks = chunk, .next = chunk->bytes + size, .left = chunk->size - size};
    return chunk->bytes;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_take(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_string(Arena *arena, const char *string) {
    return arena_copy(arena, string, strlen(string) + 1);
}

void *arena_double(Arena *arena, const void *items, uint32_t *capacity, size_t item_size) {
    size_t used = *capacity * item_size;
    *capacity = *capacity ? *capacity * 2 : 4;
    void *larger = arena_take(arena, *capacity * item_size);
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
