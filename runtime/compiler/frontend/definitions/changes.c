// Whether a new definition can get anything else refused. Most cannot, and showing so takes only
// the definition itself, where checking every shader again after each would make loading a file
// quadratic.
#include "frontend/definitions/definitions.h"

bool same_outline(const Function *a, const Function *b) {
    const Facts *x = &a->facts, *y = &b->facts;
    if (x->stages != y->stages || x->features != y->features ||
        a->globals.count != b->globals.count || x->calls.count != y->calls.count)
        return false;
    for (uint32_t i = 0; i < a->globals.count; i++)
        if (a->globals.items[i] != b->globals.items[i])
            return false;
    for (uint32_t i = 0; i < x->calls.count; i++)
        if (x->calls.items[i]->callee != y->calls.items[i]->callee)
            return false;
    return true;
}

// Whether the shaders that reached INSTANCE would see in it just what they saw before SINCE.
static bool looks_as_before(Compiler *compiler, Instance *instance, Stamp since) {
    const Summaries *kept = &instance->summaries;
    bool has_one_stage = kept->stages == 1u << kept->stage;
    if ((kept->stages && !has_one_stage) || refresh_instance(compiler, instance) != OUTCOME_MADE)
        return false;
    if (has_one_stage)
        analysis_of(compiler, &instance->checked.function, kept->stage);
    return instance->outline_stamp < since && kept->changed_at < since;
}

bool may_break_others(Compiler *compiler, DefinitionKind kind, const Symbol *name,
                      const Meanings *before, Stamp since) {
    const Meanings *meanings = name->meanings;
    if (kind != DEFINITION_FUNCTION)
        return compiler->disturbed_at > since;
    if (!before->is_relied_on)
        return false;
    if (meanings->stamp != before->stamp || meanings->was_inlined)
        return true;
    const Entry *entry = &meanings->entries[DEFINITION_FUNCTION];
    uint32_t diagnosed = compiler->diagnostics.list.count;
    bool is_same = true;
    for (uint32_t i = 0; is_same && i < entry->instances.count; i++) {
        Instance *instance = entry->instances.items[i];
        // One from before the parameters last changed is of no caller's, and may not fit them.
        bool is_in_use = !instance->is_traced && instance->checked_at > meanings->stamp;
        // A variant's cannot be brought up to date in this piece of work.
        is_same = !is_in_use || (!instance->variant && looks_as_before(compiler, instance, since));
    }
    compiler->diagnostics.list.count = diagnosed;
    return !is_same;
}
