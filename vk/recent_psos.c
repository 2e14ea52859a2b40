// Keeps a device's latest PSOs by a hash of all that went into them, so that undoing an edit,
// or making one that leaves the code alone, never reaches the driver. Threads that want the same
// one build it once, and others build theirs meanwhile.
#include "device.h"
#include "pipeline.h"
#include "pso.h"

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

static bool same_key(gpu_hash a, gpu_hash b) {
    return a.low == b.low && a.high == b.high;
}

static gpu_pso *find_locked(gpu_device *device, gpu_hash key) {
    for (uint32_t i = 0; i < GPU_KEPT_PSOS && device->psos[i]; i++)
        if (same_key(device->psos[i]->key, key))
            return gpu_retain(push_front(device, device->psos[i], i));
    return NULL;
}

static gpu_pso *find(gpu_device *device, gpu_hash key) {
    pthread_mutex_lock(&device->kept_lock);
    gpu_pso *found = find_locked(device, key);
    pthread_mutex_unlock(&device->kept_lock);
    return found;
}

static void keep(gpu_device *device, gpu_pso *pso) {
    pthread_mutex_lock(&device->kept_lock);
    gpu_pso *oldest = push_front(device, gpu_retain(pso), GPU_KEPT_PSOS - 1);
    pthread_mutex_unlock(&device->kept_lock);
    gpu_release(oldest);
}

// The link to the claim on `key`, or else the null one that ends the list.
static gpu_claim **find_claim(gpu_device *device, gpu_hash key) {
    gpu_claim **link = &device->claims;
    while (*link && !same_key((*link)->key, key))
        link = &(*link)->next;
    return link;
}

// Null if the caller is to build it, and then to end the claim.
static gpu_pso *find_or_claim(gpu_device *device, gpu_claim *claim) {
    gpu_pso *found;
    pthread_mutex_lock(&device->kept_lock);
    while (!(found = find_locked(device, claim->key)) && *find_claim(device, claim->key))
        pthread_cond_wait(&device->claim_ended, &device->kept_lock);
    if (!found)
        *find_claim(device, claim->key) = claim;
    pthread_mutex_unlock(&device->kept_lock);
    return found;
}

static void end_claim(gpu_device *device, const gpu_claim *claim) {
    pthread_mutex_lock(&device->kept_lock);
    *find_claim(device, claim->key) = claim->next;
    pthread_cond_broadcast(&device->claim_ended);
    pthread_mutex_unlock(&device->kept_lock);
}

static bool complete_state(gpu_pipeline *pipeline, gpu_error *error) {
    return gpu_pipeline_has_stage(pipeline, CLSL_STAGE_COMPUTE) ||
           (gpu_pipeline_default_state(pipeline, error) &&
            gpu_pipeline_check_inputs(pipeline, error));
}

bool gpu_pipeline_recall(gpu_pipeline *pipeline) {
    gpu_error unused;
    if (!pipeline->pso && complete_state(pipeline, &unused))
        pipeline->pso = find(pipeline->device, key_of(pipeline));
    return pipeline->pso != NULL;
}

bool gpu_pipeline_prepare(gpu_pipeline *pipeline, gpu_error *error) {
    if (pipeline->pso)
        return true;
    if (!complete_state(pipeline, error))
        return false;
    gpu_claim claim = {.key = key_of(pipeline)};
    pipeline->pso = find_or_claim(pipeline->device, &claim);
    if (pipeline->pso)
        return true;
    pipeline->pso = gpu_pso_build(pipeline, claim.key, error);
    if (pipeline->pso)
        keep(pipeline->device, pipeline->pso);
    end_claim(pipeline->device, &claim);
    return pipeline->pso != NULL;
}

void gpu_pipeline_make_recent(const gpu_pipeline *pipeline) {
    gpu_pso *found = find(pipeline->device, pipeline->pso->key);
    if (!found)
        keep(pipeline->device, pipeline->pso);
    gpu_release(found);
}
