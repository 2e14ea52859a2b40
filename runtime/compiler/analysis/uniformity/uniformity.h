// WGSL's uniformity analysis: a graph a function, reachability in it, and a summary for its
// callers.
#ifndef CLSL_ANALYSIS_UNIFORMITY_UNIFORMITY_H
#define CLSL_ANALYSIS_UNIFORMITY_UNIFORMITY_H

#include "base/limits.h"
#include "report/diagnostic.h"

// What something in a function depends on, as bits.
typedef uint64_t Reach;

// A function's values are followed apart. Those past this many share the last slot.
enum { VALUE_SLOTS = 16 };

typedef struct Summary {
    Reach values[VALUE_SLOTS];
    Reach on_return[LIMIT_PARAMETERS];       // of each in-out parameter
    Reach needs[RULE_COUNT][SEVERITY_COUNT]; // what must be uniform, or is already known not to be
} Summary;

// A function's summary in the stage that last asked, which is nearly always the next to ask.
typedef struct Summaries {
    Summary summary;
    clsl_stage stage;
    uint32_t stages; // all that have ever asked
    uint64_t made_at, changed_at;
} Summaries;

// One link of the chain from an operation to what may differ.
typedef enum CauseKind {
    CAUSE_BRANCH,     // control is inside `instr`, an INSTR_IF
    CAUSE_AFTER_EXIT, // control is past `instr`, an INSTR_IF by which some may have left
    CAUSE_NEXT_ROUND, // control is in a loop that some may have left by `instr`, an INSTR_IF
    CAUSE_BINDING,    // `instr` declares a variable
    CAUSE_ASSIGNMENT, // `instr` stores into one
    CAUSE_PARAMETER,  // `instr` calls a function, with the value as `parameter`
    CAUSE_RESULT,     // `instr` calls a function, which gives the value
    CAUSE_SOURCE      // `instr` gives what may differ
} CauseKind;

typedef struct Cause {
    CauseKind kind;
    const Instr *instr;
    const Variable *parameter;
    const Instr *loop;  // of STEP_NEXT_ROUND
    const Instr *point; // whose control flow a cause is about; null for a function's result
} Cause;

// An operation, or a call that leads to one, where control flow in its own function may differ.
typedef struct NonUniformUse {
    const Function *function;
    const Instr *instr;
    const Instr *anchor; // the last construct on the way there that every invocation reaches
    uint32_t partings;   // how many constructs on the way there may part the invocations
} NonUniformUse;

typedef struct Finding {
    Rule rule;
    Severity severity;
    clsl_stage stage;
    const Syntax *shader; // its name
    const Instr *operation;
    bool of_operands;          // it is they that may differ, and not control flow
    LIST(const Instr *) calls; // that lead from the shader to the operation
    LIST(Cause) causes;
    NonUniformUse non_uniform; // unless `of_operands`
} Finding;

typedef struct Analysis {
    clsl_stage stage;
    const Summary *(*summary_of)(const Function *function); // asked only of callees
    const Summary *summaries; // by Function.id, where a pass has no `summary_of`
    bool joins_values;        // as WGSL does, where a function returns them in a struct
} Analysis;

static inline const Summary *callee_summary(const Analysis *analysis, const Function *callee) {
    return analysis->summaries ? &analysis->summaries[callee->id] : analysis->summary_of(callee);
}

Summary summarise(const Analysis *analysis, const Function *function);

// Gives ANALYSIS its `summaries`. FUNCTION_COUNT bounds Function.id.
void summarise_shader(Analysis *analysis, const Shader *shader, uint32_t function_count,
                      Arena *arena);

// Whether the function holds a finding of this kind, whoever calls it and however.
bool summary_fails(const Summary *summary, Rule rule, Severity severity);

// Diagnoses each finding of a shader, down to LEAST. All of its functions have summaries.
void report_findings(const Analysis *analysis, const Shader *shader, Severity least,
                     Diagnostics *diagnostics);

// How far a shader is from having all its derivatives in uniform control flow.
typedef struct Survey {
    LIST(NonUniformUse) uses; // those that refuse it, callers first; none if too many to count
    uint32_t refused;         // their partings, in all
    uint32_t relaxed;         // and those of the derivatives that a declaration lets through
} Survey;

// FUNCTION_COUNT bounds Function.id.
Survey survey_derivatives(const Analysis *analysis, const Shader *shader, uint32_t function_count,
                          Arena *arena);

// What the analysis makes of one binding or test.
typedef struct Mark {
    const Syntax *form; // the name that is bound, or the form or clause that tests
    bool is_test;
    const char *verdict; // what follows its name in a sentence; null if it is simply uniform
} Mark;

typedef struct Marks {
    LIST(Mark) list;
} Marks;

// All of the function's callees have summaries.
Marks mark_function(const Analysis *analysis, const Function *function, Arena *arena);

// The mark of an input, a global or a function's parameter, which NAME declares.
Mark mark_parameter(const Syntax *name, const Variable *variable, clsl_stage stage, Arena *arena);

#endif
