// Running on a device that an application owns, and recording into its command buffers.
#ifndef GPU_GUEST_H
#define GPU_GUEST_H

#include "bound.h"
#include "gpu.h"

#include <vulkan/vulkan_core.h>

// Chained in this order, ready to be VkDeviceCreateInfo's pNext. Do not copy it.
typedef struct gpu_features {
    VkPhysicalDeviceFeatures2 core;
    VkPhysicalDeviceVulkan11Features v11;
    VkPhysicalDeviceVulkan12Features v12;
    VkPhysicalDeviceVulkan13Features v13;
} gpu_features;

typedef struct gpu_host {
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    // For making and reading textures and buffers, and running command buffers. The application
    // must not use the queue during such a call.
    VkQueue queue;
    uint32_t queue_family;
    const void *features; // the chain that it was made with; null for gpu_wanted_features but v11
    void (*lock_queue)(void *data),
        (*unlock_queue)(void *data); // if not null, in place of that rule
    void *queue_data;
} gpu_host;

// Fills in the features that programs may need, as far as the device has them.
bool gpu_wanted_features(VkInstance instance, VkPhysicalDevice physical_device,
                         gpu_features *features, gpu_error *error);

// The host's objects must outlive the result and all that is made from it.
gpu_device *gpu_device_adopt(const gpu_host *host, gpu_error *error);

// An application's resources, which can only be set on a pipeline. The texture has no size.
gpu_buffer *gpu_buffer_adopt(gpu_device *device, VkBuffer handle, size_t size, gpu_error *error);
gpu_texture *gpu_texture_adopt(gpu_device *device, const gpu_texture_desc *desc,
                               const VkDescriptorImageInfo *image, gpu_error *error);

gpu_sampler *gpu_sampler_adopt(gpu_device *device, VkSampler handle, gpu_error *error);

// Replaces the formats of the pipeline's state with those of the application's attachments.
bool gpu_pipeline_set_attachments(gpu_pipeline *pipeline,
                                  const VkPipelineRenderingCreateInfo *attachments,
                                  gpu_error *error);

// A command buffer that records into `handle`. It keeps alive all that its commands use, old PSOs
// included, so end it only when they have finished running.
gpu_command_buffer *gpu_command_buffer_adopt(gpu_device *device, VkCommandBuffer handle,
                                             gpu_error *error);

// Draws inside a dynamic rendering that the caller has begun, with the caller's viewport and
// scissor. What the last draw bound is not bound again, so call gpu_command_buffer_forget after
// binding anything by hand.
bool gpu_record_range(gpu_command_buffer *commands, gpu_pipeline *pipeline, const clsl_range *range,
                      gpu_error *error);
bool gpu_record_indirect(gpu_command_buffer *commands, gpu_pipeline *pipeline,
                         const gpu_indirect *indirect, gpu_error *error);
bool gpu_bind(gpu_command_buffer *commands, gpu_pipeline *pipeline,
              gpu_error *error);                               // and no more
void gpu_command_buffer_barrier(gpu_command_buffer *commands); // over all memory
void gpu_command_buffer_forget(gpu_command_buffer *commands);

// For gpu_redraw. Each lasts as long as its owner.
gpu_bound *gpu_command_buffer_bound(gpu_command_buffer *commands);
const gpu_changes *gpu_pipeline_changes(const gpu_pipeline *pipeline);

// Sets the viewport and the scissor as gpu_draw does.
void gpu_record_viewport(gpu_command_buffer *commands, uint32_t width, uint32_t height);

#endif
