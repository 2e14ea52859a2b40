// Shaders compiled ahead of time: plain Vulkan and one header, with nothing of clsl linked.
//     clsl compile ahead.lisp disc --target c -o disc.h
//     cc ahead.c $(pkg-config --cflags --libs vulkan)
#include "disc.h"

#include "canvas.h"

static VkPipelineShaderStageCreateInfo stage(VkDevice device, VkShaderStageFlagBits which,
                                             const uint32_t *code, size_t size) {
    VkPipelineShaderStageCreateInfo info = {STYPE(PIPELINE_SHADER_STAGE_CREATE_INFO),
                                            .stage = which, .pName = "main"};
    VkShaderModuleCreateInfo module = {STYPE(SHADER_MODULE_CREATE_INFO), .codeSize = size,
                                       .pCode = code};
    VK(vkCreateShaderModule(device, &module, NULL, &info.module));
    return info;
}

static VkPipeline make_pipeline(VkDevice device, VkPipelineLayout layout) {
    VkPipelineShaderStageCreateInfo stages[] = {
        stage(device, VK_SHADER_STAGE_VERTEX_BIT, disc_vertex_spirv, sizeof disc_vertex_spirv),
        stage(device, VK_SHADER_STAGE_FRAGMENT_BIT, disc_fragment_spirv,
              sizeof disc_fragment_spirv)};
    VkFormat format = (VkFormat)CANVAS_FORMAT;
    VkViewport viewport = {0, 0, CANVAS_SIDE, CANVAS_SIDE, 0, 1};
    VkRect2D scissor = {.extent = {CANVAS_SIDE, CANVAS_SIDE}};
    VkPipelineColorBlendAttachmentState opaque = {.colorWriteMask = 0xf};
    VkPipelineRenderingCreateInfo rendering = {STYPE(PIPELINE_RENDERING_CREATE_INFO),
                                               .colorAttachmentCount = 1,
                                               .pColorAttachmentFormats = &format};
    VkPipelineVertexInputStateCreateInfo inputs = {STYPE(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO)};
    VkPipelineInputAssemblyStateCreateInfo triangles = {
        STYPE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO),
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    VkPipelineViewportStateCreateInfo area = {STYPE(PIPELINE_VIEWPORT_STATE_CREATE_INFO),
                                              .viewportCount = 1, .pViewports = &viewport,
                                              .scissorCount = 1, .pScissors = &scissor};
    VkPipelineRasterizationStateCreateInfo raster = {
        STYPE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO), .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {STYPE(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO),
                                                    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    VkPipelineColorBlendStateCreateInfo blend = {STYPE(PIPELINE_COLOR_BLEND_STATE_CREATE_INFO),
                                                 .attachmentCount = 1, .pAttachments = &opaque};
    VkGraphicsPipelineCreateInfo info = {STYPE(GRAPHICS_PIPELINE_CREATE_INFO),
                                         .pNext = &rendering,
                                         .stageCount = 2,
                                         .pStages = stages,
                                         .pVertexInputState = &inputs,
                                         .pInputAssemblyState = &triangles,
                                         .pViewportState = &area,
                                         .pRasterizationState = &raster,
                                         .pMultisampleState = &samples,
                                         .pColorBlendState = &blend,
                                         .layout = layout};
    VkPipeline pipeline;
    VK(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    vkDestroyShaderModule(device, stages[0].module, NULL);
    vkDestroyShaderModule(device, stages[1].module, NULL);
    return pipeline;
}

int main(void) {
    canvas c = {0};
    canvas_find_device(&c);
    canvas_open(&c, &(VkPhysicalDeviceVulkan13Features){
                        STYPE(PHYSICAL_DEVICE_VULKAN_1_3_FEATURES), .dynamicRendering = VK_TRUE,
                        .maintenance4 = VK_TRUE, .shaderDemoteToHelperInvocation = VK_TRUE,
                        .shaderZeroInitializeWorkgroupMemory = VK_TRUE});
    VkPushConstantRange range = {DISC_STAGES_PUSH, 0, sizeof(disc_push)};
    VkPipelineLayoutCreateInfo info = {STYPE(PIPELINE_LAYOUT_CREATE_INFO),
                                       .pushConstantRangeCount = 1, .pPushConstantRanges = &range};
    VkPipelineLayout layout;
    VK(vkCreatePipelineLayout(c.device, &info, NULL, &layout));
    VkPipeline pipeline = make_pipeline(c.device, layout);

    disc_push push = disc_push_defaults;
    push.tint[0] = 1;
    push.tint[2] = 0.4F;
    VkCommandBuffer commands = canvas_begin_commands(&c, 0);
    canvas_begin_rendering(&c, 0);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdPushConstants(commands, layout, DISC_STAGES_PUSH, 0, sizeof push, &push);
    vkCmdDraw(commands, 3, 1, 0, 0);
    canvas_submit(&c, 0);

    bool right = canvas_expect(&c, 0, 16, 64, 0xff0066) && canvas_expect(&c, 0, 8, 64, 0x000000);
    vkDestroyPipeline(c.device, pipeline, NULL);
    vkDestroyPipelineLayout(c.device, layout, NULL);
    canvas_close(&c);
    return right ? 0 : 1;
}
