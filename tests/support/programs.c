// The interfaces of the shaders in glsl/.
#include "programs.h"

static const uint32_t fullscreen_code[] =
#include "fullscreen.vert.inc"
    ;
static const uint32_t tinted_code[] =
#include "tinted.frag.inc"
    ;
static const uint32_t scale_code[] =
#include "scale.comp.inc"
    ;

enum { FRAGMENT = 1 << CLSL_STAGE_FRAGMENT, COMPUTE = 1 << CLSL_STAGE_COMPUTE };

static const clsl_layout integer = {.scalar = CLSL_INT, .name = ":INT", .size = 4};
static const clsl_layout integers = {.shape = CLSL_SHAPE_ARRAY, .name = "(:ARRAY :INT)"};
static const clsl_layout real = {.scalar = CLSL_FLOAT, .name = ":FLOAT", .size = 4};
static const clsl_layout vec4 = {.shape = CLSL_SHAPE_VECTOR,
                                 .scalar = CLSL_FLOAT,
                                 .name = ":VEC4",
                                 .size = 16,
                                 .count = 4,
                                 .stride = 4,
                                 .element = &real};

static const clsl_attribute color = {.name = "COLOR-0", .layout = &vec4};
static const clsl_uniform tinted_uniforms[] = {
    [TINT] = {.name = "TINT", .kind = CLSL_UNIFORM_VALUE, .layout = &vec4},
    [PICTURE] = {.name = "PICTURE", .kind = CLSL_UNIFORM_RESOURCE, .index = 1}};
static const clsl_binding tinted_bindings[] = {
    {.kind = CLSL_BINDING_UNIFORM_BUFFER, .stages = FRAGMENT, .size = 16},
    {.kind = CLSL_BINDING_TEXTURE, .scalar = CLSL_FLOAT, .binding = 1, .stages = FRAGMENT}};

const clsl_compiled tinted = {
    .code = {[CLSL_STAGE_VERTEX] = {fullscreen_code, sizeof fullscreen_code},
             [CLSL_STAGE_FRAGMENT] = {tinted_code, sizeof tinted_code}},
    .layout = {.stages = 1 << CLSL_STAGE_VERTEX | FRAGMENT,
               .output_count = 1,
               .outputs = &color,
               .uniform_count = 2,
               .uniforms = tinted_uniforms,
               .binding_count = 2,
               .bindings = tinted_bindings}};

static const int32_t one = 1;
static const clsl_uniform scale_uniforms[] = {
    [FACTOR] = {"FACTOR", CLSL_UNIFORM_CONSTANT, 7, .layout = &integer, .default_value = &one},
    [OFFSET] = {"OFFSET", CLSL_UNIFORM_PUSH, .layout = &integer},
    [NUMBERS] = {"NUMBERS", CLSL_UNIFORM_RESOURCE, .layout = &integers}};
static const clsl_binding numbers = {
    .kind = CLSL_BINDING_STORAGE_BUFFER, .set = 1, .binding = 3, .stages = COMPUTE, .size = 4};

const clsl_compiled scale = {.code[CLSL_STAGE_COMPUTE] = {scale_code, sizeof scale_code},
                             .layout = {.stages = COMPUTE,
                                        .uniform_count = 3,
                                        .uniforms = scale_uniforms,
                                        .binding_count = 1,
                                        .bindings = &numbers,
                                        .push_size = 4,
                                        .push_stages = COMPUTE,
                                        .workgroup_size = {4, 1, 1}}};
