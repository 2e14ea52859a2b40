// Natives that tell Lisp what a connected render graph and its programs hold, so that it can write
// them out for another player. Descriptions are property lists.
#include "host/compiler/program.h"
#include "host/gpu/natives.h"
#include "render/layout.h"
#include "vk/png.h"

#include <stdlib.h>
#include <string.h>

static void put(cl_object *list, const char *key, cl_object value) {
    *list = cl_listX(3, host_keyword(key), value, *list);
}

static void put_number(cl_object *list, const char *key, uint32_t value) {
    put(list, key, ecl_make_fixnum(value));
}

static cl_object describe_target(const render_target_desc *target) {
    cl_object list = ECL_NIL;
    put_number(&list, "width", target->texture.width);
    put_number(&list, "height", target->texture.height);
    put(&list, "scale", ecl_make_double_float(target->scale > 0 ? target->scale : 1));
    put_number(&list, "format", target->texture.format);
    put_number(&list, "filter", target->texture.filter);
    put_number(&list, "wrap", target->texture.wrap);
    put_number(&list, "anisotropy", target->texture.anisotropy);
    put(&list, "mipmaps", ecl_make_bool(!target->texture.no_mipmaps));
    put(&list, "doubled", ecl_make_bool(target->is_read_by_maker));
    return list;
}

// (uniform's name . target) for each that is connected to one.
static cl_object connections_of(const render_pass_desc *pass) {
    cl_object list = ECL_NIL;
    for (uint32_t i = 0; i < pass->arguments.count; i++) {
        const render_argument *argument = &pass->arguments.items[i];
        if (argument->value.kind == RENDER_TARGET)
            list = cl_acons(host_string(argument->name.spelling),
                            ecl_make_fixnum(argument->value.target), list);
    }
    return list;
}

static cl_object describe_pass(const render_pass_desc *pass) {
    cl_object list = ECL_NIL, colors = ECL_NIL, feedback = ECL_NIL;
    for (uint32_t i = pass->output_count; i-- > 0;) {
        cl_object target = ecl_make_fixnum(pass->outputs[i].target);
        if (i < pass->color_count)
            colors = ecl_cons(target, colors);
        else
            put(&list, "depth", target);
        if (pass->outputs[i].feeds_back)
            feedback = ecl_cons(target, feedback);
    }
    put(&list, "colors", colors);
    put(&list, "feedback", feedback);
    put(&list, "connections", connections_of(pass));
    put(&list, "advances", ecl_make_bool(pass->advances));
    return list;
}

// Render targets are known by their place in :TARGETS.
static cl_object describe_graph(cl_object handle) {
    const render_graph *graph = host_unwrap(handle, "graph");
    cl_object list = ECL_NIL, targets = ECL_NIL, passes = ECL_NIL;
    for (uint32_t i = graph->target_count; i-- > 0;)
        targets = ecl_cons(describe_target(&graph->targets[i]), targets);
    for (uint32_t i = graph->pass_count; i-- > 0;)
        passes = ecl_cons(describe_pass(&graph->passes[i]), passes);
    put(&list, "targets", targets);
    put(&list, "passes", passes);
    put_number(&list, "shown", graph->shown->outputs[0].target);
    return host_value(list);
}

static cl_object scalar_keyword(clsl_scalar scalar) {
    return host_keyword(scalar == CLSL_FLOAT ? "float" : scalar == CLSL_INT ? "int" : "uint");
}

// How a value's scalars lie, if it is one that could be supplied or have a control.
static void put_scalars(cl_object *list, const clsl_layout *layout) {
    bool is_array = layout->shape == CLSL_SHAPE_ARRAY;
    put(list, "scalar", scalar_keyword((is_array ? layout->element : layout)->scalar));
    put_number(list, "count", (uint32_t)(render_packed_size(layout) / sizeof(uint32_t)));
    put_number(list, "spacing", is_array && layout->count > 1 ? layout->stride : sizeof(uint32_t));
}

