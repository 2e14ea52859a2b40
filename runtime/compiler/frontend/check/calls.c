// Calls. A global function is specialised on its arguments' types and stays a call. A local one is
// inlined, since it may assign its surroundings' variables and leave their blocks; so is a global
// one that is handed a local one.
#include "frontend/check/calls.h"

#include "frontend/check/arguments.h"
#include "frontend/check/bindings.h"
#include "frontend/check/builtins.h"
#include "frontend/check/control.h"
#include "frontend/check/copies.h"
#include "frontend/check/errors.h"
#include "frontend/check/expansions.h"
#include "frontend/check/forms.h"
#include "frontend/check/general_places.h"
#include "frontend/check/names.h"
#include "frontend/check/shader_variables.h"
#include "frontend/check/steps.h"
#include "frontend/check/suggestions.h"

static Instr *function_value(Checker *c, Closure closure) {
    Instr *value = new_instr(&c->ir, INSTR_CONSTANT, type_function(), NULL, 0);
    value->closure = arena_copy(&c->scratch, &closure, sizeof closure);
    return value;
}

Instr *global_function_value(Checker *c, Symbol *name) {
    return function_value(c, (Closure){.name = name, .named_in = c->environment.activation});
}

static void expect_function_shape(Checker *c, const Syntax *definition, const Syntax *form) {
    if (!is_list(definition) || definition->count < 2 || !function_name(c, definition->items[0]) ||
        !is_list(definition->items[1]))
        fail_usage(c, form);
}

Values check_flet(Checker *c, const Syntax *form, Want want) {
    if (form->count < 2 || !is_list(form->items[1]))
        fail_usage(c, form);
    Environment outer = c->environment;
    Forms definitions = forms_from(form->items[1], 0);
    expect_distinct_names(c, definitions);
    spend(c, definitions.count);
    LocalFunction *locals = NEW_ARRAY(&c->scratch, LocalFunction, definitions.count);
    for (uint32_t i = 0; i < definitions.count; i++) {
        expect_function_shape(c, definitions.items[i], form);
        locals[i].closure = (Closure){.name = function_name(c, definitions.items[i]->items[0]),
                                      .definition = definitions.items[i]};
        locals[i].outer = c->environment.functions;
        c->environment.functions = &locals[i];
    }
    for (uint32_t i = 0; i < definitions.count; i++)
        locals[i].closure.environment =
            head_builtin(form) == BUILTIN_LABELS ? c->environment : outer;
    Values values = check_forms(c, take_declarations(c, forms_from(form, 2), NULL), want);
    c->environment = outer;
    return values;
}

Values check_lambda(Checker *c, const Syntax *form, Want want) {
    (void)want;
    expect_function_shape(c, form, form);
    return one_value(c, function_value(c, (Closure){.definition = form,
                                                    .environment = c->environment,
                                                    .named_in = c->environment.activation}));
}

Closure closure_named(Checker *c, Symbol *name, const Syntax *form) {
    const Closure *local = NULL;
    HeadKind kind = classify_head(c, name, &local);
    if (kind == HEAD_UNKNOWN)
        fail_unknown_function(c, form, name);
    if (kind == HEAD_MACRO || (kind == HEAD_BUILTIN && builtins[name->builtin].is_special))
        fail(c, form, "names a macro or special form, not a function. Wrap it in a LAMBDA.");
    Closure closure = local ? *local : (Closure){.name = name};
    closure.named_in = c->environment.activation;
    return closure;
}

Values check_function(Checker *c, const Syntax *form, Want want) {
    expect_operands(c, form, 1, 1);
    const Syntax *named = form->items[1];
    if (head_builtin(named) == BUILTIN_LAMBDA)
        return check_lambda(c, named, want);
    if (!function_name(c, named))
        fail_usage(c, form);
    return one_value(c, function_value(c, closure_named(c, function_name(c, named), form)));
}

static bool is_passed_by_reference(const Variable *variable) {
    if (variable->storage == STORAGE_SHARED)
        return variable->type->kind == TYPE_ARRAY;
    return variable->storage == STORAGE_BUFFER &&
           (variable->access != CLSL_READ || type_is_aggregate(variable->type));
}

