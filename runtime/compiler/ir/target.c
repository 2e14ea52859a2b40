#include "ir/target.h"

const TargetRow target_table[TARGET_COUNT] = {
    [CLSL_TARGET_VULKAN] = {"VULKAN", {10, 11, 12, 13}, .is_in_sdl = true},
    [CLSL_TARGET_GLSL] = {.name = "GLSL"},
    [CLSL_TARGET_WGSL] = {"WGSL", .splits_samplers = true},
    [CLSL_TARGET_MSL] =
        {"MSL", {21, 23}, .is_translated = true, .splits_samplers = true, .is_in_sdl = true},
    [CLSL_TARGET_HLSL] =
        {"HLSL", {50, 51, 60}, .is_translated = true, .splits_samplers = true, .is_in_sdl = true},
    [CLSL_TARGET_GLSL_ES] = {"GLSL-ES", {30}, .is_translated = true, .is_opengl = true},
    [CLSL_TARGET_OPENGL] = {"OPENGL", {33, 43}, .is_translated = true, .is_opengl = true},
};
