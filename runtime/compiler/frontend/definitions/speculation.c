// Speculative definitions. A speculation starts with no instances, and makes its own, so what was
// worked out before it is untouched and is simply put back.
#include "frontend/definitions/speculation.h"

#include "frontend/definitions/definitions.h"

#include <string.h>

void compiler_begin_speculation(Compiler *compiler) {
    Speculation *speculation = &compiler->speculation;
    *speculation = (Speculation){.is_open = true,
                                 .defined_count = compiler->defined.count,
                                 .enum_count = compiler->enums.count,
                                 .instance_count = compiler->instances.count,
                                 .helper_count = compiler->helpers.count};
    speculation->meanings = NEW_ARRAY(&speculation->arena, Meanings, speculation->defined_count);
    for (uint32_t i = 0; i < speculation->defined_count; i++) {
        Meanings *meanings = compiler->defined.items[i]->meanings;
        speculation->meanings[i] = *meanings;
        for (DefinitionKind kind = 0; kind < DEFINITION_KIND_COUNT; kind++)
            memset(&meanings->entries[kind].instances, 0, sizeof meanings->entries[kind].instances);
    }
}

void compiler_speculate(Compiler *compiler, DefinitionKind kind, Symbol *name, Tree *tree) {
    Entry *entry = &meanings_of(compiler, name)->entries[kind];
    if (entry->is_speculative)
        retire_tree(compiler, entry->tree);
    tree->anchor.symbol = name;
    install(compiler, kind, name, tree);
    entry->is_speculative = true;
}

static void restore_meanings(Compiler *compiler) {
    const Speculation *speculation = &compiler->speculation;
    for (uint32_t i = 0; i < compiler->defined.count; i++) {
        Meanings *meanings = compiler->defined.items[i]->meanings;
        for (DefinitionKind kind = 0; kind < DEFINITION_KIND_COUNT; kind++)
            if (meanings->entries[kind].is_speculative)
                retire_tree(compiler, meanings->entries[kind].tree);
        if (i < speculation->defined_count)
            *meanings = speculation->meanings[i];
        else
            memset(meanings->entries, 0, sizeof meanings->entries);
    }
    compiler->defined.count = speculation->defined_count;
    compiler->enums.count = speculation->enum_count;
}

void compiler_end_speculation(Compiler *compiler) {
    Speculation *speculation = &compiler->speculation;
    if (!speculation->is_open)
        return;
    restore_meanings(compiler);
    while (compiler->instances.count > speculation->instance_count)
        retire_checked(compiler, &compiler->instances.items[--compiler->instances.count]->checked);
    compiler->helpers.count = speculation->helper_count;
    arena_free(&speculation->arena);
    speculation->is_open = false;
}
