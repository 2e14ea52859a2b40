//// mirrors-6

#version 460

struct Values {
    vec2 v0;
    vec2 v1;
    vec2 v2;
};

struct Values_2 {
    vec3 v0;
    vec3 v1;
    vec3 v2;
};

struct Values_3 {
    float v0;
    float v1;
    float v2;
};

struct Values_4 {
    float v0;
    bool v1;
};

struct Values_5 {
    Values_4 v0;
    Values_4 v1;
    Values_4 v2;
};

struct Values_6 {
    float v0;
    float v1;
    float v2;
    float v3;
};

struct Values_7 {
    Values_6 v0;
    Values_6 v1;
    Values_6 v2;
};

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) vec2 resolution;
    layout(offset = 8) float time;
};

layout(set = 0, binding = 1) uniform sampler2D tiles;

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

// UV measured from the picture's centre, with y up, so that the nearer edges are at -1 and 1.
Values centred_point(vec2 uv_2, vec2 resolution_2, vec2 uv_dx, vec2 uv_dy) {
    vec2 tmp = resolution_2 / min(resolution_2.x, resolution_2.y);
    return Values((uv_2 - 0.5) * vec2(2.0, -2.0) * tmp, uv_dx * vec2(2.0, -2.0) * tmp,
                  uv_dy * vec2(2.0, -2.0) * tmp);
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
Values_2 look_at_ray(vec3 eye, vec3 target, float angle, vec2 point, vec2 point_dx, vec2 point_dy) {
    mat3 tmp = camera_axes(eye, target);
    vec2 tmp_2 = vec2(tan(angle / 2.0));
    vec3 tmp_3 = vec3(point * tmp_2, -1.0);
    vec3 tmp_4 = vec3(point_dx * tmp_2, 0.0);
    vec3 tmp_5 = vec3(point_dy * tmp_2, 0.0);
    vec3 tmp_6 = normalize(tmp_3);
    float tmp_7 = inversesqrt(dot(tmp_3, tmp_3));
    return Values_2(tmp * tmp_6, tmp * ((tmp_4 - tmp_6 * dot(tmp_6, tmp_4)) * tmp_7),
                    tmp * ((tmp_5 - tmp_6 * dot(tmp_6, tmp_5)) * tmp_7));
}

// The signed distance to a ball round the origin.
Values_3 sphere_distance(vec3 point, float radius, vec3 point_dx, vec3 point_dy) {
    float tmp = length(point);
    vec3 tmp_2 = point * (tmp > 0.0 ? 1.0 / tmp : 0.0);
    return Values_3(tmp - radius, dot(point_dx, tmp_2), dot(point_dy, tmp_2));
}

Values_3 fillet(float gap, float width, float gap_dx, float gap_dy) {
    float tmp = gap < 0.0 ? -1.0 : 1.0;
    float tmp_2 = width - abs(gap);
    bool tmp_3 = tmp_2 >= 0.0;
    float overlap = max(tmp_2, 0.0);
    float overlap_dx = tmp_3 ? -(gap_dx * tmp) : 0.0;
    float overlap_dy = tmp_3 ? -(gap_dy * tmp) : 0.0;
    float tmp_4 = overlap_dx * overlap + overlap * overlap_dx;
    float tmp_5 = overlap_dy * overlap + overlap * overlap_dy;
    float tmp_6 = max(4.0 * width, 1.0e-30);
    float tmp_7 = 1.0 / tmp_6;
    return Values_3(overlap * overlap / tmp_6, tmp_4 == 0.0 ? 0.0 : tmp_4 * tmp_7,
                    tmp_5 == 0.0 ? 0.0 : tmp_5 * tmp_7);
}

// As UNION-DISTANCE, with the crease filled where A and B differ by less than WIDTH.
Values_3 smooth_union_distance(float a, float b, float width, float a_dx, float a_dy, float b_dx,
                               float b_dy) {
    bool tmp = a < b;
    Values_3 tmp_2 = fillet(a - b, width, a_dx - b_dx, a_dy - b_dy);
    return Values_3(min(a, b) - tmp_2.v0, (tmp ? a_dx : b_dx) - tmp_2.v1,
                    (tmp ? a_dy : b_dy) - tmp_2.v2);
}

Values_3 balls(vec3 p, vec3 p_dx, vec3 p_dy) {
    float hop = 0.25 * (1.0 - cos(1.3 * time));
    Values_3 tmp = sphere_distance(p - vec3(-0.55, 1.0, 0.0), 1.0, p_dx, p_dy);
    Values_3 tmp_2 = sphere_distance(p - vec3(0.95, 0.5 + hop, 0.75), 0.5, p_dx, p_dy);
    Values_3 tmp_3 = smooth_union_distance(tmp.v0, tmp_2.v0, 0.3, tmp.v1, tmp.v2, tmp_2.v1,
                                           tmp_2.v2);
    return Values_3(tmp_3.v0, tmp_3.v1, tmp_3.v2);
}

// From the distances to two shapes, a bound on that to what is in either.
Values_3 union_distance(float a, float b, float a_dx, float a_dy, float b_dx, float b_dy) {
    bool tmp = a < b;
    return Values_3(min(a, b), tmp ? a_dx : b_dx, tmp ? a_dy : b_dy);
}

Values_3 world(vec3 p, vec3 p_dx, vec3 p_dy) {
    Values_3 tmp = balls(p, p_dx, p_dy);
    Values_3 tmp_2 = union_distance(p.y, tmp.v0, p_dx.y, p_dy.y, tmp.v1, tmp.v2);
    return Values_3(tmp_2.v0, tmp_2.v1, tmp_2.v2);
}

// How far a ray from ORIGIN goes along the unit DIRECTION before FIELD's surface, and whether it
//   meets one. A ray that does not gives LIMIT. One that is still creeping along a surface after
// 200
//   steps has met it.
Values_5 march_field(vec3 origin, vec3 direction, float limit, vec3 origin_dx, vec3 origin_dy,
                     vec3 direction_dx, vec3 direction_dy) {
    float travelled = 0.0;
    float travelled_dx = 0.0;
    float travelled_dy = 0.0;
    for (int tmp = 0; tmp < 200; tmp++) {
        vec3 tmp_2 = vec3(travelled);
        Values_3 tmp_3 = world(origin + tmp_2 * direction,
                               origin_dx + (travelled_dx * direction + tmp_2 * direction_dx),
                               origin_dy + (travelled_dy * direction + tmp_2 * direction_dy));
        float clearance = tmp_3.v0;
        float clearance_dx = tmp_3.v1;
        float clearance_dy = tmp_3.v2;
        travelled += clearance;
        travelled_dx += clearance_dx;
        travelled_dy += clearance_dy;
        if (clearance < 0.0002 * (1.0 + travelled) || travelled >= limit) {
            break;
        }
    }
    float tmp = max(travelled, 0.0);
    bool tmp_2 = travelled >= 0.0;
    bool tmp_3 = tmp <= limit;
    return Values_5(Values_4(min(tmp, limit), travelled < limit),
                    Values_4(tmp_3 ? (tmp_2 ? travelled_dx : 0.0) : 0.0, false),
                    Values_4(tmp_3 ? (tmp_2 ? travelled_dy : 0.0) : 0.0, false));
}

// The signed distance to a ball round the origin.
Values_7 sphere_distance_2(vec3 point, float radius, vec3 point_dx, vec3 point_dy, vec3 point_dz,
                           vec3 point_dx_2, vec3 point_dy_2) {
    float tmp = length(point);
    vec3 tmp_2 = point * (tmp > 0.0 ? 1.0 / tmp : 0.0);
    float tmp_3 = dot(point_dx_2, tmp_2);
    float tmp_4 = dot(point_dy_2, tmp_2);
    bool tmp_5 = tmp > 0.0;
    float tmp_6 = 1.0 / tmp;
    float tmp_7 = -(tmp_3 == 0.0 ? 0.0 : tmp_3 * tmp_6);
    float tmp_8 = 1.0 / tmp;
    float tmp_9 = -(tmp_4 == 0.0 ? 0.0 : tmp_4 * tmp_6);
    vec3 tmp_10 = vec3(tmp_5 ? tmp_6 : 0.0);
    vec3 tmp_11 = point * tmp_10;
    vec3 tmp_12 = point_dx_2 * tmp_10 +
        point * (tmp_5 ? (tmp_7 == 0.0 ? 0.0 : tmp_7 * tmp_8) : 0.0);
    vec3 tmp_13 = point_dy_2 * tmp_10 +
        point * (tmp_5 ? (tmp_9 == 0.0 ? 0.0 : tmp_9 * tmp_8) : 0.0);
    return Values_7(Values_6(tmp - radius, dot(point_dx, tmp_11), dot(point_dy, tmp_11),
                             dot(point_dz, tmp_11)),
                    Values_6(tmp_3, dot(point_dx, tmp_12), dot(point_dy, tmp_12),
                             dot(point_dz, tmp_12)),
                    Values_6(tmp_4, dot(point_dx, tmp_13), dot(point_dy, tmp_13),
                             dot(point_dz, tmp_13)));
}

Values_7 fillet_2(float gap, float width, float gap_dx, float gap_dy, float gap_dz, float gap_dx_2,
                  float gap_dy_2, float gap_dx_dx, float gap_dx_dy, float gap_dy_dx,
                  float gap_dy_dy, float gap_dz_dx, float gap_dz_dy) {
    float tmp = gap < 0.0 ? -1.0 : 1.0;
    float tmp_2 = gap < 0.0 ? -1.0 : 1.0;
    float tmp_3 = width - abs(gap);
    bool tmp_4 = tmp_3 >= 0.0;
    bool tmp_5 = tmp_3 >= 0.0;
    float overlap = max(tmp_3, 0.0);
    float overlap_dx = tmp_4 ? -(gap_dx_2 * tmp) : 0.0;
    float overlap_dy = tmp_4 ? -(gap_dy_2 * tmp) : 0.0;
    float overlap_dx_2 = tmp_5 ? -(gap_dx * tmp_2) : 0.0;
    float overlap_dx_dx = tmp_5 ? -(gap_dx_dx * tmp_2) : 0.0;
    float overlap_dx_dy = tmp_5 ? -(gap_dx_dy * tmp_2) : 0.0;
    float overlap_dy_2 = tmp_5 ? -(gap_dy * tmp_2) : 0.0;
    float overlap_dy_dx = tmp_5 ? -(gap_dy_dx * tmp_2) : 0.0;
    float overlap_dy_dy = tmp_5 ? -(gap_dy_dy * tmp_2) : 0.0;
    float overlap_dz = tmp_5 ? -(gap_dz * tmp_2) : 0.0;
    float overlap_dz_dx = tmp_5 ? -(gap_dz_dx * tmp_2) : 0.0;
    float overlap_dz_dy = tmp_5 ? -(gap_dz_dy * tmp_2) : 0.0;
    float tmp_6 = overlap_dx_2 * overlap + overlap * overlap_dx_2;
    float tmp_7 = overlap_dx_dx * overlap + overlap_dx_2 * overlap_dx +
        (overlap_dx * overlap_dx_2 + overlap * overlap_dx_dx);
    float tmp_8 = overlap_dx_dy * overlap + overlap_dx_2 * overlap_dy +
        (overlap_dy * overlap_dx_2 + overlap * overlap_dx_dy);
    float tmp_9 = overlap_dy_2 * overlap + overlap * overlap_dy_2;
    float tmp_10 = overlap_dy_dx * overlap + overlap_dy_2 * overlap_dx +
        (overlap_dx * overlap_dy_2 + overlap * overlap_dy_dx);
    float tmp_11 = overlap_dy_dy * overlap + overlap_dy_2 * overlap_dy +
        (overlap_dy * overlap_dy_2 + overlap * overlap_dy_dy);
    float tmp_12 = overlap_dz * overlap + overlap * overlap_dz;
    float tmp_13 = overlap_dz_dx * overlap + overlap_dz * overlap_dx +
        (overlap_dx * overlap_dz + overlap * overlap_dz_dx);
    float tmp_14 = overlap_dz_dy * overlap + overlap_dz * overlap_dy +
        (overlap_dy * overlap_dz + overlap * overlap_dz_dy);
    float tmp_15 = max(4.0 * width, 1.0e-30);
    float tmp_16 = 1.0 / tmp_15;
    return Values_7(Values_6(overlap * overlap / tmp_15, tmp_6 == 0.0 ? 0.0 : tmp_6 * tmp_16,
                             tmp_9 == 0.0 ? 0.0 : tmp_9 * tmp_16,
                             tmp_12 == 0.0 ? 0.0 : tmp_12 * tmp_16),
                    Values_6(0.0, tmp_7 == 0.0 ? 0.0 : tmp_7 * tmp_16,
                             tmp_10 == 0.0 ? 0.0 : tmp_10 * tmp_16,
                             tmp_13 == 0.0 ? 0.0 : tmp_13 * tmp_16),
                    Values_6(0.0, tmp_8 == 0.0 ? 0.0 : tmp_8 * tmp_16,
                             tmp_11 == 0.0 ? 0.0 : tmp_11 * tmp_16,
                             tmp_14 == 0.0 ? 0.0 : tmp_14 * tmp_16));
}

// As UNION-DISTANCE, with the crease filled where A and B differ by less than WIDTH.
Values_7 smooth_union_distance_2(float a, float b, float width, float a_dx, float a_dy, float a_dz,
                                 float b_dx, float b_dy, float b_dz, float a_dx_2, float a_dy_2,
                                 float b_dx_2, float b_dy_2, float a_dx_dx, float a_dx_dy,
                                 float a_dy_dx, float a_dy_dy, float a_dz_dx, float a_dz_dy,
                                 float b_dx_dx, float b_dx_dy, float b_dy_dx, float b_dy_dy,
                                 float b_dz_dx, float b_dz_dy) {
    bool tmp = a < b;
    Values_7 tmp_2 = fillet_2(a - b, width, a_dx - b_dx, a_dy - b_dy, a_dz - b_dz, a_dx_2 - b_dx_2,
                              a_dy_2 - b_dy_2, a_dx_dx - b_dx_dx, a_dx_dy - b_dx_dy,
                              a_dy_dx - b_dy_dx, a_dy_dy - b_dy_dy, a_dz_dx - b_dz_dx,
                              a_dz_dy - b_dz_dy);
    Values_6 tmp_3 = tmp_2.v0;
    Values_6 tmp_4 = tmp_2.v1;
    Values_6 tmp_5 = tmp_2.v2;
    return Values_7(Values_6(min(a, b) - tmp_3.v0, (tmp ? a_dx : b_dx) - tmp_3.v1,
                             (tmp ? a_dy : b_dy) - tmp_3.v2, (tmp ? a_dz : b_dz) - tmp_3.v3),
                    Values_6(0.0, (tmp ? a_dx_dx : b_dx_dx) - tmp_4.v1,
                             (tmp ? a_dy_dx : b_dy_dx) - tmp_4.v2,
                             (tmp ? a_dz_dx : b_dz_dx) - tmp_4.v3),
                    Values_6(0.0, (tmp ? a_dx_dy : b_dx_dy) - tmp_5.v1,
                             (tmp ? a_dy_dy : b_dy_dy) - tmp_5.v2,
                             (tmp ? a_dz_dy : b_dz_dy) - tmp_5.v3));
}

Values_7 balls_2(vec3 p, vec3 p_dx, vec3 p_dy, vec3 p_dz, vec3 p_dx_2, vec3 p_dy_2) {
    float hop = 0.25 * (1.0 - cos(1.3 * time));
    Values_7 tmp = sphere_distance_2(p - vec3(-0.55, 1.0, 0.0), 1.0, p_dx, p_dy, p_dz, p_dx_2,
                                     p_dy_2);
    Values_6 tmp_2 = tmp.v0;
    Values_6 tmp_3 = tmp.v1;
    Values_6 tmp_4 = tmp.v2;
    Values_7 tmp_5 = sphere_distance_2(p - vec3(0.95, 0.5 + hop, 0.75), 0.5, p_dx, p_dy, p_dz,
                                       p_dx_2, p_dy_2);
    Values_6 tmp_6 = tmp_5.v0;
    Values_6 tmp_7 = tmp_5.v1;
    Values_6 tmp_8 = tmp_5.v2;
    Values_7 tmp_9 = smooth_union_distance_2(tmp_2.v0, tmp_6.v0, 0.3, tmp_2.v1, tmp_2.v2, tmp_2.v3,
                                             tmp_6.v1, tmp_6.v2, tmp_6.v3, tmp_3.v0, tmp_4.v0,
                                             tmp_7.v0, tmp_8.v0, tmp_3.v1, tmp_4.v1, tmp_3.v2,
                                             tmp_4.v2, tmp_3.v3, tmp_4.v3, tmp_7.v1, tmp_8.v1,
                                             tmp_7.v2, tmp_8.v2, tmp_7.v3, tmp_8.v3);
    Values_6 tmp_10 = tmp_9.v0;
    Values_6 tmp_11 = tmp_9.v1;
    Values_6 tmp_12 = tmp_9.v2;
    return Values_7(Values_6(tmp_10.v0, tmp_10.v1, tmp_10.v2, tmp_10.v3),
                    Values_6(0.0, tmp_11.v1, tmp_11.v2, tmp_11.v3),
                    Values_6(0.0, tmp_12.v1, tmp_12.v2, tmp_12.v3));
}

// From the distances to two shapes, a bound on that to what is in either.
Values_7 union_distance_2(float a, float b, float a_dx, float a_dy, float a_dz, float b_dx,
                          float b_dy, float b_dz, float b_dx_dx, float b_dx_dy, float b_dy_dx,
                          float b_dy_dy, float b_dz_dx, float b_dz_dy) {
    bool tmp = a < b;
    return Values_7(Values_6(min(a, b), tmp ? a_dx : b_dx, tmp ? a_dy : b_dy, tmp ? a_dz : b_dz),
                    Values_6(0.0, tmp ? 0.0 : b_dx_dx, tmp ? 0.0 : b_dy_dx, tmp ? 0.0 : b_dz_dx),
                    Values_6(0.0, tmp ? 0.0 : b_dx_dy, tmp ? 0.0 : b_dy_dy, tmp ? 0.0 : b_dz_dy));
}

Values_7 world_2(vec3 p, vec3 p_dx, vec3 p_dy, vec3 p_dz, vec3 p_dx_2, vec3 p_dy_2) {
    Values_7 tmp = balls_2(p, p_dx, p_dy, p_dz, p_dx_2, p_dy_2);
    Values_6 tmp_2 = tmp.v0;
    Values_6 tmp_3 = tmp.v1;
    Values_6 tmp_4 = tmp.v2;
    Values_7 tmp_5 = union_distance_2(p.y, tmp_2.v0, p_dx.y, p_dy.y, p_dz.y, tmp_2.v1, tmp_2.v2,
                                      tmp_2.v3, tmp_3.v1, tmp_4.v1, tmp_3.v2, tmp_4.v2, tmp_3.v3,
                                      tmp_4.v3);
    Values_6 tmp_6 = tmp_5.v0;
    Values_6 tmp_7 = tmp_5.v1;
    Values_6 tmp_8 = tmp_5.v2;
    return Values_7(Values_6(tmp_6.v0, tmp_6.v1, tmp_6.v2, tmp_6.v3),
                    Values_6(0.0, tmp_7.v1, tmp_7.v2, tmp_7.v3),
                    Values_6(0.0, tmp_8.v1, tmp_8.v2, tmp_8.v3));
}

vec3 sun() {
    return normalize(vec3(0.6, 0.7, 0.4));
}

// The signed distance to a ball round the origin.
float sphere_distance_3(vec3 point, float radius) {
    return length(point) - radius;
}

float fillet_3(float gap, float width) {
    float overlap = max(width - abs(gap), 0.0);
    return overlap * overlap / max(4.0 * width, 1.0e-30);
}

// As UNION-DISTANCE, with the crease filled where A and B differ by less than WIDTH.
float smooth_union_distance_3(float a, float b, float width) {
    return min(a, b) - fillet_3(a - b, width);
}

float balls_3(vec3 p) {
    float hop = 0.25 * (1.0 - cos(1.3 * time));
    return smooth_union_distance_3(sphere_distance_3(p - vec3(-0.55, 1.0, 0.0), 1.0),
                                   sphere_distance_3(p - vec3(0.95, 0.5 + hop, 0.75), 0.5), 0.3);
}

float smooth_step(float a, float b, float c) {
    float tmp = clamp((c - a) / (b - a), 0.0, 1.0);
    return tmp * tmp * (3.0 - 2.0 * tmp);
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
        float clearance = balls_3(point + travelled * direction);
        light = min(light, clearance / max(softness * travelled, 1.0e-6));
        travelled += min(max(clearance, 0.01), 0.25 * (1.0 + travelled));
    }
    return smooth_step(0.0, 1.0, light);
}

