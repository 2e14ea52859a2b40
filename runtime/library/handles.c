// One table of every handle. It never moves, so looking one up takes no lock; only the pages that
// have been used take memory. An entry's generation goes up each time that it is given out.
#include "handles.h"

#include <pthread.h>

lib_entry lib_entries[LIB_MAX_HANDLES];

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint32_t used = 1, first_free; // entry 0 is never given out, and ends the free list

enum { GENERATION_SHIFT = LIB_INDEX_BITS + LIB_KIND_BITS };

static void refuse_handle(uint64_t id, lib_kind kind) {
    static const char *const names[] = {
        [LIB_RECORDER] = "recorder", [LIB_PIPELINE] = "pipeline", [LIB_TEXTURE] = "texture",
        [LIB_BUFFER] = "buffer",     [LIB_PROGRAM] = "program",   [LIB_DEVICE] = "device",
        [LIB_SAMPLER] = "sampler",   [LIB_WINDOW] = "window"};
    const char *fault = id == 0                   ? "is null"
                        : lib_kind_of(id) != kind ? "is not one that was made for such a thing"
                        : kind == LIB_RECORDER    ? "is stale: its frame is over"
                                                  : "is stale: what it named has been destroyed";
    lib_error(CLSL_ERROR_HANDLE, "The %s's handle %s.", names[kind], fault);
}

void *lib_find(uint64_t id, lib_kind kind) {
    void *object = lib_peek(id, kind);
    if (!object)
        refuse_handle(id, kind);
    return object;
}

bool lib_register(lib_object *object, lib_kind kind, uint64_t *id) {
    pthread_mutex_lock(&lock);
    uint32_t index = first_free;
    if (index)
        first_free = lib_entries[index].next_free;
    else if (used < LIB_MAX_HANDLES)
        index = used++;
    if (index) {
        lib_entry *entry = &lib_entries[index];
        uint64_t generation = (entry->id >> GENERATION_SHIFT) + 1;
        *id = object->id =
            generation << GENERATION_SHIFT | (uint64_t)kind << LIB_INDEX_BITS | index;
        entry->object = object;
        entry->id = *id;
    }
    pthread_mutex_unlock(&lock);
    if (index)
        return true;
    object->destroy(object);
    return LIB_FAIL(CLSL_ERROR_OUT_OF_MEMORY, "There are %d handles already, which is the limit.",
                    LIB_MAX_HANDLES - 1);
}

bool lib_destroy(uint64_t id) {
    uint32_t index = id % LIB_MAX_HANDLES;
    lib_entry *entry = &lib_entries[index];
    pthread_mutex_lock(&lock);
    lib_object *object = lib_kind_of(id) && entry->id == id ? entry->object : NULL;
    if (object) {
        entry->id = id >> GENERATION_SHIFT << GENERATION_SHIFT;
        entry->next_free = first_free;
        first_free = index;
    }
    pthread_mutex_unlock(&lock);
    if (object)
        object->destroy(object);
    return object != NULL;
}

// The id of the next entry after *INDEX that goes with DEVICE, or 0.
static uint64_t next_of(const lib_device *device, uint32_t *index) {
    uint64_t id = 0;
    pthread_mutex_lock(&lock);
    while (!id && ++*index < used) {
        const lib_entry *entry = &lib_entries[*index];
        if (lib_kind_of(entry->id) && entry->object->device == device)
            id = entry->id;
    }
    pthread_mutex_unlock(&lock);
    return id;
}

// Devices and programs go with no device, and a device takes the rest with it.
void lib_destroy_all(const lib_device *device) {
    uint32_t index = 0;
    for (uint64_t id; (id = next_of(device, &index));)
        lib_destroy(id);
}

clsl_status lib_destroy_call(uint64_t id, lib_kind kind) {
    fenv_t saved;
    if (lib_enter(&saved) && !(lib_kind_of(id) == kind && lib_destroy(id)))
        refuse_handle(id, kind);
    return lib_leave(&saved);
}
