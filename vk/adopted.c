// Buffers, textures and samplers that are an application's. Letting go of one destroys nothing in
// Vulkan.
#include "guest.h"
#include "memory.h"
#include "object.h"
#include "texture.h"

static void forget_buffer(void *object) {
    gpu_release(((gpu_buffer *)object)->device);
}

gpu_buffer *gpu_buffer_adopt(gpu_device *device, VkBuffer handle, size_t size, gpu_error *error) {
    gpu_buffer *buffer = gpu_object_create(sizeof *buffer, forget_buffer, error);
    if (buffer) {
        buffer->device = gpu_retain(device);
        buffer->block = (gpu_block){.handle = handle, .size = size};
    }
    return buffer;
}

static void forget_texture(void *object) {
    gpu_release(((gpu_texture *)object)->device);
}

gpu_texture *gpu_texture_adopt(gpu_device *device, const gpu_texture_desc *desc,
                               const VkDescriptorImageInfo *image, gpu_error *error) {
    gpu_texture *texture = gpu_object_create(sizeof *texture, forget_texture, error);
    if (texture) {
        texture->device = gpu_retain(device);
        texture->desc = *desc;
        texture->levels = texture->samples = 1; // so that nothing tries to fill its mipmaps
        texture->sampled_view = texture->base_view = image->imageView;
        texture->layout = image->imageLayout;
        texture->sampler = image->sampler;
    }
    return texture;
}

gpu_sampler *gpu_sampler_adopt(gpu_device *device, VkSampler handle, gpu_error *error) {
    gpu_sampler *sampler = gpu_sampler_create(device, &(clsl_sampler_desc){0}, error);
    if (sampler)
        sampler->handle = handle;
    return sampler;
}
