// A struct or array is a value, so a SETF expansion that bound one to a temporary would assign a
// copy. Such a temporary stands for the place itself instead.
#include "frontend/check/general_places.h"

#include "frontend/check/bindings.h"
#include "frontend/check/calls.h"
#include "frontend/check/conversions.h"
#include "frontend/check/enums.h"
#include "frontend/check/errors.h"
#include "frontend/check/expansions.h"
#include "frontend/check/forms.h"
#include "frontend/check/names.h"

static GeneralPlace *new_general(Checker *c, GeneralPlaceKind kind, const Syntax *form) {
    GeneralPlace *place = NEW(&c->scratch, GeneralPlace);
    place->kind = kind;
    place->form = form;
    return place;
}

static const GeneralPlace *plain(Checker *c, const Syntax *form, Place place) {
    GeneralPlace *general = new_general(c, GENERAL_PLAIN, form);
    general->place = place;
    return general;
}

// A constant needs no variable, and is of more use without one.
static Actual temporary(Instr *value) {
    return (Actual){value, .is_fixed = is_constant(value) && type_is_scalar_or_vector(value->type)};
}

Actual check_object(Checker *c, const Syntax *form) {
    Place place = check_assignable(c, form);
    if (place.binding && place.type->kind != TYPE_SCALAR && is_named_place(&place))
        return (Actual){.place = plain(c, form, place)};
    Actual object = temporary(read_place(c, &place));
    object.is_object = true;
    return object;
}

static const GeneralPlace *check_values_place(Checker *c, const Syntax *form) {
    GeneralPlace *place = new_general(c, GENERAL_VALUES, form);
    place->count = form->count - 1;
    if (place->count > LIMIT_VALUES)
        fail(c, form, "is past the limit of %d values.", LIMIT_VALUES);
    place->parts = NEW_ARRAY(&c->scratch, const GeneralPlace *, place->count);
    for (uint32_t i = 0; i < place->count; i++)
        place->parts[i] = check_general_place(c, form->items[i + 1]);
    return place;
}

static const GeneralPlace *check_expansion(Checker *c, const Syntax *form, ExpansionKind kind) {
    GeneralPlace *place = new_general(c, GENERAL_EXPANSION, form);
    place->expansion = expand_in_host(c, kind, form);
    Environment outer = c->environment;
    Forms temporaries = forms_from(place->expansion->items[0], 0);
    for (uint32_t i = 0; i < temporaries.count; i++) {
        const Syntax *value = temporaries.items[i]->items[1];
        bind_actual(c, temporaries.items[i]->items[0],
                    head_builtin(value) == BUILTIN_PLACE ? check_initial_value(c, value)
                                                         : check_object(c, value));
    }
    place->environment = c->environment;
    c->environment = outer;
    return place;
}

static const GeneralPlace *check_setter_call(Checker *c, const Syntax *form, Closure setter) {
    GeneralPlace *place = new_general(c, GENERAL_FUNCTION, form);
    place->environment = c->environment;
    place->setter = setter;
    place->setter.named_in = c->environment.activation;
    place->count = form->count;
    place->actuals = check_actuals(c, &setter, forms_from(form, 1), 1);
    return place;
}

const GeneralPlace *check_computed_place(Checker *c, const Syntax *form) {
    Symbol *name = head_symbol(form);
    const Closure *local = NULL, *local_setter = NULL;
    HeadKind kind = name ? classify_head(c, name, &local) : HEAD_UNKNOWN;
    if (kind == HEAD_BUILTIN && name->builtin == BUILTIN_VALUES)
        return check_values_place(c, form);
    if (!name || (name->is_lisp && builtins[name->builtin].is_reserved))
        return NULL;
    if (!local && consult_host(c, name, NAMESPACE_PLACE))
        return check_expansion(c, form, EXPAND_PLACE);
    if (kind == HEAD_MACRO)
        return NULL;
    Symbol *setter = setter_of(c->compiler, name);
    HeadKind setter_kind = classify_head(c, setter, &local_setter);
    if (setter_kind == HEAD_LOCAL || setter_kind == HEAD_FUNCTION)
        return check_setter_call(c, form, local_setter ? *local_setter : (Closure){.name = setter});
    if (kind == HEAD_OPERATOR && name->prelude == PRELUDE_ACCESSOR)
        return check_expansion(c, form, EXPAND_PRELUDE_PLACE);
    return NULL;
}

static const GeneralPlace *check_unwrapped(Checker *c, const Syntax *form) {
    const Binding *binding = is_symbol(form) ? find_binding(c, form->symbol) : NULL;
    if (binding && binding->alias)
        return binding->alias;
    if (binding && binding->value && binding->value->type->kind == TYPE_KEYWORD) {
        GeneralPlace *place = new_general(c, GENERAL_KEYWORD, form);
        place->place.binding = binding;
        return place;
    }
    if (head_builtin(form) == BUILTIN_THE && head_symbol(form)->is_lisp && form->count == 3)
        return check_general_place(c, form->items[2]);
    const GeneralPlace *computed = check_computed_place(c, form);
    const Syntax *expansion = computed ? NULL : expand_once(c, form);
    if (expansion)
        return check_general_place(c, expansion);
    return computed ? computed : plain(c, form, check_assignable(c, form));
}

