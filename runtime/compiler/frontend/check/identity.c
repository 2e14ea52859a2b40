#include "frontend/check/identity.h"

#include "frontend/check/enums.h"
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/nil_variables.h"
#include "frontend/check/numbers.h"
#include "frontend/check/signatures.h"

static Instr *are_same_keyword(Checker *c, Instr *a, Instr *b, const Syntax *form) {
    if (!is_enum(a->type) && !is_enum(b->type))
        return decided(c, a->type == b->type);
    const Type *type = common_enum(c, a->type, b->type);
    if (type) {
        Instr *left = a->type == type ? a : as_enum(c, a, type);
        return binary(&c->ir, OP_EQUAL, left, b->type == type ? b : as_enum(c, b, type));
    }
    if (is_enum(a->type) && is_enum(b->type))
        fail(c, form, "compares %A with %A, which are two enums.", a->type, b->type);
    type = is_enum(a->type) ? a->type : b->type;
    caution(c, form, "never matches: the members of %T are %s.", type, list_members(c, type, NULL));
    return constant(&c->ir, type_scalar(CLSL_BOOL), 0);
}

Instr *are_same(Checker *c, Instr *a, Instr *b, const Syntax *form) {
    const Type *one = a->type, *other = b->type;
    if (is_keyword_or_enum(one) && is_keyword_or_enum(other))
        return are_same_keyword(c, a, b, form);
    if (is_integer(one) && is_integer(other))
        return compare(c, OP_EQUAL, a, b);
    if (a->is_decided && one == other && is_constant(b))
        return decided(c, a->bits == b->bits);
    // Zero and minus zero are =, but not EQL.
    if (one == other && one->scalar == CLSL_FLOAT) {
        Instr *bits = unary(&c->ir, OP_FLOAT_BITS, a);
        return binary(&c->ir, OP_EQUAL, bits, unary(&c->ir, OP_FLOAT_BITS, b));
    }
    if (one == other)
        return binary(&c->ir, OP_EQUAL, a, b);
    if (is_enum(one) || is_enum(other))
        fail(c, form,
             "compares %A with %A. An enum's values are keywords; INT gives their numbers.", one,
             other);
    if (one->scalar + other->scalar > CLSL_FLOAT && one->kind == other->kind)
        caution(c, form, "is never true, since %A is not %A. To compare numbers, use =.", one,
                other);
    return decided(c, false);
}

// Where Lisp would have a ratio, an integer or a longer float, a shader has a :float.
static bool hides_its_type(const Syntax *form) {
    return head_builtin(form) == BUILTIN_DIVIDE || (form->kind == SYNTAX_FLOAT && form->text);
}

Values check_eql(Checker *c, const Call *call) {
    expect_operands(c, call->form, 2, 2);
    for (uint32_t i = 0; i < 2; i++) {
        const Type *type = call->arguments[i]->type;
        if (type->kind != TYPE_SCALAR && type->kind != TYPE_KEYWORD)
            fail(c, call->form,
                 "asks whether %A is the very same object as another, and a shader has only their "
                 "values. For vectors, write (ALL (= a b)).",
                 type);
        if (hides_its_type(call->form->items[i + 1]))
            fail(c, call->form, "depends on the type of %F, which is a :FLOAT in a shader. Use =.",
                 call->form->items[i + 1]);
    }
    return one_value(c, are_same(c, call->arguments[0], call->arguments[1], call->form));
}

Values check_not(Checker *c, const Call *call) {
    expect_operands(c, call->form, 1, 1);
    Instr *value = call->arguments[0];
    bool is_boolean = type_is_scalar_or_vector(value->type) && value->type->scalar == CLSL_BOOL;
    if (!is_boolean &&
        (call->builtin == BUILTIN_NULL || may_have_been_nil(c, call->form->items[1])))
        return one_value(c, decided(c, false));
    if (value->is_decided)
        return one_value(c, decided(c, !value->bits));
    return one_value(c,
                     unary(&c->ir, OP_NOT, as_operand(c, value, operand_type(c, 'B', &value, 1))));
}
