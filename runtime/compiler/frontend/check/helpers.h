// A built-in that takes many instructions is written once for each list of types, as a function.
#ifndef CLSL_FRONTEND_CHECK_HELPERS_H
#define CLSL_FRONTEND_CHECK_HELPERS_H

#include "frontend/check/checker.h"

// OP is for a body that serves several built-ins, each under its own NAME.
typedef Instr *HelperBody(Builder *ir, Op op, Instr *const *arguments);
Instr *call_helper(Checker *c, const char *name, HelperBody *body, Op op, Instr *const *arguments,
                   uint32_t count);

// Has the helper that VALUE calls differentiated by RULE, a `tangent` as operations have. For one
// whose body has kinks or corrections that its mathematics has not.
static inline Instr *with_tangent(Instr *value, const char *rule) {
    if (value->kind == INSTR_CALL && holds_floats(value->type))
        ((Function *)value->callee)->tangent = rule;
    return value;
}

// VALUE, under a name for those who read the generated code.
static inline Instr *named(Builder *ir, const char *name, Instr *value) {
    return load(ir, declare(ir, name, value));
}

#endif
