// A pipeline and its uniforms. Values are kept on the host, already laid out, and each draw copies
// them as they then are.
#include "pipeline.h"

#include "base/article.h"
#include "common.h"
#include "device.h"
#include "error.h"
#include "limits.h"
#include "memory.h"
#include "object.h"
#include "pso.h"

#include <stdlib.h>
#include <string.h>

static void destroy_pipeline(void *object) {
    gpu_pipeline *pipeline = object;
    for (uint32_t i = 0; i < GPU_MAX_BINDINGS; i++) {
        gpu_release(pipeline->descriptors[i].resource);
        free(pipeline->descriptors[i].images);
    }
    for (uint32_t i = 0; i < GPU_MAX_ATTRIBUTES; i++)
        gpu_release(pipeline->inputs[i]);
    gpu_release(pipeline->indices.buffer);
    gpu_release(pipeline->pso);
    free(pipeline->values);
    free(pipeline->given);
    gpu_release(pipeline->device);
}

void gpu_pipeline_changed(gpu_pipeline *pipeline, bool needs_new_pso) {
    pipeline->changes.version = gpu_next_serial();
    if (needs_new_pso) {
        gpu_release(pipeline->pso);
        pipeline->pso = NULL;
        pipeline->stale_sets = ~0U;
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
            size = gpu_align(size, gpu_uniform_alignment(pipeline->device));
            pipeline->descriptors[i].offset = size;
            pipeline->descriptors[i].range = gpu_align(layout->bindings[i].size, 16);
            size += (uint32_t)pipeline->descriptors[i].range;
            pipeline->uniform_sets |= 1U << layout->bindings[i].set;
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
    if (lay_out_values(pipeline, error) && set_defaults(pipeline, error) &&
        gpu_pipeline_start_descriptors(pipeline, error))
        return pipeline;
    gpu_release(pipeline);
    return NULL;
}

const clsl_uniform *gpu_pipeline_uniform(const gpu_pipeline *pipeline, uint32_t index,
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
    const clsl_interface *layout = &pipeline->program->layout;
    bool is_pushed = layout->uniforms[index].kind == CLSL_UNIFORM_PUSH && layout->push_stages;
    return is_pushed ? &pipeline->changes.push_writes : &pipeline->changes.buffer_writes;
}

bool gpu_pipeline_set_value(gpu_pipeline *pipeline, uint32_t index, const void *bytes, size_t size,
                            gpu_error *error) {
    const clsl_uniform *uniform = gpu_pipeline_uniform(pipeline, index, error);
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
