// Opens a device, or adopts an application's, and learns what it can do.
#include "device.h"

#include "choice.h"
#include "command_buffer.h"
#include "device_features.h"
#include "error.h"
#include "guest.h"
#include "instance.h"
#include "object.h"
#include "texture.h"

#include <stdio.h>
#include <stdlib.h>

static bool adopt_instance(gpu_instance *instance, VkInstance handle, VkPhysicalDevice physical,
                           gpu_error *error) {
    if (!handle || !physical)
        return GPU_FAIL(error, GPU_INVALID, "The instance or the physical device is null.");
    if (!gpu_instance_adopt(instance, handle, error))
        return false;
    VkPhysicalDeviceProperties properties;
    instance->vkGetPhysicalDeviceProperties(physical, &properties);
    return properties.apiVersion >= VK_API_VERSION_1_3 ||
           GPU_FAIL(error, GPU_UNSUPPORTED, "%s lacks Vulkan 1.3.", properties.deviceName);
}

bool gpu_wanted_features(VkInstance instance, VkPhysicalDevice physical_device,
                         gpu_features *features, gpu_error *error) {
    gpu_instance adopted = {0};
    if (!adopt_instance(&adopted, instance, physical_device, error))
        return false;
    gpu_want_features(&adopted, physical_device, features);
    return true;
}

static void inspect(gpu_device *device) {
    const gpu_instance *instance = &device->instance;
    device->properties11.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES;
    device->properties11.pNext = &device->properties13;
    device->properties13.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES;
    VkPhysicalDeviceProperties2 properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &device->properties11};
    instance->vkGetPhysicalDeviceProperties2(device->physical, &properties);
    device->properties = properties.properties;
    instance->vkGetPhysicalDeviceMemoryProperties(device->physical, &device->memory);
    gpu_want_features(instance, device->physical, &device->features);
    for (clsl_format format = 0; format < CLSL_FORMAT_COUNT; format++) {
        VkFormatProperties support;
        instance->vkGetPhysicalDeviceFormatProperties(device->physical, gpu_format(format)->vulkan,
                                                      &support);
        device->format_features[format] = support.optimalTilingFeatures;
    }
}

void gpu_lock_queue(gpu_device *device) {
    pthread_mutex_lock(&device->queue_lock);
    if (device->host.lock_queue)
        device->host.lock_queue(device->host.queue_data);
}

void gpu_unlock_queue(gpu_device *device) {
    if (device->host.unlock_queue)
        device->host.unlock_queue(device->host.queue_data);
    pthread_mutex_unlock(&device->queue_lock);
}

// For cleaning up's sake. A device that cannot even be waited for is as good as lost.
void gpu_wait_idle(gpu_device *device) {
    gpu_lock_queue(device);
    if (device->vk.vkQueueWaitIdle(device->queue) != VK_SUCCESS)
        device->lost = true;
    gpu_unlock_queue(device);
}

// Nothing is running: a command buffer holds a reference to its device.
static void destroy_device(void *object) {
    gpu_device *device = object;
    if (device->handle) {
        gpu_destroy_idle_command_buffers(device);
        gpu_destroy_samplers(device);
        for (uint32_t i = 0; i < GPU_KEPT_PSOS; i++)
            gpu_release(device->psos[i]);
    }
    if (!device->adopted) {
        if (device->handle)
            device->vk.vkDestroyDevice(device->handle, NULL);
        gpu_instance_destroy(&device->instance);
    }
    free(device->pipeline_cache.bytes);
    pthread_mutex_destroy(&device->queue_lock);
    pthread_mutex_destroy(&device->attachment_lock);
    pthread_mutex_destroy(&device->kept_lock);
    pthread_cond_destroy(&device->claim_ended);
}

static gpu_device *new_device(gpu_error *error) {
    gpu_device *device = gpu_object_create(sizeof *device, destroy_device, error);
    if (device) {
        pthread_mutex_init(&device->queue_lock, NULL);
        pthread_mutex_init(&device->attachment_lock, NULL);
        pthread_mutex_init(&device->kept_lock, NULL);
        pthread_cond_init(&device->claim_ended, NULL);
    }
    return device;
}

