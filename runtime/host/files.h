// Whole files, for C. Each function gives an errno, or 0. Call them with interrupts deferred.
#ifndef CLSL_HOST_FILES_H
#define CLSL_HOST_FILES_H

#include <stddef.h>
#include <stdint.h>

// Refuses a file of `limit` bytes or more. The caller frees `bytes`, even after a failure.
int host_read_whole(const char *path, size_t limit, uint8_t **bytes, size_t *size);

// A reader finds all of the old file or all of the new one.
int host_write_whole(const char *path, const void *bytes, size_t size);

#endif
