// One walk lists the instructions. A second goes backwards, so that when it meets a value it knows
// where each use will be written, and what happens between here and there.
#include "text/plan.h"

enum { DEEPEST_EXPRESSION = 12, NEVER = INT32_MAX };

typedef struct Planner {
    Arena *arena;
    Plan **plans, *plan;
    Spreads *spreads;
    uint32_t next_effect_time, next_construct_time;
} Planner;

static bool is_memory(const Variable *variable) {
    return variable->storage == STORAGE_BUFFER || variable->storage == STORAGE_SHARED;
}

static Traits traits_of(const Planner *p, const Instr *instr) {
    switch (instr->kind) {
    case INSTR_CALL: return p->plans[instr->callee->id]->traits;
    case INSTR_LOAD: return (Traits){.reads_memory = is_memory(instr->variable)};
    case INSTR_STORE: return (Traits){.has_effect = is_global(instr->variable)};
    case INSTR_OPERATION:
        return (Traits){.has_effect = operations[instr->op].effect,
                        .reads_memory = instr->op == OP_IMAGE_LOAD,
                        .needs_neighbours = instr_rule(instr, CLSL_STAGE_FRAGMENT) != RULE_NONE};
    default: return (Traits){0};
    }
}

static Local *local_of(const Planner *p, const Instr *instr) {
    bool has_place =
        instr->kind == INSTR_DECLARE || instr->kind == INSTR_LOAD || instr->kind == INSTR_STORE;
    if (!has_place || instr->variable->storage != STORAGE_LOCAL)
        return NULL;
    return &p->plan->locals[instr->variable->id];
}

static void summarise(const Planner *p, const Step *step) {
    const Instr *instr = step->instr;
    Plan *plan = p->plan;
    Traits traits = traits_of(p, instr);
    plan->traits.has_effect |= traits.has_effect;
    plan->traits.reads_memory |= traits.reads_memory;
    plan->traits.needs_neighbours |= traits.needs_neighbours;
    if (instr->kind == INSTR_OPERATION)
        plan->uses[instr->op] = true;
    for (Op op = 0; instr->kind == INSTR_CALL && op < OP_COUNT; op++)
        plan->uses[op] |= p->plans[instr->callee->id]->uses[op];
    Local *local = local_of(p, instr);
    if (!local)
        return;
    local->loads += instr->kind == INSTR_LOAD;
    local->stores += instr->kind == INSTR_STORE;
    local->last_mention_time = step->time;
    local->next_store_time = NEVER;
    if (instr->kind == INSTR_DECLARE)
        local->declaration = step;
}

static void list_region(const Planner *p, const Instr *region) {
    for (const Instr *instr = region; instr; instr = instr->next) {
        Step *step = &p->plan->steps[instr->id];
        PUSH(p->arena, p->plan->order, step);
        *step = (Step){.instr = instr, .region = region, .time = p->plan->order.count};
        summarise(p, step);
        if (is_construct(instr)) {
            list_region(p, instr->construct->body);
            list_region(p, instr->construct->otherwise);
        }
        step->end_time = p->plan->order.count;
    }
}

// Whether it gives the same at its last use as it does here.
static bool keeps(const Planner *p, const Step *step) {
    const Local *local = local_of(p, step->instr);
    Traits traits = traits_of(p, step->instr);
    // A use inside a loop comes round again, after the stores that follow it.
    uint32_t until = step->used_elsewhere ? NEVER : step->last_use_time;
    if (traits.needs_neighbours && (step->may_be_skipped || p->next_construct_time < until))
        return false;
    if (traits.reads_memory && p->next_effect_time < until)
        return false;
    return !local || local->next_store_time >= until;
}

// A variable, or a fixed part of one, costs no more to read again than a name for it would.
static bool is_mention(const Instr *instr) {
    if (instr->kind == INSTR_OPERATION)
        return operations[instr->op].spirv_builtin != 0;
    if (instr->kind != INSTR_LOAD || is_memory(instr->variable))
        return false;
    for (uint32_t i = 0; i < instr->path_length; i++)
        if (!is_constant(instr->operands[i]))
            return false;
    return true;
}

// An effect may join the statement that follows, if that does nothing else first.
static bool joins_next(const Planner *p, const Step *step) {
    const Instr *next = step->instr->next;
    if (step->uses != 1 || step->user->instr != next || next->operand_count != 1)
        return false;
    return !p->spreads(step->instr) && (next->kind == INSTR_DECLARE || next->kind == INSTR_STORE ||
                                        next->kind == INSTR_IF || next->kind == INSTR_RETURN);
}

