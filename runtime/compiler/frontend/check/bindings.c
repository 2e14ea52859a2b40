// Binding names: to values, to several values, and to macros.
#include "frontend/check/bindings.h"

#include "frontend/check/builtins.h"
#include "frontend/check/conversions.h"
#include "frontend/check/copies.h"
#include "frontend/check/enums.h"
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/general_places.h"
#include "frontend/check/joins.h"
#include "frontend/check/lambda_lists.h"
#include "frontend/check/nil_variables.h"
#include "frontend/check/shader_variables.h"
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
    binding->is_provisional = c->added_count > c->added_before_form;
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

// Ordinals may differ from the first decided test on, so later hints must be found afresh.
void check_again_with(Checker *c, const Binding *binding, const Type *type) {
    if (!give_hint(c, binding, type))
        return;
    uint32_t kept = c->first_decided > binding->ordinal ? c->first_decided - 1 : binding->ordinal;
    kept += kept == binding->ordinal;
    if (c->first_decided && kept < c->hints->types.count)
        c->hints->types.count = kept;
    longjmp(c->escape, 1);
}

static void declare_variable(Checker *c, Binding *binding, const Syntax *name, Instr *value) {
    const Syntax *outer = c->ir.site.form;
    Instr **declaration = c->ir.link;
    c->ir.site.form = name;
    binding->variable = declare(&c->ir, name->symbol->name, value);
    binding->variable->is_hidden = name->is_hidden;
    binding->is_copy = is_copied(value) && !name->is_hidden;
    c->ir.site.form = outer;
    if (is_nil_value(value) && c->ir.reachable)
        note_nil_start(c, binding, *declaration);
    if (value->is_decided && c->ir.reachable)
        note_decided(c, binding, value->bits);
}

Binding *bind_value(Checker *c, const Syntax *name, Instr *value) {
    if (is_symbol(name) && is_shader_variable(name->symbol))
        fail(c, name,
             "is a shader variable, which only LET, LET* and MULTIPLE-VALUE-BIND may bind. "
             "Choose another name here.");
    if (c->compiler->is_tracing)
        trace_binding(c, name, value);
    Binding *binding = bind_name(c, expect_variable_name(c, name));
    if (value->type->kind == TYPE_ANY)
        value = zero(&c->ir, type_scalar(CLSL_FLOAT));
    if (value->is_reference && !element_index(value)) {
        binding->variable = value->variable;
        return binding;
    }
    const Type *hint = hint_for(c, binding);
    if (hint && is_keyword_or_enum(value->type))
        value = coerce(c, value, hint, name, "the variable");
    if (!type_is_data(value->type)) {
        binding->value = value;
        return binding;
    }
    binding->literal = is_integer_constant(value) ? value : NULL;
    if (binding->literal && hint_for(c, binding) == type_scalar(CLSL_UINT))
        value = convert(&c->ir, value, CLSL_UINT);
    declare_variable(c, binding, name, value);
    return binding;
}

Binding *bind_actual(Checker *c, const Syntax *name, Actual actual) {
    if (actual.value && !actual.is_fixed) {
        Binding *binding = bind_value(c, name, actual.value);
        binding->is_copy |=
            actual.is_object && (is_copied(actual.value) || actual.value->kind == INSTR_CALL);
        return binding;
    }
    Binding *binding = bind_name(c, expect_variable_name(c, name));
    binding->alias = actual.place;
    binding->value = actual.value;
    return binding;
}

static bool names_shader_variable(const Syntax *name) {
    return is_symbol(name) && is_shader_variable(name->symbol);
}

static void bind_variable(Checker *c, const Syntax *name, Actual actual) {
    if (names_shader_variable(name) && actual.value)
        bind_dynamically(c, name, actual.value);
    else if (actual.is_optional)
        note_optional(c, bind_actual(c, name, actual), true);
    else
        bind_actual(c, name, actual);
}

static Actual check_plain_value(Checker *c, const Syntax *form) {
    Instr *value = check_value(c, form);
    return (Actual){value, .is_optional =
                               value->type != type_scalar(CLSL_BOOL) && may_have_been_nil(c, form)};
}

Actual check_initial_value(Checker *c, const Syntax *form) {
    if (!form)
        return (Actual){.value = zero(&c->ir, type_scalar(CLSL_BOOL))};
    if (head_builtin(form) != BUILTIN_PLACE && head_builtin(form) != BUILTIN_OBJECT)
        return check_plain_value(c, form);
    expect_operands(c, form, 1, 1);
    if (head_builtin(form) == BUILTIN_PLACE)
        return (Actual){.place = check_general_place(c, form->items[1])};
    Actual object = check_object(c, form->items[1]);
    object.is_fixed &= object.value && object.value->type->kind == TYPE_SCALAR;
    return object;
}

// A macro may have passed it on, as (THE T (%PLACE ...)) for one, and then only its value is left.
Values check_unbound_alias(Checker *c, const Syntax *form, Want want) {
    expect_operands(c, form, 1, 1);
    return check_form(c, form->items[1], want);
}

