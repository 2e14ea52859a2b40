// Handles, which any thread can look up without a lock.
#ifndef CLSL_LIBRARY_HANDLES_H
#define CLSL_LIBRARY_HANDLES_H

#include "lifetime.h"

#include <stdatomic.h>

typedef enum lib_kind {
    LIB_RECORDER = 1,
    LIB_WINDOW,
    LIB_PIPELINE,
    LIB_TEXTURE,
    LIB_SAMPLER,
    LIB_BUFFER,
    LIB_PROGRAM,
    LIB_DEVICE
} lib_kind;

typedef struct lib_device lib_device;

// The first member of all that has a handle.
typedef struct lib_object {
    uint64_t id;
    lib_device *device; // that it goes with, or null
    void (*destroy)(void *object);
} lib_object;

// An id is a generation, a kind and an index, from the high bits down.
enum { LIB_INDEX_BITS = 20, LIB_KIND_BITS = 4, LIB_MAX_HANDLES = 1 << LIB_INDEX_BITS };

typedef struct lib_entry {
    _Atomic uint64_t id; // has no kind while the entry is free
    union {
        lib_object *object;
        uint32_t next_free;
    };
} lib_entry;

extern lib_entry lib_entries[LIB_MAX_HANDLES];

static inline lib_kind lib_kind_of(uint64_t id) {
    return (lib_kind)(id >> LIB_INDEX_BITS & ((1 << LIB_KIND_BITS) - 1));
}

static inline const lib_entry *lib_entry_of(uint64_t id) {
    return &lib_entries[id % LIB_MAX_HANDLES];
}

static inline bool lib_entry_has(const lib_entry *entry, uint64_t id) {
    return !GPU_RARELY(atomic_load_explicit(&entry->id, memory_order_acquire) != id);
}

static inline bool lib_is_live_as(uint64_t id, lib_kind kind) {
    return !GPU_RARELY(lib_kind_of(id) != kind) && lib_entry_has(lib_entry_of(id), id);
}

// Null, with no error, unless ID is a live handle of that kind.
static inline void *lib_peek(uint64_t id, lib_kind kind) {
    return lib_is_live_as(id, kind) ? lib_entry_of(id)->object : NULL;
}

// Null after an error.
void *lib_find(uint64_t id, lib_kind kind);

// Gives OBJECT a handle, or else destroys it.
bool lib_register(lib_object *object, lib_kind kind, uint64_t *id);
// Ends a handle and destroys its object. False, with no error, if it had ended already.
bool lib_destroy(uint64_t id);
// Those that go with DEVICE, or every one if that is null.
void lib_destroy_all(const lib_device *device);
// The whole of a clsl_destroy_ call.
clsl_status lib_destroy_call(uint64_t id, lib_kind kind);

#endif
