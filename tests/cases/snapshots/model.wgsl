//// model-3

struct Uniforms {
    time: f32,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

// The :mat4 from a camera's space to clip space, with depth 0 at NEAR and 1 at FAR. ANGLE is the
//   field of view across the shorter side of RESOLUTION.
fn perspective_matrix(angle: f32, resolution: vec2f, near: f32, far: f32) -> mat4x4f {
    let scale = min(resolution.x, resolution.y) / resolution / tan(angle / 2.0);
    let depth = far / (near - far);
    return mat4x4f(vec4f(scale.x, 0.0, 0.0, 0.0), vec4f(0.0, scale.y, 0.0, 0.0),
                   vec4f(0.0, 0.0, depth, -1.0), vec4f(0.0, 0.0, near * depth, 0.0));
}

fn sun() -> vec3f {
    return normalize(vec3f(sin(0.7 + 0.3 * uniforms.time), 1.3, cos(0.7 + 0.3 * uniforms.time)));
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

// The :mat4 from the world to an upright camera at EYE, which sees TARGET along its -z.
fn look_at_matrix(eye: vec3f, target_: vec3f) -> mat4x4f {
    let turn = transpose(camera_axes(eye, target_));
    return mat4x4f(vec4f(turn[0], 0.0), vec4f(turn[1], 0.0), vec4f(turn[2], 0.0),
                   vec4f(-(turn * eye), 1.0));
}

fn seen_from_sun(world: vec3f) -> vec4f {
    return perspective_matrix(0.3, vec2f(1.0), 12.0, 28.0) *
        look_at_matrix(20.0 * sun(), vec3f(0.0)) * vec4f(world, 1.0);
}

@vertex
fn main(@location(0) position: vec3f) -> @invariant @builtin(position) vec4f {
    return seen_from_sun(position);
}

//// model-4

struct Uniforms {
    view_matrix: mat4x4f,
    projection_matrix: mat4x4f,
}

struct Outputs {
    @invariant @builtin(position) position: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) paint: vec3f,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

@vertex
fn main(
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec3f,
) -> Outputs {
    return Outputs(uniforms.projection_matrix * uniforms.view_matrix * vec4f(position, 1.0),
                   position, normal, color);
}

//// model-6

struct Uniforms {
    eye_position: vec3f,
    roughness: f32,
    metal: f32,
    time: f32,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;
@group(0) @binding(1) var shadows: texture_depth_2d;
@group(0) @binding(2) var shadows_sampler: sampler_comparison;

fn sun() -> vec3f {
    return normalize(vec3f(sin(0.7 + 0.3 * uniforms.time), 1.3, cos(0.7 + 0.3 * uniforms.time)));
}

// The :mat4 from a camera's space to clip space, with depth 0 at NEAR and 1 at FAR. ANGLE is the
//   field of view across the shorter side of RESOLUTION.
fn perspective_matrix(angle: f32, resolution: vec2f, near: f32, far: f32) -> mat4x4f {
    let scale = min(resolution.x, resolution.y) / resolution / tan(angle / 2.0);
    let depth = far / (near - far);
    return mat4x4f(vec4f(scale.x, 0.0, 0.0, 0.0), vec4f(0.0, scale.y, 0.0, 0.0),
                   vec4f(0.0, 0.0, depth, -1.0), vec4f(0.0, 0.0, near * depth, 0.0));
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

// The :mat4 from the world to an upright camera at EYE, which sees TARGET along its -z.
fn look_at_matrix(eye: vec3f, target_: vec3f) -> mat4x4f {
    let turn = transpose(camera_axes(eye, target_));
    return mat4x4f(vec4f(turn[0], 0.0), vec4f(turn[1], 0.0), vec4f(turn[2], 0.0),
                   vec4f(-(turn * eye), 1.0));
}

fn seen_from_sun(world: vec3f) -> vec4f {
    return perspective_matrix(0.3, vec2f(1.0), 12.0, 28.0) *
        look_at_matrix(20.0 * sun(), vec3f(0.0)) * vec4f(world, 1.0);
}

fn mod_of(a: i32, b: i32) -> i32 {
    let tmp = u32(max(a, ~a)) + (u32(a) >> 31u);
    let tmp_2 = u32(max(b, ~b)) + (u32(b) >> 31u);
    let tmp_3 = (a < 0) != (b < 0);
    let tmp_4 = tmp / max(tmp_2, 1u);
    let tmp_5 = i32(tmp_4 + select(0u, 1u, tmp - tmp_4 * tmp_2 != 0u && tmp_3));
    return a - select(tmp_5, 0 - tmp_5, tmp_3) * b;
}

fn floor_of(a: i32, b: i32) -> i32 {
    let tmp = u32(max(a, ~a)) + (u32(a) >> 31u);
    let tmp_2 = u32(max(b, ~b)) + (u32(b) >> 31u);
    let tmp_3 = (a < 0) != (b < 0);
    let tmp_4 = tmp / max(tmp_2, 1u);
    let tmp_5 = i32(tmp_4 + select(0u, 1u, tmp - tmp_4 * tmp_2 != 0u && tmp_3));
    return select(tmp_5, 0 - tmp_5, tmp_3);
}

// The share of nine places near WORLD that the sun can see.
fn sunlight(world: vec3f) -> f32 {
    let clip = seen_from_sun(world);
    let spot = clip.xyz / clip.w;
    var i = 0;
    var total = 0.0;
    var uv = vec2f(0.0);
    while i < 9 {
        uv = 0.5 + vec2f(0.5, -0.5) * spot.xy +
            (vec2f(f32(mod_of(i, 3)), f32(floor_of(i, 3))) - 1.0) / 600.0;
        total += textureSampleCompare(shadows, shadows_sampler, uv, spot.z) / 9.0;
        i++;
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
fn main(
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) paint: vec3f,
) -> @location(0) vec4f {
    let n = normalize(normal);
    let view = normalize(uniforms.eye_position - world);
    let halfway = normalize(view + sun());
    let tmp = uniforms.roughness * uniforms.roughness;
    let spread = tmp * tmp;
    let tmp_2 = dot(n, halfway);
    let tmp_3 = tmp_2 * tmp_2 * (spread - 1.0) + 1.0;
    let facets = spread / (tmp_3 * tmp_3);
    let tmp_4 = 1.0 - clamp(dot(view, halfway), 0.0, 1.0);
    let tmp_5 = tmp_4 * tmp_4;
    let fresnel = mix(mix(vec3f(0.04), paint, uniforms.metal), vec3f(1.0), tmp_4 * (tmp_5 * tmp_5));
    let lit = clamp(dot(n, sun()), 0.0, 1.0) * sunlight(world + 0.04 * n);
    let sky = mix(vec3f(0.04), vec3f(0.16, 0.22, 0.34), 0.5 + 0.5 * n.y);
    let light = lit * ((1.0 - uniforms.metal) * paint + 0.1 * facets * fresnel) + paint * sky;
    return vec4f(linear_to_srgb(aces_tone_map(light)), 1.0);
}

//// model-7

struct Uniforms {
    time: f32,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

// The :mat4 from a camera's space to clip space, with depth 0 at NEAR and 1 at FAR. ANGLE is the
//   field of view across the shorter side of RESOLUTION.
fn perspective_matrix(angle: f32, resolution: vec2f, near: f32, far: f32) -> mat4x4f {
    let scale = min(resolution.x, resolution.y) / resolution / tan(angle / 2.0);
    let depth = far / (near - far);
    return mat4x4f(vec4f(scale.x, 0.0, 0.0, 0.0), vec4f(0.0, scale.y, 0.0, 0.0),
                   vec4f(0.0, 0.0, depth, -1.0), vec4f(0.0, 0.0, near * depth, 0.0));
}

fn sun() -> vec3f {
    return normalize(vec3f(sin(0.7 + 0.3 * uniforms.time), 1.3, cos(0.7 + 0.3 * uniforms.time)));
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

// The :mat4 from the world to an upright camera at EYE, which sees TARGET along its -z.
fn look_at_matrix(eye: vec3f, target_: vec3f) -> mat4x4f {
    let turn = transpose(camera_axes(eye, target_));
    return mat4x4f(vec4f(turn[0], 0.0), vec4f(turn[1], 0.0), vec4f(turn[2], 0.0),
                   vec4f(-(turn * eye), 1.0));
}

fn seen_from_sun(world: vec3f) -> vec4f {
    return perspective_matrix(0.3, vec2f(1.0), 12.0, 28.0) *
        look_at_matrix(20.0 * sun(), vec3f(0.0)) * vec4f(world, 1.0);
}

@vertex
fn main(@location(0) position: vec3f) -> @invariant @builtin(position) vec4f {
    return seen_from_sun(position);
}

//// model-8

struct Uniforms {
    view_matrix: mat4x4f,
    projection_matrix: mat4x4f,
    eye_position: vec3f,
    roughness: f32,
    metal: f32,
    time: f32,
}

struct Outputs {
    @invariant @builtin(position) position: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) paint: vec3f,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

@vertex
fn main(
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec3f,
) -> Outputs {
    return Outputs(uniforms.projection_matrix * uniforms.view_matrix * vec4f(position, 1.0),
                   position, normal, color);
}

struct Uniforms {
    view_matrix: mat4x4f,
    projection_matrix: mat4x4f,
    eye_position: vec3f,
    roughness: f32,
    metal: f32,
    time: f32,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;
@group(0) @binding(1) var shadows: texture_depth_2d;
@group(0) @binding(2) var shadows_sampler: sampler_comparison;

fn sun() -> vec3f {
    return normalize(vec3f(sin(0.7 + 0.3 * uniforms.time), 1.3, cos(0.7 + 0.3 * uniforms.time)));
}

// The :mat4 from a camera's space to clip space, with depth 0 at NEAR and 1 at FAR. ANGLE is the
//   field of view across the shorter side of RESOLUTION.
fn perspective_matrix(angle: f32, resolution: vec2f, near: f32, far: f32) -> mat4x4f {
    let scale = min(resolution.x, resolution.y) / resolution / tan(angle / 2.0);
    let depth = far / (near - far);
    return mat4x4f(vec4f(scale.x, 0.0, 0.0, 0.0), vec4f(0.0, scale.y, 0.0, 0.0),
                   vec4f(0.0, 0.0, depth, -1.0), vec4f(0.0, 0.0, near * depth, 0.0));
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

// The :mat4 from the world to an upright camera at EYE, which sees TARGET along its -z.
fn look_at_matrix(eye: vec3f, target_: vec3f) -> mat4x4f {
    let turn = transpose(camera_axes(eye, target_));
    return mat4x4f(vec4f(turn[0], 0.0), vec4f(turn[1], 0.0), vec4f(turn[2], 0.0),
                   vec4f(-(turn * eye), 1.0));
}

fn seen_from_sun(world: vec3f) -> vec4f {
    return perspective_matrix(0.3, vec2f(1.0), 12.0, 28.0) *
        look_at_matrix(20.0 * sun(), vec3f(0.0)) * vec4f(world, 1.0);
}

fn mod_of(a: i32, b: i32) -> i32 {
    let tmp = u32(max(a, ~a)) + (u32(a) >> 31u);
    let tmp_2 = u32(max(b, ~b)) + (u32(b) >> 31u);
    let tmp_3 = (a < 0) != (b < 0);
    let tmp_4 = tmp / max(tmp_2, 1u);
    let tmp_5 = i32(tmp_4 + select(0u, 1u, tmp - tmp_4 * tmp_2 != 0u && tmp_3));
    return a - select(tmp_5, 0 - tmp_5, tmp_3) * b;
}

fn floor_of(a: i32, b: i32) -> i32 {
    let tmp = u32(max(a, ~a)) + (u32(a) >> 31u);
    let tmp_2 = u32(max(b, ~b)) + (u32(b) >> 31u);
    let tmp_3 = (a < 0) != (b < 0);
    let tmp_4 = tmp / max(tmp_2, 1u);
    let tmp_5 = i32(tmp_4 + select(0u, 1u, tmp - tmp_4 * tmp_2 != 0u && tmp_3));
    return select(tmp_5, 0 - tmp_5, tmp_3);
}

// The share of nine places near WORLD that the sun can see.
fn sunlight(world: vec3f) -> f32 {
    let clip = seen_from_sun(world);
    let spot = clip.xyz / clip.w;
    var i = 0;
    var total = 0.0;
    var uv = vec2f(0.0);
    while i < 9 {
        uv = 0.5 + vec2f(0.5, -0.5) * spot.xy +
            (vec2f(f32(mod_of(i, 3)), f32(floor_of(i, 3))) - 1.0) / 600.0;
        total += textureSampleCompare(shadows, shadows_sampler, uv, spot.z) / 9.0;
        i++;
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
fn main(
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) paint: vec3f,
) -> @location(0) vec4f {
    let n = normalize(normal);
    let view = normalize(uniforms.eye_position - world);
    let halfway = normalize(view + sun());
    let tmp = uniforms.roughness * uniforms.roughness;
    let spread = tmp * tmp;
    let tmp_2 = dot(n, halfway);
    let tmp_3 = tmp_2 * tmp_2 * (spread - 1.0) + 1.0;
    let facets = spread / (tmp_3 * tmp_3);
    let tmp_4 = 1.0 - clamp(dot(view, halfway), 0.0, 1.0);
    let tmp_5 = tmp_4 * tmp_4;
    let fresnel = mix(mix(vec3f(0.04), paint, uniforms.metal), vec3f(1.0), tmp_4 * (tmp_5 * tmp_5));
    let lit = clamp(dot(n, sun()), 0.0, 1.0) * sunlight(world + 0.04 * n);
    let sky = mix(vec3f(0.04), vec3f(0.16, 0.22, 0.34), 0.5 + 0.5 * n.y);
    let light = lit * ((1.0 - uniforms.metal) * paint + 0.1 * facets * fresnel) + paint * sky;
    return vec4f(linear_to_srgb(aces_tone_map(light)), 1.0);
}

