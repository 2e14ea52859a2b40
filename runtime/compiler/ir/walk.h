// The walk over a region: each instruction in the order of evaluation, a construct before what is
// inside it.
//
//     for (Walk walk = walk_region(&function->body, scratch); walk_on(&walk);)
//
// At each instruction a pass may insert others before or after it, take it out, or wrap it in a
// block. What it inserts is not visited, unless that is inside the construct at hand. Code that
// gives each kind of construct a meaning of its own, as a back end does, recurses instead.
#ifndef CLSL_IR_WALK_H
#define CLSL_IR_WALK_H

#include "ir/ir.h"

typedef struct WalkFrame {
    Instr *construct;
    Instr **link, *next; // of the construct
    bool is_past_body;
} WalkFrame;

typedef struct Walk {
    Instr *instr;
    Instr **link;           // that points to it
    LIST(WalkFrame) around; // the constructs that it lies in, outermost first
    Instr *next;
    Arena *scratch;
} Walk;

// Only the owner of a region may write through a walk's pointers.
static inline Walk walk_region(Instr *const *region, Arena *scratch) {
    return (Walk){.link = (Instr **)region, .next = *region, .scratch = scratch};
}

// For walk_on: goes into or out of constructs. False if no instruction is next.
bool walk_across(Walk *walk);

// False once there is no instruction left.
static inline bool walk_on(Walk *walk) {
    if ((!walk->next || (walk->instr && is_construct(walk->instr))) && !walk_across(walk))
        return false;
    walk->instr = walk->next;
    while (*walk->link != walk->instr)
        walk->link = &(*walk->link)->next;
    walk->next = walk->instr->next;
    return true;
}

// The innermost loop or block round the instruction at hand, or null.
Instr *innermost_target(const Walk *walk);

// From this position on, `around` has the constructs that the instruction at hand leaves on its way
// to its target. There are none unless it is an INSTR_EXIT.
uint32_t first_left(const Walk *walk);

#endif
