// Runs compiled programs on a Vulkan 1.3 device.
//
// A function that can fail returns false or null and fills in its last argument. Any thread may
// call anything, except that a pipeline or a command buffer is used by one thread at a time.
// Devices, textures and buffers are counted: each lives until its maker, and whatever uses it, has
// let it go.
#ifndef GPU_H
#define GPU_H

#include <clsl/clsl.h>

typedef enum gpu_status {
    GPU_OK,
    GPU_INVALID,     // the request makes no sense
    GPU_UNSUPPORTED, // it is beyond this device, or there is no device
    GPU_OUT_OF_MEMORY,
    GPU_WINDOW_GONE,
    GPU_DISPLAY_LOST, // with every window on it
    GPU_LOST,         // nothing more will work on this device: open another
    GPU_FAILED
} gpu_status;

typedef struct gpu_error {
    gpu_status status;
    char message[1024];
} gpu_error;

void gpu_set_error(gpu_error *error, gpu_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
#define GPU_FAIL(error, ...) (gpu_set_error(error, __VA_ARGS__), false)

// Keeps a branch out of the straight line of code that runs for each draw.
#define GPU_RARELY(condition) __builtin_expect(!!(condition), 0)

void *gpu_allocate(size_t size, gpu_error *error); // zeroed

typedef struct gpu_device gpu_device;
typedef struct gpu_texture gpu_texture;
typedef struct gpu_sampler gpu_sampler;
typedef struct gpu_array gpu_array;
typedef struct gpu_buffer gpu_buffer;
typedef struct gpu_pipeline gpu_pipeline;
typedef struct gpu_command_buffer gpu_command_buffer;

enum { GPU_MAX_DEVICES = 32, GPU_MAX_COLORS = CLSL_MAX_COLORS };

// Lets go of a device, texture, sampler, array, buffer or pipeline. Null is ignored.
void gpu_release(void *object);
void *gpu_retain(void *object);

// Devices

// From the most wanted to the least.
typedef enum gpu_device_kind {
    GPU_DISCRETE,
    GPU_INTEGRATED,
    GPU_VIRTUAL,
    GPU_SOFTWARE,
    GPU_OTHER
} gpu_device_kind;

typedef struct gpu_device_info {
    char name[256];
    gpu_device_kind kind;
    uint32_t version[3];
    bool usable;
} gpu_device_info;

typedef struct gpu_device_list {
    uint32_t count;
    gpu_device_info devices[GPU_MAX_DEVICES];
} gpu_device_list;

bool gpu_list_devices(gpu_device_list *list, gpu_error *error);

// `choice` is an index into the list or part of a name. Null stands for CLSL_DEVICE, and without
// that for the most wanted kind.
bool gpu_choose_device(const gpu_device_list *list, const char *choice, uint32_t *index,
                       gpu_error *error);

// With CLSL_VALIDATE=1, the validation layer's messages go to stderr.
gpu_device *gpu_device_open(const char *choice, gpu_error *error);
const char *gpu_device_name(const gpu_device *device);
bool gpu_device_is_software(const gpu_device *device);
bool gpu_device_lost(const gpu_device *device);
bool gpu_device_check(gpu_device *device, gpu_error *error); // fails if it is lost

typedef struct gpu_usage {
    uint64_t allocations, bytes; // of device memory, now
    uint64_t pipelines_built;    // ever
    uint64_t pipelines_recalled; // those of them that the pipeline cache had
} gpu_usage;

gpu_usage gpu_device_usage(const gpu_device *device);

// For tests: the Vulkan call `countdown` calls from now, 1 being the next, fails without being
// made. Returns what was left of the last countdown; 0 turns it off.
uint32_t gpu_inject_fault(uint32_t countdown, gpu_status status);
// For tests: the next `count` PSOs to be built wait, as if the driver were slow, until this is
// called with 0.
void gpu_hold_builds(uint32_t count);
uint32_t gpu_held_build_count(void);
uint32_t gpu_validation_message_count(void);
uint64_t gpu_object_count(void); // of devices, textures, buffers, pipelines and their PSOs, now

// Pipeline caches: compiled pipelines, as bytes for a later process

enum { GPU_MAX_PIPELINE_CACHE_BYTES = 8 << 20 };

typedef struct gpu_hash {
    uint64_t low, high;
} gpu_hash;

typedef struct gpu_pipeline_cache {
    uint8_t *bytes; // from malloc
    size_t size;
} gpu_pipeline_cache;

// Differs between devices and drivers that cannot share a pipeline cache.
gpu_hash gpu_device_identity(const gpu_device *device);

// Takes over the bytes, and ignores them if they are damaged or another device's. Only a device
// that has had this call, once and before any other thread knew of it, can merge one.
void gpu_load_pipeline_cache(gpu_device *device, gpu_pipeline_cache cache);

// The device's latest pipelines, and then as many of `older`'s as fit. Its bytes may be null.
gpu_pipeline_cache gpu_merge_pipeline_cache(gpu_device *device, gpu_pipeline_cache older);

// Textures

// Zeros give a 2D, RGBA8, mipmapped, trilinear and repeating texture. Textures of integers, depths
// or blocks have no mipmaps but those that they are given.
typedef struct gpu_texture_desc {
    uint32_t width, height;
    uint32_t layers; // of an array, or slices of a 3D texture
    clsl_texture_shape shape;
    clsl_format format;
    clsl_filter filter;
    clsl_wrap wrap;
    uint32_t anisotropy; // the most that is wanted
    bool no_mipmaps;
    uint32_t levels; // that its texels hold; 0 if they hold only the first, and the rest are made
} gpu_texture_desc;

// Gives the bytes that its texels take, if the device can make such a texture.
bool gpu_texture_measure(gpu_device *device, const gpu_texture_desc *desc, size_t *size,
                         gpu_error *error);

// `texels` is every layer of each level, top row first and without padding, or null for zeros.
gpu_texture *gpu_texture_create(gpu_device *device, const gpu_texture_desc *desc,
                                const void *texels, gpu_error *error);

// What it was made with. An application's own texture has no size.
const gpu_texture_desc *gpu_texture_describe(const gpu_texture *texture);

// Replaces its texels with `size` bytes.
bool gpu_texture_write(gpu_texture *texture, const void *texels, size_t size, gpu_error *error);

// Copies one layer of one level, whose sides are halved `level` times, into `size` bytes.
bool gpu_texture_read(gpu_texture *texture, uint32_t layer, uint32_t level, void *texels,
                      size_t size, gpu_error *error);
size_t gpu_layer_size(const gpu_texture_desc *desc, uint32_t level); // in bytes
// Whether `size` is that of one layer of a level.
bool gpu_texture_check_read(const gpu_texture *texture, uint32_t level, size_t size,
                            gpu_error *error);

// Stretches one 2D colour texture over another that holds the same kind of number.
bool gpu_texture_stretch(gpu_texture *from, gpu_texture *to, gpu_error *error);

// Likewise, and then puts `stamp`, enlarged `scale` times, over the bottom right corner of `to`'s
// first level. All three hold floats.
bool gpu_texture_stamp(gpu_texture *from, gpu_texture *stamp, uint32_t scale, gpu_texture *to,
                       gpu_error *error);

// Samplers, and arrays

gpu_sampler *gpu_sampler_create(gpu_device *device, const clsl_sampler_desc *desc,
                                gpu_error *error);

// A list that holds `count` textures, or as many samplers, and never changes.
gpu_array *gpu_array_create(void *const *items, uint32_t count, bool of_samplers, gpu_error *error);
uint32_t gpu_array_count(const gpu_array *array);
bool gpu_same_array(const gpu_array *a, const gpu_array *b); // whether they hold the same items

// Buffers

// `bytes` may be null for zeros. `size` is a multiple of four.
gpu_buffer *gpu_buffer_create(gpu_device *device, size_t size, const void *bytes, gpu_error *error);
bool gpu_buffer_write(gpu_buffer *buffer, size_t offset, size_t size, const void *bytes,
                      gpu_error *error);
bool gpu_buffer_read(gpu_buffer *buffer, size_t offset, size_t size, void *bytes, gpu_error *error);

// Pipelines: a program, and all that is bound to it

// Zeros draw plain triangles into one RGBA8 attachment.
typedef struct gpu_state {
    clsl_topology topology;
    clsl_depth_test depth_test;
    bool depth_read_only;
    clsl_blend blend;
    clsl_cull cull;
    uint32_t samples;
    uint32_t color_count;
    clsl_format color_formats[GPU_MAX_COLORS];
    clsl_color_state colors[GPU_MAX_COLORS];
    clsl_stencil stencil;
    clsl_depth_bias depth_bias;
    bool is_depth_only;
    bool has_stencil; // its depth attachment has one, even if it makes no use of it
} gpu_state;

bool gpu_uses_stencil(const clsl_stencil *stencil);

// Where one vertex input comes from.
typedef struct gpu_stream {
    gpu_buffer *buffer;
    uint32_t offset;
    uint32_t stride;           // 0 for the element's size
    const clsl_layout *layout; // of an element in the buffer; null if it has no padding
    bool per_instance;
    clsl_vertex_format format;
} gpu_stream;

typedef struct gpu_indices {
    gpu_buffer *buffer; // null for none
    uint32_t offset;
    uint32_t count; // 0 for all
    bool is_16_bit;
} gpu_indices;

// Refuses a program that is beyond the device.
bool gpu_check_program(const gpu_device *device, const clsl_compiled *program, gpu_error *error);

// Checks the program first. Uniforms start at their defaults. `program` is
// borrowed until the last call that is given the pipeline, gpu_release apart.
gpu_pipeline *gpu_pipeline_create(gpu_device *device, const clsl_compiled *program,
                                  gpu_error *error);

// `uniform` and `input` are indices into the program's interface. A value is laid out as its
// uniform says. Setting one is a copy and no more, unless it changes a specialisation constant.
bool gpu_pipeline_set_value(gpu_pipeline *pipeline, uint32_t uniform, const void *bytes,
                            size_t size, gpu_error *error);
bool gpu_pipeline_set_texture(gpu_pipeline *pipeline, uint32_t uniform, gpu_texture *texture,
                              gpu_error *error);
bool gpu_pipeline_set_buffer(gpu_pipeline *pipeline, uint32_t uniform, gpu_buffer *buffer,
                             gpu_error *error);
bool gpu_pipeline_set_buffer_range(gpu_pipeline *pipeline, uint32_t uniform, gpu_buffer *buffer,
                                   size_t offset, size_t size, gpu_error *error); // 0 for the rest
bool gpu_pipeline_set_sampler(gpu_pipeline *pipeline, uint32_t uniform, gpu_sampler *sampler,
                              gpu_error *error);
bool gpu_pipeline_set_array(gpu_pipeline *pipeline, uint32_t uniform, gpu_array *array,
                            gpu_error *error);
// Makes room in an array of any length, as setting one of `count` would, for the driver to know of.
bool gpu_pipeline_reserve(gpu_pipeline *pipeline, uint32_t uniform, uint32_t count,
                          gpu_error *error);
bool gpu_pipeline_set_input(gpu_pipeline *pipeline, uint32_t input, const gpu_stream *stream,
                            gpu_error *error);
void gpu_pipeline_unset_input(gpu_pipeline *pipeline, uint32_t input);
bool gpu_pipeline_set_indices(gpu_pipeline *pipeline, const gpu_indices *indices, gpu_error *error);
bool gpu_pipeline_set_state(gpu_pipeline *pipeline, const gpu_state *state, gpu_error *error);

// Where a value that has been set is kept, and a count of writes to such values. Writing there and
// adding to the count is as good as setting it again, unless it is a specialisation constant.
void *gpu_pipeline_value(gpu_pipeline *pipeline, uint32_t index);
uint64_t *gpu_pipeline_writes(gpu_pipeline *pipeline, uint32_t index);

// Whether every uniform and input has been given.
bool gpu_pipeline_check(const gpu_pipeline *pipeline, gpu_error *error);

// How many indices the pipeline has, or else for how many vertices it has inputs. 0 with neither.
uint32_t gpu_pipeline_element_count(const gpu_pipeline *pipeline);

// Has the driver compile it, which is the slow part of a first draw, so that a thread other than
// the one that draws can do it. A device keeps the latest results by their code and state.
bool gpu_pipeline_prepare(gpu_pipeline *pipeline, gpu_error *error);
bool gpu_pipeline_is_prepared(const gpu_pipeline *pipeline);

// Prepares it only if that takes no compiling, and says whether it is prepared.
bool gpu_pipeline_recall(gpu_pipeline *pipeline);

// Makes what was compiled for a prepared pipeline the device's latest result again.
void gpu_pipeline_make_recent(const gpu_pipeline *pipeline);

// Command buffers: work that is recorded and then run, each command seeing what earlier ones wrote

typedef struct gpu_target {
    gpu_texture *colors[GPU_MAX_COLORS]; // as many as the pipeline's state has
    gpu_texture *depth;                  // null for one that stays with colors[0]
    bool keep_colors, keep_depth;        // or else clear them
    double clear_color[4];
    uint32_t layer; // of those that have layers
    bool all_layers;
} gpu_target;

// As a clsl_indirect. A dispatch takes only the first two.
typedef struct gpu_indirect {
    gpu_buffer *buffer;
    size_t offset;
    uint32_t count, stride;
    gpu_buffer *count_buffer;
    size_t count_offset;
} gpu_indirect;

typedef struct gpu_draws {
    const clsl_range *ranges;
    uint32_t range_count;
    gpu_indirect indirect; // after those, if it has a buffer
} gpu_draws;

gpu_command_buffer *gpu_command_buffer_begin(gpu_device *device, gpu_error *error);

// `count` is of indices if the pipeline has them, else of vertices. Clip y points up.
bool gpu_draw(gpu_command_buffer *commands, gpu_pipeline *pipeline, const gpu_target *target,
              uint32_t count, uint32_t instances, gpu_error *error);
bool gpu_draw_all(gpu_command_buffer *commands, gpu_pipeline *pipeline, const gpu_target *target,
                  const gpu_draws *draws, gpu_error *error);
bool gpu_dispatch_indirect(gpu_command_buffer *commands, gpu_pipeline *pipeline,
                           const gpu_indirect *indirect, gpu_error *error);
bool gpu_dispatch(gpu_command_buffer *commands, gpu_pipeline *pipeline, const uint32_t groups[3],
                  gpu_error *error);

// As gpu_texture_stretch.
bool gpu_stretch(gpu_command_buffer *commands, gpu_texture *from, gpu_texture *to,
                 gpu_error *error);

// Runs the command buffer, once, and waits for it.
bool gpu_command_buffer_run(gpu_command_buffer *commands, gpu_error *error);

// Lets go of the command buffer, whether or not it has run, and of all that it used.
void gpu_command_buffer_end(gpu_command_buffer *commands);

#endif
