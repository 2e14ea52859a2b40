//// m-then-f-uniform-s

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float u;
};

void main() {
    float acc = 0.0;
    if (u > 0.5) {
        acc += dFdx(uv.x);
    } else {
        acc += 1.0;
    }
    out_color = vec4(acc);
}

//// m-unless-f-texture-size-s

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0) uniform sampler2D tex;

void main() {
    float acc = 0.0;
    if (textureSize(tex, 0).x <= 1) {
        acc += texture(tex, uv).x;
    }
    out_color = vec4(acc);
}

//// m-cond-earlier-f-flat-input-s

#version 460

layout(location = 0) in vec2 uv;
layout(location = 1) flat in float tint;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float u;
};

layout(set = 0, binding = 1) uniform sampler2D tex;

void main() {
    float acc = 0.0;
    if (u < 2.0) {
        acc += texture(tex, uv, 1.0).x;
    } else if (tint > 0.5) {
        acc += 1.0;
    }
    out_color = vec4(acc);
}

//// m-after-case-f-front-facing-s

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0) uniform sampler2D tex;

int to_int(float a) {
    return a > 2.1474835e9 ? 2147483647 : int(clamp(a, -2.1474836e9, 2.1474835e9));
}

void main() {
    float acc = 0.0;
    float tmp;
    if (gl_FrontFacing) {
        tmp = 1.0;
    } else {
        tmp = 0.0;
    }
    if (to_int(tmp) == 0) {
        acc += 1.0;
    } else {
        acc += 1.0;
    }
    acc += texture(tex, uv).x;
    out_color = vec4(acc);
}

//// m-and-call-argument-f-uniform-s

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float u;
};

float f1(float a) {
    return a * 2.0;
}

void main() {
    float acc = 0.0;
    bool tmp;
    if (u > 0.5) {
        tmp = f1(dFdyCoarse(uv.x)) > 0.5;
    } else {
        tmp = false;
    }
    if (tmp) {
        acc += 1.0;
    }
    out_color = vec4(acc);
}

//// m-after-count-c-read-storage-s

#version 460

layout(local_size_x = 64, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) int n;
};

layout(set = 0, binding = 1, std430) readonly buffer RoBuffer {
    float ro[];
};

layout(set = 0, binding = 2, std430) coherent buffer RwBuffer {
    float rw[];
};

int to_int(float a) {
    return a > 2.1474835e9 ? 2147483647 : int(clamp(a, -2.1474836e9, 2.1474835e9));
}

void main() {
    float acc = 0.0;
    int tmp = to_int(ro[min(uint(n), uint(ro.length() - 1))]);
    for (int i = 0; i < tmp; i++) {
        acc += 1.0;
    }
    groupMemoryBarrier();
    barrier();
    rw[min(uint(1), uint(rw.length() - 1))] = acc;
}

//// m-after-loop-c-global-id-s

#version 460

layout(local_size_x = 64, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) coherent buffer RwBuffer {
    float rw[];
};

void main() {
    float acc = 0.0;
    for (int i = 0; i < 4; i++) {
        if (ivec3(gl_GlobalInvocationID).x > 1) {
            break;
        }
        acc += 1.0;
    }
    groupMemoryBarrier();
    barrier();
    rw[min(uint(1), uint(rw.length() - 1))] = acc;
}

//// m-nested-exit-f-fetch-s

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float u;
    layout(offset = 4) int n;
};

layout(set = 0, binding = 1) uniform sampler2D tex;

void main() {
    float acc = 0.0;
    if (texelFetch(tex, ivec2(n, 0), 0).x > 0.5) {
        if (u < 2.0) {
            out_color = vec4(acc);
            return;
        }
    }
    acc += fwidthFine(uv.y);
    out_color = vec4(acc);
}

//// m-discard-in-loop-f-front-facing-s

#version 460
#extension GL_EXT_demote_to_helper_invocation : require

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

void main() {
    float acc = 0.0;
    for (int i = 0; i < 4; i++) {
        acc += fwidthFine(uv.y);
        if (gl_FrontFacing) {
            demote;
        }
    }
    out_color = vec4(acc);
}

