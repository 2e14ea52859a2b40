#include "ir/operations.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>

// The vocabulary of the rows.
#define EFFECT .effect = true
#define VARIES .varies = VARIES_ALWAYS
#define ONLY(stage) (1u << CLSL_STAGE_##stage)
#define STD(name) (SPIRV_EXTENDED | GLSLstd450##name)
#define BY_TYPE(floats, ints, uints)                                                               \
    .spirv[CLSL_FLOAT] = (floats), .spirv[CLSL_INT] = (ints), .spirv[CLSL_UINT] = (uints)
#define SPIRV(opcode) .spirv = {opcode, opcode, opcode, opcode}
#define OR_BOOLS(opcode) .spirv[CLSL_BOOL] = (opcode)
#define TEXT(both) .glsl = (both), .wgsl = (both)
#define SPELT(opcode, in_glsl, in_wgsl) SPIRV(opcode), .glsl = (in_glsl), .wgsl = (in_wgsl)
#define MATH(name, both) SPIRV(STD(name)), TEXT(both)
#define COMPARISON(floats, ints, uints, infix, function)                                           \
    BY_TYPE(SpvOp##floats, SpvOp##ints, SpvOp##uints), TEXT(infix), .glsl_vector = (function)
#define DERIVATIVE(opcode, in_glsl, in_wgsl)                                                       \
    .stages = ONLY(FRAGMENT), .rule = RULE_DERIVATIVE, VARIES,                                     \
    SPELT(SpvOp##opcode, in_glsl, in_wgsl)
#define VARIABLE(builtin, in_glsl, in_wgsl)                                                        \
    .spirv_builtin = SpvBuiltIn##builtin, .glsl = (in_glsl), .wgsl = (in_wgsl)
#define ATOMIC(ints, uints, in_glsl, in_wgsl)                                                      \
    .family = FAMILY_ATOMIC, EFFECT, VARIES, BY_TYPE(0, SpvOpAtomic##ints, SpvOpAtomic##uints),    \
    .glsl = (in_glsl), .wgsl = (in_wgsl)
#define SUBGROUP(feature, differs, both)                                                           \
    .stages = ONLY(FRAGMENT) | ONLY(COMPUTE), .features = CLSL_FEATURE_SUBGROUP_##feature,         \
    .rule = RULE_SUBGROUP, .varies = VARIES_##differs, EFFECT, TEXT(both)
#define GROUP(name) SpvOpGroupNonUniform##name
#define VECTORS .needs_vectors = true
#define TANGENT(rule) .tangent = (rule)
#define STEPS .is_piecewise_constant = true
#define TRACE .family = FAMILY_TRACE
#define HAS(operand) (1u << TEXTURE_##operand)
#define TEXTURE(must, may)                                                                         \
    .family = FAMILY_TEXTURE, .resource = TYPE_TEXTURE, .required = (must),                        \
    .optional = (may) | HAS(ELEMENT)
#define SAMPLERS (HAS(SAMPLER) | HAS(SAMPLER_ELEMENT))
#define IMAGE(must)                                                                                \
    .family = FAMILY_TEXTURE, .resource = TYPE_IMAGE, .required = (must), .optional = HAS(ELEMENT)

const Operation operations[OP_COUNT] = {
#define OP(id, spelling, letters, ...)                                                             \
    [OP_##id] = {.name = (spelling), .signature = (letters), __VA_ARGS__},
#include "ir/operations.def"
#undef OP
};

const Type *signature_type(char letter, const Type *generic) {
    switch (letter) {
    case 'F': return with_scalar(generic, CLSL_FLOAT);
    case 'B': return with_scalar(generic, CLSL_BOOL);
    case 'U': return with_scalar(generic, CLSL_UINT);
    case 'f': return type_scalar(CLSL_FLOAT);
    case 'i': return type_scalar(CLSL_INT);
    case 'u': return type_scalar(CLSL_UINT);
    case 'b': return type_scalar(CLSL_BOOL);
    case '2':
    case '3':
    case '4': return type_vector(CLSL_FLOAT, (uint32_t)(letter - '0'));
    case 'v': return type_vector(CLSL_INT, 3);
    case 'q': return type_vector(CLSL_UINT, 4);
    case '-': return NULL;
    default: return generic;
    }
}
