// What a name means here. Each look at a global name is recorded, so that a change is noticed.
#include "frontend/check/names.h"

#include "frontend/check/builtins.h"
#include "frontend/check/calls.h"
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/places.h"
#include "frontend/check/steps.h"
#include "frontend/check/suggestions.h"

static void depend(Checker *c, Dependency dependency) {
    dependency.seen = *dependency.stamp;
    PUSH(c->ir.arena, c->checked->dependencies, dependency);
}

const Meanings *consult(Checker *c, Symbol *name) {
    Meanings *meanings = meanings_of(c->compiler, name);
    if (meanings->noted_by != c->serial)
        depend(c, (Dependency){.symbol = name, .stamp = &meanings->stamp});
    meanings->noted_by = c->serial;
    return meanings;
}

const Syntax *consult_definition(Checker *c, DefinitionKind kind, Symbol *name) {
    const Entry *entry = &meanings_of(c->compiler, name)->entries[kind];
    depend(c, (Dependency){.stamp = &entry->version});
    const Variant *variant = c->compiler->variant;
    if (!variant || kind != DEFINITION_CONSTANT)
        return entry->tree->root;
    depend(c, (Dependency){.stamp = &variant->stamp});
    const Tree *override = find_override(variant, name);
    return (override ? override : entry->tree)->root;
}

const Instance *consult_instance(Checker *c, const Syntax *use, DefinitionKind kind, Symbol *name,
                                 const Argument *arguments, uint32_t count) {
    Instance *instance = find_instance(c->compiler, kind, name, arguments, count);
    if (!instance)
        fail(c, use, "takes %s past the limit of %d specialisations of one function.", name->name,
             LIMIT_SPECIALISATIONS);
    if (instance->in_progress && kind == DEFINITION_FUNCTION)
        fail_recursion(c, use, name);
    if (instance->in_progress)
        fail(c, use, "makes %s recursive: it is defined in terms of itself.", name->name);
    Outcome outcome = refresh_instance(c->compiler, instance);
    if (outcome != OUTCOME_MADE)
        fail_in_callee(c, outcome, use);
    depend(c, (Dependency){.instance = instance, .form = use, .stamp = &instance->signature_stamp});
    return instance;
}

const Binding *find_binding(Checker *c, const Symbol *name) {
    const Binding *binding = c->environment.variables;
    for (uint32_t looks = 1; binding && binding->name != name; binding = binding->outer)
        if (++looks % LOOKS_A_STEP == 0)
            spend(c, 1);
    return binding;
}

HeadKind classify_head(Checker *c, Symbol *name, const Closure **local) {
    uint32_t looks = 0;
    for (const LocalFunction *function = c->environment.functions; function;
         function = function->outer) {
        if (++looks % (LOOKS_A_STEP / 2) == 0)
            spend(c, 1);
        if (function->closure.name == name) {
            *local = &function->closure;
            return function->closure.definition ? HEAD_LOCAL : HEAD_MACRO;
        }
    }
    if (name->is_lisp && builtins[name->builtin].is_reserved)
        return HEAD_BUILTIN;
    const Meanings *meanings = consult(c, name);
    bool is_macro = meanings->host.macro && !name->is_lisp;
    if (is_macro && meanings->macro_is_newer)
        return HEAD_MACRO;
    if (meanings->entries[DEFINITION_FUNCTION].tree)
        return HEAD_FUNCTION;
    if (meanings->structure)
        return HEAD_ACCESSOR;
    if (is_macro)
        return HEAD_MACRO;
    return name->builtin ? HEAD_BUILTIN : HEAD_UNKNOWN;
}

static Forms macro_scopes(Checker *c) {
    uint32_t count = 0;
    for (const MacroScope *scope = c->environment.macros; scope; scope = scope->outer)
        count++;
    const Syntax **forms = NEW_ARRAY(&c->scratch, const Syntax *, count);
    uint32_t at = count;
    for (const MacroScope *scope = c->environment.macros; scope; scope = scope->outer)
        forms[--at] = scope->form;
    return (Forms){forms, count};
}

static const Syntax *expand_in_host(Checker *c, const Syntax *form) {
    if (c->checked->expansions.count >= LIMIT_EXPANSIONS)
        fail(c, syntax_written(form), "takes one definition past the limit of %d macro expansions.",
             LIMIT_EXPANSIONS);
    const Host *host = &c->compiler->host;
    Text why = {.arena = &c->scratch};
    Tree *expansion = host->expand(host->data, form, macro_scopes(c), &why);
    if (!expansion)
        fail(c, form, "could not be expanded: %s", text_string(&why));
    expansion->anchor.parent = form;
    PUSH(c->ir.arena, c->checked->expansions, expansion);
    spend_on_expansion(c, form, expansion);
    return expansion->root;
}

const Syntax *expand_once(Checker *c, const Syntax *form) {
    const Closure *local = NULL;
    if (head_symbol(form))
        return classify_head(c, head_symbol(form), &local) == HEAD_MACRO ? expand_in_host(c, form)
                                                                         : NULL;
    if (!is_symbol(form) || is_keyword(form))
        return NULL;
    const Binding *binding = find_binding(c, form->symbol);
    if (binding || is_true(form))
        return binding ? binding->expansion : NULL;
    const Meanings *meanings = consult(c, form->symbol);
    return meanings->host.value && !meanings->entries[DEFINITION_CONSTANT].tree
               ? expand_in_host(c, form)
               : NULL;
}

static Values check_shader_constant(Checker *c, const Syntax *form) {
    const Instance *instance =
        consult_instance(c, form, DEFINITION_CONSTANT, form->symbol, NULL, 0);
    const Instr *value = instance->checked.signature.constant;
    if (value)
        return one_value(c, copy_constant(&c->ir, value));
    // evaluate_scalar may look inside it.
    depend(c, (Dependency){.stamp = &instance->checked_at});
    return call_instance(c, instance, NULL, 0);
}

// FORM is no symbol macro.
Values check_symbol(Checker *c, const Syntax *form) {
    if (is_keyword(form))
        return one_value(c,
                         new_instr(&c->ir, INSTR_CONSTANT,
                                   type_keyword(&c->compiler->types, form->symbol->name), NULL, 0));
    const Binding *binding = find_binding(c, form->symbol);
    if (binding && binding->value)
        return one_value(c, binding->value);
    if (binding)
        return one_value(
            c, read_place(c, &(Place){.binding = binding, .type = binding->variable->type}));
    if (is_true(form))
        return one_value(c, constant(&c->ir, type_scalar(CLSL_BOOL), 1));
    if (!consult(c, form->symbol)->entries[DEFINITION_CONSTANT].tree)
        fail_unknown_variable(c, form);
    return check_shader_constant(c, form);
}
