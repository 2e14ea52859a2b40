//// own-control-forms

struct Values {
    v0: i32,
    v1: f32,
}

fn halve(given_a: f32, fragment_coord: vec4f) -> f32 {
    var a = given_a;
    a /= 2.0;
    return a * fragment_coord.x;
}

fn to_int(a: f32) -> i32 {
    return select(i32(clamp(a, -2.1474836e9, 2.1474835e9)), 2147483647, a > 2.1474835e9);
}

fn split(a: f32) -> Values {
    return Values(to_int(floor(a)), a * 2.0);
}

@fragment
fn main(
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) n: i32,
    @builtin(position) fragment_coord: vec4f,
) -> @location(0) vec4f {
    var a = uv.x;
    var b = uv.y;
    var v = array<f32, 3>(a, b, 1.0);
    if !(a > 0.0 && (b < 1.0 || !((n == 2) == (b > 0.0)))) {
        a -= 1.0;
    }
    if n == 0 {
        let tmp = a;
        a = b;
        b = tmp;
        let tmp_2 = min(u32(n), 2u);
        let tmp_3 = a;
        a = v[tmp_2];
        v[tmp_2] = tmp_3;
    }
    if n == 1 || n == 2 {
        b = 1.0;
    } else if n == 3 {
        b = halve(a, fragment_coord);
    } else {
        let tmp = b;
        b += 1.0;
        b = tmp;
    }
    var leaving = false;
    for (var i = 0; i < n; i++) {
        for (var j = 0; j <= i; j++) {
            for (var k = j; k >= 0; k--) {
                if k == 7 {
                    leaving = true;
                    break;
                }
                if k == 5 {
                    break;
                }
                a += 1.0;
            }
            if leaving {
                break;
            }
        }
        if leaving {
            break;
        }
    }
    loop {
        let tmp = a + 1.0;
        a = tmp;
        if tmp > 9.0 {
            break;
        }
        b += 1.0;
    }
    let tmp = split(v[2]);
    let whole = tmp.v0;
    let double = tmp.v1;
    let c = a;
    let c_2 = c + 1.0;
    let c_3 = a;
    let c_4 = c_3 + 1.0;
    let c_5 = a;
    let c_6 = c_5 * f32(whole) * double;
    return vec4f(vec2f(c_2 + 1.0, c_4 + 1.0), c_6 * f32(whole) * double, a - floor(a) + 3.0);
}

//// own-scalars

