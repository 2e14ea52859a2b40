// Makes textures. Each may be sampled, stored to and drawn into, as far as its format allows, so
// nobody has to say beforehand what it is for.
#include "texture.h"

#include "common.h"
#include "device.h"
#include "error.h"
#include "ir/tables.h"
#include "limits.h"
#include "memory.h"
#include "object.h"
#include "texel.h"

#include <stdlib.h>

enum { CUBE_FACES = 6, BLOCK_SIDE = 4 };

const gpu_texture_desc *gpu_texture_describe(const gpu_texture *texture) {
    return &texture->desc;
}

VkImageSubresourceRange gpu_texture_range(const gpu_texture *texture) {
    const gpu_texture_desc *desc = &texture->desc;
    const gpu_format_info *format = gpu_format(desc->format);
    return (VkImageSubresourceRange){
        .aspectMask = (format->is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT) |
                      (format->has_stencil ? VK_IMAGE_ASPECT_STENCIL_BIT : 0),
        .levelCount = texture->levels,
        .layerCount = desc->shape == CLSL_TEXTURE_3D ? 1 : desc->layers};
}

uint32_t gpu_block_side(clsl_format format) {
    return gpu_format(format)->is_compressed ? BLOCK_SIDE : 1;
}

size_t gpu_layer_size(const gpu_texture_desc *desc, uint32_t level) {
    const gpu_format_info *format = gpu_format(desc->format);
    size_t side = gpu_block_side(desc->format);
    size_t width = gpu_max(desc->width >> level, 1), height = gpu_max(desc->height >> level, 1);
    return (width + side - 1) / side * ((height + side - 1) / side) * format->size;
}

static size_t level_size(const gpu_texture_desc *desc, uint32_t level) {
    bool shrinks = desc->shape == CLSL_TEXTURE_3D;
    return gpu_layer_size(desc, level) *
           (shrinks ? gpu_max(desc->layers >> level, 1) : desc->layers);
}

size_t gpu_texels_size(const gpu_texture_desc *desc) {
    size_t size = 0;
    for (uint32_t level = 0; level < gpu_max(desc->levels, 1); level++)
        size += level_size(desc, level);
    return size;
}

static bool is_cube(const gpu_texture_desc *desc) {
    return gpu_shape(desc->shape) && shape_table[desc->shape].is_cube;
}

static gpu_texture_desc with_defaults(gpu_texture_desc desc) {
    if (gpu_shape(desc.shape))
        desc.shape = shape_table[desc.shape].plain;
    if (desc.layers == 0)
        desc.layers = is_cube(&desc) ? CUBE_FACES : 1;
    return desc;
}

static uint32_t most_levels(const gpu_texture_desc *desc) {
    uint32_t side = gpu_max(desc->width, desc->height);
    if (desc->shape == CLSL_TEXTURE_3D)
        side = gpu_max(side, desc->layers);
    uint32_t levels = 0;
    for (; side > 0; side /= 2)
        levels++;
    return levels;
}

static uint32_t count_levels(const gpu_texture_desc *desc) {
    const gpu_format_info *format = gpu_format(desc->format);
    bool are_made = !desc->no_mipmaps && !format->is_depth && !format->is_compressed &&
                    format->scalar == CLSL_FLOAT;
    return desc->levels ? desc->levels : are_made ? most_levels(desc) : 1;
}

static VkImageUsageFlags usage_of(const gpu_device *device, const gpu_texture_desc *desc,
                                  uint32_t samples) {
    VkFormatFeatureFlags features = device->format_features[desc->format];
    VkImageUsageFlags usage = VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
    if (desc->shape != CLSL_TEXTURE_3D && (features & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT))
        usage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    if (features & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT)
        usage |= VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    if (samples > 1)
        return usage;
    if (gpu_format(desc->format)->is_storable && (features & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT))
        usage |= VK_IMAGE_USAGE_STORAGE_BIT;
    return usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
}

static VkImageCreateInfo image_info(const gpu_device *device, const gpu_texture_desc *desc,
                                    uint32_t samples) {
    bool solid = desc->shape == CLSL_TEXTURE_3D;
    return (VkImageCreateInfo){.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .flags = is_cube(desc) ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
                               .imageType = solid ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
                               .format = gpu_format(desc->format)->vulkan,
                               .extent = {desc->width, desc->height, solid ? desc->layers : 1},
                               .mipLevels = count_levels(desc),
                               .arrayLayers = solid ? 1 : desc->layers,
                               .samples = (VkSampleCountFlagBits)samples,
                               .usage = usage_of(device, desc, samples)};
}

