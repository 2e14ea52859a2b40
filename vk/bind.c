// Binds a pipeline in a command buffer, and records its draws. While only its values have changed
// since the last draw, that is a push, or a copy into the command buffer's page of uniforms and a
// new dynamic offset.
#include "command_buffer.h"
#include "common.h"
#include "device.h"
#include "guest.h"
#include "pipeline.h"
#include "pso.h"
#include "texture.h"

static bool keep_all(gpu_command_buffer *commands, const gpu_pipeline *pipeline, gpu_error *error) {
    const clsl_interface *layout = &pipeline->program->layout;
    for (uint32_t i = 0; i < layout->binding_count; i++)
        if (!gpu_command_buffer_keep(commands, pipeline->descriptors[i].resource, error))
            return false;
    for (uint32_t i = 0; i < layout->input_count; i++)
        if (!gpu_command_buffer_keep(commands, pipeline->inputs[i], error))
            return false;
    return gpu_command_buffer_keep(commands, pipeline->indices, error) &&
           gpu_command_buffer_keep(commands, pipeline->pso, error);
}

static void bind_vertices(gpu_command_buffer *commands, const gpu_pipeline *pipeline) {
    const struct VolkDeviceTable *vk = &commands->device->vk;
    uint32_t count = pipeline->program->layout.input_count;
    VkBuffer buffers[GPU_MAX_ATTRIBUTES];
    for (uint32_t i = 0; i < count; i++)
        buffers[i] = pipeline->inputs[i]->block.handle;
    if (count > 0)
        vk->vkCmdBindVertexBuffers(commands->handle, 0, count, buffers, pipeline->input_offsets);
    if (pipeline->indices)
        vk->vkCmdBindIndexBuffer(commands->handle, pipeline->indices->block.handle, 0,
                                 VK_INDEX_TYPE_UINT32);
}

static bool is_kept(const gpu_command_buffer *commands, const gpu_pipeline *pipeline) {
    return pipeline->kept_commands == commands->serial &&
           pipeline->kept_version == pipeline->version;
}

bool gpu_pipeline_ready(const gpu_command_buffer *commands, gpu_pipeline *pipeline,
                        gpu_error *error) {
    return is_kept(commands, pipeline) ||
           (gpu_check_owner(commands->device, pipeline->device, "The program's pipeline", error) &&
            gpu_pipeline_check_uniforms(pipeline, error) && gpu_pipeline_prepare(pipeline, error));
}

static bool bind_pipeline(gpu_command_buffer *commands, gpu_pipeline *pipeline, gpu_error *error) {
    if (!is_kept(commands, pipeline) &&
        !(gpu_pipeline_ready(commands, pipeline, error) && keep_all(commands, pipeline, error)))
        return false;
    pipeline->kept_commands = commands->serial;
    pipeline->kept_version = pipeline->version;
    if (commands->bound_pso != pipeline->pso)
        commands->device->vk.vkCmdBindPipeline(commands->handle, pipeline->pso->bind_point,
                                               pipeline->pso->handle);
    bind_vertices(commands, pipeline);
    commands->bound_pso = pipeline->pso;
    commands->bound_version = pipeline->version;
    commands->checked_count = commands->checked_instances = 0;
    // Any other numbers than the pipeline's.
    commands->bound_buffer_writes = pipeline->buffer_writes - 1;
    commands->bound_push_writes = pipeline->push_writes - 1;
    return true;
}

static void write_descriptor(const gpu_command_buffer *commands, const gpu_pipeline *pipeline,
                             uint32_t index) {
    const clsl_binding *binding = &pipeline->program->layout.bindings[index];
    const gpu_descriptor *descriptor = &pipeline->descriptors[index];
    VkDescriptorBufferInfo buffer = {.range = VK_WHOLE_SIZE};
    VkDescriptorImageInfo image = {.sampler = descriptor->sampler,
                                   .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    if (binding->kind == CLSL_BINDING_UNIFORM_BUFFER)
        buffer = (VkDescriptorBufferInfo){commands->uniform_page->block.handle, descriptor->offset,
                                          gpu_align(binding->size, 16)};
    else if (binding->kind == CLSL_BINDING_STORAGE_BUFFER)
        buffer.buffer = ((const gpu_buffer *)descriptor->resource)->block.handle;
    else if (binding->kind == CLSL_BINDING_IMAGE)
        image.imageView = ((const gpu_texture *)descriptor->resource)->base_view;
    else
        image.imageView = ((const gpu_texture *)descriptor->resource)->sampled_view;
    if (image.imageView && ((const gpu_texture *)descriptor->resource)->layout)
        image.imageLayout = ((const gpu_texture *)descriptor->resource)->layout;
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = pipeline->sets[binding->set],
                                  .dstBinding = binding->binding,
                                  .descriptorCount = 1,
                                  .descriptorType = gpu_descriptor_type(binding->kind),
                                  .pImageInfo = &image,
                                  .pBufferInfo = &buffer};
    commands->device->vk.vkUpdateDescriptorSets(commands->device->handle, 1, &write, 0, NULL);
}

