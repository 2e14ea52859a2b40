// Activity analysis: which floats need a tangent. One does if it is varied, that is, it depends on
// what is being changed, and is also in demand, that is, a wanted derivative depends on it.
#ifndef CLSL_PASSES_DERIVATIVES_FLOW_H
#define CLSL_PASSES_DERIVATIVES_FLOW_H

#include "ir/ir.h"

// The ways by which change enters and leaves a function. Each parameter is one more, and after
// those so is each of its values.
typedef enum Port {
    PORT_PRIVATES,    // all of them as one, in and out
    PORT_SCREEN,      // in, from the fragment's inputs
    PORT_LEVELS,      // out, to the coordinates from which analytic levels of detail are found
    PORT_DERIVATIVES, // out, to the operands of analytic derivatives
    PORT_PARAMETERS
} Port;

// A value, a port, or what a variable holds between one assignment and the next.
typedef struct FlowNode {
    uint32_t index; // dense; a port's is its number
    const Variable *local;
    const Instr *loop; // throughout which it stands for `local`
    struct FlowEdge *sources, *users;
} FlowNode;

typedef struct Flow {
    const Function *function;
    LIST(FlowNode *) nodes;
    FlowNode **by_id; // what an instruction gives or assigns; null if that has no floats
    uint32_t port_count;
    bool **feeds;       // [out][in], by port; null where nothing goes out
    bool uses_privates; // that hold floats, itself or by a callee
} Flow;

// Least first.
typedef enum Demand { DEMAND_NONE, DEMAND_FOR_LEVEL, DEMAND_FOR_VALUE } Demand;

typedef struct Activity {
    bool is_varied;
    uint8_t demand;
} Activity;

// These have the flow of each callee, by Function.id, in CALLEES. A stretch is the part of a region
// from FIRST to LAST; it is no callee, so nothing `feeds`.
Flow *function_flow(const Function *function, Flow *const *callees, Arena *arena);
Flow *stretch_flow(const Function *function, const Instr *first, const Instr *last,
                   Flow *const *callees, Arena *arena);

// Completes ACTIVITIES, which are by FlowNode.index, from those that are set.
void spread_activity(const Flow *flow, Activity *activities, Arena *scratch);

static inline uint32_t first_result_port(const Function *function) {
    return PORT_PARAMETERS + function->parameter_count;
}

static inline bool is_active(Activity activity) {
    return activity.is_varied && activity.demand;
}

// A call with several values has a node for each, in a row, of which this is the first.
static inline FlowNode *flow_node(const Flow *flow, const Instr *value) {
    return is_constant(value) ? NULL : flow->by_id[value->id];
}

// What in its caller's flow stands for a port of a call, or null.
FlowNode *node_at_port(const Flow *flow, const Instr *call, uint32_t port);

// Whether a function's result is made of its several values, which are then followed apart.
static inline bool gathers_values(const Instr *result) {
    return result->kind == INSTR_CONSTRUCT && result->type->is_tuple;
}

// Whether it reads what the rasteriser makes differ smoothly from pixel to pixel.
bool is_interpolated(const Instr *instr);

#endif
