// An application with a renderer of its own, which links the Vulkan loader and validates for
// itself.
#ifndef CLSL_TESTS_APPLICATION_H
#define CLSL_TESTS_APPLICATION_H

#include "support/library.h"

#include "../../demos/c/canvas.h"

#include <clsl/vulkan.h>

static canvas c;
static clsl_device device;
static VkDebugUtilsMessengerEXT messenger;
static int complaints, frame;

static VKAPI_ATTR VkBool32 VKAPI_CALL complain(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                               VkDebugUtilsMessageTypeFlagsEXT types,
                                               const VkDebugUtilsMessengerCallbackDataEXT *data,
                                               void *user) {
    (void)severity, (void)types, (void)user;
    printf("validation: %s\n", data->pMessage);
    complaints++;
    return VK_FALSE;
}

static inline void create_validated_instance(void) {
    const char *layer = "VK_LAYER_KHRONOS_validation";
    const char *extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    VkDebugUtilsMessengerCreateInfoEXT messages = {
        STYPE(DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT), .pfnUserCallback = complain,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT};
    VkValidationFeatureEnableEXT hazards =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    VkValidationFeaturesEXT checks = {
        STYPE(VALIDATION_FEATURES_EXT), &messages, 1, &hazards, 0, NULL};
    VkApplicationInfo about = {STYPE(APPLICATION_INFO), .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {
        STYPE(INSTANCE_CREATE_INFO), &checks, 0, &about, 1, &layer, 2, extensions};
    VK(vkCreateInstance(&info, NULL, &c.instance));
    VK(((PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
        c.instance, "vkCreateDebugUtilsMessengerEXT"))(c.instance, &messages, NULL, &messenger));
}

static inline int open_application(void **state) {
    c = (canvas){0};
    complaints = frame = 0;
    clsl_vk_features features;
    create_validated_instance();
    canvas_find_device(&c);
    assert_ok(clsl_vk_fill_features(c.instance, c.physical, &features));
    canvas_open(&c, &features.core);
    return start_clsl(state) ||
           clsl_vk_adopt_device(&(clsl_vk_device_desc){c.instance, c.physical, c.device, c.queue,
                                                       c.family, CANVAS_FRAMES, .features = NULL},
                                &device);
}

// The layer also complains of anything that clsl has left on the device.
static inline int close_application(void **state) {
    VK(vkDeviceWaitIdle(c.device));
    int status = stop_clsl(state);
    ((PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
        c.instance, "vkDestroyDebugUtilsMessengerEXT"))(c.instance, messenger, NULL);
    canvas_close(&c);
    return status || complaints;
}

static inline clsl_pipeline recorded(const char *name) {
    clsl_pipeline pipeline;
    assert_ok(clsl_vk_make_pipeline(device, &(clsl_pipeline_desc){.program = program_named(name)},
                                    &(clsl_vk_attachments){.colors = {(VkFormat)CANVAS_FORMAT}},
                                    &pipeline));
    return pipeline;
}

static inline clsl_vk_recorder begin_commands(void) {
    clsl_vk_recorder recorder;
    clsl_vk_recorder_desc desc = {canvas_begin_commands(&c, ++frame), CANVAS_SIDE, CANVAS_SIDE};
    assert_ok(clsl_vk_begin_frame(device, &(clsl_moment){.time = 0.2F, .frame = frame}));
    assert_ok(clsl_vk_make_recorder(device, &desc, &recorder));
    return recorder;
}

static inline clsl_vk_recorder begin_frame(void) {
    clsl_vk_recorder recorder = begin_commands();
    canvas_begin_rendering(&c, frame);
    return recorder;
}

static inline uint32_t finish_frame(void) {
    canvas_submit(&c, frame);
    return canvas_pixel(&c, frame, 0, 0);
}

static inline uint32_t frame_color(clsl_pipeline pipeline) {
    assert_ok(clsl_vk_draw(begin_frame(), pipeline, 0, 0));
    return finish_frame();
}

#define IN_APPLICATION(name)                                                                       \
    cmocka_unit_test_setup_teardown(name, open_application, close_application)

#endif
