// Making vectors, matrices and arrays, and arithmetic on matrices.
#include "frontend/check/conversions.h"
#include "frontend/check/enums.h"
#include "frontend/check/errors.h"
#include "frontend/check/exact.h"
#include "frontend/check/forms.h"
#include "frontend/check/numbers.h"
#include "frontend/check/signatures.h"
#include "frontend/check/suggestions.h"
#include "frontend/check/types.h"

// A conversion that was asked for, so floats may become integers and booleans numbers.
static Instr *cast(Checker *c, const Call *call, Instr *value, clsl_scalar scalar) {
    const Type *type = value->type;
    if (type->kind == TYPE_ANY)
        return zero(&c->ir, type_scalar(scalar));
    if (!type_is_scalar_or_vector(type) || (scalar == CLSL_BOOL && type->scalar != CLSL_BOOL))
        fail(c, call->form, "is given %A, and needs %s or vectors of them.", type,
             scalar == CLSL_BOOL ? "booleans" : "numbers");
    if (is_integer(type) && scalar != CLSL_FLOAT)
        return as_wrapping(c, value, scalar);
    if (type->scalar != CLSL_BOOL || scalar == CLSL_BOOL)
        return saturating_convert(c, value, scalar);
    return one_if(&c->ir, value, with_scalar(type, scalar));
}

Values check_integer(Checker *c, const Call *call) {
    expect_operands(c, call->form, 1, 1);
    return one_value(
        c, cast(c, call, call->arguments[0], call->builtin == BUILTIN_INT ? CLSL_INT : CLSL_UINT));
}

Values check_float(Checker *c, const Call *call) {
    expect_operands(c, call->form, 1, 2);
    operand_type(c, 'N', call->arguments, call->count);
    return one_value(c, cast(c, call, call->arguments[0], CLSL_FLOAT));
}

static uint32_t cast_parts(Checker *c, const Call *call, clsl_scalar scalar) {
    if (scalar != CLSL_BOOL && *true_operand_advice(call->form))
        fail(c, call->form, "is given a :BOOL, and needs numbers.%s",
             true_operand_advice(call->form));
    uint32_t total = 0;
    for (uint32_t i = 0; i < call->count; i++) {
        call->arguments[i] = cast(c, call, call->arguments[i], scalar);
        total += call->arguments[i]->type->count;
    }
    return total;
}

// The vectors among a constructor's parts, which is where a miscount hides.
static const char *list_parts(Checker *c, const Call *call) {
    Text parts = {.arena = &c->scratch};
    for (uint32_t i = 0; i < call->count && i < 4; i++)
        if (call->arguments[i]->type->kind == TYPE_VECTOR)
            say(&parts, "%s%F is %A", parts.length ? ", " : "", call->form->items[i + 1],
                call->arguments[i]->type);
    return parts.length ? phrase(c, " (%s)", parts.bytes) : "";
}

Values check_vector_constructor(Checker *c, const Call *call) {
    const Type *type = head_symbol(call->form)->type;
    uint32_t total = cast_parts(c, call, type->scalar);
    bool is_longer = total > type->count && call->count == 1;
    const char *advice = is_longer ? " Take those that you want with SWIZZLE." : "";
    if (total != type->count && total != 1)
        fail(c, call->form,
             "gives %u components%s, and %A takes %u, or one number for all of them.%s", total,
             list_parts(c, call), type, type->count, advice);
    if (call->arguments[0]->type == type)
        return one_value(c, call->arguments[0]);
    return one_value(c, construct(&c->ir, type, call->arguments, call->count));
}

static Instr *from_cells(Builder *ir, const Type *type, Instr **cells) {
    Instr *columns[4];
    uint32_t rows = type->element->count;
    for (size_t column = 0; column < type->count; column++)
        columns[column] = construct(ir, type->element, cells + column * rows, rows);
    return construct(ir, type, columns, type->count);
}

// One number fills the diagonal. Another matrix fills the upper left, and the identity the rest.
static Instr *from_one_part(Builder *ir, const Type *type, Instr *part) {
    const Type *cell = type_scalar(CLSL_FLOAT), *given = part->type;
    Instr *diagonal = given->kind == TYPE_MATRIX ? number(ir, cell, 1) : part;
    Instr *cells[16];
    uint32_t rows = type->element->count;
    for (uint32_t column = 0; column < type->count; column++) {
        Instr *source =
            given->kind == TYPE_MATRIX && column < given->count ? extract(ir, part, column) : NULL;
        for (uint32_t row = 0; row < rows; row++) {
            if (source && row < source->type->count)
                cells[column * rows + row] = extract(ir, source, row);
            else
                cells[column * rows + row] = row == column ? diagonal : zero(ir, cell);
        }
    }
    return from_cells(ir, type, cells);
}

Values check_matrix_constructor(Checker *c, const Call *call) {
    const Type *type = head_symbol(call->form)->type;
    Instr **parts = call->arguments;
    if (call->count == 1 && parts[0]->type->kind == TYPE_MATRIX)
        return one_value(c,
                         parts[0]->type == type ? parts[0] : from_one_part(&c->ir, type, parts[0]));
    uint32_t total = cast_parts(c, call, CLSL_FLOAT);
    if (total == 1)
        return one_value(c, from_one_part(&c->ir, type, parts[0]));
    if (total != type->scalars)
        fail(c, call->form,
             "gives %u numbers, and %A takes %u, column by column, or one for its diagonal.", total,
             type, type->scalars);
    bool by_columns = true;
    for (uint32_t i = 0; i < call->count; i++)
        by_columns &= parts[i]->type == type->element;
    if (by_columns)
        return one_value(c, construct(&c->ir, type, parts, call->count));
    Instr *cells[16];
    for (uint32_t i = 0, at = 0; i < call->count; i++)
        for (uint32_t lane = 0; lane < parts[i]->type->count; lane++)
            cells[at++] = parts[i]->type->count == 1 ? parts[i] : extract(&c->ir, parts[i], lane);
    return one_value(c, from_cells(&c->ir, type, cells));
}

