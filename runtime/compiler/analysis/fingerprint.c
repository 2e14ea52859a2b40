// Runs a function on symbols, each of them the hash of the expression that it stands for. A
// variable holds the symbol last stored in it, so names vanish, and so does whatever nothing uses.
// Effects update one more variable, memory, on which each read of what is writable depends.
//
// Where the arms of a branch meet, a variable becomes a choice by the test. Where the exits of a
// loop or block meet, it becomes a choice by the construct's skeleton: the tests and exits inside
// it and, for a loop, how each variable starts and steps.
#include "analysis/fingerprint.h"

#include "analysis/counted.h"
#include "analysis/effects.h"
#include "ir/walk.h"

typedef uint64_t Hash;

// Beyond the kinds of instruction, which are tags too.
enum { TAG_CHOICE = 100, TAG_PART, TAG_ROUND, TAG_PARAMETER, TAG_MEMORY, TAG_ELSE, TAG_END };

typedef struct Meaning {
    Hash hash;
    bool may_not_end; // it holds a loop that is not counted, or a callee does
} Meaning;

typedef struct Target {
    const Instr *construct;
    struct Target *outer;
    uint32_t depth, count;
    Hash *on_entry, *on_exit; // of the first `count` in scope; on exit, every arrival's in one
    bool *changed;
} Target;

typedef struct Run {
    Arena *arena;
    const Function *function;
    const Meaning *callees; // by Function.id
    Meaning meaning;
    Hash *values;  // by Instr.id
    Hash *current; // by Variable.id, and then memory
    Hash *memory;
    LIST(Hash *) in_scope; // memory, and the variables that are assigned
    LIST(Hash) saved;
    LIST(Hash) skeleton;
    Hash results;
    Target *targets;
    uint32_t loop_depth;
    uint32_t shallowest_exit;
} Run;

static Hash mix(Hash hash, uint64_t word) {
    hash = (hash ^ hash >> 31) * UINT64_C(0xD6E8FEB86659FD93) + word + 1;
    hash = (hash ^ hash >> 32) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 29;
}

static Hash start(uint64_t tag, const Type *type) {
    return mix(mix(0, tag), (uintptr_t)type);
}

static Hash scalar(clsl_scalar kind, uint32_t bits) {
    return mix(start(INSTR_CONSTANT, type_scalar(kind)), bits);
}

static Hash choice(Hash test, Hash then, Hash otherwise) {
    return then == otherwise ? then : mix(mix(mix(TAG_CHOICE, test), then), otherwise);
}

static Hash part(Hash whole, Hash index) {
    return mix(mix(TAG_PART, whole), index);
}

static Hash applied(Op op, const Type *type, Hash operand) {
    return mix(mix(start(INSTR_OPERATION, type), op), operand);
}

// A derivative means something else once it has moved into or out of a declaration of its method.
static Hash by_method(Hash hash, const Instr *instr) {
    return instr->method ? mix(hash, instr->method) : hash;
}

// Values

static Hash with_operands(const Run *r, Hash hash, const Instr *instr);

static Hash value_of(const Run *r, const Instr *value) {
    return is_constant(value)
               ? with_operands(r, mix(start(INSTR_CONSTANT, value->type), value->bits), value)
               : r->values[value->id];
}

static Hash with_operands(const Run *r, Hash hash, const Instr *instr) {
    for (uint32_t i = 0; i < instr->operand_count; i++)
        hash = mix(hash, value_of(r, instr->operands[i]));
    return hash;
}

// A part is the same whether it is loaded from a variable or taken from a value or a swizzle.
static Hash part_of(const Run *r, const Instr *whole, uint32_t index) {
    return whole->kind == INSTR_SWIZZLE ? part_of(r, whole->operands[0], whole->lanes[index])
                                        : part(value_of(r, whole), scalar(CLSL_INT, index));
}

static Hash swizzled(const Run *r, const Instr *vector, const uint8_t *lanes, uint32_t count) {
    Hash hash = INSTR_SWIZZLE;
    for (uint32_t i = 0; i < count; i++)
        hash = mix(hash, part_of(r, vector, lanes[i]));
    return hash;
}

// A loop that is not counted may need the tests round it in order to end at all, so it is an
// effect, and stays under them.
static bool may_not_end(const Run *r, const Instr *instr) {
    return instr->kind == INSTR_CALL ? r->callees[instr->callee->id].may_not_end
                                     : instr->kind == INSTR_LOOP && !is_counted(instr);
}

