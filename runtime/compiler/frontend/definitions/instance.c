// Finding instances, and keeping them up to date.
#include "base/limits.h"
#include "frontend/definitions/definitions.h"

#include <string.h>

void retire_tree(Compiler *compiler, Tree *tree) {
    if (tree)
        PUSH(&compiler->diagnostics.arena, compiler->retired, tree);
}

void retire_checked(Compiler *compiler, Checked *checked) {
    for (uint32_t i = 0; i < checked->expansions.count; i++)
        retire_tree(compiler, checked->expansions.items[i]);
    arena_free(&checked->arena);
    *checked = (Checked){0};
}

static Arena *instance_arena(Compiler *compiler) {
    return compiler->speculation.is_open ? &compiler->speculation.arena : &compiler->arena;
}

Instance *new_instance(Compiler *compiler, const Argument *arguments, uint32_t count) {
    Instance *instance = NEW(instance_arena(compiler), Instance);
    instance->arguments =
        arena_copy(instance_arena(compiler), arguments, count * sizeof *arguments);
    instance->argument_count = count;
    instance->id = compiler->instances.count;
    PUSH(&compiler->arena, compiler->instances, instance);
    return instance;
}

bool instance_has_arguments(const Instance *instance, const Argument *arguments, uint32_t count) {
    return instance->argument_count == count &&
           (count == 0 || memcmp(instance->arguments, arguments, count * sizeof *arguments) == 0);
}

Instance *find_instance(Compiler *compiler, DefinitionKind kind, Symbol *name,
                        const Argument *arguments, uint32_t count) {
    Entry *entry = &meanings_of(compiler, name)->entries[kind];
    uint32_t current = 0;
    for (uint32_t i = 0; i < entry->instances.count; i++) {
        Instance *instance = entry->instances.items[i];
        if (instance->is_traced != compiler->is_tracing || instance->variant != compiler->variant)
            continue;
        if (instance_has_arguments(instance, arguments, count))
            return instance;
        current += instance->in_progress || instance->checked_at > entry->version;
    }
    if (current >= LIMIT_SPECIALISATIONS)
        return NULL;
    Instance *instance = new_instance(compiler, arguments, count);
    instance->kind = kind;
    instance->is_traced = compiler->is_tracing;
    instance->variant = compiler->variant;
    instance->name = name;
    PUSH(instance_arena(compiler), entry->instances, instance);
    return instance;
}

static bool same_constant(const Instr *a, const Instr *b) {
    if (!a || !b)
        return a == b;
    if (a->is_exact != b->is_exact || a->large || b->large)
        return false;
    if (a->type != b->type || a->bits != b->bits || a->operand_count != b->operand_count)
        return false;
    for (uint32_t i = 0; i < a->operand_count; i++)
        if (!same_constant(a->operands[i], b->operands[i]))
            return false;
    return true;
}

// A caller's effects take in its callee's, so those count too.
static bool same_signature(const Checked *one, const Checked *other) {
    const Signature *a = &one->signature, *b = &other->signature;
    if (a->count != b->count || a->incidental != b->incidental || a->is_ragged != b->is_ragged ||
        a->changes_copy != b->changes_copy || a->has_retyped_integer != b->has_retyped_integer ||
        a->inline_only != b->inline_only || a->variables.count != b->variables.count ||
        one->function.facts.effects != other->function.facts.effects)
        return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (a->types[i] != b->types[i])
            return false;
    for (uint32_t i = 0; i < a->variables.count; i++)
        if (a->variables.items[i] != b->variables.items[i])
            return false;
    return a->signs.is_known == b->signs.is_known && a->signs.result == b->signs.result &&
           a->signs.misreads == b->signs.misreads && same_constant(a->constant, b->constant);
}

static bool has_host_meaning(const Meanings *meanings) {
    for (Namespace space = 0; space < NAMESPACE_COUNT; space++)
        if (meanings->host[space])
            return true;
    return false;
}

static void note_reliance(Compiler *compiler, const Checked *checked) {
    for (uint32_t i = 0; i < checked->dependencies.count; i++) {
        Symbol *symbol = checked->dependencies.items[i].symbol;
        if (!symbol)
            continue;
        Meanings *meanings = symbol->meanings;
        meanings->is_relied_on = true;
        if (!meanings->is_borrowed && has_host_meaning(meanings)) {
            meanings->is_borrowed = true;
            PUSH(&compiler->arena, compiler->borrowed, symbol);
        }
    }
}

static Outcome check_again(Compiler *compiler, Instance *instance) {
    Checked latest = {0};
    Outcome outcome = compiler->check_instance(compiler, instance, &latest);
    if (outcome != OUTCOME_MADE) {
        retire_checked(compiler, &latest);
        return outcome;
    }
    if (!instance->checked_at || !same_signature(&instance->checked, &latest))
        instance->outline_stamp = instance->signature_stamp = tick(compiler);
    else if (!same_outline(&instance->checked.function, &latest.function))
        instance->outline_stamp = tick(compiler);
    note_reliance(compiler, &latest);
    retire_checked(compiler, &instance->checked);
    instance->checked = latest;
    instance->checked_at = tick(compiler);
    return OUTCOME_MADE;
}

// Dependencies are in the order in which the checker met them. So if all before one are unchanged,
// a new check would meet that one too, and its refusal is this instance's.
static Outcome revalidate(Compiler *compiler, Instance *instance) {
    if (!instance->checked_at)
        return check_again(compiler, instance);
    for (uint32_t i = 0; i < instance->checked.dependencies.count; i++) {
        const Dependency *dependency = &instance->checked.dependencies.items[i];
        if (dependency->symbol)
            meanings_of(compiler, dependency->symbol);
        if (dependency->instance) {
            // The checker puts recursion and excess depth into words.
            if (dependency->instance->in_progress || compiler->depth >= LIMIT_FORM_DEPTH)
                return check_again(compiler, instance);
            Outcome outcome = refresh_instance(compiler, dependency->instance);
            if (outcome != OUTCOME_MADE) {
                note_use(compiler, dependency->form);
                return outcome;
            }
        }
        if (*dependency->stamp != dependency->seen)
            return check_again(compiler, instance);
    }
    return OUTCOME_MADE;
}

void begin_trusting(Compiler *compiler) {
    for (uint32_t i = 0; i < compiler->borrowed.count; i++)
        meanings_of(compiler, compiler->borrowed.items[i]);
    compiler->is_trusting = true;
    compiler->has_trusted = false;
}

Outcome refresh_instance(Compiler *compiler, Instance *instance) {
    if (instance->verified_at == compiler->began_at)
        return OUTCOME_MADE;
    if (compiler->is_trusting && instance->verified_at > compiler->disturbed_at) {
        compiler->has_trusted = true;
        return OUTCOME_MADE;
    }
    uint32_t depth = compiler->depth++;
    instance->in_progress = true;
    Outcome outcome = revalidate(compiler, instance);
    instance->in_progress = false;
    compiler->depth = depth;
    if (outcome == OUTCOME_MADE)
        instance->verified_at = compiler->began_at;
    return outcome;
}

void note_use(Compiler *compiler, const Syntax *form) {
    note_reached_from(&compiler->diagnostics, form);
}
