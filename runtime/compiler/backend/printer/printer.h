// The printer that GLSL and WGSL share. A Dialect supplies what differs between them.
#ifndef CLSL_BACKEND_PRINTER_PRINTER_H
#define CLSL_BACKEND_PRINTER_PRINTER_H

#include "backend/backend.h"
#include "backend/printer/lines.h"
#include "backend/printer/names.h"
#include "backend/printer/schedule.h"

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

typedef struct Printer Printer;

typedef struct Dialect {
    const char *name, *keywords, *builtins;
    const char *test_start, *test_end; // around the test of an if or a while
    const char *loop_start, *block_start, *block_end;
    bool block_repeats; // unless it ends in a break
    bool has_pointers;  // for in-out parameters
    const char *field_end, *struct_end;
    uint32_t deepest_statement;
    RepeatsOperands *repeats_operands;

    const char *(*type)(Printer *, const Type *); // any but a struct
    const char *(*declarator)(Printer *, const char *name, const Type *);
    // Without its semicolon. VALUE may be null.
    const char *(*binding)(Printer *, const char *name, const Type *, bool varies,
                           const char *value);
    Code (*float_constant)(Printer *, float);
    Code (*zero)(Printer *, const Type *); // of a matrix, array or struct
    Code (*load)(Printer *, const Instr *);
    const char *(*store)(Printer *, const Instr *);
    Code (*call)(Printer *, const Instr *);
    Code (*operation)(Printer *, const Instr *);
    // False for an operation that is an expression.
    bool (*operation_statement)(Printer *, const Instr *);
    void (*open_function)(Printer *, const Function *);
    void (*leave_shader)(Printer *, const Instr *, bool at_end);
} Dialect;

typedef struct Record {
    const char *name; // once it has been declared
    const char **fields;
    const char *zero; // the constant that GLSL has for a large one
} Record;

// One of the program's globals, as this stage sees it.
typedef struct Global {
    const JoinedGlobal *joined;
    const char *name; // null if the stage does not declare it
    clsl_access access;
} Global;

typedef LIST(Global *) Members;

struct Printer {
    const Dialect *dialect;
    const Linked *linked;
    const LinkedStage *stage;
    const Shader *shader;
    Diagnostics *diagnostics;
    bool refused;
    Arena *arena; // scratch

    Lines directives, types, declarations, helpers, code; // the text, in this order
    Names names, type_names;
    Record *records;                 // by Type.id
    Global *globals;                 // as in Linked.globals
    const char **inputs, **privates; // by Variable.id
    const char **function_names;     // by Function.id
    Schedule **schedules;

    const Function *function; // being written
    Schedule *schedule;

    uint32_t nesting; // of statements, as Tint counts it: two for braces, one for an else if
};

// printer.c

void start_printer(Printer *p, const Dialect *dialect, const Linked *linked, clsl_stage stage,
                   Arena *scratch, Diagnostics *diagnostics);
void write_functions(Printer *p);
clsl_code finish_printer(const Printer *p, Arena *arena);

const char *print(Printer *p, const char *format, ...) __attribute__((format(printf, 2, 3)));
#define LINE(p, section, ...) add_line(&(p)->section, print(p, __VA_ARGS__))

// Adds an item to a list with commas.
void add_item(Text *list, const char *item);

// Says that the target has no WHAT, unless something has been refused already.
void refuse_lack(Printer *p, const Syntax *form, const char *what);

// Declares a struct when it is first named.
const char *spell_type(Printer *p, const Type *type);
const char *spell_field(Printer *p, const Type *type, uint32_t index);
const char *spell_variable(const Printer *p, const Variable *variable);
const clsl_binding *binding_of(const Printer *p, const Global *global);
const char *default_text(Printer *p, const Global *constant);

// Whether the stage declares a global of this storage with at least this access.
bool stage_has(const Printer *p, Storage storage, clsl_access access);

// Those of the push constants, or of the uniform buffer bindings[INDEX], in order of offset.
Members block_members(Printer *p, clsl_uniform_kind kind, uint32_t index);

static inline Global *global_of(const Printer *p, const Variable *variable) {
    return &p->globals[p->linked->joined_index[variable->id]];
}

static inline bool stage_uses(const Printer *p, Op op) {
    return p->schedules[p->shader->entry->id]->uses[op];
}

static inline Placement *placement_of(const Printer *p, const Instr *instr) {
    return &p->schedule->placements[instr->id];
}

static inline bool is_inline(const Printer *p, const Instr *value) {
    return !is_constant(value) && placement_of(p, value)->treatment == TREAT_INLINE;
}

static inline bool is_atomic(const Instr *instr) {
    return operations[instr->op].family == FAMILY_ATOMIC;
}

// expressions.c

enum { MOST_SPELT_OPERANDS = 3 };

static inline Code primary(const char *text) {
    return (Code){.text = text};
}

// A use of a value, and the code that computes one.
Code value_code(Printer *p, const Instr *value);
Code instr_code(Printer *p, const Instr *instr);

const char *value_text(Printer *p, const Instr *value);
const char *tight(Printer *p, Code code, Level loosest); // in parentheses if it is looser
const char *argument(Printer *p, Code code);
const char *arguments(Printer *p, const Instr *instr, uint32_t first);
void add_operand(Printer *p, Text *list, const Instr *instr, TextureOperand which); // if it has it
const char *part_text(Printer *p, const char *whole, const Type *type, uint32_t index);
const char *part_of(Printer *p, const Instr *value, uint32_t index);
const char *index_text(Printer *p, const char *whole, const Type *type, const Instr *index);
const char *place_text(Printer *p, const Instr *instr);
const char *assignment(Printer *p, const char *place, const Instr *value);
const char *non_finite_bits(float value);
Code number_code(Printer *p, float value);
Code scalar_code(Printer *p, clsl_scalar scalar, uint32_t bits);
Code zero_code(Printer *p, const Type *type);
Code applied(Printer *p, const char *function, const char *arguments);
Code infix(Printer *p, Code left, const char *symbol, Code right);
Code negated_test(Printer *p, const Instr *test);

// An operand of an operation, as a scalar if it is a splat and the targets allow that.
Code operand_code(Printer *p, const Instr *instr, uint32_t index);

// An operation, by its SPELLING in the table of built-ins.
Code spelt_operation(Printer *p, const Instr *instr, const char *spelling, const Code *operands);

// statements.c

const char *name_local(Printer *p, const Variable *variable);
const char *name_value(Printer *p, const Instr *value);
void write_binding(Printer *p, const Instr *value, const char *text);
void write_body(Printer *p, const Function *function);

#endif
