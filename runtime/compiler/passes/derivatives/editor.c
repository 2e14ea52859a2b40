// Making and changing functions, their tangents' variables, and reports.
#include "passes/derivatives/editor.h"

#include "analysis/facts.h"
#include "base/limits.h"
#include "ir/clone.h"
#include "ir/walk.h"
#include "passes/simplify.h"
#include "syntax/syntax.h"

Function *derive_function(Differentiator *d, const Function *source) {
    Function *function = clone_function(source, d->program->arena);
    function->id = d->program->function_count++;
    function->source = source->source ? source->source : source;
    d->steps += source->instr_count;
    return function;
}

Known *known_of(Differentiator *d, const Function *function) {
    while (d->known.count <= function->id)
        PUSH(&d->scratch, d->known, (Known){0});
    return &d->known.items[function->id];
}

static void count_step(void *differentiator, uint32_t operand_count) {
    ((Differentiator *)differentiator)->steps += 1 + operand_count / 8;
}

Editor *start_editor(Differentiator *d, Function *function, Perturbation *perturbation) {
    enum { ENTRIES_A_STEP = 256 };
    Editor *e = NEW(&d->scratch, Editor);
    *e = (Editor){d, perturbation, start_builder(function, d->program->arena),
                  .old_count = function->instr_count};
    e->ir.on_instr = count_step;
    e->ir.owner = d;
    e->replacements = NEW_ARRAY(&e->scratch, Instr *, e->old_count);
    e->tangents = NEW_ARRAY(&e->scratch, Tangents, e->old_count);
    e->locals = NEW_ARRAY(&e->scratch, TangentVariables, function->locals.count);
    d->steps += e->old_count / ENTRIES_A_STEP;
    return e;
}

void replace(Editor *e, Instr *instr, Instr *value) {
    Instr **link = e->ir.link;
    while (*link != instr)
        link = &(*link)->next;
    *link = instr->next;
    e->replacements[instr->id] = value;
}

static bool is_old(const Editor *e, const Instr *value) {
    return !is_constant(value) && value->id < e->old_count;
}

void finish_editor(Editor *e) {
    Function *function = e->ir.function;
    for (Walk walk = walk_region(&function->body, &e->scratch); walk_on(&walk);) {
        for (uint32_t i = 0; i < walk.instr->operand_count; i++) {
            Instr **operand = &walk.instr->operands[i];
            while (is_old(e, *operand) && e->replacements[(*operand)->id])
                *operand = e->replacements[(*operand)->id];
        }
    }
    arena_free(&e->scratch);
}

void tidy_function(Differentiator *d, Function *function) {
    Arena scratch = {0};
    if (!d->has_failed) {
        remove_dead_code(function, &scratch);
        analyse_function(function, d->program->arena);
    }
    arena_free(&scratch);
}

// Reports

bool within_limit(Differentiator *d, const Syntax *form) {
    if (d->steps > LIMIT_DIFFERENTIATED && !d->has_failed) {
        diagnose(d->diagnostics, SEVERITY_ERROR, form,
                 "%F takes differentiation past the limit of %d instructions. Each derivative of a "
                 "derivative multiplies them by the number of its directions, or more.",
                 syntax_written(form), LIMIT_DIFFERENTIATED);
        d->has_failed = true;
    }
    return !d->has_failed;
}

// Says what wants the derivative, which may be written far from the form at fault.
static void name_asker(const Editor *e, Diagnostic *diagnostic) {
    const Syntax *asker = e->perturbation->form;
    if (!asker)
        return;
    Arena *arena = &e->d->diagnostics->arena;
    Text note = {.arena = arena}, message = note;
    say(&note, "Reached from %F in %s.", syntax_written(asker),
        syntax_definition(asker)->anchor.symbol->name);
    say(&message, "%s\n%s", diagnostic->message, note.bytes);
    diagnostic->message = message.bytes;
    PUSH(arena, diagnostic->related, (Related){syntax_written(asker), note.bytes});
}

