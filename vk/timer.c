#include "timer.h"

#include "command_buffer.h"
#include "error.h"

struct gpu_timer {
    gpu_object object;
    gpu_device *device;
    VkQueryPool pool;
    uint32_t marks;
};

bool gpu_has_timers(const gpu_device *device) {
    return device->properties.limits.timestampComputeAndGraphics;
}

static void destroy_timer(void *object) {
    gpu_timer *timer = object;
    timer->device->vk.vkDestroyQueryPool(timer->device->handle, timer->pool, NULL);
    gpu_release(timer->device);
}

gpu_timer *gpu_timer_create(gpu_device *device, uint32_t stretches, gpu_error *error) {
    gpu_timer *timer = gpu_object_create(sizeof *timer, destroy_timer, error);
    if (!timer)
        return NULL;
    timer->device = gpu_retain(device);
    timer->marks = stretches + 1;
    VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                  .queryCount = timer->marks};
    if (GPU_CREATE(device, error, vkCreateQueryPool, &info, &timer->pool))
        return timer;
    gpu_release(timer);
    return NULL;
}

void gpu_timer_mark(gpu_timer *timer, gpu_command_buffer *commands, uint32_t index) {
    const struct VolkDeviceTable *vk = &timer->device->vk;
    if (index == 0)
        vk->vkCmdResetQueryPool(commands->handle, timer->pool, 0, timer->marks);
    // Without this, lavapipe takes the time before it has rasterised what came earlier.
    gpu_command_buffer_barrier(commands);
    vk->vkCmdWriteTimestamp(commands->handle, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timer->pool,
                            index);
}

bool gpu_timer_read(gpu_timer *timer, uint32_t index, double *seconds, gpu_error *error) {
    gpu_device *device = timer->device;
    uint64_t ticks[2] = {0};
    if (!GPU_CALL(device, error, vkGetQueryPoolResults, device->handle, timer->pool, index, 2,
                  sizeof ticks, ticks, sizeof *ticks,
                  VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT))
        return false;
    // A counter that has wrapped round gives nothing for that frame.
    uint64_t elapsed = ticks[1] > ticks[0] ? ticks[1] - ticks[0] : 0;
    *seconds = 1e-9 * (double)elapsed * device->properties.limits.timestampPeriod;
    return true;
}
