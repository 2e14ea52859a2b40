// Follows, from the first instruction to the last, whether Lisp's value of each may be negative.
// That does no harm in a :uint while it is only added, stored or taken as bits, as hashes do. It
// does where the :uint becomes a float, is compared or is divided.
#include "frontend/check/signs.h"

#include "frontend/check/builtins.h"
#include "frontend/check/errors.h"
#include "ir/walk.h"

enum {
    LEAST_HASH_FACTOR = 1 << 16, // a product with more is meant to wrap
    MOST_WALKS = 8               // each takes what is known once more round the loops
};

#define ALWAYS ((Conditions)1)
#define IF_PARAMETER(index) ((Conditions)2 << (index))

typedef struct Sign {
    Conditions negative;
    const Instr *origin; // where it became a :uint
} Sign;

// Within a run of instructions a variable has the sign that was last stored, and elsewhere any with
// which a run has ended.
typedef struct LocalSign {
    Sign last, lasting;
    uint32_t run;
} LocalSign;

typedef struct Tracker {
    Checker *c;
    SignSummary *summary;
    Sign *values;      // by Instr.id
    LocalSign *locals; // by Variable.id
    uint32_t run;
    bool grew;
} Tracker;

static bool is_unsigned(const Type *type) {
    return type && type_is_scalar_or_vector(type) && type->scalar == CLSL_UINT;
}

// Of a value of which only the type is known.
static Sign unknown(const Type *type) {
    bool is_signed = type && type_is_basic(type) && type->scalar != CLSL_BOOL && !is_unsigned(type);
    return (Sign){.negative = is_signed ? ALWAYS : 0};
}

static Sign either(Sign one, Sign other) {
    bool takes_first = one.negative & ALWAYS ? one.origin != NULL : !other.negative;
    return (Sign){one.negative | other.negative, takes_first ? one.origin : other.origin};
}

static Sign sign_of(const Tracker *t, const Instr *value) {
    if (!is_constant(value))
        return t->values[value->id];
    bool is_negative = is_unsigned(value->type) ? value->was_negative : (int32_t)value->bits < 0;
    Sign sign = {.negative = is_negative ? ALWAYS : 0,
                 .origin = value->was_negative ? value : NULL};
    for (uint32_t i = 0; value->type->kind == TYPE_VECTOR && i < value->operand_count; i++)
        sign = either(sign, sign_of(t, value->operands[i]));
    return sign;
}

static Sign any_operand(const Tracker *t, const Instr *instr) {
    Sign sign = {0};
    for (uint32_t i = 0; i < instr->operand_count; i++)
        sign = either(sign, sign_of(t, instr->operands[i]));
    return sign;
}

static Sign both_operands(const Tracker *t, const Instr *instr) {
    bool both = sign_of(t, instr->operands[0]).negative && sign_of(t, instr->operands[1]).negative;
    return both ? any_operand(t, instr) : (Sign){0};
}

static const Instr *first_scalar(const Instr *value) {
    bool is_built = is_constant(value) || value->kind == INSTR_CONSTRUCT;
    return is_built && value->operand_count ? value->operands[0] : value;
}

static bool is_at_least(const Instr *value, int64_t least) {
    const Instr *scalar = first_scalar(value);
    return is_integer_constant(scalar) && !scalar->was_negative && integer_of(scalar) >= least;
}

static Sign unless_either_is(const Tracker *t, const Instr *instr, int64_t least) {
    return is_at_least(instr->operands[0], least) || is_at_least(instr->operands[1], least)
               ? (Sign){0}
               : any_operand(t, instr);
}

static Builtin written_as(const Instr *instr) {
    return instr->site.form ? head_builtin(instr->site.form) : BUILTIN_NONE;
}

