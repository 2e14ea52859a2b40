// Binding names, and the declarations that may follow.
#ifndef CLSL_FRONTEND_CHECK_BINDINGS_H
#define CLSL_FRONTEND_CHECK_BINDINGS_H

#include "frontend/check/builtins.h"

// bindings.c
SpecialForm check_let, check_multiple_value_bind, check_nth_value, check_macrolet,
    check_unbound_alias;
BuiltinFunction check_values;
Symbol *expect_variable_name(Checker *c, const Syntax *form);
void expect_distinct_names(Checker *c, Forms entries);
Binding *bind_name(Checker *c, const Symbol *name);
Binding *bind_value(Checker *c, const Syntax *name, Instr *value);
Binding *bind_actual(Checker *c, const Syntax *name, Actual actual);
Actual check_initial_value(Checker *c, const Syntax *form); // which may be null
// FORM wants value number N of those that SOURCE gave.
Instr *nth_value(Checker *c, Values values, uint32_t n, const Syntax *form, const Syntax *source);
const Type *hint_for(const Checker *c, const Binding *binding);
bool give_hint(Checker *c, const Binding *binding, const Type *type);
// Gives a hint that changes which arms are checked, and if that is news ends this round.
void check_again_with(Checker *c, const Binding *binding, const Type *type);

// declarations.c. Puts a body's declarations in force, and gives the forms after them.
Forms take_declarations(Checker *c, Forms body, const char **doc);

#endif
