// Lisp data to bytes and back, as a layout says. A bool is T or NIL, a vector or array a sequence,
// a matrix its columns or all their numbers in a row, a struct a property list, and an enum a
// keyword. An array of scalars or vectors may also be a grid: a Lisp array of all their components.
#include "host/gpu/natives.h"

#include <stdlib.h>
#include <string.h>

// More than this is not allocated until the data is known to be right.
enum { UNCHECKED_BYTES = 64 << 20 };

typedef struct packing {
    const char *role, *name;
    const clsl_layout *whole;
    uint8_t *bytes; // null while the data is only being checked
} packing;

// PROBLEM is a format control, which is given DETAIL.
_Noreturn static void refuse(const packing *context, const clsl_layout *part, cl_object value,
                             const char *problem, cl_object detail) {
    cl_funcall(8, host_symbol("refuse-data"), host_string(context->role),
               host_string(context->name), host_string(context->whole->name),
               part == context->whole ? ECL_NIL : host_string(part->name), value,
               host_string(problem), detail);
    abort();
}

static bool is_proper_list(cl_object list) {
    cl_object slow = list;
    for (bool step = false; ECL_CONSP(list); step = !step) {
        list = ECL_CONS_CDR(list);
        if (step && (slow = ECL_CONS_CDR(slow)) == list)
            return false;
    }
    return Null(list);
}

static cl_object as_vector(const packing *context, const clsl_layout *layout, cl_object value) {
    if (ECL_VECTORP(value) && !ECL_STRINGP(value))
        return value;
    if (!is_proper_list(value))
        refuse(context, layout, value, "is not a vector or a list", ECL_NIL);
    cl_object vector = ecl_alloc_simple_vector((cl_index)ecl_length(value), ecl_aet_object);
    for (cl_index i = 0; !Null(value); value = ECL_CONS_CDR(value))
        vector->vector.self.t[i++] = ECL_CONS_CAR(value);
    return vector;
}

static uint32_t member_bits(const packing *context, const clsl_layout *layout, cl_object value) {
    for (uint32_t i = 0; ecl_keywordp(value) && i < layout->member_count; i++)
        if (strcmp(host_utf8(value), layout->members[i]) == 0)
            return i;
    cl_object members = ECL_NIL;
    for (uint32_t i = layout->member_count; i-- > 0;)
        members = ecl_cons(host_exact_keyword(layout->members[i]), members);
    refuse(context, layout, value, "is not ~{~s~#[~; or ~:;, ~]~}", members);
}

static uint32_t scalar_bits(const packing *context, const clsl_layout *layout, cl_object value) {
    if (layout->member_count)
        return member_bits(context, layout, value);
    if (layout->scalar == CLSL_BOOL) {
        if (!Null(value) && value != ECL_T)
            refuse(context, layout, value, "is not T or NIL", ECL_NIL);
        return !Null(value);
    }
    if (layout->scalar == CLSL_FLOAT) {
        if (!ecl_realp(value))
            refuse(context, layout, value, "is not a real number", ECL_NIL);
        float number = ecl_to_float(value);
        uint32_t bits = 0;
        memcpy(&bits, &number, sizeof bits);
        return bits;
    }
    cl_fixnum low = layout->scalar == CLSL_INT ? INT32_MIN : 0;
    cl_fixnum high = low + UINT32_MAX;
    if (!ECL_FIXNUMP(value) || ecl_fixnum(value) < low || ecl_fixnum(value) > high)
        refuse(context, layout, value, "is not an integer from ~{~d to ~d~}",
               cl_list(2, ecl_make_integer(low), ecl_make_integer(high)));
    return (uint32_t)ecl_fixnum(value);
}

static bool names_field(cl_object key, const clsl_field *field) {
    return ECL_SYMBOLP(key) && strcmp(host_utf8(key), field->name) == 0;
}

static cl_object field_value(const packing *context, const clsl_layout *layout, cl_object plist,
                             const clsl_field *field) {
    if (!is_proper_list(plist) || ecl_length(plist) % 2 != 0)
        refuse(context, layout, plist, "is not a property list", ECL_NIL);
    for (cl_object rest = plist; !Null(rest); rest = ecl_cddr(rest))
        if (names_field(ecl_car(rest), field))
            return ecl_cadr(rest);
    refuse(context, layout, plist, "lacks the field :~a", host_string(field->name));
}

static void put(const packing *context, size_t to, const void *bytes, size_t size) {
    if (context->bytes)
        memcpy(context->bytes + to, bytes, size);
}

static void pack(const packing *context, const clsl_layout *layout, cl_object value, size_t to);

