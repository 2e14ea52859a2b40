// The parts that make up clsl's Lisp: compiled Lisp files, and groups of natives.
#ifndef CLSL_HOST_MODULES_H
#define CLSL_HOST_MODULES_H

#include <ecl/ecl.h>

// The entry point of each file that lisp/CMakeLists.txt lists, in order, and then null.
extern void (*const host_lisp_modules[])(cl_object);

void host_register_files(void);
void host_register_system(void);
void host_register_compiler(void);
void host_register_gpu(void);

#endif
