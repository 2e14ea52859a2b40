// The IR: typed functions of instructions in evaluation order, with structured control.
//
// An instruction's value is visible from there to the end of its region, nested regions included.
// Values leave a region through variables. Constants lie in no region and are visible everywhere.
// The checker has already made Lisp's meaning explicit: every conversion is written, scalars are
// made into vectors, indices and divisors are guarded, and local functions are inlined. So each
// operation here is one that every target has, on operands for which it is defined.
//
// Whatever can be worked out from the instructions is marked as derived. analysis/facts.h works it
// out, as often as a pass makes that necessary.
#ifndef CLSL_IR_IR_H
#define CLSL_IR_IR_H

#include "base/text.h"
#include "ir/operations.h"
#include "ir/type.h"

typedef struct Syntax Syntax;
typedef struct Instr Instr;
typedef struct Function Function;

// Gravest first.
typedef enum Severity {
    SEVERITY_ERROR,
    SEVERITY_WARNING,
    SEVERITY_INFO,
    SEVERITY_OFF,
    SEVERITY_COUNT
} Severity;

// How derivatives across the screen are found.
typedef enum Method { METHOD_INHERITED, METHOD_HARDWARE, METHOD_ANALYTIC } Method;

typedef enum Storage {
    STORAGE_LOCAL,
    STORAGE_INPUT,
    STORAGE_PRIVATE, // one for each invocation: a shader variable, or a pass's, which starts as
                     // zero
    // The rest are globals: functions share them, and a program joins those of one name.
    STORAGE_UNIFORM,
    STORAGE_PUSH,
    STORAGE_CONSTANT,
    STORAGE_BUFFER,
    STORAGE_TEXTURE, // or a sampler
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
    uint32_t id; // dense among its function's locals, its shader's inputs, or all the rest

    bool is_in_out; // of a parameter: it is its caller's variable
    bool is_hidden; // of a local: the prelude made it, so reports do not name it

    Interpolation interpolation; // of an input; integers are already flat

    const struct Symbol *symbol; // of a shader variable, since two packages may share its name

    // Of a global.
    clsl_access access;
    clsl_format format;
    int32_t set, binding;          // or UNSPECIFIED
    const uint32_t *default_value; // type->scalars words without padding, or null
    clsl_control control;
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
    INSTR_REFERENCE, // a whole local, for the next call's in-out parameter; no two of them alias
    INSTR_IF,        // `body` or `otherwise`, by the operand
    INSTR_LOOP,      // `body` again and again
    INSTR_BLOCK,     // `body` once
    INSTR_EXIT,      // goes on after `target`, an enclosing loop or block; last in its region
    INSTR_RETURN     // the result if any, or one operand an output of a shader; last in its region
} InstrKind;

// An operation's operands are those of its row's signature. Also:
//   OP_DIVIDE                 a :uint divisor is not zero
//   OP_LOGCOUNT               counts ones
//   OP_CLAMP                  its bounds are in order
//   OP_SHIFT_*                the count is below 32
//   OP_BOTH, OP_EITHER        both operands are already computed: there is no short circuit
//   OP_SELECT                 test, then, else; no matrices; the test a :bool or of their size
//   OP_MATRIX_PRODUCT         matrix by matrix, vector or float, or vector by matrix
//   OP_CONVERT                between :int, :uint and :float of one size; a float is within range
//   OP_GUARD_INDEX            an integer and an :int length: the :uint min(uint(index), length - 1)
//   OP_LENGTH                 the :int length of a place that is an array of any length
//   OP_INPUT_POSITION         a back end keeps the index below Shader.incoming_vertices
//   OP_EMIT_VERTEX            one operand an output of the shader; only in the entry function
//   OP_WORKGROUP_UNIFORM_LOAD a shared place, of any type
//   atomics                   a place, then the values; an image's path is its element, if it
//                             is one of an array, and then the texel
//   OP_NON_UNIFORM            its operand, as an index of textures that may differ within a draw
//   OP_SEED                   its first operand, to be changed along the directions that follow it
//   OP_TANGENT                how a value changes, given a seed of the same region and the
//                             constant number of a direction
//   OP_SCALE                  a product that is zero if its first operand is, whatever the second.
//                             These three reach no back end: see passes/derivatives/
//   textures and images       `variable`, and the operands that ir/textures.h describes
//   traces                    a :bool that says whether Lisp would have evaluated the site's form,
//                             and then data: what OP_PRINT was given, if that is data; the values
//                             that the form of an OP_TRACE gave; or what the variable or place
//                             that the form of an OP_TRACE_PLACE names is holding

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

