// Natives for the supplied inputs.
#include "host/gpu/natives.h"

#include "ir/keys.h"

#include <string.h>

render_inputs host_render_inputs(cl_object plist) {
    render_inputs inputs = {0};
    if (host_flag(plist, "camera"))
        inputs.camera = host_camera(host_option(plist, "camera"));
    if (host_flag(plist, "keys"))
        inputs.keys = ecl_to_uint64_t(host_option(plist, "keys"));
    for (; !Null(plist); plist = ecl_cddr(plist)) {
        cl_object value = ecl_cadr(plist);
        uint32_t count;
        double *numbers = render_input_numbers(&inputs, host_utf8(ecl_car(plist)), &count);
        for (uint32_t i = 0; i < count; i++)
            numbers[i] = ecl_to_double(count == 1 ? value : ecl_elt(value, i));
    }
    memcpy(inputs.frame_size, inputs.resolution, sizeof inputs.frame_size);
    return inputs;
}

// The set of keys that the pipeline's shaders ask about, and whether any is supplied the camera.
static cl_object inputs_used(cl_object pipeline) {
    const render_version *version = host_version(pipeline);
    uint64_t keys = 0;
    bool shows_camera = false;
    for (uint32_t i = 0; i < version->graph->pass_count; i++) {
        const render_pass *pass = &version->passes[i];
        for (uint32_t j = 0; j < pass->program->layout.uniform_count; j++)
            if (pass->sources[j].input) {
                keys |= key_of_uniform(pass->program->layout.uniforms[j].name);
                shows_camera |= render_input_shows_camera(pass->sources[j].input);
            }
    }
    cl_object set = ecl_make_uint64_t(keys);
    ecl_return2(ecl_process_env(), set, ecl_make_bool(shows_camera));
}

static cl_object point_data(const double point[3]) {
    return cl_vector(3, ecl_make_double_float(point[0]), ecl_make_double_float(point[1]),
                     ecl_make_double_float(point[2]));
}

static cl_object camera_data(render_camera camera) {
    return cl_list(6, host_keyword("eye"), point_data(camera.eye), host_keyword("target"),
                   point_data(camera.target), host_keyword("angle"),
                   ecl_make_double_float(camera.angle));
}

// Every option of a camera.
static cl_object whole_camera(cl_object options) {
    return camera_data(host_camera(options));
}

static cl_object orbit_camera(cl_object options, cl_object turn, cl_object pan, cl_object zoom) {
    render_orbit orbit = {.zoom = ecl_to_double(zoom)};
    for (cl_fixnum i = 0; i < 2; i++) {
        orbit.turn[i] = ecl_to_double(ecl_elt(turn, i));
        orbit.pan[i] = ecl_to_double(ecl_elt(pan, i));
    }
    return camera_data(render_orbit_camera(host_camera(options), &orbit));
}

void host_register_inputs(void) {
    HOST_DEFINE("%inputs-used", inputs_used, 1);
    HOST_DEFINE("%whole-camera", whole_camera, 1);
    HOST_DEFINE("%orbit-camera", orbit_camera, 4);
}
