// Matching a call's arguments to its callee's parameters.
#ifndef CLSL_FRONTEND_CHECK_ARGUMENTS_H
#define CLSL_FRONTEND_CHECK_ARGUMENTS_H

#include "frontend/check/lambda_lists.h"

// By parameter. A value is null if it was left out, and a place unless it is to be written back.
typedef struct Arguments {
    Instr **values;
    const GeneralPlace **places;
    uint32_t *order; // the parameters that have places, as the call has them from the left
    uint32_t place_count;
} Arguments;

// The parameter that takes the argument after these COUNT, or null.
const Parameter *next_parameter(const LambdaList *list, const Actual *actuals, uint32_t count);

// Reads the places too. CALLEE is for messages.
Arguments match_arguments(Checker *c, const LambdaList *list, const char *callee,
                          const Syntax *form, const Actual *actuals, uint32_t count);
void convert_arguments(Checker *c, const LambdaList *list, const char *callee, const Syntax *form,
                       Arguments *arguments);

// The local that an in-out parameter may refer to directly, or null if it needs a temporary.
Variable *direct_variable(const Arguments *arguments, uint32_t parameter);

// HOLDERS has, by parameter, the variable that holds what the callee left, or null for no need.
// CALL is null if the callee was inlined.
void write_back(Checker *c, const Arguments *arguments, Variable *const *holders, const Instr *call,
                const Syntax *form);

Instr *by_value(Checker *c, Instr *argument);

#endif
