#include "reflect/parser.h"

#include "ir/tables.h"

enum { BOUND_WORD = 3, HEADER_WORDS = 5 };

static const Entity nameless = {.name = ""};

const Entity *member_of(const Entity *type, uint32_t index) {
    return index < type->members.count ? &type->members.items[index] : &nameless;
}

static Entity *add_member(Entity *type, uint32_t index, Arena *arena) {
    while (type->members.count <= index)
        PUSH(arena, type->members, nameless);
    return &type->members.items[index];
}

static void note_decoration(Entity *entity, const uint32_t *decoration) {
    if (decoration[0] < 64)
        entity->decorations |= (uint64_t)1 << decoration[0];
    switch (decoration[0]) {
    case SpvDecorationBuiltIn: entity->builtin = decoration[1]; break;
    case SpvDecorationLocation: entity->location = decoration[1]; break;
    case SpvDecorationDescriptorSet: entity->set = decoration[1]; break;
    case SpvDecorationBinding: entity->binding = decoration[1]; break;
    case SpvDecorationOffset: entity->offset = decoration[1]; break;
    case SpvDecorationSpecId: entity->constant_id = decoration[1]; break;
    case SpvDecorationArrayStride:
    case SpvDecorationMatrixStride: entity->stride = decoration[1]; break;
    default: break;
    }
}

static void note_definition(ParsedModule *module, const uint32_t *words, Arena *arena) {
    SpvOp opcode = opcode_of(words);
    if (opcode >= SpvOpTypeVoid && opcode <= SpvOpTypeFunction)
        module->ids[words[1]].words = words;
    else if (opcode == SpvOpVariable ||
             (opcode >= SpvOpConstantTrue && opcode <= SpvOpSpecConstantOp))
        module->ids[words[2]].words = words;
    if (opcode == SpvOpVariable || (opcode >= SpvOpSpecConstantTrue && opcode <= SpvOpSpecConstant))
        PUSH(arena, module->variables, &module->ids[words[2]]);
}

static void note_instruction(ParsedModule *module, const uint32_t *words, Arena *arena) {
    Entity *ids = module->ids;
    switch (opcode_of(words)) {
    case SpvOpCapability: PUSH(arena, module->capabilities, (SpvCapability)words[1]); break;
    case SpvOpEntryPoint: module->entry = words[2]; break;
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId: PUSH(arena, module->modes, words + 2); break;
    case SpvOpName: ids[words[1]].name = (const char *)(words + 2); break;
    case SpvOpMemberName:
        add_member(&ids[words[1]], words[2], arena)->name = (const char *)(words + 3);
        break;
    case SpvOpDecorate: note_decoration(&ids[words[1]], words + 2); break;
    case SpvOpMemberDecorate:
        note_decoration(add_member(&ids[words[1]], words[2], arena), words + 3);
        break;
    default: note_definition(module, words, arena);
    }
}

ParsedModule parse_spirv(clsl_code code, Arena *arena) {
    const uint32_t *words = code.bytes, *end = words + code.size / sizeof *words;
    ParsedModule module = {.ids = NEW_ARRAY(arena, Entity, words[BOUND_WORD]),
                           .id_count = words[BOUND_WORD]};
    for (words += HEADER_WORDS; words < end && opcode_of(words) != SpvOpFunction;
         words += word_count(words))
        note_instruction(&module, words, arena);
    for (; words < end; words += word_count(words))
        if (opcode_of(words) == SpvOpFunction)
            module.ids[words[2]].words = words;
    return module;
}

// ROOTS has, by id, the variable that a pointer or a handle comes from.
static void note_resource_use(ParsedModule *module, const uint32_t *words, Entity **roots) {
    enum { DEPTH_WORD = 4 };
    Entity *ids = module->ids;
    switch (opcode_of(words)) {
    case SpvOpVariable:
        roots[words[2]] = words[3] == SpvStorageClassUniformConstant ? &ids[words[2]] : NULL;
        break;
    case SpvOpAccessChain:
        if ((roots[words[2]] = roots[words[3]]) && !ids[words[4]].words)
            roots[words[2]]->is_indexed_dynamically = true;
        break;
    case SpvOpLoad:
    case SpvOpCopyObject: roots[words[2]] = roots[words[3]]; break;
    case SpvOpSampledImage:
        if (roots[words[3]] && roots[words[4]] &&
            operand(module, &ids[words[1]], 2)->words[DEPTH_WORD] == 1)
            roots[words[3]]->compares = roots[words[4]]->compares = true;
        break;
    default: break;
    }
}

void note_resource_uses(ParsedModule *module, clsl_code code, Arena *arena) {
    const uint32_t *words = code.bytes, *end = words + code.size / sizeof *words;
    Entity **roots = NEW_ARRAY(arena, Entity *, module->id_count);
    for (words += HEADER_WORDS; words < end; words += word_count(words))
        note_resource_use(module, words, roots);
}

const Entity *contents_of(const ParsedModule *module, const Entity *variable) {
    return operand(module, operand(module, variable, 1), 3);
}

const Entity *vertex_type(const ParsedModule *module, const Entity *variable, clsl_stage stage) {
    const Entity *type = contents_of(module, variable);
    bool is_by_vertex = variable->words[3] == SpvStorageClassInput
                            ? stage_table[stage].takes_vertices
                            : stage_table[stage].gives_vertices;
    return is_by_vertex && !has(variable, SpvDecorationPatch) && is_a(type, SpvOpTypeArray)
               ? operand(module, type, 2)
               : type;
}
