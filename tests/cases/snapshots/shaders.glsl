//// own-control-forms

#version 460

struct Values {
    int v0;
    float v1;
};

layout(location = 0) in vec2 uv;
layout(location = 1) flat in int n;
layout(location = 0) out vec4 out_color;

float halve(float a) {
    a /= 2.0;
    return a * gl_FragCoord.x;
}

int to_int(float a) {
    return a > 2.1474835e9 ? 2147483647 : int(clamp(a, -2.1474836e9, 2.1474835e9));
}

Values split(float a) {
    return Values(to_int(floor(a)), a * 2.0);
}

void main() {
    float a = uv.x;
    float b = uv.y;
    float v[3] = float[3](a, b, 1.0);
    if (!(a > 0.0 && (b < 1.0 || !((n == 2) == (b > 0.0))))) {
        a -= 1.0;
    }
    if (n == 0) {
        float tmp = a;
        a = b;
        b = tmp;
        uint tmp_2 = min(uint(n), 2u);
        float tmp_3 = a;
        a = v[tmp_2];
        v[tmp_2] = tmp_3;
    }
    if (n == 1 || n == 2) {
        b = 1.0;
    } else if (n == 3) {
        b = halve(a);
    } else {
        float tmp = b;
        b += 1.0;
        b = tmp;
    }
    bool leaving = false;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j <= i; j++) {
            for (int k = j; k >= 0; k--) {
                if (k == 7) {
                    leaving = true;
                    break;
                }
                if (k == 5) {
                    break;
                }
                a += 1.0;
            }
            if (leaving) {
                break;
            }
        }
        if (leaving) {
            break;
        }
    }
    while (true) {
        float tmp = a + 1.0;
        a = tmp;
        if (tmp > 9.0) {
            break;
        }
        b += 1.0;
    }
    Values tmp = split(v[2]);
    int whole = tmp.v0;
    float double_ = tmp.v1;
    float c = a;
    float c_2 = c + 1.0;
    float c_3 = a;
    float c_4 = c_3 + 1.0;
    float c_5 = a;
    float c_6 = c_5 * float(whole) * double_;
    out_color = vec4(vec2(c_2 + 1.0, c_4 + 1.0), c_6 * float(whole) * double_, a - floor(a) + 3.0);
}

//// own-scalars

#version 460

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float a;
    layout(offset = 4) float b;
    layout(offset = 8) int i;
    layout(offset = 12) int j;
    layout(offset = 16) uint u;
    layout(offset = 20) uint w;
};

layout(set = 0, binding = 1, std430) buffer OutBuffer {
    float out_;
};

layout(set = 0, binding = 2, std430) buffer WholeBuffer {
    int whole;
};

layout(set = 0, binding = 3, std430) buffer BitsBuffer {
    uint bits;
};

float power_of(float a_2, float b_2) {
    bool flips = a_2 < 0.0 && b_2 == floor(b_2);
    float base = flips ? -a_2 : a_2;
    float estimate = pow(base == 0.0 && b_2 == 0.0 ? 1.0 : base, b_2);
    float whole_2 = roundEven(estimate);
    float size = (b_2 == floor(b_2) && b_2 >= 0.0 && base == floor(base)) ||
        (b_2 == 0.5 && whole_2 * whole_2 == base) ? whole_2 : estimate;
    float tmp = b_2 * 0.5;
    return flips && !(tmp == floor(tmp)) ? -size : size;
}

float integer_power(float a_2, int b_2) {
    float result = 1.0;
    float square = a_2;
    for (uint rest = uint(max(b_2, ~b_2)) + (uint(b_2) >> 31u); rest != 0u; rest >>= 1u) {
        result *= (rest & 1u) != 0u ? square : 1.0;
        square *= square;
    }
    return b_2 < 0 ? 1.0 / result : result;
}

float angle_of(float a_2, float b_2) {
    return atan(a_2, a_2 == 0.0 && b_2 == 0.0 ? 1.0 : b_2);
}

float ceiling_of(float a_2, float b_2) {
    float flip = b_2 < 0.0 ? -1.0 : 1.0;
    float dividend = a_2 * flip;
    float divisor = b_2 * flip;
    float tmp = trunc(dividend / divisor);
    float tmp_2 = dividend - tmp * divisor;
    float tmp_3 = roundEven(tmp_2 / divisor);
    float tmp_4 = tmp_2 - tmp_3 * divisor;
    return tmp + tmp_3 + ((abs(tmp_4) > divisor ? 0.0 : tmp_4) > 0.0 ? 1.0 : 0.0);
}

float mod_of(float a_2, float b_2) {
    float flip = b_2 < 0.0 ? -1.0 : 1.0;
    float dividend = a_2 * flip;
    float divisor = b_2 * flip;
    float tmp = dividend - trunc(dividend / divisor) * divisor;
    float tmp_2 = tmp - roundEven(tmp / divisor) * divisor;
    float tmp_3 = abs(tmp_2) > divisor ? 0.0 : tmp_2;
    float tmp_4 = tmp_3 - (tmp_3 < 0.0 ? -1.0 : 0.0) * divisor;
    return tmp_4 * (abs(tmp_4) >= divisor ? flip * 0.99999994 : flip);
}

float rem_of(float a_2, float b_2) {
    float flip = b_2 < 0.0 ? -1.0 : 1.0;
    float dividend = a_2 * flip;
    float divisor = b_2 * flip;
    float tmp = dividend - trunc(dividend / divisor) * divisor;
    float tmp_2 = tmp - roundEven(tmp / divisor) * divisor;
    float tmp_3 = abs(tmp_2) > divisor ? 0.0 : tmp_2;
    float tmp_4 = tmp_3 -
        (dividend < 0.0 ? (tmp_3 > 0.0 ? 1.0 : 0.0) : tmp_3 < 0.0 ? -1.0 : 0.0) * divisor;
    return tmp_4 * (abs(tmp_4) >= divisor ? flip * 0.99999994 : flip);
}

float smooth_step(float a_2, float b_2, float c) {
    float tmp = clamp((c - a_2) / (b_2 - a_2), 0.0, 1.0);
    return tmp * tmp * (3.0 - 2.0 * tmp);
}

int to_int(float a_2) {
    return a_2 > 2.1474835e9 ? 2147483647 : int(clamp(a_2, -2.1474836e9, 2.1474835e9));
}

int ceiling_of_2(int a_2, int b_2) {
    uint tmp = uint(max(a_2, ~a_2)) + (uint(a_2) >> 31u);
    uint tmp_2 = uint(max(b_2, ~b_2)) + (uint(b_2) >> 31u);
    bool tmp_3 = (a_2 < 0) != (b_2 < 0);
    uint tmp_4 = tmp / max(tmp_2, 1u);
    int tmp_5 = int(tmp_4 + (tmp - tmp_4 * tmp_2 != 0u && !tmp_3 ? 1u : 0u));
    return tmp_3 ? 0 - tmp_5 : tmp_5;
}

int truncate_of(int a_2, int b_2) {
    int tmp = int((uint(max(a_2, ~a_2)) + (uint(a_2) >> 31u)) /
                  max(uint(max(b_2, ~b_2)) + (uint(b_2) >> 31u), 1u));
    return (a_2 < 0) != (b_2 < 0) ? 0 - tmp : tmp;
}

int round_of(int a_2, int b_2) {
    uint tmp = uint(max(a_2, ~a_2)) + (uint(a_2) >> 31u);
    uint tmp_2 = uint(max(b_2, ~b_2)) + (uint(b_2) >> 31u);
    uint tmp_3 = tmp / max(tmp_2, 1u);
    uint tmp_4 = tmp - tmp_3 * tmp_2;
    uint tmp_5 = tmp_2 - tmp_4;
    int tmp_6 = int(tmp_3 + (tmp_4 > tmp_5 || (tmp_4 == tmp_5 && (tmp_3 & 1u) != 0u) ? 1u : 0u));
    return (a_2 < 0) != (b_2 < 0) ? 0 - tmp_6 : tmp_6;
}

