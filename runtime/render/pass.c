#include "pass.h"

#include "layout.h"

#include "base/article.h"

#include <stdlib.h>
#include <string.h>

static const clsl_uniform *uniform_at(const render_pass *pass, uint32_t index) {
    return &pass->program->layout.uniforms[index];
}

static bool put_bytes(render_pass *pass, uint32_t index, const void *bytes, size_t size,
                      gpu_error *error) {
    const clsl_uniform *uniform = uniform_at(pass, index);
    if (uniform->kind == CLSL_UNIFORM_RESOURCE || size == uniform->layout->size)
        return gpu_pipeline_set_value(pass->gpu, index, bytes, size, error);
    if (size != render_packed_size(uniform->layout))
        return GPU_FAIL(error, GPU_INVALID, "The uniform %s, %s %s, takes %zu bytes, not %zu.",
                        uniform->name, article_for(uniform->layout->name), uniform->layout->name,
                        render_packed_size(uniform->layout), size);
    void *place = gpu_pipeline_value(pass->gpu, index);
    render_unpack(uniform->layout, bytes, place);
    return gpu_pipeline_set_value(pass->gpu, index, place, uniform->layout->size, error);
}

// Makes a plain value count as given, with its default or else zeros.
static bool put_placeholder(render_pass *pass, uint32_t index, gpu_error *error) {
    const clsl_uniform *uniform = uniform_at(pass, index);
    return uniform->kind == CLSL_UNIFORM_RESOURCE ||
           put_bytes(pass, index, gpu_pipeline_value(pass->gpu, index), uniform->layout->size,
                     error);
}

static bool put(render_pass *pass, uint32_t index, const render_value *value, gpu_error *error) {
    switch (value->kind) {
    case RENDER_BYTES: return put_bytes(pass, index, value->bytes, value->size, error);
    case RENDER_TEXTURE: return gpu_pipeline_set_texture(pass->gpu, index, value->resource, error);
    case RENDER_BUFFER:
        return gpu_pipeline_set_buffer_range(pass->gpu, index, value->resource, value->offset,
                                             value->size, error);
    case RENDER_SAMPLER: return gpu_pipeline_set_sampler(pass->gpu, index, value->resource, error);
    case RENDER_ARRAY: return gpu_pipeline_set_array(pass->gpu, index, value->resource, error);
    case RENDER_EACH_FRAME: return put_placeholder(pass, index, error);
    default: return true;
    }
}

bool render_pass_set(render_pass *pass, render_name name, uint32_t index, const render_value *value,
                     gpu_error *error) {
    if (name.is_input)
        return gpu_pipeline_set_input(pass->gpu, index,
                                      &(gpu_stream){value->resource, value->offset, value->stride,
                                                    value->element, value->per_instance,
                                                    value->format},
                                      error);
    if (!put(pass, index, value, error))
        return false;
    pass->sources[index] =
        (render_source){.target = value->kind == RENDER_TARGET ? value : NULL,
                        .bound = value->resource ? *value : (render_value){0},
                        .is_set = value->kind == RENDER_BYTES || value->resource};
    return true;
}

static bool find_inputs(render_pass *pass, gpu_error *error) {
    for (uint32_t i = 0; i < pass->program->layout.uniform_count; i++)
        if ((pass->sources[i].input = render_input_for(uniform_at(pass, i))) &&
            !put_placeholder(pass, i, error))
            return false;
    return true;
}

static bool give_arguments(render_pass *pass, gpu_error *error) {
    const render_arguments *arguments = &pass->desc->arguments;
    for (uint32_t i = 0, index; i < arguments->count; i++) {
        const render_argument *argument = &arguments->items[i];
        const render_value *value = argument->is_plain ? &argument->plain : &argument->value;
        if (render_find_name(pass->program, argument->name, true, &index) &&
            !render_pass_set(pass, argument->name, index, value, error))
            return false;
    }
    return gpu_pipeline_set_indices(pass->gpu, &pass->desc->options.indices, error);
}

bool render_pass_start(render_pass *pass, gpu_device *device, const render_pass_desc *desc,
                       bool is_live, gpu_error *error) {
    const render_program *variants = &desc->options.program;
    const clsl_compiled *program = is_live && variants->live ? variants->live : variants->baked;
    *pass = (render_pass){
        .desc = desc, .program = program, .gpu = gpu_pipeline_create(device, program, error)};
    return pass->gpu &&
           (pass->sources =
                gpu_allocate(program->layout.uniform_count * sizeof *pass->sources, error)) &&
           find_inputs(pass, error) && give_arguments(pass, error);
}

