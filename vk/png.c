// Each row is stored as its difference from a prediction, and libdeflate compresses the whole. The
// loops over a row are plain enough for the compiler to vectorise.
#include "png.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

// The next takes twice as long over a smooth picture, for a file that is 6% smaller.
enum { COMPRESSION_LEVEL = 6 };

// As PNG numbers them.
typedef enum row_filter {
    FILTER_NONE,
    FILTER_LEFT,
    FILTER_UP,
    FILTER_AVERAGE,
    FILTER_PAETH
} row_filter;

void *gpu_zlib_compress(const void *bytes, size_t count, size_t *size) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    if (!compressor)
        return NULL;
    size_t room = libdeflate_zlib_compress_bound(compressor, count);
    void *stream = malloc(room);
    if (stream)
        *size = libdeflate_zlib_compress(compressor, bytes, count, stream, room);
    libdeflate_free_compressor(compressor);
    return stream;
}

// In 16 bits, so that a vector holds twice as many.
static int16_t magnitude(int16_t value) {
    return (int16_t)(value < 0 ? -value : value);
}

// The neighbour that is nearest to the plane through all three.
static uint8_t paeth(uint8_t left, uint8_t up, uint8_t corner) {
    int16_t to_left = magnitude((int16_t)(up - corner));
    int16_t to_up = magnitude((int16_t)(left - corner));
    int16_t to_corner = magnitude((int16_t)(left + up - 2 * corner));
    uint8_t other = to_up <= to_corner ? up : corner;
    int16_t to_other = (int16_t)(to_up <= to_corner ? to_up : to_corner);
    return to_left <= to_other ? left : other;
}

// Both rows have a pixel of zeros before their start.
static void apply_filter(row_filter filter, const uint8_t *restrict row,
                         const uint8_t *restrict above, size_t size, size_t channels,
                         uint8_t *restrict out) {
    const uint8_t *left = row - channels, *corner = above - channels;
    switch (filter) {
    case FILTER_NONE: memcpy(out, row, size); break;
    case FILTER_LEFT:
        for (size_t i = 0; i < size; i++)
            out[i] = (uint8_t)(row[i] - left[i]);
        break;
    case FILTER_UP:
        for (size_t i = 0; i < size; i++)
            out[i] = (uint8_t)(row[i] - above[i]);
        break;
    case FILTER_AVERAGE:
        for (size_t i = 0; i < size; i++)
            out[i] = (uint8_t)(row[i] - (left[i] + above[i]) / 2);
        break;
    case FILTER_PAETH:
        for (size_t i = 0; i < size; i++)
            out[i] = (uint8_t)(row[i] - paeth(left[i], above[i], corner[i]));
        break;
    }
}

// The smaller the differences, the better they are likely to compress.
static uint32_t cost_of(const uint8_t *differences, size_t size) {
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += (uint32_t)abs((differences[i] ^ 0x80) - 0x80);
    return sum;
}

// Writes the number of the best filter, and then the differences.
static void filter_row(const uint8_t *row, const uint8_t *above, size_t size, size_t channels,
                       uint8_t *out) {
    uint32_t least = UINT32_MAX;
    for (row_filter filter = FILTER_NONE; filter <= FILTER_PAETH; filter++) {
        apply_filter(filter, row, above, size, channels, out + 1);
        uint32_t cost = cost_of(out + 1, size);
        if (cost < least) {
            least = cost;
            out[0] = (uint8_t)filter;
        }
    }
    if (out[0] != FILTER_PAETH)
        apply_filter(out[0], row, above, size, channels, out + 1);
}

static void *compress_rows(const uint8_t *pixels, size_t width, size_t height, size_t channels,
                           size_t *size) {
    size_t row_size = width * channels, padded_size = channels + row_size;
    uint8_t *filtered = malloc((1 + row_size) * height);
    uint8_t *two_rows = calloc(2, padded_size);
    void *stream = NULL;
    if (filtered && two_rows) {
        for (size_t y = 0; y < height; y++) {
            uint8_t *row = two_rows + y % 2 * padded_size + channels;
            const uint8_t *above = two_rows + (y + 1) % 2 * padded_size + channels;
            memcpy(row, pixels + y * row_size, row_size);
            filter_row(row, above, row_size, channels, filtered + y * (1 + row_size));
        }
        stream = gpu_zlib_compress(filtered, (1 + row_size) * height, size);
    }
    free(two_rows);
    free(filtered);
    return stream;
}

// Each of these gives the end of what it wrote.

static uint8_t *put_bytes(uint8_t *to, const void *bytes, size_t size) {
    memcpy(to, bytes, size);
    return to + size;
}

static uint8_t *put_word(uint8_t *to, uint32_t word) {
    return put_bytes(to, (uint8_t[]){word >> 24, word >> 16, word >> 8, word}, 4);
}

static uint8_t *put_chunk(uint8_t *to, const char *type, const void *data, size_t size) {
    uint8_t *checked = put_word(to, (uint32_t)size);
    uint8_t *end = put_bytes(put_bytes(checked, type, 4), data, size);
    return put_word(end, libdeflate_crc32(0, checked, (size_t)(end - checked)));
}

void *gpu_png_encode(const uint8_t *pixels, uint32_t width, uint32_t height, uint32_t channels,
                     size_t *size) {
    enum { CHUNK_FRAMES_SIZE = 3 * 12, BIT_DEPTH = 8, TRUE_COLOUR = 2, WITH_ALPHA = 4 };
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    uint8_t header[13] = {[8] = BIT_DEPTH, TRUE_COLOUR | (channels == 4 ? WITH_ALPHA : 0)};
    put_word(put_word(header, width), height);

    size_t stream_size = 0;
    void *stream = compress_rows(pixels, width, height, channels, &stream_size);
    *size = sizeof signature + CHUNK_FRAMES_SIZE + sizeof header + stream_size;
    uint8_t *file = stream ? malloc(*size) : NULL;
    if (file) {
        uint8_t *end = put_bytes(file, signature, sizeof signature);
        end = put_chunk(end, "IHDR", header, sizeof header);
        end = put_chunk(end, "IDAT", stream, stream_size);
        put_chunk(end, "IEND", "", 0);
    }
    free(stream);
    return file;
}
