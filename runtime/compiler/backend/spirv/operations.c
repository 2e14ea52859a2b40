// Operations. Most are one instruction, which their row of the table names; the rest are here.
#include "backend/spirv/writer.h"

#include <assert.h>
#include <spirv/unified1/GLSL.std.450.h>

static Id write_spelling(Writer *writer, const Instr *instr) {
    uint32_t spelling = operations[instr->op].spirv[instr->operands[0]->type->scalar];
    assert(spelling);
    Id type = spv_type(writer, instr->type);
    if (spelling & SPIRV_EXTENDED)
        return spv_apply(writer, SpvOpExtInst, type,
                         WORDS(writer->extended, spelling - SPIRV_EXTENDED), instr);
    return spv_apply(writer, (SpvOp)spelling, type, NULL, 0, instr);
}

static Id write_as(Writer *writer, SpvOp opcode, const Instr *instr) {
    return spv_apply(writer, opcode, spv_type(writer, instr->type), NULL, 0, instr);
}

static SpvOp product_opcode(const Type *left, const Type *right) {
    if (left->kind == TYPE_VECTOR)
        return SpvOpVectorTimesMatrix;
    if (right->kind == TYPE_MATRIX)
        return SpvOpMatrixTimesMatrix;
    return right->kind == TYPE_VECTOR ? SpvOpMatrixTimesVector : SpvOpMatrixTimesScalar;
}

static SpvOp conversion_opcode(clsl_scalar from, clsl_scalar to) {
    if (from == CLSL_FLOAT)
        return to == CLSL_INT ? SpvOpConvertFToS : SpvOpConvertFToU;
    if (to == CLSL_FLOAT)
        return from == CLSL_INT ? SpvOpConvertSToF : SpvOpConvertUToF;
    return SpvOpBitcast;
}

// UMin reads either kind of integer as unsigned, so a negative index counts as too large.
static Id at_most(Writer *writer, Id index, Id last) {
    return COMPUTE(writer, SpvOpExtInst, spv_type(writer, type_scalar(CLSL_UINT)), writer->extended,
                   GLSLstd450UMin, index, last);
}

static Id write_guard(Writer *writer, const Instr *instr) {
    const Instr *length = instr->operands[1];
    Id last = is_constant(length) ? spv_uint(writer, length->bits - 1)
                                  : COMPUTE(writer, SpvOpISub, spv_type(writer, instr->type),
                                            spv_value(writer, length), spv_uint(writer, 1));
    return at_most(writer, spv_operand(writer, instr, 0), last);
}

static Id write_length(Writer *writer, const Instr *instr) {
    Id length = COMPUTE(writer, SpvOpArrayLength, spv_type(writer, type_scalar(CLSL_UINT)),
                        spv_home(writer, instr->variable)->id,
                        instr->path_length ? instr->operands[0]->bits : 0);
    return COMPUTE(writer, SpvOpBitcast, spv_type(writer, instr->type), length);
}

static Id write_input_position(Writer *writer, const Instr *instr) {
    uint32_t count = writer->stage->incoming_vertices;
    Id type = spv_type(writer, instr->type);
    Id positions = spv_builtin(writer, SpvBuiltInPosition, SpvStorageClassInput,
                               spv_array(writer, type, count));
    const Instr *wanted = instr->operands[0];
    Id index = is_constant(wanted)
                   ? spv_uint(writer, wanted->bits < count ? wanted->bits : count - 1)
                   : at_most(writer, spv_value(writer, wanted), spv_uint(writer, count - 1));
    Id address = COMPUTE(writer, SpvOpAccessChain, spv_pointer(writer, SpvStorageClassInput, type),
                         positions, index);
    return COMPUTE(writer, SpvOpLoad, type, address);
}

static void write_levels(Writer *writer, SpvBuiltIn builtin, const Instr *levels) {
    Id scalar = spv_type(writer, levels->type->element), vector = spv_value(writer, levels);
    Id array = spv_builtin(writer, builtin, SpvStorageClassOutput,
                           spv_array(writer, scalar, levels->type->count));
    Id pointer = spv_pointer(writer, SpvStorageClassOutput, scalar);
    for (uint32_t i = 0; i < levels->type->count; i++) {
        Id address = COMPUTE(writer, SpvOpAccessChain, pointer, array, spv_uint(writer, i));
        Id level = COMPUTE(writer, SpvOpCompositeExtract, scalar, vector, i);
        EMIT(&writer->body, SpvOpStore, address, level);
    }
}

