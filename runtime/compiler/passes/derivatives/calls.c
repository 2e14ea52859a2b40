// Calls stay calls. A callee has a variant for each way in which its ports are active, which takes
// the tangents of its active parameters after them all, and gives its result with that one's.
#include "base/limits.h"
#include "passes/derivatives/editor.h"

const Flow *flow_of(Differentiator *d, const Function *function) {
    while (d->flows.count <= function->id)
        PUSH(&d->scratch, d->flows, NULL);
    if (!d->flows.items[function->id]) {
        for (uint32_t i = 0; i < function->facts.calls.count; i++)
            flow_of(d, function->facts.calls.items[i]->callee);
        d->flows.items[function->id] = function_flow(function, d->flows.items, &d->scratch);
    }
    return d->flows.items[function->id];
}

static bool feeds_demand(const Flow *callee, const Activity *ports, uint32_t in) {
    for (uint32_t out = 0; out < callee->port_count; out++)
        if (ports[out].demand && callee->feeds[out] && callee->feeds[out][in])
            return true;
    return false;
}

static bool is_by_value(const Instr *call, uint32_t port) {
    return port >= PORT_PARAMETERS && port < first_result_port(call->callee) &&
           call->operands[port - PORT_PARAMETERS]->kind != INSTR_REFERENCE;
}

// All that a variant depends on. What the callee may assign is active if it is in the caller, even
// if the callee only overwrites it.
static const Activity *ports_of(Editor *e, const Instr *call, const Flow *callee) {
    Activity *ports = NEW_ARRAY(&e->scratch, Activity, callee->port_count);
    for (uint32_t port = 0; port < callee->port_count; port++) {
        Activity activity = activity_of(e, node_at_port(e->flow, call, port));
        if (is_active(activity) && !is_by_value(call, port))
            ports[port] = activity;
    }
    if (!callee->uses_privates)
        ports[PORT_PRIVATES] = (Activity){0};
    open_screen_ports(ports, e->perturbation->is_screen);
    for (uint32_t port = PORT_PARAMETERS; port < callee->port_count; port++)
        if (is_by_value(call, port) && tangents_of(e, call->operands[port - PORT_PARAMETERS]))
            ports[port].is_varied = feeds_demand(callee, ports, port);
    return ports;
}

static bool needs_variant(const Editor *e, const Flow *callee, const Activity *ports) {
    bool is_needed = ports[PORT_PRIVATES].demand;
    for (uint32_t port = PORT_PARAMETERS; port < callee->port_count; port++)
        is_needed |= ports[port].is_varied;
    return is_needed ||
           (e->perturbation->is_screen && callee->function->facts.effects & EFFECT_DIFFERENTIATES);
}

// Puts the tangents that are passed straight after the parameters, and starts the others as zero.
static void take_tangents(Editor *e, const Activity *ports) {
    Function *function = e->ir.function;
    uint32_t own_count = function->parameter_count;
    Variable **locals = function->locals.items;
    e->ir.link = &function->body;
    for (uint32_t i = 0; i < own_count; i++) {
        if (e->locals[i] && !ports[PORT_PARAMETERS + i].is_varied) {
            declare_zero(e, e->locals[i]);
            continue;
        }
        for (uint32_t k = 0; e->locals[i] && k < e->perturbation->directions; k++) {
            Variable *tangent = e->locals[i][k], *displaced = locals[function->parameter_count];
            tangent->is_in_out = locals[i]->is_in_out;
            locals[displaced->id = tangent->id] = displaced;
            locals[tangent->id = function->parameter_count++] = tangent;
        }
    }
}

static bool gives_tangents(const Flow *flow, const Activity *ports) {
    for (uint32_t port = first_result_port(flow->function); port < flow->port_count; port++)
        if (ports[port].demand)
            return true;
    return false;
}

static const Type *with_tangents(const Editor *e, const Type *result) {
    const Type *types[1 + LIMIT_DIRECTIONS];
    for (uint32_t i = 0; i <= e->perturbation->directions; i++)
        types[i] = result;
    return type_tuple(e->d->program->types, types, 1 + e->perturbation->directions);
}

