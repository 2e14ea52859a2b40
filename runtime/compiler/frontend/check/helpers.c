// Helper functions: a built-in whose Lisp meaning takes many instructions is written once for each
// list of operand types and then called, which keeps generated code short and readable.
#include "frontend/check/helpers.h"

#include "analysis/facts.h"
#include "frontend/check/errors.h"
#include "passes/simplify.h"

enum { MOST_ARGUMENTS = 3 };

static void write_helper(Instance *helper, const char *name, HelperBody *body, Op op,
                         bool is_precise) {
    static const char *const names[MOST_ARGUMENTS] = {"A", "B", "C"};
    Function *function = &helper->checked.function;
    *function = (Function){.name = name,
                           .id = helper->id,
                           .is_helper = true,
                           .parameter_count = helper->argument_count};
    Builder ir = start_builder(function, &helper->checked.arena);
    ir.is_precise = &is_precise;
    Instr *arguments[MOST_ARGUMENTS];
    for (uint32_t i = 0; i < helper->argument_count && i < MOST_ARGUMENTS; i++)
        arguments[i] = load(&ir, new_local(&ir, names[i], helper->arguments[i].type));
    Instr *result = body(&ir, op, arguments);
    emit(&ir, INSTR_RETURN, NULL, &result, 1);
    function->result = result->type;
    remove_dead_code(function, ir.arena);
    analyse_function(function, ir.arena);
}

static const Function *find_helper(Checker *c, const char *name, HelperBody *body, Op op,
                                   const Argument *key, uint32_t count) {
    Compiler *compiler = c->compiler;
    if (c->environment.is_precise)
        name = phrase(c, "PRECISE-%s", name);
    for (uint32_t i = 0; i < compiler->helpers.count; i++) {
        const Instance *helper = compiler->helpers.items[i];
        if (instance_has_arguments(helper, key, count) &&
            strcmp(helper->checked.function.name, name) == 0)
            return &helper->checked.function;
    }
    Instance *helper = new_instance(compiler, key, count);
    write_helper(helper, arena_string(&helper->checked.arena, name), body, op,
                 c->environment.is_precise);
    helper->checked_at = tick(compiler);
    PUSH(&compiler->arena, compiler->helpers, helper);
    return &helper->checked.function;
}

Instr *call_helper(Checker *c, const char *name, HelperBody *body, Op op, Instr *const *arguments,
                   uint32_t count) {
    Argument key[MOST_ARGUMENTS] = {0};
    bool foldable = true;
    for (uint32_t i = 0; i < count; i++) {
        key[i].type = arguments[i]->type;
        foldable &= is_constant(arguments[i]) && is_integer(arguments[i]->type);
    }
    if (foldable)
        return body(&c->ir, op, arguments);
    return emit_call(&c->ir, find_helper(c, name, body, op, key, count), arguments, count);
}
