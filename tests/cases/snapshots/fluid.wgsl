//// fluid-4

struct Uniforms {
    resolution: vec2f,
    time: f32,
    mouse_uv: vec2f,
    mouse_motion: vec2f,
    mouse_buttons: vec3u,
}

@group(0) @binding(2) var<uniform> uniforms: Uniforms;
@group(0) @binding(0) var velocity: texture_2d<f32>;
@group(0) @binding(1) var velocity_sampler: sampler;

fn carried(uv: vec2f) -> vec4f {
    return textureSample(velocity, velocity_sampler,
                         uv -
                         0.01 * textureSample(velocity, velocity_sampler, uv).xy *
                         (uniforms.resolution.y / uniforms.resolution));
}

fn force(uv: vec2f) -> vec2f {
    let centre = vec2f(0.5, 0.9);
    let tmp = distance(uv, centre);
    let centre_2 = uniforms.mouse_uv;
    let tmp_2 = distance(uv, centre_2);
    var tmp_3: i32;
    if bool(uniforms.mouse_buttons.x) {
        tmp_3 = 60;
    } else {
        tmp_3 = 0;
    }
    return exp(-600.0 * (tmp * tmp)) * vec2f(0.2 * sin(3.0 * uniforms.time), -0.4) +
        exp(-600.0 * (tmp_2 * tmp_2)) * uniforms.mouse_motion * f32(tmp_3);
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    return 0.995 * carried(uv) + vec4f(force(uv), 0.0, 0.0);
}

//// fluid-6

@group(0) @binding(0) var pressure: texture_2d<f32>;
@group(0) @binding(1) var pressure_sampler: sampler;
@group(0) @binding(2) var velocity: texture_2d<f32>;
@group(0) @binding(3) var velocity_sampler: sampler;

fn at(uv: vec2f, dx: i32, dy: i32) -> vec4f {
    return textureSample(velocity, velocity_sampler,
                         uv +
                         vec2f(f32(dx), f32(dy)) / vec2f(vec2i(textureDimensions(velocity, 0))));
}

fn slopes(uv: vec2f) -> mat2x2f {
    let tmp = mat2x2f((at(uv, 1, 0) - at(uv, -1, 0)).xy, (at(uv, 0, 1) - at(uv, 0, -1)).xy);
    return mat2x2f(tmp[0] / 2.0, tmp[1] / 2.0);
}

fn at_2(uv: vec2f, dx: i32, dy: i32) -> vec4f {
    return textureSample(pressure, pressure_sampler,
                         uv +
                         vec2f(f32(dx), f32(dy)) / vec2f(vec2i(textureDimensions(pressure, 0))));
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let divergence = slopes(uv)[0].x + slopes(uv)[1].y;
    return (at_2(uv, 1, 0) + at_2(uv, -1, 0) + at_2(uv, 0, 1) + at_2(uv, 0, -1) - divergence) / 4.0;
}

//// fluid-7

@group(0) @binding(0) var velocity: texture_2d<f32>;
@group(0) @binding(1) var velocity_sampler: sampler;
@group(0) @binding(2) var pressure: texture_2d<f32>;
@group(0) @binding(3) var pressure_sampler: sampler;

fn at(uv: vec2f, dx: i32, dy: i32) -> vec4f {
    return textureSample(pressure, pressure_sampler,
                         uv +
                         vec2f(f32(dx), f32(dy)) / vec2f(vec2i(textureDimensions(pressure, 0))));
}

fn slopes(uv: vec2f) -> mat2x2f {
    let tmp = mat2x2f((at(uv, 1, 0) - at(uv, -1, 0)).xy, (at(uv, 0, 1) - at(uv, 0, -1)).xy);
    return mat2x2f(tmp[0] / 2.0, tmp[1] / 2.0);
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    return textureSample(velocity, velocity_sampler, uv) -
        vec4f(vec2f(1.0, 0.0) * slopes(uv), 0.0, 0.0);
}

//// fluid-8

struct Uniforms {
    time: f32,
    fade: f32,
    resolution: vec2f,
    mouse_uv: vec2f,
    mouse_motion: vec2f,
    mouse_buttons: vec3u,
}

@group(0) @binding(2) var<uniform> uniforms: Uniforms;
@group(0) @binding(0) var dye: texture_2d<f32>;
@group(0) @binding(1) var dye_sampler: sampler;
@group(0) @binding(3) var velocity: texture_2d<f32>;
@group(0) @binding(4) var velocity_sampler: sampler;

fn carried(uv: vec2f) -> vec4f {
    return textureSample(dye, dye_sampler,
                         uv -
                         0.01 * textureSample(velocity, velocity_sampler, uv).xy *
                         (uniforms.resolution.y / uniforms.resolution));
}

fn force(uv: vec2f) -> vec2f {
    let centre = vec2f(0.5, 0.9);
    let tmp = distance(uv, centre);
    let centre_2 = uniforms.mouse_uv;
    let tmp_2 = distance(uv, centre_2);
    var tmp_3: i32;
    if bool(uniforms.mouse_buttons.x) {
        tmp_3 = 60;
    } else {
        tmp_3 = 0;
    }
    return exp(-600.0 * (tmp * tmp)) * vec2f(0.2 * sin(3.0 * uniforms.time), -0.4) +
        exp(-600.0 * (tmp_2 * tmp_2)) * uniforms.mouse_motion * f32(tmp_3);
}

// The colour of a hue in turns from red, and a saturation and value from 0 to 1. A number is a hue.
fn hsv_to_rgb(hsv: vec3f) -> vec3f {
    let hsv_2 = hsv;
    let sixths = 6.0 * fract(hsv_2.x - vec3f(0.0, 0.33333334, 0.6666667));
    let pure = clamp(abs(sixths - 3.0) - 1.0, vec3f(0.0), vec3f(1.0));
    return hsv_2.z * mix(vec3f(1.0), pure, hsv_2.y);
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    return (1.0 - uniforms.fade) * carried(uv) +
        0.7 * length(force(uv)) * vec4f(hsv_to_rgb(vec3f(0.3 * uniforms.time, 0.9, 1.0)), 1.0);
}

//// fluid-9

@group(0) @binding(0) var dye: texture_2d<f32>;
@group(0) @binding(1) var dye_sampler: sampler;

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
    return vec4f(linear_to_srgb(aces_tone_map(textureSample(dye, dye_sampler, uv).xyz)), 1.0);
}