static Actual check_entry(Checker *c, const Syntax *entry) {
    if (is_list(entry) && entry->count > 2)
        fail(c, entry,
             "is no binding, which is (name value). A variable takes its type from its value.");
    return check_initial_value(c, is_list(entry) && entry->count == 2 ? entry->items[1] : NULL);
}

typedef struct Scope {
    Environment environment;
    const DynamicBinding *dynamic;
} Scope;

static Scope current_scope(const Checker *c) {
    return (Scope){c->environment, c->dynamic};
}

static Values check_scope(Checker *c, Forms body, const Scope *outer, Want want) {
    Values values =
        c->ir.reachable ? check_forms(c, take_declarations(c, body, NULL), want) : any_value(c);
    unwind_to(c, outer->dynamic);
    c->environment = outer->environment;
    c->dynamic = outer->dynamic;
    return values;
}

// Each variable is declared as soon as its value is known, but none is in scope until the body.
static void bind_in_parallel(Checker *c, Forms entries) {
    expect_distinct_names(c, entries);
    const Binding *outer = c->environment.variables;
    Actual *actuals = NEW_ARRAY(&c->scratch, Actual, entries.count);
    for (uint32_t i = 0; i < entries.count; i++) {
        const Binding *bound = c->environment.variables;
        c->environment.variables = outer;
        actuals[i] = check_entry(c, entries.items[i]);
        c->environment.variables = bound;
        if (!names_shader_variable(parameter_name(entries.items[i])))
            bind_variable(c, parameter_name(entries.items[i]), actuals[i]);
    }
    for (uint32_t i = 0; i < entries.count; i++)
        if (names_shader_variable(parameter_name(entries.items[i])))
            bind_variable(c, parameter_name(entries.items[i]), actuals[i]);
}

// In Lisp, the names of WITH-SLOTS would go on meaning the old struct's fields.
static void expect_object_to_stay(Checker *c, const Syntax *form, const GeneralPlace *object,
                                  Instr *const *region) {
    if (replaces_place(c, &object->place, region))
        caution(c, form,
                "works on %F, which it also replaces. Lisp would go on with the old one, and a "
                "shader goes on with the new. Replace it after this form.",
                object->form);
}

Values check_let(Checker *c, const Syntax *form, Want want) {
    if (form->count < 2 || !is_list(form->items[1]))
        fail_usage(c, form);
    Scope outer = current_scope(c);
    Forms entries = forms_from(form->items[1], 0);
    if (head_builtin(form) == BUILTIN_LET)
        bind_in_parallel(c, entries);
    for (uint32_t i = 0; head_builtin(form) == BUILTIN_LET_STAR && i < entries.count; i++)
        bind_variable(c, parameter_name(entries.items[i]), check_entry(c, entries.items[i]));
    const Syntax *only = entries.count == 1 && is_list(entries.items[0]) ? entries.items[0] : NULL;
    bool names_object = head_builtin(form) == BUILTIN_LET && only && only->count == 2 &&
                        head_builtin(only->items[1]) == BUILTIN_OBJECT;
    const GeneralPlace *object = names_object ? c->environment.variables->alias : NULL;
    Instr **body = c->ir.link;
    Values values = check_scope(c, forms_from(form, 2), &outer, want);
    if (object)
        expect_object_to_stay(c, form, object, body);
    return values;
}

Values check_values(Checker *c, const Call *call) {
    if (call->count > LIMIT_VALUES)
        fail(c, call->form, "is past the limit of %d values.", LIMIT_VALUES);
    return (Values){.items = call->arguments, .count = call->count, .is_complete = true};
}

Instr *nth_value(Checker *c, Values values, uint32_t n, const Syntax *form, const Syntax *source) {
    if (n < values.count)
        return values.items[n];
    if (values.count && values.items[0]->type->kind == TYPE_ANY)
        return values.items[0];
    if (values.culprit)
        fail(c, values.culprit, "%s", values.no_value);
    if (values.is_complete && !values.is_ragged)
        return zero(&c->ir, type_scalar(CLSL_BOOL));
    fail(c, form, "asks for value number %u of %F, which can be relied on for only %u.", n + 1,
         source, values.count);
}

Values check_multiple_value_bind(Checker *c, const Syntax *form, Want want) {
    if (form->count < 3 || !is_list(form->items[1]))
        fail_usage(c, form);
    Scope outer = current_scope(c);
    Forms names = forms_from(form->items[1], 0);
    expect_distinct_names(c, names);
    Values values = check_form(c, form->items[2], names.count > 1 ? WANT_AGREED : WANT_ONE);
    for (uint32_t i = 0; i < names.count; i++)
        bind_variable(c, names.items[i],
                      (Actual){.value = nth_value(c, values, i, form, form->items[2])});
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
    Scope outer = current_scope(c);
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
    *scope = (MacroScope){form, outer.environment.macros};
    c->environment.macros = scope;
    return check_scope(c, forms_from(form, 2), &outer, want);
}
