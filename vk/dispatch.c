// Runs a compute pipeline.
#include "command_buffer.h"
#include "common.h"
#include "device.h"
#include "error.h"
#include "limits.h"
#include "pipeline.h"

static bool begin_dispatch(gpu_command_buffer *commands, gpu_pipeline *pipeline, gpu_error *error) {
    if (!gpu_pipeline_has_stage(pipeline, CLSL_STAGE_COMPUTE))
        return GPU_FAIL(error, GPU_INVALID, "Only a compute shader can be dispatched.");
    if (!gpu_bind(commands, pipeline, error))
        return false;
    gpu_command_buffer_barrier(commands);
    return true;
}

bool gpu_dispatch(gpu_command_buffer *commands, gpu_pipeline *pipeline, const uint32_t groups[3],
                  gpu_error *error) {
    static const char *const axes[] = {"The number of workgroups along x",
                                       "The number of workgroups along y",
                                       "The number of workgroups along z"};
    const gpu_device *device = commands->device;
    for (uint32_t i = 0; i < COUNT_OF(axes); i++)
        if (!gpu_check_limit(device, axes[i], groups[i],
                             device->properties.limits.maxComputeWorkGroupCount[i], error))
            return false;
    if (!begin_dispatch(commands, pipeline, error))
        return false;
    device->vk.vkCmdDispatch(commands->handle, groups[0], groups[1], groups[2]);
    return gpu_record_image_mipmaps(commands, pipeline, error);
}

bool gpu_dispatch_indirect(gpu_command_buffer *commands, gpu_pipeline *pipeline,
                           const gpu_indirect *indirect, gpu_error *error) {
    if (!gpu_keep_indirect(commands, indirect->buffer, indirect->offset,
                           sizeof(VkDispatchIndirectCommand), error) ||
        !begin_dispatch(commands, pipeline, error))
        return false;
    commands->device->vk.vkCmdDispatchIndirect(commands->handle, indirect->buffer->block.handle,
                                               indirect->offset);
    return gpu_record_image_mipmaps(commands, pipeline, error);
}
