// Keeps a device's latest PSOs by a hash of all that went into them, so that undoing an edit,
// or making one that leaves the code alone, never reaches the driver.
#include "device.h"
#include "pipeline.h"
#include "pso.h"

#include <string.h>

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

static gpu_hash key_of(const gpu_pipeline *pipeline) {
    const clsl_interface *layout = &pipeline->program->layout;
    gpu_hash hash = gpu_mix(pipeline->program_hash, &pipeline->state, sizeof pipeline->state);
    hash = gpu_mix(hash, pipeline->descriptor_counts, layout->binding_count * sizeof(uint32_t));
    for (uint32_t i = 0; i < layout->uniform_count; i++)
        if (layout->uniforms[i].kind == CLSL_UNIFORM_CONSTANT) {
            hash = gpu_mix(hash, &layout->uniforms[i].index, sizeof(uint32_t));
            hash = gpu_mix(hash, pipeline->values + pipeline->constants_offset + 4 * (size_t)i, 4);
        }
    return hash;
}

// Puts `pso` first, and returns the one that was at `index`. Call with the lock held.
static gpu_pso *push_front(gpu_device *device, gpu_pso *pso, uint32_t index) {
    gpu_pso *displaced = device->psos[index];
    for (; index > 0; index--)
        device->psos[index] = device->psos[index - 1];
    device->psos[0] = pso;
    return displaced;
}

static gpu_pso *find(gpu_device *device, gpu_hash key) {
    gpu_pso *found = NULL;
    pthread_mutex_lock(&device->kept_lock);
    for (uint32_t i = 0; i < GPU_KEPT_PSOS && device->psos[i] && !found; i++)
        if (memcmp(&device->psos[i]->key, &key, sizeof key) == 0)
            found = gpu_retain(push_front(device, device->psos[i], i));
    pthread_mutex_unlock(&device->kept_lock);
    return found;
}

static void keep(gpu_device *device, gpu_pso *pso) {
    pthread_mutex_lock(&device->kept_lock);
    gpu_pso *oldest = push_front(device, gpu_retain(pso), GPU_KEPT_PSOS - 1);
    pthread_mutex_unlock(&device->kept_lock);
    gpu_release(oldest);
}

bool gpu_pipeline_prepare(gpu_pipeline *pipeline, gpu_error *error) {
    if (pipeline->pso)
        return true;
    if (!gpu_pipeline_has_stage(pipeline, CLSL_STAGE_COMPUTE) &&
        !(gpu_pipeline_default_state(pipeline, error) &&
          gpu_pipeline_check_inputs(pipeline, error)))
        return false;
    gpu_hash key = key_of(pipeline);
    pipeline->pso = find(pipeline->device, key);
    if (pipeline->pso)
        return true;
    pipeline->pso = gpu_pso_build(pipeline, key, error);
    if (!pipeline->pso)
        return false;
    keep(pipeline->device, pipeline->pso);
    return true;
}

void gpu_pipeline_make_recent(const gpu_pipeline *pipeline) {
    gpu_pso *found = find(pipeline->device, pipeline->pso->key);
    if (!found)
        keep(pipeline->device, pipeline->pso);
    gpu_release(found);
}
