// Draws a pipeline into textures. The multisampled and depth images that a draw needs besides are
// made on demand and stay with the texture, so that a later draw can carry on where it stopped.
#include "command_buffer.h"
#include "common.h"
#include "device.h"
#include "error.h"
#include "guest.h"
#include "limits.h"
#include "pipeline.h"
#include "texel.h"
#include "texture.h"

static bool check_drawable(const gpu_pipeline *pipeline, gpu_error *error) {
    return !gpu_pipeline_has_stage(pipeline, CLSL_STAGE_COMPUTE) ||
           GPU_FAIL(error, GPU_INVALID, "A compute shader is dispatched, not drawn.");
}

static bool check_counts(const gpu_pipeline *pipeline, uint32_t count, uint32_t instances,
                         gpu_error *error) {
    if (pipeline->indices && count > pipeline->indices->block.size / 4)
        return GPU_FAIL(error, GPU_INVALID, "%u indices are to be drawn, but there are only %zu.",
                        count, (size_t)pipeline->indices->block.size / 4);
    for (uint32_t i = 0; i < pipeline->program->layout.input_count; i++) {
        bool per_instance = pipeline->state.streams[i].inputRate == VK_VERTEX_INPUT_RATE_INSTANCE;
        uint32_t needed = per_instance ? instances : count;
        if (needed > pipeline->input_lengths[i] && (per_instance || !pipeline->indices))
            return GPU_FAIL(error, GPU_INVALID, "The input %s has %u values, but %u are needed.",
                            pipeline->program->layout.inputs[i].name, pipeline->input_lengths[i],
                            needed);
    }
    return true;
}

uint32_t gpu_pipeline_element_count(const gpu_pipeline *pipeline) {
    if (pipeline->indices)
        return (uint32_t)(pipeline->indices->block.size / 4);
    uint32_t count = 0;
    for (uint32_t i = 0; i < pipeline->program->layout.input_count; i++)
        if (pipeline->state.streams[i].inputRate == VK_VERTEX_INPUT_RATE_VERTEX)
            count = count ? gpu_min(count, pipeline->input_lengths[i]) : pipeline->input_lengths[i];
    return count;
}

bool gpu_check_draw(const gpu_command_buffer *commands, gpu_pipeline *pipeline, uint32_t count,
                    uint32_t instances, gpu_error *error) {
    return check_drawable(pipeline, error) && gpu_pipeline_ready(commands, pipeline, error) &&
           check_counts(pipeline, count, instances, error);
}

static bool check_not_read(const gpu_pipeline *pipeline, const gpu_texture *texture,
                           gpu_error *error) {
    const clsl_interface *layout = &pipeline->program->layout;
    for (uint32_t i = 0; i < layout->uniform_count; i++)
        if (layout->uniforms[i].kind == CLSL_UNIFORM_RESOURCE &&
            pipeline->descriptors[layout->uniforms[i].index].resource == texture)
            return GPU_FAIL(error, GPU_INVALID,
                            "The uniform %s is the texture that is being drawn into. Draw into "
                            "another, and swap the two.",
                            layout->uniforms[i].name);
    return true;
}

static bool check_attachment(const gpu_pipeline *pipeline, const gpu_texture *texture,
                             VkFormat format, const gpu_texture *first, gpu_error *error) {
    if (!texture || texture->desc.shape != CLSL_TEXTURE_2D)
        return GPU_FAIL(error, GPU_INVALID, "Only a 2D texture can be drawn into.");
    const gpu_texture_desc *desc = &texture->desc;
    if (gpu_format(desc->format)->vulkan != format)
        return GPU_FAIL(error, GPU_INVALID, "A texture of %s cannot take this draw's %s.",
                        gpu_format(desc->format)->name,
                        format == VK_FORMAT_D32_SFLOAT ? "depth" : "colour");
    if (desc->width != first->desc.width || desc->height != first->desc.height)
        return GPU_FAIL(error, GPU_INVALID,
                        "Textures of %u by %u and %u by %u cannot be drawn into together.",
                        first->desc.width, first->desc.height, desc->width, desc->height);
    return gpu_check_owner(pipeline->device, texture->device, "The texture to draw into", error) &&
           check_not_read(pipeline, texture, error);
}

