// A pipeline's buffers, textures and samplers. They are checked and described when they are set, so
// that drawing has only to copy the descriptions of the sets that have changed.
#include "base/article.h"
#include "common.h"
#include "device.h"
#include "error.h"
#include "ir/tables.h"
#include "limits.h"
#include "pipeline.h"
#include "pso.h"
#include "texture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Arrays

static void destroy_array(void *object) {
    gpu_array *array = object;
    for (uint32_t i = 0; i < array->count; i++)
        gpu_release(array->items[i]);
}

gpu_array *gpu_array_create(void *const *items, uint32_t count, bool of_samplers,
                            gpu_error *error) {
    if (count == 0) {
        gpu_set_error(error, GPU_INVALID, "An array of textures or samplers cannot be empty.");
        return NULL;
    }
    gpu_array *array =
        gpu_object_create(sizeof *array + count * sizeof(void *), destroy_array, error);
    if (!array)
        return NULL;
    array->of_samplers = of_samplers;
    for (; array->count < count; array->count++)
        array->items[array->count] = gpu_retain(items[array->count]);
    return array;
}

uint32_t gpu_array_count(const gpu_array *array) {
    return array->count;
}

bool gpu_same_array(const gpu_array *a, const gpu_array *b) {
    return a->count == b->count && memcmp(a->items, b->items, a->count * sizeof *a->items) == 0;
}

// Describing one texture or sampler

// A uniform that is being set, and the element of it that is at hand.
typedef struct setting {
    gpu_pipeline *pipeline;
    const clsl_uniform *uniform;
    const clsl_binding *binding;
    uint32_t element;
    char name[256];
} setting;

static const char *name_of(setting *at) {
    (void)snprintf(at->name, sizeof at->name, "%s", at->uniform->name);
    if (at->binding->is_array)
        (void)snprintf(at->name, sizeof at->name, "%.200s[%u]", at->uniform->name, at->element);
    return at->name;
}

static bool check_owner(setting *at, const gpu_device *owner, gpu_error *error) {
    char what[sizeof at->name + 32] = "";
    if (owner != at->pipeline->device)
        (void)snprintf(what, sizeof what, "The value of the uniform %s", name_of(at));
    return gpu_check_owner(at->pipeline->device, owner, what, error);
}

static bool shape_fits(const clsl_binding *binding, const gpu_texture *texture) {
    const ShapeRow *wanted = &shape_table[binding->shape];
    if (binding->kind == CLSL_BINDING_IMAGE && shape_table[texture->desc.shape].is_cube)
        return binding->shape == CLSL_TEXTURE_2D_ARRAY;
    if (wanted->is_multisampled && !texture->image)
        return texture->desc.shape == binding->shape;
    return texture->desc.shape == wanted->plain &&
           (!wanted->is_shadow || gpu_format(texture->desc.format)->is_depth);
}

static bool check_texture(setting *at, const gpu_texture *texture, gpu_error *error) {
    const clsl_binding *binding = at->binding;
    const gpu_format_info *format = gpu_format(texture->desc.format);
    bool is_image = binding->kind == CLSL_BINDING_IMAGE;
    if (!shape_fits(binding, texture))
        return GPU_FAIL(error, GPU_INVALID, "The uniform %s takes a %s, not a %s of %s.",
                        name_of(at), gpu_shape(binding->shape)->noun,
                        gpu_shape(texture->desc.shape)->noun, format->name);
    if (is_image && binding->format != texture->desc.format)
        return GPU_FAIL(error, GPU_INVALID, "The uniform %s takes a texture of %s, not of %s.",
                        name_of(at), gpu_format(binding->format)->name, format->name);
    if (is_image && texture->layout > VK_IMAGE_LAYOUT_GENERAL)
        return GPU_FAIL(error, GPU_INVALID, "The image %s must be in the general layout.",
                        name_of(at));
    static const char *const prefixes[] = {[CLSL_INT] = "I", [CLSL_UINT] = "U", [CLSL_FLOAT] = ""};
    return is_image || format->scalar == binding->scalar ||
           GPU_FAIL(
               error, GPU_INVALID,
               "The uniform %s samples %s, and %s holds %s. Declare it as :%sSAMPLER2D or its kin.",
               name_of(at), gpu_scalar_noun(binding->scalar), format->name,
               gpu_scalar_noun(format->scalar), prefixes[format->scalar]);
}

