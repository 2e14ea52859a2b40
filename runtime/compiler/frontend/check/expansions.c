// The prelude is the part of Common Lisp that is written in Lisp, on the core's forms. A macro of
// its is given forms. An operator is given its operands once they have been evaluated, from left to
// right, so that it can go by their types. What either expands to is hidden from reports.
#include "frontend/check/expansions.h"

#include "frontend/check/calls.h"
#include "frontend/check/conversions.h"
#include "frontend/check/enums.h"
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/names.h"
#include "frontend/check/nil_variables.h"
#include "frontend/check/places.h"
#include "frontend/check/steps.h"
#include "frontend/check/types.h"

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

static bool is_local_macro(const Checker *c, const Symbol *name, Builtin binder) {
    for (const MacroScope *scope = c->environment.macros; scope; scope = scope->outer) {
        const Syntax *entries = scope->form->items[1];
        for (uint32_t i = 0; head_builtin(scope->form) == binder && i < entries->count; i++)
            if (head_symbol(entries->items[i]) == name)
                return true;
    }
    return false;
}

// A macro may ask its environment about any name, so it must know which macros are shadowed.
static void find_shadows(Checker *c, ExpansionRequest *request) {
    uint32_t looks = 0;
    for (const Binding *binding = c->environment.variables; binding; binding = binding->outer) {
        Symbol *name = (Symbol *)binding->name;
        if (++looks % (LOOKS_A_STEP / 8) == 0)
            spend(c, 1);
        if (name && !binding->expansion &&
            (host_meaning(c->compiler, name, NAMESPACE_VALUE) ||
             is_local_macro(c, name, BUILTIN_SYMBOL_MACROLET)) &&
            find_binding(c, name) == binding)
            PUSH(&c->scratch, request->variables, name);
    }
    for (const LocalFunction *local = c->environment.functions; local; local = local->outer) {
        Symbol *name = local->closure.name;
        const Closure *visible = NULL;
        if (++looks % (LOOKS_A_STEP / 8) == 0)
            spend(c, 1);
        if ((host_meaning(c->compiler, name, NAMESPACE_MACRO) ||
             host_meaning(c->compiler, name, NAMESPACE_PLACE) ||
             is_local_macro(c, name, BUILTIN_MACROLET)) &&
            classify_head(c, name, &visible) == HEAD_LOCAL && visible == &local->closure)
            PUSH(&c->scratch, request->functions, name);
    }
}

// The parts that an expansion took from its call are the user's, and stay in view.
static void hide(const Syntax *form, const Syntax *parent) {
    if (form->parent != parent)
        return;
    ((Syntax *)form)->is_hidden = true;
    for (uint32_t i = 0; (is_list(form) || form->kind == SYNTAX_VECTOR) && i < form->count; i++)
        hide(form->items[i], form);
}

static Tree *ask_host(Checker *c, const ExpansionRequest *request, const Syntax *form) {
    const Host *host = &c->compiler->host;
    bool is_prelude = request->kind >= EXPAND_PRELUDE;
    Text why = {.arena = &c->scratch};
    Tree *tree = host->expand(host->data, request, &why);
    if (!tree && is_prelude)
        c->added_count++;
    if (!tree)
        fail(c, form, is_prelude ? "%s" : "could not be expanded: %s", text_string(&why));
    tree->anchor.is_hidden = is_prelude;
    if (is_prelude)
        hide(tree->root, &tree->anchor);
    return tree;
}

static const Syntax *expand(Checker *c, const ExpansionRequest *request, const Syntax *form) {
    if (c->checked->expansions.count >= LIMIT_EXPANSIONS)
        fail(c, syntax_written(form), "takes one definition past the limit of %d macro expansions.",
             LIMIT_EXPANSIONS);
    Tree *expansion = ask_host(c, request, form);
    expansion->anchor.parent = form;
    PUSH(c->ir.arena, c->checked->expansions, expansion);
    spend_on_expansion(c, request->form, expansion);
    return expansion->root;
}

const Syntax *expand_in_host(Checker *c, ExpansionKind kind, const Syntax *form) {
    ExpansionRequest request = {.kind = kind, .form = form};
    if (kind < EXPAND_PRELUDE) {
        request.scopes = macro_scopes(c);
        find_shadows(c, &request);
    }
    return expand(c, &request, form);
}

