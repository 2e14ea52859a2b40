// Setting uniforms and vertex inputs. A slot is the index of one of the pipeline's arguments.
#include "pipeline.h"

#include "vk/copy.h"

#include <stdlib.h>
#include <string.h>

// Null after an error.
static lib_pipeline *begin_setting(clsl_pipeline handle) {
    lib_begin_call();
    lib_pipeline *pipeline = lib_find(handle.id, LIB_PIPELINE);
    if (pipeline)
        lib_catch_up(pipeline);
    return pipeline;
}

static bool find(const lib_pipeline *pipeline, const char *name, bool is_input, uint32_t *index) {
    gpu_error error;
    return pipeline && LIB_GIVEN(name) &&
           LIB_GPU(render_pipeline_find(pipeline->render, (render_name){name, is_input}, index,
                                        &error));
}

static void set(lib_pipeline *pipeline, uint32_t index, const render_value *value) {
    gpu_error error;
    if (!render_pipeline_set(pipeline->render, index, value, &error))
        lib_gpu_error(&error);
    if (!gpu_pipeline_is_prepared(lib_pass(pipeline)->gpu))
        pipeline->recorder = 0;
}

static void set_bytes(lib_pipeline *pipeline, uint32_t index, const void *value, size_t size) {
    if (LIB_GIVEN(value))
        set(pipeline, index, &(render_value){RENDER_BYTES, .bytes = value, .size = size});
}

clsl_status clsl_set_uniform(clsl_pipeline handle, const char *name, const void *value,
                             size_t size) {
    uint32_t index;
    lib_pipeline *pipeline = begin_setting(handle);
    if (find(pipeline, name, false, &index))
        set_bytes(pipeline, index, value, size);
    return lib_this_call.status;
}

// Null after an error.
static void *resource_for(const lib_pipeline *pipeline, uint64_t id, lib_kind kind) {
    const lib_resource *resource = lib_find(id, kind);
    if (resource && resource->object.device != pipeline->object.device) {
        lib_error(CLSL_ERROR_INVALID,
                  "The texture, sampler or buffer was made on another device than the pipeline.");
        return NULL;
    }
    return resource ? resource->gpu : NULL;
}

// VALUE is all but the resource itself.
static void set_resource(lib_pipeline *pipeline, uint32_t index, uint64_t id, render_value value) {
    lib_kind kind = value.kind == RENDER_TEXTURE   ? LIB_TEXTURE
                    : value.kind == RENDER_SAMPLER ? LIB_SAMPLER
                                                   : LIB_BUFFER;
    if ((value.resource = resource_for(pipeline, id, kind)))
        set(pipeline, index, &value);
}

static clsl_status set_named_resource(clsl_pipeline handle, const char *name,
                                      render_value_kind kind, uint64_t id) {
    uint32_t index;
    lib_pipeline *pipeline = begin_setting(handle);
    if (find(pipeline, name, false, &index))
        set_resource(pipeline, index, id, (render_value){.kind = kind});
    return lib_this_call.status;
}

clsl_status clsl_set_texture(clsl_pipeline pipeline, const char *name, clsl_texture texture) {
    return set_named_resource(pipeline, name, RENDER_TEXTURE, texture.id);
}

clsl_status clsl_set_sampler(clsl_pipeline pipeline, const char *name, clsl_sampler sampler) {
    return set_named_resource(pipeline, name, RENDER_SAMPLER, sampler.id);
}

clsl_status clsl_set_buffer(clsl_pipeline pipeline, const char *name, clsl_buffer buffer) {
    return set_named_resource(pipeline, name, RENDER_BUFFER, buffer.id);
}

clsl_status clsl_set_buffer_range(clsl_pipeline handle, const char *name, clsl_buffer buffer,
                                  size_t offset, size_t size) {
    uint32_t index;
    lib_pipeline *pipeline = begin_setting(handle);
    if (find(pipeline, name, false, &index) &&
        (offset <= UINT32_MAX || LIB_INVALID("An offset must be below 4 GiB.")))
        set_resource(pipeline, index, buffer.id,
                     (render_value){RENDER_BUFFER, .offset = (uint32_t)offset, .size = size});
    return lib_this_call.status;
}

