// Devices, textures, samplers and buffers: handles on what vk/ makes.
#include "resources.h"

#include "host/files.h"
#include "vk/texel.h"

#include <stdlib.h>
#include <string.h>

void lib_free_recorders(lib_recorder **list) {
    while (*list) {
        lib_recorder *recorder = *list;
        *list = recorder->next;
        gpu_command_buffer_end(recorder->commands);
        free(recorder);
    }
}

static void destroy_device(void *object) {
    lib_device *device = object;
    lib_destroy_all(device);
    for (uint32_t i = 0; i < device->frames_in_flight; i++)
        lib_free_recorders(&device->recorders[i]);
    gpu_release(device->gpu);
    pthread_mutex_destroy(&device->lock);
    free(device);
}

bool lib_add_device(gpu_device *gpu, uint32_t frames_in_flight, bool is_queue_free,
                    clsl_device *handle) {
    lib_device *device = lib_allocate(sizeof *device);
    if (!device) {
        gpu_release(gpu);
        return false;
    }
    device->object.destroy = destroy_device;
    device->gpu = gpu;
    device->frames_in_flight = frames_in_flight;
    device->is_queue_free = is_queue_free;
    pthread_mutex_init(&device->lock, NULL);
    return lib_register(&device->object, LIB_DEVICE, &handle->id);
}

clsl_status clsl_open_device(const clsl_device_desc *desc, clsl_device *device) {
    fenv_t saved;
    gpu_error error;
    if (lib_enter_to_make(&saved, LIB_ID(device))) {
        gpu_device *gpu = gpu_device_open(desc ? desc->choice : NULL, &error);
        if (LIB_GPU(gpu))
            lib_add_device(gpu, 0, true, device);
    }
    return lib_leave(&saved);
}

clsl_status clsl_destroy_device(clsl_device device) {
    return lib_destroy_call(device.id, LIB_DEVICE);
}

clsl_status clsl_device_name(clsl_device handle, const char **name) {
    lib_begin_call();
    const lib_device *device = lib_find(handle.id, LIB_DEVICE);
    if (LIB_GIVEN(name))
        *name = device ? gpu_device_name(device->gpu) : "";
    return lib_this_call.status;
}

static void destroy_resource(void *resource) {
    gpu_release(((lib_resource *)resource)->gpu);
    free(resource);
}

bool lib_add_resource(lib_resource resource, lib_device *device, lib_kind kind, uint64_t *id) {
    lib_resource *kept = lib_allocate(sizeof *kept);
    if (!kept) {
        gpu_release(resource.gpu);
        return false;
    }
    *kept = resource;
    kept->object = (lib_object){.device = device, .destroy = destroy_resource};
    return lib_register(&kept->object, kind, id);
}

lib_resource *lib_find_own_resource(uint64_t id, lib_kind kind) {
    lib_resource *resource = lib_find(id, kind);
    if (!resource || !resource->wrapped)
        return resource;
    lib_error(CLSL_ERROR_INVALID,
              "What the application has wrapped can only be set on a pipeline.");
    return NULL;
}

static void make_texture(lib_device *device, const clsl_texture_desc *desc, clsl_texture *handle) {
    gpu_texture_desc wanted = {.width = desc->width,
                               .height = desc->height,
                               .layers = desc->layers,
                               .shape = desc->shape,
                               .format = desc->format,
                               .filter = desc->filter,
                               .wrap = desc->wrap,
                               .anisotropy = desc->anisotropy,
                               .no_mipmaps = desc->no_mipmaps,
                               .levels = desc->levels};
    gpu_error error;
    size_t size;
    if (!LIB_GPU(gpu_texture_measure(device->gpu, &wanted, &size, &error)))
        return;
    if (desc->texels && desc->size != size) {
        lib_error(CLSL_ERROR_INVALID, "The texels take %zu bytes, not %zu.", size, desc->size);
        return;
    }
    lib_resource texture = {.gpu = gpu_texture_create(device->gpu, &wanted, desc->texels, &error)};
    if (LIB_GPU(texture.gpu))
        lib_add_resource(texture, device, LIB_TEXTURE, &handle->id);
}

clsl_status clsl_make_texture(clsl_device handle, const clsl_texture_desc *desc,
                              clsl_texture *texture) {
    fenv_t saved;
    lib_device *device;
    if (lib_enter_to_make(&saved, LIB_ID(texture)) && (device = lib_find(handle.id, LIB_DEVICE)) &&
        LIB_GIVEN(desc))
        make_texture(device, desc, texture);
    return lib_leave(&saved);
}

static bool read_image(const char *path, bool is_srgb, gpu_image *image) {
    uint8_t *bytes = NULL;
    size_t size = 0;
    gpu_error error;
    int fault = host_read_whole(path, GPU_MAX_IMAGE_BYTES, &bytes, &size);
    bool is_read = !fault && gpu_image_decode(bytes, size, is_srgb, image, &error);
    free(bytes);
    return is_read ||
           LIB_INVALID("Cannot read %s: %s.", path, fault ? strerror(fault) : error.message);
}

static void load_texture(lib_device *device, const char *path, clsl_texture_desc desc,
                         clsl_texture *handle) {
    gpu_image image;
    if (desc.width || desc.height || desc.layers || desc.shape || desc.texels || desc.levels ||
        (desc.format && desc.format != CLSL_FORMAT_SRGBA8)) {
        lib_error(CLSL_ERROR_INVALID, "A file gives a texture its size, shape, texels and format, "
                                      "but for CLSL_FORMAT_SRGBA8.");
        return;
    }
    if (!read_image(path, desc.format == CLSL_FORMAT_SRGBA8, &image))
        return;
    desc.width = image.width;
    desc.height = image.height;
    desc.format = image.format;
    desc.texels = image.texels;
    desc.size = (size_t)image.width * image.height * gpu_format(image.format)->size;
    make_texture(device, &desc, handle);
    gpu_image_free(&image);
}