int mod_of_2(int a_2, int b_2) {
    uint tmp = uint(max(a_2, ~a_2)) + (uint(a_2) >> 31u);
    uint tmp_2 = uint(max(b_2, ~b_2)) + (uint(b_2) >> 31u);
    bool tmp_3 = (a_2 < 0) != (b_2 < 0);
    uint tmp_4 = tmp / max(tmp_2, 1u);
    int tmp_5 = int(tmp_4 + (tmp - tmp_4 * tmp_2 != 0u && tmp_3 ? 1u : 0u));
    return a_2 - (tmp_3 ? 0 - tmp_5 : tmp_5) * b_2;
}

int rem_of_2(int a_2, int b_2) {
    int tmp = int((uint(max(a_2, ~a_2)) + (uint(a_2) >> 31u)) /
                  max(uint(max(b_2, ~b_2)) + (uint(b_2) >> 31u), 1u));
    return a_2 - ((a_2 < 0) != (b_2 < 0) ? 0 - tmp : tmp) * b_2;
}

int magnitude_of(int a_2) {
    return int(uint(max(a_2, ~a_2)) + (uint(a_2) >> 31u));
}

int shifted(int a_2, int b_2) {
    uint tmp = uint(max(b_2, ~b_2)) + (uint(b_2) >> 31u);
    return b_2 < 0 ? a_2 >> min(tmp, 31u) : tmp > 31u ? 0 : a_2 << min(tmp, 31u);
}

uint floor_of(uint a_2, uint b_2) {
    return a_2 / max(b_2, 1u);
}

uint mod_of_3(uint a_2, uint b_2) {
    return a_2 - a_2 / max(b_2, 1u) * b_2;
}

uint to_uint(float a_2) {
    return a_2 > 4.294967e9 ? 4294967295u : uint(clamp(a_2, 0.0, 4.294967e9));
}

uint shifted_2(uint a_2, int b_2) {
    uint tmp = uint(max(b_2, ~b_2)) + (uint(b_2) >> 31u);
    return b_2 < 0 ? (tmp > 31u ? 0u : a_2 >> min(tmp, 31u)) : tmp > 31u ? 0u :
        a_2 << min(tmp, 31u);
}

void main() {
    float tmp = power_of(a, b);
    float tmp_2 = floor(a);
    float tmp_3 = mix(a, b, a);
    float tmp_4 = max(a, 0.0);
    float tmp_5 = -a + a * b + a / b + min(a, b) + max(a, b) + abs(a) + sign(a) + sqrt(a) + exp(a) +
        log(a) + log(a) / log(b);
    float tmp_6 = tmp_5 + tmp + integer_power(a, i) + a * (a * a) + sin(a) + cos(a) + tan(a) +
        asin(a) + acos(a) + atan(a) + angle_of(a, b) + sinh(a) + cosh(a) +
        tanh(clamp(a, -20.0, 20.0));
    float tmp_7 = tmp_6 + tmp_2 + ceiling_of(a, b) + trunc(a) + roundEven(a) + mod_of(a, b) +
        rem_of(a, b) + float(i) + float(u) + length(a) + sign(a) + distance(a, b) + a * b +
        mix(a, b, 0.5);
    out_ = tmp_7 + tmp_3 + min(tmp_4, b) + clamp(a, 0.0, 1.0) + step(a, b) +
        smooth_step(0.0, a, b) + fract(a) + inversesqrt(a) + uintBitsToFloat(u) + (a < b ? a : b) +
        (!(!(i < 0) && uint(i) >= u) ? a : b) + (i != j ? a : b) + (a <= b ? a : b);
    int tmp_8 = sign(i);
    int tmp_9 = max(i, 0);
    int tmp_10 = to_int(floor(a)) + ceiling_of_2(i, j) + truncate_of(i, j) + round_of(i, j) +
        mod_of_2(i, j) + rem_of_2(i, j) + to_int(a) + int(u) + magnitude_of(i);
    whole = tmp_10 + tmp_8 + min(tmp_9, j) + (i & j & (i | j)) + (i ^ ~j) + bitCount(max(i, ~i)) +
        shifted(i, j) + (i >> 2u) + -int(u) + ((i & 1) == 0 ? i : j) + ((u & 1u) != 0u ? i : j) +
        (a > 0.0 ? i : j) + (i < j && j < 5 ? i : j);
    bits = floor_of(u, w) + mod_of_3(u, w) + to_uint(a) + uint(i) + u + min(u, 1u) +
        uint(int(uint(bitCount(u)))) + (u << 3u) + shifted_2(u, i) + floatBitsToUint(a) +
        min(u, w) + (u != w && u != 3u && w != 3u ? u : w);
}

//// own-vectors

#version 460

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) vec3 a;
    layout(offset = 16) vec3 b;
    layout(offset = 32) ivec3 i;
    layout(offset = 48) ivec3 j;
    layout(offset = 64) uvec3 u;
    layout(offset = 80) uvec3 w;
};

layout(set = 0, binding = 1, std430) buffer OutBuffer {
    vec3 out_;
};

layout(set = 0, binding = 2, std430) buffer WholeBuffer {
    ivec3 whole;
};

layout(set = 0, binding = 3, std430) buffer BitsBuffer {
    uvec3 bits;
};

vec3 power_of(vec3 a_2, vec3 b_2) {
    bvec3 flips = mix(bvec3(false), equal(b_2, floor(b_2)), lessThan(a_2, vec3(0.0)));
    vec3 base = mix(a_2, -a_2, flips);
    vec3 estimate = pow(mix(base, vec3(1.0),
                            mix(bvec3(false), equal(b_2, vec3(0.0)), equal(base, vec3(0.0)))), b_2);
    vec3 whole_2 = roundEven(estimate);
    vec3 size = mix(estimate, whole_2,
                    mix(mix(bvec3(false), equal(whole_2 * whole_2, base), equal(b_2, vec3(0.5))),
                        bvec3(true),
                        mix(bvec3(false), equal(base, floor(base)),
                            mix(bvec3(false), greaterThanEqual(b_2, vec3(0.0)),
                                equal(b_2, floor(b_2))))));
    vec3 tmp = b_2 * 0.5;
    return mix(size, -size, mix(bvec3(false), not(equal(tmp, floor(tmp))), flips));
}

vec3 integer_power(vec3 a_2, ivec3 b_2) {
    vec3 result = vec3(1.0);
    vec3 square = a_2;
    for (uvec3 rest = uvec3(max(b_2, ~b_2)) + (uvec3(b_2) >> uvec3(31u));
         !all(equal(rest, uvec3(0u))); rest >>= uvec3(1u)) {
        result *= mix(vec3(1.0), square, notEqual(rest & uvec3(1u), uvec3(0u)));
        square *= square;
    }
    return mix(result, 1.0 / result, lessThan(b_2, ivec3(0)));
}

vec3 angle_of(vec3 a_2, vec3 b_2) {
    return atan(a_2,
                mix(b_2, vec3(1.0),
                    mix(bvec3(false), equal(b_2, vec3(0.0)), equal(a_2, vec3(0.0)))));
}

vec3 ceiling_of(vec3 a_2, vec3 b_2) {
    vec3 flip = mix(vec3(1.0), vec3(-1.0), lessThan(b_2, vec3(0.0)));
    vec3 dividend = a_2 * flip;
    vec3 divisor = b_2 * flip;
    vec3 tmp = trunc(dividend / divisor);
    vec3 tmp_2 = dividend - tmp * divisor;
    vec3 tmp_3 = roundEven(tmp_2 / divisor);
    vec3 tmp_4 = tmp_2 - tmp_3 * divisor;
    return tmp + tmp_3 +
        mix(vec3(0.0), vec3(1.0),
            greaterThan(mix(tmp_4, vec3(0.0), greaterThan(abs(tmp_4), divisor)), vec3(0.0)));
}

vec3 mod_of(vec3 a_2, vec3 b_2) {
    vec3 flip = mix(vec3(1.0), vec3(-1.0), lessThan(b_2, vec3(0.0)));
    vec3 dividend = a_2 * flip;
    vec3 divisor = b_2 * flip;
    vec3 tmp = dividend - trunc(dividend / divisor) * divisor;
    vec3 tmp_2 = tmp - roundEven(tmp / divisor) * divisor;
    vec3 tmp_3 = mix(tmp_2, vec3(0.0), greaterThan(abs(tmp_2), divisor));
    vec3 tmp_4 = tmp_3 - mix(vec3(0.0), vec3(-1.0), lessThan(tmp_3, vec3(0.0))) * divisor;
    return tmp_4 * mix(flip, flip * 0.99999994, greaterThanEqual(abs(tmp_4), divisor));
}

