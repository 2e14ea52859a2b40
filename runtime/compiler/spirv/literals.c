// Float literals read from a uniform buffer. They are numbered in the order in which they are met,
// whatever their values, so two programs that differ only in those have the very same code.
//
// The checker has seen the real values. Where one decided something, as a whole power of EXPT does,
// another value gives other IR, and so other code.
#include "spirv/writer.h"

enum {
    MOST_LITERALS = 4096, // what fits in the least that a uniform buffer may hold
    LARGEST_LIVE = 16     // scalars; a larger table would be rebuilt at each use
};

static bool holds_literal(const Instr *constant) {
    for (uint32_t i = 0; i < constant->operand_count; i++)
        if (holds_literal(constant->operands[i]))
            return true;
    return constant->is_literal;
}

static Id load_literal(Writer *writer, const Instr *literal) {
    Literals *literals = writer->linked->literals;
    uint32_t index = literals->bits.count;
    PUSH(literals->arena, literals->bits, literal->bits);
    if (!writer->literals)
        writer->literals = spv_new_id(&writer->module);
    Id type = spv_type(writer, literal->type);
    Id address =
        COMPUTE(writer, SpvOpAccessChain, spv_pointer(writer, SpvStorageClassUniform, type),
                writer->literals, spv_uint(writer, 0), spv_uint(writer, index / 4),
                spv_uint(writer, index % 4));
    return COMPUTE(writer, SpvOpLoad, type, address);
}

static Id load_constant(Writer *writer, const Instr *constant) {
    if (!holds_literal(constant))
        return spv_constant(writer, constant);
    if (constant->is_literal)
        return load_literal(writer, constant);
    Id parts[LARGEST_LIVE];
    for (uint32_t i = 0; i < constant->operand_count; i++) {
        bool is_spread = i && constant->operands[i] == constant->operands[i - 1];
        parts[i] = is_spread ? parts[i - 1] : load_constant(writer, constant->operands[i]);
    }
    return spv_compute(writer, SpvOpCompositeConstruct, spv_type(writer, constant->type), parts,
                       constant->operand_count);
}

void spv_load_literals(Writer *writer, const Instr *user) {
    writer->loaded.count = 0;
    for (uint32_t i = 0; i < user->operand_count; i++) {
        const Instr *operand = user->operands[i];
        if (is_constant(operand) && operand->type->scalars <= LARGEST_LIVE &&
            writer->linked->literals->bits.count + LARGEST_LIVE <= MOST_LITERALS &&
            holds_literal(operand)) {
            LoadedConstant loaded = {operand, load_constant(writer, operand)};
            PUSH(&writer->scratch, writer->loaded, loaded);
        }
    }
}

Id spv_loaded_constant(Writer *writer, const Instr *constant) {
    for (uint32_t i = 0; i < writer->loaded.count; i++)
        if (writer->loaded.items[i].constant == constant)
            return writer->loaded.items[i].id;
    return spv_constant(writer, constant);
}

void spv_declare_literals(Writer *writer) {
    Literals *literals = writer->linked->literals;
    clsl_layout layout = literals_layout(literals);
    Id type = spv_block_type(writer, "literals", &(clsl_field){"values", 0, &layout}, 1);
    spv_declare_global(writer, writer->literals, SpvStorageClassUniform, type);
    spv_bind(writer, writer->literals, 0, literals->binding);
    literals->stages |= 1u << writer->shader->stage;
}
