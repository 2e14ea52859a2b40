// The compiler as its host sees it. It keeps the definitions, and checks each function once for
// each way in which it is called, until something that the function uses changes.
//
// One thread at a time may use a compiler, and its callbacks must return without calling it again,
// apart from compiler_symbol.
#ifndef CLSL_COMPILER_H
#define CLSL_COMPILER_H

#include "analysis/uniformity/uniformity.h"
#include "frontend/definitions/shader.h"
#include "frontend/definitions/speculation.h"
#include "frontend/definitions/variants.h"
#include "ir/target.h"
#include "passes/inspection.h"

// compiler.c

Compiler *compiler_create(Host host);
void compiler_destroy(Compiler *compiler);

// Makes the symbol that stands for one of the host's. The host remembers it.
Symbol *compiler_symbol(Compiler *compiler, const char *name, bool is_keyword, bool is_lisp);

// The one that stands for (SETF NAME).
Symbol *compiler_setter(Compiler *compiler, Symbol *name);

// Starts a piece of work: drops the last one's results, and takes a fresh look at the host's
// meanings. Whatever the calls below return or diagnose lasts until the next piece starts.
Diagnostics *compiler_begin(Compiler *compiler);

typedef enum Verdict {
    VERDICT_REFUSED, // the last definition stays in force
    VERDICT_MADE,
    VERDICT_HARMLESS // made, and whatever was made before still is
} Verdict;

// Takes the tree.
Verdict compiler_define(Compiler *compiler, DefinitionKind kind, Tree *tree);
void compiler_forget(Compiler *compiler, DefinitionKind kind, Symbol *name);

// Until the function NAME is next defined, a function that misuses it is not refused by itself.
void compiler_mark_added(Compiler *compiler, Symbol *name);

// Takes the tree of a definition that was once accepted, and puts it in force unchecked.
void compiler_reinstate(Compiler *compiler, DefinitionKind kind, Tree *tree);

// Makes NAME read FIELD of a struct or, with a null FIELD, construct it.
Verdict compiler_define_accessor(Compiler *compiler, Symbol *name, Symbol *structure,
                                 Symbol *field);

// The type that a tree's root spells, or null. Takes the tree.
const Type *compiler_type(Compiler *compiler, Tree *tree);

// The types of the values of a function that has no parameters. False if it is refused.
bool compiler_results(Compiler *compiler, Symbol *name, const Type *const **types, uint32_t *count);

// A built-in, as the help describes it.
typedef struct BuiltinHelp {
    const char *name, *usage, *doc, *section;
    uint32_t stages; // 0 for all
    Rule rule;
    bool is_internal;
} BuiltinHelp;

// Number INDEX in the order of the reference. Past the last, it has no name.
BuiltinHelp compiler_builtin(uint32_t index);

// driver.c

// A stage is a shader's name, existing GLSL, a program of that stage alone, or absent.
typedef struct StageSource {
    Symbol *shader;
    const char *glsl;
    const char *glsl_path;
    const clsl_compiled *compiled; // for Vulkan; the result borrows from it
} StageSource;

typedef struct ProgramRequest {
    StageSource stages[CLSL_STAGE_COUNT];
    clsl_target target;
    uint32_t version; // this and the next three are as in a Profile
    clsl_convention convention;
    bool flips_y;
    Locator *locator;
    Severity least; // of the findings that are diagnosed
    bool optimize;
    bool through_glsl;      // the tests' second route to SPIR-V
    bool is_for_cpu;        // make up for what a software driver is slow at
    bool live_literals;     // read float literals from one more uniform, whose default they are
    bool reports_cut_loops; // in a hidden buffer: see passes/cut_loops.c
    Inspector *inspector;   // or null; the compiler takes its watched tree
    bool link_only;         // check the program and lay it out, but write no code
    Text *listing;          // or null; takes the IR before the passes, and after each
} ProgramRequest;

// Whether this is a variant of a program that has been built, and has told of its warnings.
static inline bool has_plain_twin(const ProgramRequest *request) {
    return request->live_literals || request->is_for_cpu || request->reports_cut_loops ||
           request->inspector;
}

// The result and all that it points to lie in ARENA, so it outlives the definitions.
// Null after diagnosing an error.
const clsl_compiled *compiler_build(Compiler *compiler, const ProgramRequest *request,
                                    Arena *arena);

// A target's keyword, without the colon. Null past the last.
const char *target_name(clsl_target target);

// examine.c

// The definition that holds a derivative which is to be moved.
typedef struct Repairable {
    const Syntax *definition; // null if a change might mean something else to another caller
    bool is_fragment_only;
    const struct BindingScope *scopes;
    uint32_t scope_count;
} Repairable;

Repairable repairable_of(const Function *function);

// What a repair needs to know of a shader. See analysis/fingerprint.h and uniformity.h.
typedef struct Examination {
    bool accepted;
    uint64_t fingerprint;
    Survey survey;
} Examination;

// False if the shader cannot be typed.
bool compiler_examine(Compiler *compiler, Symbol *name, Examination *examination);

// Whether a shader's loops might go round ROUNDS times in all. False if it is refused.
bool compiler_may_exceed_rounds(Compiler *compiler, Symbol *name, uint32_t rounds);

// Whether `is_for_cpu` might change a shader's code. False if it is refused.
bool compiler_may_gain_on_cpu(Compiler *compiler, Symbol *name);

// The marks of a shader, or of a function as it was last called. False if it cannot be typed, or is
// generic and has not been called.
bool compiler_explain(Compiler *compiler, DefinitionKind kind, Symbol *name, Marks *marks);

#endif
