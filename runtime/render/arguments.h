// What is given to uniforms and vertex inputs, kept by name so that it outlasts any one program.
#ifndef RENDER_ARGUMENTS_H
#define RENDER_ARGUMENTS_H

#include "program.h"

#include "vk/gpu.h"

typedef enum render_value_kind {
    RENDER_NOTHING,
    RENDER_BYTES, // packed, or laid out as the uniform is
    RENDER_TEXTURE,
    RENDER_SAMPLER,
    RENDER_ARRAY, // of textures or samplers
    RENDER_BUFFER,
    RENDER_TARGET,    // whatever one of the graph's render targets holds when the pass runs
    RENDER_EACH_FRAME // it will be set on the pass, and until then keeps its last value
} render_value_kind;

typedef struct render_value {
    render_value_kind kind;
    const void *bytes;
    size_t size;    // of those, or of a part of a storage buffer
    void *resource; // a gpu_texture, gpu_sampler, gpu_array or gpu_buffer
    uint32_t target;

    // Of a vertex input, as in a gpu_stream. A storage buffer has an offset too.
    uint32_t offset, stride;
    const clsl_layout *element;
    bool per_instance;
    clsl_vertex_format format;
} render_value;

// Where bytes can be copied to set a uniform again, and the count to add to when they are.
typedef struct render_shortcut {
    void *place; // null if it takes more than that
    size_t size;
    uint64_t *writes;
    const clsl_layout *layout;
} render_shortcut;

// It owns its name and its bytes, and holds its resource. It keeps the last of each, since an edit
// may turn a plain uniform into a texture, and the next may turn it back.
typedef struct render_argument {
    render_shortcut shortcut; // while there is one, `plain` is out of date
    render_name name;
    render_value plain; // RENDER_BYTES, if anything
    render_value value; // any other kind
    bool is_plain;      // whichever was given last
} render_argument;

// An argument keeps its index for good.
typedef struct render_arguments {
    render_argument *items;
    uint32_t count;
} render_arguments;

render_argument *render_find_argument(const render_arguments *arguments, render_name name,
                                      bool exactly);

// The one of exactly that name, which is added with nothing in it if need be.
render_argument *render_intern_argument(render_arguments *arguments, render_name name,
                                        gpu_error *error);

// Bytes that are laid out as `layout` are kept packed. It may be null to keep them as they are.
bool render_assign_argument(render_argument *argument, const render_value *value,
                            const clsl_layout *layout, gpu_error *error);

// Whether assigning that would change nothing. False where it cannot be told.
bool render_argument_holds(const render_argument *argument, const render_value *value,
                           const clsl_layout *layout);

void render_free_arguments(render_arguments *arguments);

// Adds room for one more item to an array from malloc. On failure the array is as it was.
void *render_grow(void *items, uint32_t count, size_t size, gpu_error *error);
char *render_copy_string(const char *string, gpu_error *error);

#endif
