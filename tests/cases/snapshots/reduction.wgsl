//// reduction-3

@group(0) @binding(0) var<storage, read> terms: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> partials: array<vec4f>;
var<workgroup> sums: array<vec4f, 256>;

// Each invocation adds up every STRIDEth of TERMS from its START. All get the workgroup's total.
fn workgroup_sum(start: i32, stride: i32, local_invocation_index: u32) -> vec4f {
    let lane = i32(local_invocation_index);
    var i = start;
    var sum = vec4f(0.0);
    while i + 3 * stride < i32(arrayLength(&terms)) {
        sum += terms[min(u32(i), u32(i32(arrayLength(&terms)) - 1))] +
            terms[min(u32(i + stride), u32(i32(arrayLength(&terms)) - 1))] +
            (terms[min(u32(i + 2 * stride), u32(i32(arrayLength(&terms)) - 1))] +
             terms[min(u32(i + 3 * stride), u32(i32(arrayLength(&terms)) - 1))]);
        i += 4 * stride;
    }
    while i < i32(arrayLength(&terms)) {
        sum += terms[min(u32(i), u32(i32(arrayLength(&terms)) - 1))];
        i += stride;
    }
    sums[min(u32(lane), 255u)] = sum;
    for (var half = 128; half != 0; half >>= 1u) {
        storageBarrier();
        workgroupBarrier();
        if lane < half {
            let tmp = min(u32(lane), 255u);
            sums[tmp] += sums[min(u32(lane + half), 255u)];
        }
    }
    storageBarrier();
    let tmp = workgroupUniformLoad(&sums[0]);
    return tmp;
}

// The first step, for any number of workgroups. Each fills one of PARTIALS.
@compute @workgroup_size(256, 1, 1)
fn main(
    @builtin(global_invocation_id) global_invocation_id: vec3u,
    @builtin(local_invocation_index) local_invocation_index: u32,
    @builtin(workgroup_id) workgroup_id: vec3u,
    @builtin(num_workgroups) workgroup_count: vec3u,
) {
    let sum = workgroup_sum(vec3i(global_invocation_id).x, 256 * vec3i(workgroup_count).x,
                            local_invocation_index);
    if i32(local_invocation_index) == 0 {
        partials[min(u32(vec3i(workgroup_id).x), u32(i32(arrayLength(&partials)) - 1))] = sum;
    }
}

//// reduction-4

@group(0) @binding(0) var<storage, read> partials: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> total: vec4f;
var<workgroup> sums: array<vec4f, 256>;

// Each invocation adds up every STRIDEth of TERMS from its START. All get the workgroup's total.
fn workgroup_sum(start: i32, stride: i32, local_invocation_index: u32) -> vec4f {
    let lane = i32(local_invocation_index);
    var i = start;
    var sum = vec4f(0.0);
    while i + 3 * stride < i32(arrayLength(&partials)) {
        sum += partials[min(u32(i), u32(i32(arrayLength(&partials)) - 1))] +
            partials[min(u32(i + stride), u32(i32(arrayLength(&partials)) - 1))] +
            (partials[min(u32(i + 2 * stride), u32(i32(arrayLength(&partials)) - 1))] +
             partials[min(u32(i + 3 * stride), u32(i32(arrayLength(&partials)) - 1))]);
        i += 4 * stride;
    }
    while i < i32(arrayLength(&partials)) {
        sum += partials[min(u32(i), u32(i32(arrayLength(&partials)) - 1))];
        i += stride;
    }
    sums[min(u32(lane), 255u)] = sum;
    for (var half = 128; half != 0; half >>= 1u) {
        storageBarrier();
        workgroupBarrier();
        if lane < half {
            let tmp = min(u32(lane), 255u);
            sums[tmp] += sums[min(u32(lane + half), 255u)];
        }
    }
    storageBarrier();
    let tmp = workgroupUniformLoad(&sums[0]);
    return tmp;
}

// The second step, for one workgroup.
@compute @workgroup_size(256, 1, 1)
fn main(@builtin(local_invocation_index) local_invocation_index: u32) {
    let sum = workgroup_sum(i32(local_invocation_index), 256, local_invocation_index);
    if i32(local_invocation_index) == 0 {
        total = sum;
    }
}

//// reduction-5

