// The variables of an extended LOOP: binding them, and stepping them between rounds.
#ifndef CLSL_FRONTEND_CHECK_LOOP_VARIABLES_H
#define CLSL_FRONTEND_CHECK_LOOP_VARIABLES_H

#include "frontend/check/loop_parser.h"

typedef struct Stepping {
    Instr **declarations; // where a variable goes that must outlast `done`
    Instr *done;          // the block round the rounds
    bool tests_at_top;
} Stepping;

// The type that an OF-TYPE gives a variable's zero, or null. FORM may be null.
const Type *loop_type(Checker *c, const Syntax *form);

// Each of these takes the first of some clauses that AND joins.
void bind_group(Checker *c, Clause *first);
void start_group(Checker *c, Stepping *stepping, Clause *first);
void step_group(Checker *c, Stepping *stepping, Clause *first);

// Of a loop that tests at the top.
void test_driver(Checker *c, const Stepping *stepping, const Clause *clause);

#endif
