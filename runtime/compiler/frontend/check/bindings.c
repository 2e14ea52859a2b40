// Binding names: to values, to several values, and to macros.
#include "frontend/check/bindings.h"

#include "frontend/check/builtins.h"
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/parameters.h"
#include "frontend/check/places.h"
#include "frontend/check/steps.h"
#include "frontend/check/traces.h"

static const char *naming_advice(Checker *c, const Syntax *form) {
    if (is_keyword(form) && form->symbol->type)
        return phrase(c, " A type follows its name, in parentheses: (name %F).", form);
    if (is_list(form) || is_keyword(form))
        return "";
    return " Each binding has parentheses of its own, as in (LET ((name value)) ...).";
}

Symbol *expect_variable_name(Checker *c, const Syntax *form) {
    if (is_true(form))
        fail(c, form,
             "is Lisp's constant for true, so it cannot name a variable. "
             "Choose another name, such as TIME or AMOUNT.");
    if (!is_symbol(form) || is_keyword(form))
        fail(c, form, "cannot name a variable, in %F.%s", form->parent, naming_advice(c, form));
    if (form->symbol->is_lisp && is_named(form, "PI"))
        fail(c, form, "is already a constant, so it cannot name a variable.");
    return form->symbol;
}

// Each entry is a name, or a list that starts with one.
void expect_distinct_names(Checker *c, Forms entries) {
    spend(c, (uint64_t)entries.count * entries.count / LOOKS_A_STEP);
    for (uint32_t i = 0; i < entries.count; i++) {
        const Syntax *name = parameter_name(entries.items[i]);
        for (uint32_t k = 0; is_symbol(name) && k < i; k++) {
            const Syntax *earlier = parameter_name(entries.items[k]);
            if (is_symbol(earlier) && !is_keyword(name) && earlier->symbol == name->symbol)
                fail(c, name, "is bound twice in %F.", entries.items[i]->parent);
        }
    }
}

Binding *bind_name(Checker *c, const Symbol *name) {
    Binding *binding = NEW(&c->scratch, Binding);
    binding->name = name;
    binding->outer = c->environment.variables;
    binding->ordinal = c->binding_count++;
    c->environment.variables = binding;
    return binding;
}

const Type *hint_for(const Checker *c, const Binding *binding) {
    return binding->ordinal < c->hints->types.count ? c->hints->types.items[binding->ordinal]
                                                    : NULL;
}

// Whether that is news, in which case this round no longer matters.
bool give_hint(Checker *c, const Binding *binding, const Type *type) {
    Hints *hints = c->hints;
    if (hint_for(c, binding) == type)
        return false;
    while (hints->types.count <= binding->ordinal)
        PUSH(&hints->arena, hints->types, NULL);
    hints->types.items[binding->ordinal] = type;
    hints->grew = true;
    return true;
}

Binding *bind_value(Checker *c, const Syntax *name, Instr *value) {
    if (c->compiler->is_tracing)
        trace_binding(c, name, value);
    Binding *binding = bind_name(c, expect_variable_name(c, name));
    if (value->type->kind == TYPE_ANY)
        value = zero(&c->ir, type_scalar(CLSL_FLOAT));
    if (value->is_reference && !element_index(value)) {
        binding->variable = value->variable;
        return binding;
    }
    if (!type_is_data(value->type)) {
        binding->value = value;
        return binding;
    }
    binding->literal = is_integer_constant(value) ? value : NULL;
    if (binding->literal && hint_for(c, binding) == type_scalar(CLSL_UINT))
        value = convert(&c->ir, value, CLSL_UINT);
    const Syntax *outer = c->ir.site.form;
    c->ir.site.form = name;
    binding->variable = declare(&c->ir, name->symbol->name, value);
    c->ir.site.form = outer;
    return binding;
}

static Instr *check_initial_value(Checker *c, const Syntax *entry) {
    if (!is_list(entry) || entry->count <= 1)
        return zero(&c->ir, type_scalar(CLSL_BOOL));
    if (entry->count > 2)
        fail(c, entry,
             "is no binding, which is (name value). A variable takes its type from its value.");
    return check_value(c, entry->items[1]);
}

