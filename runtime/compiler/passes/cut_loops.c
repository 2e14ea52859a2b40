// In: a program.
// Out: the same, but it sets the one word of a hidden buffer if the driver has cut a loop short.
//
// Older versions of lavapipe give a shader only so many rounds for all of its loops together, after
// which each loop runs once. So the shader's own loops are left alone, and it ends with one more,
// which should run a few times.
#include "passes/instruments.h"

enum { TRIAL_ROUNDS = 4 }; // more than a driver peels off a loop

// GLSL would otherwise make an output's calls where it is written, after the trial.
static void hold_outputs(PassContext *context, Builder *b, Instr *instr, void *state) {
    (void)state;
    bool ends = instr->kind == INSTR_RETURN && b->function == context->inspected->entry;
    for (uint32_t i = 0; ends && i < instr->operand_count; i++)
        instr->operands[i] = load(b, declare(b, "OUTPUT", instr->operands[i]));
}

static void end_with_trial(PassContext *context) {
    instrument(context, hold_outputs, NULL);
    Builder b = begin_epilogue(context, "REPORT-CUT-LOOPS");
    // The count comes from the buffer, and is not what the loop tests, so no optimiser can know it.
    Variable *left = declare(
        &b, "LEFT",
        binary(&b, OP_ADD, load_word(context, &b, word(&b, 0)), word(&b, 1 << (TRIAL_ROUNDS - 1))));
    Variable *rounds = declare(&b, "ROUNDS", word(&b, 0));
    Instr *loop = open_construct(&b, INSTR_LOOP, NULL);
    exit_if(&b, unary(&b, OP_NOT, is_set(&b, left)), loop);
    store(&b, left, binary(&b, OP_SHIFT_RIGHT, load(&b, left), word(&b, 1)));
    store(&b, rounds, binary(&b, OP_ADD, load(&b, rounds), word(&b, 1)));
    close_construct(&b, loop);

    Instr *branch =
        open_construct(&b, INSTR_IF, binary(&b, OP_LESS, load(&b, rounds), word(&b, TRIAL_ROUNDS)));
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
