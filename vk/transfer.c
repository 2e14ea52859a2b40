// Moves texels: from the host, back to it, and between textures.
#include "command_buffer.h"
#include "common.h"
#include "device.h"
#include "error.h"
#include "limits.h"
#include "texel.h"
#include "texture.h"

#include <string.h>

VkExtent3D gpu_level_extent(const gpu_texture *texture, uint32_t level) {
    const gpu_texture_desc *desc = &texture->desc;
    uint32_t depth = desc->shape == CLSL_TEXTURE_3D ? desc->layers : 1;
    return (VkExtent3D){gpu_max(desc->width >> level, 1), gpu_max(desc->height >> level, 1),
                        gpu_max(depth >> level, 1)};
}

static VkImageSubresourceLayers level_layers(const gpu_texture *texture, uint32_t level) {
    VkImageSubresourceRange range = gpu_texture_range(texture);
    return (VkImageSubresourceLayers){
        .aspectMask = range.aspectMask & ~(VkImageAspectFlags)VK_IMAGE_ASPECT_STENCIL_BIT,
        .mipLevel = level,
        .layerCount = range.layerCount};
}

void gpu_record_layout(gpu_command_buffer *commands, VkImage image, VkImageSubresourceRange range,
                       VkImageLayout from, VkImageLayout to) {
    VkImageMemoryBarrier2 barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                     .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                     .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                     .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                     .dstAccessMask =
                                         VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT,
                                     .oldLayout = from,
                                     .newLayout = to,
                                     .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                     .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                     .image = image,
                                     .subresourceRange = range};
    VkDependencyInfo dependency = {.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                   .imageMemoryBarrierCount = 1,
                                   .pImageMemoryBarriers = &barrier};
    commands->device->vk.vkCmdPipelineBarrier2(commands->handle, &dependency);
}

static VkOffset3D far_corner(VkExtent3D extent) {
    return (VkOffset3D){(int32_t)extent.width, (int32_t)extent.height, (int32_t)extent.depth};
}

void gpu_record_blit(gpu_command_buffer *commands, gpu_region from, VkImage to, uint32_t to_level,
                     VkExtent3D extent) {
    VkImageBlit blit = {.srcSubresource = level_layers(from.texture, from.level),
                        .srcOffsets[1] = far_corner(from.extent),
                        .dstSubresource = level_layers(from.texture, to_level),
                        .dstOffsets[1] = far_corner(extent)};
    bool smooth = memcmp(&from.extent, &extent, sizeof extent) != 0 && gpu_can_filter(from.texture);
    gpu_command_buffer_barrier(commands);
    commands->device->vk.vkCmdBlitImage(commands->handle, from.texture->image,
                                        VK_IMAGE_LAYOUT_GENERAL, to, VK_IMAGE_LAYOUT_GENERAL, 1,
                                        &blit, smooth ? VK_FILTER_LINEAR : VK_FILTER_NEAREST);
}

void gpu_record_stretch(gpu_command_buffer *commands, const gpu_texture *from, VkImage to,
                        VkExtent2D extent) {
    gpu_record_blit(commands, (gpu_region){from, 0, gpu_level_extent(from, 0)}, to, 0,
                    (VkExtent3D){extent.width, extent.height, 1});
}

static bool finish_with_mipmaps(gpu_command_buffer *commands, gpu_texture *texture,
                                gpu_error *error) {
    bool recorded = gpu_record_mipmaps(commands, texture, error);
    return gpu_command_buffer_finish(commands, NULL, 0, error) && recorded;
}

static void record_clear(gpu_command_buffer *commands, const gpu_texture *texture) {
    const struct VolkDeviceTable *vk = &commands->device->vk;
    VkImageSubresourceRange range = gpu_texture_range(texture);
    VkClearValue zero = {0};
    if (range.aspectMask & VK_IMAGE_ASPECT_DEPTH_BIT)
        vk->vkCmdClearDepthStencilImage(commands->handle, texture->image, VK_IMAGE_LAYOUT_GENERAL,
                                        &zero.depthStencil, 1, &range);
    else
        vk->vkCmdClearColorImage(commands->handle, texture->image, VK_IMAGE_LAYOUT_GENERAL,
                                 &zero.color, 1, &range);
}

