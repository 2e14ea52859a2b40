// Checking a form, whatever it is.
#ifndef CLSL_FRONTEND_CHECK_FORMS_H
#define CLSL_FRONTEND_CHECK_FORMS_H

#include "frontend/check/checker.h"

Values check_form(Checker *c, const Syntax *form, Want want);
Values check_forms(Checker *c, Forms forms, Want want);
Instr *check_value(Checker *c, const Syntax *form);
Instr *check_test(Checker *c, const Syntax *form);
Instr *expect_test(Checker *c, Instr *value, const Syntax *form);
Instr *first_value(Checker *c, Values values, const Syntax *form);
Values one_value(Checker *c, Instr *value);
Values nil_value(Checker *c, Want want);
Values any_value(Checker *c);
int64_t check_constant_integer(Checker *c, const Syntax *form, int64_t least, int64_t most,
                               const char *what);
bool is_literal(const Syntax *form); // it means the same quoted as evaluated
void enter_form(Checker *c, const Syntax *form);

#endif