static bool changes_memory(const Run *r, const Instr *instr) {
    return is_observable(instr) || may_not_end(r, instr);
}

// The hash of what INSTR does, given HASH for what it does it to.
static Hash with_memory(Run *r, const Instr *instr, Hash hash) {
    r->meaning.may_not_end |= may_not_end(r, instr);
    if (changes_memory(r, instr))
        return *r->memory = mix(hash, *r->memory);
    return instr_effects(instr) & EFFECT_USES_WRITABLE ? mix(hash, *r->memory) : hash;
}

static Hash contents(const Run *r, const Variable *variable) {
    return is_local(variable) ? r->current[variable->id]
                              : mix(mix(INSTR_LOAD, variable->storage), variable->id);
}

static Hash run_load(Run *r, const Instr *load) {
    Hash hash = with_memory(r, load, contents(r, load->variable));
    for (uint32_t i = 0; i < load->path_length; i++)
        hash = part(hash, value_of(r, load->operands[i]));
    return hash;
}

static void run_store(Run *r, const Instr *store) {
    Hash stored = with_operands(r, mix(INSTR_STORE, contents(r, store->variable)), store);
    if (!is_local(store->variable))
        with_memory(r, store, stored);
    else
        r->current[store->variable->id] =
            store->path_length ? stored : value_of(r, store->operands[0]);
}

// The gradient that a SAMPLE takes for itself, in which a layer has no part.
static Hash implied_gradient(const Run *r, const Instr *sample, Op op) {
    const Instr *coordinates = texture_operand(sample, TEXTURE_COORDINATES);
    const ShapeRow *shape = &shape_table[sample->variable->type->shape];
    const Type *place = type_vector(CLSL_FLOAT, shape->dimensions);
    if (!shape->has_layers)
        return applied(op, place, value_of(r, coordinates));
    if (coordinates->kind == INSTR_CONSTRUCT && coordinates->operands[0]->type == place)
        return applied(op, place, value_of(r, coordinates->operands[0]));
    return applied(op, place, swizzled(r, coordinates, (const uint8_t[]){0, 1, 2}, place->count));
}

static Hash run_sample(Run *r, const Instr *sample) {
    bool implies =
        instr_rule(sample, CLSL_STAGE_FRAGMENT) && !texture_operand(sample, TEXTURE_BIAS);
    Hash hash = applied(OP_SAMPLE, sample->type, contents(r, sample->variable));
    for (TextureOperand which = 0; which < TEXTURE_OPERAND_COUNT; which++) {
        const Instr *operand = texture_operand(sample, which);
        if (implies && (which == TEXTURE_DDX || which == TEXTURE_DDY))
            hash =
                mix(hash,
                    by_method(implied_gradient(r, sample, which == TEXTURE_DDX ? OP_DFDX : OP_DFDY),
                              sample));
        else
            hash = mix(hash, operand ? value_of(r, operand) : 0);
    }
    return texture_operand(sample, TEXTURE_BIAS) ? by_method(hash, sample) : hash;
}

// An operand of AND or OR that loses its call is no longer a branch, but means the same as one.
static Hash run_connective(const Run *r, const Instr *instr) {
    Hash first = value_of(r, instr->operands[0]), second = value_of(r, instr->operands[1]);
    return instr->op == OP_BOTH
               ? choice(first, second, scalar(CLSL_BOOL, 0))
               : choice(applied(OP_NOT, instr->type, first), second, scalar(CLSL_BOOL, 1));
}

static Hash run_operation(Run *r, const Instr *instr) {
    if (instr->op == OP_SAMPLE)
        return run_sample(r, instr);
    if (instr->op == OP_BOTH || instr->op == OP_EITHER)
        return run_connective(r, instr);
    Hash hash = with_operands(r, mix(start(INSTR_OPERATION, instr->type), instr->op), instr);
    hash = by_method(hash, instr);
    if (instr->is_precise)
        hash = mix(hash, true);
    if (instr->variable)
        hash = mix(mix(hash, instr->texture_operands), contents(r, instr->variable));
    return with_memory(r, instr, hash);
}

static Hash run_call(Run *r, const Instr *call) {
    Hash callee = mix(mix(INSTR_CALL, r->callees[call->callee->id].hash), call->method);
    Hash hash = with_memory(r, call, with_operands(r, callee, call));
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (call->operands[i]->kind == INSTR_REFERENCE)
            r->current[call->operands[i]->variable->id] = mix(hash, i);
    return hash;
}