typedef struct Construct {
    Instr *body, *otherwise;
    bool is_reached; // only while building: it lies in a region

    // Derived.
    uint32_t exit_count; // of the exits whose target it is, which the builder also keeps
    uint32_t last_id;    // of the instructions inside
    bool falls_through;  // control may reach the next instruction
} Construct;

struct Instr {
    InstrKind kind : 8;
    Op op : 10;
    Method method : 2;     // of a derivative, or of those that a call leads to
    Severity severity : 4; // with which an operation's rule is enforced here
    bool is_literal : 1;   // a float constant that the user wrote, and that nothing needs constant
    bool is_reference : 1; // only while checking: a resource, which is not read; its operand,
                           // if it has one, is its index in an array of textures
    bool is_decided : 1;   // only while checking: a :bool that chooses an arm when compiling
    bool is_precise : 1;   // float arithmetic that no target may regroup, or fuse with another
    bool is_exact : 1;     // only while checking: an integer literal, or arithmetic on those alone
    bool is_natural : 1;   // only while checking: a :uint that the user has asked for
    bool was_negative : 1; // only while checking: a :uint constant that was a negative :int
    uint16_t path_length;
    uint16_t texture_operands; // a bit for each TextureOperand present, in that order
    uint32_t id;               // not for constants; derived: it rises in the order of evaluation
    uint32_t operand_count;
    const Type *type; // null if it gives no value
    union {
        Instr *next;
        struct LargeInteger *large; // of an exact constant, if it needs more than its 32 bits
    };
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
        const struct Place *place;     // likewise, of a reference that is an operator's operand
    };
    Instr *operands[];
};

// What running an instruction or a function involves, besides computing a value from its operands
// and assigning locals. analysis/effects.h works them out.
typedef enum Effect {
    EFFECT_WRITES = 1 << 0,           // changes what outlives its function, or waits for others
    EFFECT_PRINTS = 1 << 1,           // only in traced code
    EFFECT_READS_MEMORY = 1 << 2,     // a buffer, an image, or a shared or private variable
    EFFECT_USES_WRITABLE = 1 << 3,    // of those, one that the shader may also write
    EFFECT_READS_OUTSIDE = 1 << 4,    // declares a global, or depends on the stage
    EFFECT_NEEDS_NEIGHBOURS = 1 << 5, // is under a rule, in some stage
    EFFECT_DIFFERENTIATES = 1 << 6,   // has work for passes/derivatives/
    EFFECT_MAY_BREAK_RULE = 1 << 7    // not all that is under one is a derivative that all reach
} Effect;

typedef uint32_t Effects;

// A local that is neither assigned nor indexed is only a name for its first value.
typedef struct LocalFacts {
    bool assigned;       // it is stored into, or referred to
    bool indexed;        // some path into it is not constant
    uint32_t last_store; // that instruction's id
} LocalFacts;

// Of a function's own instructions. Only its effects take in those of its callees.
typedef struct Facts {
    LocalFacts *locals; // by Variable.id
    LIST(const Instr *) calls;
    uint32_t stages, features;
    Effects effects;
    bool has_far_exit; // one that leaves more than the innermost loop or block
} Facts;

struct Function {
    const char *name; // specialisations share one
    const char *doc;  // or null
    uint32_t id;      // dense among all functions; a clone has its original's
    bool is_helper;   // made for a built-in, and as pure as one
    bool is_clone;
    const Function *source; // the front end's own, if differentiation made this one from it
    const char *tangent;    // of a helper: a rule as an operation has, in place of its body's
    const Type *result;
    uint32_t parameter_count; // they are the first locals
    LIST(Variable *) locals;
    LIST(const Variable *) globals; // that its lambda list declares
    Instr *body;                    // never runs off its end
    uint32_t instr_count;           // every id is below it
    Facts facts;                    // derived
};

