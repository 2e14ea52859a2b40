// Enums, and keywords that are chosen while a shader runs.
#ifndef CLSL_FRONTEND_CHECK_ENUMS_H
#define CLSL_FRONTEND_CHECK_ENUMS_H

#include "frontend/check/checker.h"

static inline bool is_keyword_or_enum(const Type *type) {
    return type->kind == TYPE_KEYWORD || is_enum(type);
}

const Type *check_enum_definition(Checker *c, const Syntax *form);

// Whether each keyword that a value of type FROM may be is a member of TO.
bool enum_holds(const Type *to, const Type *from);
Instr *as_enum(Checker *c, Instr *value, const Type *to);

// A type for a value that is of one or the other, or null if no enum holds them all.
const Type *common_enum(Checker *c, const Type *a, const Type *b);

// A type for a variable that may hold this keyword, which FORM would store.
const Type *expect_enum(Checker *c, const Type *keyword, const Syntax *form);

// What to do when no enum holds both.
const char *enum_advice(Checker *c, const Type *a, const Type *b);

// As in ":A, :B and :C": of the members whose entry in LEFT_OUT, which may be null, is false.
const char *list_members(Checker *c, const Type *type, const bool *left_out);

#endif
