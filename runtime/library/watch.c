#include "watch.h"

#include "program.h"

#include <stdlib.h>

typedef struct watch {
    struct watch *next;
    host_root *monitor;
    clsl_reload_callback *on_reload;
    void *data;
} watch;

// Until the runtime stops it only grows, at its head, so the reload thread reads it without a lock.
static watch *_Atomic watches;

bool lib_is_watching(void) {
    return watches != NULL;
}

static void load(const watch *file) {
    lib_load_monitored(file->monitor);
    lib_refresh_programs();
}

void lib_reload_saved_files(void) {
    for (const watch *file = watches; file; file = file->next) {
        lib_begin_call();
        if (!lib_has_been_saved(file->monitor))
            continue;
        load(file);
        if (file->on_reload)
            file->on_reload(lib_this_call.status, file->data);
    }
}

void lib_end_watches(void) {
    if (watches)
        lib_end_monitors();
    for (watch *file; (file = watches); free(file)) {
        watches = file->next;
        host_release_root(file->monitor);
    }
}

static void start_watching(const char *path, clsl_reload_callback *on_reload, void *data) {
    watch *file = lib_allocate(sizeof *file);
    if (!file || !(file->monitor = lib_monitor_file(path))) {
        free(file);
        return;
    }
    file->on_reload = on_reload;
    file->data = data;
    load(file);
    file->next = watches;
    while (!atomic_compare_exchange_weak(&watches, &file->next, file))
        continue;
    lib_expect_edits(true);
    lib_wake_reload_thread();
}

clsl_status clsl_watch_file(const char *path, clsl_reload_callback *on_reload, void *data) {
    fenv_t saved;
    if (lib_enter(&saved) && LIB_GIVEN(path))
        start_watching(path, on_reload, data);
    return lib_leave(&saved);
}
