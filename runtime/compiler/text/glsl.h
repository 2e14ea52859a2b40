// What the files that write GLSL share.
#ifndef CLSL_TEXT_GLSL_H
#define CLSL_TEXT_GLSL_H

#include "text/writer.h"

typedef struct Glsl {
    Writer writer;
    const char **outputs; // as in Shader.outputs
} Glsl;

static inline Glsl *glsl_of(Writer *w) {
    return (Glsl *)w;
}

// glsl_operations.c
bool glsl_spreads(const Instr *instr);
Code glsl_operation(Writer *w, const Instr *instr);
bool glsl_operation_statement(Writer *w, const Instr *instr);
void glsl_leave_shader(Writer *w, const Instr *instr, bool at_end);

// glsl_interface.c
void glsl_declare_interface(Writer *w);

// glsl.c
const char *glsl_declarator(Writer *w, const char *name, const Type *type);

#endif