struct Uniforms {
    a: f32,
    b: f32,
    i: i32,
    j: i32,
    u: u32,
    w: u32,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;
@group(0) @binding(1) var<storage, read_write> out: f32;
@group(0) @binding(2) var<storage, read_write> whole: i32;
@group(0) @binding(3) var<storage, read_write> bits: u32;

fn power_of(a_2: f32, b_2: f32) -> f32 {
    let flips = a_2 < 0.0 && b_2 == floor(b_2);
    let base = select(a_2, -a_2, flips);
    let estimate = pow(select(base, 1.0, base == 0.0 && b_2 == 0.0), b_2);
    let whole_2 = round(estimate);
    let size = select(estimate, whole_2,
                      (b_2 == floor(b_2) && b_2 >= 0.0 && base == floor(base)) ||
                      (b_2 == 0.5 && whole_2 * whole_2 == base));
    let tmp = b_2 * 0.5;
    return select(size, -size, flips && !(tmp == floor(tmp)));
}

fn integer_power(a_2: f32, b_2: i32) -> f32 {
    var result = 1.0;
    var square = a_2;
    for (var rest = u32(max(b_2, ~b_2)) + (u32(b_2) >> 31u); rest != 0u; rest >>= 1u) {
        result *= select(1.0, square, (rest & 1u) != 0u);
        square *= square;
    }
    return select(result, 1.0 / result, b_2 < 0);
}

fn angle_of(a_2: f32, b_2: f32) -> f32 {
    return atan2(a_2, select(b_2, 1.0, a_2 == 0.0 && b_2 == 0.0));
}

fn ceiling_of(a_2: f32, b_2: f32) -> f32 {
    let flip = select(1.0, -1.0, b_2 < 0.0);
    let dividend = a_2 * flip;
    let divisor = b_2 * flip;
    let tmp = trunc(dividend / divisor);
    let tmp_2 = dividend - tmp * divisor;
    let tmp_3 = round(tmp_2 / divisor);
    let tmp_4 = tmp_2 - tmp_3 * divisor;
    return tmp + tmp_3 + select(0.0, 1.0, select(tmp_4, 0.0, abs(tmp_4) > divisor) > 0.0);
}

fn mod_of(a_2: f32, b_2: f32) -> f32 {
    let flip = select(1.0, -1.0, b_2 < 0.0);
    let dividend = a_2 * flip;
    let divisor = b_2 * flip;
    let tmp = dividend - trunc(dividend / divisor) * divisor;
    let tmp_2 = tmp - round(tmp / divisor) * divisor;
    let tmp_3 = select(tmp_2, 0.0, abs(tmp_2) > divisor);
    let tmp_4 = tmp_3 - select(0.0, -1.0, tmp_3 < 0.0) * divisor;
    return tmp_4 * select(flip, flip * 0.99999994, abs(tmp_4) >= divisor);
}

fn rem_of(a_2: f32, b_2: f32) -> f32 {
    let flip = select(1.0, -1.0, b_2 < 0.0);
    let dividend = a_2 * flip;
    let divisor = b_2 * flip;
    let tmp = dividend - trunc(dividend / divisor) * divisor;
    let tmp_2 = tmp - round(tmp / divisor) * divisor;
    let tmp_3 = select(tmp_2, 0.0, abs(tmp_2) > divisor);
    let tmp_4 = tmp_3 -
        select(select(0.0, -1.0, tmp_3 < 0.0), select(0.0, 1.0, tmp_3 > 0.0), dividend < 0.0) *
        divisor;
    return tmp_4 * select(flip, flip * 0.99999994, abs(tmp_4) >= divisor);
}

fn smooth_step(a_2: f32, b_2: f32, c: f32) -> f32 {
    let tmp = clamp((c - a_2) / (b_2 - a_2), 0.0, 1.0);
    return tmp * tmp * (3.0 - 2.0 * tmp);
}

fn to_int(a_2: f32) -> i32 {
    return select(i32(clamp(a_2, -2.1474836e9, 2.1474835e9)), 2147483647, a_2 > 2.1474835e9);
}

fn ceiling_of_2(a_2: i32, b_2: i32) -> i32 {
    let tmp = u32(max(a_2, ~a_2)) + (u32(a_2) >> 31u);
    let tmp_2 = u32(max(b_2, ~b_2)) + (u32(b_2) >> 31u);
    let tmp_3 = (a_2 < 0) != (b_2 < 0);
    let tmp_4 = tmp / max(tmp_2, 1u);
    let tmp_5 = i32(tmp_4 + select(0u, 1u, tmp - tmp_4 * tmp_2 != 0u && !tmp_3));
    return select(tmp_5, 0 - tmp_5, tmp_3);
}

fn truncate_of(a_2: i32, b_2: i32) -> i32 {
    let tmp = i32((u32(max(a_2, ~a_2)) + (u32(a_2) >> 31u)) /
                  max(u32(max(b_2, ~b_2)) + (u32(b_2) >> 31u), 1u));
    return select(tmp, 0 - tmp, (a_2 < 0) != (b_2 < 0));
}

fn round_of(a_2: i32, b_2: i32) -> i32 {
    let tmp = u32(max(a_2, ~a_2)) + (u32(a_2) >> 31u);
    let tmp_2 = u32(max(b_2, ~b_2)) + (u32(b_2) >> 31u);
    let tmp_3 = tmp / max(tmp_2, 1u);
    let tmp_4 = tmp - tmp_3 * tmp_2;
    let tmp_5 = tmp_2 - tmp_4;
    let tmp_6 = i32(tmp_3 +
                    select(0u, 1u, tmp_4 > tmp_5 || (tmp_4 == tmp_5 && (tmp_3 & 1u) != 0u)));
    return select(tmp_6, 0 - tmp_6, (a_2 < 0) != (b_2 < 0));
}

fn mod_of_2(a_2: i32, b_2: i32) -> i32 {
    let tmp = u32(max(a_2, ~a_2)) + (u32(a_2) >> 31u);
    let tmp_2 = u32(max(b_2, ~b_2)) + (u32(b_2) >> 31u);
    let tmp_3 = (a_2 < 0) != (b_2 < 0);
    let tmp_4 = tmp / max(tmp_2, 1u);
    let tmp_5 = i32(tmp_4 + select(0u, 1u, tmp - tmp_4 * tmp_2 != 0u && tmp_3));
    return a_2 - select(tmp_5, 0 - tmp_5, tmp_3) * b_2;
}

fn rem_of_2(a_2: i32, b_2: i32) -> i32 {
    let tmp = i32((u32(max(a_2, ~a_2)) + (u32(a_2) >> 31u)) /
                  max(u32(max(b_2, ~b_2)) + (u32(b_2) >> 31u), 1u));
    return a_2 - select(tmp, 0 - tmp, (a_2 < 0) != (b_2 < 0)) * b_2;
}

fn magnitude_of(a_2: i32) -> i32 {
    return i32(u32(max(a_2, ~a_2)) + (u32(a_2) >> 31u));
}

fn shifted(a_2: i32, b_2: i32) -> i32 {
    let tmp = u32(max(b_2, ~b_2)) + (u32(b_2) >> 31u);
    return select(select(a_2 << min(tmp, 31u), 0, tmp > 31u), a_2 >> min(tmp, 31u), b_2 < 0);
}

fn floor_of(a_2: u32, b_2: u32) -> u32 {
    return a_2 / max(b_2, 1u);
}

fn mod_of_3(a_2: u32, b_2: u32) -> u32 {
    return a_2 - a_2 / max(b_2, 1u) * b_2;
}

fn to_uint(a_2: f32) -> u32 {
    return select(u32(clamp(a_2, 0.0, 4.294967e9)), 4294967295u, a_2 > 4.294967e9);
}

fn shifted_2(a_2: u32, b_2: i32) -> u32 {
    let tmp = u32(max(b_2, ~b_2)) + (u32(b_2) >> 31u);
    return select(select(a_2 << min(tmp, 31u), 0u, tmp > 31u),
                  select(a_2 >> min(tmp, 31u), 0u, tmp > 31u), b_2 < 0);
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    let tmp = power_of(uniforms.a, uniforms.b);
    let tmp_2 = floor(uniforms.a);
    let tmp_3 = mix(uniforms.a, uniforms.b, uniforms.a);
    let tmp_4 = max(uniforms.a, 0.0);
    let tmp_5 = -uniforms.a + uniforms.a * uniforms.b + uniforms.a / uniforms.b +
        min(uniforms.a, uniforms.b) + max(uniforms.a, uniforms.b) + abs(uniforms.a) +
        sign(uniforms.a) + sqrt(uniforms.a) + exp(uniforms.a) + log(uniforms.a) +
        log(uniforms.a) / log(uniforms.b);
    let tmp_6 = tmp_5 + tmp + integer_power(uniforms.a, uniforms.i) +
        uniforms.a * (uniforms.a * uniforms.a) + sin(uniforms.a) + cos(uniforms.a) +
        tan(uniforms.a) + asin(uniforms.a) + acos(uniforms.a) + atan(uniforms.a) +
        angle_of(uniforms.a, uniforms.b) + sinh(uniforms.a) + cosh(uniforms.a) +
        tanh(clamp(uniforms.a, -20.0, 20.0));
    let tmp_7 = tmp_6 + tmp_2 + ceiling_of(uniforms.a, uniforms.b) + trunc(uniforms.a) +
        round(uniforms.a) + mod_of(uniforms.a, uniforms.b) + rem_of(uniforms.a, uniforms.b) +
        f32(uniforms.i) + f32(uniforms.u) + length(uniforms.a) + sign(uniforms.a) +
        distance(uniforms.a, uniforms.b) + uniforms.a * uniforms.b +
        mix(uniforms.a, uniforms.b, 0.5);
    out = tmp_7 + tmp_3 + min(tmp_4, uniforms.b) + clamp(uniforms.a, 0.0, 1.0) +
        step(uniforms.a, uniforms.b) + smooth_step(0.0, uniforms.a, uniforms.b) +
        fract(uniforms.a) + inverseSqrt(uniforms.a) + bitcast<f32>(uniforms.u) +
        select(uniforms.b, uniforms.a, uniforms.a < uniforms.b) +
        select(uniforms.b, uniforms.a, !(!(uniforms.i < 0) && u32(uniforms.i) >= uniforms.u)) +
        select(uniforms.b, uniforms.a, uniforms.i != uniforms.j) +
        select(uniforms.b, uniforms.a, uniforms.a <= uniforms.b);
    let tmp_8 = sign(uniforms.i);
    let tmp_9 = max(uniforms.i, 0);
    let tmp_10 = to_int(floor(uniforms.a)) + ceiling_of_2(uniforms.i, uniforms.j) +
        truncate_of(uniforms.i, uniforms.j) + round_of(uniforms.i, uniforms.j) +
        mod_of_2(uniforms.i, uniforms.j) + rem_of_2(uniforms.i, uniforms.j) + to_int(uniforms.a) +
        i32(uniforms.u) + magnitude_of(uniforms.i);
    whole = tmp_10 + tmp_8 + min(tmp_9, uniforms.j) +
        (uniforms.i & uniforms.j & (uniforms.i | uniforms.j)) + (uniforms.i ^ ~uniforms.j) +
        countOneBits(max(uniforms.i, ~uniforms.i)) + shifted(uniforms.i, uniforms.j) +
        (uniforms.i >> 2u) + -i32(uniforms.u) +
        select(uniforms.j, uniforms.i, (uniforms.i & 1) == 0) +
        select(uniforms.j, uniforms.i, (uniforms.u & 1u) != 0u) +
        select(uniforms.j, uniforms.i, uniforms.a > 0.0) +
        select(uniforms.j, uniforms.i, uniforms.i < uniforms.j && uniforms.j < 5);
    bits = floor_of(uniforms.u, uniforms.w) + mod_of_3(uniforms.u, uniforms.w) +
        to_uint(uniforms.a) + u32(uniforms.i) + uniforms.u + min(uniforms.u, 1u) +
        u32(i32(countOneBits(uniforms.u))) + (uniforms.u << 3u) +
        shifted_2(uniforms.u, uniforms.i) + bitcast<u32>(uniforms.a) + min(uniforms.u, uniforms.w) +
        select(uniforms.w, uniforms.u,
               uniforms.u != uniforms.w && uniforms.u != 3u && uniforms.w != 3u);
}

//// own-vectors

struct Uniforms {
    a: vec3f,
    b: vec3f,
    i: vec3i,
    j: vec3i,
    u: vec3u,
    w: vec3u,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;
@group(0) @binding(1) var<storage, read_write> out: vec3f;
@group(0) @binding(2) var<storage, read_write> whole: vec3i;
@group(0) @binding(3) var<storage, read_write> bits: vec3u;

fn power_of(a_2: vec3f, b_2: vec3f) -> vec3f {
    let flips = (a_2 < vec3f(0.0)) & (b_2 == floor(b_2));
    let base = select(a_2, -a_2, flips);
    let estimate = pow(select(base, vec3f(1.0), (base == vec3f(0.0)) & (b_2 == vec3f(0.0))), b_2);
    let whole_2 = round(estimate);
    let size = select(estimate, whole_2,
                      ((b_2 == floor(b_2)) & (b_2 >= vec3f(0.0)) & (base == floor(base))) |
                      ((b_2 == vec3f(0.5)) & (whole_2 * whole_2 == base)));
    let tmp = b_2 * 0.5;
    return select(size, -size, flips & !(tmp == floor(tmp)));
}

fn integer_power(a_2: vec3f, b_2: vec3i) -> vec3f {
    var result = vec3f(1.0);
    var square = a_2;
    for (var rest = vec3u(max(b_2, ~b_2)) + (vec3u(b_2) >> vec3u(31u)); !all(rest == vec3u(0u));
         rest >>= vec3u(1u)) {
        result *= select(vec3f(1.0), square, (rest & vec3u(1u)) != vec3u(0u));
        square *= square;
    }
    return select(result, 1.0 / result, b_2 < vec3i(0));
}

fn angle_of(a_2: vec3f, b_2: vec3f) -> vec3f {
    return atan2(a_2, select(b_2, vec3f(1.0), (a_2 == vec3f(0.0)) & (b_2 == vec3f(0.0))));
}

fn ceiling_of(a_2: vec3f, b_2: vec3f) -> vec3f {
    let flip = select(vec3f(1.0), vec3f(-1.0), b_2 < vec3f(0.0));
    let dividend = a_2 * flip;
    let divisor = b_2 * flip;
    let tmp = trunc(dividend / divisor);
    let tmp_2 = dividend - tmp * divisor;
    let tmp_3 = round(tmp_2 / divisor);
    let tmp_4 = tmp_2 - tmp_3 * divisor;
    return tmp + tmp_3 +
        select(vec3f(0.0), vec3f(1.0),
               select(tmp_4, vec3f(0.0), abs(tmp_4) > divisor) > vec3f(0.0));
}

fn mod_of(a_2: vec3f, b_2: vec3f) -> vec3f {
    let flip = select(vec3f(1.0), vec3f(-1.0), b_2 < vec3f(0.0));
    let dividend = a_2 * flip;
    let divisor = b_2 * flip;
    let tmp = dividend - trunc(dividend / divisor) * divisor;
    let tmp_2 = tmp - round(tmp / divisor) * divisor;
    let tmp_3 = select(tmp_2, vec3f(0.0), abs(tmp_2) > divisor);
    let tmp_4 = tmp_3 - select(vec3f(0.0), vec3f(-1.0), tmp_3 < vec3f(0.0)) * divisor;
    return tmp_4 * select(flip, flip * 0.99999994, abs(tmp_4) >= divisor);
}

fn rem_of(a_2: vec3f, b_2: vec3f) -> vec3f {
    let flip = select(vec3f(1.0), vec3f(-1.0), b_2 < vec3f(0.0));
    let dividend = a_2 * flip;
    let divisor = b_2 * flip;
    let tmp = dividend - trunc(dividend / divisor) * divisor;
    let tmp_2 = tmp - round(tmp / divisor) * divisor;
    let tmp_3 = select(tmp_2, vec3f(0.0), abs(tmp_2) > divisor);
    let tmp_4 = tmp_3 -
        select(select(vec3f(0.0), vec3f(-1.0), tmp_3 < vec3f(0.0)),
               select(vec3f(0.0), vec3f(1.0), tmp_3 > vec3f(0.0)), dividend < vec3f(0.0)) * divisor;
    return tmp_4 * select(flip, flip * 0.99999994, abs(tmp_4) >= divisor);
}

fn smooth_step(a_2: vec3f, b_2: vec3f, c: vec3f) -> vec3f {
    let tmp = clamp((c - a_2) / (b_2 - a_2), vec3f(0.0), vec3f(1.0));
    return tmp * tmp * (3.0 - 2.0 * tmp);
}

fn to_int(a_2: vec3f) -> vec3i {
    return select(vec3i(clamp(a_2, vec3f(-2.1474836e9), vec3f(2.1474835e9))), vec3i(2147483647),
                  a_2 > vec3f(2.1474835e9));
}

fn ceiling_of_2(a_2: vec3i, b_2: vec3i) -> vec3i {
    let tmp = vec3u(max(a_2, ~a_2)) + (vec3u(a_2) >> vec3u(31u));
    let tmp_2 = vec3u(max(b_2, ~b_2)) + (vec3u(b_2) >> vec3u(31u));
    let tmp_3 = (a_2 < vec3i(0)) != (b_2 < vec3i(0));
    let tmp_4 = tmp / max(tmp_2, vec3u(1u));
    let tmp_5 = vec3i(tmp_4 +
                      select(vec3u(0u), vec3u(1u), (tmp - tmp_4 * tmp_2 != vec3u(0u)) & !tmp_3));
    return select(tmp_5, 0 - tmp_5, tmp_3);
}

fn truncate_of(a_2: vec3i, b_2: vec3i) -> vec3i {
    let tmp = vec3i((vec3u(max(a_2, ~a_2)) + (vec3u(a_2) >> vec3u(31u))) /
                    max(vec3u(max(b_2, ~b_2)) + (vec3u(b_2) >> vec3u(31u)), vec3u(1u)));
    return select(tmp, 0 - tmp, (a_2 < vec3i(0)) != (b_2 < vec3i(0)));
}

fn round_of(a_2: vec3i, b_2: vec3i) -> vec3i {
    let tmp = vec3u(max(a_2, ~a_2)) + (vec3u(a_2) >> vec3u(31u));
    let tmp_2 = vec3u(max(b_2, ~b_2)) + (vec3u(b_2) >> vec3u(31u));
    let tmp_3 = tmp / max(tmp_2, vec3u(1u));
    let tmp_4 = tmp - tmp_3 * tmp_2;
    let tmp_5 = tmp_2 - tmp_4;
    let tmp_6 = vec3i(tmp_3 +
                      select(vec3u(0u), vec3u(1u),
                             (tmp_4 > tmp_5) |
                             ((tmp_4 == tmp_5) & ((tmp_3 & vec3u(1u)) != vec3u(0u)))));
    return select(tmp_6, 0 - tmp_6, (a_2 < vec3i(0)) != (b_2 < vec3i(0)));
}

fn mod_of_2(a_2: vec3i, b_2: vec3i) -> vec3i {
    let tmp = vec3u(max(a_2, ~a_2)) + (vec3u(a_2) >> vec3u(31u));
    let tmp_2 = vec3u(max(b_2, ~b_2)) + (vec3u(b_2) >> vec3u(31u));
    let tmp_3 = (a_2 < vec3i(0)) != (b_2 < vec3i(0));
    let tmp_4 = tmp / max(tmp_2, vec3u(1u));
    let tmp_5 = vec3i(tmp_4 +
                      select(vec3u(0u), vec3u(1u), (tmp - tmp_4 * tmp_2 != vec3u(0u)) & tmp_3));
    return a_2 - select(tmp_5, 0 - tmp_5, tmp_3) * b_2;
}

fn rem_of_2(a_2: vec3i, b_2: vec3i) -> vec3i {
    let tmp = vec3i((vec3u(max(a_2, ~a_2)) + (vec3u(a_2) >> vec3u(31u))) /
                    max(vec3u(max(b_2, ~b_2)) + (vec3u(b_2) >> vec3u(31u)), vec3u(1u)));
    return a_2 - select(tmp, 0 - tmp, (a_2 < vec3i(0)) != (b_2 < vec3i(0))) * b_2;
}

fn magnitude_of(a_2: vec3i) -> vec3i {
    return vec3i(vec3u(max(a_2, ~a_2)) + (vec3u(a_2) >> vec3u(31u)));
}

fn shifted(a_2: vec3i, b_2: vec3i) -> vec3i {
    let tmp = vec3u(max(b_2, ~b_2)) + (vec3u(b_2) >> vec3u(31u));
    return select(select(a_2 << min(tmp, vec3u(31u)), vec3i(0), tmp > vec3u(31u)),
                  a_2 >> min(tmp, vec3u(31u)), b_2 < vec3i(0));
}

fn floor_of(a_2: vec3u, b_2: vec3u) -> vec3u {
    return a_2 / max(b_2, vec3u(1u));
}

fn mod_of_3(a_2: vec3u, b_2: vec3u) -> vec3u {
    return a_2 - a_2 / max(b_2, vec3u(1u)) * b_2;
}

fn to_uint(a_2: vec3f) -> vec3u {
    return select(vec3u(clamp(a_2, vec3f(0.0), vec3f(4.294967e9))), vec3u(4294967295u),
                  a_2 > vec3f(4.294967e9));
}

fn shifted_2(a_2: vec3u, b_2: vec3i) -> vec3u {
    let tmp = vec3u(max(b_2, ~b_2)) + (vec3u(b_2) >> vec3u(31u));
    return select(select(a_2 << min(tmp, vec3u(31u)), vec3u(0u), tmp > vec3u(31u)),
                  select(a_2 >> min(tmp, vec3u(31u)), vec3u(0u), tmp > vec3u(31u)), b_2 < vec3i(0));
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    let tmp = power_of(uniforms.a, uniforms.b);
    let tmp_2 = floor(uniforms.a);
    let tmp_3 = mix(uniforms.a, uniforms.b, uniforms.a);
    let tmp_4 = max(uniforms.a, vec3f(0.0));
    let tmp_5 = -uniforms.a + uniforms.a * uniforms.b + uniforms.a / uniforms.b +
        min(uniforms.a, uniforms.b) + max(uniforms.a, uniforms.b) + abs(uniforms.a) +
        sign(uniforms.a) + sqrt(uniforms.a) + exp(uniforms.a) + log(uniforms.a) +
        log(uniforms.a) / log(uniforms.b);
    let tmp_6 = tmp_5 + tmp + integer_power(uniforms.a, uniforms.i) +
        uniforms.a * (uniforms.a * uniforms.a) + sin(uniforms.a) + cos(uniforms.a) +
        tan(uniforms.a) + asin(uniforms.a) + acos(uniforms.a) + atan(uniforms.a) +
        angle_of(uniforms.a, uniforms.b) + sinh(uniforms.a) + cosh(uniforms.a) +
        tanh(clamp(uniforms.a, vec3f(-20.0), vec3f(20.0)));
    let tmp_7 = tmp_6 + tmp_2 + ceiling_of(uniforms.a, uniforms.b) + trunc(uniforms.a) +
        round(uniforms.a) + mod_of(uniforms.a, uniforms.b) + rem_of(uniforms.a, uniforms.b) +
        vec3f(uniforms.i) + vec3f(uniforms.u) + length(uniforms.a) + normalize(uniforms.a) +
        distance(uniforms.a, uniforms.b) + dot(uniforms.a, uniforms.b) +
        mix(uniforms.a, uniforms.b, 0.5);
    out = tmp_7 + tmp_3 + min(tmp_4, uniforms.b) + clamp(uniforms.a, vec3f(0.0), vec3f(1.0)) +
        step(uniforms.a, uniforms.b) + smooth_step(vec3f(0.0), uniforms.a, uniforms.b) +
        fract(uniforms.a) + inverseSqrt(uniforms.a) + bitcast<vec3f>(uniforms.u) +
        select(uniforms.b, uniforms.a, uniforms.a < uniforms.b) +
        select(uniforms.b, uniforms.a,
               !(!(uniforms.i < vec3i(0)) & (vec3u(uniforms.i) >= uniforms.u))) +
        select(uniforms.b, uniforms.a, any(uniforms.i != uniforms.j)) +
        select(uniforms.b, uniforms.a, all(uniforms.a <= uniforms.b));
    let tmp_8 = sign(uniforms.i);
    let tmp_9 = max(uniforms.i, vec3i(0));
    let tmp_10 = to_int(floor(uniforms.a)) + ceiling_of_2(uniforms.i, uniforms.j) +
        truncate_of(uniforms.i, uniforms.j) + round_of(uniforms.i, uniforms.j) +
        mod_of_2(uniforms.i, uniforms.j) + rem_of_2(uniforms.i, uniforms.j) + to_int(uniforms.a) +
        vec3i(uniforms.u) + magnitude_of(uniforms.i);
    whole = tmp_10 + tmp_8 + min(tmp_9, uniforms.j) +
        (uniforms.i & uniforms.j & (uniforms.i | uniforms.j)) + (uniforms.i ^ ~uniforms.j) +
        countOneBits(max(uniforms.i, ~uniforms.i)) + shifted(uniforms.i, uniforms.j) +
        (uniforms.i >> vec3u(2u)) + -vec3i(uniforms.u) +
        select(uniforms.j, uniforms.i, (uniforms.i & vec3i(1)) == vec3i(0)) +
        select(uniforms.j, uniforms.i, (uniforms.u & vec3u(1u)) != vec3u(0u)) +
        select(uniforms.j, uniforms.i, uniforms.a > vec3f(0.0)) +
        select(uniforms.j, uniforms.i, (uniforms.i < uniforms.j) & (uniforms.j < vec3i(5)));
    bits = floor_of(uniforms.u, uniforms.w) + mod_of_3(uniforms.u, uniforms.w) +
        to_uint(uniforms.a) + vec3u(uniforms.i) + uniforms.u + min(uniforms.u, vec3u(1u)) +
        vec3u(vec3i(countOneBits(uniforms.u))) + (uniforms.u << vec3u(3u)) +
        shifted_2(uniforms.u, uniforms.i) + bitcast<vec3u>(uniforms.a) +
        min(uniforms.u, uniforms.w) +
        select(uniforms.w, uniforms.u,
               (uniforms.u != uniforms.w) & (uniforms.u != vec3u(3u)) & (uniforms.w != vec3u(3u)));
}

//// own-matrices-and-packing

struct Uniforms {
    m2: mat2x2f,
    m3: mat3x3f,
    m4: mat4x4f,
    m23: mat2x3f,
    bits: u32,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

fn inverseMat2(m: mat2x2f) -> mat2x2f {
    let adjugate = mat2x2f(m[1].y, -m[0].y, -m[1].x, m[0].x);
    return adjugate * (1.0 / determinant(m));
}

fn inverseMat3(m: mat3x3f) -> mat3x3f {
    let adjugate =
        transpose(mat3x3f(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])));
    return adjugate * (1.0 / determinant(m));
}

fn inverseMat4(m: mat4x4f) -> mat4x4f {
    let s = cross(m[0].xyz, m[1].xyz);
    let t = cross(m[2].xyz, m[3].xyz);
    let u = m[0].xyz * m[1].w - m[1].xyz * m[0].w;
    let v = m[2].xyz * m[3].w - m[3].xyz * m[2].w;
    let adjugate =
        transpose(mat4x4f(vec4f(cross(m[1].xyz, v) + t * m[1].w, -dot(m[1].xyz, t)),
                          vec4f(cross(v, m[0].xyz) - t * m[0].w, dot(m[0].xyz, t)),
                          vec4f(cross(m[3].xyz, u) + s * m[3].w, -dot(m[3].xyz, s)),
                          vec4f(cross(u, m[2].xyz) - s * m[2].w, dot(m[2].xyz, s))));
    return adjugate * (1.0 / determinant(m));
}

@fragment
fn main(@location(0) v: vec4f) -> @location(0) vec4f {
    var p = v.xyz;
    let q = v.wx;
    let tmp = inverseMat2(uniforms.m2) * q;
    p.z = tmp.x;
    p.x = tmp.y;
    let tmp_2 = uniforms.m4[0];
    let tmp_3 = uniforms.m4[1];
    let tmp_4 = uniforms.m4[2];
    let tmp_5 = mat3x3f(vec3f(tmp_2.x, tmp_2.y, tmp_2.z), vec3f(tmp_3.x, tmp_3.y, tmp_3.z),
                        vec3f(tmp_4.x, tmp_4.y, tmp_4.z)) * 2.0;
    let tmp_6 = uniforms.m3 * -1.0;
    let tmp_7 = mat3x3f(uniforms.m3[0] + tmp_5[0], uniforms.m3[1] + tmp_5[1],
                        uniforms.m3[2] + tmp_5[2]);
    return vec4f(reflect(p, p) + refract(p, p, 0.5) +
                 cross(p, p * transpose(inverseMat3(uniforms.m3))) + uniforms.m23 * q +
                 mat3x3f(tmp_7[0] + tmp_6[0], tmp_7[1] + tmp_6[1], tmp_7[2] + tmp_6[2])[1],
                 determinant(inverseMat4(uniforms.m4)) + v.z +
                 (mat4x4f(vec4f(1.0, 0.0, 0.0, 0.0), vec4f(0.0, 1.0, 0.0, 0.0),
                          vec4f(0.0, 0.0, 1.0, 0.0), vec4f(0.0, 0.0, 0.0, 1.0)) * v).w +
                 f32(pack4x8unorm(unpack4x8snorm(uniforms.bits))) +
                 f32(pack4x8snorm(unpack4x8unorm(uniforms.bits))) +
                 f32(pack2x16unorm(unpack2x16snorm(uniforms.bits))) +
                 f32(pack2x16snorm(unpack2x16float(uniforms.bits))) +
                 f32(pack2x16float(unpack2x16unorm(uniforms.bits))));
}

//// own-odd-shapes

@fragment
fn main(@location(0) v: vec4f) -> @location(0) vec4f {
    let wide = mat4x2f(vec2f(v.x, 0.0), vec2f(0.0, v.x), vec2f(0.0), vec2f(0.0)) *
        mat3x4f(vec4f(v.y, 0.0, 0.0, 0.0), vec4f(0.0, v.y, 0.0, 0.0), vec4f(0.0, 0.0, v.y, 0.0)) *
        mat3x3f(vec3f(v.z, 0.0, 0.0), vec3f(0.0, v.z, 0.0), vec3f(0.0, 0.0, v.z));
    let tall = mat4x3f(vec3f(v.x, 0.0, 0.0), vec3f(0.0, v.x, 0.0), vec3f(0.0, 0.0, v.x),
                       vec3f(0.0)) * mat4x4f(v, v, v, v) * mat2x4f(v, v) *
        mat2x2f(vec2f(v.w, 0.0), vec2f(0.0, v.w)) *
        mat3x2f(vec2f(1.0, 0.0), vec2f(0.0, 1.0), vec2f(0.0));
    return select(vec4f(2.0), vec4f(tall[1], 1.0), vec4<bool>(wide[0] > vec2f(1.0), true, false));
}

//// own-comparisons-as-arguments

@fragment
fn main(
    @location(0) v: vec4f,
    @location(1) @interpolate(flat) n: i32,
) -> @location(0) vec4f {
    return vec4f(select(vec2f(0.0), vec2f(1.0), vec2<bool>((v.x < v.y), v.z > v.w)),
                 select(0.0, 1.0, select((n < 9), n > (n >> 1u), n > 2)),
                 select(0.0, 1.0, any(vec2<bool>((n > 0 && n < 4), n > 7))));
}

//// own-constants-out-of-range

@id(0) override gain: f32 = 1.0e30;

// Keeps a constant from being folded: an overflow would then be an error.
fn atRunTimeFloat(value: f32) -> f32 {
    return value;
}

// Keeps a constant from being folded: an overflow would then be an error.
fn atRunTimeVec2(value: vec2f) -> vec2f {
    return value;
}

// Keeps a constant from being folded: an overflow would then be an error.
fn atRunTimeUint(value: u32) -> u32 {
    return value;
}

fn inverseMat4(m: mat4x4f) -> mat4x4f {
    let s = cross(m[0].xyz, m[1].xyz);
    let t = cross(m[2].xyz, m[3].xyz);
    let u = m[0].xyz * m[1].w - m[1].xyz * m[0].w;
    let v = m[2].xyz * m[3].w - m[3].xyz * m[2].w;
    let adjugate =
        transpose(mat4x4f(vec4f(cross(m[1].xyz, v) + t * m[1].w, -dot(m[1].xyz, t)),
                          vec4f(cross(v, m[0].xyz) - t * m[0].w, dot(m[0].xyz, t)),
                          vec4f(cross(m[3].xyz, u) + s * m[3].w, -dot(m[3].xyz, s)),
                          vec4f(cross(u, m[2].xyz) - s * m[2].w, dot(m[2].xyz, s))));
    return adjugate * (1.0 / determinant(m));
}

fn to_int(a: f32) -> i32 {
    return select(i32(clamp(a, -2.1474836e9, 2.1474835e9)), 2147483647, a > 2.1474835e9);
}

@fragment
fn main() -> @location(0) vec4f {
    return vec4f(atRunTimeFloat(1.0e30) * 1.0e30, atRunTimeFloat(1.0) / 0.0,
                 sqrt(atRunTimeFloat(-1.0)), log(atRunTimeFloat(0.0))) +
        vec4f(acos(atRunTimeFloat(2.0)), exp(atRunTimeFloat(1000.0)), 2.1474836e9,
              atRunTimeFloat(gain) * gain) +
        vec4f(normalize(atRunTimeVec2(vec2f(0.0))), bitcast<f32>(atRunTimeUint(2139095040u)),
              atRunTimeFloat(1.0e15) * 1.0e15 * (atRunTimeFloat(1.0e15) * 1.0e15)) +
        vec4f(4.2949673e9, f32(to_int(1.0e20)), f32(pack2x16float(atRunTimeVec2(vec2f(1.0e10)))),
              2.1474836e9) +
        inverseMat4(mat4x4f(vec4f(0.0), vec4f(0.0), vec4f(0.0), vec4f(0.0))) *
        vec4f(inverseSqrt(atRunTimeFloat(0.0)), pow(atRunTimeFloat(0.0), -1.5),
              atRunTimeFloat(1.0) / sin(0.0f), dpdx(1.0));
}

//// own-derivatives

enable subgroups;
enable primitive_index;

struct Outputs {
    @location(0) color: vec4f,
    @location(1) color_2: vec4i,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn main(
    @location(0) uv: vec2f,
    @builtin(front_facing) front_facing_p: bool,
    @builtin(primitive_index) primitive_id: u32,
) -> Outputs {
    if front_facing_p {
        discard;
    }
    return Outputs(vec4f(dpdx(uv) + dpdy(uv) + fwidth(uv) + dpdxFine(uv) + dpdyFine(uv) +
                         fwidthFine(uv), dpdxCoarse(uv) + dpdyCoarse(uv) + fwidthCoarse(uv)),
                   vec4i(vec2i(i32(primitive_id)), 0, 1), uv.x);
}

//// own-relaxed

enable subgroups;
diagnostic(off, derivative_uniformity);
diagnostic(info, subgroup_uniformity);

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    if uv.x > 0.5 {
        let tmp = subgroupAdd(uv);
        return vec4f(dpdx(uv), tmp);
    }
    return vec4f(0.0);
}

//// own-textures

@group(0) @binding(0) var flat: texture_2d<f32>;
@group(0) @binding(1) var flat_sampler: sampler;
@group(0) @binding(2) var layers: texture_2d_array<f32>;
@group(0) @binding(3) var layers_sampler: sampler;
@group(0) @binding(4) var volume: texture_3d<f32>;
@group(0) @binding(5) var volume_sampler: sampler;
@group(0) @binding(6) var sky: texture_cube<f32>;
@group(0) @binding(7) var sky_sampler: sampler;
@group(0) @binding(8) var shadow: texture_depth_2d;
@group(0) @binding(9) var shadow_sampler: sampler_comparison;

@fragment
fn main(
    @location(0) p: vec3f,
    @location(1) @interpolate(flat) n: i32,
) -> @location(0) vec4f {
    let uv = p.xy;
    let tmp = p * 2.0;
    let tmp_2 = textureSampleCompareLevel(shadow, shadow_sampler, uv, 0.5, vec2i(1));
    let tmp_3 = vec3i(n);
    let tmp_4 = textureSample(flat, flat_sampler, uv) +
        textureSampleBias(flat, flat_sampler, uv, 1.0, vec2i(1, -1)) +
        textureSampleLevel(flat, flat_sampler, uv, 2.0) +
        textureSampleGrad(flat, flat_sampler, uv, uv, uv, vec2i(2)) +
        textureSampleLevel(flat, flat_sampler, uv, 1.0, vec2i(1)) +
        textureSample(layers, layers_sampler, tmp.xy, i32(round(tmp.z))) +
        textureSampleGrad(layers, layers_sampler, p.xy, i32(round(p.z)), uv, uv) +
        textureSampleLevel(layers, layers_sampler, vec3f(0.5).xy, i32(round(0.5)), 0.0) +
        textureSample(volume, volume_sampler, p, vec3i(1)) +
        textureSampleBias(sky, sky_sampler, p, 0.5) + textureSampleGrad(sky, sky_sampler, p, p, p);
    let tmp_5 = vec4f(textureSampleCompare(shadow, shadow_sampler, uv, p.z));
    return tmp_4 + tmp_5 + tmp_2 + textureLoad(flat, vec2i(n), 0) +
        textureLoad(layers, tmp_3.xy, tmp_3.z, n) + textureLoad(volume, vec3i(1), 0) +
        textureGather(0, flat, flat_sampler, uv) +
        textureGather(2, layers, layers_sampler, p.xy, i32(round(p.z)), vec2i(1)) +
        textureGather(1, sky, sky_sampler, p) +
        textureGatherCompare(shadow, shadow_sampler, uv, 0.5) +
        textureGatherCompare(shadow, shadow_sampler, uv, 0.5, vec2i(1)) +
        vec4f(vec2f(vec2i(textureDimensions(flat, 0)) + vec2i(textureDimensions(sky, n)) +
                    vec2i(textureDimensions(shadow, 0))), 0.0, 0.0) +
        vec4f(vec3f(vec3i(vec3u(textureDimensions(layers, 0), textureNumLayers(layers))) +
                    vec3i(textureDimensions(volume, 0))), f32(i32(textureNumLevels(flat))));
}

//// own-images

requires readonly_and_readwrite_storage_textures;

@group(0) @binding(0) var in: texture_storage_2d<rgba8unorm, read>;
@group(0) @binding(1) var out: texture_storage_2d<rgba16float, write>;
@group(0) @binding(2) var stack: texture_storage_2d_array<r32float, read_write>;
@group(0) @binding(3) var cells: texture_storage_3d<rgba32uint, write>;
@group(0) @binding(4) var picture: texture_2d<f32>;
@group(0) @binding(5) var picture_sampler: sampler;

@compute @workgroup_size(8, 8, 1)
fn main(@builtin(global_invocation_id) global_invocation_id: vec3u) {
    let id = vec3i(global_invocation_id);
    textureStore(out, vec2i(textureDimensions(in)),
                 textureLoad(in, id.xy) +
                 textureSampleLevel(picture, picture_sampler, vec2f(0.5), 0.0));
    let tmp = id + 1;
    let tmp_2 = vec3i(vec3u(textureDimensions(stack), textureNumLayers(stack)));
    let tmp_3 = textureLoad(stack, tmp_2.xy, tmp_2.z);
    textureStore(stack, tmp.xy, tmp.z, tmp_3);
    textureBarrier();
    workgroupBarrier();
    textureStore(cells, vec3i(textureDimensions(cells)), vec4u(1u));
}

//// own-memory

struct PaddedF32 {
    @size(16) value: f32,
}

struct StoredLamp {
    place: vec3f,
    power: f32,
    @size(16) lit: u32,
    steps: array<PaddedF32, 2>,
}

struct Uniforms {
    sun: StoredLamp,
    flags: vec3u,
}

struct Uniforms_2 {
    scale: f32,
}

struct StoredTally {
    total: atomic<u32>,
    plain: i32,
    bins: array<atomic<i32>>,
}

struct StoredLamp_2 {
    place: vec3f,
    power: f32,
    lit: u32,
    steps: array<f32, 2>,
}

struct Lamp {
    place: vec3f,
    power: f32,
    lit: bool,
    steps: array<f32, 2>,
}

@group(0) @binding(2) var<uniform> uniforms: Uniforms;
@group(0) @binding(3) var<uniform> uniforms_2: Uniforms_2;
@group(0) @binding(0) var<storage, read_write> tally: StoredTally;
@group(0) @binding(1) var<storage, read_write> lamps: array<StoredLamp_2>;
@id(0) override rounds: i32 = 3;
@id(1) override fast: bool = true;
var<workgroup> sum: atomic<i32>;
var<workgroup> best: Lamp;
var<workgroup> corner: vec3f;
var<workgroup> tile: array<array<atomic<u32>, 4>, 2>;

// Keeps a constant from being folded: an overflow would then be an error.
fn atRunTimeInt(value: i32) -> i32 {
    return value;
}

fn group_sum(local_invocation_index: u32, workgroup_id: vec3u, workgroup_count: vec3u) -> i32 {
    if vec3i(workgroup_id).x < vec3i(workgroup_count).x {
        storageBarrier();
        workgroupBarrier();
    }
    return atomicAdd(&sum, i32(local_invocation_index));
}

@compute @workgroup_size(4, 2, 2)
fn main(
    @builtin(local_invocation_id) local_invocation_id: vec3u,
    @builtin(local_invocation_index) local_invocation_index: u32,
    @builtin(workgroup_id) workgroup_id: vec3u,
    @builtin(num_workgroups) workgroup_count: vec3u,
) {
    let i = vec3i(local_invocation_id).x;
    let tmp = min(u32(i), u32(i32(arrayLength(&lamps)) - 1));
    let tmp_2 = Lamp(uniforms.sun.place, uniforms.sun.power, bool(uniforms.sun.lit),
                     array<f32, 2>(uniforms.sun.steps[0].value, uniforms.sun.steps[1].value));
    lamps[tmp].place = tmp_2.place;
    lamps[tmp].power = tmp_2.power;
    lamps[tmp].lit = u32(tmp_2.lit);
    let tmp_3 = tmp_2.steps;
    lamps[tmp].steps[0] = tmp_3[0];
    lamps[tmp].steps[1] = tmp_3[1];
    lamps[min(u32(0), u32(i32(arrayLength(&lamps)) - 1))].lit = u32(fast &&
            bool(uniforms.flags[min(u32(i), 2u)]));
    let tmp_4 = Lamp(uniforms.sun.place, uniforms.sun.power, bool(uniforms.sun.lit),
                     array<f32, 2>(uniforms.sun.steps[0].value, uniforms.sun.steps[1].value));
    best.place = tmp_4.place;
    best.power = tmp_4.power;
    best.lit = tmp_4.lit;
    let tmp_5 = tmp_4.steps;
    best.steps[0] = tmp_5[0];
    best.steps[1] = tmp_5[1];
    let tmp_6 = group_sum(local_invocation_index, workgroup_id, workgroup_count);
    tally.plain += tmp_6 + i32(arrayLength(&lamps)) + i32(arrayLength(&tally.bins));
    atomicStore(&tally.total, atomicLoad(&tally.total) + 1u);
    atomicAdd(&tally.total, 0u - u32(atRunTimeInt(rounds)));
    let tmp_7 = atomicMin(&tally.bins[min(u32(i), u32(i32(arrayLength(&tally.bins)) - 1))], 1);
    let tmp_8 = atomicMax(&sum, 2);
    let tmp_9 = atomicAnd(&sum, 3);
    let tmp_10 = atomicOr(&sum, 4);
    let tmp_11 = atomicXor(&sum, 5);
    let tmp_12 = atomicExchange(&sum, 6);
    atomicStore(&sum, tmp_7 + tmp_8 + tmp_9 + tmp_10 + tmp_11 + tmp_12);
    let tmp_13 = min(u32(i), 3u);
    let tmp_14 = u32(i * 2);
    var tmp_15: u32;
    loop {
        let attempt = atomicCompareExchangeWeak(&tile[1][tmp_13], tmp_14, 7u);
        tmp_15 = attempt.old_value;
        if attempt.exchanged || tmp_15 != tmp_14 {
            break;
        }
    }
    storageBarrier();
    let tmp_16 = workgroupUniformLoad(&best);
    var tmp_17: bool;
    if tmp_16.lit {
        storageBarrier();
        let tmp_18 = workgroupUniformLoad(&corner).y;
        tmp_17 = tmp_18 > uniforms_2.scale;
    } else {
        tmp_17 = false;
    }
    if tmp_17 {
        storageBarrier();
        let tmp_18 = workgroupUniformLoad(&sum);
        for (var k = 0; k < tmp_18; k++) {
            storageBarrier();
            workgroupBarrier();
        }
    }
}

//// own-subgroups

enable subgroups;

@group(0) @binding(0) var<storage, read_write> out: array<i32>;

// Keeps a constant from being folded: an overflow would then be an error.
fn atRunTimeUint(value: u32) -> u32 {
    return value;
}

@compute @workgroup_size(32, 1, 1)
fn main(
    @builtin(subgroup_size) subgroup_size: u32,
    @builtin(subgroup_invocation_id) subgroup_invocation_id: u32,
) {
    let i = i32(subgroup_invocation_id);
    _ = subgroupAdd(i);
    let tmp = subgroupElect();
    let tmp_2 = subgroupAll(i > 0);
    let tmp_3 = subgroupAny(i > 0);
    let tmp_4 = subgroupBallot(i > 2);
    let tmp_5 = subgroupBroadcastFirst(i);
    let tmp_6 = subgroupMul(i);
    let tmp_7 = subgroupMin(i);
    let tmp_8 = subgroupMax(i);
    let tmp_9 = subgroupAnd(i);
    let tmp_10 = subgroupOr(i);
    let tmp_11 = subgroupXor(i);
    let tmp_12 = subgroupInclusiveAdd(i);
    let tmp_13 = subgroupInclusiveMul(i);
    let tmp_14 = subgroupExclusiveAdd(i);
    let tmp_15 = subgroupExclusiveMul(i);
    let tmp_16 = subgroupShuffle(i, u32(i + 1));
    let tmp_17 = subgroupShuffle(i, atRunTimeUint(200u));
    let tmp_18 = subgroupShuffleXor(i, 1u);
    let tmp_19 = subgroupShuffleUp(i, 1u);
    let tmp_20 = subgroupShuffleDown(i, 2u);
    let tmp_21 = i32(subgroup_size) + select(0, 1, tmp) + select(0, 1, tmp_2) +
        select(0, 1, tmp_3) + i32(tmp_4.x) + tmp_5 + tmp_6 + tmp_7 + tmp_8;
    out[min(u32(i), u32(i32(arrayLength(&out)) - 1))] = tmp_21 + tmp_9 + tmp_10 + tmp_11 + tmp_12 +
        tmp_13 + tmp_14 + tmp_15 + tmp_16 + tmp_17 + tmp_18 + tmp_19 + tmp_20;
}

//// own-vulkan-only

// (ATOMIC-INCF (IMAGE-LOAD COUNTS (IVEC2 0))) cannot be compiled for the target :WGSL, which has no atomic operations on images; use a buffer.

//// own-clipped

enable clip_distances;

struct Outputs {
    @invariant @builtin(position) position: vec4f,
    @builtin(clip_distances) clip_distances: array<f32, 2>,
}

@vertex
fn main(@location(0) place: vec4f) -> Outputs {
    let tmp = array<f32, 2>(place.x, place.y);
    return Outputs(place, tmp);
}

//// own-per-sample

@fragment
fn main(@builtin(sample_index) sample_index: u32) -> @location(0) vec4f {
    return vec4f(f32(i32(sample_index)));
}

//// own-sprite

// (DRAW-INDEX) cannot be compiled for the target :WGSL, which has no such built-in.

//// own-sprite-face

// SPRITE-FACE cannot be compiled for the target :WGSL, which has no :EARLY-TESTS.

//// own-corner

struct Uniforms {
    early: u32,
}

struct Outputs {
    @invariant @builtin(position) position: vec4f,
    @location(0) frame_0: vec3f,
    @location(1) frame_1: vec3f,
    @location(2) frame_2: vec3f,
    @location(3) weights_0: f32,
    @location(4) weights_1: f32,
    @location(5) @interpolate(flat) layer: i32,
}

@group(0) @binding(2) var<uniform> uniforms: Uniforms;
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

@vertex
fn main(
    @location(0) place: vec3f,
    @location(1) model_0: vec4f,
    @location(2) model_1: vec4f,
    @location(3) model_2: vec4f,
    @location(4) model_3: vec4f,
    @builtin(vertex_index) vertex_index: u32,
    @builtin(instance_index) instance_index: u32,
) -> Outputs {
    let model = mat4x4f(model_0, model_1, model_2, model_3);
    if bool(uniforms.early) {
        return Outputs(vec4f(0.0),
                       mat3x3f(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, 1.0))[0],
                       mat3x3f(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, 1.0))[1],
                       mat3x3f(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, 1.0))[2],
                       array<f32, 2>(0.0, 1.0)[0], array<f32, 2>(0.0, 1.0)[1], 0);
    }
    let tmp = model * vec4f(place, 1.0);
    let tmp_2 = model[0];
    let tmp_3 = model[1];
    let tmp_4 = model[2];
    let tmp_5 = mat3x3f(vec3f(tmp_2.x, tmp_2.y, tmp_2.z), vec3f(tmp_3.x, tmp_3.y, tmp_3.z),
                        vec3f(tmp_4.x, tmp_4.y, tmp_4.z));
    let tmp_6 = array<f32, 2>(textureSampleLevel(picture, picture_sampler, vec2f(0.5), 0.0).x,
                              f32(i32(vertex_index)));
    return Outputs(tmp, tmp_5[0], tmp_5[1], tmp_5[2], tmp_6[0], tmp_6[1], i32(instance_index));
}

