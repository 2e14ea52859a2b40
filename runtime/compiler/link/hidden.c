// The uniforms that clsl adds for its own use. Each has a binding to itself, after all the others
// have their places, so that adding one moves nothing that the user can see.
#include "link/linker.h"

#include <string.h>

static uint32_t free_binding(const clsl_interface *interface) {
    uint32_t number = 0;
    for (uint32_t i = 0; i < interface->binding_count; i++)
        if (interface->bindings[i].set == 0 && interface->bindings[i].binding >= number)
            number = interface->bindings[i].binding + 1;
    return number;
}

static void *with_room(Arena *arena, const void *items, uint32_t count, size_t size) {
    return memcpy(arena_alloc(arena, (count + 1) * size), items, count * size);
}

static void add_uniform(Linker *linker, clsl_uniform uniform, clsl_binding binding) {
    clsl_interface *interface = &linker->linked.interface;
    clsl_uniform *uniforms =
        with_room(linker->arena, interface->uniforms, interface->uniform_count, sizeof uniform);
    clsl_binding *bindings =
        with_room(linker->arena, interface->bindings, interface->binding_count, sizeof binding);
    uniform.index = interface->binding_count;
    uniform.stages = binding.stages;
    uniforms[interface->uniform_count++] = uniform;
    bindings[interface->binding_count++] = binding;
    interface->uniforms = uniforms;
    interface->bindings = bindings;
}

static const clsl_layout word = {CLSL_SHAPE_SCALAR, CLSL_UINT, ":UINT", 4, 4, .count = 1};
const clsl_layout readings_layout = {.shape = CLSL_SHAPE_ARRAY,
                                     .name = "(:ARRAY :UINT)",
                                     .alignment = 4,
                                     .stride = 4,
                                     .element = &word};

void add_readings(Linker *linker) {
    clsl_interface *interface = &linker->linked.interface;
    uint32_t stages = interface->stages & (1u << CLSL_STAGE_FRAGMENT | 1u << CLSL_STAGE_COMPUTE);
    if (has_stage(linker, CLSL_STAGE_FRAGMENT))
        interface->features |= CLSL_FEATURE_FRAGMENT_STORES;
    linker->linked.readings_binding = free_binding(interface);
    add_uniform(linker,
                (clsl_uniform){"clsl readings", CLSL_UNIFORM_RESOURCE, .layout = &readings_layout},
                (clsl_binding){.kind = CLSL_BINDING_STORAGE_BUFFER,
                               .binding = linker->linked.readings_binding,
                               .stages = stages,
                               .size = sizeof(Readings),
                               .access = CLSL_READ_WRITE});
}

void reserve_literals(Linker *linker) {
    Literals *literals = linker->linked.literals = NEW(&linker->scratch, Literals);
    literals->arena = &linker->scratch;
    literals->binding = free_binding(&linker->linked.interface);
}

clsl_layout literals_layout(const Literals *literals) {
    static const clsl_layout scalar = {CLSL_SHAPE_SCALAR, CLSL_FLOAT, ":FLOAT", 4, 4, .count = 1};
    static const clsl_layout vector = {CLSL_SHAPE_VECTOR, CLSL_FLOAT,  ":VEC4",           16, 16,
                                       .count = 4,        .stride = 4, .element = &scalar};
    uint32_t count = round_up(literals->bits.count, vector.count) / vector.count;
    return (clsl_layout){.shape = CLSL_SHAPE_ARRAY,
                         .name = "(:ARRAY :VEC4)",
                         .size = count * vector.size,
                         .alignment = vector.alignment,
                         .count = count,
                         .stride = vector.size,
                         .element = &vector};
}

void publish_literals(Linker *linker) {
    const Literals *literals = linker->linked.literals;
    if (!literals->bits.count)
        return;
    clsl_layout layout = literals_layout(literals);
    void *values = memcpy(arena_alloc(linker->arena, layout.size), literals->bits.items,
                          literals->bits.count * sizeof(uint32_t));
    add_uniform(linker,
                (clsl_uniform){.name = "clsl literals",
                               .kind = CLSL_UNIFORM_VALUE,
                               .layout = arena_copy(linker->arena, &layout, sizeof layout),
                               .default_value = values},
                (clsl_binding){.kind = CLSL_BINDING_UNIFORM_BUFFER,
                               .binding = literals->binding,
                               .stages = literals->stages,
                               .size = layout.size,
                               .access = CLSL_READ});
}