static void write_barrier(Writer *writer) {
    Id workgroup = spv_uint(writer, SpvScopeWorkgroup);
    EMIT(&writer->body, SpvOpControlBarrier, workgroup, workgroup,
         spv_uint(writer, SpvMemorySemanticsAcquireReleaseMask | writer->barrier_memory));
    writer->has_barrier = true;
}

static Id write_uniform_load(Writer *writer, const Instr *instr) {
    write_barrier(writer);
    Id value = spv_load(writer, instr);
    write_barrier(writer);
    return value;
}

// Atomics are relaxed, as in WGSL: only a barrier orders memory.
static Id write_atomic(Writer *writer, const Instr *instr) {
    SpvOp opcode = (SpvOp)operations[instr->op].spirv[instr->type->scalar];
    Id type = spv_type(writer, instr->type), address = instr->variable->storage == STORAGE_IMAGE
                                                           ? spv_texel_pointer(writer, instr)
                                                           : spv_address(writer, instr);
    Id scope = spv_uint(writer, instr->variable->storage == STORAGE_SHARED ? SpvScopeWorkgroup
                                                                           : SpvScopeDevice);
    Id relaxed = spv_uint(writer, SpvMemorySemanticsMaskNone);
    Id value = spv_operand(writer, instr, instr->operand_count - 1);
    if (instr->op != OP_ATOMIC_COMPARE_EXCHANGE)
        return COMPUTE(writer, opcode, type, address, scope, relaxed, value);
    return COMPUTE(writer, opcode, type, address, scope, relaxed, relaxed, value,
                   spv_operand(writer, instr, instr->path_length));
}

static SpvCapability subgroup_capability(Op op) {
    switch (operations[op].features) {
    case CLSL_FEATURE_SUBGROUP_ARITHMETIC: return SpvCapabilityGroupNonUniformArithmetic;
    case CLSL_FEATURE_SUBGROUP_BALLOT: return SpvCapabilityGroupNonUniformBallot;
    case CLSL_FEATURE_SUBGROUP_SHUFFLE: return SpvCapabilityGroupNonUniformShuffle;
    case CLSL_FEATURE_SUBGROUP_SHUFFLE_RELATIVE: return SpvCapabilityGroupNonUniformShuffleRelative;
    default:
        return op == OP_SUBGROUP_ELECT ? SpvCapabilityGroupNonUniform
                                       : SpvCapabilityGroupNonUniformVote;
    }
}

static SpvGroupOperation group_operation(Op op) {
    if (op == OP_SUBGROUP_INCLUSIVE_ADD || op == OP_SUBGROUP_INCLUSIVE_MUL)
        return SpvGroupOperationInclusiveScan;
    if (op == OP_SUBGROUP_EXCLUSIVE_ADD || op == OP_SUBGROUP_EXCLUSIVE_MUL)
        return SpvGroupOperationExclusiveScan;
    return SpvGroupOperationReduce;
}

static Id write_subgroup(Writer *writer, const Instr *instr) {
    const Operation *row = &operations[instr->op];
    spv_require(&writer->module, subgroup_capability(instr->op));
    const uint32_t lead[] = {spv_uint(writer, SpvScopeSubgroup), group_operation(instr->op)};
    return spv_apply(writer, (SpvOp)row->spirv[instr->type->scalar], spv_type(writer, instr->type),
                     lead, row->features == CLSL_FEATURE_SUBGROUP_ARITHMETIC ? 2 : 1, instr);
}

static void write_effect(Writer *writer, const Instr *instr) {
    switch (instr->op) {
    case OP_BARRIER: write_barrier(writer); return;
    case OP_SET_TESSELLATION_LEVELS:
        write_levels(writer, SpvBuiltInTessLevelOuter, instr->operands[0]);
        write_levels(writer, SpvBuiltInTessLevelInner, instr->operands[1]);
        return;
    case OP_DISCARD: spv_require(&writer->module, SpvCapabilityDemoteToHelperInvocation); break;
    case OP_EMIT_VERTEX: spv_write_outputs(writer, instr); break;
    default: break;
    }
    spv_begin(&writer->body, (SpvOp)operations[instr->op].spirv[0], 0);
}

