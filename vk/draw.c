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

// The one whose size the others share.
static gpu_texture *first_attachment(const gpu_pipeline *pipeline, const gpu_target *target) {
    return pipeline->state.color_count ? target->colors[0] : target->depth;
}

// How many layers are drawn into at once.
static uint32_t layer_count(const gpu_texture *texture, const gpu_target *target) {
    return target->all_layers ? texture->desc.layers : 1;
}

static bool check_attachment(const gpu_pipeline *pipeline, const gpu_target *target,
                             const gpu_texture *texture, VkFormat format, gpu_error *error) {
    if (!texture || texture->desc.shape == CLSL_TEXTURE_3D)
        return GPU_FAIL(error, GPU_INVALID,
                        "Only a 2D texture, an array or a cube can be drawn into.");
    const gpu_texture *first = first_attachment(pipeline, target);
    const gpu_texture_desc *desc = &texture->desc;
    if (gpu_format(desc->format)->vulkan != format)
        return GPU_FAIL(error, GPU_INVALID, "A texture of %s cannot take this draw's %s.",
                        gpu_format(desc->format)->name,
                        texture != target->depth         ? "colour"
                        : pipeline->state.stencil_format ? "stencil. Make it of :DEPTH32F-STENCIL8"
                                                         : "depth");
    if (desc->width != first->desc.width || desc->height != first->desc.height)
        return GPU_FAIL(error, GPU_INVALID,
                        "Textures of %u by %u and %u by %u cannot be drawn into together.",
                        first->desc.width, first->desc.height, desc->width, desc->height);
    if (layer_count(texture, target) != layer_count(first, target))
        return GPU_FAIL(
            error, GPU_INVALID,
            "Textures of %u and %u layers cannot be drawn into together, but for one layer.",
            first->desc.layers, desc->layers);
    if (gpu_has_layers(texture) && target->layer >= desc->layers)
        return GPU_FAIL(error, GPU_INVALID, "The texture has no layer %u: its last is %u.",
                        target->layer, desc->layers - 1);
    return gpu_check_owner(pipeline->device, texture->device, "The texture to draw into", error) &&
           check_not_read(pipeline, texture, error);
}

static bool check_target(const gpu_pipeline *pipeline, const gpu_target *target, gpu_error *error) {
    const gpu_texture *first = first_attachment(pipeline, target);
    const VkPhysicalDeviceLimits *most = &pipeline->device->properties.limits;
    if (!first)
        return GPU_FAIL(error, GPU_INVALID, "There is no texture to draw into.");
    bool has_layers = target->depth && gpu_has_layers(target->depth);
    for (uint32_t i = 0; i < pipeline->state.color_count; i++) {
        if (!check_attachment(pipeline, target, target->colors[i], pipeline->state.color_formats[i],
                              error))
            return false;
        has_layers |= gpu_has_layers(target->colors[i]);
        for (uint32_t j = 0; j < i; j++)
            if (target->colors[j] == target->colors[i])
                return GPU_FAIL(error, GPU_INVALID, "One texture cannot take two colours.");
    }
    if (target->layer && !has_layers)
        return GPU_FAIL(error, GPU_INVALID,
                        "Layer %u is to be drawn into, but no texture has layers.", target->layer);
    return (!target->depth || check_attachment(pipeline, target, target->depth,
                                               pipeline->state.depth_format, error)) &&
           gpu_check_limit(pipeline->device, "The width", first->desc.width,
                           most->maxFramebufferWidth, error) &&
           gpu_check_limit(pipeline->device, "The height", first->desc.height,
                           most->maxFramebufferHeight, error) &&
           gpu_check_limit(pipeline->device, "The number of layers", layer_count(first, target),
                           most->maxFramebufferLayers, error);
}

// A depth attachment that has a stencil serves a draw that makes no use of it, too.
static bool settle_depth_format(gpu_pipeline *pipeline, const gpu_target *target,
                                gpu_error *error) {
    if (!pipeline->state.depth_format)
        return true;
    pthread_mutex_lock(&pipeline->device->attachment_lock);
    const gpu_texture *owner = target->colors[0], *depth = target->depth;
    if (!depth && owner && target->keep_depth && owner->depth_is_current)
        depth = owner->depth;
    bool has_stencil = depth && gpu_format(depth->desc.format)->has_stencil;
    pthread_mutex_unlock(&pipeline->device->attachment_lock);
    if (has_stencil)
        gpu_pipeline_set_depth_format(pipeline, CLSL_FORMAT_DEPTH32F_STENCIL8);
    return has_stencil || !depth || target->depth || !pipeline->state.stencil_format ||
           GPU_FAIL(error, GPU_INVALID,
                    "A draw with a stencil cannot go over one whose depths were kept without. Give "
                    "both one depth texture, of :DEPTH32F-STENCIL8.");
}

static bool has_companion(const gpu_texture *companion, clsl_format format, uint32_t samples) {
    return companion && companion->desc.format == format && companion->samples == samples;
}

static bool provide_companion(const gpu_texture *owner, gpu_texture **companion, clsl_format format,
                              uint32_t samples, gpu_error *error) {
    if (has_companion(*companion, format, samples))
        return true;
    gpu_texture *made = gpu_attachment_create(owner, format, samples, error);
    if (!made)
        return false;
    gpu_release(*companion);
    *companion = made;
    return true;
}

// What attaching each of a draw's textures has in common.
typedef struct attacher {
    gpu_command_buffer *commands;
    const gpu_pipeline *pipeline;
    const gpu_target *target;
} attacher;