static Variable *resource_named(Checker *c, const Syntax *form) {
    const Binding *binding = is_symbol(form) ? find_binding(c, form->symbol) : NULL;
    const Place *place = binding && binding->alias && binding->alias->kind == GENERAL_PLAIN
                             ? &binding->alias->place
                             : NULL;
    if (place)
        binding = place->path.count || place->lane_count ? NULL : place->binding;
    return binding && binding->variable && is_passed_by_reference(binding->variable)
               ? binding->variable
               : NULL;
}

Instr *check_argument(Checker *c, const Syntax *form) {
    Variable *resource = resource_named(c, form);
    return resource ? reference_to(c, resource) : check_value(c, form);
}

// A built-in or an accessor that was passed as a function is called as if by name.
static Values call_by_name(Checker *c, Symbol *name, const Syntax *form, const Actual *actuals,
                           uint32_t count, Want want) {
    Instr **operands = NEW_ARRAY(&c->scratch, Instr *, count);
    for (uint32_t i = 0; i < count; i++)
        operands[i] = actuals[i].value ? by_value(c, actuals[i].value)
                                       : read_general_value(c, actuals[i].place);
    const LocalFunction *locals = c->environment.functions;
    c->environment.functions = NULL;
    const Closure *none = NULL;
    if (classify_head(c, name, &none) == HEAD_MACRO)
        fail(c, form, "calls %s, which is a macro.", name->name);
    Values values = check_form(c, call_form(c, name, form, operands, count), want);
    c->environment.functions = locals;
    return values;
}

// A function about to be called: FORM is (name parameters form...) from its element FIRST on.
typedef struct Callee {
    const Closure *closure;
    const Syntax *form; // null for a built-in
    uint32_t first;
    LambdaList list;
} Callee;

static Callee callee_of(Checker *c, const Closure *closure) {
    Callee callee = {.closure = closure, .form = closure->definition};
    if (!callee.form) {
        const Tree *global = consult(c, closure->name)->entries[DEFINITION_FUNCTION].tree;
        callee.form = global ? global->root : NULL;
        callee.first = 1;
    }
    if (callee.form)
        callee.list = parse_lambda_list(c, callee.form->items[callee.first + 1]);
    return callee;
}

static Actual *evaluate_actuals(Checker *c, const Callee *callee, Forms forms, uint32_t skipped) {
    Actual *actuals = NEW_ARRAY(&c->scratch, Actual, skipped + forms.count);
    for (uint32_t i = 0; i < forms.count; i++) {
        const Parameter *parameter = next_parameter(&callee->list, actuals, skipped + i);
        const Syntax *form = forms.items[i];
        if (parameter && parameter->is_in_out && !resource_named(c, form))
            actuals[skipped + i].place = check_general_place(c, form);
        else
            actuals[skipped + i].value = check_argument(c, form);
    }
    return actuals;
}

Actual *check_actuals(Checker *c, const Closure *closure, Forms arguments, uint32_t skipped) {
    Callee callee = callee_of(c, closure);
    return evaluate_actuals(c, &callee, arguments, skipped);
}

// The prelude's own LAMBDAs are no calls that the user would know of.
static void enter_activation(Checker *c, const Callee *callee, const Syntax *form) {
    const Closure *closure = callee->closure;
    for (const Activation *active = closure->named_in; active; active = active->outer)
        if (active->definition == callee->form && closure->name)
            fail_recursion(c, form, closure->name);
    Activation *activation = NEW(&c->scratch, Activation);
    *activation = (Activation){callee->form, closure->named_in};
    Method method =
        closure->environment.method ? closure->environment.method : c->environment.method;
    c->environment = closure->environment;
    c->environment.method = method;
    c->environment.activation = activation;
    if (callee->form->is_hidden)
        return;
    InlinedCall *call = NEW(c->ir.arena, InlinedCall);
    *call =
        (InlinedCall){form, closure->name ? closure->name->name : "a LAMBDA", c->ir.site.within};
    c->ir.site.within = call;
}

