//// terrain-4

#version 460

invariant gl_Position;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float time;
};

int floor_of(int a, int b) {
    uint tmp = uint(max(a, ~a)) + (uint(a) >> 31u);
    uint tmp_2 = uint(max(b, ~b)) + (uint(b) >> 31u);
    bool tmp_3 = (a < 0) != (b < 0);
    uint tmp_4 = tmp / max(tmp_2, 1u);
    int tmp_5 = int(tmp_4 + (tmp - tmp_4 * tmp_2 != 0u && tmp_3 ? 1u : 0u));
    return tmp_3 ? 0 - tmp_5 : tmp_5;
}

int mod_of(int a, int b) {
    uint tmp = uint(max(a, ~a)) + (uint(a) >> 31u);
    uint tmp_2 = uint(max(b, ~b)) + (uint(b) >> 31u);
    bool tmp_3 = (a < 0) != (b < 0);
    uint tmp_4 = tmp / max(tmp_2, 1u);
    int tmp_5 = int(tmp_4 + (tmp - tmp_4 * tmp_2 != 0u && tmp_3 ? 1u : 0u));
    return a - (tmp_3 ? 0 - tmp_5 : tmp_5) * b;
}

vec3 eye() {
    return vec3(0.6, 1.8, -(0.5 * time));
}

// Each instance is a square of ground, one of 32 by 32 that keep ahead of the eye.
void main() {
    int tmp = floor_of(gl_InstanceIndex, 32);
    int row = tmp;
    int column = gl_InstanceIndex - tmp * 32;
    gl_Position = vec4(float(column + mod_of(gl_VertexIndex, 2) + -16), 0.0,
                       floor(eye().z) - float(row) - float(floor_of(gl_VertexIndex, 2)), 1.0);
    gl_PointSize = 1.0;
}

//// terrain-8

#version 460

layout(location = 0) in vec3 place;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float wires;
    layout(offset = 4) float time;
};

ivec2 to_int(vec2 a) {
    return mix(ivec2(clamp(a, vec2(-2.1474836e9), vec2(2.1474835e9))), ivec2(2147483647),
               greaterThan(a, vec2(2.1474835e9)));
}

