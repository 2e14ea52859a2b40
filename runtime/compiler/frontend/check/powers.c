// EXPT and ASH. A GPU's pow is undefined for a negative base and for zero to the zeroth, and
// inexact even where the answer is whole. Its shifts are undefined from 32 on. So neither is used
// bare where Lisp would answer otherwise.
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/helpers.h"
#include "frontend/check/numbers.h"
#include "frontend/check/signatures.h"

#include <math.h>

static Instr *by_squaring(Builder *ir, Instr *base, uint32_t power) {
    if (power <= 1)
        return power ? base : number(ir, base->type, 1);
    Instr *even_part = by_squaring(ir, binary(ir, OP_MULTIPLY, base, base), power / 2);
    return power % 2 ? binary(ir, OP_MULTIPLY, base, even_part) : even_part;
}

// The same with a power that is known only on the GPU.
static Instr *integer_power(Builder *ir, Op op, Instr *const *in) {
    (void)op;
    const Type *type = in[0]->type, *bits = with_scalar(type, CLSL_UINT);
    bool is_signed = in[1]->type->scalar == CLSL_INT;
    Variable *result = declare(ir, "RESULT", number(ir, type, 1));
    Variable *square = declare(ir, "SQUARE", in[0]);
    Variable *rest = declare(ir, "REST", magnitude(ir, in[1]));
    Instr *loop = open_construct(ir, INSTR_LOOP, NULL);
    Instr *finished = binary(ir, OP_EQUAL, load(ir, rest), zero(ir, bits));
    exit_if(ir,
            type->count > 1 ? operate(ir, OP_ALL, type_scalar(CLSL_BOOL), &finished, 1) : finished,
            loop);
    Instr *odd = binary(ir, OP_NOT_EQUAL,
                        binary(ir, OP_LOGAND, load(ir, rest), number(ir, bits, 1)), zero(ir, bits));
    Instr *factor = choose(ir, odd, load(ir, square), number(ir, type, 1));
    store(ir, result, binary(ir, OP_MULTIPLY, load(ir, result), factor));
    store(ir, square, by_squaring(ir, load(ir, square), 2));
    store(ir, rest, binary(ir, OP_SHIFT_RIGHT, load(ir, rest), number(ir, bits, 1)));
    close_construct(ir, loop);
    Instr *product = load(ir, result);
    if (!is_signed)
        return product;
    Instr *negative = binary(ir, OP_LESS, in[1], zero(ir, in[1]->type));
    return choose(ir, negative, binary(ir, OP_DIVIDE, number(ir, type, 1), product), product);
}

static Instr *is_whole(Builder *ir, Instr *value) {
    return binary(ir, OP_EQUAL, value, unary(ir, OP_FFLOOR, value));
}

static Instr *is_root_of(Builder *ir, Instr *root, Instr *square) {
    return binary(ir, OP_EQUAL, binary(ir, OP_MULTIPLY, root, root), square);
}

static Instr *square_root(Builder *ir, Op op, Instr *const *in) {
    Instr *root = named(ir, "ROOT", unary(ir, op, in[0]));
    Instr *whole = named(ir, "WHOLE", unary(ir, OP_FROUND, root));
    return choose(ir, is_root_of(ir, whole, in[0]), whole, root);
}

// Of a base that is not negative.
static Instr *unsigned_power(Builder *ir, Op op, Instr *const *in) {
    const Type *type = in[0]->type;
    Instr *is_zero = binary(ir, OP_EQUAL, in[0], zero(ir, type));
    Instr *both_zero = binary(ir, OP_BOTH, is_zero, binary(ir, OP_EQUAL, in[1], zero(ir, type)));
    return binary(ir, op, choose(ir, both_zero, number(ir, type, 1), in[0]), in[1]);
}

// Whole powers of whole numbers are whole, and so are the roots of squares.
static Instr *rounded_if_whole(Builder *ir, Instr *estimate, Instr *base, Instr *power) {
    const Type *type = base->type;
    Instr *whole = named(ir, "WHOLE", unary(ir, OP_FROUND, estimate));
    Instr *is_raised = binary(ir, OP_GREATER_EQUAL, power, zero(ir, type));
    Instr *is_count = binary(ir, OP_BOTH, is_whole(ir, power), is_raised);
    Instr *is_halved = binary(ir, OP_EQUAL, power, number(ir, type, 0.5));
    Instr *is_root = binary(ir, OP_BOTH, is_halved, is_root_of(ir, whole, base));
    Instr *is_exact =
        binary(ir, OP_EITHER, binary(ir, OP_BOTH, is_count, is_whole(ir, base)), is_root);
    return choose(ir, is_exact, whole, estimate);
}

