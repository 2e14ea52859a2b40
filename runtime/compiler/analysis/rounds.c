// A loop is bounded by a counter: a variable that one instruction steps by a fixed amount in every
// round, and that is tested against a limit. Where it starts and ends comes from intervals, which
// start at constants and follow arithmetic, arguments, and variables that are never assigned.
#include "analysis/rounds.h"

#include "ir/builder.h"
#include "ir/walk.h"

#include <math.h>

enum {
    HELPER_ROUNDS = 33, // a built-in's loop goes through the bits of an integer
    DEEPEST_INTERVAL = 8,
    MOST_VISITS = 1 << 20 // since each call is looked at anew
};

typedef struct Interval {
    double low, high;
} Interval;

static const Interval ANYTHING = {-INFINITY, INFINITY};

typedef struct Local {
    Interval first, now;
    uint32_t stores;
} Local;

typedef struct Frame {
    const Function *function;
    Local *locals; // by Variable.id
    Arena *scratch;
    uint32_t *visits;
} Frame;

static Local *whole_local(const Frame *f, const Instr *instr, InstrKind kind) {
    return instr->kind == kind && is_local(instr->variable) && !instr->path_length
               ? &f->locals[instr->variable->id]
               : NULL;
}

static Interval operation_interval(Op op, const Interval in[3]) {
    Interval a = in[0], b = in[1];
    switch (op) {
    case OP_CONVERT: return (Interval){floor(a.low), ceil(a.high)};
    case OP_NEGATE: return (Interval){-a.high, -a.low};
    case OP_ADD: return (Interval){a.low + b.low, a.high + b.high};
    case OP_SUBTRACT: return (Interval){a.low - b.high, a.high - b.low};
    case OP_MULTIPLY:
        return a.low >= 0 && b.low >= 0 ? (Interval){a.low * b.low, a.high * b.high} : ANYTHING;
    case OP_MIN: return (Interval){fmin(a.low, b.low), fmin(a.high, b.high)};
    case OP_MAX: return (Interval){fmax(a.low, b.low), fmax(a.high, b.high)};
    case OP_CLAMP: return (Interval){b.low, in[2].high};
    case OP_LOGAND: return b.low >= 0 ? (Interval){0, b.high} : ANYTHING;
    default: return ANYTHING;
    }
}

static Interval whole_type(const Type *type) {
    if (type->scalar == CLSL_FLOAT)
        return ANYTHING;
    return type->scalar == CLSL_INT ? (Interval){INT32_MIN, INT32_MAX} : (Interval){0, UINT32_MAX};
}

static Interval interval_within(const Frame *f, const Instr *value, int depth) {
    double number;
    if (!value->type || value->type->kind != TYPE_SCALAR)
        return ANYTHING;
    if (evaluate_scalar(value, 0, &number))
        return (Interval){number, number};
    Interval found = ANYTHING, in[3] = {0}, all = whole_type(value->type);
    if (whole_local(f, value, INSTR_LOAD))
        found = whole_local(f, value, INSTR_LOAD)->now;
    if (value->kind == INSTR_OPERATION && value->operand_count <= 3 && depth < DEEPEST_INTERVAL) {
        for (uint32_t i = 0; i < value->operand_count; i++)
            in[i] = interval_within(f, value->operands[i], depth + 1);
        found = operation_interval(value->op, in);
    }
    // What does not fit has wrapped.
    return found.low >= all.low && found.high <= all.high ? found : all;
}

static Interval interval_of(const Frame *f, const Instr *value) {
    return interval_within(f, value, 0);
}

// The least that each round adds to COUNTER, or if it is negative the least that it takes; else 0.
static double least_step(const Frame *f, const Instr *loop, const Local *counter) {
    if (counter->stores != 1)
        return 0;
    const Instr *store = loop->construct->body;
    while (store && whole_local(f, store, INSTR_STORE) != counter)
        store = store->next;
    const Instr *next = store ? store->operands[0] : NULL;
    if (!next || next->kind != INSTR_OPERATION || (next->op != OP_ADD && next->op != OP_SUBTRACT) ||
        whole_local(f, next->operands[0], INSTR_LOAD) != counter)
        return 0;
    Interval step = interval_of(f, next->operands[1]);
    double least = step.low > 0 ? step.low : step.high < 0 ? step.high : 0;
    return next->op == OP_ADD ? least : -least;
}

