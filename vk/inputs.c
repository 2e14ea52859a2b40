// A drawing pipeline's vertex inputs and indices.
#include "base/article.h"
#include "common.h"
#include "device.h"
#include "error.h"
#include "limits.h"
#include "memory.h"
#include "pipeline.h"

#include <inttypes.h>
#include <string.h>

static VkFormat attribute_format(const clsl_layout *layout) {
    static const VkFormat formats[][4] = {
        [CLSL_INT] = {VK_FORMAT_R32_SINT, VK_FORMAT_R32G32_SINT, VK_FORMAT_R32G32B32_SINT,
                      VK_FORMAT_R32G32B32A32_SINT},
        [CLSL_UINT] = {VK_FORMAT_R32_UINT, VK_FORMAT_R32G32_UINT, VK_FORMAT_R32G32B32_UINT,
                       VK_FORMAT_R32G32B32A32_UINT},
        [CLSL_FLOAT] = {VK_FORMAT_R32_SFLOAT, VK_FORMAT_R32G32_SFLOAT, VK_FORMAT_R32G32B32_SFLOAT,
                        VK_FORMAT_R32G32B32A32_SFLOAT}};
    uint32_t count = layout->shape == CLSL_SHAPE_VECTOR ? layout->count : 1;
    return formats[layout->scalar == CLSL_BOOL ? CLSL_UINT : layout->scalar][count - 1];
}

// Gives each scalar or vector of `layout` the next location. Those that there is no room for are
// only counted.
static void add_attributes(gpu_fixed_state *state, const clsl_layout *layout, uint32_t input,
                           uint32_t offset, uint32_t *location) {
    if (layout->shape == CLSL_SHAPE_SCALAR || layout->shape == CLSL_SHAPE_VECTOR) {
        if (*location < GPU_MAX_ATTRIBUTES)
            state->attributes[*location] = (VkVertexInputAttributeDescription){
                *location, input, attribute_format(layout), offset};
        ++*location;
        return;
    }
    bool fields = layout->shape == CLSL_SHAPE_STRUCT;
    for (uint32_t i = 0; i < layout->count; i++)
        add_attributes(state, fields ? layout->fields[i].layout : layout->element, input,
                       offset + (fields ? layout->fields[i].offset : i * layout->stride), location);
}

// How one value of an input lies in its buffer.
typedef struct packing {
    uint32_t size, alignment;
    VkFormat format; // undefined if it is as the input was declared
} packing;

static bool find_packing(const gpu_device *device, const clsl_attribute *input,
                         clsl_vertex_format wanted, packing *found, gpu_error *error) {
    const gpu_vertex_format_info *format = gpu_vertex_format(wanted);
    const clsl_layout *type = input->layout;
    if (!format)
        return GPU_FAIL(error, GPU_INVALID, "Unknown format for the input %s.", input->name);
    if ((type->shape != CLSL_SHAPE_SCALAR && type->shape != CLSL_SHAPE_VECTOR) ||
        type->scalar != format->scalar)
        return GPU_FAIL(error, GPU_INVALID,
                        "The input %s is %s %s, but %s gives a scalar or vector of %s.",
                        input->name, article_for(type->name), type->name, format->name,
                        gpu_scalar_noun(format->scalar));
    uint32_t components = type->shape == CLSL_SHAPE_SCALAR ? 1 : type->count;
    *found = (packing){.size = gpu_vertex_size(wanted, components),
                       .alignment = format->size ? format->size : 4,
                       .format = format->vulkan[gpu_min(components - 1, 2)]};
    VkFormatProperties support;
    device->instance.vkGetPhysicalDeviceFormatProperties(device->physical, found->format, &support);
    return gpu_check_feature(device, "input",
                             support.bufferFeatures & VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT,
                             format->name, error);
}

static bool shape_input(gpu_pipeline *pipeline, uint32_t index, const gpu_stream *stream,
                        const clsl_layout *layout, VkFormat packed, gpu_error *error) {
    const gpu_device *device = pipeline->device;
    const VkPhysicalDeviceLimits *most = &device->properties.limits;
    gpu_fixed_state state = pipeline->state;
    uint32_t location = pipeline->program->layout.inputs[index].location, end = location;
    add_attributes(&state, layout, index, 0, &end);
    if (!gpu_check_limit(device, "The number of locations that the vertex inputs take", end,
                         gpu_min(most->maxVertexInputAttributes, GPU_MAX_ATTRIBUTES), error) ||
        !gpu_check_limit(device, "A vertex's stride", stream->stride,
                         most->maxVertexInputBindingStride, error))
        return false;
    if (packed)
        state.attributes[location].format = packed;
    state.streams[index] = (VkVertexInputBindingDescription){
        index, stream->stride,
        stream->per_instance ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX};
    gpu_pipeline_adopt_state(pipeline, &state);
    return true;
}

