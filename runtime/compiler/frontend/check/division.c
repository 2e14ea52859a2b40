// FLOOR and its kin. One method serves every rounding of integers: divide the magnitudes, decide
// from what is left whether to round away from zero, and put the sign back. So no target's own
// signed division or remainder is used, which drivers get wrong, and which can trap.
// A rounding goes by the operation that does it to a float.
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/helpers.h"
#include "frontend/check/numbers.h"
#include "frontend/check/signatures.h"

#include <math.h>

static Instr *saturate(Builder *ir, Instr *value, bool is_signed) {
    // The greatest floats below 2^31 and 2^32.
    const double most_signed = 2147483520.0, most_unsigned = 4294967040.0;

    const Type *type = value->type, *result = with_scalar(type, is_signed ? CLSL_INT : CLSL_UINT);
    Instr *most = number(ir, type, is_signed ? most_signed : most_unsigned);
    Instr *inside =
        operate(ir, OP_CLAMP, type,
                (Instr *[]){value, number(ir, type, is_signed ? INT32_MIN : 0), most}, 3);
    Instr *converted = convert(ir, inside, result->scalar);
    return choose(ir, binary(ir, OP_GREATER, value, most),
                  number(ir, result, is_signed ? INT32_MAX : UINT32_MAX), converted);
}

static Instr *to_int(Builder *ir, Op op, Instr *const *in) {
    (void)op;
    return saturate(ir, in[0], true);
}

static Instr *to_uint(Builder *ir, Op op, Instr *const *in) {
    (void)op;
    return saturate(ir, in[0], false);
}

Instr *saturating_convert(Checker *c, Instr *value, clsl_scalar scalar) {
    if (value->type->scalar != CLSL_FLOAT || scalar == CLSL_FLOAT)
        return convert(&c->ir, value, scalar);
    return scalar == CLSL_INT ? call_helper(c, "TO-INT", to_int, OP_NONE, &value, 1)
                              : call_helper(c, "TO-UINT", to_uint, OP_NONE, &value, 1);
}

static Instr *ratio(Builder *ir, Op op, Instr *const *in) {
    Instr *quotient = binary(ir, op, in[0], in[1]), *whole = unary(ir, OP_FROUND, quotient);
    Instr *is_exact = binary(ir, OP_EQUAL, binary(ir, OP_MULTIPLY, whole, in[1]), in[0]);
    return choose(ir, is_exact, whole, quotient);
}

static bool is_power_of_two(const Instr *value) {
    double number;
    int exponent;
    return value->type->count == 1 && evaluate_scalar(value, 0, &number) &&
           frexp(fabs(number), &exponent) == 0.5;
}

// A and B have been made floats. Where Lisp's quotient is an integer this one is whole too,
// although a GPU that multiplies by a reciprocal finds 41/41 a little short of 1.
Instr *divide_integers(Checker *c, Instr *a, Instr *b) {
    if ((is_constant(a) && is_constant(b)) || is_power_of_two(b))
        return binary(&c->ir, OP_DIVIDE, a, b);
    return call_helper(c, "RATIO-OF", ratio, OP_DIVIDE, (Instr *[]){a, b}, 2);
}

// Drivers take what comes from their own ABS of an :int not to be negative, although that of
// -2147483648 is. They know the usual spellings of it too, so this is none of those.
Instr *magnitude(Builder *ir, Instr *integer) {
    if (integer->type->scalar == CLSL_UINT)
        return integer;
    Instr *bits = convert(ir, integer, CLSL_UINT);
    Instr *flipped = binary(ir, OP_MAX, integer, unary(ir, OP_LOGNOT, integer));
    Instr *sign = binary(ir, OP_SHIFT_RIGHT, bits, number(ir, bits->type, 31));
    return binary(ir, OP_ADD, convert(ir, flipped, CLSL_UINT), sign);
}

// Null for a :uint, which never is.
static Instr *sign_is_minus(Builder *ir, Instr *value) {
    return value->type->scalar == CLSL_UINT ? NULL
                                            : binary(ir, OP_LESS, value, zero(ir, value->type));
}

static Instr *signs_differ(Builder *ir, Instr *a, Instr *b) {
    Instr *first = sign_is_minus(ir, a), *second = sign_is_minus(ir, b);
    if (first && second)
        return binary(ir, OP_NOT_EQUAL, first, second);
    return first ? first : second;
}

static Instr *left_over(Builder *ir, Instr *a, Instr *b, Instr *quotient) {
    return binary(ir, OP_SUBTRACT, a, binary(ir, OP_MULTIPLY, quotient, b));
}

static Instr *is_odd(Builder *ir, Instr *whole) {
    return binary(ir, OP_NOT_EQUAL, binary(ir, OP_LOGAND, whole, number(ir, whole->type, 1)),
                  zero(ir, whole->type));
}

// Null if the magnitude is never rounded up.
static Instr *rounds_away(Builder *ir, Op op, Instr *a, Instr *b, Instr *whole, Instr *negative) {
    if (op == OP_FTRUNCATE || (op == OP_FFLOOR && !negative))
        return NULL;
    Instr *rest = left_over(ir, a, b, whole);
    if (op == OP_FROUND) {
        Instr *shortfall = binary(ir, OP_SUBTRACT, b, rest);
        Instr *is_half = binary(ir, OP_EQUAL, rest, shortfall);
        Instr *tie = binary(ir, OP_BOTH, is_half, is_odd(ir, whole));
        return binary(ir, OP_EITHER, binary(ir, OP_GREATER, rest, shortfall), tie);
    }
    Instr *inexact = binary(ir, OP_NOT_EQUAL, rest, zero(ir, rest->type));
    if (!negative)
        return inexact;
    return binary(ir, OP_BOTH, inexact, op == OP_FFLOOR ? negative : unary(ir, OP_NOT, negative));
}

