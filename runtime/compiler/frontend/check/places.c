// Places: a variable and a path into it. Reading a part goes through here too, so that an element
// of a buffer is read without reading the buffer.
#include "frontend/check/places.h"

#include "frontend/check/builtins.h"
#include "frontend/check/conversions.h"
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/general_places.h"
#include "frontend/check/names.h"
#include "frontend/check/steps.h"
#include "frontend/check/traces.h"
#include "frontend/check/types.h"
#include "ir/walk.h"

// Longer arrays are copied to and from globals by a loop.
enum { LONGEST_UNROLLED = 8 };

static Instr *int_constant(Builder *ir, uint32_t value) {
    return constant(ir, type_scalar(CLSL_INT), value);
}

static Place path_into(Checker *c, const Place *place, Instr *index) {
    Place part = {.binding = place->binding,
                  .type = type_part(place->type, index->bits),
                  .source = place->source};
    part.path.count = part.path.capacity = place->path.count + 1;
    part.path.items = NEW_ARRAY(&c->scratch, Instr *, part.path.count);
    for (uint32_t i = 0; i < place->path.count; i++)
        part.path.items[i] = place->path.items[i];
    part.path.items[place->path.count] = index;
    return part;
}

static Place place_of_value(Instr *value) {
    return (Place){.value = value, .type = value->type};
}

Place place_of_variable(Checker *c, Variable *variable) {
    Binding *binding = NEW(&c->scratch, Binding);
    binding->variable = variable;
    return (Place){.binding = binding, .type = variable->type};
}

static Place part_of(Checker *c, const Place *place, uint32_t index) {
    if (!place->binding)
        return place_of_value(extract(&c->ir, place->value, index));
    Place whole = *place;
    whole.type = place->lane_count ? place->swizzled : place->type;
    return path_into(c, &whole,
                     int_constant(&c->ir, place->lane_count ? place->lanes[index] : index));
}

Address address_of(const Place *place) {
    return (Address){place->binding->variable, place->path.items, place->path.count};
}

Instr *reference_to(Checker *c, const Variable *resource) {
    Instr *reference = new_instr(&c->ir, INSTR_LOAD, resource->type, NULL, 0);
    reference->variable = (Variable *)resource;
    reference->is_reference = true;
    return reference;
}

Instr *reference_to_element(Checker *c, const Variable *array, Instr *index) {
    Instr *reference = new_instr(&c->ir, INSTR_LOAD, array->type->element, &index, 1);
    reference->variable = (Variable *)array;
    reference->is_reference = true;
    return reference;
}

Instr *length_of(Checker *c, const Place *place) {
    if (place->type->count || !place->binding)
        return int_constant(&c->ir, place->type->count);
    return emit_at(&c->ir, INSTR_OPERATION, OP_LENGTH, type_scalar(CLSL_INT), address_of(place),
                   NULL, 0);
}

Place element_of(Checker *c, const Place *place, Instr *index) {
    // Only what lies in a variable can be indexed by a value.
    Place held = place->binding && !place->lane_count
                     ? *place
                     : place_of_variable(c, declare(&c->ir, NULL, read_place(c, place)));
    // The code will read every element of a push constant.
    if (held.binding->variable->storage == STORAGE_PUSH)
        spend(c, held.binding->variable->type->scalars);
    return path_into(c, &held, guard_index(&c->ir, index, length_of(c, &held)));
}

// A global's arrays and structs are laid out in their own way, and an input of a patch is as long
// as the device likes, so both move a part at a time.
static bool moves_by_parts(const Checker *c, const Place *place) {
    const Variable *variable = place->binding->variable;
    if (variable->storage == STORAGE_INPUT)
        return place->path.count == 0 && stage_table[c->shader->stage].takes_vertices;
    return is_global(variable) && type_is_aggregate(place->type);
}

static void copy_by_loop(Checker *c, const Place *to, const Place *from) {
    Variable *counter = declare(&c->ir, NULL, int_constant(&c->ir, 0));
    Instr *loop = open_construct(&c->ir, INSTR_LOOP, NULL);
    Instr *index = load(&c->ir, counter);
    exit_if(&c->ir,
            binary(&c->ir, OP_GREATER_EQUAL, index, int_constant(&c->ir, from->type->count)), loop);
    Place source = element_of(c, from, index), destination = element_of(c, to, index);
    write_place(c, &destination, read_place(c, &source));
    store(&c->ir, counter, binary(&c->ir, OP_ADD, index, int_constant(&c->ir, 1)));
    close_construct(&c->ir, loop);
}