static Hash run_value(Run *r, const Instr *instr) {
    switch (instr->kind) {
    case INSTR_OPERATION: return run_operation(r, instr);
    case INSTR_CALL: return run_call(r, instr);
    case INSTR_REFERENCE:
    case INSTR_LOAD: return run_load(r, instr);
    case INSTR_EXTRACT: return part_of(r, instr->operands[0], instr->index);
    case INSTR_SWIZZLE: return swizzled(r, instr->operands[0], instr->lanes, instr->type->count);
    default: return with_operands(r, start(instr->kind, instr->type), instr);
    }
}

// Control

static bool run_region(Run *r, const Instr *instr);

static void enter_scope(Run *r, const Variable *variable, Hash value) {
    r->current[variable->id] = value;
    if (local_facts(r->function, variable)->assigned)
        PUSH(r->arena, r->in_scope, &r->current[variable->id]);
}

static Hash skeleton_from(const Run *r, uint32_t first) {
    Hash hash = TAG_END;
    for (uint32_t i = first; i < r->skeleton.count; i++)
        hash = mix(hash, r->skeleton.items[i]);
    return hash;
}

static void run_if(Run *r, const Instr *branch) {
    Hash test = value_of(r, branch->operands[0]);
    uint32_t saved = r->saved.count, count = r->in_scope.count;
    for (uint32_t i = 0; i < count; i++)
        PUSH(r->arena, r->saved, *r->in_scope.items[i]);
    PUSH(r->arena, r->skeleton, test);
    bool first_goes_on = run_region(r, branch->construct->body);
    for (uint32_t i = 0; i < count; i++) {
        Hash on_entry = r->saved.items[saved + i];
        r->saved.items[saved + i] = *r->in_scope.items[i];
        *r->in_scope.items[i] = on_entry;
    }
    PUSH(r->arena, r->skeleton, TAG_ELSE);
    bool second_goes_on = run_region(r, branch->construct->otherwise);
    for (uint32_t i = 0; i < count && first_goes_on; i++) {
        Hash first = r->saved.items[saved + i], *second = r->in_scope.items[i];
        *second = second_goes_on ? choice(test, first, *second) : first;
    }
    r->saved.count = saved;
}

static Target new_target(const Run *r, const Instr *construct) {
    Target target = {.construct = construct,
                     .outer = r->targets,
                     .depth = r->targets ? r->targets->depth + 1 : 0,
                     .count = r->in_scope.count,
                     .on_entry = NEW_ARRAY(r->arena, Hash, r->in_scope.count),
                     .on_exit = NEW_ARRAY(r->arena, Hash, r->in_scope.count),
                     .changed = NEW_ARRAY(r->arena, bool, r->in_scope.count)};
    for (uint32_t i = 0; i < target.count; i++)
        target.on_entry[i] = *r->in_scope.items[i];
    return target;
}

static void arrive(const Run *r, const Target *target) {
    for (uint32_t i = 0; i < target->count; i++) {
        target->on_exit[i] = mix(target->on_exit[i], *r->in_scope.items[i]);
        target->changed[i] |= *r->in_scope.items[i] != target->on_entry[i];
    }
}

static void run_exit(Run *r, const Instr *exit) {
    const Target *target = r->targets;
    while (target->outer && (exit->kind == INSTR_RETURN || target->construct != exit->target))
        target = target->outer;
    if (exit->kind == INSTR_RETURN)
        r->results = with_operands(r, mix(r->results, exit->operand_count), exit);
    for (uint32_t i = 0; exit->kind == INSTR_RETURN && i < r->function->parameter_count; i++)
        if (r->function->locals.items[i]->is_in_out)
            r->results = mix(r->results, r->current[i]);
    arrive(r, target);
    PUSH(r->arena, r->skeleton, mix(INSTR_EXIT, r->targets->depth - target->depth));
    if (target->depth < r->shallowest_exit)
        r->shallowest_exit = target->depth;
}

// By Variable.id, and then for memory: whether a loop may assign it.
static bool *find_assigned(const Run *r, const Instr *loop) {
    uint32_t memory = r->function->locals.count;
    bool *assigned = NEW_ARRAY(r->arena, bool, memory + 1);
    assigned[memory] = may_not_end(r, loop);
    for (Walk walk = walk_region(&loop->construct->body, r->arena); walk_on(&walk);) {
        if (changes_memory(r, walk.instr))
            assigned[memory] = true;
        else if (is_assignment(walk.instr))
            assigned[walk.instr->variable->id] = true;
    }
    return assigned;
}

