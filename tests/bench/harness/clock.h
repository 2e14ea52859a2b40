// The device's own clock, read at two points of a batch.
#ifndef BENCH_CLOCK_H
#define BENCH_CLOCK_H

#include "vk/gpu.h"

bool clock_start(gpu_batch *batch, gpu_error *error);

// Also runs the batch.
bool clock_stop(gpu_batch *batch, double *seconds, gpu_error *error);

void record_copy(gpu_batch *batch, gpu_buffer *from, gpu_buffer *to);

#endif
