// Operands' types, and the built-ins that the table describes by a signature.
#include "frontend/check/signatures.h"

#include "frontend/check/builtins.h"
#include "frontend/check/conversions.h"
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/helpers.h"
#include "frontend/check/nil_variables.h"
#include "frontend/check/numbers.h"
#include "frontend/check/suggestions.h"

#include <string.h>

static const char *boolean_advice(Checker *c, const Syntax *call) {
    if (*nil_operand_advice(c, call))
        return nil_operand_advice(c, call);
    const char *advice = true_operand_advice(call);
    bool compares = head_builtin(call) == BUILTIN_EQUAL || head_builtin(call) == BUILTIN_NOT_EQUAL;
    if (*advice && !compares)
        return advice;
    return " To choose by a test use IF or SELECT, and to compare booleans EQL.";
}

static void expect_class(Checker *c, char class, const Type *type) {
    bool is_plain = type_is_scalar_or_vector(type) && !is_enum(type),
         is_boolean = type->scalar == CLSL_BOOL;
    bool needs_integers = class == 'I' || class == 'U';
    const char *needed = needs_integers ? "integers" : "numbers", *advice = "";
    if (class == 'B')
        needed = "booleans";
    if (is_enum(type))
        advice = " To compare it use EQ or CASE, and for its number INT.";
    else if (!is_plain)
        advice =
            type->kind == TYPE_ARRAY ? " For a vector of numbers, write VEC2, VEC3 or VEC4." : "";
    else if (class == 'B' && !is_boolean)
        advice = " Zero is not false in Lisp: compare, as with ZEROP.";
    else if (class != 'B' && is_boolean)
        advice = boolean_advice(c, c->ir.site.form);
    else if (needs_integers && !is_integer(type))
        advice = " A float never becomes an integer unasked: use FLOOR, ROUND or FLOAT-BITS.";
    else
        return;
    fail(c, c->ir.site.form, "is given %A, and needs %s or vectors of them.%s", type, needed,
         advice);
}

static clsl_scalar least_scalar(char class) {
    switch (class) {
    case 'F': return CLSL_FLOAT;
    case 'U': return CLSL_UINT;
    case 'B': return CLSL_BOOL;
    default: return CLSL_INT;
    }
}

const Type *operand_type(Checker *c, char class, Instr *const *operands, uint32_t count) {
    clsl_scalar scalar = least_scalar(class);
    const Type *widest = type_scalar(scalar);
    for (uint32_t i = 0; i < count; i++) {
        const Type *type = operands[i]->type;
        if (type->kind == TYPE_ANY)
            continue;
        expect_class(c, class, type);
        if (type->count > 1 && widest->count > 1 && type->count != widest->count)
            fail(c, c->ir.site.form,
                 "combines %A with %A. Vectors must be of one size: take components with SWIZZLE, "
                 "or add some, as in (VEC4 v 1).",
                 widest, type);
        widest = type->count > widest->count ? type : widest;
        scalar = common_scalar(type->scalar, scalar);
    }
    return with_scalar(widest, scalar);
}

Instr *as_operand(Checker *c, Instr *value, const Type *type) {
    if (value->type->kind == TYPE_ANY)
        return zero(&c->ir, type);
    return value->type == type ? value
                               : splat(&c->ir, convert(&c->ir, value, type->scalar), type->count);
}

Instr *apply_operation(Checker *c, Op op, const Type *type, Instr *const *operands,
                       uint32_t count) {
    const Operation *row = &operations[op];
    Instr *instr = operate(&c->ir, op, type, operands, count);
    if (row->rule == RULE_DERIVATIVE) {
        instr->severity = c->environment.derivatives;
        instr->method = c->environment.method;
    }
    if (row->rule == RULE_SUBGROUP)
        instr->severity = c->environment.subgroups;
    if (row->effect)
        note_effect(c);
    return instr;
}

static bool is_generic(char letter) {
    return strchr("FINBU", letter) != NULL;
}

static Instr *smoothstep(Builder *ir, Op op, Instr *const *in) {
    (void)op;
    const Type *type = in[0]->type;
    Instr *offset = binary(ir, OP_SUBTRACT, in[2], in[0]);
    Instr *ramp = binary(ir, OP_DIVIDE, offset, binary(ir, OP_SUBTRACT, in[1], in[0]));
    ramp = operate(ir, OP_CLAMP, type, (Instr *[]){ramp, zero(ir, type), number(ir, type, 1)}, 3);
    Instr *square = binary(ir, OP_MULTIPLY, ramp, ramp);
    Instr *twice = binary(ir, OP_MULTIPLY, number(ir, type, 2), ramp);
    return binary(ir, OP_MULTIPLY, square, binary(ir, OP_SUBTRACT, number(ir, type, 3), twice));
}

static Instr *clamp(Builder *ir, Instr *value, Instr *low, Instr *high) {
    bool in_order = is_constant(low) && is_constant(high) && !is_constant(value);
    for (uint32_t i = 0; in_order && i < value->type->count; i++) {
        double least, most;
        in_order =
            evaluate_scalar(low, i, &least) && evaluate_scalar(high, i, &most) && least <= most;
    }
    if (in_order)
        return operate(ir, OP_CLAMP, value->type, (Instr *[]){value, low, high}, 3);
    return binary(ir, OP_MIN, binary(ir, OP_MAX, value, low), high);
}

// Lisp counts a negative number's zeros.
static Instr *count_bits(Builder *ir, Instr *value) {
    if (value->type->scalar == CLSL_INT)
        value = binary(ir, OP_MAX, value, unary(ir, OP_LOGNOT, value));
    return convert(ir, unary(ir, OP_LOGCOUNT, value), CLSL_INT);
}

