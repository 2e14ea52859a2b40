// The words that a user's name must keep clear of in each target.
#include "backend/printer/names.h"

// With what glslang treats as keywords; it takes even a field called length for the method.
const char glsl_keywords[] =
    " EmitStreamVertex EmitVertex EndPrimitive EndStreamPrimitive VULKAN active asm atomic_uint "
    "attribute bool break buffer bvec2 bvec3 bvec4 case cast centroid class coherent common "
    "const continue default defined demote devicecoherent discard dmat2 dmat2x2 dmat2x3 dmat2x4 "
    "dmat3 dmat3x2 dmat3x3 dmat3x4 dmat4 dmat4x2 dmat4x3 dmat4x4 do double dvec2 dvec3 dvec4 "
    "else enum extern external false filter fixed flat float float16_t float32_t float64_t for "
    "fvec2 fvec3 fvec4 goto half highp hvec2 hvec3 hvec4 if in inline inout input int int16_t "
    "int32_t int64_t int8_t interface invariant ivec2 ivec3 ivec4 layout length long lowp main "
    "mat2 mat2x2 mat2x3 mat2x4 mat3 mat3x2 mat3x3 mat3x4 mat4 mat4x2 mat4x3 mat4x4 mediump "
    "namespace noinline nonprivate noperspective out output packed partition patch precise "
    "precision public queuefamilycoherent readonly resource restrict return sample sampler "
    "shadercallcoherent shared short sizeof smooth spirv_by_reference spirv_decorate "
    "spirv_decorate_id spirv_decorate_string spirv_execution_mode spirv_execution_mode_id "
    "spirv_instruction spirv_literal spirv_storage_class spirv_type static struct "
    "subgroupcoherent subroutine superp switch template this true typedef uint uint16_t "
    "uint32_t uint64_t uint8_t uniform union unsigned using uvec2 uvec3 uvec4 varying vec2 vec3 "
    "vec4 void volatile while workgroupcoherent writeonly ";

// All of them, because a function may not redefine one.
const char glsl_builtins[] =
    " abs acos acosh all any asin asinh atan atanh average barrier ceil clamp cos cosh cross "
    "degrees determinant distance dot equal exp exp2 faceforward floor fma fract frexp "
    "ftransform fwidth inverse inversesqrt isinf isnan ldexp log log2 max max3 mid3 min min3 "
    "mix mod modf multiply32x16 noise1 noise2 noise3 noise4 normalize not pack16 pack32 pack64 "
    "pow radians reflect refract round sign sin sinh smoothstep sqrt step tan tanh texture "
    "transpose trunc unpack16 unpack32 unpack8 ";

// Keywords and reserved words.
const char wgsl_keywords[] =
    " NULL Self abstract active alias alignas alignof as asm asm_fragment async attribute auto "
    "await become binding_array break case cast catch class co_await co_return co_yield "
    "coherent column_major common compile compile_fragment concept const const_assert "
    "const_cast consteval constexpr constinit continue continuing crate debugger decltype "
    "default delete demote demote_to_helper diagnostic discard do dynamic_cast else enable enum "
    "explicit export extends extern external fallthrough false filter final finally fn for "
    "friend from fxgroup get goto groupshared highp if impl implements import inline instanceof "
    "interface layout let loop lowp macro macro_rules match mediump meta mod module move mut "
    "mutable namespace new nil noexcept noinline nointerpolation non_coherent noncoherent "
    "noperspective null nullptr of operator override package packoffset partition pass patch "
    "pixelfragment precise precision premerge priv protected pub public readonly ref regardless "
    "register reinterpret_cast require requires resource restrict return self set shared sizeof "
    "smooth snorm static static_assert static_cast std struct subroutine super switch target "
    "template this thread_local throw trait true try type typedef typeid typename typeof union "
    "unless unorm unsafe unsized use using var varying virtual volatile wgsl where while with "
    "writeonly yield ";

// WGSL lets any of its names be hidden, so these are only the ones that clsl writes.
const char wgsl_builtins[] =
    " abs acos all any array asin atan atan2 atomic bitcast bool ceil clamp cos cosh cross "
    "determinant distance dot dpdx dpdy exp f32 floor fract fwidth i32 length log main mat2x2f "
    "mat2x3f mat2x4f mat3x2f mat3x3f mat3x4f mat4x2f mat4x3f mat4x4f max min mix normalize "
    "pack2x16float pack2x16snorm pack2x16unorm pack4x8snorm pack4x8unorm pow r32float r32sint "
    "r32uint read read_write reflect refract rgba16float rgba32float rgba32sint rgba32uint "
    "rgba8unorm round sampler sampler_comparison select sign sin sinh sqrt step storage tan "
    "tanh texture_2d texture_2d_array texture_3d texture_cube texture_cube_array texture_depth_2d "
    "texture_depth_2d_array texture_depth_cube texture_multisampled_2d "
    "texture_storage_2d texture_storage_2d_array texture_storage_3d transpose trunc u32 uniform "
    "unpack2x16float unpack2x16snorm unpack2x16unorm unpack4x8snorm unpack4x8unorm vec2 vec2f "
    "vec2i vec2u vec3 vec3f vec3i vec3u vec4 vec4f vec4i vec4u workgroup write ";
