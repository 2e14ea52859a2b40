// Builds the graph in one walk, by the rules of WGSL's "Uniformity" section.
//
// WGSL makes every value depend on the control flow in which it is computed. A value is visible
// only where control flow depends on at least as much, so here that edge is added only where a
// value outlives its region: at a store and at a return. The answers are the same, from fewer
// nodes.
#include "analysis/uniformity/graph.h"

// The values that the assignable variables in scope have on leaving a loop or block.
typedef struct Target {
    const Instr *construct;
    struct Target *outer;
    Node **on_exit;
    uint32_t depth; // of the targets
    uint32_t count;
} Target;

typedef struct GraphBuilder {
    const Analysis *analysis;
    Arena *arena;
    Graph graph;
    Node **current;            // by Variable.id
    const Variable **in_scope; // those that are assigned, oldest first
    uint32_t scope_count;
    LIST(Node *) saved; // a stack of copies of `current`, for the arms of branches
    LIST(Node *) origins;
    Node ***tuples; // by Instr.id: of each value that a call gives; null until one gives several
    Node *control;
    Target *targets;
    uint32_t shallowest_exit; // the least depth of a target that was left; 0 for a return
} GraphBuilder;

static Node *new_node(GraphBuilder *b, NodeKind kind, const Instr *instr) {
    Node *node = NEW(b->arena, Node);
    node->kind = kind;
    node->instr = instr;
    return node;
}

static Node *new_origin(GraphBuilder *b, NodeKind kind, const Instr *instr, Reach reach) {
    Node *node = new_node(b, kind, instr);
    node->reach = reach;
    PUSH(b->arena, b->origins, node);
    return node;
}

static void depend(GraphBuilder *b, Node *from, Node *to) {
    if (!to || from == to)
        return;
    Edge *edge = NEW(b->arena, Edge);
    *edge = (Edge){from, to, from->dependencies, to->dependents};
    from->dependencies = to->dependents = edge;
}

static Node *merge(GraphBuilder *b, Node *one, Node *other) {
    if (!one || !other || one == other)
        return one ? one : other;
    Node *both = new_node(b, NODE_PLAIN, NULL);
    depend(b, both, one);
    depend(b, both, other);
    return both;
}

// A node that a report can name.
static Node *label(GraphBuilder *b, NodeKind kind, const Instr *instr, Node *node) {
    if (!node)
        return NULL;
    Node *labelled = new_node(b, kind, instr);
    depend(b, labelled, node);
    return labelled;
}

static Node *operands_of(GraphBuilder *b, const Instr *instr) {
    Node *all = NULL;
    for (uint32_t i = 0; i < instr->operand_count; i++)
        all = merge(b, all, node_of(&b->graph, instr->operands[i]));
    return all;
}

static void require(GraphBuilder *b, Requirement requirement) {
    if (requirement.node)
        PUSH(b->arena, b->graph.requirements, requirement);
}

bool contents_may_differ(const Variable *variable, clsl_stage stage) {
    if (variable->storage == STORAGE_INPUT)
        return stage != CLSL_STAGE_TESSELLATION_CONTROL;
    return variable->access & CLSL_WRITE;
}

static Node *visit_load(GraphBuilder *b, const Instr *load) {
    const Variable *variable = load->variable;
    if (variable->storage == STORAGE_LOCAL)
        return merge(b, b->current[variable->id], operands_of(b, load));
    return contents_may_differ(variable, b->analysis->stage)
               ? new_origin(b, NODE_SOURCE, load, REACH_SOURCES)
               : operands_of(b, load);
}

static Node *visit_store(GraphBuilder *b, const Instr *store) {
    if (store->variable->storage != STORAGE_LOCAL)
        return NULL;
    Node **current = &b->current[store->variable->id];
    Node *stored = label(b, NODE_ASSIGNMENT, store, merge(b, operands_of(b, store), b->control));
    *current = store->path_length ? merge(b, *current, stored) : stored;
    return stored;
}

