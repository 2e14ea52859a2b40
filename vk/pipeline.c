// A pipeline and its uniforms. Values are kept on the host, already laid out, and each draw copies
// them as they then are. Resources are checked when they are set, so that drawing checks little.
#include "pipeline.h"

#include "base/article.h"
#include "common.h"
#include "device.h"
#include "error.h"
#include "limits.h"
#include "memory.h"
#include "object.h"
#include "pso.h"
#include "texel.h"
#include "texture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void destroy_pipeline(void *object) {
    gpu_pipeline *pipeline = object;
    for (uint32_t i = 0; i < GPU_MAX_BINDINGS; i++)
        gpu_release(pipeline->descriptors[i].resource);
    for (uint32_t i = 0; i < GPU_MAX_ATTRIBUTES; i++)
        gpu_release(pipeline->inputs[i]);
    gpu_release(pipeline->indices);
    gpu_release(pipeline->pso);
    free(pipeline->values);
    free(pipeline->given);
    gpu_release(pipeline->device);
}

void gpu_pipeline_changed(gpu_pipeline *pipeline, bool needs_new_pso) {
    pipeline->version = gpu_next_serial();
    if (needs_new_pso) {
        gpu_release(pipeline->pso);
        pipeline->pso = NULL;
    }
}

void *gpu_pipeline_replace(gpu_pipeline *pipeline, void *held, void *object) {
    if (held != object) {
        gpu_retain(object);
        gpu_release(held);
        gpu_pipeline_changed(pipeline, false);
    }
    return object;
}

static bool lay_out_values(gpu_pipeline *pipeline, gpu_error *error) {
    const clsl_interface *layout = &pipeline->program->layout;
    uint32_t size = 0;
    for (uint32_t i = 0; i < layout->binding_count; i++)
        if (layout->bindings[i].kind == CLSL_BINDING_UNIFORM_BUFFER) {
            pipeline->descriptors[i].offset =
                gpu_align(size, gpu_uniform_alignment(pipeline->device));
            size = pipeline->descriptors[i].offset + gpu_align(layout->bindings[i].size, 16);
            pipeline->uniform_buffer_count++;
        }
    pipeline->push_offset = size;
    pipeline->constants_offset = size + gpu_align(layout->push_size, 4);
    pipeline->values =
        gpu_allocate(pipeline->constants_offset + 4 * (size_t)layout->uniform_count, error);
    pipeline->given = gpu_allocate(layout->uniform_count * sizeof *pipeline->given, error);
    return pipeline->values && pipeline->given;
}

static bool set_defaults(gpu_pipeline *pipeline, gpu_error *error) {
    const clsl_interface *layout = &pipeline->program->layout;
    for (uint32_t i = 0; i < layout->uniform_count; i++) {
        const clsl_uniform *uniform = &layout->uniforms[i];
        if (uniform->default_value && uniform->kind != CLSL_UNIFORM_RESOURCE &&
            !gpu_pipeline_set_value(pipeline, i, uniform->default_value, uniform->layout->size,
                                    error))
            return false;
    }
    return true;
}

gpu_pipeline *gpu_pipeline_create(gpu_device *device, const clsl_compiled *program,
                                  gpu_error *error) {
    if (!gpu_check_program(device, program, error))
        return NULL;
    gpu_pipeline *pipeline = gpu_object_create(sizeof *pipeline, destroy_pipeline, error);
    if (!pipeline)
        return NULL;
    pipeline->device = gpu_retain(device);
    pipeline->program = program;
    pipeline->program_hash = gpu_hash_program(program);
    gpu_pipeline_changed(pipeline, true);
    if (lay_out_values(pipeline, error) && set_defaults(pipeline, error))
        return pipeline;
    gpu_release(pipeline);
    return NULL;
}

static const clsl_uniform *find_uniform(const gpu_pipeline *pipeline, uint32_t index,
                                        gpu_error *error) {
    if (index < pipeline->program->layout.uniform_count)
        return &pipeline->program->layout.uniforms[index];
    gpu_set_error(error, GPU_INVALID, "The program has no uniform number %u.", index);
    return NULL;
}

