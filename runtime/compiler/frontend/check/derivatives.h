// The three functions that differentiate a function.
#ifndef CLSL_FRONTEND_CHECK_DERIVATIVES_H
#define CLSL_FRONTEND_CHECK_DERIVATIVES_H

#include "frontend/check/builtins.h"

BuiltinFunction check_derivative, check_gradient, check_jacobian;

#endif
