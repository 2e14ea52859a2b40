// Windows, and the supplied inputs that come of what the user does in one.
#include "pipeline.h"
#include "window_system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { DEFAULT_SIDE = 512 };

typedef struct lib_window {
    lib_object object;
    const clsl_window_system *system;
    gpu_window *gpu;
    double opened_at, period; // of the display, in seconds
    bool should_close;
    render_inputs inputs;
    render_orbit orbit;  // since the last frame was shown
    render_camera start; // that of the graph, from which `inputs` has been moved
    uint64_t revision;   // of the program that was shown last
} lib_window;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void destroy_window(void *object) {
    lib_window *window = object;
    window->system->close(window->gpu);
    free(window);
}

static void open_window(const clsl_window_system *system, lib_device *device, clsl_window_desc desc,
                        clsl_window *handle) {
    gpu_window_desc wanted = {.title = desc.title ? desc.title : "clsl",
                              .width = desc.width ? desc.width : DEFAULT_SIDE,
                              .height = desc.height ? desc.height : DEFAULT_SIDE,
                              .post = system->post};
    gpu_error error;
    lib_window *window = lib_allocate(sizeof *window);
    if (!window || !LIB_GPU(window->gpu = system->open(device->gpu, &wanted, &error))) {
        free(window);
        return;
    }
    window->object = (lib_object){.device = device, .destroy = destroy_window};
    window->system = system;
    window->opened_at = now();
    window->inputs.frame = -1;
    lib_register(&window->object, LIB_WINDOW, &handle->id);
}

clsl_status clsl_private_open_window(const clsl_window_system *system, clsl_device handle,
                                     const clsl_window_desc *desc, clsl_window *window) {
    fenv_t saved;
    lib_device *device;
    if (lib_enter_to_make(&saved, LIB_ID(window)) && (device = lib_find(handle.id, LIB_DEVICE)) &&
        (strcmp(system->version, CLSL_VERSION) == 0 ||
         LIB_INVALID("libclsl-window is of version %s, and libclsl of %s.", system->version,
                     CLSL_VERSION)))
        open_window(system, device, desc ? *desc : (clsl_window_desc){0}, window);
    return lib_leave(&saved);
}

clsl_status clsl_close_window(clsl_window window) {
    return lib_destroy_call(window.id, LIB_WINDOW);
}

// Where presenting waits for the display, this finds that the time has passed already.
static void wait_for_frame(const lib_window *window) {
    const double slack = 0.001;
    double left = window->opened_at + window->inputs.time + window->period - slack - now();
    if (left > 0)
        nanosleep(&(struct timespec){.tv_nsec = (long)(left * 1e9)}, NULL);
}

static void follow_pointer(lib_window *window, const gpu_window_input *input) {
    render_inputs *inputs = &window->inputs;
    const gpu_button *left = &input->buttons[0], *right = &input->buttons[1],
                     *middle = &input->buttons[2];
    double side = fmax(fmin(input->width, input->height), 1);
    for (size_t i = 0; i < 2; i++) {
        inputs->mouse[i] = input->mouse[i];
        inputs->mouse_motion[i] = input->motion[i] / fmax(inputs->frame_size[i], 1);
        window->orbit.turn[i] += left->drag[i] / side;
        window->orbit.pan[i] += (right->drag[i] + middle->drag[i]) / side;
    }
    for (size_t i = 0; i < GPU_BUTTON_COUNT; i++)
        inputs->mouse_buttons[i] = input->buttons[i].is_down || input->buttons[i].was_pressed;
    inputs->mouse_wheel += input->wheel;
    window->orbit.zoom += input->wheel;
}