static Values check_scope(Checker *c, Forms body, const Environment *outer, Want want) {
    Values values =
        c->ir.reachable ? check_forms(c, take_declarations(c, body, NULL), want) : any_value(c);
    c->environment = *outer;
    return values;
}

Values check_let(Checker *c, const Syntax *form, Want want) {
    if (form->count < 2 || !is_list(form->items[1]))
        fail_usage(c, form);
    Environment outer = c->environment;
    Forms entries = forms_from(form->items[1], 0);
    if (head_builtin(form) == BUILTIN_LET_STAR) {
        for (uint32_t i = 0; i < entries.count; i++)
            bind_value(c, parameter_name(entries.items[i]),
                       check_initial_value(c, entries.items[i]));
        return check_scope(c, forms_from(form, 2), &outer, want);
    }
    // Each variable is declared as soon as its value is known, but none is in scope until the body.
    expect_distinct_names(c, entries);
    const Binding *bound = outer.variables;
    for (uint32_t i = 0; i < entries.count; i++) {
        c->environment.variables = outer.variables;
        Instr *value = check_initial_value(c, entries.items[i]);
        c->environment.variables = bound;
        bound = bind_value(c, parameter_name(entries.items[i]), value);
    }
    return check_scope(c, forms_from(form, 2), &outer, want);
}

Values check_values(Checker *c, const Call *call) {
    if (call->count > LIMIT_VALUES)
        fail(c, call->form, "is past the limit of %d values.", LIMIT_VALUES);
    return (Values){.items = call->arguments, .count = call->count};
}

static Instr *nth_value(Checker *c, Values values, uint32_t n, const Syntax *form,
                        const Syntax *source) {
    if (n < values.count)
        return values.items[n];
    if (values.count && values.items[0]->type->kind == TYPE_ANY)
        return values.items[0];
    if (values.culprit)
        fail(c, values.culprit, "%s", values.no_value);
    fail(c, form, "asks for value number %u of %F, which can be relied on for only %u.", n + 1,
         source, values.count);
}

Values check_multiple_value_bind(Checker *c, const Syntax *form, Want want) {
    if (form->count < 3 || !is_list(form->items[1]))
        fail_usage(c, form);
    Environment outer = c->environment;
    Forms names = forms_from(form->items[1], 0);
    expect_distinct_names(c, names);
    Values values = check_form(c, form->items[2], names.count > 1 ? WANT_AGREED : WANT_ONE);
    for (uint32_t i = 0; i < names.count; i++)
        bind_value(c, names.items[i], nth_value(c, values, i, form, form->items[2]));
    return check_scope(c, forms_from(form, 3), &outer, want);
}

Values check_nth_value(Checker *c, const Syntax *form, Want want) {
    (void)want;
    expect_operands(c, form, 2, 2);
    uint32_t n = (uint32_t)check_constant_integer(c, form->items[1], 0, LIMIT_VALUES - 1,
                                                  "the position of a value");
    return one_value(c, nth_value(c, check_form(c, form->items[2], n ? WANT_AGREED : WANT_ONE), n,
                                  form, form->items[2]));
}

Values check_macrolet(Checker *c, const Syntax *form, Want want) {
    if (form->count < 2 || !is_list(form->items[1]))
        fail_usage(c, form);
    Environment outer = c->environment;
    bool of_symbols = head_builtin(form) == BUILTIN_SYMBOL_MACROLET;
    spend(c, form->items[1]->count);
    for (uint32_t i = 0; i < form->items[1]->count; i++) {
        const Syntax *entry = form->items[1]->items[i];
        if (!head_symbol(entry) || entry->count < 2 || (of_symbols && entry->count != 2))
            fail_usage(c, form);
        if (of_symbols) {
            bind_name(c, expect_variable_name(c, entry->items[0]))->expansion = entry->items[1];
            continue;
        }
        LocalFunction *macro = NEW(&c->scratch, LocalFunction);
        *macro =
            (LocalFunction){.closure.name = head_symbol(entry), .outer = c->environment.functions};
        c->environment.functions = macro;
    }
    MacroScope *scope = NEW(&c->scratch, MacroScope);
    *scope = (MacroScope){form, outer.macros};
    c->environment.macros = scope;
    return check_scope(c, forms_from(form, 2), &outer, want);
}
