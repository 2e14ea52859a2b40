// Paying for work in steps, of which one piece of work has only so many.
#ifndef CLSL_FRONTEND_CHECK_STEPS_H
#define CLSL_FRONTEND_CHECK_STEPS_H

#include "frontend/check/checker.h"

COLD _Noreturn void fail_steps(Checker *c);
void spend_on_instr(void *checker, uint32_t operand_count);
void spend_on_expansion(Checker *c, const Syntax *form, const Tree *expansion);
void spend_on_analysis(Checker *c);

enum { LOOKS_A_STEP = 256 }; // at a name, in a search for one

static inline void spend(Checker *c, uint64_t steps) {
    if ((c->compiler->steps += steps) > LIMIT_STEPS)
        fail_steps(c);
}

#endif