vec3 rem_of(vec3 a_2, vec3 b_2) {
    vec3 flip = mix(vec3(1.0), vec3(-1.0), lessThan(b_2, vec3(0.0)));
    vec3 dividend = a_2 * flip;
    vec3 divisor = b_2 * flip;
    vec3 tmp = dividend - trunc(dividend / divisor) * divisor;
    vec3 tmp_2 = tmp - roundEven(tmp / divisor) * divisor;
    vec3 tmp_3 = mix(tmp_2, vec3(0.0), greaterThan(abs(tmp_2), divisor));
    vec3 tmp_4 = tmp_3 -
        mix(mix(vec3(0.0), vec3(-1.0), lessThan(tmp_3, vec3(0.0))),
            mix(vec3(0.0), vec3(1.0), greaterThan(tmp_3, vec3(0.0))),
            lessThan(dividend, vec3(0.0))) * divisor;
    return tmp_4 * mix(flip, flip * 0.99999994, greaterThanEqual(abs(tmp_4), divisor));
}

vec3 smooth_step(vec3 a_2, vec3 b_2, vec3 c) {
    vec3 tmp = clamp((c - a_2) / (b_2 - a_2), vec3(0.0), vec3(1.0));
    return tmp * tmp * (3.0 - 2.0 * tmp);
}

ivec3 to_int(vec3 a_2) {
    return mix(ivec3(clamp(a_2, vec3(-2.1474836e9), vec3(2.1474835e9))), ivec3(2147483647),
               greaterThan(a_2, vec3(2.1474835e9)));
}

ivec3 ceiling_of_2(ivec3 a_2, ivec3 b_2) {
    uvec3 tmp = uvec3(max(a_2, ~a_2)) + (uvec3(a_2) >> uvec3(31u));
    uvec3 tmp_2 = uvec3(max(b_2, ~b_2)) + (uvec3(b_2) >> uvec3(31u));
    bvec3 tmp_3 = notEqual(lessThan(a_2, ivec3(0)), lessThan(b_2, ivec3(0)));
    uvec3 tmp_4 = tmp / max(tmp_2, uvec3(1u));
    ivec3 tmp_5 = ivec3(tmp_4 +
                        mix(uvec3(0u), uvec3(1u),
                            mix(bvec3(false), not(tmp_3),
                                notEqual(tmp - tmp_4 * tmp_2, uvec3(0u)))));
    return mix(tmp_5, 0 - tmp_5, tmp_3);
}

ivec3 truncate_of(ivec3 a_2, ivec3 b_2) {
    ivec3 tmp = ivec3((uvec3(max(a_2, ~a_2)) + (uvec3(a_2) >> uvec3(31u))) /
                      max(uvec3(max(b_2, ~b_2)) + (uvec3(b_2) >> uvec3(31u)), uvec3(1u)));
    return mix(tmp, 0 - tmp, notEqual(lessThan(a_2, ivec3(0)), lessThan(b_2, ivec3(0))));
}

ivec3 round_of(ivec3 a_2, ivec3 b_2) {
    uvec3 tmp = uvec3(max(a_2, ~a_2)) + (uvec3(a_2) >> uvec3(31u));
    uvec3 tmp_2 = uvec3(max(b_2, ~b_2)) + (uvec3(b_2) >> uvec3(31u));
    uvec3 tmp_3 = tmp / max(tmp_2, uvec3(1u));
    uvec3 tmp_4 = tmp - tmp_3 * tmp_2;
    uvec3 tmp_5 = tmp_2 - tmp_4;
    ivec3 tmp_6 = ivec3(tmp_3 +
                        mix(uvec3(0u), uvec3(1u),
                            mix(mix(bvec3(false), notEqual(tmp_3 & uvec3(1u), uvec3(0u)),
                                    equal(tmp_4, tmp_5)), bvec3(true), greaterThan(tmp_4, tmp_5))));
    return mix(tmp_6, 0 - tmp_6, notEqual(lessThan(a_2, ivec3(0)), lessThan(b_2, ivec3(0))));
}

ivec3 mod_of_2(ivec3 a_2, ivec3 b_2) {
    uvec3 tmp = uvec3(max(a_2, ~a_2)) + (uvec3(a_2) >> uvec3(31u));
    uvec3 tmp_2 = uvec3(max(b_2, ~b_2)) + (uvec3(b_2) >> uvec3(31u));
    bvec3 tmp_3 = notEqual(lessThan(a_2, ivec3(0)), lessThan(b_2, ivec3(0)));
    uvec3 tmp_4 = tmp / max(tmp_2, uvec3(1u));
    ivec3 tmp_5 = ivec3(tmp_4 +
                        mix(uvec3(0u), uvec3(1u),
                            mix(bvec3(false), tmp_3, notEqual(tmp - tmp_4 * tmp_2, uvec3(0u)))));
    return a_2 - mix(tmp_5, 0 - tmp_5, tmp_3) * b_2;
}

ivec3 rem_of_2(ivec3 a_2, ivec3 b_2) {
    ivec3 tmp = ivec3((uvec3(max(a_2, ~a_2)) + (uvec3(a_2) >> uvec3(31u))) /
                      max(uvec3(max(b_2, ~b_2)) + (uvec3(b_2) >> uvec3(31u)), uvec3(1u)));
    return a_2 -
        mix(tmp, 0 - tmp, notEqual(lessThan(a_2, ivec3(0)), lessThan(b_2, ivec3(0)))) * b_2;
}

ivec3 magnitude_of(ivec3 a_2) {
    return ivec3(uvec3(max(a_2, ~a_2)) + (uvec3(a_2) >> uvec3(31u)));
}

ivec3 shifted(ivec3 a_2, ivec3 b_2) {
    uvec3 tmp = uvec3(max(b_2, ~b_2)) + (uvec3(b_2) >> uvec3(31u));
    return mix(mix(a_2 << min(tmp, uvec3(31u)), ivec3(0), greaterThan(tmp, uvec3(31u))),
               a_2 >> min(tmp, uvec3(31u)), lessThan(b_2, ivec3(0)));
}

uvec3 floor_of(uvec3 a_2, uvec3 b_2) {
    return a_2 / max(b_2, uvec3(1u));
}

uvec3 mod_of_3(uvec3 a_2, uvec3 b_2) {
    return a_2 - a_2 / max(b_2, uvec3(1u)) * b_2;
}

uvec3 to_uint(vec3 a_2) {
    return mix(uvec3(clamp(a_2, vec3(0.0), vec3(4.294967e9))), uvec3(4294967295u),
               greaterThan(a_2, vec3(4.294967e9)));
}

uvec3 shifted_2(uvec3 a_2, ivec3 b_2) {
    uvec3 tmp = uvec3(max(b_2, ~b_2)) + (uvec3(b_2) >> uvec3(31u));
    return mix(mix(a_2 << min(tmp, uvec3(31u)), uvec3(0u), greaterThan(tmp, uvec3(31u))),
               mix(a_2 >> min(tmp, uvec3(31u)), uvec3(0u), greaterThan(tmp, uvec3(31u))),
               lessThan(b_2, ivec3(0)));
}