//// m-assigned-other-arm-f-read-write-storage-s

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float u;
};

layout(set = 0, binding = 1, std430) buffer RwBuffer {
    float rw[];
};

layout(set = 0, binding = 2) uniform sampler2D tex;

void main() {
    float acc = 0.0;
    float v = u;
    if (u < 2.0) {
        v = rw[min(uint(0), uint(rw.length() - 1))];
    } else if (v > 0.25) {
        acc += texture(tex, uv).x;
    }
    out_color = vec4(acc);
}

//// m-reassigned-both-arms-f-read-write-image-s

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float u;
};

layout(set = 0, binding = 1, rgba8) uniform image2D canvas;

void main() {
    float acc = 0.0;
    float v = imageLoad(canvas, ivec2(0)).x;
    if (u < 2.0) {
        v = u;
    } else {
        v = 0.0;
    }
    if (v > 0.25) {
        acc += fwidthFine(uv.y);
    }
    out_color = vec4(acc);
}

//// m-carried-reset-f-fetch-at-input-s

#version 460

layout(location = 0) in vec2 uv;
layout(location = 1) flat in int layer;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float u;
};

layout(set = 0, binding = 1) uniform sampler2D tex;

void main() {
    float acc = 0.0;
    float v = 0.0;
    for (int i = 0; i < 4; i++) {
        if (v > 0.5) {
            acc += texture(tex, uv, 1.0).x;
        }
        v = texelFetch(tex, ivec2(layer, 0), 0).x;
        acc += v;
        v = u;
    }
    out_color = vec4(acc);
}

//// m-call-f-read-storage-s

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) int n;
};

layout(set = 0, binding = 1, std430) readonly buffer RoBuffer {
    float ro[];
};

layout(set = 0, binding = 2) uniform sampler2D tex;

float f1(vec2 uv_2) {
    float acc = 0.0;
    acc += texture(tex, uv_2, 1.0).x;
    return acc;
}

void main() {
    float acc = 0.0;
    if (ro[min(uint(n), uint(ro.length() - 1))] > 0.5) {
        acc += f1(uv);
    }
    out_color = vec4(acc);
}

//// m-call-other-argument-f-level-sample-s

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float u;
};

layout(set = 0, binding = 1) uniform sampler2D tex;

float f1(float a, float b, vec2 uv_2) {
    float acc = b;
    if (a > 0.5) {
        acc += dFdyCoarse(uv_2.x);
    }
    return acc;
}

void main() {
    float acc = 0.0;
    acc += f1(u, textureLod(tex, vec2(0.5), 0.0).x, uv);
    out_color = vec4(acc);
}

//// m-result-by-exit-f-fetch-s

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) int n;
};

layout(set = 0, binding = 1) uniform sampler2D tex;

float f1(bool c) {
    if (c) {
        return 1.0;
    }
    return 0.0;
}

void main() {
    float acc = 0.0;
    if (f1(texelFetch(tex, ivec2(n, 0), 0).x > 0.5) > 0.5) {
        acc += dFdx(uv.x);
    }
    out_color = vec4(acc);
}

//// m-deep-call-f-uniform-s

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float u;
};

layout(set = 0, binding = 1) uniform sampler2D tex;

float f1(vec2 uv_2) {
    float acc = 0.0;
    acc += texture(tex, uv_2).x;
    return acc;
}

float f2(vec2 uv_2) {
    return f1(uv_2) + 1.0;
}

void main() {
    float acc = 0.0;
    if (u > 0.5) {
        acc += f2(uv);
    }
    out_color = vec4(acc);
}

//// m-warning-f-texture-size-s

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0) uniform sampler2D tex;

void main() {
    float acc = 0.0;
    if (textureSize(tex, 0).x > 1) {
        acc += fwidthFine(uv.y);
    }
    out_color = vec4(acc);
}

//// r1-0048-s

#version 460

layout(local_size_x = 64, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) int n;
};

