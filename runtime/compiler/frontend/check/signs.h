// A :uint cannot be negative, so one that Lisp would have made negative is near 4e9 instead.
#ifndef CLSL_FRONTEND_CHECK_SIGNS_H
#define CLSL_FRONTEND_CHECK_SIGNS_H

#include "frontend/check/checker.h"

// Warns where the finished function takes such a :uint as a number, and sums it up for its callers.
void check_signs(Checker *c);

#endif
