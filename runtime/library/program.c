// Programs, and keeping them up to date. A refresh asks Lisp for each program again, and submits a
// build that differs to the program's pipelines. Once the driver is done, it tells the application.
// No lock is held in between, so a newer edit can take the older one's place.
#include "program.h"

#include "pipeline.h"

#include "compiler.h"

#include <math.h>
#include <stdlib.h>

static pthread_mutex_t programs_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static lib_program *programs;
static bool expects_edits;

// Making a pipeline takes as long as the driver does. Asking for a program's code need not wait for
// it.
static pthread_mutex_t builds_lock = PTHREAD_MUTEX_INITIALIZER;

void lib_lock_programs(void) {
    pthread_mutex_lock(&programs_lock);
}

void lib_unlock_programs(void) {
    pthread_mutex_unlock(&programs_lock);
}

void lib_release_program(lib_program *program) {
    if (--program->users > 0)
        return;
    lib_program **link = &programs;
    while (*link != program)
        link = &(*link)->next;
    *link = program->next;
    host_release_root(program->followed);
    lib_release_build(program->latest);
    lib_release_build(program->coming);
    lib_release_build(program->lent);
    free(program);
}

double lib_background_pause(void) {
    return expects_edits ? RENDER_USUAL_PAUSE : INFINITY;
}

void lib_expect_edits(bool expected) {
    lib_lock_programs();
    bool is_news = expected != expects_edits;
    expects_edits = expected;
    for (const lib_program *program = programs; is_news && program; program = program->next)
        for (lib_pipeline *pipeline = program->pipelines; pipeline; pipeline = pipeline->next)
            render_background_set_pause(&pipeline->render->background, lib_background_pause());
    lib_unlock_programs();
}

static bool same_build(const lib_build *a, const lib_build *b) {
    bool same = a->scene == b->scene;
    for (uint32_t i = 0; same && i < a->count; i++)
        same = render_same_program(a->programs[i].baked, b->programs[i].baked);
    return same;
}

// The callback's own calls must not wipe out the outcome of the load.
static void tell_application(const lib_program *program) {
    lib_outcome outer = lib_this_call;
    lib_this_call = (lib_outcome){0};
    program->on_change((clsl_program){program->object.id}, program->data);
    lib_free_outcome(&lib_this_call);
    lib_this_call = outer;
}

// Null if there is no news. A program's refusal was reported with the definition that caused it,
// but nothing checks a scene when it is defined.
static lib_build *new_build(const lib_program *program) {
    lib_outcome outcome = {0};
    lib_build *build = lib_build_followed(program->followed, &outcome);
    if (build && same_build(build, lib_newest_build(program))) {
        lib_release_build(build);
        build = NULL;
    } else if (build || program->latest->scene) {
        lib_warn_of_outcome(&outcome);
    }
    lib_free_outcome(&outcome);
    return build;
}

static bool start_refresh(lib_program *program, bool is_loaded) {
    lib_build *build = new_build(program);
    if (!build)
        return true;
    for (lib_pipeline *pipeline = program->pipelines; pipeline; pipeline = pipeline->next)
        lib_submit_build(pipeline, build);
    lib_release_build(program->coming);
    program->coming = build;
    program->is_loaded = is_loaded;
    return true;
}

static void publish(lib_program *program) {
    lib_build *old = program->latest;
    for (lib_pipeline *pipeline = program->pipelines; pipeline; pipeline = pipeline->next)
        lib_finish_build(pipeline);
    lib_expect_edits(true);
    pthread_mutex_lock(&builds_lock);
    program->latest = program->coming;
    program->revision++;
    pthread_mutex_unlock(&builds_lock);
    program->coming = NULL;
    lib_release_build(old);
    if (program->on_change)
        tell_application(program);
}

// The reload thread leaves a load's builds to the load, whose warnings and callback they are.
static bool poll_refresh(lib_program *program, bool is_loaded) {
    if (!program->coming)
        return true;
    bool is_ready = is_loaded || !program->is_loaded;
    for (lib_pipeline *pipeline = program->pipelines; pipeline; pipeline = pipeline->next)
        is_ready &= !lib_is_building(pipeline);
    if (is_ready)
        publish(program);
    return is_ready;
}

