// One walk lists the instructions. A second goes backwards, so that when it meets a value it knows
// where each use will be written, and what happens between here and there.
#include "backend/printer/schedule.h"

#include "analysis/effects.h"
#include "ir/walk.h"

enum { DEEPEST_EXPRESSION = 12, NEVER = INT32_MAX };

typedef struct Scheduler {
    Arena *arena;
    Schedule **schedules, *schedule;
    RepeatsOperands *repeats_operands;
    uint32_t next_effect_time, next_construct_time;
} Scheduler;

static Local *local_of(const Scheduler *s, const Instr *instr) {
    if ((instr->kind != INSTR_DECLARE && !has_place(instr)) || !is_local(instr->variable))
        return NULL;
    return &s->schedule->locals[instr->variable->id];
}

static void summarise(const Scheduler *s, const Placement *placement) {
    const Instr *instr = placement->instr;
    Schedule *schedule = s->schedule;
    if (instr->kind == INSTR_OPERATION)
        schedule->uses[instr->op] = true;
    for (Op op = 0; instr->kind == INSTR_CALL && op < OP_COUNT; op++)
        schedule->uses[op] |= s->schedules[instr->callee->id]->uses[op];
    Local *local = local_of(s, instr);
    if (!local)
        return;
    local->loads += is_read(instr);
    local->stores += is_assignment(instr);
    local->last_mention_time = placement->time;
    local->next_store_time = NEVER;
    if (instr->kind == INSTR_DECLARE)
        local->declaration = placement;
}

static const Instr *inner_region(const Walk *walk) {
    const WalkFrame *frame = &walk->around.items[walk->around.count - 1];
    return frame->is_past_body ? frame->construct->construct->otherwise
                               : frame->construct->construct->body;
}

static void list_instrs(const Scheduler *s, const Function *function) {
    for (Walk walk = walk_region(&function->body, s->arena); walk_on(&walk);) {
        const Instr *instr = walk.instr;
        Placement *placement = &s->schedule->placements[instr->id];
        PUSH(s->arena, s->schedule->order, placement);
        *placement = (Placement){
            .instr = instr,
            .region = walk.around.count ? inner_region(&walk) : function->body,
            .time = instr->id + 1,
            .end_time = (is_construct(instr) ? instr->construct->last_id : instr->id) + 1};
        summarise(s, placement);
    }
}

// Whether it gives the same at its last use as it does here.
static bool keeps(const Scheduler *s, const Placement *placement) {
    const Local *local = local_of(s, placement->instr);
    Effects effects = instr_effects(placement->instr);
    // A use inside a loop comes round again, after the stores that follow it.
    uint32_t until = placement->used_elsewhere ? NEVER : placement->last_use_time;
    if (effects & EFFECT_NEEDS_NEIGHBOURS &&
        (placement->may_be_skipped || s->next_construct_time < until))
        return false;
    if (effects & EFFECT_READS_MEMORY && s->next_effect_time < until)
        return false;
    return !local || local->next_store_time >= until;
}

// A variable, or a fixed part of one, costs no more to read again than a name for it would.
static bool is_mention(const Instr *instr) {
    if (instr->kind == INSTR_OPERATION)
        return operations[instr->op].spirv_builtin != 0;
    if (instr->kind != INSTR_LOAD || instr_effects(instr) & EFFECT_READS_MEMORY)
        return false;
    for (uint32_t i = 0; i < instr->path_length; i++)
        if (!is_constant(instr->operands[i]))
            return false;
    return true;
}

// An effect may join the statement that follows, if that does nothing else first.
static bool joins_next(const Scheduler *s, const Placement *placement) {
    const Instr *next = placement->instr->next;
    if (placement->uses != 1 || placement->user->instr != next || next->operand_count != 1)
        return false;
    return !s->repeats_operands(placement->instr) &&
           (next->kind == INSTR_DECLARE || next->kind == INSTR_STORE || next->kind == INSTR_IF ||
            next->kind == INSTR_RETURN);
}

static Treatment choose(const Scheduler *s, const Placement *placement) {
    const Instr *instr = placement->instr;
    if (instr->kind == INSTR_DECLARE && local_of(s, instr)->destination)
        return TREAT_DROP;
    if (is_statement(instr))
        return TREAT_STATEMENT;
    if (instr->kind == INSTR_REFERENCE)
        return TREAT_INLINE;
    if (is_observable(instr))
        return joins_next(s, placement) ? TREAT_INLINE : TREAT_STATEMENT;
    if (!placement->uses)
        return instr->type ? TREAT_DROP : TREAT_STATEMENT;
    // GLSL can say that it is precise only of the variable in which it ends up.
    if (instr->is_precise && !placement->user->instr->is_precise)
        return TREAT_STATEMENT;
    bool folds =
        placement->uses == 1 && !placement->used_elsewhere && placement->depth < DEEPEST_EXPRESSION;
    return (folds || is_mention(instr)) && keeps(s, placement) ? TREAT_INLINE : TREAT_STATEMENT;
}

