// Compiles that nobody waits for. One thread runs them, each once its requests have paused.
#ifndef RENDER_BACKGROUND_H
#define RENDER_BACKGROUND_H

#include <stdbool.h>

typedef struct render_background {
    void (*compile)(void *data);
    void *data;
    double pause; // in seconds; with INFINITY it never runs, and costs no thread

    struct render_background *next;
    double requested_at;
    bool is_waiting, is_urgent;
} render_background;

// Any thread may call these.
void render_background_request(render_background *work, bool is_urgent); // to skip a finite pause
void render_background_set_pause(render_background *work, double seconds);
bool render_background_is_idle(const render_background *work);
void render_background_cancel(render_background *work); // and waits, if it has begun

#endif
