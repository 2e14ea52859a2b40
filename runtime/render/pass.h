// One pass of a version: a variant of its program on the device, and where each uniform's value
// comes from. What has been set comes first, then a render target, then a supplied input, and last
// the default.
#ifndef RENDER_PASS_H
#define RENDER_PASS_H

#include "graph.h"
#include "inputs.h"

typedef struct render_source {
    const render_input *input;
    const render_value *target;
    render_value bound; // if it is a resource, which the gpu_pipeline holds
    bool is_set;
} render_source;

typedef struct render_pass {
    const render_pass_desc *desc;
    const clsl_compiled *program;
    gpu_pipeline *gpu;
    render_source *sources; // by uniform
    bool has_run;
    bool is_changed; // for reruns.h
    double seconds;  // that it took on the device, in the last frame that was timed
} render_pass;

// Gives it the graph's arguments. Finish it even if this fails.
bool render_pass_start(render_pass *pass, gpu_device *device, const render_pass_desc *desc,
                       bool is_live, gpu_error *error);
void render_pass_finish(render_pass *pass);

// `index` is that of `name` in the pass's program.
bool render_pass_set(render_pass *pass, render_name name, uint32_t index, const render_value *value,
                     gpu_error *error);

// Binds a texture for now, and leaves the uniform's source as it is.
bool render_pass_bind_target(render_pass *pass, uint32_t uniform, gpu_texture *texture,
                             gpu_error *error);
void render_pass_supply(render_pass *pass, const render_inputs *inputs);

// That of the first image that it writes. Null if there is none whose size is known.
const gpu_texture_desc *render_pass_image(const render_pass *pass);

// False, with words for a warning, if the pass writes what it also reads as if it were constant.
bool render_pass_check_aliases(const render_pass *pass, gpu_error *warning);

// Takes over, by name, the values that were set on `old` frame by frame, as far as they still fit.
void render_pass_inherit(render_pass *pass, const render_pass *old);

#endif
