// What there is to know of each scalar, stage, format, shape of texture and primitive, a row each.
// Code asks a row, and never compares enumerators, so that one may be added anywhere.
#ifndef CLSL_IR_TABLES_H
#define CLSL_IR_TABLES_H

#include <clsl/interface.h>

enum { SCALAR_COUNT = 4 };

typedef struct ScalarRow {
    uint32_t rank; // where two meet, the one of lower rank is converted
    bool is_integer;
    const char *glsl_prefix; // of the types of images
    const char *wgsl, *wgsl_suffix;
    const char *c; // as a buffer holds it
} ScalarRow;

extern const ScalarRow scalar_table[SCALAR_COUNT];

typedef struct StageRow {
    const char *name;    // its keyword, in lower case and without the colon
    bool takes_vertices; // each input is an array, with an element for each incoming vertex
    bool gives_vertices; // and so for each output
    bool gives_position; // it comes before the rasteriser
    bool is_in_wgsl;
    uint32_t features; // clsl_feature
    uint32_t spirv_model, spirv_capability;
} StageRow;

extern const StageRow stage_table[CLSL_STAGE_COUNT];

// Each stage feeds the next that a program has.
extern const clsl_stage stage_order[CLSL_STAGE_COUNT];

static inline const char *stage_name(clsl_stage stage) {
    return stage_table[stage].name;
}

// The earliest of a set of stages that is not empty.
clsl_stage first_stage(uint32_t stages);
// Whether the rasteriser takes the outputs of STAGE, in a program of STAGES.
bool feeds_rasteriser(uint32_t stages, clsl_stage stage);

typedef struct FormatRow {
    const char *name; // its keyword, without the colon
    clsl_scalar scalar;
    uint32_t channels;
    bool is_storable; // a storage image may have it; only then has it spellings
    bool is_extended; // but not on every device, nor in WGSL
    uint32_t spirv;
    const char *glsl, *wgsl;
} FormatRow;

extern const FormatRow format_table[CLSL_FORMAT_COUNT];

typedef struct ShapeRow {
    uint32_t dimensions;      // of a direction or a gradient; a layer is one more coordinate
    uint32_t size_dimensions; // of its size, again without the layers
    bool has_layers, is_shadow;
    uint32_t spirv;
    const char *glsl, *wgsl;
    clsl_texture_shape plain; // of the texture that it reads, which knows nothing of comparing
    bool is_cube, is_multisampled;
} ShapeRow;

enum { SHAPE_COUNT = 9 };
extern const ShapeRow shape_table[SHAPE_COUNT]; // by clsl_texture_shape

typedef enum OutputKind {
    OUTPUT_POSITION,
    OUTPUT_NAMED,
    OUTPUT_COLOR,
    OUTPUT_DEPTH,
    // Only the linker can tell these from named ones.
    OUTPUT_POINT_SIZE,
    OUTPUT_CLIP_DISTANCES,
    OUTPUT_TARGET_LAYER,
    OUTPUT_KIND_COUNT
} OutputKind;

typedef struct OutputRow {
    const char *name;        // as a shader's keyword, without the colon
    const char *glsl, *wgsl; // the variable and the attribute; null unless it is built in
    uint32_t spirv;
} OutputRow;

extern const OutputRow output_table[OUTPUT_KIND_COUNT];

typedef enum Primitive {
    PRIMITIVE_POINTS,
    PRIMITIVE_LINES,
    PRIMITIVE_TRIANGLES,
    PRIMITIVE_QUADS,
    PRIMITIVE_ISOLINES,
    PRIMITIVE_LINE_STRIP,
    PRIMITIVE_TRIANGLE_STRIP,
    PRIMITIVE_COUNT
} Primitive;

typedef struct PrimitiveRow {
    const char *glsl;
    uint32_t vertices;                  // that a geometry shader takes for one
    uint32_t spirv_input, spirv_output; // execution modes
} PrimitiveRow;

extern const PrimitiveRow primitive_table[PRIMITIVE_COUNT];

#endif
