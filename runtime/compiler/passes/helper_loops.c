// In: a program with a fragment shader.
// Out: the same, but a helper invocation takes each exit from a loop that depends on an atomic,
// unless the loop soon ends anyway.
//
// A helper runs only for its neighbours' derivatives. Its atomics change nothing and give anything,
// so a loop that waits on one might never end. Such a test already counts as non-uniform, so no
// derivative depends on which way it goes.
#include "analysis/rounds.h"
#include "analysis/uniformity/graph.h"
#include "ir/builder.h"
#include "ir/walk.h"
#include "passes/passes.h"

enum { MOST_HARMLESS_ROUNDS = 1 << 16 };

// What is known of one function.
typedef struct Dependence {
    Graph graph;
    bool gives_atomic; // in its result, or in an in-out parameter
    Reach parameters;  // that some call passes an atomic's result
} Dependence;

static bool is_atomic_operation(const Instr *instr) {
    return instr->kind == INSTR_OPERATION && operations[instr->op].family == FAMILY_ATOMIC;
}

bool has_atomics(const Shader *shader, Arena *scratch) {
    for (uint32_t i = 0; i < shader->functions.count; i++) {
        const Function *function = shader->functions.items[i];
        if (!(function->facts.effects & EFFECT_WRITES))
            continue;
        for (Walk walk = walk_region(&function->body, scratch); walk_on(&walk);)
            if (is_atomic_operation(walk.instr))
                return true;
    }
    return false;
}

// Marks NODE, and all that depends on it, by their links, which meanwhile make a stack.
static void mark(Node *node) {
    if (!node || node->link)
        return;
    node->link = node;
    for (Node *stack = node; stack;) {
        Node *top = stack;
        stack = top->link == top ? NULL : top->link;
        for (const Edge *edge = top->dependents; edge; edge = edge->next_dependent)
            if (!edge->from->link) {
                edge->from->link = stack ? stack : edge->from;
                stack = edge->from;
            }
    }
}

static bool depends_on_atomic(const Dependence *function, const Node *node) {
    return node && (node->link || reaches(node, function->parameters));
}

static void mark_call(const Graph *graph, const Instr *call) {
    mark(node_of(graph, call));
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (call->operands[i]->kind == INSTR_REFERENCE)
            mark(node_of(graph, call->operands[i]));
}

// Its callees have been through this.
static void find_sources(const Analysis *analysis, Dependence *all, const Function *function,
                         Arena *arena) {
    Dependence *own = &all[function->id];
    own->graph = build_graph(analysis, function, arena);
    for (Walk walk = walk_region(&function->body, arena); walk_on(&walk);) {
        const Instr *instr = walk.instr;
        if (is_atomic_operation(instr))
            mark(node_of(&own->graph, instr));
        if (instr->kind == INSTR_CALL && all[instr->callee->id].gives_atomic)
            mark_call(&own->graph, instr);
        if (instr->kind == INSTR_EXTRACT && instr->operands[0]->kind == INSTR_CALL &&
            all[instr->operands[0]->callee->id].gives_atomic)
            mark(node_of(&own->graph, instr));
    }
    for (uint32_t slot = 0; slot < VALUE_SLOTS; slot++)
        own->gives_atomic |= depends_on_atomic(own, own->graph.results[slot]);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        own->gives_atomic |= depends_on_atomic(own, own->graph.on_return[i]);
}

static void pass_arguments(Dependence *all, const Function *function) {
    const Dependence *own = &all[function->id];
    for (uint32_t i = 0; i < function->facts.calls.count; i++) {
        const Instr *call = function->facts.calls.items[i];
        for (uint32_t k = 0; k < call->operand_count; k++)
            if (depends_on_atomic(own, node_of(&own->graph, call->operands[k])))
                all[call->callee->id].parameters |= REACH_PARAMETER(k);
    }
}

typedef enum Way { WAY_OWN, WAY_BODY, WAY_OTHERWISE } Way;

// At a jump: notes the loops that it leaves on the way to its target, if a helper in them is sure
// to be sent to it. Sent to their own exits, it might never get there.
static void note_passed_loops(const Dependence *own, const Walk *walk, bool *is_passed) {
    bool is_sent = false;
    for (uint32_t i = walk->around.count; i-- > 0;) {
        const Instr *construct = walk->around.items[i].construct;
        if (walk->instr->kind == INSTR_EXIT && construct == walk->instr->target)
            return;
        if (construct->kind == INSTR_IF &&
            !depends_on_atomic(own, node_of(&own->graph, construct->operands[0])))
            return;
        is_sent |= construct->kind == INSTR_IF;
        is_passed[construct->id] |= is_sent && construct->kind == INSTR_LOOP;
    }
}