// A texture that is given to a sampler lends it its own.
static bool describe_texture(setting *at, const gpu_texture *texture, VkDescriptorImageInfo *info,
                             gpu_error *error) {
    clsl_binding_kind kind = at->binding->kind;
    *info = (VkDescriptorImageInfo){
        .sampler = texture->sampler,
        .imageView = kind == CLSL_BINDING_IMAGE ? texture->base_view : texture->sampled_view,
        .imageLayout = texture->layout ? texture->layout : VK_IMAGE_LAYOUT_GENERAL};
    bool lacks_sampler =
        !info->sampler && (kind == CLSL_BINDING_TEXTURE || kind == CLSL_BINDING_SAMPLER);
    return check_owner(at, texture->device, error) &&
           (kind == CLSL_BINDING_SAMPLER || check_texture(at, texture, error)) &&
           (!lacks_sampler || gpu_sampler_for(texture, shape_table[at->binding->shape].is_shadow,
                                              &info->sampler, error));
}

static bool describe_sampler(setting *at, const gpu_sampler *sampler, VkDescriptorImageInfo *info,
                             gpu_error *error) {
    *info = (VkDescriptorImageInfo){.sampler = sampler->handle};
    return check_owner(at, sampler->device, error) &&
           (info->sampler ||
            gpu_find_sampler(sampler->device, sampler->desc,
                             shape_table[at->binding->shape].is_shadow, &info->sampler, error));
}

// Setting

static bool refuse_kind(const gpu_pipeline *pipeline, const clsl_uniform *uniform,
                        const char *given, gpu_error *error) {
    const char *type = uniform->layout ? uniform->layout->name : "texture",
               *before = article_for(type);
    if (uniform->kind == CLSL_UNIFORM_RESOURCE) {
        const clsl_binding *binding = &pipeline->program->layout.bindings[uniform->index];
        if (binding->kind == CLSL_BINDING_SAMPLER)
            type = "sampler";
        before = uniform->layout ? "a buffer of" : binding->is_array ? "an array of" : before;
        if (binding->is_array)
            type = binding->kind == CLSL_BINDING_SAMPLER ? "samplers" : "textures";
    }
    return GPU_FAIL(error, GPU_INVALID, "The uniform %s takes %s %s, not %s.", uniform->name,
                    before, type, given);
}

// False after an error, as it is for a uniform that is no resource. GIVEN is for that.
static bool begin_setting(setting *at, gpu_pipeline *pipeline, uint32_t index, const char *given,
                          gpu_error *error) {
    at->pipeline = pipeline;
    at->element = 0;
    if (!(at->uniform = gpu_pipeline_uniform(pipeline, index, error)))
        return false;
    if (at->uniform->kind != CLSL_UNIFORM_RESOURCE) {
        refuse_kind(pipeline, at->uniform, given, error);
        return false;
    }
    at->binding = &pipeline->program->layout.bindings[at->uniform->index];
    return true;
}

static gpu_descriptor *descriptor_of(const setting *at) {
    return &at->pipeline->descriptors[at->uniform->index];
}

static bool finish_setting(const setting *at, void *resource, bool has_moved) {
    gpu_pipeline *pipeline = at->pipeline;
    gpu_descriptor *descriptor = descriptor_of(at);
    if (has_moved || descriptor->resource != resource) {
        pipeline->stale_sets |= 1U << at->binding->set;
        gpu_pipeline_changed(pipeline, false);
    }
    descriptor->resource = gpu_pipeline_replace(pipeline, descriptor->resource, resource);
    pipeline->given[at->uniform - pipeline->program->layout.uniforms] = true;
    return true;
}

