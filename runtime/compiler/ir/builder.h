// Writing IR, for the checker and for passes. Nothing is checked: operands are already of the
// right types. Operations on integer constants are folded, and parts of constants taken at once.
#ifndef CLSL_IR_BUILDER_H
#define CLSL_IR_BUILDER_H

#include "ir/ir.h"

typedef struct Builder {
    Function *function;
    Arena *arena;
    Instr **link;           // where the next instruction goes
    Site site;              // that it will have
    bool reachable;         // if not, it is left out of every region
    bool makes_literals;    // the floats that are folded from integers count as the user's
    const bool *is_precise; // whether float arithmetic is now to be done as written; may be null

    // Told of each instruction and constant, by an owner who bounds its work. May be null.
    void (*on_instr)(void *owner, uint32_t operand_count);
    void *owner;
} Builder;

__extension__ typedef __int128 Exact;

typedef struct LargeInteger {
    uint8_t bytes[sizeof(Exact)]; // since an arena does not align one
    float nearest;
    bool is_computed; // and not written as a literal
    bool is_used_whole;
} LargeInteger;

// A variable, and the indices that lead to a part of it.
typedef struct Address {
    Variable *variable;
    Instr *const *path;
    uint32_t path_length;
} Address;

// builder.c

// At the start of FUNCTION.
Builder start_builder(Function *function, Arena *arena);

// Each also takes the site of the instruction that it moves to.
void move_before(Builder *b, Instr **link);
void move_after(Builder *b, Instr *instr);

// The first is in no region. The others go where the builder is, and it moves past them.
Instr *new_instr(Builder *b, InstrKind kind, const Type *type, Instr *const *operands,
                 uint32_t count);
Instr *emit(Builder *b, InstrKind kind, const Type *type, Instr *const *operands, uint32_t count);
Instr *emit_at(Builder *b, InstrKind kind, Op op, const Type *type, Address address,
               Instr *const *operands, uint32_t count);
Instr *emit_call(Builder *b, const Function *callee, Instr *const *arguments, uint32_t count);

Instr *operate(Builder *b, Op op, const Type *type, Instr *const *operands, uint32_t count);
// These two take their type from the row's signature.
Instr *unary(Builder *b, Op op, Instr *operand);
Instr *binary(Builder *b, Op op, Instr *left, Instr *right);
Instr *choose(Builder *b, Instr *test, Instr *then, Instr *otherwise);
Instr *convert(Builder *b, Instr *value, clsl_scalar scalar);
// 1 where a :bool, or a component of a vector of them, is true, and else 0.
Instr *one_if(Builder *b, Instr *test, const Type *type);

Instr *construct(Builder *b, const Type *type, Instr *const *parts, uint32_t count);
Instr *extract(Builder *b, Instr *composite, uint32_t index);
Instr *swizzle(Builder *b, Instr *vector, const uint8_t lanes[4], uint32_t count);
Instr *splat(Builder *b, Instr *value, uint32_t width); // VALUE itself if it has that width

Variable *new_local(Builder *b, const char *name, const Type *type);
Variable *declare(Builder *b, const char *name, Instr *value);
Variable *declare_unset(Builder *b, const Type *type);
Instr *load(Builder *b, Variable *variable);
void store(Builder *b, Variable *variable, Instr *value);
// Moves the instruction that the builder is before into a copy, and makes the original a load of
// RESULT, so that its users get what the caller stores there. The copy is in no region.
Instr *divert(Builder *b, Variable *result);
Instr *insert_instr(Builder *b, Instr *instr); // one that is in no region
Instr *refer(Builder *b, Variable *local);
Instr *guard_index(Builder *b, Instr *index, Instr *length);

// Instructions go into a construct's body until it is closed. The caller then knows whether what
// follows can be reached. Only an INSTR_IF has a TEST.
Instr *open_construct(Builder *b, InstrKind kind, Instr *test);
void close_construct(Builder *b, Instr *construct);
void exit_to(Builder *b, Instr *target);
void exit_if(Builder *b, Instr *test, Instr *target);

// constants.c

// Each of these three is of a scalar or vector type, with all its components alike.
Instr *constant(Builder *b, const Type *type, uint32_t bits);
Instr *number(Builder *b, const Type *type, double value);
Instr *literal_float(Builder *b, float value);
Instr *zero(Builder *b, const Type *type);
Instr *copy_constant(Builder *b, const Instr *original);

// Null unless the operands are constants with no floats in them.
Instr *fold(Builder *b, Op op, const Type *type, Instr *const *operands, uint32_t count);

static inline bool is_large(const Instr *value) {
    return value->is_exact && value->large;
}

bool is_integer_constant(const Instr *value);
bool may_be_negative(const Instr *integer);
int64_t integer_of(const Instr *constant);
Exact exact_value(const Instr *constant); // all of it, even if it is large

// What a function of nothing that stands for a shader constant returns; else null.
const Instr *constant_called(const Instr *call);

// The number at position INDEX among a value's scalars, if it needs only constants and + - * /.
bool evaluate_scalar(const Instr *value, uint32_t index, double *result);

#endif
