// The IR: typed functions of instructions in evaluation order, with structured control.
//
// An instruction's value is visible from there to the end of its region, nested regions included.
// Values leave a region through variables. Constants lie in no region and are visible everywhere.
// The checker has already made Lisp's meaning explicit: every conversion is written, scalars are
// spread, indices and divisors are guarded, and local functions are inlined. So each operation
// here is one that every target has, on operands for which it is defined.
#ifndef CLSL_IR_IR_H
#define CLSL_IR_IR_H

#include "base/text.h"
#include "ir/operations.h"
#include "ir/type.h"

typedef struct Syntax Syntax;
typedef struct Instr Instr;
typedef struct Function Function;

typedef enum Severity {
    SEVERITY_ERROR,
    SEVERITY_WARNING,
    SEVERITY_INFO,
    SEVERITY_OFF,
    SEVERITY_COUNT
} Severity;

typedef enum Storage {
    STORAGE_LOCAL,
    STORAGE_INPUT,
    // The rest are globals: functions share them, and a program joins those of one name.
    STORAGE_UNIFORM,
    STORAGE_PUSH,
    STORAGE_CONSTANT,
    STORAGE_BUFFER,
    STORAGE_TEXTURE,
    STORAGE_IMAGE,
    STORAGE_SHARED
} Storage;

typedef enum Interpolation {
    INTERPOLATION_SMOOTH,
    INTERPOLATION_FLAT,
    INTERPOLATION_NO_PERSPECTIVE
} Interpolation;

enum { UNSPECIFIED = -1 };

typedef struct Variable {
    const char *name; // null for a temporary; locals may share a name
    const Type *type;
    Storage storage;
    uint32_t id; // dense among a function's locals, a shader's inputs, or the compiler's globals

    // Of a local. One that is neither assigned nor indexed is only a name for its first value.
    bool assigned;       // some INSTR_STORE writes it
    bool indexed;        // some path into it is not constant
    uint32_t last_store; // that instruction's id

    Interpolation interpolation; // of an input; integers are already flat

    // Of a global.
    clsl_access access;
    clsl_format format;
    int32_t set, binding;          // or UNSPECIFIED
    const uint32_t *default_value; // type->scalars words without padding, or null
} Variable;

// A place is a variable and a path: the first `path_length` operands, which index its parts in
// turn. An index is a constant :int within range, as a field's always is, or an OP_GUARD_INDEX.
// Only a scalar, vector or matrix of a global is loaded or stored, and only one vertex of an input
// that holds one value a vertex.
typedef enum InstrKind {
    INSTR_CONSTANT,  // a scalar's `bits`; a composite of one constant operand a part; else zero
    INSTR_CONSTRUCT, // one operand a part; a vector may take smaller vectors too, or one scalar
    INSTR_EXTRACT,   // part `index` of the operand
    INSTR_SWIZZLE,   // the `lanes` of a vector, at least two
    INSTR_OPERATION, // `op`: see below
    INSTR_CALL,      // `callee`, with one operand a parameter
    INSTR_DECLARE, // `variable` starts here, as the operand; with none it is stored before any load
    INSTR_LOAD,    // a place
    INSTR_STORE,   // the last operand, into a place
    INSTR_IF,      // `body` or `otherwise`, by the operand
    INSTR_LOOP,    // `body` again and again
    INSTR_BLOCK,   // `body` once
    INSTR_EXIT,    // goes on after `target`, an enclosing loop or block; last in its region
    INSTR_RETURN   // the result if any, or one operand an output of a shader; last in its region
} InstrKind;

