// The graph of which floats depend on which, built in one walk. An assignment starts a new node for
// its variable, except in a loop, where all rounds share one. A call stands for its callee by the
// ports that feed each other, so no function is walked twice.
#include "passes/derivatives/flow.h"

#include "ir/walk.h"

typedef struct FlowEdge {
    FlowNode *node;
    struct FlowEdge *next;
} FlowEdge;

typedef struct Local {
    FlowNode *now;
    uint32_t depth; // of the constructs round its declaration
} Local;

typedef struct FlowBuilder {
    Flow *flow;
    Flow *const *callees;
    Arena *arena;
    Local *locals; // by Variable.id
    Walk walk;
} FlowBuilder;

static FlowNode *new_node(const FlowBuilder *b, const Variable *local) {
    FlowNode *node = NEW(b->arena, FlowNode);
    *node = (FlowNode){.index = b->flow->nodes.count, .local = local};
    PUSH(b->arena, b->flow->nodes, node);
    return node;
}

static void feed(const FlowBuilder *b, FlowNode *source, FlowNode *user) {
    if (!source || !user || source == user)
        return;
    FlowEdge *edges = NEW_ARRAY(b->arena, FlowEdge, 2);
    edges[0] = (FlowEdge){source, user->sources};
    edges[1] = (FlowEdge){user, source->users};
    user->sources = &edges[0];
    source->users = &edges[1];
}

static FlowNode *port_node(const FlowBuilder *b, uint32_t port) {
    return b->flow->nodes.items[port];
}

// Variables

// The outermost loop that the instruction at hand lies in, and the local's declaration does not.
static const Instr *carrying_loop(const FlowBuilder *b, const Local *local) {
    for (uint32_t i = local->depth; i < b->walk.around.count; i++)
        if (b->walk.around.items[i].construct->kind == INSTR_LOOP)
            return b->walk.around.items[i].construct;
    return NULL;
}

static FlowNode *renew(const FlowBuilder *b, const Variable *variable, bool keeps_last) {
    Local *local = &b->locals[variable->id];
    FlowNode *last = local->now;
    local->now = new_node(b, variable);
    local->now->loop = carrying_loop(b, local);
    if (keeps_last)
        feed(b, last, local->now);
    return local->now;
}

// Null for what is constant: uniforms, buffers, shared variables and flat inputs.
static FlowNode *contents(const FlowBuilder *b, const Instr *access) {
    const Variable *variable = access->variable;
    if (variable->storage == STORAGE_PRIVATE) {
        b->flow->uses_privates = true;
        return port_node(b, PORT_PRIVATES);
    }
    if (!is_local(variable))
        return is_interpolated(access) ? port_node(b, PORT_SCREEN) : NULL;
    const Local *local = &b->locals[variable->id];
    const Instr *loop = carrying_loop(b, local);
    return !local->now || (loop && local->now->loop != loop) ? renew(b, variable, true)
                                                             : local->now;
}

static FlowNode *contents_after(const FlowBuilder *b, const Instr *assignment) {
    const Variable *variable = assignment->variable;
    if (!is_local(variable) || carrying_loop(b, &b->locals[variable->id]))
        return contents(b, assignment);
    bool replaces = assignment->kind == INSTR_STORE && !assignment->path_length &&
                    b->walk.around.count == b->locals[variable->id].depth;
    return renew(b, variable, !replaces);
}

// Instructions

static uint32_t value_count(const Type *result) {
    return !result ? 0 : result->is_tuple ? result->count : 1;
}

bool is_interpolated(const Instr *instr) {
    if (instr->kind == INSTR_LOAD)
        return instr->variable->storage == STORAGE_INPUT &&
               instr->variable->interpolation != INTERPOLATION_FLAT;
    const Operation *row = &operations[instr->op];
    return row->spirv_builtin && row->varies && holds_floats(instr->type);
}

FlowNode *node_at_port(const Flow *flow, const Instr *call, uint32_t port) {
    if (port < PORT_PARAMETERS)
        return flow->nodes.items[port];
    if (port < first_result_port(call->callee))
        return flow_node(flow, call->operands[port - PORT_PARAMETERS]);
    const FlowNode *first = flow_node(flow, call);
    return first ? flow->nodes.items[first->index + port - first_result_port(call->callee)] : NULL;
}