// The room is part of the PSO's layout, so it grows by doubling, as far as the device allows.
static bool reserve(const setting *at, uint32_t count, gpu_error *error) {
    gpu_pipeline *pipeline = at->pipeline;
    uint32_t index = at->uniform->index, counts[GPU_MAX_BINDINGS];
    if (count <= pipeline->descriptor_counts[index])
        return true;
    if (at->binding->count)
        return GPU_FAIL(error, GPU_INVALID, "The uniform %s is an array of %u, but is given %u.",
                        at->uniform->name, at->binding->count, count);
    const clsl_interface *layout = &pipeline->program->layout;
    memcpy(counts, pipeline->descriptor_counts, sizeof counts);
    for (counts[index] = 1; counts[index] < gpu_min(count, GPU_MAX_ARRAY_LENGTH);)
        counts[index] *= 2;
    if (counts[index] < count || !gpu_check_descriptors(pipeline->device, layout, counts, error))
        counts[index] = count;
    if (!gpu_check_descriptors(pipeline->device, layout, counts, error))
        return false;
    // Whatever it held must still fill the room.
    gpu_descriptor *descriptor = descriptor_of(at);
    VkDescriptorImageInfo *images = gpu_allocate(counts[index] * sizeof *images, error);
    if (!images)
        return false;
    for (uint32_t i = 0; descriptor->images && i < counts[index]; i++)
        images[i] = descriptor->images[gpu_min(i, pipeline->descriptor_counts[index] - 1)];
    free(descriptor->images);
    descriptor->images = images;
    pipeline->descriptor_counts[index] = counts[index];
    gpu_pipeline_changed(pipeline, true);
    return true;
}

bool gpu_pipeline_reserve(gpu_pipeline *pipeline, uint32_t index, uint32_t count,
                          gpu_error *error) {
    setting at;
    return begin_setting(&at, pipeline, index, "an array", error) &&
           (at.binding->is_array ? reserve(&at, count, error)
                                 : refuse_kind(pipeline, at.uniform, "an array", error));
}

static bool describe_array(setting *at, const gpu_array *array, VkDescriptorImageInfo *images,
                           gpu_error *error) {
    for (; at->element < array->count; at->element++) {
        void *item = array->items[at->element];
        if (!(array->of_samplers ? describe_sampler(at, item, &images[at->element], error)
                                 : describe_texture(at, item, &images[at->element], error)))
            return false;
    }
    return true;
}

bool gpu_pipeline_set_array(gpu_pipeline *pipeline, uint32_t index, gpu_array *array,
                            gpu_error *error) {
    const char *given = array->of_samplers ? "an array of samplers" : "an array of textures";
    setting at;
    if (!begin_setting(&at, pipeline, index, given, error))
        return false;
    if (!at.binding->is_array || (array->of_samplers && at.binding->kind != CLSL_BINDING_SAMPLER))
        return refuse_kind(pipeline, at.uniform, given, error);
    VkDescriptorImageInfo *images = gpu_allocate(array->count * sizeof *images, error);
    bool is_set =
        images && describe_array(&at, array, images, error) && reserve(&at, array->count, error);
    for (uint32_t i = 0; is_set && i < pipeline->descriptor_counts[at.uniform->index]; i++)
        descriptor_of(&at)->images[i] = images[gpu_min(i, array->count - 1)];
    free(images);
    return is_set && finish_setting(&at, array, false);
}

// One that is given to an array is all of it.
static bool set_one(gpu_pipeline *pipeline, uint32_t index, void *resource, bool is_sampler,
                    gpu_error *error) {
    const char *given = is_sampler ? "a sampler" : "a texture";
    setting at;
    if (!begin_setting(&at, pipeline, index, given, error))
        return false;
    if (at.uniform->layout || (is_sampler && at.binding->kind != CLSL_BINDING_SAMPLER))
        return refuse_kind(pipeline, at.uniform, given, error);
    if (at.binding->is_array) {
        gpu_array *array = gpu_array_create(&resource, 1, is_sampler, error);
        bool is_set = array && gpu_pipeline_set_array(pipeline, index, array, error);
        gpu_release(array);
        return is_set;
    }
    VkDescriptorImageInfo image;
    if (!(is_sampler ? describe_sampler(&at, resource, &image, error)
                     : describe_texture(&at, resource, &image, error)))
        return false;
    descriptor_of(&at)->image = image;
    return finish_setting(&at, resource, false);
}

bool gpu_pipeline_set_texture(gpu_pipeline *pipeline, uint32_t index, gpu_texture *texture,
                              gpu_error *error) {
    return set_one(pipeline, index, texture, false, error);
}

bool gpu_pipeline_set_sampler(gpu_pipeline *pipeline, uint32_t index, gpu_sampler *sampler,
                              gpu_error *error) {
    return set_one(pipeline, index, sampler, true, error);
}