layout(set = 0, binding = 1, std430) coherent buffer RwBuffer {
    float rw[];
};

layout(set = 0, binding = 2) uniform sampler2D tex;
layout(set = 0, binding = 3, rgba8) readonly uniform image2D img;

int to_int(float a) {
    return a > 2.1474835e9 ? 2147483647 : int(clamp(a, -2.1474836e9, 2.1474835e9));
}

float f1(float a, int n_2) {
    int tmp = to_int(texelFetch(tex, ivec2(n_2, 0), 0).x);
    for (int i1 = 0; i1 < tmp; i1++) {
        groupMemoryBarrier();
        barrier();
    }
    return texelFetch(tex, ivec2(n_2, 0), 0).x;
}

void main() {
    float acc = 0.0;
    float v0 = 0.0;
    float v1 = v0;
    v0 += imageLoad(img, ivec2(0)).x;
    int tmp = ivec3(gl_WorkGroupID).x;
    for (int i1 = 0; i1 < tmp; i1++) {
        float tmp_2 = f1(v1, n);
        acc += tmp_2;
    }
    if (ivec3(gl_LocalInvocationID).x > 1) {
        v0 = 2.0;
    } else {
        v0 = float(ivec3(gl_WorkGroupID).x);
    }
    rw[min(uint(1), uint(rw.length() - 1))] = acc + v1;
}

//// r1-0148-s

#version 460
#extension GL_EXT_null_initializer : require

layout(local_size_x = 64, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float u;
    layout(offset = 4) int n;
};

layout(set = 0, binding = 1, std430) coherent buffer RwBuffer {
    float rw[];
};

layout(set = 0, binding = 2) uniform sampler2D tex;
layout(set = 0, binding = 3, rgba8) readonly uniform image2D img;
shared float tile = {};

float f1(float a) {
    a += 1.0;
    groupMemoryBarrier();
    barrier();
    return (a + a) * a;
}

float f2(float a, float b, float u_2, int n_2) {
    bool tmp;
    if (!(u_2 < 0.5)) {
        float tmp_2 = f1(b);
        tmp = tmp_2 > 1.0;
    } else {
        tmp = true;
    }
    if (tmp) {
        a = 0.5;
        return a;
    }
    return f1(float(n_2));
}

void main() {
    float acc = 0.0;
    float v0 = 0.0;
    groupMemoryBarrier();
    barrier();
    float tmp = tile;
    groupMemoryBarrier();
    barrier();
    vec2 v1 = vec2(v0, tmp);
    v0 += v0;
    if (v0 > 0.25) {
        v1.y = u;
        v1.y += v0;
        groupMemoryBarrier();
        barrier();
    } else {
        groupMemoryBarrier();
        barrier();
        float tmp_2 = f1(v1.x);
        v1.x = tmp_2;
        float tmp_3 = f1(0.5);
        acc += tmp_3;
    }
    v0 = f2(float(ivec3(gl_GlobalInvocationID).x), 0.25, u, n);
    bool tmp_2;
    if (textureSize(tex, 0).x > 1) {
        v1.x = v1.y;
        tmp_2 = imageLoad(img, ivec2(ivec3(gl_GlobalInvocationID).x, 0)).x > 0.5;
    } else {
        tmp_2 = false;
    }
    if (tmp_2) {
        while (!(v1.x + v1.x < 2.0)) {
            if (v0 < 0.5) {
                break;
            }
        }
    }
    rw[min(uint(1), uint(rw.length() - 1))] = acc + v1.x;
}

//// r1-0173-s

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float u;
    layout(offset = 4) int n;
};

layout(set = 0, binding = 1, std430) readonly buffer RoBuffer {
    float ro[];
};

layout(set = 0, binding = 2, std430) buffer RwBuffer {
    float rw[];
};

layout(set = 0, binding = 3) uniform sampler2D tex;

float f1(float a, float b, int n_2) {
    b = 0.25;
    return float(n_2);
}

