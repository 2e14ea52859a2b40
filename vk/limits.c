// Names what a program needs and the device lacks, before the driver sees it: drivers answer such
// programs with anything from wrong pixels to a crash.
#include "limits.h"

#include "common.h"
#include "device.h"
#include "enums.h"
#include "error.h"
#include "ir/tables.h"
#include "pso.h"
#include "reflect/needs.h"

#include <inttypes.h>
#include <spirv/unified1/spirv.h>
#include <stdio.h>

bool gpu_check_limit(const gpu_device *device, const char *what, uint64_t wanted, uint64_t most,
                     gpu_error *error) {
    return wanted <= most || GPU_FAIL(error, GPU_UNSUPPORTED,
                                      "%s is %" PRIu64 ", but the limit on %s is %" PRIu64 ".",
                                      what, wanted, gpu_device_name(device), most);
}

// No shader can address more than 32 bits' worth, whatever the driver would allocate.
uint64_t gpu_largest_resource(const gpu_device *device) {
    uint64_t most = device->properties11.maxMemoryAllocationSize;
    if (most > device->properties13.maxBufferSize)
        most = device->properties13.maxBufferSize;
    return most < UINT32_MAX ? most : UINT32_MAX;
}

typedef struct limit {
    const char *what;
    uint64_t wanted, most;
} limit;

static bool check_limits(const gpu_device *device, const limit *limits, uint32_t count,
                         gpu_error *error) {
    for (uint32_t i = 0; i < count; i++)
        if (!gpu_check_limit(device, limits[i].what, limits[i].wanted, limits[i].most, error))
            return false;
    return true;
}

bool gpu_check_feature(const gpu_device *device, const char *user, bool is_met, const char *name,
                       gpu_error *error) {
    return is_met || GPU_FAIL(error, GPU_UNSUPPORTED, "The %s needs %s, which %s %s.", user, name,
                              gpu_device_name(device),
                              device->adopted ? "lacks, or was made without" : "lacks");
}

// Those that no capability of SPIR-V stands for, or that glslang leaves unsaid.
static bool check_interface_features(const gpu_device *device, uint32_t needed, gpu_error *error) {
    const VkPhysicalDeviceFeatures *has = &device->features.core.features;
    const struct {
        clsl_feature feature;
        VkBool32 present;
        const char *name;
    } features[] = {
        {CLSL_FEATURE_VERTEX_STORES, has->vertexPipelineStoresAndAtomics,
         "stores before the rasteriser"},
        {CLSL_FEATURE_FRAGMENT_STORES, has->fragmentStoresAndAtomics, "stores in fragment shaders"},
        {CLSL_FEATURE_DYNAMIC_TEXTURE_INDEX, has->shaderSampledImageArrayDynamicIndexing,
         "an index into an array of textures that is not constant"},
        {CLSL_FEATURE_DYNAMIC_IMAGE_INDEX, has->shaderStorageImageArrayDynamicIndexing,
         "an index into an array of images that is not constant"}};
    for (uint32_t i = 0; i < COUNT_OF(features); i++)
        if (!gpu_check_feature(device, "program",
                               !(needed & features[i].feature) || features[i].present,
                               features[i].name, error))
            return false;
    return true;
}

static VkSubgroupFeatureFlags subgroup_operations(const gpu_device *device, clsl_stage stage) {
    const VkPhysicalDeviceVulkan11Properties *about = &device->properties11;
    if (!(about->subgroupSupportedStages & gpu_stage(stage)->vulkan))
        return 0;
    bool has_quads = !stage_table[stage].gives_position || about->subgroupQuadOperationsInAllStages;
    return about->subgroupSupportedOperations &
           (has_quads ? ~0U : ~(uint32_t)VK_SUBGROUP_FEATURE_QUAD_BIT);
}

