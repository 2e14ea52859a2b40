// The quotient and remainder of two floats. A GPU's division may be a few units off in the last
// place, which in a large quotient is many times the divisor. So what is left is divided again, and
// the quotient is then moved by one if the remainder lies on the wrong side of zero.
#include "frontend/check/helpers.h"
#include "frontend/check/numbers.h"

static Instr *is_below_zero(Builder *ir, Instr *value) {
    return binary(ir, OP_LESS, value, zero(ir, value->type));
}

static Instr *is_above_zero(Builder *ir, Instr *value) {
    return binary(ir, OP_GREATER, value, zero(ir, value->type));
}

static Division take_away(Builder *ir, Division so_far, Instr *times, Instr *divisor) {
    Instr *rest =
        binary(ir, OP_SUBTRACT, so_far.remainder, binary(ir, OP_MULTIPLY, times, divisor));
    return (Division){so_far.quotient ? binary(ir, OP_ADD, so_far.quotient, times) : times, rest};
}

static Division reduce(Builder *ir, Division so_far, Op rounding, Instr *divisor) {
    Instr *times = unary(ir, rounding, binary(ir, OP_DIVIDE, so_far.remainder, divisor));
    return take_away(ir, so_far, times, divisor);
}

static Instr *is_past_half(Builder *ir, Division nearest, Instr *divisor) {
    const Type *type = divisor->type;
    Instr *left = unary(ir, OP_ABS, nearest.remainder);
    Instr *shortfall = binary(ir, OP_SUBTRACT, divisor, left);
    Instr *halved = binary(ir, OP_MULTIPLY, nearest.quotient, number(ir, type, 0.5));
    Instr *is_odd = is_above_zero(ir, unary(ir, OP_FRACT, halved));
    Instr *is_tie = binary(ir, OP_BOTH, binary(ir, OP_EQUAL, left, shortfall), is_odd);
    return binary(ir, OP_EITHER, binary(ir, OP_GREATER, left, shortfall), is_tie);
}

// -1, 0 or 1: how far the quotient that ROUNDING gives is from the nearest.
static Instr *correction(Builder *ir, Op rounding, Division nearest, Instr *dividend,
                         Instr *divisor) {
    const Type *type = divisor->type;
    Instr *none = zero(ir, type);
    if (rounding == OP_FROUND)
        return choose(ir, is_past_half(ir, nearest, divisor),
                      unary(ir, OP_SIGNUM, nearest.remainder), none);
    Instr *down = choose(ir, is_below_zero(ir, nearest.remainder), number(ir, type, -1), none);
    Instr *up = one_if(ir, is_above_zero(ir, nearest.remainder), type);
    if (rounding == OP_FTRUNCATE)
        return choose(ir, is_below_zero(ir, dividend), up, down);
    return rounding == OP_FFLOOR ? down : up;
}

Division divide_floats(Builder *ir, Op rounding, Instr *a, Instr *b) {
    const double last_below_one = 1 - 0x1p-24;

    const Type *type = a->type;
    Instr *sign = named(
        ir, "FLIP", choose(ir, is_below_zero(ir, b), number(ir, type, -1), number(ir, type, 1)));
    Instr *dividend = named(ir, "DIVIDEND", binary(ir, OP_MULTIPLY, a, sign));
    Instr *divisor = named(ir, "DIVISOR", binary(ir, OP_MULTIPLY, b, sign));
    Division rough = reduce(ir, (Division){NULL, dividend}, OP_FTRUNCATE, divisor);
    Division nearest = reduce(ir, rough, OP_FROUND, divisor);

    // Past a quotient of about 2^44, twice is not enough, and nothing of the remainder is known.
    Instr *is_lost = binary(ir, OP_GREATER, unary(ir, OP_ABS, nearest.remainder), divisor);
    nearest.remainder = choose(ir, is_lost, zero(ir, type), nearest.remainder);
    Division result =
        take_away(ir, nearest, correction(ir, rounding, nearest, dividend, divisor), divisor);

    // The divisor less a tiny amount rounds to the divisor, which no remainder may be.
    Instr *is_whole = binary(ir, OP_GREATER_EQUAL, unary(ir, OP_ABS, result.remainder), divisor);
    Instr *scale =
        choose(ir, is_whole, binary(ir, OP_MULTIPLY, sign, number(ir, type, last_below_one)), sign);
    return (Division){result.quotient, binary(ir, OP_MULTIPLY, result.remainder, scale)};
}
