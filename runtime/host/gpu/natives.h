// What the natives over render/ and vk/ share. Lisp passes an enumerator as the number that
// %ENUMERATORS gave.
#ifndef CLSL_HOST_GPU_NATIVES_H
#define CLSL_HOST_GPU_NATIVES_H

#include "host/gpu/root.h"
#include "host/native.h"
#include "render/version.h"

// Signals a GPU-ERROR.
_Noreturn void host_gpu_error(const gpu_error *error);

// Makes CALL with interrupts waiting, and signals its failure. Its last argument is `&error`, and
// the others must not signal.
#define HOST_GPU(call)                                                                             \
    do {                                                                                           \
        gpu_error error;                                                                           \
        host_defer_interrupts();                                                                   \
        bool succeeded = (call);                                                                   \
        host_allow_interrupts();                                                                   \
        if (!succeeded)                                                                            \
            host_gpu_error(&error);                                                                \
    } while (0)

// Ends a host_defer_interrupts during which MADE was made, or was not, and returns it to Lisp.
cl_object host_gpu_made(void *made, const char *tag, void (*release)(void *),
                        const gpu_error *error);

cl_object host_octets(size_t size);         // zeroed
size_t host_element_count(cl_object array); // in all its dimensions, or up to its fill pointer

// Lays VALUE out in new octets. Wrong data is an error that blames "the ROLE NAME".
cl_object host_pack(const clsl_layout *layout, cl_object value, const char *role, const char *name);
// Likewise, but gives VALUE itself if it is an array that already holds those `size` bytes.
cl_object host_pack_or_lend(const clsl_layout *layout, cl_object value, const char *role,
                            const char *name, size_t *size);
cl_object host_unpack(const clsl_layout *layout, const uint8_t *bytes, size_t size);

// Look a keyword up in a property list. What is absent is NIL, false or 0.
cl_object host_option(cl_object options, const char *key);
bool host_flag(cl_object options, const char *key);
uint32_t host_number(cl_object options, const char *key);

gpu_texture_desc host_texture_desc(cl_object options);
render_value host_render_value(cl_object value); // octets, a handle, or NIL for one each frame
render_camera host_camera(cl_object options);    // what they leave out is as usual
render_inputs host_render_inputs(cl_object plist);
render_version *host_version(cl_object pipeline); // the one that it is drawing

host_root *host_make_root(cl_object object); // with interrupts waiting, if any can come
cl_object host_root_object(const host_root *root);

void host_register_pipeline_cache(void);
void host_register_descriptions(void);
void host_register_events(void);
void host_register_graphs(void);
void host_register_inputs(void);
void host_register_interfaces(void);
void host_register_pipelines(void);
void host_register_debug_buffer(void);
void host_register_resources(void);

#endif
