// In: a program that asks what its target cannot tell a shader: in MSL a buffer's length, and in
// HLSL the number of workgroups.
// Out: the same, reading each from one more uniform.
#include "ir/builder.h"
#include "ir/walk.h"
#include "passes/passes.h"

typedef struct Supplied {
    const char *name;
    Variable *uniform;
    uint32_t stages;
} Supplied;

typedef struct Supplier {
    Program *program;
    LIST(Supplied) known;
} Supplier;

static Variable *uniform_for(Supplier *s, Shader *shader, const Instr *query) {
    Text name = {.arena = s->program->arena};
    if (query->op == OP_LENGTH)
        text_format(&name, "%s-LENGTH", query->variable->name);
    else
        text_uppercase(&name, operations[query->op].name);
    for (uint32_t i = 0; i < s->known.count; i++) {
        Supplied *known = &s->known.items[i];
        if (strcmp(known->name, name.bytes) != 0)
            continue;
        if (!(known->stages & 1u << shader->stage)) {
            OWN_ITEMS(name.arena, shader->globals);
            PUSH(name.arena, shader->globals, known->uniform);
        }
        known->stages |= 1u << shader->stage;
        return known->uniform;
    }
    Variable *uniform = add_plain_uniform(s->program, shader, name.bytes, query->type);
    PUSH(name.arena, s->known, (Supplied){name.bytes, uniform, 1u << shader->stage});
    return uniform;
}

static void supply(Program *program, Op op) {
    Supplier s = {.program = program};
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++) {
        Shader *shader = program->shaders[stage];
        for (uint32_t i = 0; shader && i < shader->functions.count; i++) {
            Builder b = start_builder(edit_function(program, shader, i), program->arena);
            for (Walk walk = walk_region(&b.function->body, b.arena); walk_on(&walk);) {
                move_before(&b, walk.link);
                if (walk.instr->op == op)
                    divert(&b, uniform_for(&s, shader, walk.instr));
            }
        }
    }
}

void supply_lengths(PassContext *context) {
    supply(context->program, OP_LENGTH);
}

void supply_workgroup_count(PassContext *context) {
    supply(context->program, OP_WORKGROUP_COUNT);
}
