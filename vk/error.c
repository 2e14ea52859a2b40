// Turns failures into messages. Every VkResult passes through here, so this is also where a lost
// device is noticed and where tests inject faults and delays.
#include "error.h"

#include "common.h"
#include "device.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static atomic_uint fault_countdown;
static _Atomic VkResult fault_result;

static pthread_mutex_t hold_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t hold_ended = PTHREAD_COND_INITIALIZER;
static uint32_t builds_to_hold, holds_ended;
static atomic_uint held_builds;

static const struct {
    VkResult result;
    gpu_status status;
    const char *message;
} failures[] = {
    {VK_ERROR_OUT_OF_HOST_MEMORY, GPU_OUT_OF_MEMORY, "The Vulkan driver is out of memory"},
    {VK_ERROR_OUT_OF_DEVICE_MEMORY, GPU_OUT_OF_MEMORY, "The device is out of memory"},
    {VK_ERROR_TOO_MANY_OBJECTS, GPU_OUT_OF_MEMORY, "The device holds too many objects"},
    {VK_ERROR_MEMORY_MAP_FAILED, GPU_OUT_OF_MEMORY, "The device's memory could not be mapped"},
    {VK_ERROR_DEVICE_LOST, GPU_LOST,
     "The device was lost, perhaps to a shader that ran too long. Its textures and buffers are "
     "gone"},
    {VK_ERROR_INCOMPATIBLE_DRIVER, GPU_UNSUPPORTED,
     "No Vulkan driver was found. Install your GPU's, or mesa-vulkan-drivers to draw without one"},
    {VK_ERROR_INITIALIZATION_FAILED, GPU_UNSUPPORTED, "The Vulkan driver could not start"},
    {VK_ERROR_LAYER_NOT_PRESENT, GPU_UNSUPPORTED,
     "CLSL_VALIDATE is set, but the Vulkan validation layer is not installed"},
    {VK_ERROR_EXTENSION_NOT_PRESENT, GPU_UNSUPPORTED, "The Vulkan driver lacks an extension"},
    {VK_ERROR_FEATURE_NOT_PRESENT, GPU_UNSUPPORTED, "The device lacks a feature"},
    {VK_ERROR_FORMAT_NOT_SUPPORTED, GPU_UNSUPPORTED, "The device lacks this kind of texture"},
    {VK_ERROR_SURFACE_LOST_KHR, GPU_WINDOW_GONE, "The window can no longer be drawn in"},
};

void gpu_set_error(gpu_error *error, gpu_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error->status = status;
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void *gpu_allocate(size_t size, gpu_error *error) {
    void *memory = calloc(1, size ? size : 1);
    if (!memory)
        gpu_set_error(error, GPU_OUT_OF_MEMORY, "There is no memory for %zu more bytes.", size);
    return memory;
}

uint32_t gpu_inject_fault(uint32_t countdown, gpu_status status) {
    fault_result = status == GPU_LOST ? VK_ERROR_DEVICE_LOST : VK_ERROR_OUT_OF_HOST_MEMORY;
    return atomic_exchange(&fault_countdown, countdown);
}

bool gpu_fault_is_due(const gpu_device *device) {
    if (device && device->lost)
        return true;
    unsigned left = fault_countdown;
    while (left && !atomic_compare_exchange_weak(&fault_countdown, &left, left - 1))
        continue;
    return left == 1;
}

VkResult gpu_fault(const gpu_device *device) {
    return device && device->lost ? VK_ERROR_DEVICE_LOST : fault_result;
}

void gpu_hold_builds(uint32_t count) {
    pthread_mutex_lock(&hold_lock);
    builds_to_hold = count;
    if (count == 0) {
        holds_ended++;
        held_builds = 0;
        pthread_cond_broadcast(&hold_ended);
    }
    pthread_mutex_unlock(&hold_lock);
}

uint32_t gpu_held_build_count(void) {
    return held_builds;
}

void gpu_wait_while_held(void) {
    pthread_mutex_lock(&hold_lock);
    if (builds_to_hold > 0) {
        builds_to_hold--;
        held_builds++;
        for (uint32_t hold = holds_ended; hold == holds_ended;)
            pthread_cond_wait(&hold_ended, &hold_lock);
    }
    pthread_mutex_unlock(&hold_lock);
}

bool gpu_check(gpu_device *device, VkResult result, const char *function, gpu_error *error) {
    if (result >= VK_SUCCESS)
        return true;
    if (device && result == VK_ERROR_DEVICE_LOST)
        device->lost = true;
    for (uint32_t i = 0; i < COUNT_OF(failures); i++)
        if (failures[i].result == result)
            return GPU_FAIL(error, failures[i].status, "%s (%s).", failures[i].message, function);
    return GPU_FAIL(error, GPU_FAILED, "The Vulkan driver failed with code %d (%s).", result,
                    function);
}
