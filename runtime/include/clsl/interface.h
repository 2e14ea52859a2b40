// A compiled program as plain data: its code, and what must be bound where to run it.
// Whoever hands out one of these owns everything that it points to. Names are UTF-8, spelled as
// Lisp holds them, so a uniform typed as `light-dir` is "LIGHT-DIR".
#ifndef CLSL_INTERFACE_H
#define CLSL_INTERFACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// In pipeline order. A set of stages is a mask of 1u << stage.
typedef enum clsl_stage {
    CLSL_STAGE_VERTEX,
    CLSL_STAGE_TESSELLATION_CONTROL,
    CLSL_STAGE_TESSELLATION_EVALUATION,
    CLSL_STAGE_GEOMETRY,
    CLSL_STAGE_FRAGMENT,
    CLSL_STAGE_COMPUTE,
    CLSL_STAGE_COUNT
} clsl_stage;

typedef enum clsl_target {
    CLSL_TARGET_VULKAN,
    CLSL_TARGET_GLSL, // Vulkan's
    CLSL_TARGET_WGSL,
    CLSL_TARGET_MSL,
    CLSL_TARGET_HLSL,
    CLSL_TARGET_GLSL_ES,
    CLSL_TARGET_OPENGL
} clsl_target;

// How resources are numbered: in the target's own way, or as SDL's GPU interface demands. SDL binds
// each stage apart, so its interface lists a binding and its uniforms once for each stage.
typedef enum clsl_convention { CLSL_CONVENTION_NATIVE, CLSL_CONVENTION_SDL } clsl_convention;

// Each takes four bytes; a bool is 0 or 1.
typedef enum clsl_scalar { CLSL_BOOL, CLSL_INT, CLSL_UINT, CLSL_FLOAT } clsl_scalar;

typedef enum clsl_shape {
    CLSL_SHAPE_SCALAR,
    CLSL_SHAPE_VECTOR,
    CLSL_SHAPE_MATRIX,
    CLSL_SHAPE_ARRAY,
    CLSL_SHAPE_STRUCT
} clsl_shape;

typedef struct clsl_layout clsl_layout;

typedef struct clsl_field {
    const char *name;
    uint32_t offset;
    const clsl_layout *layout;
} clsl_field;

// A type, and where its parts lie in memory. A vector is `count` scalars, a matrix `count` column
// vectors and an array `count` elements, each an `element` that starts `stride` bytes after the
// last.
struct clsl_layout {
    clsl_shape shape;
    clsl_scalar scalar; // of a scalar, vector or matrix
    const char *name;   // as a shader writes the type: ":VEC3", "(:ARRAY :FLOAT 4)", "LIGHT"
    uint32_t size;      // an array of any length counts as empty
    uint32_t alignment;
    uint32_t count; // elements or fields; 0 for an array of any length
    uint32_t stride;
    const clsl_layout *element;
    const clsl_field *fields;
    const char *const *members; // of an enum, which is a CLSL_INT: the name of each value
    uint32_t member_count;
};

typedef enum clsl_texture_shape {
    CLSL_TEXTURE_2D,
    CLSL_TEXTURE_2D_ARRAY,
    CLSL_TEXTURE_3D,
    CLSL_TEXTURE_CUBE,
    CLSL_TEXTURE_2D_SHADOW,
    CLSL_TEXTURE_2D_MULTISAMPLED,
    CLSL_TEXTURE_CUBE_ARRAY,
    CLSL_TEXTURE_2D_ARRAY_SHADOW,
    CLSL_TEXTURE_CUBE_SHADOW
} clsl_texture_shape;

