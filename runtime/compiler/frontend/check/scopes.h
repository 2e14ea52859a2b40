// Which written forms bind which names, for a repair that must take some of them along.
#ifndef CLSL_FRONTEND_CHECK_SCOPES_H
#define CLSL_FRONTEND_CHECK_SCOPES_H

#include "frontend/check/checker.h"

// A form of the user's that is being checked, and what was in scope at its start.
struct Enclosure {
    const Syntax *form;
    const Binding *variables;
    const LocalFunction *functions;
    uint32_t loop_depth;
    bool is_recorded;
};

// Makes FORM the innermost, in ENCLOSURE, if the user wrote it. The caller restores the last one.
void enter_enclosure(Checker *c, Enclosure *enclosure, const Syntax *form);

#endif
