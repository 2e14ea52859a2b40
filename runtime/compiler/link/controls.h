// What a program's uniforms ask of a user interface.
#ifndef CLSL_LINK_CONTROLS_H
#define CLSL_LINK_CONTROLS_H

#include "link/linker.h"

// The global's default, as packed words. One with a control always has one.
const uint32_t *starting_value(const Variable *global, Arena *arena);

// Gives the interface its controls, once every uniform has been placed.
void list_controls(Linker *linker);

#endif
