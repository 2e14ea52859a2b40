// What a native, a C function that Lisp calls, needs in order to talk to Lisp.
// Whatever here signals an error leaves by a jump: release what you hold before calling it.
#ifndef CLSL_HOST_NATIVE_H
#define CLSL_HOST_NATIVE_H

#include "host/internals.h"

#include <ecl/ecl.h>
#include <stdbool.h>
#include <stddef.h>

cl_object host_clsl_package(void);

// Names are written as in Lisp source, in lower case. These two look the name up on each call.
cl_object host_symbol(const char *name); // in the package CLSL
cl_object host_keyword(const char *name);
cl_object host_exact_keyword(const char *name); // from UTF-8, with its case kept

// Makes FUNCTION, of ARITY cl_objects, the Lisp function NAME. It ends in `return host_value(x)`,
// or in ecl_return2 and its kin, since Lisp must be told how many values there are.
#define HOST_DEFINE(name, function, arity) host_define(name, (void (*)(void))(function), arity)
void host_define(const char *name, void (*function)(void), int arity);
cl_object host_value(cl_object value);

// A Lisp string from UTF-8. Each byte that is not UTF-8 becomes U+FFFD.
cl_object host_string(const char *text);
cl_object host_sized_string(const char *text, size_t size);

// The UTF-8 of a string, or of a symbol's name, with a final zero. The collector owns it: it lasts
// while the stack or a Lisp object points to its first byte.
const char *host_utf8(cl_object string);

// A Lisp object that holds POINTER, marked with the keyword TAG. Unless RELEASE is null, it is
// called on the pointer, from any Lisp thread, once the object has been collected.
cl_object host_wrap(void *pointer, const char *tag, void (*release)(void *));
// Signals an error if OBJECT has another tag, or has been released.
void *host_unwrap(cl_object object, const char *tag);
// Releases now. Doing so twice is harmless.
void host_release(cl_object object);

// Between these two, Ctrl-C, other interrupts and finalizers wait, so that no jump crosses C code.
// They nest. The second runs what waited, and so may not return.
void host_defer_interrupts(void);
void host_allow_interrupts(void);

// Signals a CLSL-ERROR whose report is the formatted text.
_Noreturn void host_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
