// What a drawing pipeline has besides uniforms: its vertex inputs, its indices and the fixed state.
#include "base/article.h"
#include "common.h"
#include "device.h"
#include "error.h"
#include "guest.h"
#include "limits.h"
#include "memory.h"
#include "pipeline.h"
#include "texel.h"
#include "texture.h"

#include <string.h>

static void adopt_state(gpu_pipeline *pipeline, const gpu_fixed_state *state) {
    if (memcmp(state, &pipeline->state, sizeof *state) != 0) {
        pipeline->state = *state;
        gpu_pipeline_changed(pipeline, true);
    }
}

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

bool gpu_pipeline_set_input(gpu_pipeline *pipeline, uint32_t index, const gpu_stream *stream,
                            gpu_error *error) {
    const gpu_device *device = pipeline->device;
    const VkPhysicalDeviceLimits *most = &device->properties.limits;
    if (index >= pipeline->program->layout.input_count)
        return GPU_FAIL(error, GPU_INVALID, "The program has no input number %u.", index);
    const clsl_attribute *input = &pipeline->program->layout.inputs[index];
    const clsl_layout *layout = stream->layout ? stream->layout : input->layout;
    uint32_t stride = stream->stride ? stream->stride : layout->size;
    if (strcmp(layout->name, input->layout->name) != 0)
        return GPU_FAIL(error, GPU_INVALID, "The input %s is %s %s, but its buffer holds %s.",
                        input->name, article_for(input->layout->name), input->layout->name,
                        layout->name);
    if (stride % 4 != 0 || stream->offset % 4 != 0 ||
        (uint64_t)stream->offset + layout->size > stream->buffer->block.size)
        return GPU_FAIL(error, GPU_INVALID, "The input %s is misaligned or outside its buffer.",
                        input->name);
    gpu_fixed_state state = pipeline->state;
    uint32_t end = input->location;
    add_attributes(&state, layout, index, 0, &end);
    if (!gpu_check_owner(device, stream->buffer->device, "A buffer of vertices", error) ||
        !gpu_check_limit(device, "The number of locations that the vertex inputs take", end,
                         gpu_min(most->maxVertexInputAttributes, GPU_MAX_ATTRIBUTES), error) ||
        !gpu_check_limit(device, "A vertex's stride", stride, most->maxVertexInputBindingStride,
                         error))
        return false;
    state.streams[index] = (VkVertexInputBindingDescription){
        index, stride,
        stream->per_instance ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX};
    adopt_state(pipeline, &state);
    pipeline->inputs[index] =
        gpu_pipeline_replace(pipeline, pipeline->inputs[index], stream->buffer);
    pipeline->input_offsets[index] = stream->offset;
    pipeline->input_lengths[index] =
        (uint32_t)((stream->buffer->block.size - stream->offset - layout->size) / stride + 1);
    gpu_pipeline_changed(pipeline, false);
    return true;
}

void gpu_pipeline_unset_input(gpu_pipeline *pipeline, uint32_t input) {
    pipeline->inputs[input] = gpu_pipeline_replace(pipeline, pipeline->inputs[input], NULL);
}

