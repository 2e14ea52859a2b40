// A program's interface as property lists.
#include "host/compiler/bridge.h"

// A property list, built backwards.
static void put(cl_object *list, const char *key, cl_object value) {
    *list = cl_listX(3, value, host_keyword(key), *list);
}

static void put_number(cl_object *list, const char *key, uint32_t value) {
    put(list, key, ecl_make_fixnum(value));
}

static cl_object name_keyword(const char *name) {
    int found;
    return ecl_intern(host_string(name), host_keyword_package(), &found);
}

static cl_object array_data(cl_object element, uint32_t count) {
    return cl_listX(3, host_keyword("array"), element,
                    count ? ecl_list1(ecl_make_fixnum(count)) : ECL_NIL);
}

static cl_object type_data(const clsl_layout *layout) {
    if (layout->shape != CLSL_SHAPE_ARRAY)
        return name_keyword(layout->name + (layout->shape != CLSL_SHAPE_STRUCT));
    return array_data(type_data(layout->element), layout->count);
}

static void put_layout(cl_object *list, const clsl_layout *layout);

static cl_object fields_data(const clsl_layout *layout) {
    cl_object fields = ECL_NIL;
    for (uint32_t i = layout->count; i-- > 0;) {
        cl_object field = ECL_NIL;
        put(&field, "name", name_keyword(layout->fields[i].name));
        put_number(&field, "offset", layout->fields[i].offset);
        put_layout(&field, layout->fields[i].layout);
        fields = ecl_cons(cl_nreverse(field), fields);
    }
    return fields;
}

static void put_layout(cl_object *list, const clsl_layout *layout) {
    put(list, "type", type_data(layout));
    put_number(list, "size", layout->size);
    if (layout->shape == CLSL_SHAPE_MATRIX || layout->shape == CLSL_SHAPE_ARRAY)
        put_number(list, "stride", layout->stride);
    if (layout->shape == CLSL_SHAPE_STRUCT)
        put(list, "fields", fields_data(layout));
    if (layout->shape == CLSL_SHAPE_ARRAY && layout->element->shape != CLSL_SHAPE_SCALAR &&
        layout->element->shape != CLSL_SHAPE_VECTOR) {
        cl_object element = ECL_NIL;
        put_layout(&element, layout->element);
        put(list, "element", cl_nreverse(element));
    }
}

static cl_object attributes_data(const clsl_attribute *attributes, uint32_t count) {
    cl_object all = ECL_NIL;
    for (uint32_t i = count; i-- > 0;) {
        cl_object attribute = ECL_NIL;
        put(&attribute, "name", name_keyword(attributes[i].name));
        put(&attribute, "type", type_data(attributes[i].layout));
        put_number(&attribute, "location", attributes[i].location);
        all = ecl_cons(cl_nreverse(attribute), all);
    }
    return all;
}

static void put_binding(cl_object *list, const clsl_compiled *compiled,
                        const clsl_binding *binding) {
    static const char *const kinds[] = {[CLSL_BINDING_UNIFORM_BUFFER] = "uniform-buffer",
                                        [CLSL_BINDING_STORAGE_BUFFER] = "storage-buffer",
                                        [CLSL_BINDING_TEXTURE] = "texture",
                                        [CLSL_BINDING_IMAGE] = "image",
                                        [CLSL_BINDING_SAMPLER] = "sampler",
                                        [CLSL_BINDING_SEPARATE_TEXTURE] = "separate-texture"};
    put(list, "kind", host_keyword(kinds[binding->kind]));
    put_number(list, "set", binding->set);
    put_number(list, "binding", binding->binding);
    if (binding->name)
        put(list, "identifier", host_string(binding->name));
    if (compiled->convention == CLSL_CONVENTION_SDL)
        put_number(list, "slot", binding->slot);
    if (binding->kind == CLSL_BINDING_STORAGE_BUFFER || binding->kind == CLSL_BINDING_IMAGE)
        put(list, "access", host_keyword(access_name(binding->access)));
    if (binding->kind != CLSL_BINDING_UNIFORM_BUFFER &&
        binding->kind != CLSL_BINDING_STORAGE_BUFFER) {
        cl_object type = name_keyword(type_of_binding(binding)->name + 1);
        put(list, "type", binding->is_array ? array_data(type, binding->count) : type);
    }
    if (binding->kind == CLSL_BINDING_IMAGE)
        put(list, "format", name_keyword(format_table[binding->format].name));
}

