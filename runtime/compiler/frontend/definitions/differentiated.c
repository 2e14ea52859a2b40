#include "frontend/definitions/differentiated.h"

#include "passes/derivatives/derivatives.h"

// What is made of a function here depends on more of its body than its summary tells.
static void note_bodies_seen(const Shader *typed) {
    for (uint32_t i = 0; i < typed->functions.count; i++) {
        const Instance *instance = instance_of(typed->functions.items[i]);
        if (instance->name)
            instance->name->meanings->was_inlined = true;
    }
}

static Analysis analyse_afresh(const Program *program, const Shader *shader) {
    Summary *summaries = NEW_ARRAY(program->arena, Summary, program->function_count);
    Analysis analysis = {.stage = shader->stage, .summaries = summaries};
    for (uint32_t i = 0; i < shader->functions.count; i++)
        summaries[shader->functions.items[i]->id] =
            summarise(&analysis, shader->functions.items[i]);
    return analysis;
}

Differentiated differentiated(Compiler *compiler, Shader *typed) {
    if (!(typed->entry->facts.effects & EFFECT_DIFFERENTIATES))
        return (Differentiated){typed, analysis_of(compiler, typed->entry, typed->stage),
                                compiler->instances.count};
    note_bodies_seen(typed);
    Program program = {.types = &compiler->types,
                       .global_count = compiler->globals.count,
                       .function_count = compiler->instances.count,
                       .arena = &compiler->diagnostics.arena};
    add_shader(&program, typed->stage, typed);
    Shader *shader = program.shaders[typed->stage];
    // As the checker does, it warns only of what has just changed.
    bool warns = instance_of(typed->entry)->reach_version > compiler->began_at;
    if (!differentiate(&program, shader, &compiler->diagnostics, warns))
        return (Differentiated){0};
    return (Differentiated){shader, analyse_afresh(&program, shader), program.function_count};
}
