// The table of the IR's operations, which the builder, the analyses and the back ends all read.
#ifndef CLSL_IR_OPERATIONS_H
#define CLSL_IR_OPERATIONS_H

#include "ir/type.h"

typedef enum Op {
    OP_NONE,
#define OP(id, ...) OP_##id,
#include "ir/operations.def"
#undef OP
    OP_COUNT
} Op;

typedef enum Family {
    FAMILY_PLAIN,
    FAMILY_ATOMIC,  // on a place
    FAMILY_TEXTURE, // on a texture or an image
    FAMILY_TRACE    // for the passes that inspect a shader; it reaches no back end
} Family;

// Who must run an operation together.
typedef enum Rule {
    RULE_NONE,
    RULE_DERIVATIVE,
    RULE_SUBGROUP,
    RULE_BARRIER,
    RULE_PATCH,
    RULE_COUNT
} Rule;

// Whether a result may differ between invocations that give the same operands.
typedef enum Varies {
    VARIES_NEVER,
    VARIES_ALWAYS,
    VARIES_BY_SUBGROUP,  // the same within a subgroup
    VARIES_OUTSIDE_PATCH // the same within the patch of a tessellation control shader
} Varies;

// An operation on a texture or image has those that it is given in this order.
typedef enum TextureOperand {
    TEXTURE_COORDINATES,
    TEXTURE_LEVEL,
    TEXTURE_BIAS,
    TEXTURE_DDX,
    TEXTURE_DDY,
    TEXTURE_COMPARE,
    TEXTURE_OFFSET,    // constant
    TEXTURE_COMPONENT, // constant; OP_GATHER has it or TEXTURE_COMPARE
    TEXTURE_VALUE,
    TEXTURE_SAMPLE,  // of a multisampled texture, in place of TEXTURE_LEVEL
    TEXTURE_ELEMENT, // of an array of textures or images
    TEXTURE_SAMPLER, // of a separate texture: a constant whose `variable` is the sampler
    TEXTURE_SAMPLER_ELEMENT,
    TEXTURE_OPERAND_COUNT
} TextureOperand;

// Marks a SPIR-V spelling as an instruction of GLSL.std.450.
enum { SPIRV_EXTENDED = 1 << 16 };

typedef struct Operation {
    const char *name;

    // A letter an operand, a colon, and a letter for the result; null where ir.h says what they
    // are. Capitals are scalars or vectors, all of one size, and of one type if they are one
    // letter: F floats, I integers, N either, U unsigned, B booleans, A any. M is a square matrix.
    // The rest are exact: f i u b for scalars, 2 3 4 for float vectors, v an :ivec3, q a :uvec4,
    // and - for none.
    const char *signature;
    bool needs_vectors; // its capitals are no scalars

    Family family;
    TypeKind resource;           // of FAMILY_TEXTURE
    uint16_t required, optional; // likewise: a bit for each TextureOperand

    uint32_t stages;   // 0 for all
    uint32_t features; // clsl_feature
    Rule rule;
    Varies varies;
    bool has_uniform_offset; // its second operand is under the rule too
    bool effect;             // does more than compute a value

    // How its result changes, as a form in terms of the operands a, b and c, their tangents da, db
    // and dc, and the result r. The operators are rows' names, whose scalars become vectors where
    // they meet one, and these:
    //   (again x...)           this operation on other operands
    //   (if da x y)            X if the first operand may change at all, and else Y
    //   (let letter x y)       Y, in which the letter stands for X
    //   (by-each-column a da)  the sum of the determinants of A with one column from DA
    // Only + - select and if may take a tangent and not be linear in it. With no rule, an operation
    // from floats to floats cannot be differentiated, unless it is piecewise constant.
    const char *tangent;
    bool is_piecewise_constant;

    // An operation is not defined for a scalar that has no spelling while another has.
    uint32_t spirv[SCALAR_COUNT]; // by the scalar of the first operand, or of an atomic's result
    uint32_t spirv_builtin;       // the variable that an operation without operands reads
    const char *glsl;             // a function, an operator or a variable
    const char *glsl_vector;      // the function, where GLSL's operator takes no vectors
    const char *wgsl;             // a function, an operator or a @builtin
} Operation;

extern const Operation operations[OP_COUNT];

// The type that a letter of a signature stands for, if its first capital stands for GENERIC.
const Type *signature_type(char letter, const Type *generic);

#endif
