// The pipeline, from the names of shaders to code and an interface.
#include "analysis/facts.h"
#include "analysis/verify.h"
#include "backend/backend.h"
#include "foreign.h"
#include "frontend/definitions/definitions.h"
#include "link/conventions.h"
#include "link/support.h"
#include "passes/passes.h"

typedef struct Build {
    Compiler *compiler;
    const ProgramRequest *request;
    Arena *arena; // of the result
    Program program;
    ForeignStage foreign[CLSL_STAGE_COUNT];
    const Linked *linked;
    clsl_compiled *compiled;
} Build;

const char *target_name(clsl_target target) {
    return target < COUNT_OF(target_table) ? target_table[target].name : NULL;
}

static Backend *backend_for(const ProgramRequest *request) {
    switch (request->target) {
    case CLSL_TARGET_VULKAN:
        return request->through_glsl ? write_through_glsl
               : request->optimize   ? write_optimized
                                     : write_spirv;
    case CLSL_TARGET_GLSL: return write_glsl;
    case CLSL_TARGET_WGSL: return write_wgsl;
    default: return write_translated;
    }
}

// Checking, simplifying and the uniformity analysis are done a function at a time, and only for
// those that have changed. A shader that asks for it is differentiated whole, before that analysis.
static bool check_shaders(Build *build) {
    Compiler *compiler = build->compiler;
    const ProgramRequest *request = build->request;
    compiler->is_tracing = request->inspector != NULL;
    for (uint32_t i = 0; i < CLSL_STAGE_COUNT; i++) {
        Symbol *name = request->stages[stage_order[i]].shader;
        bool accepted = true;
        const Shader *shader =
            name ? compiler_shader(compiler, name, request->least, &accepted) : NULL;
        if (!accepted)
            return false;
        if (shader)
            add_shader(&build->program, stage_order[i], shader);
    }
    if (build->program.global_count < compiler->globals.count)
        build->program.global_count = compiler->globals.count;
    return true;
}

static bool import_foreign_stages(Build *build) {
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++) {
        const StageSource *source = &build->request->stages[stage];
        if (!source->glsl && !source->compiled)
            continue;
        build->compiled->code[stage] = import_stage(build->request, stage, &build->foreign[stage],
                                                    build->arena, &build->compiler->diagnostics);
        if (!build->compiled->code[stage].size)
            return false;
    }
    return true;
}

static bool is_sound(const Build *build) {
    for (clsl_stage stage = 0; build->compiler->host.verifies && stage < CLSL_STAGE_COUNT;
         stage++) {
        const Shader *shader = build->program.shaders[stage];
        const char *fault = shader ? verify_shader(shader, build->program.arena) : NULL;
        if (fault) {
            diagnose(&build->compiler->diagnostics, SEVERITY_ERROR, shader->form,
                     "%s exposes a fault in clsl itself, whose IR is not sound: %s", shader->name,
                     fault);
            return false;
        }
    }
    return true;
}

static void list_program(const Build *build, const char *after) {
    Text *listing = build->request->listing;
    for (uint32_t i = 0; listing && i < CLSL_STAGE_COUNT; i++) {
        const Shader *shader = build->program.shaders[stage_order[i]];
        if (shader) {
            text_format(listing, ";; After %s\n", after);
            print_shader(listing, shader);
            text_add(listing, "\n");
        }
    }
}

#define PASS(function) #function, function

