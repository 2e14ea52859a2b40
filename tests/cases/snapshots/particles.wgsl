//// particles-5

struct Uniforms {
    frame: i32,
    time: f32,
}

struct Particle {
    place: vec2f,
    age: i32,
}

@group(0) @binding(1) var<uniform> uniforms: Uniforms;
@group(0) @binding(0) var<storage, read_write> particles: array<Particle>;

fn mod_of(a: i32, b: i32) -> i32 {
    let tmp = u32(max(a, ~a)) + (u32(a) >> 31u);
    let tmp_2 = u32(max(b, ~b)) + (u32(b) >> 31u);
    let tmp_3 = (a < 0) != (b < 0);
    let tmp_4 = tmp / max(tmp_2, 1u);
    let tmp_5 = i32(tmp_4 + select(0u, 1u, tmp - tmp_4 * tmp_2 != 0u && tmp_3));
    return a - select(tmp_5, 0 - tmp_5, tmp_3) * b;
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

// The :mat2 that turns x towards y by ANGLE.
fn rotation_2d(angle: f32) -> mat2x2f {
    let cosine = cos(angle);
    let sine = sin(angle);
    return mat2x2f(vec2f(cosine, sine), vec2f(-sine, cosine));
}

fn to_int(a: vec2f) -> vec2i {
    return select(vec2i(clamp(a, vec2f(-2.1474836e9), vec2f(2.1474835e9))), vec2i(2147483647),
                  a > vec2f(2.1474835e9));
}

fn fade(amount: vec3f) -> vec3f {
    return amount * amount * amount * (10.0 + amount * (6.0 * amount - 15.0));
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

// Noise's slope, turned by a right angle, swirls and never piles up.
fn flow(place: vec2f) -> vec2f {
    let p = place;
    let here = gradient_noise_2d(2.6 * p + vec2f(5.3, -0.25 * uniforms.time));
    let p_2 = place + vec2f(0.0, 0.01);
    let p_3 = place + vec2f(0.01, 0.0);
    return vec2f(gradient_noise_2d(2.6 * p_2 + vec2f(5.3, -0.25 * uniforms.time)) - here,
                 here - gradient_noise_2d(2.6 * p_3 + vec2f(5.3, -0.25 * uniforms.time))) / 0.01;
}

@compute @workgroup_size(256, 1, 1)
fn main(@builtin(global_invocation_id) global_invocation_id: vec3u) {
    let i = vec3i(global_invocation_id).x;
    let place = particles[min(u32(i), u32(i32(arrayLength(&particles)) - 1))].place;
    let age = mod_of(uniforms.frame + i, 100);
    let luck = hash_fraction(pcg_hash_3d(vec3u(u32(i), u32(uniforms.frame), 0u)));
    let tmp = min(u32(i), u32(i32(arrayLength(&particles)) - 1));
    var tmp_2: i32;
    if age > uniforms.frame {
        tmp_2 = 100;
    } else {
        tmp_2 = age;
    }
    var tmp_3: vec2f;
    if age == 0 {
        tmp_3 = rotation_2d(2.0f * 3.1415927f * luck.x) * vec2f(mix(0.3, 0.32, luck.y), 0.0);
    } else {
        tmp_3 = 1.008 * place + 0.004 * flow(place);
    }
    let tmp_4 = Particle(tmp_3, tmp_2);
    particles[tmp].place = tmp_4.place;
    particles[tmp].age = tmp_4.age;
}

//// particles-6

struct Uniforms {
    resolution: vec2f,
}

struct Particle {
    place: vec2f,
    age: i32,
}

struct Outputs {
    @invariant @builtin(position) position: vec4f,
    @location(0) light: vec3f,
}

@group(0) @binding(1) var<uniform> uniforms: Uniforms;
@group(0) @binding(0) var<storage, read> particles: array<Particle>;

fn ratio_of(a: f32, b: f32) -> f32 {
    let tmp = a / b;
    let tmp_2 = round(tmp);
    return select(tmp, tmp_2, tmp_2 * b == a);
}

fn smooth_step(a: f32, b: f32, c: f32) -> f32 {
    let tmp = clamp((c - a) / (b - a), 0.0, 1.0);
    return tmp * tmp * (3.0 - 2.0 * tmp);
}

@vertex
fn main(@builtin(vertex_index) vertex_index: u32) -> Outputs {
    let tmp = min(u32(i32(vertex_index)), u32(i32(arrayLength(&particles)) - 1));
    let particle = Particle(particles[tmp].place, particles[tmp].age);
    let age = ratio_of(f32(particle.age), 100.0);
    let side = min(uniforms.resolution.x, uniforms.resolution.y);
    return Outputs(vec4f(particle.place * (side / uniforms.resolution), 0.0, 1.0),
                   mix(vec3f(1.0, 0.3, 0.06), vec3f(0.05, 0.25, 1.0), smooth_step(0.0, 0.6, age)) *
                   (1.0 - age) * (side * side / 32768.0 / 60.0));
}

//// particles-7

@fragment
fn main(@location(0) light: vec3f) -> @location(0) vec4f {
    return vec4f(light, 1.0);
}

//// particles-8

struct Uniforms {
    resolution: vec2f,
}

struct Particle {
    place: vec2f,
    age: i32,
}

struct Outputs {
    @invariant @builtin(position) position: vec4f,
    @location(0) light: vec3f,
}

@group(0) @binding(1) var<uniform> uniforms: Uniforms;
@group(0) @binding(0) var<storage, read> particles: array<Particle>;

fn ratio_of(a: f32, b: f32) -> f32 {
    let tmp = a / b;
    let tmp_2 = round(tmp);
    return select(tmp, tmp_2, tmp_2 * b == a);
}

fn smooth_step(a: f32, b: f32, c: f32) -> f32 {
    let tmp = clamp((c - a) / (b - a), 0.0, 1.0);
    return tmp * tmp * (3.0 - 2.0 * tmp);
}

@vertex
fn main(@builtin(vertex_index) vertex_index: u32) -> Outputs {
    let tmp = min(u32(i32(vertex_index)), u32(i32(arrayLength(&particles)) - 1));
    let particle = Particle(particles[tmp].place, particles[tmp].age);
    let age = ratio_of(f32(particle.age), 100.0);
    let side = min(uniforms.resolution.x, uniforms.resolution.y);
    return Outputs(vec4f(particle.place * (side / uniforms.resolution), 0.0, 1.0),
                   mix(vec3f(1.0, 0.3, 0.06), vec3f(0.05, 0.25, 1.0), smooth_step(0.0, 0.6, age)) *
                   (1.0 - age) * (side * side / 32768.0 / 60.0));
}

@fragment
fn main(@location(0) light: vec3f) -> @location(0) vec4f {
    return vec4f(light, 1.0);
}

//// particles-9

@group(0) @binding(0) var trails: texture_2d<f32>;
@group(0) @binding(1) var trails_sampler: sampler;

fn to_int(a: vec2f) -> vec2i {
    return select(vec2i(clamp(a, vec2f(-2.1474836e9), vec2f(2.1474835e9))), vec2i(2147483647),
                  a > vec2f(2.1474835e9));
}

@fragment
fn main(@builtin(position) fragment_coord: vec4f) -> @location(0) vec4f {
    return 0.94 * textureLoad(trails, to_int(floor(fragment_coord.xy)), 0);
}

//// particles-10

@group(0) @binding(0) var trails: texture_2d<f32>;
@group(0) @binding(1) var trails_sampler: sampler;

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
    let light = textureSample(trails, trails_sampler, uv).xyz;
    return vec4f(linear_to_srgb(aces_tone_map(light + vec3f(0.008, 0.008, 0.02))), 1.0);
}