vec3 fade(vec3 amount) {
    return amount * amount * amount * (10.0 + amount * (6.0 * amount - 15.0));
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

float corner_slope(ivec3 cell, vec3 offset) {
    return dot(2.0 * cell_fractions(cell) - 1.0, offset);
}

float blend_square(ivec3 cell, vec3 offset) {
    vec3 weight = fade(offset);
    return mix(mix(corner_slope(cell, offset),
                   corner_slope(cell + ivec3(1, 0, 0), offset - vec3(1.0, 0.0, 0.0)), weight.x),
               mix(corner_slope(cell + ivec3(0, 1, 0), offset - vec3(0.0, 1.0, 0.0)),
                   corner_slope(cell + ivec3(1, 1, 0), offset - vec3(1.0, 1.0, 0.0)), weight.x),
               weight.y);
}

// Smooth noise between -1 and 1, which is zero with a random slope at each whole point.
float gradient_noise_2d(vec2 point) {
    return blend_square(ivec3(to_int(floor(point)), 0), vec3(fract(point), 0.0));
}

float smooth_step(float a, float b, float c) {
    float tmp = clamp((c - a) / (b - a), 0.0, 1.0);
    return tmp * tmp * (3.0 - 2.0 * tmp);
}

float height(vec2 ground, int octaves) {
    vec2 point = 0.2 * ground;
    int octaves_2 = octaves;
    vec2 p = point;
    float sum = 1.0 - 2.2 * abs(gradient_noise_2d(p));
    float weight = 1.0;
    int tmp = octaves_2 - 1;
    for (int tmp_2 = 0; tmp_2 < tmp; tmp_2++) {
        point = 2.0 * point + 17.375;
        weight = 0.5 * weight;
        vec2 p_2 = point;
        sum += weight * (1.0 - 2.2 * abs(gradient_noise_2d(p_2)));
    }
    float ridges = sum / (2.0 - weight);
    float valley = smooth_step(-1.5, 4.5, abs(ground.x + sin(0.35 * ground.y)));
    return 4.0 * ridges * ridges * valley - 0.75;
}

// As STEP, but the share of this pixel in which VALUE is above EDGE. It takes a derivative, so it
//   needs a fragment shader and uniform control flow.
float antialiased_step(float edge, float value) {
    float above = value - edge;
    float pixel = length(vec2(dFdx(above), dFdy(above)));
    if (pixel > 0.0) {
        return clamp(0.5 + above / pixel, 0.0, 1.0);
    }
    return step(0.0, above);
}

vec2 line_up_to(vec2 place_2, float width) {
    return width * floor(place_2) + min(fract(place_2), vec2(width));
}

// The share of this pixel that is on lines of WIDTH through the whole coordinates of POINT. Lines
//   too fine to see fade to their mean. It takes derivatives, so it needs a fragment shader and
//   uniform control flow.
float antialiased_grid(vec2 point, float width) {
    vec2 pixel = max(fwidth(point), vec2(0.0001));
    vec2 start = fract(point + 0.5 * (width - pixel));
    vec2 lines = (line_up_to(start + pixel, width) - line_up_to(start, width)) / pixel;
    return clamp(lines.x + lines.y - lines.x * lines.y, 0.0, 1.0);
}

vec3 eye() {
    return vec3(0.6, 1.8, -(0.5 * time));
}

// LIGHT encoded for a file or a screen.
vec3 linear_to_srgb(vec3 light) {
    vec3 light_2 = light;
    return mix(1.055 * pow(max(light_2, vec3(0.0031308)), vec3(1.0 / 2.4)) - 0.055, light_2 * 12.92,
               lessThanEqual(light_2, vec3(0.0031308)));
}

void main() {
    vec2 ground = place.xz;
    float here = height(ground, 7);
    vec3 normal = normalize(vec3(here - height(ground + vec2(0.01, 0.0), 7), 0.01,
                                 here - height(ground + vec2(0.0, 0.01), 7)));
    vec3 cover = mix(vec3(0.04, 0.1, 0.03), vec3(0.9), smooth_step(0.8, 1.1, here));
    vec3 paint = mix(vec3(0.13, 0.09, 0.08), cover, smooth_step(0.45, 0.7, normal.y + 0.12 * here));
    vec3 lit = vec3(2.4, 1.4, 0.8) * clamp(dot(normal, vec3(0.85, 0.4, -0.3)), 0.0, 1.0) +
        vec3(0.1, 0.17, 0.34) * normal.y;
    vec3 water = mix(vec3(0.04, 0.3, 0.3), vec3(0.01, 0.08, 0.16), clamp(-4.0 * here, 0.0, 1.0));
    vec3 light = mix(water, paint * lit, antialiased_step(0.0, here)) +
        wires * antialiased_grid(ground, 0.02);
    out_color = vec4(linear_to_srgb(mix(light, vec3(0.8, 0.52, 0.42),
                                        smooth_step(3.0, 31.0, distance(place, eye())))), 1.0);
}

//// terrain-9

#version 460

invariant gl_Position;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float time;
};

int floor_of(int a, int b) {
    uint tmp = uint(max(a, ~a)) + (uint(a) >> 31u);
    uint tmp_2 = uint(max(b, ~b)) + (uint(b) >> 31u);
    bool tmp_3 = (a < 0) != (b < 0);
    uint tmp_4 = tmp / max(tmp_2, 1u);
    int tmp_5 = int(tmp_4 + (tmp - tmp_4 * tmp_2 != 0u && tmp_3 ? 1u : 0u));
    return tmp_3 ? 0 - tmp_5 : tmp_5;
}

int mod_of(int a, int b) {
    uint tmp = uint(max(a, ~a)) + (uint(a) >> 31u);
    uint tmp_2 = uint(max(b, ~b)) + (uint(b) >> 31u);
    bool tmp_3 = (a < 0) != (b < 0);
    uint tmp_4 = tmp / max(tmp_2, 1u);
    int tmp_5 = int(tmp_4 + (tmp - tmp_4 * tmp_2 != 0u && tmp_3 ? 1u : 0u));
    return a - (tmp_3 ? 0 - tmp_5 : tmp_5) * b;
}

vec3 eye() {
    return vec3(0.6, 1.8, -(0.5 * time));
}

