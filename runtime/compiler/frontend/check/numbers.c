// Arithmetic and comparison, with Lisp's meaning where integers of two kinds meet.
#include "frontend/check/numbers.h"

#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/helpers.h"
#include "frontend/check/signatures.h"

void expect_divisor(Checker *c, const Instr *divisor) {
    if (!is_constant(divisor) || !is_integer(divisor->type) || is_large(divisor))
        return;
    for (uint32_t i = 0; i < divisor->type->count; i++)
        if ((divisor->operand_count ? divisor->operands[i] : divisor)->bits == 0)
            fail(c, c->ir.site.form, "divides by zero.");
}

// Whether VALUE could be negative although it is about to become a :uint.
static bool loses_sign(const Instr *value, const Type *type) {
    return type->scalar == CLSL_UINT && may_be_negative(value);
}

static Instr *is_negative(Builder *ir, Instr *value, uint32_t width) {
    return splat(ir, binary(ir, OP_LESS, value, zero(ir, value->type)), width);
}

Instr *compare(Checker *c, Op op, Instr *a, Instr *b) {
    const Type *type = operand_type(c, 'N', (Instr *[]){a, b}, 2);
    Instr *left = as_operand(c, a, type), *right = as_operand(c, b, type);
    Instr *result = binary(&c->ir, op, left, right);
    if (!loses_sign(a, type) && !loses_sign(b, type))
        return result;
    // A negative :int is below every :uint, whatever its bits.
    bool first = loses_sign(a, type);
    bool below = op == OP_LESS || op == OP_LESS_EQUAL;
    bool above = op == OP_GREATER || op == OP_GREATER_EQUAL;
    Instr *negative = is_negative(&c->ir, first ? a : b, type->count);
    if (op == OP_NOT_EQUAL || (first ? below : above))
        return binary(&c->ir, OP_EITHER, negative, result);
    return binary(&c->ir, OP_BOTH, unary(&c->ir, OP_NOT, negative), result);
}

// As in a signature.
static char operand_class(Op op) {
    switch (op) {
    case OP_DIVIDE: return 'F';
    case OP_LOGAND:
    case OP_LOGIOR:
    case OP_LOGXOR: return 'I';
    default: return 'N';
    }
}

Instr *arithmetic(Checker *c, Op op, Instr *a, Instr *b) {
    if (op == OP_DIVIDE)
        expect_divisor(c, b);
    if (a->type->kind == TYPE_MATRIX || b->type->kind == TYPE_MATRIX)
        return matrix_arithmetic(c, op, a, b);
    const Type *type = operand_type(c, operand_class(op), (Instr *[]){a, b}, 2);
    Instr *left = as_operand(c, a, type), *right = as_operand(c, b, type);
    if (op == OP_DIVIDE && is_integer(a->type) && is_integer(b->type))
        return divide_integers(c, left, right);
    if ((op == OP_MIN || op == OP_MAX) && (loses_sign(a, type) || loses_sign(b, type)))
        return choose(&c->ir, compare(c, op == OP_MIN ? OP_LESS : OP_GREATER, a, b), left, right);
    return binary(&c->ir, op, left, right);
}

static Instr *negate(Checker *c, Instr *value) {
    if (value->type->kind == TYPE_MATRIX)
        return matrix_arithmetic(c, OP_MULTIPLY, value,
                                 number(&c->ir, type_scalar(CLSL_FLOAT), -1));
    const Type *type = operand_type(c, 'N', &value, 1);
    if (type->scalar == CLSL_UINT)
        type = with_scalar(type, CLSL_INT);
    return unary(&c->ir, OP_NEGATE, as_operand(c, value, type));
}

static Instr *one_operand(Checker *c, Op op, Instr *value) {
    switch (op) {

    case OP_SUBTRACT: return negate(c, value);
    case OP_DIVIDE:
        return arithmetic(c, OP_DIVIDE, constant(&c->ir, type_scalar(CLSL_INT), 1), value);
    default:
        if (value->type->kind == TYPE_MATRIX && (op == OP_ADD || op == OP_MULTIPLY))
            return value;
        return as_operand(c, value, operand_type(c, operand_class(op), &value, 1));
    }
}

static Instr *no_operands(Checker *c, const Call *call) {
    switch (call->op) {
    case OP_ADD:
    case OP_LOGIOR:
    case OP_LOGXOR: return number(&c->ir, type_scalar(CLSL_INT), 0);
    case OP_MULTIPLY: return number(&c->ir, type_scalar(CLSL_INT), 1);
    case OP_LOGAND: return number(&c->ir, type_scalar(CLSL_INT), -1);
    default: fail_usage(c, call->form);
    }
}

