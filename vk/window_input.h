// What the user does to a window. GLFW's callbacks note it, on the main thread, for another to
// poll.
#ifndef GPU_WINDOW_INPUT_H
#define GPU_WINDOW_INPUT_H

#include "window.h"

#include <pthread.h>

typedef struct gpu_listener {
    pthread_mutex_t lock;
    gpu_window_input input;
    uint64_t keys_down, keys_taken;
    bool is_minimized, knows_pointer;
    double pixels_per_unit; // of the pointer's position
} gpu_listener;

struct GLFWwindow;

// On the main thread, once the lock has been made.
void gpu_listen(gpu_listener *listener, struct GLFWwindow *window);

// As gpu_window_poll. Without `consumes`, the next call tells of the same events again.
gpu_window_input gpu_listener_poll(gpu_listener *listener, bool consumes);

#endif
