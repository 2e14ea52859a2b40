// A compiled program with its variants, and looking things up in its interface.
#ifndef RENDER_PROGRAM_H
#define RENDER_PROGRAM_H

#include <clsl/interface.h>

typedef struct render_program {
    const clsl_compiled *baked;
    // The same, but reading its float literals from a uniform, whose default they are. An edit of
    // those alone leaves its code as it was. Null if there is no such variant.
    const clsl_compiled *live;
    const clsl_compiled *uninspected; // `baked`, unless that has been made to print or check
    bool is_fullscreen;               // its vertex stage is the full-screen triangle
} render_program;

uint32_t render_count_live_literals(const render_program *program); // to the next multiple of 4

bool render_same_code(const clsl_compiled *a, const clsl_compiled *b);
bool render_same_program(const clsl_compiled *a, const clsl_compiled *b); // its interface too

static inline bool render_is_compute(const clsl_compiled *program) {
    return program->layout.stages & 1U << CLSL_STAGE_COMPUTE;
}

// That of a storage buffer, texture or image; zeros for a plain value.
const clsl_binding *render_binding_of(const clsl_compiled *program, uint32_t uniform);

// Uniforms and vertex inputs have a set of names each.
typedef struct render_name {
    const char *spelling;
    bool is_input;
} render_name;

// Unless `exactly`, case makes no difference, and nor does `_` for `-`.
bool render_same_name(render_name a, render_name b, bool exactly);

// Null past the last.
const char *render_name_at(const clsl_compiled *program, bool is_input, uint32_t index);

// An index into the interface's uniforms or inputs.
bool render_find_name(const clsl_compiled *program, render_name name, bool exactly,
                      uint32_t *index);

#endif