Prelude prelude_meaning(Checker *c, Symbol *name) {
    const Host *host = &c->compiler->host;
    if (!name->prelude)
        name->prelude =
            host->prelude && !name->getter ? host->prelude(host->data, name) : PRELUDE_NONE;
    if (name->prelude == PRELUDE_FUNCTION) {
        Syntax form = {.kind = SYNTAX_SYMBOL, .symbol = name};
        ExpansionRequest request = {.kind = EXPAND_PRELUDE, .form = &form};
        install_from_prelude(c->compiler, name, ask_host(c, &request, c->ir.site.form));
    }
    return name->prelude;
}

// A node that stands for FORM, and that a report shows as FORM if it IS_HIDDEN.
static Syntax *node_for(Checker *c, const Syntax *form, SyntaxKind kind, bool is_hidden) {
    Syntax *nodes = NEW_ARRAY(c->ir.arena, Syntax, 2);
    nodes[0] = (Syntax){.kind = SYNTAX_ANCHOR, .is_hidden = is_hidden, .parent = form};
    nodes[1] = (Syntax){.kind = kind, .is_hidden = is_hidden, .parent = nodes};
    return &nodes[1];
}

static Syntax *list_for(Checker *c, const Syntax *form, uint32_t count, bool is_hidden) {
    Syntax *list = node_for(c, form, SYNTAX_LIST, is_hidden);
    list->count = count;
    list->items = NEW_ARRAY(c->ir.arena, const Syntax *, count);
    return list;
}

const Syntax *call_form(Checker *c, Symbol *name, const Syntax *form, Instr *const *operands,
                        uint32_t count) {
    Syntax *call = list_for(c, form, count + 1, form->is_hidden);
    Syntax *nodes = NEW_ARRAY(c->ir.arena, Syntax, count + 1);
    nodes[0] = (Syntax){.kind = SYNTAX_SYMBOL, .symbol = name, .parent = call};
    for (uint32_t i = 0; i < count; i++)
        nodes[i + 1] = (Syntax){.kind = SYNTAX_VALUE, .value = operands[i], .parent = call};
    for (uint32_t i = 0; i <= count; i++)
        call->items[i] = &nodes[i];
    return call;
}

static bool is_quotation(const Syntax *form) {
    return is_call_of(form, "QUOTE") && form->count == 2;
}

static bool calls_list(Checker *c, const Syntax *form) {
    const Closure *local = NULL;
    return is_call_of(form, "LIST") && classify_head(c, head_symbol(form), &local) == HEAD_UNKNOWN;
}

// A macro is expanded only once, so FORM becomes its expansion.
static void expand_fully(Checker *c, const Syntax **form) {
    for (const Syntax *expansion; (expansion = expand_once(c, *form)); *form = expansion)
        spend(c, LIMIT_STEPS / LIMIT_EXPANSIONS / 4);
}

bool is_written_list(Checker *c, const Syntax **form, WrittenList *list) {
    expand_fully(c, form);
    if (is_quotation(*form) && is_list((*form)->items[1]))
        *list = (WrittenList){forms_from((*form)->items[1], 0), true};
    else if (is_nil(*form) || calls_list(c, *form))
        *list = (WrittenList){forms_from(*form, 1), false};
    else
        return false;
    return true;
}

static bool is_array_of_data(const Type *type) {
    return type->kind == TYPE_ARRAY && type_is_data(innermost(type));
}

// An array that lies in a place stays there, so that its elements are read, or passed to an in-out
// parameter, as Lisp would. Of a (%PLACE form) only the type is wanted.
static Instr *check_operand(Checker *c, const Syntax *form) {
    if (head_builtin(form) == BUILTIN_PLACE && form->is_hidden)
        return new_instr(&c->ir, INSTR_LOAD, check_place(c, form->items[1]).type, NULL, 0);
    const Binding *binding = is_symbol(form) ? find_binding(c, form->symbol) : NULL;
    if (binding && binding->variable && !is_array_of_data(binding->variable->type))
        return check_argument(c, form);
    Place place = check_place(c, form);
    if (!is_named_place(&place) || !is_array_of_data(place.type))
        return read_place(c, &place);
    Instr *reference = new_instr(&c->ir, INSTR_REFERENCE, place.type, NULL, 0);
    reference->place = arena_copy(&c->scratch, &place, sizeof place);
    return reference;
}

