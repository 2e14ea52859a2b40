// Natives that tell Lisp what a program takes, and lay Lisp data out for it.
#include "base/article.h"
#include "host/compiler/program.h"
#include "host/gpu/natives.h"
#include "render/layout.h"
#include "render/program.h"
#include "vk/enums.h"

static const clsl_interface *interface_of(cl_object program) {
    return &host_compiled(program)->layout;
}

static const clsl_uniform *uniform_of(cl_object program, cl_object index) {
    return &interface_of(program)->uniforms[ecl_to_size(index)];
}

// (index name kind type writable-p array-p), where TYPE is NIL for a texture, image or sampler.
static cl_object describe_uniform(const clsl_compiled *program, uint32_t index) {
    const clsl_uniform *uniform = &program->layout.uniforms[index];
    const clsl_binding *binding = render_binding_of(program, index);
    const char *kind = uniform->kind != CLSL_UNIFORM_RESOURCE  ? "value"
                       : uniform->layout                       ? "buffer"
                       : binding->kind == CLSL_BINDING_SAMPLER ? "sampler"
                                                               : "texture";
    return cl_list(6, ecl_make_fixnum(index), host_string(uniform->name), host_keyword(kind),
                   uniform->layout ? host_string(uniform->layout->name) : ECL_NIL,
                   ecl_make_bool(binding->access & CLSL_WRITE), ecl_make_bool(binding->is_array));
}

static cl_object program_uniforms(cl_object program) {
    const clsl_compiled *compiled = host_compiled(program);
    cl_object list = ECL_NIL;
    for (uint32_t i = compiled->layout.uniform_count; i-- > 0;)
        list = ecl_cons(describe_uniform(compiled, i), list);
    return host_value(list);
}

// (name type components) for each, where only a vector has components.
static cl_object program_inputs(cl_object program) {
    const clsl_interface *layout = interface_of(program);
    cl_object list = ECL_NIL;
    for (uint32_t i = layout->input_count; i-- > 0;) {
        const clsl_layout *type = layout->inputs[i].layout;
        cl_object input =
            cl_list(3, host_string(layout->inputs[i].name), host_string(type->name),
                    type->shape == CLSL_SHAPE_VECTOR ? ecl_make_fixnum(type->count) : ECL_NIL);
        list = ecl_cons(input, list);
    }
    return host_value(list);
}

static cl_object computes_p(cl_object program) {
    return host_value(ecl_make_bool(render_is_compute(host_compiled(program))));
}

static cl_object check_program(cl_object device_object, cl_object program) {
    const gpu_device *device = host_unwrap(device_object, "device");
    const clsl_compiled *compiled = host_compiled(program);
    HOST_GPU(gpu_check_program(device, compiled, &error));
    return host_value(ECL_NIL);
}

static cl_object pack_uniform(cl_object program, cl_object index, cl_object value) {
    const clsl_uniform *uniform = uniform_of(program, index);
    return host_value(host_pack(uniform->layout, value, "uniform", uniform->name));
}

static cl_object uniform_takes_p(cl_object program, cl_object index, cl_object layout) {
    return host_value(ecl_make_bool(
        render_layouts_agree(uniform_of(program, index)->layout, host_layout(layout))));
}

// The octets of one input's values, and how many those are. If FLAT, DATA holds their components.
static cl_object pack_input(cl_object program, cl_object index, cl_object data, cl_object flat) {
    const clsl_attribute *input = &interface_of(program)->inputs[ecl_to_size(index)];
    const clsl_layout *element = Null(flat) ? input->layout : input->layout->element;
    clsl_layout array = {.shape = CLSL_SHAPE_ARRAY,
                         .name = input->layout->name,
                         .stride = element->size,
                         .element = element};
    size_t size = 0;
    cl_object bytes = host_pack_or_lend(&array, data, "vertex input", input->name, &size);
    ecl_return3(ecl_process_env(), bytes, ecl_make_fixnum(size),
                ecl_make_fixnum(size / input->layout->size));
}

static cl_object vertex_stride(cl_object layout) {
    const clsl_layout *array = host_layout(layout);
    if (array->shape != CLSL_SHAPE_ARRAY)
        host_error("A buffer of vertices must be an array, not %s %s.", article_for(array->name),
                   array->name);
    return host_value(ecl_make_fixnum(array->stride));
}

static cl_object packed_vertex_size(cl_object format, cl_object components) {
    return host_value(
        ecl_make_fixnum(gpu_vertex_size(ecl_to_uint32_t(format), ecl_to_uint32_t(components))));
}

static cl_object article(cl_object type_name) {
    return host_value(host_string(article_for(host_utf8(type_name))));
}

void host_register_interfaces(void) {
    HOST_DEFINE("%article", article, 1);
    HOST_DEFINE("%drawn-uniforms", program_uniforms, 1);
    HOST_DEFINE("%drawn-inputs", program_inputs, 1);
    HOST_DEFINE("%computes-p", computes_p, 1);
    HOST_DEFINE("%check-program", check_program, 2);
    HOST_DEFINE("%pack-uniform", pack_uniform, 3);
    HOST_DEFINE("%uniform-takes-p", uniform_takes_p, 3);
    HOST_DEFINE("%pack-input", pack_input, 4);
    HOST_DEFINE("%packed-vertex-size", packed_vertex_size, 2);
    HOST_DEFINE("%vertex-stride", vertex_stride, 1);
}
