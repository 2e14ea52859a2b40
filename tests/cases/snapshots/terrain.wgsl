//// terrain-4

struct Uniforms {
    time: f32,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

fn floor_of(a: i32, b: i32) -> i32 {
    let tmp = u32(max(a, ~a)) + (u32(a) >> 31u);
    let tmp_2 = u32(max(b, ~b)) + (u32(b) >> 31u);
    let tmp_3 = (a < 0) != (b < 0);
    let tmp_4 = tmp / max(tmp_2, 1u);
    let tmp_5 = i32(tmp_4 + select(0u, 1u, tmp - tmp_4 * tmp_2 != 0u && tmp_3));
    return select(tmp_5, 0 - tmp_5, tmp_3);
}

fn mod_of(a: i32, b: i32) -> i32 {
    let tmp = u32(max(a, ~a)) + (u32(a) >> 31u);
    let tmp_2 = u32(max(b, ~b)) + (u32(b) >> 31u);
    let tmp_3 = (a < 0) != (b < 0);
    let tmp_4 = tmp / max(tmp_2, 1u);
    let tmp_5 = i32(tmp_4 + select(0u, 1u, tmp - tmp_4 * tmp_2 != 0u && tmp_3));
    return a - select(tmp_5, 0 - tmp_5, tmp_3) * b;
}

fn eye() -> vec3f {
    return vec3f(0.6, 1.8, -(0.5 * uniforms.time));
}

// Each instance is a square of ground, one of 32 by 32 that keep ahead of the eye.
@vertex
fn main(
    @builtin(vertex_index) vertex_index: u32,
    @builtin(instance_index) instance_index: u32,
) -> @invariant @builtin(position) vec4f {
    let tmp = floor_of(i32(instance_index), 32);
    let row = tmp;
    let column = i32(instance_index) - tmp * 32;
    return vec4f(f32(column + mod_of(i32(vertex_index), 2) + -16), 0.0,
                 floor(eye().z) - f32(row) - f32(floor_of(i32(vertex_index), 2)), 1.0);
}

//// terrain-8

struct Uniforms {
    wires: f32,
    time: f32,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

fn to_int(a: vec2f) -> vec2i {
    return select(vec2i(clamp(a, vec2f(-2.1474836e9), vec2f(2.1474835e9))), vec2i(2147483647),
                  a > vec2f(2.1474835e9));
}

fn fade(amount: vec3f) -> vec3f {
    return amount * amount * amount * (10.0 + amount * (6.0 * amount - 15.0));
}

fn stir(given_v: vec3u) -> vec3u {
    var v = given_v;
    v.x += v.y * v.z;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    return v;
}

// A :uvec3, each of whose components depends on all three of SEED.
fn pcg_hash_3d(seed: vec3u) -> vec3u {
    let state = stir(seed * 1664525u + 1013904223u);
    return stir(state ^ (state >> vec3u(16u)));
}

// A :uint's top 24 bits as a float from 0 to below 1, or a :uvecN's as a :vecN.
fn hash_fraction(hash: vec3u) -> vec3f {
    return vec3f((hash & vec3u(4294967040u)) >> vec3u(8u)) * 5.9604645e-8;
}

fn cell_fractions(cell: vec3i) -> vec3f {
    return hash_fraction(pcg_hash_3d(vec3u(cell)));
}

fn corner_slope(cell: vec3i, offset: vec3f) -> f32 {
    return dot(2.0 * cell_fractions(cell) - 1.0, offset);
}

fn blend_square(cell: vec3i, offset: vec3f) -> f32 {
    let weight = fade(offset);
    return mix(mix(corner_slope(cell, offset),
                   corner_slope(cell + vec3i(1, 0, 0), offset - vec3f(1.0, 0.0, 0.0)), weight.x),
               mix(corner_slope(cell + vec3i(0, 1, 0), offset - vec3f(0.0, 1.0, 0.0)),
                   corner_slope(cell + vec3i(1, 1, 0), offset - vec3f(1.0, 1.0, 0.0)), weight.x),
               weight.y);
}

// Smooth noise between -1 and 1, which is zero with a random slope at each whole point.
fn gradient_noise_2d(point: vec2f) -> f32 {
    return blend_square(vec3i(to_int(floor(point)), 0), vec3f(fract(point), 0.0));
}

fn smooth_step(a: f32, b: f32, c: f32) -> f32 {
    let tmp = clamp((c - a) / (b - a), 0.0, 1.0);
    return tmp * tmp * (3.0 - 2.0 * tmp);
}

fn height(ground: vec2f, octaves: i32) -> f32 {
    var point = 0.2 * ground;
    let octaves_2 = octaves;
    let p = point;
    var sum = 1.0 - 2.2 * abs(gradient_noise_2d(p));
    var weight = 1.0;
    let tmp = octaves_2 - 1;
    for (var tmp_2 = 0; tmp_2 < tmp; tmp_2++) {
        point = 2.0 * point + 17.375;
        weight = 0.5 * weight;
        let p_2 = point;
        sum += weight * (1.0 - 2.2 * abs(gradient_noise_2d(p_2)));
    }
    let ridges = sum / (2.0 - weight);
    let valley = smooth_step(-1.5, 4.5, abs(ground.x + sin(0.35 * ground.y)));
    return 4.0 * ridges * ridges * valley - 0.75;
}

// As STEP, but the share of this pixel in which VALUE is above EDGE. It takes a derivative, so it
//   needs a fragment shader and uniform control flow.
fn antialiased_step(edge: f32, value: f32) -> f32 {
    let above = value - edge;
    let pixel = length(vec2f(dpdx(above), dpdy(above)));
    if pixel > 0.0 {
        return clamp(0.5 + above / pixel, 0.0, 1.0);
    }
    return step(0.0, above);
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

fn eye() -> vec3f {
    return vec3f(0.6, 1.8, -(0.5 * uniforms.time));
}

// LIGHT encoded for a file or a screen.
fn linear_to_srgb(light: vec3f) -> vec3f {
    let light_2 = light;
    return select(1.055 * pow(max(light_2, vec3f(0.0031308)), vec3f(1.0f / 2.4f)) - 0.055,
                  light_2 * 12.92, light_2 <= vec3f(0.0031308));
}

@fragment
fn main(@location(0) place: vec3f) -> @location(0) vec4f {
    let ground = place.xz;
    let here = height(ground, 7);
    let normal = normalize(vec3f(here - height(ground + vec2f(0.01, 0.0), 7), 0.01,
                                 here - height(ground + vec2f(0.0, 0.01), 7)));
    let cover = mix(vec3f(0.04, 0.1, 0.03), vec3f(0.9), smooth_step(0.8, 1.1, here));
    let paint = mix(vec3f(0.13, 0.09, 0.08), cover, smooth_step(0.45, 0.7, normal.y + 0.12 * here));
    let lit = vec3f(2.4, 1.4, 0.8) * clamp(dot(normal, vec3f(0.85, 0.4, -0.3)), 0.0, 1.0) +
        vec3f(0.1, 0.17, 0.34) * normal.y;
    let water = mix(vec3f(0.04, 0.3, 0.3), vec3f(0.01, 0.08, 0.16), clamp(-4.0 * here, 0.0, 1.0));
    let light = mix(water, paint * lit, antialiased_step(0.0, here)) +
        uniforms.wires * antialiased_grid(ground, 0.02);
    return vec4f(linear_to_srgb(mix(light, vec3f(0.8, 0.52, 0.42),
                                    smooth_step(3.0, 31.0, distance(place, eye())))), 1.0);
}

//// terrain-9

// DIVIDE cannot be compiled for the target :WGSL, which has no tessellation-control stage.

//// terrain-10

fn smooth_step(a: f32, b: f32, c: f32) -> f32 {
    let tmp = clamp((c - a) / (b - a), 0.0, 1.0);
    return tmp * tmp * (3.0 - 2.0 * tmp);
}

// LIGHT encoded for a file or a screen.
fn linear_to_srgb(light: vec3f) -> vec3f {
    let light_2 = light;
    return select(1.055 * pow(max(light_2, vec3f(0.0031308)), vec3f(1.0f / 2.4f)) - 0.055,
                  light_2 * 12.92, light_2 <= vec3f(0.0031308));
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    return vec4f(linear_to_srgb(mix(vec3f(0.8, 0.52, 0.42), vec3f(0.1, 0.2, 0.45),
                                    smooth_step(0.3, -0.15, uv.y))), 1.0);
}

