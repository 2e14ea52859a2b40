// From a requirement that is not met to a finding: the shortest path in the graph from the
// requirement to a source, followed into callees where a summary stood for part of it.
#include "analysis/uniformity/graph.h"
#include "analysis/uniformity/wording.h"
#include "base/limits.h"

// Every finding is reported up to here, which bounds the work on a shader that is wrong throughout.
// Each takes a few walks over its function, so in a huge one it counts as several.
enum { INSTRUCTIONS_A_FINDING = 50000 };

typedef struct Search {
    const Analysis *analysis;
    const Shader *shader;
    Diagnostics *diagnostics;
    Severity severity;
    Arena *arena; // of the causes
    Arena scratch;
    LIST(const Function *) searched;
    LIST(const Instr *) calls; // from the shader to the function being searched
    uint32_t found;
} Search;

typedef struct Path {
    LIST(Node *) nodes;
} Path;

// Breadth first, among the nodes that reach what is WANTED. The path is from the end back to START.
static Path shortest_path(Search *search, Node *start, Reach wanted) {
    Path queue = {0}, path = {0};
    PUSH(&search->scratch, queue.nodes, start);
    start->link = start;
    Node *node = start;
    for (uint32_t at = 0; at < queue.nodes.count; at++) {
        node = queue.nodes.items[at];
        if (!node->dependencies)
            break;
        for (const Edge *edge = node->dependencies; edge; edge = edge->next_dependency) {
            if (edge->to->reach & wanted && !edge->to->link) {
                edge->to->link = node;
                PUSH(&search->scratch, queue.nodes, edge->to);
            }
        }
    }
    for (; node != start; node = node->link)
        PUSH(&search->scratch, path.nodes, node);
    PUSH(&search->scratch, path.nodes, start);
    for (uint32_t i = 0; i < queue.nodes.count; i++)
        queue.nodes.items[i]->link = NULL;
    return path;
}

static void add_cause(const Search *search, Finding *finding, Cause cause) {
    PUSH(search->arena, finding->causes, cause);
}

static bool lies_within(const Instr *instr, const Instr *construct) {
    return instr->id >= construct->id && instr->id <= construct->construct->last_id;
}

// How the last point of the chain stands to TEST depends on the way between them in control flow.
static CauseKind relation_to(const Instr *test, const Node *passed) {
    if (!passed || !lies_within(test, passed->instr))
        return CAUSE_BRANCH;
    return passed->kind == NODE_NEXT_ROUND ? CAUSE_NEXT_ROUND : CAUSE_AFTER_EXIT;
}

// What the callee leaves in the variable that a reference is to.
static Node *left_in(Search *search, const Instr *reference) {
    const Instr *call = reference;
    while (call->kind != INSTR_CALL)
        call = call->next;
    uint32_t position = 0;
    while (call->operands[position] != reference)
        position++;
    return build_graph(search->analysis, call->callee, &search->scratch).on_return[position];
}

static void follow(Search *search, Finding *finding, const Instr *point, Node *start,
                   Reach wanted) {
    Path path = shortest_path(search, start, wanted);
    const Node *passed = NULL;
    for (uint32_t i = path.nodes.count; i-- > 0;) {
        const Node *node = path.nodes.items[i];
        const Instr *instr = node->instr;
        if (node->kind == NODE_AFTER_EXIT || node->kind == NODE_NEXT_ROUND) {
            passed = passed && lies_within(instr, passed->instr) ? passed : node;
        } else if (node->kind == NODE_TEST) {
            CauseKind kind = relation_to(instr, passed);
            const Instr *loop = passed && kind == CAUSE_NEXT_ROUND ? passed->instr : NULL;
            add_cause(search, finding,
                      (Cause){.kind = kind, .instr = instr, .loop = loop, .point = point});
            passed = NULL;
        } else if (node->kind == NODE_BINDING || node->kind == NODE_ASSIGNMENT) {
            add_cause(search, finding,
                      (Cause){.kind = node->kind == NODE_BINDING ? CAUSE_BINDING : CAUSE_ASSIGNMENT,
                              .instr = instr});
            point = instr;
        } else if (node->kind == NODE_RESULT ||
                   (node->kind == NODE_SOURCE && instr->kind == INSTR_CALL)) {
            add_cause(search, finding, (Cause){.kind = CAUSE_RESULT, .instr = instr});
            if (node->kind == NODE_SOURCE)
                follow(search, finding, NULL,
                       build_graph(search->analysis, instr->callee, &search->scratch)
                           .results[node->slot],
                       wanted);
        } else if (node->kind == NODE_SOURCE && instr->kind == INSTR_REFERENCE) {
            follow(search, finding, NULL, left_in(search, instr), wanted);
        } else if (node->kind == NODE_SOURCE) {
            add_cause(search, finding, (Cause){.kind = CAUSE_SOURCE, .instr = instr});
        }
    }
}