static bool check_range(const setting *at, const gpu_buffer *buffer, size_t offset, size_t size,
                        gpu_error *error) {
    const gpu_device *device = at->pipeline->device;
    const VkPhysicalDeviceLimits *most = &device->properties.limits;
    const clsl_uniform *uniform = at->uniform;
    if (offset >= buffer->block.size || size > buffer->block.size - offset)
        return GPU_FAIL(error, GPU_INVALID,
                        "The uniform %s is given bytes past the %zu of its buffer.", uniform->name,
                        (size_t)buffer->block.size);
    if (offset % most->minStorageBufferOffsetAlignment != 0)
        return GPU_FAIL(
            error, GPU_INVALID,
            "The offset of the uniform %s is %zu, but on %s it must be a multiple of %zu.",
            uniform->name, offset, gpu_device_name(device),
            (size_t)most->minStorageBufferOffsetAlignment);
    if (size < at->binding->size)
        return GPU_FAIL(error, GPU_INVALID, "The uniform %s, %s %s, needs %u bytes, but has %zu.",
                        uniform->name, article_for(uniform->layout->name), uniform->layout->name,
                        at->binding->size, size);
    return gpu_check_limit(device, "A storage buffer's size in bytes", size,
                           most->maxStorageBufferRange, error);
}

bool gpu_pipeline_set_buffer_range(gpu_pipeline *pipeline, uint32_t index, gpu_buffer *buffer,
                                   size_t offset, size_t size, gpu_error *error) {
    setting at;
    if (!begin_setting(&at, pipeline, index, "a buffer", error))
        return false;
    if (!at.uniform->layout)
        return refuse_kind(pipeline, at.uniform, "a buffer", error);
    size = size ? size : buffer->block.size - offset;
    if (!check_range(&at, buffer, offset, size, error) || !check_owner(&at, buffer->device, error))
        return false;
    gpu_descriptor *descriptor = descriptor_of(&at);
    bool has_moved = descriptor->offset != offset || descriptor->range != size;
    descriptor->offset = offset;
    descriptor->range = size;
    return finish_setting(&at, buffer, has_moved);
}

bool gpu_pipeline_set_buffer(gpu_pipeline *pipeline, uint32_t index, gpu_buffer *buffer,
                             gpu_error *error) {
    return gpu_pipeline_set_buffer_range(pipeline, index, buffer, 0, 0, error);
}

static bool set_default_sampler(gpu_pipeline *pipeline, uint32_t index, gpu_error *error) {
    gpu_sampler *sampler = gpu_sampler_create(pipeline->device, &(clsl_sampler_desc){0}, error);
    bool is_set = sampler && gpu_pipeline_set_sampler(pipeline, index, sampler, error);
    gpu_release(sampler);
    return is_set;
}

bool gpu_pipeline_start_descriptors(gpu_pipeline *pipeline, gpu_error *error) {
    const clsl_interface *layout = &pipeline->program->layout;
    for (uint32_t i = 0; i < layout->binding_count; i++) {
        uint32_t count = pipeline->descriptor_counts[i] = gpu_max(layout->bindings[i].count, 1);
        if (layout->bindings[i].is_array && !(pipeline->descriptors[i].images = gpu_allocate(
                                                  count * sizeof(VkDescriptorImageInfo), error)))
            return false;
    }
    for (uint32_t i = 0; i < layout->uniform_count; i++)
        if (layout->uniforms[i].kind == CLSL_UNIFORM_RESOURCE &&
            layout->bindings[layout->uniforms[i].index].kind == CLSL_BINDING_SAMPLER &&
            !set_default_sampler(pipeline, i, error))
            return false;
    return true;
}

// Recording

static gpu_texture *texture_at(const gpu_pipeline *pipeline, uint32_t binding, uint32_t element) {
    void *resource = pipeline->descriptors[binding].resource;
    const gpu_array *array = pipeline->program->layout.bindings[binding].is_array ? resource : NULL;
    return array ? array->items[gpu_min(element, array->count - 1)] : resource;
}

