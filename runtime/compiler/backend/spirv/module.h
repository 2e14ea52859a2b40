// A SPIR-V module being written: a buffer of words for each section, in any order.
#ifndef CLSL_BACKEND_SPIRV_MODULE_H
#define CLSL_BACKEND_SPIRV_MODULE_H

#include "base/arena.h"

#include <clsl/interface.h>
#include <spirv/unified1/spirv.h>
#include <string.h>

typedef uint32_t Id;

// The header's length, and its word that is greater than every id.
enum { HEADER_WORDS = 5, HEADER_BOUND = 3 };

typedef struct Words {
    Arena *arena;
    uint32_t *items;
    uint32_t count, capacity;
} Words;

typedef struct Module {
    Words capabilities, preamble, modes, sources, names, decorations, declarations, functions;
    Id last_id;
    uint32_t version; // as the header has it

    // A hash table of the shared declarations: where each starts, plus one.
    uint32_t *shared;
    uint32_t shared_count, shared_capacity;
} Module;

void spv_start(Module *module, uint32_t version, Arena *scratch);
clsl_code spv_finish(const Module *module, Arena *arena);

// Makes room for COUNT more words.
void spv_grow(Words *words, uint32_t count);

static inline uint32_t *spv_extend(Words *words, uint32_t count) {
    if (words->count + count > words->capacity)
        spv_grow(words, count);
    words->count += count;
    return words->items + words->count - count;
}

// Adds an instruction, and gives its operands to be filled in before the section is next written.
static inline uint32_t *spv_begin(Words *section, SpvOp opcode, uint32_t count) {
    uint32_t *words = spv_extend(section, count + 1);
    words[0] = (count + 1) << SpvWordCountShift | opcode;
    return words + 1;
}

static inline void spv_emit(Words *section, SpvOp opcode, const uint32_t *operands,
                            uint32_t count) {
    memcpy(spv_begin(section, opcode, count), operands, count * sizeof *operands);
}

// An array and its length, as two arguments.
#define WORDS(...) (const uint32_t[]){__VA_ARGS__}, COUNT_OF(((const uint32_t[]){__VA_ARGS__}))
#define EMIT(section, opcode, ...) spv_emit(section, opcode, WORDS(__VA_ARGS__))

static inline Id spv_new_id(Module *module) {
    return ++module->last_id;
}

// Each adds to the instruction that starts at word START, and is the last of the section.
void spv_add_words(Words *section, uint32_t start, const uint32_t *words, uint32_t count);
void spv_add_string(Words *section, uint32_t start, const char *string);
// The same for as much of TEXT as an instruction has room for. Gives the rest.
const char *spv_add_text(Words *section, uint32_t start, const char *text);

// The id of a constant, or of a type if TYPE is 0. It is declared only the first time.
Id spv_share(Module *module, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count);

void spv_require(Module *module, SpvCapability capability);
void spv_name(Module *module, Id target, const char *name);
void spv_name_member(Module *module, Id target, uint32_t member, const char *name);

#endif