clsl_status clsl_load_texture(clsl_device handle, const char *path, const clsl_texture_desc *desc,
                              clsl_texture *texture) {
    fenv_t saved;
    lib_device *device;
    if (lib_enter_to_make(&saved, LIB_ID(texture)) && (device = lib_find(handle.id, LIB_DEVICE)) &&
        LIB_GIVEN(path))
        load_texture(device, path, desc ? *desc : (clsl_texture_desc){0}, texture);
    return lib_leave(&saved);
}

clsl_status clsl_describe_texture(clsl_texture handle, clsl_texture_desc *desc) {
    lib_begin_call();
    const lib_resource *texture = lib_find_own_resource(handle.id, LIB_TEXTURE);
    if (texture && LIB_GIVEN(desc)) {
        const gpu_texture_desc *has = gpu_texture_describe(texture->gpu);
        *desc = (clsl_texture_desc){
            has->width,  has->height, has->layers,     has->shape,      has->format,
            has->filter, has->wrap,   has->anisotropy, has->no_mipmaps, .levels = has->levels};
    }
    return lib_this_call.status;
}

clsl_status clsl_destroy_texture(clsl_texture texture) {
    return lib_destroy_call(texture.id, LIB_TEXTURE);
}

clsl_status clsl_write_texture(clsl_texture handle, const void *texels, size_t size) {
    fenv_t saved;
    gpu_error error;
    lib_resource *texture;
    if (lib_enter(&saved) && (texture = lib_find_own_resource(handle.id, LIB_TEXTURE)) &&
        LIB_GIVEN(texels) && !gpu_texture_write(texture->gpu, texels, size, &error))
        lib_gpu_error(&error);
    return lib_leave(&saved);
}

clsl_status clsl_read_texture(clsl_texture handle, uint32_t layer, void *texels, size_t size) {
    fenv_t saved;
    gpu_error error;
    lib_resource *texture;
    if (lib_enter(&saved) && (texture = lib_find_own_resource(handle.id, LIB_TEXTURE)) &&
        LIB_GIVEN(texels) && !gpu_texture_read(texture->gpu, layer, 0, texels, size, &error))
        lib_gpu_error(&error);
    return lib_leave(&saved);
}

clsl_status clsl_make_sampler(clsl_device handle, const clsl_sampler_desc *desc,
                              clsl_sampler *sampler) {
    fenv_t saved;
    gpu_error error;
    lib_device *device;
    if (lib_enter_to_make(&saved, LIB_ID(sampler)) && (device = lib_find(handle.id, LIB_DEVICE)) &&
        LIB_GIVEN(desc)) {
        lib_resource made = {.gpu = gpu_sampler_create(device->gpu, desc, &error)};
        if (LIB_GPU(made.gpu))
            lib_add_resource(made, device, LIB_SAMPLER, &sampler->id);
    }
    return lib_leave(&saved);
}

clsl_status clsl_destroy_sampler(clsl_sampler sampler) {
    return lib_destroy_call(sampler.id, LIB_SAMPLER);
}

bool lib_find_indirect(const clsl_indirect *given, gpu_indirect *found) {
    const lib_resource *buffer = lib_find(given->buffer.id, LIB_BUFFER), *count = NULL;
    if (!buffer ||
        (given->count_buffer.id && !(count = lib_find(given->count_buffer.id, LIB_BUFFER))))
        return false;
    *found = (gpu_indirect){
        buffer->gpu,        given->offset, given->count, given->stride, count ? count->gpu : NULL,
        given->count_offset};
    return true;
}

clsl_status clsl_make_buffer(clsl_device handle, const clsl_buffer_desc *desc,
                             clsl_buffer *buffer) {
    fenv_t saved;
    gpu_error error;
    lib_device *device;
    if (lib_enter_to_make(&saved, LIB_ID(buffer)) && (device = lib_find(handle.id, LIB_DEVICE)) &&
        LIB_GIVEN(desc)) {
        lib_resource made = {.gpu =
                                 gpu_buffer_create(device->gpu, desc->size, desc->bytes, &error)};
        if (LIB_GPU(made.gpu))
            lib_add_resource(made, device, LIB_BUFFER, &buffer->id);
    }
    return lib_leave(&saved);
}

clsl_status clsl_destroy_buffer(clsl_buffer buffer) {
    return lib_destroy_call(buffer.id, LIB_BUFFER);
}

clsl_status clsl_write_buffer(clsl_buffer handle, size_t offset, const void *bytes, size_t size) {
    fenv_t saved;
    gpu_error error;
    lib_resource *buffer;
    if (lib_enter(&saved) && (buffer = lib_find_own_resource(handle.id, LIB_BUFFER)) &&
        LIB_GIVEN(bytes) && !gpu_buffer_write(buffer->gpu, offset, size, bytes, &error))
        lib_gpu_error(&error);
    return lib_leave(&saved);
}

clsl_status clsl_read_buffer(clsl_buffer handle, size_t offset, void *bytes, size_t size) {
    fenv_t saved;
    gpu_error error;
    lib_resource *buffer;
    if (lib_enter(&saved) && (buffer = lib_find_own_resource(handle.id, LIB_BUFFER)) &&
        LIB_GIVEN(bytes) && !gpu_buffer_read(buffer->gpu, offset, size, bytes, &error))
        lib_gpu_error(&error);
    return lib_leave(&saved);
}