//// own-paint

struct Uniforms {
    tint: vec4f,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

@fragment
fn main(
    @location(0) frame_0: vec3f,
    @location(1) frame_1: vec3f,
    @location(2) frame_2: vec3f,
    @location(3) @interpolate(linear) weights_0: f32,
    @location(4) @interpolate(linear) weights_1: f32,
    @location(5) @interpolate(flat) layer: i32,
) -> @location(0) vec4f {
    let frame = mat3x3f(frame_0, frame_1, frame_2);
    let weights = array<f32, 2>(weights_0, weights_1);
    return uniforms.tint * vec4f(frame[min(u32(layer), 2u)], weights[min(u32(layer), 1u)]);
}

//// own-two-stages

struct Uniforms {
    early: u32,
    tint: vec4f,
}

struct Outputs {
    @invariant @builtin(position) position: vec4f,
    @location(0) frame_0: vec3f,
    @location(1) frame_1: vec3f,
    @location(2) frame_2: vec3f,
    @location(3) @interpolate(linear) weights_0: f32,
    @location(4) @interpolate(linear) weights_1: f32,
    @location(5) @interpolate(flat) layer: i32,
}

@group(0) @binding(2) var<uniform> uniforms: Uniforms;
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

@vertex
fn main(
    @location(0) place: vec3f,
    @location(1) model_0: vec4f,
    @location(2) model_1: vec4f,
    @location(3) model_2: vec4f,
    @location(4) model_3: vec4f,
    @builtin(vertex_index) vertex_index: u32,
    @builtin(instance_index) instance_index: u32,
) -> Outputs {
    let model = mat4x4f(model_0, model_1, model_2, model_3);
    if bool(uniforms.early) {
        return Outputs(vec4f(0.0),
                       mat3x3f(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, 1.0))[0],
                       mat3x3f(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, 1.0))[1],
                       mat3x3f(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, 1.0))[2],
                       array<f32, 2>(0.0, 1.0)[0], array<f32, 2>(0.0, 1.0)[1], 0);
    }
    let tmp = model * vec4f(place, 1.0);
    let tmp_2 = model[0];
    let tmp_3 = model[1];
    let tmp_4 = model[2];
    let tmp_5 = mat3x3f(vec3f(tmp_2.x, tmp_2.y, tmp_2.z), vec3f(tmp_3.x, tmp_3.y, tmp_3.z),
                        vec3f(tmp_4.x, tmp_4.y, tmp_4.z));
    let tmp_6 = array<f32, 2>(textureSampleLevel(picture, picture_sampler, vec2f(0.5), 0.0).x,
                              f32(i32(vertex_index)));
    return Outputs(tmp, tmp_5[0], tmp_5[1], tmp_5[2], tmp_6[0], tmp_6[1], i32(instance_index));
}