static bool run_passes(Build *build) {
    const ProgramRequest *request = build->request;
    Shader **shaders = build->program.shaders, *fragment = shaders[CLSL_STAGE_FRAGMENT];
    Shader *inspected = fragment ? fragment : shaders[CLSL_STAGE_COMPUTE];
    PassContext context = {&build->program, &build->compiler->diagnostics,
                           .inspector = request->inspector, .inspected = inspected};
    const Profile *profile = &build->program.profile;
    bool is_wgsl = profile->target == CLSL_TARGET_WGSL;
    Inspection asked = request->inspector ? request->inspector->inspection : (Inspection){0};
    const struct {
        const char *name;
        Pass *run;
        bool is_wanted;
    } passes[] = {
        {PASS(add_debug_buffer), request->inspector},
        {PASS(write_prints), asked.prints && inspected},
        {PASS(check_nans), asked.nans && inspected},
        {PASS(show_watched), asked.watched},
        {PASS(drop_traces), request->inspector},
        {PASS(end_helper_loops),
         !request->link_only && fragment && has_atomics(fragment, build->program.arena)},
        {PASS(report_cut_loops), request->reports_cut_loops},
        {PASS(mark_non_uniform_indices), has_opaque_arrays(&build->program)},
        {PASS(split_results), is_wgsl},
        {PASS(fence_precise), is_wgsl || target_table[profile->target].is_opengl},
        {PASS(gather_exits), asked.divergence && fragment},
        {PASS(lower_far_exits), !request->link_only},
        {PASS(check_divergence), asked.divergence && fragment},
        {PASS(defer_discards), fragment && !has_demotion(profile)},
        {PASS(clear_shared), shaders[CLSL_STAGE_COMPUTE] && !has_demotion(profile)},
        {PASS(supply_lengths), profile->target == CLSL_TARGET_MSL},
        {PASS(supply_workgroup_count), profile->target == CLSL_TARGET_HLSL},
        {PASS(adapt_to_opengl), target_table[profile->target].is_opengl},
        {PASS(pin_values), is_translated(profile)},
        {PASS(use_reciprocals), request->is_for_cpu && fragment && !request->live_literals},
        {PASS(move_tables), request->is_for_cpu || request->live_literals},
        {PASS(make_literals_live), request->live_literals},
    };
    list_program(build, "the front end");
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        if (!passes[i].is_wanted)
            continue;
        passes[i].run(&context);
        analyse_edits(&build->program);
        list_program(build, passes[i].name);
        if (context.has_failed || !is_sound(build))
            return false;
    }
    return true;
}

static bool link_stages(Build *build) {
    Diagnostics *diagnostics = &build->compiler->diagnostics;
    uint32_t diagnosed = diagnostics->list.count;
    build->linked = link_program(&build->program, build->foreign, build->arena, diagnostics);
    if (!build->linked)
        return false;
    if (has_plain_twin(build->request))
        diagnostics->list.count = diagnosed;
    return true;
}

static bool choose_version(Build *build) {
    Profile *profile = &build->program.profile;
    if (!has_demotion(profile) || profile->convention == CLSL_CONVENTION_SDL)
        profile->version = supporting_version(build->linked, !build->request->version,
                                              &build->compiler->diagnostics);
    return profile->version || !target_table[profile->target].versions[0];
}

static void describe(Build *build) {
    const Profile *profile = &build->program.profile;
    clsl_compiled *compiled = build->compiled;
    compiled->target = profile->target;
    compiled->version = profile->version;
    compiled->convention = profile->convention;
    compiled->entry_point = profile->target == CLSL_TARGET_MSL ? "main0" : "main";
    compiled->layout = bound_interface(build->linked, build->arena);
    if (target_table[profile->target].is_opengl)
        name_bindings(&compiled->layout, build->arena);
}

static bool write_code(Build *build) {
    const ProgramRequest *request = build->request;
    Backend *write = backend_for(request);
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT && !request->link_only; stage++) {
        if (!build->program.shaders[stage])
            continue;
        build->compiled->code[stage] = write(bound_for_stage(build->linked, stage), stage,
                                             build->arena, &build->compiler->diagnostics);
        if (!build->compiled->code[stage].size)
            return false;
    }
    return true;
}

const clsl_compiled *compiler_build(Compiler *compiler, const ProgramRequest *request,
                                    Arena *arena) {
    Arena scratch = {0};
    Build build = {compiler, request, arena,
                   .program = {.types = &compiler->types, .arena = &scratch},
                   .compiled = NEW(arena, clsl_compiled)};
    build.program.profile =
        (Profile){request->target, request->version, request->convention, request->flips_y,
                  request->target == CLSL_TARGET_VULKAN ? request->locator : NULL};
    if (request->inspector)
        retire_tree(compiler, request->inspector->inspection.watched);
    bool is_built = settle_profile(&build.program.profile, &compiler->diagnostics) &&
                    check_shaders(&build) && import_foreign_stages(&build) && run_passes(&build) &&
                    link_stages(&build) && choose_version(&build) && write_code(&build);
    if (is_built)
        describe(&build);
    arena_free(&scratch);
    return is_built ? build.compiled : NULL;
}
