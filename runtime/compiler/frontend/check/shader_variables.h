// Shader variables: one for each invocation, which any function may assign or bind.
#ifndef CLSL_FRONTEND_CHECK_SHADER_VARIABLES_H
#define CLSL_FRONTEND_CHECK_SHADER_VARIABLES_H

#include "frontend/check/checker.h"

bool is_shader_variable(const Symbol *name);

// NAME is the symbol, as it is written.
const Binding *use_shader_variable(Checker *c, const Syntax *name);
void use_variables_of(Checker *c, const Signature *callee);

void bind_dynamically(Checker *c, const Syntax *name, Instr *value);

// Gives back their values to the variables that were bound after OUTER, on one way out.
void unwind_to(Checker *c, const DynamicBinding *outer);

// Starts a shader, which has been checked, by setting each variable that it reaches.
void initialise_variables(Checker *c);

#endif
