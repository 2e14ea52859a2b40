// Branches, blocks and loops.
#ifndef CLSL_FRONTEND_CHECK_CONTROL_H
#define CLSL_FRONTEND_CHECK_CONTROL_H

#include "frontend/check/builtins.h"

// control.c
SpecialForm check_if, check_when, check_cond, check_case, check_and_or, check_progn, check_prog1,
    check_locally, check_the, check_block, check_return;
void begin_block(Checker *c, Block *block, const Symbol *name, const Syntax *form, Want want);
Values end_block(Checker *c, Block *block, Values last);
void leave_block(Checker *c, Block *block, const Syntax *value_form);
void leave_block_with(Checker *c, Block *block, Values values);

// loops.c and loop_clauses.c
SpecialForm check_dotimes, check_do, check_loop, check_loop_finish;
typedef struct Loop {
    Instr *construct;
    uint32_t outer_exit;
} Loop;
Loop begin_loop(Checker *c);
void end_loop(Checker *c, Loop loop, const Syntax *form);
Instr *as_counter(Checker *c, Instr *value);

#endif
