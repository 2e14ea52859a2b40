// A live scene in a window: save its file, and the picture follows.
//     cc embedded.c $(pkg-config --cflags --libs clsl-window) && ./a.out ../mesh.lisp mesh
#include <clsl/window.h>

#include <stdio.h>

static void report(clsl_status status, void *unused) {
    (void)status, (void)unused, (void)fputs(clsl_report(), stderr);
}

int main(int count, char **arguments) {
    clsl_pipeline_desc desc = {0};
    clsl_device device;
    clsl_pipeline scene;
    clsl_window window;
    clsl_window_state state = {0};
    if (count != 3)
        return (void)fputs("Give a file, and the name of a scene in it.\n", stderr), 2;
    bool failed = clsl_start() || clsl_watch_file(arguments[1], report, NULL) ||
                  clsl_make_program(&(clsl_program_desc){.name = arguments[2]}, &desc.program) ||
                  clsl_open_device(NULL, &device) || clsl_make_pipeline(device, &desc, &scene) ||
                  clsl_open_window(device, NULL, &window);
    while (!failed && !state.should_close)
        failed = clsl_poll_window(window, &state) || clsl_show_frame(window, scene, NULL);
    (void)fputs(clsl_report(), stderr);
    return clsl_stop() || failed;
}
