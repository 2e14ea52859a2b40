// Command buffers. Each draw, dispatch and copy begins with one barrier over all memory, so nothing
// tracks the state of a resource.
#ifndef GPU_COMMAND_BUFFER_H
#define GPU_COMMAND_BUFFER_H

#include "bound.h"
#include "device.h"
#include "memory.h"

// A command buffer fills these in order, and starts again from the first when it is reused.
typedef struct gpu_uniform_page {
    struct gpu_uniform_page *next;
    gpu_block block;
    uint32_t used;
} gpu_uniform_page;

typedef struct gpu_descriptor_page {
    struct gpu_descriptor_page *next;
    VkDescriptorPool pool;
    uint32_t sets_used;
    uint32_t used[GPU_BINDING_KINDS], room[GPU_BINDING_KINDS]; // descriptors of each kind
} gpu_descriptor_page;

struct gpu_command_buffer {
    gpu_device *device;
    gpu_command_buffer *next_idle;
    uint64_t serial;        // new with each use
    VkCommandBuffer handle; // its own or an application's
    const gpu_pso *bound_pso;
    gpu_bound bound;

    VkCommandPool pool;
    VkCommandBuffer own_handle;
    VkFence fence;
    gpu_block staging;
    gpu_uniform_page *uniform_pages, *uniform_page;
    gpu_descriptor_page *descriptor_pages, *descriptor_page;
    void **kept;
    size_t kept_count, kept_capacity;
};

// Holds a reference until the command buffer ends.
bool gpu_command_buffer_keep(gpu_command_buffer *commands, void *object, gpu_error *error);

// The halves of gpu_command_buffer_run. Submit with the queue locked. The semaphores may be null.
bool gpu_command_buffer_submit(gpu_command_buffer *commands, VkSemaphore wait, VkSemaphore signal,
                               gpu_error *error);
bool gpu_command_buffer_wait(gpu_command_buffer *commands, gpu_error *error);
void gpu_destroy_idle_command_buffers(gpu_device *device);

// scratch.c

// The first begins a command buffer with `size` bytes of staging memory, copied from `upload`. The
// second runs a command buffer, copies that memory to `download`, and ends it. Either pointer may
// be null.
gpu_command_buffer *gpu_command_buffer_begin_staged(gpu_device *device, const void *upload,
                                                    size_t size, gpu_error *error);
bool gpu_command_buffer_finish(gpu_command_buffer *commands, void *download, size_t size,
                               gpu_error *error);

// Copies bytes into commands->uniform_page, which may be a new one afterwards.
bool gpu_scratch_uniforms(gpu_command_buffer *commands, const void *bytes, uint32_t size,
                          uint32_t *offset, gpu_error *error);
bool gpu_scratch_set(gpu_command_buffer *commands, VkDescriptorSetLayout layout,
                     const uint32_t counts[GPU_BINDING_KINDS], VkDescriptorSet *set,
                     gpu_error *error);
bool gpu_scratch_reset(gpu_command_buffer *commands, gpu_error *error);
void gpu_scratch_destroy(gpu_command_buffer *commands);

#endif