// Of a loop that ends when TEST is OUTCOME. This also gives the counter its interval.
static double rounds_until(const Frame *f, const Instr *loop, const Instr *test, bool outcome) {
    Op op = test->kind == INSTR_OPERATION ? test->op : OP_NONE;
    if (op == OP_NOT)
        return rounds_until(f, loop, test->operands[0], !outcome);
    bool is_above = op == OP_GREATER || op == OP_GREATER_EQUAL;
    if (!is_above && op != OP_LESS && op != OP_LESS_EQUAL)
        return INFINITY;
    const Instr *counted = test->operands[0];
    if (counted->kind == INSTR_OPERATION && counted->op == OP_CONVERT &&
        counted->type->scalar == CLSL_FLOAT)
        counted = counted->operands[0];
    Local *counter = whole_local(f, counted, INSTR_LOAD);
    double step = counter ? least_step(f, loop, counter) : 0;
    if (!counter || step == 0 || (step > 0) != (is_above == outcome))
        return INFINITY;
    Interval limit = interval_of(f, test->operands[1]), first = counter->first;
    double distance = step > 0 ? limit.high - first.low : first.high - limit.low;
    double rounds = fmax(floor(distance / fabs(step)), 0) + 2;
    // Another test may have confined it further.
    double low = step > 0 ? first.low : fmin(first.low, limit.low + step);
    double high = step > 0 ? fmax(first.high, limit.high + step) : first.high;
    counter->now = (Interval){fmax(counter->now.low, low), fmin(counter->now.high, high)};
    return rounds;
}

static bool jumps(const Instr *region) {
    return region && is_jump(last_of(region));
}

static double rounds_of(const Frame *f, const Instr *loop) {
    double least = f->function->is_helper ? HELPER_ROUNDS : INFINITY;
    for (const Instr *instr = loop->construct->body; instr; instr = instr->next)
        if (instr->kind == INSTR_IF &&
            (jumps(instr->construct->body) || jumps(instr->construct->otherwise)))
            least = fmin(least,
                         rounds_until(f, loop, instr->operands[0], jumps(instr->construct->body)));
    return least;
}

static double rounds_in_region(const Frame *f, const Instr *instr);

// CALL is null for the outermost function.
static double rounds_in_function(const Frame *caller, const Function *function, const Instr *call) {
    Frame f = {function, NEW_ARRAY(caller->scratch, Local, function->locals.count), caller->scratch,
               caller->visits};
    for (Walk walk = walk_region(&function->body, f.scratch); walk_on(&walk); ++*f.visits)
        if (is_assignment(walk.instr) && is_local(walk.instr->variable))
            f.locals[walk.instr->variable->id].stores++;
    if (*f.visits > MOST_VISITS)
        return INFINITY;
    for (uint32_t i = 0; i < function->locals.count; i++) {
        Local *local = &f.locals[i];
        local->first = call && i < function->parameter_count
                           ? interval_of(caller, call->operands[i])
                           : ANYTHING;
        local->now = local->stores ? ANYTHING : local->first;
    }
    return rounds_in_region(&f, function->body);
}

static double rounds_in_instr(const Frame *f, const Instr *instr) {
    Local *declared = instr->operand_count ? whole_local(f, instr, INSTR_DECLARE) : NULL;
    if (declared) {
        declared->first = interval_of(f, instr->operands[0]);
        declared->now = declared->stores ? ANYTHING : declared->first;
    }
    if (instr->kind == INSTR_CALL)
        return rounds_in_function(f, instr->callee, instr);
    if (!is_construct(instr))
        return 0;
    double times = instr->kind == INSTR_LOOP ? rounds_of(f, instr) : 1;
    // Invocations that run side by side take both arms. A block is written as a loop.
    return times * ((instr->kind != INSTR_IF) + rounds_in_region(f, instr->construct->body) +
                    rounds_in_region(f, instr->construct->otherwise));
}

static double rounds_in_region(const Frame *f, const Instr *instr) {
    double total = 0;
    for (; instr && isfinite(total); instr = instr->next)
        total += rounds_in_instr(f, instr);
    return total;
}

double most_rounds(const Function *function, Arena *scratch) {
    uint32_t visits = 0;
    return rounds_in_function(&(Frame){.scratch = scratch, .visits = &visits}, function, NULL);
}