static void enter_scope(GraphBuilder *b, const Variable *variable, Node *value) {
    b->current[variable->id] = value;
    if (local_facts(b->graph.function, variable)->assigned)
        b->in_scope[b->scope_count++] = variable;
}

static Reach own_reach(const GraphBuilder *b, const Instr *instr) {
    clsl_stage stage = b->analysis->stage;
    if (instr->op == OP_IMAGE_LOAD)
        return contents_may_differ(instr->variable, stage) ? REACH_SOURCES : 0;
    if (instr->op == OP_SUBGROUP_SIZE)
        return stage == CLSL_STAGE_COMPUTE ? 0 : REACH_SOURCE;
    switch (operations[instr->op].varies) {
    case VARIES_ALWAYS: return REACH_SOURCES;
    case VARIES_BY_SUBGROUP: return REACH_SOURCE;
    case VARIES_OUTSIDE_PATCH: return stage == CLSL_STAGE_TESSELLATION_CONTROL ? 0 : REACH_SOURCES;
    default: return 0;
    }
}

static Node *visit_operation(GraphBuilder *b, const Instr *instr) {
    Node *operands = operands_of(b, instr);
    Rule rule = instr_rule(instr, b->analysis->stage);
    if (rule) {
        Requirement requirement = {
            .instr = instr, .node = b->control, .rule = rule, .severity = instr->severity};
        require(b, requirement);
        requirement.of_operands = true;
        requirement.node = rule == RULE_PATCH || rule == RULE_BARRIER ? operands : NULL;
        if (operations[instr->op].has_uniform_offset)
            requirement.node = node_of(&b->graph, instr->operands[1]);
        require(b, requirement);
    }
    Reach reach = own_reach(b, instr);
    if (!reach)
        return operands;
    Node *source = new_origin(b, NODE_SOURCE, instr, reach);
    return reach == REACH_SOURCES ? source : merge(b, source, operands);
}

static void require_for_callee(GraphBuilder *b, const Instr *call, Rule rule, Severity severity,
                               Reach needs) {
    Requirement requirement = {.instr = call,
                               .node = b->control,
                               .rule = rule,
                               .severity = severity,
                               .through = REACH_CALL_SITE};
    if (needs & REACH_CALL_SITE)
        require(b, requirement);
    for (uint32_t i = 0; i < call->operand_count; i++) {
        requirement.node = node_of(&b->graph, call->operands[i]);
        requirement.through = REACH_PARAMETER(i);
        if (needs & requirement.through)
            require(b, requirement);
    }
}

static Node *operands_reached(GraphBuilder *b, const Instr *call, Reach reach) {
    Node *reached = NULL;
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (reach & REACH_PARAMETER(i))
            reached = merge(b, reached, node_of(&b->graph, call->operands[i]));
    return reached;
}

// A call assigns each variable that it is given a reference to, whether or not its callee does.
static void visit_references(GraphBuilder *b, const Instr *call, const Summary *summary) {
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const Instr *reference = call->operands[i];
        if (reference->kind != INSTR_REFERENCE)
            continue;
        Reach reach = summary->on_return[parameter_slot(i)];
        Node *stored = merge(b, operands_reached(b, call, reach), b->control);
        if (reach & REACH_SOURCES)
            stored = merge(b, stored, new_origin(b, NODE_SOURCE, reference, reach & REACH_SOURCES));
        b->current[reference->variable->id] = label(b, NODE_ASSIGNMENT, reference, stored);
    }
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (call->operands[i]->kind == INSTR_REFERENCE)
            b->graph.values[call->operands[i]->id] = b->current[call->operands[i]->variable->id];
}

static uint32_t value_slot(const GraphBuilder *b, uint32_t index) {
    return b->analysis->joins_values ? 0 : index < VALUE_SLOTS ? index : VALUE_SLOTS - 1;
}

static Node *visit_value(GraphBuilder *b, const Instr *call, Reach reach, uint32_t slot) {
    Node *result = operands_reached(b, call, reach);
    if (!call->callee->is_helper)
        result = label(b, NODE_RESULT, call, result);
    if (!(reach & REACH_SOURCES))
        return result;
    Node *source = new_origin(b, NODE_SOURCE, call, reach & REACH_SOURCES);
    source->slot = (uint8_t)slot;
    return merge(b, result, source);
}

