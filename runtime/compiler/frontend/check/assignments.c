// Writing to places, plainly and atomically.
#include "frontend/check/bindings.h"
#include "frontend/check/builtins.h"
#include "frontend/check/conversions.h"
#include "frontend/check/copies.h"
#include "frontend/check/enums.h"
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/general_places.h"
#include "frontend/check/joins.h"
#include "frontend/check/names.h"
#include "frontend/check/nil_variables.h"
#include "frontend/check/numbers.h"
#include "frontend/check/places.h"
#include "frontend/check/textures.h"

static const char *read_only_reason(const Variable *variable) {
    switch (variable->storage) {
    case STORAGE_LOCAL:
    case STORAGE_INPUT:
    case STORAGE_PRIVATE:
    case STORAGE_SHARED: return NULL;
    case STORAGE_BUFFER:
        return variable->access == CLSL_READ
                   ? "a storage buffer that is only read. Declare it with :STORAGE :READ-WRITE"
                   : NULL;
    case STORAGE_TEXTURE: return "a texture, which a shader can only read";
    case STORAGE_IMAGE: return "an image. Write a texel with IMAGE-STORE";
    default:
        return "a uniform, which only the host sets. Bind a variable to it with LET, and assign "
               "that";
    }
}

static _Noreturn void fail_not_a_place(Checker *c, const Syntax *target, const Syntax *form) {
    const Closure *local = NULL;
    Symbol *head = head_symbol(target);
    HeadKind kind = head ? classify_head(c, head, &local) : HEAD_UNKNOWN;
    const char *advice = "";
    if (kind == HEAD_FUNCTION || kind == HEAD_LOCAL)
        advice = phrase(c, " To make one of this, define the function (SETF %s).", head->name);
    if (kind == HEAD_FUNCTION)
        c->outcome = OUTCOME_UNDEFINED;
    fail(c, form,
         "assigns to %F, which is not a place. "
         "A place is a variable that holds data, or an element, field or component of one.%s",
         target, advice);
}

void expect_writable(Checker *c, const Place *place, const Syntax *target, const Syntax *form) {
    if (!is_named_place(place))
        fail_not_a_place(c, target, form);
    const Variable *variable = place->binding->variable;
    if (read_only_reason(variable))
        fail(c, form, "assigns to %s, %s.", variable->name, read_only_reason(variable));
    expect_holdable(c, form, place->type);
    for (uint32_t i = 0, seen = 0; i < place->lane_count; seen |= 1u << place->lanes[i++])
        if (seen & 1u << place->lanes[i])
            fail(c, form, "assigns to one component twice.");
}

static const GeneralPlace *check_writable(Checker *c, const Syntax *form, const Syntax *target) {
    const GeneralPlace *place = check_general_place(c, target);
    if (c->ir.reachable && place->kind == GENERAL_PLAIN)
        expect_writable(c, &place->place, target, form);
    return place;
}

static bool is_whole(const Place *place) {
    return place->path.count == 0 && place->lane_count == 0;
}

// Whether the variable will be of another kind in the next round, so that this store is moot.
static bool hints_at_change(Checker *c, const Place *place, const Instr *value) {
    const Binding *binding = place->binding;
    if (binding->variable->storage == STORAGE_INPUT)
        return give_hint(c, binding, binding->variable->type) || c->hints->grew;
    if (binding->literal && !may_be_negative(binding->literal) && place->type != value->type &&
        value->type == type_scalar(CLSL_UINT))
        give_hint(c, binding, value->type);
    bool is_own = binding->name && is_local(binding->variable) && is_whole(place);
    if (is_own && is_enum(place->type) && is_keyword_or_enum(value->type) &&
        common_enum(c, place->type, value->type) && !converts_to(value->type, place->type))
        check_again_with(c, binding, common_enum(c, place->type, value->type));
    return false;
}

// A variable has the type of its first value, so that is often what must change.
static Instr *as_stored(Checker *c, const Place *place, Instr *value, const Syntax *form) {
    const Instr *literal = place->binding->literal;
    const Variable *variable = place->binding->variable;
    const char *name =
        variable->name || !place->source ? variable->name : phrase(c, "%F", place->source->form);
    if (is_nil_value(value))
        fail(c, form,
             "stores NIL where there is %A, and no type holds both. "
             "Keep a second variable that says whether there is a value.",
             place->type);
    if (literal && value->type == type_scalar(CLSL_FLOAT)) {
        const char *digits =
            phrase(c, literal->type->scalar == CLSL_INT ? "%d" : "%u", literal->bits);
        fail(c, form,
             "stores a :FLOAT in %s, which began as an integer and so is %A. "
             "Start it as a float: write %s.0 for %s.",
             name, place->type, digits, digits);
    }
    bool is_small =
        place->type->kind == TYPE_SCALAR && place->binding->variable->storage == STORAGE_LOCAL;
    if (is_whole(place) && is_small && !is_enum(place->type) &&
        !converts_to(value->type, place->type) &&
        (value->type->kind != TYPE_SCALAR || place->type->scalar == CLSL_BOOL))
        fail(c, form,
             "stores %A in %s, which is %A. "
             "A variable keeps the type of its first value, so start it as %A.",
             value->type, name, place->type, value->type);
    return coerce(c, value, place->type, form,
                  variable->is_hidden ? "what it stores into"
                  : is_whole(place)   ? name
                                      : phrase(c, "that part of %s", name));
}

