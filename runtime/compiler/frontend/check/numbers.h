// Arithmetic, and making vectors, matrices and arrays.
#ifndef CLSL_FRONTEND_CHECK_NUMBERS_H
#define CLSL_FRONTEND_CHECK_NUMBERS_H

#include "frontend/check/builtins.h"

// numbers.c, division.c and powers.c
BuiltinFunction check_arithmetic, check_one_more, check_comparison, check_log, check_atan,
    check_division, check_float_division, check_remainder, check_expt, check_ash;
Instr *arithmetic(Checker *c, Op op, Instr *a, Instr *b);
Instr *compare(Checker *c, Op op, Instr *a, Instr *b);
void expect_divisor(Checker *c, const Instr *divisor);
Instr *divide_integers(Checker *c, Instr *a, Instr *b);
Instr *saturating_convert(Checker *c, Instr *value, clsl_scalar scalar);
Instr *magnitude(Builder *ir, Instr *integer); // unsigned

// float_division.c
typedef struct Division {
    Instr *quotient, *remainder;
} Division;

Division divide_floats(Builder *ir, Op rounding, Instr *a, Instr *b);

// composites.c
BuiltinFunction check_integer, check_float, check_vector_constructor, check_matrix_constructor,
    check_array_constructor, check_transpose, check_select;
Instr *matrix_arithmetic(Checker *c, Op op, Instr *a, Instr *b);

#endif
