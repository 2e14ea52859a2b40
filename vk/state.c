// The fixed state of a drawing pipeline, checked against its program and its attachments.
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

#include <math.h>
#include <stdio.h>
#include <string.h>

void gpu_pipeline_adopt_state(gpu_pipeline *pipeline, const gpu_fixed_state *state) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): its bytes are what is hashed
    if (memcmp(state, &pipeline->state, sizeof *state) != 0) {
        pipeline->state = *state;
        gpu_pipeline_changed(pipeline, true);
    }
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

bool gpu_uses_stencil(const clsl_stencil *stencil) {
    static const clsl_stencil_face off;
    return memcmp(&stencil->front, &off, sizeof off) != 0 ||
           memcmp(&stencil->back, &off, sizeof off) != 0;
}

clsl_blend gpu_blend_of(const gpu_fixed_state *state, uint32_t attachment) {
    if (state->colors[attachment].blend)
        return state->colors[attachment].blend;
    bool holds_floats = gpu_attachment_scalar(state->color_formats[attachment]) == CLSL_FLOAT;
    return holds_floats ? state->blend : CLSL_BLEND_OFF;
}

// One of clsl's own formats is named, and an application's other ones are numbered.
typedef struct format_name {
    char text[32];
} format_name;

static format_name name_format(VkFormat format) {
    format_name name;
    (void)snprintf(name.text, sizeof name.text, "VkFormat %d", format);
    for (clsl_format own = 0; own < CLSL_FORMAT_COUNT; own++)
        if (gpu_format(own)->vulkan == format)
            (void)snprintf(name.text, sizeof name.text, "%s", gpu_format(own)->name);
    return name;
}

static bool refuse_blending(const gpu_device *device, VkFormat format, gpu_error *error) {
    return GPU_FAIL(error, GPU_UNSUPPORTED, "%s cannot blend into %s%s.", gpu_device_name(device),
                    name_format(format).text,
                    gpu_attachment_scalar(format) == CLSL_FLOAT ? "" : ", which holds integers");
}

static bool check_color(const gpu_pipeline *pipeline, const gpu_fixed_state *state, uint32_t index,
                        gpu_error *error) {
    const gpu_device *device = pipeline->device;
    VkFormat format = state->color_formats[index];
    clsl_scalar scalar = gpu_attachment_scalar(format);
    const clsl_layout *output = gpu_pipeline_output(pipeline, index);
    if (output && output->scalar != scalar)
        return GPU_FAIL(error, GPU_INVALID, "Colour %u is %s %s, but the format %s holds %s.",
                        index, article_for(output->name), output->name, name_format(format).text,
                        gpu_scalar_noun(scalar));
    if (!gpu_blend_of(state, index))
        return true;
    VkFormatProperties support;
    device->instance.vkGetPhysicalDeviceFormatProperties(device->physical, format, &support);
    return (support.optimalTilingFeatures & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT) ||
           refuse_blending(device, format, error);
}

