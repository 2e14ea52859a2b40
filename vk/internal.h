// What the files of vk/ share.
//
// Two choices keep the rest small. Every image stays in the general layout, and every step of a
// batch begins with one barrier over all memory, so nothing tracks the state of a resource. And
// all memory that the host maps is coherent, which every device offers, so nothing is flushed.
#ifndef GPU_INTERNAL_H
#define GPU_INTERNAL_H

#include "loader.h"

#include "guest.h"
#include "texel.h"
#include "window.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

enum {
    GPU_MAX_SETS = 8,
    GPU_MAX_BINDINGS = 128,
    GPU_MAX_ATTRIBUTES = 32,
    GPU_MAX_ANISOTROPY = 16,
    GPU_MAX_UNIFORM_BYTES = 1 << 24,
    GPU_MAX_INSTRUCTIONS = 1000000,
    GPU_KEPT_STAGING_BYTES = 1 << 24,
    GPU_KEPT_PIPELINES = 32
};

static inline uint32_t gpu_min(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t gpu_max(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static inline uint32_t gpu_align(uint32_t size, uint32_t power_of_two) {
    return (size + power_of_two - 1) & ~(power_of_two - 1);
}

// error.c

void gpu_set_error(gpu_error *error, gpu_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
#define GPU_FAIL(error, ...) (gpu_set_error(error, __VA_ARGS__), false)

void *gpu_allocate(size_t size, gpu_error *error); // zeroed

// Whether the next call is to fail without being made, and with what.
bool gpu_fault_is_due(const gpu_device *device);
VkResult gpu_fault(const gpu_device *device);
bool gpu_check(gpu_device *device, VkResult result, const char *function, gpu_error *error);

// Every Vulkan call that has a result goes through one of these. `device` may be null.
#define GPU_RESULT(device, call) (gpu_fault_is_due(device) ? gpu_fault(device) : (call))
#define GPU_CALL_IN(table, device, error, function, ...)                                           \
    gpu_check(device, GPU_RESULT(device, (table).function(__VA_ARGS__)), #function, error)
#define GPU_CALL(device, error, ...) GPU_CALL_IN((device)->vk, device, error, __VA_ARGS__)

// A failed call leaves its handle undefined; this leaves it null, which is safe to destroy.
#define GPU_CREATE(device, error, function, info, result)                                          \
    (GPU_CALL(device, error, function, (device)->handle, info, NULL, result) ||                    \
     (*(result) = VK_NULL_HANDLE, false))

// object.c

// The first member of all that is counted.
typedef struct gpu_object {
    atomic_uint references;
    void (*destroy)(void *object);
} gpu_object;

void *gpu_object_create(size_t size, void (*destroy)(void *object), gpu_error *error);
uint64_t gpu_next_serial(void);

// instance.c

#define GPU_INSTANCE_FUNCTIONS(X)                                                                  \
    X(vkCreateDebugUtilsMessengerEXT)                                                              \
    X(vkCreateDevice)                                                                              \
    X(vkDestroyDebugUtilsMessengerEXT)                                                             \
    X(vkDestroyInstance)                                                                           \
    X(vkDestroySurfaceKHR)                                                                         \
    X(vkEnumerateDeviceExtensionProperties)                                                        \
    X(vkEnumeratePhysicalDevices)                                                                  \
    X(vkGetDeviceProcAddr)                                                                         \
    X(vkGetPhysicalDeviceFeatures2)                                                                \
    X(vkGetPhysicalDeviceFormatProperties)                                                         \
    X(vkGetPhysicalDeviceImageFormatProperties)                                                    \
    X(vkGetPhysicalDeviceMemoryProperties)                                                         \
    X(vkGetPhysicalDeviceProperties)                                                               \
    X(vkGetPhysicalDeviceProperties2)                                                              \
    X(vkGetPhysicalDeviceQueueFamilyProperties)                                                    \
    X(vkGetPhysicalDeviceSurfaceCapabilitiesKHR)                                                   \
    X(vkGetPhysicalDeviceSurfaceFormatsKHR)                                                        \
    X(vkGetPhysicalDeviceSurfacePresentModesKHR)                                                   \
    X(vkGetPhysicalDeviceSurfaceSupportKHR)

// volk has a table for each device but only one for instances, and an application's may live
// beside ours.
typedef struct gpu_instance {
    VkInstance handle;
    VkDebugUtilsMessengerEXT messenger;
    bool has_surfaces;
    PFN_vkGetInstanceProcAddr vkGetInstanceProcAddr;
    PFN_vkCreateInstance vkCreateInstance;
    PFN_vkEnumerateInstanceExtensionProperties vkEnumerateInstanceExtensionProperties;
#define GPU_DECLARE(name) PFN_##name name;
    GPU_INSTANCE_FUNCTIONS(GPU_DECLARE)
#undef GPU_DECLARE
} gpu_instance;

// Destroy the instance even if this fails.
bool gpu_instance_create(gpu_instance *instance, gpu_error *error);
bool gpu_instance_adopt(gpu_instance *instance, VkInstance handle, gpu_error *error);
void gpu_instance_destroy(gpu_instance *instance);

// Keeps those of `names` that `physical` offers or, if that is null, that an instance may have.
bool gpu_find_extensions(const gpu_instance *instance, VkPhysicalDevice physical,
                         const char **names, uint32_t *name_count, gpu_error *error);

// choice.c

bool gpu_find_devices(const gpu_instance *instance, VkPhysicalDevice handles[GPU_MAX_DEVICES],
                      gpu_device_list *list, gpu_error *error);
bool gpu_find_queue_family(const gpu_instance *instance, VkPhysicalDevice physical,
                           uint32_t *family);

// device.c

typedef struct gpu_pipeline gpu_pipeline;

struct gpu_device {
    gpu_object object;
    gpu_instance instance;
    VkPhysicalDevice physical;
    VkDevice handle;
    struct VolkDeviceTable vk;
    bool adopted, has_swapchains;
    atomic_bool lost;

    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceVulkan11Properties properties11;
    VkPhysicalDeviceVulkan13Properties properties13;
    VkPhysicalDeviceMemoryProperties memory;
    gpu_features features;
    VkFormatFeatureFlags format_features[CLSL_FORMAT_COUNT];
    _Atomic uint64_t allocations, allocated_bytes, pipelines_built, pipelines_recalled;
    bool is_archived;
    gpu_archive archive; // as it was when the device was opened

    pthread_mutex_t queue_lock;
    VkQueue queue;
    uint32_t queue_family;

    pthread_mutex_t attachment_lock; // over what draws leave with their textures

    // What the device keeps holds no reference to it.
    pthread_mutex_t kept_lock;
    gpu_batch *idle_batches;
    gpu_pipeline *pipelines[GPU_KEPT_PIPELINES]; // the latest used first
    VkSampler samplers[GPU_FILTER_COUNT][GPU_WRAP_COUNT][GPU_MAX_ANISOTROPY][2];
};

static inline uint32_t gpu_uniform_alignment(const gpu_device *device) {
    return (uint32_t)device->properties.limits.minUniformBufferOffsetAlignment;
}

void gpu_wait_idle(gpu_device *device);

// Refuses `what`, which was made on `owner`, unless that is `device`.
bool gpu_check_owner(const gpu_device *device, const gpu_device *owner, const char *what,
                     gpu_error *error);

// needs.c

// A stage's inputs or its outputs. Built-in ones have components, but no location.
typedef struct gpu_traffic {
    uint64_t locations, components, patch_components;
} gpu_traffic;

typedef struct gpu_needs {
    uint32_t capabilities[64], capability_count;
    uint32_t output_vertices, invocations;
    uint64_t instructions; // with every call written out; it stops counting far past the limit
    gpu_traffic inputs, outputs;
} gpu_needs;

// `code` must be valid SPIR-V.
bool gpu_read_needs(clsl_code code, clsl_stage stage, gpu_needs *needs, gpu_error *error);

// limits.c

bool gpu_check_program(const gpu_device *device, const clsl_compiled *program, gpu_error *error);
bool gpu_check_limit(const gpu_device *device, const char *what, uint64_t wanted, uint64_t most,
                     gpu_error *error);
uint64_t gpu_largest_resource(const gpu_device *device);

// memory.c

typedef enum gpu_place {
    GPU_ON_DEVICE,
    GPU_FOR_UNIFORMS, // mapped; on the device if it can be
    GPU_FOR_STAGING   // mapped; cached if it can be
} gpu_place;

typedef struct gpu_memory {
    VkDeviceMemory handle;
    VkDeviceSize size;
} gpu_memory;

// A VkBuffer with memory of its own.
typedef struct gpu_block {
    VkBuffer handle;
    gpu_memory memory;
    VkDeviceSize size;
    uint8_t *mapped;
} gpu_block;

bool gpu_memory_allocate(gpu_device *device, const VkMemoryRequirements *needs, gpu_place place,
                         gpu_memory *memory, gpu_error *error);
void gpu_memory_free(gpu_device *device, gpu_memory *memory);
bool gpu_block_create(gpu_device *device, VkDeviceSize size, gpu_place place, gpu_block *block,
                      gpu_error *error);
void gpu_block_destroy(gpu_device *device, gpu_block *block);

// buffer.c

struct gpu_buffer {
    gpu_object object;
    gpu_device *device;
    gpu_block block;
};

// texture.c

struct gpu_texture {
    gpu_object object;
    gpu_device *device;
    gpu_texture_desc desc; // with `layers` at least 1
    uint32_t levels, samples;
    VkImage image;
    gpu_memory memory;
    VkImageView sampled_view; // every level
    VkImageView base_view;    // level 0, to draw or store into

    // Only an application's texture has these. It has no image here, and may have no sampler.
    VkImageLayout layout;
    VkSampler sampler;

    // What draws leave for a later one to draw over.
    gpu_texture *multisampled, *depth;
    _Atomic uint32_t drawn_samples; // 0 while the texture is all zeros
    bool depth_is_current;
};

VkFormat gpu_vulkan_format(clsl_format format);
VkImageSubresourceRange gpu_texture_range(const gpu_texture *texture);
gpu_texture *gpu_attachment_create(const gpu_texture *like, clsl_format format, uint32_t samples,
                                   gpu_error *error);

// transfer.c

bool gpu_texture_fill(gpu_texture *texture, const void *texels, size_t size, gpu_error *error);
void gpu_record_mipmaps(gpu_batch *batch, const gpu_texture *texture);
void gpu_record_stretch(gpu_batch *batch, const gpu_texture *from, VkImage to, VkExtent2D extent);
void gpu_record_layout(gpu_batch *batch, VkImage image, VkImageSubresourceRange range,
                       VkImageLayout from, VkImageLayout to);

// image_file.c

// stb's realloc.
void *gpu_image_grow(void *memory, size_t size);

// sampler.c

bool gpu_can_filter(const gpu_texture *texture);
bool gpu_sampler_for(const gpu_texture *texture, bool compares, VkSampler *sampler,
                     gpu_error *error);
void gpu_destroy_samplers(gpu_device *device);

// batch.c

// A batch fills these in order, and starts again from the first when it is reused.
typedef struct gpu_uniform_page {
    struct gpu_uniform_page *next;
    gpu_block block;
    uint32_t used;
} gpu_uniform_page;

typedef struct gpu_descriptor_page {
    struct gpu_descriptor_page *next;
    VkDescriptorPool pool;
    uint32_t sets_used, descriptors_used;
} gpu_descriptor_page;

struct gpu_batch {
    gpu_device *device;
    gpu_batch *next_idle;
    uint64_t serial;          // new with each use
    VkCommandBuffer commands; // its own or an application's
    uint64_t bound_version;   // of the job whose pipeline and vertices are bound
    const gpu_pipeline *bound_pipeline;
    uint64_t bound_buffer_writes, bound_push_writes; // as that job's were
    uint32_t checked_count, checked_instances;       // that it is known to have inputs for

    VkCommandPool pool;
    VkCommandBuffer own_commands;
    VkFence fence;
    gpu_block staging;
    gpu_uniform_page *uniform_pages, *uniform_page;
    gpu_descriptor_page *descriptor_pages, *descriptor_page;
    void **kept;
    size_t kept_count, kept_capacity;
};

// Holds a reference until the batch ends.
bool gpu_batch_keep(gpu_batch *batch, void *object, gpu_error *error);
void gpu_batch_barrier(gpu_batch *batch);

// As gpu_batch_run. The semaphores may be null.
bool gpu_batch_submit(gpu_batch *batch, VkSemaphore wait, VkSemaphore signal, gpu_error *error);
void gpu_destroy_idle_batches(gpu_device *device);

// scratch.c

// The first begins a batch with `size` bytes of staging memory, copied from `upload`. The second
// runs a batch, copies that memory to `download`, and ends it. Either pointer may be null.
gpu_batch *gpu_batch_begin_staged(gpu_device *device, const void *upload, size_t size,
                                  gpu_error *error);
bool gpu_batch_finish(gpu_batch *batch, void *download, size_t size, gpu_error *error);

// Copies bytes into batch->uniform_page, which may be a new one afterwards.
bool gpu_scratch_uniforms(gpu_batch *batch, const void *bytes, uint32_t size, uint32_t *offset,
                          gpu_error *error);
bool gpu_scratch_sets(gpu_batch *batch, const gpu_pipeline *pipeline, uint32_t descriptor_count,
                      VkDescriptorSet *sets, gpu_error *error);
bool gpu_scratch_reset(gpu_batch *batch, gpu_error *error);
void gpu_scratch_destroy(gpu_batch *batch);

// job.c

// All that shapes a pipeline but code and constants. It is hashed, so it has no padding.
typedef struct gpu_fixed_state {
    uint32_t topology, depth_test, depth_read_only, blend, cull, samples;
    uint32_t color_count;
    VkFormat color_formats[GPU_MAX_COLORS];
    VkFormat depth_format, stencil_format;
    VkVertexInputBindingDescription streams[GPU_MAX_ATTRIBUTES];      // by input
    VkVertexInputAttributeDescription attributes[GPU_MAX_ATTRIBUTES]; // by location
} gpu_fixed_state;

typedef struct gpu_slot {
    void *resource;    // a buffer or texture
    VkSampler sampler; // of a texture
    uint32_t offset;   // of a uniform buffer, in the job's values
} gpu_slot;

struct gpu_job {
    gpu_object object;
    gpu_device *device;
    const clsl_compiled *program;
    gpu_hash program_hash;
    uint64_t version; // new whenever more than a value has changed

    gpu_fixed_state state;
    gpu_pipeline *pipeline; // null until prepared

    // The uniform buffers, then the push constants, then a word for each uniform that is used if it
    // is a specialisation constant.
    uint8_t *values;
    uint32_t push_offset, constants_offset;
    uint32_t uniform_buffer_count;
    uint64_t buffer_writes, push_writes; // how often a value in each has been set
    bool *given;                         // by uniform

    gpu_slot slots[GPU_MAX_BINDINGS];
    gpu_buffer *inputs[GPU_MAX_ATTRIBUTES];
    VkDeviceSize input_offsets[GPU_MAX_ATTRIBUTES];
    uint32_t input_lengths[GPU_MAX_ATTRIBUTES]; // in elements
    gpu_buffer *indices;

    uint64_t kept_batch, kept_version; // the batch that last took hold of all this, and when

    // Good for as long as the batch, the version and the page of uniforms are the same.
    VkDescriptorSet sets[GPU_MAX_SETS];
    uint64_t sets_batch, sets_version;
    const gpu_uniform_page *sets_page;
};

static inline bool gpu_job_has_stage(const gpu_job *job, clsl_stage stage) {
    return (job->program->layout.stages & 1U << stage) != 0;
}

// Call after any change but that of a value.
void gpu_job_changed(gpu_job *job, bool needs_new_pipeline);

// Trades the reference to `held` for one to `object`, which it returns.
void *gpu_job_replace(gpu_job *job, void *held, void *object);
bool gpu_job_check_uniforms(const gpu_job *job, gpu_error *error);

// state.c

bool gpu_job_check_inputs(const gpu_job *job, gpu_error *error);
bool gpu_job_default_state(gpu_job *job, gpu_error *error); // unless it has one

// The type of a fragment output, or null if there is none at `location`.
const clsl_layout *gpu_job_output(const gpu_job *job, uint32_t location);

// pipeline.c

struct gpu_pipeline {
    gpu_object object;
    gpu_device *device; // which its holders keep alive
    gpu_hash key;
    VkPipeline handle;
    VkPipelineCache driver_cache; // null unless the device is archived
    VkPipelineBindPoint bind_point;
    VkPipelineLayout layout;
    VkShaderStageFlags push_stages;
    uint32_t set_count;
    VkDescriptorSetLayout set_layouts[GPU_MAX_SETS];
};

VkShaderStageFlags gpu_vulkan_stages(uint32_t stages);
VkDescriptorType gpu_descriptor_type(clsl_binding_kind kind);
gpu_pipeline *gpu_pipeline_build(const gpu_job *job, gpu_hash key, gpu_error *error);

// graphics.c

bool gpu_create_graphics_pipeline(const gpu_job *job, VkGraphicsPipelineCreateInfo info,
                                  gpu_pipeline *pipeline, gpu_error *error);

// archive.c

bool gpu_create_driver_cache(gpu_pipeline *pipeline, gpu_error *error);

// cache.c

gpu_hash gpu_mix(gpu_hash hash, const void *bytes, size_t size);
gpu_hash gpu_hash_program(const clsl_compiled *program);

// draw.c

bool gpu_check_draw(const gpu_batch *batch, gpu_job *job, uint32_t count, uint32_t instances,
                    gpu_error *error);

// bind.c

// Whether the job has all that it needs, its pipeline included.
bool gpu_job_ready(const gpu_batch *batch, gpu_job *job, gpu_error *error);
bool gpu_bind(gpu_batch *batch, gpu_job *job, gpu_error *error);

// Brings the mipmaps of the job's writable images up to date.
void gpu_record_image_mipmaps(gpu_batch *batch, const gpu_job *job);

// swapchain.c

typedef struct gpu_swapchain gpu_swapchain;

// Takes over `surface`, even if it fails.
gpu_swapchain *gpu_swapchain_create(gpu_device *device, VkSurfaceKHR surface, gpu_error *error);
void gpu_swapchain_destroy(gpu_swapchain *swapchain);
bool gpu_swapchain_present(gpu_swapchain *swapchain, gpu_texture *picture, VkExtent2D size,
                           gpu_error *error);

// main_thread.c

typedef bool gpu_main_task(void *data, gpu_error *error);

// Has the main thread run `task`, with GLFW ready, and waits. That thread goes on handling events
// for as long as the `window_change`s of the tasks that succeeded add up to more than 0.
bool gpu_on_main_thread(gpu_main_poster *post, gpu_main_task *task, void *data, int window_change,
                        gpu_error *error);
bool gpu_glfw_failure(const char *what, gpu_error *error);

#endif
