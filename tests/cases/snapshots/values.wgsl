//// v01-store-values

@group(0) @binding(0) var<storage, read_write> results: array<i32>;

@compute @workgroup_size(1, 1, 1)
fn main() {
    var a = 3;
    let tmp = a;
    var tmp_2: i32;
    if a > 0 {
        a = 10;
        tmp_2 = 10;
    } else {
        tmp_2 = 0;
    }
    let value = tmp - tmp_2;
    results[min(u32(0), u32(i32(arrayLength(&results)) - 1))] = value;
}

//// v05-store-values

@group(0) @binding(0) var<storage, read_write> results: array<i32>;

@compute @workgroup_size(1, 1, 1)
fn main() {
    let a = 1;
    let b = 2;
    let a_2 = b;
    let b_2 = a;
    let value = a_2 - b_2;
    results[min(u32(0), u32(i32(arrayLength(&results)) - 1))] = value;
}

//// v09-store-values

@group(0) @binding(0) var<storage, read_write> results: array<i32>;

@compute @workgroup_size(1, 1, 1)
fn main() {
    var a = 1;
    var b = 2;
    let tmp = a;
    a = b;
    b = tmp;
    let value = a;
    let value_2 = b;
    results[min(u32(0), u32(i32(arrayLength(&results)) - 1))] = value;
    results[min(u32(1), u32(i32(arrayLength(&results)) - 1))] = value_2;
}

//// v13-store-values

@group(0) @binding(0) var<storage, read_write> results: array<i32>;

@compute @workgroup_size(1, 1, 1)
fn main() {
    let value = 4;
    let value_2 = -1;
    results[min(u32(0), u32(i32(arrayLength(&results)) - 1))] = value;
    results[min(u32(1), u32(i32(arrayLength(&results)) - 1))] = value_2;
}

//// v17-store-values

@group(0) @binding(0) var<storage, read_write> results: array<i32>;

@compute @workgroup_size(1, 1, 1)
fn main() {
    let value = -2;
    results[min(u32(0), u32(i32(arrayLength(&results)) - 1))] = value;
}

//// v21-store-values

@group(0) @binding(0) var<storage, read_write> results: array<i32>;

// Keeps a constant from being folded: an overflow would then be an error.
fn atRunTimeFloat(value: f32) -> f32 {
    return value;
}

fn to_int(a: f32) -> i32 {
    return select(i32(clamp(a, -2.1474836e9, 2.1474835e9)), 2147483647, a > 2.1474835e9);
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    let value = to_int(round(atRunTimeFloat(2.5)));
    let value_2 = to_int(round(atRunTimeFloat(3.5)));
    let value_3 = to_int(round(atRunTimeFloat(-2.5)));
    results[min(u32(0), u32(i32(arrayLength(&results)) - 1))] = value;
    results[min(u32(1), u32(i32(arrayLength(&results)) - 1))] = value_2;
    results[min(u32(2), u32(i32(arrayLength(&results)) - 1))] = value_3;
}

//// v25-store-values

@group(0) @binding(0) var<storage, read_write> results: array<i32>;

@compute @workgroup_size(1, 1, 1)
fn main() {
    let value = 1.0f / 4.0f;
    results[min(u32(0), u32(i32(arrayLength(&results)) - 1))] = i32(bitcast<u32>(value));
}

//// v29-store-values

@group(0) @binding(0) var<storage, read_write> results: array<i32>;

@compute @workgroup_size(1, 1, 1)
fn main() {
    let value = false;
    let value_2 = false;
    let value_3 = true;
    var tmp: i32;
    if value {
        tmp = 1;
    } else {
        tmp = 0;
    }
    results[min(u32(0), u32(i32(arrayLength(&results)) - 1))] = tmp;
    var tmp_2: i32;
    if value_2 {
        tmp_2 = 1;
    } else {
        tmp_2 = 0;
    }
    results[min(u32(1), u32(i32(arrayLength(&results)) - 1))] = tmp_2;
    var tmp_3: i32;
    if value_3 {
        tmp_3 = 1;
    } else {
        tmp_3 = 0;
    }
    results[min(u32(2), u32(i32(arrayLength(&results)) - 1))] = tmp_3;
}

