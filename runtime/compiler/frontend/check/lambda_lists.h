// Lambda lists: their sections, and the parameters of a function.
#ifndef CLSL_FRONTEND_CHECK_LAMBDA_LISTS_H
#define CLSL_FRONTEND_CHECK_LAMBDA_LISTS_H

#include "frontend/check/checker.h"

// The items of a section that is missing are null.
typedef struct Parameters {
    Forms passed, optional, keys, auxiliary, uniforms, shared;
    bool allows_other_keys;
} Parameters;

typedef struct Parameter {
    const Syntax *name;
    const Syntax *type, *initial, *supplied; // each may be null
    const char *keyword;                     // after &KEY
    bool is_in_out;
} Parameter;

typedef struct LambdaList {
    const Syntax *form;
    Parameters sections;
    Parameter *items;                     // in order, with those after &AUX past `count`
    uint32_t required, positional, count; // each takes in those before it
} LambdaList;

Parameters split_shader_parameters(Checker *c, const Syntax *list);
LambdaList parse_lambda_list(Checker *c, const Syntax *form);

// The name in NAME or (NAME ...).
static inline const Syntax *parameter_name(const Syntax *parameter) {
    return is_list(parameter) && parameter->count ? parameter->items[0] : parameter;
}
const Type *parameter_type(Checker *c, const Parameter *parameter); // null if it has none

// Of one that may be left out.
static inline bool defaults_to_nil(const Parameter *parameter) {
    return parameter->initial ? is_nil(parameter->initial) : !parameter->type;
}

// GIVEN holds an argument for each parameter, or null for one that was left out. Gives the binding
// of each.
const Binding **bind_parameters(Checker *c, const LambdaList *list, Instr *const *given);

#endif