static bool is_universal(SpvCapability capability) {
    switch (capability) {
    case SpvCapabilityMatrix:
    case SpvCapabilityShader:
    case SpvCapabilityImageQuery:
    case SpvCapabilityDerivativeControl:
    case SpvCapabilityStorageImageExtendedFormats:
    case SpvCapabilityShaderNonUniform:
    case SpvCapabilitySampledImageArrayDynamicIndexing: // these two are among the interface's
    case SpvCapabilityStorageImageArrayDynamicIndexing: return true;
    default: return false;
    }
}

static bool check_capability(const gpu_device *device, clsl_stage stage, SpvCapability capability,
                             gpu_error *error) {
    const VkPhysicalDeviceFeatures *has = &device->features.core.features;
    const VkPhysicalDeviceVulkan12Features *v12 = &device->features.v12;
    VkSubgroupFeatureFlags subgroup = subgroup_operations(device, stage);
    const struct {
        SpvCapability capability;
        uint32_t present;
        const char *name;
    } features[] = {
        {SpvCapabilityTessellation, has->tessellationShader, "tessellation"},
        {SpvCapabilityGeometry, has->geometryShader, "geometry shaders"},
        {SpvCapabilityImageGatherExtended, has->shaderImageGatherExtended, "offset gathers"},
        {SpvCapabilitySampleRateShading, has->sampleRateShading, "shading of each sample"},
        {SpvCapabilityInterpolationFunction, has->sampleRateShading, "interpolation functions"},
        {SpvCapabilityClipDistance, has->shaderClipDistance, "clip distances"},
        {SpvCapabilityGeometryPointSize, has->shaderTessellationAndGeometryPointSize,
         "point sizes"},
        {SpvCapabilityTessellationPointSize, has->shaderTessellationAndGeometryPointSize,
         "point sizes"},
        {SpvCapabilityShaderLayer, v12->shaderOutputLayer, "a choice of layer"},
        {SpvCapabilityDrawParameters, device->features.v11.shaderDrawParameters, "draw indices"},
        {SpvCapabilityCullDistance, has->shaderCullDistance, "cull distances"},
        {SpvCapabilityDemoteToHelperInvocation, device->features.v13.shaderDemoteToHelperInvocation,
         "shaderDemoteToHelperInvocation, to discard"},
        {SpvCapabilitySampledCubeArray, has->imageCubeArray, "arrays of cubes"},
        {SpvCapabilityRuntimeDescriptorArray, v12->runtimeDescriptorArray,
         "arrays of textures of any length"},
        {SpvCapabilitySampledImageArrayNonUniformIndexing,
         v12->shaderSampledImageArrayNonUniformIndexing,
         "an index into an array of textures that may differ between invocations"},
        {SpvCapabilityStorageImageArrayNonUniformIndexing,
         v12->shaderStorageImageArrayNonUniformIndexing,
         "an index into an array of images that may differ between invocations"},
        {SpvCapabilityFloat64, has->shaderFloat64, "64-bit floats"},
        {SpvCapabilityInt64, has->shaderInt64, "64-bit integers"},
        {SpvCapabilityGroupNonUniform, subgroup & VK_SUBGROUP_FEATURE_BASIC_BIT,
         "subgroup operations"},
        {SpvCapabilityGroupNonUniformVote, subgroup & VK_SUBGROUP_FEATURE_VOTE_BIT,
         "subgroup votes"},
        {SpvCapabilityGroupNonUniformArithmetic, subgroup & VK_SUBGROUP_FEATURE_ARITHMETIC_BIT,
         "subgroup arithmetic"},
        {SpvCapabilityGroupNonUniformBallot, subgroup & VK_SUBGROUP_FEATURE_BALLOT_BIT,
         "subgroup ballots"},
        {SpvCapabilityGroupNonUniformShuffle, subgroup & VK_SUBGROUP_FEATURE_SHUFFLE_BIT,
         "subgroup shuffles"},
        {SpvCapabilityGroupNonUniformShuffleRelative,
         subgroup & VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT, "relative subgroup shuffles"},
        {SpvCapabilityGroupNonUniformClustered, subgroup & VK_SUBGROUP_FEATURE_CLUSTERED_BIT,
         "subgroup clusters"},
        {SpvCapabilityGroupNonUniformQuad, subgroup & VK_SUBGROUP_FEATURE_QUAD_BIT,
         "quad operations"}};
    for (uint32_t i = 0; i < COUNT_OF(features); i++)
        if (features[i].capability == capability)
            return gpu_check_feature(device, gpu_stage(stage)->noun, features[i].present,
                                     features[i].name, error);
    return is_universal(capability) || device->trusts_host ||
           GPU_FAIL(error, GPU_UNSUPPORTED,
                    "The %s needs SPIR-V capability %u, which clsl does not ask a device for.",
                    gpu_stage(stage)->noun, capability);
}

