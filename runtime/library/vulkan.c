// Recording into an application's command buffers. Each recorder wraps one, and holds all that
// its commands use. A device keeps a ring of frames' recorders, and ends those of the oldest frame
// when the application says that another begins.
#include "pipeline.h"

#include "ir/tables.h"
#include "vk/enums.h"
#include "vk/guest.h"

#include <stdlib.h>

enum { DEFAULT_FRAMES_IN_FLIGHT = 3 };

clsl_status clsl_vk_fill_features(VkInstance instance, VkPhysicalDevice physical_device,
                                  clsl_vk_features *features) {
    lib_begin_call();
    gpu_error error;
    gpu_features wanted;
    if (LIB_GIVEN(features) &&
        LIB_GPU(gpu_wanted_features(instance, physical_device, &wanted, &error))) {
        *features = (clsl_vk_features){wanted.core, wanted.v12, wanted.v13};
        features->core.pNext = &features->v12;
        features->v12.pNext = &features->v13;
    }
    return lib_this_call.status;
}

static void adopt_device(const clsl_vk_device_desc *desc, clsl_device *device) {
    uint32_t frames = desc->frames_in_flight ? desc->frames_in_flight : DEFAULT_FRAMES_IN_FLIGHT;
    if (frames > LIB_MAX_FRAMES_IN_FLIGHT) {
        lib_error(CLSL_ERROR_INVALID, "%u frames in flight are more than the limit, which is %d.",
                  frames, LIB_MAX_FRAMES_IN_FLIGHT);
        return;
    }
    gpu_error error;
    gpu_host host = {desc->instance,   desc->physical_device, desc->device,
                     desc->queue,      desc->queue_family,    desc->features,
                     desc->lock_queue, desc->unlock_queue,    desc->queue_data};
    gpu_device *gpu = gpu_device_adopt(&host, &error);
    if (LIB_GPU(gpu))
        lib_add_device(gpu, frames, desc->lock_queue != NULL, device);
}

clsl_status clsl_vk_adopt_device(const clsl_vk_device_desc *desc, clsl_device *device) {
    fenv_t saved;
    if (lib_enter_to_make(&saved, LIB_ID(device)) && LIB_GIVEN(desc) &&
        (!desc->lock_queue == !desc->unlock_queue ||
         LIB_INVALID("Give `lock_queue` and `unlock_queue`, or neither.")))
        adopt_device(desc, device);
    return lib_leave(&saved);
}

static lib_device *find_adopted(clsl_device handle) {
    lib_device *device = lib_find(handle.id, LIB_DEVICE);
    if (!device || device->frames_in_flight > 0)
        return device;
    lib_error(CLSL_ERROR_INVALID, "This needs a device from clsl_vk_adopt_device.");
    return NULL;
}

clsl_status clsl_vk_wrap_buffer(clsl_device owner, VkBuffer handle, size_t size,
                                clsl_buffer *buffer) {
    fenv_t saved;
    gpu_error error;
    lib_device *device;
    if (lib_enter_to_make(&saved, LIB_ID(buffer)) && (device = find_adopted(owner)) &&
        LIB_GIVEN(handle) && (size > 0 || LIB_INVALID("A buffer cannot be empty."))) {
        lib_resource made = {.gpu = gpu_buffer_adopt(device->gpu, handle, size, &error),
                             .wrapped = true};
        if (LIB_GPU(made.gpu))
            lib_add_resource(made, device, LIB_BUFFER, &buffer->id);
    }
    return lib_leave(&saved);
}

