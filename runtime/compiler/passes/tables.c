// In: a program.
// Out: the same, but reading from hidden uniforms, whose defaults they are, the large constants
// that it indexes by what is not constant.
//
// In code, such a table is a variable that every invocation fills in. A GPU's driver sees through
// that. lavapipe compiles a store for each entry, in a time that grows as their square.
#include "ir/builder.h"
#include "ir/walk.h"
#include "passes/passes.h"
#include "passes/simplify.h"

enum { SMALLEST_TABLE = 33 }; // scalars; a driver unrolls a loop over fewer, and folds them
enum { LANES = 4 };           // of an element of a uniform

// Tables lie end to end in a block, as words without padding. Any value fits in one.
typedef struct Block {
    LIST(uint32_t) words;
    Variable *uniform;
} Block;

typedef struct Table {
    Block *block;
    uint32_t start, length;
} Table;

// A load of part of a table.
typedef struct Lookup {
    clsl_stage stage;
    Function *function;
    Instr *load;
    Table table;
} Lookup;

typedef struct Tables {
    Program *program;
    LIST(Block *) blocks;
    LIST(Table) placed;
    LIST(Lookup) lookups;
} Tables;

// What a local holds wherever it is read. A parameter has a table only if every call gives it.
typedef struct Contents {
    bool is_bound;
    const uint32_t *words; // null unless they are constant
    Table table;           // once it has been placed
} Contents;

static bool is_table(const Function *function, const Variable *local) {
    const LocalFacts *facts = local_facts(function, local);
    return local->type->scalars >= SMALLEST_TABLE && !facts->assigned && !local->is_in_out;
}

bool may_have_tables(const Shader *shader) {
    for (uint32_t i = 0; i < shader->functions.count; i++) {
        const Function *function = shader->functions.items[i];
        for (uint32_t k = 0; k < function->locals.count; k++)
            if (function->facts.locals[k].indexed && is_table(function, function->locals.items[k]))
                return true;
    }
    return false;
}

// In scalars, from the start of WHOLE.
static uint32_t part_offset(const Type *whole, uint32_t index) {
    if (whole->kind != TYPE_STRUCT)
        return index * whole->element->scalars;
    uint32_t offset = 0;
    for (uint32_t i = 0; i < index; i++)
        offset += whole->fields[i].type->scalars;
    return offset;
}

// WORDS start as zeros.
static void flatten(const Instr *constant, uint32_t *words) {
    if (constant->type->kind == TYPE_SCALAR)
        *words = constant->bits;
    for (uint32_t i = 0; i < constant->operand_count; i++) {
        flatten(constant->operands[i], words);
        words += constant->operands[i]->type->scalars;
    }
}

static bool is_local_load(const Instr *instr) {
    return instr->kind == INSTR_LOAD && is_local(instr->variable);
}

static bool has_constant_path(const Instr *place) {
    for (uint32_t i = 0; i < place->path_length; i++)
        if (!is_constant(place->operands[i]))
            return false;
    return true;
}

// Null unless VALUE is known to be constant. LOCALS may be null.
static const uint32_t *words_of(const Instr *value, const Contents *locals, Arena *arena) {
    if (constant_called(value))
        return words_of(constant_called(value), NULL, arena);
    if (is_constant(value)) {
        uint32_t *words = NEW_ARRAY(arena, uint32_t, value->type->scalars);
        flatten(value, words);
        return words;
    }
    if (!locals || !is_local_load(value) || !has_constant_path(value))
        return NULL;
    const uint32_t *words = locals[value->variable->id].words;
    const Type *type = value->variable->type;
    for (uint32_t i = 0; words && i < value->path_length; i++) {
        words += part_offset(type, value->operands[i]->bits);
        type = type_part(type, value->operands[i]->bits);
    }
    return words;
}

static void bind(Contents *contents, const uint32_t *words, uint32_t length) {
    bool differs =
        contents->is_bound &&
        (!words || !contents->words || memcmp(contents->words, words, length * sizeof *words) != 0);
    *contents = (Contents){.is_bound = true, .words = differs ? NULL : words};
}

