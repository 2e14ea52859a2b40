// Keeps a device's latest pipelines by a hash of all that went into them, so that undoing an edit,
// or making one that leaves the code alone, never reaches the driver.
#include "internal.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

gpu_hash gpu_mix(gpu_hash hash, const void *bytes, size_t size) {
    XXH128_hash_t parts[] = {{hash.low, hash.high}, XXH3_128bits(bytes, size)};
    XXH128_hash_t whole = XXH3_128bits(parts, sizeof parts);
    return (gpu_hash){whole.low64, whole.high64};
}

gpu_hash gpu_hash_program(const clsl_compiled *program) {
    const clsl_interface *layout = &program->layout;
    uint32_t sizes[] = {layout->stages, layout->push_size, layout->push_stages, layout->patch_size};
    gpu_hash hash = gpu_mix((gpu_hash){0}, sizes, sizeof sizes);
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++)
        if (program->code[stage].size > 0)
            hash = gpu_mix(hash, program->code[stage].bytes, program->code[stage].size);
    for (uint32_t i = 0; i < layout->binding_count; i++) {
        const clsl_binding *binding = &layout->bindings[i];
        uint32_t place[] = {binding->kind, binding->set, binding->binding, binding->stages};
        hash = gpu_mix(hash, place, sizeof place);
    }
    return hash;
}

static gpu_hash key_of(const gpu_job *job) {
    const clsl_interface *layout = &job->program->layout;
    gpu_hash hash = gpu_mix(job->program_hash, &job->state, sizeof job->state);
    for (uint32_t i = 0; i < layout->uniform_count; i++)
        if (layout->uniforms[i].kind == CLSL_UNIFORM_CONSTANT) {
            hash = gpu_mix(hash, &layout->uniforms[i].index, sizeof(uint32_t));
            hash = gpu_mix(hash, job->values + job->constants_offset + 4 * (size_t)i, 4);
        }
    return hash;
}

// Puts `pipeline` first, and returns the one that was at `index`. Call with the lock held.
static gpu_pipeline *push_front(gpu_device *device, gpu_pipeline *pipeline, uint32_t index) {
    gpu_pipeline *displaced = device->pipelines[index];
    for (; index > 0; index--)
        device->pipelines[index] = device->pipelines[index - 1];
    device->pipelines[0] = pipeline;
    return displaced;
}

static gpu_pipeline *find(gpu_device *device, gpu_hash key) {
    gpu_pipeline *found = NULL;
    pthread_mutex_lock(&device->kept_lock);
    for (uint32_t i = 0; i < GPU_KEPT_PIPELINES && device->pipelines[i] && !found; i++)
        if (memcmp(&device->pipelines[i]->key, &key, sizeof key) == 0)
            found = gpu_retain(push_front(device, device->pipelines[i], i));
    pthread_mutex_unlock(&device->kept_lock);
    return found;
}

static void keep(gpu_device *device, gpu_pipeline *pipeline) {
    pthread_mutex_lock(&device->kept_lock);
    gpu_pipeline *oldest = push_front(device, gpu_retain(pipeline), GPU_KEPT_PIPELINES - 1);
    pthread_mutex_unlock(&device->kept_lock);
    gpu_release(oldest);
}

bool gpu_job_prepare(gpu_job *job, gpu_error *error) {
    if (job->pipeline)
        return true;
    if (!gpu_job_has_stage(job, CLSL_STAGE_COMPUTE) &&
        !(gpu_job_default_state(job, error) && gpu_job_check_inputs(job, error)))
        return false;
    gpu_hash key = key_of(job);
    job->pipeline = find(job->device, key);
    if (job->pipeline)
        return true;
    job->pipeline = gpu_pipeline_build(job, key, error);
    if (!job->pipeline)
        return false;
    keep(job->device, job->pipeline);
    return true;
}