struct Uniforms {
    early: u32,
    tint: vec4f,
}

@group(0) @binding(2) var<uniform> uniforms: Uniforms;

@fragment
fn main(
    @location(0) frame_0: vec3f,
    @location(1) frame_1: vec3f,
    @location(2) frame_2: vec3f,
    @location(3) @interpolate(linear) weights_0: f32,
    @location(4) @interpolate(linear) weights_1: f32,
    @location(5) @interpolate(flat) layer: i32,
) -> @location(0) vec4f {
    let frame = mat3x3f(frame_0, frame_1, frame_2);
    let weights = array<f32, 2>(weights_0, weights_1);
    return uniforms.tint * vec4f(frame[min(u32(layer), 2u)], weights[min(u32(layer), 1u)]);
}

//// own-every-stage

// CONTROL cannot be compiled for the target :WGSL, which has no tessellation-control stage.

//// own-names

struct Uniforms {
    outputs: f32,
}

struct Uniforms_2 {
    uniforms: Uniforms,
}

struct EmitVertex {
    length: f32,
    self_: f32,
    a_b: f32,
    a_b_2: f32,
    _2: f32,
}

@group(0) @binding(2) var<uniform> uniforms_2: Uniforms_2;
@group(0) @binding(0) var texture: texture_2d<f32>;
@group(0) @binding(1) var texture_sampler: sampler;