float f2(float a, float b, int n_2) {
    for (int i1 = 0; i1 < 4; i1++) {
        float tmp;
        if (texelFetch(tex, ivec2(n_2, 0), 0).x > 0.5) {
            tmp = a;
        } else {
            tmp = a;
        }
        if (!(tmp > 0.25)) {
            b += b;
        }
        a = a;
    }
    return f1(1.0, texelFetch(tex, ivec2(n_2, 0), 0).x, n_2);
}

void main() {
    float acc = 0.0;
    float v0 = 0.0;
    float v1 = 2.0;
    acc += f2(1.0, v0, n);
    acc += dFdy(v1);
    v0 = u;
    while (!(max(min(ro[min(uint(n), uint(ro.length() - 1))], v0), 0.5) < 0.25)) {
        float tmp;
        if (rw[min(uint(0), uint(rw.length() - 1))] > 0.5) {
            tmp = v1;
        } else {
            tmp = v0;
        }
        acc += f1(ro[min(uint(n), uint(ro.length() - 1))], tmp, n);
        v1 += v1;
    }
    acc += f1(textureLod(tex, uv, 0.0).x, v1, n);
    out_color = vec4(acc + v0);
}

//// r1-0198-s

#version 460

layout(local_size_x = 64, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float u;
    layout(offset = 4) int n;
};

layout(set = 0, binding = 1, std430) readonly buffer RoBuffer {
    float ro[];
};

layout(set = 0, binding = 2, std430) coherent buffer RwBuffer {
    float rw[];
};

layout(set = 0, binding = 3, rgba8) readonly uniform image2D img;
layout(set = 0, binding = 4, rgba8) coherent uniform image2D canvas;

void main() {
    float acc = 0.0;
    float v0 = 0.0;
    vec2 v1 = vec2(1.0, u);
    v1.x = v1.x;
    if (imageLoad(img, ivec2(0)).x > 1.0) {
        groupMemoryBarrier();
        barrier();
        v1.y += v1.x;
    } else {
        if (v0 > 0.25) {
            float tmp;
            if (ro[min(uint(ivec3(gl_LocalInvocationID).x), uint(ro.length() - 1))] > 0.5) {
                tmp = v0;
            } else {
                tmp = float(n);
            }
            v1.y += tmp;
            v1.x += v1.y;
            if (u > 0.5) {
                v1.x = imageLoad(canvas, ivec2(0)).x;
                v1.x += v0;
            }
        }
        if (ivec3(gl_WorkGroupID).x > 1) {
            groupMemoryBarrier();
            barrier();
            return;
        }
        v1.y += v1.y;
        v1.x = v1.x;
    }
    rw[min(uint(1), uint(rw.length() - 1))] = acc + v1.y;
}

//// r1-0223-s

#version 460
#extension GL_EXT_null_initializer : require

layout(local_size_x = 64, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float u;
    layout(offset = 4) int n;
};

layout(set = 0, binding = 1, std430) readonly buffer RoBuffer {
    float ro[];
};

layout(set = 0, binding = 2, std430) coherent buffer RwBuffer {
    float rw[];
};

layout(set = 0, binding = 3, std430) coherent buffer HitsBuffer {
    uint hits[];
};

layout(set = 0, binding = 4, rgba8) readonly uniform image2D img;
shared float tile = {};
shared uint counter = {};

float f1(float a, float b) {
    return 0.25;
}

int to_int(float a) {
    return a > 2.1474835e9 ? 2147483647 : int(clamp(a, -2.1474836e9, 2.1474835e9));
}

