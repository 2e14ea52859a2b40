// DOTIMES and DO, and what every loop shares.
#include "frontend/check/bindings.h"
#include "frontend/check/builtins.h"
#include "frontend/check/control.h"
#include "frontend/check/conversions.h"
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/lambda_lists.h"
#include "frontend/check/numbers.h"
#include "frontend/check/places.h"

Loop begin_loop(Checker *c) {
    note_effect(c);
    Loop loop = {open_construct(&c->ir, INSTR_LOOP, NULL), c->shallowest_exit};
    c->shallowest_exit = UINT32_MAX;
    c->loop_depth++;
    return loop;
}

void end_loop(Checker *c, Loop loop, const Syntax *form) {
    bool ends = loop.construct->construct->exit_count > 0,
         was_entered = loop.construct->construct->is_reached;
    if (was_entered && !ends && c->shallowest_exit > c->block_depth)
        fail(c, form,
             "never ends, which would hang the GPU. Give it an exit, such as (WHEN test (RETURN)); "
             "(DISCARD) ends no loop.");
    if (loop.outer_exit < c->shallowest_exit)
        c->shallowest_exit = loop.outer_exit;
    close_construct(&c->ir, loop.construct);
    c->loop_depth--;
    c->ir.reachable = ends;
}

// Counters are signed, so that counting down, or taking one from the first, goes below zero.
Instr *as_counter(Checker *c, Instr *value) {
    if (value->type != type_scalar(CLSL_UINT))
        return value;
    return convert(&c->ir, binary(&c->ir, OP_MIN, value, constant(&c->ir, value->type, INT32_MAX)),
                   CLSL_INT);
}

// Lisp's loops treat an atom in the body as a tag for GO, and do not evaluate it.
static void check_loop_body(Checker *c, Forms body) {
    for (uint32_t i = 0; i < body.count; i++)
        if (!is_symbol(body.items[i]) && body.items[i]->kind != SYNTAX_INTEGER)
            check_form(c, body.items[i], WANT_NONE);
}

Values check_dotimes(Checker *c, const Syntax *form, Want want) {
    const Syntax *header = form->count > 1 ? form->items[1] : form;
    if (header == form || !is_list(header) || header->count < 2 || header->count > 3)
        fail_usage(c, form);
    Environment outer = c->environment;
    Block *block = NEW(&c->scratch, Block);
    begin_block(c, block, NULL, form, want);
    const Type *integer = type_scalar(CLSL_INT);
    Instr *count =
        coerce(c, as_counter(c, check_value(c, header->items[1])), integer, header, "a count");
    Binding *counter = bind_value(c, header->items[0], zero(&c->ir, integer));
    counter->literal = NULL;
    Forms body = take_declarations(c, forms_from(form, 2), NULL);

    Loop loop = begin_loop(c);
    exit_if(&c->ir, compare(c, OP_GREATER_EQUAL, load(&c->ir, counter->variable), count),
            loop.construct);
    check_loop_body(c, body);
    store(&c->ir, counter->variable,
          binary(&c->ir, OP_ADD, load(&c->ir, counter->variable), constant(&c->ir, integer, 1)));
    end_loop(c, loop, form);

    Values values = end_block(c, block, check_forms(c, forms_from(header, 2), want));
    c->environment = outer;
    return values;
}

static const Binding **bind_steppers(Checker *c, Forms entries, bool in_turn) {
    const Binding **bindings = NEW_ARRAY(&c->scratch, const Binding *, entries.count);
    const Binding *outer = c->environment.variables;
    if (!in_turn)
        expect_distinct_names(c, entries);
    for (uint32_t i = 0; i < entries.count; i++) {
        const Syntax *entry = entries.items[i];
        if (is_list(entry) && entry->count > 3)
            fail(c, entry, "is no variable of DO, which is (name first [next]).");
        const Binding *bound = c->environment.variables;
        c->environment.variables = in_turn ? bound : outer;
        Instr *first = is_list(entry) && entry->count > 1 ? check_value(c, entry->items[1])
                                                          : zero(&c->ir, type_scalar(CLSL_BOOL));
        c->environment.variables = bound;
        bindings[i] = bind_value(c, parameter_name(entry), first);
    }
    return bindings;
}

static void check_next_values(Checker *c, Forms entries, const Binding **bindings, bool in_turn) {
    Instr **next = NEW_ARRAY(&c->scratch, Instr *, entries.count);
    for (uint32_t i = 0; i < entries.count; i++) {
        if (is_list(entries.items[i]) && entries.items[i]->count == 3)
            next[i] = check_value(c, entries.items[i]->items[2]);
        if (next[i] && in_turn)
            assign(c, bindings[i], next[i], entries.items[i]);
    }
    for (uint32_t i = 0; i < entries.count && !in_turn; i++)
        if (next[i])
            assign(c, bindings[i], next[i], entries.items[i]);
}

Values check_do(Checker *c, const Syntax *form, Want want) {
    if (form->count < 3 || !is_list(form->items[1]) || !is_list(form->items[2]) ||
        is_nil(form->items[2]))
        fail_usage(c, form);
    Environment outer = c->environment;
    Block *block = NEW(&c->scratch, Block);
    begin_block(c, block, NULL, form, want);
    bool in_turn = head_builtin(form) == BUILTIN_DO_STAR;
    Forms entries = forms_from(form->items[1], 0);
    const Binding **bindings = bind_steppers(c, entries, in_turn);
    Forms body = take_declarations(c, forms_from(form, 3), NULL);
    const Syntax *end = form->items[2];

    Loop loop = begin_loop(c);
    exit_if(&c->ir, check_test(c, end->items[0]), loop.construct);
    check_loop_body(c, body);
    check_next_values(c, entries, bindings, in_turn);
    end_loop(c, loop, form);

    Values values = end_block(c, block, check_forms(c, forms_from(end, 1), want));
    c->environment = outer;
    return values;
}
