#include "frontend/check/parameters.h"

#include "frontend/check/bindings.h"
#include "frontend/check/controls.h"
#include "frontend/check/conversions.h"
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/keywords.h"
#include "frontend/check/steps.h"
#include "frontend/check/types.h"

#include <string.h>

const Type *declared_type(Checker *c, const Syntax *parameter, const char *what) {
    expect_variable_name(c, parameter_name(parameter));
    const Syntax *list = parameter->parent;
    if (is_list(list) && list->count == 2 && is_keyword(list->items[1]))
        fail(c, list, "is a list of parameters, and each has parentheses of its own: (%F).", list);
    if (!is_list(parameter) || parameter->count < 2)
        fail(c, parameter, "is %s, so it needs a type, as in (%F :FLOAT).", what,
             parameter_name(parameter));
    const Type *type = check_type(c, parameter->items[1]);
    spend(c, (uint64_t)type->all_fields * 8); // Its description is a tree.
    return type;
}

typedef enum Option {
    STORAGE,
    FORMAT,
    ACCESS,
    PUSH_CONSTANT,
    CONSTANT,
    DEFAULT,
    SET,
    BINDING,
    RANGE,
    COLOR,
    OPTION_COUNT
} Option;

static const char *const option_names[OPTION_COUNT + 1] = {
    [STORAGE] = "STORAGE",   [FORMAT] = "FORMAT",   [ACCESS] = "ACCESS", [PUSH_CONSTANT] = "PUSH",
    [CONSTANT] = "CONSTANT", [DEFAULT] = "DEFAULT", [SET] = "SET",       [BINDING] = "BINDING",
    [RANGE] = "RANGE",       [COLOR] = "COLOR"};

static void read_options(Checker *c, const Syntax *parameter, const Syntax *given[OPTION_COUNT]) {
    for (uint32_t i = 2; i < parameter->count; i += 2) {
        uint32_t option = choose_keyword(c, parameter->items[i], option_names);
        if (i + 1 == parameter->count || given[option])
            fail(c, parameter, "must give %F once, with a value after it.", parameter->items[i]);
        given[option] = parameter->items[i + 1];
    }
    if (given[PUSH_CONSTANT] && is_nil(given[PUSH_CONSTANT]))
        given[PUSH_CONSTANT] = NULL;
}

static Storage storage_asked_for(const Type *type, const Syntax *given[OPTION_COUNT]) {
    if (type->kind == TYPE_TEXTURE || type->kind == TYPE_SAMPLER)
        return STORAGE_TEXTURE;
    if (type->kind == TYPE_IMAGE)
        return STORAGE_IMAGE;
    if (given[STORAGE])
        return STORAGE_BUFFER;
    if (given[CONSTANT])
        return STORAGE_CONSTANT;
    return given[PUSH_CONSTANT] ? STORAGE_PUSH : STORAGE_UNIFORM;
}

static Storage storage_of(Checker *c, const Syntax *parameter, const Type *type,
                          const Syntax *given[OPTION_COUNT]) {
    enum { PLACED = 1 << SET | 1 << BINDING, ADJUSTED = 1 << DEFAULT | 1 << RANGE | 1 << COLOR };
    static const struct {
        const char *what;
        uint32_t options;
    } kinds[] = {
        [STORAGE_UNIFORM] = {"a plain uniform", ADJUSTED | PLACED},
        [STORAGE_PUSH] = {"a push constant", 1 << PUSH_CONSTANT | ADJUSTED},
        [STORAGE_CONSTANT] = {"a specialisation constant", 1 << CONSTANT},
        [STORAGE_BUFFER] = {"a storage buffer", 1 << STORAGE | PLACED},
        [STORAGE_TEXTURE] = {"a texture or a sampler", PLACED},
        [STORAGE_IMAGE] = {"a storage image", 1 << FORMAT | 1 << ACCESS | PLACED},
    };
    Storage storage = storage_asked_for(type, given);
    for (Option option = 0; option < OPTION_COUNT; option++)
        if (given[option] && !(kinds[storage].options & 1u << option))
            fail(c, parameter, "is %s, which takes no :%s.", kinds[storage].what,
                 option_names[option]);
    if (type->unsized && storage != STORAGE_BUFFER)
        fail(c, parameter,
             "has no fixed length, as only a storage buffer may. "
             "Give the array a length, or add :STORAGE :READ.");
    if (storage == STORAGE_CONSTANT && type->kind != TYPE_SCALAR)
        fail(c, parameter, "is a specialisation constant, which must be a scalar.");
    return storage;
}

static void write_words(Checker *c, const Syntax *form, const Instr *value, const Type *type,
                        uint32_t *words, uint32_t *at) {
    if (type->kind != TYPE_SCALAR) {
        for (uint32_t i = 0; i < type->count; i++)
            write_words(c, form, value, type_part(type, i), words, at);
        return;
    }
    double scalar;
    if (!evaluate_scalar(value, *at, &scalar))
        fail(c, form, "is a default, so it may hold only constants, constructors and + - * /.");
    words[(*at)++] = number(&c->ir, type, scalar)->bits;
}

