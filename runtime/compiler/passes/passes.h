// The passes over a program, in the order in which the driver runs them. Each one's file says what
// goes in and what comes out. The driver analyses what one has edited before it runs the next.
#ifndef CLSL_PASSES_PASSES_H
#define CLSL_PASSES_PASSES_H

#include "ir/program.h"
#include "passes/inspection.h"
#include "report/diagnostic.h"

typedef struct PassContext {
    Program *program;
    Diagnostics *diagnostics;
    bool has_failed; // and has diagnosed why

    Inspector *inspector;
    Shader *inspected; // the fragment or compute shader, or null
    Variable *buffer;  // a DebugBuffer, as an array of words
    Variable *ticket;  // 0 unless this is a probed invocation
} PassContext;

typedef void Pass(PassContext *context);

Pass add_debug_buffer, write_prints, check_nans, show_watched, drop_traces;
Pass mark_non_uniform_indices;
Pass gather_exits, lower_far_exits, check_divergence;
Pass defer_discards, clear_shared, supply_lengths, supply_workgroup_count, adapt_to_opengl;
Pass pin_values;
Pass end_helper_loops, split_results, fence_precise, report_cut_loops;
Pass use_reciprocals, move_tables, make_literals_live;

bool has_atomics(const Shader *shader, Arena *scratch);
bool divides_by_fractions(const Shader *shader, Arena *scratch);
bool may_have_tables(const Shader *shader);
bool has_opaque_arrays(const Program *program); // of textures, images or samplers

#endif
