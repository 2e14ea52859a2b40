// A uniform's :RANGE and :COLOR.
#ifndef CLSL_FRONTEND_CHECK_CONTROLS_H
#define CLSL_FRONTEND_CHECK_CONTROLS_H

#include "frontend/check/checker.h"

// RANGE and COLOR are the options' values, or null. PARAMETER declares a uniform of TYPE.
clsl_control check_control(Checker *c, const Syntax *parameter, const Type *type,
                           const Syntax *range, const Syntax *color);

#endif
