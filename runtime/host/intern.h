// From names to symbols, without the lock and the several lookups that Lisp's INTERN takes.
#ifndef CLSL_HOST_INTERN_H
#define CLSL_HOST_INTERN_H

#include <ecl/ecl.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct host_package {
    cl_object object;
    bool inherits_lisp, inherits_clsl; // is known to have every symbol that they export
} host_package;

// It holds until Lisp code next runs.
host_package host_survey_package(cl_object package);

// As INTERN, of an ASCII name. Any thread may call it.
cl_object host_intern(const char *name, size_t length, host_package package);

#endif
