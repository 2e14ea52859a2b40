//// marched-6

#version 460

struct Values {
    float v0;
    bool v1;
};

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) vec2 resolution;
    layout(offset = 8) float time;
};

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

// The :mat2 that turns x towards y by ANGLE.
mat2 rotation_2d(float angle) {
    float cosine = cos(angle);
    float sine = sin(angle);
    return mat2(vec2(cosine, sine), vec2(-sine, cosine));
}

// UV measured from the picture's centre, with y up, so that the nearer edges are at -1 and 1.
vec2 centred_point(vec2 uv_2, vec2 resolution_2) {
    return (uv_2 - 0.5) * vec2(2.0, -2.0) * (resolution_2 / min(resolution_2.x, resolution_2.y));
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

// The unit direction in which an upright camera at EYE, facing TARGET, sees POINT of its picture.
//   POINT is as CENTRED-POINT gives it, and ANGLE is the field of view from -1 to 1.
vec3 look_at_ray(vec3 eye, vec3 target, float angle, vec2 point) {
    return camera_axes(eye, target) * normalize(vec3(point * tan(angle / 2.0), -1.0));
}

// The signed distance to a tube that circles the y axis at RADIUS.
float torus_distance(vec3 point, float radius, float tube_radius) {
    return length(vec2(length(point.xz) - radius, point.y)) - tube_radius;
}

// The signed distance to a ball round the origin.
float sphere_distance(vec3 point, float radius) {
    return length(point) - radius;
}

float fillet(float gap, float width) {
    float overlap = max(width - abs(gap), 0.0);
    return overlap * overlap / max(4.0 * width, 1.0e-30);
}

// As UNION-DISTANCE, with the crease filled where A and B differ by less than WIDTH.
float smooth_union_distance(float a, float b, float width) {
    return min(a, b) - fillet(a - b, width);
}

float sculpture(vec3 p) {
    vec3 centred = p - vec3(0.0, 1.15, 0.0);
    mat3 tumble = rotation_3d(vec3(1.0, 0.2, 0.6), 1.1 + 0.4 * time);
    float shape = torus_distance(tumble * centred, 0.9, 0.16);
    for (int i = 0; i < 5; i++) {
        vec3 drop = 0.75 * sin(vec3(2.3, 4.4, 1.9) * float(i) + vec3(0.7, 0.9, 0.5) * time);
        shape = smooth_union_distance(shape,
                                      sphere_distance(centred - drop, 0.4 - 0.045 * float(i)),
                                      0.35);
    }
    return shape;
}

// From the distances to two shapes, a bound on that to what is in either.
float union_distance(float a, float b) {
    return min(a, b);
}

// The distance from P to the nearest thing. All else follows from this.
float world(vec3 p) {
    return union_distance(p.y, sculpture(p));
}

// How far a ray from ORIGIN goes along the unit DIRECTION before FIELD's surface, and whether it
//   meets one. A ray that does not gives LIMIT. One that is still creeping along a surface after
// 200
//   steps has met it.
Values march_field(vec3 origin, vec3 direction, float limit) {
    float travelled = 0.0;
    for (int tmp = 0; tmp < 200; tmp++) {
        float clearance = world(origin + travelled * direction);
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
        sum += corner * world(point + 0.001 * corner);
    }
    return normalize(sum);
}

vec2 line_up_to(vec2 place, float width) {
    return width * floor(place) + min(fract(place), vec2(width));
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

float smooth_step(float a, float b, float c) {
    float tmp = clamp((c - a) / (b - a), 0.0, 1.0);
    return tmp * tmp * (3.0 - 2.0 * tmp);
}

vec3 sun() {
    return normalize(vec3(-0.55, 0.65, 0.55));
}

// How much light reaches POINT from the unit DIRECTION, from 0 to 1, past what FIELD has within
//   LIMIT. SOFTNESS is the light's width in radians.
float field_shadow(vec3 point, vec3 direction, float limit, float softness) {
    float light = 1.0;
    float travelled = 0.02;
    for (int tmp = 0; tmp < 100; tmp++) {
        if (!(travelled < limit && light > 0.0)) {
            break;
        }
        float clearance = world(point + travelled * direction);
        light = min(light, clearance / max(softness * travelled, 1.0e-6));
        travelled += min(max(clearance, 0.01), 0.25 * (1.0 + travelled));
    }
    return smooth_step(0.0, 1.0, light);
}

// How open the space above POINT is, within REACH along its NORMAL: 1 on a lone plane, and towards
//   0 in a crevice.
float field_occlusion(vec3 point, vec3 normal, float reach) {
    int i = 1;
    float total = 0.0;
    while (i <= 5) {
        float height = 0.2 * float(i) * reach;
        total += clamp(world(point + height * normal) / height, 0.0, 1.0);
        i++;
    }
    return total / 5.0;
}

vec3 sky(vec3 ray) {
    float tmp = clamp(dot(ray, sun()), 0.0, 1.0);
    float tmp_2 = tmp * tmp;
    float tmp_3 = tmp_2 * tmp_2;
    float tmp_4 = tmp_3 * tmp_3;
    float tmp_5 = tmp_4 * tmp_4;
    float tmp_6 = tmp_5 * tmp_5;
    float tmp_7 = tmp_6 * tmp_6;
    return mix(vec3(0.95, 0.4, 0.22), vec3(0.02, 0.1, 0.3), sqrt(clamp(2.5 * ray.y, 0.0, 1.0))) +
        vec3(30.0, 24.0, 16.0) * (tmp_2 * (tmp_3 * (tmp_5 * (tmp_7 * tmp_7))));
}

vec3 trace_ray(vec3 origin, vec3 ray) {
    vec3 light = vec3(0.0);
    float share = 1.0;
    for (int bounce = 0; bounce < 2; bounce++) {
        float far = march_field(origin, ray, 40.0).v0;
        vec3 p = origin + far * ray;
        vec3 normal = field_normal(p);
        float lines = antialiased_grid(p.xz, 0.03);
        vec3 paint;
        if (p.y < 0.01) {
            paint = mix(vec3(0.02, 0.08, 0.13), vec3(0.35), lines);
        } else {
            paint = mix(vec3(0.75, 0.03, 0.08), vec3(0.95, 0.45, 0.04), smooth_step(0.6, 2.0, p.y));
        }
        vec3 lit = vec3(1.7, 1.4, 1.1) * clamp(dot(normal, sun()), 0.0, 1.0) *
            field_shadow(p, sun(), 5.0, 0.12) +
            vec3(0.2, 0.26, 0.4) * field_occlusion(p, normal, 0.7);
        float tmp = clamp(1.0 + dot(ray, normal), 0.0, 1.0);
        float tmp_2 = tmp * tmp;
        float mirror = mix(0.05, 0.7, tmp * (tmp_2 * tmp_2));
        float haze = smooth_step(4.0, 40.0, far);
        light += share * mix(paint * lit * (1.0 - mirror), sky(ray), haze);
        share = share * mirror * (1.0 - haze);
        origin = p + 0.02 * normal;
        ray = reflect(ray, normal);
    }
    return light + share * sky(ray);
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
    vec3 eye = rotation_3d(vec3(0.0, 1.0, 0.0), 0.15 * time) * vec3(0.0, 1.9, 5.0);
    int i = 0;
    vec3 total = vec3(0.0);
    while (i < 4) {
        vec2 nudge = rotation_2d(float(i) * 3.1415927 * 0.5) * vec2(0.125, 0.375);
        vec2 point = centred_point(uv + nudge / resolution, resolution);
        total += trace_ray(eye, look_at_ray(eye, vec3(0.0, 0.85, 0.0), 0.7, point));
        i++;
    }
    vec3 light = total;
    out_color = vec4(linear_to_srgb(aces_tone_map(0.2 * light)), 1.0);
}

