// Natives for windows.
#include "natives.h"

#include "host/gpu/natives.h"
#include "host/runtime.h"
#include "vk/window.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// These threads are nothing to the collector.
#undef pthread_create
#undef pthread_detach

typedef struct deferred {
    void (*task)(void *data);
    void *data;
} deferred;

static atomic_uint being_run; // by threads that nothing waits for

static void *run_deferred(void *data) {
    const deferred *work = data;
    work->task(work->data);
    free(data);
    being_run--;
    return NULL;
}

// A driver's destructors would pull it from under those threads.
static void skip_destructors(int status, void *unused) {
    (void)unused;
    if (being_run > 0) {
        (void)fflush(NULL);
        _exit(status);
    }
}

static bool run_in_background(void (*task)(void *data), void *data) {
    deferred *work = malloc(sizeof *work);
    if (!work)
        return false;
    *work = (deferred){task, data};
    being_run++;
    (void)on_exit(skip_destructors, NULL); // anew each time, since the latest runs first
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_deferred, work) != 0) {
        being_run--;
        free(work);
        return false;
    }
    pthread_detach(thread);
    return true;
}

static void close_window(void *window) {
    gpu_window_close(window);
}

static cl_object open_window(cl_object device_object, cl_object title, cl_object width,
                             cl_object height) {
    gpu_device *device = host_unwrap(device_object, "device");
    gpu_window_desc desc = {.title = host_utf8(title),
                            .width = ecl_to_uint32_t(width),
                            .height = ecl_to_uint32_t(height),
                            .post = host_post_to_main_thread,
                            .defer = run_in_background};
    gpu_error error;
    host_defer_interrupts();
    return host_gpu_made(gpu_window_open(device, &desc, &error), "window", close_window, &error);
}

static cl_object pair_data(const double pair[2]) {
    return cl_list(2, ecl_make_double_float(pair[0]), ecl_make_double_float(pair[1]));
}

static cl_object button_data(const gpu_button *button) {
    return cl_list(3, ecl_make_bool(button->is_down), ecl_make_bool(button->was_pressed),
                   pair_data(button->drag));
}

// An INPUT of lisp/live/input.lisp.
static cl_object poll_window(cl_object handle) {
    gpu_window *window = host_unwrap(handle, "window");
    host_defer_interrupts();
    gpu_window_input input = gpu_window_poll(window);
    host_allow_interrupts();
    return cl_list(11, cl_list(2, ecl_make_fixnum(input.width), ecl_make_fixnum(input.height)),
                   ecl_make_fixnum(input.refresh_rate), ecl_make_bool(input.close_wanted),
                   pair_data(input.mouse), pair_data(input.motion),
                   ecl_make_double_float(input.wheel),
                   cl_list(3, button_data(&input.buttons[0]), button_data(&input.buttons[1]),
                           button_data(&input.buttons[2])),
                   pair_data(input.pressed_at), ecl_make_bool(input.probed),
                   ecl_make_uint64_t(input.keys), host_string(input.typed));
}

static cl_object window_wanted_p(cl_object handle) {
    gpu_window *window = host_unwrap(handle, "window");
    host_defer_interrupts();
    bool is_wanted = gpu_window_is_wanted(window);
    host_allow_interrupts();
    return host_value(ecl_make_bool(is_wanted));
}

static cl_object take_keys(cl_object handle, cl_object set) {
    gpu_window *window = host_unwrap(handle, "window");
    uint64_t keys = ecl_to_uint64_t(set);
    host_defer_interrupts();
    gpu_window_take_keys(window, keys);
    host_allow_interrupts();
    return host_value(ECL_NIL);
}

static cl_object toggle_full_screen(cl_object handle) {
    gpu_window *window = host_unwrap(handle, "window");
    HOST_GPU(gpu_window_toggle_full_screen(window, &error));
    return host_value(ECL_NIL);
}

static cl_object set_title(cl_object handle, cl_object title) {
    gpu_window *window = host_unwrap(handle, "window");
    const char *text = host_utf8(title);
    HOST_GPU(gpu_window_set_title(window, text, &error));
    return host_value(ECL_NIL);
}

static cl_object present(cl_object handle, cl_object picture) {
    gpu_window *window = host_unwrap(handle, "window");
    gpu_texture *texture = host_unwrap(picture, "texture");
    HOST_GPU(gpu_window_present(window, texture, &error));
    return host_value(ECL_NIL);
}

// That of the device which presents the window's frames, or NIL if it is the one that draws them.
static cl_object relay_name(cl_object handle) {
    const gpu_device *relay = gpu_window_relay(host_unwrap(handle, "window"));
    return host_value(relay ? host_string(gpu_device_name(relay)) : ECL_NIL);
}

void register_windows(void) {
    HOST_DEFINE("%open-window", open_window, 4);
    HOST_DEFINE("%poll-window", poll_window, 1);
    HOST_DEFINE("%window-wanted-p", window_wanted_p, 1);
    HOST_DEFINE("%take-keys", take_keys, 2);
    HOST_DEFINE("%toggle-full-screen", toggle_full_screen, 1);
    HOST_DEFINE("%set-title", set_title, 2);
    HOST_DEFINE("%present", present, 2);
    HOST_DEFINE("%window-relay-name", relay_name, 1);
    register_panel();
}
