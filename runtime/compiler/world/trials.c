// Trying other texts for definitions. Trials start with no instances, and make their own, so what
// was worked out before them is untouched and is simply put back.
#include "repair/fingerprint.h"
#include "world/world.h"

#include <string.h>

void compiler_begin_trials(Compiler *compiler) {
    Sandbox *sandbox = &compiler->sandbox;
    *sandbox = (Sandbox){.is_open = true,
                         .defined_count = compiler->defined.count,
                         .instance_count = compiler->instances.count,
                         .helper_count = compiler->helpers.count};
    sandbox->meanings = NEW_ARRAY(&sandbox->arena, Meanings, sandbox->defined_count);
    for (uint32_t i = 0; i < sandbox->defined_count; i++) {
        Meanings *meanings = compiler->defined.items[i]->meanings;
        sandbox->meanings[i] = *meanings;
        for (DefinitionKind kind = 0; kind < DEFINITION_KIND_COUNT; kind++)
            memset(&meanings->entries[kind].instances, 0, sizeof meanings->entries[kind].instances);
    }
}

void compiler_pretend(Compiler *compiler, DefinitionKind kind, Symbol *name, Tree *tree) {
    Entry *entry = &meanings_of(compiler, name)->entries[kind];
    if (entry->is_pretended)
        retire_tree(compiler, entry->tree);
    tree->anchor.symbol = name;
    install(compiler, kind, name, tree);
    entry->is_pretended = true;
}

static void restore_meanings(Compiler *compiler) {
    const Sandbox *sandbox = &compiler->sandbox;
    for (uint32_t i = 0; i < compiler->defined.count; i++) {
        Meanings *meanings = compiler->defined.items[i]->meanings;
        for (DefinitionKind kind = 0; kind < DEFINITION_KIND_COUNT; kind++)
            if (meanings->entries[kind].is_pretended)
                retire_tree(compiler, meanings->entries[kind].tree);
        if (i < sandbox->defined_count)
            *meanings = sandbox->meanings[i];
        else
            memset(meanings->entries, 0, sizeof meanings->entries);
    }
    compiler->defined.count = sandbox->defined_count;
}

void compiler_end_trials(Compiler *compiler) {
    Sandbox *sandbox = &compiler->sandbox;
    if (!sandbox->is_open)
        return;
    restore_meanings(compiler);
    while (compiler->instances.count > sandbox->instance_count)
        retire_checked(compiler, &compiler->instances.items[--compiler->instances.count]->checked);
    compiler->helpers.count = sandbox->helper_count;
    arena_free(&sandbox->arena);
    sandbox->is_open = false;
}

// What another caller passes for a function or a buffer may have effects that this one's has not.
static bool stands_for_all_callers(const Instance *instance) {
    for (uint32_t i = 0; i < instance->argument_count; i++) {
        const Argument *argument = &instance->arguments[i];
        if (argument->function || (argument->resource && argument->type->kind != TYPE_TEXTURE))
            return false;
    }
    return true;
}

static void examine_first(Examination *examination) {
    const Function *function = examination->survey.first.function;
    const Instance *instance = instance_of(function);
    if (stands_for_all_callers(instance))
        examination->definition = instance->name->meanings->entries[instance->kind].tree->root;
    examination->is_fragment_only =
        instance->kind == DEFINITION_SHADER || function->stages == 1u << CLSL_STAGE_FRAGMENT;
}

bool compiler_examine(Compiler *compiler, Symbol *name, Examination *examination) {
    const Shader *shader = typed_shader(compiler, name);
    if (!shader)
        return false;
    Analysis analysis = analysis_of(compiler, shader->entry, shader->stage);
    *examination =
        (Examination){.accepted = true,
                      .fingerprint = fingerprint_shader(shader, compiler->instances.count),
                      .survey = survey_derivatives(&analysis, shader, compiler->instances.count)};
    for (Rule rule = RULE_DERIVATIVE; rule < RULE_COUNT; rule++)
        examination->accepted &=
            !summary_fails(analysis.summary_of(shader->entry), rule, SEVERITY_ERROR);
    if (examination->survey.first.instr)
        examine_first(examination);
    return true;
}