// An operation's operands are those of its row's signature, with capitals all of one type. Also:
//   arithmetic, comparisons   two operands of one scalar or vector type; OP_EQUAL and OP_NOT_EQUAL
//                             also take booleans; OP_DIVIDE takes floats, or :uints with no zero
//   OP_LOG, OP_ATAN, OP_FFLOOR and kin   one float operand; OP_EXPT and OP_ANGLE take two
//   OP_LOGCOUNT               counts ones, and gives its operand's type
//   OP_CLAMP                  its bounds are in order
//   OP_SHIFT_*                the count is unsigned, of the same size, and below 32
//   OP_BOTH, OP_EITHER        two booleans or vectors of them, already computed: no short circuit
//   OP_SELECT                 test, then, else; no matrices; the test a :bool or of their size
//   OP_DOT                    two vectors of floats
//   OP_MATRIX_PRODUCT         matrix by matrix, vector or float, or vector by matrix
//   OP_CONVERT                between :int, :uint and :float of one size; a float is within range
//   OP_GUARD_INDEX            an integer and an :int length: the :uint min(uint(index), length - 1)
//   OP_LENGTH                 the :int length of a place that is an array of any length
//   OP_INPUT_POSITION         an :int, which the emitter keeps below Shader.incoming_vertices
//   OP_EMIT_VERTEX            one operand an output of the shader; only in the entry function
//   OP_WORKGROUP_UNIFORM_LOAD a shared place, of any type
//   OP_PRINT, OP_CHECK_FINITE, OP_WATCH   only under inspection: a :bool that says whether Lisp
//                             would have evaluated the form, then its value, if that is data
//   atomics                   a place, then the values; an image's path is the texel
//   textures and images       `variable`, and the operands that texture_operand finds. An array's
//                             layer is the last coordinate, except in gradients, offsets and
//                             OP_TEXTURE_QUERY_LOD. OP_SAMPLE with no level or gradients reads
//                             level 0 outside fragment shaders, and ignores a bias there.
typedef enum TextureOperand {
    TEXTURE_COORDINATES,
    TEXTURE_LEVEL, // OP_SAMPLE's is a float; OP_FETCH and OP_TEXTURE_SIZE always have an :int
    TEXTURE_BIAS,
    TEXTURE_DDX,
    TEXTURE_DDY,
    TEXTURE_COMPARE,
    TEXTURE_OFFSET,    // constant
    TEXTURE_COMPONENT, // constant; OP_GATHER has it or TEXTURE_COMPARE
    TEXTURE_VALUE,     // four components
    TEXTURE_OPERAND_COUNT
} TextureOperand;

// A call that was inlined, remembered for reports.
typedef struct InlinedCall {
    const Syntax *form;
    const char *callee;
    const struct InlinedCall *caller;
} InlinedCall;

typedef struct Site {
    const Syntax *form;
    const InlinedCall *within;
} Site;

// No target can break out of two loops at once, so an exit breaks out of the innermost loop or
// block around it. If that is not its target, it first sets the target's flag, which is cleared
// just before the target starts. After a loop or block, control breaks again if the flag of any
// target in `passing` is set.
typedef struct Construct {
    Instr *body, *otherwise;
    uint32_t last_id;   // of the instructions inside
    bool falls_through; // control may reach the next instruction
    Variable *flag;     // a :bool local with no INSTR_DECLARE, or null
    LIST(Instr *) passing;
} Construct;

struct Instr {
    InstrKind kind : 8;
    Op op : 16;
    Severity severity : 4; // with which an operation's rule is enforced here
    bool is_literal : 1;   // a float constant that the user wrote, and that nothing needs constant
    bool is_reference : 1; // only while checking: a whole resource, which is not read
    uint16_t path_length;
    uint16_t texture_operands; // a bit for each TextureOperand present, in that order
    uint32_t id;               // dense, and rising in the order of evaluation; not for constants
    uint32_t uses;
    uint32_t operand_count;
    const Type *type; // null if it gives no value
    Instr *next;
    Site site;
    union {
        uint32_t bits;
        uint32_t index;
        uint8_t lanes[4];
        Variable *variable;
        const Function *callee;
        Construct *construct;
        Instr *target;
        const struct Closure *closure; // only while checking
    };
    Instr *operands[];
};

