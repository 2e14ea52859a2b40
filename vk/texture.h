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
    VkImageView *layer_views; // of each layer of that, as draws come to need them

    // Only an application's texture has these. It has no image here, and may have no sampler.
    VkImageLayout layout;
    VkSampler sampler;

    // What draws leave for a later one to draw over.
    gpu_texture *multisampled, *depth;
    _Atomic uint32_t drawn_samples; // 0 while the texture is all zeros
    bool depth_is_current;

    gpu_texture *mipmap_scratch; // made when a level has an odd side
};

struct gpu_sampler {
    gpu_object object;
    gpu_device *device;
    clsl_sampler_desc desc;
    VkSampler handle; // only if it is an application's
};

struct gpu_array {
    gpu_object object;
    bool of_samplers;
    uint32_t count;
    void *items[];
};

static inline bool gpu_has_layers(const gpu_texture *texture) {
    return texture->desc.shape != CLSL_TEXTURE_2D && texture->desc.shape != CLSL_TEXTURE_3D;
}

uint32_t gpu_block_side(clsl_format format); // 1 unless it is compressed

// The bytes of all the texels that a texture is given.
size_t gpu_texels_size(const gpu_texture_desc *desc);

// Call with the device's attachment_lock held.
bool gpu_layer_view(gpu_texture *texture, uint32_t layer, VkImageView *view, gpu_error *error);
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
bool gpu_find_sampler(gpu_device *device, clsl_sampler_desc desc, bool compares, VkSampler *sampler,
                      gpu_error *error);
bool gpu_sampler_for(const gpu_texture *texture, bool compares, VkSampler *sampler,
                     gpu_error *error);
void gpu_destroy_samplers(gpu_device *device);

#endif
