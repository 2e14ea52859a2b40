// The panel's widgets, by Dear ImGui, in a module that the command opens when a window first needs
// it. It knows nothing of windows or Vulkan: rows and a pointer go in, and triangles come out.
#ifndef CLSL_CLI_PANEL_MODULE_H
#define CLSL_CLI_PANEL_MODULE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct panel panel;

typedef enum panel_row_kind {
    PANEL_SLIDER,
    PANEL_INTEGER_SLIDER,
    PANEL_COLOR,
    PANEL_CHECK_BOX,
    PANEL_BUTTON,
    PANEL_TIME, // of seconds
    PANEL_TEXT,
    PANEL_ERROR,
    PANEL_ROW_KIND_COUNT
} panel_row_kind;

typedef struct panel_row {
    panel_row_kind kind;
    const char *label;
    uint32_t count;
    double values[4], low, high;
    bool is_changed; // its values have been, or it has been pressed
} panel_row;

typedef struct panel_frame {
    double size[2], pointer[2]; // in pixels
    double wheel;
    bool is_button_down;
    panel_row *rows;
    uint32_t row_count;
} panel_frame;

// As overlay.lisp's shader reads it. Places are in pixels.
typedef struct panel_vertex {
    float place[2], uv[2];
    float clip[4]; // left, top, right and bottom
    float color[4];
} panel_vertex;

// Any thread may call these. What they return lasts until the next call for that panel.
typedef struct panel_module {
    panel *(*create)(void);
    void (*destroy)(void *self);
    const uint8_t *(*font)(panel *self, int size[2]); // RGBA8
    // Says whether the pointer is the panel's.
    bool (*update)(panel *self, const panel_frame *frame);
    const panel_vertex *(*triangles)(const panel *self, uint32_t *vertex_count);
} panel_module;

#endif
