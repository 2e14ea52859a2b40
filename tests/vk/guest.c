// Records many draws into the command buffer of an application that links Vulkan itself.
#include "vk/guest.h"
#include "support/programs.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define assert_vk(call) assert_int_equal(call, VK_SUCCESS)

enum { SIDE = 150, DRAWS = SIDE * SIDE }; // enough to fill several pages of uniforms

typedef struct application {
    gpu_host host;
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkDeviceMemory memory, image_memory;
    VkImage image;
    VkImageView view;
    VkBuffer pixels;
} application;

static const VkFormat format = VK_FORMAT_B8G8R8A8_UNORM; // not one of clsl's
static const VkImageSubresourceRange whole = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

static void open_device(gpu_host *host) {
    const char *layer = "VK_LAYER_KHRONOS_validation";
    VkApplicationInfo about = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                               .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo instance = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                     .pApplicationInfo = &about, .enabledLayerCount = 1,
                                     .ppEnabledLayerNames = &layer};
    assert_vk(vkCreateInstance(&instance, NULL, &host->instance));
    assert_true(
        vkEnumeratePhysicalDevices(host->instance, &(uint32_t){1}, &host->physical_device) >= 0);
    gpu_features features;
    assert_gpu(gpu_wanted_features(host->instance, host->physical_device, &features, &error));
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo device = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features,
                                 .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue};
    assert_vk(vkCreateDevice(host->physical_device, &device, NULL, &host->device));
    vkGetDeviceQueue(host->device, 0, 0, &host->queue);
}

static VkDeviceMemory allocate(const gpu_host *host, VkMemoryRequirements needs,
                               VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(host->physical_device, &memory);
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .allocationSize = needs.size};
    while (!(needs.memoryTypeBits >> info.memoryTypeIndex & 1) ||
           (memory.memoryTypes[info.memoryTypeIndex].propertyFlags & flags) != flags)
        info.memoryTypeIndex++;
    VkDeviceMemory handle = VK_NULL_HANDLE;
    assert_vk(vkAllocateMemory(host->device, &info, NULL, &handle));
    return handle;
}

static void create_canvas(application *app) {
    VkDevice device = app->host.device;
    VkMemoryRequirements needs;
    VkImageCreateInfo image = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .imageType = VK_IMAGE_TYPE_2D,
                               .format = format,
                               .extent = {SIDE, SIDE, 1},
                               .mipLevels = 1,
                               .arrayLayers = 1,
                               .samples = 1,
                               .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                        VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    assert_vk(vkCreateImage(device, &image, NULL, &app->image));
    vkGetImageMemoryRequirements(device, app->image, &needs);
    app->image_memory = allocate(&app->host, needs, 0);
    assert_vk(vkBindImageMemory(device, app->image, app->image_memory, 0));
    VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = app->image,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = format,
                                  .subresourceRange = whole};
    assert_vk(vkCreateImageView(device, &view, NULL, &app->view));
    VkBufferCreateInfo buffer = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = 4 * DRAWS,
                                 .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    assert_vk(vkCreateBuffer(device, &buffer, NULL, &app->pixels));
    vkGetBufferMemoryRequirements(device, app->pixels, &needs);
    app->memory = allocate(&app->host, needs, VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    assert_vk(vkBindBufferMemory(device, app->pixels, app->memory, 0));
}

static void barrier(const application *app, VkImageLayout from) {
    VkImageMemoryBarrier image = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                  .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                  .dstAccessMask =
                                      VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                  .oldLayout = from,
                                  .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                  .image = app->image,
                                  .subresourceRange = whole};
    vkCmdPipelineBarrier(app->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &image);
}

static void begin_frame(application *app) {
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
    assert_vk(vkCreateCommandPool(app->host.device, &pool, NULL, &app->pool));
    VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = app->pool, .commandBufferCount = 1};
    assert_vk(vkAllocateCommandBuffers(app->host.device, &commands, &app->commands));
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    assert_vk(vkBeginCommandBuffer(app->commands, &begin));
    barrier(app, VK_IMAGE_LAYOUT_UNDEFINED);
    VkRenderingAttachmentInfo color = {
        VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, .imageView = app->view,
        .imageLayout = VK_IMAGE_LAYOUT_GENERAL, .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
    VkRenderingInfo rendering = {VK_STRUCTURE_TYPE_RENDERING_INFO,
                                 .renderArea.extent = {SIDE, SIDE}, .layerCount = 1,
                                 .colorAttachmentCount = 1, .pColorAttachments = &color};
    vkCmdBeginRendering(app->commands, &rendering);
    vkCmdSetViewport(app->commands, 0, 1, &(VkViewport){0, 0, SIDE, SIDE, 0, 1});
}

