//// bloom-2

struct Uniforms {
    eye_position: vec3f,
    glow: vec3f,
    view_matrix: mat4x4f,
    projection_matrix: mat4x4f,
    time: f32,
}

struct Values {
    v0: f32,
    v1: bool,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

// The unit direction in which the supplied camera, at EYE-POSITION, sees UV of its picture.
fn camera_ray(uv: vec2f) -> vec3f {
    let focal_lengths = vec2f(uniforms.projection_matrix[0].x, uniforms.projection_matrix[1].y);
    return normalize((vec4f((uv - 0.5) * vec2f(2.0, -2.0) / focal_lengths, -1.0, 0.0) *
                      uniforms.view_matrix).xyz);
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

// The signed distance to a tube that circles the y axis at RADIUS.
fn torus_distance(point: vec3f, radius: f32, tube_radius: f32) -> f32 {
    return length(vec2f(length(point.xz) - radius, point.y)) - tube_radius;
}

// POINT measured from the nearest multiple of PERIOD, so that one shape tiles all of space.
// It does not repeat along an axis whose period is 0.
fn repeated_point(point: vec3f, period: vec3f) -> vec3f {
    return point - period * round(point / select(period, vec3f(1.0), period == vec3f(0.0)));
}

// The signed distance to the box from -HALF-SIZE to HALF-SIZE.
fn box_distance(point: vec3f, half_size: vec3f) -> f32 {
    let beyond = abs(point) - half_size;
    return length(max(beyond, vec3f(0.0))) + min(max(max(beyond.x, beyond.y), beyond.z), 0.0);
}

fn field(p: vec3f) -> f32 {
    return min(min(p.y,
                   torus_distance(rotation_3d(vec3f(1.0, 0.0, 0.3), 1.0 + uniforms.time) *
                                  (p - vec3f(0.0, 1.2, 0.0)), 0.8, 0.05)),
               box_distance(repeated_point(p - vec3f(1.5, 0.0, 1.5), vec3f(3.0, 0.0, 3.0)),
                            vec3f(0.25, 1.0, 0.25)));
}

// How far a ray from ORIGIN goes along the unit DIRECTION before FIELD's surface, and whether it
//   meets one. A ray that does not gives LIMIT. One that is still creeping along a surface after
// 200
//   steps has met it.
fn march_field(origin: vec3f, direction: vec3f, limit: f32) -> Values {
    var travelled = 0.0;
    for (var tmp = 0; tmp < 200; tmp++) {
        let clearance = field(origin + travelled * direction);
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
        sum += corner * field(point + 0.001 * corner);
    }
    return normalize(sum);
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let p = uniforms.eye_position +
        camera_ray(uv) * march_field(uniforms.eye_position, camera_ray(uv), 30.0).v0;
    let to = vec3f(0.0, 1.2, 0.0) - p;
    let lit = clamp(dot(field_normal(p), normalize(to)), 0.0, 1.0) / dot(to, to);
    var tmp: f32;
    if length(to) < 0.9 {
        tmp = 20.0;
    } else {
        tmp = 2.0 * lit;
    }
    return vec4f(uniforms.glow * tmp, 1.0);
}

//// bloom-4

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;

fn blurred(uv: vec2f) -> vec4f {
    let tmp = array<vec2f, 4>(vec2f(-1.0), vec2f(1.0, -1.0), vec2f(-1.0, 1.0), vec2f(1.0));
    var tmp_2 = 0;
    var corner = vec2f(0.0);
    var total = vec4f(0.0);
    while tmp_2 < 4 {
        corner = tmp[min(u32(tmp_2), 3u)];
        total += textureSample(source, source_sampler,
                               uv + corner / vec2f(vec2i(textureDimensions(source, 0)))) / 4.0;
        tmp_2++;
    }
    return total;
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    return blurred(uv);
}

//// bloom-5

struct Uniforms {
    reach: f32,
}

@group(0) @binding(4) var<uniform> uniforms: Uniforms;
@group(0) @binding(0) var fine: texture_2d<f32>;
@group(0) @binding(1) var fine_sampler: sampler;
@group(0) @binding(2) var coarse: texture_2d<f32>;
@group(0) @binding(3) var coarse_sampler: sampler;

fn blurred(uv: vec2f) -> vec4f {
    let tmp = array<vec2f, 4>(vec2f(-1.0), vec2f(1.0, -1.0), vec2f(-1.0, 1.0), vec2f(1.0));
    var tmp_2 = 0;
    var corner = vec2f(0.0);
    var total = vec4f(0.0);
    while tmp_2 < 4 {
        corner = tmp[min(u32(tmp_2), 3u)];
        total += textureSample(fine, fine_sampler,
                               uv + corner / vec2f(vec2i(textureDimensions(fine, 0)))) / 4.0;
        tmp_2++;
    }
    return total;
}

fn blurred_2(uv: vec2f) -> vec4f {
    let tmp = array<vec2f, 4>(vec2f(-1.0), vec2f(1.0, -1.0), vec2f(-1.0, 1.0), vec2f(1.0));
    var tmp_2 = 0;
    var corner = vec2f(0.0);
    var total = vec4f(0.0);
    while tmp_2 < 4 {
        corner = tmp[min(u32(tmp_2), 3u)];
        total += textureSample(coarse, coarse_sampler,
                               uv + corner / vec2f(vec2i(textureDimensions(coarse, 0)))) / 4.0;
        tmp_2++;
    }
    return total;
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    return mix(blurred(uv), blurred_2(uv), uniforms.reach);
}

//// bloom-6

struct Uniforms {
    strength: f32,
}

@group(0) @binding(4) var<uniform> uniforms: Uniforms;
@group(0) @binding(0) var hdr: texture_2d<f32>;
@group(0) @binding(1) var hdr_sampler: sampler;
@group(0) @binding(2) var up2: texture_2d<f32>;
@group(0) @binding(3) var up2_sampler: sampler;

fn blurred(uv: vec2f) -> vec4f {
    let tmp = array<vec2f, 4>(vec2f(-1.0), vec2f(1.0, -1.0), vec2f(-1.0, 1.0), vec2f(1.0));
    var tmp_2 = 0;
    var corner = vec2f(0.0);
    var total = vec4f(0.0);
    while tmp_2 < 4 {
        corner = tmp[min(u32(tmp_2), 3u)];
        total += textureSample(up2, up2_sampler,
                               uv + corner / vec2f(vec2i(textureDimensions(up2, 0)))) / 4.0;
        tmp_2++;
    }
    return total;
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
    return vec4f(linear_to_srgb(aces_tone_map(mix(textureSample(hdr, hdr_sampler, uv), blurred(uv),
                                                  uniforms.strength).xyz)), 1.0);
}