// Ends */ a comment, /* opens one, and ends in a backslash \.
// #error on a line of its own, and another backslash \.
fn texture_2(main_: f32, _gl_position: f32) -> f32 {
    let _gl = main_ * main_;
    let unnamed = 1.0;
    let u039b = 2.0;
    let input = 3.0;
    let vec3_ = 4.0;
    let f32_ = 5.0;
    let tmp = 6.0;
    let unnamed_2 = 7.0;
    let _gl_2 = _gl + unnamed;
    let min_ = min(u039b, input);
    let max_ = EmitVertex(vec3_, f32_, 0.0, 0.0, 0.0);
    return _gl_2 + min_ + tmp + unnamed_2 + _gl_position +
        max(max_.length, uniforms_2.uniforms.outputs);
}

@fragment
fn main(
    @location(0) fragment_coord_2: f32,
    @location(1) out_color: f32,
    @builtin(position) fragment_coord: vec4f,
) -> @location(0) vec4f {
    return textureSample(texture, texture_sampler, vec2f(out_color)) *
        texture_2(fragment_coord_2, fragment_coord.x);
}

//// own-more-textures

@group(0) @binding(0) var ids: texture_2d<u32>;
@group(0) @binding(1) var ids_sampler: sampler;
@group(0) @binding(2) var offsets: texture_2d_array<i32>;
@group(0) @binding(3) var offsets_sampler: sampler;
@group(0) @binding(4) var samples: texture_multisampled_2d<f32>;
@group(0) @binding(5) var samples_sampler: sampler;
@group(0) @binding(6) var probes: texture_cube_array<f32>;
@group(0) @binding(7) var probes_sampler: sampler;
@group(0) @binding(8) var cascades: texture_depth_2d_array;
@group(0) @binding(9) var cascades_sampler: sampler_comparison;
@group(0) @binding(10) var lamp: texture_depth_cube;
@group(0) @binding(11) var lamp_sampler: sampler_comparison;

