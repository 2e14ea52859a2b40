// clsl embedded: draws a disc to pixels, redefines its shape, and draws again.
//     cc pixels.c $(pkg-config --cflags --libs clsl)
#include <clsl/clsl.h>

#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 128 };

static const char source[] =
    "(define-function outside ((point :vec2)) (- (norm point) 0.4))"
    "(define-shader badge :fragment ((uv :vec2) &uniform (tint :vec3))"
    "  (let ((distance (outside (- uv 0.5))))"
    "    (vec4 (* tint (saturate (- 0.5 (/ distance (max (fwidth distance) 1e-6))))) 1)))";

static const char square[] =
    "(define-function outside ((point :vec2)) (- (max (abs (x point)) (abs (y point))) 0.4))";

static void check(clsl_status status) {
    (void)fputs(clsl_report(), stderr); // warnings too
    if (status != CLSL_OK)
        exit(1);
}

static void announce(clsl_program program, void *data) {
    (void)program, (void)data;
    puts("The program has changed.");
}

// Draws, prints the pixel at (AT, AT), and tells whether it is as it should be.
static bool draw(clsl_pipeline pipeline, int at, uint32_t wanted) {
    static uint8_t pixels[SIDE][SIDE][4];
    check(clsl_draw(
        pipeline,
        &(clsl_draw_desc){.width = SIDE, .height = SIDE, .pixels = pixels, .size = sizeof pixels}));
    const uint8_t *pixel = pixels[at][at];
    uint32_t got = (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
    printf("(%d, %d): %06x%s\n", at, at, got, got == wanted ? "" : ", wrong");
    return got == wanted;
}

int main(void) {
    clsl_program program;
    clsl_device device;
    clsl_pipeline pipeline;
    const char *name;
    check(clsl_start());
    check(clsl_load_string(source, NULL));
    check(
        clsl_make_program(&(clsl_program_desc){.name = "badge", .on_change = announce}, &program));
    check(clsl_open_device(NULL, &device));
    check(clsl_device_name(device, &name));
    printf("Drawing on %s.\n", name);
    check(clsl_make_pipeline(device, &(clsl_pipeline_desc){.program = program}, &pipeline));
    check(clsl_set_uniform(pipeline, "tint", (float[]){1, 0.6F, 0.2F}, 3 * sizeof(float)));
    bool right = draw(pipeline, 64, 0xff9933) && draw(pipeline, 16, 0x000000);

    // After clsl_serve_swank, an editor could do this.
    check(clsl_load_string(square, NULL));
    right = draw(pipeline, 16, 0xff9933) && right;
    check(clsl_stop());
    return right ? 0 : 1;
}