// Each instance is a square of ground, one of 32 by 32 that keep ahead of the eye.
void main() {
    int tmp = floor_of(gl_InstanceIndex, 32);
    int row = tmp;
    int column = gl_InstanceIndex - tmp * 32;
    gl_Position = vec4(float(column + mod_of(gl_VertexIndex, 2) + -16), 0.0,
                       floor(eye().z) - float(row) - float(floor_of(gl_VertexIndex, 2)), 1.0);
}

#version 460

layout(vertices = 4) out;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float time;
};

vec3 eye() {
    return vec3(0.6, 1.8, -(0.5 * time));
}

void main() {
    int a = 0;
    int b = 2;
    vec3 middle = mix(gl_in[min(uint(a), 3u)].gl_Position, gl_in[min(uint(b), 3u)].gl_Position,
                      0.5).xyz;
    int a_2 = 0;
    int b_2 = 1;
    vec3 middle_2 = mix(gl_in[min(uint(a_2), 3u)].gl_Position,
                        gl_in[min(uint(b_2), 3u)].gl_Position, 0.5).xyz;
    int a_3 = 1;
    int b_3 = 3;
    vec3 middle_3 = mix(gl_in[min(uint(a_3), 3u)].gl_Position,
                        gl_in[min(uint(b_3), 3u)].gl_Position, 0.5).xyz;
    int a_4 = 2;
    int b_4 = 3;
    vec3 middle_4 = mix(gl_in[min(uint(a_4), 3u)].gl_Position,
                        gl_in[min(uint(b_4), 3u)].gl_Position, 0.5).xyz;
    vec4 tmp = vec4(clamp(110.0 / distance(middle, eye()), 2.0, 32.0),
                    clamp(110.0 / distance(middle_2, eye()), 2.0, 32.0),
                    clamp(110.0 / distance(middle_3, eye()), 2.0, 32.0),
                    clamp(110.0 / distance(middle_4, eye()), 2.0, 32.0));
    int a_5 = 0;
    int b_5 = 3;
    vec3 middle_5 = mix(gl_in[min(uint(a_5), 3u)].gl_Position,
                        gl_in[min(uint(b_5), 3u)].gl_Position, 0.5).xyz;
    vec2 tmp_2 = vec2(clamp(110.0 / distance(middle_5, eye()), 2.0, 32.0));
    gl_TessLevelOuter[0] = tmp.x;
    gl_TessLevelOuter[1] = tmp.y;
    gl_TessLevelOuter[2] = tmp.z;
    gl_TessLevelOuter[3] = tmp.w;
    gl_TessLevelInner[0] = tmp_2.x;
    gl_TessLevelInner[1] = tmp_2.y;
    gl_out[gl_InvocationID].gl_Position = gl_in[min(uint(gl_InvocationID), 3u)].gl_Position;
}

#version 460

layout(quads, fractional_even_spacing, ccw) in;

invariant gl_Position;
layout(location = 0) out vec3 out_place;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float time;
    layout(offset = 8) vec2 resolution;
};

ivec2 to_int(vec2 a) {
    return mix(ivec2(clamp(a, vec2(-2.1474836e9), vec2(2.1474835e9))), ivec2(2147483647),
               greaterThan(a, vec2(2.1474835e9)));
}

