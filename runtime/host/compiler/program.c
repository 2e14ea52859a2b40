// The natives that build programs and layouts, and that read them.
#include "host/compiler/bridge.h"

#include <string.h>

// A result, inside the arena that holds it.
typedef struct Built {
    Arena arena;
    const void *result;
} Built;

static void release_built(void *built) {
    Arena arena = ((Built *)built)->arena;
    arena_free(&arena);
}

static cl_object wrap(Arena arena, const void *result, const char *tag) {
    if (!result) {
        arena_free(&arena);
        return ECL_NIL;
    }
    Built *built = NEW(&arena, Built);
    *built = (Built){arena, result};
    return host_wrap(built, tag, release_built);
}

const clsl_compiled *host_compiled(cl_object program) {
    return ((const Built *)host_unwrap(cl_funcall(2, host_symbol("program-handle"), program),
                                       "program"))
        ->result;
}

const clsl_layout *host_layout(cl_object layout) {
    return ((const Built *)host_unwrap(layout, "layout"))->result;
}

// A stage is NIL, a shader's name, (path . text) for GLSL, or a program of that stage alone.
static bool read_stage(StageSource *source, cl_object stage, Severity least, Arena *scratch) {
    bool accepted = true;
    if (ECL_CONSP(stage)) {
        source->glsl_path = arena_string(scratch, host_utf8(ECL_CONS_CAR(stage)));
        source->glsl = arena_string(scratch, host_utf8(ECL_CONS_CDR(stage)));
    } else if (!ECL_SYMBOLP(stage)) {
        source->glsl_path = "that was compiled";
        source->compiled = host_compiled(stage);
    } else if (!Null(stage)) {
        source->shader = compiler_shader(the_compiler(), symbol_of(stage), least, &accepted);
    }
    return accepted;
}

// With a TARGET of NIL, the program is only checked and linked. MANNER is NIL, :OPTIMIZE or :LIVE.
static cl_object build(cl_object stages, cl_object target, cl_object manner) {
    begin_work();
    ProgramRequest request = {.target = Null(target) ? CLSL_TARGET_VULKAN
                                                     : (clsl_target)ecl_fixnum(target),
                              .optimize = manner == host_keyword("optimize"),
                              .live_literals = manner == host_keyword("live"),
                              .link_only = Null(target)};
    // A live program has a plain twin, which has told of its warnings.
    Severity least = request.link_only || request.live_literals ? SEVERITY_ERROR : SEVERITY_WARNING;
    Arena scratch = {0}, arena = {0};
    bool accepted = true;
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT && accepted; stage++)
        accepted = read_stage(&request.stages[stage], ecl_nth(stage, stages), least, &scratch);
    const clsl_compiled *compiled =
        accepted ? compiler_build(the_compiler(), &request, &arena) : NULL;
    arena_free(&scratch);
    return end_work(wrap(arena, compiled, "program"));
}

static cl_object layout(cl_object type_form) {
    Arena arena = {0};
    Diagnostics *diagnostics = begin_work();
    Tree *tree = tree_or_diagnose(type_form, ECL_NIL, diagnostics);
    const Type *type = tree ? compiler_type(the_compiler(), tree) : NULL;
    const clsl_layout *result = type ? storage_layout(type, &arena) : NULL;
    return end_work(wrap(arena, result, "layout"));
}

static cl_object code(cl_object program, cl_object stage) {
    const clsl_compiled *compiled = host_compiled(program);
    clsl_code written = compiled->code[ecl_fixnum(stage)];
    if (compiled->target != CLSL_TARGET_VULKAN)
        return host_value(host_sized_string(written.bytes, written.size));
    cl_object words = ecl_alloc_simple_vector(written.size / sizeof(uint32_t), ecl_aet_b32);
    memcpy(words->vector.self.b32, written.bytes, written.size);
    return host_value(words);
}

static cl_object interface(cl_object program) {
    return host_value(interface_data(&host_compiled(program)->layout));
}

void register_programs(void) {
    HOST_DEFINE("%build-program", build, 3);
    HOST_DEFINE("%storage-layout", layout, 1);
    HOST_DEFINE("%program-code", code, 2);
    HOST_DEFINE("%program-interface", interface, 1);
}
