//// reduction-3

#version 460
#extension GL_EXT_null_initializer : require

layout(local_size_x = 256, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) readonly buffer TermsBuffer {
    vec4 terms[];
};

layout(set = 0, binding = 1, std430) coherent buffer PartialsBuffer {
    vec4 partials[];
};

shared vec4 sums[256] = {};

// Each invocation adds up every STRIDEth of TERMS from its START. All get the workgroup's total.
vec4 workgroup_sum(int start, int stride) {
    int lane = int(gl_LocalInvocationIndex);
    int i = start;
    vec4 sum = vec4(0.0);
    while (i + 3 * stride < terms.length()) {
        sum += terms[min(uint(i), uint(terms.length() - 1))] +
            terms[min(uint(i + stride), uint(terms.length() - 1))] +
            (terms[min(uint(i + 2 * stride), uint(terms.length() - 1))] +
             terms[min(uint(i + 3 * stride), uint(terms.length() - 1))]);
        i += 4 * stride;
    }
    while (i < terms.length()) {
        sum += terms[min(uint(i), uint(terms.length() - 1))];
        i += stride;
    }
    sums[min(uint(lane), 255u)] = sum;
    for (int half_ = 128; half_ != 0; half_ >>= 1u) {
        groupMemoryBarrier();
        barrier();
        if (lane < half_) {
            uint tmp = min(uint(lane), 255u);
            sums[tmp] += sums[min(uint(lane + half_), 255u)];
        }
    }
    groupMemoryBarrier();
    barrier();
    vec4 tmp = sums[0];
    groupMemoryBarrier();
    barrier();
    return tmp;
}

// The first step, for any number of workgroups. Each fills one of PARTIALS.
void main() {
    vec4 sum = workgroup_sum(ivec3(gl_GlobalInvocationID).x, 256 * ivec3(gl_NumWorkGroups).x);
    if (int(gl_LocalInvocationIndex) == 0) {
        partials[min(uint(ivec3(gl_WorkGroupID).x), uint(partials.length() - 1))] = sum;
    }
}

//// reduction-4

#version 460
#extension GL_EXT_null_initializer : require

layout(local_size_x = 256, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) readonly buffer PartialsBuffer {
    vec4 partials[];
};

layout(set = 0, binding = 1, std430) coherent buffer TotalBuffer {
    vec4 total;
};

shared vec4 sums[256] = {};

// Each invocation adds up every STRIDEth of TERMS from its START. All get the workgroup's total.
vec4 workgroup_sum(int start, int stride) {
    int lane = int(gl_LocalInvocationIndex);
    int i = start;
    vec4 sum = vec4(0.0);
    while (i + 3 * stride < partials.length()) {
        sum += partials[min(uint(i), uint(partials.length() - 1))] +
            partials[min(uint(i + stride), uint(partials.length() - 1))] +
            (partials[min(uint(i + 2 * stride), uint(partials.length() - 1))] +
             partials[min(uint(i + 3 * stride), uint(partials.length() - 1))]);
        i += 4 * stride;
    }
    while (i < partials.length()) {
        sum += partials[min(uint(i), uint(partials.length() - 1))];
        i += stride;
    }
    sums[min(uint(lane), 255u)] = sum;
    for (int half_ = 128; half_ != 0; half_ >>= 1u) {
        groupMemoryBarrier();
        barrier();
        if (lane < half_) {
            uint tmp = min(uint(lane), 255u);
            sums[tmp] += sums[min(uint(lane + half_), 255u)];
        }
    }
    groupMemoryBarrier();
    barrier();
    vec4 tmp = sums[0];
    groupMemoryBarrier();
    barrier();
    return tmp;
}

// The second step, for one workgroup.
void main() {
    vec4 sum = workgroup_sum(int(gl_LocalInvocationIndex), 256);
    if (int(gl_LocalInvocationIndex) == 0) {
        total = sum;
    }
}

//// reduction-5

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) vec2 resolution;
    layout(offset = 8) float time;
};

// UV measured from the picture's centre, with y up, so that the nearer edges are at -1 and 1.
vec2 centred_point(vec2 uv_2, vec2 resolution_2) {
    return (uv_2 - 0.5) * vec2(2.0, -2.0) * (resolution_2 / min(resolution_2.x, resolution_2.y));
}

float smooth_step(float a, float b, float c) {
    float tmp = clamp((c - a) / (b - a), 0.0, 1.0);
    return tmp * tmp * (3.0 - 2.0 * tmp);
}

// As STEP, but the share of this pixel in which VALUE is above EDGE. It takes a derivative, so it
//   needs a fragment shader and uniform control flow.
float antialiased_step(float edge, float value) {
    float above = value - edge;
    float pixel = length(vec2(dFdx(above), dFdy(above)));
    if (pixel > 0.0) {
        return clamp(0.5 + above / pixel, 0.0, 1.0);
    }
    return step(0.0, above);
}

ivec2 to_int(vec2 a) {
    return mix(ivec2(clamp(a, vec2(-2.1474836e9), vec2(2.1474835e9))), ivec2(2147483647),
               greaterThan(a, vec2(2.1474835e9)));
}

vec3 fade(vec3 amount) {
    return amount * amount * amount * (10.0 + amount * (6.0 * amount - 15.0));
}

uvec3 stir(uvec3 v) {
    v.x += v.y * v.z;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    return v;
}

// A :uvec3, each of whose components depends on all three of SEED.
uvec3 pcg_hash_3d(uvec3 seed) {
    uvec3 state = stir(seed * 1664525u + 1013904223u);
    return stir(state ^ (state >> uvec3(16u)));
}

