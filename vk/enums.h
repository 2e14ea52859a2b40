// One table for each of the public enumerations, indexed by its enumerators. A row has the name
// that Lisp and messages use, Vulkan's spelling, and whatever else depends on the enumerator.
#ifndef GPU_ENUMS_H
#define GPU_ENUMS_H

#include <clsl/clsl.h>

#include <vulkan/vulkan_core.h>

typedef struct gpu_format_info {
    const char *name;
    VkFormat vulkan;
    uint32_t size; // of a texel, or of a block
    uint32_t channels;
    clsl_scalar scalar; // as a shader sees it
    bool is_storable, is_depth, has_stencil, is_compressed;
} gpu_format_info;

typedef struct gpu_shape_info {
    const char *name; // null for one that only a uniform has
    const char *noun;
} gpu_shape_info;

typedef struct gpu_filter_info {
    const char *name;
    VkFilter vulkan;
    VkSamplerMipmapMode between_levels;
} gpu_filter_info;

typedef struct gpu_wrap_info {
    const char *name;
    VkSamplerAddressMode vulkan;
} gpu_wrap_info;

typedef struct gpu_topology_info {
    const char *name;
    VkPrimitiveTopology vulkan;
    uint32_t corners;
} gpu_topology_info;

typedef struct gpu_depth_test_info {
    const char *name;
    VkCompareOp vulkan;
    float far; // what the depth is cleared to
} gpu_depth_test_info;

typedef struct gpu_blend_info {
    const char *name;
    VkBlendFactor source, source_alpha, destination;
} gpu_blend_info;

typedef struct gpu_cull_info {
    const char *name;
    VkCullModeFlags vulkan;
} gpu_cull_info;

typedef struct gpu_compare_info {
    const char *name;
    VkCompareOp vulkan;
} gpu_compare_info;

typedef struct gpu_stencil_op_info {
    const char *name;
    VkStencilOp vulkan;
} gpu_stencil_op_info;

typedef struct gpu_vertex_format_info {
    const char *name;
    clsl_scalar scalar; // as a shader sees it
    uint32_t size;      // of a component; 0 if all share one word
    VkFormat vulkan[3]; // for one component, two, and four
} gpu_vertex_format_info;

typedef struct gpu_stage_info {
    const char *noun;
    VkShaderStageFlagBits vulkan;
} gpu_stage_info;

enum { GPU_FILTER_COUNT = 2, GPU_WRAP_COUNT = 3, GPU_COMPARE_COUNT = 9, GPU_BINDING_KINDS = 6 };

// Each gives null for a number that is not an enumerator.
const gpu_format_info *gpu_format(clsl_format value);
const gpu_shape_info *gpu_shape(clsl_texture_shape value);
const gpu_filter_info *gpu_filter(clsl_filter value);
const gpu_wrap_info *gpu_wrap(clsl_wrap value);
const gpu_topology_info *gpu_topology(clsl_topology value);
const gpu_depth_test_info *gpu_depth_test(clsl_depth_test value);
const gpu_blend_info *gpu_blend(clsl_blend value);
const gpu_cull_info *gpu_cull(clsl_cull value);
const gpu_compare_info *gpu_compare(clsl_compare value);
const gpu_stencil_op_info *gpu_stencil_op(clsl_stencil_op value);
const gpu_vertex_format_info *gpu_vertex_format(clsl_vertex_format value);
const gpu_stage_info *gpu_stage(clsl_stage value);

// The bytes that so many components take.
uint32_t gpu_vertex_size(clsl_vertex_format format, uint32_t components);

// What a shader writes into an attachment of any of Vulkan's formats.
clsl_scalar gpu_attachment_scalar(VkFormat format);

const char *gpu_scalar_noun(clsl_scalar scalar); // in the plural

// Of four channels of 32 bits.
clsl_format gpu_widest_format(clsl_scalar scalar);

// Calls `visit` on every enumerator that has a name, with the Lisp option that takes it.
typedef void gpu_enumerator_visitor(const char *option, const char *name, uint32_t value,
                                    void *data);
void gpu_visit_enumerators(gpu_enumerator_visitor *visit, void *data);

#endif
