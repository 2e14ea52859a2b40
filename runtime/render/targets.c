// Connects a render graph. Each pass makes render targets, named after it unless it says otherwise,
// and passes that use one name share a target. A texture or image that is named after a target, and
// is given nothing else, reads it, and so does one that is linked to it.
#include "graph.h"

#include "vk/enums.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const clsl_compiled *program_of(const render_pass_desc *pass) {
    return pass->options.program.baked;
}

bool render_find_target(const render_graph *graph, const char *name, uint32_t *index) {
    for (*index = 0; *index < graph->target_count; ++*index)
        if (strcmp(graph->targets[*index].name, name) == 0)
            return true;
    return false;
}

// Outputs

static bool add_output(render_pass_desc *pass, uint32_t target, gpu_error *error) {
    render_output *outputs = render_grow(pass->outputs, pass->output_count, sizeof *outputs, error);
    if (!outputs)
        return false;
    pass->outputs = outputs;
    outputs[pass->output_count++] = (render_output){.target = target};
    return true;
}

// `made` counts only if no earlier pass has made a target of that name.
static bool make_output(render_graph *graph, render_pass_desc *pass, const char *name,
                        render_target_desc made, gpu_error *error) {
    uint32_t index;
    if (!render_find_target(graph, name, &index)) {
        render_target_desc *targets = render_grow(graph->targets, index, sizeof made, error);
        if (!targets)
            return false;
        graph->targets = targets;
        if (!(made.name = render_copy_string(name, error)))
            return false;
        made.texture.no_mipmaps = true; // until something samples it
        gpu_retain(made.given);
        targets[graph->target_count++] = made;
    }
    return add_output(pass, index, error);
}

// `natural` is the format that the shader calls for, or null if any of floats will do.
static bool make_color(render_graph *graph, render_pass_desc *pass, const clsl_format *natural,
                       gpu_error *error) {
    const render_target_options *options = &pass->options.target;
    render_target_desc made = {.texture = options->texture,
                               .scale = options->scale,
                               .has_any_format = !options->has_format && !natural};
    if (!options->has_format)
        made.texture.format = natural ? *natural : CLSL_FORMAT_RGBA16F;
    uint32_t index = pass->color_count++;
    if (index < pass->color_name_count)
        return make_output(graph, pass, pass->color_names[index], made, error);
    if (index == 0)
        return make_output(graph, pass, pass->name, made, error);
    char *name;
    if (asprintf(&name, "%s %u", graph->targets[pass->outputs[0].target].name, index) < 0)
        return GPU_FAIL(error, GPU_OUT_OF_MEMORY, "There is no memory left.");
    bool is_made = make_output(graph, pass, name, made, error);
    free(name);
    return is_made;
}

static bool make_depth(render_graph *graph, render_pass_desc *pass, gpu_error *error) {
    render_target_desc made = {.texture = pass->options.target.texture,
                               .scale = pass->options.target.scale,
                               .given = pass->options.depth_into};
    made.texture.format =
        render_graph_uses_stencil(graph) ? CLSL_FORMAT_DEPTH32F_STENCIL8 : CLSL_FORMAT_DEPTH32F;
    return (!pass->depth_name && !made.given) ||
           make_output(graph, pass, pass->depth_name ? pass->depth_name : "the depth", made, error);
}

static bool make_attachments(render_graph *graph, render_pass_desc *pass, gpu_error *error) {
    const clsl_interface *layout = &program_of(pass)->layout;
    uint32_t count = layout->stages & 1U << CLSL_STAGE_FRAGMENT ? layout->output_count : 0;
    for (uint32_t i = 0; i == 0 || i < count; i++) {
        clsl_scalar scalar = i < count ? layout->outputs[i].layout->scalar : CLSL_FLOAT;
        clsl_format natural = gpu_widest_format(scalar);
        if (!make_color(graph, pass, scalar == CLSL_FLOAT ? NULL : &natural, error))
            return false;
    }
    return make_depth(graph, pass, error);
}

static bool names_a_color(const render_pass_desc *pass, const char *name) {
    for (uint32_t i = 0; i < pass->color_name_count; i++)
        if (strcmp(pass->color_names[i], name) == 0)
            return true;
    return pass->color_name_count == 0 && strcmp(pass->name, name) == 0;
}

static bool is_given(const render_pass_desc *pass, uint32_t uniform) {
    render_name name = {render_name_at(program_of(pass), false, uniform), false};
    return render_find_argument(&pass->arguments, name, true) != NULL;
}

// The name of the target that the uniform is linked to, or null.
static const char *link_of(const render_pass_desc *pass, uint32_t uniform) {
    for (uint32_t i = 0; i < pass->link_count; i++)
        if (strcmp(pass->links[i].uniform, render_name_at(program_of(pass), false, uniform)) == 0)
            return pass->links[i].target;
    return NULL;
}

static bool is_written_image(const clsl_binding *binding) {
    return binding->kind == CLSL_BINDING_IMAGE && (binding->access & CLSL_WRITE);
}

