// In: a program.
// Out: the same, but reading its float literals from a hidden uniform, whose default they are.
//
// They are numbered in the order in which they are met, whatever their values, so two programs that
// differ only in those have the very same code. The checker has seen the real values. Where one
// decided something, as a whole power of EXPT does, another value gives other IR, and so other
// code.
//
// Each is copied to a private variable before the shader starts. A driver then has one read of it,
// outside every loop, however often it inlines the function that uses it.
#include "ir/builder.h"
#include "ir/walk.h"
#include "passes/passes.h"

enum { LARGEST_LIVE = 16 }; // scalars; a larger table would be rebuilt at each use
enum { LANES = 4 };         // of an element of the uniform

typedef struct Literals {
    Program *program;
    Shader *shader; // being edited
    LIST(uint32_t) bits;
    LIST(Variable *) copies;
    uint32_t first[CLSL_STAGE_COUNT + 1]; // of each stage's, and one past the last
} Literals;

static bool holds_literal(const Instr *constant) {
    for (uint32_t i = 0; i < constant->operand_count; i++)
        if (holds_literal(constant->operands[i]))
            return true;
    return constant->is_literal;
}

static Instr *load_constant(Literals *literals, Builder *b, Instr *constant) {
    if (!holds_literal(constant))
        return constant;
    if (constant->is_literal) {
        Variable *copy =
            add_private(literals->program, literals->shader, "LITERAL", constant->type);
        PUSH(b->arena, literals->bits, constant->bits);
        PUSH(b->arena, literals->copies, copy);
        return load(b, copy);
    }
    Instr *parts[LARGEST_LIVE];
    for (uint32_t i = 0; i < constant->operand_count; i++) {
        bool is_splat = i && constant->operands[i] == constant->operands[i - 1];
        parts[i] = is_splat ? parts[i - 1] : load_constant(literals, b, constant->operands[i]);
    }
    return construct(b, constant->type, parts, constant->operand_count);
}

static void load_operands(Literals *literals, Builder *b, Instr *user) {
    for (uint32_t i = 0; i < user->operand_count; i++) {
        Instr **operand = &user->operands[i];
        if (is_constant(*operand) && (*operand)->type->scalars <= LARGEST_LIVE &&
            literals->bits.count + LARGEST_LIVE <= LIMIT_LIVE_LITERALS)
            *operand = load_constant(literals, b, *operand);
    }
}

static void edit_shader(Literals *literals) {
    Arena *arena = literals->program->arena;
    for (uint32_t i = 0; i < literals->shader->functions.count; i++) {
        Builder b = start_builder(edit_function(literals->program, literals->shader, i), arena);
        for (Walk walk = walk_region(&b.function->body, arena); walk_on(&walk);) {
            move_before(&b, walk.link);
            load_operands(literals, &b, walk.instr);
        }
    }
}

static Variable *add_uniform(Literals *literals) {
    Program *program = literals->program;
    while (literals->bits.count % LANES)
        PUSH(program->arena, literals->bits, 0);
    const Type *type =
        type_array(program->types, type_vector(CLSL_FLOAT, LANES), literals->bits.count / LANES);
    return add_hidden_global(program, (Variable){.name = "clsl literals",
                                                 .type = type,
                                                 .storage = STORAGE_UNIFORM,
                                                 .access = CLSL_READ,
                                                 .default_value = literals->bits.items});
}

static void copy_at_start(const Literals *literals, Variable *uniform, clsl_stage stage) {
    Program *program = literals->program;
    use_hidden_global(program, uniform, stage);
    Builder b = start_builder(edit_entry(program, program->shaders[stage]), program->arena);
    Instr *element = NULL;
    for (uint32_t at = literals->first[stage]; at < literals->first[stage + 1]; at++) {
        if (!element || at % LANES == 0) {
            Instr *index = constant(&b, type_scalar(CLSL_INT), at / LANES);
            element = emit_at(&b, INSTR_LOAD, OP_NONE, uniform->type->element,
                              (Address){uniform, &index, 1}, NULL, 0);
        }
        store(&b, literals->copies.items[at], extract(&b, element, at % LANES));
    }
}

void make_literals_live(PassContext *context) {
    Literals literals = {.program = context->program};
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++) {
        literals.shader = context->program->shaders[stage];
        if (literals.shader)
            edit_shader(&literals);
        literals.first[stage + 1] = literals.bits.count;
    }
    Variable *uniform = literals.bits.count ? add_uniform(&literals) : NULL;
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++)
        if (literals.first[stage + 1] > literals.first[stage])
            copy_at_start(&literals, uniform, stage);
}
