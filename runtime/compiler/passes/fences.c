// In: a program for a target that cannot say that float arithmetic is precise.
// Out: the same, with each operand and result of such arithmetic passed through a fence: an integer
// operation on its bits, which changes only one NaN into another. A compiler cannot prove that it
// does nothing, and so can neither regroup nor fuse across it.
#include "ir/builder.h"
#include "ir/walk.h"
#include "passes/passes.h"

enum { WIDEST = 4 };

static const Function *add_fence(Program *program, Shader *shader, const Type *type) {
    Function *fence = add_function(program, shader, "AS-WRITTEN");
    fence->is_helper = true;
    fence->result = type;
    fence->parameter_count = 1;
    Builder b = start_builder(fence, program->arena);
    Instr *bits = unary(&b, OP_FLOAT_BITS, load(&b, new_local(&b, "VALUE", type)));
    Instr *result = unary(&b, OP_BITS_FLOAT,
                          binary(&b, OP_MIN, bits, constant(&b, bits->type, UINT32_MAX - 1)));
    emit(&b, INSTR_RETURN, NULL, &result, 1);
    return fence;
}

// A bit for the width of each scalar or vector that it takes or gives.
static uint32_t widths_of(const Instr *instr) {
    uint32_t widths = type_is_scalar_or_vector(instr->type) ? 1u << instr->type->count : 0;
    for (uint32_t i = 0; i < instr->operand_count; i++)
        if (type_is_scalar_or_vector(instr->operands[i]->type))
            widths |= 1u << instr->operands[i]->type->count;
    return widths;
}

static uint32_t precise_widths(const Shader *shader, Arena *scratch) {
    uint32_t widths = 0;
    for (uint32_t i = 0; i < shader->functions.count; i++)
        for (Walk walk = walk_region(&shader->functions.items[i]->body, scratch); walk_on(&walk);)
            widths |= walk.instr->is_precise ? widths_of(walk.instr) : 0;
    return widths;
}

static Instr *fenced(Builder *b, const Function *const *fences, Instr *value) {
    if (is_constant(value) || !type_is_scalar_or_vector(value->type))
        return value;
    const Function *fence = fences[value->type->count];
    return value->kind == INSTR_CALL && value->callee == fence ? value
                                                               : emit_call(b, fence, &value, 1);
}

// The operation is made anew, and the old instruction, which its users know, becomes the fence.
static void fence_operation(Builder *b, const Function *const *fences, Instr *instr) {
    instr->is_precise = false;
    for (uint32_t i = 0; i < instr->operand_count; i++)
        instr->operands[i] = fenced(b, fences, instr->operands[i]);
    if (!type_is_scalar_or_vector(instr->type))
        return;
    instr->operands[0] = operate(b, instr->op, instr->type, instr->operands, instr->operand_count);
    instr->operand_count = 1;
    instr->kind = INSTR_CALL;
    instr->op = OP_NONE;
    instr->callee = fences[instr->type->count];
}

static void fence_shader(Program *program, Shader *shader) {
    uint32_t widths = precise_widths(shader, program->arena);
    const Function *fences[WIDEST + 1] = {0};
    for (uint32_t width = 1; width <= WIDEST; width++)
        if (widths & 1u << width)
            fences[width] = add_fence(program, shader, type_vector(CLSL_FLOAT, width));
    for (uint32_t i = 0; widths && i < shader->functions.count; i++) {
        Builder b = start_builder(edit_function(program, shader, i), program->arena);
        for (Walk walk = walk_region(&b.function->body, program->arena); walk_on(&walk);) {
            if (!walk.instr->is_precise)
                continue;
            move_before(&b, walk.link);
            fence_operation(&b, fences, walk.instr);
        }
    }
}

void fence_precise(PassContext *context) {
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++)
        if (context->program->shaders[stage])
            fence_shader(context->program, context->program->shaders[stage]);
}
