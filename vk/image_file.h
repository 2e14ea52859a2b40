// What stb's decoders call back.
#ifndef GPU_IMAGE_FILE_H
#define GPU_IMAGE_FILE_H

#include <stddef.h>

// stb's realloc.
void *gpu_image_grow(void *memory, size_t size);

#endif
