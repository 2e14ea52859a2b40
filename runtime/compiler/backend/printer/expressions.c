// Values as expressions, with only the parentheses that they need.
#include "backend/printer/printer.h"

#include <assert.h>
#include <math.h>
#include <string.h>

static const char lanes[] = "xyzw";

const char *tight(Printer *p, Code code, Level loosest) {
    return code.level <= loosest ? code.text : print(p, "(%s)", code.text);
}

Code applied(Printer *p, const char *function, const char *arguments) {
    return primary(print(p, "%s(%s)", function, arguments));
}

static bool has_symbol(Code code, const char *symbol) {
    return code.symbol && strcmp(code.symbol, symbol) == 0;
}

static bool is_shift(const char *symbol) {
    return strcmp(symbol, "<<") == 0 || strcmp(symbol, ">>") == 0;
}

static Level level_of(const char *symbol) {
    if (strchr("*/", *symbol))
        return LEVEL_PRODUCT;
    if (strchr("+-", *symbol))
        return LEVEL_SUM;
    if (strchr("&|^", *symbol))
        return symbol[1] ? LEVEL_LOGIC : LEVEL_BITS;
    return is_shift(symbol) ? LEVEL_BITS : LEVEL_COMPARISON;
}

// The loosest operand that needs no parentheses.
static Level operand_level(Level level) {
    switch (level) {
    case LEVEL_BITS: return LEVEL_UNARY;
    case LEVEL_COMPARISON: return LEVEL_SUM;
    default: return level - 1;
    }
}

Code infix(Printer *p, Code left, const char *symbol, Code right) {
    Level level = level_of(symbol);
    Level inner = operand_level(level);
    bool repeats = has_symbol(left, symbol) && level != LEVEL_COMPARISON && !is_shift(symbol);
    const char *first = tight(p, left, level <= LEVEL_SUM || repeats ? level : inner);
    return (Code){print(p, "%s %s %s", first, symbol, tight(p, right, inner)), level, symbol};
}

static Code prefix(Printer *p, const char *symbol, Code operand) {
    return (Code){.text = print(p, "%s%s", symbol, tight(p, operand, LEVEL_PRIMARY)),
                  .level = LEVEL_UNARY};
}

// WGSL would read f(a < b, c > d) as a template list.
const char *argument(Printer *p, Code code) {
    bool may_open =
        has_symbol(code, "<") || (code.level == LEVEL_LOGIC && strstr(code.text, " < "));
    return may_open ? tight(p, code, LEVEL_PRIMARY) : code.text;
}

const char *arguments(Printer *p, const Instr *instr, uint32_t first) {
    Text list = {.arena = p->arena};
    for (uint32_t i = first; i < instr->operand_count; i++) {
        Code code = value_code(p, instr->operands[i]);
        add_item(&list, i + 1 < instr->operand_count ? argument(p, code) : code.text);
    }
    return text_string(&list);
}

void add_operand(Printer *p, Text *list, const Instr *instr, TextureOperand which) {
    if (texture_operand(instr, which))
        add_item(list, value_text(p, texture_operand(instr, which)));
}

static Code signed_code(const char *text) {
    return (Code){.text = text, .level = *text == '-' ? LEVEL_UNARY : LEVEL_PRIMARY};
}

const char *non_finite_bits(float value) {
    return isnan(value) ? "0x7fc00000u" : value > 0 ? "0x7f800000u" : "0xff800000u";
}

Code number_code(Printer *p, float value) {
    Text text = {.arena = p->arena};
    text_float(&text, value);
    return signed_code(text.bytes);
}

Code scalar_code(Printer *p, clsl_scalar scalar, uint32_t bits) {
    if (scalar == CLSL_BOOL)
        return primary(bits ? "true" : "false");
    if (scalar == CLSL_UINT)
        return primary(print(p, "%uu", bits));
    if (scalar == CLSL_FLOAT)
        return p->dialect->float_constant(p, constant_float(&(Instr){.bits = bits}));
    // The least integer has no literal, since its magnitude is too large.
    return bits == 1u << 31 ? primary("(-2147483647 - 1)")
                            : signed_code(print(p, "%d", (int32_t)bits));
}

