// Globals in WGSL, and the places in them.
//
// What lies in memory may have another type than the value that it holds: a boolean is a u32, an
// integer that any atomic operation reaches is an atomic, and padding must be written out. Only
// scalars, vectors and matrices are loaded and stored, so no struct ever needs converting.
#include "backend/wgsl/wgsl.h"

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

static Stored *new_stored(Printer *p, const Type *type, const clsl_layout *layout) {
    Stored *stored = NEW(p->arena, Stored);
    *stored = (Stored){.type = type, .layout = layout};
    stored->parts = NEW_ARRAY(p->arena, Stored *, part_count(type));
    for (uint32_t i = 0; i < part_count(type); i++) {
        const clsl_layout *part = NULL;
        if (layout)
            part = type->kind == TYPE_STRUCT ? layout->fields[i].layout : layout->element;
        stored->parts[i] = new_stored(p, type_part(type, i), part);
    }
    return stored;
}

static Stored *root_of(Printer *p, const Instr *instr) {
    return wgsl_of(p)->stored[p->linked->joined_index[instr->variable->id]];
}

// A vector or a matrix stands for its parts too.
static Stored *part_at(Stored *whole, const Instr *index) {
    if (!part_count(whole->type))
        return whole;
    return whole->parts[whole->type->kind == TYPE_STRUCT ? index->bits : 0];
}

static Stored *stored_at(Printer *p, const Instr *instr) {
    Stored *stored = root_of(p, instr);
    for (uint32_t i = 0; i < instr->path_length; i++)
        stored = part_at(stored, instr->operands[i]);
    return stored;
}

static void mark_atomics(Printer *p, const Schedule *schedule) {
    for (uint32_t i = 0; i < schedule->order.count; i++) {
        const Instr *instr = schedule->order.items[i]->instr;
        if (!is_atomic(instr))
            continue;
        if (instr->variable->storage == STORAGE_IMAGE)
            refuse_lack(p, instr->site.form, "atomic operations on images; use a buffer");
        else
            stored_at(p, instr)->is_atomic = true;
    }
}

