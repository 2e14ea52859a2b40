// Whole definitions: a function for some arguments, a shader, a constant or a struct.
#include "analysis/effects.h"
#include "analysis/verify.h"
#include "frontend/check/bindings.h"
#include "frontend/check/builtins.h"
#include "frontend/check/calls.h"
#include "frontend/check/check.h"
#include "frontend/check/conversions.h"
#include "frontend/check/enums.h"
#include "frontend/check/errors.h"
#include "frontend/check/exact.h"
#include "frontend/check/finish.h"
#include "frontend/check/forms.h"
#include "frontend/check/joins.h"
#include "frontend/check/names.h"
#include "frontend/check/parameters.h"
#include "frontend/check/places.h"
#include "frontend/check/shader_variables.h"
#include "frontend/check/stages.h"
#include "frontend/check/steps.h"
#include "frontend/check/types.h"

typedef void Check(Checker *c, const void *subject);

static void attempt(Checker *c, Check *check, const void *subject) {
    if (setjmp(c->escape))
        return;
    check(c, subject);
    report_large_integers(c);
}

// Runs CHECK again for as long as it finds hints. Each widens a variable, so there are only so
// many.
static Outcome run(Compiler *compiler, Checked *checked, Check *check, const void *subject) {
    Hints hints = {0};
    uint32_t depth = compiler->depth, diagnosed = compiler->diagnostics.list.count;
    for (int round = 1;; round++) {
        Checker c = {.compiler = compiler,
                     .checked = checked,
                     .ir = start_builder(&checked->function, &checked->arena),
                     .serial = tick(compiler),
                     .hints = &hints,
                     .shallowest_exit = UINT32_MAX};
        c.ir.makes_literals = true;
        c.ir.is_precise = &c.environment.is_precise;
        c.ir.on_instr = spend_on_instr;
        c.ir.owner = &c;
        hints.grew = false;
        attempt(&c, check, subject);
        arena_free(&c.scratch);
        compiler->depth = depth;
        if (hints.grew && round == LIMIT_ROUNDS) {
            diagnose(&compiler->diagnostics, SEVERITY_ERROR, c.ir.site.form,
                     "Its variables' types have not settled after the limit of %d rounds. "
                     "Start each with a value of its final type.",
                     LIMIT_ROUNDS);
            c.outcome = OUTCOME_REFUSED;
        }
        if (!hints.grew || round == LIMIT_ROUNDS) {
            arena_free(&hints.arena);
            return c.outcome;
        }
        // Callees that were checked in this round will not repeat their warnings in the next.
        while (compiler->diagnostics.list.count > diagnosed &&
               compiler->diagnostics.list.items[compiler->diagnostics.list.count - 1]->severity ==
                   SEVERITY_ERROR)
            compiler->diagnostics.list.count--;
        retire_checked(compiler, checked);
    }
}

static Outcome run_for_effect(Compiler *compiler, Check *check, const void *subject) {
    Checked unused = {0};
    Outcome outcome = run(compiler, &unused, check, subject);
    retire_checked(compiler, &unused);
    return outcome;
}

static Join *check_body(Checker *c, const Symbol *name, Forms body, Want want) {
    body = take_declarations(c, body, &c->checked->function.doc);
    Block *block = NEW(&c->scratch, Block);
    *block = (Block){
        .name = name,
        .join = begin_join(c, body.count ? body.items[body.count - 1] : c->ir.site.form, want)};
    c->environment.blocks = block;
    Values last = check_forms(c, body, want);
    c->ir.site.form = block->join.form;
    arrive(c, &block->join, last);
    return &block->join;
}

// The type of what is returned: nothing, one value, or a tuple of those that exist at run time.
static const Type *record_signature(Checker *c, Values agreed) {
    Signature *signature = &c->checked->signature;
    signature->types = NEW_ARRAY(c->ir.arena, const Type *, agreed.count);
    signature->count = agreed.count;
    signature->incidental = agreed.incidental;
    signature->is_ragged = agreed.is_ragged || agreed.culprit;
    if (agreed.count == 0 && agreed.no_value)
        signature->no_value = arena_string(c->ir.arena, agreed.no_value);
    const Type *carried[LIMIT_VALUES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < agreed.count; i++) {
        const Type *type = signature->types[i] = agreed.items[i]->type;
        if (is_holdable(type))
            carried[count++] = type;
        else if (type->kind != TYPE_KEYWORD && type->kind != TYPE_ANY)
            signature->inline_only = true;
    }
    if (count > 1)
        return type_tuple(&c->compiler->types, carried, count);
    return count ? carried[0] : NULL;
}

// Of what has been checked so far. Vertices are written only once they are all known.
static Effects effects_so_far(Checker *c) {
    return function_effects(&c->checked->function, &c->scratch) |
           (c->vertices.arrivals.count ? EFFECT_WRITES : 0);
}

