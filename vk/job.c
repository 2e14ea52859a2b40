// A job and its uniforms. Values are kept on the host, already laid out, and each draw copies them
// as they then are. Resources are checked when they are set, so that drawing checks little.
#include "internal.h"

#include <stdio.h>

static void destroy_job(void *object) {
    gpu_job *job = object;
    for (uint32_t i = 0; i < GPU_MAX_BINDINGS; i++)
        gpu_release(job->slots[i].resource);
    for (uint32_t i = 0; i < GPU_MAX_ATTRIBUTES; i++)
        gpu_release(job->inputs[i]);
    gpu_release(job->indices);
    gpu_release(job->pipeline);
    free(job->values);
    free(job->given);
    gpu_release(job->device);
}

void gpu_job_changed(gpu_job *job, bool needs_new_pipeline) {
    job->version = gpu_next_serial();
    if (needs_new_pipeline) {
        gpu_release(job->pipeline);
        job->pipeline = NULL;
    }
}

void *gpu_job_replace(gpu_job *job, void *held, void *object) {
    if (held != object) {
        gpu_retain(object);
        gpu_release(held);
        gpu_job_changed(job, false);
    }
    return object;
}

static bool lay_out_values(gpu_job *job, gpu_error *error) {
    const clsl_interface *layout = &job->program->layout;
    uint32_t size = 0;
    for (uint32_t i = 0; i < layout->binding_count; i++)
        if (layout->bindings[i].kind == CLSL_BINDING_UNIFORM_BUFFER) {
            job->slots[i].offset = gpu_align(size, gpu_uniform_alignment(job->device));
            size = job->slots[i].offset + gpu_align(layout->bindings[i].size, 16);
            job->uniform_buffer_count++;
        }
    job->push_offset = size;
    job->constants_offset = size + gpu_align(layout->push_size, 4);
    job->values = gpu_allocate(job->constants_offset + 4 * (size_t)layout->uniform_count, error);
    job->given = gpu_allocate(layout->uniform_count * sizeof *job->given, error);
    return job->values && job->given;
}

static bool set_defaults(gpu_job *job, gpu_error *error) {
    const clsl_interface *layout = &job->program->layout;
    for (uint32_t i = 0; i < layout->uniform_count; i++) {
        const clsl_uniform *uniform = &layout->uniforms[i];
        if (uniform->default_value && uniform->kind != CLSL_UNIFORM_RESOURCE &&
            !gpu_job_set_value(job, i, uniform->default_value, uniform->layout->size, error))
            return false;
    }
    return true;
}

gpu_job *gpu_job_create(gpu_device *device, const clsl_compiled *program, gpu_error *error) {
    if (!gpu_check_program(device, program, error))
        return NULL;
    gpu_job *job = gpu_object_create(sizeof *job, destroy_job, error);
    if (!job)
        return NULL;
    job->device = gpu_retain(device);
    job->program = program;
    job->program_hash = gpu_hash_program(program);
    gpu_job_changed(job, true);
    if (lay_out_values(job, error) && set_defaults(job, error))
        return job;
    gpu_release(job);
    return NULL;
}

static const clsl_uniform *find_uniform(const gpu_job *job, uint32_t index, gpu_error *error) {
    if (index < job->program->layout.uniform_count)
        return &job->program->layout.uniforms[index];
    gpu_set_error(error, GPU_INVALID, "The program has no uniform number %u.", index);
    return NULL;
}

void *gpu_job_value(gpu_job *job, uint32_t index) {
    const clsl_uniform *uniform = &job->program->layout.uniforms[index];
    if (uniform->kind == CLSL_UNIFORM_VALUE)
        return job->values + job->slots[uniform->index].offset + uniform->offset;
    if (uniform->kind == CLSL_UNIFORM_PUSH)
        return job->values + job->push_offset + uniform->offset;
    return job->values + job->constants_offset + 4 * (size_t)index;
}

uint64_t *gpu_job_writes(gpu_job *job, uint32_t index) {
    bool is_pushed = job->program->layout.uniforms[index].kind == CLSL_UNIFORM_PUSH;
    return is_pushed ? &job->push_writes : &job->buffer_writes;
}

bool gpu_job_set_value(gpu_job *job, uint32_t index, const void *bytes, size_t size,
                       gpu_error *error) {
    const clsl_uniform *uniform = find_uniform(job, index, error);
    if (!uniform)
        return false;
    if (uniform->kind == CLSL_UNIFORM_RESOURCE)
        return GPU_FAIL(error, GPU_INVALID, "The uniform %s takes a %s, not a plain value.",
                        uniform->name, uniform->layout ? "buffer" : "texture");
    if (size != uniform->layout->size)
        return GPU_FAIL(error, GPU_INVALID, "The uniform %s, a %s, takes %u bytes, not %zu.",
                        uniform->name, uniform->layout->name, uniform->layout->size, size);
    void *place = gpu_job_value(job, index);
    if (uniform->kind == CLSL_UNIFORM_CONSTANT && memcmp(place, bytes, size) != 0)
        gpu_job_changed(job, true);
    memmove(place, bytes, size);
    ++*gpu_job_writes(job, index);
    job->given[index] = true;
    return true;
}