static Values inline_call(Checker *c, const Callee *callee, const Syntax *form,
                          const Arguments *arguments, Want want) {
    Environment outer = c->environment;
    Site site = c->ir.site;
    enter_activation(c, callee, form);
    const Binding **bindings = bind_parameters(c, &callee->list, arguments->values);
    const char *doc = NULL;
    Forms body = take_declarations(c, forms_from(callee->form, callee->first + 2), &doc);
    Values values;
    if (callee->closure->name) {
        Block *block = NEW(&c->scratch, Block);
        begin_block(c, block, block_name_of(callee->closure->name), form, want);
        values = end_block(c, block, check_forms(c, body, want));
    } else {
        values = check_forms(c, body, want);
    }
    c->environment = outer;
    c->ir.site = site;
    Variable **holders = NEW_ARRAY(&c->scratch, Variable *, callee->list.count);
    for (uint32_t i = 0; i < callee->list.count; i++)
        holders[i] = bindings[i]->variable;
    write_back(c, arguments, holders, NULL, form);
    return values;
}

Values call_instance(Checker *c, const Instance *instance, Instr *const *operands, uint32_t count) {
    const Signature *signature = &instance->checked.signature;
    Instr *call = emit_call(&c->ir, &instance->checked.function, operands, count);
    call->method = c->environment.method;
    use_variables_of(c, signature);
    Values values = {.count = signature->count, .incidental = signature->incidental};
    values.no_value = signature->no_value;
    values.is_ragged = signature->is_ragged;
    values.items = NEW_ARRAY(&c->scratch, Instr *, values.count);
    for (uint32_t i = 0, carried = 0; i < values.count; i++) {
        if (!is_holdable(signature->types[i]))
            values.items[i] = new_instr(&c->ir, INSTR_CONSTANT, signature->types[i], NULL, 0);
        else
            values.items[i] = call->type->is_tuple ? extract(&c->ir, call, carried++) : call;
    }
    return values;
}

// The instance to call, or null if the call must be inlined.
static const Instance *specialise(Checker *c, Symbol *name, const Syntax *form, Instr **arguments,
                                  uint32_t count) {
    Argument *key = NEW_ARRAY(&c->scratch, Argument, count);
    for (uint32_t i = 0; i < count; i++) {
        if (!arguments[i])
            continue;
        bool is_function = arguments[i]->type->kind == TYPE_FUNCTION;
        if (is_function && arguments[i]->closure->definition)
            return NULL;
        // A constant index stays one, since some devices take no other.
        if (element_index(arguments[i]) && is_constant(element_index(arguments[i])))
            return NULL;
        key[i].type = arguments[i]->type;
        key[i].resource = arguments[i]->is_reference ? arguments[i]->variable : NULL;
        key[i].function = is_function ? arguments[i]->closure->name : NULL;
    }
    const Instance *instance = consult_instance(c, form, DEFINITION_FUNCTION, name, key, count);
    return instance->checked.signature.inline_only ? NULL : instance;
}

// References come last, so that nothing lies between them and the call.
static Values call_with_places(Checker *c, const Instance *instance, const Syntax *form,
                               const Arguments *arguments) {
    uint32_t count = instance->argument_count, passed = 0;
    Variable **temporaries = NEW_ARRAY(&c->scratch, Variable *, count);
    for (uint32_t i = 0; i < count; i++)
        if (arguments->places[i] && !direct_variable(arguments, i))
            temporaries[i] = declare(&c->ir, NULL, arguments->values[i]);
    for (uint32_t i = 0; i < count; i++)
        if (temporaries[i])
            temporaries[i]->is_hidden = true;
    Instr **references = c->ir.link;
    Instr **operands = NEW_ARRAY(&c->scratch, Instr *, count);
    for (uint32_t i = 0; i < count; i++) {
        Instr *value = arguments->values[i];
        if (arguments->places[i])
            operands[passed++] =
                refer(&c->ir, temporaries[i] ? temporaries[i] : direct_variable(arguments, i));
        else if (value && element_index(value))
            operands[passed++] = element_index(value);
        else if (value && is_holdable(value->type) && !value->is_reference)
            operands[passed++] = value;
    }
    Instr **call = c->ir.link;
    Values values = call_instance(c, instance, operands, passed);
    for (uint32_t i = 0; i < count; i++)
        if (arguments->places[i] && !temporaries[i] && arguments->places[i]->place.binding->is_copy)
            note_store_into_copy(c, arguments->places[i]->place.binding, *references, *call);
    write_back(c, arguments, temporaries, *call, form);
    return values;
}