static bool write_sets(gpu_command_buffer *commands, gpu_pipeline *pipeline, gpu_error *error) {
    uint32_t count = pipeline->program->layout.binding_count;
    pipeline->sets_commands = 0;
    if (!gpu_scratch_sets(commands, pipeline->pso, count, pipeline->sets, error))
        return false;
    for (uint32_t i = 0; i < count; i++)
        write_descriptor(commands, pipeline, i);
    pipeline->sets_commands = commands->serial;
    pipeline->sets_version = pipeline->version;
    pipeline->sets_page = commands->uniform_page;
    return true;
}

__attribute__((noinline)) static bool bind_sets(gpu_command_buffer *commands,
                                                gpu_pipeline *pipeline, gpu_error *error) {
    // The pipeline's uniform buffers are copied as one, so they all move by the same offset.
    uint32_t offsets[GPU_MAX_BINDINGS];
    if (pipeline->uniform_buffer_count > 0 &&
        !gpu_scratch_uniforms(commands, pipeline->values, pipeline->push_offset, &offsets[0],
                              error))
        return false;
    for (uint32_t i = 1; i < pipeline->uniform_buffer_count; i++)
        offsets[i] = offsets[0];
    if ((pipeline->sets_commands != commands->serial ||
         pipeline->sets_version != pipeline->version ||
         pipeline->sets_page != commands->uniform_page) &&
        !write_sets(commands, pipeline, error))
        return false;
    const gpu_pso *pso = pipeline->pso;
    commands->device->vk.vkCmdBindDescriptorSets(commands->handle, pso->bind_point, pso->layout, 0,
                                                 pso->set_count, pipeline->sets,
                                                 pipeline->uniform_buffer_count, offsets);
    return true;
}

static inline bool bind_values(gpu_command_buffer *commands, gpu_pipeline *pipeline,
                               gpu_error *error) {
    const gpu_pso *pso = pipeline->pso;
    if (commands->bound_buffer_writes != pipeline->buffer_writes) {
        if (pso->set_count > 0 && !bind_sets(commands, pipeline, error))
            return false;
        commands->bound_buffer_writes = pipeline->buffer_writes;
    }
    if (commands->bound_push_writes != pipeline->push_writes && pso->push_stages) {
        commands->bound_push_writes = pipeline->push_writes;
        commands->device->vk.vkCmdPushConstants(commands->handle, pso->layout, pso->push_stages, 0,
                                                pipeline->constants_offset - pipeline->push_offset,
                                                pipeline->values + pipeline->push_offset);
    }
    return true;
}

bool gpu_bind(gpu_command_buffer *commands, gpu_pipeline *pipeline, gpu_error *error) {
    return (commands->bound_version == pipeline->version ||
            bind_pipeline(commands, pipeline, error)) &&
           bind_values(commands, pipeline, error);
}

__attribute__((noinline)) static bool check_and_bind(gpu_command_buffer *commands,
                                                     gpu_pipeline *pipeline, uint32_t count,
                                                     uint32_t instances, gpu_error *error) {
    if (!gpu_check_draw(commands, pipeline, count, instances, error) ||
        !gpu_bind(commands, pipeline, error))
        return false;
    commands->checked_count = gpu_max(commands->checked_count, count);
    commands->checked_instances = gpu_max(commands->checked_instances, instances);
    return true;
}

bool gpu_record_draw(gpu_command_buffer *commands, gpu_pipeline *pipeline, uint32_t count,
                     uint32_t instances, gpu_error *error) {
    bool is_checked = commands->bound_version == pipeline->version &&
                      count <= commands->checked_count && instances <= commands->checked_instances;
    if (!(is_checked ? bind_values(commands, pipeline, error)
                     : check_and_bind(commands, pipeline, count, instances, error)))
        return false;
    if (pipeline->indices)
        commands->device->vk.vkCmdDrawIndexed(commands->handle, count, instances, 0, 0, 0);
    else
        commands->device->vk.vkCmdDraw(commands->handle, count, instances, 0, 0);
    return true;
}

bool gpu_record_image_mipmaps(gpu_command_buffer *commands, const gpu_pipeline *pipeline,
                              gpu_error *error) {
    const clsl_interface *layout = &pipeline->program->layout;
    for (uint32_t i = 0; i < layout->binding_count; i++)
        if (layout->bindings[i].kind == CLSL_BINDING_IMAGE &&
            (layout->bindings[i].access & CLSL_WRITE)) {
            gpu_texture *image = pipeline->descriptors[i].resource;
            image->drawn_samples = 1;
            if (!gpu_record_mipmaps(commands, image, error))
                return false;
        }
    return true;
}
