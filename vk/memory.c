// Device memory, one allocation to a resource, and the plain buffers that are made from it.
#include "memory.h"

#include "device.h"
#include "error.h"
#include "limits.h"

enum { MAPPED = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT };

static const struct {
    VkMemoryPropertyFlags best, least;
    VkBufferUsageFlags usage;
} places[] = {
    [GPU_ON_DEVICE] = {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
                       VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                           VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                           VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT},
    [GPU_FOR_UNIFORMS] = {MAPPED | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, MAPPED,
                          VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT},
    [GPU_FOR_STAGING] = {MAPPED | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, MAPPED,
                         VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT}};

// Vulkan lists a type before those that have its flags and more, so the first fit is the plainest.
static VkResult allocate_with(gpu_device *device, const VkMemoryRequirements *needs,
                              VkMemoryPropertyFlags flags, VkDeviceMemory *handle) {
    for (uint32_t i = 0; i < device->memory.memoryTypeCount; i++) {
        VkMemoryType type = device->memory.memoryTypes[i];
        if (!(needs->memoryTypeBits & 1U << i) || (type.propertyFlags & flags) != flags ||
            needs->size > device->memory.memoryHeaps[type.heapIndex].size)
            continue;
        VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                     .allocationSize = needs->size,
                                     .memoryTypeIndex = i};
        return GPU_RESULT(device, device->vk.vkAllocateMemory(device->handle, &info, NULL, handle));
    }
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

bool gpu_memory_allocate(gpu_device *device, const VkMemoryRequirements *needs, gpu_place place,
                         gpu_memory *memory, gpu_error *error) {
    if (!gpu_check_limit(device, "The size in bytes of one allocation", needs->size,
                         device->properties11.maxMemoryAllocationSize, error))
        return false;
    VkDeviceMemory handle = VK_NULL_HANDLE;
    VkResult result = VK_ERROR_TOO_MANY_OBJECTS;
    if (++device->allocations <= device->properties.limits.maxMemoryAllocationCount)
        result = allocate_with(device, needs, places[place].best, &handle);
    if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY && places[place].least != places[place].best)
        result = allocate_with(device, needs, places[place].least, &handle);
    if (!gpu_check(device, result, "vkAllocateMemory", error)) {
        device->allocations--;
        return false;
    }
    device->allocated_bytes += needs->size;
    *memory = (gpu_memory){.handle = handle, .size = needs->size};
    return true;
}

void gpu_memory_free(gpu_device *device, gpu_memory *memory) {
    if (!memory->handle)
        return;
    device->vk.vkFreeMemory(device->handle, memory->handle, NULL);
    device->allocations--;
    device->allocated_bytes -= memory->size;
}

static bool back_block(gpu_device *device, gpu_place place, gpu_block *block, gpu_error *error) {
    VkMemoryRequirements needs;
    device->vk.vkGetBufferMemoryRequirements(device->handle, block->handle, &needs);
    return gpu_memory_allocate(device, &needs, place, &block->memory, error) &&
           GPU_CALL(device, error, vkBindBufferMemory, device->handle, block->handle,
                    block->memory.handle, 0) &&
           (place == GPU_ON_DEVICE ||
            GPU_CALL(device, error, vkMapMemory, device->handle, block->memory.handle, 0,
                     VK_WHOLE_SIZE, 0, (void **)&block->mapped));
}

bool gpu_block_create(gpu_device *device, VkDeviceSize size, gpu_place place, gpu_block *block,
                      gpu_error *error) {
    *block = (gpu_block){.size = size};
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = places[place].usage};
    if (GPU_CREATE(device, error, vkCreateBuffer, &info, &block->handle) &&
        back_block(device, place, block, error))
        return true;
    gpu_block_destroy(device, block);
    return false;
}

void gpu_block_destroy(gpu_device *device, gpu_block *block) {
    device->vk.vkDestroyBuffer(device->handle, block->handle, NULL);
    gpu_memory_free(device, &block->memory);
    *block = (gpu_block){0};
}
