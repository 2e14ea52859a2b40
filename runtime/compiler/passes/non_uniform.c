// In: shaders that index arrays of textures, images or samplers.
// Out: each such index that may differ between the invocations of a draw or a workgroup is wrapped
// in an OP_NON_UNIFORM, and each shader has the features that its indices need.
//
// Without that mark a GPU may use one invocation's index for its neighbours too. With it, some GPUs
// loop over the indices that they meet, so an index that cannot differ goes unmarked.
#include "analysis/uniformity/graph.h"
#include "ir/builder.h"
#include "ir/textures.h"
#include "ir/walk.h"
#include "passes/passes.h"

typedef struct Indexer {
    Program *program;
    Shader *shader;
    Analysis analysis;
    Reach *differing; // by Function.id: the parameters to which some call passes what may differ
} Indexer;

static bool has_opaque_array(const Shader *shader) {
    for (uint32_t i = 0; shader && i < shader->globals.count; i++)
        if (is_opaque_array(shader->globals.items[i]->type))
            return true;
    return false;
}

bool has_opaque_arrays(const Program *program) {
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++)
        if (has_opaque_array(program->shaders[stage]))
            return true;
    return false;
}

// A patch is only a part of a draw, so what is the same within one may still differ here.
static Analysis analyse_draw(const Program *program, const Shader *shader) {
    bool is_patch = shader->stage == CLSL_STAGE_TESSELLATION_CONTROL;
    Analysis analysis = {.stage = is_patch ? CLSL_STAGE_TESSELLATION_EVALUATION : shader->stage};
    summarise_shader(&analysis, shader, program->function_count, program->arena);
    return analysis;
}

static bool may_differ(const Indexer *x, const Graph *graph, const Instr *value) {
    return reaches(node_of(graph, value), REACH_SOURCE | x->differing[graph->function->id]);
}

// POSITION is that of an index among the operands of the instruction at hand.
static void mark_index(const Indexer *x, const Graph *graph, Builder *b, Walk *walk,
                       uint32_t position) {
    Instr **index = &walk->instr->operands[position];
    bool is_image = walk->instr->variable->storage == STORAGE_IMAGE;
    if (is_constant(*index))
        return;
    x->shader->features |=
        is_image ? CLSL_FEATURE_DYNAMIC_IMAGE_INDEX : CLSL_FEATURE_DYNAMIC_TEXTURE_INDEX;
    if (!may_differ(x, graph, *index))
        return;
    x->shader->features |=
        is_image ? CLSL_FEATURE_NON_UNIFORM_IMAGE_INDEX : CLSL_FEATURE_NON_UNIFORM_TEXTURE_INDEX;
    *index = unary(b, OP_NON_UNIFORM, *index);
}

static uint32_t position_of(const Instr *instr, TextureOperand which) {
    return (uint32_t)__builtin_popcount(instr->texture_operands & ((1u << which) - 1));
}

static void mark_function_indices(const Indexer *x, Function *function) {
    Arena *arena = x->program->arena;
    Graph graph = build_graph(&x->analysis, function, arena);
    Builder b = start_builder(function, arena);
    for (Walk walk = walk_region(&function->body, arena); walk_on(&walk);) {
        const Instr *instr = walk.instr;
        for (uint32_t i = 0; instr->kind == INSTR_CALL && i < instr->operand_count; i++)
            if (may_differ(x, &graph, instr->operands[i]))
                x->differing[instr->callee->id] |= REACH_PARAMETER(i);
        if (instr->kind != INSTR_OPERATION || !instr->variable)
            continue;
        move_before(&b, walk.link);
        if (resource_element(instr))
            mark_index(x, &graph, &b, &walk, position_of(instr, TEXTURE_ELEMENT));
        if (texture_operand(instr, TEXTURE_SAMPLER_ELEMENT))
            mark_index(x, &graph, &b, &walk, position_of(instr, TEXTURE_SAMPLER_ELEMENT));
    }
}

void mark_non_uniform_indices(PassContext *context) {
    Program *program = context->program;
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++) {
        Shader *shader = program->shaders[stage];
        if (!has_opaque_array(shader))
            continue;
        Indexer x = {program, shader, analyse_draw(program, shader),
                     NEW_ARRAY(program->arena, Reach, program->function_count)};
        // Callers come first, so that what they pass is known.
        for (uint32_t i = shader->functions.count; i-- > 0;)
            mark_function_indices(&x, edit_function(program, shader, i));
    }
}
