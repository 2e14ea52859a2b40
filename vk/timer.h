// Times stretches of a command buffer on the device. A timer is counted, and used by one thread.
#ifndef GPU_TIMER_H
#define GPU_TIMER_H

#include "gpu.h"

typedef struct gpu_timer gpu_timer;

bool gpu_has_timers(const gpu_device *device);
gpu_timer *gpu_timer_create(gpu_device *device, uint32_t stretches, gpu_error *error);

// Begins stretch `index` and ends the one before. Mark each in turn, from 0 to one past the last.
void gpu_timer_mark(gpu_timer *timer, gpu_command_buffer *commands, uint32_t index);

// Once the commands have run.
bool gpu_timer_read(gpu_timer *timer, uint32_t index, double *seconds, gpu_error *error);

#endif
