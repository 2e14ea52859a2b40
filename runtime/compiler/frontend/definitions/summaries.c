// Keeping each instance's uniformity summary up to date.
#include "frontend/definitions/definitions.h"

static const Summary *summary_of(const Function *function) {
    return &instance_of(function)->summaries.summary;
}

static bool summary_is_current(const Instance *instance, clsl_stage stage) {
    const Summaries *kept = &instance->summaries;
    const Function *function = &instance->checked.function;
    if (kept->stage != stage || kept->made_at < instance->checked_at)
        return false;
    for (uint32_t i = 0; i < function->facts.calls.count; i++)
        if (instance_of(function->facts.calls.items[i]->callee)->summaries.changed_at >
            kept->made_at)
            return false;
    return true;
}

static void refresh_summary(Compiler *compiler, const Analysis *analysis, Instance *instance) {
    if (summary_is_current(instance, analysis->stage))
        return;
    Summaries *kept = &instance->summaries;
    Summary latest = summarise(analysis, &instance->checked.function);
    kept->made_at = tick(compiler);
    if (memcmp(&latest, &kept->summary, sizeof latest) != 0)
        kept->changed_at = kept->made_at;
    kept->summary = latest;
    kept->stage = analysis->stage;
    kept->stages |= 1u << analysis->stage;
}

static void refresh_summaries(Compiler *compiler, const Analysis *analysis,
                              const Function *function, Stamp visit) {
    Instance *instance = instance_of(function);
    if (instance->visited_at == visit)
        return;
    instance->visited_at = visit;
    for (uint32_t i = 0; i < function->facts.calls.count; i++)
        refresh_summaries(compiler, analysis, function->facts.calls.items[i]->callee, visit);
    refresh_summary(compiler, analysis, instance);
}

Analysis analysis_of(Compiler *compiler, const Function *function, clsl_stage stage) {
    Analysis analysis = {.stage = stage, .summary_of = summary_of};
    refresh_summaries(compiler, &analysis, function, tick(compiler));
    return analysis;
}