void main() {
    float acc = 0.0;
    float v0 = u;
    float v1 = f1(v0, v0);
    uint tmp = atomicAdd(hits[min(uint(0), uint(hits.length() - 1))], 1u);
    float tmp_2;
    if (tmp > 1u) {
        tmp_2 = imageLoad(img, ivec2(0)).x;
    } else {
        uint tmp_3 = atomicAdd(counter, 1u);
        tmp_2 = float(tmp_3);
    }
    if (tmp_2 > 2.0) {
        v0 = v0;
    } else if (ro[min(uint(n), uint(ro.length() - 1))] > 0.5) {
        v1 += float(ivec3(gl_WorkGroupID).x);
    } else {
        uint tmp_3 = atomicAdd(counter, 1u);
        acc += f1(float(tmp_3), tile);
    }
    uint tmp_3 = atomicAdd(counter, 1u);
    v0 = float(tmp_3);
    int tmp_4 = to_int(ro[min(uint(n), uint(ro.length() - 1))]);
    if (tmp_4 == 0) {
        if (v1 > 0.25) {
            v1 = 1.0;
            acc += f1(rw[min(uint(0), uint(rw.length() - 1))], float(n));
        } else {
            bool tmp_5;
            if (float(ivec3(gl_LocalInvocationID).x) < 1.0) {
                tmp_5 = f1(float(ivec3(gl_LocalInvocationID).x) -
                           ro[min(uint(n), uint(ro.length() - 1))],
                           rw[min(uint(0), uint(rw.length() - 1))]) > 1.0;
            } else {
                tmp_5 = false;
            }
            if (tmp_5) {
                acc += f1(v1, v0);
            }
        }
        acc += f1(v1, 0.5);
    } else if (tmp_4 == 1) {
        groupMemoryBarrier();
        barrier();
    } else {
        v0 = v1 + v1 - v0;
    }
    rw[min(uint(1), uint(rw.length() - 1))] = acc + v0;
}

//// r1-0273-s

#version 460
#extension GL_EXT_null_initializer : require

layout(local_size_x = 64, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float u;
    layout(offset = 4) int n;
};

layout(set = 0, binding = 1, std430) coherent buffer RwBuffer {
    float rw[];
};

layout(set = 0, binding = 2) uniform sampler2D tex;
shared uint counter = {};

int to_int(float a) {
    return a > 2.1474835e9 ? 2147483647 : int(clamp(a, -2.1474836e9, 2.1474835e9));
}

float f1(float a, float b) {
    b += 2.0;
    return 0.5;
}

void main() {
    float acc = 0.0;
    float v0 = u;
    float v1 = v0;
    int tmp = to_int(v1);
    if (tmp == 0) {
        groupMemoryBarrier();
        barrier();
    } else if (tmp == 1) {
        groupMemoryBarrier();
        barrier();
    } else {
        v0 = 0.25;
        uint tmp_2 = atomicAdd(counter, 1u);
        acc += f1(float(tmp_2), v0);
        if (rw[min(uint(0), uint(rw.length() - 1))] > 0.5) {
            if (v1 > 0.5) {
                v1 *= texelFetch(tex, ivec2(n, 0), 0).x;
            } else {
                v1 = v0;
            }
        }
    }
    v0 = v0;
    rw[min(uint(1), uint(rw.length() - 1))] = acc + v1;
}

//// r1-0298-s

#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float u;
    layout(offset = 4) int n;
};

layout(set = 0, binding = 1, std430) readonly buffer RoBuffer {
    float ro[];
};

layout(set = 0, binding = 2) uniform sampler2D tex;

int to_int(float a) {
    return a > 2.1474835e9 ? 2147483647 : int(clamp(a, -2.1474836e9, 2.1474835e9));
}

void main() {
    float acc = 0.0;
    float v0 = u;
    float v1 = v0;
    v0 = ro[min(uint(n), uint(ro.length() - 1))];
    int tmp = to_int(v1);
    if (tmp == 0) {
        v0 = v0;
        acc += fwidthFine(uv.y);
    } else if (tmp == 1) {
        v0 = textureLod(tex, uv, 0.0).x;
        v0 = 2.0;
        v0 = v0;
    } else {
        v0 = float(textureSize(tex, 0).x);
    }
    float tmp_2;
    if (uv.x > 0.5) {
        tmp_2 = 2.0;
    } else {
        tmp_2 = v0;
    }
    v1 += tmp_2;
    out_color = vec4(acc + v1);
}

//// r1-0323-s

