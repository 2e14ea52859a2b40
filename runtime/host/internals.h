// All that clsl needs from ECL's private structures, which change from one version to the next.
// No other file looks inside a thread's state, cl_core, a symbol, a package, a process or a
// readtable.
#ifndef CLSL_HOST_INTERNALS_H
#define CLSL_HOST_INTERNALS_H

#include <ecl/ecl.h>
#include <stdbool.h>

// Packages

cl_object host_keyword_package(void);
cl_object host_lisp_package(void);
bool host_is_exported(cl_object symbol, cl_object package);

// The package's own, where Lisp's functions would give copies.
cl_object host_package_name(cl_object package);
cl_object host_used_packages(cl_object package);
cl_object host_shadowing_symbols(cl_object package);

// Stacks

// Makes endless recursion an error that can be handled any number of times, on any thread.
void host_handle_stack_overflows(void);
// How much of this thread's C stack Lisp may use.
void host_set_stack_size(size_t bytes);

// Jumps

// A non-local exit that was caught on its way. `values` must be where the collector sees it.
typedef struct host_jump {
    cl_index frame;
    cl_object values;
} host_jump;

// Called in ECL_CATCH_ALL_IF_CAUGHT.
host_jump host_caught_jump(void);
_Noreturn void host_resume_jump(host_jump jump);

// Interrupts. These are safe in a signal handler. ECL sets a flag in a thread's state while the
// thread must not be interrupted, so a handler that write-protects the state learns when that ends.

void host_align_first_thread_state(void); // before cl_boot
bool host_thread_is_active(cl_env_ptr thread);
bool host_has_pending_interrupt(cl_env_ptr thread);
volatile int *host_uninterruptible_flag(cl_env_ptr thread);
bool host_is_in_thread_state(cl_env_ptr thread, const void *address);
void host_protect_thread_state(cl_env_ptr thread, bool read_only);

// Not for a signal handler. Runs FUNCTION, which may call Lisp, in the midst of an allocation, and
// leaves the thread's state as it was. Interrupts wait until it returns.
void host_call_as_interrupt(void (*function)(void));

// Reading

// A list of one ELEMENT, in a third of the usual time. *SUPPLY, which starts as null and lies where
// the collector sees it, holds conses that were allocated together.
cl_object host_list_from(void **supply, cl_object element);
// Whether a readtable reads ASCII as it did when it was noted, except after a dispatching
// character.
void host_note_ascii_syntax(cl_object readtable);
bool host_has_noted_syntax(cl_object readtable);
bool host_is_constituent(cl_object readtable, char ascii);
// As READ, with NIL at the end, but a symbol may be in a package that is still to be made.
cl_object host_read_compiled(cl_object stream);

#endif
