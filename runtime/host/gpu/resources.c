// Natives for buffers, textures, texels and image files.
#include "host/compiler/program.h"
#include "host/gpu/natives.h"
#include "render/layout.h"
#include "vk/common.h"
#include "vk/texel.h"

#include <stdlib.h>
#include <string.h>

static const void *optional_bytes(cl_object array) {
    return Null(array) ? NULL : array->array.self.b8;
}

// An array that holds the bytes, and their number.
static cl_object pack_buffer(cl_object layout, cl_object contents) {
    size_t size = 0;
    cl_object bytes = host_pack_or_lend(host_layout(layout), contents, "buffer", "", &size);
    GC_reachable_here(layout);
    ecl_return2(ecl_process_env(), bytes, ecl_make_fixnum(size));
}

// NIL unless the layout is that of an array of any length.
static cl_object open_array_stride(cl_object object) {
    const clsl_layout *layout = host_layout(object);
    bool open = layout->shape == CLSL_SHAPE_ARRAY && layout->count == 0;
    return host_value(open ? ecl_make_fixnum(layout->stride) : ECL_NIL);
}

static cl_object layouts_agree_p(cl_object a, cl_object b) {
    return host_value(ecl_make_bool(render_layouts_agree(host_layout(a), host_layout(b))));
}

// CONTENTS is NIL or an array of unboxed numbers, which take SIZE bytes.
static cl_object make_buffer(cl_object device_object, cl_object size, cl_object contents) {
    gpu_device *device = host_unwrap(device_object, "device");
    size_t bytes = ECL_FIXNUMP(size) ? ecl_to_size(size) : SIZE_MAX - 3;
    gpu_error error;
    host_defer_interrupts();
    gpu_buffer *buffer = gpu_buffer_create(device, bytes, optional_bytes(contents), &error);
    GC_reachable_here(contents);
    return host_gpu_made(buffer, "buffer", gpu_release, &error);
}

static cl_object buffer_contents(cl_object handle, cl_object size, cl_object layout) {
    gpu_buffer *buffer = host_unwrap(handle, "buffer");
    cl_object octets = host_octets(ecl_to_size(size));
    HOST_GPU(gpu_buffer_read(buffer, 0, octets->vector.dim, octets->vector.self.b8, &error));
    cl_object data = host_unpack(host_layout(layout), octets->vector.self.b8, octets->vector.dim);
    GC_reachable_here(handle);
    GC_reachable_here(layout);
    GC_reachable_here(octets);
    return host_value(data);
}

gpu_texture_desc host_texture_desc(cl_object options) {
    return (gpu_texture_desc){.width = host_number(options, "width"),
                              .height = host_number(options, "height"),
                              .layers = host_number(options, "layers"),
                              .shape = host_number(options, "shape"),
                              .format = host_number(options, "format"),
                              .filter = host_number(options, "filter"),
                              .wrap = host_number(options, "wrap"),
                              .anisotropy = host_number(options, "anisotropy"),
                              .levels = host_number(options, "levels"),
                              .no_mipmaps =
                                  Null(cl_getf(3, options, host_keyword("mipmaps"), ECL_T))};
}

static cl_object measure_texture(cl_object device_object, cl_object options) {
    gpu_device *device = host_unwrap(device_object, "device");
    gpu_texture_desc desc = host_texture_desc(options);
    size_t size = 0;
    HOST_GPU(gpu_texture_measure(device, &desc, &size, &error));
    return host_value(ecl_make_fixnum(size));
}

// TEXELS is NIL, or an array of as many bytes as %measure-texture gave.
static cl_object make_texture(cl_object device_object, cl_object options, cl_object texels) {
    gpu_device *device = host_unwrap(device_object, "device");
    gpu_texture_desc desc = host_texture_desc(options);
    gpu_error error;
    host_defer_interrupts();
    gpu_texture *texture = gpu_texture_create(device, &desc, optional_bytes(texels), &error);
    GC_reachable_here(texels);
    return host_gpu_made(texture, "texture", gpu_release, &error);
}