// In (* -1 U 0.5), the sign would be lost in a :uint on the way to the float.
static void keep_signs(Checker *c, const Call *call) {
    bool has_unsigned = false, has_negative = false;
    uint32_t count = 0;
    for (; count < call->count && is_integer(call->arguments[count]->type); count++) {
        const Instr *operand = call->arguments[count];
        has_unsigned |= operand->type->scalar == CLSL_UINT;
        has_negative |= is_integer_constant(operand) && integer_of(operand) < 0;
    }
    if (!has_unsigned || !has_negative || count == call->count ||
        call->arguments[count]->type->scalar != CLSL_FLOAT)
        return;
    for (uint32_t i = 0; i < count; i++)
        call->arguments[i] = convert(&c->ir, call->arguments[i], CLSL_FLOAT);
}

Values check_arithmetic(Checker *c, const Call *call) {
    Op op = call->op;
    if (call->count == 0)
        return one_value(c, no_operands(c, call));
    if (operand_class(op) == 'N')
        keep_signs(c, call);
    Instr *result = call->count == 1 ? one_operand(c, op, call->arguments[0]) : call->arguments[0];
    for (uint32_t i = 1; i < call->count; i++)
        result = arithmetic(c, op, result, call->arguments[i]);
    return one_value(c, result);
}

Values check_one_more(Checker *c, const Call *call) {
    expect_operands(c, call->form, 1, 1);
    return one_value(
        c, arithmetic(c, call->op, call->arguments[0], constant(&c->ir, type_scalar(CLSL_INT), 1)));
}

// /= compares every pair, and the others only neighbours.
Values check_comparison(Checker *c, const Call *call) {
    expect_operands(c, call->form, 1, UINT32_MAX);
    if (call->op == OP_NOT_EQUAL && call->count > LIMIT_UNEQUAL)
        fail(c, call->form, "compares every pair of its operands, which are past the limit of %d.",
             LIMIT_UNEQUAL);
    uint32_t width = operand_type(c, 'N', call->arguments, call->count)->count;
    Instr *result = NULL;
    for (uint32_t later = 1; later < call->count; later++) {
        for (uint32_t earlier = call->op == OP_NOT_EQUAL ? 0 : later - 1; earlier < later;
             earlier++) {
            Instr *holds = splat(
                &c->ir, compare(c, call->op, call->arguments[earlier], call->arguments[later]),
                width);
            result = result ? binary(&c->ir, OP_BOTH, result, holds) : holds;
        }
    }
    return one_value(c, result ? result : constant(&c->ir, type_vector(CLSL_BOOL, width), 1));
}

static void splat_floats(Checker *c, const Call *call) {
    expect_operands(c, call->form, 1, 2);
    const Type *type = operand_type(c, 'F', call->arguments, call->count);
    for (uint32_t i = 0; i < call->count; i++)
        call->arguments[i] = as_operand(c, call->arguments[i], type);
}

Values check_log(Checker *c, const Call *call) {
    splat_floats(c, call);
    Instr *natural = unary(&c->ir, OP_LOG, call->arguments[0]);
    if (call->count == 1)
        return one_value(c, natural);
    return one_value(c,
                     binary(&c->ir, OP_DIVIDE, natural, unary(&c->ir, OP_LOG, call->arguments[1])));
}

// The angle of the origin is 0 in Lisp, and undefined on a GPU.
static Instr *angle(Builder *ir, Op op, Instr *const *in) {
    const Type *type = in[0]->type;
    Instr *flat = binary(ir, OP_EQUAL, in[0], zero(ir, type));
    Instr *at_origin = binary(ir, OP_BOTH, flat, binary(ir, OP_EQUAL, in[1], zero(ir, type)));
    return binary(ir, op, in[0], choose(ir, at_origin, number(ir, type, 1), in[1]));
}

Values check_atan(Checker *c, const Call *call) {
    splat_floats(c, call);
    if (call->count == 1)
        return one_value(c, unary(&c->ir, OP_ATAN, call->arguments[0]));
    return one_value(c,
                     with_tangent(call_helper(c, "ANGLE-OF", angle, OP_ANGLE, call->arguments, 2),
                                  operations[OP_ANGLE].tangent));
}