static Node *visit_values(GraphBuilder *b, const Instr *call, const Summary *summary) {
    if (!call->type || !call->type->is_tuple)
        return visit_value(b, call, summary->values[0], 0);
    if (!b->tuples)
        b->tuples = NEW_ARRAY(b->arena, Node **, b->graph.function->instr_count);
    Node **values = b->tuples[call->id] = NEW_ARRAY(b->arena, Node *, VALUE_SLOTS), *all = NULL;
    for (uint32_t slot = 0; slot <= value_slot(b, call->type->count - 1); slot++)
        all = merge(b, all, values[slot] = visit_value(b, call, summary->values[slot], slot));
    return all;
}

static Node *part_of(GraphBuilder *b, const Instr *whole, uint32_t index) {
    if (whole->kind == INSTR_CALL && whole->type->is_tuple)
        return b->tuples[whole->id][value_slot(b, index)];
    bool is_apart = whole->kind == INSTR_CONSTRUCT && whole->type->is_tuple;
    return node_of(&b->graph, is_apart ? whole->operands[index] : whole);
}

static Node *visit_call(GraphBuilder *b, const Instr *call) {
    const Summary *summary = callee_summary(b->analysis, call->callee);
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        for (Severity severity = 0; severity < SEVERITY_COUNT; severity++)
            if (summary->needs[rule][severity] & ~REACH_SOURCES)
                require_for_callee(b, call, rule, severity, summary->needs[rule][severity]);
    Node *all = visit_values(b, call, summary);
    visit_references(b, call, summary);
    return all;
}

static bool visit_region(GraphBuilder *b, const Instr *instr);

static Node **variable_at(const GraphBuilder *b, uint32_t position) {
    return &b->current[b->in_scope[position]->id];
}

// Control flow is as it was BEFORE a construct, unless something left it for a place further out.
static Node *control_after(GraphBuilder *b, const Instr *construct, Node *before, Node *at_end) {
    if (b->shallowest_exit > b->targets->depth)
        return before;
    return merge(b, before, label(b, NODE_AFTER_EXIT, construct, at_end));
}

static void visit_if(GraphBuilder *b, const Instr *branch) {
    Node *before = b->control;
    Node *inside =
        merge(b, before, label(b, NODE_TEST, branch, node_of(&b->graph, branch->operands[0])));
    uint32_t saved = b->saved.count, count = b->scope_count;
    for (uint32_t i = 0; i < count; i++)
        PUSH(b->arena, b->saved, *variable_at(b, i));

    b->control = inside;
    bool first_goes_on = visit_region(b, branch->construct->body);
    Node *first_end = b->control;
    for (uint32_t i = 0; i < count; i++) {
        Node *on_entry = b->saved.items[saved + i];
        b->saved.items[saved + i] = *variable_at(b, i);
        *variable_at(b, i) = on_entry;
    }
    b->control = inside;
    bool second_goes_on = visit_region(b, branch->construct->otherwise);
    for (uint32_t i = 0; i < count && first_goes_on; i++)
        *variable_at(b, i) =
            merge(b, b->saved.items[saved + i], second_goes_on ? *variable_at(b, i) : NULL);
    b->saved.count = saved;
    b->control = control_after(b, branch, before, merge(b, first_end, b->control));
}

static void leave_to(GraphBuilder *b, Target *target) {
    for (uint32_t i = 0; i < target->count; i++)
        target->on_exit[i] = merge(b, target->on_exit[i], *variable_at(b, i));
}

static void visit_return(GraphBuilder *b, const Instr *exit) {
    const Type *type = b->graph.function->result;
    bool gives_several = type && type->is_tuple;
    for (uint32_t i = 0; i < (gives_several ? type->count : 1); i++) {
        Node **result = &b->graph.results[value_slot(b, i)];
        Node *value = gives_several ? part_of(b, exit->operands[0], i) : operands_of(b, exit);
        *result = merge(b, *result, merge(b, value, b->control));
    }
    for (uint32_t i = 0; i < b->graph.function->parameter_count; i++)
        if (b->graph.function->locals.items[i]->is_in_out)
            b->graph.on_return[i] = merge(b, b->graph.on_return[i], b->current[i]);
}

