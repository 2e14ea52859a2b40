// Globals in WGSL, and the places in them.
//
// What lies in memory may have another type than the value that it holds: a boolean is a u32, an
// integer that any atomic operation reaches is an atomic, and padding must be written out. Only
// scalars, vectors and matrices are loaded and stored, so no struct ever needs converting.
#include "text/wgsl.h"

#include <assert.h>
#include <string.h>

// A type as it lies in one global.
typedef struct Stored {
    const Type *type;
    const clsl_layout *layout; // null in a shared variable, where any layout will do
    struct Stored **parts;     // an array's element, or a struct's fields
    bool is_atomic;
    bool is_padded; // an array whose elements are each wrapped in a struct
    bool differs;   // from the value's type
    uint32_t size, alignment;
    const char *spelling; // if it differs
} Stored;

static uint32_t part_count(const Type *type) {
    return type->kind == TYPE_STRUCT ? type->count : type->kind == TYPE_ARRAY;
}

static Stored *new_stored(Writer *w, const Type *type, const clsl_layout *layout) {
    Stored *stored = NEW(w->arena, Stored);
    *stored = (Stored){.type = type, .layout = layout};
    stored->parts = NEW_ARRAY(w->arena, Stored *, part_count(type));
    for (uint32_t i = 0; i < part_count(type); i++) {
        const clsl_layout *part = NULL;
        if (layout)
            part = type->kind == TYPE_STRUCT ? layout->fields[i].layout : layout->element;
        stored->parts[i] = new_stored(w, type_part(type, i), part);
    }
    return stored;
}

static Stored *root_of(Writer *w, const Instr *instr) {
    return wgsl_of(w)->stored[w->linked->slot_of[instr->variable->id]];
}

// A vector or a matrix stands for its parts too.
static Stored *part_at(Stored *whole, const Instr *index) {
    if (!part_count(whole->type))
        return whole;
    return whole->parts[whole->type->kind == TYPE_STRUCT ? index->bits : 0];
}

static Stored *stored_at(Writer *w, const Instr *instr) {
    Stored *stored = root_of(w, instr);
    for (uint32_t i = 0; i < instr->path_length; i++)
        stored = part_at(stored, instr->operands[i]);
    return stored;
}

static void mark_atomics(Writer *w, const Plan *plan) {
    for (uint32_t i = 0; i < plan->order.count; i++) {
        const Instr *instr = plan->order.items[i]->instr;
        if (!is_atomic(instr))
            continue;
        if (instr->variable->storage == STORAGE_IMAGE)
            refuse_lack(w, instr->site.form, "atomic operations on images; use a buffer");
        else
            stored_at(w, instr)->is_atomic = true;
    }
}

