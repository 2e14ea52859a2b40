// Speculative definitions. A speculation starts with no instances, and makes its own, so what was
// worked out before it is untouched and is simply put back.
#include "frontend/definitions/speculation.h"

#include "frontend/definitions/definitions.h"

#include <string.h>

void compiler_begin_speculation(Compiler *compiler) {
    compiler->speculation = (Speculation){.is_open = true,
                                          .defined_count = compiler->defined.count,
                                          .enum_count = compiler->enums.count,
                                          .instance_count = compiler->instances.count,
                                          .helper_count = compiler->helpers.count};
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
    for (uint32_t i = 0; i < speculation->set_aside.count; i++) {
        Meanings *meanings = speculation->set_aside.items[i].place;
        const Meanings *before = &speculation->set_aside.items[i].before;
        for (DefinitionKind kind = 0; kind < DEFINITION_KIND_COUNT; kind++)
            if (meanings->entries[kind].is_speculative)
                retire_tree(compiler, meanings->entries[kind].tree);
        if (was_ever_defined(before))
            *meanings = *before;
        else
            memset(meanings->entries, 0, sizeof meanings->entries);
        meanings->is_set_aside = false;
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
