// What libclsl-window lends to libclsl, which therefore needs no GLFW. The two share vk/'s structs,
// so they must be of one version.
#ifndef CLSL_LIBRARY_WINDOW_SYSTEM_H
#define CLSL_LIBRARY_WINDOW_SYSTEM_H

#include "vk/window.h"

#include <clsl/window.h>

typedef struct clsl_window_system {
    const char *version;
    gpu_main_poster *post;
    gpu_window *(*open)(gpu_device *device, const gpu_window_desc *desc, gpu_error *error);
    void (*close)(gpu_window *window);
    gpu_window_input (*poll)(gpu_window *window);
    bool (*present)(gpu_window *window, gpu_texture *picture, gpu_error *error);
} clsl_window_system;

#endif
