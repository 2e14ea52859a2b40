#ifndef CLSL_BACKEND_OPTIMIZER_BOOLEAN_PHIS_H
#define CLSL_BACKEND_OPTIMIZER_BOOLEAN_PHIS_H

#include "base/arena.h"

#include <clsl/interface.h>

// CODE again, in ARENA, with no phi of :bool that takes an earlier value from a later block.
clsl_code guard_boolean_phis(clsl_code code, Arena *arena);

#endif
