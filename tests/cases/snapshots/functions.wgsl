//// f1-0000-call-f

@group(0) @binding(0) var<storage, read_write> calls: array<vec2i>;

fn mod_of(a: i32, b: i32) -> i32 {
    let tmp = u32(max(a, ~a)) + (u32(a) >> 31u);
    let tmp_2 = u32(max(b, ~b)) + (u32(b) >> 31u);
    let tmp_3 = (a < 0) != (b < 0);
    let tmp_4 = tmp / max(tmp_2, 1u);
    let tmp_5 = i32(tmp_4 + select(0u, 1u, tmp - tmp_4 * tmp_2 != 0u && tmp_3));
    return a - select(tmp_5, 0 - tmp_5, tmp_3) * b;
}

fn ceiling_of(a: i32, b: i32) -> i32 {
    let tmp = u32(max(a, ~a)) + (u32(a) >> 31u);
    let tmp_2 = u32(max(b, ~b)) + (u32(b) >> 31u);
    let tmp_3 = (a < 0) != (b < 0);
    let tmp_4 = tmp / max(tmp_2, 1u);
    let tmp_5 = i32(tmp_4 + select(0u, 1u, tmp - tmp_4 * tmp_2 != 0u && !tmp_3));
    return select(tmp_5, 0 - tmp_5, tmp_3);
}

fn f(given_a: i32, given_b: i32) -> i32 {
    var a = given_a;
    var b = given_b;
    let tmp = mod_of(a, 5);
    for (var i = 0; i < tmp; i++) {
        a = mod_of(a, 41) - 20;
        if a <= 1 {
            a += 3;
        }
    }
    let main_ = 17;
    b--;
    let tmp_2 = a;
    a = mod_of(a, 41) - 20;
    return ceiling_of(12 + tmp_2, 3) + 7 * a + 11 * b;
}

@compute @workgroup_size(1, 1, 1)
fn main(@builtin(global_invocation_id) global_invocation_id: vec3u) {
    let i = vec3i(global_invocation_id).x;
    calls[min(u32(i),
              u32(i32(arrayLength(&calls)) - 1))].x = f(calls[min(u32(i),
                                                                u32(i32(arrayLength(&calls)) -
                                                                    1))].x,
                                                        calls[min(u32(i),
                                                                u32(i32(arrayLength(&calls)) -
                                                                    1))].y);
}

//// f1-0067-call-f

@group(0) @binding(0) var<storage, read_write> calls: array<vec2i>;

fn mod_of(a: i32, b: i32) -> i32 {
    let tmp = u32(max(a, ~a)) + (u32(a) >> 31u);
    let tmp_2 = u32(max(b, ~b)) + (u32(b) >> 31u);
    let tmp_3 = (a < 0) != (b < 0);
    let tmp_4 = tmp / max(tmp_2, 1u);
    let tmp_5 = i32(tmp_4 + select(0u, 1u, tmp - tmp_4 * tmp_2 != 0u && tmp_3));
    return a - select(tmp_5, 0 - tmp_5, tmp_3) * b;
}

fn truncate_of(a: i32, b: i32) -> i32 {
    let tmp = i32((u32(max(a, ~a)) + (u32(a) >> 31u)) / max(u32(max(b, ~b)) + (u32(b) >> 31u), 1u));
    return select(tmp, 0 - tmp, (a < 0) != (b < 0));
}

fn f(given_a: i32, given_b: i32) -> i32 {
    var a = given_a;
    var b = given_b;
    b = mod_of(max(b, b), 41) - 20;
    a = mod_of(a, 41) - 20;
    let tmp = b >> 3u;
    let tmp_2 = truncate_of(tmp, -2);
    let q = tmp_2;
    let r = tmp - tmp_2 * -2;
    return q - 3 * r + 7 * a + 11 * b;
}

@compute @workgroup_size(1, 1, 1)
fn main(@builtin(global_invocation_id) global_invocation_id: vec3u) {
    let i = vec3i(global_invocation_id).x;
    calls[min(u32(i),
              u32(i32(arrayLength(&calls)) - 1))].x = f(calls[min(u32(i),
                                                                u32(i32(arrayLength(&calls)) -
                                                                    1))].x,
                                                        calls[min(u32(i),
                                                                u32(i32(arrayLength(&calls)) -
                                                                    1))].y);
}

//// f1-0134-call-f

@group(0) @binding(0) var<storage, read_write> calls: array<vec2i>;

fn floor_of(a: i32, b: i32) -> i32 {
    let tmp = u32(max(a, ~a)) + (u32(a) >> 31u);
    let tmp_2 = u32(max(b, ~b)) + (u32(b) >> 31u);
    let tmp_3 = (a < 0) != (b < 0);
    let tmp_4 = tmp / max(tmp_2, 1u);
    let tmp_5 = i32(tmp_4 + select(0u, 1u, tmp - tmp_4 * tmp_2 != 0u && tmp_3));
    return select(tmp_5, 0 - tmp_5, tmp_3);
}

fn f(given_a: i32, given_b: i32) -> i32 {
    var a = given_a;
    var b = given_b;
    if !(b > b) {
        if b == a {
            b -= 2;
        }
    }
    a += 3;
    let q = -2;
    let r = 0;
    return floor_of(q - 3 * r, -4) + 7 * a + 11 * b;
}

@compute @workgroup_size(1, 1, 1)
fn main(@builtin(global_invocation_id) global_invocation_id: vec3u) {
    let i = vec3i(global_invocation_id).x;
    calls[min(u32(i),
              u32(i32(arrayLength(&calls)) - 1))].x = f(calls[min(u32(i),
                                                                u32(i32(arrayLength(&calls)) -
                                                                    1))].x,
                                                        calls[min(u32(i),
                                                                u32(i32(arrayLength(&calls)) -
                                                                    1))].y);
}

