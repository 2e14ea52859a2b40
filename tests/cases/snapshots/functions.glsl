//// f1-0000-call-f

#version 460

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer CallsBuffer {
    ivec2 calls[];
};

int mod_of(int a, int b) {
    uint tmp = uint(max(a, ~a)) + (uint(a) >> 31u);
    uint tmp_2 = uint(max(b, ~b)) + (uint(b) >> 31u);
    bool tmp_3 = (a < 0) != (b < 0);
    uint tmp_4 = tmp / max(tmp_2, 1u);
    int tmp_5 = int(tmp_4 + (tmp - tmp_4 * tmp_2 != 0u && tmp_3 ? 1u : 0u));
    return a - (tmp_3 ? 0 - tmp_5 : tmp_5) * b;
}

int ceiling_of(int a, int b) {
    uint tmp = uint(max(a, ~a)) + (uint(a) >> 31u);
    uint tmp_2 = uint(max(b, ~b)) + (uint(b) >> 31u);
    bool tmp_3 = (a < 0) != (b < 0);
    uint tmp_4 = tmp / max(tmp_2, 1u);
    int tmp_5 = int(tmp_4 + (tmp - tmp_4 * tmp_2 != 0u && !tmp_3 ? 1u : 0u));
    return tmp_3 ? 0 - tmp_5 : tmp_5;
}

int f(int a, int b) {
    int tmp = mod_of(a, 5);
    for (int i = 0; i < tmp; i++) {
        a = mod_of(a, 41) - 20;
        if (a <= 1) {
            a += 3;
        }
    }
    int main_ = 17;
    b--;
    int tmp_2 = a;
    a = mod_of(a, 41) - 20;
    return ceiling_of(12 + tmp_2, 3) + 7 * a + 11 * b;
}

void main() {
    int i = ivec3(gl_GlobalInvocationID).x;
    calls[min(uint(i),
              uint(calls.length() - 1))].x = f(calls[min(uint(i), uint(calls.length() - 1))].x,
                                               calls[min(uint(i), uint(calls.length() - 1))].y);
}

//// f1-0067-call-f

#version 460

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer CallsBuffer {
    ivec2 calls[];
};

int mod_of(int a, int b) {
    uint tmp = uint(max(a, ~a)) + (uint(a) >> 31u);
    uint tmp_2 = uint(max(b, ~b)) + (uint(b) >> 31u);
    bool tmp_3 = (a < 0) != (b < 0);
    uint tmp_4 = tmp / max(tmp_2, 1u);
    int tmp_5 = int(tmp_4 + (tmp - tmp_4 * tmp_2 != 0u && tmp_3 ? 1u : 0u));
    return a - (tmp_3 ? 0 - tmp_5 : tmp_5) * b;
}

int truncate_of(int a, int b) {
    int tmp = int((uint(max(a, ~a)) + (uint(a) >> 31u)) /
                  max(uint(max(b, ~b)) + (uint(b) >> 31u), 1u));
    return (a < 0) != (b < 0) ? 0 - tmp : tmp;
}

int f(int a, int b) {
    b = mod_of(max(b, b), 41) - 20;
    a = mod_of(a, 41) - 20;
    int tmp = b >> 3u;
    int tmp_2 = truncate_of(tmp, -2);
    int q = tmp_2;
    int r = tmp - tmp_2 * -2;
    return q - 3 * r + 7 * a + 11 * b;
}

void main() {
    int i = ivec3(gl_GlobalInvocationID).x;
    calls[min(uint(i),
              uint(calls.length() - 1))].x = f(calls[min(uint(i), uint(calls.length() - 1))].x,
                                               calls[min(uint(i), uint(calls.length() - 1))].y);
}

//// f1-0134-call-f

#version 460

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer CallsBuffer {
    ivec2 calls[];
};

int floor_of(int a, int b) {
    uint tmp = uint(max(a, ~a)) + (uint(a) >> 31u);
    uint tmp_2 = uint(max(b, ~b)) + (uint(b) >> 31u);
    bool tmp_3 = (a < 0) != (b < 0);
    uint tmp_4 = tmp / max(tmp_2, 1u);
    int tmp_5 = int(tmp_4 + (tmp - tmp_4 * tmp_2 != 0u && tmp_3 ? 1u : 0u));
    return tmp_3 ? 0 - tmp_5 : tmp_5;
}

int f(int a, int b) {
    if (!(b > b)) {
        if (b == a) {
            b -= 2;
        }
    }
    a += 3;
    int q = -2;
    int r = 0;
    return floor_of(q - 3 * r, -4) + 7 * a + 11 * b;
}

void main() {
    int i = ivec3(gl_GlobalInvocationID).x;
    calls[min(uint(i),
              uint(calls.length() - 1))].x = f(calls[min(uint(i), uint(calls.length() - 1))].x,
                                               calls[min(uint(i), uint(calls.length() - 1))].y);
}

