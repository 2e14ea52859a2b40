// WGSL's uniformity analysis: a graph a function, reachability in it, and a summary for its
// callers.
#ifndef CLSL_UNIFORMITY_UNIFORMITY_H
#define CLSL_UNIFORMITY_UNIFORMITY_H

#include "report/diagnostic.h"

// What something in a function depends on, as bits.
typedef uint64_t Reach;

typedef struct Summary {
    Reach result;
    Reach needs[RULE_COUNT][SEVERITY_COUNT]; // what must be uniform, or is already known not to be
} Summary;

// A function's summary in the stage that last asked, which is nearly always the next to ask.
typedef struct Summaries {
    Summary summary;
    clsl_stage stage;
    uint64_t made_at, changed_at;
} Summaries;

// One link of the chain from an operation to what may differ.
typedef enum StepKind {
    STEP_BRANCH,     // control is inside `instr`, an INSTR_IF
    STEP_AFTER_EXIT, // control is past `instr`, an INSTR_IF by which some may have left
    STEP_NEXT_ROUND, // control is in a loop that some may have left by `instr`, an INSTR_IF
    STEP_BINDING,    // `instr` declares a variable
    STEP_ASSIGNMENT, // `instr` stores into one
    STEP_PARAMETER,  // `instr` calls a function, with the value as `parameter`
    STEP_RESULT,     // `instr` calls a function, which gives the value
    STEP_SOURCE      // `instr` gives what may differ
} StepKind;

typedef struct Step {
    StepKind kind;
    const Instr *instr;
    const Variable *parameter;
    const Instr *point; // whose control flow a step is about; null for a function's result
} Step;

typedef struct Finding {
    Rule rule;
    Severity severity;
    clsl_stage stage;
    const Instr *operation;
    bool of_operands;          // it is they that may differ, and not control flow
    LIST(const Instr *) calls; // that lead from the shader to the operation
    LIST(Step) steps;
} Finding;

typedef struct Analysis {
    clsl_stage stage;
    const Summary *(*summary_of)(const Function *function); // asked only of callees
} Analysis;

Summary summarise(const Analysis *analysis, const Function *function);

// Whether the function holds a finding of this kind, whoever calls it and however.
bool summary_fails(const Summary *summary, Rule rule, Severity severity);

// Diagnoses each finding of a shader, down to LEAST. All of its functions have summaries.
void report_findings(const Analysis *analysis, const Shader *shader, Severity least,
                     Diagnostics *diagnostics);

// Puts a finding into words.
void describe_finding(const Finding *finding, Diagnostics *diagnostics);

#endif
