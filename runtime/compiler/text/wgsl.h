// What the files that write WGSL share.
#ifndef CLSL_TEXT_WGSL_H
#define CLSL_TEXT_WGSL_H

#include "text/writer.h"

typedef struct StoredStruct {
    const char *body, *name;
} StoredStruct;

typedef struct Wgsl {
    Writer writer;
    struct Stored **stored;         // as in Linked.slots
    const char **samplers;          // likewise
    const char *builtins[OP_COUNT]; // the parameters that carry them
    const char *output_type;
    LIST(StoredStruct) stored_structs;
    LIST(const char *) helpers; // that have been written
} Wgsl;

static inline Wgsl *wgsl_of(Writer *w) {
    return (Wgsl *)w;
}

// wgsl.c

const char *wgsl_array_type(Writer *w, const char *element, uint32_t count);

// The type in which WGSL supplies a built-in.
const Type *wgsl_builtin_type(Op op);

// wgsl_helpers.c. Each gives a function's name, and writes the function if it is the first to ask.

const char *wgsl_run_time_helper(Writer *w, const Type *type);
const char *wgsl_float_bits_helper(Writer *w);
const char *wgsl_inverse_helper(Writer *w, const Type *type);

// wgsl_memory.c

const char *wgsl_binding_text(Writer *w, const clsl_binding *binding);
void wgsl_declare_globals(Writer *w);
const char *wgsl_place(Writer *w, const Instr *instr);
Code wgsl_load(Writer *w, const Instr *instr);
const char *wgsl_store(Writer *w, const Instr *instr);
Code wgsl_uniform_load(Writer *w, const Instr *instr);

// wgsl_entry.c

void wgsl_open_entry(Writer *w);
void wgsl_leave_shader(Writer *w, const Instr *instr, bool at_end);

// wgsl_operations.c

bool wgsl_spreads(const Instr *instr);
Code wgsl_operation(Writer *w, const Instr *instr);
bool wgsl_operation_statement(Writer *w, const Instr *instr);

// wgsl_textures.c

void wgsl_declare_texture(Writer *w, const Global *global);
Code wgsl_texture_operation(Writer *w, const Instr *instr);

// wgsl_constants.c

// Whether WGSL would evaluate an operation while compiling, and might then refuse the outcome.
typedef enum Folding { FOLDING_NONE, FOLDING_HARMLESS, FOLDING_MAY_FAIL } Folding;
Folding wgsl_folding(const Writer *w, const Instr *instr);

#endif