fn to_int(a: vec2f) -> vec2i {
    return select(vec2i(clamp(a, vec2f(-2.1474836e9), vec2f(2.1474835e9))), vec2i(2147483647),
                  a > vec2f(2.1474835e9));
}

@fragment
fn main(
    @location(0) uv: vec2f,
    @location(1) ray: vec3f,
) -> @location(0) vec4f {
    let texel = to_int(uv * vec2f(vec2i(textureDimensions(samples))));
    let tmp = vec4f(ray, 1.0);
    let tmp_2 = vec4f(ray, 1.0);
    return vec4f(textureLoad(ids, texel, 0)) +
        vec4f(textureGather(1, offsets, offsets_sampler, ray.xy, i32(round(ray.z)))) +
        textureLoad(samples, texel, 3) +
        textureSample(probes, probes_sampler, tmp.xyz, i32(round(tmp.w))) +
        textureSampleGrad(probes, probes_sampler, tmp_2.xyz, i32(round(tmp_2.w)), ray, ray) +
        vec4f(vec3f(vec3i(vec3u(textureDimensions(probes, 0), textureNumLayers(probes)))),
              f32(i32(textureNumLevels(probes)))) +
        textureSampleCompare(cascades, cascades_sampler, ray.xy, i32(round(ray.z)), 0.5) +
        textureSampleCompareLevel(cascades, cascades_sampler, ray.xy, i32(round(ray.z)), 0.5,
                                  vec2i(1)) +
        textureGatherCompare(cascades, cascades_sampler, ray.xy, i32(round(ray.z)), 0.5) +
        textureSampleCompare(lamp, lamp_sampler, ray, 0.5) +
        textureSampleCompareLevel(lamp, lamp_sampler, ray, 0.5);
}

