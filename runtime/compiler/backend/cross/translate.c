// Our SPIR-V, through SPIRV-Cross. The passes have already made up for how the target differs, and
// the linker has refused what it lacks, so this only names things and tells where each is bound.
#include "backend/cross/cross.h"

static void bind_for_msl(const Translator *t, uint32_t index) {
    const clsl_binding *binding = &t->linked->interface.bindings[index];
    spvc_msl_resource_binding place;
    spvc_msl_resource_binding_init(&place);
    place.stage = stage_table[t->stage].spirv_model;
    place.binding = index;
    place.msl_buffer = place.msl_texture = binding->binding;
    place.msl_sampler = binding[has_sampler_beside(t->linked, binding)].binding;
    spvc_compiler_msl_add_resource_binding(t->compiler, &place);
}

static void bind_for_hlsl(const Translator *t, uint32_t index) {
    const clsl_binding *binding = &t->linked->interface.bindings[index];
    const clsl_binding *sampler = binding + has_sampler_beside(t->linked, binding);
    spvc_hlsl_resource_binding place;
    spvc_hlsl_resource_binding_init(&place);
    place.stage = stage_table[t->stage].spirv_model;
    place.binding = index;
    place.cbv = place.srv = place.uav =
        (spvc_hlsl_resource_binding_mapping){binding->set, binding->binding};
    place.sampler = (spvc_hlsl_resource_binding_mapping){sampler->set, sampler->binding};
    spvc_compiler_hlsl_add_resource_binding(t->compiler, &place);
}

static void bind_resources(const Translator *t) {
    for (uint32_t i = 0; i < t->module.variables.count; i++) {
        const Entity *variable = t->module.variables.items[i];
        if (!has(variable, SpvDecorationBinding))
            continue;
        if (t->profile->target == CLSL_TARGET_MSL)
            bind_for_msl(t, variable->binding);
        else if (t->profile->target == CLSL_TARGET_HLSL)
            bind_for_hlsl(t, variable->binding);
        else
            spvc_compiler_set_decoration(t->compiler, variable->words[2], SpvDecorationBinding,
                                         t->linked->interface.bindings[variable->binding].binding);
    }
}

#define OPTION(name, value)                                                                        \
    spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_##name, value)

static spvc_result install_options(const Translator *t) {
    spvc_compiler_options options;
    spvc_result result = spvc_compiler_create_compiler_options(t->compiler, &options);
    if (result != SPVC_SUCCESS)
        return result;
    uint32_t version = t->profile->version;
    if (t->profile->target == CLSL_TARGET_MSL) {
        OPTION(MSL_VERSION, SPVC_MAKE_MSL_VERSION(version / 10, version % 10, 0));
    } else if (t->profile->target == CLSL_TARGET_HLSL) {
        OPTION(HLSL_SHADER_MODEL, version);
        OPTION(HLSL_NONWRITABLE_UAV_TEXTURE_AS_SRV, true);
        OPTION(HLSL_FLATTEN_MATRIX_VERTEX_INPUT_SEMANTICS, true);
    } else {
        OPTION(GLSL_VERSION, 10 * version);
        OPTION(GLSL_ES, t->profile->target == CLSL_TARGET_GLSL_ES);
        OPTION(GLSL_ES_DEFAULT_FLOAT_PRECISION_HIGHP, true);
        OPTION(GLSL_ENABLE_420PACK_EXTENSION, false);
        OPTION(GLSL_SUPPORT_NONZERO_BASE_INSTANCE, false);
    }
    return spvc_compiler_install_compiler_options(t->compiler, options);
}

static spvc_backend backend_for(clsl_target target) {
    return target == CLSL_TARGET_MSL    ? SPVC_BACKEND_MSL
           : target == CLSL_TARGET_HLSL ? SPVC_BACKEND_HLSL
                                        : SPVC_BACKEND_GLSL;
}

// Null after a failure, of which the context tells.
static const char *translate(Translator *t, spvc_context context, clsl_code spirv) {
    spvc_parsed_ir ir;
    if (spvc_context_parse_spirv(context, spirv.bytes, spirv.size / sizeof(SpvId), &ir) !=
            SPVC_SUCCESS ||
        spvc_context_create_compiler(context, backend_for(t->profile->target), ir,
                                     SPVC_CAPTURE_MODE_TAKE_OWNERSHIP,
                                     &t->compiler) != SPVC_SUCCESS ||
        install_options(t) != SPVC_SUCCESS)
        return NULL;
    respell_names(t);
    bind_resources(t);
    const char *text;
    return spvc_compiler_compile(t->compiler, &text) == SPVC_SUCCESS ? text : NULL;
}

clsl_code write_translated(const Linked *linked, clsl_stage stage, Arena *arena,
                           Diagnostics *diagnostics) {
    const Program *program = linked->program;
    clsl_code spirv = write_spirv(linked, stage, program->arena, diagnostics);
    if (!spirv.size)
        return spirv;
    Translator t = {linked, &program->profile, stage, .module = parse_spirv(spirv, program->arena)};
    spvc_context context = NULL;
    const char *text =
        spvc_context_create(&context) == SPVC_SUCCESS ? translate(&t, context, spirv) : NULL;
    clsl_code code = {0};
    if (text)
        code = (clsl_code){arena_string(arena, text), strlen(text)};
    else
        diagnose(diagnostics, SEVERITY_ERROR, program->shaders[stage]->form,
                 "%s cannot be compiled for the target :%s. SPIRV-Cross says: %s",
                 program->shaders[stage]->name, target_table[linked->target].name,
                 context ? spvc_context_get_last_error_string(context) : "Out of memory.");
    spvc_context_destroy(context);
    return code;
}
