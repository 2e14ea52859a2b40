// Optimised SPIR-V, for drivers that optimise little themselves and for shipping.
#include "backend/optimizer/optimize.h"

#include "backend/backend.h"
#include "backend/optimizer/boolean_phis.h"
#include "backend/optimizer/spirv_tools.h"
#include "base/limits.h"

typedef struct Optimized {
    Arena *arena;
    clsl_code code;
    const char *failure;
} Optimized;

static void keep_result(void *owner, clsl_code code, const char *failure) {
    Optimized *optimized = owner;
    if (failure)
        optimized->failure = arena_string(optimized->arena, failure);
    else
        optimized->code = guard_boolean_phis(code, optimized->arena);
}

clsl_code optimize_spirv(clsl_code code, clsl_stage stage, uint32_t vulkan, Arena *arena,
                         Diagnostics *diagnostics) {
    Optimized optimized = {.arena = arena};
    run_optimizer(code, (vulkan ? vulkan : VULKAN_1_3) - VULKAN_1_0, keep_result, &optimized);
    if (optimized.failure)
        diagnose(diagnostics, SEVERITY_ERROR, NULL, "The %s stage could not be optimised: %s",
                 stage_name(stage), optimized.failure);
    return optimized.code;
}

// The optimiser writes out every call, which may double the code at each level of calls.
static bool can_optimize(const Program *program, const Shader *shader, Diagnostics *diagnostics) {
    if (program->profile.locator) {
        diagnose(diagnostics, SEVERITY_WARNING, shader->form,
                 "%s is left unoptimised, since optimising would lose its lines and names.",
                 shader->name);
        return false;
    }
    uint64_t *sizes = NEW_ARRAY(program->arena, uint64_t, program->function_count);
    for (uint32_t i = 0; i < shader->functions.count; i++) {
        const Function *function = shader->functions.items[i];
        sizes[function->id] = function->instr_count;
        for (uint32_t k = 0; k < function->facts.calls.count; k++)
            sizes[function->id] += sizes[function->facts.calls.items[k]->callee->id];
        if (sizes[function->id] > LIMIT_OPTIMIZED) {
            diagnose(diagnostics, SEVERITY_WARNING, shader->form,
                     "%s is left unoptimised: with every call written out, it is past the limit of "
                     "%d instructions.",
                     shader->name, LIMIT_OPTIMIZED);
            return false;
        }
    }
    return true;
}

clsl_code write_optimized(const Linked *linked, clsl_stage stage, Arena *arena,
                          Diagnostics *diagnostics) {
    const Program *program = linked->program;
    if (!can_optimize(program, linked->stages[stage].shader, diagnostics))
        return write_spirv(linked, stage, arena, diagnostics);
    clsl_code code = write_spirv(linked, stage, program->arena, diagnostics);
    return code.size ? optimize_spirv(code, stage, program->profile.version, arena, diagnostics)
                     : code;
}
