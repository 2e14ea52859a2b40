// Binds a job in a batch. While only its values have changed since the last draw, that is a copy
// into the batch's page of uniforms and a new dynamic offset.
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

bool gpu_job_ready(const gpu_batch *batch, gpu_job *job, gpu_error *error) {
    return gpu_check_owner(batch->device, job->device, "The program's job", error) &&
           gpu_job_check_uniforms(job, error) && gpu_job_prepare(job, error);
}

static bool bind_pipeline(gpu_batch *batch, gpu_job *job, gpu_error *error) {
    if (!gpu_job_ready(batch, job, error) || !keep_all(batch, job, error))
        return false;
    batch->device->vk.vkCmdBindPipeline(batch->commands, job->pipeline->bind_point,
                                        job->pipeline->handle);
    bind_vertices(batch, job);
    batch->bound_version = job->version;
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

static bool bind_sets(gpu_batch *batch, gpu_job *job, gpu_error *error) {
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

bool gpu_bind(gpu_batch *batch, gpu_job *job, gpu_error *error) {
    bool fresh = batch->bound_version != job->version;
    if (fresh && !bind_pipeline(batch, job, error))
        return false;
    const gpu_pipeline *pipeline = job->pipeline;
    if (pipeline->set_count > 0 && (fresh || job->uniform_buffer_count > 0) &&
        !bind_sets(batch, job, error)) {
        gpu_batch_forget(batch);
        return false;
    }
    if (pipeline->push_stages)
        batch->device->vk.vkCmdPushConstants(
            batch->commands, pipeline->layout, pipeline->push_stages, 0,
            job->constants_offset - job->push_offset, job->values + job->push_offset);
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
