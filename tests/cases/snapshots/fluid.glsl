//// fluid-4

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 1, std140) uniform Uniforms {
    layout(offset = 0) vec2 resolution;
    layout(offset = 8) float time;
    layout(offset = 16) vec2 mouse_uv;
    layout(offset = 24) vec2 mouse_motion;
    layout(offset = 32) bvec3 mouse_buttons;
};

layout(set = 0, binding = 0) uniform sampler2D velocity;

vec4 carried(vec2 uv_2) {
    return texture(velocity,
                   uv_2 - 0.01 * texture(velocity, uv_2).xy * (resolution.y / resolution));
}

vec2 force(vec2 uv_2) {
    vec2 centre = vec2(0.5, 0.9);
    float tmp = distance(uv_2, centre);
    vec2 centre_2 = mouse_uv;
    float tmp_2 = distance(uv_2, centre_2);
    int tmp_3;
    if (mouse_buttons.x) {
        tmp_3 = 60;
    } else {
        tmp_3 = 0;
    }
    return exp(-600.0 * (tmp * tmp)) * vec2(0.2 * sin(3.0 * time), -0.4) +
        exp(-600.0 * (tmp_2 * tmp_2)) * mouse_motion * float(tmp_3);
}

void main() {
    out_color = 0.995 * carried(uv) + vec4(force(uv), 0.0, 0.0);
}

//// fluid-6

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0) uniform sampler2D pressure;
layout(set = 0, binding = 1) uniform sampler2D velocity;

vec4 at(vec2 uv_2, int dx, int dy) {
    return texture(velocity, uv_2 + vec2(float(dx), float(dy)) / vec2(textureSize(velocity, 0)));
}

mat2 slopes(vec2 uv_2) {
    mat2 tmp = mat2((at(uv_2, 1, 0) - at(uv_2, -1, 0)).xy, (at(uv_2, 0, 1) - at(uv_2, 0, -1)).xy);
    return mat2(tmp[0] / 2.0, tmp[1] / 2.0);
}

vec4 at_2(vec2 uv_2, int dx, int dy) {
    return texture(pressure, uv_2 + vec2(float(dx), float(dy)) / vec2(textureSize(pressure, 0)));
}

void main() {
    float divergence = slopes(uv)[0].x + slopes(uv)[1].y;
    out_color = (at_2(uv, 1, 0) + at_2(uv, -1, 0) + at_2(uv, 0, 1) + at_2(uv, 0, -1) - divergence) /
        4.0;
}

//// fluid-7

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0) uniform sampler2D velocity;
layout(set = 0, binding = 1) uniform sampler2D pressure;

vec4 at(vec2 uv_2, int dx, int dy) {
    return texture(pressure, uv_2 + vec2(float(dx), float(dy)) / vec2(textureSize(pressure, 0)));
}

mat2 slopes(vec2 uv_2) {
    mat2 tmp = mat2((at(uv_2, 1, 0) - at(uv_2, -1, 0)).xy, (at(uv_2, 0, 1) - at(uv_2, 0, -1)).xy);
    return mat2(tmp[0] / 2.0, tmp[1] / 2.0);
}

void main() {
    out_color = texture(velocity, uv) - vec4(vec2(1.0, 0.0) * slopes(uv), 0.0, 0.0);
}

//// fluid-8

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 1, std140) uniform Uniforms {
    layout(offset = 0) float time;
    layout(offset = 4) float fade;
    layout(offset = 8) vec2 resolution;
    layout(offset = 16) vec2 mouse_uv;
    layout(offset = 24) vec2 mouse_motion;
    layout(offset = 32) bvec3 mouse_buttons;
};

layout(set = 0, binding = 0) uniform sampler2D dye;
layout(set = 0, binding = 2) uniform sampler2D velocity;

vec4 carried(vec2 uv_2) {
    return texture(dye, uv_2 - 0.01 * texture(velocity, uv_2).xy * (resolution.y / resolution));
}

vec2 force(vec2 uv_2) {
    vec2 centre = vec2(0.5, 0.9);
    float tmp = distance(uv_2, centre);
    vec2 centre_2 = mouse_uv;
    float tmp_2 = distance(uv_2, centre_2);
    int tmp_3;
    if (mouse_buttons.x) {
        tmp_3 = 60;
    } else {
        tmp_3 = 0;
    }
    return exp(-600.0 * (tmp * tmp)) * vec2(0.2 * sin(3.0 * time), -0.4) +
        exp(-600.0 * (tmp_2 * tmp_2)) * mouse_motion * float(tmp_3);
}

// The colour of a hue in turns from red, and a saturation and value from 0 to 1. A number is a hue.
vec3 hsv_to_rgb(vec3 hsv) {
    vec3 hsv_2 = hsv;
    vec3 sixths = 6.0 * fract(hsv_2.x - vec3(0.0, 0.33333334, 0.6666667));
    vec3 pure = clamp(abs(sixths - 3.0) - 1.0, vec3(0.0), vec3(1.0));
    return hsv_2.z * mix(vec3(1.0), pure, hsv_2.y);
}

void main() {
    out_color = (1.0 - fade) * carried(uv) +
        0.7 * length(force(uv)) * vec4(hsv_to_rgb(vec3(0.3 * time, 0.9, 1.0)), 1.0);
}

//// fluid-9

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0) uniform sampler2D dye;

// LIGHT of any strength brought between 0 and 1 with a film's contrast, and still linear.
//   This is Narkowicz's fit to the ACES curve.
vec3 aces_tone_map(vec3 light) {
    vec3 light_2 = light;
    vec3 light_3 = clamp(light_2, vec3(0.0), vec3(100.0));
    return min(light_3 * (2.51 * light_3 + 0.03) / (light_3 * (2.43 * light_3 + 0.59) + 0.14),
               vec3(1.0));
}

// LIGHT encoded for a file or a screen.
vec3 linear_to_srgb(vec3 light) {
    vec3 light_2 = light;
    return mix(1.055 * pow(max(light_2, vec3(0.0031308)), vec3(1.0 / 2.4)) - 0.055, light_2 * 12.92,
               lessThanEqual(light_2, vec3(0.0031308)));
}

void main() {
    out_color = vec4(linear_to_srgb(aces_tone_map(texture(dye, uv).xyz)), 1.0);
}

