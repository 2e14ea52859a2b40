// Builds a pipeline's PSO, with layouts taken from the program's interface. Takes no lock.
#include "pso.h"

#include "common.h"
#include "device.h"
#include "enums.h"
#include "error.h"
#include "object.h"
#include "pipeline.h"

#include <stdlib.h>

VkShaderStageFlags gpu_vulkan_stages(uint32_t stages) {
    VkShaderStageFlags flags = 0;
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++)
        if (stages & 1U << stage)
            flags |= gpu_stage(stage)->vulkan;
    return flags;
}

// Uniform buffers are dynamic, so that new values need no new descriptor set.
VkDescriptorType gpu_descriptor_type(clsl_binding_kind kind) {
    switch (kind) {
    case CLSL_BINDING_UNIFORM_BUFFER: return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
    case CLSL_BINDING_STORAGE_BUFFER: return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    case CLSL_BINDING_IMAGE: return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    case CLSL_BINDING_SAMPLER: return VK_DESCRIPTOR_TYPE_SAMPLER;
    case CLSL_BINDING_SEPARATE_TEXTURE: return VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    default: return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    }
}

static void destroy_pso(void *object) {
    gpu_pso *pso = object;
    gpu_device *device = pso->device;
    device->vk.vkDestroyPipeline(device->handle, pso->handle, NULL);
    device->vk.vkDestroyPipelineCache(device->handle, pso->driver_cache, NULL);
    device->vk.vkDestroyPipelineLayout(device->handle, pso->layout, NULL);
    for (uint32_t set = 0; set < pso->set_count; set++)
        device->vk.vkDestroyDescriptorSetLayout(device->handle, pso->set_layouts[set], NULL);
}

static bool create_set_layout(gpu_pso *pso, const gpu_pipeline *pipeline, uint32_t set,
                              gpu_error *error) {
    const clsl_interface *program = &pipeline->program->layout;
    VkDescriptorSetLayoutBinding bindings[GPU_MAX_BINDINGS];
    VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .pBindings = bindings};
    for (uint32_t i = 0; i < program->binding_count; i++) {
        const clsl_binding *binding = &program->bindings[i];
        if (binding->set == set)
            bindings[info.bindingCount++] =
                (VkDescriptorSetLayoutBinding){.binding = binding->binding,
                                               .descriptorType = gpu_descriptor_type(binding->kind),
                                               .descriptorCount = pipeline->descriptor_counts[i],
                                               .stageFlags = gpu_vulkan_stages(binding->stages)};
    }
    return GPU_CREATE(pso->device, error, vkCreateDescriptorSetLayout, &info,
                      &pso->set_layouts[set]);
}

static bool create_layout(gpu_pso *pso, const gpu_pipeline *pipeline, gpu_error *error) {
    const clsl_interface *program = &pipeline->program->layout;
    for (uint32_t i = 0; i < program->binding_count; i++)
        pso->set_count = gpu_max(pso->set_count, program->bindings[i].set + 1);
    for (uint32_t set = 0; set < pso->set_count; set++)
        if (!create_set_layout(pso, pipeline, set, error))
            return false;
    pso->push_stages = program->push_size ? gpu_vulkan_stages(program->push_stages) : 0;
    VkPushConstantRange push = {pso->push_stages, 0, gpu_align(program->push_size, 4)};
    VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .setLayoutCount = pso->set_count,
                                       .pSetLayouts = pso->set_layouts,
                                       .pushConstantRangeCount = pso->push_stages ? 1 : 0,
                                       .pPushConstantRanges = &push};
    return GPU_CREATE(pso->device, error, vkCreatePipelineLayout, &info, &pso->layout);
}

typedef struct shader_stages {
    uint32_t count;
    VkPipelineShaderStageCreateInfo stages[CLSL_STAGE_COUNT];
    VkSpecializationInfo constants;
    VkSpecializationMapEntry *entries;
} shader_stages;

static bool map_constants(const gpu_pipeline *pipeline, shader_stages *shaders, gpu_error *error) {
    const clsl_interface *program = &pipeline->program->layout;
    shaders->entries = gpu_allocate(program->uniform_count * sizeof *shaders->entries, error);
    if (!shaders->entries)
        return false;
    shaders->constants =
        (VkSpecializationInfo){.pMapEntries = shaders->entries,
                               .dataSize = 4 * (size_t)program->uniform_count,
                               .pData = pipeline->values + pipeline->constants_offset};
    for (uint32_t i = 0; i < program->uniform_count; i++)
        if (program->uniforms[i].kind == CLSL_UNIFORM_CONSTANT)
            shaders->entries[shaders->constants.mapEntryCount++] =
                (VkSpecializationMapEntry){program->uniforms[i].index, 4 * i, 4};
    return true;
}

static bool create_modules(const gpu_pipeline *pipeline, shader_stages *shaders, gpu_error *error) {
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++) {
        if (!gpu_pipeline_has_stage(pipeline, stage))
            continue;
        VkShaderModuleCreateInfo code = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                         .codeSize = pipeline->program->code[stage].size,
                                         .pCode = pipeline->program->code[stage].bytes};
        VkPipelineShaderStageCreateInfo *info = &shaders->stages[shaders->count++];
        *info = (VkPipelineShaderStageCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = gpu_stage(stage)->vulkan,
            .pName = "main",
            .pSpecializationInfo = shaders->constants.mapEntryCount ? &shaders->constants : NULL};
        if (!GPU_CREATE(pipeline->device, error, vkCreateShaderModule, &code, &info->module))
            return false;
    }
    return true;
}

static bool link_stages(const gpu_pipeline *pipeline, const shader_stages *shaders, gpu_pso *pso,
                        gpu_error *error) {
    if (pso->bind_point == VK_PIPELINE_BIND_POINT_COMPUTE) {
        VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                            .stage = shaders->stages[0],
                                            .layout = pso->layout};
        return GPU_CALL(pipeline->device, error, vkCreateComputePipelines, pipeline->device->handle,
                        pso->driver_cache, 1, &info, NULL, &pso->handle);
    }
    VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         .stageCount = shaders->count,
                                         .pStages = shaders->stages,
                                         .layout = pso->layout};
    return gpu_create_graphics_pso(pipeline, info, pso, error);
}

gpu_pso *gpu_pso_build(const gpu_pipeline *pipeline, gpu_hash key, gpu_error *error) {
    gpu_device *device = pipeline->device;
    gpu_pso *pso = gpu_object_create(sizeof *pso, destroy_pso, error);
    if (!pso)
        return NULL;
    pso->device = device;
    pso->key = key;
    pso->bind_point = gpu_pipeline_has_stage(pipeline, CLSL_STAGE_COMPUTE)
                          ? VK_PIPELINE_BIND_POINT_COMPUTE
                          : VK_PIPELINE_BIND_POINT_GRAPHICS;
    gpu_wait_while_held();
    shader_stages shaders = {0};
    bool built = create_layout(pso, pipeline, error) && map_constants(pipeline, &shaders, error) &&
                 create_modules(pipeline, &shaders, error) && gpu_create_driver_cache(pso, error) &&
                 link_stages(pipeline, &shaders, pso, error);
    for (uint32_t i = 0; i < shaders.count; i++)
        device->vk.vkDestroyShaderModule(device->handle, shaders.stages[i].module, NULL);
    free(shaders.entries);
    if (!built) {
        gpu_release(pso);
        return NULL;
    }
    device->pipelines_built++;
    return pso;
}
