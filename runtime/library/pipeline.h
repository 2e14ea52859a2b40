// Handles on the pipelines of render/.
#ifndef CLSL_LIBRARY_PIPELINE_H
#define CLSL_LIBRARY_PIPELINE_H

#include "program.h"
#include "resources.h"

struct lib_pipeline {
    lib_object object;
    render_pipeline *render;

    // The id of the recorder that it is ready to be recorded by, and what that takes.
    uint64_t recorder;
    const lib_entry *recorder_entry;
    gpu_command_buffer *commands;
    gpu_pipeline *gpu;
    struct gpu_bound *bound;
    const struct gpu_changes *changes;
    bool is_fullscreen;

    gpu_texture *canvas; // that clsl_draw last made for pixels
    gpu_state state;
    host_root *scene; // null unless its program is one
    lib_program *program;
    lib_pipeline *next; // of the program's
};

// Whether it is from clsl_vk_make_pipeline.
static inline bool lib_is_recorded(const lib_pipeline *pipeline) {
    return pipeline->render->desc.frames_begun != NULL;
}

// The only one, unless it is a scene's.
static inline render_pass *lib_pass(const lib_pipeline *pipeline) {
    return pipeline->render->current->passes;
}

// ATTACHMENTS is null for a pipeline that is not recorded.
void lib_make_pipeline(lib_device *device, const clsl_pipeline_desc *desc,
                       const clsl_vk_attachments *attachments, clsl_pipeline *handle);
// Under the programs' lock, these start to build a new version, say whether the driver is done with
// it, and leave it for the pipeline to take up when it may. A failure is a warning.
void lib_submit_build(lib_pipeline *pipeline, lib_build *build);
bool lib_is_building(lib_pipeline *pipeline);
void lib_finish_build(lib_pipeline *pipeline);
// Adds to this call what came of following an edit, with its errors as warnings.
void lib_warn_of_outcome(const lib_outcome *outcome);
void lib_catch_up(lib_pipeline *pipeline);

// As clsl_draw does. For a window, SHOWN has the inputs, and the result is the texture to show;
// else it is null. The result is null after an error.
gpu_texture *lib_draw(clsl_pipeline handle, const clsl_draw_desc *desc, const render_inputs *shown);

// A width of 0 leaves the resolution as it is.
render_inputs lib_inputs(const clsl_moment *moment, uint32_t width, uint32_t height);

// How many vertices or indices a draw of all of them is. 0 after an error.
uint32_t lib_count_elements(const render_pass *pass);

#endif
