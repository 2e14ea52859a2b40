// Gets a device's textures into a window, by way of another device if it cannot present there.
#ifndef GPU_PRESENTER_H
#define GPU_PRESENTER_H

#include "swapchain.h"

typedef struct gpu_presenter {
    gpu_device *source;       // whose textures are shown
    gpu_device *device;       // which presents them
    gpu_swapchain *swapchain; // null if frames go to the X server as images
    struct GLFWwindow *window;

    // If frames pass through the host: the last one, there and on `device`.
    void *texels;
    size_t texels_size;
    gpu_texture *copy;
} gpu_presenter;

// `size` is the window's, in pixels. Destroy the presenter even if creating it fails.
bool gpu_presenter_create(gpu_presenter *presenter, gpu_device *source, struct GLFWwindow *window,
                          VkExtent2D size, gpu_error *error);
void gpu_presenter_destroy(gpu_presenter *presenter, gpu_deferrer *defer);
bool gpu_presenter_show(gpu_presenter *presenter, gpu_texture *picture, VkExtent2D size,
                        gpu_error *error);

#endif
