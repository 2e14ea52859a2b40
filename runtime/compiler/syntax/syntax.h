// Forms as trees. The host makes them; the compiler only reads them.
#ifndef CLSL_SYNTAX_SYNTAX_H
#define CLSL_SYNTAX_SYNTAX_H

#include "ir/ir.h"

// There is one for each symbol of the host, so names are compared by pointer.
typedef struct Symbol {
    const char *name;
    const char *package; // its home, or null
    void *origin;
    bool is_exported;
    bool is_keyword;
    bool is_lisp;     // one of Common Lisp's own
    uint16_t builtin; // of this name, in the checker's table; 0 for none
    const Type *type; // that a keyword names, or that a constructor makes
    uint8_t prelude;  // what the prelude has of this name; 0 until it has been asked
    struct Meanings *meanings;

    // The compiler makes one more symbol, with no origin, for each name (SETF getter).
    struct Symbol *setter, *getter;
} Symbol;

typedef enum SyntaxKind {
    SYNTAX_LIST, // NIL is an empty one
    SYNTAX_VECTOR,
    SYNTAX_SYMBOL,
    SYNTAX_INTEGER,
    SYNTAX_FLOAT,  // with `text` if it was written as a ratio or in another precision
    SYNTAX_STRING, // `text`
    SYNTAX_OTHER,  // `text` is how it prints
    SYNTAX_VALUE,  // made by the checker: an operand that has been evaluated already
    SYNTAX_ANCHOR  // above a tree's root: its parent is the macro call, if a macro made the tree
} SyntaxKind;

struct Syntax {
    SyntaxKind kind : 8;
    bool is_hidden; // the prelude made it
    union {
        uint32_t count;
        float real;
    };
    union {
        const Syntax **items;
        Symbol *symbol; // of an anchor: the name of the definition
        int64_t integer;
        const char *text;
        Instr *value;
    };
    const Syntax *parent;
    void *origin; // the host's own object
};

// A definition or an expansion. An expansion shares the subforms that it took from the macro call.
typedef struct Tree {
    Syntax anchor;
    const Syntax *root;
    Arena arena;
} Tree;

// Some elements of a list.
typedef struct Forms {
    const Syntax *const *items;
    uint32_t count;
} Forms;

static inline Forms forms_from(const Syntax *list, uint32_t start) {
    return start < list->count ? (Forms){list->items + start, list->count - start} : (Forms){0};
}

static inline bool is_list(const Syntax *form) {
    return form->kind == SYNTAX_LIST;
}

static inline bool is_nil(const Syntax *form) {
    return is_list(form) && form->count == 0;
}

static inline bool is_symbol(const Syntax *form) {
    return form->kind == SYNTAX_SYMBOL;
}

static inline bool is_keyword(const Syntax *form) {
    return is_symbol(form) && form->symbol->is_keyword;
}

// The symbol that a list starts with, or null.
static inline Symbol *head_symbol(const Syntax *form) {
    return is_list(form) && form->count && is_symbol(form->items[0]) ? form->items[0]->symbol
                                                                     : NULL;
}

// Whether FORM is a symbol of that name, in any package.
bool is_named(const Syntax *form, const char *name);
bool is_call_of(const Syntax *form, const char *name);

// Whether FORM starts with DOTIMES, DO, DO* or LOOP.
bool is_loop_form(const Syntax *form);

// Whether FORM is Lisp's own T.
static inline bool is_true(const Syntax *form) {
    return is_symbol(form) && form->symbol->is_lisp && is_named(form, "T");
}

bool syntax_equal(const Syntax *a, const Syntax *b);

// FORM if the user wrote it, else the macro call of theirs that made it.
const Syntax *syntax_written(const Syntax *form);

// FORM, or if it is hidden the call that it was made for.
static inline const Syntax *syntax_shown(const Syntax *form) {
    while (form->is_hidden && form->parent)
        form = form->parent;
    return form;
}

// Whether a macro of the user's made FORM, so that a report shows both it and their call.
static inline bool is_generated(const Syntax *form) {
    return syntax_written(form) != syntax_shown(form);
}

// The definition in which FORM, or the macro call that made it, was written.
const Tree *syntax_definition(const Syntax *form);

// As Lisp prints it, but without packages, and with "..." for whatever does not fit in WIDTH.
void print_syntax(Text *out, const Syntax *form, size_t width);

#endif
