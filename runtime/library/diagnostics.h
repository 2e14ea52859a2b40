// The outcome of each thread's latest call, and ways to add to it.
#ifndef CLSL_LIBRARY_DIAGNOSTICS_H
#define CLSL_LIBRARY_DIAGNOSTICS_H

#include "vk/gpu.h"

// Of what a call's quick path hands over to, which then needs no frame of its own. Being
// "used", it keeps its parameters where the caller has them.
#define LIB_SLOW_PATH __attribute__((noinline, used))

// The outcome of a call. Its status is that of the first error.
typedef struct lib_outcome {
    clsl_status status;
    uint32_t count;
    uint32_t stored; // more than `count` while an earlier call's wait to be freed
    clsl_diagnostic *diagnostics;
    char *report;
} lib_outcome;

extern _Thread_local lib_outcome lib_this_call __attribute__((tls_model("initial-exec")));

static inline void lib_begin_call(void) {
    lib_this_call.status = CLSL_OK;
    lib_this_call.count = 0;
}

// Copies the diagnostic. STATUS counts only for an error.
void lib_add_diagnostic(lib_outcome *outcome, clsl_status status, clsl_diagnostic diagnostic);
void lib_free_outcome(lib_outcome *outcome);
void lib_free_outcome_with_thread(void);

// These add to this thread's call. The LIB_ macros give false.
void lib_error(clsl_status status, const char *format, ...) __attribute__((format(printf, 2, 3)));
void lib_warn(const char *format, ...) __attribute__((format(printf, 1, 2)));
void lib_gpu_error(const gpu_error *error);
#define LIB_FAIL(...) (lib_error(__VA_ARGS__), false)
#define LIB_INVALID(...) LIB_FAIL(CLSL_ERROR_INVALID, __VA_ARGS__)
#define LIB_GIVEN(pointer) ((pointer) || LIB_INVALID("`%s` is null.", #pointer))
// For a call into render/ or vk/, in a function that has a gpu_error named `error`.
#define LIB_GPU(call) ((call) || (lib_gpu_error(&error), false))

void *lib_allocate(size_t size); // zeroed

#endif
