// Outside Vulkan, bindings fall into banks that are counted apart: HLSL's b, t, u and s registers,
// Metal's three tables, and OpenGL's four kinds of binding point. A number that the user gave is
// kept if it is free in its bank. SDL allows no choice, and counts each stage apart too.
#include "link/conventions.h"

// In the order in which SDL counts them. Each has calls of its own to bind it.
typedef enum Role {
    ROLE_UNIFORMS,
    ROLE_TEXTURE,
    ROLE_READ_IMAGE,
    ROLE_READ_BUFFER,
    ROLE_WRITTEN_IMAGE,
    ROLE_WRITTEN_BUFFER,
    ROLE_SAMPLER,
    ROLE_COUNT
} Role;

// A letter for each role.
static const char *const banks[TARGET_COUNT] = {[CLSL_TARGET_VULKAN] = "ddddddd",
                                                [CLSL_TARGET_MSL] = "bttbtbs",
                                                [CLSL_TARGET_HLSL] = "btttuus",
                                                [CLSL_TARGET_GLSL_ES] = "utibibs",
                                                [CLSL_TARGET_OPENGL] = "utibibs"};

static Role role_of(const clsl_binding *binding) {
    bool is_written = binding->access & CLSL_WRITE;
    switch (binding->kind) {
    case CLSL_BINDING_UNIFORM_BUFFER: return ROLE_UNIFORMS;
    case CLSL_BINDING_STORAGE_BUFFER: return is_written ? ROLE_WRITTEN_BUFFER : ROLE_READ_BUFFER;
    case CLSL_BINDING_IMAGE: return is_written ? ROLE_WRITTEN_IMAGE : ROLE_READ_IMAGE;
    case CLSL_BINDING_SAMPLER: return ROLE_SAMPLER;
    default: return ROLE_TEXTURE;
    }
}

typedef struct Numberer {
    const Linked *linked;
    const char *banks;
    clsl_binding *bindings;
    bool *is_numbered;
} Numberer;

// One past the last number that it takes. An array of any length takes all that follow.
static uint32_t end_of(const clsl_binding *binding) {
    return !binding->is_array ? binding->binding + 1
           : binding->count   ? binding->binding + binding->count
                              : UINT32_MAX;
}

static const clsl_binding *obstacle(const Numberer *n, const clsl_binding *wanted) {
    for (uint32_t i = 0; i < n->linked->interface.binding_count; i++) {
        const clsl_binding *other = &n->bindings[i];
        if (n->is_numbered[i] && other->set == wanted->set &&
            n->banks[role_of(other)] == n->banks[role_of(wanted)] &&
            other->binding < end_of(wanted) && wanted->binding < end_of(other))
            return other;
    }
    return NULL;
}

static void take_lowest_free(const Numberer *n, uint32_t index) {
    clsl_binding *binding = &n->bindings[index];
    binding->binding = 0;
    for (const clsl_binding *other; (other = obstacle(n, binding));) {
        bool is_full = end_of(other) == UINT32_MAX;
        binding->set += is_full;
        binding->binding = is_full ? 0 : end_of(other);
    }
    n->is_numbered[index] = true;
}

// A texture's own sampler asks for the texture's number.
static void keep_given_numbers(const Numberer *n) {
    const Linked *linked = n->linked;
    for (uint32_t i = 0; i < linked->globals.count; i++) {
        const JoinedGlobal *joined = &linked->globals.items[i];
        if (joined->variable->binding == UNSPECIFIED)
            continue;
        uint32_t first = joined->uniform->index;
        uint32_t last = first + has_sampler_beside(linked, &n->bindings[first]);
        for (uint32_t index = first; index <= last && !n->is_numbered[index]; index++) {
            n->bindings[index].binding = (uint32_t)joined->variable->binding;
            n->is_numbered[index] = !obstacle(n, &n->bindings[index]);
        }
    }
}

static void number_natively(const Numberer *n) {
    uint32_t count = n->linked->interface.binding_count;
    for (uint32_t i = 0; i < count && n->linked->target != CLSL_TARGET_HLSL; i++)
        n->bindings[i].set = 0;
    keep_given_numbers(n);
    for (int unbounded = 0; unbounded < 2; unbounded++)
        for (Role role = 0; role < ROLE_COUNT; role++)
            for (uint32_t i = 0; i < count; i++)
                if (!n->is_numbered[i] && role_of(&n->bindings[i]) == role &&
                    (n->bindings[i].is_array && !n->bindings[i].count) == unbounded)
                    take_lowest_free(n, i);
}