Instr *assign_place(Checker *c, const Place *given, Instr *value, const Syntax *form) {
    if (!c->ir.reachable)
        return value;
    Place place = *given;
    const Binding *binding = place.binding;
    if (binding->start && is_whole(&place)) {
        prepare_assignment(c, binding, value);
        place.type = binding->variable->type;
    }
    if (hints_at_change(c, &place, value))
        return value;
    if (value->type != place.type)
        value = as_stored(c, &place, value, form);
    Instr **stores = c->ir.link;
    write_place(c, &place, value);
    note_effect(c);
    if (binding->is_copy && (c->is_writing_back ? c->left_by != NULL : !is_whole(&place)))
        note_store_into_copy(c, binding, *stores, c->is_writing_back ? c->left_by : NULL);
    if (place.source)
        write_general(c, place.source, one_value(c, load(&c->ir, binding->variable)), form);
    return value;
}

Instr *assign(Checker *c, const Binding *binding, Instr *value, const Syntax *form) {
    if (!c->ir.reachable)
        return value;
    if (binding->value && binding->value->type->kind == TYPE_KEYWORD) {
        GeneralPlace place = {.kind = GENERAL_KEYWORD, .place.binding = binding};
        return write_general(c, &place, one_value(c, value), form).items[0];
    }
    if (!binding->variable || is_global(binding->variable))
        fail(c, form, "would change %s, which holds a function or a resource.",
             binding->name->name);
    return assign_place(c, &(Place){.binding = binding, .type = binding->variable->type}, value,
                        form);
}

Values check_setf(Checker *c, const Syntax *form, Want want) {
    if (form->count % 2 == 0)
        fail_usage(c, form);
    Values last = nil_value(c, want);
    for (uint32_t i = 1; i < form->count; i += 2) {
        if (head_builtin(form) == BUILTIN_SETQ && !is_symbol(form->items[i]))
            fail(c, form, "assigns to %F, which is not a variable. Use SETF.", form->items[i]);
        const GeneralPlace *place = check_writable(c, form, form->items[i]);
        last = write_general(c, place, check_new_values(c, place, form->items[i + 1]), form);
    }
    return last;
}

Values check_psetf(Checker *c, const Syntax *form, Want want) {
    if (form->count % 2 == 0)
        fail_usage(c, form);
    uint32_t count = form->count / 2;
    const GeneralPlace **places = NEW_ARRAY(&c->scratch, const GeneralPlace *, count);
    Values *values = NEW_ARRAY(&c->scratch, Values, count);
    for (uint32_t i = 0; i < count; i++) {
        places[i] = check_writable(c, form, form->items[2 * i + 1]);
        values[i] = check_new_values(c, places[i], form->items[2 * i + 2]);
    }
    for (uint32_t i = 0; i < count; i++)
        write_general(c, places[i], values[i], form);
    return nil_value(c, want);
}

Values check_rotatef(Checker *c, const Syntax *form, Want want) {
    uint32_t count = form->count - 1;
    const GeneralPlace **places = NEW_ARRAY(&c->scratch, const GeneralPlace *, count);
    Values *values = NEW_ARRAY(&c->scratch, Values, count);
    for (uint32_t i = 0; i < count; i++)
        places[i] = check_writable(c, form, form->items[i + 1]);
    for (uint32_t i = 0; i < count; i++)
        values[i] = read_general(c, places[i]);
    for (uint32_t i = 0; i < count; i++)
        write_general(c, places[i], values[(i + 1) % count], form);
    return nil_value(c, want);
}

static Instr *check_amount(Checker *c, const Syntax *form) {
    return form->count > 2 ? check_value(c, form->items[2])
                           : constant(&c->ir, type_scalar(CLSL_INT), 1);
}

