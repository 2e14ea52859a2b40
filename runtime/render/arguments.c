#include "arguments.h"

#include "layout.h"

#include <stdlib.h>
#include <string.h>

void *render_grow(void *items, uint32_t count, size_t size, gpu_error *error) {
    void *grown = realloc(items, (count + (size_t)1) * size);
    if (!grown)
        gpu_set_error(error, GPU_OUT_OF_MEMORY, "There is no memory left.");
    return grown;
}

char *render_copy_string(const char *string, gpu_error *error) {
    size_t size = strlen(string) + 1;
    char *copy = gpu_allocate(size, error);
    return copy ? memcpy(copy, string, size) : NULL;
}

render_argument *render_find_argument(const render_arguments *arguments, render_name name,
                                      bool exactly) {
    for (uint32_t i = 0; i < arguments->count; i++)
        if (render_same_name(name, arguments->items[i].name, exactly))
            return &arguments->items[i];
    return NULL;
}

render_argument *render_intern_argument(render_arguments *arguments, render_name name,
                                        gpu_error *error) {
    render_argument *found = render_find_argument(arguments, name, true);
    if (found)
        return found;
    render_argument *items = render_grow(arguments->items, arguments->count, sizeof *items, error);
    if (!items)
        return NULL;
    arguments->items = items;
    name.spelling = render_copy_string(name.spelling, error);
    if (!name.spelling)
        return NULL;
    items[arguments->count] = (render_argument){.name = name};
    return &items[arguments->count++];
}

static bool assign_bytes(render_argument *argument, const render_value *value,
                         const clsl_layout *layout, gpu_error *error) {
    size_t size = layout ? render_packed_size(layout) : value->size;
    void *bytes = (void *)argument->plain.bytes;
    if (size != argument->plain.size) {
        if (!(bytes = gpu_allocate(size, error)))
            return false;
        free((void *)argument->plain.bytes);
    }
    if (size != value->size)
        render_pack(layout, value->bytes, bytes);
    else if (size > 0)
        memcpy(bytes, value->bytes, size);
    argument->shortcut.place = NULL;
    argument->is_plain = true;
    argument->plain = (render_value){RENDER_BYTES, .bytes = bytes, .size = size};
    return true;
}

bool render_assign_argument(render_argument *argument, const render_value *value,
                            const clsl_layout *layout, gpu_error *error) {
    if (value->kind == RENDER_BYTES)
        return assign_bytes(argument, value, layout, error);
    gpu_retain(value->resource);
    gpu_release(argument->value.resource);
    argument->value = *value;
    argument->is_plain = false;
    return true;
}

static bool holds_bytes(const render_value *kept, const render_value *value,
                        const clsl_layout *layout) {
    if (value->size == kept->size)
        return memcmp(value->bytes, kept->bytes, kept->size) == 0;
    void *packed = layout && render_packed_size(layout) == kept->size ? malloc(kept->size) : NULL;
    if (!packed)
        return false;
    render_pack(layout, value->bytes, packed);
    bool same = memcmp(packed, kept->bytes, kept->size) == 0;
    free(packed);
    return same;
}

bool render_argument_holds(const render_argument *argument, const render_value *value,
                           const clsl_layout *layout) {
    const render_value *kept = &argument->value;
    if (value->kind == RENDER_BYTES)
        return argument->is_plain && holds_bytes(&argument->plain, value, layout);
    if (argument->is_plain || value->kind != kept->kind)
        return false;
    if (value->kind == RENDER_ARRAY)
        return gpu_same_array(value->resource, kept->resource);
    return value->resource == kept->resource && value->offset == kept->offset &&
           value->size == kept->size && value->stride == kept->stride;
}

void render_free_arguments(render_arguments *arguments) {
    for (uint32_t i = 0; i < arguments->count; i++) {
        const render_argument *argument = &arguments->items[i];
        free((char *)argument->name.spelling);
        free((void *)argument->plain.bytes);
        gpu_release(argument->value.resource);
    }
    free(arguments->items);
}