const GeneralPlace *check_general_place(Checker *c, const Syntax *form) {
    const Syntax *outer = c->ir.site.form;
    enter_form(c, form);
    const GeneralPlace *place = check_unwrapped(c, form);
    c->compiler->depth--;
    c->ir.site.form = outer;
    return place;
}

static Values read_parts(Checker *c, const GeneralPlace *place) {
    Values values = {.items = NEW_ARRAY(&c->scratch, Instr *, place->count), .count = place->count};
    for (uint32_t i = 0; i < place->count; i++)
        values.items[i] = read_general_value(c, place->parts[i]);
    return values;
}

static Values call_getter(Checker *c, const GeneralPlace *place) {
    Closure getter = closure_named(c, head_symbol(place->form), place->form);
    return apply_closure(c, &getter, place->form, place->actuals + 1, place->count - 1, WANT_ONE);
}

Values read_general(Checker *c, const GeneralPlace *place) {
    if (!c->ir.reachable)
        return any_value(c);
    if (place->kind == GENERAL_PLAIN)
        return one_value(c, read_place(c, &place->place));
    if (place->kind == GENERAL_KEYWORD)
        return one_value(c, place->place.binding->value);
    if (place->kind == GENERAL_VALUES)
        return read_parts(c, place);
    Environment outer = c->environment;
    c->environment = place->environment;
    Values values = place->kind == GENERAL_FUNCTION
                        ? call_getter(c, place)
                        : check_form(c, place->expansion->items[3], WANT_AGREED);
    c->environment = outer;
    return values;
}

Instr *read_general_value(Checker *c, const GeneralPlace *place) {
    return first_value(c, read_general(c, place), place->form);
}

static uint32_t store_count(const GeneralPlace *place) {
    if (place->kind == GENERAL_EXPANSION)
        return place->expansion->items[1]->count;
    return place->kind == GENERAL_VALUES ? place->count : 1;
}

Values check_new_values(Checker *c, const GeneralPlace *place, const Syntax *form) {
    uint32_t count = store_count(place);
    if (count == 1)
        return one_value(c, check_value(c, form));
    Values given = check_form(c, form, count ? WANT_AGREED : WANT_NONE);
    Values taken = {.items = NEW_ARRAY(&c->scratch, Instr *, count), .count = count};
    for (uint32_t i = 0; i < count; i++)
        taken.items[i] = nth_value(c, given, i, c->ir.site.form, form);
    return taken;
}

static Values write_parts(Checker *c, const GeneralPlace *place, Values values,
                          const Syntax *form) {
    for (uint32_t i = 0; i < place->count; i++)
        write_general(c, place->parts[i], one_value(c, values.items[i]), form);
    values.count = place->count;
    return values;
}

static Values write_by_expansion(Checker *c, const GeneralPlace *place, Values values) {
    Environment outer = c->environment;
    c->environment = place->environment;
    Forms stores = forms_from(place->expansion->items[1], 0);
    for (uint32_t i = 0; i < stores.count; i++)
        bind_actual(c, stores.items[i], temporary(values.items[i]));
    values = check_form(c, place->expansion->items[2], WANT_AGREED);
    c->environment = outer;
    return values;
}

static Values call_setter(Checker *c, const GeneralPlace *place, Instr *value) {
    Actual *actuals = arena_copy(&c->scratch, place->actuals, place->count * sizeof *actuals);
    actuals[0].value = value;
    return apply_closure(c, &place->setter, c->ir.site.form, actuals, place->count, WANT_AGREED);
}

// The variable will be of an enum in the next round.
static void write_keyword(Checker *c, const Binding *binding, const Type *type,
                          const Syntax *form) {
    const Type *first = binding->value->type;
    if (type == first)
        return;
    if (!is_keyword_or_enum(type))
        fail(c, form, "stores %A in %s, which began as %A.", type, binding->name->name, first);
    const Type *both = common_enum(c, first, type);
    if (!both)
        fail(c, form, "stores %A in %s, which began as %A. %s", type, binding->name->name, first,
             enum_advice(c, first, type));
    check_again_with(c, binding, both);
}

// A place of several values that is itself among several is given one, and NIL for the rest.
static Values padded(Checker *c, Values values, uint32_t count) {
    Values all = {.items = NEW_ARRAY(&c->scratch, Instr *, count), .count = count};
    for (uint32_t i = 0; i < count; i++)
        all.items[i] = i < values.count ? values.items[i] : zero(&c->ir, type_scalar(CLSL_BOOL));
    return all;
}

Values write_general(Checker *c, const GeneralPlace *place, Values values, const Syntax *form) {
    if (!c->ir.reachable)
        return any_value(c);
    if (values.count < store_count(place))
        values = padded(c, values, store_count(place));
    switch (place->kind) {
    case GENERAL_VALUES: return write_parts(c, place, values, form);
    case GENERAL_EXPANSION: return write_by_expansion(c, place, values);
    case GENERAL_FUNCTION: return call_setter(c, place, values.items[0]);
    case GENERAL_KEYWORD:
        write_keyword(c, place->place.binding, values.items[0]->type, form);
        return one_value(c, values.items[0]);
    default:
        expect_writable(c, &place->place, place->form, form);
        return one_value(c, assign_place(c, &place->place, values.items[0], form));
    }
}
