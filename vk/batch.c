// A batch is a command buffer, and a hold on all that its commands use. Each has a pool of its own,
// so threads record side by side and meet only at the queue. Finished batches are kept for reuse.
#include "internal.h"

static void destroy_batch(gpu_batch *batch) {
    gpu_device *device = batch->device;
    gpu_scratch_destroy(batch);
    device->vk.vkDestroyFence(device->handle, batch->fence, NULL);
    device->vk.vkDestroyCommandPool(device->handle, batch->pool, NULL);
    free(batch->kept);
    free(batch);
}

void gpu_destroy_idle_batches(gpu_device *device) {
    while (device->idle_batches) {
        gpu_batch *batch = device->idle_batches;
        device->idle_batches = batch->next_idle;
        destroy_batch(batch);
    }
}

static bool create_commands(gpu_batch *batch, gpu_error *error) {
    gpu_device *device = batch->device;
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                    .queueFamilyIndex = device->queue_family};
    if (!GPU_CREATE(device, error, vkCreateFence, &fence, &batch->fence) ||
        !GPU_CREATE(device, error, vkCreateCommandPool, &pool, &batch->pool))
        return false;
    VkCommandBufferAllocateInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = batch->pool,
                                            .commandBufferCount = 1};
    return GPU_CALL(device, error, vkAllocateCommandBuffers, device->handle, &commands,
                    &batch->own_commands);
}

static gpu_batch *take_idle_batch(gpu_device *device) {
    pthread_mutex_lock(&device->kept_lock);
    gpu_batch *batch = device->idle_batches;
    if (batch)
        device->idle_batches = batch->next_idle;
    pthread_mutex_unlock(&device->kept_lock);
    return batch;
}

gpu_batch *gpu_batch_adopt(gpu_device *device, VkCommandBuffer commands, gpu_error *error) {
    gpu_batch *batch = take_idle_batch(device);
    if (!batch && !(batch = gpu_allocate(sizeof *batch, error)))
        return NULL;
    batch->device = device;
    if (!(batch->pool ? gpu_scratch_reset(batch, error) : create_commands(batch, error))) {
        destroy_batch(batch);
        return NULL;
    }
    gpu_retain(device);
    batch->commands = commands;
    batch->serial = gpu_next_serial();
    gpu_batch_forget(batch);
    return batch;
}

gpu_batch *gpu_batch_begin(gpu_device *device, gpu_error *error) {
    gpu_batch *batch = gpu_batch_adopt(device, VK_NULL_HANDLE, error);
    if (!batch)
        return NULL;
    batch->commands = batch->own_commands;
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    if (GPU_CALL(device, error, vkResetCommandPool, device->handle, batch->pool, 0) &&
        GPU_CALL(device, error, vkBeginCommandBuffer, batch->commands, &begin))
        return batch;
    gpu_batch_end(batch);
    return NULL;
}

void gpu_batch_forget(gpu_batch *batch) {
    batch->bound_version = 0;
    batch->bound_pipeline = NULL;
}

bool gpu_batch_keep(gpu_batch *batch, void *object, gpu_error *error) {
    if (!object)
        return true;
    if (batch->kept_count == batch->kept_capacity) {
        size_t capacity = 2 * batch->kept_capacity + 16;
        void **kept = realloc(batch->kept, capacity * sizeof *kept);
        if (!kept)
            return GPU_FAIL(error, GPU_OUT_OF_MEMORY, "There is no memory for more commands.");
        batch->kept = kept;
        batch->kept_capacity = capacity;
    }
    batch->kept[batch->kept_count++] = gpu_retain(object);
    return true;
}

static void record_barrier(gpu_batch *batch, VkPipelineStageFlags2 stage, VkAccessFlags2 access) {
    VkMemoryBarrier2 barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                .dstStageMask = stage,
                                .dstAccessMask = access};
    VkDependencyInfo dependency = {.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                   .memoryBarrierCount = 1,
                                   .pMemoryBarriers = &barrier};
    batch->device->vk.vkCmdPipelineBarrier2(batch->commands, &dependency);
}

// A barrier reaches back over earlier submissions too, whichever thread made them.
void gpu_batch_barrier(gpu_batch *batch) {
    record_barrier(batch, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                   VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT);
}

static bool enqueue(gpu_batch *batch, VkSemaphore wait, VkSemaphore signal, gpu_error *error) {
    gpu_device *device = batch->device;
    const VkPipelineStageFlags waiting_stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                           .waitSemaphoreCount = wait ? 1 : 0,
                           .pWaitSemaphores = &wait,
                           .pWaitDstStageMask = &waiting_stage,
                           .commandBufferCount = 1,
                           .pCommandBuffers = &batch->commands,
                           .signalSemaphoreCount = signal ? 1 : 0,
                           .pSignalSemaphores = &signal};
    pthread_mutex_lock(&device->queue_lock);
    bool sent = GPU_CALL(device, error, vkQueueSubmit, device->queue, 1, &submit, batch->fence);
    pthread_mutex_unlock(&device->queue_lock);
    return sent;
}

bool gpu_batch_submit(gpu_batch *batch, VkSemaphore wait, VkSemaphore signal, gpu_error *error) {
    gpu_device *device = batch->device;
    // This one also spares an application's commands a barrier before they use what was written.
    record_barrier(batch, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_2_HOST_BIT,
                   VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT |
                       VK_ACCESS_2_HOST_READ_BIT);
    if (!GPU_CALL(device, error, vkEndCommandBuffer, batch->commands) ||
        !GPU_CALL(device, error, vkResetFences, device->handle, 1, &batch->fence) ||
        !enqueue(batch, wait, signal, error))
        return false;
    if (GPU_CALL(device, error, vkWaitForFences, device->handle, 1, &batch->fence, VK_TRUE,
                 UINT64_MAX))
        return true;
    gpu_wait_idle(device); // the caller is about to free what the commands use
    return false;
}

bool gpu_batch_run(gpu_batch *batch, gpu_error *error) {
    return gpu_batch_submit(batch, VK_NULL_HANDLE, VK_NULL_HANDLE, error);
}

void gpu_batch_end(gpu_batch *batch) {
    gpu_device *device = batch->device;
    while (batch->kept_count > 0)
        gpu_release(batch->kept[--batch->kept_count]);
    if (batch->staging.size > GPU_KEPT_STAGING_BYTES)
        gpu_block_destroy(device, &batch->staging);
    pthread_mutex_lock(&device->kept_lock);
    batch->next_idle = device->idle_batches;
    device->idle_batches = batch;
    pthread_mutex_unlock(&device->kept_lock);
    gpu_release(device);
}
