#include "inputs.h"

#include "layout.h"

#include "ir/keys.h"

#include <math.h>
#include <string.h>

struct render_input {
    const char *name;
    // Null takes any type of `count` numbers, even if it has a default.
    const char *type;
    uint32_t count;
    size_t offset; // of its member, unless it is derived from others
    void (*derive)(const render_inputs *inputs, double *numbers);
};

static const render_camera *camera_of(const render_inputs *inputs) {
    return inputs->camera.angle > 0 ? &inputs->camera : &render_usual_camera;
}

static void derive_mouse_uv(const render_inputs *inputs, double *numbers) {
    for (int i = 0; i < 2; i++)
        numbers[i] = inputs->mouse[i] / inputs->frame_size[i];
}

static void derive_view(const render_inputs *inputs, double *numbers) {
    render_view_matrix(camera_of(inputs), numbers);
}

static void derive_projection(const render_inputs *inputs, double *numbers) {
    render_projection_matrix(camera_of(inputs), inputs->frame_size, numbers);
}

static void derive_eye(const render_inputs *inputs, double *numbers) {
    memcpy(numbers, camera_of(inputs)->eye, sizeof inputs->camera.eye);
}

static const render_input table[] = {
    {"TIME", NULL, 1, .offset = offsetof(render_inputs, time)},
    {"FRAME", NULL, 1, .offset = offsetof(render_inputs, frame)},
    {"RESOLUTION", NULL, 2, .offset = offsetof(render_inputs, resolution)},
    {"MOUSE", NULL, 2, .offset = offsetof(render_inputs, mouse)},
    {"TIME-STEP", ":FLOAT", 1, .offset = offsetof(render_inputs, time_step)},
    {"FRAMES-SINCE-CHANGE", ":INT", 1, .offset = offsetof(render_inputs, frames_since_change)},
    {"MOUSE-UV", ":VEC2", 2, .derive = derive_mouse_uv},
    {"MOUSE-MOTION", ":VEC2", 2, .offset = offsetof(render_inputs, mouse_motion)},
    {"MOUSE-BUTTONS", ":BVEC3", 3, .offset = offsetof(render_inputs, mouse_buttons)},
    {"MOUSE-WHEEL", ":FLOAT", 1, .offset = offsetof(render_inputs, mouse_wheel)},
    {"VIEW-MATRIX", ":MAT4", 16, .derive = derive_view},
    {"PROJECTION-MATRIX", ":MAT4", 16, .derive = derive_projection},
    {"EYE-POSITION", ":VEC3", 3, .derive = derive_eye}};

static const render_input any_key = {.type = ":BOOL", .count = 1};

static const render_input *input_named(const char *name) {
    for (size_t i = 0; i < sizeof table / sizeof *table; i++)
        if (strcmp(name, table[i].name) == 0)
            return &table[i];
    return NULL;
}

double *render_input_numbers(render_inputs *inputs, const char *name, uint32_t *count) {
    const render_input *input = input_named(name);
    *count = input && !input->derive ? input->count : 0;
    return *count ? (double *)((char *)inputs + input->offset) : NULL;
}

static const clsl_layout *innermost(const clsl_layout *layout) {
    while (layout->shape == CLSL_SHAPE_ARRAY)
        layout = layout->element;
    return layout;
}

static bool holds_numbers(const clsl_layout *layout, uint32_t count) {
    const clsl_layout *element = innermost(layout);
    return element->shape != CLSL_SHAPE_STRUCT && element->scalar != CLSL_BOOL &&
           render_packed_size(layout) == count * sizeof(uint32_t);
}

const render_input *render_input_for(const clsl_uniform *uniform) {
    const render_input *input =
        key_of_uniform(uniform->name) ? &any_key : input_named(uniform->name);
    if (!input || uniform->kind == CLSL_UNIFORM_RESOURCE)
        return NULL;
    bool suits = input->type
                     ? !uniform->default_value && strcmp(uniform->layout->name, input->type) == 0
                     : holds_numbers(uniform->layout, input->count);
    return suits ? input : NULL;
}

bool render_input_shows_camera(const render_input *input) {
    return input->derive == derive_view || input->derive == derive_projection ||
           input->derive == derive_eye;
}

// Integers are rounded down, and wrap as a shader's do.
static uint32_t word_of(double number, clsl_scalar scalar) {
    if (scalar != CLSL_FLOAT)
        return isfinite(number) ? (uint32_t)(int64_t)fmod(floor(number), 0x1p32) : 0;
    uint32_t word;
    memcpy(&word, &(float){(float)number}, sizeof word);
    return word;
}

bool render_read_input(const render_input *input, const render_inputs *inputs,
                       const clsl_uniform *uniform, uint32_t words[RENDER_MAX_INPUT_SCALARS]) {
    double numbers[RENDER_MAX_INPUT_SCALARS] = {0};
    if (input == &any_key)
        numbers[0] = (inputs->keys & key_of_uniform(uniform->name)) != 0;
    else if (input->derive)
        input->derive(inputs, numbers);
    else
        memcpy(numbers, (const char *)inputs + input->offset, input->count * sizeof *numbers);
    for (uint32_t i = 0; i < input->count; i++)
        words[i] = word_of(numbers[i], innermost(uniform->layout)->scalar);
    return !isnan(numbers[0]);
}