typedef enum clsl_format {
    CLSL_FORMAT_RGBA8,
    CLSL_FORMAT_RGBA16F,
    CLSL_FORMAT_RGBA32F,
    CLSL_FORMAT_R32F,
    CLSL_FORMAT_R32I,
    CLSL_FORMAT_R32UI,
    CLSL_FORMAT_RGBA32I,
    CLSL_FORMAT_RGBA32UI,
    CLSL_FORMAT_SRGBA8,   // not for a storage image
    CLSL_FORMAT_DEPTH32F, // nor is this
    CLSL_FORMAT_R8,
    CLSL_FORMAT_RG8,
    CLSL_FORMAT_RG16F,
    CLSL_FORMAT_R11G11B10,
    // The rest are not for a storage image. Writing or reading this one leaves its stencil out.
    CLSL_FORMAT_DEPTH32F_STENCIL8,
    // Compressed, in blocks of 4 by 4 texels. These can be neither drawn into nor given mipmaps
    // by clsl.
    CLSL_FORMAT_BC1,
    CLSL_FORMAT_BC1_SRGB,
    CLSL_FORMAT_BC2,
    CLSL_FORMAT_BC2_SRGB,
    CLSL_FORMAT_BC3,
    CLSL_FORMAT_BC3_SRGB,
    CLSL_FORMAT_BC4,
    CLSL_FORMAT_BC4_SIGNED,
    CLSL_FORMAT_BC5,
    CLSL_FORMAT_BC5_SIGNED,
    CLSL_FORMAT_BC6H,
    CLSL_FORMAT_BC6H_SIGNED,
    CLSL_FORMAT_BC7,
    CLSL_FORMAT_BC7_SRGB,
    CLSL_FORMAT_COUNT // grows with later versions
} clsl_format;

typedef enum clsl_access { CLSL_READ = 1, CLSL_WRITE = 2, CLSL_READ_WRITE = 3 } clsl_access;

typedef enum clsl_binding_kind {
    CLSL_BINDING_UNIFORM_BUFFER,
    CLSL_BINDING_STORAGE_BUFFER,
    CLSL_BINDING_TEXTURE, // with its sampler, except in WGSL, MSL and HLSL
    CLSL_BINDING_IMAGE,
    CLSL_BINDING_SAMPLER, // a :SAMPLER; in those three, also that of a CLSL_BINDING_TEXTURE just
                          // before it
    CLSL_BINDING_SEPARATE_TEXTURE // without a sampler
} clsl_binding_kind;

typedef struct clsl_binding {
    clsl_binding_kind kind;
    uint32_t set;     // HLSL's space; 0 for MSL and OpenGL
    uint32_t binding; // in MSL, HLSL and OpenGL, each kind of register or unit is counted apart
    uint32_t stages;
    uint32_t size;            // of a buffer: the least number of bytes that it must hold
    clsl_access access;       // of a storage buffer or image
    clsl_texture_shape shape; // of a texture or image; a sampler that compares has a shadow's
    clsl_format format;       // of an image
    clsl_scalar scalar;       // that reading a texture gives
    bool is_array;            // of textures, images or samplers
    uint32_t count;           // of such an array; 0 for one of any length
    const char *name;         // of the block or uniform in OpenGL's or GLSL ES's code; else null
    uint32_t slot; // for SDL: what the call that binds or pushes this kind of thing takes
} clsl_binding;

typedef enum clsl_uniform_kind {
    CLSL_UNIFORM_VALUE,    // `offset` bytes into the uniform buffer bindings[index]
    CLSL_UNIFORM_PUSH,     // `offset` bytes into the push constants
    CLSL_UNIFORM_CONSTANT, // the specialisation constant whose id is `index`
    CLSL_UNIFORM_RESOURCE  // the whole of bindings[index]: a storage buffer, texture, image or
                           // sampler
} clsl_uniform_kind;

typedef struct clsl_uniform {
    const char *name;
    clsl_uniform_kind kind;
    uint32_t index;
    uint32_t offset;
    uint32_t stages;
    const clsl_layout *layout; // null for a texture, image or sampler
    const void *default_value; // layout->size bytes, or null
} clsl_uniform;