static void pack_struct(const packing *context, const clsl_layout *layout, cl_object plist,
                        size_t to) {
    for (uint32_t i = 0; i < layout->count; i++) {
        const clsl_field *field = &layout->fields[i];
        pack(context, field->layout, field_value(context, layout, plist, field),
             to + field->offset);
    }
    for (cl_object rest = plist; !Null(rest); rest = ecl_cddr(rest)) {
        uint32_t i = 0;
        while (i < layout->count && !names_field(ecl_car(rest), &layout->fields[i]))
            i++;
        if (i == layout->count)
            refuse(context, layout, plist, "has ~s, which is no field", ecl_car(rest));
    }
}

size_t host_element_count(cl_object array) {
    return ECL_VECTORP(array) ? array->vector.fillp : array->array.dim;
}

static size_t components_of(const clsl_layout *element) {
    return element->shape == CLSL_SHAPE_VECTOR ? element->count : 1;
}

static const clsl_layout *component_of(const clsl_layout *element) {
    return element->shape == CLSL_SHAPE_VECTOR ? element->element : element;
}

// A vector that could hold vectors is taken to.
static bool is_grid(const clsl_layout *layout, cl_object value) {
    return layout->shape == CLSL_SHAPE_ARRAY && ECL_ARRAYP(value) && !ECL_STRINGP(value) &&
           component_of(layout->element)->shape == CLSL_SHAPE_SCALAR &&
           (ECL_VECTORP(value) ? value->array.elttype != ecl_aet_object : value->array.rank > 1);
}

static size_t grid_length(const packing *context, const clsl_layout *layout, cl_object grid) {
    size_t components = components_of(layout->element);
    if (ECL_VECTORP(grid) && grid->vector.fillp % components != 0)
        refuse(context, layout, grid, "has ~{~d number~:p, which is no multiple of ~d~}",
               cl_list(2, ecl_make_fixnum(grid->vector.fillp), ecl_make_fixnum(components)));
    if (!ECL_VECTORP(grid) && components > 1 &&
        grid->array.dims[grid->array.rank - 1] != components)
        refuse(context, layout, grid, "has the dimensions ~{~a, of which the last must be ~d~}",
               cl_list(2, cl_array_dimensions(grid), ecl_make_fixnum(components)));
    return host_element_count(grid) / components;
}

static void check_length(const packing *context, const clsl_layout *layout, cl_object value,
                         size_t length) {
    if (layout->count != 0 && length != layout->count)
        refuse(context, layout, value, "has ~{~d element~:p, not ~d~}",
               cl_list(2, ecl_make_fixnum(length), ecl_make_fixnum(layout->count)));
}

static bool has_same_components(const clsl_layout *layout, cl_object grid) {
    static const int types[] = {
        [CLSL_INT] = ecl_aet_i32, [CLSL_UINT] = ecl_aet_b32, [CLSL_FLOAT] = ecl_aet_sf};
    const clsl_layout *component = component_of(layout->element);
    return component->scalar != CLSL_BOOL && !component->member_count &&
           grid->array.elttype == types[component->scalar];
}

static bool is_stored_alike(const clsl_layout *layout, cl_object grid) {
    return has_same_components(layout, grid) &&
           layout->stride == 4 * components_of(layout->element);
}

static void pack_grid(const packing *context, const clsl_layout *layout, cl_object grid,
                      size_t to) {
    size_t length = grid_length(context, layout, grid);
    size_t components = components_of(layout->element);
    check_length(context, layout, grid, length);
    if (is_stored_alike(layout, grid)) {
        put(context, to, grid->array.self.b8, length * layout->stride);
    } else if (has_same_components(layout, grid)) {
        for (size_t i = 0; i < length; i++)
            put(context, to + i * layout->stride, grid->array.self.b32 + i * components,
                4 * components);
    } else {
        for (size_t i = 0; i < length * components; i++)
            pack(context, component_of(layout->element), ecl_aref_unsafe(grid, i),
                 to + i / components * layout->stride + i % components * 4);
    }
}

static void pack_elements(const packing *context, const clsl_layout *layout, cl_object value,
                          size_t to) {
    cl_object vector = as_vector(context, layout, value);
    const clsl_layout *element = layout->element;
    size_t length = vector->vector.fillp;
    if (layout->shape == CLSL_SHAPE_MATRIX && length == (size_t)layout->count * element->count) {
        for (size_t i = 0; i < length; i++)
            pack(context, element->element, ecl_aref1(vector, i),
                 to + i / element->count * layout->stride + i % element->count * element->stride);
    } else {
        check_length(context, layout, value, length);
        for (size_t i = 0; i < length; i++)
            pack(context, element, ecl_aref1(vector, i), to + i * layout->stride);
    }
}