void render_pass_finish(render_pass *pass) {
    gpu_release(pass->gpu);
    free(pass->sources);
}

bool render_pass_bind_target(render_pass *pass, uint32_t uniform, gpu_texture *texture,
                             gpu_error *error) {
    if (pass->sources[uniform].bound.resource != texture &&
        !gpu_pipeline_set_texture(pass->gpu, uniform, texture, error))
        return false;
    pass->sources[uniform].bound = (render_value){RENDER_TEXTURE, .resource = texture};
    return true;
}

void render_pass_supply(render_pass *pass, const render_inputs *inputs) {
    gpu_error unused; // the size is right
    uint32_t words[RENDER_MAX_INPUT_SCALARS];
    for (uint32_t i = 0; i < pass->program->layout.uniform_count; i++) {
        const clsl_uniform *uniform = uniform_at(pass, i);
        const render_input *input = pass->sources[i].input;
        if (input && render_read_input(input, inputs, uniform, words))
            put_bytes(pass, i, words, render_packed_size(uniform->layout), &unused);
    }
}

const gpu_texture_desc *render_pass_image(const render_pass *pass) {
    for (uint32_t i = 0; i < pass->program->layout.uniform_count; i++) {
        const clsl_binding *binding = render_binding_of(pass->program, i);
        const render_value *bound = &pass->sources[i].bound;
        const gpu_texture *image = bound->kind == RENDER_TEXTURE ? bound->resource : NULL;
        if (binding->kind == CLSL_BINDING_IMAGE && (binding->access & CLSL_WRITE) && image &&
            gpu_texture_describe(image)->width > 0)
            return gpu_texture_describe(image);
    }
    return NULL;
}

// A size of 0 runs to the end.
static bool overlap(const render_value *a, const render_value *b) {
    return a->resource == b->resource && (!a->size || b->offset < a->offset + a->size) &&
           (!b->size || a->offset < b->offset + b->size);
}

static bool is_written(const render_pass *pass, uint32_t uniform) {
    return render_binding_of(pass->program, uniform)->access & CLSL_WRITE;
}

bool render_pass_check_aliases(const render_pass *pass, gpu_error *warning) {
    uint32_t count = pass->program->layout.uniform_count;
    for (uint32_t written = 0; written < count; written++) {
        const render_value *value = &pass->sources[written].bound;
        if (!value->resource || !pass->sources[written].is_set || !is_written(pass, written))
            continue;
        for (uint32_t read = 0; read < count; read++)
            if (overlap(value, &pass->sources[read].bound) && !is_written(pass, read))
                return GPU_FAIL(warning, GPU_INVALID,
                                "%s and %s are given one %s. The shader writes the second, but "
                                "takes the first to be constant, and so the same in every "
                                "invocation. Give them one each, or use only the second.",
                                uniform_at(pass, read)->name, uniform_at(pass, written)->name,
                                value->kind == RENDER_BUFFER ? "buffer" : "texture");
    }
    return true;
}

// RENDER_NOTHING unless it has been set, and would mean the same to `wanted`.
static render_value value_for(const clsl_uniform *wanted, const render_pass *pass, uint32_t index) {
    const clsl_uniform *uniform = uniform_at(pass, index);
    const render_source *source = &pass->sources[index];
    if (!source->is_set ||
        (uniform->layout && wanted->layout && !render_same_layout(uniform->layout, wanted->layout)))
        return (render_value){.kind = RENDER_NOTHING};
    if (source->bound.resource || !uniform->layout)
        return source->bound;
    return (render_value){RENDER_BYTES, .bytes = gpu_pipeline_value(pass->gpu, index),
                          .size = uniform->layout->size};
}

// Between two variants of one graph, that is every value. A new graph says which it wants.
void render_pass_inherit(render_pass *pass, const render_pass *old) {
    gpu_error unused;
    for (uint32_t i = 0, from; i < pass->program->layout.uniform_count; i++) {
        render_name name = {uniform_at(pass, i)->name, false};
        const render_argument *argument = render_find_argument(&pass->desc->arguments, name, true);
        bool is_wanted =
            pass->desc == old->desc || (argument && argument->value.kind == RENDER_EACH_FRAME);
        if (!is_wanted || !render_find_name(old->program, name, true, &from))
            continue;
        render_value value = value_for(uniform_at(pass, i), old, from);
        if (value.kind != RENDER_NOTHING)
            render_pass_set(pass, name, i, &value, &unused);
    }
}