static bool has_in_out(const Function *function) {
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if (function->locals.items[i]->is_in_out)
            return true;
    return false;
}

static void write_returns(Checker *c, Join *returns) {
    Values agreed = agree(c, returns);
    // A function with no effects is called for its value alone, so it is wrong to have none.
    if (agreed.count == 0 && agreed.culprit && !(effects_so_far(c) & EFFECT_WRITES) &&
        !has_in_out(&c->checked->function))
        fail(c, agreed.culprit, "%s", agreed.no_value);
    if (agreed.count == 0 && agreed.culprit)
        agreed.no_value = phrase(c, "%F %s", syntax_written(agreed.culprit), agreed.no_value);
    const Type *result = c->checked->function.result = record_signature(c, agreed);
    for (uint32_t i = 0; i < returns->arrivals.count; i++) {
        Instr **values = settle(c, &returns->arrivals.items[i], agreed);
        uint32_t count = 0;
        for (uint32_t k = 0; k < agreed.count; k++)
            if (is_holdable(values[k]->type))
                values[count++] = values[k];
        if (count > 1)
            values[0] = construct(&c->ir, result, values, count);
        emit(&c->ir, INSTR_RETURN, NULL, values, result != NULL);
    }
}

// What a parameter is bound to, or null if its argument was left out.
static Instr *receive(Checker *c, const Parameter *parameter, const Argument *argument) {
    if (!argument->type)
        return NULL;
    const char *name = parameter->name->symbol->name;
    if (argument->resource && argument->resource->type != argument->type)
        return reference_to_element(c, argument->resource,
                                    load(&c->ir, new_local(&c->ir, name, type_scalar(CLSL_UINT))));
    if (argument->resource)
        return reference_to(c, argument->resource);
    if (argument->function)
        return global_function_value(c, argument->function);
    if (argument->type->kind == TYPE_KEYWORD)
        return new_instr(&c->ir, INSTR_CONSTANT, argument->type, NULL, 0);
    Variable *local = new_local(&c->ir, name, argument->type);
    local->is_in_out = parameter->is_in_out;
    return reference_to(c, local);
}

static bool is_from_library(const Symbol *name) {
    return name->package && strcmp(name->package, "CLSL-LIBRARY") == 0;
}

static void check_function_instance(Checker *c, const Instance *instance, const Syntax *form) {
    Function *function = &c->checked->function;
    LambdaList list = parse_lambda_list(c, form->items[2]);
    Instr **given = NEW_ARRAY(&c->scratch, Instr *, list.count);
    for (uint32_t i = 0; i < list.count && i < instance->argument_count; i++)
        given[i] = receive(c, &list.items[i], &instance->arguments[i]);
    function->parameter_count = function->locals.count;
    function->is_helper = form->is_hidden;
    bind_parameters(c, &list, given);
    write_returns(c,
                  check_body(c, block_name_of(instance->name), forms_from(form, 3), WANT_AGREED));
    c->checked->signature.is_provisional = c->added_count && !is_from_library(instance->name);
}

static void check_shader(Checker *c, const Instance *instance, const Syntax *form) {
    Shader *shader = c->shader = &c->checked->shader;
    shader->name = instance->name->name;
    shader->form = form->items[1];
    check_stage(c, form->items[2]);
    Parameters parameters = split_shader_parameters(c, form->items[3]);
    bind_inputs(c, parameters.passed);
    c->ir.site.form = form;
    bind_globals(c, &parameters);
    bool gives_nothing =
        shader->stage == CLSL_STAGE_COMPUTE || shader->stage == CLSL_STAGE_GEOMETRY;
    write_outputs(c, check_body(c, instance->name, forms_from(form, 4),
                                gives_nothing ? WANT_NONE : WANT_ALL));
    initialise_variables(c);
}

// A small constant is copied to where it is used, and anything else is a function of nothing.
static void give_value(Checker *c, Instr *value) {
    enum { LARGEST_COPIED = 16 };
    if (is_constant(value) && value->type->scalars <= LARGEST_COPIED)
        c->checked->signature.constant = value;
    c->checked->function.result = record_signature(c, one_value(c, value));
    emit(&c->ir, INSTR_RETURN, NULL, &value, c->checked->function.result != NULL);
}

static void check_constant(Checker *c, const Syntax *form) {
    Instr *value = check_value(c, form->items[2]);
    if (value->type->kind != TYPE_KEYWORD)
        expect_holdable(c, form->items[2], value->type);
    if (effects_so_far(c) & (EFFECT_WRITES | EFFECT_READS_OUTSIDE) ||
        c->checked->signature.variables.count)
        fail(c, form->items[2],
             "is not constant: it depends on the invocation or on a uniform, or it has an effect. "
             "Use DEFINE-FUNCTION.");
    if (is_large(value))
        value->large->is_used_whole = true;
    c->checked->function.is_helper = true;
    give_value(c, value);
}

