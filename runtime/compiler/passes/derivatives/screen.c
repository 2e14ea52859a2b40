// (DERIVATIVES :ANALYTIC). The whole fragment shader is differentiated along the screen's two axes.
// The hardware is asked only for the derivatives of inputs, before anything else runs.
#include "passes/derivatives/editor.h"

enum { ACROSS, DOWN, AXIS_COUNT };

void open_screen_ports(Activity *ports, bool is_screen) {
    ports[PORT_SCREEN] = (Activity){.is_varied = is_screen};
    ports[PORT_LEVELS] = (Activity){.demand = is_screen ? DEMAND_FOR_LEVEL : DEMAND_NONE};
    ports[PORT_DERIVATIVES] = (Activity){.demand = is_screen ? DEMAND_FOR_VALUE : DEMAND_NONE};
}

static Instr *width_of(Editor *e, const Instr *value) {
    Instr *across = unary(&e->ir, OP_ABS, tangent_or_zero(e, value, ACROSS));
    return binary(&e->ir, OP_ADD, across, unary(&e->ir, OP_ABS, tangent_or_zero(e, value, DOWN)));
}

static Instr *analytic_value(Editor *e, const Instr *instr) {
    switch (instr->op) {
    case OP_SAMPLE: return sample_by_tangents(e, instr);
    case OP_TEXTURE_QUERY_LOD: return level_by_tangents(e, instr);
    case OP_DFDX:
    case OP_DFDX_FINE:
    case OP_DFDX_COARSE: return tangent_or_zero(e, instr->operands[0], ACROSS);
    case OP_DFDY:
    case OP_DFDY_FINE:
    case OP_DFDY_COARSE: return tangent_or_zero(e, instr->operands[0], DOWN);
    default: return width_of(e, instr->operands[0]);
    }
}

void lower_analytic(Editor *e, Instr *derivative) {
    replace(e, derivative, analytic_value(e, derivative));
}

// An input may be a matrix or an array, and the hardware takes only scalars and vectors.
static Instr *hardware_derivative(Editor *e, Op op, Instr *value) {
    if (type_is_scalar_or_vector(value->type))
        return unary(&e->ir, op, value);
    Instr **parts = NEW_ARRAY(&e->scratch, Instr *, value->type->count);
    for (uint32_t i = 0; i < value->type->count; i++)
        parts[i] = hardware_derivative(e, op, extract(&e->ir, value, i));
    return construct(&e->ir, value->type, parts, value->type->count);
}

static void seed_from_hardware(Editor *e, const SharedTangents *source) {
    const Type *type = source->tangents[0]->type;
    Instr *value = source->variable ? load(&e->ir, (Variable *)source->variable)
                                    : operate(&e->ir, source->built_in, type, NULL, 0);
    for (uint32_t axis = 0; axis < AXIS_COUNT; axis++) {
        Instr *tangent = hardware_derivative(e, axis == ACROSS ? OP_DFDX : OP_DFDY, value);
        emit_at(&e->ir, source->variable ? INSTR_DECLARE : INSTR_STORE, OP_NONE, NULL,
                (Address){.variable = source->tangents[axis]}, &tangent, 1);
    }
}

const Function *differentiate_across_screen(Differentiator *d, const Function *entry) {
    Perturbation screen = {.directions = AXIS_COUNT, .is_screen = true};
    Function *function = derive_function(d, entry);
    Editor *e = start_editor(d, function, &screen);
    use_flow(e, flow_of(d, entry));
    open_screen_ports(e->activities, true);
    find_active(e);
    propagate(e, &function->body, NULL);
    move_before(&e->ir, &function->body);
    for (uint32_t i = 0; i < screen.shared.count; i++) {
        const SharedTangents *shared = &screen.shared.items[i];
        if (!shared->variable || shared->variable->storage == STORAGE_INPUT)
            seed_from_hardware(e, shared);
    }
    finish_editor(e);
    tidy_function(d, function);
    return function;
}
