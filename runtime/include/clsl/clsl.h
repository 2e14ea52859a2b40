// clsl inside an application: load shaders written in Lisp, compile them, and draw with them.
// To draw in your own Vulkan renderer, also include <clsl/vulkan.h>; for a window, <clsl/window.h>.
//
// Failure. A call returns a status and leaves its diagnostics with the calling thread. One that
// fails sets the handle that it was to make to zero, and the next call works as usual.
//
// Descriptors. Zero means the default, so start from {0} and name the members that you set. Later
// versions add members at the end.
//
// Pointers. None may be null unless its comment says so. None is used after the call returns,
// apart from a callback and its data. Strings are UTF-8.
//
// Handles. They are values to copy freely. One that is zero, has been destroyed, or dates from
// before the last clsl_stop gives CLSL_ERROR_HANDLE. Things may be destroyed in any order.
//
// Threads. Any thread may make any call, and many may do so at once, with two rules: a pipeline is
// used by one thread at a time, and nothing is destroyed, by clsl_stop either, while another thread
// is passing its handle to a call. Lisp runs on threads of clsl's own, and never on yours. No call
// may be made from a signal handler, or in the child of a fork.
//
// The process. clsl never exits, prints, reads stdin or enters a debugger. It leaves alone your
// floating-point mode, locale, limits, signal masks and signal handlers, except that:
//   - SIGRTMAX-4, -3 and -2 are its own from the first clsl_start, and go only to its own threads;
//   - it handles SIGFPE while Lisp is running, and SIGSEGV for the instant in which one Lisp thread
//     interrupts another, as an editor's does. Any that is not Lisp's is passed on to you.
#ifndef CLSL_H
#define CLSL_H

#include "interface.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CLSL_API __attribute__((visibility("default")))

// Statuses and diagnostics

typedef enum clsl_status {
    CLSL_OK,
    CLSL_ERROR_NOT_STARTED,
    CLSL_ERROR_HANDLE,
    CLSL_ERROR_INVALID,     // an argument, or the call at this moment, makes no sense
    CLSL_ERROR_LISP,        // source could not be read, or running it signalled an error
    CLSL_ERROR_REFUSED,     // the shader compiler refused a definition or a program
    CLSL_ERROR_UNSUPPORTED, // it is beyond the device, or there is no device
    CLSL_ERROR_OUT_OF_MEMORY,
    CLSL_ERROR_DEVICE_LOST, // destroy the device and open another
    CLSL_ERROR_FAILED       // the driver or the system failed in some other way
} clsl_status;

typedef enum clsl_severity {
    CLSL_SEVERITY_ERROR,
    CLSL_SEVERITY_WARNING,
    CLSL_SEVERITY_NOTE
} clsl_severity;

// No string is null. What does not apply is "" or 0.
typedef struct clsl_diagnostic {
    clsl_severity severity;
    const char *definition; // the shader, function or program, as Lisp spells it: "CIRCLE"
    const char *file;
    uint32_t line, column; // from 1; columns count characters
    const char *message;   // the whole report, which may have several lines
} clsl_diagnostic;

// These three tell of this thread's latest call that returned a status, and what they give lasts
// until its next. A failure has at least one error; a success may have warnings and notes.
CLSL_API size_t clsl_diagnostic_count(void);
CLSL_API const clsl_diagnostic *clsl_diagnostic_at(size_t index); // null past the last
CLSL_API const char *clsl_report(void); // all of them, ready to print; "" if there are none

// The runtime

CLSL_API const char *clsl_version(void); // such as "0.2.0"; needs no start

// Starts are counted, and the stop that matches the first destroys every handle and stops serving
// Swank. Lisp itself stays in the process, so its definitions are still there after the next start.
CLSL_API clsl_status clsl_start(void);
CLSL_API clsl_status clsl_stop(void);

// These run Lisp source, with your permissions, starting in the package CLSL-USER. After a form
// that fails they go on with the next, and the status is that of the first error. A refused
// definition leaves the last good one in force. Whatever the source prints is dropped.
// When they return, every program is up to date.
CLSL_API clsl_status clsl_load_file(const char *path);
// `name` stands for the file in diagnostics. Null gives "<string>".
CLSL_API clsl_status clsl_load_string(const char *source, const char *name);

