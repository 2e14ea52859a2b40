// Forward mode over one function or stretch. Each active value is followed by its tangents, and
// each active variable has a twin for each direction. Control flow is left as it is.
#include "ir/walk.h"
#include "passes/derivatives/editor.h"

void use_flow(Editor *e, const Flow *flow) {
    e->flow = flow;
    e->activities = NEW_ARRAY(&e->scratch, Activity, flow->nodes.count);
    e->d->steps += flow->nodes.count;
}

void find_active(Editor *e) {
    spread_activity(e->flow, e->activities, &e->scratch);
    for (uint32_t i = 0; i < e->flow->nodes.count; i++) {
        const Variable *local = e->flow->nodes.items[i]->local;
        if (local && is_active(e->activities[i]) && !e->locals[local->id])
            e->locals[local->id] = new_local_tangents(e, local);
    }
}

static void declare_as(Editor *e, Variable *variable, Instr *value) {
    emit(&e->ir, INSTR_DECLARE, NULL, &value, value != NULL)->variable = variable;
}

void declare_zero(Editor *e, TangentVariables variables) {
    for (uint32_t k = 0; k < e->perturbation->directions; k++)
        declare_as(e, variables[k], zero(&e->ir, variables[k]->type));
}

static void differentiate_declaration(Editor *e, const Instr *instr) {
    TangentVariables variables = e->locals[instr->variable->id];
    for (uint32_t k = 0; variables && k < e->perturbation->directions; k++)
        declare_as(e, variables[k],
                   instr->operand_count ? tangent_or_zero(e, instr->operands[0], k) : NULL);
}

static TangentVariables variables_at(Editor *e, const Instr *access) {
    return is_local(access->variable) ? e->locals[access->variable->id]
                                      : shared_tangents(e, access);
}

// A store of what does not change still clears the tangent of what was there.
static void differentiate_store(Editor *e, const Instr *instr, Activity activity) {
    bool is_kept = is_local(instr->variable) ? activity.demand : is_active(activity);
    TangentVariables variables = is_kept ? variables_at(e, instr) : NULL;
    for (uint32_t k = 0; variables && k < e->perturbation->directions; k++) {
        Instr *tangent = tangent_or_zero(e, instr->operands[instr->path_length], k);
        emit_at(&e->ir, INSTR_STORE, OP_NONE, NULL,
                (Address){variables[k], instr->operands, instr->path_length}, &tangent, 1);
    }
}

static Tangents load_tangents(Editor *e, const Instr *instr, TangentVariables variables) {
    Tangents tangents = new_tangents(e);
    for (uint32_t k = 0; k < e->perturbation->directions; k++)
        tangents[k] =
            emit_at(&e->ir, INSTR_LOAD, OP_NONE, instr->type,
                    (Address){variables[k], instr->operands, instr->path_length}, NULL, 0);
    return tangents;
}

static bool has_changing_operand(const Editor *e, const Instr *instr) {
    for (uint32_t i = 0; i < instr->operand_count; i++)
        if (tangents_of(e, instr->operands[i]))
            return true;
    return false;
}

// What only gathers or selects parts does the same to their tangents.
static Tangents rearrange(Editor *e, const Instr *instr) {
    Tangents tangents = new_tangents(e);
    Instr **parts = NEW_ARRAY(&e->scratch, Instr *, instr->operand_count);
    for (uint32_t k = 0; k < e->perturbation->directions; k++) {
        for (uint32_t i = 0; i < instr->operand_count; i++)
            parts[i] = tangent_or_zero(e, instr->operands[i], k);
        if (instr->kind == INSTR_CONSTRUCT)
            tangents[k] = construct(&e->ir, instr->type, parts, instr->operand_count);
        else if (instr->kind == INSTR_EXTRACT)
            tangents[k] = extract(&e->ir, parts[0], instr->index);
        else
            tangents[k] = swizzle(&e->ir, parts[0], instr->lanes, instr->type->count);
    }
    return tangents;
}

// Across the screen, a derivative is the same throughout its pixel, whoever takes it.
static void differentiate_derivative(Editor *e, const Instr *instr, Activity activity) {
    if (!e->perturbation->is_screen && !is_analytic(instr))
        refuse(e, instr,
               "It compares neighbouring fragments, each of which is differentiating on its own. "
               "Compute it outside the function.");
    else if (activity.demand == DEMAND_FOR_VALUE)
        warn_of_constant(e, instr);
}

static Tangents differentiate_operation(Editor *e, Instr *instr, Activity activity) {
    const Operation *row = &operations[instr->op];
    if (is_interpolated(instr))
        return load_tangents(e, instr, shared_tangents(e, instr));
    if (row->rule == RULE_DERIVATIVE && instr->op != OP_SAMPLE) {
        differentiate_derivative(e, instr, activity);
        return NULL;
    }
    if (!has_changing_operand(e, instr))
        return NULL;
    if (row->tangent)
        return apply_rule(e, instr, row->tangent);
    if (row->family == FAMILY_TEXTURE)
        return differentiate_read(e, instr);
    refuse(e, instr,
           row->rule == RULE_SUBGROUP
               ? "Its value comes from other invocations, each of which has directions of its own. "
                 "Apply it to the derivative instead, or to something that does not change."
               : "No rule is known for it.");
    return NULL;
}

static Tangents differentiate_value(Editor *e, Instr *instr, Activity activity) {
    switch (instr->kind) {
    case INSTR_LOAD: return load_tangents(e, instr, variables_at(e, instr));
    case INSTR_OPERATION: return differentiate_operation(e, instr, activity);
    default: return has_changing_operand(e, instr) ? rearrange(e, instr) : NULL;
    }
}

static void differentiate_instr(Editor *e, const Walk *walk) {
    Instr *instr = walk->instr;
    Activity activity = activity_of(e, flow_node(e->flow, instr));
    move_after(&e->ir, instr);
    if (instr->kind == INSTR_DECLARE)
        differentiate_declaration(e, instr);
    else if (instr->kind == INSTR_STORE)
        differentiate_store(e, instr, activity);
    else if (is_active(activity) && instr->kind != INSTR_CALL && instr->kind != INSTR_REFERENCE &&
             instr->op != OP_TANGENT)
        e->tangents[instr->id] = differentiate_value(e, instr, activity);

    move_before(&e->ir, walk->link);
    if (instr->kind == INSTR_CALL)
        differentiate_call(e, instr);
    else if (instr->kind == INSTR_RETURN)
        differentiate_return(e, instr);
    else if (instr->op == OP_TANGENT)
        replace(e, instr, tangent_or_zero(e, instr->operands[0], instr->operands[2]->bits));
    else if (e->perturbation->is_screen && is_analytic(instr))
        lower_analytic(e, instr);
}

void propagate(Editor *e, Instr **link, const Instr *last) {
    for (Walk walk = walk_region(link, &e->scratch); !e->d->has_failed && walk_on(&walk);) {
        differentiate_instr(e, &walk);
        const Syntax *asker = e->perturbation->form ? e->perturbation->form : e->d->shader->form;
        if (!within_limit(e->d, asker) || walk.instr == last)
            return;
    }
}
