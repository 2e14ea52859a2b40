// From names to symbols, without the lock and the several lookups that Lisp's INTERN takes.
#ifndef CLSL_HOST_INTERN_H
#define CLSL_HOST_INTERN_H

#include <ecl/ecl.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct host_package {
    cl_object object;
    cl_object lisp, clsl; // those packages, if it is known to have every symbol that they export
} host_package;

// It holds until Lisp code next runs.
host_package host_survey_package(cl_object package);

// A name in ASCII. No two of at most HOST_SHORT_NAME characters have the same hash.
typedef struct host_name {
    char *text;
    size_t length;
    uint64_t hash;
} host_name;

enum { HOST_SHORT_NAME = 9 };

static inline void host_extend_name(host_name *name, char c) {
    name->text[name->length++] = c;
    name->hash = (name->hash << 7 | name->hash >> 57) ^ (uint8_t)c;
}

// As INTERN. Any thread may call it.
cl_object host_intern(const host_name *name, const host_package *package);

#endif