vec3 sky(vec3 ray) {
    return mix(vec3(0.85, 0.75, 0.65), vec3(0.12, 0.3, 0.7), sqrt(clamp(1.5 * ray.y, 0.0, 1.0)));
}

vec3 trace_ray(vec3 origin, vec3 ray, vec3 ray_dx, vec3 ray_dy) {
    vec3 origin_dx = vec3(0.0);
    vec3 origin_dy = vec3(0.0);
    vec3 light = vec3(0.0);
    vec3 share = vec3(1.0);
    for (int bounce = 0; bounce < 4; bounce++) {
        Values_5 tmp = march_field(origin, ray, 60.0, origin_dx, origin_dy, ray_dx, ray_dy);
        Values_4 tmp_2 = tmp.v0;
        float far = tmp_2.v0;
        float far_dx = tmp.v1.v0;
        float far_dy = tmp.v2.v0;
        bool hit = tmp_2.v1;
        if (!hit) {
            break;
        }
        vec3 tmp_3 = vec3(far);
        vec3 p = origin + tmp_3 * ray;
        vec3 p_dx = origin_dx + (far_dx * ray + tmp_3 * ray_dx);
        vec3 p_dy = origin_dy + (far_dy * ray + tmp_3 * ray_dy);
        Values_7 tmp_4 = world_2(p, vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0), vec3(0.0, 0.0, 1.0),
                                 p_dx, p_dy);
        Values_6 tmp_5 = tmp_4.v0;
        Values_6 tmp_6 = tmp_4.v1;
        Values_6 tmp_7 = tmp_4.v2;
        vec3 tmp_8 = vec3(tmp_5.v1, tmp_5.v2, tmp_5.v3);
        vec3 tmp_9 = vec3(tmp_6.v1, tmp_6.v2, tmp_6.v3);
        vec3 tmp_10 = vec3(tmp_7.v1, tmp_7.v2, tmp_7.v3);
        vec3 tmp_11 = normalize(tmp_8);
        float tmp_12 = inversesqrt(dot(tmp_8, tmp_8));
        vec3 normal = tmp_11;
        vec3 normal_dx = (tmp_9 - tmp_11 * dot(tmp_11, tmp_9)) * tmp_12;
        vec3 normal_dy = (tmp_10 - tmp_11 * dot(tmp_11, tmp_10)) * tmp_12;
        if (p.y < 0.02) {
            float tmp_13 = exp(-0.5 * 0.6931472);
            vec3 paint = textureGrad(tiles, 0.6 * p.xz, 0.6 * p_dx.xz * tmp_13,
                                     0.6 * p_dy.xz * tmp_13).xyz;
            float lit = mix(0.3, 1.0, field_shadow(p, sun(), 4.0, 0.15));
            float haze = smooth_step(15.0, 60.0, far);
            light += share * mix(0.9 * paint * lit, sky(ray), haze);
            share = share * 0.08 * (1.0 - haze);
        } else {
            share *= vec3(0.92, 0.88, 0.82);
        }
        origin = p + 0.03 * normal;
        origin_dx = p_dx + 0.03 * normal_dx;
        origin_dy = p_dy + 0.03 * normal_dy;
        vec3 tmp_13 = ray;
        float tmp_14 = 2.0 * dot(tmp_13, normal);
        ray = reflect(tmp_13, normal);
        ray_dx = ray_dx - normal * (2.0 * (dot(ray_dx, normal) + dot(tmp_13, normal_dx))) -
            normal_dx * tmp_14;
        ray_dy = ray_dy - normal * (2.0 * (dot(ray_dy, normal) + dot(tmp_13, normal_dy))) -
            normal_dy * tmp_14;
    }
    return light + share * sky(ray);
}

// LIGHT encoded for a file or a screen.
vec3 linear_to_srgb(vec3 light) {
    vec3 light_2 = light;
    return mix(1.055 * pow(max(light_2, vec3(0.0031308)), vec3(1.0 / 2.4)) - 0.055, light_2 * 12.92,
               lessThanEqual(light_2, vec3(0.0031308)));
}

void main() {
    vec2 uv_dx = dFdx(uv);
    vec2 uv_dy = dFdy(uv);
    vec3 eye = rotation_3d(vec3(0.0, 1.0, 0.0), 0.3 + 0.1 * time) * vec3(0.0, 2.3, 4.5);
    Values tmp = centred_point(uv, resolution, uv_dx, uv_dy);
    Values_2 tmp_2 = look_at_ray(eye, vec3(0.0, 0.7, 0.0), 0.75, tmp.v0, tmp.v1, tmp.v2);
    vec3 ray = tmp_2.v0;
    vec3 ray_dx = tmp_2.v1;
    vec3 ray_dy = tmp_2.v2;
    out_color = vec4(linear_to_srgb(trace_ray(eye, ray, ray_dx, ray_dy)), 1.0);
}

