// Loads and stores. A local that is neither assigned nor indexed has no memory: reading it gives
// the value that it was bound to. Booleans have no size, so a buffer holds them as :uints.
#include "backend/spirv/writer.h"

const Home *spv_home(Writer *writer, const Variable *variable) {
    if (variable->storage == STORAGE_LOCAL)
        return &writer->locals[variable->id];
    if (variable->storage == STORAGE_INPUT)
        return &writer->inputs[variable->id];
    if (variable->storage == STORAGE_PRIVATE)
        return &writer->privates[variable->id];
    return &writer->globals[writer->linked->joined_index[variable->id]];
}

void spv_bind_local(Writer *writer, const Variable *local, Id value) {
    Home *home = &writer->locals[local->id];
    const LocalFacts *facts = local_facts(writer->function, local);
    bool is_named = local->name && (writer->profile->locator || is_translated(writer->profile));
    if (local->is_in_out) {
        if (is_named)
            spv_name(&writer->module, value, local->name);
        *home = (Home){value, .in_memory = true, .storage = SpvStorageClassFunction};
        return;
    }
    // A value may have other names, unless it is a parameter. So a name needs a variable.
    bool is_parameter = local->id < writer->function->parameter_count;
    if (value && !facts->assigned && !facts->indexed && (!is_named || is_parameter)) {
        *home = (Home){.id = value};
        if (is_named)
            spv_name(&writer->module, value, local->name);
        return;
    }
    Id pointer = spv_pointer(writer, SpvStorageClassFunction, spv_type(writer, local->type));
    *home =
        (Home){spv_new_id(&writer->module), .in_memory = true, .storage = SpvStorageClassFunction};
    EMIT(&writer->module.functions, SpvOpVariable, pointer, home->id, home->storage);
    if (is_named)
        spv_name(&writer->module, home->id, local->name);
    if (value)
        EMIT(&writer->body, SpvOpStore, home->id, value);
}

static const Type *stored_type(const Home *home, const Type *type) {
    bool in_buffer = home->storage == SpvStorageClassUniform ||
                     home->storage == SpvStorageClassPushConstant ||
                     home->storage == SpvStorageClassStorageBuffer;
    if (in_buffer && type_is_scalar_or_vector(type) && type->scalar == CLSL_BOOL)
        return type_vector(CLSL_UINT, type->count);
    return type;
}

static Id address_in(Writer *writer, const Home *home, const Instr *place, const Type *stored) {
    if (!place->path_length && !home->is_member)
        return home->id;
    Id pointer = spv_pointer(writer, home->storage, spv_type(writer, stored)), result;
    if (home->padded)
        return spv_padded_address(writer, home, place, pointer);
    uint32_t *words = spv_begin_value(writer, SpvOpAccessChain, pointer,
                                      1 + home->is_member + place->path_length, &result);
    *words++ = home->id;
    if (home->is_member)
        *words++ = spv_uint(writer, home->member);
    for (uint32_t i = 0; i < place->path_length; i++)
        words[i] = spv_operand(writer, place, i);
    return result;
}

Id spv_address(Writer *writer, const Instr *place) {
    const Home *home = spv_home(writer, place->variable);
    return address_in(writer, home, place, stored_type(home, place_type(place)));
}

static Id extract_path(Writer *writer, Id whole, const Instr *place) {
    if (!place->path_length)
        return whole;
    Id result;
    uint32_t *words = spv_begin_value(writer, SpvOpCompositeExtract, spv_type(writer, place->type),
                                      1 + place->path_length, &result);
    *words++ = whole;
    for (uint32_t i = 0; i < place->path_length; i++)
        words[i] = place->operands[i]->bits;
    return result;
}

// Follows a path into push constants from its operand AT on. CHAIN has the indices so far.
static Id choose_pushed(Writer *writer, const Instr *place, const Type *whole, Id *chain,
                        uint32_t at) {
    const Home *home = spv_home(writer, place->variable);
    Id type = spv_type(writer, stored_type(home, place->type));
    if (at == place->path_length) {
        Id pointer = spv_pointer(writer, home->storage, type);
        return COMPUTE(writer, SpvOpLoad, type,
                       spv_compute(writer, SpvOpAccessChain, pointer, chain, 2 + at));
    }
    const Instr *index = place->operands[at];
    uint32_t first = is_constant(index) ? index->bits : 0;
    Id chosen = 0, boolean = spv_type(writer, type_scalar(CLSL_BOOL));
    for (uint32_t i = first; i < (is_constant(index) ? first + 1 : whole->count); i++) {
        chain[2 + at] = spv_uint(writer, i);
        Id part = choose_pushed(writer, place, type_part(whole, i), chain, at + 1);
        if (chosen) {
            Id is_it =
                COMPUTE(writer, SpvOpIEqual, boolean, spv_value(writer, index), chain[2 + at]);
            part = spv_select(writer, stored_type(home, place->type), is_it, part, chosen);
        }
        chosen = part;
    }
    return chosen;
}

static Id load_stored(Writer *writer, const Home *home, const Instr *place, const Type *stored) {
    if (home->storage == SpvStorageClassPushConstant &&
        reads_every_element(writer->linked, place)) {
        Id *chain = NEW_ARRAY(&writer->scratch, Id, 2 + place->path_length);
        chain[0] = home->id;
        chain[1] = spv_uint(writer, home->member);
        return choose_pushed(writer, place, place->variable->type, chain, 0);
    }
    Id address = address_in(writer, home, place, stored);
    return COMPUTE(writer, SpvOpLoad, spv_type(writer, stored), address);
}

Id spv_load(Writer *writer, const Instr *place) {
    const Home *home = spv_home(writer, place->variable);
    if (!home->in_memory)
        return extract_path(writer, home->id, place);
    const Type *stored = stored_type(home, place->type);
    Id value = load_stored(writer, home, place, stored);
    if (stored == place->type)
        return value;
    return COMPUTE(writer, SpvOpINotEqual, spv_type(writer, place->type), value,
                   spv_splat(writer, stored, 0));
}

void spv_store(Writer *writer, const Instr *place) {
    const Home *home = spv_home(writer, place->variable);
    const Instr *source = place->operands[place->operand_count - 1];
    const Type *stored = stored_type(home, source->type);
    Id value = spv_value(writer, source);
    if (stored != source->type)
        value = COMPUTE(writer, SpvOpSelect, spv_type(writer, stored), value,
                        spv_splat(writer, stored, 1), spv_splat(writer, stored, 0));
    EMIT(&writer->body, SpvOpStore, address_in(writer, home, place, stored), value);
}