Code zero_code(Printer *p, const Type *type) {
    if (!type_is_scalar_or_vector(type))
        return p->dialect->zero(p, type);
    Code zero = scalar_code(p, type->scalar, 0);
    return type->kind == TYPE_SCALAR ? zero : applied(p, spell_type(p, type), zero.text);
}

// Whether a value is a vector that will be written as a splat of one scalar.
static bool is_splat(const Printer *p, const Instr *value) {
    if (value->type->kind != TYPE_VECTOR)
        return false;
    if (!is_constant(value))
        return is_inline(p, value) && value->kind == INSTR_CONSTRUCT && value->operand_count == 1 &&
               value->operands[0]->type->kind == TYPE_SCALAR;
    for (uint32_t i = 1; i < value->operand_count; i++)
        if (value->operands[i]->bits != value->operands[0]->bits)
            return false;
    return value->operand_count > 0;
}

static Code constant_code(Printer *p, const Instr *constant) {
    const Type *type = constant->type;
    if (type->kind == TYPE_SCALAR)
        return scalar_code(p, type->scalar, constant->bits);
    if (!constant->operand_count)
        return zero_code(p, type);
    uint32_t first = is_splat(p, constant) ? constant->operand_count - 1 : 0;
    return applied(p, spell_type(p, type), arguments(p, constant, first));
}

const char *part_text(Printer *p, const char *whole, const Type *type, uint32_t index) {
    if (type->kind == TYPE_STRUCT)
        return print(p, "%s.%s", whole, spell_field(p, type, index));
    if (type->kind == TYPE_VECTOR)
        return print(p, "%s.%c", whole, lanes[index]);
    return print(p, "%s[%u]", whole, index);
}

const char *index_text(Printer *p, const char *whole, const Type *type, const Instr *index) {
    return is_constant(index) ? part_text(p, whole, type, index->bits)
                              : print(p, "%s[%s]", whole, value_text(p, index));
}

const char *place_text(Printer *p, const Instr *instr) {
    const char *text = spell_variable(p, instr->variable);
    if (instr->variable->is_in_out && p->dialect->has_pointers)
        text = print(p, "(*%s)", text);
    const Type *type = instr->variable->type;
    for (uint32_t i = 0; i < instr->path_length; i++) {
        text = index_text(p, text, type, instr->operands[i]);
        type = type_part(type, instr->operands[i]->bits);
    }
    return text;
}

static Code swizzle_code(Printer *p, const Instr *instr) {
    char letters[5] = "";
    for (uint32_t i = 0; i < instr->type->count; i++)
        letters[i] = lanes[instr->lanes[i]];
    const char *vector = tight(p, value_code(p, instr->operands[0]), LEVEL_PRIMARY);
    return primary(print(p, "%s.%s", vector, letters));
}

const char *part_of(Printer *p, const Instr *value, uint32_t index) {
    if (is_constant(value) && value->operand_count)
        return tight(p, value_code(p, value->operands[index]), LEVEL_PRIMARY);
    return part_text(p, tight(p, value_code(p, value), LEVEL_PRIMARY), value->type, index);
}

static Code reference_code(Printer *p, const Variable *local) {
    Code name = primary(spell_variable(p, local));
    return p->dialect->has_pointers && !local->is_in_out ? prefix(p, "&", name) : name;
}

Code instr_code(Printer *p, const Instr *instr) {
    switch (instr->kind) {
    case INSTR_CONSTANT: return constant_code(p, instr);
    case INSTR_CONSTRUCT: return applied(p, spell_type(p, instr->type), arguments(p, instr, 0));
    case INSTR_EXTRACT: return primary(part_of(p, instr->operands[0], instr->index));
    case INSTR_SWIZZLE: return swizzle_code(p, instr);
    case INSTR_OPERATION: return p->dialect->operation(p, instr);
    case INSTR_CALL: return p->dialect->call(p, instr);
    case INSTR_REFERENCE: return reference_code(p, instr->variable);
    default: assert(instr->kind == INSTR_LOAD); return p->dialect->load(p, instr);
    }
}

Code value_code(Printer *p, const Instr *value) {
    if (is_constant(value) || is_inline(p, value))
        return instr_code(p, value);
    return primary(placement_of(p, value)->name);
}

