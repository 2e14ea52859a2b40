// DERIVATIVE, GRADIENT and JACOBIAN. The stretch from an OP_SEED to its last OP_TANGENT is
// differentiated where it lies, so the function runs once. Inner stretches go first and leave
// ordinary code, so an outer one can never take their tangents for its own.
#include "ir/walk.h"
#include "passes/derivatives/editor.h"

// Those that were unused have been removed, so there may be none.
static const Instr *last_tangent(const Instr *seed) {
    const Instr *last = seed;
    for (const Instr *instr = seed; instr; instr = instr->next)
        if (instr->op == OP_TANGENT && instr->operands[1] == seed)
            last = instr;
    return last;
}

// Marks the ends of the stretch, and gives by Variable.id whether a local is declared inside it.
static const bool *survey_stretch(Editor *e, Instr **link, const Instr *last) {
    bool *is_inside = NEW_ARRAY(&e->scratch, bool, e->ir.function->locals.count);
    e->activities[flow_node(e->flow, *link)->index].is_varied = true;
    Walk walk = walk_region(link, &e->scratch);
    while (walk.instr != last && walk_on(&walk)) {
        const Instr *instr = walk.instr;
        if (instr->kind == INSTR_DECLARE)
            is_inside[instr->variable->id] = true;
        if (instr->op == OP_TANGENT && flow_node(e->flow, instr->operands[0]))
            e->activities[flow_node(e->flow, instr->operands[0])->index].demand = DEMAND_FOR_VALUE;
    }
    return is_inside;
}

static void know_callees(Differentiator *d, Instr **link, const Instr *last, Arena *scratch) {
    Walk walk = walk_region(link, scratch);
    while (walk.instr != last && walk_on(&walk))
        if (walk.instr->kind == INSTR_CALL)
            flow_of(d, walk.instr->callee);
}

// What the function finds in variables from outside is constant, whatever an earlier run left.
static void start_tangents(Editor *e, const bool *is_inside, uint32_t local_count) {
    for (uint32_t i = 0; i < local_count; i++)
        if (e->locals[i] && !is_inside[i])
            declare_zero(e, e->locals[i]);
    for (uint32_t i = 0; i < e->perturbation->shared.count; i++) {
        TangentVariables privates = e->perturbation->shared.items[i].tangents;
        for (uint32_t k = 0; k < e->perturbation->directions; k++)
            store(&e->ir, privates[k], zero(&e->ir, privates[k]->type));
    }
}

static void differentiate_seed(Differentiator *d, Function *function, Instr **link) {
    Instr *seed = *link;
    const Instr *last = last_tangent(seed);
    uint32_t local_count = function->locals.count;
    Perturbation *perturbation = NEW(&d->scratch, Perturbation);
    *perturbation = (Perturbation){.directions = seed->operand_count - 1, .form = seed->site.form};
    Editor *e = start_editor(d, function, perturbation);
    know_callees(d, link, last, &e->scratch);
    use_flow(e, stretch_flow(function, seed, last, d->flows.items, &e->scratch));
    const bool *is_inside = survey_stretch(e, link, last);
    find_active(e);
    e->tangents[seed->id] = &seed->operands[1];
    if (last != seed)
        propagate(e, &seed->next, last);
    move_before(&e->ir, link);
    start_tangents(e, is_inside, local_count);
    replace(e, seed, seed->operands[0]);
    finish_editor(e);
}

void differentiate_seeds(Differentiator *d, Function *function) {
    LIST(Instr **) links = {0};
    for (Walk walk = walk_region(&function->body, &d->scratch); walk_on(&walk);)
        if (walk.instr->op == OP_SEED)
            PUSH(&d->scratch, links, walk.link);
    while (links.count && within_limit(d, (*links.items[links.count - 1])->site.form))
        differentiate_seed(d, function, links.items[--links.count]);
}
