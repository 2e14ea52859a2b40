// Lambda lists. A function is specialised on which arguments it is given, so a default is evaluated
// in the callee, and whether one was supplied is known when compiling.
#include "frontend/check/lambda_lists.h"

#include "frontend/check/bindings.h"
#include "frontend/check/conversions.h"
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/names.h"
#include "frontend/check/nil_variables.h"
#include "frontend/check/parameters.h"
#include "frontend/check/types.h"

static bool is_marker(const Syntax *item) {
    return is_symbol(item) && item->symbol->name[0] == '&';
}

static Forms *section_after(Checker *c, Parameters *parameters, const Syntax *marker) {
    if (is_named(marker, "&UNIFORM"))
        return &parameters->uniforms;
    if (is_named(marker, "&SHARED"))
        return &parameters->shared;
    if (is_named(marker, "&AUX"))
        return &parameters->auxiliary;
    if (is_named(marker, "&REST") || is_named(marker, "&BODY"))
        fail(c, marker,
             "would gather the arguments in a list, and a shader has none. "
             "Use &OPTIONAL or &KEY, pass an array, or write a macro.");
    bool is_key = is_named(marker, "&KEY");
    if (!is_key && !is_named(marker, "&OPTIONAL"))
        fail(c, marker,
             "has no meaning in a function's parameters, whose markers are &OPTIONAL, &KEY, "
             "&ALLOW-OTHER-KEYS, &AUX, &UNIFORM and &SHARED.");
    if (parameters->auxiliary.items || (!is_key && parameters->keys.items))
        fail(c, marker, "is out of order in %F: &OPTIONAL comes first, then &KEY, then &AUX.",
             marker->parent);
    return is_key ? &parameters->keys : &parameters->optional;
}

static Parameters split_parameters(Checker *c, const Syntax *list) {
    if (!is_list(list))
        fail(c, list, "is where a list of parameters belongs; for none, write ().");
    Parameters parameters = {.passed.items = list->items};
    Forms *section = &parameters.passed;
    const Syntax **distinct = NEW_ARRAY(&c->scratch, const Syntax *, list->count);
    uint32_t named = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const Syntax *item = list->items[i];
        if (section == &parameters.keys && is_named(item, "&ALLOW-OTHER-KEYS")) {
            if (i + 1 < list->count && !is_marker(list->items[i + 1]))
                fail(c, item, "must follow the last of the keys in %F.", list);
            parameters.allows_other_keys = true;
        } else if (is_marker(item)) {
            section = section_after(c, &parameters, item);
            if (section->items)
                fail(c, item, "comes twice in %F. Once is enough: it covers all that follows it.",
                     list);
            section->items = list->items + i + 1;
        } else {
            section->count++;
            distinct[named] = item;
            named += section != &parameters.auxiliary;
        }
    }
    if (parameters.passed.count + parameters.optional.count + parameters.keys.count >
        LIMIT_PARAMETERS)
        fail(c, list, "is past the limit of %d parameters.", LIMIT_PARAMETERS);
    if (parameters.uniforms.count + parameters.shared.count > LIMIT_GLOBALS)
        fail(c, list, "is past the limit of %d uniforms and shared variables.", LIMIT_GLOBALS);
    expect_distinct_names(c, (Forms){distinct, named});
    return parameters;
}

Parameters split_shader_parameters(Checker *c, const Syntax *list) {
    for (uint32_t i = 0; is_list(list) && i < list->count; i++) {
        const Syntax *item = list->items[i];
        if (is_marker(item) && !is_named(item, "&UNIFORM") && !is_named(item, "&SHARED"))
            fail(c, item,
                 "has no meaning in a shader's parameters, whose only markers are &UNIFORM and "
                 "&SHARED. A uniform may have a :DEFAULT.");
    }
    return split_parameters(c, list);
}

static Parameter parse_variable(Checker *c, const Syntax *form) {
    Parameter parameter = {.name = parameter_name(form)};
    expect_variable_name(c, parameter.name);
    if (!is_list(form))
        return parameter;
    uint32_t count = form->count;
    if (count >= 3 && is_keyword(form->items[count - 2]) &&
        is_named(form->items[count - 2], "IN-OUT") &&
        (is_true(form->items[count - 1]) || is_nil(form->items[count - 1]))) {
        parameter.is_in_out = is_true(form->items[count - 1]);
        count -= 2;
    }
    if (count > 2 || form->count == 1)
        fail(c, form,
             "is no parameter, which is (name type), (name type :IN-OUT T) or a bare name.");
    parameter.type = count == 2 ? form->items[1] : NULL;
    return parameter;
}

static bool is_builtin_type(const Syntax *form) {
    return is_keyword(form) ? form->symbol->type != NULL
                            : is_call_of(form, "ARRAY") && is_keyword(form->items[0]);
}