//// own-separate-samplers

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var sky: texture_cube<f32>;
@group(0) @binding(2) var depths: texture_depth_2d;
@group(0) @binding(3) var ids: texture_2d<u32>;
@group(0) @binding(4) var smooth_: sampler;
@group(1) @binding(3) var blocky: sampler;
@group(0) @binding(5) var nearer: sampler_comparison;

fn read_through(uv: vec2f) -> vec4f {
    return textureSample(picture, smooth_, uv);
}

fn read_through_2(uv: vec2f) -> vec4f {
    return textureSample(picture, blocky, uv);
}

fn to_int(a: vec2f) -> vec2i {
    return select(vec2i(clamp(a, vec2f(-2.1474836e9), vec2f(2.1474835e9))), vec2i(2147483647),
                  a > vec2f(2.1474835e9));
}

@fragment
fn main(
    @location(0) uv: vec2f,
    @location(1) ray: vec3f,
) -> @location(0) vec4f {
    return read_through(uv) + read_through_2(uv) + textureGather(0, picture, smooth_, uv) +
        textureSampleLevel(sky, smooth_, ray, 1.0) +
        textureLoad(picture, vec2i(textureDimensions(picture, 1)), 0) +
        vec4f(textureLoad(ids, to_int(uv), 0)) + textureSampleCompare(depths, nearer, uv, 0.5);
}

//// own-lisp-forms

struct PaddedF32 {
    @size(16) value: f32,
}

struct Uniforms {
    taps: array<PaddedF32, 6>,
}

