// Showing textures on a surface.
#ifndef GPU_SWAPCHAIN_H
#define GPU_SWAPCHAIN_H

#include "surface.h"
#include "window.h"

typedef struct gpu_swapchain gpu_swapchain;

// `size` is for a surface that has none of its own.
gpu_swapchain *gpu_swapchain_create(gpu_device *device, struct GLFWwindow *window, VkExtent2D size,
                                    gpu_error *error);
void gpu_swapchain_destroy(gpu_swapchain *swapchain, gpu_deferrer *defer);

// `picture` is a 2D texture of colours, on the swapchain's device.
bool gpu_swapchain_present(gpu_swapchain *swapchain, gpu_texture *picture, VkExtent2D size,
                           gpu_error *error);

#endif
