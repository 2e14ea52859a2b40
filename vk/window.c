// A window's life, its title and its place on the screen.
#include "window.h"

#include "display.h"
#include "error.h"
#include "main_thread.h"
#include "presenter.h"
#include "window_input.h"

#include <GLFW/glfw3.h>
#include <stdlib.h>
#include <string.h>

typedef struct rectangle {
    int x, y, width, height;
} rectangle;

struct gpu_window {
    char *title;
    GLFWwindow *handle;
    gpu_presenter presenter;
    gpu_deferrer *defer;
    gpu_listener listener;
    rectangle windowed; // where it was before it filled the screen
};

static bool create_handle(void *data, gpu_error *error) {
    gpu_window *window = data;
    gpu_window_input *input = &window->listener.input;
    window->handle = gpu_display_create_window(input->width, input->height, window->title, error);
    if (!window->handle)
        return false;
    gpu_listen(&window->listener, window->handle);
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    input->refresh_rate = mode && mode->refreshRate > 0 ? (uint32_t)mode->refreshRate : 60;
    return true;
}

static bool destroy_handle(void *data, gpu_error *error) {
    (void)error;
    glfwDestroyWindow(((gpu_window *)data)->handle);
    return true;
}

static bool show_title(void *data, gpu_error *error) {
    (void)error;
    gpu_window *window = data;
    glfwSetWindowTitle(window->handle, window->title);
    return true;
}

// Wayland tells no window where it is, so there it is the monitor at the origin.
static GLFWmonitor *monitor_under(rectangle window) {
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        int left = 0, top = 0;
        glfwGetMonitorPos(monitors[i], &left, &top);
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        int x = window.x + window.width / 2 - left, y = window.y + window.height / 2 - top;
        if (mode && x >= 0 && x < mode->width && y >= 0 && y < mode->height)
            return monitors[i];
    }
    return glfwGetPrimaryMonitor();
}

static bool toggle_full_screen(void *data, gpu_error *error) {
    gpu_window *window = data;
    rectangle *place = &window->windowed;
    if (glfwGetWindowMonitor(window->handle)) {
        glfwSetWindowMonitor(window->handle, NULL, place->x, place->y, place->width, place->height,
                             GLFW_DONT_CARE);
        return true;
    }
    glfwGetWindowPos(window->handle, &place->x, &place->y);
    glfwGetWindowSize(window->handle, &place->width, &place->height);
    GLFWmonitor *monitor = monitor_under(*place);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (!mode)
        return GPU_FAIL(error, GPU_UNSUPPORTED, "The display has no monitor to fill.");
    // The user goes on editing on another monitor.
    glfwSetWindowAttrib(window->handle, GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwSetWindowMonitor(window->handle, monitor, 0, 0, mode->width, mode->height,
                         mode->refreshRate);
    return true;
}

static VkExtent2D size_of(gpu_window *window) {
    gpu_listener *listener = &window->listener;
    pthread_mutex_lock(&listener->lock);
    VkExtent2D size = {listener->input.width, listener->input.height};
    pthread_mutex_unlock(&listener->lock);
    return size;
}

static bool round_trip(void *unused, gpu_error *error) {
    (void)unused, (void)error;
    gpu_display_round_trip();
    return true;
}

// A driver has its own words for a lost display, or none, so the display's are put in their place.
// An ending X server may hang up on the driver first, and only asking it something tells.
static bool unless_display_lost(bool succeeded, gpu_error *error) {
    if (!succeeded)
        gpu_on_main_thread(round_trip, NULL, error);
    return gpu_display_check(error) && succeeded;
}

static bool copy_title(gpu_window *window, const char *title, gpu_error *error) {
    size_t size = strlen(title) + 1;
    free(window->title);
    window->title = gpu_allocate(size, error);
    if (window->title)
        memcpy(window->title, title, size);
    return window->title != NULL;
}

gpu_window *gpu_window_open(gpu_device *device, const gpu_window_desc *desc, gpu_error *error) {
    size_t size = 0;
    gpu_texture_desc picture = {.width = desc->width, .height = desc->height};
    if (!gpu_texture_measure(device, &picture, &size, error) ||
        !gpu_hold_display(desc->post, error))
        return NULL;
    gpu_window *window = gpu_allocate(sizeof *window, error);
    if (!window) {
        gpu_release_display();
        return NULL;
    }
    window->defer = desc->defer;
    window->listener.input = (gpu_window_input){.width = desc->width, .height = desc->height};
    pthread_mutex_init(&window->listener.lock, NULL);
    bool opened =
        copy_title(window, desc->title, error) &&
        gpu_on_main_thread(create_handle, window, error) &&
        gpu_presenter_create(&window->presenter, device, window->handle, size_of(window), error);
    if (unless_display_lost(opened, error))
        return window;
    gpu_window_close(window);
    return NULL;
}

void gpu_window_close(gpu_window *window) {
    gpu_presenter_destroy(&window->presenter, window->defer);
    // Once the display is lost, the main thread may be stuck with the window in hand.
    gpu_error lost;
    if (gpu_on_main_thread(destroy_handle, window, &lost)) {
        pthread_mutex_destroy(&window->listener.lock);
        free(window->title);
        free(window);
    }
    gpu_release_display();
}

const gpu_device *gpu_window_relay(const gpu_window *window) {
    const gpu_presenter *presenter = &window->presenter;
    return presenter->device == presenter->source ? NULL : presenter->device;
}

gpu_window_input gpu_window_poll(gpu_window *window) {
    return gpu_listener_poll(&window->listener, true);
}

bool gpu_window_is_wanted(gpu_window *window) {
    gpu_window_input input = gpu_listener_poll(&window->listener, false);
    return input.close_wanted || input.typed[0];
}

void gpu_window_take_keys(gpu_window *window, uint64_t keys) {
    pthread_mutex_lock(&window->listener.lock);
    window->listener.keys_taken = keys;
    pthread_mutex_unlock(&window->listener.lock);
}

bool gpu_window_toggle_full_screen(gpu_window *window, gpu_error *error) {
    return gpu_display_check(error) && gpu_on_main_thread(toggle_full_screen, window, error);
}

bool gpu_window_set_title(gpu_window *window, const char *title, gpu_error *error) {
    return gpu_display_check(error) && copy_title(window, title, error) &&
           gpu_on_main_thread(show_title, window, error);
}

bool gpu_window_present(gpu_window *window, gpu_texture *picture, gpu_error *error) {
    return gpu_display_check(error) &&
           unless_display_lost(
               gpu_presenter_show(&window->presenter, picture, size_of(window), error), error);
}