static void join_call(const FlowBuilder *b, const Instr *call) {
    const Flow *callee = b->callees[call->callee->id];
    b->flow->uses_privates |= callee->uses_privates;
    for (uint32_t out = 0; out < callee->port_count; out++)
        for (uint32_t in = 0; callee->feeds[out] && in < callee->port_count; in++)
            if (callee->feeds[out][in])
                feed(b, node_at_port(b->flow, call, in), node_at_port(b->flow, call, out));
}

static void join_operands(const FlowBuilder *b, const Instr *instr, FlowNode *node) {
    for (uint32_t i = 0; i < instr->operand_count; i++) {
        const Instr *operand = instr->operands[i];
        const FlowNode *first = flow_node(b->flow, operand);
        uint32_t count = operand->kind == INSTR_CALL ? value_count(operand->type) : 1;
        for (uint32_t k = 0; first && k < count; k++)
            if (count == 1 || instr->kind != INSTR_EXTRACT || instr->index == k)
                feed(b, b->flow->nodes.items[first->index + k], node);
    }
}

// Gradients only size a read's footprint, so its value does not count as depending on them.
static void join_texture_operation(const FlowBuilder *b, const Instr *instr, FlowNode *node) {
    for (TextureOperand which = 0; which < TEXTURE_OPERAND_COUNT; which++)
        if (texture_operand(instr, which) && which != TEXTURE_DDX && which != TEXTURE_DDY)
            feed(b, flow_node(b->flow, texture_operand(instr, which)), node);
    if (is_analytic(instr))
        feed(b, flow_node(b->flow, texture_operand(instr, TEXTURE_COORDINATES)),
             port_node(b, PORT_LEVELS));
}

static void join_operation(const FlowBuilder *b, const Instr *instr, FlowNode *node) {
    const Operation *row = &operations[instr->op];
    if (row->family == FAMILY_TEXTURE) {
        join_texture_operation(b, instr, node);
        return;
    }
    if (!row->is_piecewise_constant)
        join_operands(b, instr, node);
    if (is_interpolated(instr))
        feed(b, port_node(b, PORT_SCREEN), node);
    if (is_analytic(instr))
        join_operands(b, instr, port_node(b, PORT_DERIVATIVES));
}

static void join_return(const FlowBuilder *b, const Instr *instr) {
    const Function *function = b->flow->function;
    for (uint32_t i = 0; i < value_count(function->result); i++) {
        FlowNode *port = port_node(b, first_result_port(function) + i);
        if (gathers_values(instr->operands[0]))
            feed(b, flow_node(b->flow, instr->operands[0]->operands[i]), port);
        else
            join_operands(b, instr, port);
    }
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if (function->locals.items[i]->is_in_out)
            feed(b, b->locals[i].now, port_node(b, PORT_PARAMETERS + i));
}

static FlowNode *node_for(const FlowBuilder *b, const Instr *instr) {
    if (instr->kind == INSTR_DECLARE) {
        b->locals[instr->variable->id].depth = b->walk.around.count;
        return holds_floats(instr->variable->type) ? renew(b, instr->variable, false) : NULL;
    }
    if (is_assignment(instr))
        return holds_floats(place_type(instr)) ? contents_after(b, instr) : NULL;
    FlowNode *node = holds_floats(instr->type) ? new_node(b, NULL) : NULL;
    for (uint32_t i = 1; node && instr->kind == INSTR_CALL && i < value_count(instr->type); i++)
        new_node(b, NULL);
    return node;
}

static void join_instr(const FlowBuilder *b, const Instr *instr) {
    FlowNode *node = b->flow->by_id[instr->id] = node_for(b, instr);
    if (instr->kind == INSTR_CALL && !instr->callee->tangent)
        join_call(b, instr);
    else if (instr->kind == INSTR_RETURN)
        join_return(b, instr);
    else if (node && instr->kind == INSTR_LOAD)
        feed(b, contents(b, instr), node);
    else if (instr->kind == INSTR_OPERATION)
        join_operation(b, instr, node);
    else if (node)
        join_operands(b, instr, node);
}

