// What a command buffer knows of the pipeline that it has bound. A draw that differs from the last
// only in its push constants needs nothing else, so a caller can record one without a call into
// vk/. An engine makes many thousands in a frame, and a driver takes only some 50 ns over each.
#ifndef GPU_BOUND_H
#define GPU_BOUND_H

#include "gpu.h"

#include <vulkan/vulkan_core.h>

typedef struct gpu_changes {
    uint64_t version;                    // new whenever more than a value has changed
    uint64_t buffer_writes, push_writes; // how often a value in each has been set
} gpu_changes;

typedef struct gpu_bound {
    gpu_changes changes;                       // the pipeline's, as far as they have been recorded
    uint32_t checked_count, checked_instances; // that it is known to have inputs for

    VkCommandBuffer commands;
    PFN_vkCmdPushConstants push;
    VkPipelineLayout layout;
    VkShaderStageFlags push_stages;
    uint32_t push_size;
    const void *push_values;
    PFN_vkCmdDraw draw;
    PFN_vkCmdDrawIndexed draw_indexed; // null if it has no indices
} gpu_bound;

static inline void gpu_push_values(gpu_bound *bound, const gpu_changes *now) {
    if (bound->changes.push_writes == now->push_writes)
        return;
    bound->changes.push_writes = now->push_writes;
    bound->push(bound->commands, bound->layout, bound->push_stages, 0, bound->push_size,
                bound->push_values);
}

// False for a count of 0, which wraps.
static inline bool gpu_can_redraw(const gpu_bound *bound, const gpu_changes *now, uint32_t count,
                                  uint32_t instances) {
    return !(GPU_RARELY(bound->changes.version != now->version) ||
             GPU_RARELY(bound->changes.buffer_writes != now->buffer_writes) ||
             GPU_RARELY(count - 1 >= bound->checked_count) ||
             GPU_RARELY(instances > bound->checked_instances));
}

static inline void gpu_redraw(gpu_bound *bound, const gpu_changes *now, uint32_t count,
                              uint32_t instances) {
    gpu_push_values(bound, now);
    if (bound->draw_indexed)
        bound->draw_indexed(bound->commands, count, instances, 0, 0, 0);
    else
        bound->draw(bound->commands, count, instances, 0, 0);
}

#endif
