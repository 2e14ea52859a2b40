//// model-3

#version 460

layout(location = 0) in vec3 position;
invariant gl_Position;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float time;
};

// The :mat4 from a camera's space to clip space, with depth 0 at NEAR and 1 at FAR. ANGLE is the
//   field of view across the shorter side of RESOLUTION.
mat4 perspective_matrix(float angle, vec2 resolution, float near, float far) {
    vec2 scale = min(resolution.x, resolution.y) / resolution / tan(angle / 2.0);
    float depth = far / (near - far);
    return mat4(vec4(scale.x, 0.0, 0.0, 0.0), vec4(0.0, scale.y, 0.0, 0.0),
                vec4(0.0, 0.0, depth, -1.0), vec4(0.0, 0.0, near * depth, 0.0));
}

vec3 sun() {
    return normalize(vec3(sin(0.7 + 0.3 * time), 1.3, cos(0.7 + 0.3 * time)));
}

mat3 camera_axes(vec3 eye, vec3 target) {
    vec3 back = normalize(eye - target);
    vec3 level = vec3(back.z, 0.0, -back.x);
    vec3 right;
    if (dot(level, level) > 1.0e-12) {
        right = normalize(level);
    } else {
        right = vec3(1.0, 0.0, 0.0);
    }
    return mat3(right, cross(back, right), back);
}

// The :mat4 from the world to an upright camera at EYE, which sees TARGET along its -z.
mat4 look_at_matrix(vec3 eye, vec3 target) {
    mat3 turn = transpose(camera_axes(eye, target));
    return mat4(vec4(turn[0], 0.0), vec4(turn[1], 0.0), vec4(turn[2], 0.0),
                vec4(-(turn * eye), 1.0));
}

vec4 seen_from_sun(vec3 world) {
    return perspective_matrix(0.3, vec2(1.0), 12.0, 28.0) *
        look_at_matrix(20.0 * sun(), vec3(0.0)) * vec4(world, 1.0);
}

void main() {
    gl_Position = seen_from_sun(position);
    gl_PointSize = 1.0;
}

//// model-4

#version 460

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 color;
invariant gl_Position;
layout(location = 0) out vec3 out_world;
layout(location = 1) out vec3 out_normal;
layout(location = 2) out vec3 out_paint;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) mat4 view_matrix;
    layout(offset = 64) mat4 projection_matrix;
};

void main() {
    gl_Position = projection_matrix * view_matrix * vec4(position, 1.0);
    out_world = position;
    out_normal = normal;
    out_paint = color;
    gl_PointSize = 1.0;
}

//// model-6

#version 460

layout(location = 0) in vec3 world;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 paint;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) vec3 eye_position;
    layout(offset = 12) float roughness;
    layout(offset = 16) float metal;
    layout(offset = 20) float time;
};

layout(set = 0, binding = 1) uniform sampler2DShadow shadows;

vec3 sun() {
    return normalize(vec3(sin(0.7 + 0.3 * time), 1.3, cos(0.7 + 0.3 * time)));
}

// The :mat4 from a camera's space to clip space, with depth 0 at NEAR and 1 at FAR. ANGLE is the
//   field of view across the shorter side of RESOLUTION.
mat4 perspective_matrix(float angle, vec2 resolution, float near, float far) {
    vec2 scale = min(resolution.x, resolution.y) / resolution / tan(angle / 2.0);
    float depth = far / (near - far);
    return mat4(vec4(scale.x, 0.0, 0.0, 0.0), vec4(0.0, scale.y, 0.0, 0.0),
                vec4(0.0, 0.0, depth, -1.0), vec4(0.0, 0.0, near * depth, 0.0));
}

mat3 camera_axes(vec3 eye, vec3 target) {
    vec3 back = normalize(eye - target);
    vec3 level = vec3(back.z, 0.0, -back.x);
    vec3 right;
    if (dot(level, level) > 1.0e-12) {
        right = normalize(level);
    } else {
        right = vec3(1.0, 0.0, 0.0);
    }
    return mat3(right, cross(back, right), back);
}

// The :mat4 from the world to an upright camera at EYE, which sees TARGET along its -z.
mat4 look_at_matrix(vec3 eye, vec3 target) {
    mat3 turn = transpose(camera_axes(eye, target));
    return mat4(vec4(turn[0], 0.0), vec4(turn[1], 0.0), vec4(turn[2], 0.0),
                vec4(-(turn * eye), 1.0));
}

vec4 seen_from_sun(vec3 world_2) {
    return perspective_matrix(0.3, vec2(1.0), 12.0, 28.0) *
        look_at_matrix(20.0 * sun(), vec3(0.0)) * vec4(world_2, 1.0);
}

int mod_of(int a, int b) {
    uint tmp = uint(max(a, ~a)) + (uint(a) >> 31u);
    uint tmp_2 = uint(max(b, ~b)) + (uint(b) >> 31u);
    bool tmp_3 = (a < 0) != (b < 0);
    uint tmp_4 = tmp / max(tmp_2, 1u);
    int tmp_5 = int(tmp_4 + (tmp - tmp_4 * tmp_2 != 0u && tmp_3 ? 1u : 0u));
    return a - (tmp_3 ? 0 - tmp_5 : tmp_5) * b;
}

