// Constants, and arithmetic on integer ones. Floats are never folded: each literal keeps its own
// identity, so that a live program can change one without being rebuilt.
#include "ir/builder.h"

#include <math.h>
#include <string.h>

Instr *constant(Builder *b, const Type *type, uint32_t bits) {
    Instr *scalar =
        new_instr(b, INSTR_CONSTANT, is_enum(type) ? type : type_scalar(type->scalar), NULL, 0);
    scalar->bits = bits;
    return splat(b, scalar, type->count);
}

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

Instr *number(Builder *b, const Type *type, double value) {
    return constant(b, type,
                    type->scalar == CLSL_FLOAT ? bits_of((float)value) : (uint32_t)(int64_t)value);
}

Instr *literal_float(Builder *b, float value) {
    Instr *literal = constant(b, type_scalar(CLSL_FLOAT), bits_of(value));
    literal->is_literal = b->makes_literals;
    return literal;
}

Instr *zero(Builder *b, const Type *type) {
    return type_is_scalar_or_vector(type) ? constant(b, type, 0)
                                          : new_instr(b, INSTR_CONSTANT, type, NULL, 0);
}

Instr *copy_constant(Builder *b, const Instr *original) {
    Instr *copy =
        new_instr(b, INSTR_CONSTANT, original->type, original->operands, original->operand_count);
    for (uint32_t i = 0; i < original->operand_count; i++)
        copy->operands[i] = copy_constant(b, original->operands[i]);
    copy->bits = original->bits;
    copy->is_literal = original->is_literal;
    return copy;
}

bool is_integer_constant(const Instr *value) {
    return is_constant(value) && value->type->kind == TYPE_SCALAR && is_integer(value->type);
}

bool may_be_negative(const Instr *integer) {
    return integer->type->scalar == CLSL_INT &&
           !(is_integer_constant(integer) && integer_of(integer) >= 0);
}

int64_t integer_of(const Instr *constant) {
    return constant->type->scalar == CLSL_INT ? (int32_t)constant->bits : (int64_t)constant->bits;
}

Exact exact_value(const Instr *constant) {
    Exact value = integer_of(constant);
    if (is_large(constant))
        memcpy(&value, constant->large->bytes, sizeof value);
    return value;
}

static bool fold_integers(Op op, const int64_t in[3], int64_t *out) {
    int64_t a = in[0], b = in[1];
    switch (op) {
    case OP_ADD: *out = a + b; break;
    case OP_SUBTRACT: *out = a - b; break;
    case OP_MULTIPLY: *out = (int64_t)(uint32_t)((uint64_t)a * (uint64_t)b); break;
    case OP_DIVIDE: *out = b ? a / b : a; break;
    case OP_NEGATE: *out = -a; break;
    case OP_ABS: *out = a < 0 ? -a : a; break;
    case OP_SIGNUM: *out = (a > 0) - (a < 0); break;
    case OP_LOGCOUNT: *out = __builtin_popcount((uint32_t)a); break;
    case OP_MIN: *out = a < b ? a : b; break;
    case OP_MAX: *out = a > b ? a : b; break;
    case OP_LOGAND:
    case OP_BOTH: *out = a & b; break;
    case OP_LOGIOR:
    case OP_EITHER: *out = a | b; break;
    case OP_LOGXOR: *out = a ^ b; break;
    case OP_LOGNOT: *out = ~a; break;
    case OP_SHIFT_LEFT: *out = (int64_t)((uint64_t)a << (b & 31)); break;
    case OP_SHIFT_RIGHT: *out = a < 0 ? ~(~a >> (b & 31)) : a >> (b & 31); break;
    case OP_EQUAL: *out = a == b; break;
    case OP_NOT_EQUAL: *out = a != b; break;
    case OP_LESS: *out = a < b; break;
    case OP_LESS_EQUAL: *out = a <= b; break;
    case OP_GREATER: *out = a > b; break;
    case OP_GREATER_EQUAL: *out = a >= b; break;
    case OP_NOT: *out = !a; break;
    case OP_SELECT: *out = a ? b : in[2]; break;
    case OP_CONVERT: *out = a; break;
    default: return false;
    }
    return true;
}