struct Surface {
    depth: f32,
    finish: i32,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;
var<private> visits: i32;

// Keeps a constant from being folded: an overflow would then be an error.
fn atRunTimeFloat(value: f32) -> f32 {
    return value;
}

fn keep_nearer(best: ptr<function, Surface>, depth: f32) {
    visits++;
    if depth < (*best).depth {
        (*best).depth = depth;
        (*best).finish = 1;
    }
}

fn to_int(a: f32) -> i32 {
    return select(i32(clamp(a, -2.1474836e9, 2.1474835e9)), 2147483647, a > 2.1474835e9);
}

fn shine_of(value: Surface) -> f32 {
    if value.finish == 0 {
        return 0.0;
    }
    if value.finish == 1 || value.finish == 2 {
        return 1.0;
    }
    return 0.0;
}

fn shine_of_2(value: f32) -> f32 {
    return value;
}

@fragment
fn main(
    @location(0) v: vec4f,
    @location(1) @interpolate(flat) n: i32,
) -> @location(0) vec4f {
    visits = 0;
    var n_2 = n;
    var best = Surface(100.0, 0);
    let element = 0.5;
    var elements = array<f32, 6>();
    for (var index = 0; index < 6; index++) {
        elements[min(u32(index), 5u)] = element;
    }
    var weights = elements;
    var whole = 0;
    var part = 0.0;
    let tmp = array<f32, 2>(v.x, v.y);
    var tmp_2 = 0;
    var element_2 = 0.0;
    while tmp_2 < 2 {
        element_2 = tmp[min(u32(tmp_2), 1u)];
        let depth = element_2;
        keep_nearer(&best, depth);
        tmp_2++;
    }
    let tmp_3 = floor(v.z);
    n_2++;
    whole = to_int(tmp_3);
    part = v.z - tmp_3;
    weights[4] = part;
    weights[5] = part;
    let tmp_4 = array<f32, 6>(uniforms.taps[0].value, uniforms.taps[1].value,
                              uniforms.taps[2].value, uniforms.taps[3].value,
                              uniforms.taps[4].value, uniforms.taps[5].value);
    let head = tmp_4[5];
    var results = array<f32, 6>();
    results[0] = head;
    let items = tmp_4;
    for (var index = 4; index >= 0; index--) {
        results[min(u32(5 - index), 5u)] = items[min(u32(index), 5u)];
    }
    let items_2 = results;
    for (var index = 0; index < 6; index++) {
        weights[min(u32(index), 5u)] *= items_2[min(u32(index), 5u)];
    }
    var tmp_5 = 0;
    var weight = 0.0;
    var before = 0.0;
    loop {
        if tmp_5 >= 6 {
            break;
        }
        weight = weights[min(u32(tmp_5), 5u)];
        before = 0.0;
        while best.finish != 2 {
            weights[0] = weights[1];
            weights[1] = before;
            tmp_5++;
            if tmp_5 >= 6 {
                break;
            }
            let tmp_6 = weight;
            weight = weights[min(u32(tmp_5), 5u)];
            before = tmp_6;
        }
        break;
    }
    let tmp_6 = v.xyz;
    let r = tmp_6.x;
    let g = tmp_6.y;
    let b = tmp_6.z;
    let tmp_7 = array<f32, 2>(weights[1], weights[2]);
    let tmp_8 = array<f32, 2>(tmp_7[0], tmp_7[1]);
    let total = tmp_8[0];
    let total_2 = total + tmp_8[1];
    var matches = 0;
    for (var index = 0; index < 6; index++) {
        if bitcast<u32>(atRunTimeFloat(1.0)) ==
            bitcast<u32>(uniforms.taps[min(u32(index), 5u)].value) {
            matches++;
        }
    }
    let tmp_9 = v.xy;
    var matches_2 = 0;
    if tmp_9.x > 0.0 {
        matches_2++;
    }
    if tmp_9.y > 0.0 {
        matches_2++;
    }
    let tmp_10 = v.xy;
    var matches_3 = 0;
    if !(tmp_10.x == 0.0) {
        matches_3++;
    }
    if !(tmp_10.y == 0.0) {
        matches_3++;
    }
    var tmp_11: bool;
    var leaving = false;
    loop {
        for (var index = 0; index < 6; index++) {
            if !(uniforms.taps[min(u32(index), 5u)].value > 0.0) {
                tmp_11 = false;
                leaving = true;
                break;
            }
        }
        if leaving {
            break;
        }
        tmp_11 = true;
        break;
    }
    let tmp_12 = v.xy;
    let tmp_13 = v.xy;
    let tmp_14 = v.xy;
    let tmp_15 = v.zw;
    var tmp_16: f32;
    if tmp_11 ||
        ((bitcast<u32>(tmp_12.x) & 2147483647u) > 2139095040u ||
         (bitcast<u32>(tmp_12.y) & 2147483647u) > 2139095040u) ||
        !((bitcast<u32>(tmp_13.x) & 2147483647u) == 2139095040u ||
          (bitcast<u32>(tmp_13.y) & 2147483647u) == 2139095040u) ||
        !(tmp_14.x < tmp_15.x && tmp_14.y < tmp_15.y) || false {
        tmp_16 = shine_of(best);
    } else {
        tmp_16 = shine_of_2(f32(n_2));
    }
    let tmp_17 = floor(b);
    return vec4f(total_2, f32(matches + matches_2 + matches_3 + whole + visits), tmp_16,
                 f32(to_int(tmp_17)) + (b - tmp_17) + 1.0);
}

//// own-lisp-numbers

fn magnitude_of(a: i32) -> i32 {
    return i32(u32(max(a, ~a)) + (u32(a) >> 31u));
}

fn rem_of(a: u32, b: u32) -> u32 {
    return a - a / max(b, 1u) * b;
}

fn common_divisor(given_a: u32, given_b: u32) -> u32 {
    var a = given_a;
    var b = given_b;
    for (var tmp = 0; tmp < 48; tmp++) {
        if b == 0u {
            break;
        }
        let tmp_2 = a;
        a = b;
        b = rem_of(tmp_2, b);
    }
    return a;
}

fn truncate_of(a: u32, b: u32) -> u32 {
    return a / max(b, 1u);
}

fn common_multiple(a: u32, b: u32) -> u32 {
    return truncate_of(a, max(common_divisor(a, b), 1u)) * b;
}

fn hyperbolic_arc_sine(x: f32) -> f32 {
    let sign_ = select(1.0, -1.0, x < 0.0);
    let a = sign_ * x;
    let square = a * a;
    let series = a * (1.0 + square * (-0.16666667 + square * (0.075 - square * 0.04464286)));
    let sum = select(0.5 * (a + sqrt(square + 1.0)), a, a > 4096.0);
    return sign_ * select(log(sum) + 0.6931472, series, a < 0.25);
}

fn hyperbolic_arc_tangent(x: f32) -> f32 {
    let square = x * x;
    let series = 0.33333334 + square * (0.2 + square * (0.14285715 + square * 0.11111111));
    return select(0.5 * log((1.0 + x) / (1.0 - x)), x * (1.0 + square * series), square < 0.0625);
}

fn to_uint(a: f32) -> u32 {
    return select(u32(clamp(a, 0.0, 4.294967e9)), 4294967295u, a > 4.294967e9);
}

fn integer_root(n: u32) -> i32 {
    let root = min(to_uint(sqrt(f32(n))), 65535u);
    if root * root > n {
        return i32(root - 1u);
    }
    if root < 65535u && (root + 1u) * (root + 1u) <= n {
        return i32(root + 1u);
    }
    return i32(root);
}

fn bit_length(n: i32) -> i32 {
    let a = n | (n >> 1u);
    let b = a | (a >> 2u);
    let c = b | (b >> 4u);
    let d = c | (c >> 8u);
    let tmp = d | (d >> 16u);
    return countOneBits(max(tmp, ~tmp));
}

fn shifted(a: i32, b: i32) -> i32 {
    let tmp = u32(max(b, ~b)) + (u32(b) >> 31u);
    return select(select(a << min(tmp, 31u), 0, tmp > 31u), a >> min(tmp, 31u), b < 0);
}

@fragment
fn main(
    @location(0) v: vec4f,
    @location(1) @interpolate(flat) n: i32,
    @location(2) @interpolate(flat) m: i32,
) -> @location(0) vec4f {
    var m_2 = m;
    let bits = vec2i(3, n);
    let field = i32(common_divisor(u32(magnitude_of(n)),
                                   u32(magnitude_of(i32(common_multiple(u32(magnitude_of(m_2)),
                                                            6u))))));
    m_2 ^= (m_2 ^ (field << 8u)) & 3840;
    let tmp = v.xy;
    let tmp_2 = v.zw;
    let tmp_3 = v.xy;
    let tmp_4 = bits.y;
    let tmp_5 = shifted(-1, bits.x);
    let tmp_6 = m_2 & shifted(~shifted(-1, bits.x), bits.y);
    let tmp_7 = bits.x;
    let tmp_8 = m_2 | ~(~(n ^ m_2));
    let tmp_9 = ~n;
    var tmp_10: i32;
    if (n & m_2) != 0 || ((n >> 3u) & 1) != 0 ||
        (shifted(m_2, -bits.y) & ~shifted(-1, bits.x)) != 0 {
        tmp_10 = 1;
    } else {
        tmp_10 = 0;
    }
    return vec4f(mat2x2f(tmp * tmp_2.x, tmp * tmp_2.y) *
                 select(-tmp_3, tmp_3, dot(tmp_3, v.zw) < 0.0),
                 hyperbolic_arc_sine(v.x) + hyperbolic_arc_sine(sqrt(v.y - 1.0) * sqrt(v.y + 1.0)) +
                 hyperbolic_arc_tangent(v.z) + v.w * 57.29578 * 0.017453292 + exp2(log2(v.x)),
                 f32(integer_root(u32(n)) + bit_length(max(n, ~n)) +
                     (m_2 ^ ((m_2 ^ shifted(n, tmp_4)) & shifted(~tmp_5, bits.y))) +
                     (tmp_6 ^ ((tmp_6 ^ n) & shifted(~shifted(-1, tmp_7), bits.y))) + bits.x +
                     bits.y + ~(n & ~(m_2 | (~n & (m_2 & ~(tmp_9 | tmp_8))))) + tmp_10));
}

//// own-late-operations

struct Uniforms {
    key_down_w: u32,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

@fragment
fn main(
    @location(0) v: vec4f,
    @location(1) @interpolate(flat) n: i32,
) -> @location(0) vec4f {
    let p = v;
    let p_d = v;
    let p_2 = v;
    let p_dx = vec4f(1.0, 0.0, 0.0, 0.0);
    let p_dy = vec4f(0.0, 1.0, 0.0, 0.0);
    let p_dz = vec4f(0.0, 0.0, 1.0, 0.0);
    let p_dw = vec4f(0.0, 0.0, 0.0, 1.0);
    let tmp = length(v);
    let tmp_2 = v * select(0.0, 1.0 / tmp, tmp > 0.0);
    var tmp_3: i32;
    if bool(uniforms.key_down_w) {
        tmp_3 = 1;
    } else {
        tmp_3 = 0;
    }
    return p_d * p + p * p_d +
        mat4x4f(p_dx * p_2 + p_2 * p_dx, p_dy * p_2 + p_2 * p_dy, p_dz * p_2 + p_2 * p_dz,
                p_dw * p_2 + p_2 * p_dw)[0] +
        vec4f(dot(vec4f(1.0, 0.0, 0.0, 0.0), tmp_2), dot(vec4f(0.0, 1.0, 0.0, 0.0), tmp_2),
              dot(vec4f(0.0, 0.0, 1.0, 0.0), tmp_2), dot(vec4f(0.0, 0.0, 0.0, 1.0), tmp_2)) +
        f32(reverseBits(n)) + f32(tmp_3);
}

