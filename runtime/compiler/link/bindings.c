// Gives every uniform its place. What existing GLSL declares stays where it is, and explicit
// bindings are kept. The rest take the lowest free numbers in the order of their declarations.
#include "link/controls.h"
#include "link/linker.h"

#include <string.h>

static const uint32_t UNNUMBERED = UINT32_MAX;

typedef struct Owner {
    const char *name; // of the first uniform in the binding
    bool gathers;     // a uniform buffer that takes every value asking for the same place
} Owner;

// The arrays are made large enough at the start, so their items never move.
typedef struct Placer {
    Linker *linker;
    clsl_interface *interface;
    clsl_uniform *uniforms;
    clsl_binding *bindings;
    Owner *owners; // of each binding
    uint32_t glsl_uniform_count;
    uint32_t constant_count;
    clsl_binding *push_buffer; // for a target without push constants
} Placer;

static bool for_wgsl(const Placer *placer) {
    return placer->linker->linked.target == CLSL_TARGET_WGSL;
}

static uint32_t index_of(const Placer *placer, const clsl_binding *binding) {
    return (uint32_t)(binding - placer->bindings);
}

static clsl_binding *binding_at(const Placer *placer, uint32_t set, uint32_t number) {
    for (uint32_t i = 0; i < placer->interface->binding_count; i++)
        if (placer->bindings[i].set == set && placer->bindings[i].binding == number)
            return &placer->bindings[i];
    return NULL;
}

// Null after refusing a clash.
static clsl_binding *add_binding(Placer *placer, clsl_binding binding, Owner owner) {
    const clsl_binding *taken =
        binding.binding == UNNUMBERED ? NULL : binding_at(placer, binding.set, binding.binding);
    if (taken) {
        Linker *linker = placer->linker;
        clsl_stage stage = first_stage(binding.stages);
        refuse_stage(linker, stage,
                     "%s of the %s asks for set %u, binding %u, where %s of the %s already is. "
                     "Give one another binding, or none to have a free one chosen.",
                     owner.name, stage_title(linker, stage), binding.set, binding.binding,
                     placer->owners[index_of(placer, taken)].name,
                     stage_title(linker, first_stage(taken->stages)));
        return NULL;
    }
    uint32_t index = placer->interface->binding_count++;
    placer->bindings[index] = binding;
    placer->owners[index] = owner;
    return &placer->bindings[index];
}

static bool has_binding(const clsl_uniform *uniform) {
    return uniform->kind == CLSL_UNIFORM_VALUE || uniform->kind == CLSL_UNIFORM_RESOURCE;
}

static bool same_resource(const clsl_binding *a, const clsl_binding *b) {
    return a->kind == b->kind && a->shape == b->shape && a->format == b->format &&
           a->scalar == b->scalar && a->is_array == b->is_array && a->count == b->count;
}

static bool same_data(const clsl_uniform *a, const clsl_uniform *b) {
    return a->kind == b->kind &&
           (a->layout && b->layout ? same_layout(a->layout, b->layout) : a->layout == b->layout);
}

static clsl_uniform *glsl_uniform_named(const Placer *placer, const char *name) {
    for (uint32_t i = 0; i < placer->glsl_uniform_count; i++)
        if (strcmp(placer->uniforms[i].name, name) == 0)
            return &placer->uniforms[i];
    return NULL;
}

static bool refuse_mismatch(Placer *placer, clsl_stage stage, const clsl_uniform *known) {
    Linker *linker = placer->linker;
    return refuse_stage(linker, stage,
                        "Everything named %s in a program is one variable, but the %s and the %s "
                        "disagree about its type, its layout or where it is bound. Make them "
                        "agree, or rename one.",
                        known->name, stage_title(linker, first_stage(known->stages)),
                        stage_title(linker, stage));
}

static const clsl_binding *adopt_binding(Placer *placer, const clsl_binding *wanted,
                                         const char *name) {
    clsl_binding *known = binding_at(placer, wanted->set, wanted->binding);
    if (!known || !same_resource(known, wanted))
        return add_binding(placer, *wanted, (Owner){.name = name});
    known->stages |= wanted->stages;
    known->access |= wanted->access;
    known->size = known->size > wanted->size ? known->size : wanted->size;
    return known;
}