// With no LAST, it is all of the function, and the parameters come in by their ports.
static Flow *build(const Function *function, const Instr *first, const Instr *last,
                   Flow *const *callees, Arena *arena) {
    Flow *flow = NEW(arena, Flow);
    *flow = (Flow){.function = function,
                   .by_id = NEW_ARRAY(arena, FlowNode *, function->instr_count),
                   .port_count = first_result_port(function) + value_count(function->result)};
    FlowBuilder b = {flow, callees, arena, NEW_ARRAY(arena, Local, function->locals.count),
                     walk_region((Instr *const *)&first, arena)};
    for (uint32_t port = 0; port < flow->port_count; port++)
        new_node(&b, NULL);
    for (uint32_t i = 0; i < function->parameter_count && !last; i++) {
        b.locals[i].now = port_node(&b, PORT_PARAMETERS + i);
        b.locals[i].now->local = function->locals.items[i];
    }
    for (bool goes_on = true; goes_on && walk_on(&b.walk); goes_on = b.walk.instr != last)
        join_instr(&b, b.walk.instr);
    return flow;
}

Flow *stretch_flow(const Function *function, const Instr *first, const Instr *last,
                   Flow *const *callees, Arena *arena) {
    return build(function, first, last, callees, arena);
}

// Reachability

// Gives MARK to whatever has none, and can be reached from a node that has it.
static void spread(const Flow *flow, uint8_t *marks, uint8_t mark, bool forwards, Arena *scratch) {
    LIST(const FlowNode *) pending = {0};
    for (uint32_t i = 0; i < flow->nodes.count; i++)
        if (marks[i] == mark)
            PUSH(scratch, pending, flow->nodes.items[i]);
    while (pending.count) {
        const FlowNode *node = pending.items[--pending.count];
        for (const FlowEdge *edge = forwards ? node->users : node->sources; edge;
             edge = edge->next) {
            if (marks[edge->node->index] >= mark)
                continue;
            marks[edge->node->index] = mark;
            PUSH(scratch, pending, edge->node);
        }
    }
}

void spread_activity(const Flow *flow, Activity *activities, Arena *scratch) {
    uint8_t *varied = NEW_ARRAY(scratch, uint8_t, flow->nodes.count);
    uint8_t *demands = NEW_ARRAY(scratch, uint8_t, flow->nodes.count);
    for (uint32_t i = 0; i < flow->nodes.count; i++) {
        varied[i] = activities[i].is_varied;
        demands[i] = activities[i].demand;
    }
    spread(flow, varied, true, true, scratch);
    spread(flow, demands, DEMAND_FOR_VALUE, false, scratch);
    spread(flow, demands, DEMAND_FOR_LEVEL, false, scratch);
    for (uint32_t i = 0; i < flow->nodes.count; i++)
        activities[i] = (Activity){varied[i], demands[i]};
}

static bool goes_out(const Flow *flow, uint32_t port) {
    bool is_parameter = port >= PORT_PARAMETERS && port < first_result_port(flow->function);
    return flow->nodes.items[port]->sources &&
           (!is_parameter || flow->function->locals.items[port - PORT_PARAMETERS]->is_in_out);
}

Flow *function_flow(const Function *function, Flow *const *callees, Arena *arena) {
    Flow *flow = build(function, function->body, NULL, callees, arena);
    flow->feeds = NEW_ARRAY(arena, bool *, flow->port_count);
    for (uint32_t out = 0; out < flow->port_count; out++) {
        if (!goes_out(flow, out))
            continue;
        Arena scratch = {0};
        uint8_t *reached = NEW_ARRAY(&scratch, uint8_t, flow->nodes.count);
        reached[out] = true;
        spread(flow, reached, true, false, &scratch);
        flow->feeds[out] = NEW_ARRAY(arena, bool, flow->port_count);
        for (uint32_t in = 0; in < flow->port_count; in++)
            flow->feeds[out][in] = reached[in];
        arena_free(&scratch);
    }
    return flow;
}
