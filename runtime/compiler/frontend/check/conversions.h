// The conversions that happen unasked.
#ifndef CLSL_FRONTEND_CHECK_CONVERSIONS_H
#define CLSL_FRONTEND_CHECK_CONVERSIONS_H

#include "frontend/check/checker.h"

void expect_holdable(Checker *c, const Syntax *form, const Type *type);
// The type in which a value of TYPE can be stored: itself, or for a keyword an enum.
const Type *storable_type(Checker *c, const Type *type, const Syntax *form);
// A constant array of two to four scalars as a vector, since Lisp writes both as #(...).
Instr *as_vector_if_constant(Checker *c, Instr *value);
// The type that values of both become where they meet as arms or elements, or null.
const Type *common_type(Checker *c, const Type *a, const Type *b);
bool converts_to(const Type *from, const Type *to);
// ROLE says what wants the type, as in "the variable SUM".
Instr *coerce(Checker *c, Instr *value, const Type *type, const Syntax *form, const char *role);

#endif