// Whether `step` is true of them all. A callback may destroy any program, so the one in hand is
// held until its successor is known.
static bool step_programs(bool (*step)(lib_program *program, bool is_loaded), bool is_loaded) {
    bool all = true;
    lib_lock_programs();
    for (lib_program *program = programs, *next; program; program = next) {
        program->users++;
        all &= step(program, is_loaded);
        next = program->next;
        lib_release_program(program);
    }
    lib_unlock_programs();
    return all;
}

void lib_start_refresh(void) {
    step_programs(start_refresh, false);
}

bool lib_poll_refresh(void) {
    return step_programs(poll_refresh, false);
}

// An edit that overtakes this one may have nothing to build, so the wait has a limit.
void lib_refresh_programs(void) {
    const double seconds_between_polls = 0.05;
    step_programs(start_refresh, true);
    for (;;) {
        uint64_t ended = render_ended_builds();
        if (step_programs(poll_refresh, true))
            return;
        render_await_ended_builds(ended, seconds_between_polls);
    }
}

static void destroy_program(void *object) {
    lib_program *program = object;
    lib_lock_programs();
    program->on_change = NULL;
    lib_release_program(program);
    lib_unlock_programs();
}

static bool check_desc(const clsl_program_desc *desc) {
    bool has_stages = false;
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++)
        has_stages = has_stages || desc->stages[stage];
    if (has_stages == (desc->name != NULL))
        return LIB_INVALID("A program needs either a name or stages, and not both.");
    if (!target_name(desc->target))
        return LIB_INVALID("%d is not a clsl_target.", (int)desc->target);
    if (desc->convention != CLSL_CONVENTION_NATIVE && desc->convention != CLSL_CONVENTION_SDL)
        return LIB_INVALID("%d is not a clsl_convention.", (int)desc->convention);
    return !desc->optimize || desc->target == CLSL_TARGET_VULKAN ||
           LIB_INVALID("Only a program for Vulkan can be optimised.");
}

static void make_program(const clsl_program_desc *desc, clsl_program *handle) {
    lib_program *program = lib_allocate(sizeof *program);
    if (!program)
        return;
    lib_lock_programs();
    *program = (lib_program){.object.destroy = destroy_program,
                             .next = programs,
                             .users = 1,
                             .followed = lib_follow(desc),
                             .on_change = desc->on_change,
                             .data = desc->data,
                             .revision = 1};
    programs = program;
    if (program->followed &&
        (program->latest = lib_build_followed(program->followed, &lib_this_call)))
        lib_register(&program->object, LIB_PROGRAM, &handle->id);
    else
        lib_release_program(program);
    lib_unlock_programs();
}

clsl_status clsl_make_program(const clsl_program_desc *desc, clsl_program *program) {
    fenv_t saved;
    if (lib_enter_to_make(&saved, LIB_ID(program)) && LIB_GIVEN(desc) && check_desc(desc))
        make_program(desc, program);
    return lib_leave(&saved);
}

clsl_status clsl_destroy_program(clsl_program program) {
    return lib_destroy_call(program.id, LIB_PROGRAM);
}

clsl_status clsl_program_revision(clsl_program handle, uint64_t *revision) {
    lib_begin_call();
    const lib_program *program = lib_find(handle.id, LIB_PROGRAM);
    if (LIB_GIVEN(revision))
        *revision = program ? program->revision : 0;
    return lib_this_call.status;
}

static const clsl_compiled *lend(lib_program *program) {
    pthread_mutex_lock(&builds_lock);
    lib_build *old = program->lent;
    program->lent = lib_retain_build(program->latest);
    const clsl_compiled *compiled = program->lent->programs[program->lent->count - 1].baked;
    pthread_mutex_unlock(&builds_lock);
    lib_release_build(old);
    return compiled;
}

clsl_status clsl_program_compiled(clsl_program handle, const clsl_compiled **compiled) {
    lib_begin_call();
    lib_program *program = lib_find(handle.id, LIB_PROGRAM);
    if (LIB_GIVEN(compiled))
        *compiled = program ? lend(program) : NULL;
    return lib_this_call.status;
}
