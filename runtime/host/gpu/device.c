// Natives for devices, and the way in which vk/'s failures reach Lisp.
#include "host/finalizers.h"
#include "host/gpu/natives.h"
#include "host/modules.h"

#include <stdlib.h>
#include <string.h>

void host_gpu_error(const gpu_error *error) {
    static const char *const statuses[] = {[GPU_INVALID] = "invalid",
                                           [GPU_UNSUPPORTED] = "unsupported",
                                           [GPU_OUT_OF_MEMORY] = "out-of-memory",
                                           [GPU_WINDOW_GONE] = "window-gone",
                                           [GPU_DISPLAY_LOST] = "display-lost",
                                           [GPU_LOST] = "lost",
                                           [GPU_FAILED] = "failed"};
    cl_funcall(3, host_symbol("signal-gpu-error"), host_keyword(statuses[error->status]),
               host_string(error->message));
    abort();
}

cl_object host_gpu_made(void *made, const char *tag, void (*release)(void *),
                        const gpu_error *error) {
    cl_object object = made ? host_wrap(made, tag, release) : ECL_NIL;
    host_allow_interrupts();
    if (!made)
        host_gpu_error(error);
    return host_value(object);
}

cl_object host_octets(size_t size) {
    cl_object octets = ecl_alloc_simple_vector(size, ecl_aet_b8);
    memset(octets->vector.self.b8, 0, size);
    return octets;
}

static const char *optional_text(cl_object text) {
    return Null(text) ? NULL : host_utf8(text);
}

// A list of (name kind major minor patch usable chosen).
static cl_object list_devices(cl_object choice) {
    static const char *const kinds[] = {[GPU_DISCRETE] = "discrete",
                                        [GPU_INTEGRATED] = "integrated",
                                        [GPU_VIRTUAL] = "virtual",
                                        [GPU_SOFTWARE] = "software",
                                        [GPU_OTHER] = "other"};
    gpu_device_list list;
    HOST_GPU(gpu_list_devices(&list, &error));
    uint32_t chosen = list.count;
    gpu_error none_is_chosen;
    gpu_choose_device(&list, optional_text(choice), &chosen, &none_is_chosen);
    cl_object devices = ECL_NIL;
    for (uint32_t i = list.count; i-- > 0;) {
        const gpu_device_info *info = &list.devices[i];
        cl_object device =
            cl_list(7, host_string(info->name), host_keyword(kinds[info->kind]),
                    ecl_make_fixnum(info->version[0]), ecl_make_fixnum(info->version[1]),
                    ecl_make_fixnum(info->version[2]), ecl_make_bool(info->usable),
                    ecl_make_bool(i == chosen));
        devices = ecl_cons(device, devices);
    }
    return host_value(devices);
}

static cl_object open_device(cl_object choice) {
    const char *text = optional_text(choice);
    gpu_error error;
    host_defer_interrupts();
    return host_gpu_made(gpu_device_open(text, &error), "device", gpu_release, &error);
}

static cl_object device_name(cl_object device) {
    return host_value(host_string(gpu_device_name(host_unwrap(device, "device"))));
}

static cl_object device_lost_p(cl_object device) {
    return host_value(ecl_make_bool(gpu_device_lost(host_unwrap(device, "device"))));
}

static cl_object check_device(cl_object object) {
    gpu_device *device = host_unwrap(object, "device");
    HOST_GPU(gpu_device_check(device, &error));
    return host_value(ECL_NIL);
}

// Allocations, their bytes, pipelines built, and those of them that were found on disk.
static cl_object device_usage(cl_object device) {
    gpu_usage usage = gpu_device_usage(host_unwrap(device, "device"));
    return cl_values(4, ecl_make_fixnum(usage.allocations), ecl_make_fixnum(usage.bytes),
                     ecl_make_fixnum(usage.pipelines_built),
                     ecl_make_fixnum(usage.pipelines_recalled));
}

static cl_object object_count(void) {
    return host_value(ecl_make_fixnum(gpu_object_count()));
}

static cl_object inject_fault(cl_object countdown, cl_object lose_device) {
    uint32_t left = gpu_inject_fault(ecl_to_uint32_t(countdown),
                                     Null(lose_device) ? GPU_OUT_OF_MEMORY : GPU_LOST);
    return host_value(ecl_make_fixnum(left));
}

static cl_object hold_builds(cl_object count) {
    uint32_t builds = ecl_to_uint32_t(count);
    host_defer_interrupts();
    gpu_hold_builds(builds);
    host_allow_interrupts();
    return host_value(ECL_NIL);
}

static cl_object held_build_count(void) {
    return host_value(ecl_make_fixnum(gpu_held_build_count()));
}

static cl_object release(cl_object object) {
    host_release(object);
    return host_value(ECL_NIL);
}

static cl_object collect_garbage(void) {
    host_collect_garbage();
    return host_value(ECL_NIL);
}

void host_register_gpu(void) {
    HOST_DEFINE("%list-devices", list_devices, 1);
    HOST_DEFINE("%open-device", open_device, 1);
    HOST_DEFINE("%device-name", device_name, 1);
    HOST_DEFINE("%device-lost-p", device_lost_p, 1);
    HOST_DEFINE("%check-device", check_device, 1);
    HOST_DEFINE("%device-usage", device_usage, 1);
    HOST_DEFINE("%gpu-object-count", object_count, 0);
    HOST_DEFINE("%inject-fault", inject_fault, 2);
    HOST_DEFINE("%hold-builds", hold_builds, 1);
    HOST_DEFINE("%held-build-count", held_build_count, 0);
    HOST_DEFINE("%gpu-release", release, 1);
    HOST_DEFINE("%finalize-garbage", collect_garbage, 0);
    host_register_pipeline_cache();
    host_register_events();
    host_register_graphs();
    host_register_inputs();
    host_register_descriptions();
    host_register_interfaces();
    host_register_debug_buffer();
    host_register_pipelines();
    host_register_resources();
}
