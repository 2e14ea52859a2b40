// GLSL to SPIR-V, by shaderc.
#ifndef CLSL_BACKEND_SHADERC_SHADERC_H
#define CLSL_BACKEND_SHADERC_SHADERC_H

#include "report/diagnostic.h"

typedef struct GlslSource {
    const char *text;
    const char *path; // for errors, and to find what it includes; null for generated text
    clsl_stage stage;
    uint32_t vulkan; // the version to compile for; 0 for the latest
    bool keeps_source;
} GlslSource;

// The code is empty after an error was added to DIAGNOSTICS.
clsl_code compile_glsl(GlslSource source, Arena *arena, Diagnostics *diagnostics);

#endif