static void pack(const packing *context, const clsl_layout *layout, cl_object value, size_t to) {
    if (layout->shape == CLSL_SHAPE_SCALAR)
        put(context, to, &(uint32_t){scalar_bits(context, layout, value)}, 4);
    else if (layout->shape == CLSL_SHAPE_STRUCT)
        pack_struct(context, layout, value, to);
    else if (is_grid(layout, value))
        pack_grid(context, layout, value, to);
    else
        pack_elements(context, layout, value, to);
}

// Only the whole, or its last field, can be an array of any length.
static bool is_open_ended(const clsl_layout *layout) {
    if (layout->shape == CLSL_SHAPE_STRUCT)
        return is_open_ended(layout->fields[layout->count - 1].layout);
    return layout->shape == CLSL_SHAPE_ARRAY && layout->count == 0;
}

static size_t packed_size(const packing *context, const clsl_layout *layout, cl_object value) {
    if (!is_open_ended(layout))
        return layout->size;
    if (layout->shape == CLSL_SHAPE_STRUCT) {
        const clsl_field *last = &layout->fields[layout->count - 1];
        return last->offset +
               packed_size(context, last->layout, field_value(context, layout, value, last));
    }
    size_t length = is_grid(layout, value) ? grid_length(context, layout, value)
                                           : as_vector(context, layout, value)->vector.fillp;
    if (length == 0)
        refuse(context, layout, value, "is empty, and an array needs an element", ECL_NIL);
    return length * layout->stride;
}

cl_object host_pack(const clsl_layout *layout, cl_object value, const char *role,
                    const char *name) {
    packing context = {role, name, layout, NULL};
    size_t size = packed_size(&context, layout, value);
    if (size > UINT32_MAX)
        refuse(&context, layout, value, "would take ~d bytes, and the limit is 4 GiB",
               ecl_make_fixnum(size));
    if (size > UNCHECKED_BYTES)
        pack(&context, layout, value, 0);
    cl_object octets = host_octets(size);
    context.bytes = octets->vector.self.b8;
    pack(&context, layout, value, 0);
    return octets;
}

cl_object host_pack_or_lend(const clsl_layout *layout, cl_object value, const char *role,
                            const char *name, size_t *size) {
    if (!is_grid(layout, value) || !is_stored_alike(layout, value)) {
        cl_object octets = host_pack(layout, value, role, name);
        *size = octets->vector.dim;
        return octets;
    }
    packing checking = {role, name, layout, NULL};
    *size = packed_size(&checking, layout, value);
    pack(&checking, layout, value, 0);
    return value;
}

static cl_object unpack_scalar(const clsl_layout *layout, const uint8_t *bytes) {
    union {
        int32_t integer;
        uint32_t natural;
        float real;
    } word;
    memcpy(&word, bytes, sizeof word);
    // Memory that no enum was stored in may hold any number.
    if (word.natural < layout->member_count)
        return host_exact_keyword(layout->members[word.natural]);
    switch (layout->scalar) {
    case CLSL_BOOL: return ecl_make_bool(word.natural);
    case CLSL_INT: return ecl_make_fixnum(word.integer);
    case CLSL_UINT: return ecl_make_fixnum(word.natural);
    default: return ecl_make_single_float(word.real);
    }
}

static cl_object unpack_struct(const clsl_layout *layout, const uint8_t *bytes, size_t size) {
    cl_object plist = ECL_NIL;
    for (uint32_t i = layout->count; i-- > 0;) {
        const clsl_field *field = &layout->fields[i];
        cl_object key = host_exact_keyword(field->name);
        cl_object value = host_unpack(field->layout, bytes + field->offset, size - field->offset);
        plist = ecl_cons(key, ecl_cons(value, plist));
    }
    return plist;
}

cl_object host_unpack(const clsl_layout *layout, const uint8_t *bytes, size_t size) {
    if (layout->shape == CLSL_SHAPE_SCALAR)
        return unpack_scalar(layout, bytes);
    if (layout->shape == CLSL_SHAPE_STRUCT)
        return unpack_struct(layout, bytes, size);
    size_t length = layout->count ? layout->count : size / layout->stride;
    cl_object vector = ecl_alloc_simple_vector(length, ecl_aet_object);
    for (size_t i = 0; i < length; i++)
        vector->vector.self.t[i] =
            host_unpack(layout->element, bytes + i * layout->stride, layout->stride);
    return vector;
}

cl_object host_option(cl_object options, const char *key) {
    return cl_getf(2, options, host_keyword(key));
}

bool host_flag(cl_object options, const char *key) {
    return !Null(host_option(options, key));
}

uint32_t host_number(cl_object options, const char *key) {
    cl_object number = host_option(options, key);
    return Null(number) ? 0 : ecl_to_uint32_t(number);
}
