//// reaction-2

fn to_int(a: vec2f) -> vec2i {
    return select(vec2i(clamp(a, vec2f(-2.1474836e9), vec2f(2.1474835e9))), vec2i(2147483647),
                  a > vec2f(2.1474835e9));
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

// A random float from 0 to below 1 for each unit square.
fn white_noise_2d(point: vec2f) -> f32 {
    return cell_fractions(vec3i(to_int(floor(point)), 0)).x;
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    return vec4f(1.0, step(0.93, white_noise_2d(48.0 * uv)), 0.0, 1.0);
}

//// reaction-3

struct Uniforms {
    time: f32,
}

@group(0) @binding(2) var<uniform> uniforms: Uniforms;
@group(0) @binding(0) var chemicals: texture_2d<f32>;
@group(0) @binding(1) var chemicals_sampler: sampler;

fn to_int(a: vec2f) -> vec2i {
    return select(vec2i(clamp(a, vec2f(-2.1474836e9), vec2f(2.1474835e9))), vec2i(2147483647),
                  a > vec2f(2.1474835e9));
}

// One step of the Gray-Scott model. Small changes to FEED and KILL give other creatures.
@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let feed = 0.04;
    let kill = mix(0.058, 0.063, 1.5 * distance(uv, vec2f(0.5)) + 0.5 * sin(0.3 * uniforms.time));
    let across = 0;
    let down = 0;
    let texel = to_int(floor(uv * 256.0)) + vec2i(across, down);
    let here = textureLoad(chemicals, texel & vec2i(255), 0).xy;
    let across_2 = -1;
    let down_2 = 0;
    let texel_2 = to_int(floor(uv * 256.0)) + vec2i(across_2, down_2);
    let across_3 = 1;
    let down_3 = 0;
    let texel_3 = to_int(floor(uv * 256.0)) + vec2i(across_3, down_3);
    let across_4 = 0;
    let down_4 = -1;
    let texel_4 = to_int(floor(uv * 256.0)) + vec2i(across_4, down_4);
    let across_5 = 0;
    let down_5 = 1;
    let texel_5 = to_int(floor(uv * 256.0)) + vec2i(across_5, down_5);
    let spread = textureLoad(chemicals, texel_2 & vec2i(255), 0).xy +
        textureLoad(chemicals, texel_3 & vec2i(255), 0).xy +
        textureLoad(chemicals, texel_4 & vec2i(255), 0).xy +
        textureLoad(chemicals, texel_5 & vec2i(255), 0).xy - 4.0 * here;
    let eaten = here.x * here.y * here.y;
    return vec4f(here + vec2f(0.2, 0.1) * spread +
                 vec2f(feed * (1.0 - here.x) - eaten, eaten - (feed + kill) * here.y), 0.0, 1.0);
}

//// reaction-4

struct Uniforms {
    resolution: vec2f,
}

@group(0) @binding(2) var<uniform> uniforms: Uniforms;
@group(0) @binding(0) var chemicals: texture_2d<f32>;
@group(0) @binding(1) var chemicals_sampler: sampler;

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

// Lights the eater's strength as if it were a height.
@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let place = 0.5 +
        (uv - 0.5) * (uniforms.resolution / max(uniforms.resolution.x, uniforms.resolution.y));
    let across = -1;
    let down = 0;
    let across_2 = 1;
    let down_2 = 0;
    let across_3 = 0;
    let down_3 = 1;
    let across_4 = 0;
    let down_4 = -1;
    let normal = normalize(vec3f(textureSample(chemicals, chemicals_sampler,
                                               place + vec2f(f32(across), f32(down)) / 256.0).y -
                                 textureSample(chemicals, chemicals_sampler,
                                               place + vec2f(f32(across_2), f32(down_2)) / 256.0).y,
                                 textureSample(chemicals, chemicals_sampler,
                                               place +
                                               vec2f(f32(across_3), f32(down_3)) / 256.0).y -
                                 textureSample(chemicals, chemicals_sampler,
                                               place + vec2f(f32(across_4), f32(down_4)) / 256.0).y,
                                 0.2));
    let lit = clamp(dot(normal, normalize(vec3f(-0.5, 0.6, 0.7))), 0.0, 1.0);
    let body = mix(vec3f(1.0, 0.55, 0.08), vec3f(0.75, 0.04, 0.2),
                   1.7 * distance(place, vec2f(0.5)));
    let across_5 = 0;
    let down_5 = 0;
    let paint = mix(vec3f(0.004, 0.015, 0.04), body,
                    smooth_step(0.14, 0.24,
                                textureSample(chemicals, chemicals_sampler,
                                              place +
                                              vec2f(f32(across_5), f32(down_5)) / 256.0).y));
    let tmp = lit * lit;
    let tmp_2 = tmp * tmp;
    let tmp_3 = tmp_2 * tmp_2;
    let tmp_4 = tmp_3 * tmp_3;
    return vec4f(linear_to_srgb(paint * (0.1 + 0.8 * lit + tmp_3 * (tmp_4 * tmp_4))), 1.0);
}