void main() {
    vec3 tmp = power_of(a, b);
    vec3 tmp_2 = floor(a);
    vec3 tmp_3 = mix(a, b, a);
    vec3 tmp_4 = max(a, vec3(0.0));
    vec3 tmp_5 = -a + a * b + a / b + min(a, b) + max(a, b) + abs(a) + sign(a) + sqrt(a) + exp(a) +
        log(a) + log(a) / log(b);
    vec3 tmp_6 = tmp_5 + tmp + integer_power(a, i) + a * (a * a) + sin(a) + cos(a) + tan(a) +
        asin(a) + acos(a) + atan(a) + angle_of(a, b) + sinh(a) + cosh(a) +
        tanh(clamp(a, vec3(-20.0), vec3(20.0)));
    vec3 tmp_7 = tmp_6 + tmp_2 + ceiling_of(a, b) + trunc(a) + roundEven(a) + mod_of(a, b) +
        rem_of(a, b) + vec3(i) + vec3(u) + length(a) + normalize(a) + distance(a, b) + dot(a, b) +
        mix(a, b, 0.5);
    out_ = tmp_7 + tmp_3 + min(tmp_4, b) + clamp(a, vec3(0.0), vec3(1.0)) + step(a, b) +
        smooth_step(vec3(0.0), a, b) + fract(a) + inversesqrt(a) + uintBitsToFloat(u) +
        mix(b, a, lessThan(a, b)) +
        mix(b, a,
            not(mix(bvec3(false), greaterThanEqual(uvec3(i), u), not(lessThan(i, ivec3(0)))))) +
        (any(notEqual(i, j)) ? a : b) + (all(lessThanEqual(a, b)) ? a : b);
    ivec3 tmp_8 = sign(i);
    ivec3 tmp_9 = max(i, ivec3(0));
    ivec3 tmp_10 = to_int(floor(a)) + ceiling_of_2(i, j) + truncate_of(i, j) + round_of(i, j) +
        mod_of_2(i, j) + rem_of_2(i, j) + to_int(a) + ivec3(u) + magnitude_of(i);
    whole = tmp_10 + tmp_8 + min(tmp_9, j) + (i & j & (i | j)) + (i ^ ~j) + bitCount(max(i, ~i)) +
        shifted(i, j) + (i >> uvec3(2u)) + -ivec3(u) + mix(j, i, equal(i & ivec3(1), ivec3(0))) +
        mix(j, i, notEqual(u & uvec3(1u), uvec3(0u))) + mix(j, i, greaterThan(a, vec3(0.0))) +
        mix(j, i, mix(bvec3(false), lessThan(j, ivec3(5)), lessThan(i, j)));
    bits = floor_of(u, w) + mod_of_3(u, w) + to_uint(a) + uvec3(i) + u + min(u, uvec3(1u)) +
        uvec3(ivec3(uvec3(bitCount(u)))) + (u << uvec3(3u)) + shifted_2(u, i) + floatBitsToUint(a) +
        min(u, w) +
        mix(w, u,
            mix(bvec3(false), notEqual(w, uvec3(3u)),
                mix(bvec3(false), notEqual(u, uvec3(3u)), notEqual(u, w))));
}

//// own-matrices-and-packing

#version 460

layout(location = 0) in vec4 v;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) mat2 m2;
    layout(offset = 32) mat3 m3;
    layout(offset = 80) mat4 m4;
    layout(offset = 144) mat2x3 m23;
    layout(offset = 176) uint bits;
};

void main() {
    vec3 p = v.xyz;
    vec2 q = v.wx;
    vec2 tmp = inverse(m2) * q;
    p.z = tmp.x;
    p.x = tmp.y;
    vec4 tmp_2 = m4[0];
    vec4 tmp_3 = m4[1];
    vec4 tmp_4 = m4[2];
    mat3 tmp_5 = mat3(vec3(tmp_2.x, tmp_2.y, tmp_2.z), vec3(tmp_3.x, tmp_3.y, tmp_3.z),
                      vec3(tmp_4.x, tmp_4.y, tmp_4.z)) * 2.0;
    mat3 tmp_6 = m3 * -1.0;
    mat3 tmp_7 = mat3(m3[0] + tmp_5[0], m3[1] + tmp_5[1], m3[2] + tmp_5[2]);
    out_color = vec4(reflect(p, p) + refract(p, p, 0.5) + cross(p, p * transpose(inverse(m3))) +
                     m23 * q +
                     mat3(tmp_7[0] + tmp_6[0], tmp_7[1] + tmp_6[1], tmp_7[2] + tmp_6[2])[1],
                     determinant(inverse(m4)) + v.z +
                     (mat4(vec4(1.0, 0.0, 0.0, 0.0), vec4(0.0, 1.0, 0.0, 0.0),
                           vec4(0.0, 0.0, 1.0, 0.0), vec4(0.0, 0.0, 0.0, 1.0)) * v).w +
                     float(packUnorm4x8(unpackSnorm4x8(bits))) +
                     float(packSnorm4x8(unpackUnorm4x8(bits))) +
                     float(packUnorm2x16(unpackSnorm2x16(bits))) +
                     float(packSnorm2x16(unpackHalf2x16(bits))) +
                     float(packHalf2x16(unpackUnorm2x16(bits))));
}

//// own-odd-shapes

#version 460

layout(location = 0) in vec4 v;
layout(location = 0) out vec4 out_color;

void main() {
    mat3x2 wide = mat4x2(vec2(v.x, 0.0), vec2(0.0, v.x), vec2(0.0), vec2(0.0)) *
        mat3x4(vec4(v.y, 0.0, 0.0, 0.0), vec4(0.0, v.y, 0.0, 0.0), vec4(0.0, 0.0, v.y, 0.0)) *
        mat3(vec3(v.z, 0.0, 0.0), vec3(0.0, v.z, 0.0), vec3(0.0, 0.0, v.z));
    mat3 tall = mat4x3(vec3(v.x, 0.0, 0.0), vec3(0.0, v.x, 0.0), vec3(0.0, 0.0, v.x), vec3(0.0)) *
        mat4(v, v, v, v) * mat2x4(v, v) * mat2(vec2(v.w, 0.0), vec2(0.0, v.w)) *
        mat3x2(vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(0.0));
    out_color = mix(vec4(2.0), vec4(tall[1], 1.0),
                    bvec4(greaterThan(wide[0], vec2(1.0)), true, false));
}

//// own-comparisons-as-arguments

#version 460

layout(location = 0) in vec4 v;
layout(location = 1) flat in int n;
layout(location = 0) out vec4 out_color;

void main() {
    out_color = vec4(mix(vec2(0.0), vec2(1.0), bvec2((v.x < v.y), v.z > v.w)),
                     (n > 2 ? n > (n >> 1u) : n < 9) ? 1.0 : 0.0,
                     any(bvec2((n > 0 && n < 4), n > 7)) ? 1.0 : 0.0);
}

//// own-constants-out-of-range

#version 460

layout(location = 0) out vec4 out_color;

layout(constant_id = 0) const float gain = 1.0e30;

int to_int(float a) {
    return a > 2.1474835e9 ? 2147483647 : int(clamp(a, -2.1474836e9, 2.1474835e9));
}

void main() {
    out_color = vec4(1.0e30 * 1.0e30, 1.0 / 0.0, sqrt(-1.0), log(0.0)) +
        vec4(acos(2.0), exp(1000.0), 2.1474836e9, gain * gain) +
        vec4(normalize(vec2(0.0)), uintBitsToFloat(2139095040u),
             1.0e15 * 1.0e15 * (1.0e15 * 1.0e15)) +
        vec4(4.2949673e9, float(to_int(1.0e20)), float(packHalf2x16(vec2(1.0e10))), 2.1474836e9) +
        inverse(mat4(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0))) *
        vec4(inversesqrt(0.0), pow(0.0, -1.5), 1.0 / sin(0.0), dFdx(1.0));
}

//// own-derivatives

#version 460
#extension GL_EXT_demote_to_helper_invocation : require

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;
layout(location = 1) out ivec4 out_color_2;

void main() {
    if (gl_FrontFacing) {
        demote;
    }
    out_color = vec4(dFdx(uv) + dFdy(uv) + fwidth(uv) + dFdxFine(uv) + dFdyFine(uv) +
                     fwidthFine(uv), dFdxCoarse(uv) + dFdyCoarse(uv) + fwidthCoarse(uv));
    out_color_2 = ivec4(ivec2(gl_PrimitiveID), 0, 1);
    gl_FragDepth = uv.x;
}

//// own-relaxed

#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

void main() {
    if (uv.x > 0.5) {
        vec2 tmp = subgroupAdd(uv);
        out_color = vec4(dFdx(uv), tmp);
        return;
    }
    out_color = vec4(0.0);
}

//// own-textures

#version 460

layout(location = 0) in vec3 p;
layout(location = 1) flat in int n;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0) uniform sampler2D flat_;
layout(set = 0, binding = 1) uniform sampler2DArray layers;
layout(set = 0, binding = 2) uniform sampler3D volume;
layout(set = 0, binding = 3) uniform samplerCube sky;
layout(set = 0, binding = 4) uniform sampler2DShadow shadow;