// A compute pass's targets are the 2D images that it writes, and that nothing else accounts for.
static bool is_own_image(const render_graph *graph, const render_pass_desc *pass,
                         uint32_t uniform) {
    const clsl_binding *binding = render_binding_of(program_of(pass), uniform);
    if (!is_written_image(binding) || binding->shape != CLSL_TEXTURE_2D || binding->is_array ||
        is_given(pass, uniform) || link_of(pass, uniform))
        return false;
    for (uint32_t i = 0; i < graph->pass_count; i++)
        if (strcmp(graph->passes[i].name, pass->name) != 0 &&
            names_a_color(&graph->passes[i], render_name_at(program_of(pass), false, uniform)))
            return false;
    return true;
}

static bool give_target(render_pass_desc *pass, uint32_t uniform, uint32_t target,
                        gpu_error *error) {
    render_name name = {render_name_at(program_of(pass), false, uniform), false};
    render_argument *argument = render_intern_argument(&pass->arguments, name, error);
    if (argument)
        argument->value = (render_value){.kind = RENDER_TARGET, .target = target};
    return argument != NULL;
}

static bool make_images(render_graph *graph, render_pass_desc *pass, gpu_error *error) {
    for (uint32_t i = 0; i < program_of(pass)->layout.uniform_count; i++)
        if (is_own_image(graph, pass, i) &&
            !(make_color(graph, pass, &render_binding_of(program_of(pass), i)->format, error) &&
              give_target(pass, i, pass->outputs[pass->color_count - 1].target, error)))
            return false;
    return true;
}

static bool draw_over(render_pass_desc *pass, const render_pass_desc *beneath, gpu_error *error) {
    if (!beneath || render_is_compute(program_of(pass)))
        return GPU_FAIL(
            error, GPU_INVALID,
            "%s is to be drawn :OVER the picture of an earlier pass, which it cannot be.",
            pass->name);
    pass->color_count = beneath->color_count;
    const gpu_state *state = &pass->options.state;
    uint32_t count = state->depth_test || gpu_uses_stencil(&state->stencil) ? beneath->output_count
                                                                            : beneath->color_count;
    for (uint32_t i = 0; i < count; i++)
        if (!add_output(pass, beneath->outputs[i].target, error))
            return false;
    return true;
}

static const char *plural(uint32_t count) {
    return count == 1 ? "" : "s";
}

static bool make_outputs(render_graph *graph, render_pass_desc *pass, gpu_error *error) {
    if (pass->options.draws_over)
        return draw_over(pass, graph->shown, error);
    if (!(render_is_compute(program_of(pass)) ? make_images : make_attachments)(graph, pass, error))
        return false;
    uint32_t most = pass->color_count ? pass->color_count : 1;
    return pass->color_name_count <= most ||
           GPU_FAIL(error, GPU_INVALID, "%s makes %u picture%s, but :AS names %u.", pass->name,
                    most, plural(most), pass->color_name_count);
}

// The graph's outputs are for the screen, and are of 8 bits unless something says otherwise.
static bool settle_formats(render_graph *graph, gpu_texture *const *into, uint32_t count,
                           gpu_error *error) {
    const render_pass_desc *shown = graph->shown;
    if (count > 0 && count != shown->color_count)
        return GPU_FAIL(error, GPU_INVALID, "%s gives %u colour%s, but :INTO holds %u texture%s.",
                        shown->name, shown->color_count, plural(shown->color_count), count,
                        plural(count));
    for (uint32_t i = 0; i < graph->target_count; i++) {
        render_target_desc *target = &graph->targets[i];
        const render_output *output = render_output_to(shown, i);
        bool is_shown = output && output < shown->outputs + shown->color_count;
        if (is_shown && count > 0 && !target->given)
            target->given = gpu_retain(into[output - shown->outputs]);
        if (target->given)
            target->texture.format = gpu_texture_describe(target->given)->format;
        else if (is_shown && graph->options.has_format)
            target->texture.format = graph->options.format;
        else if (is_shown && target->has_any_format)
            target->texture.format = CLSL_FORMAT_RGBA8;
        target->has_any_format &= is_shown && !target->given && !graph->options.has_format;
    }
    return true;
}

static bool settle_asides(render_graph *graph, gpu_error *error) {
    const render_pass_desc *last = &graph->passes[graph->pass_count - 1];
    for (const render_pass_desc *pass = graph->passes; pass < last; pass++)
        for (uint32_t i = 0; pass->options.is_aside && i < pass->output_count; i++) {
            const render_target_desc *next = &graph->targets[pass[1].outputs[0].target];
            render_target_desc *own = &graph->targets[pass->outputs[i].target];
            own->texture.width = next->texture.width;
            own->texture.height = next->texture.height;
            own->scale = next->scale;
        }
    if (!last->options.is_aside)
        return true;
    // What would have been the output keeps its format, and with that its contents.
    bool is_settled = settle_formats(graph, NULL, 0, error);
    graph->shown = last;
    return is_settled;
}

