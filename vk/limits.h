// The limits of vk/ itself, and checks against those of a device.
#ifndef GPU_LIMITS_H
#define GPU_LIMITS_H

#include "gpu.h"

enum {
    GPU_MAX_SETS = 8,
    GPU_MAX_BINDINGS = 128,
    GPU_MAX_ARRAY_LENGTH = 1 << 20,
    GPU_MAX_ATTRIBUTES = 32,
    GPU_MAX_ANISOTROPY = 16,
    GPU_MAX_UNIFORM_BYTES = 1 << 24,
    GPU_MAX_INSTRUCTIONS = 1000000,
    GPU_KEPT_STAGING_BYTES = 1 << 24,
    GPU_KEPT_PSOS = 32
};

bool gpu_check_limit(const gpu_device *device, const char *what, uint64_t wanted, uint64_t most,
                     gpu_error *error);
// Fails with "The USER needs NAME" unless it is met.
bool gpu_check_feature(const gpu_device *device, const char *user, bool is_met, const char *name,
                       gpu_error *error);
// `counts` has the number of descriptors in each binding.
bool gpu_check_descriptors(const gpu_device *device, const clsl_interface *program,
                           const uint32_t *counts, gpu_error *error);
uint64_t gpu_largest_resource(const gpu_device *device);

#endif
