#include "foreign.h"

#include "backend/optimizer/optimize.h"
#include "backend/shaderc/shaderc.h"
#include "reflect/interface.h"

// FORMAT takes the stage's name, its path and then DETAIL.
static clsl_code refuse(GlslSource glsl, Diagnostics *diagnostics, const char *format,
                        const char *detail) {
    Diagnostic *error = diagnose(diagnostics, SEVERITY_ERROR, NULL, format, stage_name(glsl.stage),
                                 glsl.path, detail);
    error->file = arena_string(&diagnostics->arena, glsl.path);
    error->line = 1;
    return (clsl_code){0};
}

static clsl_code import_glsl(const ProgramRequest *request, GlslSource glsl, ForeignStage *foreign,
                             Arena *arena, Diagnostics *diagnostics) {
    if (request->target != CLSL_TARGET_VULKAN && request->target != CLSL_TARGET_GLSL)
        return refuse(glsl, diagnostics,
                      "The %s shader %s is in GLSL, which cannot be written as %s. Rewrite it with "
                      "DEFINE-SHADER, or compile for :VULKAN or :GLSL.",
                      target_table[request->target].name);
    if (request->convention == CLSL_CONVENTION_SDL)
        return refuse(glsl, diagnostics,
                      "The %s shader %s is in GLSL, which has fixed its bindings, so they cannot "
                      "be numbered for SDL.",
                      NULL);
    clsl_code code = compile_glsl(glsl, arena, diagnostics);
    if (!code.size)
        return code;
    *foreign = (ForeignStage){glsl.path, reflect_interface(code, glsl.stage, arena)};
    if (foreign->reflection->unsupported)
        return refuse(glsl, diagnostics,
                      "The %s shader %s uses %s, which clsl cannot bind or link.",
                      foreign->reflection->unsupported);
    if (request->target == CLSL_TARGET_GLSL)
        return (clsl_code){arena_string(arena, glsl.text), strlen(glsl.text)};
    glsl.vulkan = request->version;
    glsl.keeps_source = request->locator;
    if (glsl.vulkan || glsl.keeps_source)
        code = compile_glsl(glsl, arena, diagnostics);
    bool optimizes = code.size && request->optimize && !glsl.keeps_source;
    return optimizes ? optimize_spirv(code, glsl.stage, glsl.vulkan, arena, diagnostics) : code;
}

clsl_code import_stage(const ProgramRequest *request, clsl_stage stage, ForeignStage *foreign,
                       Arena *arena, Diagnostics *diagnostics) {
    const StageSource *source = &request->stages[stage];
    if (source->glsl)
        return import_glsl(request, (GlslSource){source->glsl, source->glsl_path, .stage = stage},
                           foreign, arena, diagnostics);
    Reflection *reflection = NEW(arena, Reflection);
    reflection->interface = source->compiled->layout;
    *foreign = (ForeignStage){"that was compiled", reflection};
    return source->compiled->code[stage];
}
