// Everything that has been defined, and what has been worked out from it.
//
// An instance is one definition checked for one list of arguments. It records each thing that the
// checker consulted, with a stamp. To bring it up to date is to compare the stamps in order, and to
// check it again only if one differs; its own stamp moves only if its callers could tell.
#ifndef CLSL_FRONTEND_DEFINITIONS_DEFINITIONS_H
#define CLSL_FRONTEND_DEFINITIONS_DEFINITIONS_H

#include "analysis/uniformity/uniformity.h"
#include "frontend/definitions/host.h"

typedef uint64_t Stamp;
typedef struct Instance Instance;

typedef struct Entry {
    Tree *tree; // null if nothing of this kind has the name
    Stamp version;
    bool is_added;       // the library's, and the user may yet replace it: see Checker.added_count
    bool is_speculative; // the speculation owns the tree
    LIST(Instance *) instances;
} Entry;

typedef struct Meanings {
    Entry entries[DEFINITION_KIND_COUNT];
    Symbol *structure, *field;         // of a struct's constructor or accessor
    const void *host[NAMESPACE_COUNT]; // see host_meaning
    uint8_t watched;                   // a bit for each namespace that the host is asked about
    bool macro_is_newer;               // than the function of the same name
    bool was_inlined;                  // so a caller has seen the function's body
    Stamp stamp;                       // moves with all of the above, except a function's body
    Stamp asked_at;                    // when the host was last asked
    Stamp noted_by;                    // the last check to depend on it
    bool is_relied_on;                 // by a check that succeeded
    bool is_borrowed;                  // it is in Compiler.borrowed
    bool is_set_aside;                 // it is in Speculation.set_aside
} Meanings;

// What a function is specialised on, for one parameter.
typedef struct Argument {
    const Type *type;         // null if it was left out
    const Variable *resource; // if it is an array of `type`, the index of an element is passed
    Symbol *function;
} Argument;

typedef struct Dependency {
    Symbol *symbol;     // to ask the host about first, or null
    Instance *instance; // to bring up to date first, or null
    const Syntax *form; // that uses the instance
    const Stamp *stamp;
    Stamp seen;
} Dependency;

// When something may be negative: a bit for always, and then one for when each parameter is.
typedef uint64_t Conditions;

typedef struct SignSummary {
    bool is_known;
    Conditions result;
    Conditions misreads; // under which the function takes a negative number for a large :uint
} SignSummary;

// What a use of an instance can see of it.
typedef struct Signature {
    const Type **types; // of its values; a struct's instance has the struct
    uint32_t count;
    bool incidental;          // the values after the first are a remainder, and no outputs
    bool is_ragged;           // some paths give more values
    bool inline_only;         // it gives a function or a resource, or emits vertices
    const Instr *constant;    // a constant's value, if that is small
    const char *no_value;     // why its arms leave it without one
    bool changes_copy;        // it assigns a part of a parameter, and has no effect
    bool has_retyped_integer; // see Checker's
    bool is_provisional;      // see Checker.added_count
    LIST(Symbol *) variables; // the shader variables that it reaches
    SignSummary signs;
} Signature;

// A form that binds names for its parts from number BODY on.
typedef struct BindingScope {
    const Syntax *form;
    uint32_t body;
    LIST(const Symbol *) names;
} BindingScope;

// The outcome of one check, which a later one replaces whole.
typedef struct Checked {
    Arena arena;
    Function function;
    Shader shader;
    Signature signature;
    LIST(Dependency) dependencies;
    LIST(Tree *) expansions;
    LIST(BindingScope) scopes; // only in a speculation
} Checked;

typedef struct Variant {
    LIST(Tree *) overrides;
    Stamp stamp; // moves with them
    Stamp used_at;
} Variant;

enum { KEPT_VARIANTS = 32 };

struct Instance {
    Checked checked; // first, so that a Function or a Shader leads back here
    DefinitionKind kind;
    Symbol *name;
    const Argument *arguments;
    uint32_t argument_count;
    uint32_t id;
    const Variant *variant; // or null
    bool in_progress;
    bool is_traced; // those that are live apart from the rest, whose versions they never move
    Stamp checked_at, verified_at, signature_stamp;
    Stamp outline_stamp; // moves with the signature, and with what it calls and declares
    Stamp visited_at;    // by the walk that gathers a shader's functions
    Stamp reach_version;
    Summaries summaries;
};

typedef enum Outcome {
    OUTCOME_MADE,
    OUTCOME_REFUSED,
    OUTCOME_UNDEFINED // refused only for calling what may yet be defined
} Outcome;

typedef struct SetAside {
    Meanings *place;
    Meanings before;
} SetAside;

