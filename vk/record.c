// Records draws, inside a rendering that has begun. A command buffer remembers how far the bound
// pipeline's inputs are known to reach, so that most draws check nothing.
#include "common.h"
#include "device.h"
#include "error.h"
#include "guest.h"
#include "limits.h"
#include "pipeline.h"

static bool check_drawable(const gpu_command_buffer *commands, gpu_pipeline *pipeline,
                           gpu_error *error) {
    if (gpu_pipeline_has_stage(pipeline, CLSL_STAGE_COMPUTE))
        return GPU_FAIL(error, GPU_INVALID, "A compute shader is dispatched, not drawn.");
    return gpu_pipeline_ready(commands, pipeline, error);
}

static uint64_t elements_end(const clsl_range *range) {
    return (uint64_t)range->first + range->count;
}

static uint64_t instances_end(const clsl_range *range) {
    return (uint64_t)range->first_instance + range->instances;
}

static bool is_empty(const clsl_range *range) {
    return range->count == 0 || range->instances == 0;
}

static bool check_range(const gpu_pipeline *pipeline, const clsl_range *range, gpu_error *error) {
    if (range->base_vertex && !pipeline->indices.buffer)
        return GPU_FAIL(error, GPU_INVALID,
                        "A base vertex is added to indices, and there are none. Give the first "
                        "vertex instead.");
    return is_empty(range) ||
           gpu_pipeline_check_counts(pipeline, elements_end(range), instances_end(range), error);
}

bool gpu_check_draws(const gpu_command_buffer *commands, gpu_pipeline *pipeline,
                     const gpu_draws *draws, gpu_error *error) {
    bool is_sound = check_drawable(commands, pipeline, error);
    for (uint32_t i = 0; is_sound && i < draws->range_count; i++)
        is_sound = check_range(pipeline, &draws->ranges[i], error);
    return is_sound;
}

static void extend(uint32_t *checked, uint64_t end) {
    *checked = gpu_max(*checked, end < UINT32_MAX ? (uint32_t)end : UINT32_MAX);
}

__attribute__((noinline)) static bool check_and_bind(gpu_command_buffer *commands,
                                                     gpu_pipeline *pipeline,
                                                     const clsl_range *range, gpu_error *error) {
    if (!check_drawable(commands, pipeline, error) || !check_range(pipeline, range, error) ||
        !gpu_bind(commands, pipeline, error))
        return false;
    extend(&commands->bound.checked_count, elements_end(range));
    extend(&commands->bound.checked_instances, instances_end(range));
    return true;
}

static inline bool is_checked(const gpu_command_buffer *commands, const gpu_pipeline *pipeline,
                              const clsl_range *range) {
    return commands->bound.changes.version == pipeline->changes.version &&
           elements_end(range) <= commands->bound.checked_count &&
           instances_end(range) <= commands->bound.checked_instances &&
           (!range->base_vertex || pipeline->indices.buffer);
}

bool gpu_record_range(gpu_command_buffer *commands, gpu_pipeline *pipeline, const clsl_range *range,
                      gpu_error *error) {
    if (is_empty(range))
        return true;
    if (!(is_checked(commands, pipeline, range) ? gpu_bind_values(commands, pipeline, error)
                                                : check_and_bind(commands, pipeline, range, error)))
        return false;
    const gpu_bound *bound = &commands->bound;
    if (bound->draw_indexed)
        bound->draw_indexed(commands->handle, range->count, range->instances, range->first,
                            range->base_vertex, range->first_instance);
    else
        bound->draw(commands->handle, range->count, range->instances, range->first,
                    range->first_instance);
    return true;
}

gpu_bound *gpu_command_buffer_bound(gpu_command_buffer *commands) {
    return &commands->bound;
}

const gpu_changes *gpu_pipeline_changes(const gpu_pipeline *pipeline) {
    return &pipeline->changes;
}

// Indirect draws

bool gpu_keep_indirect(gpu_command_buffer *commands, gpu_buffer *buffer, size_t offset,
                       uint64_t size, gpu_error *error) {
    if (offset % 4 != 0)
        return GPU_FAIL(error, GPU_INVALID, "An indirect offset must be a multiple of 4, not %zu.",
                        offset);
    if (offset > buffer->block.size || size > buffer->block.size - offset)
        return GPU_FAIL(
            error, GPU_INVALID,
            "The indirect commands take %zu bytes from offset %zu, but their buffer has %zu.",
            (size_t)size, offset, (size_t)buffer->block.size);
    return gpu_check_owner(commands->device, buffer->device, "The indirect buffer", error) &&
           gpu_command_buffer_keep(commands, buffer, error);
}

static uint32_t command_size(const gpu_pipeline *pipeline) {
    return pipeline->indices.buffer ? sizeof(VkDrawIndexedIndirectCommand)
                                    : sizeof(VkDrawIndirectCommand);
}

static bool keep_draws(gpu_command_buffer *commands, const gpu_indirect *draws, uint32_t size,
                       gpu_error *error) {
    const gpu_device *device = commands->device;
    if (draws->stride % 4 != 0 || draws->stride < size)
        return GPU_FAIL(
            error, GPU_INVALID,
            "The stride of indirect draws must be a multiple of 4 and at least %u, not %u.", size,
            draws->stride);
    return gpu_check_feature(device, "draw",
                             draws->count == 1 || device->features.core.features.multiDrawIndirect,
                             "several indirect draws at once", error) &&
           gpu_check_feature(device, "draw",
                             !draws->count_buffer || device->features.v12.drawIndirectCount,
                             "a count of draws from a buffer", error) &&
           gpu_check_limit(device, "The number of indirect draws", draws->count,
                           device->properties.limits.maxDrawIndirectCount, error) &&
           gpu_keep_indirect(commands, draws->buffer, draws->offset,
                             (uint64_t)(draws->count - 1) * draws->stride + size, error) &&
           (!draws->count_buffer ||
            gpu_keep_indirect(commands, draws->count_buffer, draws->count_offset, sizeof(uint32_t),
                              error));
}

bool gpu_record_indirect(gpu_command_buffer *commands, gpu_pipeline *pipeline,
                         const gpu_indirect *indirect, gpu_error *error) {
    gpu_indirect draws = *indirect;
    if (draws.count == 0)
        return true;
    draws.stride = draws.stride ? draws.stride : command_size(pipeline);
    if (!check_drawable(commands, pipeline, error) ||
        !keep_draws(commands, &draws, command_size(pipeline), error) ||
        !gpu_bind(commands, pipeline, error))
        return false;
    const struct VolkDeviceTable *vk = &commands->device->vk;
    bool is_indexed = pipeline->indices.buffer != NULL;
    if (draws.count_buffer)
        (is_indexed ? vk->vkCmdDrawIndexedIndirectCount : vk->vkCmdDrawIndirectCount)(
            commands->handle, draws.buffer->block.handle, draws.offset,
            draws.count_buffer->block.handle, draws.count_offset, draws.count, draws.stride);
    else
        (is_indexed ? vk->vkCmdDrawIndexedIndirect : vk->vkCmdDrawIndirect)(
            commands->handle, draws.buffer->block.handle, draws.offset, draws.count, draws.stride);
    return true;
}
