//// marched-6

struct Uniforms {
    resolution: vec2f,
    time: f32,
}

struct Values {
    v0: f32,
    v1: bool,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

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

// The :mat2 that turns x towards y by ANGLE.
fn rotation_2d(angle: f32) -> mat2x2f {
    let cosine = cos(angle);
    let sine = sin(angle);
    return mat2x2f(vec2f(cosine, sine), vec2f(-sine, cosine));
}

// UV measured from the picture's centre, with y up, so that the nearer edges are at -1 and 1.
fn centred_point(uv: vec2f, resolution_2: vec2f) -> vec2f {
    return (uv - 0.5) * vec2f(2.0, -2.0) * (resolution_2 / min(resolution_2.x, resolution_2.y));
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
fn look_at_ray(eye: vec3f, target_: vec3f, angle: f32, point: vec2f) -> vec3f {
    return camera_axes(eye, target_) * normalize(vec3f(point * tan(angle / 2.0), -1.0));
}

// The signed distance to a tube that circles the y axis at RADIUS.
fn torus_distance(point: vec3f, radius: f32, tube_radius: f32) -> f32 {
    return length(vec2f(length(point.xz) - radius, point.y)) - tube_radius;
}

// The signed distance to a ball round the origin.
fn sphere_distance(point: vec3f, radius: f32) -> f32 {
    return length(point) - radius;
}

fn fillet(gap: f32, width: f32) -> f32 {
    let overlap = max(width - abs(gap), 0.0);
    return overlap * overlap / max(4.0 * width, 1.0e-30);
}

// As UNION-DISTANCE, with the crease filled where A and B differ by less than WIDTH.
fn smooth_union_distance(a: f32, b: f32, width: f32) -> f32 {
    return min(a, b) - fillet(a - b, width);
}

fn sculpture(p: vec3f) -> f32 {
    let centred = p - vec3f(0.0, 1.15, 0.0);
    let tumble = rotation_3d(vec3f(1.0, 0.2, 0.6), 1.1 + 0.4 * uniforms.time);
    var shape = torus_distance(tumble * centred, 0.9, 0.16);
    for (var i = 0; i < 5; i++) {
        let drop = 0.75 * sin(vec3f(2.3, 4.4, 1.9) * f32(i) + vec3f(0.7, 0.9, 0.5) * uniforms.time);
        shape = smooth_union_distance(shape, sphere_distance(centred - drop, 0.4 - 0.045 * f32(i)),
                                      0.35);
    }
    return shape;
}

// From the distances to two shapes, a bound on that to what is in either.
fn union_distance(a: f32, b: f32) -> f32 {
    return min(a, b);
}

// The distance from P to the nearest thing. All else follows from this.
fn world(p: vec3f) -> f32 {
    return union_distance(p.y, sculpture(p));
}

// How far a ray from ORIGIN goes along the unit DIRECTION before FIELD's surface, and whether it
//   meets one. A ray that does not gives LIMIT. One that is still creeping along a surface after
// 200
//   steps has met it.
fn march_field(origin: vec3f, direction: vec3f, limit: f32) -> Values {
    var travelled = 0.0;
    for (var tmp = 0; tmp < 200; tmp++) {
        let clearance = world(origin + travelled * direction);
        travelled += clearance;
        if clearance < 0.0002 * (1.0 + travelled) || travelled >= limit {
            break;
        }
    }
    return Values(min(max(travelled, 0.0), limit), travelled < limit);
}

// The unit direction in which FIELD grows at POINT, from four samples round it.
fn field_normal(point: vec3f) -> vec3f {
    var sum = vec3f(0.0);
    for (var i = 0; i < 4; i++) {
        var tmp: i32;
        if i == 3 {
            tmp = 1;
        } else {
            tmp = -1;
        }
        let corner = select(vec3f(f32(tmp)), vec3f(1.0), vec3i(0, 1, 2) == vec3i(i));
        sum += corner * world(point + 0.001 * corner);
    }
    return normalize(sum);
}

fn line_up_to(place: vec2f, width: f32) -> vec2f {
    return width * floor(place) + min(fract(place), vec2f(width));
}

// The share of this pixel that is on lines of WIDTH through the whole coordinates of POINT. Lines
//   too fine to see fade to their mean. It takes derivatives, so it needs a fragment shader and
//   uniform control flow.
fn antialiased_grid(point: vec2f, width: f32) -> f32 {
    let pixel = max(fwidth(point), vec2f(0.0001));
    let start = fract(point + 0.5 * (width - pixel));
    let lines = (line_up_to(start + pixel, width) - line_up_to(start, width)) / pixel;
    return clamp(lines.x + lines.y - lines.x * lines.y, 0.0, 1.0);
}

fn smooth_step(a: f32, b: f32, c: f32) -> f32 {
    let tmp = clamp((c - a) / (b - a), 0.0, 1.0);
    return tmp * tmp * (3.0 - 2.0 * tmp);
}

fn sun() -> vec3f {
    return normalize(vec3f(-0.55, 0.65, 0.55));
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
        let clearance = world(point + travelled * direction);
        light = min(light, clearance / max(softness * travelled, 1.0e-6));
        travelled += min(max(clearance, 0.01), 0.25 * (1.0 + travelled));
    }
    return smooth_step(0.0, 1.0, light);
}

// How open the space above POINT is, within REACH along its NORMAL: 1 on a lone plane, and towards
//   0 in a crevice.
fn field_occlusion(point: vec3f, normal: vec3f, reach: f32) -> f32 {
    var i = 1;
    var total = 0.0;
    while i <= 5 {
        let height = 0.2 * f32(i) * reach;
        total += clamp(world(point + height * normal) / height, 0.0, 1.0);
        i++;
    }
    return total / 5.0;
}

fn sky(ray: vec3f) -> vec3f {
    let tmp = clamp(dot(ray, sun()), 0.0, 1.0);
    let tmp_2 = tmp * tmp;
    let tmp_3 = tmp_2 * tmp_2;
    let tmp_4 = tmp_3 * tmp_3;
    let tmp_5 = tmp_4 * tmp_4;
    let tmp_6 = tmp_5 * tmp_5;
    let tmp_7 = tmp_6 * tmp_6;
    return mix(vec3f(0.95, 0.4, 0.22), vec3f(0.02, 0.1, 0.3), sqrt(clamp(2.5 * ray.y, 0.0, 1.0))) +
        vec3f(30.0, 24.0, 16.0) * (tmp_2 * (tmp_3 * (tmp_5 * (tmp_7 * tmp_7))));
}

fn trace_ray(given_origin: vec3f, given_ray: vec3f) -> vec3f {
    var origin = given_origin;
    var ray = given_ray;
    var light = vec3f(0.0);
    var share = 1.0;
    for (var bounce = 0; bounce < 2; bounce++) {
        let far = march_field(origin, ray, 40.0).v0;
        let p = origin + far * ray;
        let normal = field_normal(p);
        let lines = antialiased_grid(p.xz, 0.03);
        var paint: vec3f;
        if p.y < 0.01 {
            paint = mix(vec3f(0.02, 0.08, 0.13), vec3f(0.35), lines);
        } else {
            paint = mix(vec3f(0.75, 0.03, 0.08), vec3f(0.95, 0.45, 0.04),
                        smooth_step(0.6, 2.0, p.y));
        }
        let lit = vec3f(1.7, 1.4, 1.1) * clamp(dot(normal, sun()), 0.0, 1.0) *
            field_shadow(p, sun(), 5.0, 0.12) +
            vec3f(0.2, 0.26, 0.4) * field_occlusion(p, normal, 0.7);
        let tmp = clamp(1.0 + dot(ray, normal), 0.0, 1.0);
        let tmp_2 = tmp * tmp;
        let mirror = mix(0.05, 0.7, tmp * (tmp_2 * tmp_2));
        let haze = smooth_step(4.0, 40.0, far);
        light += share * mix(paint * lit * (1.0 - mirror), sky(ray), haze);
        share = share * mirror * (1.0 - haze);
        origin = p + 0.02 * normal;
        ray = reflect(ray, normal);
    }
    return light + share * sky(ray);
}

// LIGHT of any strength brought between 0 and 1 with a film's contrast, and still linear.
//   This is Narkowicz's fit to the ACES curve.
fn aces_tone_map(light: vec3f) -> vec3f {
    let light_2 = light;
    let light_3 = clamp(light_2, vec3f(0.0), vec3f(100.0));
    return min(light_3 * (2.51 * light_3 + 0.03) / (light_3 * (2.43 * light_3 + 0.59) + 0.14),
               vec3f(1.0));
}

// LIGHT encoded for a file or a screen.
fn linear_to_srgb(light: vec3f) -> vec3f {
    let light_2 = light;
    return select(1.055 * pow(max(light_2, vec3f(0.0031308)), vec3f(1.0f / 2.4f)) - 0.055,
                  light_2 * 12.92, light_2 <= vec3f(0.0031308));
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let eye = rotation_3d(vec3f(0.0, 1.0, 0.0), 0.15 * uniforms.time) * vec3f(0.0, 1.9, 5.0);
    var i = 0;
    var total = vec3f(0.0);
    while i < 4 {
        let nudge = rotation_2d(f32(i) * 3.1415927 * 0.5) * vec2f(0.125, 0.375);
        let point = centred_point(uv + nudge / uniforms.resolution, uniforms.resolution);
        total += trace_ray(eye, look_at_ray(eye, vec3f(0.0, 0.85, 0.0), 0.7, point));
        i++;
    }
    let light = total;
    return vec4f(linear_to_srgb(aces_tone_map(0.2 * light)), 1.0);
}

