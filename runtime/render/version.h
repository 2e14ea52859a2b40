// A version is a render graph compiled for a device: a pipeline for each pass, and the textures of
// its render targets. Making one touches no other. One thread uses it at a time.
#ifndef RENDER_VERSION_H
#define RENDER_VERSION_H

#include "pass.h"

#include "vk/timer.h"

typedef struct render_target {
    clsl_format format;
    gpu_texture *front; // what it holds now
    gpu_texture *back;  // where a pass that reads it draws
} render_target;

typedef struct render_version {
    render_graph *graph;
    gpu_device *device;
    render_target *targets;
    uint64_t frame; // the application's, in which it was offered to its pipeline
    bool is_lazy;   // only its first draw will know all that the driver needs to
    bool has_started;
    double first_time, first_frame; // which a pass that runs once is told, whenever it runs
    bool is_timed;                  // its passes' `seconds` are wanted
    gpu_timer *timer;
    render_pass passes[];
} render_version;

typedef enum render_variants {
    RENDER_BAKED,
    RENDER_LIVE,
    RENDER_AS_CHOSEN // by each pass's `starts_live`
} render_variants;

// Checks all that it can, but leaves the driver's compiling to a draw or to the call below.
render_version *render_version_create(gpu_device *device, render_graph *graph,
                                      render_variants variants, gpu_error *error);
void render_version_destroy(render_version *version); // null is ignored

// Several threads may each compile another pass.
bool render_version_compile(render_version *version, uint32_t pass, gpu_error *error);

typedef struct render_formats {
    uint32_t count;
    clsl_format colors[GPU_MAX_COLORS];
    bool is_depth_only, has_stencil;
} render_formats;

// What the caller will draw into, if the graph has no targets. Otherwise what it would like the
// outputs to be, which counts only where nothing else has chosen.
bool render_version_set_formats(render_version *version, const render_formats *formats,
                                gpu_error *error);

// Carries on from `old`, and leaves that fit only to be destroyed. Targets keep their contents
// while their name and format stay, and a pass that runs once runs again as reruns.h says.
void render_version_inherit(render_version *version, render_version *old);

// Gives each target textures for a frame of that size, and stretches what it held over them. One
// that holds no state is drawn again instead.
bool render_version_resize(render_version *version, uint32_t width, uint32_t height,
                           gpu_error *error);

// What the pass draws or writes in, or null if it has no such thing.
const gpu_texture_desc *render_pass_size(const render_version *version, const render_pass *pass);

// `again` means that the last frame is being redrawn, without the passes that would move it on.
bool render_pass_is_due(const render_pass *pass, bool again);

// The size of the frame is the inputs' resolution, and each pass is supplied its own. Recording
// needs the targets to be of that size. Drawing sees to that, and waits for the device.
bool render_version_record(render_version *version, gpu_command_buffer *commands,
                           const render_inputs *inputs, bool again, gpu_error *error);
void render_version_has_run(render_version *version); // once what was recorded is sure to
bool render_version_draw(render_version *version, const render_inputs *inputs, bool again,
                         gpu_error *error);

// Null past the last, and before the first frame. It is good until the next.
gpu_texture *render_version_output(const render_version *version, uint32_t index);

#endif