bool gpu_pipeline_set_indices(gpu_pipeline *pipeline, gpu_buffer *indices, gpu_error *error) {
    if (indices &&
        !gpu_check_owner(pipeline->device, indices->device, "The buffer of indices", error))
        return false;
    pipeline->indices = gpu_pipeline_replace(pipeline, pipeline->indices, indices);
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

static bool check_topology(const gpu_pipeline *pipeline, clsl_topology topology, gpu_error *error) {
    static const char *const primitives[] = {"", "points", "lines", "triangles"};
    uint32_t corners = gpu_topology(topology)->corners;
    uint32_t taken = pipeline->program->layout.geometry_vertices;
    if (gpu_pipeline_has_stage(pipeline, CLSL_STAGE_TESSELLATION_CONTROL))
        return topology == CLSL_TOPOLOGY_TRIANGLES ||
               GPU_FAIL(error, GPU_INVALID,
                        "A tessellated program draws patches: give no topology.");
    return !gpu_pipeline_has_stage(pipeline, CLSL_STAGE_GEOMETRY) || taken == corners ||
           GPU_FAIL(error, GPU_INVALID, "The geometry shader takes %s, but the topology gives %s.",
                    primitives[taken], primitives[corners]);
}

static bool check_color(const gpu_pipeline *pipeline, const gpu_state *state, uint32_t index,
                        gpu_error *error) {
    static const char *const kinds[] = {[CLSL_BOOL] = "booleans",
                                        [CLSL_INT] = "signed integers",
                                        [CLSL_UINT] = "unsigned integers",
                                        [CLSL_FLOAT] = "floats"};
    const gpu_format_info *format = gpu_format(state->color_formats[index]);
    if (!format || format->is_depth)
        return GPU_FAIL(error, GPU_INVALID, "Colour %u needs a colour format.", index);
    const clsl_layout *output = gpu_pipeline_output(pipeline, index);
    if (output && output->scalar != format->scalar)
        return GPU_FAIL(error, GPU_INVALID, "Colour %u is %s %s, but the format %s holds %s.",
                        index, article_for(output->name), output->name, format->name,
                        kinds[format->scalar]);
    VkFormatFeatureFlags features = pipeline->device->format_features[state->color_formats[index]];
    if (state->blend && !(features & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT))
        return GPU_FAIL(error, GPU_UNSUPPORTED, "%s cannot blend into %s.",
                        gpu_device_name(pipeline->device), format->name);
    return true;
}

const clsl_layout *gpu_pipeline_output(const gpu_pipeline *pipeline, uint32_t location) {
    const clsl_interface *layout = &pipeline->program->layout;
    if (gpu_pipeline_has_stage(pipeline, CLSL_STAGE_FRAGMENT))
        for (uint32_t i = 0; i < layout->output_count; i++)
            if (layout->outputs[i].location == location)
                return layout->outputs[i].layout;
    return NULL;
}

static bool check_color_count(const gpu_device *device, uint32_t count, gpu_error *error) {
    return gpu_check_limit(device, "The number of colours", count,
                           gpu_min(device->properties.limits.maxColorAttachments, GPU_MAX_COLORS),
                           error);
}

static bool check_state(const gpu_pipeline *pipeline, const gpu_state *state, gpu_error *error) {
    const gpu_device *device = pipeline->device;
    const VkPhysicalDeviceLimits *limits = &device->properties.limits;
    uint32_t samples = gpu_max(state->samples, 1);
    if (!gpu_topology(state->topology) || !gpu_depth_test(state->depth_test) ||
        !gpu_blend(state->blend) || !gpu_cull(state->cull))
        return GPU_FAIL(error, GPU_INVALID, "Unknown topology, depth test, blending or culling.");
    if ((samples & (samples - 1)) != 0 ||
        !(samples & limits->framebufferColorSampleCounts & limits->framebufferDepthSampleCounts))
        return GPU_FAIL(error, GPU_UNSUPPORTED,
                        "%s cannot draw with %u samples. Every device can with 1 or 4.",
                        gpu_device_name(device), samples);
    if (state->depth_test && !(device->format_features[CLSL_FORMAT_DEPTH32F] &
                               VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT))
        return GPU_FAIL(error, GPU_UNSUPPORTED, "%s lacks 32-bit depth.", gpu_device_name(device));
    return check_color_count(device, state->color_count, error) &&
           check_topology(pipeline, state->topology, error);
}

bool gpu_pipeline_set_state(gpu_pipeline *pipeline, const gpu_state *state, gpu_error *error) {
    if (!check_state(pipeline, state, error))
        return false;
    gpu_fixed_state fixed = pipeline->state;
    fixed.topology = state->topology;
    fixed.depth_test = state->depth_test;
    fixed.depth_read_only = state->depth_read_only;
    fixed.blend = state->blend;
    fixed.cull = state->cull;
    fixed.samples = gpu_max(state->samples, 1);
    fixed.color_count = gpu_max(state->color_count, 1);
    fixed.depth_format = state->depth_test ? VK_FORMAT_D32_SFLOAT : VK_FORMAT_UNDEFINED;
    fixed.stencil_format = VK_FORMAT_UNDEFINED;
    memset(fixed.color_formats, 0, sizeof fixed.color_formats);
    for (uint32_t i = 0; i < fixed.color_count; i++) {
        if (!check_color(pipeline, state, i, error))
            return false;
        fixed.color_formats[i] = gpu_format(state->color_formats[i])->vulkan;
    }
    adopt_state(pipeline, &fixed);
    return true;
}

bool gpu_pipeline_default_state(gpu_pipeline *pipeline, gpu_error *error) {
    return pipeline->state.samples > 0 || gpu_pipeline_set_state(pipeline, &(gpu_state){0}, error);
}

bool gpu_pipeline_set_attachments(gpu_pipeline *pipeline,
                                  const VkPipelineRenderingCreateInfo *attachments,
                                  gpu_error *error) {
    if (!gpu_pipeline_default_state(pipeline, error) ||
        !check_color_count(pipeline->device, attachments->colorAttachmentCount, error))
        return false;
    gpu_fixed_state fixed = pipeline->state;
    fixed.color_count = attachments->colorAttachmentCount;
    for (uint32_t i = 0; i < GPU_MAX_COLORS; i++)
        fixed.color_formats[i] =
            i < fixed.color_count ? attachments->pColorAttachmentFormats[i] : VK_FORMAT_UNDEFINED;
    fixed.depth_format = attachments->depthAttachmentFormat;
    fixed.stencil_format = attachments->stencilAttachmentFormat;
    adopt_state(pipeline, &fixed);
    return true;
}
