// Putting a render graph together. targets.c connects it.
#include "graph.h"

#include "inputs.h"

#include <stdlib.h>
#include <string.h>

static void free_pass(render_pass_desc *pass) {
    free(pass->name);
    gpu_release(pass->options.indices.buffer);
    gpu_release(pass->options.indirect.buffer);
    free((clsl_range *)pass->options.ranges);
    gpu_release(pass->options.depth_into);
    render_free_arguments(&pass->arguments);
    for (uint32_t i = 0; i < pass->color_name_count; i++)
        free(pass->color_names[i]);
    free(pass->color_names);
    free(pass->depth_name);
    for (uint32_t i = 0; i < pass->link_count; i++) {
        free(pass->links[i].uniform);
        free(pass->links[i].target);
    }
    free(pass->links);
    free(pass->outputs);
}

static void release_owner(const render_graph_options *options) {
    if (options->release_owner)
        options->release_owner(options->owner);
}

static void destroy_graph(void *object) {
    render_graph *graph = object;
    for (uint32_t i = 0; i < graph->pass_count; i++)
        free_pass(&graph->passes[i]);
    for (uint32_t i = 0; i < graph->target_count; i++) {
        free(graph->targets[i].name);
        gpu_release(graph->targets[i].given);
    }
    free(graph->passes);
    free(graph->targets);
    release_owner(&graph->options);
}

render_graph *render_graph_create(const render_graph_options *options, gpu_error *error) {
    render_graph *graph = gpu_object_create(sizeof *graph, destroy_graph, error);
    if (graph)
        graph->options = *options;
    else
        release_owner(options);
    return graph;
}

bool render_graph_add_pass(render_graph *graph, const char *name,
                           const render_pass_options *options, gpu_error *error) {
    render_pass_desc *passes = render_grow(graph->passes, graph->pass_count, sizeof *passes, error);
    if (!passes)
        return false;
    graph->passes = passes;
    render_pass_desc *pass = &passes[graph->pass_count++];
    *pass = (render_pass_desc){.name = render_copy_string(name, error), .options = *options};
    if (!options->program.uninspected)
        pass->options.program.uninspected = options->program.baked;
    gpu_retain(options->indices.buffer);
    gpu_retain(options->indirect.buffer);
    gpu_retain(options->depth_into);
    size_t size = options->range_count * sizeof *options->ranges;
    clsl_range *ranges = options->ranges ? gpu_allocate(size, error) : NULL;
    pass->options.ranges = ranges ? memcpy(ranges, options->ranges, size) : NULL;
    return pass->name && (ranges || !options->ranges);
}

static render_pass_desc *last_pass(const render_graph *graph) {
    return &graph->passes[graph->pass_count - 1];
}

bool render_graph_name_color(render_graph *graph, const char *name, gpu_error *error) {
    render_pass_desc *pass = last_pass(graph);
    char **names = render_grow(pass->color_names, pass->color_name_count, sizeof *names, error);
    if (!names)
        return false;
    pass->color_names = names;
    return (names[pass->color_name_count++] = render_copy_string(name, error)) != NULL;
}

bool render_graph_name_depth(render_graph *graph, const char *name, gpu_error *error) {
    render_pass_desc *pass = last_pass(graph);
    free(pass->depth_name);
    return (pass->depth_name = render_copy_string(name, error)) != NULL;
}

bool render_graph_link(render_graph *graph, const char *uniform, const char *target,
                       gpu_error *error) {
    render_pass_desc *pass = last_pass(graph);
    render_link *links = render_grow(pass->links, pass->link_count, sizeof *links, error);
    if (!links)
        return false;
    pass->links = links;
    render_link *link = &links[pass->link_count++];
    *link = (render_link){render_copy_string(uniform, error), render_copy_string(target, error)};
    return link->uniform && link->target;
}

bool render_graph_give(render_graph *graph, render_name name, const render_value *value,
                       gpu_error *error) {
    render_argument *argument = render_intern_argument(&last_pass(graph)->arguments, name, error);
    return argument && render_assign_argument(argument, value, NULL, error);
}

const char *render_graph_find_unset(const render_graph *graph, uint32_t *pass) {
    for (*pass = 0; *pass < graph->pass_count; ++*pass) {
        const render_pass_desc *desc = &graph->passes[*pass];
        const clsl_interface *layout = &desc->options.program.baked->layout;
        for (uint32_t i = 0; i < layout->uniform_count; i++) {
            const clsl_uniform *uniform = &layout->uniforms[i];
            if (!uniform->default_value && !render_input_for(uniform) &&
                render_binding_of(desc->options.program.baked, i)->kind != CLSL_BINDING_SAMPLER &&
                !render_find_argument(&desc->arguments, (render_name){uniform->name, false}, true))
                return uniform->name;
        }
    }
    return NULL;
}

bool render_graph_uses_stencil(const render_graph *graph) {
    for (uint32_t i = 0; i < graph->pass_count; i++)
        if (gpu_uses_stencil(&graph->passes[i].options.state.stencil))
            return true;
    return false;
}

render_output *render_output_to(const render_pass_desc *pass, uint32_t target) {
    for (uint32_t i = 0; i < pass->output_count; i++)
        if (pass->outputs[i].target == target)
            return &pass->outputs[i];
    return NULL;
}
