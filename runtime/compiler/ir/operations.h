// The table of built-ins, which the checker, the analysis, the emitters and the help all read.
#ifndef CLSL_IR_OPERATIONS_H
#define CLSL_IR_OPERATIONS_H

#include <clsl/interface.h>

typedef enum Op {
    OP_NONE,
#define SECTION(title)
#define OP(id, ...) OP_##id,
#include "ir/operations.def"
#undef OP
#undef SECTION
    OP_COUNT
} Op;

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

// Marks a SPIR-V spelling as an instruction of GLSL.std.450.
enum { SPIRV_EXTENDED = 1 << 16 };

typedef struct Operation {
    const char *name;  // null for one that only the checker writes
    const char *usage; // what follows the name in a call
    const char *doc;

    // A letter an operand, a colon, and a letter for the result; null where the checker has a
    // routine for the form. Capitals are scalars or vectors, all of one size, over which scalars
    // spread: F floats, I integers, N either, B booleans, U unsigned. M is a square matrix. The
    // rest are exact: f i u b for scalars, 2 3 4 for float vectors, v an :ivec3, q a :uvec4, -
    // none.
    const char *signature;

    uint32_t stages;   // 0 for all
    uint32_t features; // clsl_feature
    Rule rule;
    Varies varies;
    bool reserved; // Common Lisp's own, so no definition may take the name
    bool effect;   // does more than compute a value

    // Spellings. A row without them never reaches the IR, unless ir.h describes it.
    uint32_t spirv[4];       // by the clsl_scalar of the first operand, or of an atomic's result
    uint32_t spirv_builtin;  // the variable that an operation without operands reads
    const char *glsl;        // a function, an operator or a variable
    const char *glsl_vector; // the function, where GLSL's operator takes no vectors
    const char *wgsl;        // a function, an operator or a @builtin
} Operation;

extern const Operation operations[OP_COUNT];

// OP_NONE if no built-in has the name.
Op operation_named(const char *name);

// The heading under which the reference lists a built-in.
const char *operation_section(Op op);

#endif