static cl_object bound_data(double bound, clsl_scalar scalar) {
    return scalar == CLSL_FLOAT ? ecl_make_single_float((float)bound)
                                : ecl_make_int64_t((int64_t)bound);
}

static void put_control(cl_object *list, clsl_control control, const clsl_layout *layout) {
    static const char *const kinds[] = {[CLSL_CONTROL_SLIDER] = "slider",
                                        [CLSL_CONTROL_COLOR] = "color",
                                        [CLSL_CONTROL_CHECK_BOX] = "check-box"};
    if (control.kind)
        put(list, "control", host_keyword(kinds[control.kind]));
    if (control.kind == CLSL_CONTROL_SLIDER)
        put(list, "range",
            cl_list(2, bound_data(control.low, layout->scalar),
                    bound_data(control.high, layout->scalar)));
}

static cl_object uniform_data(const clsl_compiled *compiled, const clsl_uniform *uniform) {
    cl_object list = ECL_NIL;
    put(&list, "name", name_keyword(uniform->name));
    if (uniform->kind == CLSL_UNIFORM_VALUE || uniform->kind == CLSL_UNIFORM_RESOURCE)
        put_binding(&list, compiled, &compiled->layout.bindings[uniform->index]);
    else
        put(&list, "kind",
            host_keyword(uniform->kind == CLSL_UNIFORM_PUSH ? "push-constant"
                                                            : "specialisation-constant"));
    if (uniform->kind == CLSL_UNIFORM_CONSTANT)
        put_number(&list, "id", uniform->index);
    if (uniform->kind == CLSL_UNIFORM_VALUE || uniform->kind == CLSL_UNIFORM_PUSH)
        put_number(&list, "offset", uniform->offset);
    if (uniform->layout)
        put_layout(&list, uniform->layout);
    put(&list, "stages", stages_data(uniform->stages));
    if (uniform->layout)
        put_control(&list, compiled->layout.controls[uniform - compiled->layout.uniforms],
                    uniform->layout);
    return cl_nreverse(list);
}

static cl_object binding_data(const clsl_compiled *compiled, const clsl_binding *binding) {
    cl_object list = ECL_NIL;
    put_binding(&list, compiled, binding);
    if (binding->kind == CLSL_BINDING_UNIFORM_BUFFER ||
        binding->kind == CLSL_BINDING_STORAGE_BUFFER)
        put_number(&list, "size", binding->size);
    put(&list, "stages", stages_data(binding->stages));
    return cl_nreverse(list);
}

cl_object interface_data(const clsl_compiled *compiled) {
    const clsl_interface *interface = &compiled->layout;
    cl_object list = ECL_NIL, uniforms = ECL_NIL, bindings = ECL_NIL;
    for (uint32_t i = interface->uniform_count; i-- > 0;)
        uniforms = ecl_cons(uniform_data(compiled, &interface->uniforms[i]), uniforms);
    for (uint32_t i = interface->binding_count; i-- > 0;)
        bindings = ecl_cons(binding_data(compiled, &interface->bindings[i]), bindings);
    put(&list, "stages", stages_data(interface->stages));
    put(&list, "inputs", attributes_data(interface->inputs, interface->input_count));
    put(&list, "outputs", attributes_data(interface->outputs, interface->output_count));
    put(&list, "uniforms", uniforms);
    put(&list, "bindings", bindings);
    put_number(&list, "push-size", interface->push_size);
    const uint32_t *size = interface->workgroup_size;
    if (interface->stages & 1u << CLSL_STAGE_COMPUTE)
        put(&list, "workgroup-size",
            cl_list(3, ecl_make_fixnum(size[0]), ecl_make_fixnum(size[1]),
                    ecl_make_fixnum(size[2])));
    put(&list, "target", host_keyword(target_name(compiled->target)));
    if (compiled->version)
        put(&list, "version", ecl_make_single_float((float)compiled->version / 10));
    put(&list, "entry-point", host_string(compiled->entry_point));
    return cl_nreverse(list);
}
