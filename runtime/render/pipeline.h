// A pipeline that follows edits: a series of versions, and all that has been set on it by name.
//
// One thread at a time offers it graphs, which its builder has the driver compile. Another draws,
// takes up each version when it is ready, and never waits. A third compiles in the background.
#ifndef RENDER_PIPELINE_H
#define RENDER_PIPELINE_H

#include "background.h"
#include "builder.h"

#include <clsl/vulkan.h>

#include <pthread.h>

// How long edits must have paused for the background compile to begin.
#define RENDER_USUAL_PAUSE 0.5

typedef struct render_pipeline_desc {
    gpu_device *device;
    double pause;       // INFINITY for no background compile
    bool starts_lazily; // the first version is compiled by its first draw, which gives the formats
    // Only for one that an application records: how many frames it has begun. A version is then
    // taken up at the start of a frame, and only if it has all that it needs.
    const _Atomic uint64_t *frames_begun;
    clsl_vk_attachments attachments;
} render_pipeline_desc;

typedef struct render_pipeline {
    // The drawing thread reads these freely, and changes them under the lock.
    render_version *current;
    render_arguments arguments;
    render_formats formats;
    gpu_indices indices;
    uint64_t frame; // in which it last looked for a new version

    pthread_mutex_t lock;
    render_version *ready, *pending; // offered in an earlier frame, and perhaps in this one
    bool must_restart, has_warned;
    render_graph *latest;  // to be offered
    bool is_baked;         // the driver has compiled all of that graph baked
    render_version *spare; // never drawn: it keeps the driver's result for the live variants

    // The offering thread's.
    render_builder builder;
    bool build_restarts; // it, or one that never came to be offered
    bool build_missed;   // it would have been live, had the live variants been compiled

    render_pipeline_desc desc;
    render_background background;
} render_pipeline;

render_pipeline *render_pipeline_create(const render_pipeline_desc *desc, gpu_error *error);
void render_pipeline_destroy(render_pipeline *pipeline); // null is ignored

// Makes a version of a connected graph, which is offered only once. With `restarts`, nothing is
// carried over to it. If this fails, the pipeline carries on as it was.
bool render_pipeline_offer(render_pipeline *pipeline, render_graph *graph, bool restarts,
                           gpu_error *error);

// The halves of that, between which the driver works. The second waits for it, and
// render_builder_wait says when it need not. A graph that is submitted in between takes the older
// one's place.
bool render_pipeline_submit(render_pipeline *pipeline, render_graph *graph, bool restarts,
                            gpu_error *error);
bool render_pipeline_finish(render_pipeline *pipeline, gpu_error *error);

// Whether it is drawing its latest graph, with no live literals. Any thread may ask.
bool render_pipeline_is_baked(render_pipeline *pipeline);

// The rest is for the drawing thread.

typedef enum render_change {
    RENDER_UNCHANGED,
    RENDER_CARRIED_ON,
    RENDER_RESTARTED, // as the first version is
    RENDER_HELD_BACK  // by what `lack` says. This is told once for each offer.
} render_change;

render_change render_pipeline_catch_up(render_pipeline *pipeline, gpu_error *lack);

// As render_version_set_formats, and for later versions too.
bool render_pipeline_set_formats(render_pipeline *pipeline, const render_formats *formats,
                                 gpu_error *error);

// uniforms.c

// Gives the index among `arguments` of a name, which need not be spelled exactly. It may be one
// that only a coming version has, or that was looked up before an edit dropped it.
bool render_pipeline_find(render_pipeline *pipeline, render_name name, uint32_t *argument,
                          gpu_error *error);

// The value goes to each pass that has the name, in this version and in every later one that it
// fits, and hides what the graph gives.
bool render_pipeline_set(render_pipeline *pipeline, uint32_t argument, const render_value *value,
                         gpu_error *error);
bool render_pipeline_set_indices(render_pipeline *pipeline, const gpu_indices *indices,
                                 gpu_error *error);

// For pipeline.c, under the lock. The first gives a new version what the driver's result depends
// on, and says whether that is all known. The second gives it all that still fits.
bool render_shape_version(const render_pipeline *pipeline, render_version *version);
void render_fill_version(render_pipeline *pipeline, render_version *version);

#endif
