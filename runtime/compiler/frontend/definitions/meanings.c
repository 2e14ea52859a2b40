// What each name means, and the globals, which are kept once for all who declare them.
#include "frontend/definitions/definitions.h"

Meanings *meanings_of(Compiler *compiler, Symbol *symbol) {
    if (!symbol->meanings)
        symbol->meanings = NEW(&compiler->arena, Meanings);
    Meanings *meanings = symbol->meanings;
    if (meanings->asked_at == compiler->began_at)
        return meanings;
    meanings->asked_at = compiler->began_at;
    HostMeaning now = compiler->host.meaning(compiler->host.data, symbol);
    if (now.macro != meanings->host.macro)
        meanings->macro_is_newer = now.macro != NULL;
    if (now.macro != meanings->host.macro || now.value != meanings->host.value)
        meanings->stamp = tick(compiler);
    meanings->host = now;
    return meanings;
}

static bool was_ever_defined(const Meanings *meanings) {
    for (DefinitionKind kind = 0; kind < DEFINITION_KIND_COUNT; kind++)
        if (meanings->entries[kind].version)
            return true;
    return false;
}

// Callers convert their arguments by a function's parameters, and see no more of its text.
static bool looks_the_same(DefinitionKind kind, const Meanings *meanings, const Tree *tree) {
    const Tree *last = meanings->entries[kind].tree;
    if (kind != DEFINITION_FUNCTION)
        return kind == DEFINITION_SHADER || last;
    return last && !meanings->macro_is_newer &&
           syntax_equal(last->root->items[2], tree->root->items[2]);
}

void install(Compiler *compiler, DefinitionKind kind, Symbol *name, Tree *tree) {
    Meanings *meanings = name->meanings;
    if (!was_ever_defined(meanings))
        PUSH(&compiler->arena, compiler->defined, name);
    if (!tree || !looks_the_same(kind, meanings, tree))
        meanings->stamp = tick(compiler);
    meanings->entries[kind].tree = tree;
    meanings->entries[kind].version = tick(compiler);
    if (kind == DEFINITION_FUNCTION) {
        meanings->macro_is_newer = false;
        meanings->structure = NULL;
    }
}

static bool same_control(clsl_control a, clsl_control b) {
    return a.kind == b.kind && a.low == b.low && a.high == b.high;
}

static bool same_global(const Variable *a, const Variable *b) {
    if (a->type != b->type || a->storage != b->storage || a->access != b->access ||
        a->format != b->format || a->set != b->set || a->binding != b->binding ||
        !same_control(a->control, b->control) || strcmp(a->name, b->name) != 0)
        return false;
    // Shader variables of one name in two packages are two.
    if (a->storage == STORAGE_PRIVATE)
        return a->name == b->name;
    if (!a->default_value || !b->default_value)
        return a->default_value == b->default_value;
    return memcmp(a->default_value, b->default_value, a->type->scalars * sizeof(uint32_t)) == 0;
}

const Variable *intern_global(Compiler *compiler, const Variable *wanted) {
    for (uint32_t i = 0; i < compiler->globals.count; i++)
        if (same_global(compiler->globals.items[i], wanted))
            return compiler->globals.items[i];
    Variable *global = arena_copy(&compiler->arena, wanted, sizeof *wanted);
    global->id = compiler->globals.count;
    global->name = arena_string(&compiler->arena, wanted->name);
    if (wanted->default_value)
        global->default_value = arena_copy(&compiler->arena, wanted->default_value,
                                           wanted->type->scalars * sizeof(uint32_t));
    PUSH(&compiler->arena, compiler->globals, global);
    return global;
}
