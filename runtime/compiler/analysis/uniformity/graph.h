// A function's uniformity graph. An edge runs from a node to what it depends on; a node stands for
// a value, or for control flow at some point. Whatever depends on nothing has no node.
#ifndef CLSL_ANALYSIS_UNIFORMITY_GRAPH_H
#define CLSL_ANALYSIS_UNIFORMITY_GRAPH_H

#include "analysis/uniformity/uniformity.h"

#define REACH_SOURCE ((Reach)1)          // differs within a quad, a workgroup or a patch
#define REACH_SUBGROUP_SOURCE ((Reach)2) // differs within a subgroup
#define REACH_SOURCES (REACH_SOURCE | REACH_SUBGROUP_SOURCE)
#define REACH_CALL_SITE ((Reach)4) // control flow where the function was called
#define REACH_PARAMETER(index) ((Reach)8 << parameter_slot(index))

// Tangents may take a function past the limit. Those beyond it share a slot, which errs safely.
static inline uint32_t parameter_slot(uint32_t index) {
    return index < LIMIT_PARAMETERS ? index : LIMIT_PARAMETERS - 1;
}

typedef enum NodeKind {
    NODE_PLAIN,
    NODE_CALL_SITE,
    NODE_PARAMETER,
    NODE_SOURCE, // `instr` gives it; if that is a call, the source lies inside the callee
    NODE_TEST,
    NODE_AFTER_EXIT, // control after the construct `instr`, which something may have left
    NODE_NEXT_ROUND, // control at the end of a round of the loop `instr`
    NODE_BINDING,
    NODE_ASSIGNMENT,
    NODE_RESULT
} NodeKind;

typedef struct Node {
    NodeKind kind;
    bool queued;
    uint8_t slot; // of the callee's value, for a source inside a call
    Reach reach;  // all that it depends on, however indirectly
    const Instr *instr;
    struct Edge *dependencies, *dependents;
    struct Node *link; // for whoever is searching
} Node;

typedef struct Edge {
    Node *from, *to;
    struct Edge *next_dependency, *next_dependent;
} Edge;

// That `node` must be uniform, for the sake of an operation or of something that a callee does.
typedef struct Requirement {
    const Instr *instr;
    Node *node;
    Rule rule;
    Severity severity;
    Reach through; // of a call: the callee's call site, or one of its parameters
    bool of_operands;
} Requirement;

static inline bool is_about_control(const Requirement *requirement) {
    return !requirement->of_operands && requirement->through <= REACH_CALL_SITE;
}

typedef struct Graph {
    const Function *function;
    LIST(Requirement) requirements;
    Node *results[VALUE_SLOTS];
    Node **on_return; // by Variable.id, of each in-out parameter
    Node **values;    // by Instr.id: what it gives, declares or stores
    Node **controls;  // by Instr.id: control flow just before it
} Graph;

Graph build_graph(const Analysis *analysis, const Function *function, Arena *arena);

static inline Node *node_of(const Graph *graph, const Instr *value) {
    return is_constant(value) ? NULL : graph->values[value->id];
}

static inline bool reaches(const Node *node, Reach wanted) {
    return node && node->reach & wanted;
}

// Of an input or a global.
bool contents_may_differ(const Variable *variable, clsl_stage stage);

// Where INSTR stands, if whatever reaches DIFFERING may differ.
NonUniformUse locate_non_uniform(const Graph *graph, const Instr *instr, Reach differing);

// A finding with only a stage and the causes from START to what is WANTED, which it reaches.
Finding trace(const Analysis *analysis, Node *start, Reach wanted, Arena *arena);

static inline Reach source_of(Rule rule) {
    return rule == RULE_SUBGROUP ? REACH_SUBGROUP_SOURCE : REACH_SOURCE;
}

#endif