// Lisp data has one kind of vector, so #(1 0 0) will do for a :VEC3 as it does for RENDER.
static Instr *as_declared(Checker *c, Instr *value, const Type *type, const Syntax *form) {
    if (value->type->kind != TYPE_ARRAY || value->type->count != type->count ||
        type->kind == TYPE_SCALAR || type->kind == TYPE_STRUCT)
        return coerce(c, value, type, form, "the uniform");
    Instr **parts = NEW_ARRAY(&c->scratch, Instr *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        parts[i] = as_declared(
            c, value->operand_count == type->count ? value->operands[i] : extract(&c->ir, value, i),
            type->element, form);
    return construct(&c->ir, type, parts, type->count);
}

static const uint32_t *check_default(Checker *c, const Syntax *form, const Type *type) {
    expect_holdable(c, form, type);
    spend(c, type->scalars + type->scalars * type->scalars / LOOKS_A_STEP / 4);
    uint32_t *words = NEW_ARRAY(&c->scratch, uint32_t, type->scalars), at = 0;
    write_words(c, form, as_declared(c, check_value(c, form), type, form), type, words, &at);
    return words;
}

static clsl_format check_format(Checker *c, const Syntax *form) {
    Choice choices[CLSL_FORMAT_COUNT + 1] = {0}, *next = choices;
    for (clsl_format format = 0; format < CLSL_FORMAT_COUNT; format++)
        if (format_table[format].is_storable)
            *next++ = (Choice){format_table[format].name, format};
    return choose_value(c, form, choices);
}

static void apply_options(Checker *c, Variable *uniform, const Syntax *given[OPTION_COUNT]) {
    static const Choice storages[] = {{"READ", CLSL_READ}, {"READ-WRITE", CLSL_READ_WRITE}, {0}};
    static const Choice accesses[] = {
        {"READ", CLSL_READ}, {"WRITE", CLSL_WRITE}, {"READ-WRITE", CLSL_READ_WRITE}, {0}};
    uniform->access = uniform->storage == STORAGE_IMAGE ? CLSL_READ_WRITE : CLSL_READ;
    if (given[STORAGE])
        uniform->access = choose_value(c, given[STORAGE], storages);
    if (given[ACCESS])
        uniform->access = choose_value(c, given[ACCESS], accesses);
    if (given[FORMAT])
        uniform->format = check_format(c, given[FORMAT]);
    if (given[SET])
        uniform->set =
            (int32_t)check_constant_integer(c, given[SET], 0, LIMIT_SETS - 1, "a descriptor set");
    if (given[BINDING])
        uniform->binding =
            (int32_t)check_constant_integer(c, given[BINDING], 0, LIMIT_BINDINGS - 1, "a binding");
    if (given[DEFAULT] || given[CONSTANT])
        uniform->default_value =
            check_default(c, given[DEFAULT] ? given[DEFAULT] : given[CONSTANT], uniform->type);
}

static Variable check_uniform(Checker *c, const Syntax *parameter) {
    Variable uniform = {.type = declared_type(c, parameter, "a uniform")};
    uniform.set = uniform.binding = UNSPECIFIED;
    const Syntax *given[OPTION_COUNT] = {0};
    read_options(c, parameter, given);
    uniform.storage = storage_of(c, parameter, uniform.type, given);
    apply_options(c, &uniform, given);
    uniform.control = check_control(c, parameter, uniform.type, given[RANGE], given[COLOR]);
    return uniform;
}

static Variable check_shared(Checker *c, const Syntax *parameter) {
    const Type *type = declared_type(c, parameter, "a shared variable");
    if (parameter->count > 2 || !is_holdable(type))
        fail(c, parameter, "is a shared variable, which is (name type) with a type of fixed size.");
    return (Variable){.type = type,
                      .storage = STORAGE_SHARED,
                      .access = CLSL_READ_WRITE,
                      .set = UNSPECIFIED,
                      .binding = UNSPECIFIED};
}

static void bind_global(Checker *c, const Syntax *parameter, Variable wanted) {
    const Symbol *name = parameter->items[0]->symbol;
    wanted.name = name->name;
    const Variable *global = intern_global(c->compiler, &wanted);
    PUSH(c->ir.arena, c->checked->function.globals, global);

    bind_name(c, name)->variable = (Variable *)global;
}

void bind_globals(Checker *c, const Parameters *parameters) {
    for (uint32_t i = 0; i < parameters->uniforms.count; i++)
        bind_global(c, parameters->uniforms.items[i],
                    check_uniform(c, parameters->uniforms.items[i]));
    for (uint32_t i = 0; i < parameters->shared.count; i++)
        bind_global(c, parameters->shared.items[i], check_shared(c, parameters->shared.items[i]));
}
