// The shape of a function: what is visible where, places, and control.
#include "analysis/verify.h"

#include "ir/walk.h"

typedef struct Enclosing {
    const Instr *instr; // a loop or block
    const struct Enclosing *outer;
} Enclosing;

typedef struct Verifier {
    const Function *function;
    const Instr **visible; // by Instr.id
    bool *declared;        // by Variable.id
    const Enclosing *enclosing;
    uint32_t next_id;
    const Instr *culprit;
    const char *broken;
} Verifier;

static bool verify_region(Verifier *verifier, const Instr *first);

// Gives HOLDS, and remembers the first promise for which it was false.
static bool expect(Verifier *verifier, bool holds, const char *promise) {
    if (!holds && !verifier->broken)
        verifier->broken = promise;
    return holds;
}

static bool has_parts(const Instr *composite) {
    const Type *type = composite->type;
    if (type->kind == TYPE_SCALAR || composite->operand_count != type->count)
        return false;
    for (uint32_t i = 0; i < type->count; i++)
        if (composite->operands[i]->type != type_part(type, i))
            return false;
    return true;
}

static bool is_sound_constant(const Instr *value) {
    if (!is_constant(value) || !value->type || !type_is_data(value->type))
        return false;
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (!is_sound_constant(value->operands[i]))
            return false;
    return !value->operand_count || has_parts(value);
}

static bool is_visible(const Verifier *verifier, const Instr *value) {
    if (is_constant(value))
        return is_sound_constant(value) ||
               (value->type && value->type->kind == TYPE_SAMPLER && value->variable);
    return value->type && value->id < verifier->function->instr_count &&
           verifier->visible[value->id] == value;
}

static bool fills_vector(const Instr *instr) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < instr->operand_count; i++) {
        const Type *part = instr->operands[i]->type;
        if (!type_is_scalar_or_vector(part) || part->scalar != instr->type->scalar)
            return false;
        count += part->count;
    }
    return count == instr->type->count || count == 1;
}

static bool is_extraction(const Instr *instr) {
    if (instr->operand_count != 1)
        return false;
    const Type *whole = instr->operands[0]->type;
    return whole->kind != TYPE_SCALAR && instr->index < whole->count &&
           type_part(whole, instr->index) == instr->type;
}

static bool is_swizzle(const Instr *instr) {
    if (instr->operand_count != 1)
        return false;
    const Type *whole = instr->operands[0]->type;
    if (whole->kind != TYPE_VECTOR || instr->type->kind != TYPE_VECTOR)
        return false;
    for (uint32_t i = 0; i < instr->type->count; i++)
        if (instr->lanes[i] >= whole->count)
            return false;
    return whole->scalar == instr->type->scalar;
}

static bool matches_callee(const Instr *call) {
    const Function *callee = call->callee;
    if (call->operand_count != callee->parameter_count || call->type != callee->result)
        return false;
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (call->operands[i]->type != callee->locals.items[i]->type ||
            (call->operands[i]->kind == INSTR_REFERENCE) != callee->locals.items[i]->is_in_out)
            return false;
    return true;
}

static bool is_own_local(const Verifier *verifier, const Variable *local) {
    return local->id < verifier->function->locals.count &&
           verifier->function->locals.items[local->id] == local;
}

static bool verify_index(Verifier *verifier, const Type *type, const Instr *index) {
    if (!expect(verifier, type->kind != TYPE_SCALAR, "a path ends at a scalar"))
        return false;
    if (is_constant(index))
        return expect(verifier,
                      index->type == type_scalar(CLSL_INT) &&
                          (index->bits < type->count || (!type->count && !index->bits)),
                      "a constant index is an :int within range");
    return expect(verifier, type->kind != TYPE_STRUCT, "a field's index is constant") &&
           expect(verifier, index->kind == INSTR_OPERATION && index->op == OP_GUARD_INDEX,
                  "an index is guarded");
}

static bool verify_place(Verifier *verifier, const Instr *place) {
    const Variable *variable = place->variable;
    if (!expect(verifier, place->path_length <= place->operand_count, "a path is of operands"))
        return false;
    if (is_local(variable) &&
        !expect(verifier, is_own_local(verifier, variable) && verifier->declared[variable->id],
                "a local is used only where it is declared"))
        return false;
    const Type *type = variable->type;
    for (uint32_t i = 0; type_is_data(type) && i < place->path_length; i++) {
        if (!verify_index(verifier, type, place->operands[i]))
            return false;
        type = type_part(type, place->operands[i]->bits);
    }
    return true;
}

static bool verify_access(Verifier *verifier, const Instr *place, const Type *type) {
    return verify_place(verifier, place) &&
           expect(verifier, place_type(place) == type, "a place and its value are of one type") &&
           expect(verifier, !is_global(place->variable) || type_is_basic(type),
                  "only a scalar, vector or matrix of a global is loaded or stored");
}