static Sign operation_sign(const Tracker *t, const Instr *instr) {
    bool is_bits = is_unsigned(instr->type);
    switch (instr->op) {
    case OP_ADD: return unless_either_is(t, instr, INT32_MAX);
    case OP_MULTIPLY: return unless_either_is(t, instr, LEAST_HASH_FACTOR);
    case OP_SUBTRACT: return (Sign){is_at_least(instr->operands[0], INT32_MAX) ? 0 : ALWAYS, NULL};
    case OP_MAX: return both_operands(t, instr);
    case OP_CLAMP: return sign_of(t, instr->operands[1]);
    case OP_LOGAND: return is_bits ? (Sign){0} : both_operands(t, instr);
    case OP_LOGIOR:
    case OP_LOGXOR:
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT: return is_bits ? (Sign){0} : any_operand(t, instr);
    case OP_SELECT:
        if (is_bits && (written_as(instr) == BUILTIN_MAX || written_as(instr) == BUILTIN_CLAMP))
            return (Sign){0};
        return any_operand(t, instr);
    case OP_CONVERT:
    case OP_DIVIDE:
    case OP_MIN:
    case OP_FFLOOR:
    case OP_FCEILING:
    case OP_FTRUNCATE:
    case OP_FROUND: return any_operand(t, instr);
    case OP_ABS:
    case OP_FRACT:
    case OP_NORM:
    case OP_LENGTH:
    case OP_LOGCOUNT:
    case OP_TEXTURE_SIZE:
    case OP_IMAGE_SIZE: return (Sign){0};
    default: return operations[instr->op].spirv_builtin ? (Sign){0} : unknown(instr->type);
    }
}

static void warn(const Tracker *t, const Instr *user, const Instr *origin) {
    const Syntax *source = syntax_written((origin ? origin : user)->site.form);
    const char *culprit =
        source == syntax_written(user->site.form) ? "it" : phrase(t->c, "%F", source);
    caution(t->c, user->site.form,
            "may take a negative number for one near 4e9, since %s computes with a :UINT, which "
            "wraps below zero.%s Write (INT ...) round each :UINT; or, if the result is never "
            "negative or is meant to wrap, (UINT ...) round that.",
            culprit,
            t->c->hints->types.count
                ? " A variable that starts from a literal is a :UINT if one is ever assigned to it."
                : "");
}

// USER relies on the sign of VALUE.
static void rely_on(const Tracker *t, const Instr *user, const Instr *value) {
    Sign sign = sign_of(t, value);
    t->summary->misreads |= sign.negative & ~ALWAYS;
    if (sign.negative & ALWAYS)
        warn(t, user, sign.origin);
}

// A comparison of an :int with a :uint sees to the sign itself.
static bool is_compared_by_value(const Instr *operand) {
    const Instr *scalar = first_scalar(operand);
    return is_constant(scalar) || (scalar->kind == INSTR_OPERATION && scalar->op == OP_CONVERT);
}

static void check_operands(const Tracker *t, const Instr *instr) {
    Op op = instr->op;
    bool compares = op == OP_LESS || op == OP_LESS_EQUAL || op == OP_GREATER ||
                    op == OP_GREATER_EQUAL || op == OP_MIN || op == OP_MAX;
    bool floats = op == OP_CONVERT && instr->type->scalar == CLSL_FLOAT;
    for (uint32_t i = 0; i < instr->operand_count && (compares || floats); i++)
        if (is_unsigned(instr->operands[i]->type) &&
            (floats || !is_compared_by_value(instr->operands[i])))
            rely_on(t, instr, instr->operands[i]);
}

static Sign helper_sign(const Tracker *t, const Instr *call) {
    Builtin builtin = written_as(call);
    if (builtin == BUILTIN_ASH)
        return is_unsigned(call->type) ? (Sign){0} : sign_of(t, call->operands[0]);
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (is_unsigned(call->operands[i]->type))
            rely_on(t, call, call->operands[i]);
    if (builtin == BUILTIN_ABS)
        return (Sign){0};
    if (builtin == BUILTIN_MOD)
        return sign_of(t, call->operands[1]);
    return call->operand_count ? any_operand(t, call) : unknown(call->type);
}

static Sign call_sign(const Tracker *t, const Instr *call) {
    if (call->callee->is_helper)
        return helper_sign(t, call);
    const SignSummary *callee = &instance_of(call->callee)->checked.signature.signs;
    if (!callee->is_known)
        return unknown(call->type);
    Sign sign = {.negative = callee->result & ALWAYS};
    bool is_outweighed = false; // as a sum or product with such a constant would be
    for (uint32_t i = 0; i < call->operand_count && i < LIMIT_PARAMETERS; i++) {
        if (callee->misreads & IF_PARAMETER(i))
            rely_on(t, call, call->operands[i]);
        if (callee->result & IF_PARAMETER(i)) {
            sign = either(sign, sign_of(t, call->operands[i]));
            is_outweighed |= is_at_least(call->operands[i], INT32_MAX);
        }
    }
    return is_outweighed ? (Sign){0} : sign;
}

