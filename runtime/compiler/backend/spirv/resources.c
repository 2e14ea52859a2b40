// Declares a stage's uniforms, buffers, textures, images, and shared and private variables.
#include "backend/spirv/writer.h"

static const JoinedGlobal *global_in_stage(const Writer *writer, uint32_t index) {
    const JoinedGlobal *joined = &writer->linked->globals.items[index];
    return joined->stages & 1u << writer->shader->stage ? joined : NULL;
}

Id spv_global(Writer *writer, SpvStorageClass storage, Id type, const char *name) {
    Module *module = &writer->module;
    Id pointer = spv_pointer(writer, storage, type), id = spv_new_id(module);
    if (storage == SpvStorageClassPrivate ||
        (storage == SpvStorageClassWorkgroup && has_demotion(writer->profile)))
        EMIT(&module->declarations, SpvOpVariable, pointer, id, storage,
             spv_share(module, SpvOpConstantNull, type, NULL, 0));
    else
        EMIT(&module->declarations, SpvOpVariable, pointer, id, storage);
    if (name)
        spv_name(module, id, name);
    if (storage == SpvStorageClassInput || storage == SpvStorageClassOutput ||
        !is_vulkan_before(writer->profile, VULKAN_1_2))
        PUSH(&writer->scratch, writer->interface, id);
    return id;
}

static Home global_home(Writer *writer, SpvStorageClass storage, Id type, const char *name) {
    return (Home){spv_global(writer, storage, type, name), .in_memory = true, .storage = storage};
}

void spv_bind(Writer *writer, Id id, uint32_t set, uint32_t binding) {
    DECORATE(writer, id, SpvDecorationDescriptorSet, set);
    DECORATE(writer, id, SpvDecorationBinding, binding);
}

// Numbers may repeat outside Vulkan, so there the translator is given the binding's index.
static void bind(Writer *writer, Id id, const clsl_uniform *uniform) {
    const clsl_binding *binding = &writer->linked->interface.bindings[uniform->index];
    if (is_translated(writer->profile))
        spv_bind(writer, id, 0, uniform->index);
    else
        spv_bind(writer, id, binding->set, binding->binding);
}

static void restrict_access(Writer *writer, Id id, clsl_access access, uint32_t memory) {
    if (!(access & CLSL_READ))
        DECORATE(writer, id, SpvDecorationNonReadable);
    if (!(access & CLSL_WRITE))
        DECORATE(writer, id, SpvDecorationNonWritable);
    else
        writer->barrier_memory |= memory;
}

// Declares the uniform buffer or push constants that global FIRST opens, and houses every member.
// OpenGL wants a block to be the same in every stage, so a translated one has all its members.
static void declare_values(Writer *writer, uint32_t first) {
    const clsl_uniform *leader = writer->linked->globals.items[first].uniform;
    LIST(clsl_field) fields = {0};
    LIST(Home *) homes = {0};
    bool is_whole = is_translated(writer->profile),
         is_padded = writer->profile->target == CLSL_TARGET_HLSL;
    for (uint32_t i = is_whole ? 0 : first; i < writer->linked->globals.count; i++) {
        const JoinedGlobal *joined =
            is_whole ? &writer->linked->globals.items[i] : global_in_stage(writer, i);
        if (!joined || joined->variable->storage == STORAGE_SHARED)
            continue;
        const clsl_uniform *member = joined->uniform;
        if (member->kind == leader->kind && member->index == leader->index) {
            PUSH(&writer->scratch, fields,
                 (clsl_field){member->name, member->offset,
                              is_padded ? spv_padded(writer, member->layout) : member->layout});
            PUSH(&writer->scratch, homes, &writer->globals[i]);
        }
    }
    bool is_push = leader->kind == CLSL_UNIFORM_PUSH;
    const char *name = is_push ? "push constants" : "uniforms";
    Home block = global_home(
        writer, is_push ? SpvStorageClassPushConstant : SpvStorageClassUniform,
        spv_block_type(writer, name, fields.items, fields.count, SpvDecorationBlock), name);
    if (!is_push)
        bind(writer, block.id, leader);
    block.is_member = true;
    for (; block.member < homes.count; block.member++) {
        block.padded = is_padded ? fields.items[block.member].layout : NULL;
        *homes.items[block.member] = block;
    }
}

