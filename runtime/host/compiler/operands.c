// The operands of a prelude's operator, as lisp/prelude/operands.lisp takes them.
#include "host/compiler/bridge.h"
#include "ir/builder.h"

static const char *kind_name(const Type *type) {
    if (is_enum(type))
        return "enum";
    switch (type->kind) {
    case TYPE_SCALAR: return "scalar";
    case TYPE_VECTOR: return "vector";
    case TYPE_MATRIX: return "matrix";
    case TYPE_ARRAY: return "array";
    case TYPE_STRUCT: return "struct";
    case TYPE_FUNCTION: return "function";
    default: return "other";
    }
}

// An integer, a list of those for a vector of them, or NIL.
static cl_object constant_data(const Instr *value) {
    if (!is_constant(value) || !is_integer(value->type) || (value->is_exact && value->large))
        return ECL_NIL;
    if (value->type->kind == TYPE_SCALAR)
        return ecl_make_fixnum(integer_of(value));
    cl_object lanes = ECL_NIL;
    for (uint32_t i = value->type->count; i-- > 0;)
        lanes = ecl_cons(ecl_make_fixnum(value->operand_count ? integer_of(value->operands[i]) : 0),
                         lanes);
    return lanes;
}

// It is checked anew wherever the expansion has it.
static cl_object large_data(const Instr *integer) {
    Exact value = exact_value(integer);
    integer->large->is_used_whole = true;
    return ecl_plus(ecl_ash(ecl_make_int64_t((int64_t)(value >> 64)), 64),
                    ecl_make_uint64_t((uint64_t)value));
}

// What Lisp can write as it is needs no stand-in.
static cl_object value_data(const Instr *value) {
    const Type *type = value->type;
    if (type->kind == TYPE_KEYWORD)
        return host_exact_keyword(type->name + 1);
    if (is_constant(value) && type == type_scalar(CLSL_BOOL))
        return ecl_make_bool(value->bits);
    if (is_large(value))
        return large_data(value);
    if (type == type_scalar(CLSL_INT) && !Null(constant_data(value)))
        return constant_data(value);
    Arena scratch = {0};
    Text phrase = {.arena = &scratch};
    say(&phrase, "%A", type);
    cl_object description = host_string(phrase.bytes);
    arena_free(&scratch);
    // A small constant array serves as a vector.
    bool is_small =
        type->kind == TYPE_ARRAY && is_constant(value) && type->count >= 2 && type->count <= 4;
    const Type *part = is_small && type->element->kind == TYPE_SCALAR ? type->element : type;
    bool has_scalar = type_is_basic(part) && !is_enum(part);
    return cl_funcall(6, host_symbol("make-operand"), host_keyword(kind_name(type)),
                      has_scalar ? host_keyword(type_scalar(part->scalar)->name + 1) : ECL_NIL,
                      ecl_make_fixnum(type->count), description, constant_data(value));
}

cl_object operands_data(const Syntax *call) {
    if (call->origin)
        return call->origin;
    if (is_symbol(call))
        return lisp_symbol(call->symbol);
    cl_object data = call->kind == SYNTAX_VALUE ? value_data(call->value) : ECL_NIL;
    for (uint32_t i = is_list(call) ? call->count : 0; i-- > 0;)
        data = ecl_cons(operands_data(call->items[i]), data);
    return ((Syntax *)call)->origin = data;
}
