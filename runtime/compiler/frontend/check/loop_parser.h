// The clauses of an extended LOOP, as written.
#ifndef CLSL_FRONTEND_CHECK_LOOP_PARSER_H
#define CLSL_FRONTEND_CHECK_LOOP_PARSER_H

#include "frontend/check/places.h"

typedef enum ClauseKind {
    CLAUSE_WITH,
    CLAUSE_COUNTING,  // FOR name FROM ... and its kin
    CLAUSE_ASSIGNING, // FOR name = value [THEN next]
    CLAUSE_ACROSS,
    CLAUSE_IN,
    CLAUSE_REPEAT,
    CLAUSE_WHILE,
    CLAUSE_ALWAYS,
    CLAUSE_THEREIS,
    CLAUSE_DO,
    CLAUSE_RETURN,
    CLAUSE_IF,
    CLAUSE_ACCUMULATE,
    CLAUSE_INITIALLY,
    CLAUSE_FINALLY
} ClauseKind;

typedef enum Bound { BOUND_FROM, BOUND_TO, BOUND_BY, BOUND_COUNT } Bound;

// A variable that ACROSS or IN takes from an array. IN has one for each name in its pattern.
typedef struct Column {
    const Binding *binding;
    Place array;
} Column;

typedef struct Clause {
    ClauseKind kind;
    const Syntax *name; // the variable, which may be NIL; IN's pattern; or what follows INTO
    const Syntax *type; // or null
    const Syntax *value, *next;
    Forms forms;
    bool is_parallel; // AND joins it to the clause before
    bool is_it;       // its value is the test of the WHEN that it follows
    bool negated;     // UNTIL, UNLESS and NEVER
    Op op;            // with which it accumulates
    bool counts;      // it adds one for each true test

    const Syntax *bounds[BOUND_COUNT];
    Bound written[BOUND_COUNT]; // the order in which they are evaluated
    uint32_t bound_count;
    bool downwards, exclusive;

    struct Clause *then, *otherwise, *following;

    // Filled in while the loop is checked.
    const Binding *binding;
    Variable *counter;
    LIST(Column) columns;
    Instr *limit, *stride, *pending;
} Clause;

typedef struct LoopClauses {
    const Symbol *name;
    Clause *first;
} LoopClauses;

static inline bool has_hidden_counter(const Clause *clause) {
    return clause->kind == CLAUSE_ACROSS || clause->kind == CLAUSE_IN ||
           clause->kind == CLAUSE_REPEAT;
}

static inline bool is_driver(const Clause *clause) {
    return clause->kind == CLAUSE_COUNTING || clause->kind == CLAUSE_ASSIGNING ||
           has_hidden_counter(clause);
}

static inline bool runs_each_round(const Clause *clause) {
    return !is_driver(clause) && clause->kind != CLAUSE_WITH && clause->kind != CLAUSE_INITIALLY &&
           clause->kind != CLAUSE_FINALLY;
}

// The first clause that AND does not join to this one.
static inline Clause *end_of_group(const Clause *clause) {
    Clause *end = clause->following;
    while (end && end->is_parallel)
        end = end->following;
    return end;
}

// The elements of a list that is written out, for a pattern or for IN. IS_QUOTED says whether FORM
// lies in a quotation, and becomes whether they do.
Forms list_elements(Checker *c, const Syntax *form, bool *is_quoted);

// FORM as one that may be evaluated.
const Syntax *evaluable(Checker *c, const Syntax *form, bool is_quoted);

LoopClauses parse_loop(Checker *c, const Syntax *form);

#endif