// The bytes of one layer of a level.
static cl_object layer_size(cl_object options, cl_object level) {
    gpu_texture_desc desc = host_texture_desc(options);
    return host_value(ecl_make_fixnum(gpu_layer_size(&desc, ecl_to_uint32_t(level) % 32)));
}

static cl_object make_sampler(cl_object device_object, cl_object options) {
    gpu_device *device = host_unwrap(device_object, "device");
    clsl_sampler_desc desc = {host_number(options, "filter"), host_number(options, "wrap"),
                              host_number(options, "anisotropy"), host_number(options, "compare")};
    gpu_error error;
    host_defer_interrupts();
    return host_gpu_made(gpu_sampler_create(device, &desc, &error), "sampler", gpu_release, &error);
}

// HANDLES is a list of textures' or of samplers'.
static cl_object make_array(cl_object handles, cl_object of_samplers) {
    uint32_t count = (uint32_t)ecl_length(handles);
    void **items = ecl_alloc_atomic((count + 1) * sizeof *items), **item = items;
    for (cl_object rest = handles; !Null(rest); rest = ecl_cdr(rest))
        *item++ = host_unwrap(ecl_car(rest), Null(of_samplers) ? "texture" : "sampler");
    gpu_error error;
    host_defer_interrupts();
    gpu_array *array = gpu_array_create(items, count, !Null(of_samplers), &error);
    GC_reachable_here(handles);
    return host_gpu_made(array, "array", gpu_release, &error);
}

static cl_object read_texture(cl_object handle, cl_object layer, cl_object level, cl_object size) {
    gpu_texture *texture = host_unwrap(handle, "texture");
    uint32_t place[] = {ecl_to_uint32_t(layer), ecl_to_uint32_t(level)};
    cl_object texels = ecl_alloc_simple_vector(ecl_to_size(size), ecl_aet_b8);
    HOST_GPU(gpu_texture_read(texture, place[0], place[1], texels->vector.self.b8,
                              texels->vector.dim, &error));
    GC_reachable_here(handle);
    return host_value(texels);
}

// NIL for a format that is compressed.
static cl_object texel_size(cl_object number) {
    const gpu_format_info *format = gpu_format(ecl_fixnum(number));
    return host_value(format->is_compressed ? ECL_NIL : ecl_make_fixnum(format->size));
}

static cl_object texel_channels(cl_object number) {
    return host_value(ecl_make_fixnum(gpu_format(ecl_fixnum(number))->channels));
}

static uint8_t *texel_at(cl_object texels, clsl_format format, cl_object index) {
    size_t size = gpu_format(format)->size;
    if (ecl_to_size(index) >= texels->vector.dim / size)
        host_error("There is no such texel.");
    return texels->vector.self.b8 + ecl_to_size(index) * size;
}

static cl_object load_texel(cl_object texels, cl_object format_number, cl_object index) {
    clsl_format format = ecl_fixnum(format_number);
    double rgba[4];
    gpu_texel_load(format, texel_at(texels, format, index), rgba);
    cl_object vector = ecl_alloc_simple_vector(4, ecl_aet_object);
    for (size_t i = 0; i < 4; i++)
        vector->vector.self.t[i] = gpu_format(format)->scalar == CLSL_FLOAT
                                       ? ecl_make_single_float((float)rgba[i])
                                       : ecl_make_fixnum((cl_fixnum)rgba[i]);
    return host_value(vector);
}

// False unless CHANNELS is a vector of real numbers: four, three or as many as the format has.
static cl_object store_texel(cl_object texels, cl_object format_number, cl_object index,
                             cl_object channels) {
    clsl_format format = ecl_fixnum(format_number);
    size_t count = ECL_VECTORP(channels) ? channels->vector.fillp : 0;
    if (count != 3 && count != 4 && count != gpu_format(format)->channels)
        return host_value(ECL_NIL);
    double rgba[] = {0, 0, 0, 1};
    for (size_t i = 0; i < count; i++) {
        cl_object channel = ecl_aref1(channels, i);
        if (gpu_format(format)->scalar == CLSL_FLOAT ? !ecl_realp(channel) : !ECL_FIXNUMP(channel))
            return host_value(ECL_NIL);
        rgba[i] = ecl_to_double(channel);
    }
    gpu_texel_store(format, texel_at(texels, format, index), rgba);
    return host_value(ECL_T);
}

