#include "ir/builder.h"

Builder start_builder(Function *function, Arena *arena) {
    return (Builder){
        .function = function, .arena = arena, .link = &function->body, .reachable = true};
}

void move_before(Builder *b, Instr **link) {
    b->link = link;
    b->site = (*link)->site;
    b->reachable = true;
}

void move_after(Builder *b, Instr *instr) {
    b->link = &instr->next;
    b->site = instr->site;
    b->reachable = true;
}

// Its operands are still to be filled in.
static inline Instr *blank_instr(Builder *b, InstrKind kind, const Type *type, uint32_t count) {
    if (b->on_instr)
        b->on_instr(b->owner, count);
    Instr *instr = arena_take(b->arena, sizeof *instr + count * sizeof(Instr *));
    memset(instr, 0, sizeof *instr);
    instr->kind = kind;
    instr->type = type;
    instr->site = b->site;
    instr->operand_count = count;
    return instr;
}

Instr *insert_instr(Builder *b, Instr *instr) {
    if (b->reachable) {
        instr->id = b->function->instr_count++;
        instr->next = *b->link;
        *b->link = instr;
        b->link = &instr->next;
    }
    return instr;
}

Instr *new_instr(Builder *b, InstrKind kind, const Type *type, Instr *const *operands,
                 uint32_t count) {
    Instr *instr = blank_instr(b, kind, type, count);
    for (uint32_t i = 0; i < count; i++)
        instr->operands[i] = operands[i];
    return instr;
}

Instr *emit(Builder *b, InstrKind kind, const Type *type, Instr *const *operands, uint32_t count) {
    return insert_instr(b, new_instr(b, kind, type, operands, count));
}

Instr *emit_at(Builder *b, InstrKind kind, Op op, const Type *type, Address address,
               Instr *const *operands, uint32_t count) {
    uint32_t length = address.path_length;
    Instr *instr = blank_instr(b, kind, type, length + count);
    for (uint32_t i = 0; i < length; i++)
        instr->operands[i] = address.path[i];
    for (uint32_t i = 0; i < count; i++)
        instr->operands[length + i] = operands[i];
    instr->op = op;
    instr->variable = address.variable;
    instr->path_length = (uint16_t)length;
    return insert_instr(b, instr);
}

Instr *emit_call(Builder *b, const Function *callee, Instr *const *arguments, uint32_t count) {
    Instr *call = emit(b, INSTR_CALL, callee->result, arguments, count);
    call->callee = callee;
    return call;
}

// Whether a target may regroup or fuse it.
static bool is_float_arithmetic(Op op, const Type *type) {
    bool is_arithmetic = op == OP_ADD || op == OP_SUBTRACT || op == OP_MULTIPLY ||
                         op == OP_DIVIDE || op == OP_DOT || op == OP_MATRIX_PRODUCT || op == OP_MIX;
    return is_arithmetic && type->scalar == CLSL_FLOAT;
}

Instr *operate(Builder *b, Op op, const Type *type, Instr *const *operands, uint32_t count) {
    Instr *folded = fold(b, op, type, operands, count);
    if (folded)
        return folded;
    Instr *instr = emit(b, INSTR_OPERATION, type, operands, count);
    instr->op = op;
    instr->is_precise = b->is_precise && *b->is_precise && is_float_arithmetic(op, type);
    return instr;
}

static Instr *operate_by_signature(Builder *b, Op op, Instr *const *operands, uint32_t count) {
    const char *letters = operations[op].signature;
    char result = letters[count + 1];
    const Type *first = operands[0]->type;
    bool is_like_first = result == letters[0];
    return operate(b, op, is_like_first ? first : signature_type(result, first), operands, count);
}

Instr *unary(Builder *b, Op op, Instr *operand) {
    return operate_by_signature(b, op, &operand, 1);
}

Instr *binary(Builder *b, Op op, Instr *left, Instr *right) {
    return operate_by_signature(b, op, (Instr *[]){left, right}, 2);
}

Instr *choose(Builder *b, Instr *test, Instr *then, Instr *otherwise) {
    return operate(b, OP_SELECT, then->type, (Instr *[]){test, then, otherwise}, 3);
}

Instr *convert(Builder *b, Instr *value, clsl_scalar scalar) {
    if (value->type->scalar == scalar && !is_enum(value->type))
        return value;
    if (scalar == CLSL_FLOAT && is_large(value)) {
        value->large->is_used_whole = true;
        return literal_float(b, value->large->nearest);
    }
    return operate(b, OP_CONVERT, with_scalar(value->type, scalar), &value, 1);
}

