//// seams-5

diagnostic(off, derivative_uniformity);

struct Uniforms {
    resolution: vec2f,
    time: f32,
}

struct Values {
    v0: vec2f,
    v1: f32,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

// UV measured from the picture's centre, with y up, so that the nearer edges are at -1 and 1.
fn centred_point(uv: vec2f, resolution_2: vec2f) -> vec2f {
    return (uv - 0.5) * vec2f(2.0, -2.0) * (resolution_2 / min(resolution_2.x, resolution_2.y));
}

fn advance(z: vec2f) -> vec2f {
    return vec2f(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + vec2f(-0.123, 0.745) +
        0.06 * sin(vec2f(0.5, 0.31) * uniforms.time);
}

fn relaxed(given_z: vec2f) -> Values {
    var z = given_z;
    var pixel = 0.0;
    for (var tmp = 0; tmp < 40; tmp++) {
        pixel = (length(dpdx(z)) + length(dpdy(z))) / 2.0;
        if !(length(z) < 4.0) {
            break;
        }
        z = advance(z);
    }
    return Values(z, pixel);
}

fn smooth_step(a: f32, b: f32, c: f32) -> f32 {
    let tmp = clamp((c - a) / (b - a), 0.0, 1.0);
    return tmp * tmp * (3.0 - 2.0 * tmp);
}

fn glow(z: vec2f, pixel: f32) -> vec3f {
    let pixels_away = length(z) * log(max(length(z), 1.0)) / max(pixel, 1.0e-20);
    let near = 1.0 / (1.0 + 20.0 * pixels_away / uniforms.resolution.y);
    return mix(vec3f(0.006, 0.004, 0.025),
               mix(vec3f(0.08, 0.08, 0.6) * near, vec3f(1.1, 0.6, 0.06), near * (near * near)),
               smooth_step(0.0, 0.8, pixels_away));
}

fn hoisted(given_z: vec2f) -> Values {
    var z = given_z;
    var pixel = length(dpdx(z));
    for (var tmp = 0; tmp < 40; tmp++) {
        if !(length(z) < 4.0) {
            break;
        }
        pixel = 2.0 * length(z) * pixel;
        z = advance(z);
    }
    return Values(z, pixel);
}

// LIGHT encoded for a file or a screen.
fn linear_to_srgb(light: vec3f) -> vec3f {
    let light_2 = light;
    return select(1.055 * pow(max(light_2, vec3f(0.0031308)), vec3f(1.0f / 2.4f)) - 0.055,
                  light_2 * 12.92, light_2 <= vec3f(0.0031308));
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let half = uniforms.resolution * vec2f(0.5, 1.0);
    let z = 1.42 * centred_point(fract(uv * vec2f(2.0, 1.0)), half);
    let tmp = relaxed(z);
    let z_2 = tmp.v0;
    let pixel = tmp.v1;
    let left = glow(z_2, pixel);
    let tmp_2 = hoisted(z);
    let z_3 = tmp_2.v0;
    let pixel_2 = tmp_2.v1;
    let right = glow(z_3, pixel_2);
    var tmp_3: vec3f;
    if uv.x < 0.5 {
        tmp_3 = left;
    } else {
        tmp_3 = right;
    }
    return vec4f(linear_to_srgb(tmp_3), 1.0);
}

