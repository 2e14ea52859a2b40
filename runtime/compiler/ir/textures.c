#include "ir/textures.h"

static const Type *texel_type(const Variable *resource) {
    bool is_image = resource->type->kind == TYPE_IMAGE;
    return type_vector(is_image ? format_table[resource->format].scalar : resource->type->scalar,
                       4);
}

const Type *texture_operand_type(Op op, const Variable *resource, TextureOperand which) {
    const ShapeRow *shape = &shape_table[resource->type->shape];
    clsl_scalar position = is_filtered(op) ? CLSL_FLOAT : CLSL_INT;
    switch (which) {
    case TEXTURE_COORDINATES:
        return type_vector(position,
                           shape->dimensions + (shape->has_layers && op != OP_TEXTURE_QUERY_LOD));
    case TEXTURE_LEVEL: return type_scalar(position);
    case TEXTURE_DDX:
    case TEXTURE_DDY: return type_vector(CLSL_FLOAT, shape->dimensions);
    case TEXTURE_OFFSET: return type_vector(CLSL_INT, shape->dimensions);
    case TEXTURE_ELEMENT:
    case TEXTURE_SAMPLER_ELEMENT: return type_scalar(CLSL_UINT);
    case TEXTURE_SAMPLE:
    case TEXTURE_COMPONENT: return type_scalar(CLSL_INT);
    case TEXTURE_VALUE: return texel_type(resource);
    default: return type_scalar(CLSL_FLOAT);
    }
}

const Type *texture_result_type(Op op, const Variable *resource) {
    const ShapeRow *shape = &shape_table[resource->type->shape];
    switch (op) {
    case OP_SAMPLE: return shape->is_shadow ? type_scalar(CLSL_FLOAT) : texel_type(resource);
    case OP_TEXTURE_SIZE:
    case OP_IMAGE_SIZE: return type_vector(CLSL_INT, shape->size_dimensions + shape->has_layers);
    case OP_TEXTURE_LEVELS: return type_scalar(CLSL_INT);
    case OP_TEXTURE_QUERY_LOD: return type_vector(CLSL_FLOAT, 2);
    case OP_IMAGE_STORE: return NULL;
    default: return texel_type(resource);
    }
}

const Instr *resource_element(const Instr *instr) {
    if (operations[instr->op].family == FAMILY_ATOMIC)
        return is_opaque_array(instr->variable->type) ? instr->operands[0] : NULL;
    return texture_operand(instr, TEXTURE_ELEMENT);
}

const Variable *separate_sampler(const Instr *instr) {
    const Instr *sampler = texture_operand(instr, TEXTURE_SAMPLER);
    return sampler ? sampler->variable : NULL;
}
