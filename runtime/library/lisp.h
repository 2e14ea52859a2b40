// All that the library asks of Lisp. Each request waits for its answer.
#ifndef CLSL_LIBRARY_LISP_H
#define CLSL_LIBRARY_LISP_H

#include "diagnostics.h"

#include "host/gpu/root.h"
#include "render/pipeline.h"

// One compilation of a program, or of each pass of a scene. It is counted, and never changes.
typedef struct lib_build {
    atomic_uint references;
    host_root *root;
    const void *scene;            // differs with each definition of one; null for a program
    const clsl_compiled *for_cpu; // what a software driver is given for the first one's `baked`
    uint32_t count;
    render_program programs[];
} lib_build;

bool lib_boot_lisp(void);
bool lib_load_file(const char *path);
bool lib_load_string(const char *source, const char *name);
// Gives a monitor of the file, and of all that loading it reads. Only the second loads.
host_root *lib_monitor_file(const char *path);
bool lib_load_monitored(host_root *monitor);
bool lib_has_been_saved(host_root *monitor);
void lib_end_monitors(void);
bool lib_start_swank(uint16_t port, uint16_t *chosen);
void lib_stop_swank(void);

host_root *lib_follow(const clsl_program_desc *desc);
// Null if nothing has changed since the last time, and after an error.
lib_build *lib_build_followed(host_root *followed, lib_outcome *outcome);
lib_build *lib_retain_build(lib_build *build);
void lib_release_build(void *released); // null is ignored

// Lisp evaluates a scene's options, so it is what makes the graphs for such a pipeline. They
// are submitted, and the caller finishes them.
host_root *lib_host_scene(render_pipeline *pipeline);
bool lib_submit_scene(host_root *scene, const lib_build *build, lib_outcome *outcome);
bool lib_restart_scene(host_root *scene, const lib_build *build);
void lib_end_scene(host_root *scene);

#endif
