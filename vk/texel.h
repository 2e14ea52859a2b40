// Texels in host memory: single ones, and the image files that hold them. Needs no device.
#ifndef GPU_TEXEL_H
#define GPU_TEXEL_H

#include "enums.h"
#include "gpu.h"

enum { GPU_MAX_IMAGE_SIDE = 16384, GPU_MAX_IMAGE_BYTES = 1 << 30 };

// Neither takes a compressed format, or converts colours: an sRGB texel is its bytes over 255.
// Values that a format cannot hold are clamped, and channels that it lacks read as in a shader.
void gpu_texel_store(clsl_format format, void *texel, const double rgba[4]);
void gpu_texel_load(clsl_format format, const void *texel, double rgba[4]);

typedef struct gpu_image {
    uint32_t width, height;
    clsl_format format;
    void *texels;
} gpu_image;

// Decodes a PNG, JPEG or HDR file: to RGBA8 or SRGBA8, or to RGBA32F if it has more than 8 bits.
// It is turned as its EXIF data says.
// Messages say what is wrong and leave naming the file to the caller.
bool gpu_image_decode(const void *file, size_t size, bool srgb, gpu_image *image, gpu_error *error);
void gpu_image_free(gpu_image *image);

// A raw file is a byte for each channel, and no header.
typedef enum gpu_file_type { GPU_FILE_PNG, GPU_FILE_HDR, GPU_FILE_RAW } gpu_file_type;

// What the image's alpha is. A file's is straight, or absent.
typedef enum gpu_alpha { GPU_ALPHA_STRAIGHT, GPU_ALPHA_PREMULTIPLIED, GPU_ALPHA_NONE } gpu_alpha;

// Returns a file's `size` bytes, for the caller to free.
void *gpu_image_encode(const gpu_image *image, gpu_file_type type, gpu_alpha alpha, size_t *size,
                       gpu_error *error);

#endif