Values check_array_constructor(Checker *c, const Call *call) {
    if (call->count == 0)
        fail(c, call->form, "has no elements, and an array needs at least one.");
    const Type *element = call->arguments[0]->type;
    for (uint32_t i = 1; i < call->count; i++) {
        const Type *common = common_type(c, element, call->arguments[i]->type);
        if (!common && is_keyword_or_enum(element) && is_keyword_or_enum(call->arguments[i]->type))
            fail(c, call->form, "holds %A and %A. %s", element, call->arguments[i]->type,
                 enum_advice(c, element, call->arguments[i]->type));
        if (!common)
            fail(c, call->form, "holds %A and %A, and an array's elements are of one type.",
                 element, call->arguments[i]->type);
        element = common;
    }
    if (element->kind == TYPE_KEYWORD)
        element = storable_type(c, element, call->form);
    const Type *type = checked_array(c, call->form, element, call->count);
    expect_holdable(c, call->form, type);
    for (uint32_t i = 0; i < call->count; i++)
        call->arguments[i] = coerce(c, call->arguments[i], element, call->form, "another element");
    return one_value(c, construct(&c->ir, type, call->arguments, call->count));
}

Values check_transpose(Checker *c, const Call *call) {
    expect_operands(c, call->form, 1, 1);
    const Type *type = call->arguments[0]->type;
    if (type->kind != TYPE_MATRIX)
        fail(c, call->form, "needs a matrix, and is given %A.", type);
    return one_value(c,
                     operate(&c->ir, OP_TRANSPOSE, type_matrix(type->element->count, type->count),
                             call->arguments, 1));
}

static Instr *select_whole(Checker *c, const Call *call, const Type *type) {
    Instr *test = expect_test(c, call->arguments[0], call->form->items[1]);
    Instr *then = coerce(c, call->arguments[1], type, call->form, "the other choice");
    Variable *chosen =
        declare(&c->ir, NULL, coerce(c, call->arguments[2], type, call->form, "the other choice"));
    Instr *branch = open_construct(&c->ir, INSTR_IF, test);
    store(&c->ir, chosen, then);
    close_construct(&c->ir, branch);
    return load(&c->ir, chosen);
}

Values check_select(Checker *c, const Call *call) {
    expect_operands(c, call->form, 3, 3);
    Instr *test = call->arguments[0], **choices = call->arguments + 1;
    const Type *common = common_type(c, choices[0]->type, choices[1]->type);
    if (common && is_holdable(common) && (!type_is_scalar_or_vector(common) || is_enum(common)))
        return one_value(c, select_whole(c, call, common));
    if (test->type->kind != TYPE_VECTOR)
        test = expect_test(c, test, call->form->items[1]);
    uint32_t width = operand_type(c, 'B', &test, 1)->count;
    bool of_booleans =
        type_is_scalar_or_vector(choices[0]->type) && choices[0]->type->scalar == CLSL_BOOL;
    const Type *type = operand_type(c, of_booleans ? 'B' : 'N', choices, 2);
    if (width > 1 && type->count > 1 && width != type->count)
        fail(c, call->form, "chooses by %A between vectors of %u components.", test->type,
             type->count);
    type = type_vector(type->scalar, width > 1 ? width : type->count);
    Instr *then = as_operand(c, choices[0], type);
    return one_value(c, choose(&c->ir, test, then, as_operand(c, choices[1], type)));
}

static Instr *as_floats(Checker *c, Instr *value) {
    return value->type->kind == TYPE_MATRIX ? value
                                            : as_operand(c, value, operand_type(c, 'F', &value, 1));
}

static Instr *matrix_product(Checker *c, Instr *a, Instr *b) {
    const Type *left = a->type, *right = b->type, *result;
    if (left->kind == TYPE_SCALAR)
        return matrix_product(c, b, a);
    if (right->kind == TYPE_SCALAR)
        result = left;
    else if (left->count != (right->kind == TYPE_MATRIX ? right->element->count : right->count))
        fail(c, c->ir.site.form,
             "multiplies %A by %A. The first must have as many columns as the second has rows.",
             left, right);
    else if (left->kind == TYPE_VECTOR)
        result = type_vector(CLSL_FLOAT, right->count);
    else
        result = right->kind == TYPE_VECTOR ? left->element
                                            : type_matrix(right->count, left->element->count);
    return operate(&c->ir, OP_MATRIX_PRODUCT, result, (Instr *[]){a, b}, 2);
}

Instr *matrix_arithmetic(Checker *c, Op op, Instr *a, Instr *b) {
    if (op == OP_MULTIPLY) {
        a = as_floats(c, a);
        return matrix_product(c, a, as_floats(c, b));
    }
    bool divides = op == OP_DIVIDE && b->type->kind == TYPE_SCALAR;
    if (!divides && (a->type != b->type || (op != OP_ADD && op != OP_SUBTRACT)))
        fail(c, c->ir.site.form,
             "combines %A with %A. "
             "A matrix can be added to one of its own type, multiplied, or divided by a number.",
             a->type, b->type);
    Instr *columns[4];
    for (uint32_t i = 0; i < a->type->count; i++) {
        Instr *column = extract(&c->ir, a, i);
        columns[i] = arithmetic(c, op, column, divides ? b : extract(&c->ir, b, i));
    }
    return construct(&c->ir, a->type, columns, a->type->count);
}
