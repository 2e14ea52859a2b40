// The back ends. Their IR has no traces and no far exits.
#ifndef CLSL_BACKEND_BACKEND_H
#define CLSL_BACKEND_BACKEND_H

#include "link/link.h"

// Writes one stage into ARENA. The code is empty after an error was added to DIAGNOSTICS.
typedef clsl_code Backend(const Linked *linked, clsl_stage stage, Arena *arena,
                          Diagnostics *diagnostics);

Backend write_spirv, write_glsl, write_wgsl;

// SPIR-V, and then SPIRV-Tools' optimiser.
Backend write_optimized;

// SPIR-V, by way of GLSL and shaderc.
Backend write_through_glsl;

// MSL, HLSL or OpenGL's GLSL, by way of SPIR-V and SPIRV-Cross.
Backend write_translated;

// Gives each binding of a program for OpenGL the name that write_translated will give it.
void name_bindings(clsl_interface *interface, Arena *arena);

// Any vertex shader may be used to draw points, whose size is otherwise undefined. HLSL has no size
// to give, and Metal refuses one in a pipeline for triangles.
static inline bool implies_point_size(const Linked *linked, const Shader *shader) {
    return linked->target != CLSL_TARGET_HLSL && linked->target != CLSL_TARGET_MSL &&
           shader->stage == CLSL_STAGE_VERTEX &&
           feeds_rasteriser(linked->interface.stages, shader->stage) &&
           !has_output(shader, OUTPUT_POINT_SIZE);
}

// Vulkan lets push constants be indexed only by what all invocations agree on, and some drivers do
// read one element for all. So where an index is not constant, the code reads every element and
// chooses among them, unless there are more than any device has room for.
static inline bool reads_every_element(const Linked *linked, const Instr *load) {
    enum { MOST_PUSHED = 1024 };
    return is_global(load->variable) && load->variable->type->scalars <= MOST_PUSHED &&
           joined_global(linked, load->variable)->variable->storage == STORAGE_PUSH;
}

#endif
