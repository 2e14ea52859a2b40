// The inputs that clsl supplies to a uniform of the right name that is given nothing else.
#ifndef RENDER_INPUTS_H
#define RENDER_INPUTS_H

#include "camera.h"

#include <clsl/interface.h>

// To add one, add a member here and a row in inputs.c. A NaN leaves the uniform as it is.
typedef struct render_inputs {
    double time, time_step, frame, frames_since_change;
    double resolution[2]; // the frame's, until a pass puts its own here
    double frame_size[2];
    double mouse[2], mouse_motion[2], mouse_buttons[3], mouse_wheel;
    render_camera camera; // without one, the graph's or else the usual one
    uint64_t keys;        // those held, as in ir/keys.h
} render_inputs;

enum { RENDER_MAX_INPUT_SCALARS = 16 };

// Where the input of that name is, and how many numbers it has: 0 if it is not a member.
double *render_input_numbers(render_inputs *inputs, const char *name, uint32_t *count);

typedef struct render_input render_input;

// Null unless the uniform has an input's name and a type that suits it.
const render_input *render_input_for(const clsl_uniform *uniform);
bool render_input_shows_camera(const render_input *input);

// Converts the input to the uniform's packed scalars. False if it is not known.
bool render_read_input(const render_input *input, const render_inputs *inputs,
                       const clsl_uniform *uniform, uint32_t words[RENDER_MAX_INPUT_SCALARS]);

#endif