static bool adopt_uniform(Placer *placer, const clsl_interface *glsl, clsl_uniform uniform) {
    if (has_binding(&uniform)) {
        const clsl_binding *binding =
            adopt_binding(placer, &glsl->bindings[uniform.index], uniform.name);
        if (!binding)
            return false;
        uniform.index = index_of(placer, binding);
    }
    if (uniform.kind == CLSL_UNIFORM_CONSTANT && uniform.index >= placer->constant_count)
        placer->constant_count = uniform.index + 1;

    clsl_uniform *known = glsl_uniform_named(placer, uniform.name);
    if (!known)
        placer->uniforms[placer->glsl_uniform_count++] = uniform;
    else if (same_data(known, &uniform) && known->index == uniform.index &&
             known->offset == uniform.offset)
        known->stages |= uniform.stages;
    else
        return refuse_mismatch(placer, first_stage(uniform.stages), known);
    return true;
}

static bool adopt_glsl(Placer *placer, const clsl_interface *glsl) {
    clsl_interface *interface = placer->interface;
    for (uint32_t i = 0; i < glsl->uniform_count; i++)
        if (!adopt_uniform(placer, glsl, glsl->uniforms[i]))
            return false;
    interface->uniform_count = placer->glsl_uniform_count;
    interface->push_stages |= glsl->push_stages;
    if (glsl->push_size > interface->push_size)
        interface->push_size = glsl->push_size;
    return true;
}

// The binding that a global would have to itself.
static clsl_binding wanted_binding(const JoinedGlobal *joined, const clsl_layout *layout) {
    const Variable *global = joined->variable;
    clsl_binding binding = {.kind = CLSL_BINDING_UNIFORM_BUFFER,
                            .set = global->set == UNSPECIFIED ? 0 : (uint32_t)global->set,
                            .binding = global->binding == UNSPECIFIED ? UNNUMBERED
                                                                      : (uint32_t)global->binding,
                            .stages = joined->stages,
                            .access = CLSL_READ,
                            .shape = global->type->shape};
    binding.is_array = is_opaque_array(global->type);
    binding.count = binding.is_array ? global->type->count : 0;
    if (global->type->kind == TYPE_SAMPLER) {
        binding.kind = CLSL_BINDING_SAMPLER;
    } else if (global->storage == STORAGE_TEXTURE) {
        binding.kind =
            global->type->is_separate ? CLSL_BINDING_SEPARATE_TEXTURE : CLSL_BINDING_TEXTURE;
        binding.scalar = global->type->scalar;
    } else if (global->storage == STORAGE_IMAGE) {
        binding.kind = CLSL_BINDING_IMAGE;
        binding.access = global->access;
        binding.format = global->format;
    } else if (global->storage == STORAGE_BUFFER) {
        binding.kind = CLSL_BINDING_STORAGE_BUFFER;
        binding.access = global->access;
        binding.size = least_buffer_size(layout);
    }
    return binding;
}

// A global's uniform, without its index and offset.
static clsl_uniform wanted_uniform(Placer *placer, const JoinedGlobal *joined, Storage storage) {
    Linker *linker = placer->linker;
    const Variable *global = joined->variable;
    clsl_uniform uniform = {.name = arena_string(linker->arena, global->name),
                            .kind = CLSL_UNIFORM_RESOURCE,
                            .stages = joined->stages};
    Packing packing = PACKING_STD430;
    if (storage == STORAGE_CONSTANT) {
        uniform.kind = CLSL_UNIFORM_CONSTANT;
    } else if (storage == STORAGE_PUSH && has_push_constants(&linker->linked.program->profile)) {
        uniform.kind = CLSL_UNIFORM_PUSH;
    } else if (storage == STORAGE_PUSH || storage == STORAGE_UNIFORM) {
        uniform.kind = CLSL_UNIFORM_VALUE;
        packing = for_wgsl(placer) ? PACKING_WGSL_UNIFORM : PACKING_STD140;
    }
    if (type_is_data(global->type))
        uniform.layout = layout_of(&linker->layouts, global->type, packing);
    const uint32_t *start = starting_value(global, linker->scratch);
    if (start && uniform.layout)
        uniform.default_value = pad_value(uniform.layout, start, linker->arena);
    return uniform;
}

