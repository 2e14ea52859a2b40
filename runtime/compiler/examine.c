// Asking the analyses about a definition, for a repair or an explanation.
#include "analysis/fingerprint.h"
#include "analysis/rounds.h"
#include "compiler.h"
#include "frontend/check/check.h"
#include "frontend/definitions/differentiated.h"
#include "passes/passes.h"

// What another caller passes for a function or a buffer may have effects that this one's has not.
static bool stands_for_all_callers(const Instance *instance) {
    for (uint32_t i = 0; i < instance->argument_count; i++) {
        const Argument *argument = &instance->arguments[i];
        if (argument->function ||
            (argument->resource && argument->resource->storage != STORAGE_TEXTURE))
            return false;
    }
    return true;
}

Repairable repairable_of(const Function *function) {
    const Instance *instance = source_instance(function);
    const Syntax *definition = instance->name->meanings->entries[instance->kind].tree->root;
    return (Repairable){.definition = stands_for_all_callers(instance) ? definition : NULL,
                        .is_fragment_only =
                            instance->kind == DEFINITION_SHADER ||
                            instance->checked.function.facts.stages == 1u << CLSL_STAGE_FRAGMENT,
                        .scopes = instance->checked.scopes.items,
                        .scope_count = instance->checked.scopes.count};
}

bool compiler_examine(Compiler *compiler, Symbol *name, Examination *examination) {
    Shader *typed = typed_shader(compiler, name);
    Differentiated made = typed ? differentiated(compiler, typed) : (Differentiated){0};
    if (!made.shader)
        return false;
    *examination =
        (Examination){.accepted = true,
                      .fingerprint = fingerprint_shader(typed, compiler->instances.count),
                      .survey = survey_derivatives(&made.analysis, made.shader, made.function_count,
                                                   &compiler->diagnostics.arena)};
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        examination->accepted &= !summary_fails(callee_summary(&made.analysis, made.shader->entry),
                                                rule, SEVERITY_ERROR);
    return true;
}

bool compiler_may_exceed_rounds(Compiler *compiler, Symbol *name, uint32_t rounds) {
    bool accepted;
    const Shader *shader = compiler_shader(compiler, name, SEVERITY_ERROR, &accepted);
    return accepted && most_rounds(shader->entry, &compiler->diagnostics.arena) >= rounds;
}

bool compiler_may_gain_on_cpu(Compiler *compiler, Symbol *name) {
    bool accepted;
    const Shader *shader = compiler_shader(compiler, name, SEVERITY_ERROR, &accepted);
    return accepted &&
           (may_have_tables(shader) || divides_by_fractions(shader, &compiler->diagnostics.arena));
}

// The instance that was checked last, which is of today's text.
static const Function *latest_function(Compiler *compiler, Symbol *name) {
    if (!check_function_alone(compiler, name))
        return NULL;
    const Entry *entry = &name->meanings->entries[DEFINITION_FUNCTION];
    Instance *latest = NULL;
    for (uint32_t i = 0; i < entry->instances.count; i++)
        if (entry->instances.items[i]->checked_at > (latest ? latest->checked_at : entry->version))
            latest = entry->instances.items[i];
    return latest && refresh_instance(compiler, latest) == OUTCOME_MADE ? &latest->checked.function
                                                                        : NULL;
}

static const Variable *named(const Variable *const *variables, uint32_t count, const Syntax *name) {
    for (uint32_t i = 0; i < count; i++)
        if (is_named(name, variables[i]->name))
            return variables[i];
    return NULL;
}

static const Variable *parameter_named(const Checked *checked, const Syntax *name) {
    const Function *function = &checked->function;
    const Variable *variable = named((const Variable *const *)checked->shader.inputs.items,
                                     checked->shader.inputs.count, name);
    if (!variable)
        variable =
            named((const Variable *const *)function->locals.items, function->parameter_count, name);
    return variable ? variable : named(function->globals.items, function->globals.count, name);
}

static void mark_parameters(const Instance *instance, clsl_stage stage, Marks *marks,
                            Arena *arena) {
    const Syntax *form = instance->name->meanings->entries[instance->kind].tree->root;
    const Syntax *list = form->items[instance->kind == DEFINITION_SHADER ? 3 : 2];
    for (uint32_t i = 0; i < list->count; i++) {
        const Syntax *name = is_list(list->items[i]) ? list->items[i]->items[0] : list->items[i];
        const Variable *variable = parameter_named(&instance->checked, name);
        if (variable)
            PUSH(arena, marks->list, mark_parameter(name, variable, stage, arena));
    }
}

static clsl_stage likeliest_stage(const Function *function) {
    uint32_t stages = function->facts.stages;
    if (!stages || stages & 1u << CLSL_STAGE_FRAGMENT)
        return CLSL_STAGE_FRAGMENT;
    const clsl_stage *last = &stage_order[CLSL_STAGE_COUNT - 1];
    while (!(stages & 1u << *last))
        last--;
    return *last;
}

bool compiler_explain(Compiler *compiler, DefinitionKind kind, Symbol *name, Marks *marks) {
    const Shader *shader = kind == DEFINITION_SHADER ? typed_shader(compiler, name) : NULL;
    const Function *function = kind == DEFINITION_FUNCTION ? latest_function(compiler, name)
                               : shader                    ? shader->entry
                                                           : NULL;
    if (!function)
        return false;
    Analysis analysis =
        analysis_of(compiler, function, shader ? shader->stage : likeliest_stage(function));
    *marks = mark_function(&analysis, function, &compiler->diagnostics.arena);
    mark_parameters(instance_of(function), analysis.stage, marks, &compiler->diagnostics.arena);
    return true;
}
