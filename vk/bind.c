// Binds a job in a batch, and records its draws. While only its values have changed since the last
// draw, that is a push, or a copy into the batch's page of uniforms and a new dynamic offset.
#include "internal.h"

static bool keep_all(gpu_batch *batch, const gpu_job *job, gpu_error *error) {
    const clsl_interface *layout = &job->program->layout;
    for (uint32_t i = 0; i < layout->binding_count; i++)
        if (!gpu_batch_keep(batch, job->slots[i].resource, error))
            return false;
    for (uint32_t i = 0; i < layout->input_count; i++)
        if (!gpu_batch_keep(batch, job->inputs[i], error))
            return false;
    return gpu_batch_keep(batch, job->indices, error) &&
           gpu_batch_keep(batch, job->pipeline, error);
}

static void bind_vertices(gpu_batch *batch, const gpu_job *job) {
    const struct VolkDeviceTable *vk = &batch->device->vk;
    uint32_t count = job->program->layout.input_count;
    VkBuffer buffers[GPU_MAX_ATTRIBUTES];
    for (uint32_t i = 0; i < count; i++)
        buffers[i] = job->inputs[i]->block.handle;
    if (count > 0)
        vk->vkCmdBindVertexBuffers(batch->commands, 0, count, buffers, job->input_offsets);
    if (job->indices)
        vk->vkCmdBindIndexBuffer(batch->commands, job->indices->block.handle, 0,
                                 VK_INDEX_TYPE_UINT32);
}

static bool is_kept(const gpu_batch *batch, const gpu_job *job) {
    return job->kept_batch == batch->serial && job->kept_version == job->version;
}

bool gpu_job_ready(const gpu_batch *batch, gpu_job *job, gpu_error *error) {
    return is_kept(batch, job) ||
           (gpu_check_owner(batch->device, job->device, "The program's job", error) &&
            gpu_job_check_uniforms(job, error) && gpu_job_prepare(job, error));
}

static bool bind_pipeline(gpu_batch *batch, gpu_job *job, gpu_error *error) {
    if (!is_kept(batch, job) && !(gpu_job_ready(batch, job, error) && keep_all(batch, job, error)))
        return false;
    job->kept_batch = batch->serial;
    job->kept_version = job->version;
    if (batch->bound_pipeline != job->pipeline)
        batch->device->vk.vkCmdBindPipeline(batch->commands, job->pipeline->bind_point,
                                            job->pipeline->handle);
    bind_vertices(batch, job);
    batch->bound_pipeline = job->pipeline;
    batch->bound_version = job->version;
    batch->checked_count = batch->checked_instances = 0;
    // Any other numbers than the job's.
    batch->bound_buffer_writes = job->buffer_writes - 1;
    batch->bound_push_writes = job->push_writes - 1;
    return true;
}

static void write_descriptor(const gpu_batch *batch, const gpu_job *job, uint32_t index) {
    const clsl_binding *binding = &job->program->layout.bindings[index];
    const gpu_slot *slot = &job->slots[index];
    VkDescriptorBufferInfo buffer = {.range = VK_WHOLE_SIZE};
    VkDescriptorImageInfo image = {.sampler = slot->sampler,
                                   .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    if (binding->kind == CLSL_BINDING_UNIFORM_BUFFER)
        buffer = (VkDescriptorBufferInfo){batch->uniform_page->block.handle, slot->offset,
                                          gpu_align(binding->size, 16)};
    else if (binding->kind == CLSL_BINDING_STORAGE_BUFFER)
        buffer.buffer = ((const gpu_buffer *)slot->resource)->block.handle;
    else if (binding->kind == CLSL_BINDING_IMAGE)
        image.imageView = ((const gpu_texture *)slot->resource)->base_view;
    else
        image.imageView = ((const gpu_texture *)slot->resource)->sampled_view;
    if (image.imageView && ((const gpu_texture *)slot->resource)->layout)
        image.imageLayout = ((const gpu_texture *)slot->resource)->layout;
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = job->sets[binding->set],
                                  .dstBinding = binding->binding,
                                  .descriptorCount = 1,
                                  .descriptorType = gpu_descriptor_type(binding->kind),
                                  .pImageInfo = &image,
                                  .pBufferInfo = &buffer};
    batch->device->vk.vkUpdateDescriptorSets(batch->device->handle, 1, &write, 0, NULL);
}