int floor_of(int a, int b) {
    uint tmp = uint(max(a, ~a)) + (uint(a) >> 31u);
    uint tmp_2 = uint(max(b, ~b)) + (uint(b) >> 31u);
    bool tmp_3 = (a < 0) != (b < 0);
    uint tmp_4 = tmp / max(tmp_2, 1u);
    int tmp_5 = int(tmp_4 + (tmp - tmp_4 * tmp_2 != 0u && tmp_3 ? 1u : 0u));
    return tmp_3 ? 0 - tmp_5 : tmp_5;
}

// The share of nine places near WORLD that the sun can see.
float sunlight(vec3 world_2) {
    vec4 clip = seen_from_sun(world_2);
    vec3 spot = clip.xyz / clip.w;
    int i = 0;
    float total = 0.0;
    vec2 uv = vec2(0.0);
    while (i < 9) {
        uv = 0.5 + vec2(0.5, -0.5) * spot.xy +
            (vec2(float(mod_of(i, 3)), float(floor_of(i, 3))) - 1.0) / 600.0;
        total += texture(shadows, vec3(uv, spot.z)) / 9.0;
        i++;
    }
    return total;
}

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
    vec3 n = normalize(normal);
    vec3 view = normalize(eye_position - world);
    vec3 halfway = normalize(view + sun());
    float tmp = roughness * roughness;
    float spread = tmp * tmp;
    float tmp_2 = dot(n, halfway);
    float tmp_3 = tmp_2 * tmp_2 * (spread - 1.0) + 1.0;
    float facets = spread / (tmp_3 * tmp_3);
    float tmp_4 = 1.0 - clamp(dot(view, halfway), 0.0, 1.0);
    float tmp_5 = tmp_4 * tmp_4;
    vec3 fresnel = mix(mix(vec3(0.04), paint, metal), vec3(1.0), tmp_4 * (tmp_5 * tmp_5));
    float lit = clamp(dot(n, sun()), 0.0, 1.0) * sunlight(world + 0.04 * n);
    vec3 sky = mix(vec3(0.04), vec3(0.16, 0.22, 0.34), 0.5 + 0.5 * n.y);
    vec3 light = lit * ((1.0 - metal) * paint + 0.1 * facets * fresnel) + paint * sky;
    out_color = vec4(linear_to_srgb(aces_tone_map(light)), 1.0);
}

//// model-7

#version 460

layout(location = 0) in vec3 position;
invariant gl_Position;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float time;
};

// The :mat4 from a camera's space to clip space, with depth 0 at NEAR and 1 at FAR. ANGLE is the
//   field of view across the shorter side of RESOLUTION.
mat4 perspective_matrix(float angle, vec2 resolution, float near, float far) {
    vec2 scale = min(resolution.x, resolution.y) / resolution / tan(angle / 2.0);
    float depth = far / (near - far);
    return mat4(vec4(scale.x, 0.0, 0.0, 0.0), vec4(0.0, scale.y, 0.0, 0.0),
                vec4(0.0, 0.0, depth, -1.0), vec4(0.0, 0.0, near * depth, 0.0));
}

vec3 sun() {
    return normalize(vec3(sin(0.7 + 0.3 * time), 1.3, cos(0.7 + 0.3 * time)));
}

mat3 camera_axes(vec3 eye, vec3 target) {
    vec3 back = normalize(eye - target);
    vec3 level = vec3(back.z, 0.0, -back.x);
    vec3 right;
    if (dot(level, level) > 1.0e-12) {
        right = normalize(level);
    } else {
        right = vec3(1.0, 0.0, 0.0);
    }
    return mat3(right, cross(back, right), back);
}

// The :mat4 from the world to an upright camera at EYE, which sees TARGET along its -z.
mat4 look_at_matrix(vec3 eye, vec3 target) {
    mat3 turn = transpose(camera_axes(eye, target));
    return mat4(vec4(turn[0], 0.0), vec4(turn[1], 0.0), vec4(turn[2], 0.0),
                vec4(-(turn * eye), 1.0));
}

vec4 seen_from_sun(vec3 world) {
    return perspective_matrix(0.3, vec2(1.0), 12.0, 28.0) *
        look_at_matrix(20.0 * sun(), vec3(0.0)) * vec4(world, 1.0);
}

void main() {
    gl_Position = seen_from_sun(position);
    gl_PointSize = 1.0;
}

//// model-8

#version 460

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 color;
invariant gl_Position;
layout(location = 0) out vec3 out_world;
layout(location = 1) out vec3 out_normal;
layout(location = 2) out vec3 out_paint;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) mat4 view_matrix;
    layout(offset = 64) mat4 projection_matrix;
};

void main() {
    gl_Position = projection_matrix * view_matrix * vec4(position, 1.0);
    out_world = position;
    out_normal = normal;
    out_paint = color;
    gl_PointSize = 1.0;
}

