// Arithmetic on integer literals and named constants, which is exact, as in Lisp.
#ifndef CLSL_FRONTEND_CHECK_EXACT_H
#define CLSL_FRONTEND_CHECK_EXACT_H

#include "frontend/check/builtins.h"

// Null unless FORM is an integer.
Instr *check_integer_literal(Checker *c, const Syntax *form);

// The value of a shader constant, where it is named.
Instr *copy_named_constant(Checker *c, const Instr *original);

// Whether the call is of exact integers, in which case it gives VALUES. If only its first operands
// are, they may have been replaced by their result.
bool compute_exactly(Checker *c, Call *call, Values *values);

// An explicit conversion between integers, whose result wraps as a variable does.
Instr *as_wrapping(Checker *c, Instr *integer, clsl_scalar scalar);

// Says of each integer past 32 bits that has been cut down to them that it is wrong.
void report_large_integers(Checker *c);

#endif
