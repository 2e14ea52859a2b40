// Traces: the debugging information of the IR. On request the checker records, where each form is
// evaluated, which value it gave. What comes of that is for the passes that inspect a shader.
// A trace is no effect to the checker, so it cannot change what AND and OR compute, or any verdict.
#include "frontend/check/traces.h"

#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/places.h"

// A repair that is being tried must leave each print where it was.
static bool keeps_prints(const Checker *c) {
    return c->compiler->is_tracing || c->compiler->speculation.is_open;
}

static bool is_traceable(const Instr *value) {
    return is_holdable(value->type) && !value->is_reference;
}

static void trace(Checker *c, Op op, Instr *const *values, uint32_t count) {
    if (op != OP_PRINT && c->ir.site.form->is_hidden)
        return;
    Instr *operands[1 + LIMIT_VALUES];
    uint32_t kept = 0;
    operands[kept++] =
        c->is_evaluated ? c->is_evaluated : constant(&c->ir, type_scalar(CLSL_BOOL), 1);
    for (uint32_t i = 0; i < count; i++)
        if (is_traceable(values[i]))
            operands[kept++] = values[i];
    operate(&c->ir, op, NULL, operands, kept);
}

Instr *enter_later_operand(Checker *c, Instr *test) {
    Instr *outer = c->is_evaluated;
    if (keeps_prints(c))
        c->is_evaluated = outer ? binary(&c->ir, OP_BOTH, outer, test) : test;
    return outer;
}

Values check_print(Checker *c, const Syntax *form, Want want) {
    expect_operands(c, form, 1, 1);
    bool is_remark = want == WANT_NONE && form->items[1]->kind == SYNTAX_STRING;
    Instr *value = is_remark ? NULL : check_value(c, form->items[1]);
    if (keeps_prints(c))
        trace(c, OP_PRINT, &value, value != NULL);
    return value ? one_value(c, value) : (Values){0};
}

void trace_values(Checker *c, Values values) {
    if (values.count && is_traceable(values.items[0]))
        trace(c, OP_TRACE, values.items, values.count);
}

void trace_binding(Checker *c, const Syntax *name, Instr *value) {
    const Syntax *outer = c->ir.site.form;
    c->ir.site.form = name;
    if (type_is_scalar_or_vector(value->type) && is_traceable(value))
        trace(c, OP_TRACE_PLACE, &value, 1);
    c->ir.site.form = outer;
}

void trace_place(Checker *c, const Place *place) {
    bool may_be_nil = place->binding && place->binding->start;
    if (c->ir.reachable && type_is_scalar_or_vector(place->type) && !may_be_nil)
        trace(c, OP_TRACE_PLACE, (Instr *[]){read_place(c, place)}, 1);
}