typedef enum Spacing { SPACING_EQUAL, SPACING_FRACTIONAL_EVEN, SPACING_FRACTIONAL_ODD } Spacing;

typedef struct StageOptions {
    uint32_t workgroup_size[3];
    uint32_t patch_size;
    uint32_t vertices; // made by a tessellation control shader, or at most by a geometry one
    Primitive input;   // of a geometry shader, or the tessellation domain
    Primitive output;
    Spacing spacing;
    bool clockwise;
    bool tests_early; // depth and stencil are tested before the fragment shader runs
} StageOptions;

// Colours come first, in the order of their attachments.
typedef struct Output {
    OutputKind kind;
    const char *name; // of an OUTPUT_NAMED, and of those that the linker makes from one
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
    LIST(Variable *) privates;
    const Function *entry;
    LIST(const Function *) functions; // callees before callers, so the entry is last
    LIST(const Variable *) globals; // declared anywhere, used or not; those of one name may differ
    uint32_t features;
    Severity relaxed[RULE_COUNT]; // the gravest relaxed finding, or SEVERITY_ERROR for none
} Shader;

static inline bool is_constant(const Instr *value) {
    return value->kind == INSTR_CONSTANT;
}

static inline bool is_local(const Variable *variable) {
    return variable->storage == STORAGE_LOCAL;
}

static inline bool is_global(const Variable *variable) {
    return !is_local(variable) && variable->storage != STORAGE_INPUT &&
           variable->storage != STORAGE_PRIVATE;
}

static inline bool is_construct(const Instr *instr) {
    return instr->kind == INSTR_IF || instr->kind == INSTR_LOOP || instr->kind == INSTR_BLOCK;
}

static inline bool is_jump(const Instr *instr) {
    return instr->kind == INSTR_EXIT || instr->kind == INSTR_RETURN;
}

// Whether an instruction is of a kind that never gives a value.
static inline bool is_statement(const Instr *instr) {
    return is_construct(instr) || is_jump(instr) || instr->kind == INSTR_DECLARE ||
           instr->kind == INSTR_STORE;
}

// Whether an instruction has a `variable`, into which its path leads.
static inline bool has_place(const Instr *instr) {
    return instr->kind == INSTR_LOAD || instr->kind == INSTR_STORE ||
           instr->kind == INSTR_REFERENCE || (instr->kind == INSTR_OPERATION && instr->variable);
}

// A reference counts as both a load and a store.
static inline bool is_read(const Instr *instr) {
    return instr->kind == INSTR_LOAD || instr->kind == INSTR_REFERENCE;
}

static inline bool is_assignment(const Instr *instr) {
    return instr->kind == INSTR_STORE || instr->kind == INSTR_REFERENCE;
}

static inline const LocalFacts *local_facts(const Function *function, const Variable *local) {
    return &function->facts.locals[local->id];
}

static inline const Instr *texture_operand(const Instr *instr, TextureOperand which) {
    unsigned bit = 1u << which;
    if (!(instr->texture_operands & bit))
        return NULL;
    return instr->operands[__builtin_popcount(instr->texture_operands & (bit - 1))];
}

// The last instruction of a region, or null if it is empty.
static inline const Instr *last_of(const Instr *region) {
    while (region && region->next)
        region = region->next;
    return region;
}

static inline bool has_output(const Shader *shader, OutputKind kind) {
    for (uint32_t i = 0; i < shader->outputs.count; i++)
        if (shader->outputs.items[i].kind == kind)
            return true;
    return false;
}

float constant_float(const Instr *constant);

// The type of the part of a variable that an instruction's path leads to.
const Type *place_type(const Instr *instr);

// The rule that an operation is under in a stage.
Rule instr_rule(const Instr *instr, clsl_stage stage);

// Whether it is a derivative, or a read that takes some, whose own method is analytic.
bool is_analytic(const Instr *instr);

// An access's keyword, in lower case and without the colon.
const char *access_name(clsl_access access);

// A severity's, likewise.
const char *severity_name(Severity severity);

void print_function(Text *out, const Function *function);
void print_shader(Text *out, const Shader *shader);

#endif
