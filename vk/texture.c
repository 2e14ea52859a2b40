// Makes textures. Each may be sampled, stored to and drawn into, as far as its format allows, so
// nobody has to say beforehand what it is for.
#include "texture.h"

#include "common.h"
#include "device.h"
#include "error.h"
#include "limits.h"
#include "memory.h"
#include "object.h"
#include "texel.h"

enum { CUBE_FACES = 6 };

const gpu_texture_desc *gpu_texture_describe(const gpu_texture *texture) {
    return &texture->desc;
}

VkImageSubresourceRange gpu_texture_range(const gpu_texture *texture) {
    const gpu_texture_desc *desc = &texture->desc;
    return (VkImageSubresourceRange){
        .aspectMask = gpu_format(desc->format)->is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT
                                                         : VK_IMAGE_ASPECT_COLOR_BIT,
        .levelCount = texture->levels,
        .layerCount = desc->shape == CLSL_TEXTURE_3D ? 1 : desc->layers};
}

static gpu_texture_desc with_defaults(gpu_texture_desc desc) {
    if (desc.shape == CLSL_TEXTURE_2D_SHADOW)
        desc.shape = CLSL_TEXTURE_2D;
    if (desc.layers == 0)
        desc.layers = desc.shape == CLSL_TEXTURE_CUBE ? CUBE_FACES : 1;
    return desc;
}

static uint32_t count_levels(const gpu_texture_desc *desc) {
    if (desc->no_mipmaps || gpu_format(desc->format)->is_depth ||
        gpu_format(desc->format)->scalar != CLSL_FLOAT)
        return 1;
    uint32_t side = gpu_max(desc->width, desc->height);
    if (desc->shape == CLSL_TEXTURE_3D)
        side = gpu_max(side, desc->layers);
    uint32_t levels = 0;
    for (; side > 0; side /= 2)
        levels++;
    return levels;
}

static VkImageUsageFlags usage_of(const gpu_device *device, const gpu_texture_desc *desc,
                                  uint32_t samples) {
    VkFormatFeatureFlags features = device->format_features[desc->format];
    VkImageUsageFlags usage = VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if (desc->shape == CLSL_TEXTURE_2D && (features & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT))
        usage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    if (features & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT)
        usage |= VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    if (samples > 1)
        return usage;
    if (gpu_format(desc->format)->is_storable && (features & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT))
        usage |= VK_IMAGE_USAGE_STORAGE_BIT;
    return usage | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
}

static VkImageCreateInfo image_info(const gpu_device *device, const gpu_texture_desc *desc,
                                    uint32_t samples) {
    bool solid = desc->shape == CLSL_TEXTURE_3D;
    return (VkImageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = desc->shape == CLSL_TEXTURE_CUBE ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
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
    if (gpu_format(desc->format)->is_depth && desc->shape != CLSL_TEXTURE_2D)
        return GPU_FAIL(error, GPU_INVALID, "A depth texture must be 2D.");
    return true;
}

static bool measure(gpu_device *device, const gpu_texture_desc *desc, uint32_t samples,
                    size_t *size, gpu_error *error) {
    if (!check_desc(desc, error))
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
    *size = (size_t)desc->width * desc->height * desc->layers * gpu_format(desc->format)->size;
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

static bool create_views(gpu_texture *texture, gpu_error *error) {
    static const VkImageViewType types[] = {[CLSL_TEXTURE_2D] = VK_IMAGE_VIEW_TYPE_2D,
                                            [CLSL_TEXTURE_2D_ARRAY] = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                                            [CLSL_TEXTURE_3D] = VK_IMAGE_VIEW_TYPE_3D,
                                            [CLSL_TEXTURE_CUBE] = VK_IMAGE_VIEW_TYPE_CUBE};
    VkImageViewCreateInfo sampled = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = texture->image,
                                     .viewType = types[texture->desc.shape],
                                     .format = gpu_format(texture->desc.format)->vulkan,
                                     .subresourceRange = gpu_texture_range(texture)};
    VkImageViewCreateInfo base = sampled;
    base.subresourceRange.levelCount = 1;
    if (base.viewType == VK_IMAGE_VIEW_TYPE_CUBE)
        base.viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY;
    return GPU_CREATE(texture->device, error, vkCreateImageView, &sampled,
                      &texture->sampled_view) &&
           GPU_CREATE(texture->device, error, vkCreateImageView, &base, &texture->base_view);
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
    return create(like->device, desc, samples, NULL, error);
}
