// Refusals and warnings. A message goes on from the form at fault, which these put first; the
// format is that of say.
#ifndef CLSL_FRONTEND_CHECK_ERRORS_H
#define CLSL_FRONTEND_CHECK_ERRORS_H

#include "frontend/check/checker.h"

COLD _Noreturn void fail(Checker *c, const Syntax *form, const char *format, ...);
// As fail, when the fault is that NAME has no definition. The host may know why.
COLD _Noreturn void fail_undefined(Checker *c, const Symbol *name, const Syntax *form,
                                   const char *format, ...);
COLD void caution(Checker *c, const Syntax *form, const char *format, ...);
COLD _Noreturn void fail_in_callee(Checker *c, Outcome outcome, const Syntax *use);
COLD _Noreturn void fail_recursion(Checker *c, const Syntax *call, const Symbol *name);
COLD _Noreturn void fail_usage(Checker *c, const Syntax *form);
void expect_operands(Checker *c, const Syntax *form, uint32_t least, uint32_t most);
const char *phrase(Checker *c, const char *format, ...);

#endif
