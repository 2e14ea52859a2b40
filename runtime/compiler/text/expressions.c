// Values as expressions, with only the parentheses that they need.
#include "text/writer.h"

#include <assert.h>
#include <math.h>
#include <string.h>

static const char lanes[] = "xyzw";

const char *tight(Writer *w, Code code, Level loosest) {
    return code.level <= loosest ? code.text : print(w, "(%s)", code.text);
}

Code applied(Writer *w, const char *function, const char *arguments) {
    return primary(print(w, "%s(%s)", function, arguments));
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

Code infix(Writer *w, Code left, const char *symbol, Code right) {
    Level level = level_of(symbol);
    Level inner = operand_level(level);
    bool repeats = has_symbol(left, symbol) && level != LEVEL_COMPARISON && !is_shift(symbol);
    const char *first = tight(w, left, level <= LEVEL_SUM || repeats ? level : inner);
    return (Code){print(w, "%s %s %s", first, symbol, tight(w, right, inner)), level, symbol};
}

static Code prefix(Writer *w, const char *symbol, Code operand) {
    return (Code){.text = print(w, "%s%s", symbol, tight(w, operand, LEVEL_PRIMARY)),
                  .level = LEVEL_UNARY};
}

// WGSL would read f(a < b, c > d) as a template list.
const char *argument(Writer *w, Code code) {
    bool may_open =
        has_symbol(code, "<") || (code.level == LEVEL_LOGIC && strstr(code.text, " < "));
    return may_open ? tight(w, code, LEVEL_PRIMARY) : code.text;
}

const char *arguments(Writer *w, const Instr *instr, uint32_t first) {
    Text list = {.arena = w->arena};
    for (uint32_t i = first; i < instr->operand_count; i++) {
        Code code = value_code(w, instr->operands[i]);
        add_item(&list, i + 1 < instr->operand_count ? argument(w, code) : code.text);
    }
    return text_string(&list);
}

void add_operand(Writer *w, Text *list, const Instr *instr, TextureOperand which) {
    if (texture_operand(instr, which))
        add_item(list, value_text(w, texture_operand(instr, which)));
}

static Code signed_code(const char *text) {
    return (Code){.text = text, .level = *text == '-' ? LEVEL_UNARY : LEVEL_PRIMARY};
}

const char *non_finite_bits(float value) {
    return isnan(value) ? "0x7fc00000u" : value > 0 ? "0x7f800000u" : "0xff800000u";
}

Code number_code(Writer *w, float value) {
    Text text = {.arena = w->arena};
    text_float(&text, value);
    return signed_code(text.bytes);
}

Code scalar_code(Writer *w, clsl_scalar scalar, uint32_t bits) {
    if (scalar == CLSL_BOOL)
        return primary(bits ? "true" : "false");
    if (scalar == CLSL_UINT)
        return primary(print(w, "%uu", bits));
    if (scalar == CLSL_FLOAT)
        return w->dialect->float_constant(w, constant_float(&(Instr){.bits = bits}));
    // The least integer has no literal, since its magnitude is too large.
    return bits == 1u << 31 ? primary("(-2147483647 - 1)")
                            : signed_code(print(w, "%d", (int32_t)bits));
}

Code zero_code(Writer *w, const Type *type) {
    if (!type_is_scalar_or_vector(type))
        return w->dialect->zero(w, type);
    Code zero = scalar_code(w, type->scalar, 0);
    return type->kind == TYPE_SCALAR ? zero : applied(w, spell_type(w, type), zero.text);
}

// Whether a value is a vector that will be written as one scalar, spread.
static bool is_spread(const Writer *w, const Instr *value) {
    if (value->type->kind != TYPE_VECTOR)
        return false;
    if (!is_constant(value))
        return is_inline(w, value) && value->kind == INSTR_CONSTRUCT && value->operand_count == 1 &&
               value->operands[0]->type->kind == TYPE_SCALAR;
    for (uint32_t i = 1; i < value->operand_count; i++)
        if (value->operands[i]->bits != value->operands[0]->bits)
            return false;
    return value->operand_count > 0;
}

static Code constant_code(Writer *w, const Instr *constant) {
    const Type *type = constant->type;
    if (type->kind == TYPE_SCALAR)
        return scalar_code(w, type->scalar, constant->bits);
    if (!constant->operand_count)
        return zero_code(w, type);
    uint32_t first = is_spread(w, constant) ? constant->operand_count - 1 : 0;
    return applied(w, spell_type(w, type), arguments(w, constant, first));
}

const char *part_text(Writer *w, const char *whole, const Type *type, uint32_t index) {
    if (type->kind == TYPE_STRUCT)
        return print(w, "%s.%s", whole, spell_field(w, type, index));
    if (type->kind == TYPE_VECTOR)
        return print(w, "%s.%c", whole, lanes[index]);
    return print(w, "%s[%u]", whole, index);
}

const char *index_text(Writer *w, const char *whole, const Type *type, const Instr *index) {
    return is_constant(index) ? part_text(w, whole, type, index->bits)
                              : print(w, "%s[%s]", whole, value_text(w, index));
}

const char *place_text(Writer *w, const Instr *instr) {
    const char *text = spell_variable(w, instr->variable);
    const Type *type = instr->variable->type;
    for (uint32_t i = 0; i < instr->path_length; i++) {
        text = index_text(w, text, type, instr->operands[i]);
        type = type_part(type, instr->operands[i]->bits);
    }
    return text;
}

static Code swizzle_code(Writer *w, const Instr *instr) {
    char letters[5] = "";
    for (uint32_t i = 0; i < instr->type->count; i++)
        letters[i] = lanes[instr->lanes[i]];
    const char *vector = tight(w, value_code(w, instr->operands[0]), LEVEL_PRIMARY);
    return primary(print(w, "%s.%s", vector, letters));
}

const char *part_of(Writer *w, const Instr *value, uint32_t index) {
    if (is_constant(value) && value->operand_count)
        return tight(w, value_code(w, value->operands[index]), LEVEL_PRIMARY);
    return part_text(w, tight(w, value_code(w, value), LEVEL_PRIMARY), value->type, index);
}

Code instr_code(Writer *w, const Instr *instr) {
    switch (instr->kind) {
    case INSTR_CONSTANT: return constant_code(w, instr);
    case INSTR_CONSTRUCT: return applied(w, spell_type(w, instr->type), arguments(w, instr, 0));
    case INSTR_EXTRACT: return primary(part_of(w, instr->operands[0], instr->index));
    case INSTR_SWIZZLE: return swizzle_code(w, instr);
    case INSTR_OPERATION: return w->dialect->operation(w, instr);
    case INSTR_CALL: return w->dialect->call(w, instr);
    default: assert(instr->kind == INSTR_LOAD); return w->dialect->load(w, instr);
    }
}

Code value_code(Writer *w, const Instr *value) {
    if (is_constant(value) || is_inline(w, value))
        return instr_code(w, value);
    return primary(step_of(w, value)->name);
}

const char *value_text(Writer *w, const Instr *value) {
    return value_code(w, value).text;
}

static bool is_arithmetic(Op op) {
    return op == OP_ADD || op == OP_SUBTRACT || op == OP_MULTIPLY || op == OP_DIVIDE;
}

Code operand_code(Writer *w, const Instr *instr, uint32_t index) {
    const Instr *operand = instr->operands[index];
    bool takes_scalar = is_arithmetic(instr->op) ? index == 1 || !is_spread(w, instr->operands[1])
                                                 : instr->op == OP_MIX && index == 2;
    return value_code(w, takes_scalar && is_spread(w, operand) ? operand->operands[0] : operand);
}

static Code guarded_index(Writer *w, const Instr *instr, const Code *operands) {
    const char *uint = spell_type(w, instr->type);
    const Instr *length = instr->operands[1];
    Code index =
        instr->operands[0]->type == instr->type ? operands[0] : applied(w, uint, operands[0].text);
    Code last = is_constant(length)
                    ? scalar_code(w, CLSL_UINT, length->bits - 1)
                    : applied(w, uint, infix(w, operands[1], "-", primary("1")).text);
    return primary(print(w, "min(%s, %s)", index.text, last.text));
}

Code spelt_operation(Writer *w, const Instr *instr, const char *spelling, const Code *operands) {
    if (instr->op == OP_GUARD_INDEX)
        return guarded_index(w, instr, operands);
    if (instr->op == OP_CONVERT)
        return applied(w, spell_type(w, instr->type), operands[0].text);
    assert(spelling);
    if (strchr("+-*/=!<>&|^~", *spelling))
        return instr->operand_count == 1 ? prefix(w, spelling, operands[0])
                                         : infix(w, operands[0], spelling, operands[1]);
    Text list = {.arena = w->arena};
    for (uint32_t i = 0; i < instr->operand_count; i++)
        add_item(&list, operands[i].text);
    return applied(w, spelling, text_string(&list));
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

Code negated_test(Writer *w, const Instr *test) {
    bool is_open = is_inline(w, test) && test->kind == INSTR_OPERATION;
    if (is_open && test->op == OP_NOT)
        return value_code(w, test->operands[0]);
    if (is_open && opposite(test))
        return infix(w, value_code(w, test->operands[0]), operations[opposite(test)].glsl,
                     value_code(w, test->operands[1]));
    return prefix(w, "!", value_code(w, test));
}

static bool is_compound(Op op) {
    return is_arithmetic(op) || op == OP_LOGAND || op == OP_LOGIOR || op == OP_LOGXOR ||
           op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT;
}

const char *assignment(Writer *w, const char *place, const Instr *value) {
    if (!is_inline(w, value) || value->kind != INSTR_OPERATION || !is_compound(value->op) ||
        strcmp(value_text(w, value->operands[0]), place) != 0)
        return print(w, "%s = %s", place, value_text(w, value));
    const char *symbol = operations[value->op].glsl, *amount = operand_code(w, value, 1).text;
    bool is_one = strcmp(amount, "1") == 0 || strcmp(amount, "1u") == 0;
    if (is_one && value->type->kind == TYPE_SCALAR && level_of(symbol) == LEVEL_SUM)
        return print(w, "%s%s%s", place, symbol, symbol);
    return print(w, "%s %s= %s", place, symbol, amount);
}
