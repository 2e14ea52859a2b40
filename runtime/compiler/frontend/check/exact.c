// An exact integer is a constant that is marked so. One that needs more than 32 bits has its low
// ones, and its whole value beside them. Whatever uses the whole value says so: more exact
// arithmetic, or a conversion to a float. Any that is left at the end has wrapped, and is reported.
#include "frontend/check/exact.h"

#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/numbers.h"

#include <string.h>

__extension__ typedef unsigned __int128 ExactBits;

static bool fits_32_bits(Exact value) {
    return value >= INT32_MIN && value <= UINT32_MAX;
}

// WRAPPED is the type of its low bits, if it has more.
static Instr *exact_constant(Checker *c, Exact value, clsl_scalar wrapped) {
    clsl_scalar scalar = value > INT32_MAX ? CLSL_UINT : CLSL_INT;
    Instr *result =
        constant(&c->ir, type_scalar(fits_32_bits(value) ? scalar : wrapped), (uint32_t)value);
    result->is_exact = true;
    if (!fits_32_bits(value)) {
        result->large = NEW(c->ir.arena, LargeInteger);
        memcpy(result->large->bytes, &value, sizeof value);
        result->large->nearest = (float)value;
        PUSH(&c->scratch, c->large_integers, result);
    }
    return result;
}

static void use_whole(const Instr *integer) {
    if (is_large(integer))
        integer->large->is_used_whole = true;
}

// The host hands over a bignum as it prints.
static bool parse_integer(const char *text, Exact *value) {
    int sign = *text == '-' ? -1 : 1;
    const char *digit = text + (sign < 0);
    for (*value = 0; *digit >= '0' && *digit <= '9'; digit++)
        if (__builtin_mul_overflow(*value, 10, value) ||
            __builtin_add_overflow(*value, sign * (*digit - '0'), value))
            return false;
    return !*digit && !fits_32_bits(*value);
}

Instr *check_integer_literal(Checker *c, const Syntax *form) {
    Exact value = form->kind == SYNTAX_INTEGER ? form->integer : 0;
    if (form->kind == SYNTAX_OTHER && !parse_integer(form->text, &value)) {
        if (strspn(form->text, "-0123456789") == strlen(form->text))
            fail(c, form, "is past the limit of %d bits in an integer.", LIMIT_EXACT_BITS);
        return NULL;
    }
    Instr *literal = exact_constant(c, value, value < 0 ? CLSL_INT : CLSL_UINT);
    if (literal->large)
        literal->large->is_computed = form->is_hidden;
    return literal;
}

static bool is_computed(const Instr *integer) {
    return is_list(integer->site.form);
}

Instr *copy_named_constant(Checker *c, const Instr *original) {
    if (!original->is_exact)
        return copy_constant(&c->ir, original);
    c->has_retyped_integer |= is_computed(original);
    Instr *copy = exact_constant(c, exact_value(original), original->type->scalar);
    if (copy->large)
        copy->large->is_computed = original->large->is_computed;
    return copy;
}

// Each of these is false if the result is too large.

static bool shift_exactly(Exact value, Exact count, Exact *result) {
    if (count <= 0 || value == 0) {
        int distance = count > 0 ? 0 : count < -LIMIT_EXACT_BITS ? LIMIT_EXACT_BITS : (int)-count;
        *result = value < 0 ? ~(~value >> distance) : value >> distance;
        return true;
    }
    return count < LIMIT_EXACT_BITS && !__builtin_mul_overflow(value, (Exact)1 << count, result);
}

static bool raise_exactly(Exact base, Exact power, Exact *result) {
    for (*result = 1; power; power >>= 1)
        if ((power & 1 && __builtin_mul_overflow(*result, base, result)) ||
            (power > 1 && __builtin_mul_overflow(base, base, &base)))
            return false;
    return true;
}

static ExactBits size_of(Exact value) {
    return value < 0 ? -(ExactBits)value : (ExactBits)value;
}

