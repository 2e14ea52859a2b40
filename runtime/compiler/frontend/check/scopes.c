// A form binds a name if one of its parts is checked with that name newly in scope. That holds of
// the core's forms, the prelude's and any macro's alike. A loop's variables cannot be taken along.
#include "frontend/check/scopes.h"

static void record_scope(Checker *c, Enclosure *outer, const Syntax *part) {
    BindingScope scope = {.form = outer->form};
    const Binding *binding = c->environment.variables;
    for (; binding && binding != outer->variables; binding = binding->outer)
        PUSH(c->ir.arena, scope.names, binding->name);
    const LocalFunction *local = c->environment.functions;
    for (; local && local != outer->functions; local = local->outer)
        PUSH(c->ir.arena, scope.names, local->closure.name);
    if (!scope.names.count || binding != outer->variables || local != outer->functions)
        return;
    while (outer->form->items[scope.body] != part)
        scope.body++;
    PUSH(c->ir.arena, c->checked->scopes, scope);
    outer->is_recorded = true;
}

void enter_enclosure(Checker *c, Enclosure *enclosure, const Syntax *form) {
    if (syntax_written(form) != form || form->kind == SYNTAX_VALUE)
        return;
    Enclosure *outer = c->enclosure;
    if (outer && outer->form == form->parent && !outer->is_recorded &&
        outer->loop_depth == c->loop_depth)
        record_scope(c, outer, form);
    *enclosure =
        (Enclosure){form, c->environment.variables, c->environment.functions, c->loop_depth, false};
    c->enclosure = enclosure;
}
