// The packings differ in one thing: the least alignment of what is made of parts.
#include "link/layout.h"

#include <string.h>

enum { SCALAR_SIZE = 4, VEC4_SIZE = 16 };

static uint32_t least_alignment(const Type *composite, Packing packing) {
    bool rounds = packing == PACKING_STD140 ||
                  (packing == PACKING_WGSL_UNIFORM && composite->kind != TYPE_MATRIX);
    return rounds ? VEC4_SIZE : SCALAR_SIZE;
}

static void lay_out_vector(Layouts *layouts, clsl_layout *layout, const Type *type,
                           Packing packing) {
    layout->element = layout_of(layouts, type->element, packing);
    layout->stride = SCALAR_SIZE;
    layout->size = type->count * SCALAR_SIZE;
    layout->alignment = packing == PACKING_TIGHT ? SCALAR_SIZE : round_up(layout->size, 8);
}

static void lay_out_elements(Layouts *layouts, clsl_layout *layout, const Type *type,
                             Packing packing) {
    layout->element = layout_of(layouts, type->element, packing);
    layout->alignment = round_up(layout->element->alignment, least_alignment(type, packing));
    layout->stride = round_up(layout->element->size, layout->alignment);
    layout->size = type->count * layout->stride;
}

static void lay_out_fields(Layouts *layouts, clsl_layout *layout, const Type *type,
                           Packing packing) {
    clsl_field *fields = NEW_ARRAY(layouts->arena, clsl_field, type->count);
    uint32_t end = 0;
    layout->alignment = least_alignment(type, packing);
    for (uint32_t i = 0; i < type->count; i++) {
        const clsl_layout *field = layout_of(layouts, type->fields[i].type, packing);
        fields[i] = (clsl_field){arena_string(layouts->arena, type->fields[i].name),
                                 round_up(end, field->alignment), field};
        end = fields[i].offset + field->size;
        if (field->alignment > layout->alignment)
            layout->alignment = field->alignment;
    }
    layout->fields = fields;
    layout->size = type->unsized ? end : round_up(end, layout->alignment);
}

static const char *const *copy_members(Arena *arena, const Type *type) {
    if (!is_enum(type))
        return NULL;
    const char **members = NEW_ARRAY(arena, const char *, type->member_count);
    for (uint32_t i = 0; i < type->member_count; i++)
        members[i] = arena_string(arena, type->members[i]);
    return members;
}

const clsl_layout *layout_of(Layouts *layouts, const Type *type, Packing packing) {
    static const clsl_shape shapes[] = {[TYPE_SCALAR] = CLSL_SHAPE_SCALAR,
                                        [TYPE_VECTOR] = CLSL_SHAPE_VECTOR,
                                        [TYPE_MATRIX] = CLSL_SHAPE_MATRIX,
                                        [TYPE_ARRAY] = CLSL_SHAPE_ARRAY,
                                        [TYPE_STRUCT] = CLSL_SHAPE_STRUCT};
    for (uint32_t i = 0; i < layouts->known.count; i++)
        if (layouts->known.items[i].type == type && layouts->known.items[i].packing == packing)
            return layouts->known.items[i].layout;

    clsl_layout *layout = NEW(layouts->arena, clsl_layout);
    *layout = (clsl_layout){.shape = shapes[type->kind],
                            .scalar = type->scalar,
                            .name = arena_string(layouts->arena, type->name),
                            .size = SCALAR_SIZE,
                            .alignment = SCALAR_SIZE,
                            .count = type->count,
                            .members = copy_members(layouts->arena, type),
                            .member_count = type->member_count};
    if (type->kind == TYPE_VECTOR)
        lay_out_vector(layouts, layout, type, packing);
    else if (type->kind == TYPE_STRUCT)
        lay_out_fields(layouts, layout, type, packing);
    else if (type->kind != TYPE_SCALAR)
        lay_out_elements(layouts, layout, type, packing);
    PUSH(layouts->arena, layouts->known, (KnownLayout){type, packing, layout});
    return layout;
}

const clsl_layout *storage_layout(const Type *type, Arena *arena) {
    return layout_of(&(Layouts){.arena = arena}, type, PACKING_STD430);
}

bool same_layout(const clsl_layout *a, const clsl_layout *b) {
    if (a->shape != b->shape || a->count != b->count || a->stride != b->stride)
        return false;
    if (a->shape == CLSL_SHAPE_SCALAR)
        return a->scalar == b->scalar;
    if (a->shape != CLSL_SHAPE_STRUCT)
        return same_layout(a->element, b->element);
    for (uint32_t i = 0; i < a->count; i++)
        if (a->fields[i].offset != b->fields[i].offset ||
            !same_layout(a->fields[i].layout, b->fields[i].layout))
            return false;
    return true;
}

uint32_t least_buffer_size(const clsl_layout *layout) {
    const clsl_layout *last = layout;
    if (layout->shape == CLSL_SHAPE_STRUCT)
        last = layout->fields[layout->count - 1].layout;
    return layout->size + (last->count == 0 ? last->stride : 0);
}

uint32_t location_count(const clsl_layout *layout) {
    if (layout->shape == CLSL_SHAPE_MATRIX || layout->shape == CLSL_SHAPE_ARRAY)
        return layout->count * location_count(layout->element);
    if (layout->shape != CLSL_SHAPE_STRUCT)
        return 1;
    uint32_t count = 0;
    for (uint32_t i = 0; i < layout->count; i++)
        count += location_count(layout->fields[i].layout);
    return count;
}

// Gives the scalars that are left.
static const uint32_t *scatter(const clsl_layout *layout, const uint32_t *scalars, char *bytes) {
    if (layout->shape == CLSL_SHAPE_SCALAR) {
        memcpy(bytes, scalars, SCALAR_SIZE);
        return scalars + 1;
    }
    for (size_t i = 0; i < layout->count; i++)
        scalars = layout->shape == CLSL_SHAPE_STRUCT
                      ? scatter(layout->fields[i].layout, scalars, bytes + layout->fields[i].offset)
                      : scatter(layout->element, scalars, bytes + i * layout->stride);
    return scalars;
}

const void *pad_value(const clsl_layout *layout, const uint32_t *scalars, Arena *arena) {
    char *bytes = arena_alloc(arena, layout->size);
    scatter(layout, scalars, bytes);
    return bytes;
}
