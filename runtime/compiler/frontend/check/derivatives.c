// DERIVATIVE, GRADIENT and JACOBIAN. Each calls its function once, between an OP_SEED that names
// the directions and an OP_TANGENT for each. passes/derivatives/ does the rest.
#include "frontend/check/derivatives.h"

#include "frontend/check/calls.h"
#include "frontend/check/conversions.h"
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"

// Integers become floats.
static Instr *as_real(Checker *c, const Call *call, Instr *value, const char *role) {
    const Type *type = value->type;
    if (type->kind == TYPE_ANY)
        return zero(&c->ir, type_scalar(CLSL_FLOAT));
    if (is_integer(type))
        return convert(&c->ir, value, CLSL_FLOAT);
    if (!is_holdable(type) || !holds_floats(type))
        fail(c, call->form, "%s %A, which holds no floats, so nothing in it can change smoothly.",
             role, type);
    return value;
}

static Instr *take_point(Checker *c, const Call *call, uint32_t most) {
    expect_operands(c, call->form, 2, most);
    if (call->arguments[0]->type->kind != TYPE_FUNCTION)
        fail(c, call->form,
             "needs a function first, as #'NAME or a LAMBDA, and is given %A. It differentiates "
             "that function at the point that comes second.",
             call->arguments[0]->type);
    return as_real(c, call, call->arguments[1], "differentiates with respect to");
}

typedef struct Run {
    Instr *seed, *value;
    Instr *real; // the value, in floats; null if the function never returns
} Run;

// OPERANDS are the point, and then COUNT directions.
static Run run_seeded(Checker *c, const Call *call, Instr *const *operands, uint32_t count) {
    Run run = {.seed = operate(&c->ir, OP_SEED, operands[0]->type, operands, 1 + count)};
    Syntax *node = NEW(c->ir.arena, Syntax);
    *node = (Syntax){.kind = SYNTAX_VALUE, .value = run.seed, .parent = call->form};
    const Syntax *argument = node;
    note_effect(c);
    Values values =
        call_closure(c, call->arguments[0]->closure, call->form, (Forms){&argument, 1}, WANT_ONE);
    if (!c->ir.reachable)
        return run;
    if (values.count == 0)
        fail(c, call->form, "differentiates a function that gives no value.");
    run.value = values.items[0];
    run.real = as_real(c, call, run.value, "differentiates a function that gives");
    return run;
}

static Instr *tangent(Checker *c, const Run *run, uint32_t direction) {
    Instr *operands[] = {run->real, run->seed, constant(&c->ir, type_scalar(CLSL_INT), direction)};
    return operate(&c->ir, OP_TANGENT, run->real->type, operands, 3);
}

// The function's own value is incidental, as a remainder is: a shader does not make it an output.
static Values with_value(Checker *c, const Call *call, Instr *derivative, const Run *run) {
    Values values = {.items = NEW_ARRAY(&c->scratch, Instr *, 2), .count = 1, .incidental = true};
    values.items[0] = derivative;
    if (call->want == WANT_ALL || call->want == WANT_AGREED)
        values.items[values.count++] = run->value;
    return values;
}

Values check_derivative(Checker *c, const Call *call) {
    Instr *point = take_point(c, call, 3);
    if (call->count == 2 && point->type->kind != TYPE_SCALAR)
        fail(c, call->form,
             "differentiates at %A, so it needs a direction of that type after it. "
             "For all directions at once, use GRADIENT or JACOBIAN.",
             point->type);
    Instr *direction =
        call->count == 2 ? number(&c->ir, point->type, 1)
                         : coerce(c, call->arguments[2], point->type, call->form, "the direction");
    Run run = run_seeded(c, call, (Instr *[]){point, direction}, 1);
    return run.real ? with_value(c, call, tangent(c, &run, 0), &run) : any_value(c);
}

// A value of TYPE whose floats are taken in turn from *FLOATS, and that is otherwise zero.
static Instr *assemble(Checker *c, const Type *type, Instr *const **floats) {
    if (!holds_floats(type))
        return zero(&c->ir, type);
    if (type->kind == TYPE_SCALAR)
        return *(*floats)++;
    Instr **parts = NEW_ARRAY(&c->scratch, Instr *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        parts[i] = assemble(c, type_part(type, i), floats);
    return construct(&c->ir, type, parts, type->count);
}

static Instr *from_floats(Checker *c, const Type *type, Instr *const *floats) {
    return assemble(c, type, &floats);
}

static Run run_along_axes(Checker *c, const Call *call, Instr *point) {
    uint32_t count = point->type->floats;
    if (count > LIMIT_DIRECTIONS)
        fail(c, call->form,
             "differentiates with respect to %u floats, which is past the limit of %d. "
             "DERIVATIVE takes any number, along one direction.",
             count, LIMIT_DIRECTIONS);
    Instr *operands[1 + LIMIT_DIRECTIONS] = {point}, *floats[LIMIT_DIRECTIONS] = {0};
    for (uint32_t axis = 0; axis < count; axis++) {
        for (uint32_t i = 0; i < count; i++)
            floats[i] = number(&c->ir, type_scalar(CLSL_FLOAT), i == axis);
        operands[1 + axis] = from_floats(c, point->type, floats);
    }
    return run_seeded(c, call, operands, count);
}

static Instr **along_axes(Checker *c, const Run *run) {
    Instr **tangents = NEW_ARRAY(&c->scratch, Instr *, run->seed->type->floats);
    for (uint32_t axis = 0; axis < run->seed->type->floats; axis++)
        tangents[axis] = tangent(c, run, axis);
    return tangents;
}

Values check_gradient(Checker *c, const Call *call) {
    Run run = run_along_axes(c, call, take_point(c, call, 2));
    if (!run.real)
        return any_value(c);
    if (run.real->type->kind != TYPE_SCALAR)
        fail(c, call->form,
             "needs a function that gives a float, and this one gives %A. "
             "For a vector use JACOBIAN, and for anything else DERIVATIVE.",
             run.value->type);
    return with_value(c, call, from_floats(c, run.seed->type, along_axes(c, &run)), &run);
}

Values check_jacobian(Checker *c, const Call *call) {
    Instr *point = take_point(c, call, 2);
    if (point->type->kind != TYPE_VECTOR)
        fail(c, call->form, "needs a vector as its point, and is given %A. Use DERIVATIVE.",
             point->type);
    Run run = run_along_axes(c, call, point);
    if (!run.real)
        return any_value(c);
    if (run.real->type->kind != TYPE_VECTOR)
        fail(c, call->form,
             "needs a function that gives a vector, and this one gives %A. "
             "For a float use GRADIENT, and for anything else DERIVATIVE.",
             run.value->type);
    const Type *matrix = type_matrix(point->type->count, run.real->type->count);
    return with_value(c, call, construct(&c->ir, matrix, along_axes(c, &run), matrix->count), &run);
}