#version 460

layout(location = 0) in vec3 world;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 paint;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 128) vec3 eye_position;
    layout(offset = 140) float roughness;
    layout(offset = 144) float metal;
    layout(offset = 148) float time;
};

layout(set = 0, binding = 1) uniform sampler2DShadow shadows;

vec3 sun() {
    return normalize(vec3(sin(0.7 + 0.3 * time), 1.3, cos(0.7 + 0.3 * time)));
}

// The :mat4 from a camera's space to clip space, with depth 0 at NEAR and 1 at FAR. ANGLE is the
//   field of view across the shorter side of RESOLUTION.
mat4 perspective_matrix(float angle, vec2 resolution, float near, float far) {
    vec2 scale = min(resolution.x, resolution.y) / resolution / tan(angle / 2.0);
    float depth = far / (near - far);
    return mat4(vec4(scale.x, 0.0, 0.0, 0.0), vec4(0.0, scale.y, 0.0, 0.0),
                vec4(0.0, 0.0, depth, -1.0), vec4(0.0, 0.0, near * depth, 0.0));
}

mat3 camera_axes(vec3 eye, vec3 target) {
    vec3 back = normalize(eye - target);
    vec3 level = vec3(back.z, 0.0, -back.x);
    vec3 right;
    if (dot(level, level) > 1.0e-12) {
        right = normalize(level);
    } else {
        right = vec3(1.0, 0.0, 0.0);
    }
    return mat3(right, cross(back, right), back);
}

// The :mat4 from the world to an upright camera at EYE, which sees TARGET along its -z.
mat4 look_at_matrix(vec3 eye, vec3 target) {
    mat3 turn = transpose(camera_axes(eye, target));
    return mat4(vec4(turn[0], 0.0), vec4(turn[1], 0.0), vec4(turn[2], 0.0),
                vec4(-(turn * eye), 1.0));
}

vec4 seen_from_sun(vec3 world_2) {
    return perspective_matrix(0.3, vec2(1.0), 12.0, 28.0) *
        look_at_matrix(20.0 * sun(), vec3(0.0)) * vec4(world_2, 1.0);
}

int mod_of(int a, int b) {
    uint tmp = uint(max(a, ~a)) + (uint(a) >> 31u);
    uint tmp_2 = uint(max(b, ~b)) + (uint(b) >> 31u);
    bool tmp_3 = (a < 0) != (b < 0);
    uint tmp_4 = tmp / max(tmp_2, 1u);
    int tmp_5 = int(tmp_4 + (tmp - tmp_4 * tmp_2 != 0u && tmp_3 ? 1u : 0u));
    return a - (tmp_3 ? 0 - tmp_5 : tmp_5) * b;
}

int floor_of(int a, int b) {
    uint tmp = uint(max(a, ~a)) + (uint(a) >> 31u);
    uint tmp_2 = uint(max(b, ~b)) + (uint(b) >> 31u);
    bool tmp_3 = (a < 0) != (b < 0);
    uint tmp_4 = tmp / max(tmp_2, 1u);
    int tmp_5 = int(tmp_4 + (tmp - tmp_4 * tmp_2 != 0u && tmp_3 ? 1u : 0u));
    return tmp_3 ? 0 - tmp_5 : tmp_5;
}

// The share of nine places near WORLD that the sun can see.
float sunlight(vec3 world_2) {
    vec4 clip = seen_from_sun(world_2);
    vec3 spot = clip.xyz / clip.w;
    int i = 0;
    float total = 0.0;
    vec2 uv = vec2(0.0);
    while (i < 9) {
        uv = 0.5 + vec2(0.5, -0.5) * spot.xy +
            (vec2(float(mod_of(i, 3)), float(floor_of(i, 3))) - 1.0) / 600.0;
        total += texture(shadows, vec3(uv, spot.z)) / 9.0;
        i++;
    }
    return total;
}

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
    vec3 n = normalize(normal);
    vec3 view = normalize(eye_position - world);
    vec3 halfway = normalize(view + sun());
    float tmp = roughness * roughness;
    float spread = tmp * tmp;
    float tmp_2 = dot(n, halfway);
    float tmp_3 = tmp_2 * tmp_2 * (spread - 1.0) + 1.0;
    float facets = spread / (tmp_3 * tmp_3);
    float tmp_4 = 1.0 - clamp(dot(view, halfway), 0.0, 1.0);
    float tmp_5 = tmp_4 * tmp_4;
    vec3 fresnel = mix(mix(vec3(0.04), paint, metal), vec3(1.0), tmp_4 * (tmp_5 * tmp_5));
    float lit = clamp(dot(n, sun()), 0.0, 1.0) * sunlight(world + 0.04 * n);
    vec3 sky = mix(vec3(0.04), vec3(0.16, 0.22, 0.34), 0.5 + 0.5 * n.y);
    vec3 light = lit * ((1.0 - metal) * paint + 0.1 * facets * fresnel) + paint * sky;
    out_color = vec4(linear_to_srgb(aces_tone_map(light)), 1.0);
}

