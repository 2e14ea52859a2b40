// A pipeline: a program, its fixed state, and all that is bound to it.
#ifndef GPU_PIPELINE_H
#define GPU_PIPELINE_H

#include "command_buffer.h"

// All that shapes a PSO but code and constants. It is hashed, so it has no padding.
typedef struct gpu_fixed_state {
    uint32_t topology, depth_test, depth_read_only, blend, cull, samples;
    uint32_t color_count;
    VkFormat color_formats[GPU_MAX_COLORS];
    VkFormat depth_format, stencil_format;
    VkVertexInputBindingDescription streams[GPU_MAX_ATTRIBUTES];      // by input
    VkVertexInputAttributeDescription attributes[GPU_MAX_ATTRIBUTES]; // by location
} gpu_fixed_state;

typedef struct gpu_descriptor {
    void *resource;    // a buffer or texture
    VkSampler sampler; // of a texture
    uint32_t offset;   // of a uniform buffer, in the pipeline's values
} gpu_descriptor;

struct gpu_pipeline {
    gpu_object object;
    gpu_device *device;
    const clsl_compiled *program;
    gpu_hash program_hash;
    uint64_t version; // new whenever more than a value has changed

    gpu_fixed_state state;
    gpu_pso *pso; // null until prepared

    // The uniform buffers, then the push constants, then a word for each uniform that is used if it
    // is a specialisation constant.
    uint8_t *values;
    uint32_t push_offset, constants_offset;
    uint32_t uniform_buffer_count;
    uint64_t buffer_writes, push_writes; // how often a value in each has been set
    bool *given;                         // by uniform

    gpu_descriptor descriptors[GPU_MAX_BINDINGS];
    gpu_buffer *inputs[GPU_MAX_ATTRIBUTES];
    VkDeviceSize input_offsets[GPU_MAX_ATTRIBUTES];
    uint32_t input_lengths[GPU_MAX_ATTRIBUTES]; // in elements
    gpu_buffer *indices;

    uint64_t kept_commands, kept_version; // who last took hold of all this, and when

    // Good for as long as the command buffer, the version and the page of uniforms are the same.
    VkDescriptorSet sets[GPU_MAX_SETS];
    uint64_t sets_commands, sets_version;
    const gpu_uniform_page *sets_page;
};

static inline bool gpu_pipeline_has_stage(const gpu_pipeline *pipeline, clsl_stage stage) {
    return (pipeline->program->layout.stages & 1U << stage) != 0;
}

// Call after any change but that of a value.
void gpu_pipeline_changed(gpu_pipeline *pipeline, bool needs_new_pso);

// Trades the reference to `held` for one to `object`, which it returns.
void *gpu_pipeline_replace(gpu_pipeline *pipeline, void *held, void *object);
bool gpu_pipeline_check_uniforms(const gpu_pipeline *pipeline, gpu_error *error);

// state.c

bool gpu_pipeline_check_inputs(const gpu_pipeline *pipeline, gpu_error *error);
bool gpu_pipeline_default_state(gpu_pipeline *pipeline, gpu_error *error); // unless it has one

// The type of a fragment output, or null if there is none at `location`.
const clsl_layout *gpu_pipeline_output(const gpu_pipeline *pipeline, uint32_t location);

// draw.c

bool gpu_check_draw(const gpu_command_buffer *commands, gpu_pipeline *pipeline, uint32_t count,
                    uint32_t instances, gpu_error *error);

// bind.c

// Whether the pipeline has all that it needs, its PSO included.
bool gpu_pipeline_ready(const gpu_command_buffer *commands, gpu_pipeline *pipeline,
                        gpu_error *error);
bool gpu_bind(gpu_command_buffer *commands, gpu_pipeline *pipeline, gpu_error *error);

// Brings the mipmaps of the pipeline's writable images up to date.
bool gpu_record_image_mipmaps(gpu_command_buffer *commands, const gpu_pipeline *pipeline,
                              gpu_error *error);

#endif
