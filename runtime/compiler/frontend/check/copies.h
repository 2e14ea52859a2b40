// Stores into a copy, by which a Lisp programmer means to change the original.
#ifndef CLSL_FRONTEND_CHECK_COPIES_H
#define CLSL_FRONTEND_CHECK_COPIES_H

#include "frontend/check/checker.h"

// Whether a variable that starts as VALUE holds what, in Lisp, would be something else's object.
bool is_copied(const Instr *value);

// The instructions from FIRST on have just changed a variable that is a copy: by a store into a
// part of it, or else by way of CALL, which may be wanted for its value alone.
void note_store_into_copy(Checker *c, const Binding *binding, const Instr *first,
                          const Instr *call);

// FORM calls CALLEE and drops its value, which may be the only trace of a changed parameter.
void warn_of_idle_call(Checker *c, const Instance *callee, const Syntax *form);

// Warns of each such store that nothing reads. The function has been analysed.
void warn_of_lost_stores(Checker *c);

#endif
