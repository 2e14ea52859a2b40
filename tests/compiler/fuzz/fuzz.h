// Fuzzing the compiler without Lisp. An input is the text of some definitions, so that one which
// finds a fault can be read, cut down and pasted into a REPL.
#ifndef CLSL_TESTS_FUZZ_H
#define CLSL_TESTS_FUZZ_H

#include "compiler.h"
#include "frontend/check/builtins.h"

// forms.c

// A form as it was read, which the mutator may change. Every text reads as something.
typedef struct Form {
    const char *token; // null for a list or a vector
    bool is_vector;
    LIST(struct Form *) items;
} Form;

// A list of the text's top-level forms.
Form *read_forms(Arena *arena, const char *text, size_t size);
Form *read_form(Arena *arena, const char *text);
const char *write_forms(Arena *arena, const Form *forms);

// host.c

typedef struct Name {
    Symbol *symbol;
    const Form *macro, *value;
} Name;

typedef struct TestHost {
    Compiler *compiler;
    Arena arena;
    LIST(Name *) names;
    uint32_t expanded; // forms, in all expansions
} TestHost;

void open_host(TestHost *host);
void close_host(TestHost *host);
Builtin builtin_called(const char *name);
Symbol *intern(TestHost *host, const char *token);
Tree *tree_of(TestHost *host, const Form *form);

// exercise.c

typedef struct Tally {
    unsigned long inputs, accepted, modules, through_shaderc;
} Tally;

extern Tally tally;

// Aborts unless each definition gives a diagnostic or valid code. The dearer ways of building a
// program are tried on a share of inputs, or on all if THOROUGH.
void exercise(const char *text, size_t size, bool thorough);
void print_tally(void);

// mutate.c

// Changes FORMS, perhaps with a part of DONOR.
void mutate(Arena *arena, Form *forms, const Form *donor, uint32_t seed);

#endif
