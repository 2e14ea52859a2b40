// The conversions that happen unasked: integers to floats, and between the two integer types.
#include "frontend/check/conversions.h"

#include "frontend/check/enums.h"
#include "frontend/check/errors.h"
#include "frontend/check/nil_variables.h"
#include "frontend/check/suggestions.h"

void expect_holdable(Checker *c, const Syntax *form, const Type *type) {
    if (type->unsized)
        fail(c, form, "would copy %A, which may be of any length. Read its elements with AREF.",
             type);
    if (!type_is_data(type))
        fail(c, form, "would store %A, which can only be bound or passed.", type);
    if (type->scalars > LIMIT_VALUE_SCALARS)
        fail(c, form,
             "would give each invocation its own %T, past the limit of %d numbers in a value.",
             type, LIMIT_VALUE_SCALARS);
}

const Type *storable_type(Checker *c, const Type *type, const Syntax *form) {
    if (type->kind == TYPE_KEYWORD)
        return expect_enum(c, type, form);
    expect_holdable(c, form, type);
    return type;
}

Instr *as_vector_if_constant(Checker *c, Instr *value) {
    const Type *type = value->type;
    if (type->kind != TYPE_ARRAY || !is_constant(value) || type->count < 2 || type->count > 4 ||
        type->element->kind != TYPE_SCALAR || is_enum(type->element))
        return value;
    return new_instr(&c->ir, INSTR_CONSTANT, type_vector(type->element->scalar, type->count),
                     value->operands, value->operand_count);
}

bool converts_to(const Type *from, const Type *to) {
    if (from == to || (from->kind == TYPE_ANY && is_holdable(to)))
        return true;
    if (is_enum(to))
        return enum_holds(to, from);
    if (from->kind != to->kind || from->count != to->count)
        return false;
    if (from->kind == TYPE_ARRAY)
        return !from->unsized && converts_to(from->element, to->element);
    return is_integer(from) && to->scalar != CLSL_BOOL;
}

const Type *common_type(Checker *c, const Type *a, const Type *b) {
    if (a == b || b->kind == TYPE_ANY)
        return a;
    if (a->kind == TYPE_ANY)
        return b;
    if (is_keyword_or_enum(a) && is_keyword_or_enum(b))
        return common_enum(c, a, b);
    if (!converts_to(a, b) && !converts_to(b, a))
        return NULL;
    if (a->kind == TYPE_ARRAY)
        return type_array(&c->compiler->types, common_type(c, a->element, b->element), a->count);
    return with_scalar(a, common_scalar(a->scalar, b->scalar));
}

static const char *conversion_advice(Checker *c, const Syntax *form, const Type *from,
                                     const Type *to) {
    if (is_enum(to))
        return phrase(c, " Its members are %s.", list_members(c, to, NULL));
    if (is_enum(from))
        return " For its number, use INT.";
    if (from == type_scalar(CLSL_BOOL) && *nil_operand_advice(c, form))
        return nil_operand_advice(c, form);
    if (from->kind == TYPE_ARRAY && to->kind == TYPE_VECTOR)
        return phrase(c,
                      " An array serves as a vector only if it is a constant of that size: "
                      "write (%s ...).",
                      to->name + 1);
    if (!type_is_scalar_or_vector(from) || !type_is_scalar_or_vector(to) || to->scalar == CLSL_BOOL)
        return "";
    if (from->scalar == CLSL_BOOL && *true_operand_advice(form))
        return true_operand_advice(form);
    if (from->scalar == CLSL_BOOL)
        return " To make a number of it, write (IF test 1 0).";
    if (from->count == to->count)
        return " A float never becomes an integer unasked: say how, with FLOOR, ROUND or TRUNCATE.";
    if (from->count == 1)
        return phrase(c, " To use it for every component, write (%s ...).", to->name + 1);
    if (from->count < to->count)
        return phrase(c, " Supply the rest, as in (%s value 1).", to->name + 1);
    return to->count == 1 ? " Take one component with X, Y, Z or W, or the length with NORM."
                          : " Take the components that you want with SWIZZLE.";
}

Instr *coerce(Checker *c, Instr *value, const Type *type, const Syntax *form, const char *role) {
    if (value->type == type)
        return value;
    if (value->type->kind == TYPE_ANY && is_holdable(type))
        return zero(&c->ir, type);
    if (type->kind == TYPE_VECTOR && value->type->count == type->count)
        value = as_vector_if_constant(c, value);
    if (!converts_to(value->type, type))
        fail(c, form, "gives %A where %s is %A.%s", value->type, role, type,
             conversion_advice(c, form, value->type, type));
    if (is_enum(type))
        return as_enum(c, value, type);
    if (type->kind == TYPE_ARRAY) {
        Instr **elements = NEW_ARRAY(&c->scratch, Instr *, type->count);
        for (uint32_t i = 0; i < type->count; i++)
            elements[i] = coerce(c, extract(&c->ir, value, i), type->element, form, role);
        return construct(&c->ir, type, elements, type->count);
    }
    if (type->scalar == CLSL_UINT && is_integer_constant(value) && !is_large(value) &&
        integer_of(value) < 0)
        // The :uint, or the sign, may be only the outcome of exact arithmetic.
        (c->has_retyped_integer ? caution
                                : fail)(c, form,
                                        "gives %d where %s is a :UINT, which cannot be negative. "
                                        "Make that an :INT, with INT, or write (UINT %d) to wrap.",
                                        (int)integer_of(value), role, (int)integer_of(value));
    return convert(&c->ir, value, type->scalar);
}
