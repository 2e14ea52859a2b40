// Functions and their control flow. A block is written as a loop that ends in a break, since
// those are the only constructs that every driver leaves early without fault. What follows an
// instruction that control never passes is left out.
#include "backend/spirv/writer.h"

typedef struct Breakable {
    Id merge;
    bool is_left; // something branches to `merge`
} Breakable;

static void write_region(Writer *writer, const Instr *first);

static void start_block(Writer *writer, Id label) {
    EMIT(&writer->body, SpvOpLabel, label);
    writer->marked = NULL;
    writer->reachable = true;
}

// Gives whether control got this far, and so goes on at LABEL.
static bool branch(Writer *writer, Id label) {
    bool was_reachable = writer->reachable;
    if (was_reachable)
        EMIT(&writer->body, SpvOpBranch, label);
    writer->reachable = false;
    return was_reachable;
}

static void end_unreached(Writer *writer) {
    spv_begin(&writer->body, SpvOpUnreachable, 0);
    writer->reachable = false;
}

static void start_merge(Writer *writer, Id label, bool is_reached) {
    start_block(writer, label);
    if (!is_reached)
        end_unreached(writer);
}

static void break_out(Writer *writer) {
    writer->breakable->is_left |= branch(writer, writer->breakable->merge);
}

static void break_if(Writer *writer, Id test, bool outcome) {
    Id out = writer->breakable->merge, on = spv_new_id(&writer->module);
    EMIT(&writer->body, SpvOpBranchConditional, test, outcome ? out : on, outcome ? on : out);
    writer->breakable->is_left = true;
    start_block(writer, on);
}

static bool write_arm(Writer *writer, const Instr *region, Id label, Id merge) {
    if (!region)
        return true;
    start_block(writer, label);
    write_region(writer, region);
    return branch(writer, merge);
}

static void write_if(Writer *writer, const Instr *instr) {
    const Instr *then = instr->construct->body, *otherwise = instr->construct->otherwise;
    Id test = spv_operand(writer, instr, 0);
    if (!then || !otherwise) {
        if (!then && !otherwise)
            return;
        if ((then ? then : otherwise)->kind == INSTR_EXIT) {
            break_if(writer, test, then != NULL);
            return;
        }
    }
    Id merge = spv_new_id(&writer->module);
    Id if_true = then ? spv_new_id(&writer->module) : merge;
    Id if_false = otherwise ? spv_new_id(&writer->module) : merge;
    EMIT(&writer->body, SpvOpSelectionMerge, merge, SpvSelectionControlMaskNone);
    EMIT(&writer->body, SpvOpBranchConditional, test, if_true, if_false);
    bool is_reached = write_arm(writer, then, if_true, merge);
    is_reached |= write_arm(writer, otherwise, if_false, merge);
    start_merge(writer, merge, is_reached);
}

static void write_termination(Writer *writer, const Instr *instr) {
    Id ending = spv_new_id(&writer->module), merge = spv_new_id(&writer->module);
    Id test = spv_operand(writer, instr, 0);
    EMIT(&writer->body, SpvOpSelectionMerge, merge, SpvSelectionControlMaskNone);
    EMIT(&writer->body, SpvOpBranchConditional, test, ending, merge);
    start_block(writer, ending);
    spv_begin(&writer->body, SpvOpKill, 0);
    start_block(writer, merge);
}

static void write_loop(Writer *writer, const Instr *instr) {
    const Construct *construct = instr->construct;

    Module *module = &writer->module;
    Id header = spv_new_id(module), body = spv_new_id(module), again = spv_new_id(module);
    Breakable breakable = {.merge = spv_new_id(module)}, *outer = writer->breakable;

    branch(writer, header);
    start_block(writer, header);
    EMIT(&writer->body, SpvOpLoopMerge, breakable.merge, again, SpvLoopControlMaskNone);
    branch(writer, body);

    start_block(writer, body);
    writer->breakable = &breakable;
    write_region(writer, construct->body);
    if (instr->kind == INSTR_LOOP)
        branch(writer, again);
    else
        break_out(writer);
    writer->breakable = outer;

    start_block(writer, again);
    branch(writer, header);
    start_merge(writer, breakable.merge, breakable.is_left);
}

static void write_return(Writer *writer, const Instr *instr) {
    bool is_entry = writer->function == writer->shader->entry;
    if (is_entry && instr->operand_count)
        spv_write_outputs(writer, instr);
    if (is_entry || !instr->operand_count)
        spv_begin(&writer->body, SpvOpReturn, 0);
    else
        EMIT(&writer->body, SpvOpReturnValue, spv_operand(writer, instr, 0));
    writer->reachable = false;
}

