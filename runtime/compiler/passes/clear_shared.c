// In: a compute shader for a target whose shared variables start with whatever was there.
// Out: the same, opening with stores of zero and a barrier. The invocations share out the elements
// of each array, and the first does the rest.
#include "ir/builder.h"
#include "passes/passes.h"

// Which elements of the outermost arrays this invocation takes. With no START, it takes them all.
typedef struct Share {
    Instr *start;
    uint32_t stride;
} Share;

static void clear(Builder *b, Address address, const Type *type, Share share);

static void clear_part(Builder *b, Address address, Instr *index, const Type *part, Share share) {
    Instr **path = NEW_ARRAY(b->arena, Instr *, address.path_length + 1);
    for (uint32_t i = 0; i < address.path_length; i++)
        path[i] = address.path[i];
    path[address.path_length] = index;
    clear(b, (Address){address.variable, path, address.path_length + 1}, part, share);
}

static void clear_array(Builder *b, Address address, const Type *type, Share share) {
    const Type *integer = type_scalar(CLSL_INT);
    Instr *count = constant(b, integer, type->count);
    Variable *counter = declare(b, "I", share.start ? share.start : zero(b, integer));
    Instr *loop = open_construct(b, INSTR_LOOP, NULL);
    Instr *index = load(b, counter);
    exit_if(b, binary(b, OP_GREATER_EQUAL, index, count), loop);
    clear_part(b, address, guard_index(b, index, count), type->element, (Share){0});
    store(b, counter,
          binary(b, OP_ADD, index, constant(b, integer, share.start ? share.stride : 1)));
    close_construct(b, loop);
}

static void clear(Builder *b, Address address, const Type *type, Share share) {
    if (type->kind == TYPE_ARRAY) {
        clear_array(b, address, type, share);
    } else if (type->kind == TYPE_STRUCT) {
        for (uint32_t i = 0; i < type->count; i++)
            clear_part(b, address, constant(b, type_scalar(CLSL_INT), i), type->fields[i].type,
                       share);
    } else if (share.start) {
        Instr *is_first = binary(b, OP_EQUAL, share.start, zero(b, share.start->type));
        Instr *branch = open_construct(b, INSTR_IF, is_first);
        clear(b, address, type, (Share){0});
        close_construct(b, branch);
    } else {
        emit_at(b, INSTR_STORE, OP_NONE, NULL, address, (Instr *[]){zero(b, type)}, 1);
    }
}

void clear_shared(PassContext *context) {
    Program *program = context->program;
    Shader *shader = program->shaders[CLSL_STAGE_COMPUTE];
    const uint32_t *size = shader->options.workgroup_size;
    Share share = {.stride = size[0] * size[1] * size[2]};
    Builder b = {0};
    for (uint32_t i = 0; i < shader->globals.count; i++) {
        Variable *global = (Variable *)shader->globals.items[i];
        if (global->storage != STORAGE_SHARED)
            continue;
        if (!share.start) {
            b = start_builder(edit_entry(program, shader), program->arena);
            share.start = operate(&b, OP_LOCAL_INVOCATION_INDEX, type_scalar(CLSL_INT), NULL, 0);
        }
        clear(&b, (Address){.variable = global}, global->type, share);
    }
    if (share.start)
        operate(&b, OP_BARRIER, NULL, NULL, 0);
}