Instr *one_if(Builder *b, Instr *test, const Type *type) {
    return choose(b, test, number(b, type, 1), zero(b, type));
}

Instr *construct(Builder *b, const Type *type, Instr *const *parts, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (!is_constant(parts[i]))
            return emit(b, INSTR_CONSTRUCT, type, parts, count);
    if (type->kind != TYPE_VECTOR)
        return new_instr(b, INSTR_CONSTANT, type, parts, count);
    Instr *lanes[4];
    for (uint32_t lane = 0, part = 0, within = 0; lane < type->count; lane++) {
        lanes[lane] =
            parts[part]->type->kind == TYPE_SCALAR ? parts[part] : extract(b, parts[part], within);
        if (++within >= parts[part]->type->count && part + 1 < count) {
            part++;
            within = 0;
        }
    }
    return new_instr(b, INSTR_CONSTANT, type, lanes, type->count);
}

Instr *extract(Builder *b, Instr *composite, uint32_t index) {
    const Type *type = type_part(composite->type, index);
    if (is_constant(composite))
        return composite->operand_count ? composite->operands[index] : zero(b, type);
    Instr *part = emit(b, INSTR_EXTRACT, type, &composite, 1);
    part->index = index;
    return part;
}

Instr *swizzle(Builder *b, Instr *vector, const uint8_t lanes[4], uint32_t count) {
    Instr *result = emit(b, INSTR_SWIZZLE, type_vector(vector->type->scalar, count), &vector, 1);
    memcpy(result->lanes, lanes, sizeof result->lanes);
    return result;
}

Instr *splat(Builder *b, Instr *value, uint32_t width) {
    if (value->type->count == width)
        return value;
    return construct(b, type_vector(value->type->scalar, width), &value, 1);
}

Variable *new_local(Builder *b, const char *name, const Type *type) {
    Variable *variable = NEW(b->arena, Variable);
    variable->name = name;
    variable->type = type;
    variable->id = b->function->locals.count;
    PUSH(b->arena, b->function->locals, variable);
    return variable;
}

Variable *declare(Builder *b, const char *name, Instr *value) {
    Variable *variable = new_local(b, name, value->type);
    emit(b, INSTR_DECLARE, NULL, &value, 1)->variable = variable;
    return variable;
}

Variable *declare_unset(Builder *b, const Type *type) {
    Variable *variable = new_local(b, NULL, type);
    emit(b, INSTR_DECLARE, NULL, NULL, 0)->variable = variable;
    return variable;
}

Instr *load(Builder *b, Variable *variable) {
    Instr *value = emit(b, INSTR_LOAD, variable->type, NULL, 0);
    value->variable = variable;
    return value;
}

void store(Builder *b, Variable *variable, Instr *value) {
    emit(b, INSTR_STORE, NULL, &value, 1)->variable = variable;
}

Instr *divert(Builder *b, Variable *result) {
    Instr *original = *b->link;
    Instr *copy = arena_copy(b->arena, original,
                             sizeof *original + original->operand_count * sizeof(Instr *));
    *original = (Instr){.kind = INSTR_LOAD,
                        .id = copy->id,
                        .type = copy->type,
                        .next = copy->next,
                        .site = copy->site,
                        .variable = result};
    return copy;
}

Instr *refer(Builder *b, Variable *local) {
    Instr *reference = emit(b, INSTR_REFERENCE, local->type, NULL, 0);
    reference->variable = local;
    return reference;
}

Instr *guard_index(Builder *b, Instr *index, Instr *length) {
    return operate(b, OP_GUARD_INDEX, type_scalar(CLSL_UINT), (Instr *[]){index, length}, 2);
}

Instr *open_construct(Builder *b, InstrKind kind, Instr *test) {
    Instr *instr = emit(b, kind, NULL, &test, test ? 1 : 0);
    instr->construct = NEW(b->arena, Construct);
    instr->construct->is_reached = b->reachable;
    if (b->reachable)
        b->link = &instr->construct->body;
    return instr;
}

void close_construct(Builder *b, Instr *construct) {
    if (construct->construct->is_reached)
        b->link = &construct->next;
}

void exit_to(Builder *b, Instr *target) {
    target->construct->exit_count += b->reachable;
    emit(b, INSTR_EXIT, NULL, NULL, 0)->target = target;
    b->reachable = false;
}

void exit_if(Builder *b, Instr *test, Instr *target) {
    if (!b->reachable || (is_constant(test) && !test->bits))
        return;
    Instr *branch = open_construct(b, INSTR_IF, test);
    exit_to(b, target);
    close_construct(b, branch);
    b->reachable = true;
}
