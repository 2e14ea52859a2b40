#include "ir/program.h"

#include "ir/clone.h"
#include "ir/walk.h"

static void make_room(uint32_t *count, uint32_t id) {
    *count = id < *count ? *count : id + 1;
}

uint32_t program_stages(const Program *program) {
    uint32_t stages = 0;
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++)
        stages |= program->shaders[stage] ? 1u << stage : 0;
    return stages;
}

void add_shader(Program *program, clsl_stage stage, const Shader *shader) {
    Shader *own = arena_copy(program->arena, shader, sizeof *shader);
    OWN_ITEMS(program->arena, own->functions);
    OWN_ITEMS(program->arena, own->privates);
    OWN_ITEMS(program->arena, own->outputs);
    program->shaders[stage] = own;
    for (uint32_t i = 0; i < own->functions.count; i++)
        make_room(&program->function_count, own->functions.items[i]->id);
    for (uint32_t i = 0; i < own->privates.count; i++)
        make_room(&program->global_count, own->privates.items[i]->id);
}

Function *edit_function(Program *program, Shader *shader, uint32_t index) {
    const Function **function = &shader->functions.items[index];
    if (!(*function)->is_clone)
        *function = clone_function(*function, program->arena);
    shader->entry = shader->functions.items[shader->functions.count - 1];
    return (Function *)*function;
}

Function *edit_entry(Program *program, Shader *shader) {
    return edit_function(program, shader, shader->functions.count - 1);
}

void edit_every_function(Program *program, void (*edit)(Function *function, Arena *arena)) {
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++) {
        Shader *shader = program->shaders[stage];
        for (uint32_t i = 0; shader && i < shader->functions.count; i++)
            edit(edit_function(program, shader, i), program->arena);
    }
}

void redirect_calls(Program *program, const Shader *shader) {
    const Function **by_id = NEW_ARRAY(program->arena, const Function *, program->function_count);
    for (uint32_t i = 0; i < shader->functions.count; i++) {
        const Function *function = shader->functions.items[i];
        by_id[function->id] = function;
        if (!function->is_clone)
            continue;
        for (Walk walk = walk_region(&function->body, program->arena); walk_on(&walk);)
            if (walk.instr->kind == INSTR_CALL)
                walk.instr->callee = by_id[walk.instr->callee->id];
    }
}

Function *add_function(Program *program, Shader *shader, const char *name) {
    Function *function = NEW(program->arena, Function);
    *function = (Function){.name = name, .id = program->function_count++, .is_clone = true};
    PUSH(program->arena, shader->functions, function);
    const Function **all = shader->functions.items;
    memmove(all + 1, all, (shader->functions.count - 1) * sizeof *all);
    all[0] = function;
    return function;
}

Variable *add_private(Program *program, Shader *shader, const char *name, const Type *type) {
    Variable *variable = NEW(program->arena, Variable);
    *variable = (Variable){.name = name,
                           .type = type,
                           .storage = STORAGE_PRIVATE,
                           .id = program->global_count++,
                           .access = CLSL_READ_WRITE};
    PUSH(program->arena, shader->privates, variable);
    return variable;
}

static bool has_global_named(const Program *program, const char *name) {
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++) {
        const Shader *shader = program->shaders[stage];
        for (uint32_t i = 0; shader && i < shader->globals.count; i++)
            if (strcmp(shader->globals.items[i]->name, name) == 0)
                return true;
    }
    return false;
}

Variable *add_plain_uniform(Program *program, Shader *shader, const char *name, const Type *type) {
    Text unique = {.arena = program->arena};
    for (text_add(&unique, name); has_global_named(program, unique.bytes);)
        text_add(&unique, "*");
    Variable *variable = NEW(program->arena, Variable);
    *variable = (Variable){.name = unique.bytes,
                           .type = type,
                           .storage = STORAGE_UNIFORM,
                           .id = program->global_count++,
                           .access = CLSL_READ,
                           .set = UNSPECIFIED,
                           .binding = UNSPECIFIED};
    OWN_ITEMS(program->arena, shader->globals);
    PUSH(program->arena, shader->globals, variable);
    return variable;
}

Variable *add_hidden_global(Program *program, Variable wanted) {
    Variable *variable = arena_copy(program->arena, &wanted, sizeof wanted);
    variable->id = program->global_count++;
    variable->set = variable->binding = UNSPECIFIED;
    PUSH(program->arena, program->hidden, (HiddenGlobal){.variable = variable});
    return variable;
}

void use_hidden_global(Program *program, const Variable *variable, clsl_stage stage) {
    for (uint32_t i = 0; i < program->hidden.count; i++)
        if (program->hidden.items[i].variable == variable)
            program->hidden.items[i].stages |= 1u << stage;
}
