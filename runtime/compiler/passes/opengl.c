// In: a program whose depth runs from 0 to 1, and whose pixels count from the top.
// Out: the same for OpenGL, where clip depth runs from -1 and the first row is shown at the bottom.
//
// To be upright in a window, the position is left alone, and what a fragment learns of its row is
// turned over. To be upright in a texture, whose first row is the top, it is the other way round.
#include "ir/builder.h"
#include "ir/walk.h"
#include "passes/passes.h"

typedef struct Adapter {
    Program *program;
    Shader *shader;
    Variable *height; // once it is needed
} Adapter;

static Instr *with_lane(Builder *b, Instr *vector, uint32_t lane, Instr *value) {
    Instr *parts[4];
    for (uint32_t i = 0; i < vector->type->count; i++)
        parts[i] = i == lane ? value : extract(b, vector, i);
    return construct(b, vector->type, parts, vector->type->count);
}

static Instr *adapted_position(const Adapter *a, Builder *b, Instr *position) {
    Instr *depth = extract(b, position, 2);
    Instr *doubled = binary(b, OP_ADD, depth, depth);
    depth = binary(b, OP_SUBTRACT, doubled, extract(b, position, 3));
    position = with_lane(b, position, 2, depth);
    if (a->program->profile.flips_y)
        position = with_lane(b, position, 1, unary(b, OP_NEGATE, extract(b, position, 1)));
    return position;
}

static bool is_upside_down(const Adapter *a, Op op) {
    return a->program->profile.flips_y ? op == OP_POINT_COORD
                                       : op == OP_FRAGMENT_COORD || op == OP_DFDY;
}

// Until the height is set, a fragment's row stays OpenGL's own rather than a negative one.
static Instr *turned_over(Adapter *a, Builder *b, Instr *value) {
    const Type *real = type_scalar(CLSL_FLOAT);
    if (value->op == OP_DFDY)
        return unary(b, OP_NEGATE, value);
    if (value->op == OP_FRAGMENT_COORD && !a->height)
        a->height = add_plain_uniform(a->program, a->shader, "FRAMEBUFFER-HEIGHT", real);
    Instr *height = value->op == OP_FRAGMENT_COORD ? load(b, a->height) : number(b, real, 1);
    Instr *row = binary(b, OP_SUBTRACT, height, extract(b, value, 1));
    return with_lane(b, value, 1, unary(b, OP_ABS, row));
}

static void adapt_function(Adapter *a, Function *function) {
    bool is_last = function == a->shader->entry &&
                   feeds_rasteriser(program_stages(a->program), a->shader->stage);
    Builder b = start_builder(function, a->program->arena);
    for (Walk walk = walk_region(&function->body, b.arena); walk_on(&walk);) {
        Instr *instr = walk.instr;
        move_before(&b, walk.link);
        if (is_last && instr->operand_count &&
            (instr->kind == INSTR_RETURN || instr->op == OP_EMIT_VERTEX))
            instr->operands[0] = adapted_position(a, &b, instr->operands[0]);
        if (is_upside_down(a, instr->op)) {
            Variable *result = declare_unset(&b, instr->type);
            store(&b, result, turned_over(a, &b, insert_instr(&b, divert(&b, result))));
        }
    }
}

void adapt_to_opengl(PassContext *context) {
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++) {
        Adapter a = {context->program, .shader = context->program->shaders[stage]};
        for (uint32_t i = 0; a.shader && i < a.shader->functions.count; i++)
            adapt_function(&a, edit_function(a.program, a.shader, i));
    }
}
