//// pathtracer-11

#version 460

struct Material {
    vec3 albedo;
    vec3 emission;
    int finish;
    float roughness;
};

struct Ball {
    vec3 centre;
    float radius;
    Material material;
};

struct Values {
    float v0;
    bool v1;
    vec3 v2;
};

struct Ray {
    vec3 origin;
    vec3 direction;
};

struct Values_2 {
    bool v0;
    vec3 v1;
    Material v2;
};

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 1, std140) uniform Uniforms {
    layout(offset = 0) int frames_since_change;
    layout(offset = 8) vec2 resolution;
    layout(offset = 16) vec3 eye_position;
    layout(offset = 32) mat4 view_matrix;
    layout(offset = 96) mat4 projection_matrix;
};

layout(set = 0, binding = 0) uniform sampler2D gather_light;
uint random_counter = 0u;

ivec2 to_int(vec2 a) {
    return mix(ivec2(clamp(a, vec2(-2.1474836e9), vec2(2.1474835e9))), ivec2(2147483647),
               greaterThan(a, vec2(2.1474835e9)));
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

// Start this invocation's random numbers from SEED: an integer, or a vector of two or three, such
//   as the pixel and the frame. Until then, every invocation draws the same ones.
void seed_random(ivec3 seed) {
    random_counter = pcg_hash_3d(uvec3(seed)).x;
}

uint shifted(uint a, int b) {
    uint tmp = uint(max(b, ~b)) + (uint(b) >> 31u);
    return b < 0 ? (tmp > 31u ? 0u : a >> min(tmp, 31u)) : tmp > 31u ? 0u : a << min(tmp, 31u);
}

// A well-mixed :uint. No two seeds give the same.
uint pcg_hash(uint seed) {
    uint state = seed * 747796405u + 2891336453u;
    uint word = (state ^ shifted(state, -int(4u + (state >> 28u)))) * 277803737u;
    return word ^ (word >> 22u);
}

// A :uint's top 24 bits as a float from 0 to below 1, or a :uvecN's as a :vecN.
float hash_fraction(uint hash) {
    return float((hash & 4294967040u) >> 8u) * 5.9604645e-8;
}

float next_fraction() {
    uint tmp = random_counter + 2654435769u;
    random_counter = tmp;
    return hash_fraction(pcg_hash(tmp));
}

// The next random float, from 0 to below 1.
float random_fraction() {
    return next_fraction();
}

// The unit direction in which the supplied camera, at EYE-POSITION, sees UV of its picture.
vec3 camera_ray(vec2 uv_2) {
    vec2 focal_lengths = vec2(projection_matrix[0].x, projection_matrix[1].y);
    return normalize((vec4((uv_2 - 0.5) * vec2(2.0, -2.0) / focal_lengths, -1.0, 0.0) *
                      view_matrix).xyz);
}

Ball ball(vec3 centre, float radius, Material material) {
    return Ball(centre, radius, material);
}

Ball[5] balls() {
    return Ball[5](ball(vec3(0.0, -100.0, 0.0), 100.0, Material(vec3(0.4), vec3(0.0), 0, 0.0)),
                   ball(vec3(-1.3, 0.6, 0.0), 0.6,
                        Material(vec3(0.8, 0.2, 0.1), vec3(0.0), 0, 0.0)),
                   ball(vec3(0.0, 0.6, 0.4), 0.6, Material(vec3(1.0), vec3(0.0), 2, 0.0)),
                   ball(vec3(1.3, 0.6, 0.0), 0.6,
                        Material(vec3(0.9, 0.7, 0.3), vec3(0.0), 1, 0.15)),
                   ball(vec3(-2.0, 6.0, 1.0), 3.0,
                        Material(vec3(1.0), vec3(3.0, 2.6, 2.2), 0, 0.0)));
}

// How far a ray from ORIGIN goes along the unit DIRECTION to a sphere's surface, whether it meets
// it
//   between NEAR and FAR, and the outward normal there. A ray that does not gives FAR.
Values ray_sphere_hit(vec3 origin, vec3 direction, vec3 centre, float radius, float far) {
    float near = 0.001;
    float along = dot(centre - origin, direction);
    vec3 closest = origin - centre + along * direction;
    float square = radius * radius - dot(closest, closest);
    float half_ = sqrt(max(square, 0.0));
    float beyond;
    if (along - half_ > near) {
        beyond = -half_;
    } else {
        beyond = half_;
    }
    float tmp = along + beyond;
    float tmp_2;
    bool tmp_3;
    vec3 tmp_4;
    if (square > 0.0 && (near < tmp && tmp < far)) {
        tmp_2 = along + beyond;
        tmp_3 = true;
        tmp_4 = normalize(closest + beyond * direction);
    } else {
        tmp_2 = far;
        tmp_3 = false;
        tmp_4 = vec3(0.0);
    }
    return Values(tmp_2, tmp_3, tmp_4);
}

// Move RAY to the nearest ball. Gives whether there is one, and its normal and material.
Values_2 advance(inout Ray ray) {
    float nearest = 1000.0;
    vec3 normal = vec3(0.0);
    Material material = Material(vec3(1.0), vec3(0.0), 0, 0.0);
    Ball tmp[5] = balls();
    int tmp_2 = 0;
    Ball ball_2 = Ball(vec3(0.0), 0.0, Material(vec3(0.0), vec3(0.0), 0, 0.0));
    while (tmp_2 < 5) {
        ball_2 = tmp[min(uint(tmp_2), 4u)];
        Values tmp_3 = ray_sphere_hit(ray.origin, ray.direction, ball_2.centre, ball_2.radius,
                                      nearest);
        float d = tmp_3.v0;
        bool hit_p = tmp_3.v1;
        vec3 n = tmp_3.v2;
        if (hit_p) {
            nearest = d;
            normal = n;
            material = ball_2.material;
        }
        tmp_2++;
    }
    ray.origin += nearest * ray.direction;
    return Values_2((nearest < 1000.0), normal, material);
}

vec2 next_on_circle() {
    float tmp = next_fraction();
    float angle = 2.0 * 3.1415927 * tmp;
    return normalize(vec2(cos(angle), sin(angle)));
}

vec3 next_round_axis(vec3 axis, float height) {
    vec3 tmp;
    if (abs(axis.x) < 0.5) {
        tmp = vec3(1.0, 0.0, 0.0);
    } else {
        tmp = vec3(0.0, 1.0, 0.0);
    }
    vec3 side = normalize(cross(axis, tmp));
    vec2 tmp_2 = next_on_circle();
    vec2 flat_ = sqrt(max(1.0 - height * height, 0.0)) * tmp_2;
    return flat_.x * side + flat_.y * cross(axis, side) + height * axis;
}

// A random unit direction in which a matte surface with the unit NORMAL scatters light. Its
//   likelihood goes by the cosine, so a path is weighted by the albedo alone.
vec3 random_diffuse_direction(vec3 normal) {
    float tmp = next_fraction();
    return next_round_axis(normal, sqrt(1.0 - tmp));
}

// A random :vec3 of length 1, as likely in one direction as another.
vec3 random_unit_vector() {
    float tmp = next_fraction();
    float height = 1.0 - 2.0 * tmp;
    vec2 tmp_2 = next_on_circle();
    return vec3(sqrt(max(1.0 - height * height, 0.0)) * tmp_2, height);
}

vec3 through_glass(vec3 in_, vec3 normal) {
    float index = 1.5;
    vec3 facing = dot(normal, in_) < 0.0 ? normal : -normal;
    float tmp;
    if (dot(in_, normal) > 0.0) {
        tmp = index;
    } else {
        tmp = 1.0 / index;
    }
    vec3 bent = refract(in_, facing, tmp);
    float tmp_2 = dot(in_, facing) + 1.0;
    float tmp_3 = tmp_2 * tmp_2;
    float mirrored = mix(0.04, 1.0, tmp_2 * (tmp_3 * tmp_3));
    bool tmp_4;
    if (!(bent.x == 0.0 && bent.y == 0.0 && bent.z == 0.0)) {
        float tmp_5 = random_fraction();
        tmp_4 = tmp_5 < mirrored;
    } else {
        tmp_4 = true;
    }
    if (tmp_4) {
        return reflect(in_, facing);
    }
    return bent;
}

vec3 scatter(vec3 in_, vec3 normal, Material material) {
    if (material.finish == 0) {
        return random_diffuse_direction(normal);
    }
    if (material.finish == 1) {
        vec3 tmp = random_unit_vector();
        return normalize(reflect(in_, normal) + material.roughness * tmp);
    }
    if (material.finish == 2) {
        return through_glass(in_, normal);
    }
    return vec3(0.0);
}

vec3 radiance(Ray ray) {
    int bounces = 6;
    vec3 light = vec3(0.0);
    vec3 through = vec3(1.0);
    vec3 tmp;
    bool leaving = false;
    do {
        for (int bounce = 0; bounce < bounces; bounce++) {
            Values_2 tmp_2 = advance(ray);
            bool hit_p = tmp_2.v0;
            vec3 normal = tmp_2.v1;
            Material material = tmp_2.v2;
            if (!hit_p) {
                tmp = light +
                    through * mix(vec3(0.3, 0.35, 0.4), vec3(0.05, 0.1, 0.3), abs(ray.direction.y));
                leaving = true;
                break;
            }
            light += through * material.emission;
            through *= material.albedo;
            vec3 tmp_3 = scatter(ray.direction, normal, material);
            ray.direction = tmp_3;
        }
        if (leaving) {
            break;
        }
        tmp = light;
    } while (false);
    return tmp;
}

void main() {
    random_counter = 0u;
    ivec2 texel = to_int(floor(gl_FragCoord.xy));
    seed_random(ivec3(texel, frames_since_change));
    float tmp = random_fraction();
    float tmp_2 = random_fraction();
    vec2 jitter = (vec2(tmp, tmp_2) - 0.5) / resolution;
    Ray ray = Ray(eye_position, camera_ray(uv + jitter));
    vec4 tmp_3;
    if (frames_since_change == 0) {
        tmp_3 = vec4(0.0);
    } else {
        tmp_3 = texelFetch(gather_light, texel, 0);
    }
    vec3 tmp_4 = radiance(ray);
    out_color = tmp_3 + vec4(tmp_4, 1.0);
}

//// pathtracer-12

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0) uniform sampler2D gather_light;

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
    vec4 sum = texture(gather_light, uv);
    out_color = vec4(linear_to_srgb(aces_tone_map(sum.xyz / sum.w)), 1.0);
}

