// Recording 10,000 draws, each with a new uniform: through clsl, and by hand with the same code.
// Prints the two medians, in seconds, for a push constant and then for a uniform buffer.
#include <clsl/vulkan.h>

#include "canvas.h"

#include <string.h>
#include <time.h>

enum { DRAWS = 10000, ROUNDS = 41, STRIDE = 256 };

static const char source[] =
    "(define-function speck ((place :vec2))"
    "  (vec4 (+ place (* 0.001 (vec2 (logand (vertex-index) 1) (ash (vertex-index) -1)))) 0 1))"
    "(define-shader pushed :vertex (&uniform (place :vec2 :push t)) (speck place))"
    "(define-shader buffered :vertex (&uniform (place :vec2)) (speck place))"
    "(define-shader white :fragment () (vec4 1))";

typedef struct by_hand {
    VkPipelineLayout layout;
    VkPipeline pipeline;
    VkDescriptorSet set; // null for push constants
    canvas_buffer values;
} by_hand;

static void check(clsl_status status) {
    (void)fputs(clsl_report(), stderr);
    if (status != CLSL_OK)
        exit(1);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static VkDescriptorSetLayout make_set(const canvas *c, by_hand *hand) {
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
    VkDescriptorSetLayout layout;
    VkDescriptorSetLayoutBinding binding = {0, type, 1, VK_SHADER_STAGE_VERTEX_BIT, NULL};
    VkDescriptorSetLayoutCreateInfo shape = {STYPE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO),
                                             .bindingCount = 1, .pBindings = &binding};
    VK(vkCreateDescriptorSetLayout(c->device, &shape, NULL, &layout));
    VkDescriptorPool pool;
    VkDescriptorPoolCreateInfo room = {STYPE(DESCRIPTOR_POOL_CREATE_INFO), .maxSets = 1,
                                       .poolSizeCount = 1,
                                       .pPoolSizes = &(VkDescriptorPoolSize){type, 1}};
    VK(vkCreateDescriptorPool(c->device, &room, NULL, &pool));
    VkDescriptorSetAllocateInfo one = {STYPE(DESCRIPTOR_SET_ALLOCATE_INFO), .descriptorPool = pool,
                                       .descriptorSetCount = 1, .pSetLayouts = &layout};
    VK(vkAllocateDescriptorSets(c->device, &one, &hand->set));
    hand->values =
        canvas_make_buffer(c, (size_t)DRAWS * STRIDE, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
    VkWriteDescriptorSet write = {STYPE(WRITE_DESCRIPTOR_SET), .dstSet = hand->set,
                                  .descriptorCount = 1, .descriptorType = type,
                                  .pBufferInfo =
                                      &(VkDescriptorBufferInfo){hand->values.handle, 0, 16}};
    vkUpdateDescriptorSets(c->device, 1, &write, 0, NULL);
    return layout;
}

static VkPipelineShaderStageCreateInfo make_stage(const canvas *c, const clsl_compiled *compiled,
                                                  clsl_stage stage) {
    VkPipelineShaderStageCreateInfo info = {STYPE(PIPELINE_SHADER_STAGE_CREATE_INFO),
                                            .stage = 1U << stage, .pName = "main"};
    VkShaderModuleCreateInfo code = {STYPE(SHADER_MODULE_CREATE_INFO),
                                     .codeSize = compiled->code[stage].size,
                                     .pCode = compiled->code[stage].bytes};
    VK(vkCreateShaderModule(c->device, &code, NULL, &info.module));
    return info;
}

static void make_pipeline(const canvas *c, const clsl_compiled *compiled, by_hand *hand) {
    VkPipelineShaderStageCreateInfo stages[] = {make_stage(c, compiled, CLSL_STAGE_VERTEX),
                                                make_stage(c, compiled, CLSL_STAGE_FRAGMENT)};
    VkGraphicsPipelineCreateInfo info = {
        STYPE(GRAPHICS_PIPELINE_CREATE_INFO),
        .pNext = &(VkPipelineRenderingCreateInfo){STYPE(PIPELINE_RENDERING_CREATE_INFO),
                                                  .colorAttachmentCount = 1,
                                                  .pColorAttachmentFormats =
                                                      &(VkFormat){(VkFormat)CANVAS_FORMAT}},
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState =
            &(VkPipelineVertexInputStateCreateInfo){STYPE(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO)},
        .pInputAssemblyState =
            &(VkPipelineInputAssemblyStateCreateInfo){
                STYPE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO),
                .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
        .pViewportState =
            &(VkPipelineViewportStateCreateInfo){
                STYPE(PIPELINE_VIEWPORT_STATE_CREATE_INFO), .viewportCount = 1,
                .pViewports = &(VkViewport){0, 0, CANVAS_SIDE, CANVAS_SIDE, 0, 1},
                .scissorCount = 1, .pScissors = &(VkRect2D){.extent = {CANVAS_SIDE, CANVAS_SIDE}}},
        .pRasterizationState =
            &(VkPipelineRasterizationStateCreateInfo){
                STYPE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO), .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){STYPE(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO),
                                                    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT},
        .pColorBlendState =
            &(VkPipelineColorBlendStateCreateInfo){
                STYPE(PIPELINE_COLOR_BLEND_STATE_CREATE_INFO), .attachmentCount = 1,
                .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xF}},
        .layout = hand->layout};
    VK(vkCreateGraphicsPipelines(c->device, VK_NULL_HANDLE, 1, &info, NULL, &hand->pipeline));
}