static const char *const shape_names[] = {[CLSL_TEXTURE_2D] = "2D texture",
                                          [CLSL_TEXTURE_2D_ARRAY] = "texture array",
                                          [CLSL_TEXTURE_3D] = "3D texture",
                                          [CLSL_TEXTURE_CUBE] = "cube texture",
                                          [CLSL_TEXTURE_2D_SHADOW] = "2D :DEPTH32F texture"};

static bool shape_fits(const clsl_binding *binding, const gpu_texture_desc *desc) {
    if (binding->shape == CLSL_TEXTURE_2D_SHADOW)
        return desc->format == CLSL_FORMAT_DEPTH32F;
    if (binding->kind == CLSL_BINDING_IMAGE && desc->shape == CLSL_TEXTURE_CUBE)
        return binding->shape == CLSL_TEXTURE_2D_ARRAY;
    return binding->shape == desc->shape;
}

static bool check_texture(const char *name, const clsl_binding *binding,
                          const gpu_texture_desc *desc, gpu_error *error) {
    const gpu_format_info *format = gpu_format(desc->format);
    if (!shape_fits(binding, desc))
        return GPU_FAIL(error, GPU_INVALID, "The uniform %s takes a %s, not a %s of %s.", name,
                        shape_names[binding->shape], shape_names[desc->shape], format->name);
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

static bool check_resource_owner(const gpu_job *job, const clsl_uniform *uniform,
                                 const gpu_device *owner, gpu_error *error) {
    char what[256] = "";
    if (owner != job->device)
        (void)snprintf(what, sizeof what, "The value of the uniform %s", uniform->name);
    return gpu_check_owner(job->device, owner, what, error);
}

static bool refuse_kind(const clsl_uniform *uniform, const char *given, gpu_error *error) {
    return GPU_FAIL(error, GPU_INVALID, "The uniform %s takes a %s%s, not a %s.", uniform->name,
                    uniform->layout && uniform->kind == CLSL_UNIFORM_RESOURCE ? "buffer of " : "",
                    uniform->layout ? uniform->layout->name : "texture", given);
}

static void set_resource(gpu_job *job, uint32_t index, void *resource) {
    gpu_slot *slot = &job->slots[job->program->layout.uniforms[index].index];
    slot->resource = gpu_job_replace(job, slot->resource, resource);
    job->given[index] = true;
}

bool gpu_job_set_texture(gpu_job *job, uint32_t index, gpu_texture *texture, gpu_error *error) {
    const clsl_uniform *uniform = find_uniform(job, index, error);
    if (!uniform)
        return false;
    if (uniform->layout)
        return refuse_kind(uniform, "texture", error);
    const clsl_binding *binding = &job->program->layout.bindings[uniform->index];
    if (!check_resource_owner(job, uniform, texture->device, error) ||
        !check_texture(uniform->name, binding, &texture->desc, error))
        return false;
    if (binding->kind == CLSL_BINDING_IMAGE && texture->layout > VK_IMAGE_LAYOUT_GENERAL)
        return GPU_FAIL(error, GPU_INVALID, "The image %s must be in the general layout.",
                        uniform->name);
    VkSampler sampler = texture->sampler;
    if (binding->kind == CLSL_BINDING_TEXTURE && !sampler &&
        !gpu_sampler_for(texture, binding->shape == CLSL_TEXTURE_2D_SHADOW, &sampler, error))
        return false;
    job->slots[uniform->index].sampler = sampler;
    set_resource(job, index, texture);
    return true;
}

bool gpu_job_set_buffer(gpu_job *job, uint32_t index, gpu_buffer *buffer, gpu_error *error) {
    const clsl_uniform *uniform = find_uniform(job, index, error);
    if (!uniform)
        return false;
    if (!uniform->layout || uniform->kind != CLSL_UNIFORM_RESOURCE)
        return refuse_kind(uniform, "buffer", error);
    uint32_t least = job->program->layout.bindings[uniform->index].size;
    if (buffer->block.size < least)
        return GPU_FAIL(error, GPU_INVALID, "The uniform %s, a %s, needs %u bytes, but has %zu.",
                        uniform->name, uniform->layout->name, least, (size_t)buffer->block.size);
    if (!check_resource_owner(job, uniform, buffer->device, error) ||
        !gpu_check_limit(job->device, "A storage buffer's size in bytes", buffer->block.size,
                         job->device->properties.limits.maxStorageBufferRange, error))
        return false;
    set_resource(job, index, buffer);
    return true;
}

bool gpu_job_check_uniforms(const gpu_job *job, gpu_error *error) {
    const clsl_interface *layout = &job->program->layout;
    for (uint32_t i = 0; i < layout->uniform_count; i++)
        if (!job->given[i])
            return GPU_FAIL(error, GPU_INVALID, "The uniform %s has no value and no default.",
                            layout->uniforms[i].name);
    return true;
}

bool gpu_job_check(const gpu_job *job, gpu_error *error) {
    return gpu_job_check_uniforms(job, error) && gpu_job_check_inputs(job, error);
}

bool gpu_job_is_prepared(const gpu_job *job) {
    return job->pipeline != NULL;
}