static Instr *read_by_parts(Checker *c, const Place *place) {
    const Type *type = place->type;
    if (type->kind == TYPE_ARRAY && type->count > LONGEST_UNROLLED) {
        Place copy = place_of_variable(c, declare(&c->ir, NULL, zero(&c->ir, type)));
        copy_by_loop(c, &copy, place);
        return read_place(c, &copy);
    }
    Instr **parts = NEW_ARRAY(&c->scratch, Instr *, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        Place part = part_of(c, place, i);
        parts[i] = read_place(c, &part);
    }
    return construct(&c->ir, type, parts, type->count);
}

Instr *read_place(Checker *c, const Place *place) {
    if (!place->binding)
        return place->value;
    if (place->lane_count)
        return swizzle(
            &c->ir,
            emit_at(&c->ir, INSTR_LOAD, OP_NONE, place->swizzled, address_of(place), NULL, 0),
            place->lanes, place->lane_count);
    if (!is_holdable(place->type) && place->path.count == 0)
        return reference_to(c, place->binding->variable);
    if (!moves_by_parts(c, place))
        return emit_at(&c->ir, INSTR_LOAD, OP_NONE, place->type, address_of(place), NULL, 0);
    expect_holdable(c, c->ir.site.form, place->type);
    return read_by_parts(c, place);
}

// VALUE has the place's type, and the place may be written.
void write_place(Checker *c, const Place *place, Instr *value) {
    // A swizzle of every component leaves nothing of the old vector, as one store shows.
    if (place->lane_count && place->lane_count == place->swizzled->count) {
        uint8_t sources[4] = {0};
        for (uint32_t i = 0; i < place->lane_count; i++)
            sources[place->lanes[i]] = (uint8_t)i;
        Instr *whole = swizzle(&c->ir, value, sources, place->lane_count);
        emit_at(&c->ir, INSTR_STORE, OP_NONE, NULL, address_of(place), &whole, 1);
    } else if (!place->lane_count && !moves_by_parts(c, place)) {
        emit_at(&c->ir, INSTR_STORE, OP_NONE, NULL, address_of(place), &value, 1);
    } else if (place->type->kind == TYPE_ARRAY && place->type->count > LONGEST_UNROLLED) {
        Place copy = place_of_variable(c, declare(&c->ir, NULL, value));
        copy_by_loop(c, place, &copy);
    } else {
        for (uint32_t i = 0; i < place->type->count; i++) {
            Place part = part_of(c, place, i);
            write_place(c, &part, extract(&c->ir, value, i));
        }
    }
}

static bool may_be_same_index(const Instr *a, const Instr *b) {
    return !is_constant(a) || !is_constant(b) || a->bits == b->bits;
}

// An in-out parameter stands for an object that the callee changes, and does not replace.
static bool writes_back(const Instr *store) {
    const Instr *value = store->operands[store->path_length];
    return value->kind == INSTR_LOAD && value->variable->is_hidden && !value->variable->name;
}

static bool is_replaced_within(Checker *c, const Place *place, Instr *const *region,
                               uint32_t depth) {
    for (Walk walk = walk_region(region, &c->scratch); place->binding && walk_on(&walk);) {
        const Instr *store = walk.instr;
        if (store->kind != INSTR_STORE || store->variable != place->binding->variable ||
            store->path_length > depth || writes_back(store))
            continue;
        uint32_t same = 0;
        while (same < store->path_length &&
               may_be_same_index(store->operands[same], place->path.items[same]))
            same++;
        if (same == store->path_length)
            return true;
    }
    return false;
}

bool replaces_root(Checker *c, const Place *place, Instr *const *region) {
    return is_replaced_within(c, place, region, 0);
}

bool replaces_place(Checker *c, const Place *place, Instr *const *region) {
    return is_replaced_within(c, place, region, place->path.count);
}

// In Lisp, (AREF V (PROGN (SETF V ...) 0)) indexes the array that V held before. So if the index
// turns out to replace the array, PLACE is read ahead of it. The old array cannot be assigned.
static Instr *check_index_value(Checker *c, Place *place, const Syntax *form, bool for_writing) {
    Instr **before = c->ir.link;
    Instr *index = check_value(c, form);
    if (!c->ir.reachable || !replaces_place(c, place, before))
        return index;
    if (for_writing && !replaces_root(c, place, before)) {
        caution(c, form,
                "may replace the array that it is an index of. Lisp would assign an element of "
                "the old array, and a shader assigns one of the new. Compute the index first.");
        return index;
    }
    Instr **after = c->ir.link;
    c->ir.link = before;
    *place = place_of_value(read_place(c, place));
    c->ir.link = after;
    return index;
}

static const char *indexing_advice(const Type *type) {
    switch (type->kind) {
    case TYPE_TEXTURE: return "; FETCH reads a texel";
    case TYPE_IMAGE: return "; IMAGE-LOAD reads a texel";
    default: return "";
    }
}

