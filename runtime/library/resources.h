// Devices, with their textures, buffers and recorders.
#ifndef CLSL_LIBRARY_RESOURCES_H
#define CLSL_LIBRARY_RESOURCES_H

#include "handles.h"

#include <pthread.h>

enum { LIB_MAX_FRAMES_IN_FLIGHT = 16 };

// The commands of one recorder, and a hold on what they use.
typedef struct lib_recorder {
    lib_object object;
    struct lib_recorder *next;
    gpu_command_buffer *commands;
    uint32_t width, height;
} lib_recorder;

struct lib_device {
    lib_object object;
    gpu_device *gpu;
    uint32_t frames_in_flight; // 0 unless it is an application's
    bool is_queue_free;        // clsl may use it at any time
    _Atomic uint64_t frame;    // how many have begun
    clsl_moment moment;
    pthread_mutex_t lock; // over the recorders
    lib_recorder *recorders[LIB_MAX_FRAMES_IN_FLIGHT];
};

// A texture, a sampler or a buffer.
typedef struct lib_resource {
    lib_object object;
    void *gpu;
    bool wrapped; // it is the application's
} lib_resource;

// Each of these two takes over the reference in its first argument, even if it fails.
bool lib_add_device(gpu_device *gpu, uint32_t frames_in_flight, bool is_queue_free,
                    clsl_device *handle);
bool lib_add_resource(lib_resource resource, lib_device *device, lib_kind kind, uint64_t *id);
// Null after an error, as it is for one that is the application's.
lib_resource *lib_find_own_resource(uint64_t id, lib_kind kind);
bool lib_find_indirect(const clsl_indirect *given, gpu_indirect *found);
void lib_free_recorders(lib_recorder **list);

#endif