static bool is_writable(const Verifier *verifier, const Variable *variable) {
    if (!is_local(variable))
        return variable->access & CLSL_WRITE && variable->storage != STORAGE_IMAGE;
    return is_own_local(verifier, variable) && local_facts(verifier->function, variable)->assigned;
}

static bool verify_store(Verifier *verifier, const Instr *store) {
    return expect(verifier, store->operand_count == store->path_length + 1u,
                  "a store has one value") &&
           expect(verifier, is_writable(verifier, store->variable),
                  "a store's variable is writable") &&
           verify_access(verifier, store, store->operands[store->path_length]->type);
}

static bool verify_reference(Verifier *verifier, const Instr *reference) {
    const Instr *next = reference->next;
    for (; next && next->kind != INSTR_CALL; next = next->next)
        expect(verifier, next->kind != INSTR_REFERENCE || next->variable != reference->variable,
               "no two references of a call alias");
    return expect(verifier, next && is_local(reference->variable) && !reference->operand_count,
                  "a reference is to a whole local, for a call") &&
           !verifier->broken && verify_access(verifier, reference, reference->type);
}

static bool verify_declaration(Verifier *verifier, const Instr *instr) {
    const Variable *local = instr->variable;
    if (!expect(verifier, is_own_local(verifier, local) && !verifier->declared[local->id],
                "a local is declared once, in its own function"))
        return false;
    verifier->declared[local->id] = true;
    return expect(verifier, !instr->operand_count || instr->operands[0]->type == local->type,
                  "a local starts with a value of its type");
}

static bool verify_typing(Verifier *verifier, const Instr *instr) {
    if (!expect(verifier, instr->op != OP_NONE && instr->op < OP_COUNT, "an operation has a row") ||
        (instr->variable && !verify_place(verifier, instr)))
        return false;
    const char *promise = verify_operation(instr);
    return expect(verifier, !promise, promise);
}

static bool verify_exit(Verifier *verifier, const Instr *exit) {
    const Enclosing *around = verifier->enclosing;
    while (around && around->instr != exit->target)
        around = around->outer;
    return expect(verifier, around, "an exit lies inside its target");
}

static bool verify_construct(Verifier *verifier, const Instr *instr) {
    const Construct *construct = instr->construct;
    if (instr->kind == INSTR_IF)
        return expect(verifier,
                      instr->operand_count == 1 &&
                          instr->operands[0]->type == type_scalar(CLSL_BOOL),
                      "a test is a :bool") &&
               verify_region(verifier, construct->body) &&
               verify_region(verifier, construct->otherwise);
    Enclosing enclosing = {instr, verifier->enclosing};
    verifier->enclosing = &enclosing;
    bool holds = expect(verifier, !instr->operand_count && !construct->otherwise,
                        "a loop or block has only a body") &&
                 verify_region(verifier, construct->body);
    verifier->enclosing = enclosing.outer;
    return holds;
}

static bool verify_return(Verifier *verifier, const Instr *instr) {
    const Type *result = verifier->function->result;
    return expect(verifier,
                  !result || (instr->operand_count == 1 && instr->operands[0]->type == result),
                  "a return gives the function's result");
}

static bool verify_by_kind(Verifier *verifier, const Instr *instr) {
    if (instr->kind != INSTR_OPERATION && instr->kind != INSTR_CALL &&
        !expect(verifier, is_statement(instr) == !instr->type,
                "a value has a type, and nothing else has"))
        return false;
    switch (instr->kind) {
    case INSTR_CONSTANT: return expect(verifier, false, "a constant lies in no region");
    case INSTR_CONSTRUCT:
        return expect(verifier,
                      instr->type->kind == TYPE_VECTOR ? fills_vector(instr) : has_parts(instr),
                      "a composite is made of its parts");
    case INSTR_EXTRACT: return expect(verifier, is_extraction(instr), "an extracted part exists");
    case INSTR_SWIZZLE: return expect(verifier, is_swizzle(instr), "a swizzle's lanes exist");
    case INSTR_OPERATION: return verify_typing(verifier, instr);
    case INSTR_CALL: return expect(verifier, matches_callee(instr), "a call fits its callee");
    case INSTR_DECLARE: return verify_declaration(verifier, instr);
    case INSTR_LOAD: return verify_access(verifier, instr, instr->type);
    case INSTR_STORE: return verify_store(verifier, instr);
    case INSTR_REFERENCE: return verify_reference(verifier, instr);
    case INSTR_EXIT: return verify_exit(verifier, instr);
    case INSTR_RETURN: return verify_return(verifier, instr);
    default: return verify_construct(verifier, instr);
    }
}

