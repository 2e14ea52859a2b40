// What the compiler asks of the Lisp that it is embedded in.
#ifndef CLSL_FRONTEND_DEFINITIONS_HOST_H
#define CLSL_FRONTEND_DEFINITIONS_HOST_H

#include "syntax/syntax.h"

typedef struct Compiler Compiler;

// The things that the host may have made of a symbol, outside the compiler's own definitions.
typedef enum Namespace {
    NAMESPACE_MACRO,
    NAMESPACE_VALUE, // a constant or a symbol macro
    NAMESPACE_PLACE, // a SETF expander
    NAMESPACE_COUNT
} Namespace;

// What the prelude has of a name. See frontend/check/expansions.c.
typedef enum Prelude {
    PRELUDE_NONE = 1,
    PRELUDE_MACRO,
    PRELUDE_OPERATOR,
    PRELUDE_ACCESSOR, // an operator that is also a place
    PRELUDE_FUNCTION  // a definition of its own, to which the name expands
} Prelude;

typedef enum ExpansionKind {
    EXPAND_MACRO, // a macro call, a symbol macro or a constant, once
    EXPAND_PLACE, // to (((temporary value)...) (store...) writer reader)
    EXPAND_PRELUDE,
    EXPAND_PRELUDE_PLACE
} ExpansionKind;

typedef struct ExpansionRequest {
    ExpansionKind kind;
    const Syntax *form;
    Forms scopes; // the MACROLET and SYMBOL-MACROLET forms round it, outermost first
    LIST(const Symbol *) variables; // that shadow macros, as these functions do
    LIST(const Symbol *) functions;
} ExpansionRequest;

typedef struct Host {
    void *data;
    // Null if it has none there. It changes when that is redefined.
    const void *(*meaning)(void *data, const Symbol *symbol, Namespace space);
    Prelude (*prelude)(void *data, const Symbol *symbol); // null in a host that has none
    // On failure it writes why, and gives null.
    Tree *(*expand)(void *data, const ExpansionRequest *request, Text *why);
    void (*release)(void *data, Tree *tree);
    bool verifies; // all IR, after the checker and after each pass, as tests do
} Host;

typedef enum DefinitionKind {
    DEFINITION_FUNCTION, // (_ name parameters form...)
    DEFINITION_SHADER,   // (_ name stage parameters form...)
    DEFINITION_CONSTANT, // (_ name form [doc])
    DEFINITION_STRUCT,   // (_ name [doc] (field type [:default form])...)
    DEFINITION_ENUM,     // (_ name [doc] keyword...)
    DEFINITION_VARIABLE, // (_ name form [doc])
    DEFINITION_KIND_COUNT
} DefinitionKind;

#endif
