// A compiler's life, its symbols, and the making of definitions.
#include "compiler.h"

#include "frontend/check/builtins.h"
#include "frontend/check/check.h"

Compiler *compiler_create(Host host) {
    Arena arena = {.is_lasting = true};
    Compiler *compiler = NEW(&arena, Compiler);
    compiler->arena = arena;
    compiler->host = host;
    compiler->builtin_index = index_builtins(&compiler->arena);
    compiler->check_instance = check_instance;
    compiler_begin(compiler);
    return compiler;
}

void compiler_destroy(Compiler *compiler) {
    for (uint32_t i = 0; i < compiler->instances.count; i++)
        retire_checked(compiler, &compiler->instances.items[i]->checked);
    for (uint32_t i = 0; i < compiler->defined.count; i++)
        for (DefinitionKind kind = 0; kind < DEFINITION_KIND_COUNT; kind++)
            retire_tree(compiler, compiler->defined.items[i]->meanings->entries[kind].tree);
    for (uint32_t i = 0; i < KEPT_VARIANTS; i++)
        retire_overrides(compiler, &compiler->variants[i]);
    compiler_begin(compiler);
    arena_free(&compiler->types.arena);
    Arena arena = compiler->arena;
    arena_free(&arena);
}

Diagnostics *compiler_begin(Compiler *compiler) {
    for (uint32_t i = 0; i < compiler->retired.count; i++)
        compiler->host.release(compiler->host.data, compiler->retired.items[i]);
    memset(&compiler->retired, 0, sizeof compiler->retired);
    arena_free(&compiler->diagnostics.arena);
    compiler->diagnostics = (Diagnostics){0};
    compiler->is_tracing = false;
    compiler->variant = NULL;
    compiler->steps = 0;
    compiler->began_at = tick(compiler);
    return &compiler->diagnostics;
}

Symbol *compiler_symbol(Compiler *compiler, const char *name, bool is_keyword, bool is_lisp) {
    Symbol *symbol = NEW(&compiler->arena, Symbol);
    symbol->name = arena_string(&compiler->arena, name);
    symbol->is_keyword = is_keyword;
    symbol->is_lisp = is_lisp;
    symbol->type = type_named(name);
    symbol->builtin =
        is_keyword ? BUILTIN_NONE : builtin_named(&compiler->builtin_index, name, symbol->type);
    return symbol;
}

Symbol *compiler_setter(Compiler *compiler, Symbol *name) {
    return setter_of(compiler, name);
}

// Or else each of many functions that build on one another would take a walk of all those before
// it. A shader that reaches it will look at everything, and so does a refusal before it stands.
static bool check_new_function(Compiler *compiler, Symbol *name) {
    uint32_t diagnosed = compiler->diagnostics.list.count;
    begin_trusting(compiler);
    bool accepted = check_function_alone(compiler, name);
    compiler->is_trusting = false;
    if (accepted || !compiler->has_trusted)
        return accepted;
    compiler->diagnostics.list.count = diagnosed;
    compiler->steps = 0;
    compiler->began_at = tick(compiler);
    return check_function_alone(compiler, name);
}

static bool is_accepted(Compiler *compiler, DefinitionKind kind, Symbol *name) {
    bool accepted = false;
    if (kind == DEFINITION_SHADER)
        compiler_shader(compiler, name, SEVERITY_ERROR, &accepted);
    else if (kind == DEFINITION_FUNCTION)
        accepted = name->meanings->is_relied_on ? check_function_alone(compiler, name)
                                                : check_new_function(compiler, name);
    else
        accepted = refresh_instance(compiler, find_instance(compiler, kind, name, NULL, 0)) ==
                   OUTCOME_MADE;
    return accepted && (kind != DEFINITION_STRUCT || check_struct_alone(compiler, name));
}

Verdict compiler_define(Compiler *compiler, DefinitionKind kind, Tree *tree) {
    Symbol *name = check_definition_name(compiler, kind, tree);
    if (!name) {
        retire_tree(compiler, tree);
        return VERDICT_REFUSED;
    }
    Meanings *meanings = meanings_of(compiler, name);
    Meanings before = *meanings;
    Stamp since = tick(compiler);
    install(compiler, kind, name, tree);
    if (is_accepted(compiler, kind, name)) {
        retire_tree(compiler, before.entries[kind].tree);
        meanings->entries[kind].is_added = false;
        return may_break_others(compiler, kind, name, &before, since) ? VERDICT_MADE
                                                                      : VERDICT_HARMLESS;
    }
    // The stamps stay new, so that nothing checked against the refused text is trusted.
    meanings->entries[kind].tree = before.entries[kind].tree;
    compiler->disturbed_at = meanings->entries[kind].version = meanings->stamp = tick(compiler);
    if (kind == DEFINITION_ENUM || kind == DEFINITION_VARIABLE)
        compiler->vocabulary = tick(compiler);
    meanings->macro_is_newer = before.macro_is_newer;
    meanings->structure = before.structure;
    retire_tree(compiler, tree);
    return VERDICT_REFUSED;
}

void compiler_mark_added(Compiler *compiler, Symbol *name) {
    meanings_of(compiler, name)->entries[DEFINITION_FUNCTION].is_added = true;
}

void compiler_forget(Compiler *compiler, DefinitionKind kind, Symbol *name) {
    const Entry *entry = &meanings_of(compiler, name)->entries[kind];
    retire_tree(compiler, entry->tree);
    for (uint32_t i = 0; i < entry->instances.count; i++) {
        retire_checked(compiler, &entry->instances.items[i]->checked);
        entry->instances.items[i]->checked_at = 0;
    }
    install(compiler, kind, name, NULL);
}

void compiler_reinstate(Compiler *compiler, DefinitionKind kind, Tree *tree) {
    Symbol *name = check_definition_name(compiler, kind, tree);
    compiler_forget(compiler, kind, name);
    install(compiler, kind, name, tree);
}

Verdict compiler_define_accessor(Compiler *compiler, Symbol *name, Symbol *structure,
                                 Symbol *field) {
    Stamp since = tick(compiler);
    compiler_forget(compiler, DEFINITION_FUNCTION, name);
    name->meanings->structure = structure;
    name->meanings->field = field;
    return compiler->disturbed_at > since ? VERDICT_MADE : VERDICT_HARMLESS;
}

const Type *compiler_type(Compiler *compiler, Tree *tree) {
    retire_tree(compiler, tree);
    return check_type_alone(compiler, tree->root);
}

bool compiler_results(Compiler *compiler, Symbol *name, const Type *const **types,
                      uint32_t *count) {
    Instance *instance = find_instance(compiler, DEFINITION_FUNCTION, name, NULL, 0);
    if (refresh_instance(compiler, instance) != OUTCOME_MADE)
        return false;
    *types = instance->checked.signature.types;
    *count = instance->checked.signature.count;
    return true;
}

BuiltinHelp compiler_builtin(uint32_t index) {
    if (index + 1 >= BUILTIN_COUNT)
        return (BuiltinHelp){0};
    const BuiltinRow *row = &builtins[index + 1];
    return (BuiltinHelp){row->name,
                         row->usage,
                         row->doc,
                         builtin_section(index + 1),
                         operations[row->op].stages,
                         operations[row->op].rule,
                         is_internal(index + 1)};
}
