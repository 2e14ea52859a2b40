// Natives that put a render graph together. Their options are property lists that Lisp has checked.
#include "render/graph.h"
#include "host/compiler/program.h"
#include "host/gpu/natives.h"

static void *optional_handle(cl_object handle, const char *tag) {
    return Null(handle) ? NULL : host_unwrap(handle, tag);
}

static void read_point(cl_object sequence, double point[3]) {
    for (cl_fixnum i = 0; i < ecl_length(sequence); i++)
        point[i] = ecl_to_double(ecl_elt(sequence, i));
}

render_camera host_camera(cl_object options) {
    render_camera camera = render_usual_camera;
    read_point(host_option(options, "eye"), camera.eye);
    read_point(host_option(options, "target"), camera.target);
    if (host_flag(options, "angle"))
        camera.angle = ecl_to_double(host_option(options, "angle"));
    return camera;
}

// OWNER is kept alive with the graph, and must in turn keep its programs and layouts.
static cl_object make_graph(cl_object owner, cl_object options) {
    render_graph_options wanted = {.is_scene = host_flag(options, "scene"),
                                   .has_no_targets = host_flag(options, "no-targets"),
                                   .has_format = host_flag(options, "format"),
                                   .format = host_number(options, "format"),
                                   .camera = host_camera(host_option(options, "camera")),
                                   .release_owner = host_release_root};
    gpu_error error;
    host_defer_interrupts();
    wanted.owner = host_make_root(owner);
    return host_gpu_made(render_graph_create(&wanted, &error), "graph", gpu_release, &error);
}

static render_program read_program(cl_object options) {
    cl_object live = host_option(options, "live");
    return (render_program){.baked = host_compiled(host_option(options, "program")),
                            .live = Null(live) ? NULL : host_compiled(live),
                            .uninspected = host_compiled(host_option(options, "uninspected"))};
}

static clsl_stencil_face read_face(cl_object face) {
    return (clsl_stencil_face){host_number(face, "test"), host_number(face, "fail"),
                               host_number(face, "depth-fail"), host_number(face, "pass")};
}

static float real_at(cl_object list, cl_fixnum index) {
    return index < ecl_length(list) ? ecl_to_float(ecl_nth(index, list)) : 0;
}

static gpu_state read_state(cl_object options) {
    cl_object stencil = host_option(options, "stencil"), bias = host_option(options, "depth-bias");
    gpu_state state = {.topology = host_number(options, "topology"),
                       .depth_test = host_number(options, "depth"),
                       .depth_read_only = host_flag(options, "depth-read-only"),
                       .blend = host_number(options, "blend"),
                       .cull = host_number(options, "cull"),
                       .samples = host_number(options, "samples"),
                       .stencil = {read_face(stencil), read_face(host_option(stencil, "back")),
                                   host_number(stencil, "reference"),
                                   host_number(stencil, "read-mask"),
                                   host_number(stencil, "write-mask")},
                       .depth_bias = {real_at(bias, 0), real_at(bias, 1), real_at(bias, 2)}};
    for (cl_fixnum i = 0; i < GPU_MAX_COLORS; i++) {
        cl_object color = ecl_nth(i, host_option(options, "colors"));
        state.colors[i] =
            (clsl_color_state){host_number(color, "blend"), host_number(color, "read-only")};
    }
    return state;
}

// Null for NIL. Otherwise RANGES is a vector.
static const clsl_range *read_ranges(cl_object ranges) {
    if (Null(ranges))
        return NULL;
    clsl_range *all = ecl_alloc_atomic((ecl_length(ranges) + 1) * sizeof *all);
    for (cl_fixnum i = 0; i < ecl_length(ranges); i++) {
        cl_object range = ecl_aref1(ranges, i);
        all[i] = (clsl_range){host_number(range, "count"), host_number(range, "instances"),
                              host_number(range, "first"),
                              ecl_to_int32_t(host_option(range, "base-vertex")),
                              host_number(range, "first-instance")};
    }
    return all;
}