static const uint8_t *end_frame(application *app) {
    vkCmdEndRendering(app->commands);
    barrier(app, VK_IMAGE_LAYOUT_GENERAL);
    VkBufferImageCopy copy = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                              .imageExtent = {SIDE, SIDE, 1}};
    vkCmdCopyImageToBuffer(app->commands, app->image, VK_IMAGE_LAYOUT_GENERAL, app->pixels, 1,
                           &copy);
    assert_vk(vkEndCommandBuffer(app->commands));
    VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                           .pCommandBuffers = &app->commands};
    assert_vk(vkQueueSubmit(app->host.queue, 1, &submit, VK_NULL_HANDLE));
    assert_vk(vkQueueWaitIdle(app->host.queue));
    void *pixels = NULL;
    assert_vk(vkMapMemory(app->host.device, app->memory, 0, VK_WHOLE_SIZE, 0, &pixels));
    return pixels;
}

static void close_application(application *app) {
    VkDevice device = app->host.device;
    vkDestroyCommandPool(device, app->pool, NULL);
    vkDestroyImageView(device, app->view, NULL);
    vkDestroyImage(device, app->image, NULL);
    vkDestroyBuffer(device, app->pixels, NULL);
    vkFreeMemory(device, app->image_memory, NULL);
    vkFreeMemory(device, app->memory, NULL);
    vkDestroyDevice(device, NULL);
    vkDestroyInstance(app->host.instance, NULL);
}

// Each pixel gets a draw of its own, whose tint is its column and row.
static gpu_command_buffer *record_draws(gpu_device *device, VkCommandBuffer commands) {
    gpu_texture *white = NULL;
    gpu_pipeline *pipeline = NULL;
    gpu_command_buffer *recorded = NULL;
    VkPipelineRenderingCreateInfo attachments = {.colorAttachmentCount = 1,
                                                 .pColorAttachmentFormats = &format};
    gpu_texture_desc texel = {.width = 1, .height = 1};
    assert_gpu((white = gpu_texture_create(device, &texel, &(uint32_t){UINT32_MAX}, &error)) &&
               (pipeline = gpu_pipeline_create(device, &tinted, &error)) &&
               (recorded = gpu_command_buffer_adopt(device, commands, &error)) &&
               gpu_pipeline_set_attachments(pipeline, &attachments, &error) &&
               gpu_pipeline_set_texture(pipeline, PICTURE, white, &error));
    for (int32_t i = 0; i < DRAWS; i++) {
        VkRect2D pixel = {{i % SIDE, i / SIDE}, {1, 1}};
        float tint[] = {(float)pixel.offset.x / 255, (float)pixel.offset.y / 255, 0, 1};
        vkCmdSetScissor(commands, 0, 1, &pixel);
        assert_gpu(gpu_pipeline_set_value(pipeline, TINT, tint, sizeof tint, &error) &&
                   gpu_record_range(recorded, pipeline, &(clsl_range){.count = 3, .instances = 1},
                                    &error));
    }
    gpu_release(pipeline);
    gpu_release(white);
    return recorded;
}

static void each_draw_keeps_its_own_uniforms(void **unused) {
    (void)unused;
    application app = {0};
    open_device(&app.host);
    create_canvas(&app);
    gpu_device *device = NULL;
    assert_gpu((device = gpu_device_adopt(&app.host, &error)));
    begin_frame(&app);
    gpu_command_buffer *recorded = record_draws(device, app.commands);
    const uint8_t *pixels = end_frame(&app);
    for (int i = 0; i < DRAWS; i++)
        assert_memory_equal(pixels + 4 * i, ((uint8_t[]){0, i / SIDE, i % SIDE, 255}), 4);
    gpu_command_buffer_end(recorded);
    gpu_release(device);
    close_application(&app);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_draw_keeps_its_own_uniforms)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
