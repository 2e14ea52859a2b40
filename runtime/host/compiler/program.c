// The natives that build programs and layouts, and that read them.
#include "host/compiler/bridge.h"

#include "host/finalizers.h"
#include "link/layout.h"

// A result, inside the arena that holds it.
typedef struct Built {
    Arena arena;
    const void *result;
    const Inspector *inspector;
} Built;

static void release_built(void *built) {
    Arena arena = ((Built *)built)->arena;
    arena_free(&arena);
}

// To the collector a program looks tiny, so it would let thousands of dropped ones pile up.
enum { BYTES_BETWEEN_COLLECTIONS = 16 << 20 };
static size_t built_bytes;

static void free_dropped_programs(void) {
    if (built_bytes < BYTES_BETWEEN_COLLECTIONS)
        return;
    built_bytes = 0;
    host_collect_garbage();
}

static cl_object wrap(Built built, const char *tag) {
    if (!built.result) {
        arena_free(&built.arena);
        return ECL_NIL;
    }
    Built *kept = NEW(&built.arena, Built);
    *kept = built;
    built_bytes += arena_size(&built.arena);
    return host_wrap(kept, tag, release_built);
}

static const Built *built_of(cl_object program) {
    return host_unwrap(cl_funcall(2, host_symbol("program-handle"), program), "program");
}

const clsl_compiled *host_compiled(cl_object program) {
    return built_of(program)->result;
}

const Inspector *host_inspector(cl_object program) {
    return built_of(program)->inspector;
}

const clsl_layout *host_layout(cl_object layout) {
    return ((const Built *)host_unwrap(layout, "layout"))->result;
}

// A stage is NIL, a shader's name, (path . text) for GLSL, or a program of that stage alone.
static StageSource read_stage(cl_object stage, Arena *scratch) {
    if (ECL_CONSP(stage))
        return (StageSource){.glsl_path = arena_string(scratch, host_utf8(ECL_CONS_CAR(stage))),
                             .glsl = arena_string(scratch, host_utf8(ECL_CONS_CDR(stage)))};
    if (!ECL_SYMBOLP(stage))
        return (StageSource){.compiled = host_compiled(stage)};
    return (StageSource){.shader = Null(stage) ? NULL : symbol_of(stage)};
}

static cl_object option(cl_object options, const char *name) {
    return Null(options) ? ECL_NIL : cl_getf(2, options, host_keyword(name));
}

// Null if OPTIONS ask for no inspection.
static Inspector *new_inspector(cl_object options, Arena *arena, Diagnostics *diagnostics) {
    cl_object form = option(options, "watched");
    Tree *watched = Null(form) ? NULL : tree_or_diagnose(form, ECL_NIL, diagnostics);
    Inspection inspection = {.prints = !Null(option(options, "prints")),
                             .nans = !Null(option(options, "nans")),
                             .divergence = !Null(option(options, "divergence")),
                             .tints = !Null(option(options, "tints")),
                             .watched = watched};
    if (!inspection.prints && !inspection.divergence && !watched)
        return NULL;

    Inspector inspector = {.inspection = inspection, .arena = arena};
    return arena_copy(arena, &inspector, sizeof inspector);
}

static cl_object places_data(const Inspector *inspector) {
    cl_object places = ecl_alloc_simple_vector(inspector->places.count, ecl_aet_object);
    for (uint32_t i = 0; i < inspector->places.count; i++)
        places->vector.self.t[i] = place_data(inspector->places.items[i].form);
    return places;
}