// At a jump: chooses the way to it at each such test inside the loops that it leaves.
static bool choose_ways(const Dependence *own, const Walk *walk, Way *ways) {
    const Instr *jump = walk->instr;
    bool is_left = jump->kind == INSTR_RETURN, is_in_loop = false, any = false;
    for (uint32_t i = 0; i < walk->around.count; i++) {
        const WalkFrame *frame = &walk->around.items[i];
        const Instr *construct = frame->construct;
        is_left = is_left || construct == jump->target;
        is_in_loop |= is_left && construct->kind == INSTR_LOOP;
        if (!is_in_loop || construct->kind != INSTR_IF || ways[construct->id] ||
            !depends_on_atomic(own, node_of(&own->graph, construct->operands[0])))
            continue;
        ways[construct->id] = frame->is_past_body ? WAY_OTHERWISE : WAY_BODY;
        any = true;
    }
    return any;
}

// Null if there are none.
static const Way *find_ways(const Dependence *own, Arena *arena) {
    const Function *function = own->graph.function;
    Way *ways = NEW_ARRAY(arena, Way, function->instr_count);
    bool *is_passed = NEW_ARRAY(arena, bool, function->instr_count), any = false;
    for (Walk walk = walk_region(&function->body, arena); walk_on(&walk);)
        if (is_jump(walk.instr))
            note_passed_loops(own, &walk, is_passed);
    for (Walk walk = walk_region(&function->body, arena); walk_on(&walk);)
        if (walk.instr->kind == INSTR_RETURN ||
            (walk.instr->kind == INSTR_EXIT && !is_passed[walk.instr->target->id]))
            any |= choose_ways(own, &walk, ways);
    return any ? ways : NULL;
}

static void send_helpers(Builder *b, const Way *ways) {
    for (Walk walk = walk_region(&b->function->body, b->arena); walk_on(&walk);) {
        Instr *branch = walk.instr;
        if (!ways[branch->id])
            continue;
        move_before(b, walk.link);
        Instr *is_helper = operate(b, OP_HELPER_INVOCATION_P, type_scalar(CLSL_BOOL), NULL, 0);
        branch->operands[0] =
            ways[branch->id] == WAY_BODY
                ? binary(b, OP_EITHER, branch->operands[0], is_helper)
                : binary(b, OP_BOTH, branch->operands[0], unary(b, OP_NOT, is_helper));
    }
}

static void warn_of_loop(PassContext *context, const Function *function, const Way *ways) {
    Walk walk = walk_region(&function->body, context->program->arena);
    while (walk_on(&walk) && !ways[walk.instr->id])
        continue;
    const Syntax *form = syntax_written(walk.instr->site.form);
    diagnose(context->diagnostics, SEVERITY_WARNING, form,
             "%F ends a loop by the result of an atomic, which is undefined in the helper "
             "invocations that run beside a primitive's edge and after DISCARD. WGSL cannot tell "
             "those apart, so there the loop may never end. Give it a limit, as with REPEAT.",
             form);
}

void end_helper_loops(PassContext *context) {
    Program *program = context->program;
    Shader *shader = program->shaders[CLSL_STAGE_FRAGMENT];
    Analysis analysis = {.stage = shader->stage};
    summarise_shader(&analysis, shader, program->function_count, program->arena);
    Dependence *all = NEW_ARRAY(program->arena, Dependence, program->function_count);
    for (uint32_t i = 0; i < shader->functions.count; i++)
        find_sources(&analysis, all, shader->functions.items[i], program->arena);
    for (uint32_t i = shader->functions.count; i-- > 0;) {
        const Function *function = shader->functions.items[i];
        pass_arguments(all, function);
        const Way *ways = find_ways(&all[function->id], program->arena);
        if (!ways || most_rounds(function, program->arena) <= MOST_HARMLESS_ROUNDS)
            continue;
        if (program->profile.target == CLSL_TARGET_WGSL) {
            warn_of_loop(context, function, ways);
            continue;
        }
        Builder b = start_builder(edit_function(program, shader, i), program->arena);
        send_helpers(&b, ways);
    }
}