struct Function {
    const char *name; // specialisations share one
    const char *doc;  // or null
    uint32_t id;      // dense among the compiler's functions
    bool is_helper;   // made by the checker for a built-in; as pure as one
    const Type *result;
    uint32_t parameter_count; // they are the first locals
    LIST(Variable *) locals;
    Instr *body; // never runs off its end
    uint32_t instr_count;

    // What its own instructions and lambda list use, leaving callees aside.
    LIST(const Instr *) calls;
    LIST(const Variable *) globals;
    uint32_t stages;
    uint32_t features;
};

typedef enum Primitive {
    PRIMITIVE_POINTS,
    PRIMITIVE_LINES,
    PRIMITIVE_TRIANGLES,
    PRIMITIVE_QUADS,
    PRIMITIVE_ISOLINES,
    PRIMITIVE_LINE_STRIP,
    PRIMITIVE_TRIANGLE_STRIP
} Primitive;

typedef enum Spacing { SPACING_EQUAL, SPACING_FRACTIONAL_EVEN, SPACING_FRACTIONAL_ODD } Spacing;

typedef struct StageOptions {
    uint32_t workgroup_size[3];
    uint32_t patch_size;
    uint32_t vertices; // made by a tessellation control shader, or at most by a geometry one
    Primitive input;   // of a geometry shader, or the tessellation domain
    Primitive output;
    Spacing spacing;
    bool clockwise;
} StageOptions;

typedef enum OutputKind { OUTPUT_POSITION, OUTPUT_NAMED, OUTPUT_COLOR, OUTPUT_DEPTH } OutputKind;

// Colours come first, in the order of their attachments.
typedef struct Output {
    OutputKind kind;
    const char *name; // of an OUTPUT_NAMED
    const Type *type; // for one vertex
} Output;

// A shader that has passed every check, with all that it reaches. Inputs and named outputs hold
// no booleans or structs. A tessellation or geometry shader's inputs are arrays, a vertex an
// element.
typedef struct Shader {
    const char *name;
    const Syntax *form;
    clsl_stage stage;
    StageOptions options;
    uint32_t incoming_vertices; // 0 for tessellation evaluation, until the program is linked
    LIST(Variable *) inputs;
    LIST(Output) outputs;
    const Function *entry;
    LIST(const Function *) functions; // callees before callers, so the entry is last
    LIST(const Variable *) globals; // declared anywhere, used or not; those of one name may differ
    uint32_t features;
    Severity relaxed[RULE_COUNT]; // the gravest relaxed finding, or SEVERITY_ERROR for none
} Shader;

static inline bool is_constant(const Instr *value) {
    return value->kind == INSTR_CONSTANT;
}

static inline bool is_global(const Variable *variable) {
    return variable->storage >= STORAGE_UNIFORM;
}

static inline bool is_construct(const Instr *instr) {
    return instr->kind == INSTR_IF || instr->kind == INSTR_LOOP || instr->kind == INSTR_BLOCK;
}

static inline const Instr *texture_operand(const Instr *instr, TextureOperand which) {
    unsigned bit = 1u << which;
    if (!(instr->texture_operands & bit))
        return NULL;
    return instr->operands[__builtin_popcount(instr->texture_operands & (bit - 1))];
}

float constant_float(const Instr *constant);

// The scalar of which a storage image's texels are made.
clsl_scalar format_scalar(clsl_format format);

// The type of the part of a variable that an instruction's path leads to.
const Type *place_type(const Instr *instr);

// The rule that an operation is under in a stage.
Rule instr_rule(const Instr *instr, clsl_stage stage);

// A stage's keyword in lower case, without the colon.
const char *stage_name(clsl_stage stage);

void print_shader(Text *out, const Shader *shader);

// The first promise of this header that a function breaks, or null.
const char *verify_function(const Function *function, Arena *scratch);

#endif