static bool divide_exactly(Op rounding, Exact a, Exact b, Exact *quotient, Exact *remainder) {
    *remainder = 0;
    if (b == -1)
        return !__builtin_sub_overflow((Exact)0, a, quotient);
    *quotient = a / b;
    *remainder = a % b;
    bool is_negative = (a < 0) != (b < 0);
    ExactBits left = size_of(*remainder), shortfall = size_of(b) - left;
    bool goes_away = rounding == OP_FROUND
                         ? left > shortfall || (left == shortfall && *quotient & 1)
                         : left && rounding == (is_negative ? OP_FFLOOR : OP_FCEILING);
    if (goes_away) {
        *quotient += is_negative ? -1 : 1;
        *remainder = is_negative ? *remainder + b : *remainder - b;
    }
    return true;
}

static Exact count_bits(Exact value) {
    Exact bits = value < 0 ? ~value : value;
    return __builtin_popcountll((uint64_t)bits) + __builtin_popcountll((uint64_t)(bits >> 64));
}

// B is 0 for a built-in that has one operand.
static bool compute(Builtin builtin, Exact a, Exact b, Exact *result) {
    Exact unused;
    switch (builtin) {
    case BUILTIN_ADD: return !__builtin_add_overflow(a, b, result);
    case BUILTIN_SUBTRACT: return !__builtin_sub_overflow(a, b, result);
    case BUILTIN_MULTIPLY: return !__builtin_mul_overflow(a, b, result);
    case BUILTIN_ONE_PLUS: return compute(BUILTIN_ADD, a, 1, result);
    case BUILTIN_ONE_MINUS: return compute(BUILTIN_SUBTRACT, a, 1, result);
    case BUILTIN_ABS: return compute(a < 0 ? BUILTIN_SUBTRACT : BUILTIN_ADD, 0, a, result);
    case BUILTIN_EXPT: return raise_exactly(a, b, result);
    case BUILTIN_ASH: return shift_exactly(a, b, result);
    case BUILTIN_MOD:
    case BUILTIN_REM: divide_exactly(builtins[builtin].op, a, b, &unused, result); break;
    case BUILTIN_MIN: *result = a < b ? a : b; break;
    case BUILTIN_MAX: *result = a > b ? a : b; break;
    case BUILTIN_LOGAND: *result = a & b; break;
    case BUILTIN_LOGIOR: *result = a | b; break;
    case BUILTIN_LOGXOR: *result = a ^ b; break;
    case BUILTIN_LOGNOT: *result = ~a; break;
    case BUILTIN_LOGCOUNT: *result = count_bits(a); break;
    default: *result = (a > 0) - (a < 0);
    }
    return true;
}

// What it would be if every step wrapped.
static clsl_scalar wrapped_type(const Call *call, uint32_t count) {
    clsl_scalar scalar = CLSL_INT;
    for (uint32_t i = 0; i < count; i++)
        scalar = common_scalar(scalar, call->arguments[i]->type->scalar);
    return scalar;
}

static Instr *computed_constant(Checker *c, Exact value, clsl_scalar wrapped) {
    Instr *result = exact_constant(c, value, wrapped);
    c->has_retyped_integer |= result->type->scalar != wrapped;
    if (result->large)
        result->large->is_computed = true;
    return result;
}

static void use_operands_whole(const Call *call, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        use_whole(call->arguments[i]);
}

static bool give_up(Checker *c, const Call *call) {
    caution(c, call->form,
            "is past the limit of %d bits in an exact integer, so it is computed in 32, and wraps.",
            LIMIT_EXACT_BITS);
    return false;
}

// Of the first COUNT operands, from the left.
static bool reduce(Checker *c, const Call *call, uint32_t count, Values *values) {
    Exact result = exact_value(call->arguments[0]);
    for (uint32_t i = 1; i < count; i++)
        if (!compute(call->builtin, result, exact_value(call->arguments[i]), &result))
            return give_up(c, call);
    use_operands_whole(call, count);
    *values = one_value(c, computed_constant(c, result, wrapped_type(call, count)));
    return true;
}