// Called by a thread of clsl's once a watched file has been loaded again, and every program is up
// to date. clsl_report tells of that load, which is the last if the file was saved again meanwhile.
// The rules of a clsl_change_callback hold.
typedef void clsl_reload_callback(clsl_status status, void *data);

// Loads a file, and again whenever it is saved, or a file that it loaded, or an image or a mesh
// that a scene uses. That goes on until the last clsl_stop, even if this load fails.
// `on_reload` may be null.
CLSL_API clsl_status clsl_watch_file(const char *path, clsl_reload_callback *on_reload, void *data);

// Lets an editor such as SLIME connect to `port` of 127.0.0.1 and redefine anything. Whoever
// connects can run any code. With 0 the system picks the port. `chosen` may be null.
CLSL_API clsl_status clsl_serve_swank(uint16_t port, uint16_t *chosen);

// Programs: compiled code that follows redefinitions

typedef struct clsl_program {
    uint64_t id;
} clsl_program;

// Called when a redefinition has changed a program's code or interface, or is of its scene: by the
// thread that loaded it, before the load returns, or else by a thread of clsl's. Calls come one at
// a time, and none after the program is destroyed. It may make any call but clsl_start and
// clsl_stop. It must not wait for another thread that is inside a call.
typedef void clsl_change_callback(clsl_program program, void *data);

// Give either `name` or `stages`. Names are in either case, and may have a package: "game::sky".
typedef struct clsl_program_desc {
    const char *name;                     // of a program, a shader, or else a scene
    const char *stages[CLSL_STAGE_COUNT]; // a shader's name for each stage that there is
    clsl_target target;                   // only CLSL_TARGET_VULKAN can be drawn
    bool optimize;                        // send SPIR-V through SPIRV-Tools' optimiser
    // For Vulkan, a lone fragment shader is given a vertex stage that covers the image, with `uv`
    // from (0, 0) at the top left to (1, 1), and its other inputs as uniforms. This leaves it out.
    bool no_cover;
    clsl_change_callback *on_change;
    void *data; // for on_change
    // Null, or overrides of shader constants for this program alone, such as "lights=4" and
    // "tint=(vec3 1 0 0)", and then a null.
    const char *const *constants;
    bool debug; // put the Lisp source, its lines and its local names in the SPIR-V
    // Of the target, times ten: 10 to 13 for Vulkan, 21 or 23 for MSL, 50, 51 or 60 for HLSL, and
    // 33 or 43 for OpenGL. By default the least that has all that the program uses; but Vulkan's is
    // 13, unless it is for SDL.
    uint32_t version;
    clsl_convention convention; // one for SDL cannot be drawn here, and is given no vertex stage
    bool flip_y;                // for OpenGL: be upright in a texture, and not in a window
} clsl_program_desc;

CLSL_API clsl_status clsl_make_program(const clsl_program_desc *desc, clsl_program *program);
CLSL_API clsl_status clsl_destroy_program(clsl_program program);

// 1 at first, and one more with each change. A redefinition that gets the program refused is not a
// change: the program stays as it was.
CLSL_API clsl_status clsl_program_revision(clsl_program program, uint64_t *revision);

// The latest code and interface; a scene's are those of its last pass. The program owns them, and
// they stay as they are until it is destroyed or this is next called on it.
CLSL_API clsl_status clsl_program_compiled(clsl_program program, const clsl_compiled **compiled);

// Devices

typedef struct clsl_device {
    uint64_t id;
} clsl_device;

typedef struct clsl_device_desc {
    // A number from `clsl devices`, or part of a name. Null stands for the environment's
    // CLSL_DEVICE, and without that for the best device.
    const char *choice;
} clsl_device_desc;

// Opens a Vulkan 1.3 device for clsl's own use. `desc` may be null.
CLSL_API clsl_status clsl_open_device(const clsl_device_desc *desc, clsl_device *device);
// Also destroys the device's textures, buffers and pipelines.
CLSL_API clsl_status clsl_destroy_device(clsl_device device);
// The name lasts as long as the device.
CLSL_API clsl_status clsl_device_name(clsl_device device, const char **name);