// Readers

const render_pass_desc *render_first_maker(const render_graph *graph, uint32_t target) {
    const render_pass_desc *pass = graph->passes;
    while (!render_output_to(pass, target))
        pass++;
    return pass;
}

static bool connect_reader(render_graph *graph, render_pass_desc *pass, uint32_t uniform,
                           uint32_t index, gpu_error *error) {
    render_target_desc *target = &graph->targets[index];
    render_output *output = render_output_to(pass, index);
    if (render_binding_of(program_of(pass), uniform)->kind != CLSL_BINDING_IMAGE)
        target->texture.no_mipmaps =
            render_first_maker(graph, index)->options.target.texture.no_mipmaps;
    if (output && pass->options.keeps_colors)
        return GPU_FAIL(error, GPU_INVALID, "%s cannot both read the picture %s and draw over it.",
                        pass->name, target->name);
    if (output)
        output->feeds_back = target->is_read_by_maker = true;
    return give_target(pass, uniform, index, error);
}

static bool connect_readers(render_graph *graph, render_pass_desc *pass, gpu_error *error) {
    const clsl_interface *layout = &program_of(pass)->layout;
    for (uint32_t i = 0, target; i < layout->uniform_count; i++) {
        const char *link = link_of(pass, i);
        if (!layout->uniforms[i].layout && !is_given(pass, i) &&
            render_find_target(graph, link ? link : layout->uniforms[i].name, &target) &&
            !connect_reader(graph, pass, i, target, error))
            return false;
    }
    return true;
}

// What advances

// Whether the target changes from frame to frame, and has yet to in this one when `pass` runs.
static bool holds_the_past(const render_graph *graph, uint32_t target,
                           const render_pass_desc *pass) {
    for (uint32_t i = 0; i < graph->pass_count; i++)
        if (!graph->passes[i].options.runs_once && render_output_to(&graph->passes[i], target))
            return &graph->passes[i] >= pass;
    return false;
}

static bool reads_the_past(const render_graph *graph, const render_pass_desc *pass) {
    const clsl_compiled *program = pass->options.program.uninspected;
    for (uint32_t i = 0; i < program->layout.uniform_count; i++) {
        clsl_access access = render_binding_of(program, i)->access;
        render_name name = {render_name_at(program, false, i), false};
        const render_argument *argument = render_find_argument(&pass->arguments, name, true);
        if (access & CLSL_WRITE ? access & CLSL_READ
                                : argument && argument->value.kind == RENDER_TARGET &&
                                      holds_the_past(graph, argument->value.target, pass))
            return true;
    }
    return false;
}

static bool draws_over_the_past(const render_graph *graph, const render_pass_desc *pass) {
    for (uint32_t i = 0; pass->options.keeps_colors && i < pass->color_count; i++) {
        uint32_t target = pass->outputs[i].target;
        if (holds_the_past(graph, target, pass))
            return true;
        for (const render_pass_desc *earlier = graph->passes; earlier < pass; earlier++)
            if (earlier->advances && render_output_to(earlier, target))
                return true;
    }
    return false;
}

static bool check_groups(const render_pass_desc *pass, gpu_error *error) {
    const clsl_compiled *program = program_of(pass);
    bool has_size =
        !render_is_compute(program) || pass->options.has_groups || pass->options.indirect.buffer;
    for (uint32_t i = 0; !has_size && i < program->layout.uniform_count; i++)
        has_size = is_written_image(render_binding_of(program, i)) &&
                   !render_binding_of(program, i)->is_array;
    return has_size ||
           GPU_FAIL(error, GPU_INVALID, "%s writes no image, so it needs :GROUPS.", pass->name);
}

bool render_graph_connect(render_graph *graph, gpu_texture *const *into, uint32_t count,
                          gpu_error *error) {
    if (graph->options.has_no_targets)
        return true;
    render_pass_desc *end = graph->passes + graph->pass_count;
    for (render_pass_desc *pass = graph->passes; pass < end; pass++) {
        graph->at_fault = pass;
        if (!make_outputs(graph, pass, error))
            return false;
        if (pass->color_count > 0 && !pass->options.is_aside)
            graph->shown = pass;
    }
    if (!graph->shown)
        return GPU_FAIL(error, GPU_INVALID,
                        "%s makes no picture: it has no fragment stage, and no 2D image to write "
                        "that was left without a value. DISPATCH runs such a shader.",
                        end[-1].name);
    for (render_pass_desc *pass = graph->passes; pass < end; pass++) {
        graph->at_fault = pass;
        if ((graph->options.is_scene && !connect_readers(graph, pass, error)) ||
            !check_groups(pass, error))
            return false;
        pass->advances = reads_the_past(graph, pass) || draws_over_the_past(graph, pass);
    }
    graph->at_fault = graph->shown;
    return settle_asides(graph, error) && settle_formats(graph, into, count, error);
}
