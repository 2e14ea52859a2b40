// The parts that make up clsl's Lisp: compiled Lisp files, and groups of natives.
#ifndef CLSL_HOST_MODULES_H
#define CLSL_HOST_MODULES_H

#include <ecl/ecl.h>

// The entry point of each file that lisp/CMakeLists.txt lists, in order, and then null.
extern void (*const host_lisp_modules[])(cl_object);

// A source file that is loaded only when it is asked for, named from the project's root.
typedef struct host_embedded_file {
    const char *name;
    const unsigned char *bytes, *end;
} host_embedded_file;

// Ends in one with no name.
extern const host_embedded_file host_embedded_files[];

void host_register_files(void);
void host_register_options(void);
void host_register_scanner(void);
void host_register_reader(void);
void host_register_compiler(void);
void host_register_header(void);
void host_register_gpu(void);

#endif
