// A pipeline: a program, its fixed state, and all that is bound to it.
#ifndef GPU_PIPELINE_H
#define GPU_PIPELINE_H

#include "command_buffer.h"
#include "pso.h"

// All that shapes a PSO but code and constants. It is hashed, so it has no padding.
typedef struct gpu_fixed_state {
    uint32_t topology, depth_test, depth_read_only, cull, samples;
    clsl_blend blend; // of the attachments that have none of their own, and hold no integers
    clsl_color_state colors[GPU_MAX_COLORS];
    clsl_stencil stencil;
    clsl_depth_bias depth_bias;
    uint32_t color_count;
    VkFormat color_formats[GPU_MAX_COLORS];
    VkFormat depth_format, stencil_format;
    VkVertexInputBindingDescription streams[GPU_MAX_ATTRIBUTES];      // by input
    VkVertexInputAttributeDescription attributes[GPU_MAX_ATTRIBUTES]; // by location
} gpu_fixed_state;

// What is bound to one binding.
typedef struct gpu_descriptor {
    void *resource;                // a buffer, a texture, a sampler or an array
    VkDescriptorImageInfo image;   // of a lone texture, image or sampler
    VkDescriptorImageInfo *images; // of an array, for all that it has room for
    VkDeviceSize offset; // into the buffer; a uniform buffer's is in the pipeline's values
    VkDeviceSize range;
} gpu_descriptor;

struct gpu_pipeline {
    gpu_object object;
    gpu_device *device;
    const clsl_compiled *program;
    gpu_hash program_hash;
    gpu_changes changes;

    gpu_fixed_state state;
    gpu_pso *pso; // null until prepared

    // The uniform buffers, then the push constants, then a word for each uniform that is used if it
    // is a specialisation constant.
    uint8_t *values;
    uint32_t push_offset, constants_offset;
    uint32_t uniform_buffer_count;
    bool *given; // by uniform

    gpu_descriptor descriptors[GPU_MAX_BINDINGS];
    uint32_t descriptor_counts[GPU_MAX_BINDINGS];
    gpu_buffer *inputs[GPU_MAX_ATTRIBUTES];
    VkDeviceSize input_offsets[GPU_MAX_ATTRIBUTES];
    uint32_t input_lengths[GPU_MAX_ATTRIBUTES]; // in elements
    gpu_indices indices;                        // with their count

    uint64_t kept_commands, kept_version; // who last took hold of all this, and when

    // Good for as long as the command buffer is the same, apart from those that are stale, and
    // those with uniform buffers once the page of uniforms has been turned.
    VkDescriptorSet sets[GPU_MAX_SETS];
    uint32_t stale_sets, uniform_sets; // a bit for each
    uint64_t sets_commands;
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

const clsl_uniform *gpu_pipeline_uniform(const gpu_pipeline *pipeline, uint32_t index,
                                         gpu_error *error);

// descriptors.c

bool gpu_pipeline_start_descriptors(gpu_pipeline *pipeline, gpu_error *error);
bool gpu_write_sets(gpu_command_buffer *commands, gpu_pipeline *pipeline, gpu_error *error);

// Brings the mipmaps of the pipeline's writable images up to date.
bool gpu_record_image_mipmaps(gpu_command_buffer *commands, const gpu_pipeline *pipeline,
                              gpu_error *error);

// inputs.c

bool gpu_pipeline_check_inputs(const gpu_pipeline *pipeline, gpu_error *error);

// Whether it has the indices or vertices, and the instances, up to those ends.
bool gpu_pipeline_check_counts(const gpu_pipeline *pipeline, uint64_t elements, uint64_t instances,
                               gpu_error *error);

// state.c

void gpu_pipeline_adopt_state(gpu_pipeline *pipeline, const gpu_fixed_state *state);
void gpu_pipeline_set_depth_format(gpu_pipeline *pipeline, clsl_format format);
clsl_blend gpu_blend_of(const gpu_fixed_state *state, uint32_t attachment);
bool gpu_pipeline_default_state(gpu_pipeline *pipeline, gpu_error *error); // unless it has one

// The type of a fragment output, or null if there is none at `location`.
const clsl_layout *gpu_pipeline_output(const gpu_pipeline *pipeline, uint32_t location);

// record.c

bool gpu_check_draws(const gpu_command_buffer *commands, gpu_pipeline *pipeline,
                     const gpu_draws *draws, gpu_error *error);

// Holds a buffer of which `size` bytes are to be read as commands.
bool gpu_keep_indirect(gpu_command_buffer *commands, gpu_buffer *buffer, size_t offset,
                       uint64_t size, gpu_error *error);

// bind.c

// Whether the pipeline has all that it needs, its PSO included.
bool gpu_pipeline_ready(const gpu_command_buffer *commands, gpu_pipeline *pipeline,
                        gpu_error *error);

bool gpu_bind_sets(gpu_command_buffer *commands, gpu_pipeline *pipeline, gpu_error *error);

// Of a pipeline that is bound, those that have changed.
static inline bool gpu_bind_values(gpu_command_buffer *commands, gpu_pipeline *pipeline,
                                   gpu_error *error) {
    if (commands->bound.changes.buffer_writes != pipeline->changes.buffer_writes) {
        if (pipeline->pso->set_count > 0 && !gpu_bind_sets(commands, pipeline, error))
            return false;
        commands->bound.changes.buffer_writes = pipeline->changes.buffer_writes;
    }
    gpu_push_values(&commands->bound, &pipeline->changes);
    return true;
}

#endif