static bool check_sizes(const gpu_device *device, const clsl_interface *program, gpu_error *error) {
    const VkPhysicalDeviceLimits *most = &device->properties.limits;
    const uint32_t *group = program->workgroup_size;
    const limit limits[] = {
        {"The workgroup's width", group[0], most->maxComputeWorkGroupSize[0]},
        {"The workgroup's height", group[1], most->maxComputeWorkGroupSize[1]},
        {"The workgroup's depth", group[2], most->maxComputeWorkGroupSize[2]},
        {"The number of invocations in a workgroup", (uint64_t)group[0] * group[1] * group[2],
         most->maxComputeWorkGroupInvocations},
        {"The size in bytes of the shared variables", program->shared_size,
         most->maxComputeSharedMemorySize},
        {"The size in bytes of the push constants", program->push_size, most->maxPushConstantsSize},
        {"The patch size", program->patch_size, most->maxTessellationPatchSize},
        {"The number of vertex inputs", program->input_count,
         gpu_min(most->maxVertexInputBindings, GPU_MAX_ATTRIBUTES)},
        {"The number of bindings", program->binding_count, GPU_MAX_BINDINGS}};
    return check_limits(device, limits, COUNT_OF(limits), error);
}

typedef struct descriptor_counts {
    uint64_t blocks, buffers, textures, samplers, images;
} descriptor_counts;

static descriptor_counts count_descriptors(const clsl_interface *program, const uint32_t *counts,
                                           uint32_t stages) {
    uint64_t kinds[GPU_BINDING_KINDS] = {0};
    for (uint32_t i = 0; i < program->binding_count; i++)
        if (program->bindings[i].stages & stages)
            kinds[program->bindings[i].kind] += counts[i];
    return (descriptor_counts){
        .blocks = kinds[CLSL_BINDING_UNIFORM_BUFFER],
        .buffers = kinds[CLSL_BINDING_STORAGE_BUFFER],
        .textures = kinds[CLSL_BINDING_TEXTURE] + kinds[CLSL_BINDING_SEPARATE_TEXTURE],
        .samplers = kinds[CLSL_BINDING_TEXTURE] + kinds[CLSL_BINDING_SAMPLER],
        .images = kinds[CLSL_BINDING_IMAGE]};
}

static bool check_stage_descriptors(const gpu_device *device, const clsl_interface *program,
                                    const uint32_t *counts, clsl_stage stage, gpu_error *error) {
    const VkPhysicalDeviceLimits *most = &device->properties.limits;
    descriptor_counts has = count_descriptors(program, counts, 1U << stage);
    bool is_fragment = stage == CLSL_STAGE_FRAGMENT;
    uint64_t outputs = has.buffers + has.images + (is_fragment ? program->output_count : 0);
    const limit limits[] = {
        {"The number of uniform buffers in one stage", has.blocks,
         most->maxPerStageDescriptorUniformBuffers},
        {"The number of storage buffers in one stage", has.buffers,
         most->maxPerStageDescriptorStorageBuffers},
        {"The number of textures in one stage", has.textures,
         most->maxPerStageDescriptorSampledImages},
        {"The number of textures in one stage that have samplers, with the separate samplers,",
         has.samplers, most->maxPerStageDescriptorSamplers},
        {"The number of images in one stage", has.images, most->maxPerStageDescriptorStorageImages},
        {"The number of resources in one stage", has.blocks + has.textures + outputs,
         most->maxPerStageResources},
        {"The number of the fragment stage's colours, images and storage buffers",
         is_fragment ? outputs : 0, most->maxFragmentCombinedOutputResources}};
    return check_limits(device, limits, COUNT_OF(limits), error);
}