void main() {
    vec2 uv = p.xy;
    float tmp = textureLodOffset(shadow, vec3(uv, 0.5), 0.0, ivec2(1));
    vec4 tmp_2 = texture(flat_, uv) + textureOffset(flat_, uv, ivec2(1, -1), 1.0) +
        textureLod(flat_, uv, 2.0) + textureGradOffset(flat_, uv, uv, uv, ivec2(2)) +
        textureLodOffset(flat_, uv, 1.0, ivec2(1)) + texture(layers, p * 2.0) +
        textureGrad(layers, p, uv, uv) + textureLod(layers, vec3(0.5), 0.0) +
        textureOffset(volume, p, ivec3(1)) + texture(sky, p, 0.5) + textureGrad(sky, p, p, p);
    vec4 tmp_3 = vec4(texture(shadow, vec3(uv, p.z)));
    out_color = tmp_2 + tmp_3 + tmp + texelFetch(flat_, ivec2(n), 0) +
        texelFetch(layers, ivec3(n), n) + texelFetch(volume, ivec3(1), 0) +
        textureGather(flat_, uv, 0) + textureGatherOffset(layers, p, ivec2(1), 2) +
        textureGather(sky, p, 1) + textureGather(shadow, uv, 0.5) +
        textureGatherOffset(shadow, uv, 0.5, ivec2(1)) +
        vec4(vec2(textureSize(flat_, 0) + textureSize(sky, n) + textureSize(shadow, 0)), 0.0, 0.0) +
        vec4(vec3(textureSize(layers, 0) + textureSize(volume, 0)),
             float(textureQueryLevels(flat_)));
}

//// own-images

#version 460

layout(local_size_x = 8, local_size_y = 8, local_size_z = 1) in;

layout(set = 0, binding = 0, rgba8) readonly uniform image2D in_;
layout(set = 0, binding = 1, rgba16f) writeonly uniform image2D out_;
layout(set = 0, binding = 2, r32f) coherent uniform image2DArray stack;
layout(set = 0, binding = 3, rgba32ui) writeonly uniform uimage3D cells;
layout(set = 0, binding = 4) uniform sampler2D picture;

void main() {
    ivec3 id = ivec3(gl_GlobalInvocationID);
    imageStore(out_, imageSize(in_), imageLoad(in_, id.xy) + textureLod(picture, vec2(0.5), 0.0));
    imageStore(stack, id + 1, imageLoad(stack, imageSize(stack)));
    groupMemoryBarrier();
    barrier();
    imageStore(cells, imageSize(cells), uvec4(1u));
}

//// own-memory

#version 460
#extension GL_EXT_null_initializer : require

struct Lamp {
    vec3 place;
    float power;
    bool lit;
    float steps[2];
};

layout(local_size_x = 4, local_size_y = 2, local_size_z = 2) in;

layout(set = 0, binding = 2, std140) uniform Uniforms {
    layout(offset = 0) Lamp sun;
    layout(offset = 64) bvec3 flags;
};

layout(push_constant, std430) uniform PushConstants {
    layout(offset = 0) float scale;
};

layout(set = 0, binding = 0, std430) coherent buffer TallyBuffer {
    uint total;
    int plain;
    int bins[];
} tally;

layout(set = 0, binding = 1, std430) coherent buffer LampsBuffer {
    Lamp lamps[];
};

layout(constant_id = 0) const int rounds = 3;
layout(constant_id = 1) const bool fast = true;
shared int sum = {};
shared Lamp best = {};
shared vec3 corner = {};
shared uint tile[2][4] = {};

int group_sum() {
    if (ivec3(gl_WorkGroupID).x < ivec3(gl_NumWorkGroups).x) {
        groupMemoryBarrier();
        barrier();
    }
    return atomicAdd(sum, int(gl_LocalInvocationIndex));
}

void main() {
    int i = ivec3(gl_LocalInvocationID).x;
    uint tmp = min(uint(i), uint(lamps.length() - 1));
    Lamp tmp_2 = Lamp(sun.place, sun.power, sun.lit, float[2](sun.steps[0], sun.steps[1]));
    lamps[tmp].place = tmp_2.place;
    lamps[tmp].power = tmp_2.power;
    lamps[tmp].lit = tmp_2.lit;
    float tmp_3[2] = tmp_2.steps;
    lamps[tmp].steps[0] = tmp_3[0];
    lamps[tmp].steps[1] = tmp_3[1];
    lamps[min(uint(0), uint(lamps.length() - 1))].lit = fast && flags[min(uint(i), 2u)];
    Lamp tmp_4 = Lamp(sun.place, sun.power, sun.lit, float[2](sun.steps[0], sun.steps[1]));
    best.place = tmp_4.place;
    best.power = tmp_4.power;
    best.lit = tmp_4.lit;
    float tmp_5[2] = tmp_4.steps;
    best.steps[0] = tmp_5[0];
    best.steps[1] = tmp_5[1];
    int tmp_6 = group_sum();
    tally.plain += tmp_6 + lamps.length() + tally.bins.length();
    tally.total++;
    atomicAdd(tally.total, 0u - uint(rounds));
    int tmp_7 = atomicMin(tally.bins[min(uint(i), uint(tally.bins.length() - 1))], 1);
    int tmp_8 = atomicMax(sum, 2);
    int tmp_9 = atomicAnd(sum, 3);
    int tmp_10 = atomicOr(sum, 4);
    int tmp_11 = atomicXor(sum, 5);
    int tmp_12 = atomicExchange(sum, 6);
    sum = tmp_7 + tmp_8 + tmp_9 + tmp_10 + tmp_11 + tmp_12;
    atomicCompSwap(tile[1][min(uint(i), 3u)], uint(i * 2), 7u);
    groupMemoryBarrier();
    barrier();
    Lamp tmp_13 = best;
    groupMemoryBarrier();
    barrier();
    bool tmp_14;
    if (tmp_13.lit) {
        groupMemoryBarrier();
        barrier();
        float tmp_15 = corner.y;
        groupMemoryBarrier();
        barrier();
        tmp_14 = tmp_15 > scale;
    } else {
        tmp_14 = false;
    }
    if (tmp_14) {
        groupMemoryBarrier();
        barrier();
        int tmp_15 = sum;
        groupMemoryBarrier();
        barrier();
        for (int k = 0; k < tmp_15; k++) {
            groupMemoryBarrier();
            barrier();
        }
    }
}

//// own-subgroups

#version 460
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require

layout(local_size_x = 32, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer OutBuffer {
    int out_[];
};

void main() {
    int i = int(gl_SubgroupInvocationID);
    subgroupAdd(i);
    bool tmp = subgroupElect();
    bool tmp_2 = subgroupAll(i > 0);
    bool tmp_3 = subgroupAny(i > 0);
    uvec4 tmp_4 = subgroupBallot(i > 2);
    int tmp_5 = subgroupBroadcastFirst(i);
    int tmp_6 = subgroupMul(i);
    int tmp_7 = subgroupMin(i);
    int tmp_8 = subgroupMax(i);
    int tmp_9 = subgroupAnd(i);
    int tmp_10 = subgroupOr(i);
    int tmp_11 = subgroupXor(i);
    int tmp_12 = subgroupInclusiveAdd(i);
    int tmp_13 = subgroupInclusiveMul(i);
    int tmp_14 = subgroupExclusiveAdd(i);
    int tmp_15 = subgroupExclusiveMul(i);
    int tmp_16 = subgroupShuffle(i, uint(i + 1));
    int tmp_17 = subgroupShuffle(i, 200u);
    int tmp_18 = subgroupShuffleXor(i, 1u);
    int tmp_19 = subgroupShuffleUp(i, 1u);
    int tmp_20 = subgroupShuffleDown(i, 2u);
    int tmp_21 = int(gl_SubgroupSize) + (tmp ? 1 : 0) + (tmp_2 ? 1 : 0) + (tmp_3 ? 1 : 0) +
        int(tmp_4.x) + tmp_5 + tmp_6 + tmp_7 + tmp_8;
    out_[min(uint(i), uint(out_.length() - 1))] = tmp_21 + tmp_9 + tmp_10 + tmp_11 + tmp_12 +
        tmp_13 + tmp_14 + tmp_15 + tmp_16 + tmp_17 + tmp_18 + tmp_19 + tmp_20;
}

//// own-vulkan-only

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0) uniform sampler2D picture;
layout(set = 0, binding = 1) uniform sampler2DShadow shadow;
layout(set = 0, binding = 2, r32i) uniform iimage2D counts;

