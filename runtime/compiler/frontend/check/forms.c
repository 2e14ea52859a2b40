// The walk itself: from a form to the routine that checks it.
#include "frontend/check/forms.h"

#include "frontend/check/bindings.h"
#include "frontend/check/builtins.h"
#include "frontend/check/calls.h"
#include "frontend/check/conversions.h"
#include "frontend/check/errors.h"
#include "frontend/check/exact.h"
#include "frontend/check/expansions.h"
#include "frontend/check/general_places.h"
#include "frontend/check/names.h"
#include "frontend/check/nil_variables.h"
#include "frontend/check/numbers.h"
#include "frontend/check/places.h"
#include "frontend/check/scopes.h"
#include "frontend/check/signatures.h"
#include "frontend/check/stages.h"
#include "frontend/check/steps.h"
#include "frontend/check/suggestions.h"
#include "frontend/check/traces.h"
#include "frontend/check/types.h"

#include <math.h>

Values one_value(Checker *c, Instr *value) {
    Instr **items = NEW(&c->scratch, Instr *);
    *items = value;
    return (Values){.items = items, .count = 1};
}

Values nil_value(Checker *c, Want want) {
    return want == WANT_NONE ? (Values){0} : one_value(c, zero(&c->ir, type_scalar(CLSL_BOOL)));
}

Values any_value(Checker *c) {
    return one_value(c, new_instr(&c->ir, INSTR_CONSTANT, type_any(), NULL, 0));
}

static bool takes_arrays(BuiltinFunction *check) {
    return check == check_values || check == check_array_constructor || check == check_select ||
           check == check_emit_vertex || check == check_zeros;
}

static Values apply_to_elements(Checker *c, const Syntax *form, uint32_t first,
                                BuiltinFunction *check, Want want) {
    Call call = {.builtin = head_builtin(form),
                 .op = head_row(form)->op,
                 .form = form,
                 .count = form->count - first,
                 .want = want};
    call.arguments = NEW_ARRAY(&c->scratch, Instr *, call.count);
    for (uint32_t i = 0; i < call.count; i++)
        call.arguments[i] = check_value(c, form->items[first + i]);
    for (uint32_t i = 0; i < call.count; i++)
        if (call.arguments[i]->type->kind == TYPE_ARRAY && !takes_arrays(check))
            call.arguments[i] = as_vector_if_constant(c, call.arguments[i]);
    if (!c->ir.reachable)
        return any_value(c);
    Values exact;
    return compute_exactly(c, &call, &exact) ? exact : check(c, &call);
}

static Values check_builtin(Checker *c, const Syntax *form, Want want) {
    const BuiltinRow *row = head_row(form);
    if (row->check_form)
        return row->check_form(c, form, want);
    return apply_to_elements(c, form, 1, row->check_call ? row->check_call : check_by_signature,
                             want);
}

bool is_literal(const Syntax *form) {
    return is_nil(form) || is_true(form) || is_keyword(form) || !(is_list(form) || is_symbol(form));
}

static Values check_literal_vector(Checker *c, const Syntax *form, Want want) {
    for (uint32_t i = 0; i < form->count; i++)
        if (!is_literal(form->items[i]))
            fail(c, form, "holds %F, and Lisp evaluates nothing inside #(...). Write (VECTOR ...).",
                 form->items[i]);
    return apply_to_elements(c, form, 0, check_array_constructor, want);
}

static Values check_call(Checker *c, const Syntax *form, Want want) {
    Symbol *name = head_symbol(form);
    if (!name && head_builtin(form->items[0]) == BUILTIN_LAMBDA)
        return call_closure(c, check_value(c, form->items[0])->closure, form, forms_from(form, 1),
                            want);
    if (!name)
        fail(c, form, "starts with %F, which names no function. A call is (name argument...).%s",
             form->items[0], infix_advice(c, form));
    const Closure *local = NULL;
    switch (classify_head(c, name, &local)) {
    case HEAD_BUILTIN: return check_builtin(c, form, want);
    case HEAD_MACRO: return check_form(c, expand_once(c, form), want);
    case HEAD_OPERATOR: return check_operator(c, form, want);
    case HEAD_COPIER: return check_copier(c, form);
    case HEAD_ACCESSOR:
        return name->meanings->field ? check_part(c, form, want)
                                     : check_struct_constructor(c, form);
    case HEAD_UNKNOWN: break;
    case HEAD_LOCAL:
    case HEAD_FUNCTION: {
        Closure closure = local ? *local : (Closure){.name = name};
        closure.named_in = c->environment.activation;
        return call_closure(c, &closure, form, forms_from(form, 1), want);
    }
    }
    if (is_call_of(form, "DECLARE"))
        fail(c, form,
             "is not at the start of a body that takes declarations. Put it in one:\n"
             "    (locally (declare ...) form...)");
    if (is_call_of(form, "QUOTE") && form->count == 2 && is_literal(form->items[1]))
        return check_form(c, form->items[1], want);
    if (is_call_of(form, "QUOTE"))
        fail(c, form,
             "quotes a form, and a shader has no lists or symbols as data. "
             "For an array, write (VECTOR ...); for a function, #'NAME.");
    fail_unknown_function(c, form, name);
}