static by_hand prepare_by_hand(const canvas *c, const clsl_compiled *compiled) {
    by_hand hand = {0};
    bool pushes = compiled->layout.push_size > 0;
    VkDescriptorSetLayout set = pushes ? VK_NULL_HANDLE : make_set(c, &hand);
    VkPushConstantRange range = {VK_SHADER_STAGE_VERTEX_BIT, 0, 8};
    VkPipelineLayoutCreateInfo layout = {
        STYPE(PIPELINE_LAYOUT_CREATE_INFO), .setLayoutCount = !pushes, .pSetLayouts = &set,
        .pushConstantRangeCount = pushes, .pPushConstantRanges = &range};
    VK(vkCreatePipelineLayout(c->device, &layout, NULL, &hand.layout));
    make_pipeline(c, compiled, &hand);
    return hand;
}

// It calls the driver directly, and not through the loader, as a careful renderer does.
static void record_by_hand(const canvas *c, const by_hand *hand, VkCommandBuffer commands) {
#define DIRECT(name) ((PFN_##name)vkGetDeviceProcAddr(c->device, #name))
    PFN_vkCmdPushConstants push = DIRECT(vkCmdPushConstants);
    PFN_vkCmdBindDescriptorSets bind = DIRECT(vkCmdBindDescriptorSets);
    PFN_vkCmdDraw draw = DIRECT(vkCmdDraw);
    const VkPipelineBindPoint graphics = VK_PIPELINE_BIND_POINT_GRAPHICS;
    vkCmdBindPipeline(commands, graphics, hand->pipeline);
    for (uint32_t i = 0; i < DRAWS; i++) {
        float place[] = {(float)i / DRAWS, 0};
        uint32_t offset = i * STRIDE;
        if (hand->set) {
            memcpy((char *)hand->values.bytes + offset, place, sizeof place);
            bind(commands, graphics, hand->layout, 0, 1, &hand->set, 1, &offset);
        } else {
            push(commands, hand->layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof place, place);
        }
        draw(commands, 3, 1, 0, 0);
    }
}

static void record_through_clsl(clsl_device device, clsl_slot slot, VkCommandBuffer commands) {
    clsl_vk_recorder recorder;
    check(clsl_vk_begin_frame(device, NULL));
    check(clsl_vk_make_recorder(
        device, &(clsl_vk_recorder_desc){commands, CANVAS_SIDE, CANVAS_SIDE}, &recorder));
    for (uint32_t i = 0; i < DRAWS; i++) {
        float place[] = {(float)i / DRAWS, 0};
        if (clsl_set_slot(slot, place, sizeof place) != CLSL_OK ||
            clsl_vk_draw(recorder, slot.pipeline, 3, 1) != CLSL_OK)
            check(CLSL_ERROR_FAILED);
    }
}

static int compare_seconds(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void race(canvas *c, clsl_device device, const char *vertex) {
    clsl_program program;
    clsl_pipeline pipeline;
    clsl_slot slot;
    const clsl_compiled *compiled;
    clsl_program_desc stages = {
        .stages = {[CLSL_STAGE_VERTEX] = vertex, [CLSL_STAGE_FRAGMENT] = "white"}};
    check(clsl_make_program(&stages, &program));
    check(clsl_program_compiled(program, &compiled));
    check(clsl_vk_make_pipeline(device, &(clsl_pipeline_desc){.program = program},
                                &(clsl_vk_attachments){.colors = {(VkFormat)CANVAS_FORMAT}},
                                &pipeline));
    check(clsl_find_slot(pipeline, "place", &slot));
    by_hand hand = prepare_by_hand(c, compiled);

    double seconds[2][ROUNDS];
    for (int turn = 0; turn < 2 * ROUNDS; turn++) {
        VkCommandBuffer commands = canvas_begin_commands(c, 0);
        canvas_begin_rendering(c, 0);
        double start = now();
        if (turn % 2)
            record_by_hand(c, &hand, commands);
        else
            record_through_clsl(device, slot, commands);
        seconds[turn % 2][turn / 2] = now() - start;
        canvas_submit(c, 0);
    }
    for (int side = 0; side < 2; side++) {
        qsort(seconds[side], ROUNDS, sizeof(double), compare_seconds);
        printf("%.9f\n", seconds[side][ROUNDS / 2]);
    }
}

int main(void) {
    canvas c = {0};
    clsl_vk_features features;
    clsl_device device;
    canvas_find_device(&c);
    check(clsl_vk_fill_features(c.instance, c.physical, &features));
    canvas_open(&c, &features.core);
    check(clsl_start());
    check(clsl_vk_adopt_device(&(clsl_vk_device_desc){.instance = c.instance,
                                                      .physical_device = c.physical,
                                                      .device = c.device,
                                                      .queue = c.queue,
                                                      .queue_family = c.family,
                                                      .frames_in_flight = CANVAS_FRAMES},
                               &device));
    check(clsl_load_string(source, NULL));
    race(&c, device, "pushed");
    race(&c, device, "buffered");
    VK(vkDeviceWaitIdle(c.device));
    check(clsl_stop());
}
