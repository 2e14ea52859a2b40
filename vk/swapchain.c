// Puts a texture on a surface. The surface is asked for its size before every frame, since some
// drivers never say that a swapchain is out of date.
#include "swapchain.h"

#include "command_buffer.h"
#include "common.h"
#include "device.h"
#include "display.h"
#include "error.h"
#include "limits.h"
#include "texture.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_IMAGES = 16,
    MAX_FORMATS = 128,
    MAX_MODES = 16,
    ACQUIRE_NANOSECONDS = 100 * 1000 * 1000
};

struct gpu_swapchain {
    gpu_device *device;
    gpu_surface surface;
    VkSurfaceFormatKHR format;
    bool srgb;

    VkSwapchainKHR handle; // null until the next frame makes one
    VkExtent2D extent;
    VkImage images[MAX_IMAGES];
    // One is enough, because each frame is waited for.
    VkSemaphore acquired;
    // One an image, because only acquiring an image again proves that its last wait is over.
    VkSemaphore drawn[MAX_IMAGES];

    gpu_texture *bytes, *relabelled; // stops on the way from a picture of another format
};

static void drop_images(gpu_swapchain *swapchain) {
    gpu_device *device = swapchain->device;
    gpu_wait_idle(device);
    device->vk.vkDestroySwapchainKHR(device->handle, swapchain->handle, NULL);
    device->vk.vkDestroySemaphore(device->handle, swapchain->acquired, NULL);
    for (uint32_t i = 0; i < MAX_IMAGES; i++) {
        device->vk.vkDestroySemaphore(device->handle, swapchain->drawn[i], NULL);
        swapchain->drawn[i] = VK_NULL_HANDLE;
    }
    swapchain->handle = VK_NULL_HANDLE;
    swapchain->acquired = VK_NULL_HANDLE;
}

// Has the next frame make new ones. There is none after the display is lost, and dropping them may
// then be slow.
static void renew_images(gpu_swapchain *swapchain) {
    if (!gpu_display_is_lost())
        drop_images(swapchain);
}

static void destroy_swapchain(void *data) {
    gpu_swapchain *swapchain = data;
    drop_images(swapchain);
    gpu_surface_destroy(swapchain->device, &swapchain->surface);
    gpu_release(swapchain->bytes);
    gpu_release(swapchain->relabelled);
    gpu_release(swapchain->device);
    free(swapchain);
}

// Lavapipe can take a minute over a present that the X server's end has caught.
void gpu_swapchain_destroy(gpu_swapchain *swapchain, gpu_deferrer *defer) {
    bool may_be_slow = swapchain->surface.connection && gpu_display_is_lost();
    if (!may_be_slow || !defer || !defer(destroy_swapchain, swapchain))
        destroy_swapchain(swapchain);
}

static bool can_blit_to(const gpu_device *device, VkFormat format) {
    VkFormatProperties support;
    device->instance.vkGetPhysicalDeviceFormatProperties(device->physical, format, &support);
    return support.optimalTilingFeatures & VK_FORMAT_FEATURE_BLIT_DST_BIT;
}

static bool choose_format(gpu_swapchain *swapchain, gpu_error *error) {
    // The cheapest first. The last two are for screens of depth 30.
    static const struct {
        VkFormat format;
        bool srgb;
    } wanted[] = {{VK_FORMAT_B8G8R8A8_UNORM, false},
                  {VK_FORMAT_R8G8B8A8_UNORM, false},
                  {VK_FORMAT_B8G8R8A8_SRGB, true},
                  {VK_FORMAT_R8G8B8A8_SRGB, true},
                  {VK_FORMAT_A2R10G10B10_UNORM_PACK32, false},
                  {VK_FORMAT_A2B10G10R10_UNORM_PACK32, false}};
    gpu_device *device = swapchain->device;
    VkSurfaceFormatKHR offered[MAX_FORMATS] = {0};
    uint32_t count = MAX_FORMATS;
    if (!GPU_CALL_IN(device->instance, device, error, vkGetPhysicalDeviceSurfaceFormatsKHR,
                     device->physical, swapchain->surface.handle, &count, offered))
        return false;
    for (uint32_t i = 0; i < COUNT_OF(wanted); i++)
        for (uint32_t j = 0; j < count; j++)
            if (offered[j].format == wanted[i].format &&
                offered[j].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
                can_blit_to(device, offered[j].format)) {
                swapchain->format = offered[j];
                swapchain->srgb = wanted[i].srgb;
                return true;
            }
    return gpu_refuse_surface(device, error);
}