static Instr *check_number(Checker *c, const Syntax *form) {
    if (form->kind == SYNTAX_FLOAT && !isfinite(form->real))
        fail(c, form, "is too large for a 32-bit float.");
    if (form->kind == SYNTAX_FLOAT)
        return literal_float(&c->ir, form->real);
    return check_integer_literal(c, form);
}

static Values check_by_kind(Checker *c, const Syntax *form, Want want) {
    switch (form->kind) {
    case SYNTAX_LIST: return is_nil(form) ? nil_value(c, want) : check_call(c, form, want);
    case SYNTAX_VECTOR: return check_literal_vector(c, form, want);
    case SYNTAX_INTEGER:
    case SYNTAX_FLOAT: return one_value(c, check_number(c, form));
    case SYNTAX_VALUE:
        return one_value(c, operand_place(form) ? read_place(c, operand_place(form)) : form->value);
    case SYNTAX_SYMBOL: {
        // To read an array out of a buffer takes a loop, which would stay.
        const Binding *binding = want == WANT_NONE ? find_binding(c, form->symbol) : NULL;
        if (binding && binding->alias && binding->alias->kind == GENERAL_PLAIN)
            return (Values){0};
        const Syntax *expansion = expand_once(c, form);
        return expansion ? check_form(c, expansion, want) : check_symbol(c, form);
    }
    default:
        if (form->kind == SYNTAX_STRING && want == WANT_NONE)
            return (Values){0};
        Instr *bignum = form->kind == SYNTAX_OTHER ? check_integer_literal(c, form) : NULL;
        if (bignum)
            return one_value(c, bignum);
        fail(c, form,
             "means nothing in a shader, whose forms are proper lists, names, "
             "32-bit numbers, T and NIL.");
    }
}

// The caller restores the depth and the site.
void enter_form(Checker *c, const Syntax *form) {
    if (++c->compiler->depth > LIMIT_FORM_DEPTH)
        fail(c, syntax_written(form),
             "is nested past the limit of %d forms, macro expansions and calls inside each other. "
             "If that is by recursion, write a loop.",
             LIMIT_FORM_DEPTH);
    c->ir.site.form = form;
    spend(c, 1);
}

Values check_form(Checker *c, const Syntax *form, Want want) {
    if (!c->ir.reachable)
        return any_value(c);
    const Syntax *outer = c->ir.site.form;
    uint32_t added_before = c->added_before_form;
    c->added_before_form = c->added_count;
    enter_form(c, form);
    Enclosure enclosure, *outer_enclosure = c->enclosure;
    if (c->compiler->speculation.is_open)
        enter_enclosure(c, &enclosure, form);
    Values values = check_by_kind(c, form, want);
    c->enclosure = outer_enclosure;
    c->added_before_form = added_before;
    if (c->compiler->is_tracing)
        trace_values(c, values);
    c->compiler->depth--;
    c->ir.site.form = outer;
    return c->ir.reachable ? values : any_value(c);
}

Values check_forms(Checker *c, Forms forms, Want want) {
    if (forms.count == 0)
        return nil_value(c, want);
    for (uint32_t i = 0; i + 1 < forms.count; i++)
        check_form(c, forms.items[i], WANT_NONE);
    return check_form(c, forms.items[forms.count - 1], want);
}

Instr *first_value(Checker *c, Values values, const Syntax *form) {
    if (values.count == 0)
        fail(c, form, "gives no value, but one is needed here.%s",
             values.no_value ? phrase(c, " Inside it, %s", values.no_value) : "");
    return values.items[0];
}

Instr *check_value(Checker *c, const Syntax *form) {
    return first_value(c, check_form(c, form, WANT_ONE), form);
}

Instr *expect_test(Checker *c, Instr *value, const Syntax *form) {
    const Type *type = value->type, *boolean = type_scalar(CLSL_BOOL);
    if (converts_to(type, boolean))
        return coerce(c, value, boolean, form, "a test");
    if (may_have_been_nil(c, form))
        return decided(c, true);
    if (form->is_hidden && head_builtin(form) == BUILTIN_FUNCALL)
        fail(c, form, "is given a function whose value is %A, and a test must give one :BOOL.",
             type);
    if (type->kind == TYPE_VECTOR && type->scalar == CLSL_BOOL)
        fail(c, form,
             "is %A, and a test must be one :BOOL. "
             "Write (ANY ...) or (ALL ...) round it, or choose component by component with SELECT.",
             type);
    if (type->kind == TYPE_SCALAR)
        fail(c, form,
             "is %A, and a test must be a :BOOL: Lisp takes zero as true and shading languages "
             "take it as false. Say which you mean, as in (/= %F 0).",
             type, form);
    fail(c, form, "is %A, and a test must be a :BOOL.%s", type,
         type->kind == TYPE_KEYWORD ? " For one that is always true, write T." : "");
}

Instr *check_test(Checker *c, const Syntax *form) {
    return expect_test(c, check_value(c, form), form);
}

int64_t check_constant_integer(Checker *c, const Syntax *form, int64_t least, int64_t most,
                               const char *what) {
    const Instr *value = check_value(c, form);
    if (!is_integer_constant(value))
        fail(c, form, "is %s, so it must be a constant integer.", what);
    if (integer_of(value) < least || integer_of(value) > most)
        fail(c, form, "is %s, whose limits are %d and %d.", what, (int)least, (int)most);
    return integer_of(value);
}