static bool write_sets(gpu_batch *batch, gpu_job *job, gpu_error *error) {
    uint32_t count = job->program->layout.binding_count;
    job->sets_batch = 0;
    if (!gpu_scratch_sets(batch, job->pipeline, count, job->sets, error))
        return false;
    for (uint32_t i = 0; i < count; i++)
        write_descriptor(batch, job, i);
    job->sets_batch = batch->serial;
    job->sets_version = job->version;
    job->sets_page = batch->uniform_page;
    return true;
}

__attribute__((noinline)) static bool bind_sets(gpu_batch *batch, gpu_job *job, gpu_error *error) {
    // The job's uniform buffers are copied as one, so they all move by the same offset.
    uint32_t offsets[GPU_MAX_BINDINGS];
    if (job->uniform_buffer_count > 0 &&
        !gpu_scratch_uniforms(batch, job->values, job->push_offset, &offsets[0], error))
        return false;
    for (uint32_t i = 1; i < job->uniform_buffer_count; i++)
        offsets[i] = offsets[0];
    if ((job->sets_batch != batch->serial || job->sets_version != job->version ||
         job->sets_page != batch->uniform_page) &&
        !write_sets(batch, job, error))
        return false;
    const gpu_pipeline *pipeline = job->pipeline;
    batch->device->vk.vkCmdBindDescriptorSets(batch->commands, pipeline->bind_point,
                                              pipeline->layout, 0, pipeline->set_count, job->sets,
                                              job->uniform_buffer_count, offsets);
    return true;
}

static inline bool bind_values(gpu_batch *batch, gpu_job *job, gpu_error *error) {
    const gpu_pipeline *pipeline = job->pipeline;
    if (batch->bound_buffer_writes != job->buffer_writes) {
        if (pipeline->set_count > 0 && !bind_sets(batch, job, error))
            return false;
        batch->bound_buffer_writes = job->buffer_writes;
    }
    if (batch->bound_push_writes != job->push_writes && pipeline->push_stages) {
        batch->bound_push_writes = job->push_writes;
        batch->device->vk.vkCmdPushConstants(
            batch->commands, pipeline->layout, pipeline->push_stages, 0,
            job->constants_offset - job->push_offset, job->values + job->push_offset);
    }
    return true;
}

bool gpu_bind(gpu_batch *batch, gpu_job *job, gpu_error *error) {
    return (batch->bound_version == job->version || bind_pipeline(batch, job, error)) &&
           bind_values(batch, job, error);
}

__attribute__((noinline)) static bool check_and_bind(gpu_batch *batch, gpu_job *job, uint32_t count,
                                                     uint32_t instances, gpu_error *error) {
    if (!gpu_check_draw(batch, job, count, instances, error) || !gpu_bind(batch, job, error))
        return false;
    batch->checked_count = gpu_max(batch->checked_count, count);
    batch->checked_instances = gpu_max(batch->checked_instances, instances);
    return true;
}

bool gpu_record_draw(gpu_batch *batch, gpu_job *job, uint32_t count, uint32_t instances,
                     gpu_error *error) {
    bool is_checked = batch->bound_version == job->version && count <= batch->checked_count &&
                      instances <= batch->checked_instances;
    if (!(is_checked ? bind_values(batch, job, error)
                     : check_and_bind(batch, job, count, instances, error)))
        return false;
    if (job->indices)
        batch->device->vk.vkCmdDrawIndexed(batch->commands, count, instances, 0, 0, 0);
    else
        batch->device->vk.vkCmdDraw(batch->commands, count, instances, 0, 0);
    return true;
}

void gpu_record_image_mipmaps(gpu_batch *batch, const gpu_job *job) {
    const clsl_interface *layout = &job->program->layout;
    for (uint32_t i = 0; i < layout->binding_count; i++)
        if (layout->bindings[i].kind == CLSL_BINDING_IMAGE &&
            (layout->bindings[i].access & CLSL_WRITE)) {
            gpu_texture *image = job->slots[i].resource;
            image->drawn_samples = 1;
            gpu_record_mipmaps(batch, image);
        }
}