// It is set only in shaders that reach it, so an effect would come and go with unrelated edits.
static void check_variable(Checker *c, const Syntax *form) {
    const Syntax *first = form->items[2];
    Instr *value = check_value(c, first);
    value = coerce(c, value, storable_type(c, value->type, first), first, "the variable");
    if (effects_so_far(c) & EFFECT_WRITES)
        fail(c, first,
             "has an effect, and a shader variable's first value may have none. "
             "Assign the variable at the start of the shader.");
    c->checked->function.name =
        arena_string(c->ir.arena, phrase(c, "FIRST-%s", c->checked->function.name));
    give_value(c, value);
}

static void record_type(Checker *c, const Type *type) {
    Signature *signature = &c->checked->signature;
    signature->types = NEW(c->ir.arena, const Type *);
    signature->types[signature->count++] = type;
}

static void check_definition(Checker *c, const void *subject) {
    const Instance *instance = subject;
    const Syntax *form = c->ir.site.form = consult_definition(c, instance->kind, instance->name);
    c->checked->function.name = instance->name->name;
    c->checked->function.id = instance->id;
    consult_vocabulary(c);
    if (instance->kind == DEFINITION_FUNCTION)
        check_function_instance(c, instance, form);
    else if (instance->kind == DEFINITION_SHADER)
        check_shader(c, instance, form);
    else if (instance->kind == DEFINITION_CONSTANT)
        check_constant(c, form);
    else if (instance->kind == DEFINITION_VARIABLE)
        check_variable(c, form);
    else if (instance->kind == DEFINITION_ENUM)
        record_type(c, check_enum_definition(c, form));
    else
        record_type(c, check_struct_definition(c, form));
    finish_function(c);
    c->checked->signature.has_retyped_integer = c->has_retyped_integer;
    bool is_type = instance->kind == DEFINITION_STRUCT || instance->kind == DEFINITION_ENUM;
    const char *fault = c->compiler->host.verifies && !is_type
                            ? verify_function(&c->checked->function, &c->scratch)
                            : NULL;
    if (fault)
        fail(c, form, "exposes a fault in clsl itself, whose IR is not sound: %s", fault);
}

Outcome check_instance(Compiler *compiler, const Instance *instance, Checked *checked) {
    return run(compiler, checked, check_definition, instance);
}

// A function's parameters alone do not say which resources it will be given, so it is tried with
// stand-ins of each sort that could matter, and refused only if it is refused with all of them.
typedef struct StandIns {
    Symbol *name;
    clsl_format format;
    bool by_reference;
    bool *depends_on_sort;
} StandIns;

static Storage reference_storage(const Type *type) {
    switch (type->kind) {
    case TYPE_SAMPLER:
    case TYPE_TEXTURE: return STORAGE_TEXTURE;
    case TYPE_IMAGE: return STORAGE_IMAGE;
    default: return type->unsized ? STORAGE_BUFFER : STORAGE_SHARED;
    }
}

static Argument stand_in(Checker *c, const StandIns *stand_ins, const Parameter *parameter,
                         const Type *type) {
    *stand_ins->depends_on_sort |=
        type->kind == TYPE_IMAGE || type_is_aggregate(type) || is_integer(type);
    if (is_holdable(type) && !stand_ins->by_reference)
        return (Argument){.type = type};
    Variable resource = {.name = parameter->name->symbol->name,
                         .type = type,
                         .access = CLSL_READ_WRITE,
                         .format = stand_ins->format,
                         .set = UNSPECIFIED,
                         .binding = UNSPECIFIED};
    resource.storage = reference_storage(type);
    return (Argument){.type = type, .resource = intern_global(c->compiler, &resource)};
}

static void try_function(Checker *c, const void *subject) {
    const StandIns *stand_ins = subject;
    const Syntax *form = c->ir.site.form =
        consult_definition(c, DEFINITION_FUNCTION, stand_ins->name);
    LambdaList list = parse_lambda_list(c, form->items[2]);
    Argument *arguments = NEW_ARRAY(&c->scratch, Argument, list.count);
    bool is_generic = false;
    for (uint32_t i = 0; i < list.count; i++) {
        const Parameter *parameter = &list.items[i];
        const Type *type = parameter_type(c, parameter);
        bool has_default = parameter->initial && !is_nil(parameter->initial);
        is_generic |= !type && !has_default;
        if (type && !has_default)
            arguments[i] = stand_in(c, stand_ins, parameter, type);
    }
    if (is_generic)
        bind_globals(c, &list.sections);
    else
        consult_instance(c, form, DEFINITION_FUNCTION, stand_ins->name, arguments, list.count);
}