static Table place_table(Tables *tables, const uint32_t *words, uint32_t length) {
    Arena *arena = tables->program->arena;
    for (uint32_t i = 0; i < tables->placed.count; i++) {
        Table known = tables->placed.items[i];
        if (known.length == length &&
            memcmp(known.block->words.items + known.start, words, length * sizeof *words) == 0)
            return known;
    }
    Block *block = tables->blocks.count ? tables->blocks.items[tables->blocks.count - 1] : NULL;
    if (!block || block->words.count + length > LIMIT_VALUE_SCALARS) {
        block = NEW(arena, Block);
        PUSH(arena, tables->blocks, block);
    }
    Table table = {block, block->words.count, length};
    for (uint32_t i = 0; i < length; i++)
        PUSH(arena, block->words, words[i]);
    PUSH(arena, tables->placed, table);
    return table;
}

// CONTENTS is by Function.id and then Variable.id.
static void find_lookups_in(Tables *tables, clsl_stage stage, Function *function,
                            Contents *const *contents) {
    Arena *arena = tables->program->arena;
    Contents *locals = contents[function->id];
    for (Walk walk = walk_region(&function->body, arena); walk_on(&walk);) {
        Instr *instr = walk.instr;
        bool binds = instr->kind == INSTR_DECLARE || instr->kind == INSTR_CALL;
        for (uint32_t i = 0; binds && i < instr->operand_count; i++) {
            const Function *owner = instr->kind == INSTR_CALL ? instr->callee : function;
            const Variable *local =
                instr->kind == INSTR_CALL ? owner->locals.items[i] : instr->variable;
            if (is_table(owner, local))
                bind(&contents[owner->id][local->id], words_of(instr->operands[i], locals, arena),
                     local->type->scalars);
        }
        if (!is_local_load(instr) || has_constant_path(instr))
            continue;
        Contents *read = &locals[instr->variable->id];
        if (read->words && !read->table.block)
            read->table = place_table(tables, read->words, instr->variable->type->scalars);
        if (read->words)
            PUSH(arena, tables->lookups, (Lookup){stage, function, instr, read->table});
    }
}

// Callers come first, so that a function's parameters are known before its body is read.
static void find_lookups(Tables *tables, clsl_stage stage) {
    Program *program = tables->program;
    Shader *shader = program->shaders[stage];
    Contents **contents = NEW_ARRAY(program->arena, Contents *, program->function_count);
    for (uint32_t i = 0; i < shader->functions.count; i++) {
        const Function *function = shader->functions.items[i];
        contents[function->id] = NEW_ARRAY(program->arena, Contents, function->locals.count);
    }
    for (uint32_t i = shader->functions.count; i-- > 0;)
        find_lookups_in(tables, stage, edit_function(program, shader, i), contents);
}

static void add_uniform(Program *program, Block *block, uint32_t number) {
    while (block->words.count % LANES)
        PUSH(program->arena, block->words, 0);
    Text name = {.arena = program->arena};
    text_format(&name, "clsl tables %u", number);
    const Type *type =
        type_array(program->types, type_vector(CLSL_UINT, LANES), block->words.count / LANES);
    block->uniform = add_hidden_global(program, (Variable){.name = name.bytes,
                                                           .type = type,
                                                           .storage = STORAGE_UNIFORM,
                                                           .access = CLSL_READ,
                                                           .default_value = block->words.items});
}

static Instr *word(Builder *b, uint32_t value) {
    return constant(b, type_scalar(CLSL_UINT), value);
}

static Instr *read_word(Builder *b, Variable *uniform, Instr *at) {
    const Type *index = type_scalar(CLSL_INT);
    Instr *element = binary(b, OP_DIVIDE, at, word(b, LANES));
    Instr *lane = binary(b, OP_LOGAND, at, word(b, LANES - 1));
    Instr *path[2];
    path[0] = guard_index(b, element, constant(b, index, uniform->type->count));
    path[1] = guard_index(b, lane, constant(b, index, LANES));
    return emit_at(b, INSTR_LOAD, OP_NONE, at->type, (Address){uniform, path, 2}, NULL, 0);
}

