// The types of an operation's operands and result, against its row.
#include "analysis/verify.h"
#include "ir/textures.h"

static const Type *operand_type(const Instr *instr, uint32_t index) {
    return instr->operands[index]->type;
}

// Whether TYPE may stand for the first capital of a signature.
static bool is_of_class(const Type *type, char letter) {
    if (letter == 'M')
        return type->kind == TYPE_MATRIX && type->count == type->element->count;
    if (!type_is_scalar_or_vector(type))
        return false;
    switch (letter) {
    case 'I': return is_integer(type);
    case 'N': return type->scalar != CLSL_BOOL;
    default: return signature_type(letter, type) == type;
    }
}

static bool is_spelt_for(const Operation *row, clsl_scalar scalar) {
    bool is_spelt = false;
    for (uint32_t i = 0; i < SCALAR_COUNT; i++)
        is_spelt |= row->spirv[i] != 0;
    return !is_spelt || row->spirv[scalar];
}

static bool follows_signature(const Instr *instr, const Operation *row) {
    const char *letters = row->signature;
    uint32_t count = (uint32_t)strcspn(letters, ":");
    if (instr->operand_count != count || instr->variable)
        return false;
    const Type *generic = count ? operand_type(instr, 0) : NULL;
    if (generic && strchr("FINUBAM", letters[0]) &&
        (!is_of_class(generic, letters[0]) || !is_spelt_for(row, generic->scalar) ||
         (row->needs_vectors && generic->kind != TYPE_VECTOR)))
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (operand_type(instr, i) != signature_type(letters[i], generic))
            return false;
    return instr->type == signature_type(letters[count + 1], generic);
}

static bool is_selection(const Instr *instr) {
    const Type *type = instr->type, *test = operand_type(instr, 0);
    return type_is_scalar_or_vector(type) && operand_type(instr, 1) == type &&
           operand_type(instr, 2) == type &&
           (test == type_scalar(CLSL_BOOL) || test == with_scalar(type, CLSL_BOOL));
}

static bool is_conversion(const Type *from, const Type *to) {
    return is_of_class(from, 'N') && is_of_class(to, 'N') && from->count == to->count && from != to;
}

// Null if the two cannot be multiplied.
static const Type *product_type(const Type *left, const Type *right) {
    if (left->kind != TYPE_MATRIX)
        return right->kind == TYPE_MATRIX && left == right->element
                   ? type_vector(CLSL_FLOAT, right->count)
                   : NULL;
    const Type *row = type_vector(CLSL_FLOAT, left->count);
    if (right->kind == TYPE_MATRIX)
        return right->element == row ? type_matrix(right->count, left->element->count) : NULL;
    return right == row ? left->element : right == type_scalar(CLSL_FLOAT) ? left : NULL;
}

static bool is_transposition(const Type *from, const Type *to) {
    return from->kind == TYPE_MATRIX && to == type_matrix(from->element->count, from->count);
}

static bool is_guard(const Instr *instr) {
    return is_integer(operand_type(instr, 0)) && operand_type(instr, 0)->kind == TYPE_SCALAR &&
           operand_type(instr, 1) == type_scalar(CLSL_INT) && instr->type == type_scalar(CLSL_UINT);
}

static bool is_seed(const Instr *instr) {
    for (uint32_t i = 0; i < instr->operand_count; i++)
        if (operand_type(instr, i) != instr->type)
            return false;
    return !instr->variable && holds_floats(instr->type);
}

static bool is_tangent(const Instr *instr) {
    const Instr *seed = instr->operands[1], *direction = instr->operands[2];
    return operand_type(instr, 0) == instr->type && seed->op == OP_SEED && is_constant(direction) &&
           direction->bits < seed->operand_count - 1;
}

// Whether it has only a place, in a variable of this storage.
static bool is_on_place(const Instr *instr, Storage storage) {
    return instr->variable && instr->variable->storage == storage &&
           instr->operand_count == instr->path_length;
}

// Of an operation whose row has no signature and no family.
static bool follows_own_rule(const Instr *instr) {
    uint32_t count = instr->variable ? UINT32_MAX : instr->operand_count;
    const Type *type = instr->type;
    if (!type)
        return instr->op == OP_EMIT_VERTEX && count && !instr->variable;
    switch (instr->op) {
    case OP_SELECT: return count == 3 && is_selection(instr);
    case OP_CONVERT: return count == 1 && is_conversion(operand_type(instr, 0), type);
    case OP_TRANSPOSE: return count == 1 && is_transposition(operand_type(instr, 0), type);
    case OP_MATRIX_PRODUCT:
        return count == 2 && product_type(operand_type(instr, 0), operand_type(instr, 1)) == type;
    case OP_GUARD_INDEX: return count == 2 && is_guard(instr);
    case OP_SEED: return count > 1 && is_seed(instr);
    case OP_TANGENT: return count == 3 && is_tangent(instr);
    case OP_LENGTH:
        return is_on_place(instr, STORAGE_BUFFER) && place_type(instr)->kind == TYPE_ARRAY &&
               place_type(instr)->unsized && type == type_scalar(CLSL_INT);
    case OP_WORKGROUP_UNIFORM_LOAD:
        return is_on_place(instr, STORAGE_SHARED) && place_type(instr) == type;
    default: return false;
    }
}

