// What the files of the pass share.
#ifndef CLSL_PASSES_DERIVATIVES_EDITOR_H
#define CLSL_PASSES_DERIVATIVES_EDITOR_H

#include "ir/builder.h"
#include "passes/derivatives/derivatives.h"
#include "passes/derivatives/flow.h"

// How a value changes along each direction. Null if it is known not to.
typedef Instr **Tangents;

// The variables that hold them, for one variable or built-in. Likewise.
typedef Variable **TangentVariables;

typedef struct SharedTangents {
    const Variable *variable; // a private or an input; or null
    Op built_in;              // if so
    TangentVariables tangents;
} SharedTangents;

// One differentiation: by an OP_SEED, or across the screen.
typedef struct Perturbation {
    uint32_t directions;
    bool is_screen;
    const Syntax *form; // of the seed
    LIST(SharedTangents) shared;
} Perturbation;

// A function with tangents among its parameters and results.
typedef struct Variant {
    const Perturbation *perturbation; // that first asked for it
    const Activity *ports;
    const Function *function;
    struct Variant *next;
} Variant;

// What is known of a function.
typedef struct Known {
    const Function *settled[2]; // by whether it is called under the declaration
    Variant *variants;
    bool is_listed;
} Known;

typedef struct Differentiator {
    Program *program;
    Shader *shader;
    Diagnostics *diagnostics;
    Arena scratch;
    LIST(Known) known;  // by Function.id
    LIST(Flow *) flows; // likewise, of those that have been asked for
    LIST(const Syntax *) warned;
    uint64_t steps;
    bool warns, has_failed;
} Differentiator;

// Changes one function. Its tables are of the instructions and locals that it had before.
typedef struct Editor {
    Differentiator *d;
    Perturbation *perturbation;
    Builder ir;
    Arena scratch;
    uint32_t old_count;
    Instr **replacements; // by Instr.id

    const Flow *flow;
    Activity *activities;     // by FlowNode.index
    Tangents *tangents;       // by Instr.id
    TangentVariables *locals; // by Variable.id
} Editor;

// editor.c

Function *derive_function(Differentiator *d, const Function *source);
Known *known_of(Differentiator *d, const Function *function);

Editor *start_editor(Differentiator *d, Function *function, Perturbation *perturbation);
// Takes out INSTR, which the builder is before. Its users get VALUE when the editor finishes.
void replace(Editor *e, Instr *instr, Instr *value);
void finish_editor(Editor *e);
// After the last editor: removes what nothing uses, and analyses the function.
void tidy_function(Differentiator *d, Function *function);

// False, and the pass has failed, if it has made too much.
bool within_limit(Differentiator *d, const Syntax *form);
// These go on from INSTR's form; the format is that of say.
void refuse(Editor *e, const Instr *instr, const char *format, ...);
void warn_of_constant(Editor *e, const Instr *derivative);

Tangents new_tangents(Editor *e);
Tangents tangents_of(const Editor *e, const Instr *value);
Instr *tangent_or_zero(Editor *e, const Instr *value, uint32_t direction);
Activity activity_of(const Editor *e, const FlowNode *node);
// Of the private, input or built-in that INSTR uses. An input's are locals of the entry function.
TangentVariables shared_tangents(Editor *e, const Instr *instr);
TangentVariables new_local_tangents(Editor *e, const Variable *variable);

// tangents.c

// Gives the editor a flow, in which nothing is active yet.
void use_flow(Editor *e, const Flow *flow);
// Completes `activities`, and makes the tangent variables of the locals that need them.
void find_active(Editor *e);
void declare_zero(Editor *e, TangentVariables variables);
// Gives each active instruction from *LINK to LAST, or to the end, its tangents.
void propagate(Editor *e, Instr **link, const Instr *last);

// calls.c

// Finds FUNCTION's flow, and those of all that it calls.
const Flow *flow_of(Differentiator *d, const Function *function);
void differentiate_call(Editor *e, Instr *call);
void differentiate_return(Editor *e, Instr *instr);

// rules.c. INSTR is an operation, or a call of a helper, and the builder is past it.

Tangents apply_rule(Editor *e, Instr *instr, const char *rule);
void lower_scalings(Differentiator *d, Function *function);

// textures.c

Tangents differentiate_read(Editor *e, Instr *read);
// The values of an analytic OP_SAMPLE and OP_TEXTURE_QUERY_LOD.
Instr *sample_by_tangents(Editor *e, const Instr *sample);
Instr *level_by_tangents(Editor *e, const Instr *query);

// screen.c

// A new entry function, whose analytic derivatives have become arithmetic.
const Function *differentiate_across_screen(Differentiator *d, const Function *entry);
void open_screen_ports(Activity *ports, bool is_screen);
void lower_analytic(Editor *e, Instr *derivative);

// seeds.c. Leaves no OP_SEED or OP_TANGENT in FUNCTION, whose callees have none.

void differentiate_seeds(Differentiator *d, Function *function);

#endif
