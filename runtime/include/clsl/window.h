// A window for an application that has none of its own. Link libclsl-window as well as libclsl.
// The rules at the top of <clsl/clsl.h> hold here too, and a window is used by one thread at a
// time.
//
// GLFW runs on a thread of clsl's, so an application that opens a window here cannot also use GLFW.
// From the first window on, clsl has Xlib's error handlers, and SIGPIPE does nothing.
#ifndef CLSL_WINDOW_H
#define CLSL_WINDOW_H

#include "clsl.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct clsl_window {
    uint64_t id;
} clsl_window;

typedef struct clsl_window_desc {
    const char *title;      // by default, "clsl"
    uint32_t width, height; // by default, 512
} clsl_window_desc;

// `desc` may be null. The window is closed with its device.
CLSL_API clsl_status clsl_open_window(clsl_device device, const clsl_window_desc *desc,
                                      clsl_window *window);
CLSL_API clsl_status clsl_close_window(clsl_window window);

typedef struct clsl_window_state {
    uint32_t width, height; // in pixels; 0 while there is nothing to see
    bool should_close;      // the user has asked for that, or pressed Escape
    clsl_moment moment;     // counted from when it opened; each poll begins a frame
    bool buttons[3];        // left, right and middle are held
    char typed[17];         // the ASCII typed since the last poll
} clsl_window_state;

// Call this once a frame. It waits until the display is due another.
CLSL_API clsl_status clsl_poll_window(clsl_window window, clsl_window_state *state);

// Draws a program, or a scene's next frame, and shows it. The size and all the supplied uniforms,
// the keys and the orbit camera included, are as of the last poll. `desc` may be null; its size,
// textures, pixels and moment are not used.
CLSL_API clsl_status clsl_show_frame(clsl_window window, clsl_pipeline pipeline,
                                     const clsl_draw_desc *desc);

// Shows a 2D texture of colours, stretched over the window.
CLSL_API clsl_status clsl_show_texture(clsl_window window, clsl_texture texture);

// Not for applications: the way in by which libclsl-window lends libclsl its windows.
struct clsl_window_system;
CLSL_API clsl_status clsl_private_open_window(const struct clsl_window_system *system,
                                              clsl_device device, const clsl_window_desc *desc,
                                              clsl_window *window);

#ifdef __cplusplus
}
#endif

#endif
