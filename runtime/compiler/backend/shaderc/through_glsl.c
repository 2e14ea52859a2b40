// The second route to SPIR-V, which shares little with the first: our GLSL, through shaderc.
#include "backend/backend.h"
#include "backend/shaderc/shaderc.h"

clsl_code write_through_glsl(const Linked *linked, clsl_stage stage, Arena *arena,
                             Diagnostics *diagnostics) {
    clsl_code glsl = write_glsl(linked, stage, linked->program->arena, diagnostics);
    if (!glsl.size)
        return glsl;
    return compile_glsl((GlslSource){.text = glsl.bytes,
                                     .stage = stage,
                                     .vulkan = linked->program->profile.version},
                        arena, diagnostics);
}