static void wrap_texture(lib_device *device, const clsl_vk_texture_desc *desc,
                         clsl_texture *texture) {
    if (!gpu_shape(desc->shape) || !gpu_format(desc->format)) {
        lib_error(CLSL_ERROR_INVALID, "The texture's shape or format is not one of clsl's.");
        return;
    }
    gpu_error error;
    gpu_texture_desc kind = {.shape = desc->shape, .format = desc->format};
    if (shape_table[desc->shape].is_shadow)
        kind = (gpu_texture_desc){.shape = shape_table[desc->shape].plain,
                                  .format = CLSL_FORMAT_DEPTH32F};
    VkDescriptorImageInfo image = {desc->sampler, desc->view,
                                   desc->layout ? desc->layout
                                                : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    lib_resource made = {.gpu = gpu_texture_adopt(device->gpu, &kind, &image, &error),
                         .wrapped = true};
    if (LIB_GPU(made.gpu))
        lib_add_resource(made, device, LIB_TEXTURE, &texture->id);
}

clsl_status clsl_vk_wrap_texture(clsl_device owner, const clsl_vk_texture_desc *desc,
                                 clsl_texture *texture) {
    fenv_t saved;
    lib_device *device;
    if (lib_enter_to_make(&saved, LIB_ID(texture)) && (device = find_adopted(owner)) &&
        LIB_GIVEN(desc) && LIB_GIVEN(desc->view))
        wrap_texture(device, desc, texture);
    return lib_leave(&saved);
}

clsl_status clsl_vk_wrap_sampler(clsl_device owner, VkSampler handle, clsl_sampler *sampler) {
    fenv_t saved;
    gpu_error error;
    lib_device *device;
    if (lib_enter_to_make(&saved, LIB_ID(sampler)) && (device = find_adopted(owner)) &&
        LIB_GIVEN(handle)) {
        lib_resource made = {.gpu = gpu_sampler_adopt(device->gpu, handle, &error),
                             .wrapped = true};
        if (LIB_GPU(made.gpu))
            lib_add_resource(made, device, LIB_SAMPLER, &sampler->id);
    }
    return lib_leave(&saved);
}

clsl_status clsl_vk_make_pipeline(clsl_device owner, const clsl_pipeline_desc *desc,
                                  const clsl_vk_attachments *attachments, clsl_pipeline *pipeline) {
    static const clsl_vk_attachments none;
    fenv_t saved;
    lib_device *device;
    if (lib_enter_to_make(&saved, LIB_ID(pipeline)) && (device = find_adopted(owner)) &&
        LIB_GIVEN(desc))
        lib_make_pipeline(device, desc, attachments ? attachments : &none, pipeline);
    return lib_leave(&saved);
}

// Frames

static lib_recorder **recorders_of_this_frame(lib_device *device) {
    return &device->recorders[device->frame % device->frames_in_flight];
}

clsl_status clsl_vk_begin_frame(clsl_device handle, const clsl_moment *moment) {
    lib_begin_call();
    lib_device *device = find_adopted(handle);
    if (!device)
        return lib_this_call.status;
    pthread_mutex_lock(&device->lock);
    for (const lib_recorder *last = *recorders_of_this_frame(device); last; last = last->next)
        lib_destroy(last->object.id);
    device->frame++;
    device->moment = moment ? *moment : (clsl_moment){0};
    lib_free_recorders(recorders_of_this_frame(device));
    pthread_mutex_unlock(&device->lock);
    return CLSL_OK;
}

static void rebind(const lib_recorder *recorder) {
    gpu_command_buffer_forget(recorder->commands);
    if (recorder->width > 0)
        gpu_record_viewport(recorder->commands, recorder->width, recorder->height);
}

// A recorder outlives its handle, for as long as its frame is in flight.
static void leave_to_device(void *recorder) {
    (void)recorder;
}

static void make_recorder(lib_device *device, const clsl_vk_recorder_desc *desc,
                          clsl_vk_recorder *handle) {
    gpu_error error;
    lib_recorder *recorder = lib_allocate(sizeof *recorder);
    gpu_command_buffer *commands =
        recorder ? gpu_command_buffer_adopt(device->gpu, desc->commands, &error) : NULL;
    if (!recorder || !LIB_GPU(commands)) {
        free(recorder);
        return;
    }
    pthread_mutex_lock(&device->lock);
    lib_recorder **list = recorders_of_this_frame(device);
    *recorder = (lib_recorder){
        {.device = device, .destroy = leave_to_device}, *list, commands, desc->width, desc->height};
    *list = recorder;
    pthread_mutex_unlock(&device->lock);
    if (lib_register(&recorder->object, LIB_RECORDER, &handle->id))
        rebind(recorder);
}

clsl_status clsl_vk_make_recorder(clsl_device owner, const clsl_vk_recorder_desc *desc,
                                  clsl_vk_recorder *recorder) {
    lib_begin_call();
    lib_device *device = find_adopted(owner);
    if (recorder)
        recorder->id = 0;
    if (device && LIB_GIVEN(recorder) && LIB_GIVEN(desc) && LIB_GIVEN(desc->commands) &&
        (device->frame > 0 || LIB_INVALID("Call clsl_vk_begin_frame first.")) &&
        (!desc->width == !desc->height || LIB_INVALID("Give a width and a height, or neither.")))
        make_recorder(device, desc, recorder);
    return lib_this_call.status;
}

clsl_status clsl_vk_rebind(clsl_vk_recorder handle) {
    lib_begin_call();
    const lib_recorder *recorder = lib_find(handle.id, LIB_RECORDER);
    if (recorder)
        rebind(recorder);
    return lib_this_call.status;
}

// A driver's compiler may not survive the application's floating-point traps.
static bool prepare(gpu_pipeline *gpu) {
    gpu_error error;
    fenv_t saved;
    fegetenv(&saved);
    fesetenv(FE_DFL_ENV);
    bool prepared = gpu_pipeline_prepare(gpu, &error);
    fesetenv(&saved);
    return LIB_GPU(prepared);
}

// What a pipeline's first command in a recorder has to do, and the others need not.
static bool meet(const lib_recorder *recorder, lib_pipeline *pipeline) {
    if (!lib_is_recorded(pipeline))
        return LIB_INVALID("Only a pipeline from clsl_vk_make_pipeline can be recorded.");
    if (pipeline->object.device != recorder->object.device)
        return LIB_INVALID("The pipeline and the recorder are of different devices.");
    lib_catch_up(pipeline);
    render_pass *pass = lib_pass(pipeline);
    render_inputs inputs =
        lib_inputs(&recorder->object.device->moment, recorder->width, recorder->height);
    render_pass_supply(pass, &inputs);
    if (!gpu_pipeline_is_prepared(pass->gpu) && !prepare(pass->gpu))
        return false;
    pipeline->gpu = pass->gpu;
    pipeline->is_fullscreen = pass->desc->options.program.is_fullscreen;
    pipeline->recorder = recorder->object.id;
    pipeline->recorder_entry = lib_entry_of(recorder->object.id);
    pipeline->commands = recorder->commands;
    pipeline->bound = gpu_command_buffer_bound(recorder->commands);
    // A full-screen triangle ignores the count that it is given, so it is never simply redrawn.
    static const gpu_changes never_bound = {.version = UINT64_MAX};
    pipeline->changes = pipeline->is_fullscreen ? &never_bound : gpu_pipeline_changes(pass->gpu);
    return true;
}

LIB_SLOW_PATH static lib_pipeline *find_and_meet(clsl_vk_recorder from, clsl_pipeline handle) {
    const lib_recorder *recorder = lib_find(from.id, LIB_RECORDER);
    lib_pipeline *pipeline = recorder ? lib_find(handle.id, LIB_PIPELINE) : NULL;
    return pipeline && meet(recorder, pipeline) ? pipeline : NULL;
}

static inline bool has_met(const lib_pipeline *pipeline, clsl_vk_recorder recorder) {
    return !GPU_RARELY(pipeline->recorder != recorder.id) &&
           lib_entry_has(pipeline->recorder_entry, recorder.id);
}

// The pipeline, ready to be recorded in its `commands`, or null after an error.
static inline lib_pipeline *begin_command(clsl_vk_recorder recorder, clsl_pipeline handle) {
    lib_begin_call();
    lib_pipeline *pipeline = lib_peek(handle.id, LIB_PIPELINE);
    return pipeline && has_met(pipeline, recorder) ? pipeline : find_and_meet(recorder, handle);
}

LIB_SLOW_PATH static clsl_status draw_slowly(clsl_vk_recorder recorder, clsl_pipeline handle,
                                             uint32_t count, uint32_t instances) {
    gpu_error error;
    const lib_pipeline *pipeline = begin_command(recorder, handle);
    if (!pipeline)
        return lib_this_call.status;
    clsl_range range = {.count = pipeline->is_fullscreen ? 3
                                 : count                 ? count
                                                         : lib_count_elements(lib_pass(pipeline)),
                        .instances = instances};
    if (!gpu_record_range(pipeline->commands, pipeline->gpu, &range, &error))
        lib_gpu_error(&error);
    return lib_this_call.status;
}

clsl_status clsl_vk_draw(clsl_vk_recorder recorder, clsl_pipeline handle, uint32_t count,
                         uint32_t instances) {
    instances += !instances;
    if (!lib_is_live_as(handle.id, LIB_PIPELINE))
        return draw_slowly(recorder, handle, count, instances);
    const lib_pipeline *pipeline = (lib_pipeline *)lib_entry_of(handle.id)->object;
    if (GPU_RARELY(!has_met(pipeline, recorder) ||
                   !gpu_can_redraw(pipeline->bound, pipeline->changes, count, instances)))
        return draw_slowly(recorder, handle, count, instances);
    lib_begin_call();
    gpu_redraw(pipeline->bound, pipeline->changes, count, instances);
    return CLSL_OK;
}

clsl_status clsl_vk_draw_range(clsl_vk_recorder recorder, clsl_pipeline handle,
                               const clsl_range *range) {
    gpu_error error;
    const lib_pipeline *pipeline = begin_command(recorder, handle);
    if (pipeline && LIB_GIVEN(range) &&
        !gpu_record_range(pipeline->commands, pipeline->gpu, range, &error))
        lib_gpu_error(&error);
    return lib_this_call.status;
}

clsl_status clsl_vk_draw_indirect(clsl_vk_recorder recorder, clsl_pipeline handle,
                                  const clsl_indirect *indirect) {
    gpu_error error;
    gpu_indirect found;
    const lib_pipeline *pipeline = begin_command(recorder, handle);
    if (pipeline && LIB_GIVEN(indirect) && lib_find_indirect(indirect, &found) &&
        !gpu_record_indirect(pipeline->commands, pipeline->gpu, &found, &error))
        lib_gpu_error(&error);
    return lib_this_call.status;
}

clsl_status clsl_vk_dispatch_groups(clsl_vk_recorder recorder, clsl_pipeline handle, uint32_t x,
                                    uint32_t y, uint32_t z) {
    gpu_error error;
    const lib_pipeline *pipeline = begin_command(recorder, handle);
    if (pipeline && !gpu_dispatch(pipeline->commands, pipeline->gpu, (uint32_t[]){x, y, z}, &error))
        lib_gpu_error(&error);
    return lib_this_call.status;
}

clsl_status clsl_vk_dispatch(clsl_vk_recorder recorder, clsl_pipeline pipeline, uint32_t x,
                             uint32_t y, uint32_t z) {
    return clsl_vk_dispatch_groups(recorder, pipeline, x ? x : 1, y ? y : 1, z ? z : 1);
}

clsl_status clsl_vk_dispatch_indirect(clsl_vk_recorder recorder, clsl_pipeline handle,
                                      clsl_buffer buffer, size_t offset) {
    gpu_error error;
    gpu_indirect found;
    const lib_pipeline *pipeline = begin_command(recorder, handle);
    if (pipeline &&
        lib_find_indirect(&(clsl_indirect){.buffer = buffer, .offset = offset}, &found) &&
        !gpu_dispatch_indirect(pipeline->commands, pipeline->gpu, &found, &error))
        lib_gpu_error(&error);
    return lib_this_call.status;
}

static void record_scene(const lib_recorder *recorder, lib_pipeline *pipeline, gpu_texture *into) {
    const gpu_texture_desc *size = gpu_texture_describe(into);
    render_inputs inputs = lib_inputs(&recorder->object.device->moment, size->width, size->height);
    lib_catch_up(pipeline);
    render_version *version = pipeline->render->current;
    gpu_error error;
    if (!LIB_GPU(render_pipeline_set_formats(
                     pipeline->render, &(render_formats){.count = 1, .colors = {size->format}},
                     &error) &&
                 render_version_resize(version, size->width, size->height, &error) &&
                 render_version_record(version, recorder->commands, &inputs, false, &error) &&
                 gpu_stretch(recorder->commands, render_version_output(version, 0), into, &error)))
        return;
    render_version_has_run(version);
    gpu_command_buffer_barrier(recorder->commands);
}

clsl_status clsl_vk_draw_scene(clsl_vk_recorder from, clsl_pipeline handle, clsl_texture into) {
    fenv_t saved;
    const lib_recorder *recorder;
    const lib_resource *texture;
    lib_pipeline *pipeline;
    if (lib_enter(&saved) && (recorder = lib_find(from.id, LIB_RECORDER)) &&
        (pipeline = lib_find(handle.id, LIB_PIPELINE)) &&
        (texture = lib_find_own_resource(into.id, LIB_TEXTURE)) &&
        (pipeline->scene || LIB_INVALID("The pipeline is not a scene's."))) {
        record_scene(recorder, pipeline, texture->gpu);
        rebind(recorder);
    }
    return lib_leave(&saved);
}

clsl_status clsl_vk_bind(clsl_vk_recorder recorder, clsl_pipeline handle) {
    gpu_error error;
    const lib_pipeline *pipeline = begin_command(recorder, handle);
    if (pipeline && !gpu_bind(pipeline->commands, pipeline->gpu, &error))
        lib_gpu_error(&error);
    return lib_this_call.status;
}
