#include "clock.h"

#include "vk/internal.h"

static VkQueryPool stamps;

bool clock_start(gpu_batch *batch, gpu_error *error) {
    gpu_device *device = batch->device;
    VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                  .queryCount = 2};
    if (!stamps && !GPU_CREATE(device, error, vkCreateQueryPool, &info, &stamps))
        return false;
    device->vk.vkCmdResetQueryPool(batch->commands, stamps, 0, 2);
    device->vk.vkCmdWriteTimestamp(batch->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, stamps,
                                   0);
    return true;
}

bool clock_stop(gpu_batch *batch, double *seconds, gpu_error *error) {
    gpu_device *device = batch->device;
    uint64_t ticks[2] = {0};
    gpu_batch_barrier(batch);
    device->vk.vkCmdWriteTimestamp(batch->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, stamps,
                                   1);
    if (!gpu_batch_run(batch, error) ||
        !GPU_CALL(device, error, vkGetQueryPoolResults, device->handle, stamps, 0, 2, sizeof ticks,
                  ticks, sizeof *ticks, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT))
        return false;
    *seconds = 1e-9 * (double)(ticks[1] - ticks[0]) * device->properties.limits.timestampPeriod;
    return true;
}

void record_copy(gpu_batch *batch, gpu_buffer *from, gpu_buffer *to) {
    VkBufferCopy whole = {.size = from->block.size};
    gpu_batch_barrier(batch);
    batch->device->vk.vkCmdCopyBuffer(batch->commands, from->block.handle, to->block.handle, 1,
                                      &whole);
}
