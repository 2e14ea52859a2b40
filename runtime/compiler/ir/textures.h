// The types of what an operation on a texture or an image takes and gives.
//
// An array's layer is the last coordinate, except in gradients, offsets and OP_TEXTURE_QUERY_LOD.
// OP_SAMPLE with no level or gradients reads level 0 outside fragment shaders, and ignores a bias
// there. An element is a :uint, which is guarded unless its array is of any length.
#ifndef CLSL_IR_TEXTURES_H
#define CLSL_IR_TEXTURES_H

#include "ir/ir.h"

// Not for TEXTURE_SAMPLER.
const Type *texture_operand_type(Op op, const Variable *resource, TextureOperand which);

// Whether it reads through a sampler.
static inline bool is_filtered(Op op) {
    return op == OP_SAMPLE || op == OP_GATHER || op == OP_TEXTURE_QUERY_LOD;
}

// The index that an operation has in an array of textures or images, or null. It may be an atomic.
const Instr *resource_element(const Instr *instr);

// The separate sampler that an operation reads through, or null.
const Variable *separate_sampler(const Instr *instr);

// Null for OP_IMAGE_STORE.
const Type *texture_result_type(Op op, const Variable *resource);

#endif