// A negative base with a power that is not whole stays negative, to give the NaN that can be
// traced.
static Instr *any_power(Builder *ir, Op op, Instr *const *in) {
    const Type *type = in[0]->type;
    Instr *is_negative = binary(ir, OP_LESS, in[0], zero(ir, type));
    Instr *flips = named(ir, "FLIPS", binary(ir, OP_BOTH, is_negative, is_whole(ir, in[1])));
    Instr *base = named(ir, "BASE", choose(ir, flips, unary(ir, OP_NEGATE, in[0]), in[0]));
    Instr *estimate = named(ir, "ESTIMATE", unsigned_power(ir, op, (Instr *[]){base, in[1]}));
    Instr *size = named(ir, "SIZE", rounded_if_whole(ir, estimate, base, in[1]));
    Instr *is_even = is_whole(ir, binary(ir, OP_MULTIPLY, in[1], number(ir, type, 0.5)));
    Instr *stays_negative = binary(ir, OP_BOTH, flips, unary(ir, OP_NOT, is_even));
    return choose(ir, stays_negative, unary(ir, OP_NEGATE, size), size);
}

// Whether VALUE is a constant each of whose components passes TEST.
static bool is_always(const Instr *value, bool (*test)(double)) {
    double lane;
    for (uint32_t i = 0; i < value->type->count; i++)
        if (!evaluate_scalar(value, i, &lane) || !test(lane))
            return false;
    return true;
}

static bool is_half(double number) {
    return number == 0.5;
}

static bool has_fraction(double number) {
    return number != floor(number);
}

static bool is_positive(double number) {
    return number > 0;
}

static bool is_zero_or_more(double number) {
    return number >= 0;
}

// As the bases of lighting are written: (MAX (DOT N H) 0), or (SATURATE ...).
static bool is_never_negative(const Instr *value) {
    switch (value->kind == INSTR_OPERATION ? value->op : OP_NONE) {
    case OP_ABS:
    case OP_NORM: return true;
    case OP_CLAMP: return is_always(value->operands[1], is_zero_or_more);
    case OP_MAX:
        return is_always(value->operands[0], is_zero_or_more) ||
               is_always(value->operands[1], is_zero_or_more);
    default: return false;
    }
}

static Instr *in_place_of(Checker *c, Op op, const char *name, HelperBody *body, Instr **operands) {
    return with_tangent(call_helper(c, name, body, op, operands, op == OP_SQRT ? 1 : 2),
                        operations[op].tangent);
}

static Instr *float_power(Checker *c, Instr **operands) {
    if (is_always(operands[1], is_half))
        return in_place_of(c, OP_SQRT, "ROOT-OF", square_root, operands);
    if (is_always(operands[1], has_fraction) || is_always(operands[0], is_positive))
        return binary(&c->ir, OP_EXPT, operands[0], operands[1]);
    if (is_never_negative(operands[0]))
        return in_place_of(c, OP_EXPT, "UNSIGNED-POWER", unsigned_power, operands);
    return in_place_of(c, OP_EXPT, "POWER-OF", any_power, operands);
}

static bool is_whole_constant(const Instr *power, double lanes[4]) {
    for (uint32_t i = 0; i < power->type->count; i++)
        if (!evaluate_scalar(power, i, &lanes[i]) || has_fraction(lanes[i]) ||
            fabs(lanes[i]) > UINT32_MAX)
            return false;
    return true;
}

static Instr *whole_power(Builder *ir, Instr *base, double power) {
    Instr *product = by_squaring(ir, base, (uint32_t)fabs(power));
    return power < 0 ? binary(ir, OP_DIVIDE, number(ir, base->type, 1), product) : product;
}