static bool check_target(const gpu_pipeline *pipeline, const gpu_target *target, gpu_error *error) {
    const gpu_texture *first = target->colors[0];
    const VkPhysicalDeviceLimits *most = &pipeline->device->properties.limits;
    if (!first)
        return GPU_FAIL(error, GPU_INVALID, "There is no texture to draw into.");
    for (uint32_t i = 0; i < pipeline->state.color_count; i++) {
        if (!check_attachment(pipeline, target->colors[i], pipeline->state.color_formats[i], first,
                              error))
            return false;
        for (uint32_t j = 0; j < i; j++)
            if (target->colors[j] == target->colors[i])
                return GPU_FAIL(error, GPU_INVALID, "One texture cannot take two colours.");
    }
    return (!target->depth || check_attachment(pipeline, target->depth,
                                               pipeline->state.depth_format, first, error)) &&
           gpu_check_limit(pipeline->device, "The width", first->desc.width,
                           most->maxFramebufferWidth, error) &&
           gpu_check_limit(pipeline->device, "The height", first->desc.height,
                           most->maxFramebufferHeight, error);
}

static bool has_companion(const gpu_texture *companion, uint32_t samples) {
    return companion && companion->samples == samples;
}

static bool provide_companion(const gpu_texture *owner, gpu_texture **companion, clsl_format format,
                              uint32_t samples, gpu_error *error) {
    if (has_companion(*companion, samples))
        return true;
    gpu_texture *made = gpu_attachment_create(owner, format, samples, error);
    if (!made)
        return false;
    gpu_release(*companion);
    *companion = made;
    return true;
}

static VkRenderingAttachmentInfo attachment(const gpu_texture *texture, bool keep,
                                            VkClearValue clear) {
    return (VkRenderingAttachmentInfo){.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                       .imageView = texture->base_view,
                                       .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                       .loadOp = keep ? VK_ATTACHMENT_LOAD_OP_LOAD
                                                      : VK_ATTACHMENT_LOAD_OP_CLEAR,
                                       .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                       .clearValue = clear};
}

// Turns an attachment on `texture` into one on its multisampled companion, resolved into it.
static bool multisample(gpu_command_buffer *commands, gpu_texture *texture, uint32_t samples,
                        VkRenderingAttachmentInfo *info, gpu_error *error) {
    clsl_format format = texture->desc.format;
    if (info->loadOp == VK_ATTACHMENT_LOAD_OP_LOAD && texture->drawn_samples != samples) {
        if (texture->drawn_samples != 0)
            return GPU_FAIL(error, GPU_INVALID,
                            "A draw with %u samples can only go over one with as many.", samples);
        info->loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR;
        info->clearValue = (VkClearValue){0};
    }
    if (!provide_companion(texture, &texture->multisampled, format, samples, error))
        return false;
    bool averaged = !gpu_format(format)->is_depth && gpu_format(format)->scalar == CLSL_FLOAT;
    info->resolveMode = averaged ? VK_RESOLVE_MODE_AVERAGE_BIT : VK_RESOLVE_MODE_SAMPLE_ZERO_BIT;
    info->resolveImageView = texture->base_view;
    info->resolveImageLayout = VK_IMAGE_LAYOUT_GENERAL;
    info->imageView = texture->multisampled->base_view;
    return gpu_command_buffer_keep(commands, texture->multisampled, error);
}

static bool attach(gpu_command_buffer *commands, gpu_texture *texture, uint32_t samples, bool keep,
                   VkClearValue clear, VkRenderingAttachmentInfo *info, gpu_error *error) {
    *info = attachment(texture, keep, clear);
    if (samples > 1 && !multisample(commands, texture, samples, info, error))
        return false;
    texture->drawn_samples = samples;
    return gpu_command_buffer_keep(commands, texture, error);
}