static void visit_exit(GraphBuilder *b, const Instr *exit) {
    Target *target = b->targets;
    while (target->outer && (exit->kind == INSTR_RETURN || target->construct != exit->target))
        target = target->outer;
    if (exit->kind == INSTR_RETURN)
        visit_return(b, exit);
    leave_to(b, target);
    if (target->depth < b->shallowest_exit)
        b->shallowest_exit = target->depth;
}

// At the top of a round, control and each variable depend on both the entry and the last round.
static void visit_rounds(GraphBuilder *b, const Instr *loop) {
    uint32_t saved = b->saved.count, count = b->scope_count;
    for (uint32_t i = 0; i < count; i++) {
        bool may_change = local_facts(b->graph.function, b->in_scope[i])->last_store > loop->id;
        Node *top = may_change ? new_node(b, NODE_PLAIN, NULL) : NULL;
        PUSH(b->arena, b->saved, top);
        if (top) {
            depend(b, top, *variable_at(b, i));
            *variable_at(b, i) = top;
        }
    }
    Node *top = b->control = label(b, NODE_PLAIN, NULL, b->control);
    if (visit_region(b, loop->construct->body)) {
        depend(b, top, label(b, NODE_NEXT_ROUND, loop, b->control));
        for (uint32_t i = 0; i < count; i++)
            if (b->saved.items[saved + i])
                depend(b, b->saved.items[saved + i], *variable_at(b, i));
    }
    b->saved.count = saved;
}

static void visit_target(GraphBuilder *b, const Instr *construct) {
    Node *before = b->control;
    Target target = {.construct = construct,
                     .outer = b->targets,
                     .depth = b->targets->depth + 1,
                     .count = b->scope_count};
    target.on_exit = NEW_ARRAY(b->arena, Node *, target.count);
    b->targets = &target;
    if (construct->kind == INSTR_LOOP)
        visit_rounds(b, construct);
    else if (visit_region(b, construct->construct->body))
        leave_to(b, &target);
    b->targets = target.outer;
    for (uint32_t i = 0; i < target.count; i++)
        *variable_at(b, i) = target.on_exit[i];
    b->control = control_after(b, construct, before, b->control);
}

static void visit_construct(GraphBuilder *b, const Instr *construct) {
    uint32_t outer_exit = b->shallowest_exit;
    b->shallowest_exit = UINT32_MAX;
    if (construct->kind == INSTR_IF)
        visit_if(b, construct);
    else
        visit_target(b, construct);
    if (outer_exit < b->shallowest_exit)
        b->shallowest_exit = outer_exit;
}

// Whether control may reach the region's end.
static bool visit_region(GraphBuilder *b, const Instr *instr) {
    uint32_t outer_scope = b->scope_count;
    bool goes_on = true;
    for (; instr; instr = instr->next) {
        Node **value = &b->graph.values[instr->id];
        if (b->graph.controls)
            b->graph.controls[instr->id] = b->control;
        switch (instr->kind) {
        case INSTR_OPERATION: *value = visit_operation(b, instr); break;
        case INSTR_CALL: *value = visit_call(b, instr); break;
        case INSTR_REFERENCE:
        case INSTR_LOAD: *value = visit_load(b, instr); break;
        case INSTR_EXTRACT: *value = part_of(b, instr->operands[0], instr->index); break;
        case INSTR_STORE: *value = visit_store(b, instr); break;
        case INSTR_DECLARE:
            *value = label(b, NODE_BINDING, instr, operands_of(b, instr));
            enter_scope(b, instr->variable, *value);
            break;
        case INSTR_IF:
        case INSTR_LOOP:
        case INSTR_BLOCK:
            visit_construct(b, instr);
            goes_on = instr->construct->falls_through;
            break;
        case INSTR_EXIT:
        case INSTR_RETURN:
            visit_exit(b, instr);
            goes_on = false;
            break;
        default: *value = operands_of(b, instr);
        }
    }
    b->scope_count = outer_scope;
    return goes_on;
}

