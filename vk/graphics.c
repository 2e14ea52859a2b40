// Spells a pipeline's fixed state as Vulkan wants it.
#include "common.h"
#include "device.h"
#include "error.h"
#include "pipeline.h"
#include "pso.h"

#include <string.h>

static VkPipelineVertexInputStateCreateInfo
vertex_input(const gpu_pipeline *pipeline,
             VkVertexInputAttributeDescription used[GPU_MAX_ATTRIBUTES]) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < GPU_MAX_ATTRIBUTES; i++)
        if (pipeline->state.attributes[i].format != VK_FORMAT_UNDEFINED)
            used[count++] = pipeline->state.attributes[i];
    return (VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = pipeline->program->layout.input_count,
        .pVertexBindingDescriptions = pipeline->state.streams,
        .vertexAttributeDescriptionCount = count,
        .pVertexAttributeDescriptions = used};
}

static VkPipelineInputAssemblyStateCreateInfo input_assembly(const gpu_pipeline *pipeline) {
    return (VkPipelineInputAssemblyStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = gpu_pipeline_has_stage(pipeline, CLSL_STAGE_TESSELLATION_CONTROL)
                        ? VK_PRIMITIVE_TOPOLOGY_PATCH_LIST
                        : gpu_topology(pipeline->state.topology)->vulkan};
}

static VkPipelineRasterizationStateCreateInfo rasterization(const gpu_fixed_state *state) {
    return (VkPipelineRasterizationStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = gpu_cull(state->cull)->vulkan,
        .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .depthBiasEnable = state->depth_bias.constant != 0 || state->depth_bias.slope != 0,
        .depthBiasConstantFactor = state->depth_bias.constant,
        .depthBiasSlopeFactor = state->depth_bias.slope,
        .depthBiasClamp = state->depth_bias.clamp,
        .lineWidth = 1};
}

static VkStencilOpState stencil_face(const clsl_stencil *stencil, const clsl_stencil_face *face) {
    if (!face->test && !face->fail && !face->depth_fail && !face->pass)
        face = &stencil->front;
    return (VkStencilOpState){.failOp = gpu_stencil_op(face->fail)->vulkan,
                              .passOp = gpu_stencil_op(face->pass)->vulkan,
                              .depthFailOp = gpu_stencil_op(face->depth_fail)->vulkan,
                              .compareOp = gpu_compare(face->test)->vulkan,
                              .compareMask = stencil->read_mask ? stencil->read_mask : UINT8_MAX,
                              .writeMask = stencil->write_mask ? stencil->write_mask : UINT8_MAX,
                              .reference = stencil->reference};
}

static VkPipelineDepthStencilStateCreateInfo depth_stencil(const gpu_fixed_state *state) {
    bool tested = state->depth_test != CLSL_DEPTH_OFF;
    return (VkPipelineDepthStencilStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = tested,
        .depthWriteEnable = tested && !state->depth_read_only,
        .depthCompareOp = gpu_depth_test(state->depth_test)->vulkan,
        .stencilTestEnable = gpu_uses_stencil(&state->stencil),
        .front = stencil_face(&state->stencil, &state->stencil.front),
        .back = stencil_face(&state->stencil, &state->stencil.back)};
}

// The alpha of a colour that has none would be undefined. It counts as opaque.
static VkBlendFactor factor_for(uint32_t channels, VkBlendFactor factor) {
    if (channels < 4 && factor == VK_BLEND_FACTOR_SRC_ALPHA)
        return VK_BLEND_FACTOR_ONE;
    return channels < 4 && factor == VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA ? VK_BLEND_FACTOR_ZERO
                                                                         : factor;
}

