// OpenGL finds uniforms, and joins stages, by name. So there a name is kept if GLSL allows it, and
// those of bindings and varyings depend only on the program. In MSL and HLSL, which reserve far
// more words, every name ends in an underscore.
#include "backend/printer/names.h"
#include "backend/cross/cross.h"

typedef struct Speller {
    const Translator *t;
    Arena *arena;
    Names names;
    const char **bindings; // their names
} Speller;

static Names glsl_names(Arena *arena) {
    return (Names){arena, glsl_keywords, glsl_builtins, .root = NULL};
}

static const char *first_uniform_in(const clsl_interface *interface, uint32_t index) {
    for (uint32_t i = 0; i < interface->uniform_count; i++) {
        const clsl_uniform *uniform = &interface->uniforms[i];
        if (uniform->kind == CLSL_UNIFORM_RESOURCE && uniform->index == index)
            return uniform->name;
    }
    return "UNIFORMS";
}

static bool is_block(const clsl_binding *binding) {
    return binding->kind == CLSL_BINDING_UNIFORM_BUFFER ||
           binding->kind == CLSL_BINDING_STORAGE_BUFFER;
}

static const char **claim_bindings(Names *names, const clsl_interface *interface) {
    const char **claimed = NEW_ARRAY(names->arena, const char *, interface->binding_count);
    for (uint32_t i = 0; i < interface->binding_count; i++)
        claimed[i] = (is_block(&interface->bindings[i]) ? claim_type_name : claim_name)(
            names, first_uniform_in(interface, i));
    return claimed;
}

void name_bindings(clsl_interface *interface, Arena *arena) {
    Names names = glsl_names(arena);
    const char **claimed = claim_bindings(&names, interface);
    clsl_binding *bindings =
        arena_copy(arena, interface->bindings, interface->binding_count * sizeof *bindings);
    for (uint32_t i = 0; i < interface->binding_count; i++)
        bindings[i].name = claimed[i];
    interface->bindings = bindings;
}

// SPIRV-Cross numbers those that are then the same.
static const char *spelling(Speller *s, const char *name, bool is_type) {
    uint32_t claims = s->names.claims.count;
    Text text = {.arena = s->arena};
    text_add(&text, (is_type ? claim_type_name : claim_name)(&s->names, name));
    release_names(&s->names, claims);
    if (!target_table[s->t->profile->target].is_opengl && text.bytes[text.length - 1] != '_')
        text_add(&text, "_");
    return text.bytes;
}

// Named after the stage that gives it. Two names may be spelled alike, and then the later of that
// stage's outputs gets a number. A lone stage takes its inputs from a vertex shader.
static const char *varying_spelling(Speller *s, const Entity *variable) {
    const Linked *linked = s->t->linked;
    clsl_stage giver = s->t->stage;
    if (variable->words[3] == SpvStorageClassInput) {
        giver = CLSL_STAGE_VERTEX;
        for (uint32_t i = 0; stage_order[i] != s->t->stage; i++)
            giver = linked->stages[stage_order[i]].shader ? stage_order[i] : giver;
    }
    const LinkedStage *stage = &linked->stages[giver];
    Names names = glsl_names(s->arena);
    Text name = {.arena = s->arena};
    for (uint32_t i = 0; stage->shader && i < stage->shader->outputs.count; i++) {
        const Output *output = &stage->shader->outputs.items[i];
        if (output->kind == OUTPUT_NAMED && stage->output_locations[i] < variable->location) {
            Text earlier = {.arena = s->arena};
            text_format(&earlier, "FROM-%s-%s", stage_name(giver), output->name);
            claim_name(&names, earlier.bytes);
        }
    }
    text_format(&name, "FROM-%s-%s", stage_name(giver), variable->name);
    return claim_name(&s->names, claim_name(&names, name.bytes));
}

static bool is_varying(const Translator *t, const Entity *variable) {
    bool is_input = variable->words[3] == SpvStorageClassInput;
    return has(variable, SpvDecorationLocation) &&
           t->stage != (is_input ? CLSL_STAGE_VERTEX : CLSL_STAGE_FRAGMENT);
}

// Clears the name of each that it respells, so that it is left alone afterwards.
static void respell_for_opengl(Speller *s, const Entity *variable) {
    const Translator *t = s->t;
    const Entity *named = variable;
    const char *name = NULL;
    if (has(variable, SpvDecorationBinding)) {
        name = s->bindings[variable->binding];
        if (is_block(&t->linked->interface.bindings[variable->binding]))
            named = contents_of(&t->module, variable);
    } else if (is_a(variable, SpvOpVariable) && is_varying(t, variable)) {
        name = varying_spelling(s, variable);
    }
    if (!name)
        return;
    uint32_t id = (uint32_t)(named - t->module.ids);
    spvc_compiler_set_name(t->compiler, id, name);
    t->module.ids[id].name = NULL;
}

static void respell_members(Speller *s, uint32_t id) {
    const Entity *type = &s->t->module.ids[id];
    Speller members = {s->t, s->arena, .names = {s->arena, glsl_keywords, .root = NULL}};
    for (uint32_t i = 0; i < type->members.count; i++) {
        spvc_compiler_set_member_name(s->t->compiler, id, i,
                                      spelling(&members, type->members.items[i].name, false));
        claim_name(&members.names, type->members.items[i].name);
    }
}

void respell_names(const Translator *t) {
    Arena *arena = t->linked->program->arena;
    Speller s = {t, arena, .names = glsl_names(arena)};
    if (target_table[t->profile->target].is_opengl) {
        s.bindings = claim_bindings(&s.names, &t->linked->interface);
        for (uint32_t i = 0; i < t->module.variables.count; i++)
            respell_for_opengl(&s, t->module.variables.items[i]);
    }
    for (uint32_t id = 0; id < t->module.id_count; id++) {
        const Entity *entity = &t->module.ids[id];
        if (entity->name)
            spvc_compiler_set_name(t->compiler, id,
                                   spelling(&s, entity->name, is_a(entity, SpvOpTypeStruct)));
        respell_members(&s, id);
    }
}
