// A shader as the uniformity analysis judges it, which is after differentiation.
#ifndef CLSL_FRONTEND_DEFINITIONS_DIFFERENTIATED_H
#define CLSL_FRONTEND_DEFINITIONS_DIFFERENTIATED_H

#include "frontend/definitions/definitions.h"

typedef struct Differentiated {
    Shader *shader; // null if it cannot be differentiated
    Analysis analysis;
    uint32_t function_count; // bounds Function.id
} Differentiated;

// TYPED itself if it asks for no such derivative. Anything new lasts for this piece of work.
Differentiated differentiated(Compiler *compiler, Shader *typed);

// The instance that a function is, or that differentiation made it from.
static inline Instance *source_instance(const Function *function) {
    return instance_of(function->source ? function->source : function);
}

#endif