static Instr *integer_abs(Builder *ir, Op op, Instr *const *in) {
    (void)op;
    return convert(ir, magnitude(ir, in[0]), CLSL_INT);
}

static Instr *sum_of_products(Builder *ir, Instr *a, Instr *b) {
    Instr *products = binary(ir, OP_MULTIPLY, a, b);
    Instr *sum = a->type->kind == TYPE_SCALAR ? products : extract(ir, products, 0);
    for (uint32_t i = 1; i < a->type->count; i++)
        sum = binary(ir, OP_ADD, sum, extract(ir, products, i));
    return sum;
}

// What stands for a built-in that some target lacks, or defines otherwise than Lisp; else null.
static Instr *lower(Checker *c, Builtin builtin, Instr **in, const Type *type) {
    bool is_unsigned = type->scalar == CLSL_UINT, is_scalar = type->kind == TYPE_SCALAR;
    switch (builtin) {
    case BUILTIN_ABS:
        if (type->scalar == CLSL_INT)
            return call_helper(c, "MAGNITUDE-OF", integer_abs, OP_NONE, in, 1);
        return is_unsigned ? in[0] : NULL;
    case BUILTIN_SIGNUM:
        return is_unsigned ? binary(&c->ir, OP_MIN, in[0], number(&c->ir, type, 1)) : NULL;
    case BUILTIN_ZEROP: return binary(&c->ir, OP_EQUAL, in[0], zero(&c->ir, type));
    case BUILTIN_PLUSP: return binary(&c->ir, OP_GREATER, in[0], zero(&c->ir, type));
    case BUILTIN_MINUSP: return binary(&c->ir, OP_LESS, in[0], zero(&c->ir, type));
    case BUILTIN_EVENP:
    case BUILTIN_ODDP:
        return binary(&c->ir, builtin == BUILTIN_EVENP ? OP_EQUAL : OP_NOT_EQUAL,
                      binary(&c->ir, OP_LOGAND, in[0], number(&c->ir, type, 1)),
                      zero(&c->ir, type));
    case BUILTIN_LOGCOUNT: return count_bits(&c->ir, in[0]);
    case BUILTIN_CLAMP: return clamp(&c->ir, in[0], in[1], in[2]);
    case BUILTIN_TANH:
        // Drivers compute it from exponentials, which overflow long after it has reached 1.
        return unary(&c->ir, OP_TANH,
                     clamp(&c->ir, in[0], number(&c->ir, type, -20), number(&c->ir, type, 20)));
    case BUILTIN_SATURATE: return clamp(&c->ir, in[0], zero(&c->ir, type), number(&c->ir, type, 1));
    case BUILTIN_SMOOTHSTEP: return call_helper(c, "SMOOTH-STEP", smoothstep, OP_NONE, in, 3);
    case BUILTIN_DOT:
        return is_scalar || is_integer(type) ? sum_of_products(&c->ir, in[0], in[1]) : NULL;
    case BUILTIN_NORMALIZE: return is_scalar ? unary(&c->ir, OP_SIGNUM, in[0]) : NULL;
    case BUILTIN_ANY:
    case BUILTIN_ALL: return is_scalar ? in[0] : NULL;
    case BUILTIN_REFLECT:
    case BUILTIN_REFRACT:
        if (is_scalar)
            fail(c, c->ir.site.form, "needs vectors, and is given only scalars.");
        return NULL;
    default: return NULL;
    }
}

static const Type *meet_generic(Checker *c, const Call *call, const char *letters) {
    uint32_t count = 0;
    while (is_generic(letters[count]))
        count++;
    if (count)
        return operand_type(c, letters[0], call->arguments, count);
    const Type *type = letters[0] == 'M' ? call->arguments[0]->type : type_any();
    if (letters[0] == 'M' && (type->kind != TYPE_MATRIX || type->count != type->element->count))
        fail(c, call->form, "needs a square matrix, and is given %A.", type);
    return type;
}

static void expect_incoming_vertex(Checker *c, const Call *call) {
    const Instr *index = call->arguments[0];
    uint32_t count =
        c->shader && c->shader->incoming_vertices ? c->shader->incoming_vertices : LIMIT_PATCH_SIZE;
    if (is_constant(index) && (integer_of(index) < 0 || integer_of(index) >= count))
        fail(c, call->form, "is out of range: the incoming vertices run from 0 to %u.", count - 1);
}

Values check_by_signature(Checker *c, const Call *call) {
    const char *letters = builtin_signature(call->builtin);
    uint32_t count = (uint32_t)(strchr(letters, ':') - letters);
    expect_operands(c, call->form, count, count);
    Instr **in = call->arguments;
    const Type *generic = meet_generic(c, call, letters);
    if (call->op == OP_CLAMP && generic->scalar == CLSL_UINT)
        return one_value(c, arithmetic(c, OP_MIN, arithmetic(c, OP_MAX, in[0], in[1]), in[2]));
    for (uint32_t i = 0; i < count; i++) {
        const Type *type = signature_type(letters[i], generic);
        bool splats = type->kind == TYPE_VECTOR && converts_to(in[i]->type, type->element);
        if (is_generic(letters[i]) || splats)
            in[i] = as_operand(c, in[i], type);
        else if (in[i]->type != type)
            in[i] = coerce(c, in[i], type, call->form, phrase(c, "operand %u", i + 1));
    }
    if (call->op == OP_INPUT_POSITION)
        expect_incoming_vertex(c, call);
    Instr *result = count ? lower(c, call->builtin, in, generic) : NULL;
    if (!result)
        result =
            apply_operation(c, call->op, signature_type(letters[count + 1], generic), in, count);
    return result->type ? one_value(c, result) : (Values){0};
}
