// From a shader's instance to all that it reaches, which its stage must allow and find uniform.
#include "frontend/definitions/shader.h"

#include "frontend/definitions/differentiated.h"
#include "ir/walk.h"

typedef struct Gatherer {
    Compiler *compiler;
    Shader *shader;
    Stamp stamp;
    Stamp version;
    bool *has_global; // by Variable.id
} Gatherer;

// There is one.
static const Instr *first_outside_stage(const Function *function, clsl_stage stage,
                                        Arena *scratch) {
    Walk walk = walk_region(&function->body, scratch);
    while (walk_on(&walk)) {
        uint32_t stages = operations[walk.instr->op].stages;
        if (stages && !(stages & 1u << stage))
            break;
    }
    return walk.instr;
}

static void refuse_stage(const Gatherer *gatherer, const Function *function) {
    Diagnostics *diagnostics = &gatherer->compiler->diagnostics;
    const Instr *instr =
        first_outside_stage(function, gatherer->shader->stage, &diagnostics->arena);
    Text stages = {.arena = &diagnostics->arena};
    for (uint32_t rest = operations[instr->op].stages; rest; rest &= rest - 1)
        say(&stages, "%s%s",
            !stages.length      ? ""
            : rest & (rest - 1) ? ", "
                                : " and ",
            stage_name((clsl_stage)__builtin_ctz(rest)));
    diagnose(diagnostics, SEVERITY_ERROR, instr->site.form,
             "%F exists only in %s shaders, and %s is a %s shader.", instr->site.form, stages.bytes,
             gatherer->shader->name, stage_name(gatherer->shader->stage));
    for (const InlinedCall *call = instr->site.within; call; call = call->caller)
        note_use(gatherer->compiler, call->form);
}

static bool gather_globals(const Gatherer *gatherer, const Function *function) {
    Diagnostics *diagnostics = &gatherer->compiler->diagnostics;
    Shader *shader = gatherer->shader;
    for (uint32_t i = 0; i < function->globals.count; i++) {
        const Variable *global = function->globals.items[i];
        if (global->storage == STORAGE_SHARED && shader->stage != CLSL_STAGE_COMPUTE) {
            diagnose(diagnostics, SEVERITY_ERROR, shader->form,
                     "%s, which %s declares, is shared by a workgroup, and only a compute shader "
                     "has one.",
                     global->name, function->name);
            return false;
        }
        if (!gatherer->has_global[global->id])
            PUSH(&diagnostics->arena, shader->globals, global);
        gatherer->has_global[global->id] = true;
    }
    return true;
}

static bool visit(Gatherer *gatherer, const Function *function) {
    Instance *instance = instance_of(function);
    if (instance->visited_at == gatherer->stamp)
        return true;
    instance->visited_at = gatherer->stamp;
    if (instance->checked_at > gatherer->version)
        gatherer->version = instance->checked_at;
    if (!(function->facts.stages & 1u << gatherer->shader->stage)) {
        refuse_stage(gatherer, function);
        return false;
    }
    if (!gather_globals(gatherer, function))
        return false;
    for (uint32_t i = 0; i < function->facts.calls.count; i++) {
        if (!visit(gatherer, function->facts.calls.items[i]->callee)) {
            note_use(gatherer->compiler, function->facts.calls.items[i]->site.form);
            return false;
        }
    }
    gatherer->shader->features |= function->facts.features;
    PUSH(&gatherer->compiler->diagnostics.arena, gatherer->shader->functions, function);
    return true;
}

static bool gather(Compiler *compiler, Instance *instance) {
    Shader *shader = &instance->checked.shader;
    shader->entry = &instance->checked.function;
    shader->features = 0;
    memset(&shader->functions, 0, sizeof shader->functions);
    memset(&shader->globals, 0, sizeof shader->globals);
    Gatherer gatherer = {
        .compiler = compiler,
        .shader = shader,
        .stamp = tick(compiler),
        .has_global = NEW_ARRAY(&compiler->diagnostics.arena, bool, compiler->globals.count)};
    bool allowed = visit(&gatherer, shader->entry);
    instance->reach_version = gatherer.version;
    // Vulkan ties a fragment's primitive to geometry shaders.
    if (shader->stage != CLSL_STAGE_FRAGMENT)
        shader->features &= ~(uint32_t)CLSL_FEATURE_GEOMETRY;
    return allowed;
}

// Whether no finding refuses the shader.
static bool analyse(Compiler *compiler, Shader *shader, Analysis analysis, Severity least) {
    Severity gravest = SEVERITY_COUNT;
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        shader->relaxed[rule] = SEVERITY_ERROR;
        for (Severity severity = 0; severity < SEVERITY_COUNT; severity++) {
            if (!summary_fails(callee_summary(&analysis, shader->entry), rule, severity))
                continue;
            if (shader->relaxed[rule] == SEVERITY_ERROR)
                shader->relaxed[rule] = severity;
            if (severity < gravest)
                gravest = severity;
        }
    }
    if (gravest <= least)
        report_findings(&analysis, shader, least, &compiler->diagnostics);
    return gravest != SEVERITY_ERROR;
}

Shader *typed_shader(Compiler *compiler, Symbol *name) {
    if (!meanings_of(compiler, name)->entries[DEFINITION_SHADER].tree) {
        diagnose(&compiler->diagnostics, SEVERITY_ERROR, NULL, "No shader is named %s.", name->name)
            ->undefined = name;
        return NULL;
    }
    Instance *instance = find_instance(compiler, DEFINITION_SHADER, name, NULL, 0);
    if (refresh_instance(compiler, instance) != OUTCOME_MADE || !gather(compiler, instance))
        return NULL;
    return &instance->checked.shader;
}

static bool has_findings(Compiler *compiler, const Shader *shader) {
    Analysis analysis = {.stage = shader->stage};
    summarise_shader(&analysis, shader, compiler->instances.count, &compiler->diagnostics.arena);
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        for (Severity severity = 0; severity < SEVERITY_COUNT; severity++)
            if (summary_fails(callee_summary(&analysis, shader->entry), rule, severity))
                return true;
    return false;
}

// Most shaders take their derivatives, if any, before they branch. Those need no summaries.
static bool accept_unanalysed(Compiler *compiler, Shader *shader) {
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        shader->relaxed[rule] = SEVERITY_ERROR;
    if (!compiler->host.verifies || !has_findings(compiler, shader))
        return true;
    diagnose(&compiler->diagnostics, SEVERITY_ERROR, shader->form,
             "%s exposes a fault in clsl itself, which took it to need no analysis.", shader->name);
    return false;
}

const Shader *compiler_shader(Compiler *compiler, Symbol *name, Severity least, bool *accepted) {
    Shader *typed = typed_shader(compiler, name);
    if (typed && !(typed->entry->facts.effects & (EFFECT_MAY_BREAK_RULE | EFFECT_DIFFERENTIATES))) {
        *accepted = accept_unanalysed(compiler, typed);
        return typed;
    }
    Differentiated made = typed ? differentiated(compiler, typed) : (Differentiated){0};
    *accepted = made.shader && analyse(compiler, made.shader, made.analysis, least);
    return made.shader;
}

uint64_t compiler_shader_version(const Shader *shader) {
    return source_instance(shader->entry)->reach_version;
}