static uint32_t rounded_up(uint32_t size, uint32_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

static const char *spelling_of(Printer *p, const Stored *stored) {
    return stored->differs ? stored->spelling : spell_type(p, stored->type);
}

// Declares a struct, unless one has this body already.
static const char *stored_struct(Printer *p, const char *lisp_name, const char *body) {
    Wgsl *state = wgsl_of(p);
    for (uint32_t i = 0; i < state->stored_structs.count; i++)
        if (strcmp(state->stored_structs.items[i].body, body) == 0)
            return state->stored_structs.items[i].name;
    const char *name = claim_type_name(&p->type_names, lisp_name);
    PUSH(p->arena, state->stored_structs, (StoredStruct){body, name});
    add_gap(&p->types);
    text_format(&p->types.text, "struct %s {\n%s}\n", name, body);
    return name;
}

// ROOM is the distance to the next member, or 0 if WGSL would put that there by itself.
static void add_member(Printer *p, Text *body, const char *name, const Stored *part,
                       uint32_t room) {
    text_format(body, "    %s%s: %s,\n", room ? print(p, "@size(%u) ", room) : "", name,
                spelling_of(p, part));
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

static void settle_struct(Printer *p, Stored *record) {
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
    Text body = {.arena = p->arena};
    for (uint32_t i = 0; i < type->count; i++)
        add_member(p, &body, spell_field(p, type, i), record->parts[i], room_of_field(record, i));
    record->spelling = stored_struct(p, print(p, "stored-%s", type->name), text_string(&body));
}

static void settle_array(Printer *p, Stored *array) {
    const Stored *element = array->parts[0];
    uint32_t natural = rounded_up(element->size, element->alignment);
    uint32_t stride = array->layout ? array->layout->stride : natural;
    array->alignment = element->alignment;
    array->size = stride * array->type->count;
    array->is_padded = stride != natural;
    array->differs = array->is_padded || element->differs;
    const char *spelling = spelling_of(p, element);
    if (array->is_padded) {
        Text body = {.arena = p->arena};
        add_member(p, &body, "value", element, stride);
        spelling = stored_struct(p, print(p, "padded-%s", spelling), text_string(&body));
    }
    array->spelling = wgsl_array_type(p, spelling, array->type->count);
}

static bool is_encoded(const Stored *stored) {
    return stored->layout && type_is_scalar_or_vector(stored->type) &&
           stored->type->scalar == CLSL_BOOL;
}

static void settle_leaf(Printer *p, Stored *leaf) {
    const Type *type = leaf->type;
    uint32_t rows = type->kind == TYPE_MATRIX ? type->element->count : type->count;
    leaf->alignment = 4 * (rows == 3 ? 4 : rows);
    leaf->size = type->kind == TYPE_MATRIX ? leaf->alignment * type->count : 4 * rows;
    leaf->differs = leaf->is_atomic || is_encoded(leaf);
    if (leaf->is_atomic)
        leaf->spelling = print(p, "atomic<%s>", spell_type(p, type));
    else if (leaf->differs)
        leaf->spelling = spell_type(p, type_vector(CLSL_UINT, rows));
}

// Finds the size that WGSL will give a type, and pads it to match its layout.
static void settle(Printer *p, Stored *stored) {
    for (uint32_t i = 0; i < part_count(stored->type); i++)
        settle(p, stored->parts[i]);
    if (stored->type->kind == TYPE_STRUCT)
        settle_struct(p, stored);
    else if (stored->type->kind == TYPE_ARRAY)
        settle_array(p, stored);
    else
        settle_leaf(p, stored);
}

const char *wgsl_binding_text(Printer *p, const clsl_binding *binding) {
    return print(p, "@group(%u) @binding(%u)", binding->set, binding->binding);
}

static Stored *stored_of(Printer *p, const Global *global) {
    return wgsl_of(p)->stored[global - p->globals];
}

// Every stage that uses a uniform buffer declares all of it.
static void declare_uniform_buffer(Printer *p, uint32_t index) {
    Members members = block_members(p, CLSL_UNIFORM_VALUE, index);
    bool is_used = false;
    for (uint32_t i = 0; i < members.count; i++)
        is_used |= members.items[i]->name != NULL;
    if (!is_used)
        return;
    for (uint32_t i = 0; i < members.count; i++)
        settle(p, stored_of(p, members.items[i]));
    const char *buffer = claim_name(&p->names, "uniforms");
    Names fields = {.arena = p->arena, .keywords = wgsl_keywords};
    Text body = {.arena = p->arena};
    for (uint32_t i = 0; i < members.count; i++) {
        Global *member = members.items[i];
        const Global *next = i + 1 < members.count ? members.items[i + 1] : NULL;
        const char *field = claim_name(&fields, member->joined->variable->name);
        add_member(p, &body, field, stored_of(p, member),
                   next ? room_before(stored_of(p, member), member->joined->uniform->offset,
                                      stored_of(p, next), next->joined->uniform->offset)
                        : 0);
        member->name = print(p, "%s.%s", buffer, field);
    }
    LINE(p, declarations, "%s var<uniform> %s: %s;",
         wgsl_binding_text(p, &p->linked->interface.bindings[index]), buffer,
         stored_struct(p, "uniforms", text_string(&body)));
}

static const char *settled(Printer *p, const Global *global) {
    settle(p, stored_of(p, global));
    return spelling_of(p, stored_of(p, global));
}

static void declare_global(Printer *p, const Global *global) {
    const Variable *variable = global->joined->variable;
    if (p->shader->stage == CLSL_STAGE_VERTEX && global->access & CLSL_WRITE)
        refuse_lack(p, NULL,
                    print(p, "writable storage in vertex shaders, as %s is", variable->name));
    switch (variable->storage) {
    case STORAGE_BUFFER:
        LINE(p, declarations, "%s var<storage, %s> %s: %s;",
             wgsl_binding_text(p, binding_of(p, global)),
             global->access & CLSL_WRITE ? "read_write" : "read", global->name, settled(p, global));
        break;
    case STORAGE_TEXTURE:
    case STORAGE_IMAGE: wgsl_declare_texture(p, global); break;
    case STORAGE_CONSTANT:
        assert(global->joined->uniform);
        LINE(p, declarations, "@id(%u) override %s: %s = %s;", global->joined->uniform->index,
             global->name, spell_type(p, variable->type), default_text(p, global));
        break;
    case STORAGE_SHARED:
        LINE(p, declarations, "var<workgroup> %s: %s;", global->name, settled(p, global));
        break;
    default: break;
    }
}

void wgsl_declare_globals(Printer *p) {
    Wgsl *state = wgsl_of(p);
    uint32_t count = p->linked->globals.count;
    state->stored = NEW_ARRAY(p->arena, Stored *, count);
    state->samplers = NEW_ARRAY(p->arena, const char *, count);
    for (uint32_t i = 0; i < count; i++) {
        const JoinedGlobal *joined = p->globals[i].joined;
        bool is_in_buffer = joined->uniform && joined->uniform->kind != CLSL_UNIFORM_CONSTANT;
        state->stored[i] =
            new_stored(p, joined->variable->type, is_in_buffer ? joined->uniform->layout : NULL);
    }
    for (uint32_t i = 0; i < p->shader->functions.count; i++)
        mark_atomics(p, p->schedules[p->shader->functions.items[i]->id]);
    for (uint32_t i = 0; i < p->linked->interface.binding_count; i++)
        if (p->linked->interface.bindings[i].kind == CLSL_BINDING_UNIFORM_BUFFER)
            declare_uniform_buffer(p, i);
    for (uint32_t i = 0; i < count; i++)
        if (p->globals[i].name)
            declare_global(p, &p->globals[i]);
    for (uint32_t i = 0; i < p->shader->privates.count; i++)
        LINE(p, declarations, "var<private> %s: %s;",
             spell_variable(p, p->shader->privates.items[i]),
             spell_type(p, p->shader->privates.items[i]->type));
}

// The place that the first LENGTH indices of a global's path lead to.
static const char *place_prefix(Printer *p, const Instr *instr, uint32_t length) {
    const char *text = spell_variable(p, instr->variable);
    const Type *type = instr->variable->type;
    Stored *stored = root_of(p, instr);
    for (uint32_t i = 0; i < length; i++) {
        const Instr *index = instr->operands[i];
        text = index_text(p, text, type, index);
        text = stored->is_padded ? print(p, "%s.value", text) : text;
        type = type_part(type, index->bits);
        stored = part_at(stored, index);
    }
    return text;
}

const char *wgsl_place(Printer *p, const Instr *instr) {
    return place_prefix(p, instr, instr->path_length);
}

Code wgsl_load(Printer *p, const Instr *instr) {
    if (!is_global(instr->variable))
        return primary(place_text(p, instr));
    const Stored *stored = stored_at(p, instr);
    const char *place = wgsl_place(p, instr);
    if (stored->is_atomic)
        return primary(print(p, "atomicLoad(&%s)", place));
    return is_encoded(stored) ? applied(p, spell_type(p, instr->type), place) : primary(place);
}

const char *wgsl_store(Printer *p, const Instr *instr) {
    const Instr *value = instr->operands[instr->path_length];
    if (!is_global(instr->variable))
        return assignment(p, place_text(p, instr), value);
    const Stored *stored = stored_at(p, instr);
    const char *place = wgsl_place(p, instr);
    if (stored->is_atomic)
        return print(p, "atomicStore(&%s, %s)", place, value_text(p, value));
    if (is_encoded(stored))
        return print(p, "%s = %s(%s)", place,
                     spell_type(p, type_vector(CLSL_UINT, value->type->count)),
                     value_text(p, value));
    return assignment(p, place, value);
}

Code wgsl_uniform_load(Printer *p, const Instr *instr) {
    const Stored *stored = stored_at(p, instr);
    if (stored->differs && !stored->is_atomic)
        refuse_lack(p, instr->site.form,
                    "uniform load of an array or struct with atomic parts; load them one by one");
    if (instr->type->kind == TYPE_SCALAR && stored->type != instr->type) {
        // No pointer may lead to a component, so the whole vector is loaded.
        const Type *vector_type = type_vector(instr->type->scalar, 4);
        const Instr *lane = instr->operands[instr->path_length - 1];
        const char *vector = place_prefix(p, instr, instr->path_length - 1);
        return primary(
            index_text(p, print(p, "workgroupUniformLoad(&%s)", vector), vector_type, lane));
    }
    return primary(print(p, "workgroupUniformLoad(&%s)", wgsl_place(p, instr)));
}