static Instr *fold_scalar(Builder *b, Op op, const Type *type, const int64_t in[3]) {
    int64_t out;
    if (type->scalar == CLSL_FLOAT)
        return op == OP_CONVERT ? literal_float(b, (float)in[0]) : NULL;
    if (!fold_integers(op, in, &out))
        return NULL;
    Instr *folded = constant(b, type->count > 1 ? type->element : type, (uint32_t)out);
    folded->was_negative = op == OP_CONVERT && out < 0 && type->scalar == CLSL_UINT;
    return folded;
}

Instr *fold(Builder *b, Op op, const Type *type, Instr *const *operands, uint32_t count) {
    if (count == 0 || count > 3 || !is_constant(operands[0]) || !type ||
        !type_is_scalar_or_vector(type))
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        if (!is_constant(operands[i]) || !type_is_scalar_or_vector(operands[i]->type) ||
            operands[i]->type->scalar == CLSL_FLOAT)
            return NULL;
    Instr *lanes[4];
    for (uint32_t lane = 0; lane < type->count; lane++) {
        int64_t in[3] = {0};
        for (uint32_t i = 0; i < count; i++)
            in[i] = integer_of(lane < operands[i]->operand_count ? operands[i]->operands[lane]
                                                                 : operands[i]);
        lanes[lane] = fold_scalar(b, op, type, in);
        if (!lanes[lane])
            return NULL;
    }
    return type->count == 1 ? lanes[0] : construct(b, type, lanes, type->count);
}

static bool evaluate_within(const Instr *value, uint32_t index, uint32_t *fuel, double *result);

static bool evaluate_operation(const Instr *value, uint32_t index, uint32_t *fuel, double *result) {
    double in[2] = {0};
    if (value->operand_count > 2 || value->type->scalar != CLSL_FLOAT)
        return false;
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (!evaluate_within(value->operands[i], index, fuel, &in[i]))
            return false;
    switch (value->op) {
    case OP_ADD: *result = in[0] + in[1]; break;
    case OP_SUBTRACT: *result = in[0] - in[1]; break;
    case OP_MULTIPLY: *result = in[0] * in[1]; break;
    case OP_DIVIDE: *result = in[0] / in[1]; break;
    case OP_NEGATE: *result = -in[0]; break;
    default: return false;
    }
    return fabs(*result) <= (double)3.4028234e38f;
}

const Instr *constant_called(const Instr *call) {
    if (call->kind != INSTR_CALL || !call->callee->is_helper || call->operand_count)
        return NULL;
    return last_of(call->callee->body)->operands[0];
}

static bool evaluate_within(const Instr *value, uint32_t index, uint32_t *fuel, double *result) {
    if (*fuel == 0)
        return false;
    --*fuel;
    if (constant_called(value))
        return evaluate_within(constant_called(value), index, fuel, result);
    if (value->kind == INSTR_OPERATION)
        return value->type && evaluate_operation(value, index, fuel, result);
    if (!type_is_data(value->type) || (!is_constant(value) && value->kind != INSTR_CONSTRUCT))
        return false;
    if (value->operand_count == 0) {
        bool is_float = value->type == type_scalar(CLSL_FLOAT);
        *result = is_float ? (double)constant_float(value) : (double)integer_of(value);
        return true;
    }
    uint32_t part = 0;
    for (; part + 1 < value->operand_count && index >= value->operands[part]->type->scalars; part++)
        index -= value->operands[part]->type->scalars;
    return evaluate_within(value->operands[part], index % value->operands[part]->type->scalars,
                           fuel, result);
}

bool evaluate_scalar(const Instr *value, uint32_t index, double *result) {
    uint32_t fuel = 1000; // Operands are shared, so a small graph can be a vast tree.
    return evaluate_within(value, index, &fuel, result);
}