// In Lisp, the operand would be the array that the place held before a later one replaced it.
static void read_if_replaced(Checker *c, const Syntax *operand, Instr **after) {
    if (!operand_place(operand) || !replaces_place(c, operand_place(operand), after))
        return;
    Instr **link = c->ir.link;
    c->ir.link = after;
    ((Syntax *)operand)->value = read_place(c, operand_place(operand));
    c->ir.link = link;
}

// Quoted data and #() are left as they are, and a call of LIST gives its operands.
static const Syntax *evaluate_operand(Checker *c, const Syntax *written, bool is_in_list) {
    const Syntax *form = written;
    expand_fully(c, &form);
    if (is_quotation(form) && (is_list(form->items[1]) || is_symbol(form->items[1])))
        return form;
    if (form->kind == SYNTAX_VECTOR && form->count == 0)
        return form;
    if (!calls_list(c, form)) {
        Syntax *value = node_for(c, written, SYNTAX_VALUE, true);
        value->value = is_in_list ? check_argument(c, form) : check_operand(c, form);
        return value;
    }
    const Syntax *outer = c->ir.site.form;
    enter_form(c, form);
    Syntax *list = list_for(c, written, form->count, true);
    list->items[0] = form->items[0];
    for (uint32_t i = 1; i < form->count; i++)
        list->items[i] = evaluate_operand(c, form->items[i], true);
    c->compiler->depth--;
    c->ir.site.form = outer;
    return list;
}

Values check_operator(Checker *c, const Syntax *form, Want want) {
    Syntax *call = list_for(c, form, form->count, true);
    call->items[0] = form->items[0];
    Instr ***ends = NEW_ARRAY(&c->scratch, Instr **, form->count);
    for (uint32_t i = 1; i < form->count; i++) {
        call->items[i] = evaluate_operand(c, form->items[i], false);
        ends[i] = c->ir.link;
    }
    if (!c->ir.reachable)
        return any_value(c);
    for (uint32_t i = 1; i + 1 < form->count; i++)
        read_if_replaced(c, call->items[i], ends[i]);
    const Syntax *expansion =
        expand(c, &(ExpansionRequest){.kind = EXPAND_PRELUDE, .form = call}, form);
    if (is_nil(expansion) || is_true(expansion))
        return one_value(c, decided(c, is_true(expansion)));
    c->operator_depth += !form->is_hidden;
    Instr **start = c->ir.link;
    Values values = check_form(c, expansion, want);
    c->operator_depth -= !form->is_hidden;
    for (uint32_t i = 1; i < form->count; i++)
        if (operand_place(call->items[i]) && replaces_root(c, operand_place(call->items[i]), start))
            caution(c, form,
                    "goes over %F, which is replaced on the way. Lisp would go on with the old "
                    "array, and a shader goes on with the new. Go over a COPY-SEQ of it.",
                    call->items[i]);
    return values;
}

Values check_of_type(Checker *c, const Syntax *form, Want want) {
    (void)want;
    expect_operands(c, form, 2, 2);
    const Type *given = check_value(c, form->items[1])->type, *type = check_type(c, form->items[2]);
    bool has_any_length = type->kind == TYPE_ARRAY && !type->count && given->kind == TYPE_ARRAY;
    return one_value(
        c, decided(c, has_any_length ? given->element == type->element : enum_holds(type, given)));
}

Values check_zero(Checker *c, const Syntax *form, Want want) {
    (void)want;
    expect_operands(c, form, 1, 1);
    const Type *type = check_type(c, form->items[1]);
    expect_holdable(c, form, type);
    return one_value(c, zero(&c->ir, type));
}

Values check_zeros(Checker *c, const Call *call) {
    expect_operands(c, call->form, 2, 2);
    const Instr *count = call->arguments[1];
    if (!is_integer_constant(count) || integer_of(count) < 1)
        fail_usage(c, call->form);
    const Type *element = storable_type(c, call->arguments[0]->type, call->form);
    const Type *type = checked_array(c, call->form, element, count->bits);
    expect_holdable(c, call->form, type);
    return one_value(c, zero(&c->ir, type));
}
