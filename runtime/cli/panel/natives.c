// Natives for the panel. The first to be called opens its module.
#include "../natives.h"
#include "module.h"

#include "host/gpu/natives.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const panel_module *_Atomic module;

// It lies beside the command in a build, and at PANEL_FOLDER from there once installed.
static const panel_module *open_module(void) {
    char command[4096] = "", path[4200];
    if (readlink("/proc/self/exe", command, sizeof command - 1) <= 0)
        return NULL;
    *strrchr(command, '/') = '\0';
    (void)snprintf(path, sizeof path, "%s/clsl-panel.so", command);
    if (access(path, F_OK) != 0)
        (void)snprintf(path, sizeof path, "%s/%s/clsl-panel.so", command, PANEL_FOLDER);
    void *library = dlopen(path, RTLD_NOW);
    return library ? dlsym(library, "clsl_panel_module") : NULL;
}

static cl_object make_panel(void) {
    host_defer_interrupts();
    if (!module)
        module = open_module();
    const char *reason = module ? NULL : dlerror();
    cl_object made = module ? host_wrap(module->create(), "panel", module->destroy) : ECL_NIL;
    host_allow_interrupts();
    if (Null(made))
        host_error("The panel could not be opened (%s). It is built only if libimgui-dev is "
                   "installed.",
                   reason ? reason : "no reason given");
    return host_value(made);
}

static cl_object octets_of(const void *bytes, size_t size) {
    cl_object octets = host_octets(size);
    if (size > 0)
        memcpy(octets->vector.self.b8, bytes, size);
    return octets;
}

// (width height texels)
static cl_object panel_font(cl_object handle) {
    panel *self = host_unwrap(handle, "panel");
    int size[2];
    host_defer_interrupts();
    const uint8_t *texels = module->font(self, size);
    host_allow_interrupts();
    return cl_list(3, ecl_make_fixnum(size[0]), ecl_make_fixnum(size[1]),
                   octets_of(texels, (size_t)size[0] * (size_t)size[1] * 4));
}

// (kind label [numbers [low high]])
static panel_row read_row(cl_object list) {
    static const char *const kinds[] = {
        [PANEL_SLIDER] = "slider", [PANEL_INTEGER_SLIDER] = "integer-slider",
        [PANEL_COLOR] = "color",   [PANEL_CHECK_BOX] = "check-box",
        [PANEL_BUTTON] = "button", [PANEL_TIME] = "time",
        [PANEL_TEXT] = "text",     [PANEL_ERROR] = "error"};
    panel_row row = {.label = host_utf8(ecl_cadr(list))};
    while (row.kind + 1 < PANEL_ROW_KIND_COUNT && ecl_car(list) != host_keyword(kinds[row.kind]))
        row.kind++;
    for (cl_object rest = ecl_caddr(list); !Null(rest) && row.count < 4; rest = ecl_cdr(rest))
        row.values[row.count++] = ecl_to_double(ecl_car(rest));
    if (!Null(ecl_cdddr(list))) {
        row.low = ecl_to_double(ecl_nth(3, list));
        row.high = ecl_to_double(ecl_nth(4, list));
    }
    return row;
}

// (index number...) for each row that was changed.
static cl_object changes_data(const panel_frame *frame) {
    cl_object changes = ECL_NIL;
    for (uint32_t i = 0; i < frame->row_count; i++) {
        const panel_row *row = &frame->rows[i];
        cl_object numbers = ECL_NIL;
        for (uint32_t j = row->is_changed ? row->count : 0; j-- > 0;)
            numbers = ecl_cons(ecl_make_double_float(row->values[j]), numbers);
        if (row->is_changed)
            changes = ecl_cons(ecl_cons(ecl_make_fixnum(i), numbers), changes);
    }
    return changes;
}

// POINTER is (x y button-down-p wheel). Gives the changes, and whether the pointer is the panel's.
static cl_object update_panel(cl_object handle, cl_object size, cl_object pointer, cl_object rows) {
    panel *self = host_unwrap(handle, "panel");
    panel_frame frame = {
        .size = {ecl_to_double(ecl_car(size)), ecl_to_double(ecl_cadr(size))},
        .pointer = {ecl_to_double(ecl_car(pointer)), ecl_to_double(ecl_cadr(pointer))},
        .is_button_down = !Null(ecl_caddr(pointer)),
        .wheel = ecl_to_double(ecl_cadddr(pointer)),
        .rows = ecl_alloc(((size_t)ecl_length(rows) + 1) * sizeof(panel_row))};
    for (; !Null(rows); rows = ecl_cdr(rows))
        frame.rows[frame.row_count++] = read_row(ecl_car(rows));
    host_defer_interrupts();
    bool has_pointer = module->update(self, &frame);
    host_allow_interrupts();
    cl_object changes = changes_data(&frame);
    ecl_return2(ecl_process_env(), changes, ecl_make_bool(has_pointer));
}

// The octets of the last update's vertices, and how many those are.
static cl_object panel_triangles(cl_object handle) {
    uint32_t count;
    const panel_vertex *vertices = module->triangles(host_unwrap(handle, "panel"), &count);
    cl_object octets = octets_of(vertices, count * sizeof *vertices);
    ecl_return2(ecl_process_env(), octets, ecl_make_fixnum(count));
}

void register_panel(void) {
    HOST_DEFINE("%make-panel", make_panel, 0);
    HOST_DEFINE("%panel-font", panel_font, 1);
    HOST_DEFINE("%update-panel", update_panel, 4);
    HOST_DEFINE("%panel-triangles", panel_triangles, 1);
}