// Texels go through staging memory of the size that a command buffer keeps, in bands of rows.
// Fresh memory for the whole would cost more than the copy.
typedef struct upload {
    const gpu_texture *texture;
    const uint8_t *texels; // what is yet to be staged; null for zeros
    gpu_command_buffer *commands;
    size_t staged, room;
} upload;

static bool make_room(upload *up, gpu_error *error) {
    up->staged = 0;
    up->commands = gpu_command_buffer_finish(up->commands, NULL, 0, error)
                       ? gpu_command_buffer_begin_staged(up->texture->device, NULL, up->room, error)
                       : NULL;
    return up->commands != NULL;
}

static void stage(upload *up, VkBufferImageCopy region, size_t size) {
    const gpu_block *staging = &up->commands->staging;
    if (up->texels) {
        memcpy(staging->mapped + up->staged, up->texels, size);
        up->texels += size;
    } else {
        memset(staging->mapped + up->staged, 0, size);
    }
    region.bufferOffset = up->staged;
    up->staged += size;
    up->texture->device->vk.vkCmdCopyBufferToImage(up->commands->handle, staging->handle,
                                                   up->texture->image, VK_IMAGE_LAYOUT_GENERAL, 1,
                                                   &region);
}

static uint32_t layers_at(const gpu_texture *texture, uint32_t level) {
    return gpu_level_extent(texture, level).depth * gpu_texture_range(texture).layerCount;
}

static VkBufferImageCopy layer_region(const gpu_texture *texture, uint32_t layer, uint32_t level) {
    VkBufferImageCopy region = {.imageSubresource = level_layers(texture, level),
                                .imageExtent = gpu_level_extent(texture, level)};
    if (texture->desc.shape == CLSL_TEXTURE_3D)
        region.imageOffset.z = (int32_t)layer;
    else
        region.imageSubresource.baseArrayLayer = layer;
    region.imageExtent.depth = region.imageSubresource.layerCount = 1;
    return region;
}

// A row of a compressed texture is one of blocks.
static bool upload_layer(upload *up, uint32_t layer, uint32_t level, gpu_error *error) {
    const gpu_texture_desc *desc = &up->texture->desc;
    VkBufferImageCopy band = layer_region(up->texture, layer, level);
    uint32_t side = gpu_block_side(desc->format), height = band.imageExtent.height;
    uint32_t rows = (height + side - 1) / side;
    size_t row_size = gpu_layer_size(desc, level) / rows;
    for (uint32_t row = 0, count; row < rows; row += count) {
        if (up->room - up->staged < row_size && !make_room(up, error))
            return false;
        count = gpu_min(rows - row, (uint32_t)((up->room - up->staged) / row_size));
        band.imageOffset.y = (int32_t)(row * side);
        band.imageExtent.height = gpu_min(count * side, height - row * side);
        stage(up, band, count * row_size);
    }
    return true;
}

static bool upload_levels(upload *up, gpu_error *error) {
    const gpu_texture *texture = up->texture;
    if (gpu_format(texture->desc.format)->has_stencil) {
        record_clear(up->commands, texture);
        gpu_command_buffer_barrier(up->commands);
    }
    for (uint32_t level = 0; level < gpu_max(texture->desc.levels, 1); level++)
        for (uint32_t layer = 0; layer < layers_at(texture, level); layer++)
            if (!upload_layer(up, layer, level, error))
                return false;
    return true;
}