static bool check_desc(const gpu_texture_desc *desc, gpu_error *error) {
    if (!gpu_format(desc->format) || !gpu_shape(desc->shape) || !gpu_filter(desc->filter) ||
        !gpu_wrap(desc->wrap))
        return GPU_FAIL(error, GPU_INVALID, "Unknown format, shape, filter or wrap for a texture.");
    if (desc->width == 0 || desc->height == 0)
        return GPU_FAIL(error, GPU_INVALID, "A picture cannot be %u by %u.", desc->width,
                        desc->height);
    if (desc->shape == CLSL_TEXTURE_2D && desc->layers != 1)
        return GPU_FAIL(error, GPU_INVALID, "A 2D texture has one layer, not %u.", desc->layers);
    if (desc->shape == CLSL_TEXTURE_CUBE &&
        (desc->width != desc->height || desc->layers != CUBE_FACES))
        return GPU_FAIL(error, GPU_INVALID, "A cube has 6 square faces, not %u of %u by %u.",
                        desc->layers, desc->width, desc->height);
    if (desc->shape == CLSL_TEXTURE_CUBE_ARRAY &&
        (desc->width != desc->height || desc->layers % CUBE_FACES != 0))
        return GPU_FAIL(
            error, GPU_INVALID,
            "An array of cubes has 6 square layers for each, not %u of %u by %u in all.",
            desc->layers, desc->width, desc->height);
    if (gpu_format(desc->format)->is_depth && desc->shape == CLSL_TEXTURE_3D)
        return GPU_FAIL(error, GPU_INVALID, "A depth texture cannot be 3D.");
    if (desc->levels > most_levels(desc))
        return GPU_FAIL(error, GPU_INVALID, "A texture of %u by %u has at most %u levels, not %u.",
                        desc->width, desc->height, most_levels(desc), desc->levels);
    return true;
}

static bool check_features(const gpu_device *device, const gpu_texture_desc *desc,
                           gpu_error *error) {
    const VkPhysicalDeviceFeatures *has = &device->features.core.features;
    const gpu_format_info *format = gpu_format(desc->format);
    return gpu_check_feature(device, "texture",
                             device->format_features[desc->format] &&
                                 (!format->is_compressed || has->textureCompressionBC),
                             format->name, error) &&
           gpu_check_feature(device, "texture",
                             desc->shape != CLSL_TEXTURE_CUBE_ARRAY || has->imageCubeArray,
                             "arrays of cubes", error);
}

static bool measure(gpu_device *device, const gpu_texture_desc *desc, uint32_t samples,
                    size_t *size, gpu_error *error) {
    if (!check_desc(desc, error) || !check_features(device, desc, error))
        return false;
    VkImageCreateInfo info = image_info(device, desc, samples);
    VkImageFormatProperties most = {0};
    if (!GPU_CALL_IN(device->instance, device, error, vkGetPhysicalDeviceImageFormatProperties,
                     device->physical, info.format, info.imageType, info.tiling, info.usage,
                     info.flags, &most))
        return false;
    if (!(most.sampleCounts & samples))
        return GPU_FAIL(error, GPU_UNSUPPORTED, "%s cannot draw %s with %u samples.",
                        gpu_device_name(device), gpu_format(desc->format)->name, samples);
    *size = gpu_texels_size(desc);
    return gpu_check_limit(device, "The width", desc->width, most.maxExtent.width, error) &&
           gpu_check_limit(device, "The height", desc->height, most.maxExtent.height, error) &&
           gpu_check_limit(device, "The depth", info.extent.depth, most.maxExtent.depth, error) &&
           gpu_check_limit(device, "The number of layers", info.arrayLayers, most.maxArrayLayers,
                           error) &&
           gpu_check_limit(device, "The picture's size in bytes", *size * samples,
                           GPU_MAX_IMAGE_BYTES, error);
}

bool gpu_texture_measure(gpu_device *device, const gpu_texture_desc *desc, size_t *size,
                         gpu_error *error) {
    gpu_texture_desc whole = with_defaults(*desc);
    return measure(device, &whole, 1, size, error);
}

static void destroy_texture(void *object) {
    gpu_texture *texture = object;
    gpu_device *device = texture->device;
    gpu_release(texture->multisampled);
    gpu_release(texture->depth);
    gpu_release(texture->mipmap_scratch);
    device->vk.vkDestroyImageView(device->handle, texture->sampled_view, NULL);
    device->vk.vkDestroyImageView(device->handle, texture->base_view, NULL);
    for (uint32_t i = 0; texture->layer_views && i < texture->desc.layers; i++)
        device->vk.vkDestroyImageView(device->handle, texture->layer_views[i], NULL);
    free(texture->layer_views);
    device->vk.vkDestroyImage(device->handle, texture->image, NULL);
    gpu_memory_free(device, &texture->memory);
    gpu_release(device);
}