vec3 fade(vec3 amount) {
    return amount * amount * amount * (10.0 + amount * (6.0 * amount - 15.0));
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

float corner_slope(ivec3 cell, vec3 offset) {
    return dot(2.0 * cell_fractions(cell) - 1.0, offset);
}

float blend_square(ivec3 cell, vec3 offset) {
    vec3 weight = fade(offset);
    return mix(mix(corner_slope(cell, offset),
                   corner_slope(cell + ivec3(1, 0, 0), offset - vec3(1.0, 0.0, 0.0)), weight.x),
               mix(corner_slope(cell + ivec3(0, 1, 0), offset - vec3(0.0, 1.0, 0.0)),
                   corner_slope(cell + ivec3(1, 1, 0), offset - vec3(1.0, 1.0, 0.0)), weight.x),
               weight.y);
}

// Smooth noise between -1 and 1, which is zero with a random slope at each whole point.
float gradient_noise_2d(vec2 point) {
    return blend_square(ivec3(to_int(floor(point)), 0), vec3(fract(point), 0.0));
}

float smooth_step(float a, float b, float c) {
    float tmp = clamp((c - a) / (b - a), 0.0, 1.0);
    return tmp * tmp * (3.0 - 2.0 * tmp);
}

float height(vec2 ground, int octaves) {
    vec2 point = 0.2 * ground;
    int octaves_2 = octaves;
    vec2 p = point;
    float sum = 1.0 - 2.2 * abs(gradient_noise_2d(p));
    float weight = 1.0;
    int tmp = octaves_2 - 1;
    for (int tmp_2 = 0; tmp_2 < tmp; tmp_2++) {
        point = 2.0 * point + 17.375;
        weight = 0.5 * weight;
        vec2 p_2 = point;
        sum += weight * (1.0 - 2.2 * abs(gradient_noise_2d(p_2)));
    }
    float ridges = sum / (2.0 - weight);
    float valley = smooth_step(-1.5, 4.5, abs(ground.x + sin(0.35 * ground.y)));
    return 4.0 * ridges * ridges * valley - 0.75;
}

// The :mat4 from a camera's space to clip space, with depth 0 at NEAR and 1 at FAR. ANGLE is the
//   field of view across the shorter side of RESOLUTION.
mat4 perspective_matrix(float angle, vec2 resolution_2, float near, float far) {
    vec2 scale = min(resolution_2.x, resolution_2.y) / resolution_2 / tan(angle / 2.0);
    float depth = far / (near - far);
    return mat4(vec4(scale.x, 0.0, 0.0, 0.0), vec4(0.0, scale.y, 0.0, 0.0),
                vec4(0.0, 0.0, depth, -1.0), vec4(0.0, 0.0, near * depth, 0.0));
}

vec3 eye() {
    return vec3(0.6, 1.8, -(0.5 * time));
}

mat3 camera_axes(vec3 eye_2, vec3 target) {
    vec3 back = normalize(eye_2 - target);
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
mat4 look_at_matrix(vec3 eye_2, vec3 target) {
    mat3 turn = transpose(camera_axes(eye_2, target));
    return mat4(vec4(turn[0], 0.0), vec4(turn[1], 0.0), vec4(turn[2], 0.0),
                vec4(-(turn * eye_2), 1.0));
}

void main() {
    vec2 ground = mix(gl_in[0].gl_Position.xz, gl_in[3].gl_Position.xz, gl_TessCoord.xy);
    vec3 place = vec3(ground.x, max(height(ground, 5), 0.0), ground.y);
    gl_Position = perspective_matrix(0.85, resolution, 0.1, 50.0) *
        look_at_matrix(eye(), eye() + vec3(0.0, -0.14, -1.0)) * vec4(place, 1.0);
    out_place = place;
}

#version 460

layout(location = 0) in vec3 place;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float time;
    layout(offset = 16) float wires;
};

ivec2 to_int(vec2 a) {
    return mix(ivec2(clamp(a, vec2(-2.1474836e9), vec2(2.1474835e9))), ivec2(2147483647),
               greaterThan(a, vec2(2.1474835e9)));
}

vec3 fade(vec3 amount) {
    return amount * amount * amount * (10.0 + amount * (6.0 * amount - 15.0));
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

float corner_slope(ivec3 cell, vec3 offset) {
    return dot(2.0 * cell_fractions(cell) - 1.0, offset);
}

float blend_square(ivec3 cell, vec3 offset) {
    vec3 weight = fade(offset);
    return mix(mix(corner_slope(cell, offset),
                   corner_slope(cell + ivec3(1, 0, 0), offset - vec3(1.0, 0.0, 0.0)), weight.x),
               mix(corner_slope(cell + ivec3(0, 1, 0), offset - vec3(0.0, 1.0, 0.0)),
                   corner_slope(cell + ivec3(1, 1, 0), offset - vec3(1.0, 1.0, 0.0)), weight.x),
               weight.y);
}

// Smooth noise between -1 and 1, which is zero with a random slope at each whole point.
float gradient_noise_2d(vec2 point) {
    return blend_square(ivec3(to_int(floor(point)), 0), vec3(fract(point), 0.0));
}

float smooth_step(float a, float b, float c) {
    float tmp = clamp((c - a) / (b - a), 0.0, 1.0);
    return tmp * tmp * (3.0 - 2.0 * tmp);
}

float height(vec2 ground, int octaves) {
    vec2 point = 0.2 * ground;
    int octaves_2 = octaves;
    vec2 p = point;
    float sum = 1.0 - 2.2 * abs(gradient_noise_2d(p));
    float weight = 1.0;
    int tmp = octaves_2 - 1;
    for (int tmp_2 = 0; tmp_2 < tmp; tmp_2++) {
        point = 2.0 * point + 17.375;
        weight = 0.5 * weight;
        vec2 p_2 = point;
        sum += weight * (1.0 - 2.2 * abs(gradient_noise_2d(p_2)));
    }
    float ridges = sum / (2.0 - weight);
    float valley = smooth_step(-1.5, 4.5, abs(ground.x + sin(0.35 * ground.y)));
    return 4.0 * ridges * ridges * valley - 0.75;
}

// As STEP, but the share of this pixel in which VALUE is above EDGE. It takes a derivative, so it
//   needs a fragment shader and uniform control flow.
float antialiased_step(float edge, float value) {
    float above = value - edge;
    float pixel = length(vec2(dFdx(above), dFdy(above)));
    if (pixel > 0.0) {
        return clamp(0.5 + above / pixel, 0.0, 1.0);
    }
    return step(0.0, above);
}

vec2 line_up_to(vec2 place_2, float width) {
    return width * floor(place_2) + min(fract(place_2), vec2(width));
}

// The share of this pixel that is on lines of WIDTH through the whole coordinates of POINT. Lines
//   too fine to see fade to their mean. It takes derivatives, so it needs a fragment shader and
//   uniform control flow.
float antialiased_grid(vec2 point, float width) {
    vec2 pixel = max(fwidth(point), vec2(0.0001));
    vec2 start = fract(point + 0.5 * (width - pixel));
    vec2 lines = (line_up_to(start + pixel, width) - line_up_to(start, width)) / pixel;
    return clamp(lines.x + lines.y - lines.x * lines.y, 0.0, 1.0);
}

vec3 eye() {
    return vec3(0.6, 1.8, -(0.5 * time));
}

// LIGHT encoded for a file or a screen.
vec3 linear_to_srgb(vec3 light) {
    vec3 light_2 = light;
    return mix(1.055 * pow(max(light_2, vec3(0.0031308)), vec3(1.0 / 2.4)) - 0.055, light_2 * 12.92,
               lessThanEqual(light_2, vec3(0.0031308)));
}

void main() {
    vec2 ground = place.xz;
    float here = height(ground, 7);
    vec3 normal = normalize(vec3(here - height(ground + vec2(0.01, 0.0), 7), 0.01,
                                 here - height(ground + vec2(0.0, 0.01), 7)));
    vec3 cover = mix(vec3(0.04, 0.1, 0.03), vec3(0.9), smooth_step(0.8, 1.1, here));
    vec3 paint = mix(vec3(0.13, 0.09, 0.08), cover, smooth_step(0.45, 0.7, normal.y + 0.12 * here));
    vec3 lit = vec3(2.4, 1.4, 0.8) * clamp(dot(normal, vec3(0.85, 0.4, -0.3)), 0.0, 1.0) +
        vec3(0.1, 0.17, 0.34) * normal.y;
    vec3 water = mix(vec3(0.04, 0.3, 0.3), vec3(0.01, 0.08, 0.16), clamp(-4.0 * here, 0.0, 1.0));
    vec3 light = mix(water, paint * lit, antialiased_step(0.0, here)) +
        wires * antialiased_grid(ground, 0.02);
    out_color = vec4(linear_to_srgb(mix(light, vec3(0.8, 0.52, 0.42),
                                        smooth_step(3.0, 31.0, distance(place, eye())))), 1.0);
}

//// terrain-10

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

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

void main() {
    out_color = vec4(linear_to_srgb(mix(vec3(0.8, 0.52, 0.42), vec3(0.1, 0.2, 0.45),
                                        smooth_step(0.3, -0.15, uv.y))), 1.0);
}

