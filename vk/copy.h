// Copies a uniform's value on its way to a driver. It has often just been stored a component at a
// time, and a load that spans two stores waits for both to reach the cache. So small values are
// loaded by components, and stored in pairs for the next to load as it likes.
#ifndef GPU_COPY_H
#define GPU_COPY_H

#include <stdint.h>
#include <string.h>

// Volatile, or the compiler would join the loads again.
typedef const volatile uint32_t gpu_component __attribute__((may_alias, aligned(1)));

static inline void gpu_copy_pair(char *place, gpu_component *components) {
    const uint32_t pair __attribute__((vector_size(8))) = {components[0], components[1]};
    memcpy(place, &pair, sizeof pair);
}

static inline void gpu_copy_value(void *place, const void *value, size_t size) {
    gpu_component *components = value;
    if (size == 8 || size == 16) {
        gpu_copy_pair(place, components);
        if (size == 16)
            gpu_copy_pair((char *)place + 8, components + 2);
    } else if (size == 4) {
        memcpy(place, value, 4);
    } else if (size == 12) {
        gpu_copy_pair(place, components);
        memcpy((char *)place + 8, (const char *)value + 8, 4);
    } else if (size == 64) {
        memcpy(place, value, 64);
    } else {
        memcpy(place, value, size);
    }
}

#endif
