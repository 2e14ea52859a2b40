// The one file that calls shaderc. It is started by the first program that needs it.
#include "backend/shaderc/shaderc.h"

#include "base/limits.h"

#include <errno.h>
#include <pthread.h>
#include <shaderc/shaderc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Releasing the last of these drops tables that take a tenth of a second to build, so one is kept
// for the life of the process. It never changes, and any thread may use it.
static shaderc_compiler_t shaderc;

static void start_shaderc(void) {
    shaderc = shaderc_compiler_initialize();
}

static const char *without_byte_order_mark(const char *text) {
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
}

// Gives 0 or an errno.
static int read_file(Text *text, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return errno;
    char chunk[4096];
    while (!feof(file) && !ferror(file) && text->length <= LIMIT_INCLUDE_BYTES)
        text_bytes(text, chunk, fread(chunk, 1, sizeof chunk, file));
    int fault = ferror(file) ? errno : text->length > LIMIT_INCLUDE_BYTES ? EFBIG : 0;
    (void)fclose(file);
    return fault;
}

// A file is found beside the one that includes it. A result with no name carries an error.
static shaderc_include_result *find_include(void *arena, const char *wanted, int kind,
                                            const char *includer, size_t depth) {
    (void)kind;
    Text path = {.arena = arena}, text = {.arena = arena};
    const char *slash = strrchr(includer, '/');
    if (slash && *wanted != '/')
        text_bytes(&path, includer, (size_t)(slash + 1 - includer));
    text_add(&path, wanted);
    int fault = depth > LIMIT_INCLUDE_DEPTH ? ELOOP : read_file(&text, path.bytes);
    const char *content = fault == ELOOP ? "includes nest too deeply"
                          : fault        ? strerror(fault)
                                         : without_byte_order_mark(text_string(&text));
    shaderc_include_result result = {path.bytes, fault ? 0 : path.length, content, strlen(content),
                                     NULL};
    return arena_copy(arena, &result, sizeof result);
}

static void leave_include_to_arena(void *arena, shaderc_include_result *result) {
    (void)arena;
    (void)result;
}

// Errors read "FILE:LINE: error: TEXT", or lack the line. Later ones mostly follow from the first.
static void report_error(GlslSource source, char *log, Diagnostics *diagnostics) {
    static const char marker[] = ": error: ";
    char *place = NULL, *text = strstr(log, marker);
    if (text) {
        *text = '\0';
        text += strlen(marker);
        char *line_start = strrchr(log, '\n');
        place = line_start ? line_start + 1 : log;
    } else {
        text = log;
    }
    text[strcspn(text, "\n")] = '\0';
    Diagnostic *error = diagnose(diagnostics, SEVERITY_ERROR, NULL,
                                 source.path ? "The GLSL of the %s stage does not compile: %s"
                                             : "shaderc refuses clsl's GLSL for the %s stage: %s",
                                 stage_name(source.stage), text);
    if (!source.path)
        return;
    char *colon = place ? strrchr(place, ':') : NULL, *end = NULL;
    unsigned long line = colon ? strtoul(colon + 1, &end, 10) : 0;
    bool located = line && !*end;
    if (located)
        *colon = '\0';
    error->file = arena_string(&diagnostics->arena, located ? place : source.path);
    error->line = located ? (uint32_t)line : 1;
}

static shaderc_compilation_result_t run_shaderc(GlslSource source, Arena *scratch) {
    static const shaderc_shader_kind kinds[CLSL_STAGE_COUNT] = {
        [CLSL_STAGE_VERTEX] = shaderc_vertex_shader,
        [CLSL_STAGE_TESSELLATION_CONTROL] = shaderc_tess_control_shader,
        [CLSL_STAGE_TESSELLATION_EVALUATION] = shaderc_tess_evaluation_shader,
        [CLSL_STAGE_GEOMETRY] = shaderc_geometry_shader,
        [CLSL_STAGE_FRAGMENT] = shaderc_fragment_shader,
        [CLSL_STAGE_COMPUTE] = shaderc_compute_shader};
    static const shaderc_env_version vulkans[] = {
        shaderc_env_version_vulkan_1_0, shaderc_env_version_vulkan_1_1,
        shaderc_env_version_vulkan_1_2, shaderc_env_version_vulkan_1_3};
    static pthread_once_t started = PTHREAD_ONCE_INIT;
    pthread_once(&started, start_shaderc);

    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           source.vulkan ? vulkans[source.vulkan % 10]
                                                         : shaderc_env_version_vulkan_1_3);
    if (source.keeps_source)
        shaderc_compile_options_set_generate_debug_info(options);
    shaderc_compile_options_set_include_callbacks(options, find_include, leave_include_to_arena,
                                                  scratch);
    const char *text = without_byte_order_mark(source.text);
    shaderc_compilation_result_t result =
        shaderc_compile_into_spv(shaderc, text, strlen(text), kinds[source.stage],
                                 source.path ? source.path : "generated", "main", options);
    shaderc_compile_options_release(options);
    return result;
}

clsl_code compile_glsl(GlslSource source, Arena *arena, Diagnostics *diagnostics) {
    Arena scratch = {0};
    shaderc_compilation_result_t result = run_shaderc(source, &scratch);
    clsl_code code = {0};
    if (shaderc_result_get_compilation_status(result) == shaderc_compilation_status_success) {
        code.size = shaderc_result_get_length(result);
        code.bytes = arena_copy(arena, shaderc_result_get_bytes(result), code.size);
    } else {
        report_error(source, arena_string(&scratch, shaderc_result_get_error_message(result)),
                     diagnostics);
    }
    shaderc_result_release(result);
    arena_free(&scratch);
    return code;
}
