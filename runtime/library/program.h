// Programs, which follow redefinitions and pass them on to their pipelines.
#ifndef CLSL_LIBRARY_PROGRAM_H
#define CLSL_LIBRARY_PROGRAM_H

#include "handles.h"
#include "lisp.h"

typedef struct lib_pipeline lib_pipeline;

// All under the programs' lock, unless it says otherwise.
typedef struct lib_program {
    lib_object object;
    struct lib_program *next;
    uint32_t users; // its handle, its pipelines, and a refresh that has got to it
    host_root *followed;
    lib_pipeline *pipelines;
    clsl_change_callback *on_change;
    void *data;
    _Atomic uint64_t revision;
    lib_build *latest; // is replaced under the lock of builds too
    lib_build *coming; // which the driver is building for the pipelines, or null
    bool is_loaded;    // that is for a call that waits, and not for the reload thread
    lib_build *lent;   // under the lock of builds
} lib_program;

void lib_lock_programs(void); // recursive
void lib_unlock_programs(void);
void lib_release_program(lib_program *program);

static inline lib_build *lib_newest_build(const lib_program *program) {
    return program->coming ? program->coming : program->latest;
}

// Brings every program up to date, and waits for the driver.
void lib_refresh_programs(void);

// The halves of that, for the reload thread, which does not wait. The second says whether all are
// up to date, and is called until they are.
void lib_start_refresh(void);
bool lib_poll_refresh(void);

// Until an application shows that it will be edited, its pipelines spend nothing on being ready for
// that. From then on, the pause is that after which they compile in the background.
void lib_expect_edits(bool expected);
double lib_background_pause(void);

#endif
