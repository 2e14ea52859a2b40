// Names what a program needs and the device lacks, before the driver sees it: drivers answer such
// programs with anything from wrong pixels to a crash.
#include "internal.h"

#include <inttypes.h>
#include <spirv/unified1/spirv.h>

bool gpu_check_limit(const gpu_device *device, const char *what, uint64_t wanted, uint64_t most,
                     gpu_error *error) {
    return wanted <= most || GPU_FAIL(error, GPU_UNSUPPORTED,
                                      "%s is %" PRIu64 ", but the limit on %s is %" PRIu64 ".",
                                      what, wanted, gpu_device_name(device), most);
}

// No shader can address more than 32 bits' worth, whatever the driver would allocate.
uint64_t gpu_largest_resource(const gpu_device *device) {
    uint64_t most = device->properties11.maxMemoryAllocationSize;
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

static bool check_features(const gpu_device *device, uint32_t needed, gpu_error *error) {
    const VkPhysicalDeviceFeatures *has = &device->features.core.features;
    VkSubgroupFeatureFlags subgroup = device->properties11.subgroupSupportedOperations;
    const struct {
        clsl_feature feature;
        uint32_t present;
        const char *name;
    } features[] = {
        {CLSL_FEATURE_TESSELLATION, has->tessellationShader, "tessellation"},
        {CLSL_FEATURE_GEOMETRY, has->geometryShader, "geometry shaders"},
        {CLSL_FEATURE_VERTEX_STORES, has->vertexPipelineStoresAndAtomics,
         "stores before the rasteriser"},
        {CLSL_FEATURE_FRAGMENT_STORES, has->fragmentStoresAndAtomics, "stores in fragment shaders"},
        {CLSL_FEATURE_SUBGROUP_VOTE, subgroup & VK_SUBGROUP_FEATURE_VOTE_BIT, "subgroup votes"},
        {CLSL_FEATURE_SUBGROUP_ARITHMETIC, subgroup & VK_SUBGROUP_FEATURE_ARITHMETIC_BIT,
         "subgroup arithmetic"},
        {CLSL_FEATURE_SUBGROUP_BALLOT, subgroup & VK_SUBGROUP_FEATURE_BALLOT_BIT,
         "subgroup ballots"},
        {CLSL_FEATURE_SUBGROUP_SHUFFLE, subgroup & VK_SUBGROUP_FEATURE_SHUFFLE_BIT,
         "subgroup shuffles"},
        {CLSL_FEATURE_SUBGROUP_SHUFFLE_RELATIVE,
         subgroup & VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT, "relative subgroup shuffles"},
        {CLSL_FEATURE_SUBGROUP_QUAD, subgroup & VK_SUBGROUP_FEATURE_QUAD_BIT, "quad operations"}};
    for (uint32_t i = 0; i < COUNT_OF(features); i++)
        if ((needed & features[i].feature) && !features[i].present)
            return GPU_FAIL(error, GPU_UNSUPPORTED, "The program needs %s, which %s lacks.",
                            features[i].name, gpu_device_name(device));
    return true;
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

static uint32_t count_bindings(const clsl_interface *program, clsl_binding_kind kind,
                               uint32_t stages) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < program->binding_count; i++)
        count += program->bindings[i].kind == kind && (program->bindings[i].stages & stages);
    return count;
}

static bool check_bindings(const gpu_device *device, const clsl_interface *program,
                           gpu_error *error) {
    const VkPhysicalDeviceLimits *most = &device->properties.limits;
    uint64_t sets = 0;
    uint32_t largest = 0;
    for (uint32_t i = 0; i < program->binding_count; i++) {
        const clsl_binding *binding = &program->bindings[i];
        if (binding->set >= sets)
            sets = (uint64_t)binding->set + 1;
        if (binding->kind == CLSL_BINDING_UNIFORM_BUFFER)
            largest = gpu_max(largest, binding->size);
    }
    const limit limits[] = {
        {"The number of descriptor sets", sets,
         gpu_min(most->maxBoundDescriptorSets, GPU_MAX_SETS)},
        {"The size in bytes of the plain uniforms", largest,
         gpu_min(most->maxUniformBufferRange, GPU_MAX_UNIFORM_BYTES)},
        {"The number of uniform buffers", count_bindings(program, CLSL_BINDING_UNIFORM_BUFFER, ~0U),
         most->maxDescriptorSetUniformBuffersDynamic},
        {"The number of storage buffers", count_bindings(program, CLSL_BINDING_STORAGE_BUFFER, ~0U),
         most->maxDescriptorSetStorageBuffers},
        {"The number of textures", count_bindings(program, CLSL_BINDING_TEXTURE, ~0U),
         gpu_min(most->maxDescriptorSetSamplers, most->maxDescriptorSetSampledImages)},
        {"The number of images", count_bindings(program, CLSL_BINDING_IMAGE, ~0U),
         most->maxDescriptorSetStorageImages}};
    return check_limits(device, limits, COUNT_OF(limits), error);
}