static bool find_view(const attacher *a, gpu_texture *texture, VkImageView *view,
                      gpu_error *error) {
    *view = texture->base_view;
    return gpu_command_buffer_keep(a->commands, texture, error) &&
           (!gpu_has_layers(texture) || a->target->all_layers ||
            gpu_layer_view(texture, a->target->layer, view, error));
}

static VkRenderingAttachmentInfo attachment(bool keep, VkClearValue clear) {
    return (VkRenderingAttachmentInfo){.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                       .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                       .loadOp = keep ? VK_ATTACHMENT_LOAD_OP_LOAD
                                                      : VK_ATTACHMENT_LOAD_OP_CLEAR,
                                       .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                       .clearValue = clear};
}

// Turns an attachment on `texture` into one on its multisampled companion, resolved into it.
static bool multisample(const attacher *a, gpu_texture *texture, VkRenderingAttachmentInfo *info,
                        gpu_error *error) {
    uint32_t samples = a->pipeline->state.samples;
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
    info->resolveImageView = info->imageView;
    info->resolveImageLayout = VK_IMAGE_LAYOUT_GENERAL;
    return find_view(a, texture->multisampled, &info->imageView, error);
}

static bool attach(const attacher *a, gpu_texture *texture, bool keep, VkClearValue clear,
                   VkRenderingAttachmentInfo *info, gpu_error *error) {
    uint32_t samples = a->pipeline->state.samples;
    *info = attachment(keep, clear);
    if (!find_view(a, texture, &info->imageView, error) ||
        (samples > 1 && !multisample(a, texture, info, error)))
        return false;
    texture->drawn_samples = samples;
    return true;
}

static bool attach_depth(const attacher *a, VkRenderingAttachmentInfo *info, gpu_error *error) {
    const gpu_fixed_state *state = &a->pipeline->state;
    VkClearValue far = {.depthStencil.depth = gpu_depth_test(state->depth_test)->far};
    gpu_texture *depth = a->target->depth;
    if (depth)
        return attach(a, depth, a->target->keep_depth && depth->drawn_samples > 0, far, info,
                      error);
    gpu_texture *owner = a->target->colors[0];
    clsl_format format =
        state->stencil_format ? CLSL_FORMAT_DEPTH32F_STENCIL8 : CLSL_FORMAT_DEPTH32F;
    bool keep = owner->depth_is_current && has_companion(owner->depth, format, state->samples);
    if (!provide_companion(owner, &owner->depth, format, state->samples, error))
        return false;
    owner->depth_is_current = true;
    *info = attachment(keep, far);
    return find_view(a, owner->depth, &info->imageView, error);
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
    attacher a = {commands, pipeline, target};
    bool attached = true;
    pthread_mutex_lock(&commands->device->attachment_lock);
    for (uint32_t i = 0; attached && i < pipeline->state.color_count; i++) {
        gpu_texture *color = target->colors[i];
        attached =
            attach(&a, color, target->keep_colors,
                   clear_value(color->desc.format, target->clear_color), &all->colors[i], error);
    }
    if (!target->keep_depth && pipeline->state.color_count)
        target->colors[0]->depth_is_current = false;
    if (attached && pipeline->state.depth_format)
        attached = attach_depth(&a, &all->depth, error);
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
                            const gpu_target *target, const attachments *all) {
    const gpu_texture *first = first_attachment(pipeline, target);
    const gpu_texture_desc *size = &first->desc;
    const struct VolkDeviceTable *vk = &commands->device->vk;
    VkRenderingInfo info = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                            .renderArea.extent = {size->width, size->height},
                            .layerCount = layer_count(first, target),
                            .colorAttachmentCount = pipeline->state.color_count,
                            .pColorAttachments = all->colors,
                            .pDepthAttachment = pipeline->state.depth_format ? &all->depth : NULL,
                            .pStencilAttachment =
                                pipeline->state.stencil_format ? &all->depth : NULL};
    gpu_command_buffer_barrier(commands);
    vk->vkCmdBeginRendering(commands->handle, &info);
    gpu_record_viewport(commands, size->width, size->height);
}

bool gpu_draw_all(gpu_command_buffer *commands, gpu_pipeline *pipeline, const gpu_target *target,
                  const gpu_draws *draws, gpu_error *error) {
    attachments all;
    if (!settle_depth_format(pipeline, target, error) ||
        !gpu_check_draws(commands, pipeline, draws, error) ||
        !check_target(pipeline, target, error) ||
        !attach_all(commands, pipeline, target, &all, error))
        return false;
    begin_rendering(commands, pipeline, target, &all);
    bool drawn = true;
    for (uint32_t i = 0; drawn && i < draws->range_count; i++)
        drawn = gpu_record_range(commands, pipeline, &draws->ranges[i], error);
    if (drawn && draws->indirect.buffer)
        drawn = gpu_record_indirect(commands, pipeline, &draws->indirect, error);
    commands->device->vk.vkCmdEndRendering(commands->handle);
    for (uint32_t i = 0; i < pipeline->state.color_count; i++)
        drawn = drawn && gpu_record_mipmaps(commands, target->colors[i], error);
    return drawn && gpu_record_image_mipmaps(commands, pipeline, error);
}

bool gpu_draw(gpu_command_buffer *commands, gpu_pipeline *pipeline, const gpu_target *target,
              uint32_t count, uint32_t instances, gpu_error *error) {
    clsl_range range = {.count = count, .instances = instances};
    return gpu_draw_all(commands, pipeline, target,
                        &(gpu_draws){.ranges = &range, .range_count = 1}, error);
}
