// Decodes and encodes image files, in memory. stb believes what a file claims, so the claims are
// checked first.
#include "image_file.h"

#include "error.h"
#include "png.h"
#include "texel.h"
#include "texture.h"

#include <libexif/exif-data.h>
#include <limits.h>
#include <math.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

// A picture of more than the first must have a file that is at least its size over the second.
enum { TRUSTED_BYTES = 256 << 20, MOST_COMPRESSION = 256 };

// stb would go on inflating a PNG long after it had all its pixels.
static _Thread_local size_t growth_limit;

void *gpu_image_grow(void *memory, size_t size) {
    return size <= growth_limit ? realloc(memory, size) : NULL;
}

static float srgb_to_linear(float value) {
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

static float linear_to_srgb(float value) {
    return value <= 0.0031308F ? value * 12.92F : 1.055F * powf(value, 1 / 2.4F) - 0.055F;
}

// No format holds 16-bit sRGB, so that is made linear here.
static float *load_16_bits(const stbi_uc *file, int size, bool srgb) {
    int width = 0;
    int height = 0;
    stbi_us *samples = stbi_load_16_from_memory(file, size, &width, &height, &(int){0}, 4);
    size_t count = (size_t)width * (size_t)height * 4;
    float *texels = samples ? malloc(count * sizeof *texels) : NULL;
    for (size_t i = 0; texels && i < count; i++) {
        float value = (float)samples[i] / UINT16_MAX;
        texels[i] = srgb && i % 4 != 3 ? srgb_to_linear(value) : value;
    }
    stbi_image_free(samples);
    return texels;
}

static uint64_t size_of(const gpu_image *image) {
    return (uint64_t)image->width * image->height * gpu_format(image->format)->size;
}

static bool check_size(const gpu_image *image, gpu_error *error) {
    if (image->width == 0 || image->height == 0)
        return GPU_FAIL(error, GPU_INVALID, "it has no pixels");
    return (image->width <= GPU_MAX_IMAGE_SIDE && image->height <= GPU_MAX_IMAGE_SIDE &&
            size_of(image) <= GPU_MAX_IMAGE_BYTES) ||
           GPU_FAIL(error, GPU_INVALID,
                    "it is %u by %u pixels, and the limits are %d a side and %d MiB in all",
                    image->width, image->height, GPU_MAX_IMAGE_SIDE, GPU_MAX_IMAGE_BYTES >> 20);
}

// Where the next row starts, or past `size` if this one is not whole and run-length encoded.
static size_t skip_hdr_row(const uint8_t *file, size_t size, size_t at, uint32_t width) {
    if (at + 4 > size || file[at] != 2 || file[at + 1] != 2 || file[at + 2] >= 128)
        return size + 1;
    at += 4;
    for (uint32_t values = 0; values < 4 * width;) {
        if (at >= size || file[at] == 0)
            return size + 1;
        bool is_run = file[at] > 128;
        values += is_run ? file[at] - 128U : file[at];
        at += is_run ? 2 : 1U + file[at];
    }
    return at;
}

// stb never returns from an HDR file that ends within a row.
static bool is_whole_hdr(const uint8_t *file, size_t size, const gpu_image *image) {
    const uint8_t *blank = memmem(file, size, "\n\n", 2);
    const uint8_t *end = blank ? memchr(blank + 2, '\n', size - (size_t)(blank + 2 - file)) : NULL;
    if (!end)
        return false;
    size_t at = (size_t)(end + 1 - file);
    if (image->width < 8 ||
        (at + 3 <= size && (file[at] != 2 || file[at + 1] != 2 || file[at + 2] >= 128)))
        return size - at >= (size_t)4 * image->width * image->height;
    for (uint32_t row = 0; row < image->height; row++)
        at = skip_hdr_row(file, size, at, image->width);
    return at <= size;
}

// stb would decode zeros in place of the rest. The end marker cannot occur within a scan.
static bool is_cut_jpeg(const uint8_t *file, size_t size) {
    size_t at = 2;
    if (file[0] != 0xFF)
        return false;
    while (at + 4 <= size && file[at] == 0xFF && file[at + 1] != 0xDA) // up to the first scan
        at += file[at + 1] == 0xFF ? 1 : 2U + ((uint32_t)file[at + 2] << 8 | file[at + 3]);
    return at >= size || !memmem(file + at, size - at, "\xFF\xD9", 2);
}

static bool check_claims(const uint8_t *file, size_t size, bool hdr, const gpu_image *image,
                         gpu_error *error) {
    if (!check_size(image, error))
        return false;
    if (hdr ? !is_whole_hdr(file, size, image) : is_cut_jpeg(file, size))
        return GPU_FAIL(error, GPU_INVALID, "it is damaged or cut short");
    return size_of(image) <= TRUSTED_BYTES || size_of(image) / MOST_COMPRESSION <= size ||
           GPU_FAIL(error, GPU_INVALID,
                    "its %zu bytes claim to be %u by %u pixels, and past %d MiB the limit on "
                    "compression is %d to 1",
                    size, image->width, image->height, TRUSTED_BYTES >> 20, MOST_COMPRESSION);
}

// EXIF's number for how a camera stored the picture, from 1, which is upright, to 8.
static unsigned find_orientation(const uint8_t *file, int size) {
    ExifData *exif = exif_data_new_from_data(file, (unsigned)size);
    if (!exif)
        return 1;
    const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    unsigned orientation = entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2
                               ? exif_get_short(entry->data, exif_data_get_byte_order(exif))
                               : 1;
    exif_data_unref(exif);
    return orientation;
}

static bool turn_upright(gpu_image *image, unsigned orientation, gpu_error *error) {
    // The flips are of the stored picture.
    static const struct {
        bool transposed, flip_x, flip_y;
    } turns[] = {[2] = {0, 1, 0}, {0, 1, 1}, {0, 0, 1}, {1, 0, 0}, {1, 0, 1}, {1, 1, 1}, {1, 1, 0}};
    if (orientation < 2 || orientation >= sizeof turns / sizeof *turns)
        return true;
    gpu_image stored = *image;
    bool transposed = turns[orientation].transposed;
    image->width = transposed ? stored.height : stored.width;
    image->height = transposed ? stored.width : stored.height;
    image->texels = gpu_allocate(size_of(image), error);
    size_t size = gpu_format(image->format)->size;
    for (size_t row = 0; image->texels && row < stored.height; row++)
        for (size_t column = 0; column < stored.width; column++) {
            size_t x = turns[orientation].flip_x ? stored.width - 1 - column : column;
            size_t y = turns[orientation].flip_y ? stored.height - 1 - row : row;
            size_t index = transposed ? x * image->width + y : y * image->width + x;
            memcpy((uint8_t *)image->texels + index * size,
                   (const uint8_t *)stored.texels + (row * stored.width + column) * size, size);
        }
    gpu_image_free(&stored);
    return image->texels != NULL;
}

bool gpu_image_decode(const void *file, size_t file_size, bool srgb, gpu_image *image,
                      gpu_error *error) {
    int size = file_size < INT_MAX ? (int)file_size : INT_MAX;
    int width = 0;
    int height = 0;
    int channels = 0;
    if (!stbi_info_from_memory(file, size, &width, &height, &channels))
        return GPU_FAIL(error, GPU_INVALID,
                        "it is not a PNG, JPEG or HDR image within the limit of %d pixels a side",
                        GPU_MAX_IMAGE_SIDE);
    bool hdr = stbi_is_hdr_from_memory(file, size);
    bool deep = stbi_is_16_bit_from_memory(file, size);
    clsl_format bytes = srgb ? CLSL_FORMAT_SRGBA8 : CLSL_FORMAT_RGBA8;
    *image = (gpu_image){.width = (uint32_t)width,
                         .height = (uint32_t)height,
                         .format = hdr || deep ? CLSL_FORMAT_RGBA32F : bytes};
    if (!check_claims(file, (size_t)size, hdr, image, error))
        return false;
    growth_limit = 3 * (size_of(image) + file_size) + (1 << 20);
    if (hdr)
        image->texels = stbi_loadf_from_memory(file, size, &width, &height, &channels, 4);
    else if (deep)
        image->texels = load_16_bits(file, size, srgb);
    else
        image->texels = stbi_load_from_memory(file, size, &width, &height, &channels, 4);
    if (!image->texels)
        return GPU_FAIL(error, GPU_INVALID, "it is damaged or cut short (%s)",
                        stbi_failure_reason());
    return turn_upright(image, find_orientation(file, size), error);
}

void gpu_image_free(gpu_image *image) {
    free(image->texels);
    image->texels = NULL;
}

typedef struct sink {
    uint8_t *bytes;
    size_t size, capacity;
    bool failed;
} sink;

static void append(void *context, void *bytes, int size) {
    sink *file = context;
    size_t needed = file->size + (size_t)size;
    if (needed > file->capacity) {
        uint8_t *larger = realloc(file->bytes, 2 * needed);
        if (!larger) {
            file->failed = true;
            return;
        }
        file->bytes = larger;
        file->capacity = 2 * needed;
    }
    memcpy(file->bytes + file->size, bytes, (size_t)size);
    file->size = needed;
}

static double unmultiply(double value, double alpha, bool srgb) {
    if (!(alpha > 0 && alpha < 1))
        return value;
    return srgb ? linear_to_srgb(srgb_to_linear((float)value) / (float)alpha) : value / alpha;
}

static bool has_rgba_bytes(clsl_format format) {
    return format == CLSL_FORMAT_RGBA8 || format == CLSL_FORMAT_SRGBA8;
}

// An HDR file holds nothing negative or infinite.
static void convert_texel(clsl_format from_format, const void *from, clsl_format to_format,
                          void *to, gpu_alpha alpha) {
    double rgba[4];
    gpu_texel_load(from_format, from, rgba);
    for (int c = 0; alpha == GPU_ALPHA_PREMULTIPLIED && c < 3; c++)
        rgba[c] = unmultiply(rgba[c], rgba[3], from_format == CLSL_FORMAT_SRGBA8);
    for (int c = 0; c < 4; c++)
        rgba[c] = rgba[c] > 1e38 ? 1e38 : rgba[c] > 0 ? rgba[c] : 0;
    gpu_texel_store(to_format, to, rgba);
}

static uint32_t channels_for(gpu_alpha alpha) {
    return alpha == GPU_ALPHA_NONE ? 3 : 4;
}

// An alpha that is not wanted is overwritten by the next texel.
static void convert(const gpu_image *image, gpu_image *plain, gpu_alpha alpha) {
    size_t from_size = gpu_format(image->format)->size;
    size_t to_size = gpu_format(plain->format)->size / 4 * (size_t)channels_for(alpha);
    bool are_alike = has_rgba_bytes(image->format) && has_rgba_bytes(plain->format);
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const uint8_t *from = (const uint8_t *)image->texels + i * from_size;
        uint8_t *to = (uint8_t *)plain->texels + i * to_size;
        if (are_alike && (alpha != GPU_ALPHA_PREMULTIPLIED || from[3] == 0 || from[3] == UINT8_MAX))
            memcpy(to, from, 4);
        else
            convert_texel(image->format, from, plain->format, to, alpha);
    }
}

