//// mesh-2

#version 460

layout(location = 0) in vec2 place;
invariant gl_Position;
layout(location = 0) out vec3 out_seen;
layout(location = 1) out vec3 out_normal;
layout(location = 2) out vec2 out_uv;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) vec2 resolution;
    layout(offset = 8) float time;
};

vec3 knot(float turn) {
    float angle = 2.0 * 3.1415927 * turn;
    return vec3((2.0 + cos(3.0 * angle)) * vec2(sin(2.0 * angle), cos(2.0 * angle)),
                1.2 * sin(3.0 * angle));
}

// The :mat3 that turns by ANGLE, counter-clockwise as seen from the tip of AXIS.
mat3 rotation_3d(vec3 axis, float angle) {
    vec3 unit = normalize(axis);
    float cosine = cos(angle);
    vec3 along = (1.0 - cosine) * unit;
    vec3 round_ = sin(angle) * unit;
    return mat3(unit.x * along + vec3(cosine, round_.z, -round_.y),
                unit.y * along + vec3(-round_.z, cosine, round_.x),
                unit.z * along + vec3(round_.y, -round_.x, cosine));
}

// The :mat4 from a camera's space to clip space, with depth 0 at NEAR and 1 at FAR. ANGLE is the
//   field of view across the shorter side of RESOLUTION.
mat4 perspective_matrix(float angle, vec2 resolution_2, float near, float far) {
    vec2 scale = min(resolution_2.x, resolution_2.y) / resolution_2 / tan(angle / 2.0);
    float depth = far / (near - far);
    return mat4(vec4(scale.x, 0.0, 0.0, 0.0), vec4(0.0, scale.y, 0.0, 0.0),
                vec4(0.0, 0.0, depth, -1.0), vec4(0.0, 0.0, near * depth, 0.0));
}

// Bends a sheet into a tube: PLACE's x runs along the knot, and its y round it.
void main() {
    vec3 centre = knot(place.x);
    vec3 ahead = normalize(knot(place.x + 0.005) - knot(place.x - 0.005));
    vec3 outwards = rotation_3d(ahead, 2.0 * 3.1415927 * place.y) *
        normalize(cross(ahead, vec3(0.0, 0.0, 1.0)));
    mat3 spin = rotation_3d(vec3(0.5, 1.0, 0.2), 0.45 + 0.4 * time);
    vec3 seen = spin * (centre + 0.68 * outwards) + vec3(0.0, -0.1, -13.0);
    gl_Position = perspective_matrix(0.62, resolution, 1.0, 30.0) * vec4(seen, 1.0);
    out_seen = seen;
    out_normal = spin * outwards;
    out_uv = place * vec2(30.0, 5.0);
    gl_PointSize = 1.0;
}

//// mesh-3

#version 460

layout(location = 0) in vec3 seen;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0) uniform sampler2D tile;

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
    vec3 normal_2 = normalize(normal);
    vec3 mirrored = reflect(normalize(seen), normal_2);
    vec3 lamp = normalize(vec3(-0.5, 0.75, 0.5));
    vec3 lit = vec3(1.15, 1.05, 0.9) * clamp(dot(normal_2, lamp), 0.0, 1.0) +
        vec3(0.03, 0.045, 0.09);
    float tmp = clamp(dot(mirrored, lamp), 0.0, 1.0);
    float tmp_2 = tmp * tmp;
    float tmp_3 = tmp_2 * tmp_2;
    float tmp_4 = tmp_3 * tmp_3;
    float tmp_5 = tmp_4 * tmp_4;
    float tmp_6 = tmp_5 * tmp_5;
    float shine = 1.5 * (tmp_5 * (tmp_6 * tmp_6));
    float tmp_7 = clamp(dot(mirrored, vec3(0.6, -0.4, -0.7)), 0.0, 1.0);
    float tmp_8 = tmp_7 * tmp_7;
    vec3 rim = vec3(0.1, 0.25, 0.5) * (tmp_8 * tmp_8);
    vec3 paint = texture(tile, uv).xyz;
    out_color = vec4(linear_to_srgb(aces_tone_map(paint * lit + shine + rim)), 1.0);
}