static bool pick_physical_device(gpu_device *device, const char *choice, gpu_error *error) {
    VkPhysicalDevice handles[GPU_MAX_DEVICES] = {0};
    gpu_device_list list;
    uint32_t index = 0;
    if (!gpu_find_devices(&device->instance, handles, &list, error) ||
        !gpu_choose_device(&list, choice, &index, error))
        return false;
    (void)snprintf(device->choice, sizeof device->choice, "%s", gpu_effective_choice(choice));
    device->physical = handles[index];
    gpu_find_queue_family(&device->instance, device->physical, &device->queue_family);
    inspect(device);
    return true;
}

static bool create_handle(gpu_device *device, gpu_error *error) {
    const char *swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    uint32_t extension_count = device->instance.has_surfaces ? 1 : 0;
    if (!gpu_find_extensions(&device->instance, device->physical, &swapchain, &extension_count,
                             error))
        return false;
    device->has_swapchains = extension_count > 0;
    const float priority = 1;
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = device->queue_family,
                                     .queueCount = 1,
                                     .pQueuePriorities = &priority};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &device->features.core,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = extension_count,
                               .ppEnabledExtensionNames = &swapchain};
    VkDevice handle = VK_NULL_HANDLE;
    if (!GPU_CALL_IN(device->instance, NULL, error, vkCreateDevice, device->physical, &info, NULL,
                     &handle))
        return false;
    device->handle = handle;
    gpu_load_device_table(device->instance.vkGetDeviceProcAddr, handle, &device->vk);
    device->vk.vkGetDeviceQueue(handle, device->queue_family, 0, &device->queue);
    return true;
}

gpu_device *gpu_device_open(const char *choice, gpu_error *error) {
    gpu_device *device = new_device(error);
    if (device && gpu_instance_create(&device->instance, error) &&
        pick_physical_device(device, choice, error) && create_handle(device, error))
        return device;
    gpu_release(device);
    return NULL;
}

gpu_device *gpu_device_adopt(const gpu_host *host, gpu_error *error) {
    if (!host->device || !host->queue) {
        gpu_set_error(error, GPU_INVALID, "The device or the queue is null.");
        return NULL;
    }
    gpu_device *device = new_device(error);
    if (!device)
        return NULL;
    device->adopted = true;
    if (!adopt_instance(&device->instance, host->instance, host->physical_device, error)) {
        gpu_release(device);
        return NULL;
    }
    device->host = *host;
    device->physical = host->physical_device;
    device->handle = host->device;
    device->queue = host->queue;
    device->queue_family = host->queue_family;
    inspect(device);
    gpu_load_device_table(device->instance.vkGetDeviceProcAddr, device->handle, &device->vk);
    device->trusts_host = host->features != NULL;
    if (gpu_read_host_features(host->features, &device->features, error))
        return device;
    gpu_release(device);
    return NULL;
}

const char *gpu_device_name(const gpu_device *device) {
    return device->properties.deviceName;
}

bool gpu_device_is_software(const gpu_device *device) {
    return device->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
}

bool gpu_device_lost(const gpu_device *device) {
    return device->lost;
}

bool gpu_device_check(gpu_device *device, gpu_error *error) {
    return gpu_check(device, device->lost ? VK_ERROR_DEVICE_LOST : VK_SUCCESS, "in an earlier call",
                     error);
}

gpu_usage gpu_device_usage(const gpu_device *device) {
    return (gpu_usage){.allocations = device->allocations,
                       .bytes = device->allocated_bytes,
                       .pipelines_built = device->pipelines_built,
                       .pipelines_recalled = device->pipelines_recalled};
}

bool gpu_check_owner(const gpu_device *device, const gpu_device *owner, const char *what,
                     gpu_error *error) {
    return owner == device ||
           GPU_FAIL(error, GPU_INVALID, "%s was made on %s. Make it again.", what,
                    owner->lost ? "a device that has been lost" : "another device");
}