static Id write_by_row(Writer *writer, const Instr *instr) {
    const Operation *row = &operations[instr->op];
    if (row->spirv_builtin)
        return spv_read_builtin(writer, instr->op, instr->type);
    if (row->rule == RULE_SUBGROUP)
        return write_subgroup(writer, instr);
    if (row->family == FAMILY_TEXTURE)
        return spv_texture_operation(writer, instr);
    if (row->family == FAMILY_ATOMIC)
        return write_atomic(writer, instr);
    if (!row->effect)
        return write_spelling(writer, instr);
    write_effect(writer, instr);
    return 0;
}

// Before SPIR-V 1.4, the test must have the shape of what it chooses, which cannot be a matrix.
Id spv_select(Writer *writer, const Type *type, Id test, Id then, Id otherwise) {
    Id id = spv_type(writer, type), parts[4] = {test, test, test, test};
    if (type->kind == TYPE_SCALAR || !is_vulkan_before(writer->profile, VULKAN_1_2))
        return COMPUTE(writer, SpvOpSelect, id, test, then, otherwise);
    if (type->kind == TYPE_VECTOR) {
        Id tests = spv_compute(writer, SpvOpCompositeConstruct,
                               spv_type(writer, with_scalar(type, CLSL_BOOL)), parts, type->count);
        return COMPUTE(writer, SpvOpSelect, id, tests, then, otherwise);
    }
    Id column = spv_type(writer, type->element);
    for (uint32_t i = 0; i < type->count; i++) {
        Id if_true = COMPUTE(writer, SpvOpCompositeExtract, column, then, i);
        Id if_false = COMPUTE(writer, SpvOpCompositeExtract, column, otherwise, i);
        parts[i] = spv_select(writer, type->element, test, if_true, if_false);
    }
    return spv_compute(writer, SpvOpCompositeConstruct, id, parts, type->count);
}

static Id write_select(Writer *writer, const Instr *instr) {
    if (instr->operands[0]->type->kind == TYPE_VECTOR)
        return write_as(writer, SpvOpSelect, instr);
    Id test = spv_operand(writer, instr, 0), then = spv_operand(writer, instr, 1);
    return spv_select(writer, instr->type, test, then, spv_operand(writer, instr, 2));
}

static Id write_helper_test(Writer *writer, const Instr *instr) {
    Id type = spv_type(writer, instr->type);
    if (!has_demotion(writer->profile))
        return COMPUTE(writer, SpvOpLoad, type,
                       spv_builtin(writer, SpvBuiltInHelperInvocation, SpvStorageClassInput, type));
    spv_require(&writer->module, SpvCapabilityDemoteToHelperInvocation);
    return write_as(writer, SpvOpIsHelperInvocationEXT, instr);
}

Id spv_operation(Writer *writer, const Instr *instr) {
    Instr *const *operands = instr->operands;

    switch (instr->op) {

    case OP_MATRIX_PRODUCT:
        return write_as(writer, product_opcode(operands[0]->type, operands[1]->type), instr);
    case OP_CONVERT:
        if (operands[0]->type->scalar == instr->type->scalar)
            return spv_operand(writer, instr, 0);
        return write_as(writer, conversion_opcode(operands[0]->type->scalar, instr->type->scalar),
                        instr);
    case OP_DFDX_FINE:
    case OP_DFDY_FINE:
    case OP_FWIDTH_FINE:
    case OP_DFDX_COARSE:
    case OP_DFDY_COARSE:
    case OP_FWIDTH_COARSE:
        spv_require(&writer->module, SpvCapabilityDerivativeControl);
        return write_spelling(writer, instr);
    case OP_SELECT: return write_select(writer, instr);
    case OP_HELPER_INVOCATION_P: return write_helper_test(writer, instr);
    case OP_GUARD_INDEX: return write_guard(writer, instr);
    case OP_LENGTH: return write_length(writer, instr);
    case OP_INPUT_POSITION: return write_input_position(writer, instr);
    case OP_WORKGROUP_UNIFORM_LOAD: return write_uniform_load(writer, instr);
    default: return write_by_row(writer, instr);
    }
}
