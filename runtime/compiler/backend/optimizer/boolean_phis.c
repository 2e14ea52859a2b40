// NVIDIA's driver (580) crashes on a phi of booleans that takes, from a block further down, a value
// that is defined above the phi. The optimiser makes one of `(loop ... (setf was-inside inside))`.
// So whatever such a phi takes from further down is copied at the end of that block.
#include "backend/optimizer/boolean_phis.h"

#include "backend/spirv/module.h"

typedef struct Copy {
    struct Copy *next;
    Id type, result, source;
} Copy;

typedef struct IdFacts {
    bool holds_booleans; // of a type
    bool is_written;     // of a block
    Copy *copies;        // that a block is to end with
} IdFacts;

typedef struct Guard {
    Words out;
    IdFacts *ids;
    Id block;
} Guard;

static void note_aggregate(Guard *guard, Id type, const Id *parts, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        guard->ids[type].holds_booleans |= guard->ids[parts[i]].holds_booleans;
}

// The operands are a type and a result, and then a value and its block for each way in.
static void take_copies(Guard *guard, uint32_t *phi, uint32_t count) {
    for (uint32_t i = 2; i < count && guard->ids[phi[0]].holds_booleans; i += 2) {
        IdFacts *block = &guard->ids[phi[i + 1]];
        if (block->is_written)
            continue;
        Copy *copy = NEW(guard->out.arena, Copy);
        *copy = (Copy){block->copies, phi[0], guard->out.items[HEADER_BOUND]++, phi[i]};
        block->copies = copy;
        phi[i] = copy->result;
    }
}

static void end_block(Guard *guard) {
    IdFacts *block = &guard->ids[guard->block];
    for (const Copy *copy = block->copies; copy; copy = copy->next)
        EMIT(&guard->out, SpvOpCopyObject, copy->type, copy->result, copy->source);
    *block = (IdFacts){.is_written = true};
}

static void write_instruction(Guard *guard, SpvOp opcode, const uint32_t *operands,
                              uint32_t count) {
    switch (opcode) {
    case SpvOpTypeBool: guard->ids[operands[0]].holds_booleans = true; break;
    case SpvOpTypeVector:
    case SpvOpTypeArray: note_aggregate(guard, operands[0], operands + 1, 1); break;
    case SpvOpTypeStruct: note_aggregate(guard, operands[0], operands + 1, count - 1); break;
    case SpvOpLabel: guard->block = operands[0]; break;
    case SpvOpLoopMerge:
    case SpvOpSelectionMerge:
    case SpvOpBranch:
    case SpvOpBranchConditional:
    case SpvOpSwitch: end_block(guard); break;
    default: break;
    }
    spv_emit(&guard->out, opcode, operands, count);
    if (opcode == SpvOpPhi)
        take_copies(guard, guard->out.items + guard->out.count - count, count);
}

clsl_code guard_boolean_phis(clsl_code code, Arena *arena) {
    const uint32_t *words = code.bytes, *end = words + code.size / sizeof *words;
    Arena scratch = {0};
    Guard guard = {{.arena = &scratch}, NEW_ARRAY(&scratch, IdFacts, words[HEADER_BOUND]), 0};
    memcpy(spv_extend(&guard.out, HEADER_WORDS), words, HEADER_WORDS * sizeof *words);
    for (words += HEADER_WORDS; words < end; words += *words >> SpvWordCountShift)
        write_instruction(&guard, (SpvOp)(*words & SpvOpCodeMask), words + 1,
                          (*words >> SpvWordCountShift) - 1);
    size_t size = guard.out.count * sizeof *words;
    clsl_code guarded = {arena_copy(arena, guard.out.items, size), size};
    arena_free(&scratch);
    return guarded;
}