static Parameter parse_with_default(Checker *c, const Syntax *form, bool is_key) {
    bool is_bare = !is_list(form) || (form->count == 2 && is_symbol(form->items[0]) &&
                                      is_builtin_type(form->items[1]));
    if (!is_bare && (form->count == 0 || form->count > 3))
        fail(c, form, "is no parameter, which is ((name type) default [supplied-p]) here.");
    if (!is_bare && form->count == 3 && is_builtin_type(form->items[1]) &&
        (!is_symbol(form->items[2]) || is_literal(form->items[2])))
        fail(c, form, "has a type and a default, which are written ((%F %F) %F).", form->items[0],
             form->items[1], form->items[2]);
    const Syntax *variable = is_bare ? form : form->items[0];
    bool names_key =
        is_key && is_list(variable) && variable->count == 2 && is_keyword(variable->items[0]);
    Parameter parameter = parse_variable(c, names_key ? variable->items[1] : variable);
    if (is_key)
        parameter.keyword = (names_key ? variable->items[0] : parameter.name)->symbol->name;
    if (!is_bare && form->count > 1)
        parameter.initial = form->items[1];
    if (!is_bare && form->count > 2)
        parameter.supplied = form->items[2];
    return parameter;
}

LambdaList parse_lambda_list(Checker *c, const Syntax *form) {
    LambdaList list = {.form = form, .sections = split_parameters(c, form)};
    const Parameters *sections = &list.sections;
    Parameter *next = list.items = NEW_ARRAY(&c->scratch, Parameter, form->count);
    for (uint32_t i = 0; i < sections->passed.count; i++)
        *next++ = parse_variable(c, sections->passed.items[i]);
    for (uint32_t i = 0; i < sections->optional.count; i++)
        *next++ = parse_with_default(c, sections->optional.items[i], false);
    for (uint32_t i = 0; i < sections->keys.count; i++)
        *next++ = parse_with_default(c, sections->keys.items[i], true);
    for (uint32_t i = 0; i < sections->auxiliary.count; i++)
        *next++ = parse_with_default(c, sections->auxiliary.items[i], false);
    list.required = sections->passed.count;
    list.positional = list.required + sections->optional.count;
    list.count = list.positional + sections->keys.count;
    return list;
}

const Type *parameter_type(Checker *c, const Parameter *parameter) {
    return parameter->type ? check_type(c, parameter->type) : NULL;
}

static bool names_only_a_type(Checker *c, const Syntax *form) {
    if (!is_symbol(form) || is_keyword(form) || find_binding(c, form->symbol))
        return false;
    const Entry *entries = consult(c, form->symbol)->entries;
    return (entries[DEFINITION_STRUCT].tree || entries[DEFINITION_ENUM].tree) &&
           !entries[DEFINITION_CONSTANT].tree && !entries[DEFINITION_VARIABLE].tree &&
           !consult_host(c, form->symbol, NAMESPACE_VALUE);
}

// With a type and no default it is zero, as a field is.
static Instr *default_value(Checker *c, const Parameter *parameter) {
    const Type *type = parameter_type(c, parameter);
    if (defaults_to_nil(parameter))
        return decided(c, false);
    if (!type && names_only_a_type(c, parameter->initial))
        fail(c, parameter->initial->parent,
             "has a type where its default belongs. Write ((%F %F) default).", parameter->name,
             parameter->initial);
    if (!type)
        return check_value(c, parameter->initial);
    if (parameter->initial)
        return coerce(c, check_value(c, parameter->initial), type, parameter->initial,
                      phrase(c, "the parameter %F", parameter->name));
    if (!is_holdable(type))
        fail(c, parameter->name, "was left out, and %A has no zero to stand for it.", type);
    return zero(&c->ir, type);
}

const Binding **bind_parameters(Checker *c, const LambdaList *list, Instr *const *given) {
    uint32_t total = list->count + list->sections.auxiliary.count;
    const Binding **bindings = NEW_ARRAY(&c->scratch, const Binding *, total);
    bind_globals(c, &list->sections);
    for (uint32_t i = 0; i < total; i++) {
        const Parameter *parameter = &list->items[i];
        bool is_given = i < list->count && given[i];
        Instr *value = is_given ? given[i] : default_value(c, parameter);
        Binding *binding = bind_value(c, parameter->name, value);
        bindings[i] = binding;
        if (parameter->type)
            binding->literal = NULL;
        if (i >= list->required && defaults_to_nil(parameter))
            note_optional(c, binding, is_given);
        else if (parameter->type)
            binding->start = NULL;
        binding->is_parameter = is_given && !list->form->is_hidden;
        binding->is_copy = is_given && !parameter->is_in_out;
        if (parameter->supplied)
            note_decided(c, bind_value(c, parameter->supplied, decided(c, is_given)), is_given);
    }
    return bindings;
}
