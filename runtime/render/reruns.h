// When a pass that runs once has to run again: whenever a fresh start would give another result.
#ifndef RENDER_RERUNS_H
#define RENDER_RERUNS_H

#include "version.h"

// Whether the pass has the same code, options and place among the others as one of `old` had.
bool render_pass_is_unchanged(const render_version *version, uint32_t pass,
                              const render_version *old);

// Has each pass run again that runs once and `is_changed`, or depends on one that is. A target that
// such a pass is the first to make starts from zeros. Clears the marks.
void render_rerun_changed(render_version *version);

// Whether only passes that run once make the target, so that it holds no state to lose.
bool render_target_is_constant(const render_graph *graph, uint32_t target);

// Whether the pass runs once, and running it alone again would change nothing.
bool render_pass_is_repeatable(const render_version *version, uint32_t pass);

#endif
