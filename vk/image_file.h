// What stb's decoders call back, and what its encoder lends.
#ifndef GPU_IMAGE_FILE_H
#define GPU_IMAGE_FILE_H

#include <stddef.h>

// stb's realloc.
void *gpu_image_grow(void *memory, size_t size);

// A zlib stream of at least one byte, for the caller to free, or null. stb's header leaves it out.
unsigned char *stbi_zlib_compress(unsigned char *bytes, int size, int *packed_size, int effort);

#endif
