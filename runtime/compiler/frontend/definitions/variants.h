// Variants: the same definitions, with other forms for some of the shader constants.
#ifndef CLSL_FRONTEND_DEFINITIONS_VARIANTS_H
#define CLSL_FRONTEND_DEFINITIONS_VARIANTS_H

#include "frontend/definitions/host.h"

// For the rest of this piece of work, each of OVERRIDES stands in for the constant that it names.
// They are well-formed definitions of constants, and are taken. Call it before anything is checked.
void compiler_override(Compiler *compiler, Tree *const *overrides, uint32_t count);

#endif
