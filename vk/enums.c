#include "enums.h"

#include "common.h"

#define STORABLE(...) .is_storable = true
#define EXTENDED STORABLE
#define SAMPLED .is_storable = false
#define DEPTH .is_depth = true
#define STENCIL DEPTH, .has_stencil = true
#define BLOCKS .is_compressed = true
#define FORMAT(id, keyword, scalar, channels, bytes, vulkan, ...)                                  \
    [CLSL_FORMAT_##                                                                                \
        id] = {":" keyword, VK_FORMAT_##vulkan, bytes, channels, CLSL_##scalar, __VA_ARGS__},

static const gpu_format_info formats[CLSL_FORMAT_COUNT] = {
#include "ir/formats.def"
};

static const gpu_shape_info shapes[] = {
    [CLSL_TEXTURE_2D] = {":2D", "2D texture"},
    [CLSL_TEXTURE_2D_ARRAY] = {":ARRAY", "texture array"},
    [CLSL_TEXTURE_3D] = {":3D", "3D texture"},
    [CLSL_TEXTURE_CUBE] = {":CUBE", "cube texture"},
    [CLSL_TEXTURE_2D_SHADOW] = {NULL, "2D :DEPTH32F texture"},
    [CLSL_TEXTURE_2D_MULTISAMPLED] = {NULL, "2D texture that is drawn with several samples"},
    [CLSL_TEXTURE_CUBE_ARRAY] = {":CUBE-ARRAY", "cube array"},
    [CLSL_TEXTURE_2D_ARRAY_SHADOW] = {NULL, "texture array of :DEPTH32F"},
    [CLSL_TEXTURE_CUBE_SHADOW] = {NULL, "cube texture of :DEPTH32F"}};

static const gpu_filter_info filters[GPU_FILTER_COUNT] = {
    [CLSL_FILTER_LINEAR] = {":LINEAR", VK_FILTER_LINEAR, VK_SAMPLER_MIPMAP_MODE_LINEAR},
    [CLSL_FILTER_NEAREST] = {":NEAREST", VK_FILTER_NEAREST, VK_SAMPLER_MIPMAP_MODE_NEAREST}};

static const gpu_wrap_info wraps[GPU_WRAP_COUNT] = {
    [CLSL_WRAP_REPEAT] = {":REPEAT", VK_SAMPLER_ADDRESS_MODE_REPEAT},
    [CLSL_WRAP_CLAMP] = {":CLAMP", VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE},
    [CLSL_WRAP_MIRROR] = {":MIRROR", VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT}};

static const gpu_topology_info topologies[] = {
    [CLSL_TOPOLOGY_TRIANGLES] = {":TRIANGLES", VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST, 3},
    [CLSL_TOPOLOGY_TRIANGLE_STRIP] = {":TRIANGLE-STRIP", VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP, 3},
    [CLSL_TOPOLOGY_LINES] = {":LINES", VK_PRIMITIVE_TOPOLOGY_LINE_LIST, 2},
    [CLSL_TOPOLOGY_LINE_STRIP] = {":LINE-STRIP", VK_PRIMITIVE_TOPOLOGY_LINE_STRIP, 2},
    [CLSL_TOPOLOGY_POINTS] = {":POINTS", VK_PRIMITIVE_TOPOLOGY_POINT_LIST, 1}};

static const gpu_depth_test_info depth_tests[] = {
    [CLSL_DEPTH_OFF] = {"NIL", VK_COMPARE_OP_ALWAYS, 1},
    [CLSL_DEPTH_LESS] = {":LESS", VK_COMPARE_OP_LESS, 1},
    [CLSL_DEPTH_LESS_OR_EQUAL] = {":LESS-OR-EQUAL", VK_COMPARE_OP_LESS_OR_EQUAL, 1},
    [CLSL_DEPTH_GREATER] = {":GREATER", VK_COMPARE_OP_GREATER, 0},
    [CLSL_DEPTH_GREATER_OR_EQUAL] = {":GREATER-OR-EQUAL", VK_COMPARE_OP_GREATER_OR_EQUAL, 0},
    [CLSL_DEPTH_EQUAL] = {":EQUAL", VK_COMPARE_OP_EQUAL, 1},
    [CLSL_DEPTH_ALWAYS] = {":ALWAYS", VK_COMPARE_OP_ALWAYS, 1}};

static const gpu_blend_info blends[] = {
    [CLSL_BLEND_OFF] = {.name = "NIL"},
    [CLSL_BLEND_ALPHA] = {":ALPHA", VK_BLEND_FACTOR_SRC_ALPHA, VK_BLEND_FACTOR_ONE,
                          VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA},
    [CLSL_BLEND_PREMULTIPLIED] = {":PREMULTIPLIED", VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE,
                                  VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA},
    [CLSL_BLEND_ADD] = {":ADD", VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE},
    [CLSL_BLEND_MULTIPLY] = {":MULTIPLY", VK_BLEND_FACTOR_DST_COLOR, VK_BLEND_FACTOR_DST_ALPHA,
                             VK_BLEND_FACTOR_ZERO}};

static const gpu_cull_info culls[] = {[CLSL_CULL_NONE] = {"NIL", VK_CULL_MODE_NONE},
                                      [CLSL_CULL_BACK] = {":BACK", VK_CULL_MODE_BACK_BIT},
                                      [CLSL_CULL_FRONT] = {":FRONT", VK_CULL_MODE_FRONT_BIT}};

static const gpu_compare_info compares[GPU_COMPARE_COUNT] = {
    [CLSL_COMPARE_DEFAULT] = {NULL, VK_COMPARE_OP_ALWAYS},
    [CLSL_COMPARE_NEVER] = {":NEVER", VK_COMPARE_OP_NEVER},
    [CLSL_COMPARE_LESS] = {":LESS", VK_COMPARE_OP_LESS},
    [CLSL_COMPARE_EQUAL] = {":EQUAL", VK_COMPARE_OP_EQUAL},
    [CLSL_COMPARE_LESS_OR_EQUAL] = {":LESS-OR-EQUAL", VK_COMPARE_OP_LESS_OR_EQUAL},
    [CLSL_COMPARE_GREATER] = {":GREATER", VK_COMPARE_OP_GREATER},
    [CLSL_COMPARE_NOT_EQUAL] = {":NOT-EQUAL", VK_COMPARE_OP_NOT_EQUAL},
    [CLSL_COMPARE_GREATER_OR_EQUAL] = {":GREATER-OR-EQUAL", VK_COMPARE_OP_GREATER_OR_EQUAL},
    [CLSL_COMPARE_ALWAYS] = {":ALWAYS", VK_COMPARE_OP_ALWAYS},
};

static const gpu_stencil_op_info stencil_ops[] = {
    [CLSL_STENCIL_KEEP] = {":KEEP", VK_STENCIL_OP_KEEP},
    [CLSL_STENCIL_ZERO] = {":ZERO", VK_STENCIL_OP_ZERO},
    [CLSL_STENCIL_REPLACE] = {":REPLACE", VK_STENCIL_OP_REPLACE},
    [CLSL_STENCIL_INCREMENT] = {":INCREMENT", VK_STENCIL_OP_INCREMENT_AND_CLAMP},
    [CLSL_STENCIL_DECREMENT] = {":DECREMENT", VK_STENCIL_OP_DECREMENT_AND_CLAMP},
    [CLSL_STENCIL_INVERT] = {":INVERT", VK_STENCIL_OP_INVERT},
    [CLSL_STENCIL_INCREMENT_WRAP] = {":INCREMENT-WRAP", VK_STENCIL_OP_INCREMENT_AND_WRAP},
    [CLSL_STENCIL_DECREMENT_WRAP] = {":DECREMENT-WRAP", VK_STENCIL_OP_DECREMENT_AND_WRAP},
};

#define COMPONENTS(id, scalar, bits, kind)                                                         \
    [CLSL_VERTEX_##id] = {":" #id,                                                                 \
                          CLSL_##scalar,                                                           \
                          (bits) / 8,                                                              \
                          {VK_FORMAT_R##bits##_##kind, VK_FORMAT_R##bits##G##bits##_##kind,        \
                           VK_FORMAT_R##bits##G##bits##B##bits##A##bits##_##kind}}
#define ONE_WORD(id, format) [CLSL_VERTEX_##id] = {":" #id, CLSL_FLOAT, 0, {format, format, format}}

static const gpu_vertex_format_info vertex_formats[] = {
    [CLSL_VERTEX_AS_DECLARED] = {.name = NULL},
    COMPONENTS(UNORM8, FLOAT, 8, UNORM),
    COMPONENTS(SNORM8, FLOAT, 8, SNORM),
    COMPONENTS(UINT8, UINT, 8, UINT),
    COMPONENTS(SINT8, INT, 8, SINT),
    COMPONENTS(UNORM16, FLOAT, 16, UNORM),
    COMPONENTS(SNORM16, FLOAT, 16, SNORM),
    COMPONENTS(UINT16, UINT, 16, UINT),
    COMPONENTS(SINT16, INT, 16, SINT),
    COMPONENTS(HALF, FLOAT, 16, SFLOAT),
    ONE_WORD(UNORM10, VK_FORMAT_A2B10G10R10_UNORM_PACK32),
    ONE_WORD(SNORM10, VK_FORMAT_A2B10G10R10_SNORM_PACK32),
};

static const gpu_stage_info stages[CLSL_STAGE_COUNT] = {
    [CLSL_STAGE_VERTEX] = {"vertex stage", VK_SHADER_STAGE_VERTEX_BIT},
    [CLSL_STAGE_TESSELLATION_CONTROL] = {"tessellation control stage",
                                         VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT},
    [CLSL_STAGE_TESSELLATION_EVALUATION] = {"tessellation evaluation stage",
                                            VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT},
    [CLSL_STAGE_GEOMETRY] = {"geometry stage", VK_SHADER_STAGE_GEOMETRY_BIT},
    [CLSL_STAGE_FRAGMENT] = {"fragment stage", VK_SHADER_STAGE_FRAGMENT_BIT},
    [CLSL_STAGE_COMPUTE] = {"compute stage", VK_SHADER_STAGE_COMPUTE_BIT}};

// The name of each table's look-up, its key, its rows and its option in Lisp.
#define TABLES(X)                                                                                  \
    X(gpu_format, clsl_format, formats, "format")                                                  \
    X(gpu_shape, clsl_texture_shape, shapes, "shape")                                              \
    X(gpu_filter, clsl_filter, filters, "filter")                                                  \
    X(gpu_wrap, clsl_wrap, wraps, "wrap")                                                          \
    X(gpu_topology, clsl_topology, topologies, "topology")                                         \
    X(gpu_depth_test, clsl_depth_test, depth_tests, "depth")                                       \
    X(gpu_blend, clsl_blend, blends, "blend")                                                      \
    X(gpu_cull, clsl_cull, culls, "cull")                                                          \
    X(gpu_compare, clsl_compare, compares, "compare")                                              \
    X(gpu_stencil_op, clsl_stencil_op, stencil_ops, "stencil-op")                                  \
    X(gpu_vertex_format, clsl_vertex_format, vertex_formats, "vertex-format")

#define DEFINE_LOOK_UP(function, key, rows, option)                                                \
    const function##_info *function(key value) {                                                   \
        return (uint32_t)value < COUNT_OF(rows) ? &(rows)[value] : NULL;                           \
    }
TABLES(DEFINE_LOOK_UP)
DEFINE_LOOK_UP(gpu_stage, clsl_stage, stages, NULL)

uint32_t gpu_vertex_size(clsl_vertex_format format, uint32_t components) {
    uint32_t size = gpu_vertex_format(format)->size;
    return size ? size * (components == 3 ? 4 : components) : 4;
}

clsl_scalar gpu_attachment_scalar(VkFormat format) {
#define PAIR(channels, packing)                                                                    \
    { VK_FORMAT_##channels##_SINT##packing, VK_FORMAT_##channels##_UINT##packing }
    static const VkFormat integers[][2] = {PAIR(R8, ),
                                           PAIR(R8G8, ),
                                           PAIR(R8G8B8, ),
                                           PAIR(B8G8R8, ),
                                           PAIR(R8G8B8A8, ),
                                           PAIR(B8G8R8A8, ),
                                           PAIR(A8B8G8R8, _PACK32),
                                           PAIR(A2R10G10B10, _PACK32),
                                           PAIR(A2B10G10R10, _PACK32),
                                           PAIR(R16, ),
                                           PAIR(R16G16, ),
                                           PAIR(R16G16B16, ),
                                           PAIR(R16G16B16A16, ),
                                           PAIR(R32, ),
                                           PAIR(R32G32, ),
                                           PAIR(R32G32B32, ),
                                           PAIR(R32G32B32A32, )};
    for (uint32_t i = 0; i < COUNT_OF(integers); i++)
        if (format == integers[i][0] || format == integers[i][1])
            return format == integers[i][0] ? CLSL_INT : CLSL_UINT;
    return CLSL_FLOAT;
}

const char *gpu_scalar_noun(clsl_scalar scalar) {
    static const char *const nouns[] = {[CLSL_BOOL] = "booleans",
                                        [CLSL_INT] = "signed integers",
                                        [CLSL_UINT] = "unsigned integers",
                                        [CLSL_FLOAT] = "floats"};
    return nouns[scalar];
}

clsl_format gpu_widest_format(clsl_scalar scalar) {
    return scalar == CLSL_FLOAT ? CLSL_FORMAT_RGBA32F
           : scalar == CLSL_INT ? CLSL_FORMAT_RGBA32I
                                : CLSL_FORMAT_RGBA32UI;
}

void gpu_visit_enumerators(gpu_enumerator_visitor *visit, void *data) {
#define VISIT(function, key, rows, option)                                                         \
    for (uint32_t value = 0; value < COUNT_OF(rows); value++)                                      \
        if ((rows)[value].name)                                                                    \
            visit(option, (rows)[value].name, value, data);
    TABLES(VISIT)
}
