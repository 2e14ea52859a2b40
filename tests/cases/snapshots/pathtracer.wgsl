//// pathtracer-11

struct Uniforms {
    frames_since_change: i32,
    resolution: vec2f,
    eye_position: vec3f,
    view_matrix: mat4x4f,
    projection_matrix: mat4x4f,
}

struct Material {
    albedo: vec3f,
    emission: vec3f,
    finish: i32,
    roughness: f32,
}

struct Ball {
    centre: vec3f,
    radius: f32,
    material: Material,
}

struct Values {
    v0: f32,
    v1: bool,
    v2: vec3f,
}

struct Ray {
    origin: vec3f,
    direction: vec3f,
}

struct Values_2 {
    v0: bool,
    v1: vec3f,
    v2: Material,
}

@group(0) @binding(2) var<uniform> uniforms: Uniforms;
@group(0) @binding(0) var gather_light: texture_2d<f32>;
@group(0) @binding(1) var gather_light_sampler: sampler;
var<private> random_counter: u32;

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

// Start this invocation's random numbers from SEED: an integer, or a vector of two or three, such
//   as the pixel and the frame. Until then, every invocation draws the same ones.
fn seed_random(seed: vec3i) {
    random_counter = pcg_hash_3d(vec3u(seed)).x;
}

fn shifted(a: u32, b: i32) -> u32 {
    let tmp = u32(max(b, ~b)) + (u32(b) >> 31u);
    return select(select(a << min(tmp, 31u), 0u, tmp > 31u),
                  select(a >> min(tmp, 31u), 0u, tmp > 31u), b < 0);
}

// A well-mixed :uint. No two seeds give the same.
fn pcg_hash(seed: u32) -> u32 {
    let state = seed * 747796405u + 2891336453u;
    let word = (state ^ shifted(state, -i32(4u + (state >> 28u)))) * 277803737u;
    return word ^ (word >> 22u);
}

// A :uint's top 24 bits as a float from 0 to below 1, or a :uvecN's as a :vecN.
fn hash_fraction(hash: u32) -> f32 {
    return f32((hash & 4294967040u) >> 8u) * 5.9604645e-8;
}

fn next_fraction() -> f32 {
    let tmp = random_counter + 2654435769u;
    random_counter = tmp;
    return hash_fraction(pcg_hash(tmp));
}

// The next random float, from 0 to below 1.
fn random_fraction() -> f32 {
    return next_fraction();
}

// The unit direction in which the supplied camera, at EYE-POSITION, sees UV of its picture.
fn camera_ray(uv: vec2f) -> vec3f {
    let focal_lengths = vec2f(uniforms.projection_matrix[0].x, uniforms.projection_matrix[1].y);
    return normalize((vec4f((uv - 0.5) * vec2f(2.0, -2.0) / focal_lengths, -1.0, 0.0) *
                      uniforms.view_matrix).xyz);
}

fn ball(centre: vec3f, radius: f32, material: Material) -> Ball {
    return Ball(centre, radius, material);
}

fn balls() -> array<Ball, 5> {
    return array<Ball, 5>(ball(vec3f(0.0, -100.0, 0.0), 100.0,
                               Material(vec3f(0.4), vec3f(0.0), 0, 0.0)),
                          ball(vec3f(-1.3, 0.6, 0.0), 0.6,
                               Material(vec3f(0.8, 0.2, 0.1), vec3f(0.0), 0, 0.0)),
                          ball(vec3f(0.0, 0.6, 0.4), 0.6, Material(vec3f(1.0), vec3f(0.0), 2, 0.0)),
                          ball(vec3f(1.3, 0.6, 0.0), 0.6,
                               Material(vec3f(0.9, 0.7, 0.3), vec3f(0.0), 1, 0.15)),
                          ball(vec3f(-2.0, 6.0, 1.0), 3.0,
                               Material(vec3f(1.0), vec3f(3.0, 2.6, 2.2), 0, 0.0)));
}

// How far a ray from ORIGIN goes along the unit DIRECTION to a sphere's surface, whether it meets
// it
//   between NEAR and FAR, and the outward normal there. A ray that does not gives FAR.
fn ray_sphere_hit(origin: vec3f, direction: vec3f, centre: vec3f, radius: f32, far: f32) -> Values {
    let near = 0.001;
    let along = dot(centre - origin, direction);
    let closest = origin - centre + along * direction;
    let square = radius * radius - dot(closest, closest);
    let half = sqrt(max(square, 0.0));
    var beyond: f32;
    if along - half > near {
        beyond = -half;
    } else {
        beyond = half;
    }
    let tmp = along + beyond;
    var tmp_2: f32;
    var tmp_3: bool;
    var tmp_4: vec3f;
    if square > 0.0 && (near < tmp && tmp < far) {
        tmp_2 = along + beyond;
        tmp_3 = true;
        tmp_4 = normalize(closest + beyond * direction);
    } else {
        tmp_2 = far;
        tmp_3 = false;
        tmp_4 = vec3f(0.0);
    }
    return Values(tmp_2, tmp_3, tmp_4);
}

