//// mirrors-6

struct Uniforms {
    resolution: vec2f,
    time: f32,
}

struct Values {
    v0: vec2f,
    v1: vec2f,
    v2: vec2f,
}

struct Values_2 {
    v0: vec3f,
    v1: vec3f,
    v2: vec3f,
}

struct Values_3 {
    v0: f32,
    v1: f32,
    v2: f32,
}

struct Values_4 {
    v0: f32,
    v1: bool,
}

struct Values_5 {
    v0: Values_4,
    v1: Values_4,
    v2: Values_4,
}

struct Values_6 {
    v0: f32,
    v1: f32,
    v2: f32,
    v3: f32,
}

struct Values_7 {
    v0: Values_6,
    v1: Values_6,
    v2: Values_6,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;
@group(0) @binding(1) var tiles: texture_2d<f32>;
@group(0) @binding(2) var tiles_sampler: sampler;

// Keeps a constant from being folded: an overflow would then be an error.
fn atRunTimeFloat(value: f32) -> f32 {
    return value;
}

// The :mat3 that turns by ANGLE, counter-clockwise as seen from the tip of AXIS.
fn rotation_3d(axis: vec3f, angle: f32) -> mat3x3f {
    let unit = normalize(axis);
    let cosine = cos(angle);
    let along = (1.0 - cosine) * unit;
    let round_ = sin(angle) * unit;
    return mat3x3f(unit.x * along + vec3f(cosine, round_.z, -round_.y),
                   unit.y * along + vec3f(-round_.z, cosine, round_.x),
                   unit.z * along + vec3f(round_.y, -round_.x, cosine));
}

// UV measured from the picture's centre, with y up, so that the nearer edges are at -1 and 1.
fn centred_point(uv: vec2f, resolution_2: vec2f, uv_dx: vec2f, uv_dy: vec2f) -> Values {
    let tmp = resolution_2 / min(resolution_2.x, resolution_2.y);
    return Values((uv - 0.5) * vec2f(2.0, -2.0) * tmp, uv_dx * vec2f(2.0, -2.0) * tmp,
                  uv_dy * vec2f(2.0, -2.0) * tmp);
}

fn camera_axes(eye: vec3f, target_: vec3f) -> mat3x3f {
    let back = normalize(eye - target_);
    let level = vec3f(back.z, 0.0, -back.x);
    var right: vec3f;
    if dot(level, level) > 1.0e-12 {
        right = normalize(level);
    } else {
        right = vec3f(1.0, 0.0, 0.0);
    }
    return mat3x3f(right, cross(back, right), back);
}

// The unit direction in which an upright camera at EYE, facing TARGET, sees POINT of its picture.
//   POINT is as CENTRED-POINT gives it, and ANGLE is the field of view from -1 to 1.
fn look_at_ray(eye: vec3f, target_: vec3f, angle: f32, point: vec2f, point_dx: vec2f,
               point_dy: vec2f) -> Values_2 {
    let tmp = camera_axes(eye, target_);
    let tmp_2 = vec2f(tan(angle / 2.0));
    let tmp_3 = vec3f(point * tmp_2, -1.0);
    let tmp_4 = vec3f(point_dx * tmp_2, 0.0);
    let tmp_5 = vec3f(point_dy * tmp_2, 0.0);
    let tmp_6 = normalize(tmp_3);
    let tmp_7 = inverseSqrt(dot(tmp_3, tmp_3));
    return Values_2(tmp * tmp_6, tmp * ((tmp_4 - tmp_6 * dot(tmp_6, tmp_4)) * tmp_7),
                    tmp * ((tmp_5 - tmp_6 * dot(tmp_6, tmp_5)) * tmp_7));
}

// The signed distance to a ball round the origin.
fn sphere_distance(point: vec3f, radius: f32, point_dx: vec3f, point_dy: vec3f) -> Values_3 {
    let tmp = length(point);
    let tmp_2 = point * select(0.0, 1.0 / tmp, tmp > 0.0);
    return Values_3(tmp - radius, dot(point_dx, tmp_2), dot(point_dy, tmp_2));
}

fn fillet(gap: f32, width: f32, gap_dx: f32, gap_dy: f32) -> Values_3 {
    let tmp = select(1.0, -1.0, gap < 0.0);
    let tmp_2 = width - abs(gap);
    let tmp_3 = tmp_2 >= 0.0;
    let overlap = max(tmp_2, 0.0);
    let overlap_dx = select(0.0, -(gap_dx * tmp), tmp_3);
    let overlap_dy = select(0.0, -(gap_dy * tmp), tmp_3);
    let tmp_4 = overlap_dx * overlap + overlap * overlap_dx;
    let tmp_5 = overlap_dy * overlap + overlap * overlap_dy;
    let tmp_6 = max(4.0 * width, 1.0e-30);
    let tmp_7 = 1.0 / tmp_6;
    return Values_3(overlap * overlap / tmp_6, select(tmp_4 * tmp_7, 0.0, tmp_4 == 0.0),
                    select(tmp_5 * tmp_7, 0.0, tmp_5 == 0.0));
}

// As UNION-DISTANCE, with the crease filled where A and B differ by less than WIDTH.
fn smooth_union_distance(a: f32, b: f32, width: f32, a_dx: f32, a_dy: f32, b_dx: f32,
                         b_dy: f32) -> Values_3 {
    let tmp = a < b;
    let tmp_2 = fillet(a - b, width, a_dx - b_dx, a_dy - b_dy);
    return Values_3(min(a, b) - tmp_2.v0, select(b_dx, a_dx, tmp) - tmp_2.v1,
                    select(b_dy, a_dy, tmp) - tmp_2.v2);
}

fn balls(p: vec3f, p_dx: vec3f, p_dy: vec3f) -> Values_3 {
    let hop = 0.25 * (1.0 - cos(1.3 * uniforms.time));
    let tmp = sphere_distance(p - vec3f(-0.55, 1.0, 0.0), 1.0, p_dx, p_dy);
    let tmp_2 = sphere_distance(p - vec3f(0.95, 0.5 + hop, 0.75), 0.5, p_dx, p_dy);
    let tmp_3 = smooth_union_distance(tmp.v0, tmp_2.v0, 0.3, tmp.v1, tmp.v2, tmp_2.v1, tmp_2.v2);
    return Values_3(tmp_3.v0, tmp_3.v1, tmp_3.v2);
}

// From the distances to two shapes, a bound on that to what is in either.
fn union_distance(a: f32, b: f32, a_dx: f32, a_dy: f32, b_dx: f32, b_dy: f32) -> Values_3 {
    let tmp = a < b;
    return Values_3(min(a, b), select(b_dx, a_dx, tmp), select(b_dy, a_dy, tmp));
}

fn world(p: vec3f, p_dx: vec3f, p_dy: vec3f) -> Values_3 {
    let tmp = balls(p, p_dx, p_dy);
    let tmp_2 = union_distance(p.y, tmp.v0, p_dx.y, p_dy.y, tmp.v1, tmp.v2);
    return Values_3(tmp_2.v0, tmp_2.v1, tmp_2.v2);
}

// How far a ray from ORIGIN goes along the unit DIRECTION before FIELD's surface, and whether it
//   meets one. A ray that does not gives LIMIT. One that is still creeping along a surface after
// 200
//   steps has met it.
fn march_field(origin: vec3f, direction: vec3f, limit: f32, origin_dx: vec3f, origin_dy: vec3f,
               direction_dx: vec3f, direction_dy: vec3f) -> Values_5 {
    var travelled = 0.0;
    var travelled_dx = 0.0;
    var travelled_dy = 0.0;
    for (var tmp = 0; tmp < 200; tmp++) {
        let tmp_2 = vec3f(travelled);
        let tmp_3 = world(origin + tmp_2 * direction,
                          origin_dx + (travelled_dx * direction + tmp_2 * direction_dx),
                          origin_dy + (travelled_dy * direction + tmp_2 * direction_dy));
        let clearance = tmp_3.v0;
        let clearance_dx = tmp_3.v1;
        let clearance_dy = tmp_3.v2;
        travelled += clearance;
        travelled_dx += clearance_dx;
        travelled_dy += clearance_dy;
        if clearance < 0.0002 * (1.0 + travelled) || travelled >= limit {
            break;
        }
    }
    let tmp = max(travelled, 0.0);
    let tmp_2 = travelled >= 0.0;
    let tmp_3 = tmp <= limit;
    return Values_5(Values_4(min(tmp, limit), travelled < limit),
                    Values_4(select(0.0, select(0.0, travelled_dx, tmp_2), tmp_3), false),
                    Values_4(select(0.0, select(0.0, travelled_dy, tmp_2), tmp_3), false));
}

// The signed distance to a ball round the origin.
fn sphere_distance_2(point: vec3f, radius: f32, point_dx: vec3f, point_dy: vec3f, point_dz: vec3f,
                     point_dx_2: vec3f, point_dy_2: vec3f) -> Values_7 {
    let tmp = length(point);
    let tmp_2 = point * select(0.0, 1.0 / tmp, tmp > 0.0);
    let tmp_3 = dot(point_dx_2, tmp_2);
    let tmp_4 = dot(point_dy_2, tmp_2);
    let tmp_5 = tmp > 0.0;
    let tmp_6 = 1.0 / tmp;
    let tmp_7 = -select(tmp_3 * tmp_6, 0.0, tmp_3 == 0.0);
    let tmp_8 = 1.0 / tmp;
    let tmp_9 = -select(tmp_4 * tmp_6, 0.0, tmp_4 == 0.0);
    let tmp_10 = vec3f(select(0.0, tmp_6, tmp_5));
    let tmp_11 = point * tmp_10;
    let tmp_12 = point_dx_2 * tmp_10 +
        point * select(0.0, select(tmp_7 * tmp_8, 0.0, tmp_7 == 0.0), tmp_5);
    let tmp_13 = point_dy_2 * tmp_10 +
        point * select(0.0, select(tmp_9 * tmp_8, 0.0, tmp_9 == 0.0), tmp_5);
    return Values_7(Values_6(tmp - radius, dot(point_dx, tmp_11), dot(point_dy, tmp_11),
                             dot(point_dz, tmp_11)),
                    Values_6(tmp_3, dot(point_dx, tmp_12), dot(point_dy, tmp_12),
                             dot(point_dz, tmp_12)),
                    Values_6(tmp_4, dot(point_dx, tmp_13), dot(point_dy, tmp_13),
                             dot(point_dz, tmp_13)));
}

fn fillet_2(gap: f32, width: f32, gap_dx: f32, gap_dy: f32, gap_dz: f32, gap_dx_2: f32,
            gap_dy_2: f32, gap_dx_dx: f32, gap_dx_dy: f32, gap_dy_dx: f32, gap_dy_dy: f32,
            gap_dz_dx: f32, gap_dz_dy: f32) -> Values_7 {
    let tmp = select(1.0, -1.0, gap < 0.0);
    let tmp_2 = select(1.0, -1.0, gap < 0.0);
    let tmp_3 = width - abs(gap);
    let tmp_4 = tmp_3 >= 0.0;
    let tmp_5 = tmp_3 >= 0.0;
    let overlap = max(tmp_3, 0.0);
    let overlap_dx = select(0.0, -(gap_dx_2 * tmp), tmp_4);
    let overlap_dy = select(0.0, -(gap_dy_2 * tmp), tmp_4);
    let overlap_dx_2 = select(0.0, -(gap_dx * tmp_2), tmp_5);
    let overlap_dx_dx = select(0.0, -(gap_dx_dx * tmp_2), tmp_5);
    let overlap_dx_dy = select(0.0, -(gap_dx_dy * tmp_2), tmp_5);
    let overlap_dy_2 = select(0.0, -(gap_dy * tmp_2), tmp_5);
    let overlap_dy_dx = select(0.0, -(gap_dy_dx * tmp_2), tmp_5);
    let overlap_dy_dy = select(0.0, -(gap_dy_dy * tmp_2), tmp_5);
    let overlap_dz = select(0.0, -(gap_dz * tmp_2), tmp_5);
    let overlap_dz_dx = select(0.0, -(gap_dz_dx * tmp_2), tmp_5);
    let overlap_dz_dy = select(0.0, -(gap_dz_dy * tmp_2), tmp_5);
    let tmp_6 = overlap_dx_2 * overlap + overlap * overlap_dx_2;
    let tmp_7 = overlap_dx_dx * overlap + overlap_dx_2 * overlap_dx +
        (overlap_dx * overlap_dx_2 + overlap * overlap_dx_dx);
    let tmp_8 = overlap_dx_dy * overlap + overlap_dx_2 * overlap_dy +
        (overlap_dy * overlap_dx_2 + overlap * overlap_dx_dy);
    let tmp_9 = overlap_dy_2 * overlap + overlap * overlap_dy_2;
    let tmp_10 = overlap_dy_dx * overlap + overlap_dy_2 * overlap_dx +
        (overlap_dx * overlap_dy_2 + overlap * overlap_dy_dx);
    let tmp_11 = overlap_dy_dy * overlap + overlap_dy_2 * overlap_dy +
        (overlap_dy * overlap_dy_2 + overlap * overlap_dy_dy);
    let tmp_12 = overlap_dz * overlap + overlap * overlap_dz;
    let tmp_13 = overlap_dz_dx * overlap + overlap_dz * overlap_dx +
        (overlap_dx * overlap_dz + overlap * overlap_dz_dx);
    let tmp_14 = overlap_dz_dy * overlap + overlap_dz * overlap_dy +
        (overlap_dy * overlap_dz + overlap * overlap_dz_dy);
    let tmp_15 = max(4.0 * width, 1.0e-30);
    let tmp_16 = 1.0 / tmp_15;
    return Values_7(Values_6(overlap * overlap / tmp_15, select(tmp_6 * tmp_16, 0.0, tmp_6 == 0.0),
                             select(tmp_9 * tmp_16, 0.0, tmp_9 == 0.0),
                             select(tmp_12 * tmp_16, 0.0, tmp_12 == 0.0)),
                    Values_6(0.0, select(tmp_7 * tmp_16, 0.0, tmp_7 == 0.0),
                             select(tmp_10 * tmp_16, 0.0, tmp_10 == 0.0),
                             select(tmp_13 * tmp_16, 0.0, tmp_13 == 0.0)),
                    Values_6(0.0, select(tmp_8 * tmp_16, 0.0, tmp_8 == 0.0),
                             select(tmp_11 * tmp_16, 0.0, tmp_11 == 0.0),
                             select(tmp_14 * tmp_16, 0.0, tmp_14 == 0.0)));
}

// As UNION-DISTANCE, with the crease filled where A and B differ by less than WIDTH.
fn smooth_union_distance_2(a: f32, b: f32, width: f32, a_dx: f32, a_dy: f32, a_dz: f32, b_dx: f32,
                           b_dy: f32, b_dz: f32, a_dx_2: f32, a_dy_2: f32, b_dx_2: f32, b_dy_2: f32,
                           a_dx_dx: f32, a_dx_dy: f32, a_dy_dx: f32, a_dy_dy: f32, a_dz_dx: f32,
                           a_dz_dy: f32, b_dx_dx: f32, b_dx_dy: f32, b_dy_dx: f32, b_dy_dy: f32,
                           b_dz_dx: f32, b_dz_dy: f32) -> Values_7 {
    let tmp = a < b;
    let tmp_2 = fillet_2(a - b, width, a_dx - b_dx, a_dy - b_dy, a_dz - b_dz, a_dx_2 - b_dx_2,
                         a_dy_2 - b_dy_2, a_dx_dx - b_dx_dx, a_dx_dy - b_dx_dy, a_dy_dx - b_dy_dx,
                         a_dy_dy - b_dy_dy, a_dz_dx - b_dz_dx, a_dz_dy - b_dz_dy);
    let tmp_3 = tmp_2.v0;
    let tmp_4 = tmp_2.v1;
    let tmp_5 = tmp_2.v2;
    return Values_7(Values_6(min(a, b) - tmp_3.v0, select(b_dx, a_dx, tmp) - tmp_3.v1,
                             select(b_dy, a_dy, tmp) - tmp_3.v2,
                             select(b_dz, a_dz, tmp) - tmp_3.v3),
                    Values_6(0.0, select(b_dx_dx, a_dx_dx, tmp) - tmp_4.v1,
                             select(b_dy_dx, a_dy_dx, tmp) - tmp_4.v2,
                             select(b_dz_dx, a_dz_dx, tmp) - tmp_4.v3),
                    Values_6(0.0, select(b_dx_dy, a_dx_dy, tmp) - tmp_5.v1,
                             select(b_dy_dy, a_dy_dy, tmp) - tmp_5.v2,
                             select(b_dz_dy, a_dz_dy, tmp) - tmp_5.v3));
}

fn balls_2(p: vec3f, p_dx: vec3f, p_dy: vec3f, p_dz: vec3f, p_dx_2: vec3f,
           p_dy_2: vec3f) -> Values_7 {
    let hop = 0.25 * (1.0 - cos(1.3 * uniforms.time));
    let tmp = sphere_distance_2(p - vec3f(-0.55, 1.0, 0.0), 1.0, p_dx, p_dy, p_dz, p_dx_2, p_dy_2);
    let tmp_2 = tmp.v0;
    let tmp_3 = tmp.v1;
    let tmp_4 = tmp.v2;
    let tmp_5 = sphere_distance_2(p - vec3f(0.95, 0.5 + hop, 0.75), 0.5, p_dx, p_dy, p_dz, p_dx_2,
                                  p_dy_2);
    let tmp_6 = tmp_5.v0;
    let tmp_7 = tmp_5.v1;
    let tmp_8 = tmp_5.v2;
    let tmp_9 = smooth_union_distance_2(tmp_2.v0, tmp_6.v0, 0.3, tmp_2.v1, tmp_2.v2, tmp_2.v3,
                                        tmp_6.v1, tmp_6.v2, tmp_6.v3, tmp_3.v0, tmp_4.v0, tmp_7.v0,
                                        tmp_8.v0, tmp_3.v1, tmp_4.v1, tmp_3.v2, tmp_4.v2, tmp_3.v3,
                                        tmp_4.v3, tmp_7.v1, tmp_8.v1, tmp_7.v2, tmp_8.v2, tmp_7.v3,
                                        tmp_8.v3);
    let tmp_10 = tmp_9.v0;
    let tmp_11 = tmp_9.v1;
    let tmp_12 = tmp_9.v2;
    return Values_7(Values_6(tmp_10.v0, tmp_10.v1, tmp_10.v2, tmp_10.v3),
                    Values_6(0.0, tmp_11.v1, tmp_11.v2, tmp_11.v3),
                    Values_6(0.0, tmp_12.v1, tmp_12.v2, tmp_12.v3));
}

// From the distances to two shapes, a bound on that to what is in either.
fn union_distance_2(a: f32, b: f32, a_dx: f32, a_dy: f32, a_dz: f32, b_dx: f32, b_dy: f32,
                    b_dz: f32, b_dx_dx: f32, b_dx_dy: f32, b_dy_dx: f32, b_dy_dy: f32, b_dz_dx: f32,
                    b_dz_dy: f32) -> Values_7 {
    let tmp = a < b;
    return Values_7(Values_6(min(a, b), select(b_dx, a_dx, tmp), select(b_dy, a_dy, tmp),
                             select(b_dz, a_dz, tmp)),
                    Values_6(0.0, select(b_dx_dx, 0.0, tmp), select(b_dy_dx, 0.0, tmp),
                             select(b_dz_dx, 0.0, tmp)),
                    Values_6(0.0, select(b_dx_dy, 0.0, tmp), select(b_dy_dy, 0.0, tmp),
                             select(b_dz_dy, 0.0, tmp)));
}

fn world_2(p: vec3f, p_dx: vec3f, p_dy: vec3f, p_dz: vec3f, p_dx_2: vec3f,
           p_dy_2: vec3f) -> Values_7 {
    let tmp = balls_2(p, p_dx, p_dy, p_dz, p_dx_2, p_dy_2);
    let tmp_2 = tmp.v0;
    let tmp_3 = tmp.v1;
    let tmp_4 = tmp.v2;
    let tmp_5 = union_distance_2(p.y, tmp_2.v0, p_dx.y, p_dy.y, p_dz.y, tmp_2.v1, tmp_2.v2,
                                 tmp_2.v3, tmp_3.v1, tmp_4.v1, tmp_3.v2, tmp_4.v2, tmp_3.v3,
                                 tmp_4.v3);
    let tmp_6 = tmp_5.v0;
    let tmp_7 = tmp_5.v1;
    let tmp_8 = tmp_5.v2;
    return Values_7(Values_6(tmp_6.v0, tmp_6.v1, tmp_6.v2, tmp_6.v3),
                    Values_6(0.0, tmp_7.v1, tmp_7.v2, tmp_7.v3),
                    Values_6(0.0, tmp_8.v1, tmp_8.v2, tmp_8.v3));
}

fn sun() -> vec3f {
    return normalize(vec3f(0.6, 0.7, 0.4));
}

// The signed distance to a ball round the origin.
fn sphere_distance_3(point: vec3f, radius: f32) -> f32 {
    return length(point) - radius;
}

fn fillet_3(gap: f32, width: f32) -> f32 {
    let overlap = max(width - abs(gap), 0.0);
    return overlap * overlap / max(4.0 * width, 1.0e-30);
}

// As UNION-DISTANCE, with the crease filled where A and B differ by less than WIDTH.
fn smooth_union_distance_3(a: f32, b: f32, width: f32) -> f32 {
    return min(a, b) - fillet_3(a - b, width);
}

fn balls_3(p: vec3f) -> f32 {
    let hop = 0.25 * (1.0 - cos(1.3 * uniforms.time));
    return smooth_union_distance_3(sphere_distance_3(p - vec3f(-0.55, 1.0, 0.0), 1.0),
                                   sphere_distance_3(p - vec3f(0.95, 0.5 + hop, 0.75), 0.5), 0.3);
}

fn smooth_step(a: f32, b: f32, c: f32) -> f32 {
    let tmp = clamp((c - a) / (b - a), 0.0, 1.0);
    return tmp * tmp * (3.0 - 2.0 * tmp);
}

// How much light reaches POINT from the unit DIRECTION, from 0 to 1, past what FIELD has within
//   LIMIT. SOFTNESS is the light's width in radians.
fn field_shadow(point: vec3f, direction: vec3f, limit: f32, softness: f32) -> f32 {
    var light = 1.0;
    var travelled = 0.02;
    for (var tmp = 0; tmp < 100; tmp++) {
        if !(travelled < limit && light > 0.0) {
            break;
        }
        let clearance = balls_3(point + travelled * direction);
        light = min(light, clearance / max(softness * travelled, 1.0e-6));
        travelled += min(max(clearance, 0.01), 0.25 * (1.0 + travelled));
    }
    return smooth_step(0.0, 1.0, light);
}

fn sky(ray: vec3f) -> vec3f {
    return mix(vec3f(0.85, 0.75, 0.65), vec3f(0.12, 0.3, 0.7), sqrt(clamp(1.5 * ray.y, 0.0, 1.0)));
}

fn trace_ray(given_origin: vec3f, given_ray: vec3f, given_ray_dx: vec3f,
             given_ray_dy: vec3f) -> vec3f {
    var origin = given_origin;
    var ray = given_ray;
    var ray_dx = given_ray_dx;
    var ray_dy = given_ray_dy;
    var origin_dx = vec3f(0.0);
    var origin_dy = vec3f(0.0);
    var light = vec3f(0.0);
    var share = vec3f(1.0);
    for (var bounce = 0; bounce < 4; bounce++) {
        let tmp = march_field(origin, ray, 60.0, origin_dx, origin_dy, ray_dx, ray_dy);
        let tmp_2 = tmp.v0;
        let far = tmp_2.v0;
        let far_dx = tmp.v1.v0;
        let far_dy = tmp.v2.v0;
        let hit = tmp_2.v1;
        if !hit {
            break;
        }
        let tmp_3 = vec3f(far);
        let p = origin + tmp_3 * ray;
        let p_dx = origin_dx + (far_dx * ray + tmp_3 * ray_dx);
        let p_dy = origin_dy + (far_dy * ray + tmp_3 * ray_dy);
        let tmp_4 = world_2(p, vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, 1.0),
                            p_dx, p_dy);
        let tmp_5 = tmp_4.v0;
        let tmp_6 = tmp_4.v1;
        let tmp_7 = tmp_4.v2;
        let tmp_8 = vec3f(tmp_5.v1, tmp_5.v2, tmp_5.v3);
        let tmp_9 = vec3f(tmp_6.v1, tmp_6.v2, tmp_6.v3);
        let tmp_10 = vec3f(tmp_7.v1, tmp_7.v2, tmp_7.v3);
        let tmp_11 = normalize(tmp_8);
        let tmp_12 = inverseSqrt(dot(tmp_8, tmp_8));
        let normal = tmp_11;
        let normal_dx = (tmp_9 - tmp_11 * dot(tmp_11, tmp_9)) * tmp_12;
        let normal_dy = (tmp_10 - tmp_11 * dot(tmp_11, tmp_10)) * tmp_12;
        if p.y < 0.02 {
            let tmp_13 = exp(atRunTimeFloat(-0.5f * 0.6931472f));
            let paint = textureSampleGrad(tiles, tiles_sampler, 0.6 * p.xz, 0.6 * p_dx.xz * tmp_13,
                                          0.6 * p_dy.xz * tmp_13).xyz;
            let lit = mix(0.3, 1.0, field_shadow(p, sun(), 4.0, 0.15));
            let haze = smooth_step(15.0, 60.0, far);
            light += share * mix(0.9 * paint * lit, sky(ray), haze);
            share = share * 0.08 * (1.0 - haze);
        } else {
            share *= vec3f(0.92, 0.88, 0.82);
        }
        origin = p + 0.03 * normal;
        origin_dx = p_dx + 0.03 * normal_dx;
        origin_dy = p_dy + 0.03 * normal_dy;
        let tmp_13 = ray;
        let tmp_14 = 2.0 * dot(tmp_13, normal);
        ray = reflect(tmp_13, normal);
        ray_dx = ray_dx - normal * (2.0 * (dot(ray_dx, normal) + dot(tmp_13, normal_dx))) -
            normal_dx * tmp_14;
        ray_dy = ray_dy - normal * (2.0 * (dot(ray_dy, normal) + dot(tmp_13, normal_dy))) -
            normal_dy * tmp_14;
    }
    return light + share * sky(ray);
}

// LIGHT encoded for a file or a screen.
fn linear_to_srgb(light: vec3f) -> vec3f {
    let light_2 = light;
    return select(1.055 * pow(max(light_2, vec3f(0.0031308)), vec3f(1.0f / 2.4f)) - 0.055,
                  light_2 * 12.92, light_2 <= vec3f(0.0031308));
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let uv_dx = dpdx(uv);
    let uv_dy = dpdy(uv);
    let eye = rotation_3d(vec3f(0.0, 1.0, 0.0), 0.3 + 0.1 * uniforms.time) * vec3f(0.0, 2.3, 4.5);
    let tmp = centred_point(uv, uniforms.resolution, uv_dx, uv_dy);
    let tmp_2 = look_at_ray(eye, vec3f(0.0, 0.7, 0.0), 0.75, tmp.v0, tmp.v1, tmp.v2);
    let ray = tmp_2.v0;
    let ray_dx = tmp_2.v1;
    let ray_dy = tmp_2.v2;
    return vec4f(linear_to_srgb(trace_ray(eye, ray, ray_dx, ray_dy)), 1.0);
}