bool gpu_pipeline_set_input(gpu_pipeline *pipeline, uint32_t index, const gpu_stream *given,
                            gpu_error *error) {
    if (index >= pipeline->program->layout.input_count)
        return GPU_FAIL(error, GPU_INVALID, "The program has no input number %u.", index);
    const clsl_attribute *input = &pipeline->program->layout.inputs[index];
    gpu_stream stream = *given;
    const clsl_layout *layout = stream.layout && !stream.format ? stream.layout : input->layout;
    if (strcmp(layout->name, input->layout->name) != 0)
        return GPU_FAIL(error, GPU_INVALID, "The input %s is %s %s, but its buffer holds %s.",
                        input->name, article_for(input->layout->name), input->layout->name,
                        layout->name);
    packing value = {.size = layout->size, .alignment = 4};
    if (stream.format && !find_packing(pipeline->device, input, stream.format, &value, error))
        return false;
    stream.stride = stream.stride ? stream.stride : value.size;
    if (stream.stride % value.alignment != 0 || stream.offset % value.alignment != 0 ||
        (uint64_t)stream.offset + value.size > stream.buffer->block.size)
        return GPU_FAIL(error, GPU_INVALID, "The input %s is misaligned or outside its buffer.",
                        input->name);
    if (!gpu_check_owner(pipeline->device, stream.buffer->device, "A buffer of vertices", error) ||
        !shape_input(pipeline, index, &stream, layout, value.format, error))
        return false;
    pipeline->inputs[index] =
        gpu_pipeline_replace(pipeline, pipeline->inputs[index], stream.buffer);
    pipeline->input_offsets[index] = stream.offset;
    pipeline->input_lengths[index] =
        (uint32_t)((stream.buffer->block.size - stream.offset - value.size) / stream.stride + 1);
    gpu_pipeline_changed(pipeline, false);
    return true;
}

void gpu_pipeline_unset_input(gpu_pipeline *pipeline, uint32_t input) {
    pipeline->inputs[input] = gpu_pipeline_replace(pipeline, pipeline->inputs[input], NULL);
}

static bool count_indices(const gpu_device *device, gpu_indices *indices, gpu_error *error) {
    uint32_t size = indices->is_16_bit ? sizeof(uint16_t) : sizeof(uint32_t);
    VkDeviceSize bytes = indices->buffer->block.size;
    if (indices->offset % size != 0 ||
        indices->offset + (uint64_t)gpu_max(indices->count, 1) * size > bytes)
        return GPU_FAIL(error, GPU_INVALID, "The indices are misaligned or outside their buffer.");
    if (indices->count == 0)
        indices->count = (uint32_t)((bytes - indices->offset) / size);
    return gpu_check_owner(device, indices->buffer->device, "The buffer of indices", error);
}

bool gpu_pipeline_set_indices(gpu_pipeline *pipeline, const gpu_indices *given, gpu_error *error) {
    gpu_indices indices = *given;
    const gpu_indices *old = &pipeline->indices;
    if (indices.buffer && !count_indices(pipeline->device, &indices, error))
        return false;
    if (indices.offset != old->offset || indices.count != old->count ||
        indices.is_16_bit != old->is_16_bit)
        gpu_pipeline_changed(pipeline, false);
    gpu_pipeline_replace(pipeline, old->buffer, indices.buffer);
    pipeline->indices = indices;
    return true;
}

bool gpu_pipeline_check_inputs(const gpu_pipeline *pipeline, gpu_error *error) {
    const clsl_interface *layout = &pipeline->program->layout;
    for (uint32_t i = 0; i < layout->input_count; i++)
        if (!pipeline->inputs[i])
            return GPU_FAIL(error, GPU_INVALID, "The vertex input %s, %s %s, was given no data.",
                            layout->inputs[i].name, article_for(layout->inputs[i].layout->name),
                            layout->inputs[i].layout->name);
    return true;
}

static bool is_per_instance(const gpu_pipeline *pipeline, uint32_t input) {
    return pipeline->state.streams[input].inputRate == VK_VERTEX_INPUT_RATE_INSTANCE;
}

bool gpu_pipeline_check_counts(const gpu_pipeline *pipeline, uint64_t elements, uint64_t instances,
                               gpu_error *error) {
    bool is_indexed = pipeline->indices.buffer != NULL;
    if (is_indexed && elements > pipeline->indices.count)
        return GPU_FAIL(error, GPU_INVALID,
                        "%" PRIu64 " indices are to be drawn, but there are only %u.", elements,
                        pipeline->indices.count);
    for (uint32_t i = 0; i < pipeline->program->layout.input_count; i++) {
        uint64_t needed = is_per_instance(pipeline, i) ? instances : is_indexed ? 0 : elements;
        if (needed > pipeline->input_lengths[i])
            return GPU_FAIL(
                error, GPU_INVALID, "The input %s has %u values, but %" PRIu64 " are needed.",
                pipeline->program->layout.inputs[i].name, pipeline->input_lengths[i], needed);
    }
    return true;
}

uint32_t gpu_pipeline_element_count(const gpu_pipeline *pipeline) {
    if (pipeline->indices.buffer)
        return pipeline->indices.count;
    uint32_t count = 0;
    for (uint32_t i = 0; i < pipeline->program->layout.input_count; i++)
        if (!is_per_instance(pipeline, i))
            count = count ? gpu_min(count, pipeline->input_lengths[i]) : pipeline->input_lengths[i];
    return count;
}
