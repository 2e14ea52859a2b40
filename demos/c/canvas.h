// Stands in for an application's Vulkan renderer, so that the examples can keep to what concerns
// clsl. It has two frames in flight, and instead of a window each has an image that is read back.
#ifndef CANVAS_H
#define CANVAS_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <vulkan/vulkan_core.h>

#define VK(call) ((call) >= 0 ? (void)0 : ((void)fputs(#call " failed\n", stderr), exit(1)))
#define STYPE(name) .sType = VK_STRUCTURE_TYPE_##name

enum { CANVAS_SIDE = 128, CANVAS_FRAMES = 2, CANVAS_FORMAT = VK_FORMAT_R8G8B8A8_UNORM };

typedef struct canvas_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    void *bytes;
} canvas_buffer;

typedef struct canvas_frame {
    VkCommandBuffer commands;
    VkFence done;
    VkImage image;
    VkDeviceMemory memory;
    VkImageView view;
    canvas_buffer pixels;
} canvas_frame;

typedef struct canvas {
    VkInstance instance;
    VkPhysicalDevice physical;
    VkDevice device;
    uint32_t family;
    VkQueue queue;
    VkCommandPool pool;
    canvas_frame frames[CANVAS_FRAMES];
} canvas;

// Makes an instance, unless the canvas has one, and picks a discrete GPU if there is one.
static inline void canvas_find_device(canvas *c) {
    VkApplicationInfo about = {STYPE(APPLICATION_INFO), .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {STYPE(INSTANCE_CREATE_INFO), .pApplicationInfo = &about};
    if (!c->instance)
        VK(vkCreateInstance(&info, NULL, &c->instance));
    VkPhysicalDevice all[16];
    uint32_t count = 16;
    VK(vkEnumeratePhysicalDevices(c->instance, &count, all));
    VK(count > 0 ? VK_SUCCESS : VK_ERROR_INCOMPATIBLE_DRIVER);
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(all[i], &properties);
        if (i == 0 || properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU)
            c->physical = all[i];
    }
    VkQueueFamilyProperties families[16];
    count = 16;
    vkGetPhysicalDeviceQueueFamilyProperties(c->physical, &count, families);
    while (c->family + 1 < count && !(families[c->family].queueFlags & VK_QUEUE_GRAPHICS_BIT))
        c->family++;
}

static inline VkDeviceMemory canvas_allocate(const canvas *c, VkMemoryRequirements needs,
                                             VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(c->physical, &memory);
    VkMemoryAllocateInfo info = {STYPE(MEMORY_ALLOCATE_INFO), .allocationSize = needs.size};
    while (!(needs.memoryTypeBits >> info.memoryTypeIndex & 1) ||
           (memory.memoryTypes[info.memoryTypeIndex].propertyFlags & flags) != flags)
        info.memoryTypeIndex++;
    VkDeviceMemory handle;
    VK(vkAllocateMemory(c->device, &info, NULL, &handle));
    return handle;
}