// An octet is a share of 255.
static double channel_at(cl_object array, size_t index) {
    switch (array->array.elttype) {
    case ecl_aet_b8: return array->array.self.b8[index] / (double)UINT8_MAX;
    case ecl_aet_sf: return array->array.self.sf[index];
    case ecl_aet_df: return array->array.self.df[index];
    default: return ecl_to_double(ecl_aref_unsafe(array, index));
    }
}

// ARRAY has CHANNELS numbers for each texel from FIRST on.
static cl_object store_texels(cl_object texels, cl_object format_number, cl_object first,
                              cl_object array, cl_object channel_count) {
    clsl_format format = ecl_fixnum(format_number);
    size_t channels = ecl_to_size(channel_count), size = gpu_format(format)->size;
    size_t count = host_element_count(array) / channels;
    uint8_t *to = texel_at(texels, format, first);
    texel_at(texels, format, ecl_make_fixnum(ecl_to_size(first) + count - 1));
    for (size_t i = 0; i < count; i++) {
        double rgba[] = {0, 0, 0, 1};
        for (size_t c = 0; c < channels && c < 4; c++)
            rgba[c] = channel_at(array, i * channels + c);
        gpu_texel_store(format, to + i * size, rgba);
    }
    return host_value(ECL_NIL);
}

// Copies the bytes of an array of unboxed numbers into OCTETS, from START on.
static cl_object store_bytes(cl_object octets, cl_object start, cl_object array) {
    size_t size = host_element_count(array) * ecl_to_size(si_array_element_type_byte_size(array));
    if (ecl_to_size(start) + size > octets->vector.dim)
        host_error("There is no room for the array.");
    memcpy(octets->vector.self.b8 + ecl_to_size(start), array->array.self.b8, size);
    return host_value(octets);
}

// NIL unless the array is specialised to integers of 16 or 32 bits, none of which is negative.
static cl_object largest_index(cl_object array) {
    uint32_t largest = 0;
    size_t count = host_element_count(array);
    if (array->array.elttype == ecl_aet_b16) {
        for (size_t i = 0; i < count; i++)
            largest = gpu_max(largest, array->array.self.b16[i]);
    } else if (array->array.elttype == ecl_aet_b32 || array->array.elttype == ecl_aet_i32) {
        for (size_t i = 0; i < count; i++)
            largest = gpu_max(largest, array->array.self.b32[i]);
    } else {
        return host_value(ECL_NIL);
    }
    bool has_negative = array->array.elttype == ecl_aet_i32 && largest > INT32_MAX;
    return host_value(has_negative ? ECL_NIL : ecl_make_fixnum(largest));
}

// Ends a host_defer_interrupts, and frees BYTES.
static cl_object take_bytes(void *bytes, size_t size) {
    cl_object octets = ecl_alloc_simple_vector(size, ecl_aet_b8);
    memcpy(octets->vector.self.b8, bytes, size);
    free(bytes);
    host_allow_interrupts();
    return octets;
}

// A list of the width, height, format and texels.
static cl_object decode_image(cl_object name, cl_object file, cl_object srgb) {
    gpu_image image;
    gpu_error error;
    host_defer_interrupts();
    if (!gpu_image_decode(file->vector.self.b8, file->vector.dim, !Null(srgb), &image, &error)) {
        host_allow_interrupts();
        host_error("Cannot read %s: %s.", host_utf8(name), error.message);
    }
    GC_reachable_here(file);
    size_t size = (size_t)image.width * image.height * gpu_format(image.format)->size;
    return cl_list(4, ecl_make_fixnum(image.width), ecl_make_fixnum(image.height),
                   ecl_make_fixnum(image.format), take_bytes(image.texels, size));
}

