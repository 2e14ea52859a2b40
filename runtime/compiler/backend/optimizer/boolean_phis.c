// NVIDIA's driver (580) crashes on a loop's phi of :bool whose values are all computed above it, as
// here, where neither %first nor %then is a constant:
//
//     %head = OpLabel
//     %flag = OpPhi %bool %first %entry %then %next_round
//
// The optimiser makes one of `(loop ... (shiftf before now new))`. So whatever such a phi takes
// from a block further down is copied at the end of that block.
#include "backend/optimizer/boolean_phis.h"

#include "backend/spirv/module.h"

typedef struct Copy {
    struct Copy *next;
    Id result, source;
} Copy;

typedef struct Block {
    bool is_written;
    Copy *copies; // that it is to end with
} Block;

typedef struct Guard {
    Words out;
    Block *blocks; // by Id
    Id boolean, block;
} Guard;

// The operands are a type and a result, and then a value and its block for each way in.
static void take_copies(Guard *guard, uint32_t *phi, uint32_t count) {
    for (uint32_t i = 2; i < count && phi[0] == guard->boolean; i += 2) {
        Block *block = &guard->blocks[phi[i + 1]];
        if (block->is_written)
            continue;
        Copy *copy = NEW(guard->out.arena, Copy);
        *copy = (Copy){block->copies, guard->out.items[HEADER_BOUND]++, phi[i]};
        block->copies = copy;
        phi[i] = copy->result;
    }
}

static void end_block(Guard *guard) {
    Block *block = &guard->blocks[guard->block];
    for (const Copy *copy = block->copies; copy; copy = copy->next)
        EMIT(&guard->out, SpvOpCopyObject, guard->boolean, copy->result, copy->source);
    *block = (Block){.is_written = true};
}

static void write_instruction(Guard *guard, SpvOp opcode, const uint32_t *operands,
                              uint32_t count) {
    switch (opcode) {
    case SpvOpTypeBool: guard->boolean = operands[0]; break;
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
    Guard guard = {.out.arena = &scratch,
                   .blocks = NEW_ARRAY(&scratch, Block, words[HEADER_BOUND])};
    memcpy(spv_extend(&guard.out, HEADER_WORDS), words, HEADER_WORDS * sizeof *words);
    for (words += HEADER_WORDS; words < end; words += *words >> SpvWordCountShift)
        write_instruction(&guard, (SpvOp)(*words & SpvOpCodeMask), words + 1,
                          (*words >> SpvWordCountShift) - 1);
    size_t size = guard.out.count * sizeof *words;
    clsl_code guarded = {arena_copy(arena, guard.out.items, size), size};
    arena_free(&scratch);
    return guarded;
}
