// The one reader of SPIR-V. It notes what a module says of each id, for others to look up.
#ifndef CLSL_REFLECT_PARSER_H
#define CLSL_REFLECT_PARSER_H

#include "base/arena.h"

#include <clsl/interface.h>
#include <spirv/unified1/spirv.h>

// What is known of an id, or of a member of a struct.
typedef struct Entity {
    const uint32_t *words; // of the instruction that defines a type, constant, global or function
    const char *name;
    uint64_t decorations; // a bit for each SpvDecoration
    uint32_t builtin, location, set, binding, offset, stride, constant_id;
    LIST(struct Entity) members;
    // Of a variable of textures, images or samplers, once note_resource_uses has looked.
    bool is_indexed_dynamically, compares;
} Entity;

typedef struct ParsedModule {
    Entity *ids;
    uint32_t id_count;
    uint32_t entry;
    LIST(SpvCapability) capabilities;
    LIST(const uint32_t *) modes;   // each from its SpvExecutionMode on
    LIST(const Entity *) variables; // outside functions, and the specialisation constants too
} ParsedModule;

// CODE must be valid, and must outlive the result.
ParsedModule parse_spirv(clsl_code code, Arena *arena);

// Looks through the functions, for what only the use of a texture, image or sampler tells.
void note_resource_uses(ParsedModule *module, clsl_code code, Arena *arena);

static inline SpvOp opcode_of(const uint32_t *words) {
    return (SpvOp)(words[0] & SpvOpCodeMask);
}

static inline uint32_t word_count(const uint32_t *words) {
    return words[0] >> SpvWordCountShift;
}

static inline bool is_a(const Entity *entity, SpvOp opcode) {
    return entity->words && opcode_of(entity->words) == opcode;
}

static inline bool has(const Entity *entity, SpvDecoration decoration) {
    return entity->decorations >> decoration & 1;
}

// The id that is word INDEX of a definition.
static inline const Entity *operand(const ParsedModule *module, const Entity *of, uint32_t index) {
    return &module->ids[of->words[index]];
}

static inline uint32_t member_count(const Entity *type) {
    return word_count(type->words) - 2;
}

const Entity *member_of(const Entity *type, uint32_t index);

// The type that a variable holds.
const Entity *contents_of(const ParsedModule *module, const Entity *variable);

// The same of an input or output, but for only one vertex if it has an element for each.
const Entity *vertex_type(const ParsedModule *module, const Entity *variable, clsl_stage stage);

#endif