// A texture's samples lie in a companion, which comes and goes with the draws into it.
static bool find_samples(gpu_command_buffer *commands, const gpu_pipeline *pipeline, uint32_t index,
                         VkDescriptorImageInfo *images, gpu_error *error) {
    bool found = true;
    pthread_mutex_lock(&pipeline->device->attachment_lock);
    for (uint32_t i = 0; found && i < pipeline->descriptor_counts[index]; i++) {
        const gpu_texture *texture = texture_at(pipeline, index, i);
        if (!texture->image)
            continue;
        found = texture->drawn_samples > 1
                    ? gpu_command_buffer_keep(commands, texture->multisampled, error)
                    : GPU_FAIL(error, GPU_INVALID,
                               "A multisampled uniform is given a texture whose last draw had no "
                               "more than one sample. Draw it with :SAMPLES 4 first.");
        if (found)
            images[i].imageView = texture->multisampled->sampled_view;
    }
    pthread_mutex_unlock(&pipeline->device->attachment_lock);
    return found;
}

static bool write_binding(gpu_command_buffer *commands, gpu_pipeline *pipeline, uint32_t index,
                          gpu_error *error) {
    const clsl_binding *binding = &pipeline->program->layout.bindings[index];
    gpu_descriptor *descriptor = &pipeline->descriptors[index];
    VkDescriptorImageInfo *images = binding->is_array ? descriptor->images : &descriptor->image;
    VkDescriptorBufferInfo buffer = {.offset = descriptor->offset, .range = descriptor->range};
    if (binding->kind == CLSL_BINDING_UNIFORM_BUFFER)
        buffer.buffer = commands->uniform_page->block.handle;
    if (binding->kind == CLSL_BINDING_STORAGE_BUFFER)
        buffer.buffer = ((const gpu_buffer *)descriptor->resource)->block.handle;
    if (shape_table[binding->shape].is_multisampled &&
        !find_samples(commands, pipeline, index, images, error))
        return false;
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = pipeline->sets[binding->set],
                                  .dstBinding = binding->binding,
                                  .descriptorCount = pipeline->descriptor_counts[index],
                                  .descriptorType = gpu_descriptor_type(binding->kind),
                                  .pImageInfo = images,
                                  .pBufferInfo = &buffer};
    commands->device->vk.vkUpdateDescriptorSets(commands->device->handle, 1, &write, 0, NULL);
    return true;
}

static bool write_set(gpu_command_buffer *commands, gpu_pipeline *pipeline, uint32_t set,
                      gpu_error *error) {
    const clsl_interface *layout = &pipeline->program->layout;
    uint32_t counts[GPU_BINDING_KINDS] = {0};
    for (uint32_t i = 0; i < layout->binding_count; i++)
        if (layout->bindings[i].set == set)
            counts[layout->bindings[i].kind] += pipeline->descriptor_counts[i];
    if (!gpu_scratch_set(commands, pipeline->pso->set_layouts[set], counts, &pipeline->sets[set],
                         error))
        return false;
    for (uint32_t i = 0; i < layout->binding_count; i++)
        if (layout->bindings[i].set == set && !write_binding(commands, pipeline, i, error))
            return false;
    return true;
}

bool gpu_write_sets(gpu_command_buffer *commands, gpu_pipeline *pipeline, gpu_error *error) {
    if (pipeline->sets_commands != commands->serial)
        pipeline->stale_sets = ~0U;
    if (pipeline->sets_page != commands->uniform_page)
        pipeline->stale_sets |= pipeline->uniform_sets;
    pipeline->sets_commands = commands->serial;
    pipeline->sets_page = commands->uniform_page;
    for (uint32_t set = 0; set < pipeline->pso->set_count; set++)
        if ((pipeline->stale_sets & 1U << set) && !write_set(commands, pipeline, set, error))
            return false;
    pipeline->stale_sets = 0;
    return true;
}

bool gpu_record_image_mipmaps(gpu_command_buffer *commands, const gpu_pipeline *pipeline,
                              gpu_error *error) {
    const clsl_interface *layout = &pipeline->program->layout;
    for (uint32_t i = 0; i < layout->binding_count; i++) {
        const clsl_binding *binding = &layout->bindings[i];
        if (binding->kind != CLSL_BINDING_IMAGE || !(binding->access & CLSL_WRITE))
            continue;
        uint32_t count = binding->is_array ? gpu_array_count(pipeline->descriptors[i].resource) : 1;
        for (uint32_t element = 0; element < count; element++) {
            gpu_texture *image = texture_at(pipeline, i, element);
            image->drawn_samples = 1;
            if (!gpu_record_mipmaps(commands, image, error))
                return false;
        }
    }
    return true;
}