//// mesh-4

#version 460

layout(location = 0) in vec2 place;
invariant gl_Position;
layout(location = 0) out vec3 out_seen;
layout(location = 1) out vec3 out_normal;
layout(location = 2) out vec2 out_uv;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) vec2 resolution;
    layout(offset = 8) float time;
};

vec3 knot(float turn) {
    float angle = 2.0 * 3.1415927 * turn;
    return vec3((2.0 + cos(3.0 * angle)) * vec2(sin(2.0 * angle), cos(2.0 * angle)),
                1.2 * sin(3.0 * angle));
}

// The :mat3 that turns by ANGLE, counter-clockwise as seen from the tip of AXIS.
mat3 rotation_3d(vec3 axis, float angle) {
    vec3 unit = normalize(axis);
    float cosine = cos(angle);
    vec3 along = (1.0 - cosine) * unit;
    vec3 round_ = sin(angle) * unit;
    return mat3(unit.x * along + vec3(cosine, round_.z, -round_.y),
                unit.y * along + vec3(-round_.z, cosine, round_.x),
                unit.z * along + vec3(round_.y, -round_.x, cosine));
}

// The :mat4 from a camera's space to clip space, with depth 0 at NEAR and 1 at FAR. ANGLE is the
//   field of view across the shorter side of RESOLUTION.
mat4 perspective_matrix(float angle, vec2 resolution_2, float near, float far) {
    vec2 scale = min(resolution_2.x, resolution_2.y) / resolution_2 / tan(angle / 2.0);
    float depth = far / (near - far);
    return mat4(vec4(scale.x, 0.0, 0.0, 0.0), vec4(0.0, scale.y, 0.0, 0.0),
                vec4(0.0, 0.0, depth, -1.0), vec4(0.0, 0.0, near * depth, 0.0));
}

// Bends a sheet into a tube: PLACE's x runs along the knot, and its y round it.
void main() {
    vec3 centre = knot(place.x);
    vec3 ahead = normalize(knot(place.x + 0.005) - knot(place.x - 0.005));
    vec3 outwards = rotation_3d(ahead, 2.0 * 3.1415927 * place.y) *
        normalize(cross(ahead, vec3(0.0, 0.0, 1.0)));
    mat3 spin = rotation_3d(vec3(0.5, 1.0, 0.2), 0.45 + 0.4 * time);
    vec3 seen = spin * (centre + 0.68 * outwards) + vec3(0.0, -0.1, -13.0);
    gl_Position = perspective_matrix(0.62, resolution, 1.0, 30.0) * vec4(seen, 1.0);
    out_seen = seen;
    out_normal = spin * outwards;
    out_uv = place * vec2(30.0, 5.0);
    gl_PointSize = 1.0;
}

#version 460

layout(location = 0) in vec3 seen;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 1) uniform sampler2D tile;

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
    vec3 normal_2 = normalize(normal);
    vec3 mirrored = reflect(normalize(seen), normal_2);
    vec3 lamp = normalize(vec3(-0.5, 0.75, 0.5));
    vec3 lit = vec3(1.15, 1.05, 0.9) * clamp(dot(normal_2, lamp), 0.0, 1.0) +
        vec3(0.03, 0.045, 0.09);
    float tmp = clamp(dot(mirrored, lamp), 0.0, 1.0);
    float tmp_2 = tmp * tmp;
    float tmp_3 = tmp_2 * tmp_2;
    float tmp_4 = tmp_3 * tmp_3;
    float tmp_5 = tmp_4 * tmp_4;
    float tmp_6 = tmp_5 * tmp_5;
    float shine = 1.5 * (tmp_5 * (tmp_6 * tmp_6));
    float tmp_7 = clamp(dot(mirrored, vec3(0.6, -0.4, -0.7)), 0.0, 1.0);
    float tmp_8 = tmp_7 * tmp_7;
    vec3 rim = vec3(0.1, 0.25, 0.5) * (tmp_8 * tmp_8);
    vec3 paint = texture(tile, uv).xyz;
    out_color = vec4(linear_to_srgb(aces_tone_map(paint * lit + shine + rim)), 1.0);
}

