// Puts one texture over a corner of another. It is a blit, so it needs no pipeline to be built.
#include "command_buffer.h"
#include "common.h"
#include "texture.h"

static VkOffset3D inset_corner(const gpu_texture_desc *size, uint32_t across, uint32_t up) {
    return (VkOffset3D){(int32_t)(size->width - gpu_min(across, size->width)),
                        (int32_t)(size->height - gpu_min(up, size->height)), 0};
}

static void record_stamp(gpu_command_buffer *commands, const gpu_texture *stamp, uint32_t scale,
                         const gpu_texture *to) {
    const gpu_texture_desc *small = &stamp->desc, *large = &to->desc;
    VkImageSubresourceLayers top = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1};
    VkImageBlit blit = {
        .srcSubresource = top,
        .srcOffsets[1] = {(int32_t)small->width, (int32_t)small->height, 1},
        .dstSubresource = top,
        .dstOffsets = {inset_corner(large, scale * small->width, scale * small->height),
                       {(int32_t)large->width, (int32_t)large->height, 1}}};
    gpu_command_buffer_barrier(commands);
    commands->device->vk.vkCmdBlitImage(commands->handle, stamp->image, VK_IMAGE_LAYOUT_GENERAL,
                                        to->image, VK_IMAGE_LAYOUT_GENERAL, 1, &blit,
                                        VK_FILTER_NEAREST);
}

bool gpu_texture_stamp(gpu_texture *from, gpu_texture *stamp, uint32_t scale, gpu_texture *to,
                       gpu_error *error) {
    gpu_command_buffer *commands = gpu_command_buffer_begin(to->device, error);
    if (!commands)
        return false;
    bool is_recorded = gpu_stretch(commands, from, to, error) &&
                       gpu_check_owner(to->device, stamp->device, "The stamp", error);
    if (is_recorded)
        record_stamp(commands, stamp, scale, to);
    bool has_run = is_recorded && gpu_command_buffer_run(commands, error);
    gpu_command_buffer_end(commands);
    return has_run;
}