void refuse(Editor *e, const Instr *instr, const char *format, ...) {
    Text reason = {.arena = &e->scratch};
    va_list arguments;
    va_start(arguments, format);
    say_list(&reason, format, arguments);
    va_end(arguments);
    name_asker(e, diagnose(e->d->diagnostics, SEVERITY_ERROR, instr->site.form,
                           "%F cannot be differentiated, and %s needs its derivative. %s",
                           syntax_written(instr->site.form),
                           e->perturbation->is_screen ? "(DERIVATIVES :ANALYTIC)"
                                                      : "the function round it",
                           reason.bytes));
    e->d->has_failed = true;
}

void warn_of_constant(Editor *e, const Instr *derivative) {
    Differentiator *d = e->d;
    const Syntax *form = syntax_written(derivative->site.form);
    bool is_news = d->warns && d->warned.count < LIMIT_WARNINGS;
    for (uint32_t i = 0; is_news && i < d->warned.count; i++)
        is_news = d->warned.items[i] != form;
    if (!is_news)
        return;
    PUSH(&d->scratch, d->warned, form);
    name_asker(e, diagnose(d->diagnostics, SEVERITY_WARNING, form,
                           "%F is differentiated in its turn, and counts as a constant there: the "
                           "second derivative is taken to be 0. For a true one, nest DERIVATIVE, "
                           "GRADIENT or JACOBIAN.",
                           form));
}

// Tangents

Tangents new_tangents(Editor *e) {
    return NEW_ARRAY(&e->scratch, Instr *, e->perturbation->directions);
}

Tangents tangents_of(const Editor *e, const Instr *value) {
    return is_old(e, value) ? e->tangents[value->id] : NULL;
}

Instr *tangent_or_zero(Editor *e, const Instr *value, uint32_t direction) {
    Tangents tangents = tangents_of(e, value);
    return tangents ? tangents[direction] : zero(&e->ir, value->type);
}

Activity activity_of(const Editor *e, const FlowNode *node) {
    return node ? e->activities[node->index] : (Activity){0};
}

// P-D along a lone direction, and else P-DX, P-DY and so on.
static const char *tangent_name(const Editor *e, const char *name, uint32_t direction) {
    static const char *const axes[] = {"X", "Y", "Z", "W"};
    uint32_t count = e->perturbation->directions;
    Text text = {.arena = e->ir.arena};
    if (name && count > COUNT_OF(axes))
        say(&text, "%s-D%u", name, direction);
    else if (name)
        say(&text, "%s-D%s", name, count > 1 ? axes[direction] : "");
    return text.bytes;
}

TangentVariables new_local_tangents(Editor *e, const Variable *variable) {
    TangentVariables tangents = NEW_ARRAY(&e->d->scratch, Variable *, e->perturbation->directions);
    for (uint32_t k = 0; k < e->perturbation->directions; k++)
        tangents[k] = new_local(&e->ir, tangent_name(e, variable->name, k), variable->type);
    return tangents;
}

static TangentVariables new_private_tangents(Editor *e, const char *name, const Type *type) {
    TangentVariables tangents = NEW_ARRAY(&e->d->scratch, Variable *, e->perturbation->directions);
    for (uint32_t k = 0; k < e->perturbation->directions; k++)
        tangents[k] = add_private(e->d->program, e->d->shader, tangent_name(e, name, k), type);
    return tangents;
}

TangentVariables shared_tangents(Editor *e, const Instr *instr) {
    Perturbation *perturbation = e->perturbation;
    const Variable *variable = instr->variable;
    for (uint32_t i = 0; i < perturbation->shared.count; i++) {
        const SharedTangents *shared = &perturbation->shared.items[i];
        if (shared->variable == variable && shared->built_in == instr->op)
            return shared->tangents;
    }
    TangentVariables tangents =
        !variable ? new_private_tangents(e, operations[instr->op].name, instr->type)
        : variable->storage == STORAGE_INPUT
            ? new_local_tangents(e, variable)
            : new_private_tangents(e, variable->name, variable->type);
    PUSH(&e->d->scratch, perturbation->shared, (SharedTangents){variable, instr->op, tangents});
    return tangents;
}
