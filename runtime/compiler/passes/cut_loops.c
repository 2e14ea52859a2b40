// In: a program.
// Out: the same, but it sets the one word of a hidden buffer if the driver has cut a loop short.
//
// Older versions of lavapipe give a shader only so many rounds for all of its loops together, after
// which each loop runs once. So the shader's own loops are left alone, and it ends with one more,
// which should run twice.
#include "passes/instruments.h"

static void end_with_trial(PassContext *context) {
    Builder b = begin_epilogue(context, "REPORT-CUT-LOOPS");
    // The count comes from the buffer, so that the loop cannot be unrolled.
    Variable *left =
        declare(&b, "LEFT", binary(&b, OP_ADD, load_word(context, &b, word(&b, 0)), word(&b, 2)));
    Instr *loop = open_construct(&b, INSTR_LOOP, NULL);
    exit_if(&b, unary(&b, OP_NOT, is_set(&b, left)), loop);
    store(&b, left, binary(&b, OP_SHIFT_RIGHT, load(&b, left), word(&b, 1)));
    close_construct(&b, loop);

    Instr *branch = open_construct(&b, INSTR_IF, is_set(&b, left));
    store_word(context, &b, word(&b, 0), word(&b, 1));
    close_construct(&b, branch);
    emit(&b, INSTR_RETURN, NULL, NULL, 0);
}

void report_cut_loops(PassContext *context) {
    Program *program = context->program;
    PassContext own = *context;
    own.buffer = add_hidden_global(
        program, (Variable){.name = "clsl cut loops",
                            .type = type_array(program->types, type_scalar(CLSL_UINT), 0),
                            .storage = STORAGE_BUFFER,
                            .access = CLSL_READ_WRITE});
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++) {
        own.inspected = program->shaders[stage];
        if (!own.inspected)
            continue;
        use_hidden_global(program, own.buffer, stage);
        end_with_trial(&own);
    }
}
