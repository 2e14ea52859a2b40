// The benchmark's program: the clsl command, with natives that time what is not clsl's.
#include "host/gpu/natives.h"
#include "clock.h"
#include "host/runtime.h"
#include "render/pipeline.h"

#include <shaderc/shaderc.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

// The seconds that a warm shaderc takes over a fragment shader, without optimising.
static cl_object time_shaderc(cl_object glsl) {
    static shaderc_compiler_t compiler;
    if (!compiler)
        compiler = shaderc_compiler_initialize();
    const char *text = host_utf8(glsl);
    double start = now();
    shaderc_compilation_result_t result = shaderc_compile_into_spv(
        compiler, text, strlen(text), shaderc_fragment_shader, "twin", "main", NULL);
    double seconds = now() - start;
    if (shaderc_result_get_compilation_status(result) != shaderc_compilation_status_success)
        host_error("%s", shaderc_result_get_error_message(result));
    shaderc_result_release(result);
    return host_value(ecl_make_double_float(seconds));
}

// The seconds from starting a command, a list of strings, to its successful end.
static cl_object time_process(cl_object command) {
    enum { MOST_WORDS = 12 };
    char *words[MOST_WORDS + 1] = {(char *)host_utf8(cl_first(command))};
    for (cl_fixnum i = 1; i < ecl_length(command) && i < MOST_WORDS; i++)
        words[i] = (char *)host_utf8(ecl_nth(i, command));
    pid_t child;
    int status;
    double start = now();
    if (posix_spawnp(&child, words[0], NULL, NULL, words, environ) != 0 ||
        waitpid(child, &status, 0) != child || status != 0)
        host_error("%s failed.", words[0]);
    return host_value(ecl_make_double_float(now() - start));
}

// The seconds that it takes to copy SIZE bytes of an array into new memory.
static cl_object time_memcpy(cl_object array, cl_object size) {
    double start = now();
    uint8_t *copy = malloc(ecl_to_size(size));
    if (!copy)
        host_error("There is no memory for the copy.");
    memcpy(copy, array->array.self.b8, ecl_to_size(size));
    double seconds = now() - start;
    // Which also keeps the compiler from leaving the copy out.
    bool is_same = memcmp(copy, array->array.self.b8, ecl_to_size(size)) == 0;
    free(copy);
    return host_value(is_same ? ecl_make_double_float(seconds) : ECL_NIL);
}

static void end_commands(void *commands) {
    gpu_command_buffer_end(commands);
}

static cl_object begin_commands(cl_object device_object) {
    gpu_device *device = host_unwrap(device_object, "device");
    gpu_error error;
    host_defer_interrupts();
    return host_gpu_made(gpu_command_buffer_begin(device, &error), "command buffer", end_commands,
                         &error);
}

static cl_object record_frame(cl_object handle, cl_object pipeline, cl_object plist) {
    gpu_command_buffer *commands = host_unwrap(handle, "command buffer");
    render_version *version = host_version(pipeline);
    render_inputs inputs = host_render_inputs(plist);
    HOST_GPU(render_version_record(version, commands, &inputs, false, &error));
    return host_value(ECL_NIL);
}

static cl_object start_clock(cl_object handle) {
    gpu_command_buffer *commands = host_unwrap(handle, "command buffer");
    HOST_GPU(clock_start(commands, &error));
    return host_value(ECL_NIL);
}

static cl_object stop_clock(cl_object handle) {
    gpu_command_buffer *commands = host_unwrap(handle, "command buffer");
    double seconds = 0;
    HOST_GPU(clock_stop(commands, &seconds, &error));
    return host_value(ecl_make_double_float(seconds));
}

static cl_object copy(cl_object commands, cl_object from, cl_object to) {
    record_copy(host_unwrap(commands, "command buffer"), host_unwrap(from, "buffer"),
                host_unwrap(to, "buffer"));
    return host_value(ECL_NIL);
}

static cl_object build_in_turn(cl_object handle) {
    render_pipeline *pipeline = host_unwrap(handle, "pipeline");
    pipeline->builder.thread_limit = 1;
    return host_value(handle);
}

static void register_natives(void) {
    HOST_DEFINE("%time-shaderc", time_shaderc, 1);
    HOST_DEFINE("%time-process", time_process, 1);
    HOST_DEFINE("%time-memcpy", time_memcpy, 2);
    HOST_DEFINE("%begin-command-buffer", begin_commands, 1);
    HOST_DEFINE("%record-frame", record_frame, 3);
    HOST_DEFINE("%start-clock", start_clock, 1);
    HOST_DEFINE("%stop-clock", stop_clock, 1);
    HOST_DEFINE("%record-copy", copy, 3);
    HOST_DEFINE("%build-in-turn", build_in_turn, 1);
}

int main(int count, char **arguments) {
    host_run_command(count, arguments, register_natives);
}
