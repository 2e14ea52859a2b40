// What was probably meant by a name that means nothing.
#ifndef CLSL_FRONTEND_CHECK_SUGGESTIONS_H
#define CLSL_FRONTEND_CHECK_SUGGESTIONS_H

#include "frontend/check/checker.h"

// foreign_names.c. What to write for a name from elsewhere, or null.
const char *function_suggestion(Checker *c, const char *name);
const char *missing_part_advice(Checker *c, const char *name); // of Common Lisp, in sentences
const char *variable_suggestion(Checker *c, const char *name);
const char *type_suggestion(Checker *c, const char *name);
// What to use in place of a type that other languages have and clsl lacks, or null.
const char *unsupported_type_advice(Checker *c, const char *name);

// suggestions.c
// Advice, which may be empty, for a call with an operand that is T, or for one written infix.
const char *true_operand_advice(const Syntax *call);
const char *infix_advice(Checker *c, const Syntax *call);
COLD _Noreturn void fail_unknown_function(Checker *c, const Syntax *form, const Symbol *name);
COLD _Noreturn void fail_unknown_variable(Checker *c, const Syntax *form);
COLD _Noreturn void fail_unknown_type(Checker *c, const Syntax *form);

#endif
