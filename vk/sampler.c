// A device makes each kind of sampler once: there are few kinds, and it may have only 4,000.
#include "common.h"
#include "device.h"
#include "error.h"
#include "texel.h"
#include "texture.h"

bool gpu_can_filter(const gpu_texture *texture) {
    return (texture->device->format_features[texture->desc.format] &
            VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT) != 0;
}

static uint32_t anisotropy_of(const gpu_device *device, const clsl_sampler_desc *desc) {
    if (!device->features.core.features.samplerAnisotropy || desc->filter != CLSL_FILTER_LINEAR)
        return 1;
    uint32_t most =
        gpu_min((uint32_t)device->properties.limits.maxSamplerAnisotropy, GPU_MAX_ANISOTROPY);
    return gpu_max(gpu_min(desc->anisotropy, most), 1);
}

static bool create_handle(gpu_device *device, const clsl_sampler_desc *desc, VkSampler *sampler,
                          gpu_error *error) {
    const gpu_filter_info *filter = gpu_filter(desc->filter);
    VkSamplerAddressMode mode = gpu_wrap(desc->wrap)->vulkan;
    VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                .magFilter = filter->vulkan,
                                .minFilter = filter->vulkan,
                                .mipmapMode = filter->between_levels,
                                .addressModeU = mode,
                                .addressModeV = mode,
                                .addressModeW = mode,
                                .anisotropyEnable = desc->anisotropy > 1,
                                .maxAnisotropy = (float)desc->anisotropy,
                                .compareEnable = desc->compare != CLSL_COMPARE_DEFAULT,
                                .compareOp = gpu_compare(desc->compare)->vulkan,
                                .maxLod = VK_LOD_CLAMP_NONE};
    return GPU_CREATE(device, error, vkCreateSampler, &info, sampler);
}

bool gpu_find_sampler(gpu_device *device, clsl_sampler_desc desc, bool compares, VkSampler *sampler,
                      gpu_error *error) {
    desc.anisotropy = anisotropy_of(device, &desc);
    if (compares && desc.compare == CLSL_COMPARE_DEFAULT)
        desc.compare = CLSL_COMPARE_LESS_OR_EQUAL;
    VkSampler *kept = &device->samplers[desc.filter][desc.wrap][desc.anisotropy - 1][desc.compare];
    pthread_mutex_lock(&device->kept_lock);
    bool found = *kept || create_handle(device, &desc, kept, error);
    *sampler = *kept;
    pthread_mutex_unlock(&device->kept_lock);
    return found;
}

bool gpu_sampler_for(const gpu_texture *texture, bool compares, VkSampler *sampler,
                     gpu_error *error) {
    const gpu_texture_desc *desc = &texture->desc;
    const gpu_format_info *format = gpu_format(desc->format);
    clsl_sampler_desc wanted = {.filter = format->scalar == CLSL_FLOAT ? desc->filter
                                                                       : CLSL_FILTER_NEAREST,
                                .wrap = desc->wrap,
                                .anisotropy = desc->anisotropy};
    if (wanted.filter == CLSL_FILTER_LINEAR && !compares && !gpu_can_filter(texture))
        return GPU_FAIL(error, GPU_UNSUPPORTED,
                        "%s cannot filter %s. Make the texture with :FILTER :NEAREST.",
                        gpu_device_name(texture->device), format->name);
    return gpu_find_sampler(texture->device, wanted, compares, sampler, error);
}

void gpu_destroy_samplers(gpu_device *device) {
    for (uint32_t filter = 0; filter < GPU_FILTER_COUNT; filter++)
        for (uint32_t wrap = 0; wrap < GPU_WRAP_COUNT; wrap++)
            for (uint32_t anisotropy = 0; anisotropy < GPU_MAX_ANISOTROPY; anisotropy++)
                for (uint32_t compare = 0; compare < GPU_COMPARE_COUNT; compare++)
                    device->vk.vkDestroySampler(
                        device->handle, device->samplers[filter][wrap][anisotropy][compare], NULL);
}

static void destroy_sampler(void *object) {
    gpu_release(((gpu_sampler *)object)->device);
}

gpu_sampler *gpu_sampler_create(gpu_device *device, const clsl_sampler_desc *desc,
                                gpu_error *error) {
    if (!gpu_filter(desc->filter) || !gpu_wrap(desc->wrap) || !gpu_compare(desc->compare)) {
        gpu_set_error(error, GPU_INVALID, "Unknown filter, wrap or comparison for a sampler.");
        return NULL;
    }
    gpu_sampler *sampler = gpu_object_create(sizeof *sampler, destroy_sampler, error);
    if (sampler) {
        sampler->device = gpu_retain(device);
        sampler->desc = *desc;
    }
    return sampler;
}