static bool is_tracked(const Variable *variable) {
    return is_local(variable) && type_is_scalar_or_vector(variable->type);
}

static void end_run(Tracker *t, LocalSign *local) {
    t->grew |= (local->last.negative & ~local->lasting.negative) != 0;
    local->lasting = either(local->lasting, local->last);
}

static Sign load_sign(const Tracker *t, const Instr *load) {
    if (!is_tracked(load->variable))
        return unknown(load->type);
    const LocalSign *local = &t->locals[load->variable->id];
    return local->run == t->run ? local->last : either(local->lasting, local->last);
}

static void store_sign(Tracker *t, const Variable *variable, Sign sign) {
    if (!is_tracked(variable))
        return;
    LocalSign *local = &t->locals[variable->id];
    if (local->run != t->run)
        end_run(t, local);
    local->last = sign;
    local->run = t->run;
}

static Sign visit(Tracker *t, const Instr *instr) {
    const Instr *last = instr->operand_count ? instr->operands[instr->operand_count - 1] : NULL;
    Sign sign = last ? sign_of(t, last) : (Sign){0};
    switch (instr->kind) {
    case INSTR_OPERATION: check_operands(t, instr); return operation_sign(t, instr);
    case INSTR_CALL: return call_sign(t, instr);
    case INSTR_LOAD: return load_sign(t, instr);
    case INSTR_CONSTRUCT: return any_operand(t, instr);
    case INSTR_SWIZZLE:
    case INSTR_EXTRACT:
        return last && last->type->kind == TYPE_VECTOR ? sign : unknown(instr->type);
    case INSTR_REFERENCE:
        sign = load_sign(t, instr);
        store_sign(t, instr->variable, unknown(instr->type));
        break;
    case INSTR_STORE:
    case INSTR_DECLARE:
        store_sign(t, instr->variable,
                   instr->path_length ? either(sign, load_sign(t, instr)) : sign);
        break;
    case INSTR_RETURN: t->summary->result |= sign.negative; break;
    default: break;
    }
    return sign;
}

static void walk_function(Tracker *t, const Function *function) {
    t->run++;
    for (uint32_t i = 0; i < function->parameter_count && i < LIMIT_PARAMETERS; i++)
        store_sign(t, function->locals.items[i], (Sign){.negative = IF_PARAMETER(i)});
    for (Walk walk = walk_region(&function->body, &t->c->scratch); walk_on(&walk);) {
        const Instr *instr = walk.instr;
        Sign sign = visit(t, instr);
        if (instr->is_natural || !instr->type || instr->type == type_scalar(CLSL_BOOL))
            sign = (Sign){0};
        else if (is_unsigned(instr->type) && !sign.origin)
            sign.origin = instr;
        t->values[instr->id] = sign;
        t->run += is_construct(instr) || !instr->next;
    }
    for (uint32_t i = 0; i < function->locals.count; i++)
        end_run(t, &t->locals[i]);
}

// An index is one too, but nothing takes it as a number.
static bool has_unsigned(Checker *c, const Function *function) {
    for (Walk walk = walk_region(&function->body, &c->scratch); walk_on(&walk);) {
        const Instr *instr = walk.instr;
        if ((is_unsigned(instr->type) && instr->op != OP_GUARD_INDEX) ||
            (instr->kind == INSTR_CALL &&
             instance_of(instr->callee)->checked.signature.signs.misreads))
            return true;
    }
    return false;
}

void check_signs(Checker *c) {
    const Function *function = &c->checked->function;
    if (!has_unsigned(c, function))
        return;
    Tracker t = {.c = c,
                 .summary = &c->checked->signature.signs,
                 .values = NEW_ARRAY(&c->scratch, Sign, function->instr_count),
                 .locals = NEW_ARRAY(&c->scratch, LocalSign, function->locals.count),
                 .grew = true};
    t.summary->is_known = true;
    for (int walks = 0; t.grew && walks < MOST_WALKS; walks++) {
        t.grew = false;
        walk_function(&t, function);
    }
}
