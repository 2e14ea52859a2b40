// Textures, copies between them, and their samplers. Every image stays in the general layout.
#ifndef GPU_TEXTURE_H
#define GPU_TEXTURE_H

#include "memory.h"

struct gpu_texture {
    gpu_object object;
    gpu_device *device;
    gpu_texture_desc desc; // with `layers` at least 1
    uint32_t levels, samples;
    VkImage image;
    gpu_memory memory;
    VkImageView sampled_view; // every level
    VkImageView base_view;    // level 0, to draw or store into

    // Only an application's texture has these. It has no image here, and may have no sampler.
    VkImageLayout layout;
    VkSampler sampler;

    // What draws leave for a later one to draw over.
    gpu_texture *multisampled, *depth;
    _Atomic uint32_t drawn_samples; // 0 while the texture is all zeros
    bool depth_is_current;

    gpu_texture *mipmap_scratch; // made when a level has an odd side
};

VkImageSubresourceRange gpu_texture_range(const gpu_texture *texture);
gpu_texture *gpu_attachment_create(const gpu_texture *like, clsl_format format, uint32_t samples,
                                   gpu_error *error);

// transfer.c

// The corner of a level that starts at its origin.
typedef struct gpu_region {
    const gpu_texture *texture;
    uint32_t level;
    VkExtent3D extent;
} gpu_region;

VkExtent3D gpu_level_extent(const gpu_texture *texture, uint32_t level);
bool gpu_texture_fill(gpu_texture *texture, const void *texels, size_t size, gpu_error *error);
void gpu_record_blit(gpu_command_buffer *commands, gpu_region from, VkImage to, uint32_t to_level,
                     VkExtent3D extent);
void gpu_record_stretch(gpu_command_buffer *commands, const gpu_texture *from, VkImage to,
                        VkExtent2D extent);
void gpu_record_layout(gpu_command_buffer *commands, VkImage image, VkImageSubresourceRange range,
                       VkImageLayout from, VkImageLayout to);

// mipmaps.c

bool gpu_record_mipmaps(gpu_command_buffer *commands, gpu_texture *texture, gpu_error *error);

// sampler.c

bool gpu_can_filter(const gpu_texture *texture);
bool gpu_sampler_for(const gpu_texture *texture, bool compares, VkSampler *sampler,
                     gpu_error *error);
void gpu_destroy_samplers(gpu_device *device);

#endif
