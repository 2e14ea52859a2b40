// Reporting failures, and the one way to call Vulkan.
#ifndef GPU_ERROR_H
#define GPU_ERROR_H

#include "gpu.h"
#include "loader.h"

// Whether the next call is to fail without being made, and with what.
bool gpu_fault_is_due(const gpu_device *device);
VkResult gpu_fault(const gpu_device *device);
void gpu_wait_while_held(void);
bool gpu_check(gpu_device *device, VkResult result, const char *function, gpu_error *error);

// Every Vulkan call that has a result goes through one of these. `device` may be null.
#define GPU_RESULT(device, call) (gpu_fault_is_due(device) ? gpu_fault(device) : (call))
#define GPU_CALL_IN(table, device, error, function, ...)                                           \
    gpu_check(device, GPU_RESULT(device, (table).function(__VA_ARGS__)), #function, error)
#define GPU_CALL(device, error, ...) GPU_CALL_IN((device)->vk, device, error, __VA_ARGS__)

// A failed call leaves its handle undefined; this leaves it null, which is safe to destroy.
#define GPU_CREATE(device, error, function, info, result)                                          \
    (GPU_CALL(device, error, function, (device)->handle, info, NULL, result) ||                    \
     (*(result) = VK_NULL_HANDLE, false))

#endif
