// Calls. A global function is specialised on its arguments' types and stays a call. A local one is
// inlined, since it may assign its surroundings' variables and leave their blocks; so is a global
// one that is handed a local one.
#include "frontend/check/calls.h"

#include "frontend/check/bindings.h"
#include "frontend/check/builtins.h"
#include "frontend/check/control.h"
#include "frontend/check/conversions.h"
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/names.h"
#include "frontend/check/parameters.h"
#include "frontend/check/places.h"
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
    if (!head_symbol(definition) || definition->count < 2 || !is_list(definition->items[1]))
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
        locals[i].closure = (Closure){.name = head_symbol(definitions.items[i]),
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

Values check_function(Checker *c, const Syntax *form, Want want) {
    expect_operands(c, form, 1, 1);
    const Syntax *named = form->items[1];
    if (head_builtin(named) == BUILTIN_LAMBDA)
        return check_lambda(c, named, want);
    if (!is_symbol(named))
        fail_usage(c, form);
    const Closure *local = NULL;
    HeadKind kind = classify_head(c, named->symbol, &local);
    if (kind == HEAD_UNKNOWN)
        fail_unknown_function(c, form, named->symbol);
    if (kind == HEAD_MACRO || (kind == HEAD_BUILTIN && builtins[named->symbol->builtin].is_special))
        fail(c, form, "names a macro or special form, not a function. Wrap it in a LAMBDA.");
    if (!local)
        return one_value(c, global_function_value(c, named->symbol));
    Closure closure = *local;
    closure.named_in = c->environment.activation;
    return one_value(c, function_value(c, closure));
}

static bool is_passed_by_reference(const Variable *variable) {
    if (variable->storage == STORAGE_SHARED)
        return variable->type->kind == TYPE_ARRAY;
    return variable->storage == STORAGE_BUFFER &&
           (variable->access != CLSL_READ || type_is_aggregate(variable->type));
}

static Instr *check_argument(Checker *c, const Syntax *form) {
    const Binding *binding = is_symbol(form) ? find_binding(c, form->symbol) : NULL;
    if (binding && binding->variable && is_passed_by_reference(binding->variable))
        return reference_to(c, binding->variable);
    return check_value(c, form);
}

static Instr *by_value(Checker *c, Instr *argument) {
    if (!argument->is_reference || element_index(argument))
        return argument;
    Place whole = place_of_variable(c, argument->variable);
    return read_place(c, &whole);
}

// The form (NAME argument...), as if FORM were a macro call that had expanded to it.
static const Syntax *call_form(Checker *c, Symbol *name, const Syntax *form, Instr **arguments,
                               uint32_t count) {
    const Syntax **items = NEW_ARRAY(c->ir.arena, const Syntax *, count + 1);
    Syntax *nodes = NEW_ARRAY(c->ir.arena, Syntax, count + 3);
    Syntax *anchor = &nodes[count + 1], *call = &nodes[count + 2];
    *anchor = (Syntax){.kind = SYNTAX_ANCHOR, .parent = form};
    *call = (Syntax){.kind = SYNTAX_LIST, .count = count + 1, .items = items, .parent = anchor};
    nodes[0] = (Syntax){.kind = SYNTAX_SYMBOL, .symbol = name, .parent = call};
    for (uint32_t i = 0; i < count; i++)
        nodes[i + 1] =
            (Syntax){.kind = SYNTAX_VALUE, .value = by_value(c, arguments[i]), .parent = call};
    for (uint32_t i = 0; i <= count; i++)
        items[i] = &nodes[i];
    return call;
}

// A built-in or an accessor that was passed as a function is called as if by name.
static Values call_by_name(Checker *c, Symbol *name, const Syntax *form, Instr **arguments,
                           uint32_t count, Want want) {
    const Syntax *call = call_form(c, name, form, arguments, count);
    const LocalFunction *locals = c->environment.functions;
    c->environment.functions = NULL;
    const Closure *none = NULL;
    if (classify_head(c, name, &none) == HEAD_MACRO)
        fail(c, form, "calls %s, which is a macro.", name->name);
    Values values = check_form(c, call, want);
    c->environment.functions = locals;
    return values;
}

// A function about to be called: FORM is (name parameters form...) from its element FIRST on.
typedef struct Callee {
    Symbol *name;
    const Syntax *form;
    uint32_t first;
    Parameters parameters;
} Callee;

static Callee callee_of(Checker *c, Symbol *name, const Syntax *form, uint32_t first) {
    return (Callee){name, form, first, split_parameters(c, form->items[first + 1])};
}

static void convert_arguments(Checker *c, const Callee *callee, const Syntax *form,
                              Instr **arguments, uint32_t count) {
    Forms passed = callee->parameters.passed;
    const char *name = callee->name ? callee->name->name : "the LAMBDA";
    if (count != passed.count)
        fail(c, form, "passes %u argument%s, and %s takes %u: its parameters are %F.", count,
             count == 1 ? "" : "s", name, passed.count, callee->form->items[callee->first + 1]);
    for (uint32_t i = 0; i < count; i++) {
        const Type *type = parameter_type(c, passed.items[i]);
        const Type *given = arguments[i]->type;
        if (!type && given->kind == TYPE_ANY)
            arguments[i] = zero(&c->ir, type_scalar(CLSL_FLOAT));
        if (!type || type == given)
            continue;
        if (type->kind == TYPE_ARRAY && type->unsized && given->kind == TYPE_ARRAY &&
            given->element == type->element)
            continue;
        if (is_opaque_array(type) && !type->count && given->element == type->element)
            continue;
        const char *role =
            phrase(c, "the parameter %F of %s", parameter_name(passed.items[i]), name);
        arguments[i] = coerce(c, by_value(c, arguments[i]), type, form, role);
    }
}

static void enter_activation(Checker *c, const Callee *callee, const Closure *closure,
                             const Syntax *form) {
    for (const Activation *active = closure->named_in; active; active = active->outer)
        if (active->definition == callee->form && callee->name)
            fail_recursion(c, form, callee->name);
    Activation *activation = NEW(&c->scratch, Activation);
    *activation = (Activation){callee->form, closure->named_in};
    InlinedCall *call = NEW(c->ir.arena, InlinedCall);
    *call = (InlinedCall){form, callee->name ? callee->name->name : "a LAMBDA", c->ir.site.within};
    Method method =
        closure->environment.method ? closure->environment.method : c->environment.method;
    c->environment = closure->environment;
    c->environment.method = method;
    c->environment.activation = activation;
    c->ir.site.within = call;
}

static Values inline_call(Checker *c, const Callee *callee, const Closure *closure,
                          const Syntax *form, Instr **arguments, Want want) {
    Environment outer = c->environment;
    Site site = c->ir.site;
    enter_activation(c, callee, closure, form);
    Forms passed = callee->parameters.passed;
    for (uint32_t i = 0; i < passed.count; i++) {
        Binding *binding = bind_value(c, parameter_name(passed.items[i]), arguments[i]);
        if (is_list(passed.items[i]))
            binding->literal = NULL;
    }
    bind_globals(c, &callee->parameters);
    const char *doc = NULL;
    Forms body = take_declarations(c, forms_from(callee->form, callee->first + 2), &doc);
    Values values;
    if (callee->name) {
        Block *block = NEW(&c->scratch, Block);
        begin_block(c, block, callee->name, form, want);
        values = end_block(c, block, check_forms(c, body, want));
    } else {
        values = check_forms(c, body, want);
    }
    c->environment = outer;
    c->ir.site = site;
    return values;
}

Values call_instance(Checker *c, const Instance *instance, Instr *const *operands, uint32_t count) {
    const Signature *signature = &instance->checked.signature;
    Instr *call = emit_call(&c->ir, &instance->checked.function, operands, count);
    call->method = c->environment.method;

    Values values = {.count = signature->count, .incidental = signature->incidental};
    values.no_value = signature->no_value;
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

static Values apply(Checker *c, const Closure *closure, const Syntax *form, Instr **arguments,
                    uint32_t count, Want want) {
    const Tree *global =
        closure->definition ? NULL : consult(c, closure->name)->entries[DEFINITION_FUNCTION].tree;
    if (!closure->definition && !global)
        return call_by_name(c, closure->name, form, arguments, count, want);
    note_effect(c);
    Callee callee =
        callee_of(c, closure->name, global ? global->root : closure->definition, global ? 1 : 0);

    // A parameter's type means what it does where the function was written.
    Environment outer = c->environment;
    c->environment = closure->environment;
    convert_arguments(c, &callee, form, arguments, count);
    c->environment = outer;

    const Instance *instance = global ? specialise(c, closure->name, form, arguments, count) : NULL;
    if (!instance) {
        if (global) {
            consult_definition(c, DEFINITION_FUNCTION, closure->name);
            closure->name->meanings->was_inlined = true;
        }
        return inline_call(c, &callee, closure, form, arguments, want);
    }
    uint32_t passed = 0;
    for (uint32_t i = 0; i < count; i++)
        if (element_index(arguments[i]))
            arguments[passed++] = element_index(arguments[i]);
        else if (is_holdable(arguments[i]->type) && !arguments[i]->is_reference)
            arguments[passed++] = arguments[i];
    return call_instance(c, instance, arguments, passed);
}

Values call_closure(Checker *c, const Closure *closure, const Syntax *form, Forms arguments,
                    Want want) {
    Instr **values = NEW_ARRAY(&c->scratch, Instr *, arguments.count);
    for (uint32_t i = 0; i < arguments.count; i++)
        values[i] = check_argument(c, arguments.items[i]);
    return c->ir.reachable ? apply(c, closure, form, values, arguments.count, want) : any_value(c);
}

Values check_funcall(Checker *c, const Syntax *form, Want want) {
    expect_operands(c, form, 1, UINT32_MAX);
    Instr *function = check_value(c, form->items[1]);
    if (!c->ir.reachable)
        return any_value(c);
    if (function->type->kind != TYPE_FUNCTION)
        fail(c, form, "calls %F, which is %A and not a function.", form->items[1], function->type);
    return call_closure(c, function->closure, form, forms_from(form, 2), want);
}
