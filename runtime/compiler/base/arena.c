#include "base/arena.h"

#include "base/pages.h"

#include <stdlib.h>

typedef struct ArenaChunk {
    struct ArenaChunk *older;
    size_t size;
    size_t total; // of this and the older ones, as they were when it was made
    char bytes[];
} ArenaChunk;

// Most arenas hold one small function, so the first chunks are pages. Later ones grow the arena by
// half.
enum { PAGE_ROOM = PAGE_BYTES - sizeof(ArenaChunk), PAGED_BYTES = 32 * PAGE_ROOM };
#ifdef CLSL_CHUNK_A_PIECE // so that AddressSanitizer sees where each piece ends
enum { LARGEST_CHUNK = 0 };
#else
enum { LARGEST_CHUNK = 1 << 20 };
#endif

// AddressSanitizer follows only what comes from malloc.
static bool is_page(size_t size) {
#ifdef CLSL_NO_PAGES
    (void)size;
    return false;
#else
    return size == PAGE_ROOM;
#endif
}

static ArenaChunk *new_chunk(ArenaChunk *older, size_t size) {
    ArenaChunk *chunk = is_page(size) ? take_page() : malloc(sizeof *chunk + size);
    if (!chunk)
        abort(); // The limits bound what input can ask for, so the process is out of memory.
    *chunk = (ArenaChunk){older, size, size + (older ? older->total : 0)};
    return chunk;
}

void *arena_take_from_new_chunk(Arena *arena, size_t size) {
    ArenaChunk *current = arena->chunks;
    size_t total = current ? current->total : 0;
    size_t usual = total < PAGED_BYTES || arena->is_lasting ? PAGE_ROOM : total / 16 * 8;
    if (usual > LARGEST_CHUNK)
        usual = LARGEST_CHUNK;
    // A piece too large for a page may have a chunk to itself, and the current one goes on being
    // filled.
    if (current && size > usual / 2 && size > PAGE_ROOM) {
        current->older = new_chunk(current->older, size);
        return current->older->bytes;
    }
    ArenaChunk *chunk = new_chunk(current, size > usual ? size : usual);
    *arena = (Arena){chunk, chunk->bytes + size, chunk->size - size, arena->is_lasting};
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
        if (is_page(chunk->size))
            return_page(chunk);
        else
            free(chunk);
    }
    *arena = (Arena){0};
}
