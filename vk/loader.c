// volk, kept to this file. Its variables are named like Vulkan's functions, so they are renamed:
// hiding them would not stop a static link from giving them to an application in place of those.
#include "volk_names.h"

#ifndef __clang_analyzer__ // its code is not ours to check
#define VOLK_IMPLEMENTATION
#endif
#include <volk.h>

#include "loader.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

PFN_vkGetInstanceProcAddr gpu_find_loader(void) {
    pthread_mutex_lock(&lock);
    if (!vkGetInstanceProcAddr)
        (void)volkInitialize();
    pthread_mutex_unlock(&lock);
    return vkGetInstanceProcAddr;
}

void gpu_load_device_table(PFN_vkGetDeviceProcAddr find, VkDevice device,
                           struct VolkDeviceTable *table) {
    pthread_mutex_lock(&lock);
    vkGetDeviceProcAddr = find;
    volkLoadDeviceTable(table, device);
    pthread_mutex_unlock(&lock);
}