// Nothing tells a shader how many textures an array of any length has, so that goes unguarded.
static Place opaque_element(Checker *c, const Place *array, Instr *index) {
    index = array->type->count && !is_constant(index)
                ? guard_index(&c->ir, index, length_of(c, array))
                : convert(&c->ir, index, CLSL_UINT);
    return place_of_value(reference_to_element(c, array->binding->variable, index));
}

static Place check_index(Checker *c, const Syntax *form, Place place, const Syntax *index_form,
                         bool for_writing) {
    Instr *index = check_index_value(c, &place, index_form, for_writing);
    const Type *type = place.type;
    if (!c->ir.reachable)
        return place_of_value(index);
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_VECTOR && type->kind != TYPE_MATRIX &&
        !is_opaque_array(type))
        fail(c, form, "indexes %A. AREF takes an array, a vector or a matrix%s.", type,
             indexing_advice(type));
    if (index->type->kind != TYPE_SCALAR || !is_integer(index->type))
        index = coerce(c, index, type_scalar(CLSL_INT), form, "an index");
    if (is_constant(index) && integer_of(index) < 0)
        fail(c, form, "has a negative index.");
    if (is_constant(index) && type->count && integer_of(index) >= type->count)
        fail(c, form, "is out of range: the indices of %A run from 0 to %u.", type,
             type->count - 1);
    if (is_opaque_array(type))
        return opaque_element(c, &place, index);
    if (is_constant(index) && type->count)
        return part_of(c, &place, index->bits);
    return element_of(c, &place, index);
}

static Place check_lanes(Checker *c, const Syntax *form, Place place, const char *letters) {
    size_t count = strlen(letters);
    const char *alphabet = strspn(letters, "XYZW") == count ? "XYZW" : "RGBA";
    if (!place.binding)
        place = place_of_value(as_vector_if_constant(c, place.value));
    if (!names_components(letters))
        fail(c, form, "must name from one to four components, from XYZW or from RGBA, as in :ZYX.");
    bool has_elements = place.type->kind == TYPE_ARRAY || place.type->kind == TYPE_MATRIX;
    if (place.type->kind != TYPE_VECTOR)
        fail(c, form, "takes components of %A, which is not a vector.%s", place.type,
             has_elements ? " For an element or a column, use AREF." : "");
    uint8_t lanes[4] = {0};
    for (size_t i = 0; i < count; i++) {
        lanes[i] = (uint8_t)(strchr(alphabet, letters[i]) - alphabet);
        if (lanes[i] >= place.type->count)
            fail(c, form, "asks for component %u of %A, which has only %u.", lanes[i] + 1u,
                 place.type, place.type->count);
    }
    if (count == 1)
        return part_of(c, &place, lanes[0]);
    if (!place.binding)
        return place_of_value(swizzle(&c->ir, place.value, lanes, (uint32_t)count));
    for (size_t i = 0; place.lane_count && i < count; i++)
        lanes[i] = place.lanes[lanes[i]];
    place.swizzled = place.lane_count ? place.swizzled : place.type;
    place.type = type_vector(place.type->scalar, (uint32_t)count);
    place.lane_count = (uint32_t)count;
    memcpy(place.lanes, lanes, sizeof lanes);
    return place;
}

static Place check_place_for(Checker *c, const Syntax *form, bool for_writing);

static Place check_slot(Checker *c, const Syntax *form, bool for_writing) {
    expect_operands(c, form, 2, 2);
    const Syntax *quoted = form->items[2];
    if (!is_call_of(quoted, "QUOTE") || quoted->count != 2 || !is_symbol(quoted->items[1]))
        fail_usage(c, form);
    Place place = check_place_for(c, form->items[1], for_writing);
    if (!c->ir.reachable)
        return place;
    return part_of(c, &place, field_named(c, form, place.type, quoted->items[1]->symbol->name));
}

static Place check_field(Checker *c, const Syntax *form, bool for_writing) {
    if (form->count != 2)
        fail(c, form, "reads a field, so it takes one struct.");
    const Type *structure = accessed_struct(c, form);
    Place place = check_place_for(c, form->items[1], for_writing);
    if (!c->ir.reachable)
        return place;
    if (place.type != structure)
        fail(c, form, "reads a field of %A, but %F is %A.", structure, form->items[1], place.type);
    return part_of(c, &place, accessed_field(c, form, structure));
}