static uint32_t rounded_up(uint32_t size, uint32_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

static const char *spelling_of(Writer *w, const Stored *stored) {
    return stored->differs ? stored->spelling : spell_type(w, stored->type);
}

// Declares a struct, unless one has this body already.
static const char *stored_struct(Writer *w, const char *lisp_name, const char *body) {
    Wgsl *state = wgsl_of(w);
    for (uint32_t i = 0; i < state->stored_structs.count; i++)
        if (strcmp(state->stored_structs.items[i].body, body) == 0)
            return state->stored_structs.items[i].name;
    const char *name = claim_type_name(&w->type_names, lisp_name);
    PUSH(w->arena, state->stored_structs, (StoredStruct){body, name});
    add_gap(&w->types);
    text_format(&w->types.text, "struct %s {\n%s}\n", name, body);
    return name;
}

// ROOM is the distance to the next member, or 0 if WGSL would put that there by itself.
static void add_member(Writer *w, Text *body, const char *name, const Stored *part, uint32_t room) {
    text_format(body, "    %s%s: %s,\n", room ? print(w, "@size(%u) ", room) : "", name,
                spelling_of(w, part));
}

static uint32_t room_before(const Stored *part, uint32_t offset, const Stored *next,
                            uint32_t next_offset) {
    bool is_natural = rounded_up(offset + part->size, next->alignment) == next_offset;
    return is_natural ? 0 : next_offset - offset;
}

static uint32_t room_of_field(const Stored *record, uint32_t index) {
    if (!record->layout || index + 1 == record->type->count)
        return 0;
    const clsl_field *field = &record->layout->fields[index];
    return room_before(record->parts[index], field->offset, record->parts[index + 1],
                       field[1].offset);
}

static void settle_struct(Writer *w, Stored *record) {
    const Type *type = record->type;
    for (uint32_t i = 0; i < type->count; i++) {
        const Stored *field = record->parts[i];
        record->differs |= field->differs || room_of_field(record, i);
        if (field->alignment > record->alignment)
            record->alignment = field->alignment;
        if (record->layout)
            record->size = record->layout->fields[i].offset + field->size;
    }
    record->size = rounded_up(record->size, record->alignment);
    if (!record->differs)
        return;
    Text body = {.arena = w->arena};
    for (uint32_t i = 0; i < type->count; i++)
        add_member(w, &body, spell_field(w, type, i), record->parts[i], room_of_field(record, i));
    record->spelling = stored_struct(w, print(w, "stored-%s", type->name), text_string(&body));
}

static void settle_array(Writer *w, Stored *array) {
    const Stored *element = array->parts[0];
    uint32_t natural = rounded_up(element->size, element->alignment);
    uint32_t stride = array->layout ? array->layout->stride : natural;
    array->alignment = element->alignment;
    array->size = stride * array->type->count;
    array->is_padded = stride != natural;
    array->differs = array->is_padded || element->differs;
    const char *spelling = spelling_of(w, element);
    if (array->is_padded) {
        Text body = {.arena = w->arena};
        add_member(w, &body, "value", element, stride);
        spelling = stored_struct(w, print(w, "padded-%s", spelling), text_string(&body));
    }
    array->spelling = wgsl_array_type(w, spelling, array->type->count);
}

static bool is_encoded(const Stored *stored) {
    return stored->layout && type_is_scalar_or_vector(stored->type) &&
           stored->type->scalar == CLSL_BOOL;
}

static void settle_leaf(Writer *w, Stored *leaf) {
    const Type *type = leaf->type;
    uint32_t rows = type->kind == TYPE_MATRIX ? type->element->count : type->count;
    leaf->alignment = 4 * (rows == 3 ? 4 : rows);
    leaf->size = type->kind == TYPE_MATRIX ? leaf->alignment * type->count : 4 * rows;
    leaf->differs = leaf->is_atomic || is_encoded(leaf);
    if (leaf->is_atomic)
        leaf->spelling = print(w, "atomic<%s>", spell_type(w, type));
    else if (leaf->differs)
        leaf->spelling = spell_type(w, type_vector(CLSL_UINT, rows));
}

// Finds the size that WGSL will give a type, and pads it to match its layout.
static void settle(Writer *w, Stored *stored) {
    for (uint32_t i = 0; i < part_count(stored->type); i++)
        settle(w, stored->parts[i]);
    if (stored->type->kind == TYPE_STRUCT)
        settle_struct(w, stored);
    else if (stored->type->kind == TYPE_ARRAY)
        settle_array(w, stored);
    else
        settle_leaf(w, stored);
}

const char *wgsl_binding_text(Writer *w, const clsl_binding *binding) {
    return print(w, "@group(%u) @binding(%u)", binding->set, binding->binding);
}

static Stored *stored_of(Writer *w, const Global *global) {
    return wgsl_of(w)->stored[global - w->globals];
}

// Every stage that uses a uniform buffer declares all of it.
static void declare_uniform_buffer(Writer *w, uint32_t index) {
    Members members = block_members(w, CLSL_UNIFORM_VALUE, index);
    bool is_used = false;
    for (uint32_t i = 0; i < members.count; i++)
        is_used |= members.items[i]->name != NULL;
    if (!is_used)
        return;
    for (uint32_t i = 0; i < members.count; i++)
        settle(w, stored_of(w, members.items[i]));
    const char *buffer = claim_name(&w->names, "uniforms");
    Names fields = {.arena = w->arena, .keywords = wgsl_keywords};
    Text body = {.arena = w->arena};
    for (uint32_t i = 0; i < members.count; i++) {
        Global *member = members.items[i];
        const Global *next = i + 1 < members.count ? members.items[i + 1] : NULL;
        const char *field = claim_name(&fields, member->slot->variable->name);
        add_member(w, &body, field, stored_of(w, member),
                   next ? room_before(stored_of(w, member), member->slot->uniform->offset,
                                      stored_of(w, next), next->slot->uniform->offset)
                        : 0);
        member->name = print(w, "%s.%s", buffer, field);
    }
    LINE(w, declarations, "%s var<uniform> %s: %s;",
         wgsl_binding_text(w, &w->linked->interface.bindings[index]), buffer,
         stored_struct(w, "uniforms", text_string(&body)));
}

static const char *settled(Writer *w, const Global *global) {
    settle(w, stored_of(w, global));
    return spelling_of(w, stored_of(w, global));
}

static void declare_global(Writer *w, const Global *global) {
    const Variable *variable = global->slot->variable;
    if (w->shader->stage == CLSL_STAGE_VERTEX && global->access & CLSL_WRITE)
        refuse_lack(w, NULL,
                    print(w, "writable storage in vertex shaders, as %s is", variable->name));
    switch (variable->storage) {
    case STORAGE_BUFFER:
        LINE(w, declarations, "%s var<storage, %s> %s: %s;",
             wgsl_binding_text(w, binding_of(w, global)),
             global->access & CLSL_WRITE ? "read_write" : "read", global->name, settled(w, global));
        break;
    case STORAGE_TEXTURE:
    case STORAGE_IMAGE: wgsl_declare_texture(w, global); break;
    case STORAGE_CONSTANT:
        assert(global->slot->uniform);
        LINE(w, declarations, "@id(%u) override %s: %s = %s;", global->slot->uniform->index,
             global->name, spell_type(w, variable->type), default_text(w, global));
        break;
    case STORAGE_SHARED:
        LINE(w, declarations, "var<workgroup> %s: %s;", global->name, settled(w, global));
        break;
    default: break;
    }
}

void wgsl_declare_globals(Writer *w) {
    Wgsl *state = wgsl_of(w);
    uint32_t count = w->linked->slots.count;
    state->stored = NEW_ARRAY(w->arena, Stored *, count);
    state->samplers = NEW_ARRAY(w->arena, const char *, count);
    for (uint32_t i = 0; i < count; i++) {
        const Slot *slot = w->globals[i].slot;
        bool is_in_buffer = slot->uniform && slot->uniform->kind != CLSL_UNIFORM_CONSTANT;
        state->stored[i] =
            new_stored(w, slot->variable->type, is_in_buffer ? slot->uniform->layout : NULL);
    }
    for (uint32_t i = 0; i < w->shader->functions.count; i++)
        mark_atomics(w, w->plans[w->shader->functions.items[i]->id]);
    for (uint32_t i = 0; i < w->linked->interface.binding_count; i++)
        if (w->linked->interface.bindings[i].kind == CLSL_BINDING_UNIFORM_BUFFER)
            declare_uniform_buffer(w, i);
    for (uint32_t i = 0; i < count; i++)
        if (w->globals[i].name)
            declare_global(w, &w->globals[i]);
}

// The place that the first LENGTH indices of a global's path lead to.
static const char *place_prefix(Writer *w, const Instr *instr, uint32_t length) {
    const char *text = spell_variable(w, instr->variable);
    const Type *type = instr->variable->type;
    Stored *stored = root_of(w, instr);
    for (uint32_t i = 0; i < length; i++) {
        const Instr *index = instr->operands[i];
        text = index_text(w, text, type, index);
        text = stored->is_padded ? print(w, "%s.value", text) : text;
        type = type_part(type, index->bits);
        stored = part_at(stored, index);
    }
    return text;
}

const char *wgsl_place(Writer *w, const Instr *instr) {
    return place_prefix(w, instr, instr->path_length);
}

Code wgsl_load(Writer *w, const Instr *instr) {
    if (!is_global(instr->variable))
        return primary(place_text(w, instr));
    const Stored *stored = stored_at(w, instr);
    const char *place = wgsl_place(w, instr);
    if (stored->is_atomic)
        return primary(print(w, "atomicLoad(&%s)", place));
    return is_encoded(stored) ? applied(w, spell_type(w, instr->type), place) : primary(place);
}

const char *wgsl_store(Writer *w, const Instr *instr) {
    const Instr *value = instr->operands[instr->path_length];
    if (!is_global(instr->variable))
        return assignment(w, place_text(w, instr), value);
    const Stored *stored = stored_at(w, instr);
    const char *place = wgsl_place(w, instr);
    if (stored->is_atomic)
        return print(w, "atomicStore(&%s, %s)", place, value_text(w, value));
    if (is_encoded(stored))
        return print(w, "%s = %s(%s)", place,
                     spell_type(w, type_vector(CLSL_UINT, value->type->count)),
                     value_text(w, value));
    return assignment(w, place, value);
}

Code wgsl_uniform_load(Writer *w, const Instr *instr) {
    const Stored *stored = stored_at(w, instr);
    if (stored->differs && !stored->is_atomic)
        refuse_lack(w, instr->site.form,
                    "uniform load of an array or struct with atomic parts; load them one by one");
    if (instr->type->kind == TYPE_SCALAR && stored->type != instr->type) {
        // No pointer may lead to a component, so the whole vector is loaded.
        const Type *vector_type = type_vector(instr->type->scalar, 4);
        const Instr *lane = instr->operands[instr->path_length - 1];
        const char *vector = place_prefix(w, instr, instr->path_length - 1);
        return primary(
            index_text(w, print(w, "workgroupUniformLoad(&%s)", vector), vector_type, lane));
    }
    return primary(print(w, "workgroupUniformLoad(&%s)", wgsl_place(w, instr)));
}