// TYPE is the one in which BASE and the power met, and the power has COUNT components.
static Instr *constant_power(Checker *c, Instr *base, const Type *type, const double powers[4],
                             uint32_t count) {
    bool all_alike = true, any_negative = false;
    for (uint32_t i = 0; i < count; i++) {
        all_alike &= powers[i] == powers[0];
        any_negative |= powers[i] < 0;
    }
    if (all_alike && any_negative)
        expect_divisor(c, base);
    if (any_negative)
        type = with_scalar(type, CLSL_FLOAT);
    else if (type->scalar == CLSL_UINT && may_be_negative(base))
        type = with_scalar(type, CLSL_INT);
    base = as_operand(c, base, type);
    if (all_alike)
        return whole_power(&c->ir, base, powers[0]);
    Instr *lanes[4];
    for (uint32_t i = 0; i < count; i++)
        lanes[i] = whole_power(&c->ir, extract(&c->ir, base, i), powers[i]);
    return construct(&c->ir, type, lanes, count);
}

Values check_expt(Checker *c, const Call *call) {
    expect_operands(c, call->form, 2, 2);
    const Type *type = operand_type(c, 'N', call->arguments, 2);
    Instr *base = call->arguments[0], *power = call->arguments[1];
    if (power->type->kind == TYPE_ANY)
        power = zero(&c->ir, type);
    if (is_large(power) && type->scalar == CLSL_FLOAT)
        power = convert(&c->ir, power, CLSL_FLOAT);
    double powers[4] = {0};
    if (is_whole_constant(power, powers))
        return one_value(c, constant_power(c, base, type, powers, power->type->count));
    Instr *operands[] = {as_operand(c, base, with_scalar(type, CLSL_FLOAT)),
                         splat(&c->ir, power, type->count)};
    if (is_integer(power->type))
        return one_value(c, call_helper(c, "INTEGER-POWER", integer_power, OP_EXPT, operands, 2));
    return one_value(c, float_power(c, operands));
}

// COUNT is a :uint of any size.
static Instr *shift(Builder *ir, Op op, Instr *value, Instr *count) {
    Instr *most = number(ir, count->type, 31);
    if (op == OP_SHIFT_RIGHT && value->type->scalar == CLSL_INT)
        return binary(ir, op, value, binary(ir, OP_MIN, count, most));
    Instr *too_far = binary(ir, OP_GREATER, count, most);
    Instr *shifted = binary(ir, op, value, binary(ir, OP_MIN, count, most));
    if (is_constant(too_far) && too_far->type->kind == TYPE_SCALAR)
        return too_far->bits ? zero(ir, value->type) : shifted;
    return choose(ir, too_far, zero(ir, value->type), shifted);
}

static Instr *shift_either_way(Builder *ir, Op op, Instr *const *in) {
    (void)op;
    if (in[1]->type->scalar == CLSL_UINT)
        return shift(ir, OP_SHIFT_LEFT, in[0], in[1]);
    Instr *distance = magnitude(ir, in[1]);
    Instr *right = shift(ir, OP_SHIFT_RIGHT, in[0], distance);
    Instr *left = shift(ir, OP_SHIFT_LEFT, in[0], distance);
    return choose(ir, binary(ir, OP_LESS, in[1], zero(ir, in[1]->type)), right, left);
}

Values check_ash(Checker *c, const Call *call) {
    expect_operands(c, call->form, 2, 2);
    const Type *type = operand_type(c, 'I', call->arguments, 2);
    Instr *value = call->arguments[0], *count = call->arguments[1];
    value = as_operand(c, value, may_be_negative(value) ? with_scalar(type, CLSL_INT) : type);
    if (count->type->kind == TYPE_ANY)
        return one_value(c, value);
    if (!is_integer_constant(count))
        return one_value(c, call_helper(c, "SHIFTED", shift_either_way, OP_NONE,
                                        (Instr *[]){value, splat(&c->ir, count, type->count)}, 2));
    int64_t bits = integer_of(count), distance = bits < 0 ? -bits : bits;
    if (distance > 31 && (bits > 0 || value->type->scalar == CLSL_UINT))
        return one_value(c, zero(&c->ir, value->type));
    Instr *by =
        constant(&c->ir, with_scalar(type, CLSL_UINT), distance > 31 ? 31 : (uint32_t)distance);
    return one_value(c, binary(&c->ir, bits < 0 ? OP_SHIFT_RIGHT : OP_SHIFT_LEFT, value, by));
}
