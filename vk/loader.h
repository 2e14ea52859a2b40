// The two things that are asked of volk.
#ifndef GPU_LOADER_H
#define GPU_LOADER_H

#include <volk.h>

// Null if Vulkan is not installed.
PFN_vkGetInstanceProcAddr gpu_find_loader(void);
void gpu_load_device_table(PFN_vkGetDeviceProcAddr find, VkDevice device,
                           struct VolkDeviceTable *table);

#endif