struct Uniforms {
    resolution: vec2f,
    time: f32,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

// UV measured from the picture's centre, with y up, so that the nearer edges are at -1 and 1.
fn centred_point(uv: vec2f, resolution_2: vec2f) -> vec2f {
    return (uv - 0.5) * vec2f(2.0, -2.0) * (resolution_2 / min(resolution_2.x, resolution_2.y));
}

fn smooth_step(a: f32, b: f32, c: f32) -> f32 {
    let tmp = clamp((c - a) / (b - a), 0.0, 1.0);
    return tmp * tmp * (3.0 - 2.0 * tmp);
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

// Fractional Brownian motion (fbm): the mean of OCTAVES layers of the function NOISE, each twice
//   as fine as the last and of half its weight. It has the range of NOISE.
fn fractal_noise(given_point: vec2f, octaves: i32) -> f32 {
    var point = given_point;
    var sum = gradient_noise_2d(point);
    var weight = 1.0;
    let tmp = octaves - 1;
    for (var tmp_2 = 0; tmp_2 < tmp; tmp_2++) {
        point = 2.0 * point + 17.375;
        weight = 0.5 * weight;
        sum += weight * gradient_noise_2d(point);
    }
    return sum / (2.0 - weight);
}

fn integer_power(a: vec3f, b: vec3i) -> vec3f {
    var result = vec3f(1.0);
    var square = a;
    for (var rest = vec3u(max(b, ~b)) + (vec3u(b) >> vec3u(31u)); !all(rest == vec3u(0u));
         rest >>= vec3u(1u)) {
        result *= select(vec3f(1.0), square, (rest & vec3u(1u)) != vec3u(0u));
        square *= square;
    }
    return select(result, 1.0 / result, b < vec3i(0));
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let point = centred_point(uv, uniforms.resolution);
    let day = 0.5 + 0.5 * sin(0.4 * uniforms.time - 0.4);
    let from_sun = distance(point, vec2f(0.35, mix(0.15, 0.9, day)));
    let air = mix(vec3f(1.1, 0.35, 0.22), vec3f(0.1, 0.22, 0.6),
                  smooth_step(-0.2, 1.0, point.y + 0.4 * day)) +
        vec3f(3.0, 1.5, 0.4) * exp(-4.0 * from_sun);
    var light = air + 20.0 * antialiased_step(from_sun, 0.09);
    for (var i = 0; i < 6; i++) {
        let along = vec2f((2.2 - 0.25 * f32(i)) * point.x + 0.03 * f32(i) * uniforms.time,
                          7.3 * f32(i));
        let ridge = 0.15 + -0.18 * f32(i) + 0.55 * fractal_noise(along, 6);
        let mist = integer_power(vec3f(0.42, 0.48, 0.62), vec3i(i + 1)) *
            exp(2.2 * (0.1 - 0.18 * f32(i) - point.y));
        light = mix(light, air * mist, antialiased_step(point.y, ridge));
    }
    return vec4f(light * pow(1000.0, day - 0.7), 1.0);
}

//// reduction-6

@group(0) @binding(0) var hills: texture_2d<f32>;
@group(0) @binding(1) var hills_sampler: sampler;
@group(0) @binding(2) var<storage, read_write> terms: array<vec4f>;

// Notes the light at 256 by 256 places. The 1s add up to their count.
@compute @workgroup_size(256, 1, 1)
fn main(
    @builtin(global_invocation_id) global_invocation_id: vec3u,
    @builtin(local_invocation_index) local_invocation_index: u32,
    @builtin(workgroup_id) workgroup_id: vec3u,
) {
    let place = (0.5 + vec2f(f32(i32(local_invocation_index)), f32(vec3i(workgroup_id).x))) / 256.0;
    terms[min(u32(vec3i(global_invocation_id).x),
              u32(i32(arrayLength(&terms)) - 1))] = vec4f(textureSampleLevel(hills, hills_sampler,
                                                              place, 0.0).xyz, 1.0);
}

//// reduction-7

@group(0) @binding(0) var hills: texture_2d<f32>;
@group(0) @binding(1) var hills_sampler: sampler;
@group(0) @binding(2) var<storage, read> total: vec4f;

// How bright LIGHT looks, with white at 1.
fn linear_luminance(light: vec3f) -> f32 {
    return dot(light, vec3f(0.2126, 0.7152, 0.0722));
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
    let mean = linear_luminance(total.xyz / total.w);
    var exposure: f32;
    if uv.x < 0.2 {
        exposure = 1.0;
    } else {
        exposure = 0.35 / mean;
    }
    return vec4f(linear_to_srgb(aces_tone_map(exposure *
                                              textureSample(hills, hills_sampler, uv).xyz)), 1.0);
}

