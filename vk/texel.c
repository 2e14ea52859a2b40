// Reads and writes single texels of each format.
#include "texel.h"

#include <math.h>
#include <string.h>

typedef union channel {
    uint8_t byte;
    uint16_t half;
    float single;
    int32_t integer;
    uint32_t natural;
} channel;

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7C00, HALF_NAN = 0x7E00, HALF_ONE_ULPS = 0x400 };

static double clamp(double value, double low, double high) {
    return isnan(value) ? 0 : value < low ? low : value > high ? high : value;
}

// A mantissa that rounds up carries into the exponent, and from the largest one into infinity.
static uint16_t to_half(double value) {
    if (isnan(value))
        return HALF_NAN;
    double magnitude = fmin(fabs(value), 0x1p16);
    int exponent = magnitude < 0x1p-14 ? -14 : ilogb(magnitude);
    long bits = (exponent + 14L) * HALF_ONE_ULPS + lrint(ldexp(magnitude, 10 - exponent));
    return (uint16_t)(bits | (signbit(value) ? HALF_SIGN : 0));
}

static double from_half(uint16_t half) {
    int exponent = (half & HALF_INFINITY) / HALF_ONE_ULPS;
    int mantissa = half % HALF_ONE_ULPS;
    double magnitude =
        exponent ? ldexp(mantissa + HALF_ONE_ULPS, exponent - 25) : ldexp(mantissa, -24);
    if ((half & HALF_INFINITY) == HALF_INFINITY)
        magnitude = mantissa ? NAN : INFINITY;
    return half & HALF_SIGN ? -magnitude : magnitude;
}

// Those of R11G11B10 are halves without a sign, and without their lowest bits.
static const struct { int shift, dropped_bits; } small_floats[] = {{0, 4}, {11, 4}, {22, 5}};

static uint32_t to_small_floats(const double rgb[3]) {
    uint32_t word = 0;
    for (size_t i = 0; i < 3; i++) {
        int dropped = small_floats[i].dropped_bits;
        uint32_t half = to_half(clamp(rgb[i], 0, from_half(HALF_INFINITY - (1 << dropped))));
        word |= ((half & ~HALF_SIGN) + (1U << (dropped - 1))) >> dropped << small_floats[i].shift;
    }
    return word;
}

static void from_small_floats(uint32_t word, double rgb[3]) {
    for (size_t i = 0; i < 3; i++)
        rgb[i] =
            from_half((word >> small_floats[i].shift << small_floats[i].dropped_bits) % HALF_SIGN);
}

// With a constant size, a copy is one instruction and no call.
static void copy_channel(void *to, const void *from, size_t size) {
    switch (size) {
    case 1: memcpy(to, from, 1); break;
    case 2: memcpy(to, from, 2); break;
    default: memcpy(to, from, 4); break;
    }
}

static channel encode(const gpu_format_info *format, size_t size, double value) {
    if (size == 1)
        return (channel){.byte = (uint8_t)lrint(clamp(value, 0, 1) * UINT8_MAX)};
    if (size == 2)
        return (channel){.half = to_half(value)};
    if (format->scalar == CLSL_INT)
        return (channel){.integer = (int32_t)clamp(value, INT32_MIN, INT32_MAX)};
    if (format->scalar == CLSL_UINT)
        return (channel){.natural = (uint32_t)clamp(value, 0, UINT32_MAX)};
    return (channel){.single = (float)(format->is_depth ? clamp(value, 0, 1) : value)};
}

static double decode(const gpu_format_info *format, size_t size, channel stored) {
    if (size == 1)
        return stored.byte / (double)UINT8_MAX;
    if (size == 2)
        return from_half(stored.half);
    if (format->scalar == CLSL_INT)
        return stored.integer;
    if (format->scalar == CLSL_UINT)
        return stored.natural;
    return stored.single;
}

void gpu_texel_store(clsl_format format, void *texel, const double rgba[4]) {
    if (format == CLSL_FORMAT_R11G11B10) {
        memcpy(texel, &(uint32_t){to_small_floats(rgba)}, sizeof(uint32_t));
        return;
    }
    const gpu_format_info *info = gpu_format(format);
    size_t size = info->size / info->channels;
    for (size_t i = 0; i < 4 && i < info->channels; i++) {
        channel stored = encode(info, size, rgba[i]);
        copy_channel((uint8_t *)texel + i * size, &stored, size);
    }
}

void gpu_texel_load(clsl_format format, const void *texel, double rgba[4]) {
    const gpu_format_info *info = gpu_format(format);
    size_t size = info->size / info->channels;
    rgba[1] = rgba[2] = 0;
    rgba[3] = 1;
    if (format == CLSL_FORMAT_R11G11B10) {
        uint32_t word;
        memcpy(&word, texel, sizeof word);
        from_small_floats(word, rgba);
        return;
    }
    for (size_t i = 0; i < info->channels; i++) {
        channel stored = {0};
        copy_channel(&stored, (const uint8_t *)texel + i * size, size);
        rgba[i] = decode(info, size, stored);
    }
}
