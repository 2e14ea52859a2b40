// All of libclsl-window but vk/'s windows themselves. X11 and Wayland let any one thread be GLFW's
// main thread, so the application keeps its own.
#include "window_system.h"

#include <pthread.h>
#include <signal.h>

// The event loop is the only thing that is posted, and only when it is not running.
static struct {
    void (*callback)(void *data);
    void *data;
} posted;

static void *run_posted(void *unused) {
    posted.callback(posted.data);
    return unused;
}

static bool post_to_new_thread(void (*callback)(void *data), void *data) {
    posted.callback = callback;
    posted.data = data;
    sigset_t blocked;
    sigfillset(&blocked);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_attr_setsigmask_np(&attributes, &blocked);
    pthread_t thread;
    bool started = pthread_create(&thread, &attributes, run_posted, NULL) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

clsl_status clsl_open_window(clsl_device device, const clsl_window_desc *desc,
                             clsl_window *window) {
    static const clsl_window_system system = {CLSL_VERSION,    post_to_new_thread,
                                              gpu_window_open, gpu_window_close,
                                              gpu_window_poll, gpu_window_present};
    return clsl_private_open_window(&system, device, desc, window);
}
