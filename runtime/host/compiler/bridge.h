// What the natives that drive the compiler share. Lisp holds one lock round all of them.
#ifndef CLSL_HOST_COMPILER_BRIDGE_H
#define CLSL_HOST_COMPILER_BRIDGE_H

#include "compiler.h"
#include "host/compiler/program.h"

// The collector does not look into arenas, so these two are allocated where it does.
typedef struct LispSymbol {
    cl_object symbol, meanings[NAMESPACE_COUNT];
} LispSymbol;

typedef struct LispTree {
    Tree tree;
    cl_object form, source;
} LispTree;

// natives.c
Compiler *the_compiler(void);
// Brackets a piece of work. The second gives RESULT and the diagnostics as Lisp's two values,
// unless a macro was left by a jump, which now goes on.
Diagnostics *begin_work(void);
cl_object end_work(cl_object result);
// FORMS is a list of DEFINE-SHADER-CONSTANT forms, for compiler_override. False after an error.
bool override_constants(cl_object forms);
Tree *tree_or_diagnose(cl_object form, cl_object source, Diagnostics *diagnostics);

// forms.c
Symbol *symbol_of(cl_object object); // a symbol, or (SETF symbol)
// REQUEST, unless null, is what FORM is the expansion of. Null after writing WHY.
Tree *tree_of(cl_object form, cl_object source, const ExpansionRequest *request, Text *why);
void release_tree(void *data, Tree *tree);

// macros.c
const void *lisp_meaning(void *data, const Symbol *symbol, Namespace space);
Prelude lisp_prelude(void *data, const Symbol *symbol);
Tree *expand_in_lisp(void *data, const ExpansionRequest *request, Text *why);
void resume_jump(void);

// operands.c. The call of a prelude's operator as Lisp data, to which its nodes then point.
cl_object operands_data(const Syntax *call);

// diagnostics.c
cl_object place_data(const Syntax *form);
cl_object string_or_nil(const char *text);
cl_object diagnostics_data(const Diagnostics *diagnostics);

// locator.c
Locator *new_locator(Arena *arena);

// interface.c
cl_object interface_data(const clsl_compiled *compiled);

// keywords.c. The first four signal an error for any other keyword, so they come before begin_work.
DefinitionKind kind_of(cl_object keyword);
Severity severity_of(cl_object keyword);
clsl_stage stage_of(cl_object keyword);
clsl_target target_of(cl_object keyword);
cl_object stages_data(uint32_t stages); // in the order of the pipeline
void register_keywords(void);

// slabs.c
void *next_slab(void);

// repair.c
void register_repair(void);

// program.c
void register_programs(void);

static inline cl_object lisp_symbol(const Symbol *symbol) {
    if (symbol && symbol->getter)
        return cl_list(2, ecl_make_symbol("SETF", "CL"), lisp_symbol(symbol->getter));
    return symbol ? ((const LispSymbol *)symbol->origin)->symbol : ECL_NIL;
}

#endif