static Treatment choose(const Planner *p, const Step *step) {
    const Instr *instr = step->instr;
    if (instr->kind == INSTR_DECLARE && local_of(p, instr)->destination)
        return TREAT_DROP;
    if (instr->kind > INSTR_CALL && instr->kind != INSTR_LOAD)
        return TREAT_STATEMENT;
    if (traits_of(p, instr).has_effect)
        return joins_next(p, step) ? TREAT_INLINE : TREAT_STATEMENT;
    if (!step->uses)
        return instr->type ? TREAT_DROP : TREAT_STATEMENT;
    bool folds = step->uses == 1 && !step->used_elsewhere && step->depth < DEEPEST_EXPRESSION;
    return (folds || is_mention(instr)) && keeps(p, step) ? TREAT_INLINE : TREAT_STATEMENT;
}

static void use_operands(const Planner *p, const Step *user) {
    const Instr *instr = user->instr;
    bool moves = user->treatment == TREAT_INLINE && !traits_of(p, instr).has_effect;
    bool is_lazy = instr->kind == INSTR_OPERATION &&
                   (instr->op == OP_BOTH || instr->op == OP_EITHER || instr->op == OP_SELECT);
    uint32_t time = moves ? user->last_use_time : user->time;
    for (uint32_t i = 0; i < instr->operand_count; i++) {
        if (is_constant(instr->operands[i]))
            continue;
        Step *step = &p->plan->steps[instr->operands[i]->id];
        step->uses += p->spreads(instr) ? 2 : 1;
        step->user = user;
        step->depth = moves ? user->depth + 1 : 0;
        step->last_use_time = time > step->last_use_time ? time : step->last_use_time;
        step->used_elsewhere |= step->region != user->region;
        step->may_be_skipped |= (moves && user->may_be_skipped) || (is_lazy && i > 0);
    }
}

static uint32_t final_stores(const Instr *region, const Variable *variable) {
    const Instr *last = last_of(region);
    if (last && last->kind == INSTR_IF)
        return final_stores(last->construct->body, variable) +
               final_stores(last->construct->otherwise, variable);
    return last && last->kind == INSTR_STORE && last->variable == variable && !last->path_length;
}

// Whether a temporary is declared, set at the end of each arm of an IF, and then loaded at once.
static bool carries_arms(const Step *load, const Local *local) {
    const Instr *declare = local->declaration->instr, *branch = declare->next;
    return !declare->operand_count && branch->kind == INSTR_IF && branch->next == load->instr &&
           local->stores == final_stores(branch->construct->body, declare->variable) +
                                final_stores(branch->construct->otherwise, declare->variable);
}

// Anywhere but at a function's end, a return from an arm would cost WGSL its uniform control flow.
static bool is_destination(const Planner *p, const Step *user) {
    if (user->instr->kind == INSTR_RETURN)
        return user->instr->operand_count == 1 && user->region == p->plan->order.items[0]->instr;
    return user->instr->kind == INSTR_STORE && !user->instr->path_length &&
           local_of(p, user->instr);
}

// The value of an IF or a loop arrives in a temporary, which is often not needed.
static void bypass_temporary(const Planner *p, const Step *load, Local *local) {
    if (load->instr->variable->name || load->instr->path_length || load->uses != 1 ||
        local->loads != 1 || local->next_store_time != NEVER || !local->declaration)
        return;
    const Instr *user = load->user->instr;
    if (user->kind == INSTR_DECLARE && local->declaration->region == load->user->region) {
        local->heir = user->variable;
    } else if (user == load->instr->next && is_destination(p, load->user) &&
               carries_arms(load, local)) {
        local->destination = user;
        p->plan->steps[user->id].treatment = TREAT_DROP;
    }
}

static void decide(Planner *p, Step *step) {
    const Instr *instr = step->instr;
    step->treatment = choose(p, step);
    if (step->treatment == TREAT_DROP)
        return;
    use_operands(p, step);
    Local *local = local_of(p, instr);
    if (local && instr->kind == INSTR_STORE)
        local->next_store_time = step->time;
    if (local && instr->kind == INSTR_LOAD && step->treatment == TREAT_INLINE) {
        bypass_temporary(p, step, local);
        if (step->last_use_time > local->last_mention_time)
            local->last_mention_time = step->last_use_time;
    }
    if (traits_of(p, instr).has_effect)
        p->next_effect_time = step->time;
    if (is_construct(instr))
        p->next_construct_time = step->time;
}

Plan **plan_shader(const Shader *shader, uint32_t function_count, Spreads *spreads, Arena *arena) {
    Plan **plans = NEW_ARRAY(arena, Plan *, function_count);
    for (uint32_t i = 0; i < shader->functions.count; i++) {
        const Function *function = shader->functions.items[i];
        Plan *plan = plans[function->id] = NEW(arena, Plan);
        plan->steps = NEW_ARRAY(arena, Step, function->instr_count + 1);
        plan->locals = NEW_ARRAY(arena, Local, function->locals.count);
        Planner planner = {arena, plans, plan, spreads, NEVER, NEVER};
        list_region(&planner, function->body);
        for (uint32_t left = plan->order.count; left > 0; left--)
            decide(&planner, plan->order.items[left - 1]);
    }
    return plans;
}
