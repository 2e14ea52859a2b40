// Which values of a function get a name, and which are written where they are used.
#ifndef CLSL_TEXT_PLAN_H
#define CLSL_TEXT_PLAN_H

#include "ir/ir.h"

typedef enum Treatment {
    TREAT_DROP,     // nothing needs it
    TREAT_INLINE,   // written at each use
    TREAT_STATEMENT // written where it stands, and named if it is used
} Treatment;

// Times count a function's instructions from 1, in the order of evaluation.
typedef struct Step {
    const Instr *instr;
    const Instr *region; // its first instruction
    uint32_t time, end_time;
    Treatment treatment;
    const char *name;

    // Of its uses in the text.
    uint32_t uses, last_use_time, depth;
    const struct Step *user;
    bool used_elsewhere; // inside a later construct
    bool may_be_skipped; // by &&, || or ?:
} Step;

typedef struct Local {
    const Step *declaration;
    const Variable *heir;     // takes this temporary's only result, so the two can be one variable
    const Instr *destination; // stores or returns that result, which each arm can do itself
    uint32_t loads, stores, last_mention_time, next_store_time;
    const char *name;
} Local;

// What running an instruction or a function involves, callees included.
typedef struct Traits {
    bool has_effect, reads_memory, needs_neighbours;
} Traits;

typedef struct Plan {
    Step *steps;   // by Instr.id
    Local *locals; // by Variable.id
    LIST(Step *) order;
    Traits traits;
    bool uses[OP_COUNT]; // itself or in a callee
} Plan;

// Whether a target writes an instruction's operands more than once, or as several statements.
typedef bool Spreads(const Instr *instr);

static inline const Instr *last_of(const Instr *region) {
    while (region && region->next)
        region = region->next;
    return region;
}

// A plan for each of the shader's functions, by Function.id.
Plan **plan_shader(const Shader *shader, uint32_t function_count, Spreads *spreads, Arena *arena);

#endif