// STAGES are in the order of the pipeline. OPTIONS is a property list: :OPTIMIZE, :THROUGH-GLSL,
// :LIVE, :CPU, :CUT-LOOPS, :DEBUG, :VERSION, :CONVENTION, :FLIP-Y and the members of an
// Inspection. ARENA takes the inspector, if there is one.
static ProgramRequest read_request(cl_object stages, cl_object options, Arena *arena,
                                   Diagnostics *diagnostics) {
    ProgramRequest request = {.optimize = !Null(option(options, "optimize")),
                              .through_glsl = !Null(option(options, "through-glsl")),
                              .is_for_cpu = !Null(option(options, "cpu")),
                              .live_literals = !Null(option(options, "live")),
                              .reports_cut_loops = !Null(option(options, "cut-loops")),
                              .inspector = new_inspector(options, arena, diagnostics)};
    cl_object version = option(options, "version");
    request.version = Null(version) ? 0 : (uint32_t)ecl_fixnum(version);
    request.convention =
        Null(option(options, "convention")) ? CLSL_CONVENTION_NATIVE : CLSL_CONVENTION_SDL;
    request.flips_y = !Null(option(options, "flip-y"));
    request.locator = Null(option(options, "debug")) ? NULL : new_locator(&diagnostics->arena);
    for (uint32_t i = 0; i < CLSL_STAGE_COUNT; i++)
        request.stages[stage_order[i]] = read_stage(ecl_nth(i, stages), &diagnostics->arena);
    return request;
}

// Gives (handle . places). With NIL for the KEYWORD of a target, the program is only checked and
// linked. OPTIONS may also have :OVERRIDES, as override_constants takes them.
static cl_object build(cl_object stages, cl_object keyword, cl_object options) {
    clsl_target target = Null(keyword) ? CLSL_TARGET_VULKAN : target_of(keyword);
    free_dropped_programs();
    Diagnostics *diagnostics = begin_work();
    Built built = {0};
    ProgramRequest request = read_request(stages, options, &built.arena, diagnostics);
    request.target = target;
    request.link_only = Null(keyword);
    bool is_quiet = request.link_only || has_plain_twin(&request);
    request.least = is_quiet ? SEVERITY_ERROR : SEVERITY_WARNING;
    if (override_constants(option(options, "overrides")))
        built.result = compiler_build(the_compiler(), &request, &built.arena);
    built.inspector = request.inspector;
    cl_object places = built.result && built.inspector ? places_data(built.inspector) : ECL_NIL;
    return end_work(ecl_cons(wrap(built, "program"), places));
}

// The IR before the passes and after each, for those who write one.
static cl_object pass_listing(cl_object stages, cl_object options) {
    cl_object keyword = option(options, "target");
    clsl_target target = Null(keyword) ? CLSL_TARGET_VULKAN : target_of(keyword);
    Diagnostics *diagnostics = begin_work();
    Text listing = {.arena = &diagnostics->arena};
    ProgramRequest request = read_request(stages, options, listing.arena, diagnostics);
    request.listing = &listing;
    request.target = target;
    compiler_build(the_compiler(), &request, listing.arena);
    return end_work(host_string(text_string(&listing)));
}

static cl_object layout(cl_object type_form) {
    Arena arena = {0};
    Diagnostics *diagnostics = begin_work();
    Tree *tree = tree_or_diagnose(type_form, ECL_NIL, diagnostics);
    const Type *type = tree ? compiler_type(the_compiler(), tree) : NULL;
    const clsl_layout *result = type ? storage_layout(type, &arena) : NULL;
    return end_work(wrap((Built){.arena = arena, .result = result}, "layout"));
}

static cl_object code(cl_object program, cl_object stage) {
    const clsl_compiled *compiled = host_compiled(program);
    clsl_code written = compiled->code[stage_of(stage)];
    if (compiled->target != CLSL_TARGET_VULKAN)
        return host_value(host_sized_string(written.bytes, written.size));
    cl_object words = ecl_alloc_simple_vector(written.size / sizeof(uint32_t), ecl_aet_b32);
    memcpy(words->vector.self.b32, written.bytes, written.size);
    return host_value(words);
}

static cl_object interface(cl_object program) {
    return host_value(interface_data(host_compiled(program)));
}

void register_programs(void) {
    HOST_DEFINE("%build-program", build, 3);
    HOST_DEFINE("%pass-listing", pass_listing, 2);
    HOST_DEFINE("%storage-layout", layout, 1);
    HOST_DEFINE("%program-code", code, 2);
    HOST_DEFINE("%program-interface", interface, 1);
}