bool check_function_alone(Compiler *compiler, Symbol *name) {
    bool depends_on_sort = false;
    const StandIns sorts[] = {{name, CLSL_FORMAT_RGBA32F, false, &depends_on_sort},
                              {name, CLSL_FORMAT_R32F, true, &depends_on_sort},
                              {name, CLSL_FORMAT_R32UI, true, &depends_on_sort},
                              {name, CLSL_FORMAT_R32I, true, &depends_on_sort}};
    Diagnostics *diagnostics = &compiler->diagnostics;
    uint32_t first_refusal = 0;
    for (size_t i = 0; i < COUNT_OF(sorts) && (i == 0 || depends_on_sort); i++) {
        Outcome outcome = run_for_effect(compiler, try_function, &sorts[i]);
        if (i == 0)
            first_refusal = diagnostics->list.count;
        if (outcome != OUTCOME_REFUSED) {
            diagnostics->list.count =
                i == 0 && outcome == OUTCOME_MADE ? first_refusal : first_refusal - 1;
            return true;
        }
    }
    diagnostics->list.count = first_refusal;
    return false;
}

static void try_defaults(Checker *c, const void *subject) {
    Symbol *const *name = subject;
    const Syntax *form = c->ir.site.form = consult_definition(c, DEFINITION_STRUCT, *name);
    check_field_defaults(c, form, check_type(c, form->items[1]));
}

// A default may call a function that is yet to be defined.
bool check_struct_alone(Compiler *compiler, Symbol *name) {
    Outcome outcome = run_for_effect(compiler, try_defaults, &name);
    compiler->diagnostics.list.count -= outcome == OUTCOME_UNDEFINED;
    return outcome != OUTCOME_REFUSED;
}

typedef struct TypeQuery {
    const Syntax *form;
    const Type **type;
} TypeQuery;

static void find_type(Checker *c, const void *subject) {
    const TypeQuery *query = subject;
    c->ir.site.form = query->form;
    const Type *type = check_type(c, query->form);
    if (!type_is_data(type))
        fail(c, query->form, "is not a type that a buffer can hold.");
    *query->type = type;
}

const Type *check_type_alone(Compiler *compiler, const Syntax *form) {
    const Type *type = NULL;
    run_for_effect(compiler, find_type, &(TypeQuery){form, &type});
    return type;
}

typedef struct Header {
    DefinitionKind kind;
    Tree *tree;
} Header;

static void check_header(Checker *c, const void *subject) {
    static const struct {
        uint32_t least, most;
        const char *usage;
    } shapes[DEFINITION_KIND_COUNT] = {
        [DEFINITION_FUNCTION] = {3, UINT32_MAX, "(define-function name (parameter...) form...)"},
        [DEFINITION_SHADER] = {4, UINT32_MAX,
                               "(define-shader name stage (input... &uniform uniform...) form...)"},
        [DEFINITION_CONSTANT] = {3, 4, "(define-shader-constant name form)"},
        [DEFINITION_STRUCT] = {2, UINT32_MAX, "(define-struct name (field type)...)"},
        [DEFINITION_ENUM] = {2, UINT32_MAX, "(define-enum name keyword...)"},
        [DEFINITION_VARIABLE] = {3, 4, "(define-shader-variable name form)"}};
    const Header *header = subject;
    const Syntax *form = header->tree->root;
    bool named = is_list(form) && form->count > 1 && !is_keyword(form->items[1]) &&
                 (is_symbol(form->items[1]) || header->kind == DEFINITION_FUNCTION);
    Symbol *name = header->tree->anchor.symbol = named ? function_name(c, form->items[1]) : NULL;
    if (!name || form->count < shapes[header->kind].least ||
        form->count > shapes[header->kind].most)
        fail(c, form, "does not have the shape of its kind of definition:\n    %s",
             shapes[header->kind].usage);
    const Symbol *own = block_name_of(name);
    if (header->kind == DEFINITION_FUNCTION && own->is_lisp && builtins[own->builtin].is_reserved)
        fail(c, form->items[1],
             "is an operator of Common Lisp, and keeps its meaning in shaders. "
             "Choose another name.");
    if (header->kind == DEFINITION_CONSTANT || header->kind == DEFINITION_VARIABLE)
        expect_variable_name(c, form->items[1]);
}

Symbol *check_definition_name(Compiler *compiler, DefinitionKind kind, Tree *tree) {
    return run_for_effect(compiler, check_header, &(Header){kind, tree}) == OUTCOME_MADE
               ? tree->anchor.symbol
               : NULL;
}
