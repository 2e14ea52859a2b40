#include "frontend/check/builtins.h"

#include "frontend/check/bindings.h"
#include "frontend/check/calls.h"
#include "frontend/check/control.h"
#include "frontend/check/derivatives.h"
#include "frontend/check/expansions.h"
#include "frontend/check/forms.h"
#include "frontend/check/identity.h"
#include "frontend/check/keyboard.h"
#include "frontend/check/numbers.h"
#include "frontend/check/places.h"
#include "frontend/check/stages.h"
#include "frontend/check/textures.h"
#include "frontend/check/traces.h"

// The vocabulary of the rows.
#define LISP .is_reserved = true
#define ADDED .is_added = true
#define INFIX .is_infix = true
#define SPECIAL(routine) .check_form = (routine), .is_special = true
#define ON_FORMS(routine) .check_form = (routine)
#define SELECTION .check_form = check_part, .is_place = true
#define FUNCTION(routine) .check_call = (routine)
#define AS(operation) .op = OP_##operation

const BuiltinRow builtins[BUILTIN_COUNT] = {
#define SECTION(title)
#define BUILTIN(id, spelling, parameters, line, ...)                                               \
    [BUILTIN_##id] = {.name = (spelling), .usage = (parameters), .doc = (line), __VA_ARGS__},
#include "frontend/check/builtins.def"
#undef BUILTIN
#undef SECTION
};

bool names_components(const char *letters) {
    size_t count = strlen(letters);
    return count >= 1 && count <= 4 &&
           (strspn(letters, "XYZW") == count || strspn(letters, "RGBA") == count);
}

Index index_builtins(Arena *arena) {
    Index index = {0};
    for (Builtin builtin = 0; builtin < BUILTIN_COUNT; builtin++)
        index_add(&index, arena, builtins[builtin].name ? hash_string(builtins[builtin].name) : 0);
    return index;
}

Builtin builtin_named(const Index *index, const char *name, const Type *type) {
    if (names_components(name) && name[1])
        return BUILTIN_COMPONENTS;
    if (type && type->kind == TYPE_VECTOR)
        return BUILTIN_CONSTRUCT;
    if (type && type->kind == TYPE_MATRIX)
        return BUILTIN_MATRIX;
    for (uint32_t i = index_first(index, hash_string(name)); i != INDEX_END;
         i = index_next(index, i))
        if (builtins[i].name && strcmp(builtins[i].name, name) == 0)
            return (Builtin)i;
    return BUILTIN_NONE;
}

const char *builtin_section(Builtin builtin) {
    static const struct {
        Builtin builtin;
        const char *title;
    } rows[] = {
#define SECTION(title) {BUILTIN_NONE, title},
#define BUILTIN(id, ...) {BUILTIN_##id, NULL},
#include "frontend/check/builtins.def"
#undef BUILTIN
#undef SECTION
    };
    const char *title = NULL;
    for (size_t i = 0; rows[i].title || rows[i].builtin != builtin; i++)
        title = rows[i].title ? rows[i].title : title;
    return title;
}
