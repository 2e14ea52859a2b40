// EQL and its kin: whether two values are the same, and whether one is NIL.
#ifndef CLSL_FRONTEND_CHECK_IDENTITY_H
#define CLSL_FRONTEND_CHECK_IDENTITY_H

#include "frontend/check/builtins.h"

BuiltinFunction check_eql, check_not;

// Of two scalars or keywords. FORM is warned of if they are never the same.
Instr *are_same(Checker *c, Instr *a, Instr *b, const Syntax *form);

#endif