static Place check_selection(Checker *c, const Syntax *form, bool for_writing) {
    Builtin builtin = head_builtin(form);
    if (builtin == BUILTIN_SLOT_VALUE)
        return check_slot(c, form, for_writing);
    bool indexes = builtin == BUILTIN_AREF || builtin == BUILTIN_ELT || builtin == BUILTIN_SVREF;
    uint32_t least = indexes || builtin == BUILTIN_SWIZZLE ? 2 : 1;
    expect_operands(c, form, least, builtin == BUILTIN_AREF ? UINT32_MAX : least);
    Place place = check_place_for(c, form->items[1], for_writing);
    if (indexes) {
        for (uint32_t i = 2; i < form->count; i++)
            place = check_index(c, form, place, form->items[i], for_writing);
        return place;
    }
    const Syntax *letters = form->items[form->count - 1];
    if (builtin == BUILTIN_SWIZZLE && is_symbol(letters) && !is_keyword(letters) &&
        !find_binding(c, letters->symbol) && !expand_once(c, letters))
        fail(c, form, "must name its components by a keyword: write :%F.", letters);
    const Type *keyword = builtin == BUILTIN_SWIZZLE ? check_value(c, letters)->type : NULL;
    if (!c->ir.reachable)
        return place;
    if (keyword && keyword->kind != TYPE_KEYWORD)
        fail(c, form, "must name its components by a keyword, as in :ZYX.");
    return check_lanes(c, form, place, keyword ? keyword->name + 1 : head_symbol(form)->name);
}

// A part of what code reads and writes is assigned in a temporary, which is then written back.
static Place place_within(Checker *c, const GeneralPlace *whole, bool for_writing) {
    if (whole->kind == GENERAL_PLAIN)
        return whole->place;
    Instr *value = read_general_value(c, whole);
    if (!for_writing || !is_holdable(value->type) || value->type->kind == TYPE_SCALAR)
        return place_of_value(value);
    Place place = place_of_variable(c, declare(&c->ir, NULL, value));
    place.source = whole;
    return place;
}

static Place check_unwrapped_place(Checker *c, const Syntax *form, bool for_writing) {
    if (operand_place(form))
        return *operand_place(form);
    const Binding *binding = binding_named(c, form);
    if (binding && binding->variable)
        return (Place){.binding = binding, .type = binding->variable->type};
    const GeneralPlace *general = binding       ? binding->alias
                                  : for_writing ? check_computed_place(c, form)
                                                : NULL;
    if (general)
        return place_within(c, general, for_writing);
    const Syntax *expansion = expand_once(c, form);
    if (expansion)
        return check_place_for(c, expansion, for_writing);
    const Closure *local = NULL;
    HeadKind kind = head_symbol(form) ? classify_head(c, head_symbol(form), &local) : HEAD_UNKNOWN;
    if (kind == HEAD_BUILTIN && head_row(form)->is_place)
        return check_selection(c, form, for_writing);
    // In Lisp, its value would be the very array or struct that its last form names.
    if (kind == HEAD_BUILTIN && head_builtin(form) == BUILTIN_PROGN && for_writing &&
        form->count > 1) {
        check_forms(c, (Forms){form->items + 1, form->count - 2}, WANT_NONE);
        return check_place_for(c, form->items[form->count - 1], true);
    }
    if (kind == HEAD_BUILTIN && head_builtin(form) == BUILTIN_THE && for_writing &&
        form->count == 3)
        return check_place_for(c, form->items[2], true);
    if (kind == HEAD_ACCESSOR && head_symbol(form)->meanings->field)
        return check_field(c, form, for_writing);
    Instr *value = check_value(c, form);
    return value->is_reference && !element_index(value) ? place_of_variable(c, value->variable)
                                                        : place_of_value(value);
}

static Place check_place_for(Checker *c, const Syntax *form, bool for_writing) {
    const Syntax *outer = c->ir.site.form;
    enter_form(c, form);
    Place place = check_unwrapped_place(c, form, for_writing);
    if (c->compiler->is_tracing)
        trace_place(c, &place);
    c->compiler->depth--;
    c->ir.site.form = outer;
    return c->ir.reachable ? place : place_of_value(any_value(c).items[0]);
}

Place check_place(Checker *c, const Syntax *form) {
    return check_place_for(c, form, false);
}

Place check_assignable(Checker *c, const Syntax *form) {
    return check_place_for(c, form, true);
}

Values check_part(Checker *c, const Syntax *form, Want want) {
    (void)want;
    Place place = check_place(c, form);
    return one_value(c, read_place(c, &place));
}

Values check_length(Checker *c, const Syntax *form, Want want) {
    (void)want;
    expect_operands(c, form, 1, 1);
    Place place = check_place(c, form->items[1]);
    if (!c->ir.reachable)
        return any_value(c);
    if (is_opaque_array(place.type) && !place.type->count)
        fail(c, form,
             "asks the length of %A, which a GPU does not know. Give the array a length, or pass "
             "the count in a uniform.",
             place.type);
    if (place.type->kind != TYPE_ARRAY && !is_opaque_array(place.type))
        fail(c, form, "counts the elements of an array, as in Lisp, and %F is %A.%s",
             form->items[1], place.type,
             type_is_scalar_or_vector(place.type)
                 ? phrase(c, " For its geometric length, write (NORM %F).", form->items[1])
                 : "");
    return one_value(c, length_of(c, &place));
}
