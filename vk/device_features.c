#include "device_features.h"

static void chain(gpu_features *features) {
    *features = (gpu_features){
        .core = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &features->v11},
        .v11 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                .pNext = &features->v12},
        .v12 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                .pNext = &features->v13},
        .v13 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES}};
}

void gpu_want_features(const gpu_instance *instance, VkPhysicalDevice physical,
                       gpu_features *wanted) {
    gpu_features offered;
    chain(&offered);
    instance->vkGetPhysicalDeviceFeatures2(physical, &offered.core);
    const VkPhysicalDeviceFeatures *has = &offered.core.features;
    chain(wanted);
    wanted->core.features = (VkPhysicalDeviceFeatures){
        .robustBufferAccess = VK_TRUE, // nobody checks the indices that a shader wrote
        .independentBlend = has->independentBlend,
        .geometryShader = has->geometryShader,
        .tessellationShader = has->tessellationShader,
        .fullDrawIndexUint32 = has->fullDrawIndexUint32,
        .samplerAnisotropy = has->samplerAnisotropy,
        .vertexPipelineStoresAndAtomics = has->vertexPipelineStoresAndAtomics,
        .fragmentStoresAndAtomics = has->fragmentStoresAndAtomics,
        .shaderImageGatherExtended = has->shaderImageGatherExtended,
        .shaderTessellationAndGeometryPointSize = has->shaderTessellationAndGeometryPointSize,
        .sampleRateShading = has->sampleRateShading,
        .shaderClipDistance = has->shaderClipDistance,
        .imageCubeArray = has->imageCubeArray,
        .textureCompressionBC = has->textureCompressionBC,
        .multiDrawIndirect = has->multiDrawIndirect,
        .drawIndirectFirstInstance = has->drawIndirectFirstInstance,
        .depthBiasClamp = has->depthBiasClamp,
        .shaderSampledImageArrayDynamicIndexing = has->shaderSampledImageArrayDynamicIndexing,
        .shaderStorageImageArrayDynamicIndexing = has->shaderStorageImageArrayDynamicIndexing,
        // For stages written in GLSL.
        .shaderCullDistance = has->shaderCullDistance,
        .shaderFloat64 = has->shaderFloat64,
        .shaderInt64 = has->shaderInt64};
    wanted->v11.shaderDrawParameters = offered.v11.shaderDrawParameters;
    wanted->v12.shaderOutputLayer = offered.v12.shaderOutputLayer;
    wanted->v12.drawIndirectCount = offered.v12.drawIndirectCount;
    wanted->v12.runtimeDescriptorArray = offered.v12.runtimeDescriptorArray;
    wanted->v12.shaderSampledImageArrayNonUniformIndexing =
        offered.v12.shaderSampledImageArrayNonUniformIndexing;
    wanted->v12.shaderStorageImageArrayNonUniformIndexing =
        offered.v12.shaderStorageImageArrayNonUniformIndexing;
    wanted->v12.subgroupBroadcastDynamicId = offered.v12.subgroupBroadcastDynamicId;
    // Every Vulkan 1.3 device has these.
    wanted->v13.robustImageAccess = VK_TRUE;
    wanted->v13.shaderDemoteToHelperInvocation = VK_TRUE;
    wanted->v13.shaderTerminateInvocation = VK_TRUE; // for stages written in GLSL
    wanted->v13.shaderZeroInitializeWorkgroupMemory = VK_TRUE;
    wanted->v13.synchronization2 = VK_TRUE;
    wanted->v13.dynamicRendering = VK_TRUE;
    wanted->v13.maintenance4 = VK_TRUE;
}

// Those that a chain may give in a struct of their own, or else in that of their version of Vulkan.
#define TAKE(version, type, feature)                                                               \
    features->version.feature = ((const VkPhysicalDevice##type##Features *)link)->feature

static void read_indexing(const VkBaseInStructure *link, gpu_features *features) {
    TAKE(v12, DescriptorIndexing, runtimeDescriptorArray);
    TAKE(v12, DescriptorIndexing, shaderSampledImageArrayNonUniformIndexing);
    TAKE(v12, DescriptorIndexing, shaderStorageImageArrayNonUniformIndexing);
}

static void read_link(const VkBaseInStructure *link, gpu_features *features) {
    switch (link->sType) {
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2:
        features->core = *(const VkPhysicalDeviceFeatures2 *)link;
        break;
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES:
        features->v11 = *(const VkPhysicalDeviceVulkan11Features *)link;
        break;
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES:
        features->v12 = *(const VkPhysicalDeviceVulkan12Features *)link;
        break;
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES:
        features->v13 = *(const VkPhysicalDeviceVulkan13Features *)link;
        break;
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_DRAW_PARAMETERS_FEATURES:
        TAKE(v11, ShaderDrawParameters, shaderDrawParameters);
        break;
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DESCRIPTOR_INDEXING_FEATURES:
        read_indexing(link, features);
        break;
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES:
        TAKE(v13, DynamicRendering, dynamicRendering);
        break;
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SYNCHRONIZATION_2_FEATURES:
        TAKE(v13, Synchronization2, synchronization2);
        break;
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_DEMOTE_TO_HELPER_INVOCATION_FEATURES:
        TAKE(v13, ShaderDemoteToHelperInvocation, shaderDemoteToHelperInvocation);
        break;
    default: break;
    }
}

bool gpu_read_host_features(const void *enabled, gpu_features *features, gpu_error *error) {
    features->v11.shaderDrawParameters = VK_FALSE;
    if (!enabled)
        return true;
    *features = (gpu_features){0};
    for (const VkBaseInStructure *link = enabled; link; link = link->pNext)
        read_link(link, features);
    const char *lacking = !features->v13.dynamicRendering   ? "dynamicRendering"
                          : !features->v13.synchronization2 ? "synchronization2"
                                                            : NULL;
    return !lacking || GPU_FAIL(error, GPU_UNSUPPORTED,
                                "The device was made without %s, which clsl needs.", lacking);
}