// A :uint's top 24 bits as a float from 0 to below 1, or a :uvecN's as a :vecN.
vec3 hash_fraction(uvec3 hash) {
    return vec3((hash & uvec3(4294967040u)) >> uvec3(8u)) * 5.9604645e-8;
}

vec3 cell_fractions(ivec3 cell) {
    return hash_fraction(pcg_hash_3d(uvec3(cell)));
}

float corner_slope(ivec3 cell, vec3 offset) {
    return dot(2.0 * cell_fractions(cell) - 1.0, offset);
}

float blend_square(ivec3 cell, vec3 offset) {
    vec3 weight = fade(offset);
    return mix(mix(corner_slope(cell, offset),
                   corner_slope(cell + ivec3(1, 0, 0), offset - vec3(1.0, 0.0, 0.0)), weight.x),
               mix(corner_slope(cell + ivec3(0, 1, 0), offset - vec3(0.0, 1.0, 0.0)),
                   corner_slope(cell + ivec3(1, 1, 0), offset - vec3(1.0, 1.0, 0.0)), weight.x),
               weight.y);
}

// Smooth noise between -1 and 1, which is zero with a random slope at each whole point.
float gradient_noise_2d(vec2 point) {
    return blend_square(ivec3(to_int(floor(point)), 0), vec3(fract(point), 0.0));
}

// Fractional Brownian motion (fbm): the mean of OCTAVES layers of the function NOISE, each twice
//   as fine as the last and of half its weight. It has the range of NOISE.
float fractal_noise(vec2 point, int octaves) {
    float sum = gradient_noise_2d(point);
    float weight = 1.0;
    int tmp = octaves - 1;
    for (int tmp_2 = 0; tmp_2 < tmp; tmp_2++) {
        point = 2.0 * point + 17.375;
        weight = 0.5 * weight;
        sum += weight * gradient_noise_2d(point);
    }
    return sum / (2.0 - weight);
}

vec3 integer_power(vec3 a, ivec3 b) {
    vec3 result = vec3(1.0);
    vec3 square = a;
    for (uvec3 rest = uvec3(max(b, ~b)) + (uvec3(b) >> uvec3(31u)); !all(equal(rest, uvec3(0u)));
         rest >>= uvec3(1u)) {
        result *= mix(vec3(1.0), square, notEqual(rest & uvec3(1u), uvec3(0u)));
        square *= square;
    }
    return mix(result, 1.0 / result, lessThan(b, ivec3(0)));
}

void main() {
    vec2 point = centred_point(uv, resolution);
    float day = 0.5 + 0.5 * sin(0.4 * time - 0.4);
    float from_sun = distance(point, vec2(0.35, mix(0.15, 0.9, day)));
    vec3 air = mix(vec3(1.1, 0.35, 0.22), vec3(0.1, 0.22, 0.6),
                   smooth_step(-0.2, 1.0, point.y + 0.4 * day)) +
        vec3(3.0, 1.5, 0.4) * exp(-4.0 * from_sun);
    vec3 light = air + 20.0 * antialiased_step(from_sun, 0.09);
    for (int i = 0; i < 6; i++) {
        vec2 along = vec2((2.2 - 0.25 * float(i)) * point.x + 0.03 * float(i) * time,
                          7.3 * float(i));
        float ridge = 0.15 + -0.18 * float(i) + 0.55 * fractal_noise(along, 6);
        vec3 mist = integer_power(vec3(0.42, 0.48, 0.62), ivec3(i + 1)) *
            exp(2.2 * (0.1 - 0.18 * float(i) - point.y));
        light = mix(light, air * mist, antialiased_step(point.y, ridge));
    }
    out_color = vec4(light * pow(1000.0, day - 0.7), 1.0);
}

//// reduction-6

#version 460

layout(local_size_x = 256, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0) uniform sampler2D hills;

layout(set = 0, binding = 1, std430) buffer TermsBuffer {
    vec4 terms[];
};

// Notes the light at 256 by 256 places. The 1s add up to their count.
void main() {
    vec2 place = (0.5 + vec2(float(int(gl_LocalInvocationIndex)), float(ivec3(gl_WorkGroupID).x))) /
        256.0;
    terms[min(uint(ivec3(gl_GlobalInvocationID).x),
              uint(terms.length() - 1))] = vec4(textureLod(hills, place, 0.0).xyz, 1.0);
}

//// reduction-7

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0) uniform sampler2D hills;

layout(set = 0, binding = 1, std430) readonly buffer TotalBuffer {
    vec4 total;
};

// How bright LIGHT looks, with white at 1.
float linear_luminance(vec3 light) {
    return dot(light, vec3(0.2126, 0.7152, 0.0722));
}

// LIGHT of any strength brought between 0 and 1 with a film's contrast, and still linear.
//   This is Narkowicz's fit to the ACES curve.
vec3 aces_tone_map(vec3 light) {
    vec3 light_2 = light;
    vec3 light_3 = clamp(light_2, vec3(0.0), vec3(100.0));
    return min(light_3 * (2.51 * light_3 + 0.03) / (light_3 * (2.43 * light_3 + 0.59) + 0.14),
               vec3(1.0));
}

// LIGHT encoded for a file or a screen.
vec3 linear_to_srgb(vec3 light) {
    vec3 light_2 = light;
    return mix(1.055 * pow(max(light_2, vec3(0.0031308)), vec3(1.0 / 2.4)) - 0.055, light_2 * 12.92,
               lessThanEqual(light_2, vec3(0.0031308)));
}

void main() {
    float mean = linear_luminance(total.xyz / total.w);
    float exposure;
    if (uv.x < 0.2) {
        exposure = 1.0;
    } else {
        exposure = 0.35 / mean;
    }
    out_color = vec4(linear_to_srgb(aces_tone_map(exposure * texture(hills, uv).xyz)), 1.0);
}