static Values apply(Checker *c, const Callee *callee, const Syntax *form, const Actual *actuals,
                    uint32_t count, Want want) {
    const Closure *closure = callee->closure;
    if (!c->ir.reachable)
        return any_value(c);
    if (!callee->form)
        return call_by_name(c, closure->name, form, actuals, count, want);
    // The prelude's functions are as pure as built-ins.
    if (closure->definition || !callee->form->is_hidden)
        note_effect(c);
    const char *name = closure->name ? closure->name->name : "the LAMBDA";
    Arguments arguments = match_arguments(c, &callee->list, name, form, actuals, count);

    // A parameter's type means what it does where the function was written.
    Environment outer = c->environment;
    c->environment = closure->environment;
    convert_arguments(c, &callee->list, name, form, &arguments);
    c->environment = outer;

    if (closure->definition)
        return inline_call(c, callee, form, &arguments, want);
    const Instance *instance =
        specialise(c, closure->name, form, arguments.values, callee->list.count);
    if (instance && want == WANT_NONE)
        warn_of_idle_call(c, instance, form);
    if (instance)
        return call_with_places(c, instance, form, &arguments);
    consult_definition(c, DEFINITION_FUNCTION, closure->name);
    closure->name->meanings->was_inlined = true;
    return inline_call(c, callee, form, &arguments, want);
}

Values apply_closure(Checker *c, const Closure *closure, const Syntax *form, const Actual *actuals,
                     uint32_t count, Want want) {
    Callee callee = callee_of(c, closure);
    return apply(c, &callee, form, actuals, count, want);
}

Values call_closure(Checker *c, const Closure *closure, const Syntax *form, Forms arguments,
                    Want want) {
    Callee callee = callee_of(c, closure);
    return apply(c, &callee, form, evaluate_actuals(c, &callee, arguments, 0), arguments.count,
                 want);
}

// A quoted name stands for the global function, as in Lisp.
static const Closure *check_designator(Checker *c, const Syntax *form) {
    const Syntax *designator = form->items[1];
    if (is_call_of(designator, "QUOTE") && designator->count == 2 &&
        is_symbol(designator->items[1]) && !is_literal(designator->items[1])) {
        const LocalFunction *locals = c->environment.functions;
        c->environment.functions = NULL;
        Closure global = closure_named(c, designator->items[1]->symbol, designator);
        c->environment.functions = locals;
        return function_value(c, global)->closure;
    }
    Instr *function = check_value(c, designator);
    if (c->ir.reachable && function->type->kind != TYPE_FUNCTION)
        fail(c, form, "calls %F, which is %A and not a function.", designator, function->type);
    return c->ir.reachable ? function->closure : NULL;
}

Values check_funcall(Checker *c, const Syntax *form, Want want) {
    expect_operands(c, form, 1, UINT32_MAX);
    const Closure *closure = check_designator(c, form);
    return closure ? call_closure(c, closure, form, forms_from(form, 2), want) : any_value(c);
}

Values check_multiple_value_call(Checker *c, const Syntax *form, Want want) {
    expect_operands(c, form, 1, UINT32_MAX);
    const Closure *closure = check_designator(c, form);
    LIST(Actual) actuals = {0};
    for (uint32_t i = 2; i < form->count; i++) {
        Values values = check_form(c, form->items[i], WANT_AGREED);
        if (values.culprit)
            fail(c, values.culprit, "%s", values.no_value);
        if (values.is_ragged || values.no_value)
            fail(c, form->items[i],
                 "gives more values on some paths than on others, and a call must have the same "
                 "arguments on all.");
        for (uint32_t k = 0; k < values.count; k++)
            PUSH(&c->scratch, actuals, (Actual){.value = values.items[k]});
    }
    return closure ? apply_closure(c, closure, form, actuals.items, actuals.count, want)
                   : any_value(c);
}
