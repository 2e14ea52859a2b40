// Checked shaders in, code and an interface out.
#ifndef CLSL_LINK_PROGRAM_H
#define CLSL_LINK_PROGRAM_H

#include "ir/inspection.h"
#include "report/diagnostic.h"

// A stage is a shader, existing GLSL, a program of that stage alone, or absent.
typedef struct StageSource {
    const Shader *shader;
    const char *glsl;
    const char *glsl_path;
    const clsl_compiled *compiled; // for Vulkan; the result borrows from it
} StageSource;

typedef struct ProgramRequest {
    StageSource stages[CLSL_STAGE_COUNT];
    clsl_target target;
    bool optimize;
    bool live_literals;   // read float literals from one more uniform, whose default they are
    Inspector *inspector; // null unless the shaders are marked; adds a buffer of Readings
    bool link_only;       // check the program and lay it out, but write no code
    uint32_t type_count, global_count, function_count; // bounds of the ids, for side tables
} ProgramRequest;

// The result and all that it points to lie in ARENA, so it outlives the shaders.
// Null after adding an error to DIAGNOSTICS.
const clsl_compiled *build_program(const ProgramRequest *request, Arena *arena,
                                   Diagnostics *diagnostics);

// How a type lies in a storage buffer.
const clsl_layout *storage_layout(const Type *type, Arena *arena);

#endif
