//// bloom-2

#version 460

struct Values {
    float v0;
    bool v1;
};

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) vec3 eye_position;
    layout(offset = 16) vec3 glow;
    layout(offset = 32) mat4 view_matrix;
    layout(offset = 96) mat4 projection_matrix;
    layout(offset = 160) float time;
};

// The unit direction in which the supplied camera, at EYE-POSITION, sees UV of its picture.
vec3 camera_ray(vec2 uv_2) {
    vec2 focal_lengths = vec2(projection_matrix[0].x, projection_matrix[1].y);
    return normalize((vec4((uv_2 - 0.5) * vec2(2.0, -2.0) / focal_lengths, -1.0, 0.0) *
                      view_matrix).xyz);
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

// The signed distance to a tube that circles the y axis at RADIUS.
float torus_distance(vec3 point, float radius, float tube_radius) {
    return length(vec2(length(point.xz) - radius, point.y)) - tube_radius;
}

// POINT measured from the nearest multiple of PERIOD, so that one shape tiles all of space.
// It does not repeat along an axis whose period is 0.
vec3 repeated_point(vec3 point, vec3 period) {
    return point - period * roundEven(point / mix(period, vec3(1.0), equal(period, vec3(0.0))));
}

// The signed distance to the box from -HALF-SIZE to HALF-SIZE.
float box_distance(vec3 point, vec3 half_size) {
    vec3 beyond = abs(point) - half_size;
    return length(max(beyond, vec3(0.0))) + min(max(max(beyond.x, beyond.y), beyond.z), 0.0);
}

float field(vec3 p) {
    return min(min(p.y,
                   torus_distance(rotation_3d(vec3(1.0, 0.0, 0.3), 1.0 + time) *
                                  (p - vec3(0.0, 1.2, 0.0)), 0.8, 0.05)),
               box_distance(repeated_point(p - vec3(1.5, 0.0, 1.5), vec3(3.0, 0.0, 3.0)),
                            vec3(0.25, 1.0, 0.25)));
}

// How far a ray from ORIGIN goes along the unit DIRECTION before FIELD's surface, and whether it
//   meets one. A ray that does not gives LIMIT. One that is still creeping along a surface after
// 200
//   steps has met it.
Values march_field(vec3 origin, vec3 direction, float limit) {
    float travelled = 0.0;
    for (int tmp = 0; tmp < 200; tmp++) {
        float clearance = field(origin + travelled * direction);
        travelled += clearance;
        if (clearance < 0.0002 * (1.0 + travelled) || travelled >= limit) {
            break;
        }
    }
    return Values(min(max(travelled, 0.0), limit), travelled < limit);
}

// The unit direction in which FIELD grows at POINT, from four samples round it.
vec3 field_normal(vec3 point) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        int tmp;
        if (i == 3) {
            tmp = 1;
        } else {
            tmp = -1;
        }
        vec3 corner = mix(vec3(float(tmp)), vec3(1.0), equal(ivec3(0, 1, 2), ivec3(i)));
        sum += corner * field(point + 0.001 * corner);
    }
    return normalize(sum);
}

void main() {
    vec3 p = eye_position + camera_ray(uv) * march_field(eye_position, camera_ray(uv), 30.0).v0;
    vec3 to = vec3(0.0, 1.2, 0.0) - p;
    float lit = clamp(dot(field_normal(p), normalize(to)), 0.0, 1.0) / dot(to, to);
    float tmp;
    if (length(to) < 0.9) {
        tmp = 20.0;
    } else {
        tmp = 2.0 * lit;
    }
    out_color = vec4(glow * tmp, 1.0);
}

//// bloom-4

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0) uniform sampler2D source;

vec4 blurred(vec2 uv_2) {
    vec2 tmp[4] = vec2[4](vec2(-1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0));
    int tmp_2 = 0;
    vec2 corner = vec2(0.0);
    vec4 total = vec4(0.0);
    while (tmp_2 < 4) {
        corner = tmp[min(uint(tmp_2), 3u)];
        total += texture(source, uv_2 + corner / vec2(textureSize(source, 0))) / 4.0;
        tmp_2++;
    }
    return total;
}

void main() {
    out_color = blurred(uv);
}

//// bloom-5

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 2, std140) uniform Uniforms {
    layout(offset = 0) float reach;
};

layout(set = 0, binding = 0) uniform sampler2D fine;
layout(set = 0, binding = 1) uniform sampler2D coarse;

vec4 blurred(vec2 uv_2) {
    vec2 tmp[4] = vec2[4](vec2(-1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0));
    int tmp_2 = 0;
    vec2 corner = vec2(0.0);
    vec4 total = vec4(0.0);
    while (tmp_2 < 4) {
        corner = tmp[min(uint(tmp_2), 3u)];
        total += texture(fine, uv_2 + corner / vec2(textureSize(fine, 0))) / 4.0;
        tmp_2++;
    }
    return total;
}

vec4 blurred_2(vec2 uv_2) {
    vec2 tmp[4] = vec2[4](vec2(-1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0));
    int tmp_2 = 0;
    vec2 corner = vec2(0.0);
    vec4 total = vec4(0.0);
    while (tmp_2 < 4) {
        corner = tmp[min(uint(tmp_2), 3u)];
        total += texture(coarse, uv_2 + corner / vec2(textureSize(coarse, 0))) / 4.0;
        tmp_2++;
    }
    return total;
}

void main() {
    out_color = mix(blurred(uv), blurred_2(uv), reach);
}

//// bloom-6

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 2, std140) uniform Uniforms {
    layout(offset = 0) float strength;
};

layout(set = 0, binding = 0) uniform sampler2D hdr;
layout(set = 0, binding = 1) uniform sampler2D up2;

vec4 blurred(vec2 uv_2) {
    vec2 tmp[4] = vec2[4](vec2(-1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0));
    int tmp_2 = 0;
    vec2 corner = vec2(0.0);
    vec4 total = vec4(0.0);
    while (tmp_2 < 4) {
        corner = tmp[min(uint(tmp_2), 3u)];
        total += texture(up2, uv_2 + corner / vec2(textureSize(up2, 0))) / 4.0;
        tmp_2++;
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
    out_color = vec4(linear_to_srgb(aces_tone_map(mix(texture(hdr, uv), blurred(uv),
                                                      strength).xyz)), 1.0);
}

