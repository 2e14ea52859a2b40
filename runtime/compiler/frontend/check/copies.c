// For each copy that is stored into, one backward walk finds where its value is still needed. A
// read counts only if something needs what it gives, so INCF does not keep itself alive round a
// loop.
#include "frontend/check/copies.h"

#include "analysis/effects.h"
#include "frontend/check/errors.h"

struct CopyStore {
    const Binding *binding;
    const Instr *store, *call;
};

bool is_copied(const Instr *value) {
    // An array or struct in a buffer is read part by part.
    if (value->kind == INSTR_CONSTRUCT && type_is_aggregate(value->type))
        return value->operands[0]->site.form == value->site.form && is_copied(value->operands[0]);
    return value->kind == INSTR_LOAD || value->kind == INSTR_EXTRACT;
}

void note_store_into_copy(Checker *c, const Binding *binding, const Instr *first,
                          const Instr *call) {
    const Variable *variable = binding->variable;
    while (first && (!is_assignment(first) || first->variable != variable))
        first = first->next;
    if (first && is_local(variable) && variable->type->kind != TYPE_SCALAR &&
        !c->compiler->is_tracing)
        PUSH(&c->scratch, c->copy_stores, (CopyStore){binding, first, call});
}

void warn_of_idle_call(Checker *c, const Instance *callee, const Syntax *form) {
    if (callee->checked.signature.changes_copy && !c->compiler->is_tracing)
        caution(
            c, form,
            "does nothing, since its value is not used. %s changes a copy of its argument, as a "
            "shader copies what it passes. Declare that parameter :IN-OUT T, or store the value.",
            callee->name->name);
}

typedef struct Liveness {
    Checker *c;
    const Variable *variable;
    bool *is_needed;     // by Instr.id: something uses its value, or reads what it stores
    bool *is_live_after; // by Instr.id, of loops and blocks
    bool *is_live_at_top;
    bool has_changed;
} Liveness;

static bool live_before(Liveness *l, const Instr *region, bool is_live);

static bool live_before_construct(Liveness *l, const Instr *instr, bool is_live) {
    const Construct *construct = instr->construct;
    l->is_live_after[instr->id] = is_live;
    if (instr->kind == INSTR_BLOCK)
        return live_before(l, construct->body, is_live);
    if (instr->kind == INSTR_IF) {
        bool in_body = live_before(l, construct->body, is_live);
        return live_before(l, construct->otherwise, is_live) || in_body;
    }
    bool at_top = live_before(l, construct->body, l->is_live_at_top[instr->id]);
    l->has_changed |= at_top != l->is_live_at_top[instr->id];
    return l->is_live_at_top[instr->id] = at_top;
}

static bool live_before_instr(Liveness *l, const Instr *instr, bool is_live) {
    bool is_own =
        (has_place(instr) || instr->kind == INSTR_DECLARE) && instr->variable == l->variable;
    bool is_stored = is_own && instr->kind != INSTR_LOAD;
    if (is_stored)
        l->is_needed[instr->id] = is_live;
    bool runs = l->is_needed[instr->id] || (!is_stored && (!instr->type || is_observable(instr)));
    if (is_construct(instr))
        is_live = live_before_construct(l, instr, is_live);
    else if (is_jump(instr))
        is_live = instr->kind == INSTR_EXIT && l->is_live_after[instr->target->id];
    else if (is_own)
        is_live = is_read(instr) ? is_live || runs || is_stored : is_live && instr->path_length;
    for (uint32_t i = 0; runs && i < instr->operand_count; i++)
        if (!is_constant(instr->operands[i]))
            l->is_needed[instr->operands[i]->id] = true;
    return is_live;
}

static bool live_before(Liveness *l, const Instr *region, bool is_live) {
    LIST(const Instr *) instrs = {0};
    for (; region; region = region->next)
        PUSH(&l->c->scratch, instrs, region);
    while (instrs.count)
        is_live = live_before_instr(l, instrs.items[--instrs.count], is_live);
    return is_live;
}

static const bool *find_needed(Checker *c, const Variable *variable) {
    const Function *function = &c->checked->function;
    Liveness l = {.c = c,
                  .variable = variable,
                  .is_needed = NEW_ARRAY(&c->scratch, bool, function->instr_count),
                  .is_live_after = NEW_ARRAY(&c->scratch, bool, function->instr_count),
                  .is_live_at_top = NEW_ARRAY(&c->scratch, bool, function->instr_count)};
    do {
        l.has_changed = false;
        live_before(&l, function->body, false);
        c->copy_work += function->instr_count;
    } while (l.has_changed && c->copy_work < LIMIT_STEPS);
    return l.has_changed ? NULL : l.is_needed;
}

static void warn_of_store(Checker *c, const CopyStore *lost) {
    const Variable *variable = lost->binding->variable;
    const char *advice =
        lost->binding->is_parameter
            ? phrase(c, "To change the caller's, declare the parameter (%s %T :IN-OUT T).",
                     variable->name, variable->type)
            : "To change the original, assign to its own place, or store the copy back.";
    bool suits_slots =
        !lost->binding->is_parameter && !variable->is_hidden && variable->type->kind == TYPE_STRUCT;
    caution(c, lost->store->site.form,
            "changes %s a copy, and nothing reads the change. Unlike Lisp, a shader copies %A when "
            "it is bound, passed or returned. %s%s",
            variable->is_hidden ? "only" : phrase(c, "%s, which is", variable->name),
            variable->type, advice,
            suits_slots ? " WITH-SLOTS names the fields of a place without copying it." : "");
}

static bool has_no_effect(const Function *function) {
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if (function->locals.items[i]->is_in_out)
            return false;
    return !(function->facts.effects & EFFECT_WRITES);
}

// It is only a warning, so a vast function goes without it and is not refused.
void warn_of_lost_stores(Checker *c) {
    if (!c->copy_stores.count)
        return;
    const Function *function = &c->checked->function;
    uint32_t count = function->locals.count;
    const bool **needed = NEW_ARRAY(&c->scratch, const bool *, count);
    bool *was_warned = NEW_ARRAY(&c->scratch, bool, count);
    for (uint32_t i = 0; i < c->copy_stores.count && c->copy_work < LIMIT_STEPS; i++) {
        const CopyStore *entry = &c->copy_stores.items[i];
        uint32_t id = entry->binding->variable->id;
        if (!needed[id])
            needed[id] = find_needed(c, entry->binding->variable);
        bool is_lost = needed[id] && !needed[id][entry->store->id] &&
                       !(entry->call && needed[id][entry->call->id]);
        if (is_lost && !was_warned[id])
            warn_of_store(c, entry);
        was_warned[id] |= is_lost;
        c->checked->signature.changes_copy |=
            !is_lost && id < function->parameter_count && has_no_effect(function);
    }
}