// Adds the causes from the operation behind REQUIREMENT as far as WANTED, in its own function.
static void explain(Search *search, Finding *finding, const Graph *graph,
                    const Requirement *requirement, Reach wanted) {
    const Instr *instr = requirement->instr;
    if (is_about_control(requirement) && wanted != REACH_CALL_SITE)
        finding->non_uniform = locate_non_uniform(graph, instr, wanted);
    if (instr->kind != INSTR_CALL) {
        finding->operation = instr;
        finding->of_operands = requirement->of_operands;
        follow(search, finding, instr, requirement->node, wanted);
        return;
    }
    PUSH(search->arena, finding->calls, instr);
    Graph callee = build_graph(search->analysis, instr->callee, &search->scratch);
    const Requirement *inner = callee.requirements.items;
    while (inner->rule != requirement->rule || inner->severity != requirement->severity ||
           !(inner->node->reach & requirement->through))
        inner++;
    explain(search, finding, &callee, inner, requirement->through);
    if (requirement->through != REACH_CALL_SITE) {
        int parameter = __builtin_ctzll(requirement->through) - __builtin_ctzll(REACH_PARAMETER(0));
        add_cause(search, finding,
                  (Cause){.kind = CAUSE_PARAMETER,
                          .instr = instr,
                          .parameter = instr->callee->locals.items[parameter]});
    }
    follow(search, finding, instr, requirement->node, wanted);
}

static void report(Search *search, const Graph *graph, const Requirement *requirement) {
    Arena *arena = search->arena;
    Finding *finding = NEW(arena, Finding);
    *finding = (Finding){.rule = requirement->rule,
                         .severity = requirement->severity,
                         .stage = search->analysis->stage,
                         .shader = search->shader->form};
    for (uint32_t i = 0; i < search->calls.count; i++)
        PUSH(arena, finding->calls, search->calls.items[i]);
    explain(search, finding, graph, requirement, source_of(requirement->rule));
    describe_finding(finding, search->diagnostics);
    search->found += 1 + graph->function->instr_count / INSTRUCTIONS_A_FINDING;
}

static bool is_worth_searching(Search *search, const Function *function) {
    bool fails = false;
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        fails |= summary_fails(callee_summary(search->analysis, function), rule, search->severity);
    for (uint32_t i = 0; fails && i < search->searched.count; i++)
        fails = search->searched.items[i] != function;
    return fails && search->found < LIMIT_FINDINGS;
}

static void search_function(Search *search, const Function *function) {
    if (!is_worth_searching(search, function))
        return;
    PUSH(&search->scratch, search->searched, function);
    Graph graph = build_graph(search->analysis, function, &search->scratch);
    const Requirement *last = NULL;
    for (uint32_t i = 0; i < graph.requirements.count && search->found < LIMIT_FINDINGS; i++) {
        const Requirement *requirement = &graph.requirements.items[i];
        if (requirement->severity != search->severity ||
            !(requirement->node->reach & source_of(requirement->rule)))
            continue;
        // One finding is enough for a form, though its control flow and its operands both differ.
        if (!last || last->instr != requirement->instr || last->rule != requirement->rule)
            report(search, &graph, requirement);
        last = requirement;
    }
    for (uint32_t i = 0; i < function->facts.calls.count; i++) {
        PUSH(&search->scratch, search->calls, function->facts.calls.items[i]);
        search_function(search, function->facts.calls.items[i]->callee);
        search->calls.count--;
    }
}

void report_findings(const Analysis *analysis, const Shader *shader, Severity least,
                     Diagnostics *diagnostics) {
    for (Severity severity = SEVERITY_ERROR; severity <= least; severity++) {
        Search search = {.analysis = analysis,
                         .shader = shader,
                         .diagnostics = diagnostics,
                         .severity = severity,
                         .arena = &diagnostics->arena};
        search_function(&search, shader->entry);
        arena_free(&search.scratch);
    }
}

Finding trace(const Analysis *analysis, Node *start, Reach wanted, Arena *arena) {
    Search search = {.analysis = analysis, .arena = arena};
    Finding finding = {.stage = analysis->stage};
    follow(&search, &finding, NULL, start, wanted);
    arena_free(&search.scratch);
    return finding;
}