bool gpu_texture_fill(gpu_texture *texture, const void *texels, size_t size, gpu_error *error) {
    // Blocks cannot be cleared, only copied.
    bool is_copied = texels || gpu_format(texture->desc.format)->is_compressed;
    upload up = {.texture = texture, .texels = texels};
    if (is_copied)
        up.room = size < GPU_KEPT_STAGING_BYTES ? size : GPU_KEPT_STAGING_BYTES;
    up.commands = gpu_command_buffer_begin_staged(texture->device, NULL, up.room, error);
    if (!up.commands)
        return false;
    gpu_record_layout(up.commands, texture->image, gpu_texture_range(texture),
                      VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    if (is_copied && !upload_levels(&up, error))
        return false;
    if (!is_copied && texture->samples == 1) // a multisampled one is cleared by its first draw
        record_clear(up.commands, texture);
    return texels && !texture->desc.levels ? finish_with_mipmaps(up.commands, texture, error)
                                           : gpu_command_buffer_finish(up.commands, NULL, 0, error);
}

bool gpu_texture_write(gpu_texture *texture, const void *texels, size_t size, gpu_error *error) {
    size_t needed = gpu_texels_size(&texture->desc);
    if (size != needed)
        return GPU_FAIL(error, GPU_INVALID, "The texels take %zu bytes, not %zu.", needed, size);
    texture->drawn_samples = 1;
    return gpu_texture_fill(texture, texels, size, error);
}

static bool find_layer(const gpu_texture *texture, uint32_t layer, uint32_t level,
                       VkBufferImageCopy *region, gpu_error *error) {
    if (level >= texture->levels)
        return GPU_FAIL(error, GPU_INVALID, "The texture has no level %u: its last is %u.", level,
                        texture->levels - 1);
    uint32_t layers = layers_at(texture, level);
    if (layer >= layers)
        return GPU_FAIL(error, GPU_INVALID, "The texture has no layer %u: its last is %u.", layer,
                        layers - 1);
    *region = layer_region(texture, layer, level);
    return true;
}

bool gpu_texture_check_read(const gpu_texture *texture, uint32_t level, size_t size,
                            gpu_error *error) {
    size_t needed = gpu_layer_size(&texture->desc, level);
    return size == needed ||
           GPU_FAIL(error, GPU_INVALID, "The texels take %zu bytes, not %zu.", needed, size);
}

bool gpu_texture_read(gpu_texture *texture, uint32_t layer, uint32_t level, void *texels,
                      size_t size, gpu_error *error) {
    VkBufferImageCopy region;
    if (!find_layer(texture, layer, level, &region, error) ||
        !gpu_texture_check_read(texture, level, size, error))
        return false;
    gpu_command_buffer *commands =
        gpu_command_buffer_begin_staged(texture->device, NULL, size, error);
    if (!commands)
        return false;
    gpu_command_buffer_barrier(commands);
    texture->device->vk.vkCmdCopyImageToBuffer(commands->handle, texture->image,
                                               VK_IMAGE_LAYOUT_GENERAL, commands->staging.handle, 1,
                                               &region);
    return gpu_command_buffer_finish(commands, texels, size, error);
}

bool gpu_stretch(gpu_command_buffer *commands, gpu_texture *from, gpu_texture *to,
                 gpu_error *error) {
    const gpu_format_info *source = gpu_format(from->desc.format),
                          *result = gpu_format(to->desc.format);
    if (from == to || source->is_depth || result->is_depth || result->is_compressed ||
        from->desc.shape != CLSL_TEXTURE_2D || to->desc.shape != CLSL_TEXTURE_2D)
        return GPU_FAIL(error, GPU_INVALID, "Stretching takes two 2D textures of colours.");
    if (source->scalar != result->scalar)
        return GPU_FAIL(error, GPU_INVALID, "A picture of %s cannot be copied into one of %s.",
                        source->name, result->name);
    if (!gpu_check_owner(commands->device, from->device, "The texture", error) ||
        !gpu_check_owner(commands->device, to->device, "The texture", error) ||
        !gpu_command_buffer_keep(commands, from, error) ||
        !gpu_command_buffer_keep(commands, to, error))
        return false;
    gpu_record_stretch(commands, from, to->image, (VkExtent2D){to->desc.width, to->desc.height});
    return gpu_record_mipmaps(commands, to, error);
}

bool gpu_texture_stretch(gpu_texture *from, gpu_texture *to, gpu_error *error) {
    gpu_command_buffer *commands = gpu_command_buffer_begin(to->device, error);
    bool has_run = commands && gpu_stretch(commands, from, to, error) &&
                   gpu_command_buffer_run(commands, error);
    if (commands)
        gpu_command_buffer_end(commands);
    return has_run;
}
