// The second route to SPIR-V: our GLSL, through shaderc's optimiser.
#include "backend/backend.h"
#include "backend/shaderc/shaderc.h"
#include "base/limits.h"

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
    if (!can_optimize(linked->program, linked->stages[stage].shader, diagnostics))
        return write_spirv(linked, stage, arena, diagnostics);
    clsl_code glsl = write_glsl(linked, stage, linked->program->arena, diagnostics);
    if (!glsl.size)
        return glsl;
    return compile_glsl((GlslSource){.text = glsl.bytes,
                                     .stage = stage,
                                     .vulkan = linked->program->profile.version},
                        true, arena, diagnostics);
}