//// v33-store-values

@group(0) @binding(0) var<storage, read_write> results: array<i32>;

// Keeps a constant from being folded: an overflow would then be an error.
fn atRunTimeFloat(value: f32) -> f32 {
    return value;
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    let value = log(atRunTimeFloat(8.0)) / log(atRunTimeFloat(2.0));
    results[min(u32(0), u32(i32(arrayLength(&results)) - 1))] = i32(bitcast<u32>(value));
}

//// v37-store-values

@group(0) @binding(0) var<storage, read_write> results: array<i32>;

// Keeps a constant from being folded: an overflow would then be an error.
fn atRunTimeFloat(value: f32) -> f32 {
    return value;
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    let value = sign(atRunTimeFloat(-2.5));
    results[min(u32(0), u32(i32(arrayLength(&results)) - 1))] = i32(bitcast<u32>(value));
}

//// v41-store-values

@group(0) @binding(0) var<storage, read_write> results: array<i32>;

@compute @workgroup_size(1, 1, 1)
fn main() {
    var i = 0;
    var a = 0;
    var b = 1;
    while i != 10 {
        let tmp = a;
        i++;
        a = b;
        b = tmp + b;
    }
    let value = a;
    results[min(u32(0), u32(i32(arrayLength(&results)) - 1))] = value;
}

//// v45-store-values

@group(0) @binding(0) var<storage, read_write> results: array<i32>;

@compute @workgroup_size(1, 1, 1)
fn main() {
    var value: i32;
    if false {
        value = 10;
    } else if true {
        value = 20;
    } else {
        value = 30;
    }
    results[min(u32(0), u32(i32(arrayLength(&results)) - 1))] = value;
}

//// v49-store-values

@group(0) @binding(0) var<storage, read_write> results: array<i32>;

fn mod_of(a: vec3f, b: vec3f) -> vec3f {
    let flip = select(vec3f(1.0), vec3f(-1.0), b < vec3f(0.0));
    let dividend = a * flip;
    let divisor = b * flip;
    let tmp = dividend - trunc(dividend / divisor) * divisor;
    let tmp_2 = tmp - round(tmp / divisor) * divisor;
    let tmp_3 = select(tmp_2, vec3f(0.0), abs(tmp_2) > divisor);
    let tmp_4 = tmp_3 - select(vec3f(0.0), vec3f(-1.0), tmp_3 < vec3f(0.0)) * divisor;
    return tmp_4 * select(flip, flip * 0.99999994, abs(tmp_4) >= divisor);
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    let value = mod_of(vec3f(7.0), vec3f(2.0, 3.0, 4.0));
    results[min(u32(0), u32(i32(arrayLength(&results)) - 1))] = i32(bitcast<u32>(value.x));
    results[min(u32(1), u32(i32(arrayLength(&results)) - 1))] = i32(bitcast<u32>(value.y));
    results[min(u32(2), u32(i32(arrayLength(&results)) - 1))] = i32(bitcast<u32>(value.z));
}

//// v53-store-values

@group(0) @binding(0) var<storage, read_write> results: array<i32>;

// Keeps a constant from being folded: an overflow would then be an error.
fn atRunTimeVec2(value: vec2f) -> vec2f {
    return value;
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    let value = mix(atRunTimeVec2(vec2f(0.0, 10.0)), vec2f(10.0, 30.0), 0.25);
    results[min(u32(0), u32(i32(arrayLength(&results)) - 1))] = i32(bitcast<u32>(value.x));
    results[min(u32(1), u32(i32(arrayLength(&results)) - 1))] = i32(bitcast<u32>(value.y));
}

//// v57-store-values

@group(0) @binding(0) var<storage, read_write> results: array<i32>;

@compute @workgroup_size(1, 1, 1)
fn main() {
    let value = 10;
    results[min(u32(0), u32(i32(arrayLength(&results)) - 1))] = value;
}