#version 460
#extension GL_EXT_null_initializer : require

layout(local_size_x = 64, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float u;
    layout(offset = 4) int n;
};

layout(set = 0, binding = 1, std430) coherent buffer RwBuffer {
    float rw[];
};

layout(set = 0, binding = 2, rgba8) readonly uniform image2D img;
shared float tile = {};
shared uint counter = {};

float f1(float a) {
    if (a < 2.0) {
        return a;
    }
    return a;
}

int to_int(float a) {
    return a > 2.1474835e9 ? 2147483647 : int(clamp(a, -2.1474836e9, 2.1474835e9));
}

float f2(float a, int n_2) {
    groupMemoryBarrier();
    barrier();
    return float(n_2);
}

float f3(float a, float b, float u_2, int n_2) {
    float acc = 0.0;
    int tmp = to_int(u_2);
    for (int i1 = 0; i1 < tmp; i1++) {
        if (u_2 > 0.5) {
            float tmp_2 = f2(u_2 + a, n_2);
            acc += tmp_2;
        } else {
            a = 0.25;
            a += float(n_2) + float(i1) + b;
            a += float(n_2);
        }
        groupMemoryBarrier();
        barrier();
    }
    return 1.0;
}

void main() {
    float acc = 0.0;
    float v0 = 0.0;
    float v1 = float(ivec3(gl_NumWorkGroups).y);
    groupMemoryBarrier();
    barrier();
    float tmp = tile;
    groupMemoryBarrier();
    barrier();
    if (tmp > 0.5) {
        acc += f1(v0);
    } else {
        groupMemoryBarrier();
        barrier();
        if (!(imageLoad(img, ivec2(ivec3(gl_GlobalInvocationID).x, 0)).x > 0.5)) {
            v1 = float(ivec3(gl_NumWorkGroups).y);
            v1 += v0;
        }
    }
    v0 += f1(v1);
    uint tmp_2 = atomicAdd(counter, 1u);
    v0 = f3(v0 * float(tmp_2), v0, u, n);
    groupMemoryBarrier();
    barrier();
    rw[min(uint(1), uint(rw.length() - 1))] = acc + v1;
}

//// r1-0373-s

#version 460
#extension GL_EXT_demote_to_helper_invocation : require

layout(location = 0) in vec2 uv;
layout(location = 1) flat in float tint;
layout(location = 0) out vec4 out_color;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    layout(offset = 0) float u;
    layout(offset = 4) int n;
};

layout(set = 0, binding = 1, std430) buffer HitsBuffer {
    uint hits[];
};

layout(set = 0, binding = 2) uniform sampler2D tex;

int to_int(float a) {
    return a > 2.1474835e9 ? 2147483647 : int(clamp(a, -2.1474836e9, 2.1474835e9));
}

void main() {
    float acc = 0.0;
    float v0 = u;
    float v1 = 1.0;
    v1 += float(n);
    int tmp = to_int(v1);
    if (tmp == 0) {
        uint tmp_2 = atomicAdd(hits[min(uint(0), uint(hits.length() - 1))], 1u);
        int tmp_3 = int(tmp_2);
        int i1 = 0;
        while (true) {
            bool tmp_4 = helperInvocationEXT();
            if (i1 >= tmp_3 || tmp_4) {
                break;
            }
            uint tmp_5 = atomicAdd(hits[min(uint(0), uint(hits.length() - 1))], 1u);
            if (tmp_5 > 1u) {
                v1 = v1;
            }
            i1++;
        }
        acc += dFdyCoarse(uv.x);
        for (int i1_2 = 0; i1_2 < 4; i1_2++) {
            v1 = v0;
            if (tint > 0.5) {
                break;
            }
        }
    } else if (tmp == 1) {
        if (float(textureSize(tex, 0).x) > 0.5) {
            v1 += v0;
        }
    } else {
        v1 += 0.5;
    }
    if (!(v1 * v1 * v0 < 0.25)) {
        v1 += v1;
        v0 = 0.5;
    }
    out_color = vec4(acc + v1);
}