bool gpu_check_descriptors(const gpu_device *device, const clsl_interface *program,
                           const uint32_t *counts, gpu_error *error) {
    const VkPhysicalDeviceLimits *most = &device->properties.limits;
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++)
        if ((program->stages & 1U << stage) &&
            !check_stage_descriptors(device, program, counts, stage, error))
            return false;
    descriptor_counts has = count_descriptors(program, counts, ~0U);
    const limit limits[] = {
        {"The number of uniform buffers", has.blocks, most->maxDescriptorSetUniformBuffersDynamic},
        {"The number of storage buffers", has.buffers, most->maxDescriptorSetStorageBuffers},
        {"The number of textures", has.textures,
         gpu_min(most->maxDescriptorSetSampledImages, GPU_MAX_ARRAY_LENGTH)},
        {"The number of samplers", has.samplers,
         gpu_min(most->maxDescriptorSetSamplers, GPU_MAX_ARRAY_LENGTH)},
        {"The number of images", has.images,
         gpu_min(most->maxDescriptorSetStorageImages, GPU_MAX_ARRAY_LENGTH)}};
    return check_limits(device, limits, COUNT_OF(limits), error);
}

static bool check_bindings(const gpu_device *device, const clsl_interface *program,
                           gpu_error *error) {
    const VkPhysicalDeviceLimits *most = &device->properties.limits;
    uint64_t sets = 0;
    uint32_t largest = 0, counts[GPU_MAX_BINDINGS];
    for (uint32_t i = 0; i < program->binding_count; i++) {
        const clsl_binding *binding = &program->bindings[i];
        counts[i] = gpu_max(binding->count, 1);
        if (binding->set >= sets)
            sets = (uint64_t)binding->set + 1;
        if (binding->kind == CLSL_BINDING_UNIFORM_BUFFER)
            largest = gpu_max(largest, binding->size);
        if (binding->kind == CLSL_BINDING_IMAGE &&
            !(device->format_features[binding->format] & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT))
            return GPU_FAIL(error, GPU_UNSUPPORTED, "%s has no storage images of %s.",
                            gpu_device_name(device), gpu_format(binding->format)->name);
    }
    const limit limits[] = {{"The number of descriptor sets", sets,
                             gpu_min(most->maxBoundDescriptorSets, GPU_MAX_SETS)},
                            {"The size in bytes of the plain uniforms", largest,
                             gpu_min(most->maxUniformBufferRange, GPU_MAX_UNIFORM_BYTES)}};
    return check_limits(device, limits, COUNT_OF(limits), error) &&
           gpu_check_descriptors(device, program, counts, error);
}

// `most` is in components, of which a location holds four.
static bool check_traffic(const gpu_device *device, clsl_stage stage, const char *kind,
                          const Traffic *traffic, uint32_t most, gpu_error *error) {
    bool is_counted = traffic->locations <= most / 4 && traffic->components > most;
    char what[128];
    (void)snprintf(what, sizeof what, "The number of %s that the %s's %s take",
                   is_counted ? "components" : "locations", gpu_stage(stage)->noun, kind);
    return is_counted ? gpu_check_limit(device, what, traffic->components, most, error)
                      : gpu_check_limit(device, what, traffic->locations, most / 4, error);
}