static render_pass_options read_pass(cl_object options) {
    cl_object groups = host_option(options, "groups"), clear = host_option(options, "clear");
    cl_object scale = host_option(options, "scale");
    render_pass_options pass = {
        .program = read_program(options),
        .state = read_state(options),
        .indices = {.buffer = optional_handle(host_option(options, "indices"), "buffer"),
                    .count = host_number(options, "count"),
                    .is_16_bit = host_flag(options, "16-bit-indices")},
        .ranges = read_ranges(host_option(options, "draws")),
        .range_count = (uint32_t)ecl_length(host_option(options, "draws")),
        .indirect = {.buffer = optional_handle(host_option(options, "indirect"), "buffer"),
                     .count = host_number(options, "indirect-count")},
        .awaits_mesh = host_flag(options, "awaits-mesh"),
        .layer = host_number(options, "layer"),
        .all_layers = host_flag(options, "all-layers"),
        .count = host_number(options, "count"),
        .instances = host_number(options, "instances"),
        .has_groups = !Null(groups),
        .repeat = host_number(options, "repeat"),
        .runs_once = host_flag(options, "once"),
        .is_aside = host_flag(options, "aside"),
        .draws_over = host_flag(options, "over"),
        .keeps_colors = Null(clear),
        .target = {host_texture_desc(options), Null(scale) ? 0 : ecl_to_double(scale),
                   host_flag(options, "format")},
        .depth_into = optional_handle(host_option(options, "depth-into"), "texture")};
    for (cl_fixnum i = 0; i < 3; i++)
        pass.groups[i] = i < ecl_length(groups) ? ecl_to_uint32_t(ecl_nth(i, groups)) : 1;
    for (cl_fixnum i = 0; i < ecl_length(clear); i++)
        pass.clear_color[i] = ecl_to_double(ecl_elt(clear, i));
    return pass;
}

static cl_object add_pass(cl_object handle, cl_object name, cl_object options) {
    render_graph *graph = host_unwrap(handle, "graph");
    render_pass_options pass = read_pass(options);
    const char *spelling = host_utf8(name);
    HOST_GPU(render_graph_add_pass(graph, spelling, &pass, &error));
    for (cl_object rest = host_option(options, "as"); !Null(rest); rest = ecl_cdr(rest)) {
        spelling = host_utf8(ecl_car(rest));
        HOST_GPU(render_graph_name_color(graph, spelling, &error));
    }
    if (host_flag(options, "depth-as")) {
        spelling = host_utf8(host_option(options, "depth-as"));
        HOST_GPU(render_graph_name_depth(graph, spelling, &error));
    }
    GC_reachable_here(options);
    return host_value(ECL_NIL);
}

render_value host_render_value(cl_object value) {
    if (Null(value))
        return (render_value){.kind = RENDER_EACH_FRAME};
    if (ECL_VECTORP(value))
        return (render_value){RENDER_BYTES, .bytes = value->vector.self.b8,
                              .size = value->vector.dim};
    if (si_foreign_data_tag(value) == host_keyword("buffer"))
        return (render_value){RENDER_BUFFER, .resource = host_unwrap(value, "buffer")};
    if (si_foreign_data_tag(value) == host_keyword("sampler"))
        return (render_value){RENDER_SAMPLER, .resource = host_unwrap(value, "sampler")};
    if (si_foreign_data_tag(value) == host_keyword("array"))
        return (render_value){RENDER_ARRAY, .resource = host_unwrap(value, "array")};
    return (render_value){RENDER_TEXTURE, .resource = host_unwrap(value, "texture")};
}

