// Where the arms of a branch, or the exits of a block, come together with their values.
#ifndef CLSL_FRONTEND_CHECK_JOINS_H
#define CLSL_FRONTEND_CHECK_JOINS_H

#include "frontend/check/checker.h"

bool is_nil_value(const Instr *value);

Join begin_join(Checker *c, const Syntax *form, Want want);
void arrive(Checker *c, Join *join, Values values);
// By an arm that a constant test never takes. Its values count only if they agree with the rest.
void arrive_dead(Checker *c, Join *join, Values values, bool is_dead);
Values end_join(Checker *c, Join *join);
// The types of the values that all arrivals have, in a Values whose items are only for their types.
Values agree(Checker *c, Join *join);
// Moves to an arrival's place, and gives its values in the agreed types.
Instr **settle(Checker *c, const Arrival *arrival, Values agreed);

#endif
