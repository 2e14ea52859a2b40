// What a name means here.
#ifndef CLSL_FRONTEND_CHECK_NAMES_H
#define CLSL_FRONTEND_CHECK_NAMES_H

#include "frontend/check/checker.h"

typedef enum HeadKind {
    HEAD_LOCAL,
    HEAD_MACRO,
    HEAD_FUNCTION,
    HEAD_ACCESSOR,
    HEAD_BUILTIN,
    HEAD_OPERATOR, // of the prelude
    HEAD_COPIER,   // of a struct
    HEAD_UNKNOWN
} HeadKind;
HeadKind classify_head(Checker *c, Symbol *name, const Closure **local);
// Of a name that classify_head has found to be a macro.
bool is_prelude_macro(const Symbol *name, const Closure *local);
const Binding *find_binding(Checker *c, const Symbol *name);
// What a macro call or symbol macro stands for, or null if FORM is neither.
const Syntax *expand_once(Checker *c, const Syntax *form);
// The variable, local or a shader variable, or other binding that FORM names; else null.
const Binding *binding_named(Checker *c, const Syntax *form);
// NAME or (SETF NAME) as a symbol; else null.
Symbol *function_name(Checker *c, const Syntax *form);
void consult_vocabulary(Checker *c);
const Meanings *consult(Checker *c, Symbol *name);
bool consult_host(Checker *c, Symbol *name, Namespace space); // whether it has a meaning there
const Syntax *consult_definition(Checker *c, DefinitionKind kind, Symbol *name);
const Instance *consult_instance(Checker *c, const Syntax *use, DefinitionKind kind, Symbol *name,
                                 const Argument *arguments, uint32_t count);
Values check_symbol(Checker *c, const Syntax *form);

#endif
