// The printer that GLSL and WGSL share. A Dialect supplies what differs between them.
#ifndef CLSL_TEXT_WRITER_H
#define CLSL_TEXT_WRITER_H

#include "link/link.h"
#include "text/lines.h"
#include "text/names.h"
#include "text/plan.h"

// How loosely an expression holds together. Both targets get WGSL's rules, the stricter: bit
// operators mix with nothing, && not with ||, and comparisons do not chain.
typedef enum Level {
    LEVEL_PRIMARY,
    LEVEL_UNARY,
    LEVEL_PRODUCT,
    LEVEL_SUM,
    LEVEL_BITS,
    LEVEL_COMPARISON,
    LEVEL_LOGIC,
    LEVEL_CHOICE
} Level;

typedef struct Code {
    const char *text;
    Level level;
    const char *symbol; // the outermost infix operator, or null
} Code;

typedef struct Writer Writer;

typedef struct Dialect {
    const char *name, *keywords, *builtins;
    const char *test_start, *test_end; // around the test of an if or a while
    const char *loop_start, *block_start, *block_end;
    bool block_repeats; // unless it ends in a break
    const char *field_end, *struct_end;
    uint32_t deepest_statement;
    Spreads *spreads;

    const char *(*type)(Writer *, const Type *); // any but a struct
    const char *(*declarator)(Writer *, const char *name, const Type *);
    // Without its semicolon. VALUE may be null.
    const char *(*binding)(Writer *, const char *name, const Type *, bool varies,
                           const char *value);
    Code (*float_constant)(Writer *, float);
    Code (*zero)(Writer *, const Type *); // of a matrix, array or struct
    Code (*load)(Writer *, const Instr *);
    const char *(*store)(Writer *, const Instr *);
    Code (*call)(Writer *, const Instr *);
    Code (*operation)(Writer *, const Instr *);
    // False for an operation that is an expression.
    bool (*operation_statement)(Writer *, const Instr *);
    void (*open_function)(Writer *, const Function *);
    void (*leave_shader)(Writer *, const Instr *, bool at_end);
} Dialect;

typedef struct Record {
    const char *name; // once it has been declared
    const char **fields;
    const char *zero; // the constant that GLSL has for a large one
} Record;

// One of the program's slots, as this stage sees it.
typedef struct Global {
    const Slot *slot;
    const char *name; // null if the stage does not declare it
    clsl_access access;
} Global;

typedef LIST(Global *) Members;

struct Writer {
    const Dialect *dialect;
    const Linked *linked;
    const LinkedStage *stage;
    const Shader *shader;
    Diagnostics *diagnostics;
    bool refused;
    Arena *arena; // scratch

    Lines directives, types, declarations, helpers, code; // the text, in this order
    Names names, type_names;
    Record *records;             // by Type.id
    Global *globals;             // as in Linked.slots
    const char **inputs;         // by Variable.id
    const char **function_names; // by Function.id
    Plan **plans;

    const Function *function; // being written
    Plan *plan;
    const Instr *innermost; // loop or block
    uint32_t nesting;       // of statements, as Tint counts it: two for braces, one for an else if
};

// writer.c

void start_writer(Writer *w, const Dialect *dialect, const Linked *linked, clsl_stage stage,
                  Arena *scratch, Diagnostics *diagnostics);
void write_functions(Writer *w);
clsl_code finish_writer(const Writer *w, Arena *arena);

const char *print(Writer *w, const char *format, ...) __attribute__((format(printf, 2, 3)));
#define LINE(w, section, ...) add_line(&(w)->section, print(w, __VA_ARGS__))

// Adds an item to a list with commas.
void add_item(Text *list, const char *item);

// Says that the target has no WHAT, unless something has been refused already.
void refuse_lack(Writer *w, const Syntax *form, const char *what);

// Declares a struct when it is first named.
const char *spell_type(Writer *w, const Type *type);
const char *spell_field(Writer *w, const Type *type, uint32_t index);
const char *spell_variable(const Writer *w, const Variable *variable);
const clsl_binding *binding_of(const Writer *w, const Global *global);
const char *default_text(Writer *w, const Global *constant);

// Whether the stage declares a global of this storage with at least this access.
bool stage_has(const Writer *w, Storage storage, clsl_access access);

// Those of the push constants, or of the uniform buffer bindings[INDEX], in order of offset.
Members block_members(Writer *w, clsl_uniform_kind kind, uint32_t index);

static inline Global *global_of(const Writer *w, const Variable *variable) {
    return &w->globals[w->linked->slot_of[variable->id]];
}

static inline bool stage_uses(const Writer *w, Op op) {
    return w->plans[w->shader->entry->id]->uses[op];
}

static inline Step *step_of(const Writer *w, const Instr *instr) {
    return &w->plan->steps[instr->id];
}

static inline bool is_inline(const Writer *w, const Instr *value) {
    return !is_constant(value) && step_of(w, value)->treatment == TREAT_INLINE;
}

static inline bool is_atomic(const Instr *instr) {
    return instr->kind == INSTR_OPERATION && instr->op >= OP_ATOMIC_INCF &&
           instr->op <= OP_ATOMIC_COMPARE_EXCHANGE;
}

// expressions.c

enum { MOST_SPELT_OPERANDS = 3 };

static inline Code primary(const char *text) {
    return (Code){.text = text};
}

// A use of a value, and the code that computes one.
Code value_code(Writer *w, const Instr *value);
Code instr_code(Writer *w, const Instr *instr);

const char *value_text(Writer *w, const Instr *value);
const char *tight(Writer *w, Code code, Level loosest); // in parentheses if it is looser
const char *argument(Writer *w, Code code);
const char *arguments(Writer *w, const Instr *instr, uint32_t first);
void add_operand(Writer *w, Text *list, const Instr *instr, TextureOperand which); // if it has it
const char *part_text(Writer *w, const char *whole, const Type *type, uint32_t index);
const char *part_of(Writer *w, const Instr *value, uint32_t index);
const char *index_text(Writer *w, const char *whole, const Type *type, const Instr *index);
const char *place_text(Writer *w, const Instr *instr);
const char *assignment(Writer *w, const char *place, const Instr *value);
const char *non_finite_bits(float value);
Code number_code(Writer *w, float value);
Code scalar_code(Writer *w, clsl_scalar scalar, uint32_t bits);
Code zero_code(Writer *w, const Type *type);
Code applied(Writer *w, const char *function, const char *arguments);
Code infix(Writer *w, Code left, const char *symbol, Code right);
Code negated_test(Writer *w, const Instr *test);

// An operand of an operation, as a scalar if it is one that was spread and the targets allow that.
Code operand_code(Writer *w, const Instr *instr, uint32_t index);

// An operation, by its SPELLING in the table of built-ins.
Code spelt_operation(Writer *w, const Instr *instr, const char *spelling, const Code *operands);

// statements.c

const char *name_local(Writer *w, const Variable *variable);
const char *name_value(Writer *w, const Instr *value);
void write_binding(Writer *w, const Instr *value, const char *text);
void write_body(Writer *w, const Function *function);

#endif