static void use_operands(const Scheduler *s, const Placement *user) {
    const Instr *instr = user->instr;
    bool moves = user->treatment == TREAT_INLINE && !is_observable(instr);
    bool is_lazy = instr->kind == INSTR_OPERATION &&
                   (instr->op == OP_BOTH || instr->op == OP_EITHER || instr->op == OP_SELECT);
    uint32_t time = moves ? user->last_use_time : user->time;
    for (uint32_t i = 0; i < instr->operand_count; i++) {
        if (is_constant(instr->operands[i]))
            continue;
        Placement *placement = &s->schedule->placements[instr->operands[i]->id];
        placement->uses += s->repeats_operands(instr) ? 2 : 1;
        placement->user = user;
        placement->depth = moves ? user->depth + 1 : 0;
        placement->last_use_time =
            time > placement->last_use_time ? time : placement->last_use_time;
        placement->used_elsewhere |= placement->region != user->region;
        placement->may_be_skipped |= (moves && user->may_be_skipped) || (is_lazy && i > 0);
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
static bool carries_arms(const Placement *load, const Local *local) {
    const Instr *declare = local->declaration->instr, *branch = declare->next;
    return !declare->operand_count && branch->kind == INSTR_IF && branch->next == load->instr &&
           local->stores == final_stores(branch->construct->body, declare->variable) +
                                final_stores(branch->construct->otherwise, declare->variable);
}

// Anywhere but at a function's end, a return from an arm would cost WGSL its uniform control flow.
static bool is_destination(const Scheduler *s, const Placement *user) {
    if (user->instr->kind == INSTR_RETURN)
        return user->instr->operand_count == 1 &&
               user->region == s->schedule->order.items[0]->instr;
    return user->instr->kind == INSTR_STORE && !user->instr->path_length &&
           local_of(s, user->instr);
}

// The value of an IF or a loop arrives in a temporary, which is often not needed.
static void bypass_temporary(const Scheduler *s, const Placement *load, Local *local) {
    if (load->instr->variable->name || load->instr->path_length || load->uses != 1 ||
        local->loads != 1 || local->next_store_time != NEVER || !local->declaration)
        return;
    const Instr *user = load->user->instr;
    if (user->kind == INSTR_DECLARE && local->declaration->region == load->user->region) {
        local->heir = user->variable;
    } else if (user == load->instr->next && is_destination(s, load->user) &&
               carries_arms(load, local)) {
        local->destination = user;
        s->schedule->placements[user->id].treatment = TREAT_DROP;
    }
}

static void decide(Scheduler *s, Placement *placement) {
    const Instr *instr = placement->instr;
    placement->treatment = choose(s, placement);
    if (placement->treatment == TREAT_DROP)
        return;
    use_operands(s, placement);
    Local *local = local_of(s, instr);
    if (local && is_assignment(instr))
        local->next_store_time = placement->time;
    if (local && instr->kind == INSTR_LOAD && placement->treatment == TREAT_INLINE) {
        bypass_temporary(s, placement, local);
        if (placement->last_use_time > local->last_mention_time)
            local->last_mention_time = placement->last_use_time;
    }
    if (is_observable(instr))
        s->next_effect_time = placement->time;
    if (is_construct(instr))
        s->next_construct_time = placement->time;
}

Schedule **schedule_shader(const Shader *shader, uint32_t function_count,
                           RepeatsOperands *repeats_operands, Arena *arena) {
    Schedule **schedules = NEW_ARRAY(arena, Schedule *, function_count);
    for (uint32_t i = 0; i < shader->functions.count; i++) {
        const Function *function = shader->functions.items[i];
        Schedule *schedule = schedules[function->id] = NEW(arena, Schedule);
        schedule->placements = NEW_ARRAY(arena, Placement, function->instr_count + 1);
        schedule->locals = NEW_ARRAY(arena, Local, function->locals.count);
        Scheduler scheduler = {arena, schedules, schedule, repeats_operands, NEVER, NEVER};
        list_instrs(&scheduler, function);
        for (uint32_t left = schedule->order.count; left > 0; left--)
            decide(&scheduler, schedule->order.items[left - 1]);
    }
    return schedules;
}
