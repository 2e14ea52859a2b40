// What the files that put the analysis into words share.
#ifndef CLSL_ANALYSIS_UNIFORMITY_WORDING_H
#define CLSL_ANALYSIS_UNIFORMITY_WORDING_H

#include "analysis/uniformity/uniformity.h"
#include "syntax/syntax.h"

// A call on the way to an operation, inlined or not.
typedef struct Hop {
    const Syntax *form;
    const char *callee;
} Hop;

typedef struct Route {
    LIST(Hop) hops;
} Route;

static inline const Syntax *written(const Instr *instr) {
    return syntax_written(instr->site.form);
}

static inline bool is_clause(const Syntax *form) {
    return form->parent && is_call_of(form->parent, "COND");
}

// The form that made a construct. The site of a COND's branch is only its clause.
static inline const Syntax *whole_form(const Instr *construct) {
    return is_clause(construct->site.form) ? construct->site.form->parent : construct->site.form;
}

static inline bool is_control(const Cause *cause) {
    return cause->kind == CAUSE_BRANCH || cause->kind == CAUSE_AFTER_EXIT ||
           cause->kind == CAUSE_NEXT_ROUND;
}

// wording.c
void describe_finding(const Finding *finding, Diagnostics *diagnostics);
// The chain in a few words, leaving out the variable OWN that it is about.
void summarise_chain(Text *out, const Finding *finding, const Variable *own);
const char *kind_of_memory(const Variable *variable);

// advice.c. The remedy that any derivative has, what else to write, and how to relax the rule.
void write_remedy(Text *out, const Finding *finding, const Route *route);
void write_advice(Text *out, const Finding *finding);
void write_closing(Text *out, const Finding *finding, const Route *route);

#endif