void *gpu_pipeline_value(gpu_pipeline *pipeline, uint32_t index) {
    const clsl_uniform *uniform = &pipeline->program->layout.uniforms[index];
    if (uniform->kind == CLSL_UNIFORM_VALUE)
        return pipeline->values + pipeline->descriptors[uniform->index].offset + uniform->offset;
    if (uniform->kind == CLSL_UNIFORM_PUSH)
        return pipeline->values + pipeline->push_offset + uniform->offset;
    return pipeline->values + pipeline->constants_offset + 4 * (size_t)index;
}

uint64_t *gpu_pipeline_writes(gpu_pipeline *pipeline, uint32_t index) {
    bool is_pushed = pipeline->program->layout.uniforms[index].kind == CLSL_UNIFORM_PUSH;
    return is_pushed ? &pipeline->push_writes : &pipeline->buffer_writes;
}

bool gpu_pipeline_set_value(gpu_pipeline *pipeline, uint32_t index, const void *bytes, size_t size,
                            gpu_error *error) {
    const clsl_uniform *uniform = find_uniform(pipeline, index, error);
    if (!uniform)
        return false;
    if (uniform->kind == CLSL_UNIFORM_RESOURCE)
        return GPU_FAIL(error, GPU_INVALID, "The uniform %s takes a %s, not a plain value.",
                        uniform->name, uniform->layout ? "buffer" : "texture");
    if (size != uniform->layout->size)
        return GPU_FAIL(error, GPU_INVALID, "The uniform %s, %s %s, takes %u bytes, not %zu.",
                        uniform->name, article_for(uniform->layout->name), uniform->layout->name,
                        uniform->layout->size, size);
    void *place = gpu_pipeline_value(pipeline, index);
    if (uniform->kind == CLSL_UNIFORM_CONSTANT && memcmp(place, bytes, size) != 0)
        gpu_pipeline_changed(pipeline, true);
    memmove(place, bytes, size);
    ++*gpu_pipeline_writes(pipeline, index);
    pipeline->given[index] = true;
    return true;
}

static bool shape_fits(const clsl_binding *binding, const gpu_texture_desc *desc) {
    if (binding->shape == CLSL_TEXTURE_2D_SHADOW)
        return gpu_format(desc->format)->is_depth;
    if (binding->kind == CLSL_BINDING_IMAGE && desc->shape == CLSL_TEXTURE_CUBE)
        return binding->shape == CLSL_TEXTURE_2D_ARRAY;
    return binding->shape == desc->shape;
}

static bool check_texture(const char *name, const clsl_binding *binding,
                          const gpu_texture_desc *desc, gpu_error *error) {
    const gpu_format_info *format = gpu_format(desc->format);
    if (!shape_fits(binding, desc))
        return GPU_FAIL(error, GPU_INVALID, "The uniform %s takes a %s, not a %s of %s.", name,
                        gpu_shape(binding->shape)->noun, gpu_shape(desc->shape)->noun,
                        format->name);
    if (binding->kind == CLSL_BINDING_IMAGE && binding->format != desc->format)
        return GPU_FAIL(error, GPU_INVALID, "The uniform %s takes a texture of %s, not of %s.",
                        name, gpu_format(binding->format)->name, format->name);
    if (binding->kind == CLSL_BINDING_TEXTURE && format->scalar != CLSL_FLOAT)
        return GPU_FAIL(
            error, GPU_INVALID,
            "The uniform %s samples floats, and %s holds integers. Declare it an image.", name,
            format->name);
    return true;
}

static bool check_resource_owner(const gpu_pipeline *pipeline, const clsl_uniform *uniform,
                                 const gpu_device *owner, gpu_error *error) {
    char what[256] = "";
    if (owner != pipeline->device)
        (void)snprintf(what, sizeof what, "The value of the uniform %s", uniform->name);
    return gpu_check_owner(pipeline->device, owner, what, error);
}