// Blending for all passes over those that hold integers, but it must leave some.
static bool adopt_attachments(gpu_pipeline *pipeline, const gpu_fixed_state *state,
                              gpu_error *error) {
    VkFormat integers = VK_FORMAT_UNDEFINED;
    bool blends = false;
    for (uint32_t i = 0; i < state->color_count; i++) {
        if (state->color_formats[i] == VK_FORMAT_UNDEFINED)
            continue;
        if (!check_color(pipeline, state, i, error))
            return false;
        blends |= gpu_blend_of(state, i) != CLSL_BLEND_OFF;
        integers = gpu_blend_of(state, i) ? integers : state->color_formats[i];
    }
    if (state->blend && integers && !blends)
        return refuse_blending(pipeline->device, integers, error);
    gpu_pipeline_adopt_state(pipeline, state);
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

static bool is_known_face(const clsl_stencil_face *face) {
    return gpu_compare(face->test) && gpu_stencil_op(face->fail) &&
           gpu_stencil_op(face->depth_fail) && gpu_stencil_op(face->pass);
}

static bool check_stencil_and_bias(const gpu_device *device, const gpu_state *state,
                                   gpu_error *error) {
    const clsl_stencil *stencil = &state->stencil;
    const clsl_depth_bias *bias = &state->depth_bias;
    if (!is_known_face(&stencil->front) || !is_known_face(&stencil->back))
        return GPU_FAIL(error, GPU_INVALID, "Unknown test or operation for the stencil.");
    if ((stencil->reference | stencil->read_mask | stencil->write_mask) > UINT8_MAX)
        return GPU_FAIL(error, GPU_INVALID, "A stencil's reference and masks are from 0 to 255.");
    if (!isfinite(bias->constant) || !isfinite(bias->slope) || !isfinite(bias->clamp))
        return GPU_FAIL(error, GPU_INVALID, "A depth bias must be finite.");
    return gpu_check_feature(device, "depth bias",
                             bias->clamp == 0 || device->features.core.features.depthBiasClamp,
                             "a clamp", error);
}

static bool check_state(const gpu_pipeline *pipeline, const gpu_state *state, gpu_error *error) {
    const gpu_device *device = pipeline->device;
    const VkPhysicalDeviceLimits *limits = &device->properties.limits;
    uint32_t samples = gpu_max(state->samples, 1);
    if (!gpu_topology(state->topology) || !gpu_depth_test(state->depth_test) ||
        !gpu_blend(state->blend) || !gpu_cull(state->cull))
        return GPU_FAIL(error, GPU_INVALID, "Unknown topology, depth test, blending or culling.");
    for (uint32_t i = 0; i < GPU_MAX_COLORS; i++)
        if (!gpu_blend(state->colors[i].blend) || state->colors[i].read_only > CLSL_CHANNEL_ALL)
            return GPU_FAIL(error, GPU_INVALID, "Unknown blending or channels for colour %u.", i);
    if ((samples & (samples - 1)) != 0 ||
        !(samples & limits->framebufferColorSampleCounts & limits->framebufferDepthSampleCounts))
        return GPU_FAIL(error, GPU_UNSUPPORTED,
                        "%s cannot draw with %u samples. Every device can with 1 or 4.",
                        gpu_device_name(device), samples);
    if (state->depth_test && !(device->format_features[CLSL_FORMAT_DEPTH32F] &
                               VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT))
        return GPU_FAIL(error, GPU_UNSUPPORTED, "%s lacks 32-bit depth.", gpu_device_name(device));
    return check_color_count(device, state->color_count, error) &&
           check_stencil_and_bias(device, state, error) &&
           check_topology(pipeline, state->topology, error);
}

static void set_depth_format(gpu_fixed_state *state, clsl_format format) {
    state->depth_format = gpu_format(format)->vulkan;
    state->stencil_format =
        gpu_format(format)->has_stencil ? state->depth_format : VK_FORMAT_UNDEFINED;
}

void gpu_pipeline_set_depth_format(gpu_pipeline *pipeline, clsl_format format) {
    gpu_fixed_state fixed = pipeline->state;
    set_depth_format(&fixed, format);
    gpu_pipeline_adopt_state(pipeline, &fixed);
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
    memcpy(fixed.colors, state->colors, sizeof fixed.colors);
    fixed.stencil = state->stencil;
    fixed.depth_bias = state->depth_bias;
    fixed.color_count = state->is_depth_only ? 0 : gpu_max(state->color_count, 1);
    fixed.depth_format = fixed.stencil_format = VK_FORMAT_UNDEFINED;
    bool uses_stencil = gpu_uses_stencil(&state->stencil);
    if (state->depth_test || uses_stencil)
        set_depth_format(&fixed, uses_stencil || state->has_stencil ? CLSL_FORMAT_DEPTH32F_STENCIL8
                                                                    : CLSL_FORMAT_DEPTH32F);
    memset(fixed.color_formats, 0, sizeof fixed.color_formats);
    for (uint32_t i = 0; i < fixed.color_count; i++) {
        const gpu_format_info *format = gpu_format(state->color_formats[i]);
        if (!format || format->is_depth || format->is_compressed)
            return GPU_FAIL(error, GPU_INVALID,
                            "Colour %u needs a colour format that is not compressed.", i);
        fixed.color_formats[i] = format->vulkan;
    }
    return adopt_attachments(pipeline, &fixed, error);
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
    return adopt_attachments(pipeline, &fixed, error);
}
