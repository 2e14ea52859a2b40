// A shader variable is a private of the IR. Its definition is a function that gives its first
// value. Each signature lists the variables that its function reaches, so a shader knows which to
// set.
#include "frontend/check/shader_variables.h"

#include "frontend/check/calls.h"
#include "frontend/check/conversions.h"
#include "frontend/check/errors.h"
#include "frontend/check/names.h"
#include "frontend/check/steps.h"

struct DynamicBinding {
    Variable *variable;
    Instr *before;
    const DynamicBinding *outer;
};

// Every check depends on Compiler.vocabulary, so this needs no record of its own.
bool is_shader_variable(const Symbol *name) {
    return name->meanings && means_rather(name->meanings, DEFINITION_VARIABLE, DEFINITION_CONSTANT);
}

static void note_variable(Checker *c, Symbol *name) {
    Signature *own = &c->checked->signature;
    spend(c, own->variables.count / LOOKS_A_STEP);
    for (uint32_t i = 0; i < own->variables.count; i++)
        if (own->variables.items[i] == name)
            return;
    PUSH(c->ir.arena, own->variables, name);
}

void use_variables_of(Checker *c, const Signature *callee) {
    for (uint32_t i = 0; i < callee->variables.count; i++)
        note_variable(c, callee->variables.items[i]);
}

static Variable *private_of(Checker *c, const Instance *definition) {
    Variable wanted = {.name = definition->name->name,
                       .type = definition->checked.signature.types[0],
                       .storage = STORAGE_PRIVATE,
                       .symbol = definition->name,
                       .access = CLSL_READ_WRITE};
    return (Variable *)intern_global(c->compiler, &wanted);
}

// Those that its first value needs are listed before it, and so are set first.
const Binding *use_shader_variable(Checker *c, const Syntax *name) {
    const Instance *definition =
        consult_instance(c, name, DEFINITION_VARIABLE, name->symbol, NULL, 0);
    use_variables_of(c, &definition->checked.signature);
    note_variable(c, name->symbol);
    Binding *binding = NEW(&c->scratch, Binding);
    *binding = (Binding){.name = name->symbol, .variable = private_of(c, definition)};
    return binding;
}

void bind_dynamically(Checker *c, const Syntax *name, Instr *value) {
    if (!c->ir.reachable)
        return;
    Variable *variable = use_shader_variable(c, name)->variable;
    DynamicBinding *binding = NEW(&c->scratch, DynamicBinding);
    *binding = (DynamicBinding){variable, load(&c->ir, variable), c->dynamic};
    c->dynamic = binding;
    store(&c->ir, variable, coerce(c, value, variable->type, c->ir.site.form, variable->name));
    note_effect(c);
}

void unwind_to(Checker *c, const DynamicBinding *outer) {
    for (const DynamicBinding *binding = c->dynamic; binding != outer; binding = binding->outer)
        store(&c->ir, binding->variable, binding->before);
}

void initialise_variables(Checker *c) {
    const Signature *own = &c->checked->signature;
    move_before(&c->ir, &c->checked->function.body);
    c->ir.site = (Site){c->shader->form, NULL};
    for (uint32_t i = 0; i < own->variables.count; i++) {
        const Instance *definition = consult_instance(c, c->shader->form, DEFINITION_VARIABLE,
                                                      own->variables.items[i], NULL, 0);
        const Instr *first = definition->checked.signature.constant;
        Variable *variable = private_of(c, definition);
        PUSH(c->ir.arena, c->shader->privates, variable);
        store(&c->ir, variable,
              first ? copy_constant(&c->ir, first)
                    : call_instance(c, definition, NULL, 0).items[0]);
    }
}
