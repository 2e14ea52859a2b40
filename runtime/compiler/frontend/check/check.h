// The checker, from outside: definitions in, IR out.
#ifndef CLSL_FRONTEND_CHECK_CHECK_H
#define CLSL_FRONTEND_CHECK_CHECK_H

#include "frontend/definitions/definitions.h"

// The name that a definition may take, or null after an error.
Symbol *check_definition_name(Compiler *compiler, DefinitionKind kind, Tree *tree);

Outcome check_instance(Compiler *compiler, const Instance *instance, Checked *checked);

// Checks as much of a function as can be checked before it is called.
bool check_function_alone(Compiler *compiler, Symbol *name);

// Checks the defaults of a struct whose type is sound.
bool check_struct_alone(Compiler *compiler, Symbol *name);

const Type *check_type_alone(Compiler *compiler, const Syntax *form);

#endif
