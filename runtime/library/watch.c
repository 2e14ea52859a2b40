#include "watch.h"

#include "program.h"

#include <stdlib.h>

typedef struct watch {
    struct watch *next;
    host_root *monitor;
    clsl_reload_callback *on_reload;
    void *data;
    bool is_untold; // of a load, whose pipelines are still being built
    lib_outcome outcome;
} watch;

// Until the runtime stops it only grows, at its head, so the reload thread reads it without a lock.
static watch *_Atomic watches;

bool lib_is_watching(void) {
    return watches != NULL;
}

static void swap_outcomes(watch *file) {
    lib_outcome kept = file->outcome;
    file->outcome = lib_this_call;
    lib_this_call = kept;
}

static void reload_if_saved(watch *file) {
    lib_begin_call();
    if (!lib_has_been_saved(file->monitor))
        return;
    lib_load_monitored(file->monitor);
    lib_start_refresh();
    swap_outcomes(file);
    file->is_untold = true;
}

static void tell_of_load(watch *file) {
    file->is_untold = false;
    swap_outcomes(file);
    if (file->on_reload)
        file->on_reload(lib_this_call.status, file->data);
}

bool lib_follow_edits(void) {
    for (watch *file = watches; file; file = file->next)
        reload_if_saved(file);
    lib_begin_call();
    lib_start_refresh();
    bool is_up_to_date = lib_poll_refresh();
    for (watch *file = watches; file; file = file->next)
        for (uint32_t i = 0; file->is_untold && i < lib_this_call.count; i++)
            lib_add_diagnostic(&file->outcome, lib_this_call.status, lib_this_call.diagnostics[i]);
    for (watch *file = watches; file; file = file->next)
        if (is_up_to_date && file->is_untold)
            tell_of_load(file);
    return is_up_to_date;
}

void lib_end_watches(void) {
    if (watches)
        lib_end_monitors();
    for (watch *file; (file = watches); free(file)) {
        watches = file->next;
        host_release_root(file->monitor);
        lib_free_outcome(&file->outcome);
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
    lib_load_monitored(file->monitor);
    lib_refresh_programs();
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
