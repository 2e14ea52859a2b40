#include "ir/tables.h"

#include <spirv/unified1/spirv.h>

const ScalarRow scalar_table[SCALAR_COUNT] = {
    [CLSL_BOOL] = {0, false, "", "bool", "<bool>", "uint32_t"},
    [CLSL_INT] = {1, true, "i", "i32", "i", "int32_t"},
    [CLSL_UINT] = {2, true, "u", "u32", "u", "uint32_t"},
    [CLSL_FLOAT] = {3, false, "", "f32", "f", "float"},
};

#define SPIRV(model, capability)                                                                   \
    .spirv_model = SpvExecutionModel##model, .spirv_capability = SpvCapability##capability

const StageRow stage_table[CLSL_STAGE_COUNT] = {
    [CLSL_STAGE_VERTEX] = {"vertex", .gives_position = true, .is_in_wgsl = true,
                           SPIRV(Vertex, Shader)},
    [CLSL_STAGE_TESSELLATION_CONTROL] = {"tessellation-control", .takes_vertices = true,
                                         .gives_vertices = true, .gives_position = true,
                                         .features = CLSL_FEATURE_TESSELLATION,
                                         SPIRV(TessellationControl, Tessellation)},
    [CLSL_STAGE_TESSELLATION_EVALUATION] = {"tessellation-evaluation", .takes_vertices = true,
                                            .gives_position = true,
                                            .features = CLSL_FEATURE_TESSELLATION,
                                            SPIRV(TessellationEvaluation, Tessellation)},
    [CLSL_STAGE_GEOMETRY] = {"geometry", .takes_vertices = true, .gives_position = true,
                             .features = CLSL_FEATURE_GEOMETRY, SPIRV(Geometry, Geometry)},
    [CLSL_STAGE_FRAGMENT] = {"fragment", .is_in_wgsl = true, SPIRV(Fragment, Shader)},
    [CLSL_STAGE_COMPUTE] = {"compute", .is_in_wgsl = true, SPIRV(GLCompute, Shader)},
};

const clsl_stage stage_order[CLSL_STAGE_COUNT] = {CLSL_STAGE_VERTEX,
                                                  CLSL_STAGE_TESSELLATION_CONTROL,
                                                  CLSL_STAGE_TESSELLATION_EVALUATION,
                                                  CLSL_STAGE_GEOMETRY,
                                                  CLSL_STAGE_FRAGMENT,
                                                  CLSL_STAGE_COMPUTE};

clsl_stage first_stage(uint32_t stages) {
    const clsl_stage *stage = stage_order;
    while (!(stages & 1u << *stage))
        stage++;
    return *stage;
}

bool feeds_rasteriser(uint32_t stages, clsl_stage stage) {
    for (uint32_t i = CLSL_STAGE_COUNT - 1; stage_order[i] != stage; i--)
        if (stages & 1u << stage_order[i] && stage_table[stage_order[i]].gives_position)
            return false;
    return stage_table[stage].gives_position && !stage_table[stage].gives_vertices;
}

#define STORABLE(in_glsl, in_spirv, in_wgsl)                                                       \
    .is_storable = true, .glsl = (in_glsl), .spirv = SpvImageFormat##in_spirv, .wgsl = (in_wgsl)
#define EXTENDED(in_glsl, in_spirv) STORABLE(in_glsl, in_spirv, 0), .is_extended = true
#define SAMPLED .is_storable = false
#define DEPTH SAMPLED
#define STENCIL SAMPLED
#define BLOCKS SAMPLED
#define FORMAT(id, keyword, scalar, channels, bytes, vulkan, ...)                                  \
    [CLSL_FORMAT_##id] = {keyword, CLSL_##scalar, channels, __VA_ARGS__},

const FormatRow format_table[CLSL_FORMAT_COUNT] = {
#include "ir/formats.def"
};

#define SHAPE(id, of, ...) [CLSL_TEXTURE_##id] = {__VA_ARGS__, .plain = CLSL_TEXTURE_##of}

const ShapeRow shape_table[SHAPE_COUNT] = {
    SHAPE(2D, 2D, 2, 2, false, false, SpvDim2D, "2D", "2d"),
    SHAPE(2D_ARRAY, 2D_ARRAY, 2, 2, true, false, SpvDim2D, "2DArray", "2d_array"),
    SHAPE(3D, 3D, 3, 3, false, false, SpvDim3D, "3D", "3d"),
    SHAPE(CUBE, CUBE, 3, 2, false, false, SpvDimCube, "Cube", "cube", .is_cube = true),
    SHAPE(CUBE_ARRAY, CUBE_ARRAY, 3, 2, true, false, SpvDimCube, "CubeArray", "cube_array",
          .is_cube = true),
    SHAPE(2D_MULTISAMPLED, 2D, 2, 2, false, false, SpvDim2D, "2DMS", "multisampled_2d",
          .is_multisampled = true),
    SHAPE(2D_SHADOW, 2D, 2, 2, false, true, SpvDim2D, "2DShadow", "depth_2d"),
    SHAPE(2D_ARRAY_SHADOW, 2D_ARRAY, 2, 2, true, true, SpvDim2D, "2DArrayShadow", "depth_2d_array"),
    SHAPE(CUBE_SHADOW, CUBE, 3, 2, false, true, SpvDimCube, "CubeShadow", "depth_cube",
          .is_cube = true),
};

const OutputRow output_table[OUTPUT_KIND_COUNT] = {
    [OUTPUT_POSITION] = {"POSITION", "gl_Position", "@invariant @builtin(position)",
                         SpvBuiltInPosition},
    [OUTPUT_COLOR] = {.name = "COLOR"},
    [OUTPUT_DEPTH] = {"DEPTH", "gl_FragDepth", "@builtin(frag_depth)", SpvBuiltInFragDepth},
    [OUTPUT_POINT_SIZE] = {"POINT-SIZE", "gl_PointSize", NULL, SpvBuiltInPointSize},
    [OUTPUT_CLIP_DISTANCES] = {"CLIP-DISTANCES", "gl_ClipDistance", "@builtin(clip_distances)",
                               SpvBuiltInClipDistance},
    [OUTPUT_TARGET_LAYER] = {"TARGET-LAYER", "gl_Layer", NULL, SpvBuiltInLayer},
};

const PrimitiveRow primitive_table[PRIMITIVE_COUNT] = {
    [PRIMITIVE_POINTS] = {"points", 1, SpvExecutionModeInputPoints, SpvExecutionModeOutputPoints},
    [PRIMITIVE_LINES] = {"lines", 2, .spirv_input = SpvExecutionModeInputLines},
    [PRIMITIVE_TRIANGLES] = {"triangles", 3, .spirv_input = SpvExecutionModeTriangles},
    [PRIMITIVE_QUADS] = {"quads", .spirv_input = SpvExecutionModeQuads},
    [PRIMITIVE_ISOLINES] = {"isolines", .spirv_input = SpvExecutionModeIsolines},
    [PRIMITIVE_LINE_STRIP] = {"line_strip", .spirv_output = SpvExecutionModeOutputLineStrip},
    [PRIMITIVE_TRIANGLE_STRIP] = {"triangle_strip",
                                  .spirv_output = SpvExecutionModeOutputTriangleStrip},
};
