// Windows that show textures. GLFW runs on the main thread; these are called from any other, and
// each window by one thread at a time.
#ifndef GPU_WINDOW_H
#define GPU_WINDOW_H

#include "gpu.h"

typedef struct gpu_window gpu_window;

// Has the main thread run `callback` soon, and returns at once. The callback lasts as long as the
// connection to the display.
typedef bool gpu_main_poster(void (*callback)(void *data), void *data);

// Has some other thread run `task`, which may take a minute, or else gives false.
typedef bool gpu_deferrer(void (*task)(void *data), void *data);

typedef struct gpu_window_desc {
    const char *title;
    uint32_t width, height;
    gpu_main_poster *post;
    gpu_deferrer *defer; // for closing once the display is lost; null to wait
} gpu_window_desc;

enum { GPU_MAX_TYPED = 16, GPU_ESCAPE = 27, GPU_BUTTON_COUNT = 3 };

// Places and distances are in pixels, from the top left. Events are those since the last poll.
typedef struct gpu_button {
    bool is_down, was_pressed;
    double drag[2]; // the motion while it was down
} gpu_button;

typedef struct gpu_window_input {
    uint32_t width, height; // 0 while there is nothing to see
    uint32_t refresh_rate;
    bool close_wanted;
    double mouse[2], motion[2];
    double wheel;                         // notches, away from the user
    gpu_button buttons[GPU_BUTTON_COUNT]; // left, right and middle
    double pressed_at[2];
    bool probed;                   // there, by a click with a modifier held
    uint64_t keys;                 // that are or have been down, as in ir/keys.h
    char typed[GPU_MAX_TYPED + 1]; // in ASCII. F11 counts as an F.
} gpu_window_input;

// The window shows textures of `device`. If that cannot present to the display, they are copied to
// a device that can, among those that match the choice by which `device` was opened.
gpu_window *gpu_window_open(gpu_device *device, const gpu_window_desc *desc, gpu_error *error);
void gpu_window_close(gpu_window *window);
gpu_window_input gpu_window_poll(gpu_window *window);

// Whether the user has typed, or asked to close it, since the last poll. Any thread may ask.
bool gpu_window_is_wanted(gpu_window *window);

// These keys are from now on only held: they type nothing, and modify no click.
void gpu_window_take_keys(gpu_window *window, uint64_t keys);

// The device that frames are copied to, or null if they need no copy.
const gpu_device *gpu_window_relay(const gpu_window *window);

// This and the next two fail with GPU_DISPLAY_LOST once the window can only be closed. The next
// window to be opened connects afresh.
bool gpu_window_set_title(gpu_window *window, const char *title, gpu_error *error);

// Makes it fill the monitor that it is on, or gives it back its place.
bool gpu_window_toggle_full_screen(gpu_window *window, gpu_error *error);

// Shows the bytes that a PNG of `picture` would hold, stretched over the window. A window that
// cannot take a picture just now is left as it is, which is no failure.
bool gpu_window_present(gpu_window *window, gpu_texture *picture, gpu_error *error);

#endif
