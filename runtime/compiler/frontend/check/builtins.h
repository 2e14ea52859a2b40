// The table of built-in forms, which the checker and the help read.
#ifndef CLSL_FRONTEND_CHECK_BUILTINS_H
#define CLSL_FRONTEND_CHECK_BUILTINS_H

#include "frontend/check/checker.h"

typedef enum Builtin {
    BUILTIN_NONE,
#define SECTION(title)
#define BUILTIN(id, ...) BUILTIN_##id,
#include "frontend/check/builtins.def"
#undef BUILTIN
#undef SECTION
    BUILTIN_COUNT
} Builtin;

// A built-in function, applied to arguments that have been evaluated.
typedef struct Call {
    Builtin builtin;
    Op op; // of its row
    const Syntax *form;
    Instr **arguments;
    uint32_t count;
    Want want;
} Call;

typedef Values SpecialForm(Checker *c, const Syntax *form, Want want);
typedef Values BuiltinFunction(Checker *c, const Call *call);

typedef struct BuiltinRow {
    const char *name;
    const char *usage; // what follows the name in a call
    const char *doc;
    bool is_reserved; // Common Lisp's own, so no definition may take the name
    bool is_added;    // since the first release, so a program may have its own of this name
    bool is_infix;    // in other languages
    bool is_place;    // it selects a part of its first operand
    bool is_special;  // it is no function, so #' cannot name it

    // A form with neither routine is checked by its signature, or else by its operation's. There,
    // scalars may stand for vectors and integers for floats.
    SpecialForm *check_form;
    BuiltinFunction *check_call;
    const char *signature;
    Op op; // that it is mainly made of, if any; whose stages and rule it has
} BuiltinRow;

extern const BuiltinRow builtins[BUILTIN_COUNT];

// The built-in that has a symbol's name, in whatever package. TYPE is the one of that name, or
// null.
Builtin builtin_named(const Index *index, const char *name, const Type *type);
Index index_builtins(Arena *arena); // by name

// Whether they are from one to four of XYZW, or of RGBA.
bool names_components(const char *letters);

// The heading under which the reference lists a built-in.
const char *builtin_section(Builtin builtin);

// Null if it has a routine in its place.
static inline const char *builtin_signature(Builtin builtin) {
    const BuiltinRow *row = &builtins[builtin];
    if (row->check_form || row->check_call)
        return NULL;
    return row->signature ? row->signature : operations[row->op].signature;
}

static inline bool is_internal(Builtin builtin) {
    return builtin && builtins[builtin].name[0] == '%';
}

// The built-in whose name a list starts with.
static inline Builtin head_builtin(const Syntax *form) {
    const Symbol *head = head_symbol(form);
    return head ? (Builtin)head->builtin : BUILTIN_NONE;
}

static inline const BuiltinRow *head_row(const Syntax *form) {
    return &builtins[head_builtin(form)];
}

#endif
