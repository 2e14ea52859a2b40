// The numbers that a target, or SDL, gives to the bindings that the linker has placed as Vulkan's.
#ifndef CLSL_LINK_CONVENTIONS_H
#define CLSL_LINK_CONVENTIONS_H

#include "link/link.h"

// The program as the code of STAGE binds it: each binding keeps its index, but not its number.
const Linked *bound_for_stage(const Linked *linked, clsl_stage stage);

// The interface as the application must bind it, in ARENA.
clsl_interface bound_interface(const Linked *linked, Arena *arena);

#endif