static cl_object encode_image(cl_object name, cl_object width, cl_object height, cl_object format,
                              cl_object texels, cl_object type_name, cl_object alpha_name) {
    gpu_file_type type = type_name == host_keyword("hdr")   ? GPU_FILE_HDR
                         : type_name == host_keyword("raw") ? GPU_FILE_RAW
                                                            : GPU_FILE_PNG;
    gpu_alpha alpha = Null(alpha_name)                              ? GPU_ALPHA_NONE
                      : alpha_name == host_keyword("premultiplied") ? GPU_ALPHA_PREMULTIPLIED
                                                                    : GPU_ALPHA_STRAIGHT;
    gpu_image image = {ecl_to_uint32_t(width), ecl_to_uint32_t(height), ecl_fixnum(format),
                       texels->vector.self.b8};
    size_t size = 0;
    gpu_error error;
    host_defer_interrupts();
    void *file = gpu_image_encode(&image, type, alpha, &size, &error);
    GC_reachable_here(texels);
    if (!file) {
        host_allow_interrupts();
        host_error("Cannot write %s: %s.", host_utf8(name), error.message);
    }
    return host_value(take_bytes(file, size));
}

static void add_enumerator(const char *option, const char *name, uint32_t value, void *list) {
    cl_object choice = *name == ':' ? host_keyword(name + 1) : ECL_NIL;
    cl_object row = cl_list(3, host_keyword(option), choice, ecl_make_fixnum(value));
    *(cl_object *)list = ecl_cons(row, *(cl_object *)list);
}

// (option choice number) for each.
static cl_object enumerators(void) {
    cl_object list = ECL_NIL;
    gpu_visit_enumerators(add_enumerator, &list);
    return cl_nreverse(list);
}

static cl_object stamp_texture(cl_object from_handle, cl_object stamp_handle, cl_object times,
                               cl_object to_handle) {
    gpu_texture *from = host_unwrap(from_handle, "texture"),
                *to = host_unwrap(to_handle, "texture");
    gpu_texture *stamp = host_unwrap(stamp_handle, "texture");
    uint32_t scale = ecl_to_uint32_t(times);
    HOST_GPU(gpu_texture_stamp(from, stamp, scale, to, &error));
    return host_value(ECL_NIL);
}

void host_register_resources(void) {
    HOST_DEFINE("%stamp-texture", stamp_texture, 4);
    HOST_DEFINE("%enumerators", enumerators, 0);
    HOST_DEFINE("%pack-buffer", pack_buffer, 2);
    HOST_DEFINE("%open-array-stride", open_array_stride, 1);
    HOST_DEFINE("%layouts-agree-p", layouts_agree_p, 2);
    HOST_DEFINE("%make-buffer", make_buffer, 3);
    HOST_DEFINE("%buffer-contents", buffer_contents, 3);
    HOST_DEFINE("%measure-texture", measure_texture, 2);
    HOST_DEFINE("%make-texture", make_texture, 3);
    HOST_DEFINE("%layer-size", layer_size, 2);
    HOST_DEFINE("%make-sampler", make_sampler, 2);
    HOST_DEFINE("%make-resource-array", make_array, 2);
    HOST_DEFINE("%read-texture", read_texture, 4);
    HOST_DEFINE("%texel-size", texel_size, 1);
    HOST_DEFINE("%texel-channels", texel_channels, 1);
    HOST_DEFINE("%load-texel", load_texel, 3);
    HOST_DEFINE("%store-texel", store_texel, 4);
    HOST_DEFINE("%store-texels", store_texels, 5);
    HOST_DEFINE("%store-bytes", store_bytes, 3);
    HOST_DEFINE("%largest-index", largest_index, 1);
    HOST_DEFINE("%decode-image", decode_image, 3);
    HOST_DEFINE("%encode-image", encode_image, 7);
}