static inline canvas_buffer canvas_make_buffer(const canvas *c, size_t size,
                                               VkBufferUsageFlags usage) {
    canvas_buffer buffer;
    VkMemoryRequirements needs;
    VkBufferCreateInfo info = {STYPE(BUFFER_CREATE_INFO), .size = size, .usage = usage};
    VK(vkCreateBuffer(c->device, &info, NULL, &buffer.handle));
    vkGetBufferMemoryRequirements(c->device, buffer.handle, &needs);
    buffer.memory = canvas_allocate(c, needs, VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    VK(vkBindBufferMemory(c->device, buffer.handle, buffer.memory, 0));
    VK(vkMapMemory(c->device, buffer.memory, 0, VK_WHOLE_SIZE, 0, &buffer.bytes));
    return buffer;
}

static inline void canvas_free_buffer(const canvas *c, canvas_buffer buffer) {
    vkDestroyBuffer(c->device, buffer.handle, NULL);
    vkFreeMemory(c->device, buffer.memory, NULL);
}

static inline void canvas_make_image(const canvas *c, canvas_frame *frame) {
    VkMemoryRequirements needs;
    VkImageCreateInfo image = {STYPE(IMAGE_CREATE_INFO),
                               .imageType = VK_IMAGE_TYPE_2D,
                               .format = (VkFormat)CANVAS_FORMAT,
                               .extent = {CANVAS_SIDE, CANVAS_SIDE, 1},
                               .mipLevels = 1,
                               .arrayLayers = 1,
                               .samples = VK_SAMPLE_COUNT_1_BIT,
                               .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                        VK_IMAGE_USAGE_SAMPLED_BIT |
                                        VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    VK(vkCreateImage(c->device, &image, NULL, &frame->image));
    vkGetImageMemoryRequirements(c->device, frame->image, &needs);
    frame->memory = canvas_allocate(c, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    VK(vkBindImageMemory(c->device, frame->image, frame->memory, 0));
    VkImageViewCreateInfo view = {STYPE(IMAGE_VIEW_CREATE_INFO), .image = frame->image,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = image.format,
                                  .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    VK(vkCreateImageView(c->device, &view, NULL, &frame->view));
}

// FEATURES is the chain of features to make the device with.
static inline void canvas_open(canvas *c, const void *features) {
    VkDeviceQueueCreateInfo queue = {STYPE(DEVICE_QUEUE_CREATE_INFO), .queueFamilyIndex = c->family,
                                     .queueCount = 1, .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo device = {STYPE(DEVICE_CREATE_INFO), .pNext = features,
                                 .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue};
    VK(vkCreateDevice(c->physical, &device, NULL, &c->device));
    vkGetDeviceQueue(c->device, c->family, 0, &c->queue);
    VkCommandPoolCreateInfo pool = {STYPE(COMMAND_POOL_CREATE_INFO), .queueFamilyIndex = c->family,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT};
    VK(vkCreateCommandPool(c->device, &pool, NULL, &c->pool));
    VkCommandBufferAllocateInfo commands = {STYPE(COMMAND_BUFFER_ALLOCATE_INFO),
                                            .commandPool = c->pool, .commandBufferCount = 1};
    VkFenceCreateInfo fence = {STYPE(FENCE_CREATE_INFO), .flags = VK_FENCE_CREATE_SIGNALED_BIT};
    for (canvas_frame *frame = c->frames; frame < c->frames + CANVAS_FRAMES; frame++) {
        VK(vkAllocateCommandBuffers(c->device, &commands, &frame->commands));
        VK(vkCreateFence(c->device, &fence, NULL, &frame->done));
        canvas_make_image(c, frame);
        frame->pixels = canvas_make_buffer(c, (size_t)4 * CANVAS_SIDE * CANVAS_SIDE,
                                           VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    }
}

static inline void canvas_barrier(const canvas_frame *frame, VkImageLayout from) {
    VkMemoryBarrier memory = {STYPE(MEMORY_BARRIER), .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                              .dstAccessMask =
                                  VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    VkImageMemoryBarrier image = {STYPE(IMAGE_MEMORY_BARRIER),
                                  .srcAccessMask = memory.srcAccessMask,
                                  .dstAccessMask = memory.dstAccessMask,
                                  .oldLayout = from,
                                  .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                  .image = frame->image,
                                  .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    vkCmdPipelineBarrier(frame->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &memory, 0, NULL, 1, &image);
}

// Waits for frame NUMBER, or for the last one that had the same place.
static inline canvas_frame *canvas_wait(canvas *c, int number) {
    canvas_frame *frame = &c->frames[number % CANVAS_FRAMES];
    VK(vkWaitForFences(c->device, 1, &frame->done, VK_TRUE, UINT64_MAX));
    return frame;
}

static inline VkCommandBuffer canvas_begin_commands(canvas *c, int number) {
    VkCommandBuffer commands = canvas_wait(c, number)->commands;
    VK(vkBeginCommandBuffer(commands,
                            &(VkCommandBufferBeginInfo){STYPE(COMMAND_BUFFER_BEGIN_INFO)}));
    return commands;
}

static inline void canvas_begin_rendering(const canvas *c, int number) {
    const canvas_frame *frame = &c->frames[number % CANVAS_FRAMES];
    canvas_barrier(frame, VK_IMAGE_LAYOUT_UNDEFINED);
    VkRenderingAttachmentInfo color = {STYPE(RENDERING_ATTACHMENT_INFO), .imageView = frame->view,
                                       .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                       .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
    VkRenderingInfo info = {STYPE(RENDERING_INFO), .renderArea.extent = {CANVAS_SIDE, CANVAS_SIDE},
                            .layerCount = 1, .colorAttachmentCount = 1,
                            .pColorAttachments = &color};
    vkCmdBeginRendering(frame->commands, &info);
}

// Ends the rendering and submits the frame, without waiting for it.
static inline void canvas_submit(const canvas *c, int number) {
    const canvas_frame *frame = &c->frames[number % CANVAS_FRAMES];
    VkBufferImageCopy copy = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                              .imageExtent = {CANVAS_SIDE, CANVAS_SIDE, 1}};
    vkCmdEndRendering(frame->commands);
    canvas_barrier(frame, VK_IMAGE_LAYOUT_GENERAL);
    vkCmdCopyImageToBuffer(frame->commands, frame->image, VK_IMAGE_LAYOUT_GENERAL,
                           frame->pixels.handle, 1, &copy);
    canvas_barrier(frame, VK_IMAGE_LAYOUT_GENERAL);
    VK(vkEndCommandBuffer(frame->commands));
    VK(vkResetFences(c->device, 1, &frame->done));
    VkSubmitInfo submit = {STYPE(SUBMIT_INFO), .commandBufferCount = 1,
                           .pCommandBuffers = &frame->commands};
    VK(vkQueueSubmit(c->queue, 1, &submit, frame->done));
}

// 0xRRGGBB, from frame NUMBER once it has finished.
static inline uint32_t canvas_pixel(canvas *c, int number, size_t x, size_t y) {
    const uint8_t *pixel = canvas_wait(c, number)->pixels.bytes;
    pixel += 4 * (y * CANVAS_SIDE + x);
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

// Prints a pixel, and tells whether it is as it should be.
static inline bool canvas_expect(canvas *c, int number, size_t x, size_t y, uint32_t wanted) {
    uint32_t got = canvas_pixel(c, number, x, y);
    printf("frame %d at (%zu, %zu): %06x%s\n", number, x, y, got, got == wanted ? "" : ", wrong");
    return got == wanted;
}

static inline void canvas_close(canvas *c) {
    VK(vkDeviceWaitIdle(c->device));
    for (canvas_frame *frame = c->frames; frame < c->frames + CANVAS_FRAMES; frame++) {
        vkDestroyFence(c->device, frame->done, NULL);
        vkDestroyImageView(c->device, frame->view, NULL);
        vkDestroyImage(c->device, frame->image, NULL);
        vkFreeMemory(c->device, frame->memory, NULL);
        canvas_free_buffer(c, frame->pixels);
    }
    vkDestroyCommandPool(c->device, c->pool, NULL);
    vkDestroyDevice(c->device, NULL);
    vkDestroyInstance(c->instance, NULL);
}

#endif
