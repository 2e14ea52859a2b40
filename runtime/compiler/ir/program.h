// The shaders of one program, as the passes hand them on to the linker and the back ends.
//
// They start as the front end's own, which it keeps for the next program. So a pass asks for each
// function that it will change, and only those are cloned.
#ifndef CLSL_IR_PROGRAM_H
#define CLSL_IR_PROGRAM_H

#include "ir/ir.h"
#include "ir/target.h"

// A uniform or buffer that a pass has added, and that no lambda list declares.
typedef struct HiddenGlobal {
    const Variable *variable;
    uint32_t stages;
} HiddenGlobal;

typedef struct Program {
    Shader *shaders[CLSL_STAGE_COUNT]; // null for a stage that it lacks, or that is not ours
    LIST(HiddenGlobal) hidden;
    Profile profile;
    TypeTable *types;
    uint32_t global_count, function_count; // bounds of the ids, for side tables
    Arena *arena;                          // lasts until the code has been written
} Program;

uint32_t program_stages(const Program *program); // of its shaders

// The linker refuses a shader that is not of the STAGE that it is given for.
void add_shader(Program *program, clsl_stage stage, const Shader *shader);

// The shader's function number INDEX, to be changed. Callers that are not edited go on pointing to
// the original, so a pass that changes a function's parameters or effects edits them too.
Function *edit_function(Program *program, Shader *shader, uint32_t index);
Function *edit_entry(Program *program, Shader *shader);
void edit_every_function(Program *program, void (*edit)(Function *function, Arena *arena));

// Makes the calls in each edited function point to the shader's own callees.
void redirect_calls(Program *program, const Shader *shader);

// An empty function that calls no other.
Function *add_function(Program *program, Shader *shader, const char *name);

Variable *add_private(Program *program, Shader *shader, const char *name, const Type *type);

// A plain uniform that the application must set, listed among the shader's own. It is named NAME,
// unless that is taken.
Variable *add_plain_uniform(Program *program, Shader *shader, const char *name, const Type *type);

// A variable like WANTED, to which the linker will give a binding of its own.
Variable *add_hidden_global(Program *program, Variable wanted);

// Declares a hidden global in one more stage.
void use_hidden_global(Program *program, const Variable *variable, clsl_stage stage);

#endif