static bool fits_binding(const JoinedGlobal *joined, const clsl_binding *wanted,
                         const clsl_binding *known) {
    bool hides_writes = wanted->access == CLSL_READ && known->access != CLSL_READ;
    return same_resource(wanted, known) && !hides_writes &&
           (joined->variable->set == UNSPECIFIED || wanted->set == known->set) &&
           (wanted->binding == UNNUMBERED || wanted->binding == known->binding);
}

// A plain uniform of a shader becomes whatever kind of value the GLSL has made it.
static bool join_glsl_uniform(Placer *placer, JoinedGlobal *joined, clsl_uniform *known) {
    Variable *global = arena_copy(placer->linker->scratch, joined->variable, sizeof *global);
    if (global->storage == STORAGE_UNIFORM && known->kind == CLSL_UNIFORM_PUSH)
        global->storage = STORAGE_PUSH;
    if (global->storage == STORAGE_UNIFORM && known->kind == CLSL_UNIFORM_CONSTANT) {
        global->storage = STORAGE_CONSTANT;
        global->default_value = known->default_value;
    }
    joined->variable = global;
    clsl_uniform uniform = wanted_uniform(placer, joined, global->storage);
    clsl_binding wanted = wanted_binding(joined, uniform.layout);
    clsl_binding *binding = has_binding(known) ? &placer->bindings[known->index] : NULL;
    if (!same_data(known, &uniform) || (binding && !fits_binding(joined, &wanted, binding)))
        return refuse_mismatch(placer, first_stage(joined->stages), known);

    if (binding) {
        binding->stages |= joined->stages;
        binding->access |= wanted.access;
    }
    if (known->kind == CLSL_UNIFORM_PUSH)
        placer->interface->push_stages |= joined->stages;
    known->stages |= joined->stages;
    known->layout = uniform.layout;
    if (uniform.default_value)
        known->default_value = uniform.default_value;
    joined->uniform = known;
    return true;
}

// Puts a value after the SIZE bytes that a block already holds.
static bool append(Placer *placer, const JoinedGlobal *joined, const clsl_layout *layout,
                   uint32_t *size, uint32_t *offset) {
    *offset = round_up(*size, layout->alignment);
    *size = *offset + layout->size;
    return *size <= LIMIT_BLOCK_BYTES ||
           refuse_stage(placer->linker, first_stage(joined->stages),
                        "%s takes the block that holds it past the limit of %u bytes. Keep large "
                        "data in a storage buffer.",
                        joined->variable->name, LIMIT_BLOCK_BYTES);
}

static clsl_binding *uniform_buffer_for(Placer *placer, const JoinedGlobal *joined) {
    clsl_binding wanted = wanted_binding(joined, NULL);
    Owner owner = {joined->variable->name, .gathers = joined->variable->storage != STORAGE_PUSH};
    if (!owner.gathers) {
        if (!placer->push_buffer)
            placer->push_buffer = add_binding(placer, wanted, owner);
        return placer->push_buffer;
    }
    for (uint32_t i = 0; i < placer->interface->binding_count; i++)
        if (placer->owners[i].gathers && placer->bindings[i].set == wanted.set &&
            placer->bindings[i].binding == wanted.binding)
            return &placer->bindings[i];
    return add_binding(placer, wanted, owner);
}

static bool place_value(Placer *placer, const JoinedGlobal *joined, clsl_uniform *uniform) {
    clsl_binding *buffer = uniform_buffer_for(placer, joined);
    if (!buffer)
        return false;
    buffer->stages |= joined->stages;
    uniform->index = index_of(placer, buffer);
    return append(placer, joined, uniform->layout, &buffer->size, &uniform->offset);
}

static bool place_resource(Placer *placer, const JoinedGlobal *joined, clsl_uniform *uniform) {
    clsl_binding wanted = wanted_binding(joined, uniform->layout);
    Owner owner = {.name = uniform->name};
    uniform->index = placer->interface->binding_count;
    if (!add_binding(placer, wanted, owner))
        return false;
    if (has_sampler_beside(&placer->linker->linked, &wanted)) {
        wanted.kind = CLSL_BINDING_SAMPLER;
        wanted.shape =
            shape_table[wanted.shape].is_shadow ? CLSL_TEXTURE_2D_SHADOW : CLSL_TEXTURE_2D;
        wanted.binding = UNNUMBERED;
        add_binding(placer, wanted, owner);
    }
    return true;
}

