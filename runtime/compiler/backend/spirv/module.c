// The sections of a module, and the table that declares each type and constant once.
#include "backend/spirv/module.h"

enum {
    FIRST_CAPACITY = 64,
    LONGEST_TEXT = 4 * 65000,
    LONGEST_NAME = 255 // bytes; only debuggers read names, and an instruction's length is limited
};

void spv_start(Module *module, uint32_t version, Arena *scratch) {
    Words empty = {.arena = scratch};
    *module = (Module){empty, empty, empty, empty, empty, empty, empty, empty, .version = version};
}

void spv_grow(Words *words, uint32_t count) {
    words->capacity = 2 * words->count + count + FIRST_CAPACITY;
    uint32_t *larger = arena_take(words->arena, words->capacity * sizeof *larger);
    words->items =
        words->count ? memcpy(larger, words->items, words->count * sizeof *larger) : larger;
}

clsl_code spv_finish(const Module *module, Arena *arena) {
    const uint32_t header[HEADER_WORDS] = {SpvMagicNumber, module->version, 0, module->last_id + 1,
                                           0};
    const Words *sections[] = {&module->capabilities, &module->preamble, &module->modes,
                               &module->sources,      &module->names,    &module->decorations,
                               &module->declarations, &module->functions};
    size_t count = HEADER_WORDS;
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        count += sections[i]->count;
    uint32_t *words = arena_take(arena, count * sizeof *words), *next = words + HEADER_WORDS;
    memcpy(words, header, sizeof header);
    for (size_t i = 0; i < COUNT_OF(sections); next += sections[i++]->count)
        if (sections[i]->count)
            memcpy(next, sections[i]->items, sections[i]->count * sizeof *words);
    return (clsl_code){words, count * sizeof *words};
}

static uint32_t *lengthen(Words *section, uint32_t start, uint32_t count) {
    uint32_t *words = spv_extend(section, count);
    section->items[start] += count << SpvWordCountShift;
    return words;
}

void spv_add_words(Words *section, uint32_t start, const uint32_t *words, uint32_t count) {
    if (count)
        memcpy(lengthen(section, start, count), words, count * sizeof *words);
}

static const char *add_at_most(Words *section, uint32_t start, const char *string, size_t most) {
    uint32_t length = (uint32_t)strnlen(string, most);
    while (length && (string[length] & 0xC0) == 0x80) // never cut a UTF-8 character
        length--;
    uint32_t *words = lengthen(section, start, length / 4 + 1);
    words[length / 4] = 0;
    memcpy(words, string, length);
    return string + length;
}

void spv_add_string(Words *section, uint32_t start, const char *string) {
    add_at_most(section, start, string, LONGEST_NAME);
}

const char *spv_add_text(Words *section, uint32_t start, const char *text) {
    return add_at_most(section, start, text, LONGEST_TEXT);
}

// A declaration without its id. A type's words are opcode, id, operands, and a constant's are
// opcode, type, id, operands.
typedef struct Key {
    uint32_t head;
    Id type;
    const uint32_t *operands;
    uint32_t count;
} Key;

static bool is_type_opcode(uint32_t head) {
    return (head & SpvOpCodeMask) < SpvOpConstantTrue;
}

static Key key_of(const uint32_t *words) {
    uint32_t length = words[0] >> SpvWordCountShift;
    return is_type_opcode(words[0]) ? (Key){words[0], 0, words + 2, length - 2}
                                    : (Key){words[0], words[1], words + 3, length - 3};
}

static inline bool matches(const uint32_t *words, Key key) {
    if (words[0] != key.head || (key.type && words[1] != key.type))
        return false;
    words += key.type ? 3 : 2;
    for (uint32_t i = 0; i < key.count; i++)
        if (words[i] != key.operands[i])
            return false;
    return true;
}

// The entry that holds KEY, or the empty one where it belongs.
static inline uint32_t *find_entry(const Module *module, Key key) {
    uint64_t hash = (uint64_t)key.head << 32 | key.type;
    for (uint32_t i = 0; i < key.count; i++)
        hash = (hash ^ key.operands[i]) * 0x9E3779B97F4A7C15u;
    for (uint32_t at = (uint32_t)(hash >> 40);; at++) {
        uint32_t *entry = &module->shared[at & (module->shared_capacity - 1)];
        if (!*entry || matches(module->declarations.items + *entry - 1, key))
            return entry;
    }
}

static void grow_table(Module *module) {
    const uint32_t *old = module->shared;
    uint32_t old_capacity = module->shared_capacity;
    module->shared_capacity = old_capacity ? 4 * old_capacity : FIRST_CAPACITY;
    module->shared = NEW_ARRAY(module->declarations.arena, uint32_t, module->shared_capacity);
    for (uint32_t i = 0; i < old_capacity; i++)
        if (old[i])
            *find_entry(module, key_of(module->declarations.items + old[i] - 1)) = old[i];
}

Id spv_share(Module *module, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count) {
    if (2 * module->shared_count >= module->shared_capacity)
        grow_table(module);
    uint32_t id_at = type ? 2 : 1;
    Key key = {(id_at + 1 + count) << SpvWordCountShift | opcode, type, operands, count};
    uint32_t *entry = find_entry(module, key);
    if (!*entry) {
        *entry = module->declarations.count + 1;
        module->shared_count++;
        uint32_t *words = spv_begin(&module->declarations, opcode, id_at + count);
        if (type)
            *words++ = type;
        *words++ = spv_new_id(module);
        for (uint32_t i = 0; i < count; i++)
            words[i] = operands[i];
    }
    return module->declarations.items[*entry - 1 + id_at];
}

void spv_require(Module *module, SpvCapability capability) {
    for (uint32_t i = 1; i < module->capabilities.count; i += 2)
        if (module->capabilities.items[i] == capability)
            return;
    EMIT(&module->capabilities, SpvOpCapability, capability);
}

void spv_name(Module *module, Id target, const char *name) {
    uint32_t start = module->names.count;
    EMIT(&module->names, SpvOpName, target);
    spv_add_string(&module->names, start, name);
}

void spv_name_member(Module *module, Id target, uint32_t member, const char *name) {
    uint32_t start = module->names.count;
    EMIT(&module->names, SpvOpMemberName, target, member);
    spv_add_string(&module->names, start, name);
}
