// Whole files, for C. Call these with interrupts deferred.
#ifndef CLSL_HOST_FILES_H
#define CLSL_HOST_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// These two give an errno, or 0.

// Refuses a file of `limit` bytes or more. The caller frees `bytes`, even after a failure.
int host_read_whole(const char *path, size_t limit, uint8_t **bytes, size_t *size);

// A reader finds all of the old file or all of the new one, unless replacing it would lose its
// other names or its owner. Then, like a stream, it is written in place.
int host_write_whole(const char *path, const void *bytes, size_t size);

// A stream is a device, a pipe, or a descriptor of this process, such as /dev/stdout.
bool host_is_stream(const char *path);
// A new descriptor that writes to it, or -1 and errno.
int host_open_stream(const char *path);

#endif