static uint32_t sdl_set(clsl_stage stage, Role role) {
    if (stage != CLSL_STAGE_COMPUTE)
        return (stage == CLSL_STAGE_FRAGMENT ? 2 : 0) + (role == ROLE_UNIFORMS);
    return role == ROLE_UNIFORMS ? 2 : role == ROLE_WRITTEN_IMAGE || role == ROLE_WRITTEN_BUFFER;
}

static void number_for_sdl(const Numberer *n, clsl_stage stage) {
    for (Role role = 0; role < ROLE_COUNT; role++)
        for (uint32_t i = 0, slot = 0; i < n->linked->interface.binding_count; i++) {
            clsl_binding *binding = &n->bindings[i];
            if (role_of(binding) != role || !(binding->stages & 1u << stage))
                continue;
            binding->stages = 1u << stage;
            binding->set = n->linked->target == CLSL_TARGET_MSL ? 0 : sdl_set(stage, role);
            binding->slot = slot++;
            take_lowest_free(n, i);
        }
}

static bool is_for_sdl(const Linked *linked) {
    return linked->program->profile.convention == CLSL_CONVENTION_SDL;
}

static const clsl_binding *numbered(const Linked *linked, clsl_stage stage, Arena *arena) {
    const clsl_interface *placed = &linked->interface;
    if (!is_for_sdl(linked) && !is_translated(&linked->program->profile))
        return placed->bindings;
    Numberer n = {linked, banks[linked->target],
                  arena_copy(arena, placed->bindings, placed->binding_count * sizeof(clsl_binding)),
                  NEW_ARRAY(linked->program->arena, bool, placed->binding_count)};
    if (is_for_sdl(linked))
        number_for_sdl(&n, stage);
    else
        number_natively(&n);
    return n.bindings;
}

const Linked *bound_for_stage(const Linked *linked, clsl_stage stage) {
    Linked *bound = arena_copy(linked->program->arena, linked, sizeof *linked);
    bound->interface.bindings = numbered(linked, stage, linked->program->arena);
    return bound;
}

// A stage that has a uniform buffer lists all its members, since it is given the whole.
static clsl_interface split_by_stage(const Linked *linked, Arena *arena) {
    const clsl_interface *whole = &linked->interface;
    LIST(clsl_binding) bindings = {0};
    LIST(clsl_uniform) uniforms = {0};
    LIST(clsl_control) controls = {0};
    uint32_t *indices = NEW_ARRAY(linked->program->arena, uint32_t, whole->binding_count);
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++) {
        const clsl_binding *own = numbered(linked, stage, linked->program->arena);
        for (uint32_t i = 0; i < whole->binding_count; i++) {
            indices[i] = bindings.count;
            if (own[i].stages & 1u << stage)
                PUSH(arena, bindings, own[i]);
        }
        for (uint32_t i = 0; i < whole->uniform_count; i++) {
            clsl_uniform uniform = whole->uniforms[i];
            bool is_bound = uniform.kind != CLSL_UNIFORM_CONSTANT;
            uniform.stages = (is_bound ? own[uniform.index].stages : uniform.stages) & 1u << stage;
            uniform.index = is_bound ? indices[uniform.index] : uniform.index;
            if (!uniform.stages)
                continue;
            PUSH(arena, uniforms, uniform);
            PUSH(arena, controls, whole->controls[i]);
        }
    }
    clsl_interface split = *whole;
    split.bindings = bindings.items;
    split.binding_count = bindings.count;
    split.uniforms = uniforms.items;
    split.controls = controls.items;
    split.uniform_count = uniforms.count;
    return split;
}

clsl_interface bound_interface(const Linked *linked, Arena *arena) {
    if (is_for_sdl(linked))
        return split_by_stage(linked, arena);
    clsl_interface bound = linked->interface;
    bound.bindings = numbered(linked, CLSL_STAGE_VERTEX, arena);
    return bound;
}
