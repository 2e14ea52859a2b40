// In: a program for WGSL.
// Out: the same; but if a shader relies on one of a function's values being uniform while another
// is not, its functions give their several values through in-out parameters.
//
// Otherwise they are returned in a struct, which WGSL's own analysis takes as a whole.
#include "analysis/uniformity/uniformity.h"
#include "ir/builder.h"
#include "ir/walk.h"
#include "passes/passes.h"

static bool is_tuple(const Type *type) {
    return type && type->is_tuple;
}

static bool fails_as_structs(const Program *program, const Shader *shader) {
    bool has_tuples = false;
    for (uint32_t i = 0; i < shader->functions.count; i++)
        has_tuples |= is_tuple(shader->functions.items[i]->result);
    if (!has_tuples)
        return false;
    Analysis apart = {.stage = shader->stage}, whole = {shader->stage, .joins_values = true};
    summarise_shader(&apart, shader, program->function_count, program->arena);
    summarise_shader(&whole, shader, program->function_count, program->arena);
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        for (Severity severity = 0; severity < SEVERITY_COUNT; severity++)
            if (summary_fails(callee_summary(&whole, shader->entry), rule, severity) &&
                !summary_fails(callee_summary(&apart, shader->entry), rule, severity))
                return true;
    return false;
}

static void add_parameters(Builder *b, const Type *tuple) {
    Function *function = b->function;
    for (uint32_t i = 0; i < tuple->count; i++) {
        Variable *parameter = new_local(b, "VALUE", type_part(tuple, i));
        parameter->is_in_out = true;
        Variable **locals = function->locals.items;
        for (uint32_t at = parameter->id; at > function->parameter_count; at--)
            (locals[at] = locals[at - 1])->id = at;
        parameter->id = function->parameter_count++;
        locals[parameter->id] = parameter;
    }
}

static void store_values(Builder *b, Instr *exit) {
    Instr *tuple = exit->operands[0];
    uint32_t count = tuple->type->count;
    Variable **parameters = b->function->locals.items + b->function->parameter_count - count;
    for (uint32_t i = 0; i < count; i++)
        store(b, parameters[i],
              tuple->kind == INSTR_CONSTRUCT ? tuple->operands[i] : extract(b, tuple, i));
    exit->operand_count = 0;
}

// Gives the tuple, made again from what the new call leaves.
static Instr *call_with_references(Builder *b, const Instr *call) {
    uint32_t given = call->operand_count, count = call->type->count;
    Instr **operands = NEW_ARRAY(b->arena, Instr *, given + count);
    Instr **values = NEW_ARRAY(b->arena, Instr *, count);
    memcpy(operands, call->operands, given * sizeof *operands);
    for (uint32_t i = 0; i < count; i++) {
        Variable *variable = declare(b, NULL, zero(b, type_part(call->type, i)));
        operands[given + i] = emit_at(b, INSTR_REFERENCE, OP_NONE, variable->type,
                                      (Address){.variable = variable}, NULL, 0);
    }
    emit(b, INSTR_CALL, NULL, operands, given + count)->callee = call->callee;
    for (uint32_t i = 0; i < count; i++)
        values[i] = load(b, operands[given + i]->variable);
    return construct(b, call->type, values, count);
}

static void split_in(Function *function, Arena *arena) {
    Builder b = start_builder(function, arena);
    Instr **replacements = NEW_ARRAY(arena, Instr *, function->instr_count);
    if (is_tuple(function->result))
        add_parameters(&b, function->result);
    for (Walk walk = walk_region(&function->body, arena); walk_on(&walk);) {
        Instr *instr = walk.instr;
        const Instr *whole = NULL;
        for (uint32_t i = 0; i < instr->operand_count; i++)
            if (!is_constant(instr->operands[i]) && replacements[instr->operands[i]->id])
                whole = instr->operands[i] = replacements[instr->operands[i]->id];
        move_before(&b, walk.link);
        if (instr->kind == INSTR_RETURN && is_tuple(function->result))
            store_values(&b, instr);
        if (instr->kind == INSTR_CALL && is_tuple(instr->type))
            replacements[instr->id] = call_with_references(&b, instr);
        if (instr->kind == INSTR_EXTRACT && whole && is_tuple(whole->type))
            replacements[instr->id] = whole->operands[instr->index];
        if (replacements[instr->id])
            *b.link = instr->next;
    }
    if (is_tuple(function->result))
        function->result = NULL;
}

void split_results(PassContext *context) {
    Program *program = context->program;
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++) {
        Shader *shader = program->shaders[stage];
        if (!shader || !fails_as_structs(program, shader))
            continue;
        for (uint32_t i = 0; i < shader->functions.count; i++)
            split_in(edit_function(program, shader, i), program->arena);
    }
}
