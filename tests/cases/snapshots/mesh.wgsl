//// mesh-2

struct Uniforms {
    resolution: vec2f,
    time: f32,
}

struct Outputs {
    @invariant @builtin(position) position: vec4f,
    @location(0) seen: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

fn knot(turn: f32) -> vec3f {
    let angle = 2.0f * 3.1415927f * turn;
    return vec3f((2.0 + cos(3.0 * angle)) * vec2f(sin(2.0 * angle), cos(2.0 * angle)),
                 1.2 * sin(3.0 * angle));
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

// The :mat4 from a camera's space to clip space, with depth 0 at NEAR and 1 at FAR. ANGLE is the
//   field of view across the shorter side of RESOLUTION.
fn perspective_matrix(angle: f32, resolution_2: vec2f, near: f32, far: f32) -> mat4x4f {
    let scale = min(resolution_2.x, resolution_2.y) / resolution_2 / tan(angle / 2.0);
    let depth = far / (near - far);
    return mat4x4f(vec4f(scale.x, 0.0, 0.0, 0.0), vec4f(0.0, scale.y, 0.0, 0.0),
                   vec4f(0.0, 0.0, depth, -1.0), vec4f(0.0, 0.0, near * depth, 0.0));
}

// Bends a sheet into a tube: PLACE's x runs along the knot, and its y round it.
@vertex
fn main(@location(0) place: vec2f) -> Outputs {
    let centre = knot(place.x);
    let ahead = normalize(knot(place.x + 0.005) - knot(place.x - 0.005));
    let outwards = rotation_3d(ahead, 2.0f * 3.1415927f * place.y) *
        normalize(cross(ahead, vec3f(0.0, 0.0, 1.0)));
    let spin = rotation_3d(vec3f(0.5, 1.0, 0.2), 0.45 + 0.4 * uniforms.time);
    let seen = spin * (centre + 0.68 * outwards) + vec3f(0.0, -0.1, -13.0);
    return Outputs(perspective_matrix(0.62, uniforms.resolution, 1.0, 30.0) * vec4f(seen, 1.0),
                   seen, spin * outwards, place * vec2f(30.0, 5.0));
}

//// mesh-3

@group(0) @binding(0) var tile: texture_2d<f32>;
@group(0) @binding(1) var tile_sampler: sampler;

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
fn main(
    @location(0) seen: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
) -> @location(0) vec4f {
    let normal_2 = normalize(normal);
    let mirrored = reflect(normalize(seen), normal_2);
    let lamp = normalize(vec3f(-0.5, 0.75, 0.5));
    let lit = vec3f(1.15, 1.05, 0.9) * clamp(dot(normal_2, lamp), 0.0, 1.0) +
        vec3f(0.03, 0.045, 0.09);
    let tmp = clamp(dot(mirrored, lamp), 0.0, 1.0);
    let tmp_2 = tmp * tmp;
    let tmp_3 = tmp_2 * tmp_2;
    let tmp_4 = tmp_3 * tmp_3;
    let tmp_5 = tmp_4 * tmp_4;
    let tmp_6 = tmp_5 * tmp_5;
    let shine = 1.5 * (tmp_5 * (tmp_6 * tmp_6));
    let tmp_7 = clamp(dot(mirrored, vec3f(0.6, -0.4, -0.7)), 0.0, 1.0);
    let tmp_8 = tmp_7 * tmp_7;
    let rim = vec3f(0.1, 0.25, 0.5) * (tmp_8 * tmp_8);
    let paint = textureSample(tile, tile_sampler, uv).xyz;
    return vec4f(linear_to_srgb(aces_tone_map(paint * lit + shine + rim)), 1.0);
}

//// mesh-4

struct Uniforms {
    resolution: vec2f,
    time: f32,
}

struct Outputs {
    @invariant @builtin(position) position: vec4f,
    @location(0) seen: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

fn knot(turn: f32) -> vec3f {
    let angle = 2.0f * 3.1415927f * turn;
    return vec3f((2.0 + cos(3.0 * angle)) * vec2f(sin(2.0 * angle), cos(2.0 * angle)),
                 1.2 * sin(3.0 * angle));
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

// The :mat4 from a camera's space to clip space, with depth 0 at NEAR and 1 at FAR. ANGLE is the
//   field of view across the shorter side of RESOLUTION.
fn perspective_matrix(angle: f32, resolution_2: vec2f, near: f32, far: f32) -> mat4x4f {
    let scale = min(resolution_2.x, resolution_2.y) / resolution_2 / tan(angle / 2.0);
    let depth = far / (near - far);
    return mat4x4f(vec4f(scale.x, 0.0, 0.0, 0.0), vec4f(0.0, scale.y, 0.0, 0.0),
                   vec4f(0.0, 0.0, depth, -1.0), vec4f(0.0, 0.0, near * depth, 0.0));
}

// Bends a sheet into a tube: PLACE's x runs along the knot, and its y round it.
@vertex
fn main(@location(0) place: vec2f) -> Outputs {
    let centre = knot(place.x);
    let ahead = normalize(knot(place.x + 0.005) - knot(place.x - 0.005));
    let outwards = rotation_3d(ahead, 2.0f * 3.1415927f * place.y) *
        normalize(cross(ahead, vec3f(0.0, 0.0, 1.0)));
    let spin = rotation_3d(vec3f(0.5, 1.0, 0.2), 0.45 + 0.4 * uniforms.time);
    let seen = spin * (centre + 0.68 * outwards) + vec3f(0.0, -0.1, -13.0);
    return Outputs(perspective_matrix(0.62, uniforms.resolution, 1.0, 30.0) * vec4f(seen, 1.0),
                   seen, spin * outwards, place * vec2f(30.0, 5.0));
}

@group(0) @binding(1) var tile: texture_2d<f32>;
@group(0) @binding(2) var tile_sampler: sampler;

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
fn main(
    @location(0) seen: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
) -> @location(0) vec4f {
    let normal_2 = normalize(normal);
    let mirrored = reflect(normalize(seen), normal_2);
    let lamp = normalize(vec3f(-0.5, 0.75, 0.5));
    let lit = vec3f(1.15, 1.05, 0.9) * clamp(dot(normal_2, lamp), 0.0, 1.0) +
        vec3f(0.03, 0.045, 0.09);
    let tmp = clamp(dot(mirrored, lamp), 0.0, 1.0);
    let tmp_2 = tmp * tmp;
    let tmp_3 = tmp_2 * tmp_2;
    let tmp_4 = tmp_3 * tmp_3;
    let tmp_5 = tmp_4 * tmp_4;
    let tmp_6 = tmp_5 * tmp_5;
    let shine = 1.5 * (tmp_5 * (tmp_6 * tmp_6));
    let tmp_7 = clamp(dot(mirrored, vec3f(0.6, -0.4, -0.7)), 0.0, 1.0);
    let tmp_8 = tmp_7 * tmp_7;
    let rim = vec3f(0.1, 0.25, 0.5) * (tmp_8 * tmp_8);
    let paint = textureSample(tile, tile_sampler, uv).xyz;
    return vec4f(linear_to_srgb(aces_tone_map(paint * lit + shine + rim)), 1.0);
}