static cl_object give_uniform(cl_object handle, cl_object name, cl_object given) {
    render_graph *graph = host_unwrap(handle, "graph");
    render_name uniform = {host_utf8(name), false};
    render_value value = host_render_value(given);
    HOST_GPU(render_graph_give(graph, uniform, &value, &error));
    GC_reachable_here(given);
    return host_value(ECL_NIL);
}

static cl_object revise_pass(cl_object handle, cl_object index, cl_object revision) {
    render_graph *graph = host_unwrap(handle, "graph");
    graph->passes[ecl_to_size(index)].options.revision = ecl_to_uint64_t(revision);
    return host_value(ECL_NIL);
}

static cl_object link_uniform(cl_object handle, cl_object name, cl_object target_name) {
    render_graph *graph = host_unwrap(handle, "graph");
    const char *uniform = host_utf8(name), *target = host_utf8(target_name);
    HOST_GPU(render_graph_link(graph, uniform, target, &error));
    return host_value(ECL_NIL);
}

// LAYOUT is the buffer's, or NIL if it came from %PACK-INPUT.
static cl_object give_input(cl_object handle, cl_object name, cl_object buffer, cl_object layout,
                            cl_object per_instance, cl_object format) {
    render_graph *graph = host_unwrap(handle, "graph");
    render_name input = {host_utf8(name), true};
    render_value value = host_render_value(buffer);
    value.per_instance = !Null(per_instance);
    value.format = Null(format) ? CLSL_VERTEX_AS_DECLARED : ecl_to_uint32_t(format);
    if (!Null(layout) && Null(format)) {
        value.stride = host_layout(layout)->stride;
        value.element = host_layout(layout)->element;
    }
    HOST_GPU(render_graph_give(graph, input, &value, &error));
    return host_value(ECL_NIL);
}

// INTO is a list of textures' handles. Gives NIL, or the index of the pass at fault and a message.
static cl_object connect_graph(cl_object handle, cl_object into) {
    render_graph *graph = host_unwrap(handle, "graph");
    uint32_t count = (uint32_t)ecl_length(into);
    gpu_texture **textures = ecl_alloc_atomic((count + 1) * sizeof *textures);
    for (uint32_t i = 0; i < count; i++)
        textures[i] = host_unwrap(ecl_nth(i, into), "texture");
    gpu_error error;
    host_defer_interrupts();
    bool is_connected = render_graph_connect(graph, textures, count, &error);
    host_allow_interrupts();
    if (is_connected)
        return host_value(ECL_NIL);
    cl_object message = host_string(error.message);
    ecl_return2(ecl_process_env(), ecl_make_fixnum(graph->at_fault - graph->passes), message);
}

static cl_object target_names(cl_object handle) {
    const render_graph *graph = host_unwrap(handle, "graph");
    cl_object names = ECL_NIL;
    for (uint32_t i = graph->target_count; i-- > 0;)
        names = ecl_cons(host_string(graph->targets[i].name), names);
    return host_value(names);
}

// The index of a pass and the name of a uniform that it has no value for, or NIL.
static cl_object find_unset(cl_object handle) {
    uint32_t pass;
    const char *name = render_graph_find_unset(host_unwrap(handle, "graph"), &pass);
    if (!name)
        return host_value(ECL_NIL);
    cl_object uniform = host_string(name);
    ecl_return2(ecl_process_env(), ecl_make_fixnum(pass), uniform);
}

void host_register_graphs(void) {
    HOST_DEFINE("%make-graph", make_graph, 2);
    HOST_DEFINE("%add-pass", add_pass, 3);
    HOST_DEFINE("%give-uniform", give_uniform, 3);
    HOST_DEFINE("%revise-pass", revise_pass, 3);
    HOST_DEFINE("%link-uniform", link_uniform, 3);
    HOST_DEFINE("%give-input", give_input, 6);
    HOST_DEFINE("%connect-graph", connect_graph, 2);
    HOST_DEFINE("%target-names", target_names, 1);
    HOST_DEFINE("%find-unset", find_unset, 1);
}