static bool create_image(gpu_texture *texture, gpu_error *error) {
    gpu_device *device = texture->device;
    VkImageCreateInfo info = image_info(device, &texture->desc, texture->samples);
    if (!GPU_CREATE(device, error, vkCreateImage, &info, &texture->image))
        return false;
    VkMemoryRequirements needs;
    device->vk.vkGetImageMemoryRequirements(device->handle, texture->image, &needs);
    return gpu_memory_allocate(device, &needs, GPU_ON_DEVICE, &texture->memory, error) &&
           GPU_CALL(device, error, vkBindImageMemory, device->handle, texture->image,
                    texture->memory.handle, 0);
}

static bool create_view(const gpu_texture *texture, VkImageViewType type,
                        VkImageSubresourceRange range, VkImageView *view, gpu_error *error) {
    VkImageViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = texture->image,
                                  .viewType = type,
                                  .format = gpu_format(texture->desc.format)->vulkan,
                                  .subresourceRange = range};
    return GPU_CREATE(texture->device, error, vkCreateImageView, &info, view);
}

static bool create_views(gpu_texture *texture, gpu_error *error) {
    static const VkImageViewType types[] = {[CLSL_TEXTURE_2D] = VK_IMAGE_VIEW_TYPE_2D,
                                            [CLSL_TEXTURE_2D_ARRAY] = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                                            [CLSL_TEXTURE_3D] = VK_IMAGE_VIEW_TYPE_3D,
                                            [CLSL_TEXTURE_CUBE] = VK_IMAGE_VIEW_TYPE_CUBE,
                                            [CLSL_TEXTURE_CUBE_ARRAY] =
                                                VK_IMAGE_VIEW_TYPE_CUBE_ARRAY};
    VkImageViewType type = types[texture->desc.shape];
    VkImageSubresourceRange sampled = gpu_texture_range(texture), base = sampled;
    sampled.aspectMask &= ~(VkImageAspectFlags)VK_IMAGE_ASPECT_STENCIL_BIT;
    base.levelCount = 1;
    return create_view(texture, type, sampled, &texture->sampled_view, error) &&
           create_view(texture, is_cube(&texture->desc) ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : type, base,
                       &texture->base_view, error);
}

bool gpu_layer_view(gpu_texture *texture, uint32_t layer, VkImageView *view, gpu_error *error) {
    if (!texture->layer_views &&
        !(texture->layer_views = gpu_allocate(texture->desc.layers * sizeof(VkImageView), error)))
        return false;
    VkImageSubresourceRange range = {gpu_texture_range(texture).aspectMask, 0, 1, layer, 1};
    VkImageView *kept = &texture->layer_views[layer];
    bool found = *kept || create_view(texture, VK_IMAGE_VIEW_TYPE_2D, range, kept, error);
    *view = *kept;
    return found;
}

static gpu_texture *create(gpu_device *device, gpu_texture_desc desc, uint32_t samples,
                           const void *texels, gpu_error *error) {
    size_t size = 0;
    if (!measure(device, &desc, samples, &size, error))
        return NULL;
    gpu_texture *texture = gpu_object_create(sizeof *texture, destroy_texture, error);
    if (!texture)
        return NULL;
    texture->device = gpu_retain(device);
    texture->desc = desc;
    texture->levels = count_levels(&desc);
    texture->samples = samples;
    texture->drawn_samples = texels ? 1 : 0;
    if (create_image(texture, error) && create_views(texture, error) &&
        gpu_texture_fill(texture, texels, size, error)) {
        // Most textures that start with texels are never written again.
        gpu_release(texture->mipmap_scratch);
        texture->mipmap_scratch = NULL;
        return texture;
    }
    gpu_release(texture);
    return NULL;
}

gpu_texture *gpu_texture_create(gpu_device *device, const gpu_texture_desc *desc,
                                const void *texels, gpu_error *error) {
    return create(device, with_defaults(*desc), 1, texels, error);
}

gpu_texture *gpu_attachment_create(const gpu_texture *like, clsl_format format, uint32_t samples,
                                   gpu_error *error) {
    gpu_texture_desc desc = like->desc;
    desc.format = format;
    desc.no_mipmaps = true;
    desc.levels = 0;
    desc.shape = gpu_has_layers(like) ? CLSL_TEXTURE_2D_ARRAY : desc.shape;
    return create(like->device, desc, samples, NULL, error);
}