static bool fetch_images(gpu_swapchain *swapchain, gpu_error *error) {
    gpu_device *device = swapchain->device;
    uint32_t count = 0;
    if (!GPU_CALL(device, error, vkGetSwapchainImagesKHR, device->handle, swapchain->handle, &count,
                  NULL) ||
        !gpu_check_limit(device, "The number of a window's images", count, MAX_IMAGES, error) ||
        !GPU_CALL(device, error, vkGetSwapchainImagesKHR, device->handle, swapchain->handle, &count,
                  swapchain->images))
        return false;
    VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    for (uint32_t i = 0; i < count; i++)
        if (!GPU_CREATE(device, error, vkCreateSemaphore, &info, &swapchain->drawn[i]))
            return false;
    return GPU_CREATE(device, error, vkCreateSemaphore, &info, &swapchain->acquired);
}

// Wayland, whose surfaces have no size of their own, holds a FIFO present for as long as the window
// is hidden, and with it the queue that every other thread draws on.
static bool choose_mode(gpu_swapchain *swapchain, const VkSurfaceCapabilitiesKHR *surface,
                        VkPresentModeKHR *mode, gpu_error *error) {
    gpu_device *device = swapchain->device;
    VkPresentModeKHR offered[MAX_MODES] = {0};
    uint32_t count = MAX_MODES;
    if (!GPU_CALL_IN(device->instance, device, error, vkGetPhysicalDeviceSurfacePresentModesKHR,
                     device->physical, swapchain->surface.handle, &count, offered))
        return false;
    *mode = VK_PRESENT_MODE_FIFO_KHR;
    for (uint32_t i = 0; i < count; i++)
        if (offered[i] == VK_PRESENT_MODE_MAILBOX_KHR && surface->currentExtent.width == UINT32_MAX)
            *mode = offered[i];
    return true;
}

static bool create_images(gpu_swapchain *swapchain, const VkSurfaceCapabilitiesKHR *surface,
                          VkExtent2D extent, gpu_error *error) {
    if (!(surface->supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT))
        return gpu_refuse_surface(swapchain->device, error);
    uint32_t alphas = surface->supportedCompositeAlpha;
    uint32_t most_images = surface->maxImageCount ? surface->maxImageCount : UINT32_MAX;
    VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = swapchain->surface.handle,
        .minImageCount = gpu_min(surface->minImageCount + 1, most_images),
        .imageFormat = swapchain->format.format,
        .imageColorSpace = swapchain->format.colorSpace,
        .imageExtent = extent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = surface->currentTransform,
        .compositeAlpha = (VkCompositeAlphaFlagBitsKHR)(alphas & -alphas), // opaque is the lowest
        .clipped = VK_TRUE};
    swapchain->extent = extent;
    return choose_mode(swapchain, surface, &info.presentMode, error) &&
           GPU_CREATE(swapchain->device, error, vkCreateSwapchainKHR, &info, &swapchain->handle) &&
           fetch_images(swapchain, error);
}

// Leaves no swapchain if the surface has no area.
static bool fit_images(gpu_swapchain *swapchain, VkExtent2D size, gpu_error *error) {
    gpu_device *device = swapchain->device;
    VkSurfaceCapabilitiesKHR surface = {0};
    if (!GPU_CALL_IN(device->instance, device, error, vkGetPhysicalDeviceSurfaceCapabilitiesKHR,
                     device->physical, swapchain->surface.handle, &surface))
        return false;
    VkExtent2D extent = surface.currentExtent;
    if (extent.width == UINT32_MAX) // the surface takes the size that it is given
        extent = (VkExtent2D){gpu_min(gpu_max(size.width, surface.minImageExtent.width),
                                      surface.maxImageExtent.width),
                              gpu_min(gpu_max(size.height, surface.minImageExtent.height),
                                      surface.maxImageExtent.height)};
    if (swapchain->handle && memcmp(&extent, &swapchain->extent, sizeof extent) != 0)
        drop_images(swapchain);
    return swapchain->handle || extent.width == 0 || extent.height == 0 ||
           create_images(swapchain, &surface, extent, error);
}

gpu_swapchain *gpu_swapchain_create(gpu_device *device, struct GLFWwindow *window, VkExtent2D size,
                                    gpu_error *error) {
    gpu_swapchain *swapchain = gpu_allocate(sizeof *swapchain, error);
    if (!swapchain)
        return NULL;
    swapchain->device = gpu_retain(device);
    VkBool32 supported = VK_FALSE;
    if (gpu_surface_create(device, window, &swapchain->surface, error) &&
        GPU_CALL_IN(device->instance, device, error, vkGetPhysicalDeviceSurfaceSupportKHR,
                    device->physical, device->queue_family, swapchain->surface.handle,
                    &supported) &&
        (supported ? choose_format(swapchain, error) : gpu_refuse_surface(device, error)) &&
        fit_images(swapchain, size, error))
        return swapchain;
    destroy_swapchain(swapchain);
    return NULL;
}

static bool provide_stop(gpu_texture **stop, const gpu_texture *like, clsl_format format,
                         gpu_error *error) {
    if (*stop && (*stop)->desc.width == like->desc.width &&
        (*stop)->desc.height == like->desc.height)
        return true;
    gpu_release(*stop);
    *stop = gpu_attachment_create(like, format, 1, error);
    return *stop != NULL;
}