// Textures and buffers. Each call has finished with the device by the time it returns. One that is
// destroyed lives on for as long as a pipeline has it set, or a frame in flight uses it.

typedef struct clsl_texture {
    uint64_t id;
} clsl_texture;

typedef enum clsl_filter { CLSL_FILTER_LINEAR, CLSL_FILTER_NEAREST } clsl_filter;
typedef enum clsl_wrap { CLSL_WRAP_REPEAT, CLSL_WRAP_CLAMP, CLSL_WRAP_MIRROR } clsl_wrap;

// By default a texture is 2D, RGBA8, mipmapped, trilinear, repeating and full of zeros.
typedef struct clsl_texture_desc {
    uint32_t width, height;
    uint32_t layers; // of an array, or slices of a 3D texture; a cube has 6, and so has each of an
                     // array of cubes
    clsl_texture_shape shape;
    clsl_format format;
    clsl_filter filter;
    clsl_wrap wrap;
    uint32_t anisotropy; // the most that is wanted
    bool no_mipmaps;
    const void *texels; // every layer in turn, top row first, without padding
    size_t size;        // of `texels`, in bytes
    // If not 0, the texture has just so many levels, and `texels` holds each in turn, the largest
    // first. Otherwise it holds level 0, from which the rest are made.
    uint32_t levels;
} clsl_texture_desc;

CLSL_API clsl_status clsl_make_texture(clsl_device device, const clsl_texture_desc *desc,
                                       clsl_texture *texture);
// From a PNG, JPEG or HDR file, as RGBA8, or as RGBA32F if it has more than 8 bits. `desc` may be
// null; it says how the texture is sampled, and with CLSL_FORMAT_SRGBA8 that 8 bits are sRGB.
CLSL_API clsl_status clsl_load_texture(clsl_device device, const char *path,
                                       const clsl_texture_desc *desc, clsl_texture *texture);
// What it was made with, but for its texels.
CLSL_API clsl_status clsl_describe_texture(clsl_texture texture, clsl_texture_desc *desc);
CLSL_API clsl_status clsl_destroy_texture(clsl_texture texture);
// Replaces all that `texels` gave. Here and below, `size` is exactly the bytes that the texels
// take.
CLSL_API clsl_status clsl_write_texture(clsl_texture texture, const void *texels, size_t size);
CLSL_API clsl_status clsl_read_texture(clsl_texture texture, uint32_t layer, void *texels,
                                       size_t size);

// For a :SAMPLER or :SAMPLER-SHADOW, through which a shader reads a :TEXTURE2D or its kin.
typedef struct clsl_sampler {
    uint64_t id;
} clsl_sampler;

// How a new value must compare with the one that is stored, for a test to pass.
typedef enum clsl_compare {
    CLSL_COMPARE_DEFAULT,
    CLSL_COMPARE_NEVER,
    CLSL_COMPARE_LESS,
    CLSL_COMPARE_EQUAL,
    CLSL_COMPARE_LESS_OR_EQUAL,
    CLSL_COMPARE_GREATER,
    CLSL_COMPARE_NOT_EQUAL,
    CLSL_COMPARE_GREATER_OR_EQUAL,
    CLSL_COMPARE_ALWAYS
} clsl_compare;

// A sampler that has not been set is as one made from zeros: trilinear and repeating.
typedef struct clsl_sampler_desc {
    clsl_filter filter;
    clsl_wrap wrap;
    uint32_t anisotropy;  // the most that is wanted
    clsl_compare compare; // of a :SAMPLER-SHADOW; by default, less or equal
} clsl_sampler_desc;

CLSL_API clsl_status clsl_make_sampler(clsl_device device, const clsl_sampler_desc *desc,
                                       clsl_sampler *sampler);
CLSL_API clsl_status clsl_destroy_sampler(clsl_sampler sampler);

// For storage, laid out as std430, or for vertices, indices or indirect commands.
typedef struct clsl_buffer {
    uint64_t id;
} clsl_buffer;

