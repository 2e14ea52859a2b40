#include "program.h"

#include <string.h>

static bool same_bytes(const void *a, const void *b, size_t size) {
    return a == b || (a && b && memcmp(a, b, size) == 0);
}

uint32_t render_count_live_literals(const render_program *program) {
    uint32_t bytes = 0;
    for (uint32_t i = 0, unused; program->live && i < program->live->layout.uniform_count; i++) {
        const clsl_uniform *uniform = &program->live->layout.uniforms[i];
        if (!render_find_name(program->baked, (render_name){uniform->name, false}, true, &unused))
            bytes += uniform->layout->size;
    }
    return bytes / sizeof(float);
}

bool render_same_code(const clsl_compiled *a, const clsl_compiled *b) {
    for (uint32_t stage = 0; stage < CLSL_STAGE_COUNT; stage++)
        if (a->code[stage].size != b->code[stage].size ||
            !same_bytes(a->code[stage].bytes, b->code[stage].bytes, a->code[stage].size))
            return false;
    return true;
}

static bool same_uniform(const clsl_uniform *a, const clsl_uniform *b) {
    uint32_t size = a->layout ? a->layout->size : 0;
    return strcmp(a->name, b->name) == 0 && a->kind == b->kind && a->index == b->index &&
           a->offset == b->offset &&
           strcmp(a->layout ? a->layout->name : "", b->layout ? b->layout->name : "") == 0 &&
           size == (b->layout ? b->layout->size : 0) &&
           same_bytes(a->default_value, b->default_value, size);
}

// Names and defaults are all that the interface has and the code may lack.
bool render_same_program(const clsl_compiled *a, const clsl_compiled *b) {
    bool same = a->layout.uniform_count == b->layout.uniform_count &&
                a->layout.input_count == b->layout.input_count && render_same_code(a, b);
    for (uint32_t i = 0; same && i < a->layout.uniform_count; i++)
        same = same_uniform(&a->layout.uniforms[i], &b->layout.uniforms[i]);
    for (uint32_t i = 0; same && i < a->layout.input_count; i++)
        same = strcmp(a->layout.inputs[i].name, b->layout.inputs[i].name) == 0;
    return same;
}

const clsl_binding *render_binding_of(const clsl_compiled *program, uint32_t uniform) {
    static const clsl_binding none;
    const clsl_uniform *found = &program->layout.uniforms[uniform];
    return found->kind == CLSL_UNIFORM_RESOURCE ? &program->layout.bindings[found->index] : &none;
}

static char folded(char c) {
    return (char)(c == '_' ? '-' : c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}

bool render_same_name(render_name a, render_name b, bool exactly) {
    if (a.is_input != b.is_input)
        return false;
    if (exactly)
        return strcmp(a.spelling, b.spelling) == 0;
    for (; *a.spelling && folded(*a.spelling) == folded(*b.spelling); a.spelling++)
        b.spelling++;
    return !*a.spelling && !*b.spelling;
}

const char *render_name_at(const clsl_compiled *program, bool is_input, uint32_t index) {
    const clsl_interface *layout = &program->layout;
    if (index >= (is_input ? layout->input_count : layout->uniform_count))
        return NULL;
    return is_input ? layout->inputs[index].name : layout->uniforms[index].name;
}

bool render_find_name(const clsl_compiled *program, render_name name, bool exactly,
                      uint32_t *index) {
    const char *spelling;
    for (*index = 0; (spelling = render_name_at(program, name.is_input, *index)); ++*index)
        if (render_same_name(name, (render_name){spelling, name.is_input}, exactly))
            return true;
    return false;
}
