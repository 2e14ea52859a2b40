// Decodes and encodes image files, in memory, through stb.
#include "internal.h"

#include <limits.h>
#include <math.h>
#include <stb_image.h>
#include <stb_image_write.h>

static float srgb_to_linear(float value) {
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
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

static bool check_size(const gpu_image *image, gpu_error *error) {
    uint64_t bytes = (uint64_t)image->width * image->height * gpu_format(image->format)->size;
    if (image->width == 0 || image->height == 0)
        return GPU_FAIL(error, GPU_INVALID, "it has no pixels");
    return (image->width <= GPU_MAX_IMAGE_SIDE && image->height <= GPU_MAX_IMAGE_SIDE &&
            bytes <= GPU_MAX_IMAGE_BYTES) ||
           GPU_FAIL(error, GPU_INVALID,
                    "it is %u by %u pixels, and the limits are %d a side and %d MiB in all",
                    image->width, image->height, GPU_MAX_IMAGE_SIDE, GPU_MAX_IMAGE_BYTES >> 20);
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
    if (!check_size(image, error))
        return false;
    if (hdr)
        image->texels = stbi_loadf_from_memory(file, size, &width, &height, &channels, 4);
    else if (deep)
        image->texels = load_16_bits(file, size, srgb);
    else
        image->texels = stbi_load_from_memory(file, size, &width, &height, &channels, 4);
    return image->texels ||
           GPU_FAIL(error, GPU_INVALID, "it is damaged or cut short (%s)", stbi_failure_reason());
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

// An HDR file holds nothing negative or infinite.
static void convert(const gpu_image *from, gpu_image *to) {
    size_t from_size = gpu_format(from->format)->size;
    size_t to_size = gpu_format(to->format)->size;
    for (size_t i = 0; i < (size_t)from->width * from->height; i++) {
        double rgba[4];
        gpu_texel_load(from->format, (const uint8_t *)from->texels + i * from_size, rgba);
        for (int c = 0; c < 4; c++)
            rgba[c] = fmin(fmax(rgba[c], 0), 1e38);
        gpu_texel_store(to->format, (uint8_t *)to->texels + i * to_size, rgba);
    }
}

void *gpu_image_encode(const gpu_image *image, gpu_file_type type, size_t *size, gpu_error *error) {
    gpu_image plain = *image;
    plain.format = type == GPU_FILE_HDR ? CLSL_FORMAT_RGBA32F : CLSL_FORMAT_RGBA8;
    if (!check_size(&plain, error))
        return NULL;
    plain.texels =
        gpu_allocate((size_t)plain.width * plain.height * gpu_format(plain.format)->size, error);
    if (!plain.texels)
        return NULL;
    convert(image, &plain);
    sink file = {0};
    int width = (int)plain.width;
    int height = (int)plain.height;
    bool written = type == GPU_FILE_HDR
                       ? stbi_write_hdr_to_func(append, &file, width, height, 4, plain.texels)
                       : stbi_write_png_to_func(append, &file, width, height, 4, plain.texels, 0);
    gpu_image_free(&plain);
    *size = file.size;
    if (written && !file.failed)
        return file.bytes;
    free(file.bytes);
    gpu_set_error(error, GPU_OUT_OF_MEMORY, "there is no memory to encode it");
    return NULL;
}
