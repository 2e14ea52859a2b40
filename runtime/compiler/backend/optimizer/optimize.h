#ifndef CLSL_BACKEND_OPTIMIZER_OPTIMIZE_H
#define CLSL_BACKEND_OPTIMIZER_OPTIMIZE_H

#include "report/diagnostic.h"

// SPIR-V for a version of Vulkan, or 0 for the latest, optimised into ARENA and without its names.
// The code is empty after an error was added to DIAGNOSTICS.
clsl_code optimize_spirv(clsl_code code, clsl_stage stage, uint32_t vulkan, Arena *arena,
                         Diagnostics *diagnostics);

#endif