const char *value_text(Printer *p, const Instr *value) {
    return value_code(p, value).text;
}

static bool is_arithmetic(Op op) {
    return op == OP_ADD || op == OP_SUBTRACT || op == OP_MULTIPLY || op == OP_DIVIDE;
}

Code operand_code(Printer *p, const Instr *instr, uint32_t index) {
    const Instr *operand = instr->operands[index];
    bool takes_scalar = is_arithmetic(instr->op) ? index == 1 || !is_splat(p, instr->operands[1])
                                                 : instr->op == OP_MIX && index == 2;
    return value_code(p, takes_scalar && is_splat(p, operand) ? operand->operands[0] : operand);
}

static Code guarded_index(Printer *p, const Instr *instr, const Code *operands) {
    const char *uint = spell_type(p, instr->type);
    const Instr *length = instr->operands[1];
    Code index =
        instr->operands[0]->type == instr->type ? operands[0] : applied(p, uint, operands[0].text);
    Code last = is_constant(length)
                    ? scalar_code(p, CLSL_UINT, length->bits - 1)
                    : applied(p, uint, infix(p, operands[1], "-", primary("1")).text);
    return primary(print(p, "min(%s, %s)", index.text, last.text));
}

Code spelt_operation(Printer *p, const Instr *instr, const char *spelling, const Code *operands) {
    if (instr->op == OP_GUARD_INDEX)
        return guarded_index(p, instr, operands);
    if (instr->op == OP_CONVERT)
        return applied(p, spell_type(p, instr->type), operands[0].text);
    assert(spelling);
    if (strchr("+-*/=!<>&|^~", *spelling))
        return instr->operand_count == 1 ? prefix(p, spelling, operands[0])
                                         : infix(p, operands[0], spelling, operands[1]);
    Text list = {.arena = p->arena};
    for (uint32_t i = 0; i < instr->operand_count; i++)
        add_item(&list, operands[i].text);
    return applied(p, spelling, text_string(&list));
}

// The comparison that is true when this one is false, or OP_NONE. A NaN is in no order.
static Op opposite(const Instr *test) {
    if (test->op == OP_EQUAL || test->op == OP_NOT_EQUAL)
        return test->op == OP_EQUAL ? OP_NOT_EQUAL : OP_EQUAL;
    if (!test->operand_count || test->operands[0]->type->scalar == CLSL_FLOAT)
        return OP_NONE;
    switch (test->op) {
    case OP_LESS: return OP_GREATER_EQUAL;
    case OP_LESS_EQUAL: return OP_GREATER;
    case OP_GREATER: return OP_LESS_EQUAL;
    case OP_GREATER_EQUAL: return OP_LESS;
    default: return OP_NONE;
    }
}

Code negated_test(Printer *p, const Instr *test) {
    bool is_open = is_inline(p, test) && test->kind == INSTR_OPERATION;
    if (is_open && test->op == OP_NOT)
        return value_code(p, test->operands[0]);
    if (is_open && opposite(test))
        return infix(p, value_code(p, test->operands[0]), operations[opposite(test)].glsl,
                     value_code(p, test->operands[1]));
    return prefix(p, "!", value_code(p, test));
}

static bool is_compound(Op op) {
    return is_arithmetic(op) || op == OP_LOGAND || op == OP_LOGIOR || op == OP_LOGXOR ||
           op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT;
}

const char *assignment(Printer *p, const char *place, const Instr *value) {
    if (!is_inline(p, value) || value->kind != INSTR_OPERATION || !is_compound(value->op) ||
        strcmp(value_text(p, value->operands[0]), place) != 0)
        return print(p, "%s = %s", place, value_text(p, value));
    const char *symbol = operations[value->op].glsl, *amount = operand_code(p, value, 1).text;
    bool is_one = strcmp(amount, "1") == 0 || strcmp(amount, "1u") == 0;
    if (is_one && value->type->kind == TYPE_SCALAR && level_of(symbol) == LEVEL_SUM)
        return print(p, "%s%s%s", place, symbol, symbol);
    return print(p, "%s %s= %s", place, symbol, amount);
}