void main() {
    int tmp = imageAtomicAdd(counts, ivec2(0), 1);
    imageAtomicCompSwap(counts, ivec2(1), 0, tmp);
    out_color = vec4(textureQueryLod(picture, uv), textureGrad(shadow, vec3(uv, 0.5), uv, uv),
                     texture(shadow, vec3(uv, 0.5), 1.0) + textureLod(shadow, vec3(uv, 0.5), 1.0));
}

//// own-clipped

#version 460

layout(location = 0) in vec4 place;
invariant gl_Position;
out float gl_ClipDistance[2];

void main() {
    gl_Position = place;
    gl_ClipDistance = float[2](place.x, place.y);
    gl_PointSize = 1.0;
}

//// own-per-sample

#version 460

layout(location = 0) out vec4 out_color;

void main() {
    out_color = vec4(float(gl_SampleID));
}

//// own-sprite

#version 460
#extension GL_ARB_shader_viewport_layer_array : require

layout(location = 0) in vec4 place;
invariant gl_Position;

void main() {
    gl_Position = place;
    gl_PointSize = 8.0;
    gl_Layer = int(uint(gl_DrawID));
}

//// own-sprite-face

#version 460
#extension GL_EXT_demote_to_helper_invocation : require

layout(early_fragment_tests) in;

layout(location = 0) out vec4 out_color;

void main() {
    bool tmp = helperInvocationEXT();
    int tmp_2;
    if (tmp) {
        tmp_2 = 0;
    } else {
        tmp_2 = 1;
    }
    out_color = vec4(gl_PointCoord, float(tmp_2), 1.0);
}

//// own-corner

#version 460

layout(location = 0) in vec3 place;
layout(location = 1) in mat4 model;
invariant gl_Position;
layout(location = 0) out mat3 out_frame;
layout(location = 3) out float out_weights[2];
layout(location = 5) out int out_layer;

layout(set = 0, binding = 1, std140) uniform Uniforms {
    layout(offset = 0) bool early;
};

layout(set = 0, binding = 0) uniform sampler2D picture;

void main() {
    if (early) {
        gl_Position = vec4(0.0);
        out_frame = mat3(vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0), vec3(0.0, 0.0, 1.0));
        out_weights = float[2](0.0, 1.0);
        out_layer = 0;
        gl_PointSize = 1.0;
        return;
    }
    vec4 tmp = model[0];
    vec4 tmp_2 = model[1];
    vec4 tmp_3 = model[2];
    gl_Position = model * vec4(place, 1.0);
    out_frame = mat3(vec3(tmp.x, tmp.y, tmp.z), vec3(tmp_2.x, tmp_2.y, tmp_2.z),
                     vec3(tmp_3.x, tmp_3.y, tmp_3.z));
    out_weights = float[2](textureLod(picture, vec2(0.5), 0.0).x, float(gl_VertexIndex));
    out_layer = gl_InstanceIndex;
    gl_PointSize = 1.0;
}

//// own-paint

#version 460

layout(location = 0) in mat3 frame;
layout(location = 3) noperspective in float weights[2];
layout(location = 5) flat in int layer;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) vec4 tint;
};

void main() {
    out_color = tint * vec4(frame[min(uint(layer), 2u)], weights[min(uint(layer), 1u)]);
}

//// own-two-stages

#version 460

layout(location = 0) in vec3 place;
layout(location = 1) in mat4 model;
invariant gl_Position;
layout(location = 0) out mat3 out_frame;
layout(location = 3) out float out_weights[2];
layout(location = 5) out int out_layer;

layout(set = 0, binding = 1, std140) uniform Uniforms {
    layout(offset = 0) bool early;
};

layout(set = 0, binding = 0) uniform sampler2D picture;

void main() {
    if (early) {
        gl_Position = vec4(0.0);
        out_frame = mat3(vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0), vec3(0.0, 0.0, 1.0));
        out_weights = float[2](0.0, 1.0);
        out_layer = 0;
        gl_PointSize = 1.0;
        return;
    }
    vec4 tmp = model[0];
    vec4 tmp_2 = model[1];
    vec4 tmp_3 = model[2];
    gl_Position = model * vec4(place, 1.0);
    out_frame = mat3(vec3(tmp.x, tmp.y, tmp.z), vec3(tmp_2.x, tmp_2.y, tmp_2.z),
                     vec3(tmp_3.x, tmp_3.y, tmp_3.z));
    out_weights = float[2](textureLod(picture, vec2(0.5), 0.0).x, float(gl_VertexIndex));
    out_layer = gl_InstanceIndex;
    gl_PointSize = 1.0;
}

#version 460

layout(location = 0) in mat3 frame;
layout(location = 3) noperspective in float weights[2];
layout(location = 5) flat in int layer;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 1, std140) uniform Uniforms {
    layout(offset = 16) vec4 tint;
};

void main() {
    out_color = tint * vec4(frame[min(uint(layer), 2u)], weights[min(uint(layer), 1u)]);
}

//// own-every-stage

#version 460

layout(location = 0) in vec3 place;
layout(location = 1) in mat4 model;
invariant gl_Position;
layout(location = 0) out mat3 out_frame;
layout(location = 3) out float out_weights[2];
layout(location = 5) out int out_layer;

layout(set = 0, binding = 1, std140) uniform Uniforms {
    layout(offset = 0) bool early;
};

layout(set = 0, binding = 0) uniform sampler2D picture;

void main() {
    if (early) {
        gl_Position = vec4(0.0);
        out_frame = mat3(vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0), vec3(0.0, 0.0, 1.0));
        out_weights = float[2](0.0, 1.0);
        out_layer = 0;
        return;
    }
    vec4 tmp = model[0];
    vec4 tmp_2 = model[1];
    vec4 tmp_3 = model[2];
    gl_Position = model * vec4(place, 1.0);
    out_frame = mat3(vec3(tmp.x, tmp.y, tmp.z), vec3(tmp_2.x, tmp_2.y, tmp_2.z),
                     vec3(tmp_3.x, tmp_3.y, tmp_3.z));
    out_weights = float[2](textureLod(picture, vec2(0.5), 0.0).x, float(gl_VertexIndex));
    out_layer = gl_InstanceIndex;
}

#version 460

layout(vertices = 3) out;

layout(location = 3) in float weights[][2];
layout(location = 0) in mat3 frame[];
layout(location = 0) out float out_weights[][2];
layout(location = 2) out mat3 out_frame[];

void main() {
    vec4 tmp = vec4(2.0 + float(gl_PrimitiveID));
    gl_TessLevelOuter[0] = tmp.x;
    gl_TessLevelOuter[1] = tmp.y;
    gl_TessLevelOuter[2] = tmp.z;
    gl_TessLevelOuter[3] = tmp.w;
    gl_TessLevelInner[0] = 2.0;
    gl_TessLevelInner[1] = 2.0;
    gl_out[gl_InvocationID].gl_Position = gl_in[min(uint(gl_InvocationID), 2u)].gl_Position;
    out_weights[gl_InvocationID] = weights[min(uint(gl_InvocationID), 2u)];
    out_frame[gl_InvocationID] = frame[0];
}

#version 460

layout(triangles, fractional_odd_spacing, cw) in;

layout(location = 0) in float weights[][2];
layout(location = 2) in mat3 frame[];
invariant gl_Position;
layout(location = 0) out float out_weights[2];
layout(location = 2) out mat3 out_frame;

void main() {
    gl_Position = gl_in[1].gl_Position * gl_TessCoord.x;
    out_weights = weights[2];
    out_frame = frame[1];
}

#version 460

layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;

layout(location = 0) in float weights[][2];
layout(location = 2) in mat3 frame[];
invariant gl_Position;
layout(location = 0) out mat3 out_frame;
layout(location = 3) out float out_weights[2];
layout(location = 5) out int out_layer;

