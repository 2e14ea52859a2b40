// A command buffer holds all that its commands use. Each has a pool of its own, so threads record
// side by side and meet only at the queue. Finished ones are kept for reuse.
#include "command_buffer.h"

#include "device.h"
#include "error.h"
#include "guest.h"
#include "memory.h"
#include "object.h"

#include <stdlib.h>

static void destroy_command_buffer(gpu_command_buffer *commands) {
    gpu_device *device = commands->device;
    gpu_scratch_destroy(commands);
    device->vk.vkDestroyFence(device->handle, commands->fence, NULL);
    device->vk.vkDestroyCommandPool(device->handle, commands->pool, NULL);
    free(commands->kept);
    free(commands);
}

void gpu_destroy_idle_command_buffers(gpu_device *device) {
    while (device->idle_command_buffers) {
        gpu_command_buffer *commands = device->idle_command_buffers;
        device->idle_command_buffers = commands->next_idle;
        destroy_command_buffer(commands);
    }
}

static bool create_handles(gpu_command_buffer *commands, gpu_error *error) {
    gpu_device *device = commands->device;
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                    .queueFamilyIndex = device->queue_family};
    if (!GPU_CREATE(device, error, vkCreateFence, &fence, &commands->fence) ||
        !GPU_CREATE(device, error, vkCreateCommandPool, &pool, &commands->pool))
        return false;
    VkCommandBufferAllocateInfo allocation = {.sType =
                                                  VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                              .commandPool = commands->pool,
                                              .commandBufferCount = 1};
    return GPU_CALL(device, error, vkAllocateCommandBuffers, device->handle, &allocation,
                    &commands->own_handle);
}

static gpu_command_buffer *take_idle_command_buffer(gpu_device *device) {
    pthread_mutex_lock(&device->kept_lock);
    gpu_command_buffer *commands = device->idle_command_buffers;
    if (commands)
        device->idle_command_buffers = commands->next_idle;
    pthread_mutex_unlock(&device->kept_lock);
    return commands;
}

gpu_command_buffer *gpu_command_buffer_adopt(gpu_device *device, VkCommandBuffer handle,
                                             gpu_error *error) {
    gpu_command_buffer *commands = take_idle_command_buffer(device);
    if (!commands && !(commands = gpu_allocate(sizeof *commands, error)))
        return NULL;
    commands->device = device;
    if (!(commands->pool ? gpu_scratch_reset(commands, error) : create_handles(commands, error))) {
        destroy_command_buffer(commands);
        return NULL;
    }
    gpu_retain(device);
    commands->handle = handle;
    commands->serial = gpu_next_serial();
    gpu_command_buffer_forget(commands);
    return commands;
}

gpu_command_buffer *gpu_command_buffer_begin(gpu_device *device, gpu_error *error) {
    gpu_command_buffer *commands = gpu_command_buffer_adopt(device, VK_NULL_HANDLE, error);
    if (!commands)
        return NULL;
    commands->handle = commands->own_handle;
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    if (GPU_CALL(device, error, vkResetCommandPool, device->handle, commands->pool, 0) &&
        GPU_CALL(device, error, vkBeginCommandBuffer, commands->handle, &begin))
        return commands;
    gpu_command_buffer_end(commands);
    return NULL;
}

void gpu_command_buffer_forget(gpu_command_buffer *commands) {
    commands->bound.changes.version = 0;
    commands->bound_pso = NULL;
}

bool gpu_command_buffer_keep(gpu_command_buffer *commands, void *object, gpu_error *error) {
    if (!object)
        return true;
    if (commands->kept_count == commands->kept_capacity) {
        size_t capacity = 2 * commands->kept_capacity + 16;
        void **kept = realloc(commands->kept, capacity * sizeof *kept);
        if (!kept)
            return GPU_FAIL(error, GPU_OUT_OF_MEMORY, "There is no memory for more commands.");
        commands->kept = kept;
        commands->kept_capacity = capacity;
    }
    commands->kept[commands->kept_count++] = gpu_retain(object);
    return true;
}

static void record_barrier(gpu_command_buffer *commands, VkPipelineStageFlags2 stage,
                           VkAccessFlags2 access) {
    VkMemoryBarrier2 barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                .dstStageMask = stage,
                                .dstAccessMask = access};
    VkDependencyInfo dependency = {.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                   .memoryBarrierCount = 1,
                                   .pMemoryBarriers = &barrier};
    commands->device->vk.vkCmdPipelineBarrier2(commands->handle, &dependency);
}

// A barrier reaches back over earlier submissions too, whichever thread made them.
void gpu_command_buffer_barrier(gpu_command_buffer *commands) {
    record_barrier(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                   VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT);
}

static bool enqueue(gpu_command_buffer *commands, VkSemaphore wait, VkSemaphore signal,
                    gpu_error *error) {
    gpu_device *device = commands->device;
    const VkPipelineStageFlags waiting_stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                           .waitSemaphoreCount = wait ? 1 : 0,
                           .pWaitSemaphores = &wait,
                           .pWaitDstStageMask = &waiting_stage,
                           .commandBufferCount = 1,
                           .pCommandBuffers = &commands->handle,
                           .signalSemaphoreCount = signal ? 1 : 0,
                           .pSignalSemaphores = &signal};
    return GPU_CALL(device, error, vkQueueSubmit, device->queue, 1, &submit, commands->fence);
}

bool gpu_command_buffer_submit(gpu_command_buffer *commands, VkSemaphore wait, VkSemaphore signal,
                               gpu_error *error) {
    gpu_device *device = commands->device;
    // This one also spares an application's commands a barrier before they use what was written.
    record_barrier(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_2_HOST_BIT,
                   VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT |
                       VK_ACCESS_2_HOST_READ_BIT);
    return GPU_CALL(device, error, vkEndCommandBuffer, commands->handle) &&
           GPU_CALL(device, error, vkResetFences, device->handle, 1, &commands->fence) &&
           enqueue(commands, wait, signal, error);
}

bool gpu_command_buffer_wait(gpu_command_buffer *commands, gpu_error *error) {
    gpu_device *device = commands->device;
    if (GPU_CALL(device, error, vkWaitForFences, device->handle, 1, &commands->fence, VK_TRUE,
                 UINT64_MAX))
        return true;
    gpu_wait_idle(device); // the caller is about to free what the commands use
    return false;
}

bool gpu_command_buffer_run(gpu_command_buffer *commands, gpu_error *error) {
    gpu_lock_queue(commands->device);
    bool submitted = gpu_command_buffer_submit(commands, VK_NULL_HANDLE, VK_NULL_HANDLE, error);
    gpu_unlock_queue(commands->device);
    return submitted && gpu_command_buffer_wait(commands, error);
}

void gpu_command_buffer_end(gpu_command_buffer *commands) {
    gpu_device *device = commands->device;
    while (commands->kept_count > 0)
        gpu_release(commands->kept[--commands->kept_count]);
    if (commands->staging.size > GPU_KEPT_STAGING_BYTES)
        gpu_block_destroy(device, &commands->staging);
    pthread_mutex_lock(&device->kept_lock);
    commands->next_idle = device->idle_command_buffers;
    device->idle_command_buffers = commands;
    pthread_mutex_unlock(&device->kept_lock);
    gpu_release(device);
}