static bool check_varyings(const gpu_device *device, clsl_stage stage, StageNeeds needs,
                           gpu_error *error) {
    const VkPhysicalDeviceLimits *most = &device->properties.limits;
    const uint32_t components[CLSL_STAGE_COUNT][2] = {
        [CLSL_STAGE_VERTEX] = {4 * gpu_min(most->maxVertexInputAttributes, GPU_MAX_ATTRIBUTES),
                               most->maxVertexOutputComponents},
        [CLSL_STAGE_TESSELLATION_CONTROL] = {most->maxTessellationControlPerVertexInputComponents,
                                             most->maxTessellationControlPerVertexOutputComponents},
        [CLSL_STAGE_TESSELLATION_EVALUATION] = {most->maxTessellationEvaluationInputComponents,
                                                most->maxTessellationEvaluationOutputComponents},
        [CLSL_STAGE_GEOMETRY] = {most->maxGeometryInputComponents,
                                 most->maxGeometryOutputComponents},
        [CLSL_STAGE_FRAGMENT] = {most->maxFragmentInputComponents,
                                 4 * most->maxFragmentOutputAttachments}};
    // At the two ends of the pipeline, only locations are limited.
    if (stage == CLSL_STAGE_VERTEX)
        needs.inputs.components = 0;
    if (stage == CLSL_STAGE_FRAGMENT)
        needs.outputs.components = 0;
    return stage == CLSL_STAGE_COMPUTE ||
           (check_traffic(device, stage, "inputs", &needs.inputs, components[stage][0], error) &&
            check_traffic(device, stage, "outputs", &needs.outputs, components[stage][1], error));
}

static bool check_vertices(const gpu_device *device, clsl_stage stage, const StageNeeds *needs,
                           gpu_error *error) {
    const VkPhysicalDeviceLimits *most = &device->properties.limits;
    const Traffic *outputs = &needs->outputs;
    uint64_t total = needs->output_vertices * outputs->components + outputs->patch_components;
    const limit geometry[] = {{"The number of vertices that the geometry stage puts out",
                               needs->output_vertices, most->maxGeometryOutputVertices},
                              {"The number of components in all of the geometry stage's vertices",
                               total, most->maxGeometryTotalOutputComponents},
                              {"The number of the geometry stage's invocations", needs->invocations,
                               most->maxGeometryShaderInvocations}};
    const limit patch[] = {{"The number of vertices in a patch that is put out",
                            needs->output_vertices, most->maxTessellationPatchSize},
                           {"The number of components in a patch's own outputs",
                            outputs->patch_components,
                            most->maxTessellationControlPerPatchOutputComponents},
                           {"The number of components in a whole patch", total,
                            most->maxTessellationControlTotalOutputComponents}};
    if (stage == CLSL_STAGE_GEOMETRY)
        return check_limits(device, geometry, COUNT_OF(geometry), error);
    return stage != CLSL_STAGE_TESSELLATION_CONTROL ||
           check_limits(device, patch, COUNT_OF(patch), error);
}

static bool check_stage(const gpu_device *device, const clsl_compiled *program, clsl_stage stage,
                        gpu_error *error) {
    StageNeeds needs = reflect_needs(program->code[stage], stage);
    for (uint32_t i = 0; i < needs.capability_count; i++)
        if (!check_capability(device, stage, needs.capabilities[i], error))
            return false;
    // Drivers inline every call, and would take all the memory that there is.
    return gpu_check_limit(device, "The number of a stage's instructions, with every call inlined,",
                           needs.instructions, GPU_MAX_INSTRUCTIONS, error) &&
           check_varyings(device, stage, needs, error) &&
           check_vertices(device, stage, &needs, error);
}

bool gpu_check_program(const gpu_device *device, const clsl_compiled *program, gpu_error *error) {
    const clsl_interface *layout = &program->layout;
    if (program->target != CLSL_TARGET_VULKAN)
        return GPU_FAIL(error, GPU_INVALID, "Only a program compiled for :VULKAN can be run.");
    if (program->convention != CLSL_CONVENTION_NATIVE)
        return GPU_FAIL(error, GPU_INVALID,
                        "A program whose bindings are SDL's can only be run by SDL.");
    if (!(layout->stages & (1U << CLSL_STAGE_VERTEX | 1U << CLSL_STAGE_COMPUTE)))
        return GPU_FAIL(error, GPU_INVALID, "The program has no vertex or compute stage.");
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++)
        if ((layout->stages & 1U << stage) && !check_stage(device, program, stage, error))
            return false;
    return check_interface_features(device, layout->features, error) &&
           check_sizes(device, layout, error) && check_bindings(device, layout, error);
}