typedef struct clsl_buffer_desc {
    size_t size;       // in bytes: a multiple of 4, and not 0
    const void *bytes; // null for zeros
} clsl_buffer_desc;

CLSL_API clsl_status clsl_make_buffer(clsl_device device, const clsl_buffer_desc *desc,
                                      clsl_buffer *buffer);
CLSL_API clsl_status clsl_destroy_buffer(clsl_buffer buffer);
CLSL_API clsl_status clsl_write_buffer(clsl_buffer buffer, size_t offset, const void *bytes,
                                       size_t size);
CLSL_API clsl_status clsl_read_buffer(clsl_buffer buffer, size_t offset, void *bytes, size_t size);

// Pipelines: a program on a device, with its state and all that has been set for it

typedef struct clsl_pipeline {
    uint64_t id;
} clsl_pipeline;

typedef enum clsl_topology {
    CLSL_TOPOLOGY_TRIANGLES, // or patches, for a program with tessellation stages
    CLSL_TOPOLOGY_TRIANGLE_STRIP,
    CLSL_TOPOLOGY_LINES,
    CLSL_TOPOLOGY_LINE_STRIP,
    CLSL_TOPOLOGY_POINTS
} clsl_topology;

typedef enum clsl_depth_test {
    CLSL_DEPTH_OFF,
    CLSL_DEPTH_LESS,
    CLSL_DEPTH_LESS_OR_EQUAL,
    CLSL_DEPTH_GREATER,
    CLSL_DEPTH_GREATER_OR_EQUAL,
    CLSL_DEPTH_EQUAL,
    CLSL_DEPTH_ALWAYS
} clsl_depth_test;

typedef enum clsl_blend {
    CLSL_BLEND_OFF,
    CLSL_BLEND_ALPHA,
    CLSL_BLEND_PREMULTIPLIED,
    CLSL_BLEND_ADD,
    CLSL_BLEND_MULTIPLY
} clsl_blend;

// Clip y points up, depth runs from 0 to 1, and counter-clockwise is the front.
typedef enum clsl_cull { CLSL_CULL_NONE, CLSL_CULL_BACK, CLSL_CULL_FRONT } clsl_cull;

typedef enum clsl_stencil_op {
    CLSL_STENCIL_KEEP,
    CLSL_STENCIL_ZERO,
    CLSL_STENCIL_REPLACE, // with the reference
    CLSL_STENCIL_INCREMENT,
    CLSL_STENCIL_DECREMENT,
    CLSL_STENCIL_INVERT,
    CLSL_STENCIL_INCREMENT_WRAP,
    CLSL_STENCIL_DECREMENT_WRAP
} clsl_stencil_op;

typedef struct clsl_stencil_face {
    clsl_compare test; // of the reference with what is stored; by default it always passes
    clsl_stencil_op fail, depth_fail, pass;
} clsl_stencil_face;

// There is no stencil test while both faces are all zeros. The stencil is cleared to 0.
typedef struct clsl_stencil {
    clsl_stencil_face front;
    clsl_stencil_face back; // by default, as the front
    uint32_t reference;
    uint32_t read_mask, write_mask; // by default, all 8 bits
} clsl_stencil;

// Adds to a triangle's depth `constant` times its least step, and `slope` times its change over a
// pixel, but no more than `clamp` unless that is 0.
typedef struct clsl_depth_bias {
    float constant, slope, clamp;
} clsl_depth_bias;

typedef enum clsl_channel {
    CLSL_CHANNEL_R = 1,
    CLSL_CHANNEL_G = 2,
    CLSL_CHANNEL_B = 4,
    CLSL_CHANNEL_A = 8,
    CLSL_CHANNEL_ALL = 15
} clsl_channel;

typedef struct clsl_color_state {
    clsl_blend blend;   // by default, the pipeline's
    uint32_t read_only; // the clsl_channel bits of those that are not written
} clsl_color_state;

enum { CLSL_MAX_COLORS = 8 };