// What only the code tells of a stage.
typedef struct stage_needs {
    bool subgroups;
    uint32_t output_vertices;
    uint32_t locations;
} stage_needs;

static stage_needs scan(clsl_code code) {
    enum { HEADER_WORDS = 5 };
    const uint32_t *words = code.bytes;
    size_t count = code.size / sizeof *words;
    stage_needs needs = {0};
    for (size_t at = HEADER_WORDS, length = 1; at + 3 < count && length > 0; at += length) {
        const uint32_t *operands = &words[at + 1];
        SpvOp op = words[at] & SpvOpCodeMask;
        length = words[at] >> SpvWordCountShift;
        if (op == SpvOpFunction)
            break;
        if (op == SpvOpCapability && operands[0] >= SpvCapabilityGroupNonUniform &&
            operands[0] <= SpvCapabilityGroupNonUniformQuad)
            needs.subgroups = true;
        if (op == SpvOpExecutionMode && operands[1] == SpvExecutionModeOutputVertices)
            needs.output_vertices = operands[2];
        if (op == SpvOpDecorate && operands[1] == SpvDecorationLocation)
            needs.locations = gpu_max(needs.locations, operands[2] + 1);
    }
    return needs;
}

static uint32_t most_locations(const VkPhysicalDeviceLimits *most, clsl_stage stage) {
    const uint32_t components[CLSL_STAGE_COUNT] = {
        gpu_max(most->maxVertexOutputComponents, 4 * most->maxVertexInputAttributes),
        most->maxTessellationControlPerVertexOutputComponents,
        most->maxTessellationEvaluationOutputComponents, most->maxGeometryOutputComponents,
        most->maxFragmentInputComponents};
    return components[stage] / 4;
}

static bool check_stage(const gpu_device *device, const clsl_compiled *program, clsl_stage stage,
                        gpu_error *error) {
    const VkPhysicalDeviceLimits *most = &device->properties.limits;
    const clsl_interface *layout = &program->layout;
    uint32_t mask = 1U << stage;
    stage_needs needs = scan(program->code[stage]);
    if (needs.subgroups &&
        !(device->properties11.subgroupSupportedStages & gpu_vulkan_stages(mask)))
        return GPU_FAIL(error, GPU_UNSUPPORTED,
                        "The program uses subgroup operations in a stage where %s has none.",
                        gpu_device_name(device));
    const limit limits[] = {
        {"The number of vertices that a stage puts out", needs.output_vertices,
         stage == CLSL_STAGE_GEOMETRY ? most->maxGeometryOutputVertices
                                      : most->maxTessellationPatchSize},
        {"The number of locations that a stage's inputs or outputs take", needs.locations,
         most_locations(most, stage)},
        {"The number of storage buffers in one stage",
         count_bindings(layout, CLSL_BINDING_STORAGE_BUFFER, mask),
         most->maxPerStageDescriptorStorageBuffers},
        {"The number of textures in one stage", count_bindings(layout, CLSL_BINDING_TEXTURE, mask),
         gpu_min(most->maxPerStageDescriptorSamplers, most->maxPerStageDescriptorSampledImages)},
        {"The number of images in one stage", count_bindings(layout, CLSL_BINDING_IMAGE, mask),
         most->maxPerStageDescriptorStorageImages}};
    return check_limits(device, limits, COUNT_OF(limits), error);
}

bool gpu_check_program(const gpu_device *device, const clsl_compiled *program, gpu_error *error) {
    const clsl_interface *layout = &program->layout;
    if (program->target != CLSL_TARGET_VULKAN)
        return GPU_FAIL(error, GPU_INVALID, "Only a program compiled for :VULKAN can be run.");
    if (!(layout->stages & (1U << CLSL_STAGE_VERTEX | 1U << CLSL_STAGE_COMPUTE)))
        return GPU_FAIL(error, GPU_INVALID, "The program has no vertex or compute stage.");
    if (!check_features(device, layout->features, error) || !check_sizes(device, layout, error) ||
        !check_bindings(device, layout, error))
        return false;
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++)
        if ((layout->stages & 1U << stage) && !check_stage(device, program, stage, error))
            return false;
    return true;
}