// Channels that the shader does not give would be undefined, so they are not written.
static VkPipelineColorBlendAttachmentState blending(const gpu_pipeline *pipeline, uint32_t index) {
    const clsl_layout *output = gpu_pipeline_output(pipeline, index);
    uint32_t channels = output ? gpu_min(output->size / 4, 4) : 0;
    clsl_blend mode = gpu_blend_of(&pipeline->state, index);
    const gpu_blend_info *blend = gpu_blend(mode);
    return (VkPipelineColorBlendAttachmentState){
        .blendEnable = mode != CLSL_BLEND_OFF,
        .srcColorBlendFactor = factor_for(channels, blend->source),
        .dstColorBlendFactor = factor_for(channels, blend->destination),
        .srcAlphaBlendFactor = blend->source_alpha,
        .dstAlphaBlendFactor = blend->destination,
        .colorWriteMask = ((1U << channels) - 1) & ~pipeline->state.colors[index].read_only};
}

static bool blend_attachments(const gpu_pipeline *pipeline,
                              VkPipelineColorBlendAttachmentState *attachments, gpu_error *error) {
    for (uint32_t i = 0; i < pipeline->state.color_count; i++) {
        attachments[i] = blending(pipeline, i);
        if (memcmp(&attachments[i], attachments, sizeof *attachments) != 0 &&
            !pipeline->device->features.core.features.independentBlend)
            return GPU_FAIL(
                error, GPU_UNSUPPORTED,
                "On %s all colours must be of one length, and blended and masked alike.",
                gpu_device_name(pipeline->device));
    }
    return true;
}

// Vulkan's own origin would make :WINDING :CCW the reverse of what it is in OpenGL.
static const VkPipelineTessellationDomainOriginStateCreateInfo domain_origin = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_DOMAIN_ORIGIN_STATE_CREATE_INFO,
    .domainOrigin = VK_TESSELLATION_DOMAIN_ORIGIN_LOWER_LEFT};

static const VkPipelineViewportStateCreateInfo one_viewport = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
    .viewportCount = 1,
    .scissorCount = 1};

static const VkDynamicState dynamic_states[] = {VK_DYNAMIC_STATE_VIEWPORT,
                                                VK_DYNAMIC_STATE_SCISSOR};

static const VkPipelineDynamicStateCreateInfo any_size = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = COUNT_OF(dynamic_states),
    .pDynamicStates = dynamic_states};

bool gpu_create_graphics_pso(const gpu_pipeline *pipeline, VkGraphicsPipelineCreateInfo info,
                             gpu_pso *pso, gpu_error *error) {
    const gpu_fixed_state *state = &pipeline->state;
    VkVertexInputAttributeDescription attributes[GPU_MAX_ATTRIBUTES];
    VkPipelineColorBlendAttachmentState attachments[GPU_MAX_COLORS];
    if (!blend_attachments(pipeline, attachments, error))
        return false;
    VkPipelineVertexInputStateCreateInfo vertices = vertex_input(pipeline, attributes);
    VkPipelineInputAssemblyStateCreateInfo assembly = input_assembly(pipeline);
    VkPipelineRasterizationStateCreateInfo raster = rasterization(state);
    VkPipelineDepthStencilStateCreateInfo depth = depth_stencil(state);
    VkPipelineTessellationStateCreateInfo patches = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
        .pNext = &domain_origin,
        .patchControlPoints = pipeline->program->layout.patch_size};
    info.pNext =
        &(VkPipelineRenderingCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                         .colorAttachmentCount = state->color_count,
                                         .pColorAttachmentFormats = state->color_formats,
                                         .depthAttachmentFormat = state->depth_format,
                                         .stencilAttachmentFormat = state->stencil_format};
    info.pMultisampleState = &(VkPipelineMultisampleStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = (VkSampleCountFlagBits)state->samples};
    info.pColorBlendState = &(VkPipelineColorBlendStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = state->color_count,
        .pAttachments = attachments};
    info.pVertexInputState = &vertices;
    info.pInputAssemblyState = &assembly;
    info.pTessellationState = patches.patchControlPoints ? &patches : NULL;
    info.pViewportState = &one_viewport;
    info.pRasterizationState = &raster;
    info.pDepthStencilState = &depth;
    info.pDynamicState = &any_size;
    return GPU_CALL(pipeline->device, error, vkCreateGraphicsPipelines, pipeline->device->handle,
                    pso->driver_cache, 1, &info, NULL, &pso->handle);
}
