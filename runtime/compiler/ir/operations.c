#include "ir/operations.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>
#include <string.h>

// The vocabulary of the rows.
#define LISP .reserved = true
#define EFFECT .effect = true
#define VARIES .varies = VARIES_ALWAYS
#define ONLY(stage) (1u << CLSL_STAGE_##stage)
#define STD(name) (SPIRV_EXTENDED | GLSLstd450##name)
#define BY_TYPE(floats, ints, uints)                                                               \
    .spirv = {[CLSL_FLOAT] = (floats), [CLSL_INT] = (ints), [CLSL_UINT] = (uints)}
#define SPIRV(opcode) .spirv = {opcode, opcode, opcode, opcode}
#define TEXT(both) .glsl = (both), .wgsl = (both)
#define SPELT(opcode, in_glsl, in_wgsl) SPIRV(opcode), .glsl = (in_glsl), .wgsl = (in_wgsl)
#define MATH(letters, name, both) .signature = (letters), SPIRV(STD(name)), TEXT(both)
#define COMPARISON(floats, ints, uints, infix, function)                                           \
    .spirv = {0, SpvOp##ints, SpvOp##uints, SpvOp##floats}, TEXT(infix), .glsl_vector = (function)
#define DERIVATIVE(opcode, in_glsl, in_wgsl)                                                       \
    .signature = "F:F", .stages = ONLY(FRAGMENT), .rule = RULE_DERIVATIVE, VARIES,                 \
    SPELT(SpvOp##opcode, in_glsl, in_wgsl)
#define VARIABLE(letters, builtin, in_glsl, in_wgsl)                                               \
    .signature = (letters), .spirv_builtin = SpvBuiltIn##builtin, .glsl = (in_glsl),               \
    .wgsl = (in_wgsl)
#define ATOMIC(ints, uints, in_glsl, in_wgsl)                                                      \
    EFFECT, VARIES, BY_TYPE(0, SpvOpAtomic##ints, SpvOpAtomic##uints), .glsl = (in_glsl),          \
                                                                       .wgsl = (in_wgsl)
#define SUBGROUP(letters, feature, differs, both)                                                  \
    .signature = (letters), .stages = ONLY(FRAGMENT) | ONLY(COMPUTE),                              \
    .features = CLSL_FEATURE_SUBGROUP_##feature, .rule = RULE_SUBGROUP,                            \
    .varies = VARIES_##differs, EFFECT, TEXT(both)
#define GROUP(name) SpvOpGroupNonUniform##name

const Operation operations[OP_COUNT] = {
#define SECTION(title)
#define OP(id, spelling, parameters, line, ...)                                                    \
    [OP_##id] = {.name = (spelling), .usage = (parameters), .doc = (line), __VA_ARGS__},
#include "ir/operations.def"
#undef OP
#undef SECTION
};

Op operation_named(const char *name) {
    for (Op op = OP_NONE + 1; op < OP_COUNT; op++) {
        const char *candidate = operations[op].name;
        if (candidate && *candidate == *name && strcmp(candidate, name) == 0)
            return op;
    }
    return OP_NONE;
}

const char *operation_section(Op op) {
    static const struct {
        Op op;
        const char *title;
    } rows[] = {
#define SECTION(title) {OP_NONE, title},
#define OP(id, ...) {OP_##id, NULL},
#include "ir/operations.def"
#undef OP
#undef SECTION
    };
    const char *title = NULL;
    for (size_t i = 0; rows[i].title || rows[i].op != op; i++)
        title = rows[i].title ? rows[i].title : title;
    return title;
}
