// clsl in an application's own Vulkan renderer: four tiles a frame, redefined on the way.
//     cc renderer.c $(pkg-config --cflags --libs clsl vulkan)
#include <clsl/vulkan.h>

#include "canvas.h"

static const char source[] =
    "(define-function paint ((place :vec2)) (vec3 place 0))"
    "(define-shader corner :vertex (&uniform (place :vec2 :push t))"
    "  (let ((corner (vec2 (logand (vertex-index) 1) (ash (vertex-index) -1))))"
    "    (vec4 (+ place (* 0.9 corner) -0.95) 0 1)))"
    "(define-shader fill :fragment (&uniform (place :vec2 :push t)) (vec4 (paint place) 1))"
    "(define-program tile :vertex corner :fragment fill)";

static void check(clsl_status status) {
    (void)fputs(clsl_report(), stderr); // warnings too
    if (status != CLSL_OK)
        exit(1);
}

static clsl_device share_device(canvas *c) {
    clsl_vk_features features;
    canvas_find_device(c);
    check(clsl_vk_fill_features(c->instance, c->physical, &features));
    canvas_open(c, &features.core);

    clsl_device device;
    const char *name;
    check(clsl_vk_adopt_device(&(clsl_vk_device_desc){.instance = c->instance,
                                                      .physical_device = c->physical,
                                                      .device = c->device,
                                                      .queue = c->queue,
                                                      .queue_family = c->family,
                                                      .frames_in_flight = CANVAS_FRAMES},
                               &device));
    check(clsl_device_name(device, &name));
    printf("Drawing on %s.\n", name);
    return device;
}

static void draw_frame(canvas *c, int number, clsl_device device, clsl_slot place) {
    clsl_vk_recorder_desc desc = {canvas_begin_commands(c, number), CANVAS_SIDE, CANVAS_SIDE};
    clsl_vk_recorder recorder;
    check(clsl_vk_begin_frame(device, NULL));
    check(clsl_vk_make_recorder(device, &desc, &recorder));
    canvas_begin_rendering(c, number);
    for (int tile = 0; tile < 4; tile++) {
        float value[] = {(float)(tile & 1), (float)(tile >> 1)};
        check(clsl_set_slot(place, value, sizeof value));
        check(clsl_vk_draw(recorder, place.pipeline, 4, 1));
    }
    canvas_submit(c, number);
}

int main(void) {
    canvas c = {0};
    clsl_program program;
    clsl_pipeline pipeline;
    clsl_slot place;
    check(clsl_start());
    clsl_device device = share_device(&c);
    check(clsl_load_string(source, NULL));
    check(clsl_make_program(&(clsl_program_desc){.name = "tile"}, &program));
    clsl_pipeline_desc desc = {.program = program, .topology = CLSL_TOPOLOGY_TRIANGLE_STRIP};
    clsl_vk_attachments formats = {.colors = {(VkFormat)CANVAS_FORMAT}};
    check(clsl_vk_make_pipeline(device, &desc, &formats, &pipeline));
    check(clsl_find_slot(pipeline, "place", &place));

    draw_frame(&c, 0, device, place);
    // Frame 0 may still be running. After clsl_serve_swank, an editor could do this.
    check(clsl_load_string("(define-function paint ((place :vec2)) (vec3 place 1))", NULL));
    draw_frame(&c, 1, device, place);

    bool right = canvas_expect(&c, 0, 32, 32, 0x00ff00) && canvas_expect(&c, 0, 96, 96, 0xff0000) &&
                 canvas_expect(&c, 1, 32, 32, 0x00ffff) && canvas_expect(&c, 1, 96, 96, 0xff00ff);
    VK(vkDeviceWaitIdle(c.device));
    check(clsl_stop());
    canvas_close(&c);
    return right ? 0 : 1;
}