static clsl_window_state poll_window(lib_window *window) {
    wait_for_frame(window);
    gpu_window_input input = window->system->poll(window->gpu);
    render_inputs *inputs = &window->inputs;
    bool is_resized = inputs->frame_size[0] != input.width || inputs->frame_size[1] != input.height;
    double time = now() - window->opened_at;
    window->period = 1.0 / input.refresh_rate;
    window->should_close |= input.close_wanted || strchr(input.typed, GPU_ESCAPE);
    inputs->time_step = ++inputs->frame > 0 ? time - inputs->time : window->period;
    inputs->time = time;
    inputs->frames_since_change = is_resized ? 0 : inputs->frames_since_change + 1;
    inputs->resolution[0] = inputs->frame_size[0] = input.width;
    inputs->resolution[1] = inputs->frame_size[1] = input.height;
    inputs->keys = input.keys;
    follow_pointer(window, &input);

    clsl_window_state state = {input.width, input.height, window->should_close,
                               .moment = {(float)time,
                                          (int32_t)inputs->frame,
                                          {(float)input.mouse[0], (float)input.mouse[1]},
                                          (float)inputs->time_step}};
    for (size_t i = 0; i < GPU_BUTTON_COUNT; i++)
        state.buttons[i] = inputs->mouse_buttons[i] > 0;
    _Static_assert(sizeof state.typed == sizeof input.typed, "all that was typed is passed on");
    memcpy(state.typed, input.typed, sizeof state.typed);
    return state;
}

clsl_status clsl_poll_window(clsl_window handle, clsl_window_state *state) {
    fenv_t saved;
    lib_window *window;
    if (lib_enter(&saved) && (window = lib_find(handle.id, LIB_WINDOW)) && LIB_GIVEN(state))
        *state = poll_window(window);
    return lib_leave(&saved);
}

static bool same_camera(const render_camera *a, const render_camera *b) {
    bool same = a->angle == b->angle;
    for (size_t i = 0; i < 3; i++)
        same = same && a->eye[i] == b->eye[i] && a->target[i] == b->target[i];
    return same;
}

// The camera stays where it was moved to, through any edit but one of where it starts.
static void follow_pipeline(lib_window *window, lib_pipeline *pipeline) {
    lib_catch_up(pipeline);
    const render_camera *own = &pipeline->render->current->graph->options.camera;
    const render_camera *start = own->angle > 0 ? own : &render_usual_camera;
    const render_orbit *orbit = &window->orbit;
    render_inputs *inputs = &window->inputs;
    if (!same_camera(start, &window->start))
        inputs->camera = window->start = *start;
    bool is_moved = fabs(orbit->turn[0]) + fabs(orbit->turn[1]) + fabs(orbit->pan[0]) +
                        fabs(orbit->pan[1]) + fabs(orbit->zoom) >
                    0;
    if (is_moved)
        inputs->camera = render_orbit_camera(inputs->camera, orbit);
    if (is_moved || window->revision != pipeline->program->revision)
        inputs->frames_since_change = 0;
    window->orbit = (render_orbit){0};
    window->revision = pipeline->program->revision;
}

static void present(lib_window *window, gpu_texture *picture) {
    gpu_error error;
    if (window->system->present(window->gpu, picture, &error))
        return;
    window->should_close |= error.status == GPU_WINDOW_GONE || error.status == GPU_DISPLAY_LOST;
    lib_gpu_error(&error);
}

static void show_frame(lib_window *window, lib_pipeline *pipeline, clsl_draw_desc desc) {
    desc.width = (uint32_t)window->inputs.resolution[0];
    desc.height = (uint32_t)window->inputs.resolution[1];
    desc.pixels = NULL;
    desc.depth = (clsl_texture){0};
    memset(desc.colors, 0, sizeof desc.colors);
    if (desc.width == 0 || desc.height == 0)
        return;
    follow_pipeline(window, pipeline);
    gpu_texture *picture = lib_draw((clsl_pipeline){pipeline->object.id}, &desc, &window->inputs);
    if (picture)
        present(window, picture);
}

clsl_status clsl_show_frame(clsl_window handle, clsl_pipeline shown, const clsl_draw_desc *desc) {
    fenv_t saved;
    lib_window *window;
    lib_pipeline *pipeline;
    if (lib_enter(&saved) && (window = lib_find(handle.id, LIB_WINDOW)) &&
        (pipeline = lib_find(shown.id, LIB_PIPELINE)) &&
        (window->inputs.frame >= 0 || LIB_INVALID("Call clsl_poll_window first.")))
        show_frame(window, pipeline, desc ? *desc : (clsl_draw_desc){0});
    return lib_leave(&saved);
}

clsl_status clsl_show_texture(clsl_window handle, clsl_texture shown) {
    fenv_t saved;
    lib_window *window;
    const lib_resource *texture;
    if (lib_enter(&saved) && (window = lib_find(handle.id, LIB_WINDOW)) &&
        (texture = lib_find_own_resource(shown.id, LIB_TEXTURE)))
        present(window, texture->gpu);
    return lib_leave(&saved);
}
