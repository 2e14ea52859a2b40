// Has the driver compile a version's pipelines, several at once, on threads that all builders
// share. A driver cannot be stopped, so a build that a newer one overtakes is abandoned: it starts
// no more pipelines, and its version is dropped once those that it has started are done.
#ifndef RENDER_BUILDER_H
#define RENDER_BUILDER_H

#include "version.h"

// With this many still in the driver, the next build waits for one of them.
enum { RENDER_MAX_ABANDONED = 3 };

typedef struct render_build render_build;

// Zeros make an idle one. One thread uses it at a time.
typedef struct render_builder {
    render_build *wanted, *abandoned;
    uint32_t thread_limit; // for each build; 0 for as many as there are cores
} render_builder;

// Takes over the version, even if it fails. Otherwise the last build, if unfinished, is abandoned.
bool render_builder_start(render_builder *builder, render_version *version, gpu_error *error);

// Whether the build has ended within `seconds`, which may be 0 or INFINITY.
bool render_builder_wait(render_builder *builder, double seconds);

// Waits, and gives the version back. Of the passes that fail, the error is the first one's.
render_version *render_builder_finish(render_builder *builder, gpu_error *error);

// Drops every build, and waits until none is in the driver.
void render_builder_stop(render_builder *builder);

// For a thread that follows several builders: a count of all the builds that have ended, and a wait
// of at most `seconds` for it to pass `count`.
uint64_t render_ended_builds(void);
void render_await_ended_builds(uint64_t count, double seconds);

#endif