// An array of any length must be a member of the block itself, so a struct is not wrapped in one.
static Home declare_buffer(Writer *writer, const JoinedGlobal *joined) {
    const clsl_uniform *uniform = joined->uniform;
    const clsl_layout *layout = uniform->layout;
    bool wrapped = layout->shape != CLSL_SHAPE_STRUCT;
    bool is_early = is_vulkan_before(writer->profile, VULKAN_1_1);
    SpvDecoration block = is_early ? SpvDecorationBufferBlock : SpvDecorationBlock;
    Id type = wrapped ? spv_block_type(writer, uniform->name,
                                       &(clsl_field){uniform->name, 0, layout}, 1, block)
                      : spv_block_type(writer, layout->name, layout->fields, layout->count, block);
    Home home =
        global_home(writer, is_early ? SpvStorageClassUniform : SpvStorageClassStorageBuffer, type,
                    uniform->name);
    home.is_member = wrapped;
    bind(writer, home.id, uniform);
    restrict_access(writer, home.id, joined->variable->access, SpvMemorySemanticsUniformMemoryMask);
    return home;
}

static Home declare_handle(Writer *writer, const JoinedGlobal *joined) {
    const Variable *global = joined->variable;
    Id type = (is_opaque_array(global->type) ? spv_handle_array : spv_handle_type)(writer, global);
    Home home = global_home(writer, SpvStorageClassUniformConstant, type, global->name);
    bind(writer, home.id, joined->uniform);
    if (global->storage == STORAGE_IMAGE)
        restrict_access(writer, home.id, global->access, SpvMemorySemanticsImageMemoryMask);
    return home;
}

static Home declare_constant(Writer *writer, const JoinedGlobal *joined) {
    const Variable *global = joined->variable;
    Words *declarations = &writer->module.declarations;
    Id type = spv_type(writer, global->type), id = spv_new_id(&writer->module);
    uint32_t bits = global->default_value[0];
    if (global->type->scalar == CLSL_BOOL)
        EMIT(declarations, bits ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse, type, id);
    else
        EMIT(declarations, SpvOpSpecConstant, type, id, bits);
    DECORATE(writer, id, SpvDecorationSpecId, joined->uniform->index);
    spv_name(&writer->module, id, global->name);
    return (Home){.id = id};
}

static void declare_privates(Writer *writer) {
    const Shader *shader = writer->shader;
    writer->privates = NEW_ARRAY(&writer->scratch, Home, writer->linked->program->global_count);
    for (uint32_t i = 0; i < shader->privates.count; i++) {
        const Variable *variable = shader->privates.items[i];
        writer->privates[variable->id] = global_home(
            writer, SpvStorageClassPrivate, spv_type(writer, variable->type), variable->name);
    }
}

void spv_declare_resources(Writer *writer) {
    declare_privates(writer);
    writer->globals = NEW_ARRAY(&writer->scratch, Home, writer->linked->globals.count);
    writer->barrier_memory = SpvMemorySemanticsWorkgroupMemoryMask;
    for (uint32_t i = 0; i < writer->linked->globals.count; i++) {
        const JoinedGlobal *joined = global_in_stage(writer, i);
        Home *home = &writer->globals[i];
        if (!joined || home->id)
            continue;
        switch (joined->variable->storage) {
        case STORAGE_BUFFER: *home = declare_buffer(writer, joined); break;
        case STORAGE_TEXTURE:
        case STORAGE_IMAGE: *home = declare_handle(writer, joined); break;
        case STORAGE_CONSTANT: *home = declare_constant(writer, joined); break;
        case STORAGE_SHARED:
            *home = global_home(writer, SpvStorageClassWorkgroup,
                                spv_type(writer, joined->variable->type), joined->variable->name);
            break;
        default: declare_values(writer, i);
        }
    }
}

// A barrier shows one invocation's writes to another only in coherent memory. That can bypass a
// cache, so shaders without barriers do not ask for it.
void spv_make_coherent(Writer *writer) {
    for (uint32_t i = 0; i < writer->linked->globals.count; i++) {
        const JoinedGlobal *joined = global_in_stage(writer, i);
        if (joined &&
            (joined->variable->storage == STORAGE_BUFFER ||
             joined->variable->storage == STORAGE_IMAGE) &&
            joined->variable->access & CLSL_WRITE)
            DECORATE(writer, writer->globals[i].id, SpvDecorationCoherent);
    }
}
