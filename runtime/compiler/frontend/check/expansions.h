// What the host expands: the user's macros, and the prelude's macros and operators.
#ifndef CLSL_FRONTEND_CHECK_EXPANSIONS_H
#define CLSL_FRONTEND_CHECK_EXPANSIONS_H

#include "frontend/check/builtins.h"

const Syntax *expand_in_host(Checker *c, ExpansionKind kind, const Syntax *form);

// What the prelude has by this name. One of its own functions is defined on the way.
Prelude prelude_meaning(Checker *c, Symbol *name);

SpecialForm check_operator, check_of_type, check_zero;
BuiltinFunction check_zeros;

// The form (NAME operand...), as if FORM were a macro call that had expanded to it.
const Syntax *call_form(Checker *c, Symbol *name, const Syntax *form, Instr *const *operands,
                        uint32_t count);

// Whether FORM is NIL, a quoted list or a call of LIST, or a macro or constant that gives one.
typedef struct WrittenList {
    Forms elements;
    bool is_quoted;
} WrittenList;
bool is_written_list(Checker *c, const Syntax **form, WrittenList *list);

#endif
