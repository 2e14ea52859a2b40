// What the files that write GLSL share.
#ifndef CLSL_BACKEND_GLSL_GLSL_H
#define CLSL_BACKEND_GLSL_GLSL_H

#include "backend/printer/printer.h"

typedef struct Glsl {
    Printer printer;
    const char **outputs; // as in Shader.outputs
} Glsl;

static inline Glsl *glsl_of(Printer *p) {
    return (Glsl *)p;
}

// operations.c
bool glsl_repeats_operands(const Instr *instr);
Code glsl_operation(Printer *p, const Instr *instr);
bool glsl_operation_statement(Printer *p, const Instr *instr);
void glsl_leave_shader(Printer *p, const Instr *instr, bool at_end);

// interface.c
void glsl_declare_interface(Printer *p);

// glsl.c
const char *glsl_declarator(Printer *p, const char *name, const Type *type);

// textures.c
void glsl_declare_texture(Printer *p, const Global *global, const char *layout);
const char *glsl_handle(Printer *p, const Instr *instr); // the one texture or image that it is on
Code glsl_texture_operation(Printer *p, const Instr *instr);

#endif