static bool place_global(Placer *placer, JoinedGlobal *joined) {
    clsl_interface *interface = placer->interface;
    const Variable *global = joined->variable;
    if (global->storage == STORAGE_SHARED)
        return append(placer, joined,
                      layout_of(&placer->linker->layouts, global->type, PACKING_STD430),
                      &interface->shared_size, &(uint32_t){0});
    clsl_uniform *known = glsl_uniform_named(placer, global->name);
    if (known)
        return join_glsl_uniform(placer, joined, known);

    clsl_uniform *uniform = &placer->uniforms[interface->uniform_count++];
    *uniform = wanted_uniform(placer, joined, global->storage);
    joined->uniform = uniform;
    switch (uniform->kind) {
    case CLSL_UNIFORM_VALUE: return place_value(placer, joined, uniform);
    case CLSL_UNIFORM_RESOURCE: return place_resource(placer, joined, uniform);
    case CLSL_UNIFORM_CONSTANT: uniform->index = placer->constant_count++; return true;
    case CLSL_UNIFORM_PUSH: break;
    }
    interface->push_stages |= joined->stages;
    return append(placer, joined, uniform->layout, &interface->push_size, &uniform->offset);
}

static void finish_bindings(Placer *placer) {
    uint32_t set = 0, number = 0;
    for (uint32_t i = 0; i < placer->interface->binding_count; i++) {
        clsl_binding *binding = &placer->bindings[i];
        if (binding->kind == CLSL_BINDING_UNIFORM_BUFFER)
            binding->size = round_up(binding->size, 16);
        if (binding->binding != UNNUMBERED)
            continue;
        if (binding->set != set)
            number = 0;
        set = binding->set;
        while (binding_at(placer, set, number))
            number++;
        binding->binding = number;
    }
}

// A hidden global has a binding to itself, past all the others in set 0, so that adding one moves
// nothing that the user can see.
static bool place_hidden(Placer *placer, const HiddenGlobal *hidden) {
    Linker *linker = placer->linker;
    Variable *global = arena_copy(linker->scratch, hidden->variable, sizeof *global);
    global->set = global->binding = 0;
    for (uint32_t i = 0; i < placer->interface->binding_count; i++)
        if (placer->bindings[i].set == 0 && (int32_t)placer->bindings[i].binding >= global->binding)
            global->binding = (int32_t)placer->bindings[i].binding + 1;
    Linked *linked = &linker->linked;
    linked->joined_index[global->id] = linked->globals.count;
    PUSH(linker->scratch, linked->globals,
         (JoinedGlobal){.variable = global, .stages = hidden->stages});
    return place_global(placer, &linked->globals.items[linked->globals.count - 1]);
}

bool place_globals(Linker *linker) {
    Linked *linked = &linker->linked;
    uint32_t most = linked->globals.count + linked->program->hidden.count;
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++)
        most += reflection_at(linker, stage) ? reflection_at(linker, stage)->interface.uniform_count
                                             : 0;
    Placer placer = {.linker = linker,
                     .interface = &linked->interface,
                     .uniforms = NEW_ARRAY(linker->arena, clsl_uniform, most),
                     .bindings = NEW_ARRAY(linker->arena, clsl_binding, 2 * most),
                     .owners = NEW_ARRAY(linker->scratch, Owner, 2 * most)};
    linked->interface.uniforms = placer.uniforms;
    linked->interface.bindings = placer.bindings;

    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++)
        if (reflection_at(linker, stage) &&
            !adopt_glsl(&placer, &reflection_at(linker, stage)->interface))
            return false;
    for (uint32_t i = 0; i < linked->globals.count; i++)
        if (!place_global(&placer, &linked->globals.items[i]))
            return false;
    finish_bindings(&placer);
    for (uint32_t i = 0; i < linked->program->hidden.count; i++)
        if (!place_hidden(&placer, &linked->program->hidden.items[i]))
            return false;
    list_controls(linker);
    return true;
}