// One of TEXTURES and SAMPLERS is null.
static clsl_status set_array(clsl_pipeline handle, const char *name, const clsl_texture *textures,
                             const clsl_sampler *samplers, uint32_t count) {
    uint32_t index, found = 0;
    lib_pipeline *pipeline = begin_setting(handle);
    void **items = NULL;
    if (!find(pipeline, name, false, &index) ||
        !(textures || samplers || LIB_INVALID("The array is null.")) ||
        !(items = lib_allocate((count + (size_t)1) * sizeof *items)))
        return lib_this_call.status;
    while (found < count &&
           (items[found] = textures ? resource_for(pipeline, textures[found].id, LIB_TEXTURE)
                                    : resource_for(pipeline, samplers[found].id, LIB_SAMPLER)))
        found++;
    gpu_error error;
    gpu_array *array = NULL;
    if (found == count && LIB_GPU(array = gpu_array_create(items, count, !textures, &error)))
        set(pipeline, index, &(render_value){RENDER_ARRAY, .resource = array});
    gpu_release(array);
    free(items);
    return lib_this_call.status;
}

clsl_status clsl_set_textures(clsl_pipeline pipeline, const char *name,
                              const clsl_texture *textures, uint32_t count) {
    return set_array(pipeline, name, textures, NULL, count);
}

clsl_status clsl_set_samplers(clsl_pipeline pipeline, const char *name,
                              const clsl_sampler *samplers, uint32_t count) {
    return set_array(pipeline, name, NULL, samplers, count);
}

clsl_status clsl_set_input(clsl_pipeline handle, const char *name, const clsl_input_desc *desc) {
    uint32_t index;
    lib_pipeline *pipeline = begin_setting(handle);
    if (find(pipeline, name, true, &index) && LIB_GIVEN(desc))
        set_resource(pipeline, index, desc->buffer.id,
                     (render_value){RENDER_BUFFER, .offset = desc->offset, .stride = desc->stride,
                                    .per_instance = desc->per_instance, .format = desc->format});
    return lib_this_call.status;
}

// DESC is null for none.
static clsl_status set_indices(clsl_pipeline handle, const clsl_indices_desc *desc) {
    gpu_error error;
    gpu_indices indices = {0};
    const lib_pipeline *pipeline = lib_find(handle.id, LIB_PIPELINE);
    const lib_resource *buffer = desc ? lib_find(desc->buffer.id, LIB_BUFFER) : NULL;
    if (buffer)
        indices = (gpu_indices){buffer->gpu, desc->offset, desc->count, desc->is_16_bit};
    if (pipeline && (buffer || !desc) &&
        !render_pipeline_set_indices(pipeline->render, &indices, &error))
        lib_gpu_error(&error);
    return lib_this_call.status;
}

clsl_status clsl_set_indices(clsl_pipeline pipeline, const clsl_buffer *indices) {
    lib_begin_call();
    return set_indices(pipeline, indices ? &(clsl_indices_desc){.buffer = *indices} : NULL);
}

clsl_status clsl_set_index_buffer(clsl_pipeline pipeline, const clsl_indices_desc *desc) {
    lib_begin_call();
    return LIB_GIVEN(desc) ? set_indices(pipeline, desc) : lib_this_call.status;
}

clsl_status clsl_find_slot(clsl_pipeline handle, const char *name, clsl_slot *slot) {
    uint32_t index;
    bool is_found = find(begin_setting(handle), name, false, &index);
    if (LIB_GIVEN(slot))
        *slot = is_found ? (clsl_slot){handle, index} : (clsl_slot){0};
    return lib_this_call.status;
}

LIB_SLOW_PATH static clsl_status set_slot_slowly(clsl_slot slot, const void *value, size_t size) {
    lib_pipeline *pipeline = begin_setting(slot.pipeline);
    if (!pipeline)
        return lib_this_call.status;
    const render_arguments *arguments = &pipeline->render->arguments;
    if (slot.index >= arguments->count || arguments->items[slot.index].name.is_input)
        lib_error(CLSL_ERROR_HANDLE, "The slot is not one that clsl_find_slot gave.");
    else
        set_bytes(pipeline, slot.index, value, size);
    return lib_this_call.status;
}

clsl_status clsl_set_slot(clsl_slot slot, const void *value, size_t size) {
    if (!lib_is_live_as(slot.pipeline.id, LIB_PIPELINE))
        return set_slot_slowly(slot, value, size);
    const lib_pipeline *pipeline = (lib_pipeline *)lib_entry_of(slot.pipeline.id)->object;
    const render_arguments *arguments = &pipeline->render->arguments;
    if (GPU_RARELY(slot.index >= arguments->count || !value))
        return set_slot_slowly(slot, value, size);
    const render_shortcut *shortcut = &arguments->items[slot.index].shortcut;
    if (GPU_RARELY(!shortcut->place || shortcut->size != size))
        return set_slot_slowly(slot, value, size);
    lib_begin_call();
    ++*shortcut->writes;
    gpu_copy_value(shortcut->place, value, size);
    return CLSL_OK;
}
