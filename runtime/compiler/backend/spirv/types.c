// Types and constants. A buffer's arrays and structs carry offsets and strides, so they are types
// of their own, made from layouts; no such value is ever loaded whole.
#include "backend/spirv/writer.h"

static Id share_type(Writer *writer, SpvOp opcode, const uint32_t *operands, uint32_t count) {
    return spv_share(&writer->module, opcode, 0, operands, count);
}

Id spv_void(Writer *writer) {
    return share_type(writer, SpvOpTypeVoid, NULL, 0);
}

Id spv_pointer(Writer *writer, SpvStorageClass storage, Id pointee) {
    return share_type(writer, SpvOpTypePointer, WORDS(storage, pointee));
}

Id spv_array(Writer *writer, Id element, uint32_t count) {
    return share_type(writer, SpvOpTypeArray, WORDS(element, spv_uint(writer, count)));
}

static Id new_struct(Writer *writer, const char *name, const Id *members, uint32_t count) {
    Module *module = &writer->module;
    Id id = spv_new_id(module);
    uint32_t start = module->declarations.count;
    EMIT(&module->declarations, SpvOpTypeStruct, id);
    spv_add_words(&module->declarations, start, members, count);
    spv_name(module, id, name);
    return id;
}

static Id struct_type(Writer *writer, const Type *type) {
    Id *members = NEW_ARRAY(&writer->scratch, Id, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = spv_type(writer, type->fields[i].type);
    Id id = new_struct(writer, type->name, members, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        spv_name_member(&writer->module, id, i, type->fields[i].name);
    return id;
}

static Id value_type(Writer *writer, const Type *type) {
    if (type->kind == TYPE_STRUCT)
        return struct_type(writer, type);
    if (type->kind == TYPE_ARRAY)
        return spv_array(writer, spv_type(writer, type->element), type->count);
    if (type->kind != TYPE_SCALAR)
        return share_type(writer, type->kind == TYPE_VECTOR ? SpvOpTypeVector : SpvOpTypeMatrix,
                          WORDS(spv_type(writer, type->element), type->count));
    if (type->scalar == CLSL_BOOL)
        return share_type(writer, SpvOpTypeBool, NULL, 0);
    if (type->scalar == CLSL_FLOAT)
        return share_type(writer, SpvOpTypeFloat, WORDS(32));
    return share_type(writer, SpvOpTypeInt, WORDS(32, type->scalar == CLSL_INT));
}

Id spv_declare_type(Writer *writer, const Type *type) {
    Id id = value_type(writer, type);
    writer->types[type->id] = id;
    return id;
}

Id spv_image_type(Writer *writer, const Variable *variable) {
    enum { SAMPLED = 1, STORED = 2 };
    const ShapeRow *shape = &shape_table[variable->type->shape];
    const FormatRow *format =
        variable->type->kind == TYPE_IMAGE ? &format_table[variable->format] : NULL;
    Id scalar = spv_type(writer, type_scalar(format ? format->scalar : variable->type->scalar));
    if (format && format->is_extended)
        spv_require(&writer->module, SpvCapabilityStorageImageExtendedFormats);
    if (shape->is_cube && shape->has_layers)
        spv_require(&writer->module, SpvCapabilitySampledCubeArray);
    return share_type(writer, SpvOpTypeImage,
                      WORDS(scalar, shape->spirv, shape->is_shadow, shape->has_layers,
                            shape->is_multisampled, format ? STORED : SAMPLED,
                            format ? format->spirv : SpvImageFormatUnknown));
}

Id spv_sampled_image_type(Writer *writer, const Variable *variable) {
    return share_type(writer, SpvOpTypeSampledImage, WORDS(spv_image_type(writer, variable)));
}

Id spv_handle_type(Writer *writer, const Variable *variable) {
    const Type *type = variable->type;
    if (type->kind == TYPE_SAMPLER)
        return share_type(writer, SpvOpTypeSampler, NULL, 0);
    return type->kind == TYPE_IMAGE || type->is_separate ? spv_image_type(writer, variable)
                                                         : spv_sampled_image_type(writer, variable);
}

Id spv_handle_array(Writer *writer, const Variable *variable) {
    Id element = spv_handle_type(writer, variable);
    if (variable->type->count)
        return spv_array(writer, element, variable->type->count);
    spv_require(&writer->module, SpvCapabilityRuntimeDescriptorArray);
    return share_type(writer, SpvOpTypeRuntimeArray, WORDS(element));
}

static Id buffer_type(Writer *writer, const clsl_layout *layout);

static void describe_member(Writer *writer, Id id, uint32_t member, const clsl_field *field) {
    Words *decorations = &writer->module.decorations;
    spv_name_member(&writer->module, id, member, field->name ? field->name : "PADDED");
    EMIT(decorations, SpvOpMemberDecorate, id, member, SpvDecorationOffset, field->offset);
    const clsl_layout *leaf = field->layout;
    while (leaf->shape == CLSL_SHAPE_ARRAY)
        leaf = leaf->element;
    if (leaf->shape == CLSL_SHAPE_MATRIX) {
        EMIT(decorations, SpvOpMemberDecorate, id, member, SpvDecorationColMajor);
        EMIT(decorations, SpvOpMemberDecorate, id, member, SpvDecorationMatrixStride, leaf->stride);
    }
}

static Id buffer_struct(Writer *writer, const char *name, const clsl_field *fields,
                        uint32_t count) {
    Id *members = NEW_ARRAY(&writer->scratch, Id, count);
    for (uint32_t i = 0; i < count; i++)
        members[i] = buffer_type(writer, fields[i].layout);
    Id id = new_struct(writer, name, members, count);
    for (uint32_t i = 0; i < count; i++)
        describe_member(writer, id, i, &fields[i]);
    return id;
}

static Id buffer_array(Writer *writer, const clsl_layout *layout) {
    Id element = buffer_type(writer, layout->element), id = spv_new_id(&writer->module);
    Words *declarations = &writer->module.declarations;
    if (layout->count)
        EMIT(declarations, SpvOpTypeArray, id, element, spv_uint(writer, layout->count));
    else
        EMIT(declarations, SpvOpTypeRuntimeArray, id, element);
    DECORATE(writer, id, SpvDecorationArrayStride, layout->stride);
    return id;
}

// SPIRV-Cross would number two structs of one name in the order in which each stage meets them.
static const char *stored_name(Writer *writer, const clsl_layout *layout) {
    Text name = {.arena = &writer->scratch};
    text_format(&name, "%s%s", is_translated(writer->profile) ? "STORED-" : "", layout->name);
    return name.bytes;
}

static Id buffer_type(Writer *writer, const clsl_layout *layout) {
    if (layout->shape == CLSL_SHAPE_MATRIX)
        return spv_type(writer, type_matrix(layout->count, layout->element->count));
    if (layout->shape == CLSL_SHAPE_SCALAR || layout->shape == CLSL_SHAPE_VECTOR)
        return spv_type(
            writer,
            type_vector(layout->scalar == CLSL_BOOL ? CLSL_UINT : layout->scalar, layout->count));
    for (uint32_t i = 0; i < writer->buffer_types.count; i++)
        if (writer->buffer_types.items[i].layout == layout)
            return writer->buffer_types.items[i].id;
    Id id = layout->shape == CLSL_SHAPE_ARRAY
                ? buffer_array(writer, layout)
                : buffer_struct(writer, stored_name(writer, layout), layout->fields, layout->count);
    PUSH(&writer->scratch, writer->buffer_types, (BufferType){layout, id});
    return id;
}

Id spv_block_type(Writer *writer, const char *name, const clsl_field *fields, uint32_t count,
                  SpvDecoration block) {
    Id id = buffer_struct(writer, name, fields, count);
    DECORATE(writer, id, block);
    return id;
}

Id spv_splat(Writer *writer, const Type *type, uint32_t bits) {
    Module *module = &writer->module;
    Id id = spv_type(writer, type);
    if (type->kind == TYPE_VECTOR) {
        Id part = spv_splat(writer, type->element, bits);
        return spv_share(module, SpvOpConstantComposite, id, (Id[]){part, part, part, part},
                         type->count);
    }
    if (type->scalar == CLSL_BOOL)
        return spv_share(module, bits ? SpvOpConstantTrue : SpvOpConstantFalse, id, NULL, 0);
    return spv_share(module, SpvOpConstant, id, &bits, 1);
}

Id spv_uint(Writer *writer, uint32_t value) {
    return spv_splat(writer, type_scalar(CLSL_UINT), value);
}

Id spv_constant(Writer *writer, const Instr *constant) {
    if (constant->type->kind == TYPE_SCALAR)
        return spv_splat(writer, constant->type, constant->bits);
    uint32_t count = constant->operand_count;
    Id few[4], *parts = count <= COUNT_OF(few) ? few : NEW_ARRAY(&writer->scratch, Id, count);
    for (uint32_t i = 0; i < count; i++)
        parts[i] = spv_constant(writer, constant->operands[i]);
    return spv_share(&writer->module, count ? SpvOpConstantComposite : SpvOpConstantNull,
                     spv_type(writer, constant->type), parts, count);
}
