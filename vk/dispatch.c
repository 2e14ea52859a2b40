// Runs a compute job.
#include "internal.h"

bool gpu_dispatch(gpu_batch *batch, gpu_job *job, const uint32_t groups[3], gpu_error *error) {
    static const char *const axes[] = {"The number of workgroups along x",
                                       "The number of workgroups along y",
                                       "The number of workgroups along z"};
    const gpu_device *device = batch->device;
    if (!gpu_job_has_stage(job, CLSL_STAGE_COMPUTE))
        return GPU_FAIL(error, GPU_INVALID, "Only a compute shader can be dispatched.");
    for (uint32_t i = 0; i < COUNT_OF(axes); i++)
        if (!gpu_check_limit(device, axes[i], groups[i],
                             device->properties.limits.maxComputeWorkGroupCount[i], error))
            return false;
    if (!gpu_bind(batch, job, error))
        return false;
    gpu_batch_barrier(batch);
    device->vk.vkCmdDispatch(batch->commands, groups[0], groups[1], groups[2]);
    gpu_record_image_mipmaps(batch, job);
    return true;
}
