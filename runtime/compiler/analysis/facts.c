#include "analysis/facts.h"

#include "analysis/effects.h"

typedef struct Analyser {
    Function *function;
    Arena *arena;
    const Instr *innermost; // loop or block
    uint32_t depth;         // of all constructs
    bool has_returned;      // somewhere before
} Analyser;

static void note_local(const Analyser *a, const Instr *access) {
    LocalFacts *local = &a->function->facts.locals[access->variable->id];
    for (uint32_t i = 0; i < access->path_length; i++)
        local->indexed |= !is_constant(access->operands[i]);
    if (is_assignment(access)) {
        local->assigned = true;
        local->last_store = access->id;
    }
}

// A derivative asks nothing of its operands, so it is safe where every invocation is sure to come.
static bool may_break_rule(const Analyser *a, const Instr *instr) {
    return a->depth > 0 || a->has_returned ||
           (instr->kind != INSTR_CALL && operations[instr->op].rule != RULE_DERIVATIVE);
}

static void note_instr(Analyser *a, const Instr *instr) {
    Facts *facts = &a->function->facts;
    if (has_place(instr) && is_local(instr->variable)) {
        note_local(a, instr);
        return;
    }
    const Operation *row = &operations[instr->op];
    facts->stages &= row->stages ? row->stages : UINT32_MAX;
    facts->features |= row->features;
    Effects effects = instr_effects(instr);
    facts->effects |= effects;
    if (effects & EFFECT_NEEDS_NEIGHBOURS && may_break_rule(a, instr))
        facts->effects |= EFFECT_MAY_BREAK_RULE;
    a->has_returned |= instr->kind == INSTR_RETURN;
    if (instr->kind == INSTR_CALL)
        PUSH(a->arena, facts->calls, instr);
    if (instr->kind == INSTR_EXIT) {
        instr->target->construct->exit_count++;
        facts->has_far_exit |= instr->target != a->innermost;
    }
}

static bool analyse_region(Analyser *a, Instr *instr);

static void analyse_construct(Analyser *a, Instr *instr) {
    Construct *construct = instr->construct;
    const Instr *outer = a->innermost;
    a->innermost = instr->kind == INSTR_IF ? outer : instr;
    a->depth++;
    construct->exit_count = 0;
    bool body_ends = analyse_region(a, construct->body);
    if (instr->kind == INSTR_IF)
        construct->falls_through = analyse_region(a, construct->otherwise) || body_ends;
    else
        construct->falls_through =
            construct->exit_count || (body_ends && instr->kind == INSTR_BLOCK);
    construct->last_id = a->function->instr_count - 1;
    a->depth--;
    a->innermost = outer;
}

// Whether control may reach the region's end.
static bool analyse_region(Analyser *a, Instr *instr) {
    bool reaches_end = true;
    for (; instr; instr = instr->next) {
        instr->id = a->function->instr_count++;
        if (is_construct(instr))
            analyse_construct(a, instr);
        else
            note_instr(a, instr);
        reaches_end = is_construct(instr) ? instr->construct->falls_through : !is_jump(instr);
    }
    return reaches_end;
}

void analyse_function(Function *function, Arena *arena) {
    function->instr_count = 0;
    function->facts = (Facts){.locals = NEW_ARRAY(arena, LocalFacts, function->locals.count),
                              .stages = (1u << CLSL_STAGE_COUNT) - 1,
                              .effects = declared_effects(function)};
    analyse_region(&(Analyser){.function = function, .arena = arena}, function->body);
}

static bool has_edits(const Shader *shader) {
    for (uint32_t i = 0; i < shader->functions.count; i++)
        if (shader->functions.items[i]->is_clone)
            return true;
    return false;
}

void analyse_edits(Program *program) {
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++) {
        Shader *shader = program->shaders[stage];
        if (!shader || !has_edits(shader))
            continue;
        redirect_calls(program, shader);
        for (uint32_t i = 0; i < shader->functions.count; i++)
            if (shader->functions.items[i]->is_clone)
                analyse_function(edit_function(program, shader, i), program->arena);
    }
}