static bool compute_one(Checker *c, const Call *call, Values *values) {
    Exact operand = exact_value(call->arguments[0]), result;
    bool negates = call->builtin == BUILTIN_SUBTRACT;
    if (!compute(call->builtin, negates ? 0 : operand, negates ? operand : 0, &result))
        return give_up(c, call);
    use_operands_whole(call, 1);
    *values =
        one_value(c, computed_constant(c, result, negates ? CLSL_INT : wrapped_type(call, 1)));
    return true;
}

static bool reduce_leading(Checker *c, Call *call, uint32_t count, Values *values) {
    if (!reduce(c, call, count, values))
        return false;
    call->arguments += count - 1;
    call->count -= count - 1;
    call->arguments[0] = values->items[0];
    return call->count == 1;
}

static bool divide(Checker *c, const Call *call, bool gives_float, Values *values) {
    Exact divisor = call->count == 2 ? exact_value(call->arguments[1]) : 1, quotient, remainder;
    if (divisor == 0)
        return false;
    if (!divide_exactly(call->op, exact_value(call->arguments[0]), divisor, &quotient, &remainder))
        return give_up(c, call);
    use_operands_whole(call, call->count);
    clsl_scalar wrapped = wrapped_type(call, call->count);
    *values = (Values){.items = NEW_ARRAY(&c->scratch, Instr *, 2), .count = 1, .incidental = true};
    values->items[0] = gives_float ? literal_float(&c->ir, (float)quotient)
                                   : computed_constant(c, quotient, wrapped);
    if (call->want == WANT_ALL || call->want == WANT_AGREED)
        values->items[values->count++] = computed_constant(c, remainder, wrapped);
    return true;
}

static bool holds(Builtin test, Exact a, Exact b) {
    switch (test) {
    case BUILTIN_NOT_EQUAL: return a != b;
    case BUILTIN_MINUSP:
    case BUILTIN_LESS: return a < b;
    case BUILTIN_LESS_EQUAL: return a <= b;
    case BUILTIN_PLUSP:
    case BUILTIN_GREATER: return a > b;
    case BUILTIN_GREATER_EQUAL: return a >= b;
    case BUILTIN_EVENP: return !(a & 1);
    case BUILTIN_ODDP: return a & 1;
    default: return a == b;
    }
}

// A lone operand is tested against zero. /= compares every pair, and the others only neighbours.
static bool decide(Checker *c, const Call *call, Values *values) {
    Instr *const *in = call->arguments;
    bool all = call->count > 1 || holds(call->builtin, exact_value(in[0]), 0);
    for (uint32_t later = 1; later < call->count; later++)
        for (uint32_t i = call->builtin == BUILTIN_NOT_EQUAL ? 0 : later - 1; i < later; i++)
            all &= holds(call->builtin, exact_value(in[i]), exact_value(in[later]));
    use_operands_whole(call, call->count);
    *values = one_value(c, constant(&c->ir, type_scalar(CLSL_BOOL), all));
    return true;
}

// Lisp's two ways of keeping an integer to 32 bits lose nothing by a constant's high ones.
static bool keep_low_bits(Checker *c, const Call *call, Values *values) {
    if (call->count != 2 || !is_integer(call->arguments[0]->type) ||
        !is_integer(call->arguments[1]->type))
        return false;
    Instr *first = call->arguments[0], *second = call->arguments[1];
    for (int i = 0; i < 2 && call->builtin == BUILTIN_LOGAND; i++)
        if (!call->arguments[i]->is_exact && call->arguments[i]->type->scalar == CLSL_UINT)
            use_whole(call->arguments[1 - i]);
    if (call->builtin != BUILTIN_MOD || !second->is_exact || exact_value(second) != (Exact)1 << 32)
        return false;
    use_whole(second);
    *values = one_value(c, as_wrapping(c, first, CLSL_UINT));
    return true;
}

