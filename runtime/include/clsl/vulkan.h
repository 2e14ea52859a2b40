// clsl in an application's own Vulkan 1.3 renderer. You keep the device, the attachments, the
// command buffers and their submission; clsl makes pipelines, layouts and descriptor sets, and
// records draws. The rules at the top of <clsl/clsl.h> hold here too.
//
//     wait for the frame that was begun `frames_in_flight` frames ago
//     clsl_vk_begin_frame(device, &moment);
//     vkBeginCommandBuffer, vkCmdBeginRendering
//     clsl_vk_make_recorder(device, &desc, &recorder);
//     for each thing: clsl_set_slot(slot, ...); clsl_vk_draw(recorder, pipeline, 0, 0);
//     vkCmdEndRendering, vkEndCommandBuffer, vkQueueSubmit
#ifndef CLSL_VULKAN_H
#define CLSL_VULKAN_H

#include "clsl.h"

#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

// The instance's apiVersion must be at least 1.3, and the device needs no extension. It needs these
// features, which every Vulkan 1.3 device has:
//     robustBufferAccess, robustImageAccess, dynamicRendering, synchronization2, maintenance4,
//     shaderDemoteToHelperInvocation, shaderTerminateInvocation,
//     shaderZeroInitializeWorkgroupMemory
// Others are needed only by what uses them, such as geometryShader, samplerAnisotropy,
// textureCompressionBC, multiDrawIndirect, and those for indexing arrays of textures.
typedef struct clsl_vk_features {
    VkPhysicalDeviceFeatures2 core;
    VkPhysicalDeviceVulkan12Features v12;
    VkPhysicalDeviceVulkan13Features v13;
} clsl_vk_features;

// Overwrites `features` with all of those that the device offers, chained in order, apart from
// shaderDrawParameters, which `(draw-index)` needs. Turn on any others of your own, hang your
// structs on v13.pNext, and give &features->core, uncopied, as VkDeviceCreateInfo's pNext.
// It needs no clsl_start.
CLSL_API clsl_status clsl_vk_fill_features(VkInstance instance, VkPhysicalDevice physical_device,
                                           clsl_vk_features *features);

typedef struct clsl_vk_device_desc {
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    // For graphics and compute. clsl submits to it only inside the calls that make, write and read
    // textures and buffers, clsl_draw and clsl_dispatch. Do not use it during one of those.
    VkQueue queue;
    uint32_t queue_family;
    uint32_t frames_in_flight; // up to 16; 3 by default. Too many only costs memory.
    // The chain that the device was made with: its VkDeviceCreateInfo's pNext, which has a
    // VkPhysicalDeviceFeatures2. clsl then keeps to those features, and lets a GLSL stage use any
    // that it does not know of. Null stands for what clsl_vk_fill_features gives.
    const void *features;
    // With these, clsl may use the queue at any time and on any thread, and holds your lock while
    // it does. Take it whenever you use the queue yourself. A scene needs them.
    void (*lock_queue)(void *data), (*unlock_queue)(void *data);
    void *queue_data;
} clsl_vk_device_desc;

// Gives a handle that works wherever one from clsl_open_device does. Destroy it, or call
// clsl_stop, after your last frame has finished and before you destroy the VkDevice.
CLSL_API clsl_status clsl_vk_adopt_device(const clsl_vk_device_desc *desc, clsl_device *device);

// Your own resources, as handles to set on a pipeline. clsl never destroys, reads or writes them,
// and never changes a layout. They must outlive the frames that use them.

// The buffer has the usage that you put it to: storage, vertices, indices or indirect commands.
CLSL_API clsl_status clsl_vk_wrap_buffer(clsl_device device, VkBuffer handle, size_t size,
                                         clsl_buffer *buffer);

typedef struct clsl_vk_texture_desc {
    VkImageView view;
    VkSampler sampler;    // by default, trilinear and repeating
    VkImageLayout layout; // SHADER_READ_ONLY_OPTIMAL by default; a storage image needs GENERAL
    clsl_texture_shape shape;
    clsl_format format; // matters only for a storage image, for integers, and for depths
} clsl_vk_texture_desc;

CLSL_API clsl_status clsl_vk_wrap_texture(clsl_device device, const clsl_vk_texture_desc *desc,
                                          clsl_texture *texture);

CLSL_API clsl_status clsl_vk_wrap_sampler(clsl_device device, VkSampler handle,
                                          clsl_sampler *sampler);

