//// v01-store-values

#version 460

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer ResultsBuffer {
    int results[];
};

void main() {
    int a = 3;
    int tmp = a;
    int tmp_2;
    if (a > 0) {
        a = 10;
        tmp_2 = 10;
    } else {
        tmp_2 = 0;
    }
    int value = tmp - tmp_2;
    results[min(uint(0), uint(results.length() - 1))] = value;
}

//// v05-store-values

#version 460

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer ResultsBuffer {
    int results[];
};

void main() {
    int a = 1;
    int b = 2;
    int a_2 = b;
    int b_2 = a;
    int value = a_2 - b_2;
    results[min(uint(0), uint(results.length() - 1))] = value;
}

//// v09-store-values

#version 460

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer ResultsBuffer {
    int results[];
};

void main() {
    int a = 1;
    int b = 2;
    int tmp = a;
    a = b;
    b = tmp;
    int value = a;
    int value_2 = b;
    results[min(uint(0), uint(results.length() - 1))] = value;
    results[min(uint(1), uint(results.length() - 1))] = value_2;
}

//// v13-store-values

#version 460

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer ResultsBuffer {
    int results[];
};

void main() {
    int value = 4;
    int value_2 = -1;
    results[min(uint(0), uint(results.length() - 1))] = value;
    results[min(uint(1), uint(results.length() - 1))] = value_2;
}

//// v17-store-values

#version 460

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer ResultsBuffer {
    int results[];
};

void main() {
    int value = -2;
    results[min(uint(0), uint(results.length() - 1))] = value;
}

//// v21-store-values

#version 460

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer ResultsBuffer {
    int results[];
};

int to_int(float a) {
    return a > 2.1474835e9 ? 2147483647 : int(clamp(a, -2.1474836e9, 2.1474835e9));
}

void main() {
    int value = to_int(roundEven(2.5));
    int value_2 = to_int(roundEven(3.5));
    int value_3 = to_int(roundEven(-2.5));
    results[min(uint(0), uint(results.length() - 1))] = value;
    results[min(uint(1), uint(results.length() - 1))] = value_2;
    results[min(uint(2), uint(results.length() - 1))] = value_3;
}

//// v25-store-values

#version 460

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer ResultsBuffer {
    int results[];
};

void main() {
    float value = 1.0 / 4.0;
    results[min(uint(0), uint(results.length() - 1))] = int(floatBitsToUint(value));
}

//// v29-store-values

#version 460

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer ResultsBuffer {
    int results[];
};

void main() {
    bool value = false;
    bool value_2 = false;
    bool value_3 = true;
    int tmp;
    if (value) {
        tmp = 1;
    } else {
        tmp = 0;
    }
    results[min(uint(0), uint(results.length() - 1))] = tmp;
    int tmp_2;
    if (value_2) {
        tmp_2 = 1;
    } else {
        tmp_2 = 0;
    }
    results[min(uint(1), uint(results.length() - 1))] = tmp_2;
    int tmp_3;
    if (value_3) {
        tmp_3 = 1;
    } else {
        tmp_3 = 0;
    }
    results[min(uint(2), uint(results.length() - 1))] = tmp_3;
}

//// v33-store-values

#version 460

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer ResultsBuffer {
    int results[];
};

void main() {
    float value = log(8.0) / log(2.0);
    results[min(uint(0), uint(results.length() - 1))] = int(floatBitsToUint(value));
}

//// v37-store-values

#version 460

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer ResultsBuffer {
    int results[];
};

void main() {
    float value = sign(-2.5);
    results[min(uint(0), uint(results.length() - 1))] = int(floatBitsToUint(value));
}

//// v41-store-values

#version 460

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer ResultsBuffer {
    int results[];
};

void main() {
    int i = 0;
    int a = 0;
    int b = 1;
    while (i != 10) {
        int tmp = a;
        i++;
        a = b;
        b = tmp + b;
    }
    int value = a;
    results[min(uint(0), uint(results.length() - 1))] = value;
}

//// v45-store-values

#version 460

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer ResultsBuffer {
    int results[];
};

void main() {
    int value;
    if (false) {
        value = 10;
    } else if (true) {
        value = 20;
    } else {
        value = 30;
    }
    results[min(uint(0), uint(results.length() - 1))] = value;
}

//// v49-store-values

#version 460

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer ResultsBuffer {
    int results[];
};

vec3 mod_of(vec3 a, vec3 b) {
    vec3 flip = mix(vec3(1.0), vec3(-1.0), lessThan(b, vec3(0.0)));
    vec3 dividend = a * flip;
    vec3 divisor = b * flip;
    vec3 tmp = dividend - trunc(dividend / divisor) * divisor;
    vec3 tmp_2 = tmp - roundEven(tmp / divisor) * divisor;
    vec3 tmp_3 = mix(tmp_2, vec3(0.0), greaterThan(abs(tmp_2), divisor));
    vec3 tmp_4 = tmp_3 - mix(vec3(0.0), vec3(-1.0), lessThan(tmp_3, vec3(0.0))) * divisor;
    return tmp_4 * mix(flip, flip * 0.99999994, greaterThanEqual(abs(tmp_4), divisor));
}

void main() {
    vec3 value = mod_of(vec3(7.0), vec3(2.0, 3.0, 4.0));
    results[min(uint(0), uint(results.length() - 1))] = int(floatBitsToUint(value.x));
    results[min(uint(1), uint(results.length() - 1))] = int(floatBitsToUint(value.y));
    results[min(uint(2), uint(results.length() - 1))] = int(floatBitsToUint(value.z));
}

//// v53-store-values

#version 460

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer ResultsBuffer {
    int results[];
};

void main() {
    vec2 value = mix(vec2(0.0, 10.0), vec2(10.0, 30.0), 0.25);
    results[min(uint(0), uint(results.length() - 1))] = int(floatBitsToUint(value.x));
    results[min(uint(1), uint(results.length() - 1))] = int(floatBitsToUint(value.y));
}

//// v57-store-values

#version 460

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer ResultsBuffer {
    int results[];
};

void main() {
    int value = 10;
    results[min(uint(0), uint(results.length() - 1))] = value;
}

