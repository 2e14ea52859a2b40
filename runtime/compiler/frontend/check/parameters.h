// The parameters that come from outside a shader: uniforms and shared variables.
#ifndef CLSL_FRONTEND_CHECK_PARAMETERS_H
#define CLSL_FRONTEND_CHECK_PARAMETERS_H

#include "frontend/check/lambda_lists.h"

void bind_globals(Checker *c, const Parameters *parameters);
const Type *declared_type(Checker *c, const Syntax *parameter, const char *what);

#endif