typedef enum clsl_control_kind {
    CLSL_CONTROL_NONE,
    CLSL_CONTROL_SLIDER, // one for each component
    CLSL_CONTROL_COLOR,
    CLSL_CONTROL_CHECK_BOX
} clsl_control_kind;

// How a uniform asks to be offered to a user, by :range or :color.
typedef struct clsl_control {
    clsl_control_kind kind;
    double low, high;
} clsl_control;

// An input of the first stage or an output of the last. A matrix takes a location a column, and an
// array one an element. Fragment outputs are named by their location: "COLOR-0".
typedef struct clsl_attribute {
    const char *name;
    uint32_t location;
    const clsl_layout *layout; // without padding
} clsl_attribute;

// What the code asks of a device beyond the least that Vulkan 1.3 guarantees.
typedef enum clsl_feature {
    CLSL_FEATURE_TESSELLATION = 1 << 0,
    CLSL_FEATURE_GEOMETRY = 1 << 1,        // that stage, or (primitive-id) in a fragment shader
    CLSL_FEATURE_VERTEX_STORES = 1 << 2,   // a writable resource before the rasteriser
    CLSL_FEATURE_FRAGMENT_STORES = 1 << 3, // a writable resource in a fragment shader
    CLSL_FEATURE_SUBGROUP_VOTE = 1 << 4,
    CLSL_FEATURE_SUBGROUP_ARITHMETIC = 1 << 5,
    CLSL_FEATURE_SUBGROUP_BALLOT = 1 << 6,
    CLSL_FEATURE_SUBGROUP_SHUFFLE = 1 << 7,
    CLSL_FEATURE_SUBGROUP_SHUFFLE_RELATIVE = 1 << 8,
    CLSL_FEATURE_SUBGROUP_QUAD = 1 << 9,
    CLSL_FEATURE_CUBE_ARRAYS = 1 << 10,
    CLSL_FEATURE_UNBOUNDED_ARRAYS = 1 << 11, // of textures, images or samplers
    // An array of textures or samplers, or of images, has an index that is not constant; and one
    // that may differ between the invocations of a draw or a workgroup.
    CLSL_FEATURE_DYNAMIC_TEXTURE_INDEX = 1 << 12,
    CLSL_FEATURE_DYNAMIC_IMAGE_INDEX = 1 << 13,
    CLSL_FEATURE_NON_UNIFORM_TEXTURE_INDEX = 1 << 14,
    CLSL_FEATURE_NON_UNIFORM_IMAGE_INDEX = 1 << 15
} clsl_feature;

typedef struct clsl_interface {
    uint32_t stages;
    uint32_t features;
    uint32_t input_count, output_count, uniform_count, binding_count;
    const clsl_attribute *inputs;
    const clsl_attribute *outputs;
    const clsl_uniform *uniforms;
    const clsl_binding *bindings;
    uint32_t push_size;
    uint32_t push_stages;
    uint32_t workgroup_size[3];
    uint32_t shared_size;       // bytes of shared variables
    uint32_t patch_size;        // vertices that a tessellation control shader takes
    uint32_t geometry_vertices; // vertices that a geometry shader takes: 1, 2 or 3
    bool writes_depth;
    const clsl_control *controls; // one for each uniform
} clsl_interface;

// SPIR-V words for CLSL_TARGET_VULKAN, else text with a final zero that `size` does not count.
typedef struct clsl_code {
    const void *bytes;
    size_t size;
} clsl_code;

typedef struct clsl_compiled {
    clsl_target target;
    clsl_code code[CLSL_STAGE_COUNT]; // empty for a stage that the program lacks
    clsl_interface layout;
    uint32_t version; // of the target, as in clsl_program_desc; 0 for GLSL and WGSL
    clsl_convention convention;
    const char *entry_point; // of every stage: "main", but "main0" in MSL
} clsl_compiled;

#endif
