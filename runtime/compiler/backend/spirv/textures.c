// Reading and querying textures, and reading and writing storage images.
#include "ir/textures.h"
#include "backend/spirv/writer.h"

// The operands of one instruction: a few that it requires, then a mask and those that it names.
typedef struct Access {
    Writer *writer;
    const Instr *instr;
    uint32_t words[8];
    uint32_t count;
    uint32_t mask_at; // 0 until there is one
} Access;

static void add(Access *access, TextureOperand which) {
    const Instr *operand = texture_operand(access->instr, which);
    if (operand)
        access->words[access->count++] = spv_value(access->writer, operand);
}

// Options must be added in the order of their bits.
static void name_option(Access *access, SpvImageOperandsMask bit) {
    if (!access->mask_at)
        access->mask_at = access->count++;
    access->words[access->mask_at] |= bit;
}

static void add_option(Access *access, SpvImageOperandsMask bit, TextureOperand which) {
    if (texture_operand(access->instr, which)) {
        name_option(access, bit);
        add(access, which);
    }
}

static SpvOp prepare_sample(Access *access) {
    Writer *writer = access->writer;
    bool implicit = instr_rule(access->instr, writer->shader->stage) == RULE_DERIVATIVE;
    add(access, TEXTURE_COMPARE);
    if (implicit)
        add_option(access, SpvImageOperandsBiasMask, TEXTURE_BIAS);
    add_option(access, SpvImageOperandsLodMask, TEXTURE_LEVEL);
    add_option(access, SpvImageOperandsGradMask, TEXTURE_DDX);
    add(access, TEXTURE_DDY);
    if (!implicit && !access->mask_at) {
        name_option(access, SpvImageOperandsLodMask);
        access->words[access->count++] = spv_splat(writer, type_scalar(CLSL_FLOAT), 0);
    }
    if (texture_operand(access->instr, TEXTURE_COMPARE))
        return implicit ? SpvOpImageSampleDrefImplicitLod : SpvOpImageSampleDrefExplicitLod;
    return implicit ? SpvOpImageSampleImplicitLod : SpvOpImageSampleExplicitLod;
}

// Adds what follows the coordinates, but for the offset.
static SpvOp prepare(Access *access) {
    switch (access->instr->op) {
    case OP_SAMPLE: return prepare_sample(access);
    case OP_FETCH:
        add_option(access, SpvImageOperandsLodMask, TEXTURE_LEVEL);
        add_option(access, SpvImageOperandsSampleMask, TEXTURE_SAMPLE);
        return SpvOpImageFetch;
    case OP_GATHER:
        add(access, TEXTURE_COMPARE);
        add(access, TEXTURE_COMPONENT);
        return texture_operand(access->instr, TEXTURE_COMPARE) ? SpvOpImageDrefGather
                                                               : SpvOpImageGather;
    case OP_IMAGE_LOAD: return SpvOpImageRead;
    case OP_IMAGE_STORE: add(access, TEXTURE_VALUE); return SpvOpImageWrite;
    default: break;
    }
    spv_require(&access->writer->module, SpvCapabilityImageQuery);
    switch (access->instr->op) {
    case OP_TEXTURE_SIZE:
        add(access, TEXTURE_LEVEL);
        return texture_operand(access->instr, TEXTURE_LEVEL) ? SpvOpImageQuerySizeLod
                                                             : SpvOpImageQuerySize;
    case OP_TEXTURE_LEVELS: return SpvOpImageQueryLevels;
    case OP_TEXTURE_QUERY_LOD: return SpvOpImageQueryLod;
    default: return SpvOpImageQuerySize;
    }
}

static bool is_non_uniform(const Instr *index) {
    return index && index->op == OP_NON_UNIFORM;
}

// Vulkan wants the mark on the very handle that is used, and drivers look for it at every step
// from the index to there.
static Id marked(Writer *writer, Id id, bool is_wanted) {
    if (is_wanted)
        DECORATE(writer, id, SpvDecorationNonUniform);
    return id;
}

static void require_indexing(Module *module, const Variable *array, const Instr *index) {
    bool is_image = array->storage == STORAGE_IMAGE;
    if (!is_constant(index))
        spv_require(module, is_image ? SpvCapabilityStorageImageArrayDynamicIndexing
                                     : SpvCapabilitySampledImageArrayDynamicIndexing);
    if (is_non_uniform(index)) {
        spv_require(module, SpvCapabilityShaderNonUniform);
        spv_require(module, is_image ? SpvCapabilityStorageImageArrayNonUniformIndexing
                                     : SpvCapabilitySampledImageArrayNonUniformIndexing);
    }
}

// INDEX is null unless the variable is an array.
static Id handle_pointer(Writer *writer, const Variable *variable, const Instr *index) {
    Id whole = spv_home(writer, variable)->id;
    if (!index)
        return whole;
    require_indexing(&writer->module, variable, index);
    Id type =
        spv_pointer(writer, SpvStorageClassUniformConstant, spv_handle_type(writer, variable));
    Id element = marked(writer, spv_value(writer, index), is_non_uniform(index));
    return marked(writer, COMPUTE(writer, SpvOpAccessChain, type, whole, element),
                  is_non_uniform(index));
}

static Id load_element(Writer *writer, const Variable *variable, const Instr *index) {
    Id type = spv_handle_type(writer, variable), pointer = handle_pointer(writer, variable, index);
    return marked(writer, COMPUTE(writer, SpvOpLoad, type, pointer), is_non_uniform(index));
}

static Id load_handle(Writer *writer, const Instr *instr) {
    const Variable *variable = instr->variable;
    const Instr *index = resource_element(instr);
    Id handle = load_element(writer, variable, index);
    if (separate_sampler(instr)) {
        const Instr *sampler_index = texture_operand(instr, TEXTURE_SAMPLER_ELEMENT);
        Id sampler = load_element(writer, separate_sampler(instr), sampler_index);
        Id both = COMPUTE(writer, SpvOpSampledImage, spv_sampled_image_type(writer, variable),
                          handle, sampler);
        return marked(writer, both, is_non_uniform(index) || is_non_uniform(sampler_index));
    }
    if (is_filtered(instr->op) || variable->storage == STORAGE_IMAGE || variable->type->is_separate)
        return handle;
    Id image = COMPUTE(writer, SpvOpImage, spv_image_type(writer, variable), handle);
    return marked(writer, image, is_non_uniform(index));
}

Id spv_texel_pointer(Writer *writer, const Instr *atomic) {
    const Instr *index = resource_element(atomic);
    Id image = handle_pointer(writer, atomic->variable, index);
    Id type = spv_pointer(writer, SpvStorageClassImage, spv_type(writer, atomic->type));
    Id texel = spv_operand(writer, atomic, atomic->path_length - 1u), sample = spv_uint(writer, 0);
    return marked(writer, COMPUTE(writer, SpvOpImageTexelPointer, type, image, texel, sample),
                  is_non_uniform(index));
}

Id spv_texture_operation(Writer *writer, const Instr *instr) {
    Access access = {writer, instr, .words = {load_handle(writer, instr)}, .count = 1};
    add(&access, TEXTURE_COORDINATES);
    SpvOp opcode = prepare(&access);
    add_option(&access, SpvImageOperandsConstOffsetMask, TEXTURE_OFFSET);
    if (opcode != SpvOpImageWrite)
        return spv_compute(writer, opcode, spv_type(writer, instr->type), access.words,
                           access.count);
    spv_emit(&writer->body, opcode, access.words, access.count);
    return 0;
}
