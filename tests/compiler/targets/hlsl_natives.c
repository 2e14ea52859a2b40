// clsl with a third route to SPIR-V, for judging the HLSL.
#include "host/compiler/bridge.h"
#include "host/runtime.h"

#include <shaderc/shaderc.h>

// Gives the words, or else glslang's complaint. A texture takes in its sampler, as in our SPIR-V.
static cl_object compile_hlsl(cl_object text, cl_object keyword) {
    static const shaderc_shader_kind kinds[CLSL_STAGE_COUNT] = {
        [CLSL_STAGE_VERTEX] = shaderc_vertex_shader,
        [CLSL_STAGE_FRAGMENT] = shaderc_fragment_shader,
        [CLSL_STAGE_COMPUTE] = shaderc_compute_shader};
    static shaderc_compiler_t shaderc;
    if (!shaderc)
        shaderc = shaderc_compiler_initialize();
    shaderc_shader_kind kind = kinds[stage_of(keyword)];
    const char *source = host_utf8(text);
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    shaderc_compile_options_set_source_language(options, shaderc_source_language_hlsl);
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           shaderc_env_version_vulkan_1_1);
    shaderc_compile_options_set_auto_combined_image_sampler(options, true);
    shaderc_compilation_result_t result =
        shaderc_compile_into_spv(shaderc, source, strlen(source), kind, "hlsl", "main", options);
    size_t size = shaderc_result_get_length(result);
    cl_object answer = size ? ecl_alloc_simple_vector(size / sizeof(uint32_t), ecl_aet_b32)
                            : host_string(shaderc_result_get_error_message(result));
    if (size)
        memcpy(answer->vector.self.b32, shaderc_result_get_bytes(result), size);
    shaderc_result_release(result);
    shaderc_compile_options_release(options);
    return host_value(answer);
}

static cl_object replace_code(cl_object program, cl_object stage, cl_object words) {
    static Arena kept;
    size_t size = words->vector.fillp * sizeof(uint32_t);
    ((clsl_compiled *)host_compiled(program))->code[stage_of(stage)] =
        (clsl_code){arena_copy(&kept, words->vector.self.b32, size), size};
    return host_value(program);
}

static void register_natives(void) {
    HOST_DEFINE("%compile-hlsl", compile_hlsl, 2);
    HOST_DEFINE("%replace-code", replace_code, 3);
}

int main(int count, char **arguments) {
    host_run_command(count, arguments, register_natives);
}
