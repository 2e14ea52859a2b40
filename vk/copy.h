// Copies a uniform's value on its way to a driver. It has often just been stored a component at a
// time, and a load that spans two stores waits for both to reach the cache. So small values are
// loaded by components, and stored in pairs for the next to load as it likes.
#ifndef GPU_COPY_H
#define GPU_COPY_H

#include <stdint.h>
#include <string.h>

// Volatile, or the compiler would join the loads again.
typedef const volatile uint32_t gpu_component __attribute__((may_alias, aligned(1)));

static inline void gpu_copy_pair(void *place, const void *value) {
    gpu_component *components = value;
    const uint32_t pair __attribute__((vector_size(8))) = {components[0], components[1]};
    memcpy(place, &pair, sizeof pair);
}

static inline void gpu_copy_value(void *place, const void *value, size_t size) {
    if (size - 8 <= 8) { // two to four components
        gpu_copy_pair(place, value);
        if (size > 8)
            gpu_copy_pair((char *)place + size - 8, (const char *)value + size - 8);
    } else if (size == 4) {
        memcpy(place, value, 4);
    } else if (size == 64) {
        memcpy(place, value, 64);
    } else {
        memcpy(place, value, size);
    }
}

#endif