static Instr *quotient_of(Builder *ir, Op op, Instr *const *in) {
    clsl_scalar scalar = common_scalar(in[0]->type->scalar, in[1]->type->scalar);
    if (scalar == CLSL_FLOAT)
        return divide_floats(ir, op, in[0], in[1]).quotient;
    Instr *a = magnitude(ir, in[0]), *b = magnitude(ir, in[1]);
    Instr *negative = signs_differ(ir, in[0], in[1]);
    Instr *whole = binary(ir, OP_DIVIDE, a, binary(ir, OP_MAX, b, number(ir, b->type, 1)));
    Instr *away = rounds_away(ir, op, a, b, whole, negative);
    if (away)
        whole = binary(ir, OP_ADD, whole, one_if(ir, away, whole->type));
    whole = convert(ir, whole, scalar);
    if (!negative)
        return whole;
    return choose(ir, negative, binary(ir, OP_SUBTRACT, zero(ir, whole->type), whole), whole);
}

static Instr *remainder_of(Builder *ir, Op op, Instr *const *in) {
    if (!is_integer(in[0]->type))
        return divide_floats(ir, op, in[0], in[1]).remainder;
    Instr *quotient = quotient_of(ir, op, in);
    Instr *a = convert(ir, in[0], quotient->type->scalar);
    Instr *b = convert(ir, in[1], quotient->type->scalar);
    return left_over(ir, a, b, quotient);
}

// Integers keep their own signedness, unless that changes nothing.
static void prepare_operands(Checker *c, const Call *call, bool gives_float) {
    const Type *type = operand_type(c, 'N', call->arguments, call->count);
    if (call->count == 2)
        expect_divisor(c, call->arguments[1]);
    // A :uint could not carry a negative quotient on to become a float.
    for (uint32_t i = 0; i < call->count && gives_float && type->scalar == CLSL_UINT; i++)
        if (may_be_negative(call->arguments[i]))
            type = with_scalar(type, CLSL_FLOAT);
    for (uint32_t i = 0; i < call->count; i++) {
        Instr *value = call->arguments[i];
        bool keeps_sign = type->scalar == CLSL_UINT && may_be_negative(value);
        call->arguments[i] = as_operand(c, value, keeps_sign ? with_scalar(type, CLSL_INT) : type);
    }
}

static const char *quotient_name(Op rounding) {
    switch (rounding) {
    case OP_FFLOOR: return "FLOOR-OF";
    case OP_FCEILING: return "CEILING-OF";
    case OP_FTRUNCATE: return "TRUNCATE-OF";
    default: return "ROUND-OF";
    }
}

static const char *remainder_name(Op rounding) {
    switch (rounding) {
    case OP_FFLOOR: return "MOD-OF";
    case OP_FCEILING: return "CEILING-REMAINDER";
    case OP_FTRUNCATE: return "REM-OF";
    default: return "ROUND-REMAINDER";
    }
}

static Instr *call_remainder(Checker *c, const Call *call) {
    return with_tangent(
        call_helper(c, remainder_name(call->op), remainder_of, call->op, call->arguments, 2),
        "(- da (scale db (fround (/ (- a r) b))))");
}

static Instr *rounded_quotient(Checker *c, const Call *call) {
    Instr *dividend = call->arguments[0];
    if (call->count == 2)
        return call_helper(c, quotient_name(call->op), quotient_of, call->op, call->arguments, 2);
    return is_integer(dividend->type) ? dividend : unary(&c->ir, call->op, dividend);
}

static Instr *remainder_after(Checker *c, const Call *call, Instr *quotient) {
    Builder *ir = &c->ir;
    clsl_scalar scalar = quotient->type->scalar;
    Instr *dividend = convert(ir, call->arguments[0], scalar);
    if (call->count == 1)
        return binary(ir, OP_SUBTRACT, dividend, quotient);
    if (scalar == CLSL_FLOAT)
        return call_remainder(c, call);
    return left_over(ir, dividend, convert(ir, call->arguments[1], scalar), quotient);
}

static Values divide(Checker *c, const Call *call, bool gives_float) {
    expect_operands(c, call->form, 1, 2);
    prepare_operands(c, call, gives_float);
    Instr *quotient = rounded_quotient(c, call);
    clsl_scalar scalar = quotient->type->scalar;
    Values values = {.items = NEW_ARRAY(&c->scratch, Instr *, 2), .count = 1, .incidental = true};
    clsl_scalar integer = scalar == CLSL_FLOAT ? CLSL_INT : scalar;
    values.items[0] = saturating_convert(c, quotient, gives_float ? CLSL_FLOAT : integer);
    if (call->want == WANT_ALL || call->want == WANT_AGREED)
        values.items[values.count++] = remainder_after(c, call, quotient);
    return values;
}

Values check_division(Checker *c, const Call *call) {
    return divide(c, call, false);
}

Values check_float_division(Checker *c, const Call *call) {
    return divide(c, call, true);
}

Values check_remainder(Checker *c, const Call *call) {
    expect_operands(c, call->form, 2, 2);
    prepare_operands(c, call, false);
    return one_value(c, call_remainder(c, call));
}