// What a speculation has to put back.
typedef struct Speculation {
    bool is_open;
    Arena arena; // of the instances that it makes
    LIST(SetAside) set_aside;
    uint32_t defined_count, enum_count, instance_count, helper_count;
} Speculation;

// The checker, which in turn asks for the instances that it calls.
typedef Outcome CheckInstance(Compiler *compiler, const Instance *instance, Checked *checked);

struct Compiler {
    Host host;
    CheckInstance *check_instance;
    Arena arena; // lasts as long as the compiler
    TypeTable types;
    Index builtin_index;
    Stamp clock;
    Stamp began_at;
    Stamp vocabulary;        // moves when there may be other enums or shader variables
    Stamp disturbed_at;      // moves with any stamp that a check has relied on, but a shader's own
    uint32_t depth;          // of the forms being checked, across instances
    uint64_t steps;          // of checking, in this piece of work
    LIST(Symbol *) defined;  // every symbol that has named a definition
    LIST(Symbol *) enums;    // of those, each that has named an enum
    LIST(Symbol *) borrowed; // each whose meaning in the host has been relied on
    LIST(Instance *) instances;
    LIST(Instance *) helpers;
    LIST(const Variable *) globals;
    Index global_index;
    Speculation speculation;
    Variant variants[KEPT_VARIANTS];

    // These last until the next piece of work begins.
    Diagnostics diagnostics;
    bool is_trusting, has_trusted; // see begin_trusting
    bool is_tracing;               // shaders come with traces
    Variant *variant;              // or null
    LIST(Tree *) retired;
};

static inline Stamp tick(Compiler *compiler) {
    return ++compiler->clock;
}

static inline Instance *instance_of(const Function *function) {
    return (Instance *)((char *)function - offsetof(Instance, checked.function));
}

// Whether a name has a definition of one kind, and no later one of the OTHER.
static inline bool means_rather(const Meanings *meanings, DefinitionKind kind,
                                DefinitionKind other) {
    const Entry *entry = &meanings->entries[kind], *rival = &meanings->entries[other];
    return entry->tree && (!rival->tree || rival->version < entry->version);
}

// The symbol that stands for (SETF GETTER).
Symbol *setter_of(Compiler *compiler, Symbol *getter);

// A symbol's meanings, after asking the host if this piece of work has not yet.
Meanings *meanings_of(Compiler *compiler, Symbol *symbol);
bool was_ever_defined(const Meanings *meanings);

// Most names are only ever called, and the other namespaces are slow to ask about. So each is
// watched only once this has been called for it.
const void *host_meaning(Compiler *compiler, Symbol *symbol, Namespace space);

// Diagnostics may point into a tree, so it is released only when the next piece of work begins.
void retire_tree(Compiler *compiler, Tree *tree);
void retire_checked(Compiler *compiler, Checked *checked);

Instance *new_instance(Compiler *compiler, const Argument *arguments, uint32_t count);
bool instance_has_arguments(const Instance *instance, const Argument *arguments, uint32_t count);

// Null if the definition has too many instances already.
Instance *find_instance(Compiler *compiler, DefinitionKind kind, Symbol *name,
                        const Argument *arguments, uint32_t count);
Outcome refresh_instance(Compiler *compiler, Instance *instance);

// Lisp does not say when it defines a macro, so to bring an instance up to date takes a question
// about every name that it reaches. From here on, an instance is taken to be so unless something
// has been disturbed since. That misses only a meaning that Lisp has given to a name which had
// none.
void begin_trusting(Compiler *compiler);

// Adds to the last error that it was met by way of FORM.
void note_use(Compiler *compiler, const Syntax *form);

// Makes TREE the form of a definition, unchecked. The caller retires the last one.
void install(Compiler *compiler, DefinitionKind kind, Symbol *name, Tree *tree);

// Takes the tree, which defines a function. Nothing has used the name yet, so no stamp moves.
void install_from_prelude(Compiler *compiler, Symbol *name, Tree *tree);

// A shader with all that it reaches, not yet analysed. Null if it cannot be typed.
Shader *typed_shader(Compiler *compiler, Symbol *name);

// The analysis of a stage, with a summary of FUNCTION and of all that it calls.
Analysis analysis_of(Compiler *compiler, const Function *function, clsl_stage stage);

// Whether two versions of a function call, declare and are confined to the same things.
bool same_outline(const Function *a, const Function *b);

// Of a definition that was made after SINCE, whose name meant BEFORE.
bool may_break_others(Compiler *compiler, DefinitionKind kind, const Symbol *name,
                      const Meanings *before, Stamp since);

// Null if the variant leaves the constant NAME as it is.
const Tree *find_override(const Variant *variant, const Symbol *name);
void retire_overrides(Compiler *compiler, Variant *variant);

// The one global with this name, type and options.
const Variable *intern_global(Compiler *compiler, const Variable *wanted);

#endif