void main() {
    for (int i = 0; i < 3; i++) {
        gl_Position = gl_in[min(uint(i), 2u)].gl_Position;
        out_frame = frame[min(uint(i), 2u)];
        out_weights = weights[min(uint(i), 2u)];
        out_layer = gl_PrimitiveIDIn + gl_InvocationID;
        EmitVertex();
    }
    EndPrimitive();
}

#version 460

layout(location = 0) in mat3 frame;
layout(location = 3) noperspective in float weights[2];
layout(location = 5) flat in int layer;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 1, std140) uniform Uniforms {
    layout(offset = 16) vec4 tint;
};

void main() {
    out_color = tint * vec4(frame[min(uint(layer), 2u)], weights[min(uint(layer), 1u)]);
}

//// own-names

#version 460

struct Uniforms_2 {
    float outputs;
};

struct EmitVertex_ {
    float length_;
    float self;
    float a_b;
    float a_b_2;
    float _2;
};

layout(location = 0) in float fragment_coord;
layout(location = 1) in float out_color;
layout(location = 0) out vec4 out_color_2;

layout(set = 0, binding = 1, std140) uniform Uniforms {
    layout(offset = 0) Uniforms_2 uniforms;
};

layout(set = 0, binding = 0) uniform sampler2D texture_;

// Ends */ a comment, /* opens one, and ends in a backslash \.
// #error on a line of its own, and another backslash \.
float texture_2(float main_, float _gl_position) {
    float _gl = main_ * main_;
    float unnamed = 1.0;
    float u039b = 2.0;
    float input_ = 3.0;
    float vec3_ = 4.0;
    float f32 = 5.0;
    float tmp = 6.0;
    float unnamed_2 = 7.0;
    float _gl_2 = _gl + unnamed;
    float min_ = min(u039b, input_);
    EmitVertex_ max_ = EmitVertex_(vec3_, f32, 0.0, 0.0, 0.0);
    return _gl_2 + min_ + tmp + unnamed_2 + _gl_position + max(max_.length_, uniforms.outputs);
}

void main() {
    out_color_2 = texture(texture_, vec2(out_color)) * texture_2(fragment_coord, gl_FragCoord.x);
}

//// own-more-textures

#version 460

layout(location = 0) in vec2 uv;
layout(location = 1) in vec3 ray;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0) uniform usampler2D ids;
layout(set = 0, binding = 1) uniform isampler2DArray offsets;
layout(set = 0, binding = 2) uniform sampler2DMS samples;
layout(set = 0, binding = 3) uniform samplerCubeArray probes;
layout(set = 0, binding = 4) uniform sampler2DArrayShadow cascades;
layout(set = 0, binding = 5) uniform samplerCubeShadow lamp;

ivec2 to_int(vec2 a) {
    return mix(ivec2(clamp(a, vec2(-2.1474836e9), vec2(2.1474835e9))), ivec2(2147483647),
               greaterThan(a, vec2(2.1474835e9)));
}

void main() {
    ivec2 texel = to_int(uv * vec2(textureSize(samples)));
    out_color = vec4(texelFetch(ids, texel, 0)) + vec4(textureGather(offsets, ray, 1)) +
        texelFetch(samples, texel, 3) + texture(probes, vec4(ray, 1.0)) +
        textureGrad(probes, vec4(ray, 1.0), ray, ray) +
        vec4(vec3(textureSize(probes, 0)), float(textureQueryLevels(probes))) +
        texture(cascades, vec4(ray, 0.5)) +
        textureGradOffset(cascades, vec4(ray, 0.5), vec2(0.0), vec2(0.0), ivec2(1)) +
        textureGather(cascades, ray, 0.5) + texture(lamp, vec4(ray, 0.5)) +
        textureGrad(lamp, vec4(ray, 0.5), vec3(0.0), vec3(0.0));
}

//// own-separate-samplers

#version 460
#extension GL_EXT_samplerless_texture_functions : require

layout(location = 0) in vec2 uv;
layout(location = 1) in vec3 ray;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0) uniform texture2D picture;
layout(set = 0, binding = 1) uniform textureCube sky;
layout(set = 0, binding = 2) uniform texture2D depths;
layout(set = 0, binding = 3) uniform utexture2D ids;
layout(set = 0, binding = 4) uniform sampler smooth_;
layout(set = 1, binding = 3) uniform sampler blocky;
layout(set = 0, binding = 5) uniform samplerShadow nearer;

vec4 read_through(vec2 uv_2) {
    return texture(sampler2D(picture, smooth_), uv_2);
}

vec4 read_through_2(vec2 uv_2) {
    return texture(sampler2D(picture, blocky), uv_2);
}

ivec2 to_int(vec2 a) {
    return mix(ivec2(clamp(a, vec2(-2.1474836e9), vec2(2.1474835e9))), ivec2(2147483647),
               greaterThan(a, vec2(2.1474835e9)));
}

void main() {
    out_color = read_through(uv) + read_through_2(uv) +
        textureGather(sampler2D(picture, smooth_), uv, 0) +
        textureLod(samplerCube(sky, smooth_), ray, 1.0) +
        texelFetch(picture, textureSize(picture, 1), 0) + vec4(texelFetch(ids, to_int(uv), 0)) +
        texture(sampler2DShadow(depths, nearer), vec3(uv, 0.5));
}

//// own-lisp-forms

#version 460

struct Surface {
    float depth;
    int finish;
};

layout(location = 0) in vec4 v;
layout(location = 1) flat in int n;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float taps[6];
};

int visits = 0;

void keep_nearer(inout Surface best, float depth) {
    visits++;
    if (depth < best.depth) {
        best.depth = depth;
        best.finish = 1;
    }
}

int to_int(float a) {
    return a > 2.1474835e9 ? 2147483647 : int(clamp(a, -2.1474836e9, 2.1474835e9));
}

float shine_of(Surface value) {
    if (value.finish == 0) {
        return 0.0;
    }
    if (value.finish == 1 || value.finish == 2) {
        return 1.0;
    }
    return 0.0;
}

float shine_of_2(float value) {
    return value;
}

