// A program's stages joined by name, with everything given its place: what the back ends read.
#ifndef CLSL_LINK_LINK_H
#define CLSL_LINK_LINK_H

#include "ir/program.h"
#include "report/diagnostic.h"

// What a stage that another compiler made declares. Names are as Lisp would hold them. Inputs and
// outputs are those of one vertex.
typedef struct Reflection {
    clsl_interface interface;
    StageOptions options;
    bool reads_primitive_id;
    const char *unsupported; // if not null, something in the stage that no interface can describe
} Reflection;

// A stage that comes as GLSL or as code.
typedef struct ForeignStage {
    const char *path; // for reports
    const Reflection *reflection;
} ForeignStage;

// The globals of one name, as one.
typedef struct JoinedGlobal {
    const Variable *variable;    // with the options of all its declarations
    const clsl_uniform *uniform; // null for a shared variable
    uint32_t stages;
} JoinedGlobal;

typedef struct LinkedStage {
    const Shader *shader; // null if the program lacks the stage, or has it in GLSL
    uint32_t incoming_vertices;
    const uint32_t *input_locations;  // by Variable.id
    const uint32_t *output_locations; // by position in Shader.outputs, for named ones and colours
    const Interpolation
        *output_interpolations; // as the next stage asks, which WGSL needs on both sides
} LinkedStage;

// The members of a uniform buffer, or of the push constants, come in the order of their offsets.
// Uniform buffers are std140, and the rest std430. Where there are no push constants, they are
// one more uniform buffer. WGSL's rules differ: an array in a uniform buffer has a stride that is a
// multiple of 16, to which the back end must pad its elements.
typedef struct Linked {
    const Program *program;
    clsl_target target;
    LinkedStage stages[CLSL_STAGE_COUNT];
    LIST(JoinedGlobal) globals;
    uint32_t *joined_index;   // by a global's Variable.id
    bool passes_primitive_id; // the geometry stage must hand it on to the fragment stage
    clsl_interface interface;
} Linked;

// The interface lies in ARENA, and the rest in the program's. Null after diagnosing an error.
const Linked *link_program(const Program *program, const ForeignStage foreign[CLSL_STAGE_COUNT],
                           Arena *arena, Diagnostics *diagnostics);

// Whether the next binding is this texture's own sampler.
static inline bool has_sampler_beside(const Linked *linked, const clsl_binding *binding) {
    return binding->kind == CLSL_BINDING_TEXTURE && target_table[linked->target].splits_samplers;
}

static inline const JoinedGlobal *joined_global(const Linked *linked, const Variable *global) {
    return &linked->globals.items[linked->joined_index[global->id]];
}

#endif