// As the standard has it, the place is read after the amount is computed.
Values check_incf(Checker *c, const Syntax *form, Want want) {
    (void)want;
    expect_operands(c, form, 1, 2);
    const GeneralPlace *place = check_writable(c, form, form->items[1]);
    Instr *amount = as_vector_if_constant(c, check_amount(c, form));
    Instr *old = read_general_value(c, place);
    if (!c->ir.reachable)
        return any_value(c);
    return write_general(c, place, one_value(c, arithmetic(c, head_row(form)->op, old, amount)),
                         form);
}

static Place check_texel_place(Checker *c, const Syntax *form, const Syntax *target) {
    expect_operands(c, target, 2, 2);
    Instr *image = check_value(c, target->items[1]), *texel = check_value(c, target->items[2]);
    if (!c->ir.reachable)
        return (Place){.value = texel, .type = texel->type};
    const Variable *variable =
        image->type->kind == TYPE_IMAGE && !is_opaque_array(image->type) ? image->variable : NULL;
    if (!variable || variable->access != CLSL_READ_WRITE ||
        format_table[variable->format].channels != 1 ||
        format_table[variable->format].scalar == CLSL_FLOAT)
        fail(c, form, "needs an image with :FORMAT :R32I or :R32UI, and :ACCESS :READ-WRITE.");
    Place place = place_of_variable(c, image->variable);
    place.type = type_scalar(format_table[variable->format].scalar);
    if (element_index(image))
        PUSH(&c->scratch, place.path, element_index(image));
    PUSH(&c->scratch, place.path, check_texel(c, variable, texel, target));
    return place;
}

static Place check_atomic_place(Checker *c, const Syntax *form) {
    const Syntax *target = form->items[1];
    const Closure *local = NULL;
    if (head_builtin(target) == BUILTIN_IMAGE_LOAD &&
        classify_head(c, head_symbol(target), &local) == HEAD_BUILTIN)
        return check_texel_place(c, form, target);
    Place place = check_place(c, target);
    if (!c->ir.reachable)
        return place;
    const Variable *variable = place.binding ? place.binding->variable : NULL;
    if (!variable || (variable->storage != STORAGE_BUFFER && variable->storage != STORAGE_SHARED))
        fail(c, form,
             "is atomic, so it needs a place that invocations share: in a storage buffer, "
             "an image or a shared variable. For an invocation's own variable, use INCF or SETF.");
    if (read_only_reason(variable))
        fail(c, form, "changes %s, %s.", variable->name, read_only_reason(variable));
    if (place.type->kind != TYPE_SCALAR || !is_integer(place.type))
        fail(c, form, "is atomic, so it needs an :INT or a :UINT, and %F is %A.", target,
             place.type);
    const Type *holder = variable->type;
    for (uint32_t i = 0; i + 1 < place.path.count; i++)
        holder = type_part(holder, place.path.items[i]->bits);
    if (holder->kind == TYPE_VECTOR)
        fail(c, form,
             "is atomic, and a vector's component cannot be. "
             "Keep the integers in an array or in fields.");
    return place;
}

Values check_atomic(Checker *c, const Syntax *form, Want want) {
    (void)want;
    Op op = head_row(form)->op;
    bool counts = op == OP_ATOMIC_INCF;
    uint32_t count = op == OP_ATOMIC_COMPARE_EXCHANGE ? 2 : 1;
    expect_operands(c, form, counts ? 1 : count + 1, count + 1);
    Place place = check_atomic_place(c, form);
    Instr *values[2] = {check_amount(c, form), count == 2 ? check_value(c, form->items[3]) : NULL};
    if (!c->ir.reachable)
        return any_value(c);
    if (head_builtin(form) == BUILTIN_ATOMIC_DECF)
        values[0] = arithmetic(c, OP_SUBTRACT, zero(&c->ir, place.type), values[0]);
    if (counts && is_integer(values[0]->type))
        values[0] = convert(&c->ir, values[0], place.type->scalar);
    for (uint32_t i = 0; i < count; i++)
        values[i] = coerce(c, values[i], place.type, form, "the place");
    note_effect(c);
    return one_value(
        c, emit_at(&c->ir, INSTR_OPERATION, op, place.type, address_of(&place), values, count));
}

Values check_uniform_load(Checker *c, const Syntax *form, Want want) {
    (void)want;
    expect_operands(c, form, 1, 1);
    Place place = check_place(c, form->items[1]);
    if (!c->ir.reachable)
        return any_value(c);
    if (!place.binding || place.binding->variable->storage != STORAGE_SHARED || place.lane_count)
        fail(c, form, "needs a shared variable, or an element or field of one.");
    expect_holdable(c, form, place.type);
    note_effect(c);
    return one_value(c, emit_at(&c->ir, INSTR_OPERATION, OP_WORKGROUP_UNIFORM_LOAD, place.type,
                                address_of(&place), NULL, 0));
}
