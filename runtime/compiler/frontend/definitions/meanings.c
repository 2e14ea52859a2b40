// What each name means, and the globals, which are kept once for all who declare them.
#include "frontend/definitions/definitions.h"

static void ask_host(Compiler *compiler, Symbol *symbol, Namespace space) {
    Meanings *meanings = symbol->meanings;
    const void *now = compiler->host.meaning(compiler->host.data, symbol, space);
    if (now == meanings->host[space])
        return;
    meanings->host[space] = now;
    meanings->stamp = tick(compiler);
    if (meanings->is_relied_on)
        compiler->disturbed_at = meanings->stamp;
    if (space == NAMESPACE_MACRO)
        meanings->macro_is_newer = now != NULL;
}

// A speculation does this only to the names that it meets, so its cost is apart from how many there
// are.
static void set_aside(Speculation *speculation, Meanings *meanings) {
    PUSH(&speculation->arena, speculation->set_aside, (SetAside){meanings, *meanings});
    meanings->is_set_aside = true;
    for (DefinitionKind kind = 0; kind < DEFINITION_KIND_COUNT; kind++)
        memset(&meanings->entries[kind].instances, 0, sizeof meanings->entries[kind].instances);
}

Meanings *meanings_of(Compiler *compiler, Symbol *symbol) {
    if (!symbol->meanings) {
        symbol->meanings = NEW(&compiler->arena, Meanings);
        symbol->meanings->watched = 1u << NAMESPACE_MACRO;
    }
    Meanings *meanings = symbol->meanings;
    if (compiler->speculation.is_open && !meanings->is_set_aside)
        set_aside(&compiler->speculation, meanings);
    if (meanings->asked_at == compiler->began_at || symbol->getter)
        return meanings;
    meanings->asked_at = compiler->began_at;
    for (uint32_t rest = meanings->watched; rest; rest &= rest - 1)
        ask_host(compiler, symbol, (Namespace)__builtin_ctz(rest));
    return meanings;
}

// Nothing has depended on the first answer, so it moves no stamp.
const void *host_meaning(Compiler *compiler, Symbol *symbol, Namespace space) {
    Meanings *meanings = meanings_of(compiler, symbol);
    if (!(meanings->watched & 1u << space) && !symbol->getter) {
        meanings->watched |= 1u << space;
        meanings->host[space] = compiler->host.meaning(compiler->host.data, symbol, space);
    }
    return meanings->host[space];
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

bool was_ever_defined(const Meanings *meanings) {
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
    if (kind == DEFINITION_ENUM && !meanings->entries[kind].version)
        PUSH(&compiler->arena, compiler->enums, name);
    if (kind != DEFINITION_SHADER && (meanings->is_relied_on || meanings->entries[kind].version))
        compiler->disturbed_at = tick(compiler);
    bool is_new = !tree || !looks_the_same(kind, meanings, tree);
    if (is_new)
        meanings->stamp = tick(compiler);
    if (kind == DEFINITION_ENUM || (is_new && kind == DEFINITION_VARIABLE) ||
        (is_new &&
         (meanings->entries[DEFINITION_VARIABLE].tree || meanings->entries[DEFINITION_ENUM].tree)))
        compiler->disturbed_at = compiler->vocabulary = tick(compiler);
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
    meanings_of(compiler, name)->entries[DEFINITION_FUNCTION] = (Entry){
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

static uint32_t hash_global(const Variable *global) {
    uint32_t hash = hash_bytes(hash_string(global->name), &global->type->id, sizeof(uint32_t));
    size_t words = global->default_value ? global->type->scalars : 0;
    return hash_bytes(hash, global->default_value, words * sizeof(uint32_t));
}

const Variable *intern_global(Compiler *compiler, const Variable *wanted) {
    uint32_t hash = hash_global(wanted);
    for (uint32_t i = index_first(&compiler->global_index, hash); i != INDEX_END;
         i = index_next(&compiler->global_index, i))
        if (same_global(compiler->globals.items[i], wanted))
            return compiler->globals.items[i];
    Variable *global = arena_copy(&compiler->arena, wanted, sizeof *wanted);
    global->id = compiler->globals.count;
    global->name = arena_string(&compiler->arena, wanted->name);
    if (wanted->default_value)
        global->default_value = arena_copy(&compiler->arena, wanted->default_value,
                                           wanted->type->scalars * sizeof(uint32_t));
    PUSH(&compiler->arena, compiler->globals, global);
    index_add(&compiler->global_index, &compiler->arena, hash);
    return global;
}
