#include "base/index.h"

static uint32_t *bucket_for(const Index *index, uint32_t hash) {
    return &index->buckets[(hash ^ hash >> 16) & (index->links.capacity - 1)];
}

static void link_position(Index *index, uint32_t position) {
    uint32_t *bucket = bucket_for(index, index->links.items[position].hash);
    index->links.items[position].next = *bucket;
    *bucket = position;
}

void index_add(Index *index, Arena *arena, uint32_t hash) {
    uint32_t first = index->links.count, capacity = index->links.capacity;
    PUSH(arena, index->links, (IndexLink){.hash = hash});
    if (index->links.capacity != capacity) {
        size_t size = index->links.capacity * sizeof *index->buckets;
        index->buckets = memset(arena_take(arena, size), 0xFF, size);
        first = 0;
    }
    for (uint32_t position = first; position < index->links.count; position++)
        link_position(index, position);
}

static uint32_t first_from(const Index *index, uint32_t position, uint32_t hash) {
    while (position != INDEX_END && index->links.items[position].hash != hash)
        position = index->links.items[position].next;
    return position;
}

uint32_t index_first(const Index *index, uint32_t hash) {
    return index->buckets ? first_from(index, *bucket_for(index, hash), hash) : INDEX_END;
}

uint32_t index_next(const Index *index, uint32_t position) {
    IndexLink link = index->links.items[position];
    return first_from(index, link.next, link.hash);
}

uint32_t hash_bytes(uint32_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 16777619u;
    return hash;
}
