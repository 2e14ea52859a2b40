// Variables that start as NIL, and those whose truth is known when compiling.
#ifndef CLSL_FRONTEND_CHECK_NIL_VARIABLES_H
#define CLSL_FRONTEND_CHECK_NIL_VARIABLES_H

#include "frontend/check/checker.h"

// A :bool by which a branch takes one arm when compiling, and never checks the other.
Instr *decided(Checker *c, bool truth);

// Each of these is told of a variable that has just been declared.
void note_nil_start(Checker *c, Binding *binding, Instr *declaration);
void note_optional(Checker *c, Binding *binding, bool is_given);
void note_decided(Checker *c, Binding *binding, bool truth);

// What reading a variable gives, if that is decided; else null.
Instr *decided_value(Checker *c, const Binding *binding);

// Whether FORM is a variable that might have been NIL, so that testing it makes sense.
bool may_have_been_nil(Checker *c, const Syntax *form);

// Gives the variable VALUE's type, if it has had none but NIL's.
void prepare_assignment(Checker *c, const Binding *binding, const Instr *value);

// Refuses a read that some path reaches while a variable of another type is still NIL.
void expect_assigned_before_reads(Checker *c);

// Advice, which may be empty, for a form with an operand that is still NIL.
const char *nil_operand_advice(Checker *c, const Syntax *form);

#endif