void main() {
    visits = 0;
    int n_2 = n;
    Surface best = Surface(100.0, 0);
    float element = 0.5;
    float elements[6] = float[6](0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
    for (int index = 0; index < 6; index++) {
        elements[min(uint(index), 5u)] = element;
    }
    float weights[6] = elements;
    int whole = 0;
    float part = 0.0;
    float tmp[2] = float[2](v.x, v.y);
    int tmp_2 = 0;
    float element_2 = 0.0;
    while (tmp_2 < 2) {
        element_2 = tmp[min(uint(tmp_2), 1u)];
        float depth = element_2;
        keep_nearer(best, depth);
        tmp_2++;
    }
    float tmp_3 = floor(v.z);
    n_2++;
    whole = to_int(tmp_3);
    part = v.z - tmp_3;
    weights[4] = part;
    weights[5] = part;
    float tmp_4[6] = float[6](taps[0], taps[1], taps[2], taps[3], taps[4], taps[5]);
    float head = tmp_4[5];
    float results[6] = float[6](0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
    results[0] = head;
    float items[6] = tmp_4;
    for (int index = 4; index >= 0; index--) {
        results[min(uint(5 - index), 5u)] = items[min(uint(index), 5u)];
    }
    float items_2[6] = results;
    for (int index = 0; index < 6; index++) {
        weights[min(uint(index), 5u)] *= items_2[min(uint(index), 5u)];
    }
    int tmp_5 = 0;
    float weight = 0.0;
    float before = 0.0;
    do {
        if (tmp_5 >= 6) {
            break;
        }
        weight = weights[min(uint(tmp_5), 5u)];
        before = 0.0;
        while (best.finish != 2) {
            weights[0] = weights[1];
            weights[1] = before;
            tmp_5++;
            if (tmp_5 >= 6) {
                break;
            }
            float tmp_6 = weight;
            weight = weights[min(uint(tmp_5), 5u)];
            before = tmp_6;
        }
    } while (false);
    vec3 tmp_6 = v.xyz;
    float r = tmp_6.x;
    float g = tmp_6.y;
    float b = tmp_6.z;
    float tmp_7[2] = float[2](weights[1], weights[2]);
    float tmp_8[2] = float[2](tmp_7[0], tmp_7[1]);
    float total = tmp_8[0];
    float total_2 = total + tmp_8[1];
    int matches = 0;
    for (int index = 0; index < 6; index++) {
        if (floatBitsToUint(1.0) == floatBitsToUint(taps[min(uint(index), 5u)])) {
            matches++;
        }
    }
    vec2 tmp_9 = v.xy;
    int matches_2 = 0;
    if (tmp_9.x > 0.0) {
        matches_2++;
    }
    if (tmp_9.y > 0.0) {
        matches_2++;
    }
    vec2 tmp_10 = v.xy;
    int matches_3 = 0;
    if (!(tmp_10.x == 0.0)) {
        matches_3++;
    }
    if (!(tmp_10.y == 0.0)) {
        matches_3++;
    }
    bool tmp_11;
    bool leaving = false;
    do {
        for (int index = 0; index < 6; index++) {
            if (!(taps[min(uint(index), 5u)] > 0.0)) {
                tmp_11 = false;
                leaving = true;
                break;
            }
        }
        if (leaving) {
            break;
        }
        tmp_11 = true;
    } while (false);
    vec2 tmp_12 = v.xy;
    vec2 tmp_13 = v.xy;
    vec2 tmp_14 = v.xy;
    vec2 tmp_15 = v.zw;
    float tmp_16;
    if (tmp_11 ||
        ((floatBitsToUint(tmp_12.x) & 2147483647u) > 2139095040u ||
         (floatBitsToUint(tmp_12.y) & 2147483647u) > 2139095040u) ||
        !((floatBitsToUint(tmp_13.x) & 2147483647u) == 2139095040u ||
          (floatBitsToUint(tmp_13.y) & 2147483647u) == 2139095040u) ||
        !(tmp_14.x < tmp_15.x && tmp_14.y < tmp_15.y) || false) {
        tmp_16 = shine_of(best);
    } else {
        tmp_16 = shine_of_2(float(n_2));
    }
    float tmp_17 = floor(b);
    out_color = vec4(total_2, float(matches + matches_2 + matches_3 + whole + visits), tmp_16,
                     float(to_int(tmp_17)) + (b - tmp_17) + 1.0);
}

//// own-lisp-numbers

#version 460

layout(location = 0) in vec4 v;
layout(location = 1) flat in int n;
layout(location = 2) flat in int m;
layout(location = 0) out vec4 out_color;

int magnitude_of(int a) {
    return int(uint(max(a, ~a)) + (uint(a) >> 31u));
}

uint rem_of(uint a, uint b) {
    return a - a / max(b, 1u) * b;
}

uint common_divisor(uint a, uint b) {
    for (int tmp = 0; tmp < 48; tmp++) {
        if (b == 0u) {
            break;
        }
        uint tmp_2 = a;
        a = b;
        b = rem_of(tmp_2, b);
    }
    return a;
}

uint truncate_of(uint a, uint b) {
    return a / max(b, 1u);
}

uint common_multiple(uint a, uint b) {
    return truncate_of(a, max(common_divisor(a, b), 1u)) * b;
}

float hyperbolic_arc_sine(float x) {
    float sign_ = x < 0.0 ? -1.0 : 1.0;
    float a = sign_ * x;
    float square = a * a;
    float series = a * (1.0 + square * (-0.16666667 + square * (0.075 - square * 0.04464286)));
    float sum = a > 4096.0 ? a : 0.5 * (a + sqrt(square + 1.0));
    return sign_ * (a < 0.25 ? series : log(sum) + 0.6931472);
}

float hyperbolic_arc_tangent(float x) {
    float square = x * x;
    float series = 0.33333334 + square * (0.2 + square * (0.14285715 + square * 0.11111111));
    return square < 0.0625 ? x * (1.0 + square * series) : 0.5 * log((1.0 + x) / (1.0 - x));
}

uint to_uint(float a) {
    return a > 4.294967e9 ? 4294967295u : uint(clamp(a, 0.0, 4.294967e9));
}

int integer_root(uint n_2) {
    uint root = min(to_uint(sqrt(float(n_2))), 65535u);
    if (root * root > n_2) {
        return int(root - 1u);
    }
    if (root < 65535u && (root + 1u) * (root + 1u) <= n_2) {
        return int(root + 1u);
    }
    return int(root);
}

int bit_length(int n_2) {
    int a = n_2 | (n_2 >> 1u);
    int b = a | (a >> 2u);
    int c = b | (b >> 4u);
    int d = c | (c >> 8u);
    int tmp = d | (d >> 16u);
    return bitCount(max(tmp, ~tmp));
}

int shifted(int a, int b) {
    uint tmp = uint(max(b, ~b)) + (uint(b) >> 31u);
    return b < 0 ? a >> min(tmp, 31u) : tmp > 31u ? 0 : a << min(tmp, 31u);
}

void main() {
    int m_2 = m;
    ivec2 bits = ivec2(3, n);
    int field = int(common_divisor(uint(magnitude_of(n)),
                                   uint(magnitude_of(int(common_multiple(uint(magnitude_of(m_2)),
                                                             6u))))));
    m_2 ^= (m_2 ^ (field << 8u)) & 3840;
    vec2 tmp = v.xy;
    vec2 tmp_2 = v.zw;
    vec2 tmp_3 = v.xy;
    int tmp_4 = bits.y;
    int tmp_5 = shifted(-1, bits.x);
    int tmp_6 = m_2 & shifted(~shifted(-1, bits.x), bits.y);
    int tmp_7 = bits.x;
    int tmp_8 = m_2 | ~(~(n ^ m_2));
    int tmp_9 = ~n;
    int tmp_10;
    if ((n & m_2) != 0 || ((n >> 3u) & 1) != 0 ||
        (shifted(m_2, -bits.y) & ~shifted(-1, bits.x)) != 0) {
        tmp_10 = 1;
    } else {
        tmp_10 = 0;
    }
    out_color = vec4(mat2(tmp * tmp_2.x, tmp * tmp_2.y) * (dot(tmp_3, v.zw) < 0.0 ? tmp_3 : -tmp_3),
                     hyperbolic_arc_sine(v.x) +
                     hyperbolic_arc_sine(sqrt(v.y - 1.0) * sqrt(v.y + 1.0)) +
                     hyperbolic_arc_tangent(v.z) + v.w * 57.29578 * 0.017453292 + exp2(log2(v.x)),
                     float(integer_root(uint(n)) + bit_length(max(n, ~n)) +
                           (m_2 ^ ((m_2 ^ shifted(n, tmp_4)) & shifted(~tmp_5, bits.y))) +
                           (tmp_6 ^ ((tmp_6 ^ n) & shifted(~shifted(-1, tmp_7), bits.y))) + bits.x +
                           bits.y + ~(n & ~(m_2 | (~n & (m_2 & ~(tmp_9 | tmp_8))))) + tmp_10));
}

//// own-late-operations

#version 460

layout(location = 0) in vec4 v;
layout(location = 1) flat in int n;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) bool key_down_w;
};

void main() {
    vec4 p = v;
    vec4 p_d = v;
    vec4 p_2 = v;
    vec4 p_dx = vec4(1.0, 0.0, 0.0, 0.0);
    vec4 p_dy = vec4(0.0, 1.0, 0.0, 0.0);
    vec4 p_dz = vec4(0.0, 0.0, 1.0, 0.0);
    vec4 p_dw = vec4(0.0, 0.0, 0.0, 1.0);
    float tmp = length(v);
    vec4 tmp_2 = v * (tmp > 0.0 ? 1.0 / tmp : 0.0);
    int tmp_3;
    if (key_down_w) {
        tmp_3 = 1;
    } else {
        tmp_3 = 0;
    }
    out_color = p_d * p + p * p_d +
        mat4(p_dx * p_2 + p_2 * p_dx, p_dy * p_2 + p_2 * p_dy, p_dz * p_2 + p_2 * p_dz,
             p_dw * p_2 + p_2 * p_dw)[0] +
        vec4(dot(vec4(1.0, 0.0, 0.0, 0.0), tmp_2), dot(vec4(0.0, 1.0, 0.0, 0.0), tmp_2),
             dot(vec4(0.0, 0.0, 1.0, 0.0), tmp_2), dot(vec4(0.0, 0.0, 0.0, 1.0), tmp_2)) +
        float(bitfieldReverse(n)) + float(tmp_3);
}

