// The checker, from inside. One walk over a definition's forms types them and writes their IR in
// the order of evaluation. The first error ends the walk by a jump; all its memory is in arenas.
// This is its state; each other header declares one of its jobs.
#ifndef CLSL_FRONTEND_CHECK_CHECKER_H
#define CLSL_FRONTEND_CHECK_CHECKER_H

#include "base/limits.h"
#include "frontend/definitions/definitions.h"
#include "ir/builder.h"

#include <setjmp.h>

// What the form round a form does with its values.
typedef enum Want {
    WANT_NONE,
    WANT_ONE,
    WANT_ALL,
    WANT_AGREED // all on which its arms agree, since the rest may never be used
} Want;

typedef struct Values {
    Instr **items;
    uint32_t count;
    bool incidental;      // those after the first are a remainder, not a written VALUES
    bool is_complete;     // they are those of a VALUES, so any more are NIL
    bool is_ragged;       // some paths give more
    const char *no_value; // with `culprit`: why WANT_AGREED got none
    const Syntax *culprit;
} Values;

// One way in which control reaches the end of a branch or block, with its values. What to do with
// them is known only when all have been seen, so instructions are added at `link` then.
typedef struct Arrival {
    Instr **link;
    Values values;
    Site site;
    bool is_dead; // a constant test never lets control come this way
} Arrival;

typedef struct Join {
    const Syntax *form;
    Want want;
    Instr **before; // the construct, where the variables that carry the values are declared
    LIST(Arrival) arrivals;
} Join;

typedef struct GeneralPlace GeneralPlace;
typedef struct Start Start;
typedef struct DynamicBinding DynamicBinding;
typedef struct CopyStore CopyStore;
typedef struct Enclosure Enclosure;

typedef struct Binding {
    const Symbol *name;
    const struct Binding *outer;
    Variable *variable;        // one of these four
    Instr *value;              // a function, a keyword, or a constant that is never assigned
    const Syntax *expansion;   // of a symbol macro
    const GeneralPlace *alias; // that the name stands for
    uint32_t ordinal;          // under which a hint about it is kept
    const Instr *literal;      // the integer constant that it began as, if its type came from one
    Start *start;              // if it may be NIL; see nil_variables.h
    bool is_parameter, is_copy;
    bool is_provisional; // see Checker.added_count
} Binding;

// An argument, or what a name is about to be bound to. It has one or the other.
typedef struct Actual {
    Instr *value;
    const GeneralPlace *place;
    bool is_optional; // the value is that of a variable which might have been NIL
    bool is_object;   // in Lisp, the name would share the value with whatever gave it
    bool is_fixed;    // the value is a constant, and the name will never be assigned
} Actual;

typedef struct Block {
    const Symbol *name; // null for NIL
    struct Block *outer;
    Instr *construct; // null for a function's own
    Join join;
    const DynamicBinding *dynamic; // in force at its start
    uint32_t depth;
    bool ended;
} Block;

// A MACROLET or SYMBOL-MACROLET, which the host needs to expand what is inside.
typedef struct MacroScope {
    const Syntax *form;
    const struct MacroScope *outer;
} MacroScope;

// The inlined functions whose text encloses or called the form at hand, to notice recursion.
typedef struct Activation {
    const Syntax *definition;
    const struct Activation *outer;
} Activation;

typedef struct Environment {
    const Binding *variables;
    const struct LocalFunction *functions;
    Block *blocks;
    Block *rounds; // of the innermost extended LOOP, which LOOP-FINISH leaves
    const MacroScope *macros;
    const Activation *activation;
    Severity derivatives, subgroups;
    Method method;
    bool is_precise;
} Environment;

typedef struct Closure {
    Symbol *name;             // null for a LAMBDA
    const Syntax *definition; // (name parameters form...), or null for a global name
    Environment environment;
    const Activation *named_in; // where it was made, or where #' named it
} Closure;

typedef struct LocalFunction {
    Closure closure; // without a definition for a local macro
    const struct LocalFunction *outer;
} LocalFunction;

// What one round of checking learned too late: a variable needs a wider type, or an input is
// assigned. The definition is then checked again from the start.
typedef struct Hints {
    Arena arena;
    LIST(const Type *) types; // by Binding.ordinal
    bool grew;
} Hints;

typedef struct Checker {
    Compiler *compiler;
    Checked *checked;
    Builder ir;
    Arena scratch;
    Stamp serial;
    Hints *hints;
    Shader *shader; // null in a function

    Environment environment;
    Instr *is_evaluated;  // for traces: whether Lisp would evaluate this form; null for always
    Enclosure *enclosure; // only during a speculation
    Join vertices;        // that EMIT-VERTEX gave

    const DynamicBinding *dynamic; // the innermost
    LIST(const Instr *) retyped;   // the declarations of variables that were NIL, and are no more
    LIST(CopyStore) copy_stores;
    uint64_t copy_work;
    bool is_writing_back; // what a call left in an in-out parameter
    const Instr *left_by; // that call, unless it was inlined

    // The user may yet define a name that was added to the language, as a function of their own.
    // So a refusal is provisional if its form has used one, or a value that came from one.
    uint32_t added_count, added_before_form;
    uint32_t operator_depth;

    uint32_t binding_count;
    uint32_t first_decided; // one more than binding_count, when a test was first decided
    uint32_t loop_depth;
    uint32_t effect_count; // moves whenever a form does more than compute a value
    uint32_t block_depth;
    uint32_t shallowest_exit; // the least depth of a block that was left

    LIST(const Instr *) large_integers;
    bool has_retyped_integer; // one that is exact, and would be of the other type had it wrapped

    Outcome outcome;
    jmp_buf escape;
} Checker;

static inline void note_effect(Checker *c) {
    c->effect_count++;
}

#endif