static bool attach_depth(gpu_command_buffer *commands, const gpu_pipeline *pipeline,
                         const gpu_target *target, VkRenderingAttachmentInfo *info,
                         gpu_error *error) {
    uint32_t samples = pipeline->state.samples;
    VkClearValue far = {.depthStencil.depth = gpu_depth_test(pipeline->state.depth_test)->far};
    gpu_texture *depth = target->depth;
    if (depth)
        return attach(commands, depth, samples, target->keep_depth && depth->drawn_samples > 0, far,
                      info, error);
    gpu_texture *owner = target->colors[0];
    bool keep = owner->depth_is_current && has_companion(owner->depth, samples);
    if (!provide_companion(owner, &owner->depth, CLSL_FORMAT_DEPTH32F, samples, error))
        return false;
    owner->depth_is_current = true;
    *info = attachment(owner->depth, keep, far);
    return gpu_command_buffer_keep(commands, owner->depth, error);
}

static VkClearValue clear_value(clsl_format format, const double color[4]) {
    VkClearValue value;
    gpu_texel_store(gpu_widest_format(gpu_format(format)->scalar), &value.color, color);
    return value;
}

typedef struct attachments {
    VkRenderingAttachmentInfo colors[GPU_MAX_COLORS], depth;
} attachments;

static bool attach_all(gpu_command_buffer *commands, const gpu_pipeline *pipeline,
                       const gpu_target *target, attachments *all, gpu_error *error) {
    bool attached = true;
    pthread_mutex_lock(&commands->device->attachment_lock);
    for (uint32_t i = 0; attached && i < pipeline->state.color_count; i++) {
        gpu_texture *color = target->colors[i];
        attached =
            attach(commands, color, pipeline->state.samples, target->keep_colors,
                   clear_value(color->desc.format, target->clear_color), &all->colors[i], error);
    }
    if (!target->keep_depth)
        target->colors[0]->depth_is_current = false;
    if (attached && pipeline->state.depth_format)
        attached = attach_depth(commands, pipeline, target, &all->depth, error);
    pthread_mutex_unlock(&commands->device->attachment_lock);
    return attached;
}

// Upside down, so that clip y points up without the shaders knowing.
void gpu_record_viewport(gpu_command_buffer *commands, uint32_t width, uint32_t height) {
    const struct VolkDeviceTable *vk = &commands->device->vk;
    VkViewport viewport = {
        .y = (float)height, .width = (float)width, .height = -(float)height, .maxDepth = 1};
    vk->vkCmdSetViewport(commands->handle, 0, 1, &viewport);
    vk->vkCmdSetScissor(commands->handle, 0, 1, &(VkRect2D){.extent = {width, height}});
}

static void begin_rendering(gpu_command_buffer *commands, const gpu_pipeline *pipeline,
                            const attachments *all, const gpu_texture_desc *size) {
    const struct VolkDeviceTable *vk = &commands->device->vk;
    VkRenderingInfo info = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                            .renderArea.extent = {size->width, size->height},
                            .layerCount = 1,
                            .colorAttachmentCount = pipeline->state.color_count,
                            .pColorAttachments = all->colors,
                            .pDepthAttachment = pipeline->state.depth_format ? &all->depth : NULL};
    gpu_command_buffer_barrier(commands);
    vk->vkCmdBeginRendering(commands->handle, &info);
    gpu_record_viewport(commands, size->width, size->height);
}

bool gpu_draw(gpu_command_buffer *commands, gpu_pipeline *pipeline, const gpu_target *target,
              uint32_t count, uint32_t instances, gpu_error *error) {
    attachments all;
    if (!gpu_check_draw(commands, pipeline, count, instances, error) ||
        !check_target(pipeline, target, error) ||
        !attach_all(commands, pipeline, target, &all, error))
        return false;
    begin_rendering(commands, pipeline, &all, &target->colors[0]->desc);
    bool drawn = gpu_record_draw(commands, pipeline, count, instances, error);
    commands->device->vk.vkCmdEndRendering(commands->handle);
    for (uint32_t i = 0; i < pipeline->state.color_count; i++)
        drawn = drawn && gpu_record_mipmaps(commands, target->colors[i], error);
    return drawn && gpu_record_image_mipmaps(commands, pipeline, error);
}
