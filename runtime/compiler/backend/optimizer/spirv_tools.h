// SPIRV-Tools' optimiser, which has no C interface before 2023.2.
#ifndef CLSL_BACKEND_OPTIMIZER_SPIRV_TOOLS_H
#define CLSL_BACKEND_OPTIMIZER_SPIRV_TOOLS_H

#include <clsl/interface.h>

#ifdef __cplusplus
extern "C" {
#endif

// Called once, with the optimised code or else the reason that there is none. Neither outlasts it.
typedef void OptimizerResult(void *owner, clsl_code code, const char *failure);

// VULKAN is the minor version that CODE is for.
void run_optimizer(clsl_code code, uint32_t vulkan, OptimizerResult *result, void *owner);

#ifdef __cplusplus
}
#endif

#endif
