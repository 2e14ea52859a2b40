// A device, and what it keeps for all that is made on it.
#ifndef GPU_DEVICE_H
#define GPU_DEVICE_H

#include "enums.h"
#include "guest.h"
#include "instance.h"
#include "limits.h"
#include "object.h"

#include <pthread.h>

typedef struct gpu_pso gpu_pso;

// That a thread is building the PSO for a key.
typedef struct gpu_claim {
    struct gpu_claim *next;
    gpu_hash key;
} gpu_claim;

struct gpu_device {
    gpu_object object;
    gpu_instance instance;
    VkPhysicalDevice physical;
    VkDevice handle;
    struct VolkDeviceTable vk;
    char choice[VK_MAX_PHYSICAL_DEVICE_NAME_SIZE]; // by which it was opened; empty for the best
    bool adopted, has_swapchains;
    atomic_bool lost;

    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceVulkan11Properties properties11;
    VkPhysicalDeviceVulkan13Properties properties13;
    VkPhysicalDeviceMemoryProperties memory;
    gpu_features features;
    bool trusts_host; // for the features that clsl knows nothing of
    VkFormatFeatureFlags format_features[CLSL_FORMAT_COUNT];
    _Atomic uint64_t allocations, allocated_bytes, pipelines_built, pipelines_recalled;
    bool has_pipeline_cache;
    gpu_pipeline_cache pipeline_cache; // as it was when the device was opened

    pthread_mutex_t queue_lock;
    VkQueue queue;
    uint32_t queue_family;
    gpu_host host; // of one that was adopted

    pthread_mutex_t attachment_lock; // over what draws leave with their textures

    // What the device keeps holds no reference to it.
    pthread_mutex_t kept_lock;
    gpu_command_buffer *idle_command_buffers;
    gpu_pso *psos[GPU_KEPT_PSOS]; // the latest used first
    gpu_claim *claims;
    pthread_cond_t claim_ended;
    VkSampler samplers[GPU_FILTER_COUNT][GPU_WRAP_COUNT][GPU_MAX_ANISOTROPY][GPU_COMPARE_COUNT];
};

static inline uint32_t gpu_uniform_alignment(const gpu_device *device) {
    return (uint32_t)device->properties.limits.minUniformBufferOffsetAlignment;
}

void gpu_lock_queue(gpu_device *device);
void gpu_unlock_queue(gpu_device *device);
void gpu_wait_idle(gpu_device *device);

// Refuses `what`, which was made on `owner`, unless that is `device`.
bool gpu_check_owner(const gpu_device *device, const gpu_device *owner, const char *what,
                     gpu_error *error);

#endif
