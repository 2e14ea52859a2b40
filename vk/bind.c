// Binds a pipeline in a command buffer. While only its values have changed
// since the last draw, that is a push, or a copy into the command buffer's page of uniforms and a
// new dynamic offset.
#include "command_buffer.h"
#include "common.h"
#include "device.h"
#include "guest.h"
#include "pipeline.h"
#include "pso.h"

static bool keep_all(gpu_command_buffer *commands, const gpu_pipeline *pipeline, gpu_error *error) {
    const clsl_interface *layout = &pipeline->program->layout;
    for (uint32_t i = 0; i < layout->binding_count; i++)
        if (!gpu_command_buffer_keep(commands, pipeline->descriptors[i].resource, error))
            return false;
    for (uint32_t i = 0; i < layout->input_count; i++)
        if (!gpu_command_buffer_keep(commands, pipeline->inputs[i], error))
            return false;
    return gpu_command_buffer_keep(commands, pipeline->indices.buffer, error) &&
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
    const gpu_indices *indices = &pipeline->indices;
    if (indices->buffer)
        vk->vkCmdBindIndexBuffer(commands->handle, indices->buffer->block.handle, indices->offset,
                                 indices->is_16_bit ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
}

static bool is_kept(const gpu_command_buffer *commands, const gpu_pipeline *pipeline) {
    return pipeline->kept_commands == commands->serial &&
           pipeline->kept_version == pipeline->changes.version;
}

bool gpu_pipeline_ready(const gpu_command_buffer *commands, gpu_pipeline *pipeline,
                        gpu_error *error) {
    return is_kept(commands, pipeline) ||
           (gpu_check_owner(commands->device, pipeline->device, "The program's pipeline", error) &&
            gpu_pipeline_check_uniforms(pipeline, error) && gpu_pipeline_prepare(pipeline, error));
}

// Its values are a write behind, so that they are recorded next.
static gpu_bound newly_bound(const gpu_command_buffer *commands, const gpu_pipeline *pipeline) {
    const struct VolkDeviceTable *vk = &commands->device->vk;
    gpu_changes changes = pipeline->changes;
    changes.buffer_writes--;
    changes.push_writes -= pipeline->pso->push_stages != 0;
    return (gpu_bound){.changes = changes,
                       .commands = commands->handle,
                       .push = vk->vkCmdPushConstants,
                       .layout = pipeline->pso->layout,
                       .push_stages = pipeline->pso->push_stages,
                       .push_size = pipeline->constants_offset - pipeline->push_offset,
                       .push_values = pipeline->values + pipeline->push_offset,
                       .draw = vk->vkCmdDraw,
                       .draw_indexed = pipeline->indices.buffer ? vk->vkCmdDrawIndexed : NULL};
}

static bool bind_pipeline(gpu_command_buffer *commands, gpu_pipeline *pipeline, gpu_error *error) {
    if (!is_kept(commands, pipeline) &&
        !(gpu_pipeline_ready(commands, pipeline, error) && keep_all(commands, pipeline, error)))
        return false;
    pipeline->kept_commands = commands->serial;
    pipeline->kept_version = pipeline->changes.version;
    if (commands->bound_pso != pipeline->pso)
        commands->device->vk.vkCmdBindPipeline(commands->handle, pipeline->pso->bind_point,
                                               pipeline->pso->handle);
    bind_vertices(commands, pipeline);
    commands->bound_pso = pipeline->pso;
    commands->bound = newly_bound(commands, pipeline);
    return true;
}

bool gpu_bind_sets(gpu_command_buffer *commands, gpu_pipeline *pipeline, gpu_error *error) {
    // The pipeline's uniform buffers are copied as one, so they all move by the same offset.
    uint32_t offsets[GPU_MAX_BINDINGS];
    if (pipeline->uniform_buffer_count > 0 &&
        !gpu_scratch_uniforms(commands, pipeline->values, pipeline->push_offset, &offsets[0],
                              error))
        return false;
    for (uint32_t i = 1; i < pipeline->uniform_buffer_count; i++)
        offsets[i] = offsets[0];
    if ((pipeline->sets_commands != commands->serial || pipeline->stale_sets ||
         pipeline->sets_page != commands->uniform_page) &&
        !gpu_write_sets(commands, pipeline, error))
        return false;
    const gpu_pso *pso = pipeline->pso;
    commands->device->vk.vkCmdBindDescriptorSets(commands->handle, pso->bind_point, pso->layout, 0,
                                                 pso->set_count, pipeline->sets,
                                                 pipeline->uniform_buffer_count, offsets);
    return true;
}

bool gpu_bind(gpu_command_buffer *commands, gpu_pipeline *pipeline, gpu_error *error) {
    return (commands->bound.changes.version == pipeline->changes.version ||
            bind_pipeline(commands, pipeline, error)) &&
           gpu_bind_values(commands, pipeline, error);
}
