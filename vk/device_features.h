// The features that clsl asks of a device, and those that an application says it has asked for.
#ifndef GPU_DEVICE_FEATURES_H
#define GPU_DEVICE_FEATURES_H

#include "guest.h"
#include "instance.h"

void gpu_want_features(const gpu_instance *instance, VkPhysicalDevice physical,
                       gpu_features *wanted);

// `features` comes as they are wanted, and `enabled` is as gpu_host says.
bool gpu_read_host_features(const void *enabled, gpu_features *features, gpu_error *error);

#endif
