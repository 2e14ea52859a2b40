// What the phases of linking share. Each gives false after adding an error.
#ifndef CLSL_LINK_LINKER_H
#define CLSL_LINK_LINKER_H

#include "base/limits.h"
#include "link/layout.h"
#include "link/link.h"

typedef struct Linker {
    Linked linked;
    Arena *arena; // of the result
    Arena *scratch;
    Diagnostics *diagnostics;
    Layouts layouts;
    const ForeignStage *foreign; // by stage
} Linker;

// Refuses a set of stages that is no program.
bool check_stages(Linker *linker);

// Gives their kinds to the named outputs that are built in.
void find_builtin_outputs(Linker *linker);
// Gives the fragment shader an input for each output of the vertex shader that it leaves out.
void take_every_output(Linker *linker);
// Gives each stage's inputs the locations of the outputs that feed them.
bool connect_stages(Linker *linker);

// Makes one of all the globals of each name.
bool join_globals(Linker *linker);

// Gives each global its binding, offset or id.
bool place_globals(Linker *linker);

// Adds an error at a stage's shader or GLSL file, and gives false. FORMAT is as for say.
bool refuse_stage(Linker *linker, clsl_stage stage, const char *format, ...);

bool takes_input(const Linker *linker, clsl_stage stage, const char *name);
// Such as "vertex shader PLACE".
const char *stage_title(Linker *linker, clsl_stage stage);

// Null unless the stage is a foreign one.
static inline const Reflection *reflection_at(const Linker *linker, clsl_stage stage) {
    return linker->foreign[stage].reflection;
}

static inline bool has_stage(const Linker *linker, clsl_stage stage) {
    return linker->linked.interface.stages & 1u << stage;
}

#endif
