// Writes PNG files, and the zlib streams that they are made of.
#ifndef GPU_PNG_H
#define GPU_PNG_H

#include <stddef.h>
#include <stdint.h>

// Each gives `size` bytes for the caller to free, or null if there is no memory.

// A pixel is a byte for each of its 3 or 4 channels. There is at least one, and at most 1 GiB.
void *gpu_png_encode(const uint8_t *pixels, uint32_t width, uint32_t height, uint32_t channels,
                     size_t *size);
void *gpu_zlib_compress(const void *bytes, size_t count, size_t *size);

#endif
