//// particles-5

#version 460

struct Particle {
    vec2 place;
    int age;
};

layout(local_size_x = 256, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 1, std140) uniform Uniforms {
    layout(offset = 0) int frame;
    layout(offset = 4) float time;
};

layout(set = 0, binding = 0, std430) buffer ParticlesBuffer {
    Particle particles[];
};

int mod_of(int a, int b) {
    uint tmp = uint(max(a, ~a)) + (uint(a) >> 31u);
    uint tmp_2 = uint(max(b, ~b)) + (uint(b) >> 31u);
    bool tmp_3 = (a < 0) != (b < 0);
    uint tmp_4 = tmp / max(tmp_2, 1u);
    int tmp_5 = int(tmp_4 + (tmp - tmp_4 * tmp_2 != 0u && tmp_3 ? 1u : 0u));
    return a - (tmp_3 ? 0 - tmp_5 : tmp_5) * b;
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

// The :mat2 that turns x towards y by ANGLE.
mat2 rotation_2d(float angle) {
    float cosine = cos(angle);
    float sine = sin(angle);
    return mat2(vec2(cosine, sine), vec2(-sine, cosine));
}

ivec2 to_int(vec2 a) {
    return mix(ivec2(clamp(a, vec2(-2.1474836e9), vec2(2.1474835e9))), ivec2(2147483647),
               greaterThan(a, vec2(2.1474835e9)));
}

vec3 fade(vec3 amount) {
    return amount * amount * amount * (10.0 + amount * (6.0 * amount - 15.0));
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

// Noise's slope, turned by a right angle, swirls and never piles up.
vec2 flow(vec2 place) {
    vec2 p = place;
    float here = gradient_noise_2d(2.6 * p + vec2(5.3, -0.25 * time));
    vec2 p_2 = place + vec2(0.0, 0.01);
    vec2 p_3 = place + vec2(0.01, 0.0);
    return vec2(gradient_noise_2d(2.6 * p_2 + vec2(5.3, -0.25 * time)) - here,
                here - gradient_noise_2d(2.6 * p_3 + vec2(5.3, -0.25 * time))) / 0.01;
}

void main() {
    int i = ivec3(gl_GlobalInvocationID).x;
    vec2 place = particles[min(uint(i), uint(particles.length() - 1))].place;
    int age = mod_of(frame + i, 100);
    vec3 luck = hash_fraction(pcg_hash_3d(uvec3(uint(i), uint(frame), 0u)));
    uint tmp = min(uint(i), uint(particles.length() - 1));
    int tmp_2;
    if (age > frame) {
        tmp_2 = 100;
    } else {
        tmp_2 = age;
    }
    vec2 tmp_3;
    if (age == 0) {
        tmp_3 = rotation_2d(2.0 * 3.1415927 * luck.x) * vec2(mix(0.3, 0.32, luck.y), 0.0);
    } else {
        tmp_3 = 1.008 * place + 0.004 * flow(place);
    }
    Particle tmp_4 = Particle(tmp_3, tmp_2);
    particles[tmp].place = tmp_4.place;
    particles[tmp].age = tmp_4.age;
}

//// particles-6

#version 460

struct Particle {
    vec2 place;
    int age;
};

invariant gl_Position;
layout(location = 0) out vec3 out_light;

layout(set = 0, binding = 1, std140) uniform Uniforms {
    layout(offset = 0) vec2 resolution;
};

layout(set = 0, binding = 0, std430) readonly buffer ParticlesBuffer {
    Particle particles[];
};

float ratio_of(float a, float b) {
    float tmp = a / b;
    float tmp_2 = roundEven(tmp);
    return tmp_2 * b == a ? tmp_2 : tmp;
}

float smooth_step(float a, float b, float c) {
    float tmp = clamp((c - a) / (b - a), 0.0, 1.0);
    return tmp * tmp * (3.0 - 2.0 * tmp);
}

void main() {
    uint tmp = min(uint(gl_VertexIndex), uint(particles.length() - 1));
    Particle particle = Particle(particles[tmp].place, particles[tmp].age);
    float age = ratio_of(float(particle.age), 100.0);
    float side = min(resolution.x, resolution.y);
    gl_Position = vec4(particle.place * (side / resolution), 0.0, 1.0);
    out_light = mix(vec3(1.0, 0.3, 0.06), vec3(0.05, 0.25, 1.0), smooth_step(0.0, 0.6, age)) *
        (1.0 - age) * (side * side / 32768.0 / 60.0);
    gl_PointSize = 1.0;
}

//// particles-7

#version 460

layout(location = 0) in vec3 light;
layout(location = 0) out vec4 out_color;

void main() {
    out_color = vec4(light, 1.0);
}

//// particles-8

#version 460

struct Particle {
    vec2 place;
    int age;
};

invariant gl_Position;
layout(location = 0) out vec3 out_light;

layout(set = 0, binding = 1, std140) uniform Uniforms {
    layout(offset = 0) vec2 resolution;
};

layout(set = 0, binding = 0, std430) readonly buffer ParticlesBuffer {
    Particle particles[];
};

float ratio_of(float a, float b) {
    float tmp = a / b;
    float tmp_2 = roundEven(tmp);
    return tmp_2 * b == a ? tmp_2 : tmp;
}

float smooth_step(float a, float b, float c) {
    float tmp = clamp((c - a) / (b - a), 0.0, 1.0);
    return tmp * tmp * (3.0 - 2.0 * tmp);
}

void main() {
    uint tmp = min(uint(gl_VertexIndex), uint(particles.length() - 1));
    Particle particle = Particle(particles[tmp].place, particles[tmp].age);
    float age = ratio_of(float(particle.age), 100.0);
    float side = min(resolution.x, resolution.y);
    gl_Position = vec4(particle.place * (side / resolution), 0.0, 1.0);
    out_light = mix(vec3(1.0, 0.3, 0.06), vec3(0.05, 0.25, 1.0), smooth_step(0.0, 0.6, age)) *
        (1.0 - age) * (side * side / 32768.0 / 60.0);
    gl_PointSize = 1.0;
}

#version 460

layout(location = 0) in vec3 light;
layout(location = 0) out vec4 out_color;

void main() {
    out_color = vec4(light, 1.0);
}

//// particles-9

#version 460

layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0) uniform sampler2D trails;

ivec2 to_int(vec2 a) {
    return mix(ivec2(clamp(a, vec2(-2.1474836e9), vec2(2.1474835e9))), ivec2(2147483647),
               greaterThan(a, vec2(2.1474835e9)));
}

void main() {
    out_color = 0.94 * texelFetch(trails, to_int(floor(gl_FragCoord.xy)), 0);
}

//// particles-10

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0) uniform sampler2D trails;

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
    vec3 light = texture(trails, uv).xyz;
    out_color = vec4(linear_to_srgb(aces_tone_map(light + vec3(0.008, 0.008, 0.02))), 1.0);
}

