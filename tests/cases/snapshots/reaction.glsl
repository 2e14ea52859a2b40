//// reaction-2

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

ivec2 to_int(vec2 a) {
    return mix(ivec2(clamp(a, vec2(-2.1474836e9), vec2(2.1474835e9))), ivec2(2147483647),
               greaterThan(a, vec2(2.1474835e9)));
}

uvec3 stir(uvec3 v) {
    v.x += v.y * v.z;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    return v;
}

// A :uvec3, each of whose components depends on all three of SEED.
uvec3 pcg_hash_3d(uvec3 seed) {
    uvec3 state = stir(seed * 1664525u + 1013904223u);
    return stir(state ^ (state >> uvec3(16u)));
}

// A :uint's top 24 bits as a float from 0 to below 1, or a :uvecN's as a :vecN.
vec3 hash_fraction(uvec3 hash) {
    return vec3((hash & uvec3(4294967040u)) >> uvec3(8u)) * 5.9604645e-8;
}

vec3 cell_fractions(ivec3 cell) {
    return hash_fraction(pcg_hash_3d(uvec3(cell)));
}

// A random float from 0 to below 1 for each unit square.
float white_noise_2d(vec2 point) {
    return cell_fractions(ivec3(to_int(floor(point)), 0)).x;
}

void main() {
    out_color = vec4(1.0, step(0.93, white_noise_2d(48.0 * uv)), 0.0, 1.0);
}

//// reaction-3

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 1, std140) uniform Uniforms {
    layout(offset = 0) float time;
};

layout(set = 0, binding = 0) uniform sampler2D chemicals;

ivec2 to_int(vec2 a) {
    return mix(ivec2(clamp(a, vec2(-2.1474836e9), vec2(2.1474835e9))), ivec2(2147483647),
               greaterThan(a, vec2(2.1474835e9)));
}

// One step of the Gray-Scott model. Small changes to FEED and KILL give other creatures.
void main() {
    float feed = 0.04;
    float kill = mix(0.058, 0.063, 1.5 * distance(uv, vec2(0.5)) + 0.5 * sin(0.3 * time));
    int across = 0;
    int down = 0;
    ivec2 texel = to_int(floor(uv * 256.0)) + ivec2(across, down);
    vec2 here = texelFetch(chemicals, texel & ivec2(255), 0).xy;
    int across_2 = -1;
    int down_2 = 0;
    ivec2 texel_2 = to_int(floor(uv * 256.0)) + ivec2(across_2, down_2);
    int across_3 = 1;
    int down_3 = 0;
    ivec2 texel_3 = to_int(floor(uv * 256.0)) + ivec2(across_3, down_3);
    int across_4 = 0;
    int down_4 = -1;
    ivec2 texel_4 = to_int(floor(uv * 256.0)) + ivec2(across_4, down_4);
    int across_5 = 0;
    int down_5 = 1;
    ivec2 texel_5 = to_int(floor(uv * 256.0)) + ivec2(across_5, down_5);
    vec2 spread = texelFetch(chemicals, texel_2 & ivec2(255), 0).xy +
        texelFetch(chemicals, texel_3 & ivec2(255), 0).xy +
        texelFetch(chemicals, texel_4 & ivec2(255), 0).xy +
        texelFetch(chemicals, texel_5 & ivec2(255), 0).xy - 4.0 * here;
    float eaten = here.x * here.y * here.y;
    out_color = vec4(here + vec2(0.2, 0.1) * spread +
                     vec2(feed * (1.0 - here.x) - eaten, eaten - (feed + kill) * here.y), 0.0, 1.0);
}

//// reaction-4

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 1, std140) uniform Uniforms {
    layout(offset = 0) vec2 resolution;
};

layout(set = 0, binding = 0) uniform sampler2D chemicals;

float smooth_step(float a, float b, float c) {
    float tmp = clamp((c - a) / (b - a), 0.0, 1.0);
    return tmp * tmp * (3.0 - 2.0 * tmp);
}

// LIGHT encoded for a file or a screen.
vec3 linear_to_srgb(vec3 light) {
    vec3 light_2 = light;
    return mix(1.055 * pow(max(light_2, vec3(0.0031308)), vec3(1.0 / 2.4)) - 0.055, light_2 * 12.92,
               lessThanEqual(light_2, vec3(0.0031308)));
}

// Lights the eater's strength as if it were a height.
void main() {
    vec2 place = 0.5 + (uv - 0.5) * (resolution / max(resolution.x, resolution.y));
    int across = -1;
    int down = 0;
    int across_2 = 1;
    int down_2 = 0;
    int across_3 = 0;
    int down_3 = 1;
    int across_4 = 0;
    int down_4 = -1;
    vec3 normal = normalize(vec3(texture(chemicals,
                                         place + vec2(float(across), float(down)) / 256.0).y -
                                 texture(chemicals,
                                         place + vec2(float(across_2), float(down_2)) / 256.0).y,
                                 texture(chemicals,
                                         place + vec2(float(across_3), float(down_3)) / 256.0).y -
                                 texture(chemicals,
                                         place + vec2(float(across_4), float(down_4)) / 256.0).y,
                                 0.2));
    float lit = clamp(dot(normal, normalize(vec3(-0.5, 0.6, 0.7))), 0.0, 1.0);
    vec3 body = mix(vec3(1.0, 0.55, 0.08), vec3(0.75, 0.04, 0.2), 1.7 * distance(place, vec2(0.5)));
    int across_5 = 0;
    int down_5 = 0;
    vec3 paint = mix(vec3(0.004, 0.015, 0.04), body,
                     smooth_step(0.14, 0.24,
                                 texture(chemicals,
                                         place + vec2(float(across_5), float(down_5)) / 256.0).y));
    float tmp = lit * lit;
    float tmp_2 = tmp * tmp;
    float tmp_3 = tmp_2 * tmp_2;
    float tmp_4 = tmp_3 * tmp_3;
    out_color = vec4(linear_to_srgb(paint * (0.1 + 0.8 * lit + tmp_3 * (tmp_4 * tmp_4))), 1.0);
}