static Instr *read_value(Builder *b, Variable *uniform, const Type *type, Instr *start,
                         uint32_t offset) {
    if (type->kind != TYPE_SCALAR) {
        Instr **parts = NEW_ARRAY(b->arena, Instr *, type->count);
        for (uint32_t i = 0; i < type->count; i++)
            parts[i] =
                read_value(b, uniform, type_part(type, i), start, offset + part_offset(type, i));
        return construct(b, type, parts, type->count);
    }
    Instr *bits = read_word(b, uniform, binary(b, OP_ADD, start, word(b, offset)));
    if (type->scalar == CLSL_FLOAT)
        return unary(b, OP_BITS_FLOAT, bits);
    if (type->scalar == CLSL_BOOL)
        return binary(b, OP_NOT_EQUAL, bits, word(b, 0));
    return type == bits->type ? bits : operate(b, OP_CONVERT, type, &bits, 1);
}

// The load becomes one of a new local, which holds what the uniform has there.
static void redirect(Builder *b, const Lookup *lookup) {
    Instr *load = lookup->load, *start = word(b, 0);
    const Type *type = load->variable->type;
    uint32_t offset = lookup->table.start;
    for (uint32_t i = 0; i < load->path_length; i++) {
        Instr *index = load->operands[i];
        uint32_t part = is_constant(index) ? index->bits : 0;
        offset += part_offset(type, part);
        type = type_part(type, part);
        if (!is_constant(index))
            start = binary(b, OP_ADD, start, binary(b, OP_MULTIPLY, index, word(b, type->scalars)));
    }
    load->variable =
        declare(b, NULL, read_value(b, lookup->table.block->uniform, type, start, offset));
    load->operand_count = load->path_length = 0;
}

// Gives whether there were any.
static bool drop_unused_locals(Function *function, Arena *arena) {
    bool *is_used = NEW_ARRAY(arena, bool, function->locals.count), has_dropped = false;
    for (Walk walk = walk_region(&function->body, arena); walk_on(&walk);)
        if (has_place(walk.instr) && is_local(walk.instr->variable))
            is_used[walk.instr->variable->id] = true;
    for (Walk walk = walk_region(&function->body, arena); walk_on(&walk);)
        if (walk.instr->kind == INSTR_DECLARE && !is_used[walk.instr->variable->id]) {
            *walk.link = walk.instr->next;
            has_dropped = true;
        }
    return has_dropped;
}

// So that the code holds no trace of a table's entries, and stays the same when they are edited.
static void drop_uncalled_functions(Program *program, Shader *shader) {
    bool *is_called = NEW_ARRAY(program->arena, bool, program->function_count);
    const Function **functions = shader->functions.items;
    is_called[shader->entry->id] = true;
    for (uint32_t i = shader->functions.count; i-- > 0;)
        for (Walk walk = walk_region(&functions[i]->body, program->arena);
             is_called[functions[i]->id] && walk_on(&walk);)
            if (walk.instr->kind == INSTR_CALL)
                is_called[walk.instr->callee->id] = true;
    uint32_t count = 0;
    for (uint32_t i = 0; i < shader->functions.count; i++)
        if (is_called[functions[i]->id])
            functions[count++] = functions[i];
    shader->functions.count = count;
}

// Takes the lookups from FIRST on that lie in one function, and gives the one after them.
static const Lookup *redirect_function(const Tables *tables, const Lookup *first) {
    Program *program = tables->program;
    const Lookup *next = first, *end = tables->lookups.items + tables->lookups.count;
    Builder b = start_builder(first->function, program->arena);
    for (Walk walk = walk_region(&b.function->body, b.arena); next < end && walk_on(&walk);) {
        if (walk.instr != next->load)
            continue;
        use_hidden_global(program, next->table.block->uniform, next->stage);
        move_before(&b, walk.link);
        redirect(&b, next++);
    }
    while (drop_unused_locals(b.function, b.arena))
        remove_dead_code(b.function, b.arena);
    return next;
}

void move_tables(PassContext *context) {
    Tables tables = {.program = context->program};
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++)
        if (tables.program->shaders[stage] && may_have_tables(tables.program->shaders[stage]))
            find_lookups(&tables, stage);
    for (uint32_t i = 0; i < tables.blocks.count; i++)
        add_uniform(tables.program, tables.blocks.items[i], i);
    for (uint32_t done = 0; done < tables.lookups.count;)
        done = (uint32_t)(redirect_function(&tables, &tables.lookups.items[done]) -
                          tables.lookups.items);
    for (clsl_stage stage = 0; tables.lookups.count && stage < CLSL_STAGE_COUNT; stage++)
        if (tables.program->shaders[stage])
            drop_uncalled_functions(tables.program, tables.program->shaders[stage]);
}