static bool compute_whole_call(Checker *c, const Call *call, Values *values) {
    uint32_t count = call->count;
    Exact last = exact_value(call->arguments[count - 1]);
    switch (call->builtin) {
    case BUILTIN_SUBTRACT:
    case BUILTIN_ONE_PLUS:
    case BUILTIN_ONE_MINUS:
    case BUILTIN_ABS:
    case BUILTIN_SIGNUM:
    case BUILTIN_LOGNOT:
    case BUILTIN_LOGCOUNT: return count == 1 && compute_one(c, call, values);
    case BUILTIN_ASH: return count == 2 && reduce(c, call, 2, values);
    case BUILTIN_EXPT: return count == 2 && last >= 0 && reduce(c, call, 2, values);
    case BUILTIN_MOD:
    case BUILTIN_REM: return count == 2 && last != 0 && reduce(c, call, 2, values);
    case BUILTIN_FLOOR:
    case BUILTIN_CEILING:
    case BUILTIN_TRUNCATE:
    case BUILTIN_ROUND: return count <= 2 && divide(c, call, false, values);
    case BUILTIN_FFLOOR:
    case BUILTIN_FCEILING:
    case BUILTIN_FTRUNCATE:
    case BUILTIN_FROUND: return count <= 2 && divide(c, call, true, values);
    case BUILTIN_ZEROP:
    case BUILTIN_PLUSP:
    case BUILTIN_MINUSP:
    case BUILTIN_EVENP:
    case BUILTIN_ODDP: return count == 1 && decide(c, call, values);
    case BUILTIN_EQL: return count == 2 && decide(c, call, values);
    case BUILTIN_NOT_EQUAL: return count > 1 && count <= LIMIT_UNEQUAL && decide(c, call, values);
    case BUILTIN_EQUAL:
    case BUILTIN_LESS:
    case BUILTIN_LESS_EQUAL:
    case BUILTIN_GREATER:
    case BUILTIN_GREATER_EQUAL: return count > 1 && decide(c, call, values);
    default: return false;
    }
}

static bool works_from_the_left(Builtin builtin) {
    return builtins[builtin].check_call == check_arithmetic && builtin != BUILTIN_DIVIDE;
}

bool compute_exactly(Checker *c, Call *call, Values *values) {
    uint32_t leading = 0;
    while (leading < call->count && call->arguments[leading]->is_exact)
        leading++;
    if (leading > 1 && works_from_the_left(call->builtin))
        return reduce_leading(c, call, leading, values);
    if (leading && leading == call->count)
        return compute_whole_call(c, call, values);
    return keep_low_bits(c, call, values);
}

Instr *as_wrapping(Checker *c, Instr *integer, clsl_scalar scalar) {
    if (is_large(integer) && integer->large->is_computed)
        use_whole(integer);
    Instr *value = convert(&c->ir, integer, scalar);
    if (is_constant(value))
        return copy_constant(&c->ir, value);
    value->is_natural |= scalar == CLSL_UINT;
    return value;
}

void report_large_integers(Checker *c) {
    for (uint32_t i = 0; i < c->large_integers.count; i++) {
        const Instr *integer = c->large_integers.items[i];
        if (integer->large->is_used_whole)
            continue;
        if (!integer->large->is_computed)
            fail(c, integer->site.form,
                 "does not fit in 32 bits. If a float will do, write it as one.");
        caution(c, integer->site.form,
                "does not fit in 32 bits, and wraps to %s. If a float will do, write (FLOAT ...) "
                "round it; if it is meant to wrap, (INT ...) or (UINT ...).",
                phrase(c, integer->type->scalar == CLSL_INT ? "%d" : "%u", integer->bits));
    }
}