// What a uniform's entry in PROGRAM-INTERFACE leaves out.
static cl_object describe_uniform(cl_object program, cl_object index) {
    const clsl_compiled *compiled = host_compiled(program);
    const clsl_uniform *uniform = &compiled->layout.uniforms[ecl_to_size(index)];
    const clsl_binding *binding = render_binding_of(compiled, ecl_to_uint32_t(index));
    cl_object list = ECL_NIL;
    if (uniform->kind == CLSL_UNIFORM_RESOURCE) {
        put_number(&list, "shape", binding->shape);
        put(&list, "scalar", scalar_keyword(binding->scalar));
        return host_value(list);
    }
    put_scalars(&list, uniform->layout);
    put(&list, "supplied", ecl_make_bool(render_input_for(uniform) != NULL));
    cl_object octets = host_octets(uniform->layout->size);
    if (uniform->default_value)
        memcpy(octets->vector.self.b8, uniform->default_value, uniform->layout->size);
    put(&list, "default", octets);
    return host_value(list);
}

static void add_attributes(cl_object *list, const clsl_layout *layout, uint32_t offset) {
    if (layout->shape == CLSL_SHAPE_SCALAR || layout->shape == CLSL_SHAPE_VECTOR) {
        cl_object count = ecl_make_fixnum(layout->shape == CLSL_SHAPE_VECTOR ? layout->count : 1);
        *list = ecl_cons(cl_list(3, ecl_make_fixnum(offset), scalar_keyword(layout->scalar), count),
                         *list);
        return;
    }
    for (uint32_t i = 0; i < layout->count; i++)
        if (layout->shape == CLSL_SHAPE_STRUCT)
            add_attributes(list, layout->fields[i].layout, offset + layout->fields[i].offset);
        else
            add_attributes(list, layout->element, offset + i * layout->stride);
}

// The stride of a vertex input, and (offset scalar count) for each location that it takes. LAYOUT
// is its buffer's, or NIL if that came from %PACK-INPUT.
static cl_object describe_input(cl_object program, cl_object index, cl_object layout) {
    const clsl_layout *packed = host_compiled(program)->layout.inputs[ecl_to_size(index)].layout;
    cl_object attributes = ECL_NIL;
    add_attributes(&attributes, Null(layout) ? packed : host_layout(layout)->element, 0);
    return host_value(
        ecl_cons(ecl_make_fixnum(Null(layout) ? packed->size : host_layout(layout)->stride),
                 cl_nreverse(attributes)));
}

static cl_object buffer_octets(cl_object handle, cl_object size) {
    gpu_buffer *buffer = host_unwrap(handle, "buffer");
    cl_object octets = host_octets(ecl_to_size(size));
    HOST_GPU(gpu_buffer_read(buffer, 0, octets->vector.dim, octets->vector.self.b8, &error));
    GC_reachable_here(handle);
    return host_value(octets);
}

static cl_object deflate(cl_object octets) {
    size_t size = 0;
    host_defer_interrupts();
    uint8_t *bytes = gpu_zlib_compress(octets->vector.self.b8, octets->vector.dim, &size);
    cl_object packed = bytes ? host_octets(size) : ECL_NIL;
    if (bytes)
        memcpy(packed->vector.self.b8, bytes, size);
    free(bytes);
    host_allow_interrupts();
    GC_reachable_here(octets);
    if (Null(packed))
        host_error("There is no memory left to compress the page.");
    return host_value(packed);
}

void host_register_descriptions(void) {
    HOST_DEFINE("%describe-graph", describe_graph, 1);
    HOST_DEFINE("%describe-uniform", describe_uniform, 2);
    HOST_DEFINE("%describe-input", describe_input, 3);
    HOST_DEFINE("%buffer-octets", buffer_octets, 2);
    HOST_DEFINE("%deflate", deflate, 1);
}