// A compute program or a scene needs only `program`.
typedef struct clsl_pipeline_desc {
    clsl_program program;
    clsl_topology topology;
    clsl_depth_test depth_test;
    bool depth_read_only;
    clsl_blend blend; // for every attachment that holds no integers
    clsl_cull cull;
    uint32_t samples;
    clsl_color_state colors[CLSL_MAX_COLORS];
    clsl_stencil stencil;
    clsl_depth_bias depth_bias;
} clsl_pipeline_desc;

// The pipeline follows its program's redefinitions, even once the program's handle is destroyed.
// A scene's starts the scene, which evaluates its options.
CLSL_API clsl_status clsl_make_pipeline(clsl_device device, const clsl_pipeline_desc *desc,
                                        clsl_pipeline *pipeline);
CLSL_API clsl_status clsl_destroy_pipeline(clsl_pipeline pipeline);
// Starts a pipeline's scene afresh, with new pictures and buffers. What was set on it stays set.
CLSL_API clsl_status clsl_restart_scene(clsl_pipeline pipeline);

// Nothing from here on enters Lisp or waits for it.
//
// What is set stays set, by its name, through redefinitions, for as long as it fits. Setting a name
// again after a redefinition has dropped it is no error. A name is in either case, with `_` or `-`.
// In a scene it stands for that uniform or input of every pass, and hides what the scene gives.

// A plain value, push constant or specialisation constant. `value` is its 4-byte scalars, matrices
// by columns, either with no padding or with that of its clsl_layout: a mat3 is 36 or 48 bytes. A
// new value for a specialisation constant makes the next draw build a pipeline.
CLSL_API clsl_status clsl_set_uniform(clsl_pipeline pipeline, const char *name, const void *value,
                                      size_t size);
CLSL_API clsl_status clsl_set_texture(clsl_pipeline pipeline, const char *name,
                                      clsl_texture texture); // a sampler or an image
CLSL_API clsl_status clsl_set_buffer(clsl_pipeline pipeline, const char *name, clsl_buffer buffer);
// A part of a buffer. `offset` is aligned as the device wants, which a multiple of 256 always is.
// A `size` of 0 reaches the end.
CLSL_API clsl_status clsl_set_buffer_range(clsl_pipeline pipeline, const char *name,
                                           clsl_buffer buffer, size_t offset, size_t size);
CLSL_API clsl_status clsl_set_sampler(clsl_pipeline pipeline, const char *name,
                                      clsl_sampler sampler);

// The whole of an array: at least one, and no more than its length. The last fills out the rest.
// An array of any length has no rest, so a shader must keep its index below `count`; and the next
// draw may build a pipeline when `count` passes a power of two.
CLSL_API clsl_status clsl_set_textures(clsl_pipeline pipeline, const char *name,
                                       const clsl_texture *textures, uint32_t count);
CLSL_API clsl_status clsl_set_samplers(clsl_pipeline pipeline, const char *name,
                                       const clsl_sampler *samplers, uint32_t count);

// A uniform that has been looked up. It is good for as long as its pipeline.
typedef struct clsl_slot {
    clsl_pipeline pipeline;
    uint32_t index;
} clsl_slot;

CLSL_API clsl_status clsl_find_slot(clsl_pipeline pipeline, const char *name, clsl_slot *slot);
// As clsl_set_uniform. From its second time on, with the size of the clsl_layout, it is one copy.
CLSL_API clsl_status clsl_set_slot(clsl_slot slot, const void *value, size_t size);

// How each component of a scalar or vector input is stored. Three take the room of four, as in
// glTF. The UINT and SINT ones are for inputs of :UINT and :INT, and the rest for those of floats.
typedef enum clsl_vertex_format {
    CLSL_VERTEX_AS_DECLARED,
    CLSL_VERTEX_UNORM8,
    CLSL_VERTEX_SNORM8,
    CLSL_VERTEX_UINT8,
    CLSL_VERTEX_SINT8,
    CLSL_VERTEX_UNORM16,
    CLSL_VERTEX_SNORM16,
    CLSL_VERTEX_UINT16,
    CLSL_VERTEX_SINT16,
    CLSL_VERTEX_HALF,
    CLSL_VERTEX_UNORM10, // x, y and z in 10 bits each, from the lowest, and w in 2
    CLSL_VERTEX_SNORM10
} clsl_vertex_format;

