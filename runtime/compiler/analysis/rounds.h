// How many times a shader's loops can go round.
#ifndef CLSL_ANALYSIS_ROUNDS_H
#define CLSL_ANALYSIS_ROUNDS_H

#include "ir/ir.h"

// In all, in one call of a function, whatever it is given. INFINITY if no bound is plain.
double most_rounds(const Function *function, Arena *scratch);

#endif
