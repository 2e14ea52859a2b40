//// seams-5

#version 460

struct Values {
    vec2 v0;
    float v1;
};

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

vec2 advance(vec2 z) {
    return vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + vec2(-0.123, 0.745) +
        0.06 * sin(vec2(0.5, 0.31) * time);
}

Values relaxed(vec2 z) {
    float pixel = 0.0;
    for (int tmp = 0; tmp < 40; tmp++) {
        pixel = (length(dFdx(z)) + length(dFdy(z))) / 2.0;
        if (!(length(z) < 4.0)) {
            break;
        }
        z = advance(z);
    }
    return Values(z, pixel);
}

float smooth_step(float a, float b, float c) {
    float tmp = clamp((c - a) / (b - a), 0.0, 1.0);
    return tmp * tmp * (3.0 - 2.0 * tmp);
}

vec3 glow(vec2 z, float pixel) {
    float pixels_away = length(z) * log(max(length(z), 1.0)) / max(pixel, 1.0e-20);
    float near = 1.0 / (1.0 + 20.0 * pixels_away / resolution.y);
    return mix(vec3(0.006, 0.004, 0.025),
               mix(vec3(0.08, 0.08, 0.6) * near, vec3(1.1, 0.6, 0.06), near * (near * near)),
               smooth_step(0.0, 0.8, pixels_away));
}

Values hoisted(vec2 z) {
    float pixel = length(dFdx(z));
    for (int tmp = 0; tmp < 40; tmp++) {
        if (!(length(z) < 4.0)) {
            break;
        }
        pixel = 2.0 * length(z) * pixel;
        z = advance(z);
    }
    return Values(z, pixel);
}

// LIGHT encoded for a file or a screen.
vec3 linear_to_srgb(vec3 light) {
    vec3 light_2 = light;
    return mix(1.055 * pow(max(light_2, vec3(0.0031308)), vec3(1.0 / 2.4)) - 0.055, light_2 * 12.92,
               lessThanEqual(light_2, vec3(0.0031308)));
}

void main() {
    vec2 half_ = resolution * vec2(0.5, 1.0);
    vec2 z = 1.42 * centred_point(fract(uv * vec2(2.0, 1.0)), half_);
    Values tmp = relaxed(z);
    vec2 z_2 = tmp.v0;
    float pixel = tmp.v1;
    vec3 left = glow(z_2, pixel);
    Values tmp_2 = hoisted(z);
    vec2 z_3 = tmp_2.v0;
    float pixel_2 = tmp_2.v1;
    vec3 right = glow(z_3, pixel_2);
    vec3 tmp_3;
    if (uv.x < 0.5) {
        tmp_3 = left;
    } else {
        tmp_3 = right;
    }
    out_color = vec4(linear_to_srgb(tmp_3), 1.0);
}