static bool verify_instr(Verifier *verifier, const Instr *instr) {
    verifier->culprit = instr;
    expect(verifier, instr->id >= verifier->next_id && instr->id < verifier->function->instr_count,
           "ids rise, and stay below the function's count");
    expect(verifier, !instr->type || type_is_data(instr->type), "a value is data");
    expect(verifier, !instr->next || !is_jump(instr), "an exit or return is last in its region");
    for (uint32_t i = 0; i < instr->operand_count; i++)
        expect(verifier, is_visible(verifier, instr->operands[i]), "an operand is a visible value");
    verifier->next_id = instr->id + 1;
    if (verifier->broken || !verify_by_kind(verifier, instr))
        return false;
    verifier->visible[instr->id] = instr;
    return true;
}

static bool verify_region(Verifier *verifier, const Instr *first) {
    for (const Instr *instr = first; instr; instr = instr->next)
        if (!verify_instr(verifier, instr))
            return false;
    for (const Instr *instr = first; instr; instr = instr->next) {
        verifier->visible[instr->id] = NULL;
        if (instr->kind == INSTR_DECLARE)
            verifier->declared[instr->variable->id] = false;
    }
    return true;
}

static bool runs_off_end(const Instr *region) {
    for (const Instr *instr = region; instr; instr = instr->next)
        if (instr->kind == INSTR_RETURN ||
            (is_construct(instr) && !instr->construct->falls_through))
            return false;
    return true;
}

// CULPRIT may be null.
static const char *describe_breach(const Function *function, const Instr *culprit,
                                   const char *promise, Arena *arena) {
    Text report = {.arena = arena};
    text_format(&report, "%s breaks, by instruction %u, the promise that %s", function->name,
                culprit ? culprit->id : 0, promise);
    return report.bytes;
}

const char *verify_function(const Function *function, Arena *scratch) {
    Verifier verifier = {.function = function,
                         .visible = NEW_ARRAY(scratch, const Instr *, function->instr_count),
                         .declared = NEW_ARRAY(scratch, bool, function->locals.count)};
    for (uint32_t i = 0; i < function->parameter_count; i++)
        verifier.declared[i] = true;
    if (verify_region(&verifier, function->body) &&
        expect(&verifier, !runs_off_end(function->body), "a body never runs off its end"))
        verifier.broken = verify_facts(function, scratch);
    if (!verifier.broken)
        return NULL;
    return describe_breach(function, verifier.culprit, verifier.broken, scratch);
}

static bool gives_outputs(const Shader *shader, const Instr *instr) {
    if (instr->operand_count != shader->outputs.count)
        return false;
    for (uint32_t i = 0; i < instr->operand_count; i++)
        if (instr->operands[i]->type != shader->outputs.items[i].type)
            return false;
    return true;
}

static bool is_among(const Variable *variable, Variable *const *variables, uint32_t count) {
    while (count > 0 && variables[count - 1] != variable)
        count--;
    return count > 0;
}

static bool comes_before(const Shader *shader, const Function *callee, uint32_t index) {
    while (index > 0 && shader->functions.items[index - 1]->id != callee->id)
        index--;
    return index > 0;
}

// The promise that an instruction of the shader's function number INDEX breaks, or null.
static const char *verify_in_shader(const Shader *shader, uint32_t index, const Instr *instr) {
    bool is_entry = shader->functions.items[index] == shader->entry;
    bool emits = shader->stage == CLSL_STAGE_GEOMETRY;
    const Variable *variable = has_place(instr) ? instr->variable : NULL;
    if (instr->kind == INSTR_CALL && !comes_before(shader, instr->callee, index))
        return "a callee comes before its callers";
    if (instr->op == OP_EMIT_VERTEX && !(is_entry && gives_outputs(shader, instr)))
        return "the entry function emits the shader's outputs";
    if (instr->kind == INSTR_RETURN && is_entry &&
        !(emits ? !instr->operand_count : gives_outputs(shader, instr)))
        return "the entry function returns the shader's outputs";
    if (variable && variable->storage == STORAGE_INPUT &&
        !is_among(variable, shader->inputs.items, shader->inputs.count))
        return "an input is the shader's own";
    if (variable && variable->storage == STORAGE_PRIVATE &&
        !is_among(variable, shader->privates.items, shader->privates.count))
        return "a private variable is the shader's own";
    return NULL;
}

const char *verify_shader(const Shader *shader, Arena *scratch) {
    for (uint32_t i = 0; i < shader->functions.count; i++) {
        const Function *function = shader->functions.items[i];
        const char *report = verify_function(function, scratch);
        for (Walk walk = walk_region(&function->body, scratch); !report && walk_on(&walk);) {
            const char *promise = verify_in_shader(shader, i, walk.instr);
            report = promise ? describe_breach(function, walk.instr, promise, scratch) : NULL;
        }
        if (report)
            return report;
    }
    return NULL;
}