// Propagates each origin's reach to all that depends on it.
static void propagate_reach(const GraphBuilder *b) {
    Node *queue = NULL;
    for (uint32_t i = 0; i < b->origins.count; i++) {
        b->origins.items[i]->link = queue;
        queue = b->origins.items[i];
    }
    while (queue) {
        Node *node = queue;
        queue = node->link;
        node->link = NULL;
        node->queued = false;
        for (const Edge *edge = node->dependents; edge; edge = edge->next_dependent) {
            Node *dependent = edge->from;
            if (!(node->reach & ~dependent->reach))
                continue;
            dependent->reach |= node->reach;
            if (!dependent->queued) {
                dependent->queued = true;
                dependent->link = queue;
                queue = dependent;
            }
        }
    }
}

static Graph build(const Analysis *analysis, const Function *function, Arena *arena,
                   Node **controls) {
    Target whole = {0};
    GraphBuilder b = {.analysis = analysis,
                      .arena = arena,
                      .graph.function = function,
                      .graph.values = NEW_ARRAY(arena, Node *, function->instr_count),
                      .graph.controls = controls,
                      .graph.on_return = NEW_ARRAY(arena, Node *, function->parameter_count),
                      .current = NEW_ARRAY(arena, Node *, function->locals.count),
                      .in_scope = NEW_ARRAY(arena, const Variable *, function->locals.count),
                      .targets = &whole,
                      .shallowest_exit = UINT32_MAX};
    b.control = new_origin(&b, NODE_CALL_SITE, NULL, REACH_CALL_SITE);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        enter_scope(&b, function->locals.items[i],
                    new_origin(&b, NODE_PARAMETER, NULL, REACH_PARAMETER(i)));
    visit_region(&b, function->body);
    propagate_reach(&b);
    return b.graph;
}

Graph build_graph(const Analysis *analysis, const Function *function, Arena *arena) {
    return build(analysis, function, arena, NEW_ARRAY(arena, Node *, function->instr_count));
}

Summary summarise(const Analysis *analysis, const Function *function) {
    Arena arena = {0};
    Graph graph = build(analysis, function, &arena, NULL);
    Summary summary = {0};
    for (uint32_t slot = 0; slot < VALUE_SLOTS; slot++)
        if (graph.results[slot])
            summary.values[slot] = graph.results[slot]->reach & ~REACH_CALL_SITE;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if (graph.on_return[i])
            summary.on_return[parameter_slot(i)] |= graph.on_return[i]->reach & ~REACH_CALL_SITE;
    for (uint32_t i = 0; i < graph.requirements.count; i++) {
        const Requirement *requirement = &graph.requirements.items[i];
        summary.needs[requirement->rule][requirement->severity] |= requirement->node->reach;
    }
    arena_free(&arena);
    // A callee's own findings are its callers' too.
    for (uint32_t i = 0; i < function->facts.calls.count; i++) {
        const Summary *callee = callee_summary(analysis, function->facts.calls.items[i]->callee);
        for (Rule rule = 0; rule < RULE_COUNT; rule++)
            for (Severity severity = 0; severity < SEVERITY_COUNT; severity++)
                summary.needs[rule][severity] |= callee->needs[rule][severity] & REACH_SOURCES;
    }
    return summary;
}

void summarise_shader(Analysis *analysis, const Shader *shader, uint32_t function_count,
                      Arena *arena) {
    Summary *summaries = NEW_ARRAY(arena, Summary, function_count);
    analysis->summaries = summaries;
    for (uint32_t i = 0; i < shader->functions.count; i++)
        summaries[shader->functions.items[i]->id] = summarise(analysis, shader->functions.items[i]);
}

bool summary_fails(const Summary *summary, Rule rule, Severity severity) {
    return summary->needs[rule][severity] & source_of(rule);
}