static void *encode_hdr(const gpu_image *plain, uint32_t channels, size_t *size) {
    sink file = {0};
    bool written = stbi_write_hdr_to_func(append, &file, (int)plain->width, (int)plain->height,
                                          (int)channels, plain->texels);
    *size = file.size;
    if (written && !file.failed)
        return file.bytes;
    free(file.bytes);
    return NULL;
}

void *gpu_image_encode(const gpu_image *image, gpu_file_type type, gpu_alpha alpha, size_t *size,
                       gpu_error *error) {
    gpu_image plain = *image;
    plain.format = type == GPU_FILE_HDR ? CLSL_FORMAT_RGBA32F : CLSL_FORMAT_RGBA8;
    if (!check_size(&plain, error))
        return NULL;
    plain.texels = gpu_allocate(size_of(&plain), error);
    if (!plain.texels)
        return NULL;
    convert(image, &plain, alpha);
    uint32_t channels = channels_for(alpha);
    if (type == GPU_FILE_RAW) {
        *size = size_of(&plain) / 4 * channels;
        return plain.texels;
    }
    void *file = type == GPU_FILE_HDR
                     ? encode_hdr(&plain, channels, size)
                     : gpu_png_encode(plain.texels, plain.width, plain.height, channels, size);
    gpu_image_free(&plain);
    if (!file)
        gpu_set_error(error, GPU_OUT_OF_MEMORY, "there is no memory to encode it");
    return file;
}
