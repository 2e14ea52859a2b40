// A render graph: passes in the order in which they run, and the render targets that join them.
// It is plain data. Add the passes and their arguments, and connect them; after that it is only
// read. A version (version.h) is a graph compiled for a device.
#ifndef RENDER_GRAPH_H
#define RENDER_GRAPH_H

#include "arguments.h"
#include "camera.h"

#include "vk/object.h"

// What a pass says of the render targets that it is the first to make.
typedef struct render_target_options {
    gpu_texture_desc texture; // a side of 0 follows the frame's
    double scale;             // times this, unless it is 0
    bool has_format;
} render_target_options;

typedef struct render_target_desc {
    char *name;
    gpu_texture_desc texture;
    double scale;
    gpu_texture *given;    // a caller's, which is to hold it
    bool has_any_format;   // it is an output of the graph, and nothing has chosen its format
    bool is_read_by_maker; // so it has two textures, which change places after each run
} render_target_desc;

typedef struct render_output {
    uint32_t target;
    bool feeds_back; // this very pass reads it
} render_output;

// Zeros run once a frame, and clear to nothing.
typedef struct render_pass_options {
    render_program program;
    gpu_state state; // without its colours
    gpu_indices indices;
    uint32_t count, instances;
    bool awaits_mesh; // its inputs and indices will be set on the pipeline, and give the count
    const clsl_range *ranges; // if not null, in place of those two; the graph keeps a copy
    uint32_t range_count;
    gpu_indirect indirect; // if it has a buffer, in place of those or of the groups
    uint32_t layer;
    bool all_layers;
    uint32_t groups[3];
    bool has_groups; // or else they cover the first image that it writes
    uint32_t repeat;
    bool runs_once;
    // Passes of two graphs that have the same revision have the same options and arguments.
    uint64_t revision;
    // It is there only to look at the others, and changes nothing for them. It has the size of the
    // next pass, or if it is the last, it gives the graph's output.
    bool is_aside;
    bool draws_over;   // the targets of the last pass that has any
    bool keeps_colors; // or else clears them
    double clear_color[4];
    render_target_options target;
    gpu_texture *depth_into;
} render_pass_options;

// That a texture or image is to read a target which is not named after it.
typedef struct render_link {
    char *uniform, *target;
} render_link;

typedef struct render_pass_desc {
    char *name;
    render_pass_options options;
    render_arguments arguments;
    char **color_names; // by default, its own
    uint32_t color_name_count;
    char *depth_name;
    render_link *links;
    uint32_t link_count;

    // What connecting finds. The outputs are the colours, or a compute pass's images, and then the
    // depth if that is a target.
    render_output *outputs;
    uint32_t output_count, color_count;
    bool advances; // running it twice differs from running it once

    bool starts_live; // the choice of the pipeline that the graph is offered to
} render_pass_desc;

typedef struct render_graph_options {
    bool is_scene;       // uniforms that are named after a render target read it
    bool has_no_targets; // its passes are dispatched, or its one is drawn by the caller
    bool has_format;     // for its outputs, whatever their pass says
    clsl_format format;
    render_camera camera; // for frames whose inputs have none
    // Whatever keeps the programs and layouts alive. Any thread may come to release it.
    void *owner;
    void (*release_owner)(void *owner);
} render_graph_options;

// Counted, by gpu_retain and gpu_release.
typedef struct render_graph {
    gpu_object object;
    render_graph_options options;
    render_pass_desc *passes;
    render_target_desc *targets;
    uint32_t pass_count, target_count;
    const render_pass_desc *shown;    // the last with colours, which are the graph's outputs
    const render_pass_desc *at_fault; // if connecting fails
} render_graph;

// Takes over the owner, even if it fails.
render_graph *render_graph_create(const render_graph_options *options, gpu_error *error);

// All but the first apply to the pass that was added last.
bool render_graph_add_pass(render_graph *graph, const char *name,
                           const render_pass_options *options, gpu_error *error);
bool render_graph_name_color(render_graph *graph, const char *name, gpu_error *error);
bool render_graph_name_depth(render_graph *graph, const char *name, gpu_error *error);
bool render_graph_link(render_graph *graph, const char *uniform, const char *target,
                       gpu_error *error);
bool render_graph_give(render_graph *graph, render_name name, const render_value *value,
                       gpu_error *error);

// Works out the render targets, and who reads them. The outputs go into the `count` textures of
// `into`, unless that is 0.
bool render_graph_connect(render_graph *graph, gpu_texture *const *into, uint32_t count,
                          gpu_error *error);

// The name of a uniform that has no argument and no default and is not supplied, or null.
const char *render_graph_find_unset(const render_graph *graph, uint32_t *pass);

bool render_find_target(const render_graph *graph, const char *name, uint32_t *index);
const render_pass_desc *render_first_maker(const render_graph *graph, uint32_t target);
bool render_graph_uses_stencil(const render_graph *graph);

// Null unless the pass makes the target.
render_output *render_output_to(const render_pass_desc *pass, uint32_t target);

#endif
