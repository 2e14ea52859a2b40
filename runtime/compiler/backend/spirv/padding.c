// HLSL packs a struct in a constant buffer more tightly than std140 does, and only the buffer's own
// members can be given offsets. So that one layout serves every target, each gap between a struct's
// scalars and vectors is filled with floats. Compilers disagree about the gap after an array, a
// matrix or a struct, so what follows one is put in a struct of its own, which all of them align.
#include "backend/spirv/writer.h"
#include "link/layout.h"

static bool is_small(const clsl_field *field) {
    return field->layout->shape == CLSL_SHAPE_SCALAR || field->layout->shape == CLSL_SHAPE_VECTOR;
}

// Of the small fields from FIRST on, with offsets from the first.
static clsl_layout padded_run(Arena *arena, const clsl_field *first, const clsl_field *end) {
    LIST(clsl_field) fields = {0};
    uint32_t size = 0;
    for (const clsl_field *field = first; field < end && is_small(field); field++) {
        uint32_t offset = field->offset - first->offset;
        for (; size < offset; size += sizeof(float))
            PUSH(arena, fields,
                 (clsl_field){NULL, size, storage_layout(type_scalar(CLSL_FLOAT), arena)});
        PUSH(arena, fields, (clsl_field){field->name, offset, field->layout});
        size = offset + field->layout->size;
    }
    return (clsl_layout){CLSL_SHAPE_STRUCT, .name = first->name, .size = size,
                         .count = fields.count, .fields = fields.items};
}

const clsl_layout *spv_padded(Writer *writer, const clsl_layout *layout) {
    Arena *arena = &writer->scratch;
    clsl_layout *padded = arena_copy(arena, layout, sizeof *layout);
    if (layout->shape == CLSL_SHAPE_ARRAY)
        padded->element = spv_padded(writer, layout->element);
    if (layout->shape != CLSL_SHAPE_STRUCT)
        return padded;
    const clsl_field *end = layout->fields + layout->count;
    clsl_layout opening = padded_run(arena, layout->fields, end);
    LIST(clsl_field) fields = {(clsl_field *)opening.fields, opening.count, opening.count};
    for (const clsl_field *field = layout->fields; field < end; field++) {
        if (!is_small(field)) {
            PUSH(arena, fields,
                 (clsl_field){field->name, field->offset, spv_padded(writer, field->layout)});
        } else if (field > layout->fields && !is_small(field - 1)) {
            clsl_layout run = padded_run(arena, field, end);
            PUSH(arena, fields,
                 (clsl_field){NULL, field->offset, arena_copy(arena, &run, sizeof run)});
        }
    }
    padded->fields = fields.items;
    padded->count = fields.count;
    return padded;
}

// Adds the indices that lead to the field at OFFSET, and gives its layout. What was added has no
// name.
static const clsl_layout *find_field(Writer *writer, Words *path, const clsl_layout *padded,
                                     uint32_t offset) {
    uint32_t index = padded->count - 1;
    while (padded->fields[index].offset > offset)
        index--;
    const clsl_field *field = &padded->fields[index];
    *spv_extend(path, 1) = spv_uint(writer, index);
    return field->name ? field->layout
                       : find_field(writer, path, field->layout, offset - field->offset);
}

Id spv_padded_address(Writer *writer, const Home *home, const Instr *place, Id pointer) {
    const clsl_layout *layout = joined_global(writer->linked, place->variable)->uniform->layout;
    const clsl_layout *padded = home->padded;
    Words path = {.arena = &writer->scratch};
    *spv_extend(&path, 1) = home->id;
    *spv_extend(&path, 1) = spv_uint(writer, home->member);
    for (uint32_t i = 0; i < place->path_length; i++) {
        if (layout->shape == CLSL_SHAPE_STRUCT) {
            const clsl_field *field = &layout->fields[place->operands[i]->bits];
            padded = find_field(writer, &path, padded, field->offset);
            layout = field->layout;
        } else {
            *spv_extend(&path, 1) = spv_operand(writer, place, i);
            padded = padded->element;
            layout = layout->element;
        }
    }
    return spv_compute(writer, SpvOpAccessChain, pointer, path.items, path.count);
}
