#include "link/controls.h"

#include <math.h>
#include <string.h>

// A colour starts white, and a number as near to zero as its range allows.
const uint32_t *starting_value(const Variable *global, Arena *arena) {
    const clsl_control *control = &global->control;
    if (global->default_value || !control->kind)
        return global->default_value;
    double start =
        control->kind == CLSL_CONTROL_COLOR ? 1 : fmin(fmax(0, control->low), control->high);
    uint32_t word, *words = NEW_ARRAY(arena, uint32_t, global->type->scalars);
    if (global->type->scalar == CLSL_FLOAT)
        memcpy(&word, &(float){(float)start}, sizeof word);
    else
        word = (uint32_t)(int64_t)start;
    for (uint32_t i = 0; i < global->type->scalars; i++)
        words[i] = word;
    return words;
}

// A boolean needs no range, so its default is enough to ask for a check box.
static clsl_control control_of(const Variable *global) {
    bool is_switch = global->type == type_scalar(CLSL_BOOL) && global->default_value &&
                     global->storage != STORAGE_CONSTANT;
    return is_switch ? (clsl_control){.kind = CLSL_CONTROL_CHECK_BOX, .high = 1} : global->control;
}

void list_controls(Linker *linker) {
    Linked *linked = &linker->linked;
    clsl_interface *interface = &linked->interface;
    clsl_control *controls = NEW_ARRAY(linker->arena, clsl_control, interface->uniform_count);
    for (uint32_t i = 0; i < linked->globals.count; i++) {
        const JoinedGlobal *joined = &linked->globals.items[i];
        if (joined->uniform)
            controls[joined->uniform - interface->uniforms] = control_of(joined->variable);
    }
    interface->controls = controls;
}