// Move RAY to the nearest ball. Gives whether there is one, and its normal and material.
fn advance(ray: ptr<function, Ray>) -> Values_2 {
    var nearest = 1000.0;
    var normal = vec3f(0.0);
    var material = Material(vec3f(1.0), vec3f(0.0), 0, 0.0);
    let tmp = balls();
    var tmp_2 = 0;
    var ball_2 = Ball();
    while tmp_2 < 5 {
        ball_2 = tmp[min(u32(tmp_2), 4u)];
        let tmp_3 = ray_sphere_hit((*ray).origin, (*ray).direction, ball_2.centre, ball_2.radius,
                                   nearest);
        let d = tmp_3.v0;
        let hit_p = tmp_3.v1;
        let n = tmp_3.v2;
        if hit_p {
            nearest = d;
            normal = n;
            material = ball_2.material;
        }
        tmp_2++;
    }
    (*ray).origin += nearest * (*ray).direction;
    return Values_2((nearest < 1000.0), normal, material);
}

fn next_on_circle() -> vec2f {
    let tmp = next_fraction();
    let angle = 2.0f * 3.1415927f * tmp;
    return normalize(vec2f(cos(angle), sin(angle)));
}

fn next_round_axis(axis: vec3f, height: f32) -> vec3f {
    var tmp: vec3f;
    if abs(axis.x) < 0.5 {
        tmp = vec3f(1.0, 0.0, 0.0);
    } else {
        tmp = vec3f(0.0, 1.0, 0.0);
    }
    let side = normalize(cross(axis, tmp));
    let tmp_2 = next_on_circle();
    let flat = sqrt(max(1.0 - height * height, 0.0)) * tmp_2;
    return flat.x * side + flat.y * cross(axis, side) + height * axis;
}

// A random unit direction in which a matte surface with the unit NORMAL scatters light. Its
//   likelihood goes by the cosine, so a path is weighted by the albedo alone.
fn random_diffuse_direction(normal: vec3f) -> vec3f {
    let tmp = next_fraction();
    return next_round_axis(normal, sqrt(1.0 - tmp));
}

// A random :vec3 of length 1, as likely in one direction as another.
fn random_unit_vector() -> vec3f {
    let tmp = next_fraction();
    let height = 1.0 - 2.0 * tmp;
    let tmp_2 = next_on_circle();
    return vec3f(sqrt(max(1.0 - height * height, 0.0)) * tmp_2, height);
}

fn through_glass(in: vec3f, normal: vec3f) -> vec3f {
    let index = 1.5;
    let facing = select(-normal, normal, dot(normal, in) < 0.0);
    var tmp: f32;
    if dot(in, normal) > 0.0 {
        tmp = index;
    } else {
        tmp = 1.0 / index;
    }
    let bent = refract(in, facing, tmp);
    let tmp_2 = dot(in, facing) + 1.0;
    let tmp_3 = tmp_2 * tmp_2;
    let mirrored = mix(0.04, 1.0, tmp_2 * (tmp_3 * tmp_3));
    var tmp_4: bool;
    if !(bent.x == 0.0 && bent.y == 0.0 && bent.z == 0.0) {
        let tmp_5 = random_fraction();
        tmp_4 = tmp_5 < mirrored;
    } else {
        tmp_4 = true;
    }
    if tmp_4 {
        return reflect(in, facing);
    }
    return bent;
}

fn scatter(in: vec3f, normal: vec3f, material: Material) -> vec3f {
    if material.finish == 0 {
        return random_diffuse_direction(normal);
    }
    if material.finish == 1 {
        let tmp = random_unit_vector();
        return normalize(reflect(in, normal) + material.roughness * tmp);
    }
    if material.finish == 2 {
        return through_glass(in, normal);
    }
    return vec3f(0.0);
}

fn radiance(given_ray: Ray) -> vec3f {
    var ray = given_ray;
    let bounces = 6;
    var light = vec3f(0.0);
    var through = vec3f(1.0);
    var tmp: vec3f;
    var leaving = false;
    loop {
        for (var bounce = 0; bounce < bounces; bounce++) {
            let tmp_2 = advance(&ray);
            let hit_p = tmp_2.v0;
            let normal = tmp_2.v1;
            let material = tmp_2.v2;
            if !hit_p {
                tmp = light +
                    through *
                    mix(vec3f(0.3, 0.35, 0.4), vec3f(0.05, 0.1, 0.3), abs(ray.direction.y));
                leaving = true;
                break;
            }
            light += through * material.emission;
            through *= material.albedo;
            let tmp_3 = scatter(ray.direction, normal, material);
            ray.direction = tmp_3;
        }
        if leaving {
            break;
        }
        tmp = light;
        break;
    }
    return tmp;
}

@fragment
fn main(
    @location(0) uv: vec2f,
    @builtin(position) fragment_coord: vec4f,
) -> @location(0) vec4f {
    random_counter = 0u;
    let texel = to_int(floor(fragment_coord.xy));
    seed_random(vec3i(texel, uniforms.frames_since_change));
    let tmp = random_fraction();
    let tmp_2 = random_fraction();
    let jitter = (vec2f(tmp, tmp_2) - 0.5) / uniforms.resolution;
    let ray = Ray(uniforms.eye_position, camera_ray(uv + jitter));
    var tmp_3: vec4f;
    if uniforms.frames_since_change == 0 {
        tmp_3 = vec4f(0.0);
    } else {
        tmp_3 = textureLoad(gather_light, texel, 0);
    }
    let tmp_4 = radiance(ray);
    return tmp_3 + vec4f(tmp_4, 1.0);
}

//// pathtracer-12

@group(0) @binding(0) var gather_light: texture_2d<f32>;
@group(0) @binding(1) var gather_light_sampler: sampler;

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
    let sum = textureSample(gather_light, gather_light_sampler, uv);
    return vec4f(linear_to_srgb(aces_tone_map(sum.xyz / sum.w)), 1.0);
}