// The formats of the dynamic rendering that a pipeline draws in.
typedef struct clsl_vk_attachments {
    VkFormat colors[CLSL_MAX_COLORS]; // up to the last that is not VK_FORMAT_UNDEFINED
    VkFormat depth, stencil;
} clsl_vk_attachments;

// Makes a pipeline to record with. `attachments` is null for a compute program. The driver builds
// it now, or at its first draw if it has vertex inputs.
//
// After a redefinition, the thread that loaded it, or one of clsl's, has the driver build the new
// pipeline, which takes over from the next clsl_vk_begin_frame. If it needs a uniform or an input
// that has not been set, the old one carries on until it is, and one call warns of that.
CLSL_API clsl_status clsl_vk_make_pipeline(clsl_device device, const clsl_pipeline_desc *desc,
                                           const clsl_vk_attachments *attachments,
                                           clsl_pipeline *pipeline);

// Marks a frame boundary, at which no thread may be recording. By calling it you promise that the
// frame begun `frames_in_flight` calls ago has finished on the device: what only that frame still
// used, old pipelines included, is freed now. `moment` may be null for zeros.
CLSL_API clsl_status clsl_vk_begin_frame(clsl_device device, const clsl_moment *moment);

// Records into one command buffer, on one thread at a time, until the next clsl_vk_begin_frame
// destroys it. A frame may have many. Threads that record at once need a pipeline each.
typedef struct clsl_vk_recorder {
    uint64_t id;
} clsl_vk_recorder;

typedef struct clsl_vk_recorder_desc {
    VkCommandBuffer commands; // in the recording state
    // With a size, clsl sets a viewport and a scissor over that area, with clip y pointing up, and
    // supplies `resolution`. Without one, set both yourself.
    uint32_t width, height;
} clsl_vk_recorder_desc;

CLSL_API clsl_status clsl_vk_make_recorder(clsl_device device, const clsl_vk_recorder_desc *desc,
                                           clsl_vk_recorder *recorder);

// Draws, with the uniforms as they are now, inside a dynamic rendering that you have begun. `count`
// and `instances` are as in clsl_draw_desc. While only values change from one draw to the next, it
// takes no lock, and allocates only when the frame outgrows those before it.
CLSL_API clsl_status clsl_vk_draw(clsl_vk_recorder recorder, clsl_pipeline pipeline, uint32_t count,
                                  uint32_t instances);

// The same, of a part of the indices or vertices, or of what a buffer says.
CLSL_API clsl_status clsl_vk_draw_range(clsl_vk_recorder recorder, clsl_pipeline pipeline,
                                        const clsl_range *range);
CLSL_API clsl_status clsl_vk_draw_indirect(clsl_vk_recorder recorder, clsl_pipeline pipeline,
                                           const clsl_indirect *indirect);

// Dispatches, outside any rendering, after a barrier that waits for all earlier commands. The
// barrier between it and your own use of the results is yours to record. 0 groups stands for 1.
CLSL_API clsl_status clsl_vk_dispatch(clsl_vk_recorder recorder, clsl_pipeline pipeline, uint32_t x,
                                      uint32_t y, uint32_t z);

// The same, but with 0 groups nothing runs. The second reads the three from a buffer.
CLSL_API clsl_status clsl_vk_dispatch_groups(clsl_vk_recorder recorder, clsl_pipeline pipeline,
                                             uint32_t x, uint32_t y, uint32_t z);
CLSL_API clsl_status clsl_vk_dispatch_indirect(clsl_vk_recorder recorder, clsl_pipeline pipeline,
                                               clsl_buffer buffer, size_t offset);

// Records the next frame of a scene, outside any rendering, and stretches its picture over `into`,
// whose size it is drawn at. The pipeline is from clsl_make_pipeline, and the texture is clsl's
// own, for a later draw to read. If the recorder has no size, set your viewport and scissor again.
CLSL_API clsl_status clsl_vk_draw_scene(clsl_vk_recorder recorder, clsl_pipeline pipeline,
                                        clsl_texture into);

// Binds the pipeline, with its uniforms, inputs and indices as they are now, and no more. Record
// any draw or dispatch yourself after it, with barriers of your own.
CLSL_API clsl_status clsl_vk_bind(clsl_vk_recorder recorder, clsl_pipeline pipeline);

// A draw does not bind again what the last one bound. Call this after you have bound a pipeline,
// descriptor sets or vertex or index buffers yourself. It sets the viewport and scissor again too.
CLSL_API clsl_status clsl_vk_rebind(clsl_vk_recorder recorder);

#ifdef __cplusplus
}
#endif

#endif
