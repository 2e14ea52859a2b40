// What a name means here. Each look at a global name is recorded, so that a change is noticed.
#include "frontend/check/names.h"

#include "frontend/check/builtins.h"
#include "frontend/check/calls.h"
#include "frontend/check/errors.h"
#include "frontend/check/exact.h"
#include "frontend/check/expansions.h"
#include "frontend/check/forms.h"
#include "frontend/check/general_places.h"
#include "frontend/check/nil_variables.h"
#include "frontend/check/shader_variables.h"
#include "frontend/check/steps.h"
#include "frontend/check/suggestions.h"
#include "frontend/check/types.h"

static void depend(Checker *c, Dependency dependency) {
    dependency.seen = *dependency.stamp;
    PUSH(c->ir.arena, c->checked->dependencies, dependency);
}

void consult_vocabulary(Checker *c) {
    depend(c, (Dependency){.stamp = &c->compiler->vocabulary});
}

const Meanings *consult(Checker *c, Symbol *name) {
    Meanings *meanings = meanings_of(c->compiler, name);
    if (meanings->noted_by != c->serial)
        depend(c, (Dependency){.symbol = name, .stamp = &meanings->stamp});
    meanings->noted_by = c->serial;
    return meanings;
}

bool consult_host(Checker *c, Symbol *name, Namespace space) {
    consult(c, name);
    return host_meaning(c->compiler, name, space) != NULL;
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
    c->added_count += instance->checked.signature.is_provisional;
    c->has_retyped_integer |= instance->checked.signature.has_retyped_integer;
    return instance;
}

const Binding *find_binding(Checker *c, const Symbol *name) {
    const Binding *binding = c->environment.variables;
    for (uint32_t looks = 1; binding && binding->name != name; binding = binding->outer)
        if (++looks % LOOKS_A_STEP == 0)
            spend(c, 1);
    return binding;
}

const Binding *binding_named(Checker *c, const Syntax *form) {
    if (!is_symbol(form))
        return NULL;
    const Binding *binding = find_binding(c, form->symbol);
    if (!binding)
        return is_shader_variable(form->symbol) ? use_shader_variable(c, form) : NULL;
    c->added_count += binding->is_provisional;
    return binding;
}

Symbol *function_name(Checker *c, const Syntax *form) {
    bool is_setter = head_builtin(form) == BUILTIN_SETF && form->count == 2;
    const Syntax *name = is_setter ? form->items[1] : form;
    if (!is_symbol(name))
        return NULL;
    return is_setter ? setter_of(c->compiler, name->symbol) : name->symbol;
}

static HeadKind added(Checker *c, HeadKind kind) {
    c->added_count += !c->ir.site.form->is_hidden;
    return kind;
}

// A name that the user has given no meaning.
static HeadKind classify_unclaimed(Checker *c, Symbol *name) {
    if (name->builtin) {
        const BuiltinRow *row = &builtins[name->builtin];
        return row->is_added && !row->is_special ? added(c, HEAD_BUILTIN) : HEAD_BUILTIN;
    }
    // Each of Lisp's constants expands to a quotation, which is no reason to load the prelude.
    if (strcmp(name->name, "QUOTE") == 0)
        return HEAD_UNKNOWN;
    if (copied_struct(c, name))
        return added(c, HEAD_COPIER);
    switch (prelude_meaning(c, name)) {
    case PRELUDE_MACRO: return HEAD_MACRO;
    case PRELUDE_FUNCTION: return HEAD_FUNCTION;
    case PRELUDE_OPERATOR:
    case PRELUDE_ACCESSOR: return added(c, HEAD_OPERATOR);
    default: return HEAD_UNKNOWN;
    }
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
    bool is_macro = meanings->host[NAMESPACE_MACRO] && !name->is_lisp;
    if (is_macro && meanings->macro_is_newer)
        return HEAD_MACRO;
    const Entry *function = &meanings->entries[DEFINITION_FUNCTION];
    if (function->tree)
        return function->is_added ? added(c, HEAD_FUNCTION) : HEAD_FUNCTION;
    if (meanings->structure)
        return HEAD_ACCESSOR;
    if (is_macro)
        return HEAD_MACRO;
    return classify_unclaimed(c, name);
}

bool is_prelude_macro(const Symbol *name, const Closure *local) {
    return !local && (name->is_lisp || !name->meanings->host[NAMESPACE_MACRO]);
}

const Syntax *expand_once(Checker *c, const Syntax *form) {
    const Closure *local = NULL;
    Symbol *head = head_symbol(form);
    if (head && classify_head(c, head, &local) == HEAD_MACRO)
        return expand_in_host(c, is_prelude_macro(head, local) ? EXPAND_PRELUDE : EXPAND_MACRO,
                              form);
    if (!is_symbol(form) || is_keyword(form))
        return NULL;
    const Binding *binding = find_binding(c, form->symbol);
    if (binding || is_true(form))
        return binding ? binding->expansion : NULL;
    const Entry *entries = consult(c, form->symbol)->entries;
    return !entries[DEFINITION_CONSTANT].tree && !entries[DEFINITION_VARIABLE].tree &&
                   consult_host(c, form->symbol, NAMESPACE_VALUE)
               ? expand_in_host(c, EXPAND_MACRO, form)
               : NULL;
}

static Values check_shader_constant(Checker *c, const Syntax *form) {
    const Instance *instance =
        consult_instance(c, form, DEFINITION_CONSTANT, form->symbol, NULL, 0);
    const Instr *value = instance->checked.signature.constant;
    if (value)
        return one_value(c, copy_named_constant(c, value));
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
    const Binding *binding = binding_named(c, form);
    Instr *known = !binding ? NULL : binding->value ? binding->value : decided_value(c, binding);
    if (known)
        return one_value(c, known);
    if (binding && binding->alias)
        return read_general(c, binding->alias);
    if (binding)
        return one_value(
            c, read_place(c, &(Place){.binding = binding, .type = binding->variable->type}));
    if (is_true(form))
        return one_value(c, constant(&c->ir, type_scalar(CLSL_BOOL), 1));
    if (!consult(c, form->symbol)->entries[DEFINITION_CONSTANT].tree)
        fail_unknown_variable(c, form);
    return check_shader_constant(c, form);
}
