// Automatic differentiation, in forward mode.
//
// It is the one pass that runs before the uniformity analysis, which then judges what it has made.
#ifndef CLSL_PASSES_DERIVATIVES_DERIVATIVES_H
#define CLSL_PASSES_DERIVATIVES_DERIVATIVES_H

#include "ir/program.h"
#include "report/diagnostic.h"

// SHADER is one of PROGRAM's. False after diagnosing what cannot be differentiated. The functions
// that it makes are clones, with ids of their own, and have been analysed.
bool differentiate(Program *program, Shader *shader, Diagnostics *diagnostics, bool warns);

#endif