// Where the values of one vertex input are. Each has no padding.
typedef struct clsl_input_desc {
    clsl_buffer buffer;
    uint32_t offset;
    uint32_t stride; // 0 for the size of a value
    bool per_instance;
    clsl_vertex_format format;
} clsl_input_desc;

CLSL_API clsl_status clsl_set_input(clsl_pipeline pipeline, const char *name,
                                    const clsl_input_desc *desc);
// Indices are uint32_t. `indices` is null to go back to drawing without. In a scene they go to each
// pass that has vertex inputs and no vertices of its own.
CLSL_API clsl_status clsl_set_indices(clsl_pipeline pipeline, const clsl_buffer *indices);

typedef struct clsl_indices_desc {
    clsl_buffer buffer;
    uint32_t offset;
    uint32_t count; // by default, all up to the buffer's end
    bool is_16_bit;
} clsl_indices_desc;

CLSL_API clsl_status clsl_set_index_buffer(clsl_pipeline pipeline, const clsl_indices_desc *desc);

// Drawing and dispatching. Both wait for the device.

// The values of the uniforms (time :float), (frame :int) and (mouse :vec2), for a program that
// declares them, unless they have been set. (resolution :vec2) is likewise the size drawn at, or
// that of the first image that a dispatch writes. Each may be declared with any type of number.
typedef struct clsl_moment {
    float time;
    int32_t frame;
    float mouse[2];
    float time_step; // for (time-step :float); by default a sixtieth of a second
} clsl_moment;

// One draw, laid out as a VkDrawIndexedIndirectCommand. With a `count` or `instances` of 0 it draws
// nothing.
typedef struct clsl_range {
    uint32_t count; // of indices if there are any, else of vertices
    uint32_t instances;
    uint32_t first;      // index, or else vertex
    int32_t base_vertex; // added to each index
    uint32_t first_instance;
} clsl_range;

// Draws that the device reads from a buffer when it comes to them, unchecked. Each is a clsl_range
// if there are indices, and else one without its `base_vertex`.
typedef struct clsl_indirect {
    clsl_buffer buffer;
    size_t offset;
    uint32_t count;           // of draws
    uint32_t stride;          // 0 for the size of one
    clsl_buffer count_buffer; // if not zero, it holds a uint32_t that may make `count` less
    size_t count_offset;
} clsl_indirect;

// Give `colors`, or `width` and `height` with `pixels`, or only `depth`. A draw of a scene is its
// next frame, and takes only those, `format` and `moment`: the rest is for its passes to say.
typedef struct clsl_draw_desc {
    uint32_t width, height;
    clsl_format format;
    void *pixels; // receives the first colour, top row first, without padding
    size_t size;  // of `pixels`, in bytes

    clsl_texture
        colors[CLSL_MAX_COLORS]; // not 3D, and of one size; the first zero handle ends them
    clsl_texture depth;          // by default, one that stays with the first colour
    bool keep;                   // draw over what is there, depth included
    float clear_color[4];

    uint32_t count;     // of indices if there are any, else of vertices; by default all of them
    uint32_t instances; // 1 by default
    clsl_moment moment;

    // Either of these takes the place of `count` and `instances`.
    const clsl_range *ranges; // may be null
    uint32_t range_count;
    clsl_indirect indirect;

    uint32_t layer;  // to draw into, of those textures that are arrays or cubes
    bool all_layers; // for a program that gives :TARGET-LAYER
} clsl_draw_desc;

CLSL_API clsl_status clsl_draw(clsl_pipeline pipeline, const clsl_draw_desc *desc);

typedef struct clsl_dispatch_desc {
    uint32_t groups[3]; // 1 by default
    clsl_moment moment;
    bool exact;           // a 0 among `groups` is no default, and nothing runs
    clsl_buffer indirect; // if not zero, the device reads the groups from here instead
    size_t indirect_offset;
} clsl_dispatch_desc;

CLSL_API clsl_status clsl_dispatch(clsl_pipeline pipeline, const clsl_dispatch_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