// Inside a loop, each variable that it assigns stands for its value in any one round.
static void run_rounds(Run *r, const Instr *loop) {
    const bool *assigned = find_assigned(r, loop);
    LIST(Hash *) carried = {0};
    for (uint32_t i = 0; i < r->in_scope.count; i++)
        if (assigned[r->in_scope.items[i] - r->current])
            PUSH(r->arena, carried, r->in_scope.items[i]);
    for (uint32_t i = 0; i < carried.count; i++) {
        PUSH(r->arena, r->skeleton, *carried.items[i]);
        *carried.items[i] = mix(mix(TAG_ROUND, r->loop_depth), i);
    }
    with_memory(r, loop, INSTR_LOOP);
    r->loop_depth++;
    bool goes_round = run_region(r, loop->construct->body);
    r->loop_depth--;
    for (uint32_t i = 0; i < carried.count && goes_round; i++)
        PUSH(r->arena, r->skeleton, *carried.items[i]);
}

static void run_target(Run *r, const Instr *construct) {
    uint32_t first = r->skeleton.count;
    Target target = new_target(r, construct);
    r->targets = &target;
    if (construct->kind == INSTR_LOOP)
        run_rounds(r, construct);
    else if (run_region(r, construct->construct->body))
        arrive(r, &target);
    r->targets = target.outer;
    Hash skeleton = mix(skeleton_from(r, first), construct->kind);
    for (uint32_t i = 0; i < target.count; i++)
        *r->in_scope.items[i] =
            target.changed[i] ? mix(skeleton, target.on_exit[i]) : target.on_entry[i];
}

// A construct is part of the skeleton round it only if something leaves it for further out.
static void run_construct(Run *r, const Instr *construct) {
    uint32_t outer_exit = r->shallowest_exit, first = r->skeleton.count;
    r->shallowest_exit = UINT32_MAX;
    if (construct->kind == INSTR_IF)
        run_if(r, construct);
    else
        run_target(r, construct);
    Hash skeleton = mix(skeleton_from(r, first), construct->kind);
    r->skeleton.count = first;
    if (r->shallowest_exit <= r->targets->depth)
        PUSH(r->arena, r->skeleton, skeleton);
    if (outer_exit < r->shallowest_exit)
        r->shallowest_exit = outer_exit;
}

// Whether control may reach the region's end.
static bool run_region(Run *r, const Instr *instr) {
    uint32_t outer_scope = r->in_scope.count;
    bool goes_on = true;
    for (; instr; instr = instr->next) {
        if (is_construct(instr)) {
            run_construct(r, instr);
            goes_on = instr->construct->falls_through;
        } else if (is_jump(instr)) {
            run_exit(r, instr);
            goes_on = false;
        } else if (instr->kind == INSTR_DECLARE) {
            enter_scope(r, instr->variable,
                        instr->operand_count ? value_of(r, instr->operands[0]) : 0);
        } else if (instr->kind == INSTR_STORE) {
            run_store(r, instr);
        } else {
            r->values[instr->id] = run_value(r, instr);
        }
    }
    r->in_scope.count = outer_scope;
    return goes_on;
}

static Meaning run_function(const Function *function, const Meaning *callees) {
    Arena arena = {0};
    Run r = {.arena = &arena,
             .function = function,
             .callees = callees,
             .values = NEW_ARRAY(&arena, Hash, function->instr_count),
             .current = NEW_ARRAY(&arena, Hash, function->locals.count + 1),
             .shallowest_exit = UINT32_MAX};
    r.memory = &r.current[function->locals.count];
    *r.memory = TAG_MEMORY;
    PUSH(&arena, r.in_scope, r.memory);
    Target whole = new_target(&r, NULL);
    r.targets = &whole;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        enter_scope(&r, function->locals.items[i], mix(TAG_PARAMETER, i));
    run_region(&r, function->body);
    r.meaning.hash = mix(mix(skeleton_from(&r, 0), r.results), whole.on_exit[0]);
    arena_free(&arena);
    return r.meaning;
}

uint64_t fingerprint_shader(const Shader *shader, uint32_t function_count) {
    Arena arena = {0};
    Meaning *meanings = NEW_ARRAY(&arena, Meaning, function_count);
    // Every function counts, in any order, since other shaders may use what this one does not.
    Hash hash = 0;
    for (uint32_t i = 0; i < shader->functions.count; i++) {
        const Function *function = shader->functions.items[i];
        meanings[function->id] = run_function(function, meanings);
        if (!function->is_helper)
            hash += mix(meanings[function->id].hash, (uintptr_t)function->name);
    }
    arena_free(&arena);
    return hash;
}
