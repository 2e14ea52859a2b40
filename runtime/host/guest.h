// What Lisp does differently in a process that belongs to an application.
#ifndef CLSL_HOST_GUEST_H
#define CLSL_HOST_GUEST_H

#include <stdbool.h>
#include <stddef.h>

// Starts a detached thread that none of the application's signals can land on, in the default
// floating-point mode and the C locale. `stack_size` may be 0 for the default.
bool host_start_guest_thread(void (*run)(void), size_t stack_size);

// Called on the Lisp thread, before and after cl_boot.
void host_prepare_guest(void);
void host_settle_guest(void);

// signals.c

// Lets Lisp's threads interrupt each other, by the signal NUMBER, without ECL's handler of SIGSEGV.
void host_wrap_interrupts(int number);

// Bracket the Lisp thread's work. SIGFPE is given back only if Lisp has no other thread.
void host_borrow_sigfpe(void);
void host_return_sigfpe(void);

// Lisp's objects own memory from malloc, and LeakSanitizer does not look in the collector's heap
// unless it is told to. Any thread may call this.
void host_show_heap_to_leak_checker(void);

#endif
