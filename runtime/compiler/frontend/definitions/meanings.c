// What each name means, and the globals, which are kept once for all who declare them.
#include "frontend/definitions/definitions.h"

Meanings *meanings_of(Compiler *compiler, Symbol *symbol) {
    if (!symbol->meanings)
        symbol->meanings = NEW(&compiler->arena, Meanings);
    Meanings *meanings = symbol->meanings;
    if (meanings->asked_at == compiler->began_at || symbol->getter)
        return meanings;
    meanings->asked_at = compiler->began_at;
    HostMeaning now = compiler->host.meaning(compiler->host.data, symbol);
    if (now.macro != meanings->host.macro)
        meanings->macro_is_newer = now.macro != NULL;
    if (now.macro != meanings->host.macro || now.value != meanings->host.value ||
        now.place != meanings->host.place)
        meanings->stamp = tick(compiler);
    meanings->host = now;
    return meanings;
}

Symbol *setter_of(Compiler *compiler, Symbol *getter) {
    if (!getter->setter) {
        Text name = {.arena = &compiler->arena};
        text_format(&name, "(SETF %s)", getter->name);
        getter->setter = NEW(&compiler->arena, Symbol);
        *getter->setter =
            (Symbol){.name = name.bytes, .package = getter->package, .getter = getter};
    }
    return getter->setter;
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
    if (kind == DEFINITION_SHADER)
        return true;
    // It may take its name back from a definition of a rival kind.
    for (DefinitionKind other = DEFINITION_CONSTANT; other < DEFINITION_KIND_COUNT; other++)
        if (kind != DEFINITION_FUNCTION && other != kind && meanings->entries[other].tree)
            return false;
    if (kind != DEFINITION_FUNCTION)
        return last;
    return last && !meanings->macro_is_newer &&
           syntax_equal(last->root->items[2], tree->root->items[2]);
}

void install(Compiler *compiler, DefinitionKind kind, Symbol *name, Tree *tree) {
    Meanings *meanings = name->meanings;
    if (!was_ever_defined(meanings))
        PUSH(&compiler->arena, compiler->defined, name);
    bool is_new = !tree || !looks_the_same(kind, meanings, tree);
    if (is_new)
        meanings->stamp = tick(compiler);
    if (kind == DEFINITION_ENUM || (is_new && kind == DEFINITION_VARIABLE) ||
        (is_new &&
         (meanings->entries[DEFINITION_VARIABLE].tree || meanings->entries[DEFINITION_ENUM].tree)))
        compiler->vocabulary = tick(compiler);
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

void install_from_prelude(Compiler *compiler, Symbol *name, Tree *tree) {
    tree->anchor.symbol = name;
    PUSH(&compiler->arena, compiler->defined, name);
    name->meanings->entries[DEFINITION_FUNCTION] = (Entry){
        .tree = tree, .version = tick(compiler), .is_speculative = compiler->speculation.is_open};
}

static bool same_global(const Variable *a, const Variable *b) {
    if (a->type != b->type || a->storage != b->storage || a->access != b->access ||
        a->symbol != b->symbol || a->format != b->format || a->set != b->set ||
        a->binding != b->binding || !same_control(a->control, b->control) ||
        strcmp(a->name, b->name) != 0)
        return false;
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