static bool is_atomic_place(const Instr *instr) {
    const Variable *variable = instr->variable;
    if (!variable || variable->access != CLSL_READ_WRITE || !is_global(variable))
        return false;
    return variable->storage != STORAGE_IMAGE ||
           (format_table[variable->format].channels == 1 &&
            instr->path_length == 1u + is_opaque_array(variable->type) &&
            operand_type(instr, instr->path_length - 1) ==
                texture_operand_type(OP_IMAGE_LOAD, variable, TEXTURE_COORDINATES));
}

static bool is_sound_atomic(const Instr *instr) {
    uint32_t values = instr->op == OP_ATOMIC_COMPARE_EXCHANGE ? 2 : 1;
    if (!is_atomic_place(instr) || instr->operand_count != instr->path_length + values ||
        instr->type != place_type(instr) || instr->type->kind != TYPE_SCALAR ||
        !is_integer(instr->type))
        return false;
    for (uint32_t i = instr->path_length; i < instr->operand_count; i++)
        if (operand_type(instr, i) != instr->type)
            return false;
    return true;
}

static bool has_texture_operands(const Instr *instr, const Operation *row) {
    unsigned given = instr->texture_operands;
    return (given & row->required) == row->required &&
           !(given & ~(row->required | row->optional)) &&
           instr->operand_count == (uint32_t)__builtin_popcount(given) && !instr->path_length;
}

static bool has(const Instr *instr, TextureOperand which) {
    return texture_operand(instr, which) != NULL;
}

static bool texture_operands_agree(const Instr *instr) {
    const Variable *resource = instr->variable;
    bool filters = instr->op == OP_SAMPLE || instr->op == OP_GATHER;
    clsl_access needed = instr->op == OP_IMAGE_STORE  ? CLSL_WRITE
                         : instr->op == OP_IMAGE_LOAD ? CLSL_READ
                                                      : 0;
    return has(instr, TEXTURE_DDX) == has(instr, TEXTURE_DDY) &&
           has(instr, TEXTURE_LEVEL) + has(instr, TEXTURE_BIAS) + has(instr, TEXTURE_DDX) <= 1 &&
           (!filters ||
            has(instr, TEXTURE_COMPARE) == shape_table[resource->type->shape].is_shadow) &&
           (instr->op != OP_GATHER ||
            has(instr, TEXTURE_COMPARE) != has(instr, TEXTURE_COMPONENT)) &&
           (resource->access & needed) == needed;
}

// An element, a sampler, and a level or a sample are there exactly when the types call for them.
static bool addresses_one_texture(const Instr *instr) {
    const Type *type = instr->variable->type;
    const Instr *sampler = texture_operand(instr, TEXTURE_SAMPLER);
    bool is_multisampled = shape_table[type->shape].is_multisampled;
    if ((instr->op == OP_FETCH || instr->op == OP_TEXTURE_SIZE) &&
        has(instr, TEXTURE_LEVEL) == is_multisampled)
        return false;
    return has(instr, TEXTURE_SAMPLE) == (instr->op == OP_FETCH && is_multisampled) &&
           has(instr, TEXTURE_ELEMENT) == is_opaque_array(type) &&
           (sampler != NULL) == (type->is_separate && is_filtered(instr->op)) &&
           (!sampler || (is_constant(sampler) && sampler->type->kind == TYPE_SAMPLER)) &&
           has(instr, TEXTURE_SAMPLER_ELEMENT) == (sampler && is_opaque_array(sampler->type));
}

static const char *verify_texture_operation(const Instr *instr, const Operation *row) {
    if (!instr->variable || instr->variable->type->kind != row->resource)
        return "an operation on a texture or image has one";
    if (!has_texture_operands(instr, row) || !texture_operands_agree(instr) ||
        !addresses_one_texture(instr))
        return "texture operands are those that the row and the resource allow together";
    for (TextureOperand which = 0; which < TEXTURE_OPERAND_COUNT; which++) {
        const Instr *operand = texture_operand(instr, which);
        if (operand && which != TEXTURE_SAMPLER &&
            operand->type != texture_operand_type(instr->op, instr->variable, which))
            return "a texture operand has the type that the resource gives it";
        if (operand && (which == TEXTURE_OFFSET || which == TEXTURE_COMPONENT) &&
            !is_constant(operand))
            return "an offset or a component is constant";
    }
    if (instr->type != texture_result_type(instr->op, instr->variable))
        return "an operation on a texture or image gives what that holds";
    return NULL;
}

static bool is_sound_trace(const Instr *instr) {
    uint32_t least = instr->op == OP_PRINT ? 1 : 2;
    return !instr->type && !instr->variable && instr->site.form && instr->operand_count >= least &&
           (instr->op == OP_TRACE || instr->operand_count <= 2) &&
           operand_type(instr, 0) == type_scalar(CLSL_BOOL);
}

const char *verify_operation(const Instr *instr) {
    const Operation *row = &operations[instr->op];
    switch (row->family) {
    case FAMILY_TEXTURE: return verify_texture_operation(instr, row);
    case FAMILY_ATOMIC:
        return is_sound_atomic(instr)
                   ? NULL
                   : "an atomic is on an integer that invocations share, with values of its type";
    case FAMILY_TRACE: return is_sound_trace(instr) ? NULL : "a trace has a form, a :bool and data";
    case FAMILY_PLAIN: break;
    }
    if (instr->texture_operands)
        return "only an operation on a texture or image has texture operands";
    if (row->signature)
        return follows_signature(instr, row)
                   ? NULL
                   : "arithmetic and its kin follow their row's signature";
    return follows_own_rule(instr) ? NULL : "an operation has the operands that ir.h gives it";
}
