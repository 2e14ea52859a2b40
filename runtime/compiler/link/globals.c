// Globals of one name are one, whichever shaders and functions declare them.
// A declaration that leaves an option out takes it from one that gives it.
#include "link/linker.h"

#include <string.h>

static bool is_placed(const Variable *global) {
    return global->set != UNSPECIFIED || global->binding != UNSPECIFIED;
}

// The analysis took a plain uniform to be constant, so it cannot become a writable buffer.
static bool may_become(const Variable *plain, const Variable *other) {
    if (plain->storage != STORAGE_UNIFORM)
        return false;
    if (other->storage == STORAGE_BUFFER)
        return other->access == CLSL_READ && !plain->default_value;
    return (other->storage == STORAGE_PUSH || other->storage == STORAGE_CONSTANT) &&
           !is_placed(plain);
}

static bool numbers_differ(int32_t a, int32_t b) {
    return a != b && a != UNSPECIFIED && b != UNSPECIFIED;
}

// What two declarations disagree about, or null.
static const char *conflict(const Variable *a, const Variable *b) {
    if (a->type != b->type)
        return "type";
    if (a->storage != b->storage && !may_become(a, b) && !may_become(b, a))
        return "storage";
    if (a->storage == b->storage && a->access != b->access)
        return "access";
    if (a->storage == STORAGE_IMAGE && a->format != b->format)
        return "format";
    if (numbers_differ(a->set, b->set) || numbers_differ(a->binding, b->binding))
        return "binding";
    if (a->default_value && b->default_value &&
        memcmp(a->default_value, b->default_value, a->type->scalars * sizeof(uint32_t)) != 0)
        return "default";
    return NULL;
}

static const Variable *merge(Linker *linker, const Variable *a, const Variable *b) {
    const Variable *base = a->storage == STORAGE_UNIFORM ? b : a, *other = base == a ? b : a;
    Variable *merged = arena_copy(linker->scratch, base, sizeof *base);
    if (merged->set == UNSPECIFIED)
        merged->set = other->set;
    if (merged->binding == UNSPECIFIED)
        merged->binding = other->binding;
    if (!merged->default_value)
        merged->default_value = other->default_value;
    if (!merged->control.kind)
        merged->control = other->control;
    return merged;
}

static const char *declarer(const Shader *shader, const Variable *global) {
    for (uint32_t i = shader->functions.count; i-- > 0;) {
        const Function *function = shader->functions.items[i];
        for (uint32_t j = 0; j < function->globals.count; j++)
            if (function->globals.items[j] == global)
                return function->name;
    }
    return shader->name;
}

static void say_declaration(Text *out, const Shader *shader, const Variable *global) {
    Text access = {.arena = out->arena};
    text_uppercase(&access, access_name(global->access));
    say(out, "\n  %s (%s %T", global->storage == STORAGE_SHARED ? "&SHARED" : "&UNIFORM",
        global->name, global->type);
    if (global->storage == STORAGE_PUSH)
        say(out, " :PUSH T");
    if (global->storage == STORAGE_BUFFER)
        say(out, " :STORAGE :%s", access.bytes);
    if (global->storage == STORAGE_IMAGE)
        say(out, " :FORMAT ... :ACCESS :%s", access.bytes);
    if (global->default_value)
        say(out, global->storage == STORAGE_CONSTANT ? " :CONSTANT ..." : " :DEFAULT ...");
    if (global->set != UNSPECIFIED)
        say(out, " :SET %d", global->set);
    if (global->binding != UNSPECIFIED)
        say(out, " :BINDING %d", global->binding);
    const char *name = declarer(shader, global);
    say(out, ") in %s", name);
    if (strcmp(name, shader->name) != 0)
        say(out, ", which %s calls", shader->name);
}

// Says the first declaration in the program that disagrees with GLOBAL.
static void say_rival(Text *out, const Linker *linker, const Variable *global) {
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++) {
        const Shader *shader = linker->linked.stages[stage].shader;
        for (uint32_t i = 0; shader && i < shader->globals.count; i++) {
            const Variable *rival = shader->globals.items[i];
            if (strcmp(rival->name, global->name) == 0 && conflict(rival, global)) {
                say_declaration(out, shader, rival);
                return;
            }
        }
    }
}

static bool refuse_conflict(Linker *linker, const Shader *shader, const Variable *global,
                            const char *subject) {
    Text declarations = {.arena = linker->scratch};
    say_rival(&declarations, linker, global);
    say_declaration(&declarations, shader, global);
    return refuse_stage(linker, shader->stage,
                        "Everything named %s in a program is one variable, but these declarations "
                        "disagree about its %s:%s\nMake them agree, or rename one.",
                        global->name, subject, declarations.bytes);
}

static bool join_global(Linker *linker, const Shader *shader, const Variable *global,
                        uint32_t *joined_index) {
    Linked *linked = &linker->linked;
    uint32_t index = 0;
    while (index < linked->globals.count &&
           strcmp(linked->globals.items[index].variable->name, global->name) != 0)
        index++;
    if (index == LIMIT_GLOBALS)
        return refuse_stage(linker, shader->stage,
                            "The program passes the limit of %u uniforms and shared variables.",
                            LIMIT_GLOBALS);
    if (index == linked->globals.count)
        PUSH(linker->scratch, linked->globals, (JoinedGlobal){.variable = global});

    JoinedGlobal *joined = &linked->globals.items[index];
    if (joined->variable != global) {
        const char *subject = conflict(joined->variable, global);
        if (subject)
            return refuse_conflict(linker, shader, global, subject);
        joined->variable = merge(linker, joined->variable, global);
    }
    joined->stages |= 1u << shader->stage;
    joined_index[global->id] = index;
    return true;
}

// The globals that existing GLSL also declares come first and in its order, which keeps the
// members of its blocks in the order of their offsets.
static void reserve_global(Linker *linker, const char *name) {
    Linked *linked = &linker->linked;
    for (uint32_t i = 0; i < linked->globals.count; i++)
        if (strcmp(linked->globals.items[i].variable->name, name) == 0)
            return;
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++) {
        const Shader *shader = linked->stages[stage].shader;
        for (uint32_t i = 0; shader && i < shader->globals.count; i++)
            if (strcmp(shader->globals.items[i]->name, name) == 0) {
                PUSH(linker->scratch, linked->globals,
                     (JoinedGlobal){.variable = shader->globals.items[i]});
                return;
            }
    }
}

bool join_globals(Linker *linker) {
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++) {
        const Reflection *glsl = reflection_at(linker, stage);
        for (uint32_t i = 0; glsl && i < glsl->interface.uniform_count; i++)
            reserve_global(linker, glsl->interface.uniforms[i].name);
    }
    uint32_t *joined_index =
        NEW_ARRAY(linker->scratch, uint32_t, linker->linked.program->global_count);
    linker->linked.joined_index = joined_index;
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++) {
        const Shader *shader = linker->linked.stages[stage].shader;
        for (uint32_t i = 0; shader && i < shader->globals.count; i++)
            if (!join_global(linker, shader, shader->globals.items[i], joined_index))
                return false;
    }
    return true;
}