static const Function *make_variant(const Editor *caller, const Flow *flow, const Activity *ports) {
    Function *function = derive_function(caller->d, flow->function);
    Editor *e = start_editor(caller->d, function, caller->perturbation);
    use_flow(e, flow);
    memcpy(e->activities, ports, flow->port_count * sizeof *ports);
    find_active(e);
    if (gives_tangents(flow, ports))
        function->result = with_tangents(e, function->result);
    propagate(e, &function->body, NULL);
    take_tangents(e, ports);
    finish_editor(e);
    tidy_function(e->d, function);
    return function;
}

// Each perturbation has its own tangents of the privates.
static bool serves(const Variant *variant, const Perturbation *wanted, const Activity *ports,
                   uint32_t count) {
    return variant->perturbation->directions == wanted->directions &&
           (variant->perturbation == wanted || !ports[PORT_PRIVATES].demand) &&
           memcmp(variant->ports, ports, count * sizeof *ports) == 0;
}

static const Function *variant_of(Editor *e, const Flow *flow, const Activity *ports) {
    Differentiator *d = e->d;
    for (const Variant *made = known_of(d, flow->function)->variants; made; made = made->next) {
        d->steps++;
        if (serves(made, e->perturbation, ports, flow->port_count))
            return made->function;
    }
    const Function *function = make_variant(e, flow, ports);
    Variant **variants = &known_of(d, flow->function)->variants;
    Variant variant = {e->perturbation,
                       arena_copy(&d->scratch, ports, flow->port_count * sizeof *ports), function,
                       *variants};
    *variants = arena_copy(&d->scratch, &variant, sizeof variant);
    return function;
}

static Instr *call_variant(Editor *e, const Instr *call, const Function *variant,
                           const Activity *ports) {
    Instr **arguments = NEW_ARRAY(&e->scratch, Instr *, variant->parameter_count);
    uint32_t count = call->operand_count;
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const Instr *argument = arguments[i] = call->operands[i];
        uint32_t passed = ports[PORT_PARAMETERS + i].is_varied ? e->perturbation->directions : 0;
        for (uint32_t k = 0; k < passed; k++)
            arguments[count++] = argument->kind == INSTR_REFERENCE
                                     ? refer(&e->ir, e->locals[argument->variable->id][k])
                                     : tangents_of(e, argument)[k];
    }
    return emit_call(&e->ir, variant, arguments, count);
}

void differentiate_call(Editor *e, Instr *call) {
    if (call->callee->tangent) {
        move_after(&e->ir, call);
        if (is_active(activity_of(e, flow_node(e->flow, call))))
            e->tangents[call->id] = apply_rule(e, call, call->callee->tangent);
        return;
    }
    const Flow *callee = flow_of(e->d, call->callee);
    const Activity *ports = ports_of(e, call, callee);
    const Function *variant = needs_variant(e, callee, ports) ? variant_of(e, callee, ports) : NULL;
    if (!variant || e->d->has_failed)
        return;
    if (variant->parameter_count > LIMIT_TANGENT_PARAMETERS) {
        refuse(e, call,
               "With their tangents, its arguments are past the limit of %d. "
               "Pass them in a struct or an array.",
               LIMIT_TANGENT_PARAMETERS);
        return;
    }
    Instr *result = call_variant(e, call, variant, ports);
    if (gives_tangents(callee, ports)) {
        e->tangents[call->id] = new_tangents(e);
        Instr *all = result;
        result = extract(&e->ir, all, 0);
        for (uint32_t k = 0; k < e->perturbation->directions; k++)
            e->tangents[call->id][k] = extract(&e->ir, all, 1 + k);
    }
    replace(e, call, result);
}

static Instr *result_tangent(Editor *e, const Instr *result, uint32_t direction) {
    if (!gathers_values(result))
        return tangent_or_zero(e, result, direction);
    Instr **parts = NEW_ARRAY(&e->scratch, Instr *, result->operand_count);
    for (uint32_t i = 0; i < result->operand_count; i++)
        parts[i] = tangent_or_zero(e, result->operands[i], direction);
    return construct(&e->ir, result->type, parts, result->operand_count);
}

void differentiate_return(Editor *e, Instr *instr) {
    if (!gives_tangents(e->flow, e->activities))
        return;
    Instr *parts[1 + LIMIT_DIRECTIONS] = {instr->operands[0]};
    for (uint32_t k = 0; k < e->perturbation->directions; k++)
        parts[1 + k] = result_tangent(e, parts[0], k);
    instr->operands[0] =
        construct(&e->ir, e->ir.function->result, parts, 1 + e->perturbation->directions);
}
