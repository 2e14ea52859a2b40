#include "frontend/check/arguments.h"

#include "frontend/check/conversions.h"
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/general_places.h"
#include "frontend/check/joins.h"

Instr *by_value(Checker *c, Instr *argument) {
    if (!argument->is_reference || element_index(argument))
        return argument;
    Place whole = place_of_variable(c, argument->variable);
    return read_place(c, &whole);
}

static const char *keyword_of(const Actual *actual) {
    return actual->value && actual->value->type->kind == TYPE_KEYWORD
               ? actual->value->type->name + 1
               : NULL;
}

// The position of a keyword's parameter, or the list's count if it has none.
static uint32_t key_position(const LambdaList *list, const char *keyword) {
    uint32_t at = keyword ? list->positional : list->count;
    while (at < list->count && strcmp(list->items[at].keyword, keyword) != 0)
        at++;
    return at;
}

static uint32_t next_position(const LambdaList *list, const Actual *actuals, uint32_t count) {
    if (count < list->positional)
        return count;
    return (count - list->positional) % 2 ? key_position(list, keyword_of(&actuals[count - 1]))
                                          : list->count;
}

const Parameter *next_parameter(const LambdaList *list, const Actual *actuals, uint32_t count) {
    uint32_t at = next_position(list, actuals, count);
    return at < list->count ? &list->items[at] : NULL;
}

static void expect_count(Checker *c, const LambdaList *list, const char *callee, const Syntax *form,
                         uint32_t count) {
    bool has_keys = list->sections.keys.items != NULL;
    if (count >= list->required && (count <= list->positional || has_keys)) {
        if (count > list->positional && (count - list->positional) % 2)
            fail(c, form, "must follow each keyword with a value: the parameters of %s are %F.",
                 callee, list->form);
        return;
    }
    const char *taken = has_keys ? phrase(c, "at least %u", list->required)
                        : list->required < list->positional
                            ? phrase(c, "from %u to %u", list->required, list->positional)
                            : phrase(c, "%u", list->required);
    fail(c, form, "passes %u argument%s, and %s takes %s: its parameters are %F.", count,
         count == 1 ? "" : "s", callee, taken, list->form);
}

static void expect_known_keys(Checker *c, const LambdaList *list, const char *callee,
                              const Syntax *form, const Actual *actuals, uint32_t count) {
    bool allows_others = list->sections.allows_other_keys, was_asked = false;
    const char *unknown = NULL;
    for (uint32_t i = list->positional; i < count; i += 2) {
        const char *keyword = keyword_of(&actuals[i]);
        if (!keyword)
            fail(c, form,
                 "has no keyword as argument %u, where one that is known when compiling belongs: "
                 "the parameters of %s are %F.",
                 i + 1, callee, list->form);
        if (strcmp(keyword, "ALLOW-OTHER-KEYS") != 0) {
            unknown = unknown || key_position(list, keyword) < list->count ? unknown : keyword;
        } else if (!was_asked) {
            allows_others |= !actuals[i + 1].value || !is_nil_value(actuals[i + 1].value);
            was_asked = true;
        }
    }
    if (unknown && !allows_others)
        fail(c, form, "passes :%s, which %s does not take: its parameters are %F.", unknown, callee,
             list->form);
}

// So one function can pass on an argument that it was not given itself.
static bool means_left_out(const Parameter *parameter, const Instr *value) {
    return value && is_nil_value(value) && defaults_to_nil(parameter) && !parameter->supplied;
}

// As in Lisp, the leftmost of a repeated keyword counts.
Arguments match_arguments(Checker *c, const LambdaList *list, const char *callee,
                          const Syntax *form, const Actual *actuals, uint32_t count) {
    expect_count(c, list, callee, form, count);
    expect_known_keys(c, list, callee, form, actuals, count);
    Arguments arguments = {.values = NEW_ARRAY(&c->scratch, Instr *, list->count),
                           .places = NEW_ARRAY(&c->scratch, const GeneralPlace *, list->count),
                           .order = NEW_ARRAY(&c->scratch, uint32_t, list->count)};
    bool *is_taken = NEW_ARRAY(&c->scratch, bool, list->count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = next_position(list, actuals, i);
        if (at == list->count || is_taken[at])
            continue;
        const Parameter *parameter = &list->items[at];
        is_taken[at] = true;
        if (at >= list->required && means_left_out(parameter, actuals[i].value))
            continue;
        const GeneralPlace *place = actuals[i].place;
        arguments.values[at] = place ? read_general_value(c, place) : actuals[i].value;
        if (!parameter->is_in_out || arguments.values[at]->is_reference)
            continue;
        if (!place)
            fail(c, form, "must give a place for %F, which %s declares :IN-OUT.", parameter->name,
                 callee);
        if (place->kind == GENERAL_PLAIN && c->ir.reachable)
            expect_writable(c, &place->place, place->form, form);
        arguments.places[at] = place;
        arguments.order[arguments.place_count++] = at;
    }
    return arguments;
}

void convert_arguments(Checker *c, const LambdaList *list, const char *callee, const Syntax *form,
                       Arguments *arguments) {
    for (uint32_t i = 0; i < list->count; i++) {
        Instr **value = &arguments->values[i];
        if (!*value)
            continue;
        const Type *type = parameter_type(c, &list->items[i]), *given = (*value)->type;
        if (!type && arguments->places[i])
            type = storable_type(c, given, form);
        if (!type && given->kind == TYPE_ANY)
            *value = zero(&c->ir, type_scalar(CLSL_FLOAT));
        if (!type || type == given)
            continue;
        if (type->kind == TYPE_ARRAY && type->unsized && given->kind == TYPE_ARRAY &&
            given->element == type->element)
            continue;
        if (is_opaque_array(type) && !type->count && given->element == type->element)
            continue;
        const char *role = phrase(c, "the parameter %F of %s", list->items[i].name, callee);
        *value = coerce(c, by_value(c, *value), type, form, role);
    }
}

static bool may_overlap(const GeneralPlace *other, const Variable *variable) {
    return other->kind != GENERAL_PLAIN || other->place.source ||
           other->place.binding->variable == variable;
}

Variable *direct_variable(const Arguments *arguments, uint32_t parameter) {
    const GeneralPlace *general = arguments->places[parameter];
    const Place *place = &general->place;
    if (general->kind != GENERAL_PLAIN || place->path.count || place->lane_count || place->source ||
        place->binding->start)
        return NULL;
    Variable *variable = place->binding->variable;
    if (!is_local(variable) || variable->type != arguments->values[parameter]->type)
        return NULL;
    for (uint32_t i = 0; i < arguments->place_count; i++)
        if (arguments->order[i] != parameter &&
            may_overlap(arguments->places[arguments->order[i]], variable))
            return NULL;
    return variable;
}

void write_back(Checker *c, const Arguments *arguments, Variable *const *holders, const Instr *call,
                const Syntax *form) {
    bool was_writing_back = c->is_writing_back;
    c->is_writing_back = true;
    c->left_by = call;
    for (uint32_t i = 0; i < arguments->place_count; i++) {
        uint32_t at = arguments->order[i];
        if (holders[at])
            write_general(c, arguments->places[at], one_value(c, load(&c->ir, holders[at])), form);
    }
    c->is_writing_back = was_writing_back;
}