static bool refuse_kind(const clsl_uniform *uniform, const char *given, gpu_error *error) {
    const char *type = uniform->layout ? uniform->layout->name : "texture";
    bool is_buffer = uniform->layout && uniform->kind == CLSL_UNIFORM_RESOURCE;
    return GPU_FAIL(error, GPU_INVALID, "The uniform %s takes %s %s, not a %s.", uniform->name,
                    is_buffer ? "a buffer of" : article_for(type), type, given);
}

static void set_resource(gpu_pipeline *pipeline, uint32_t index, void *resource) {
    gpu_descriptor *descriptor =
        &pipeline->descriptors[pipeline->program->layout.uniforms[index].index];
    descriptor->resource = gpu_pipeline_replace(pipeline, descriptor->resource, resource);
    pipeline->given[index] = true;
}

bool gpu_pipeline_set_texture(gpu_pipeline *pipeline, uint32_t index, gpu_texture *texture,
                              gpu_error *error) {
    const clsl_uniform *uniform = find_uniform(pipeline, index, error);
    if (!uniform)
        return false;
    if (uniform->layout)
        return refuse_kind(uniform, "texture", error);
    const clsl_binding *binding = &pipeline->program->layout.bindings[uniform->index];
    if (!check_resource_owner(pipeline, uniform, texture->device, error) ||
        !check_texture(uniform->name, binding, &texture->desc, error))
        return false;
    if (binding->kind == CLSL_BINDING_IMAGE && texture->layout > VK_IMAGE_LAYOUT_GENERAL)
        return GPU_FAIL(error, GPU_INVALID, "The image %s must be in the general layout.",
                        uniform->name);
    VkSampler sampler = texture->sampler;
    if (binding->kind == CLSL_BINDING_TEXTURE && !sampler &&
        !gpu_sampler_for(texture, binding->shape == CLSL_TEXTURE_2D_SHADOW, &sampler, error))
        return false;
    pipeline->descriptors[uniform->index].sampler = sampler;
    set_resource(pipeline, index, texture);
    return true;
}

bool gpu_pipeline_set_buffer(gpu_pipeline *pipeline, uint32_t index, gpu_buffer *buffer,
                             gpu_error *error) {
    const clsl_uniform *uniform = find_uniform(pipeline, index, error);
    if (!uniform)
        return false;
    if (!uniform->layout || uniform->kind != CLSL_UNIFORM_RESOURCE)
        return refuse_kind(uniform, "buffer", error);
    uint32_t least = pipeline->program->layout.bindings[uniform->index].size;
    if (buffer->block.size < least)
        return GPU_FAIL(error, GPU_INVALID, "The uniform %s, %s %s, needs %u bytes, but has %zu.",
                        uniform->name, article_for(uniform->layout->name), uniform->layout->name,
                        least, (size_t)buffer->block.size);
    if (!check_resource_owner(pipeline, uniform, buffer->device, error) ||
        !gpu_check_limit(pipeline->device, "A storage buffer's size in bytes", buffer->block.size,
                         pipeline->device->properties.limits.maxStorageBufferRange, error))
        return false;
    set_resource(pipeline, index, buffer);
    return true;
}

bool gpu_pipeline_check_uniforms(const gpu_pipeline *pipeline, gpu_error *error) {
    const clsl_interface *layout = &pipeline->program->layout;
    for (uint32_t i = 0; i < layout->uniform_count; i++)
        if (!pipeline->given[i])
            return GPU_FAIL(error, GPU_INVALID, "The uniform %s has no value and no default.",
                            layout->uniforms[i].name);
    return true;
}

bool gpu_pipeline_check(const gpu_pipeline *pipeline, gpu_error *error) {
    return gpu_pipeline_check_uniforms(pipeline, error) &&
           gpu_pipeline_check_inputs(pipeline, error);
}

bool gpu_pipeline_is_prepared(const gpu_pipeline *pipeline) {
    return pipeline->pso != NULL;
}