// Gives a texture from which a blit to the swapchain changes no byte. A blit converts to and from
// sRGB, but a copy does not.
static const gpu_texture *record_conversion(gpu_swapchain *swapchain, gpu_command_buffer *commands,
                                            const gpu_texture *picture, gpu_error *error) {
    VkExtent2D size = {picture->desc.width, picture->desc.height};
    if (picture->desc.format != CLSL_FORMAT_RGBA8 && picture->desc.format != CLSL_FORMAT_SRGBA8) {
        if (!provide_stop(&swapchain->bytes, picture, CLSL_FORMAT_RGBA8, error))
            return NULL;
        gpu_record_stretch(commands, picture, swapchain->bytes->image, size);
        picture = swapchain->bytes;
    }
    clsl_format label = swapchain->srgb ? CLSL_FORMAT_SRGBA8 : CLSL_FORMAT_RGBA8;
    if (picture->desc.format == label)
        return picture;
    if (!provide_stop(&swapchain->relabelled, picture, label, error))
        return NULL;
    VkImageSubresourceLayers top = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1};
    VkImageCopy copy = {
        .srcSubresource = top, .dstSubresource = top, .extent = {size.width, size.height, 1}};
    gpu_command_buffer_barrier(commands);
    commands->device->vk.vkCmdCopyImage(commands->handle, picture->image, VK_IMAGE_LAYOUT_GENERAL,
                                        swapchain->relabelled->image, VK_IMAGE_LAYOUT_GENERAL, 1,
                                        &copy);
    return swapchain->relabelled;
}

static bool check_presenting(gpu_swapchain *swapchain, VkResult result, const char *function,
                             gpu_error *error) {
    if (result != VK_ERROR_OUT_OF_DATE_KHR)
        return gpu_check(swapchain->device, result, function, error);
    renew_images(swapchain);
    return true;
}

// Nothing comes between the submission and the present. Vulkan would allow it, but if a fence is
// waited for there while another window submits, the validation layer forgets that the image was
// acquired, and reports WRITE_AFTER_PRESENT.
static bool submit_and_present(gpu_swapchain *swapchain, gpu_command_buffer *commands,
                               uint32_t index, gpu_error *error) {
    gpu_device *device = swapchain->device;
    VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                             .waitSemaphoreCount = 1,
                             .pWaitSemaphores = &swapchain->drawn[index],
                             .swapchainCount = 1,
                             .pSwapchains = &swapchain->handle,
                             .pImageIndices = &index};
    VkResult result = VK_SUCCESS;
    gpu_lock_queue(device);
    bool submitted =
        gpu_command_buffer_submit(commands, swapchain->acquired, swapchain->drawn[index], error);
    if (submitted)
        result = GPU_RESULT(device, device->vk.vkQueuePresentKHR(device->queue, &info));
    gpu_unlock_queue(device);
    return submitted && gpu_command_buffer_wait(commands, error) &&
           check_presenting(swapchain, result, "vkQueuePresentKHR", error);
}

static bool show(gpu_swapchain *swapchain, gpu_command_buffer *commands, const gpu_texture *picture,
                 gpu_error *error) {
    gpu_device *device = swapchain->device;
    uint32_t index = 0;
    VkResult result = GPU_RESULT(device, device->vk.vkAcquireNextImageKHR(
                                             device->handle, swapchain->handle, ACQUIRE_NANOSECONDS,
                                             swapchain->acquired, VK_NULL_HANDLE, &index));
    if (result != VK_SUCCESS && result != VK_SUBOPTIMAL_KHR)
        return check_presenting(swapchain, result, "vkAcquireNextImageKHR", error);
    VkImage image = swapchain->images[index];
    VkImageSubresourceRange whole = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    gpu_record_layout(commands, image, whole, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    gpu_record_stretch(commands, picture, image, swapchain->extent);
    gpu_record_layout(commands, image, whole, VK_IMAGE_LAYOUT_GENERAL,
                      VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    return submit_and_present(swapchain, commands, index, error);
}

static bool present(gpu_swapchain *swapchain, const gpu_texture *picture, gpu_error *error) {
    gpu_command_buffer *commands = gpu_command_buffer_begin(swapchain->device, error);
    if (!commands)
        return false;
    picture = record_conversion(swapchain, commands, picture, error);
    bool shown = picture && show(swapchain, commands, picture, error);
    gpu_command_buffer_end(commands);
    return shown;
}

bool gpu_swapchain_present(gpu_swapchain *swapchain, gpu_texture *picture, VkExtent2D size,
                           gpu_error *error) {
    if (fit_images(swapchain, size, error) &&
        (!swapchain->handle || present(swapchain, picture, error)))
        return true;
    renew_images(swapchain); // its semaphores may be left signalled
    return false;
}
