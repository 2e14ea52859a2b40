// A device is opened, and textures are made on it, long before it is known whether there will be a
// window. So drawing stays where it is. If that device cannot present, as a GPU without outputs or
// under a remote X server cannot, each frame is copied through the host to one that can.
#include "presenter.h"

#include "command_buffer.h"
#include "device.h"
#include "error.h"
#include "texel.h"
#include "texture.h"
#include "x_image.h"

#include <stdio.h>
#include <stdlib.h>

static bool create_swapchain(gpu_presenter *presenter, gpu_device *device, VkExtent2D size,
                             gpu_error *error) {
    if (!device->has_swapchains)
        return gpu_refuse_surface(device, error);
    presenter->swapchain = gpu_swapchain_create(device, presenter->window, size, error);
    presenter->device = presenter->swapchain ? gpu_retain(device) : NULL;
    return presenter->swapchain != NULL;
}

// Drivers have many ways to say that they cannot present, but these are not among them.
static bool is_refusal(const gpu_error *error) {
    return error->status != GPU_OUT_OF_MEMORY && error->status != GPU_LOST;
}

static bool try_device(gpu_presenter *presenter, uint32_t index, VkExtent2D size,
                       gpu_error *error) {
    char choice[16];
    (void)snprintf(choice, sizeof choice, "%u", index);
    gpu_device *device = gpu_device_open(choice, error);
    bool presents = device && create_swapchain(presenter, device, size, error);
    gpu_release(device);
    return presents;
}

static bool refuse_window(const gpu_device *source, gpu_error *error) {
    if (*source->choice)
        return GPU_FAIL(error, GPU_UNSUPPORTED,
                        "%s cannot present to this display. Give --device or CLSL_DEVICE another "
                        "from `clsl devices`, or leave them out to let clsl choose.",
                        gpu_device_name(source));
    return GPU_FAIL(error, GPU_UNSUPPORTED,
                    "Neither %s nor any other device that --device could name can present to this "
                    "display. Lavapipe, in mesa-vulkan-drivers, can on most.",
                    gpu_device_name(source));
}

// Tries each device that the user's choice allows, the most wanted first. The source's own is among
// them: its instance may be from before the environment named this display.
static bool find_another_device(gpu_presenter *presenter, VkExtent2D size, gpu_error *error) {
    gpu_device_list list;
    if (!gpu_list_devices(&list, error))
        return false;
    uint32_t index = 0;
    while (gpu_choose_device(&list, presenter->source->choice, &index, error)) {
        if (try_device(presenter, index, size, error))
            return true;
        if (!is_refusal(error))
            return false;
        list.devices[index].usable = false;
    }
    return refuse_window(presenter->source, error);
}

bool gpu_presenter_create(gpu_presenter *presenter, gpu_device *source, struct GLFWwindow *window,
                          VkExtent2D size, gpu_error *error) {
    *presenter = (gpu_presenter){.source = gpu_retain(source), .window = window};
    if (create_swapchain(presenter, source, size, error))
        return true;
    if (!is_refusal(error))
        return false;
    if (!gpu_x_screen_is_packed())
        return find_another_device(presenter, size, error);
    presenter->device = gpu_retain(source);
    return true;
}

static void drop_copy(gpu_presenter *presenter) {
    gpu_release(presenter->copy);
    free(presenter->texels);
    presenter->copy = NULL;
    presenter->texels = NULL;
}

void gpu_presenter_destroy(gpu_presenter *presenter, gpu_deferrer *defer) {
    if (presenter->swapchain)
        gpu_swapchain_destroy(presenter->swapchain, defer);
    drop_copy(presenter);
    gpu_release(presenter->device);
    gpu_release(presenter->source);
}

static bool provide_copy(gpu_presenter *presenter, const gpu_texture_desc *like, gpu_error *error) {
    const gpu_texture *copy = presenter->copy;
    if (copy && copy->desc.width == like->width && copy->desc.height == like->height &&
        copy->desc.format == like->format)
        return true;
    drop_copy(presenter);
    gpu_texture_desc desc = {
        .width = like->width, .height = like->height, .format = like->format, .no_mipmaps = true};
    if (gpu_texture_measure(presenter->device, &desc, &presenter->texels_size, error))
        presenter->texels = gpu_allocate(presenter->texels_size, error);
    if (presenter->texels)
        presenter->copy = gpu_texture_create(presenter->device, &desc, NULL, error);
    return presenter->copy != NULL;
}

static bool relay(gpu_presenter *presenter, gpu_texture *picture, VkExtent2D size,
                  gpu_error *error) {
    return provide_copy(presenter, &picture->desc, error) &&
           gpu_texture_read(picture, 0, 0, presenter->texels, presenter->texels_size, error) &&
           gpu_texture_write(presenter->copy, presenter->texels, presenter->texels_size, error) &&
           gpu_swapchain_present(presenter->swapchain, presenter->copy, size, error);
}

static bool send_as_image(gpu_presenter *presenter, const gpu_texture *picture, VkExtent2D size,
                          gpu_error *error) {
    // A blit decodes sRGB, so the copy has to encode it again.
    bool is_srgb = picture->desc.format == CLSL_FORMAT_SRGBA8;
    gpu_texture_desc bytes = {.width = size.width,
                              .height = size.height,
                              .format = is_srgb ? CLSL_FORMAT_SRGBA8 : CLSL_FORMAT_RGBA8};
    if (!provide_copy(presenter, &bytes, error))
        return false;
    gpu_command_buffer *commands = gpu_command_buffer_begin(presenter->device, error);
    if (!commands)
        return false;
    gpu_record_stretch(commands, picture, presenter->copy->image, size);
    return gpu_command_buffer_finish(commands, NULL, 0, error) &&
           gpu_texture_read(presenter->copy, 0, 0, presenter->texels, presenter->texels_size,
                            error) &&
           gpu_x_put_image(presenter->window, presenter->texels, size.width, size.height, error);
}

bool gpu_presenter_show(gpu_presenter *presenter, gpu_texture *picture, VkExtent2D size,
                        gpu_error *error) {
    const gpu_texture_desc *desc = &picture->desc;
    if (desc->shape != CLSL_TEXTURE_2D || gpu_format(desc->format)->is_depth ||
        gpu_format(desc->format)->scalar != CLSL_FLOAT)
        return GPU_FAIL(error, GPU_INVALID, "A window shows 2D colours, not a picture of %s.",
                        gpu_format(desc->format)->name);
    if (!gpu_check_owner(presenter->source, picture->device, "The picture", error))
        return false;
    if (!presenter->swapchain)
        return send_as_image(presenter, picture, size, error);
    if (presenter->device != presenter->source)
        return relay(presenter, picture, size, error);
    return gpu_swapchain_present(presenter->swapchain, picture, size, error);
}
