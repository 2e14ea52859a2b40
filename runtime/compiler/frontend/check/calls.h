// Functions as values, and calls of them.
#ifndef CLSL_FRONTEND_CHECK_CALLS_H
#define CLSL_FRONTEND_CHECK_CALLS_H

#include "frontend/check/builtins.h"

SpecialForm check_flet, check_lambda, check_function, check_funcall, check_multiple_value_call;
Instr *global_function_value(Checker *c, Symbol *name);
Closure closure_named(Checker *c, Symbol *name, const Syntax *form);

// Its value, or a reference if it names a buffer or a shared array.
Instr *check_argument(Checker *c, const Syntax *form);

// The arguments of a call, after SKIPPED that are left for the caller to fill in.
Actual *check_actuals(Checker *c, const Closure *closure, Forms arguments, uint32_t skipped);
Values apply_closure(Checker *c, const Closure *closure, const Syntax *form, const Actual *actuals,
                     uint32_t count, Want want);
Values call_closure(Checker *c, const Closure *closure, const Syntax *form, Forms arguments,
                    Want want);
Values call_instance(Checker *c, const Instance *instance, Instr *const *operands, uint32_t count);

// The block round a function's body.
static inline const Symbol *block_name_of(const Symbol *function) {
    return function->getter ? function->getter : function;
}

#endif
