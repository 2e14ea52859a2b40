// Types as they are written, and structs.
#ifndef CLSL_FRONTEND_CHECK_TYPES_H
#define CLSL_FRONTEND_CHECK_TYPES_H

#include "frontend/check/checker.h"

const Type *check_type(Checker *c, const Syntax *form);
const Type *check_struct_definition(Checker *c, const Syntax *form);
const Type *checked_array(Checker *c, const Syntax *form, const Type *element, uint32_t count);
const Type *accessed_struct(Checker *c, const Syntax *form);
uint32_t accessed_field(Checker *c, const Syntax *form, const Type *structure);
Values check_struct_constructor(Checker *c, const Syntax *form);
void check_field_defaults(Checker *c, const Syntax *form, const Type *structure);
uint32_t field_named(Checker *c, const Syntax *form, const Type *structure, const char *name);

// The struct whose COPY- function has this name, or null.
Symbol *copied_struct(Checker *c, const Symbol *name);
Values check_copier(Checker *c, const Syntax *form);

#endif