static Id write_construct(Writer *writer, const Instr *instr) {
    Id type = spv_type(writer, instr->type);
    if (instr->type->kind != TYPE_VECTOR || instr->operand_count > 1)
        return spv_apply(writer, SpvOpCompositeConstruct, type, NULL, 0, instr);
    Id part = spv_operand(writer, instr, 0);
    if (instr->operands[0]->type == instr->type)
        return part;
    return spv_compute(writer, SpvOpCompositeConstruct, type, (Id[]){part, part, part, part},
                       instr->type->count);
}

static Id write_swizzle(Writer *writer, const Instr *instr) {
    Id vector = spv_operand(writer, instr, 0);
    const uint8_t *lanes = instr->lanes;
    return spv_compute(writer, SpvOpVectorShuffle, spv_type(writer, instr->type),
                       (uint32_t[]){vector, vector, lanes[0], lanes[1], lanes[2], lanes[3]},
                       2 + instr->type->count);
}

static Id result_type(Writer *writer, const Function *function) {
    bool has_result = function->result && function != writer->shader->entry;
    return has_result ? spv_type(writer, function->result) : spv_void(writer);
}

// Gives the instruction's value, or 0.
static Id write_instr(Writer *writer, const Instr *instr) {
    switch (instr->kind) {
    case INSTR_OPERATION:
        if (instr->op != OP_TERMINATE_IF)
            return spv_operation(writer, instr);
        write_termination(writer, instr);
        break;
    case INSTR_LOAD: return spv_load(writer, instr);
    case INSTR_REFERENCE: return spv_home(writer, instr->variable)->id;
    case INSTR_CONSTANT: return spv_constant(writer, instr);
    case INSTR_CONSTRUCT: return write_construct(writer, instr);
    case INSTR_SWIZZLE: return write_swizzle(writer, instr);
    case INSTR_EXTRACT:
        return COMPUTE(writer, SpvOpCompositeExtract, spv_type(writer, instr->type),
                       spv_operand(writer, instr, 0), instr->index);
    case INSTR_CALL:
        return spv_apply(writer, SpvOpFunctionCall, result_type(writer, instr->callee),
                         WORDS(writer->functions[instr->callee->id]), instr);
    case INSTR_DECLARE:
        spv_bind_local(writer, instr->variable,
                       instr->operand_count ? spv_operand(writer, instr, 0) : 0);
        break;
    case INSTR_STORE: spv_store(writer, instr); break;
    case INSTR_IF: write_if(writer, instr); break;
    case INSTR_LOOP:
    case INSTR_BLOCK: write_loop(writer, instr); break;
    case INSTR_EXIT: break_out(writer); break;
    case INSTR_RETURN: write_return(writer, instr); break;
    }
    return 0;
}

static void write_region(Writer *writer, const Instr *first) {
    for (const Instr *instr = first; instr && writer->reachable; instr = instr->next) {
        if (writer->profile->locator)
            spv_mark_line(writer, instr->site.form);
        writer->values[instr->id] = write_instr(writer, instr);
        if (instr->is_precise)
            DECORATE(writer, writer->values[instr->id], SpvDecorationNoContraction);
    }
}

static void write_signature(Writer *writer, const Function *function, Id id) {
    Module *module = &writer->module;
    uint32_t count = function->parameter_count;
    Id *types = NEW_ARRAY(&writer->scratch, Id, 1 + count);
    types[0] = result_type(writer, function);
    for (uint32_t i = 0; i < count; i++) {
        const Variable *parameter = function->locals.items[i];
        Id type = spv_type(writer, parameter->type);
        types[1 + i] =
            parameter->is_in_out ? spv_pointer(writer, SpvStorageClassFunction, type) : type;
    }
    EMIT(&module->functions, SpvOpFunction, types[0], id, SpvFunctionControlMaskNone,
         spv_share(module, SpvOpTypeFunction, 0, types, 1 + count));

    Id first_parameter = module->last_id + 1;
    for (uint32_t i = 0; i < count; i++)
        EMIT(&module->functions, SpvOpFunctionParameter, types[1 + i], spv_new_id(module));
    EMIT(&module->functions, SpvOpLabel, spv_new_id(module));
    for (uint32_t i = 0; i < count; i++)
        spv_bind_local(writer, function->locals.items[i], first_parameter + i);
}

static void end_function(Writer *writer) {
    spv_begin(&writer->body, SpvOpFunctionEnd, 0);
    memcpy(spv_extend(&writer->module.functions, writer->body.count), writer->body.items,
           writer->body.count * sizeof(uint32_t));
    writer->body.count = 0;
}

void spv_function(Writer *writer, const Function *function) {
    Module *module = &writer->module;
    Id id = writer->functions[function->id] = spv_new_id(module);
    spv_name(module, id, function->name);
    writer->function = function;
    writer->marked = NULL;
    writer->reachable = true;
    write_signature(writer, function, id);
    write_region(writer, function->body);
    if (writer->reachable)
        end_unreached(writer);
    end_function(writer);
}
