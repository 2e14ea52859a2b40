// Refusals and warnings, each of which starts with the form at fault.
#include "frontend/check/errors.h"

#include "frontend/check/builtins.h"

static Diagnostic *report(Checker *c, Severity severity, const Syntax *form, const char *format,
                          va_list arguments) {
    Text message = {.arena = &c->scratch};
    const Syntax *written = syntax_written(form);
    if (is_generated(form))
        say(&message, "%F leads to code in which ", written);
    say(&message, "%F ", form);
    say_list(&message, format, arguments);
    return diagnose(&c->compiler->diagnostics, severity, form, "%s", message.bytes);
}

static _Noreturn void escape(Checker *c, Outcome outcome) {
    for (const InlinedCall *call = c->ir.site.within; call; call = call->caller)
        note_use(c->compiler, call->form);
    const Syntax *form = c->ir.site.form;
    bool is_provisional =
        c->added_count > c->added_before_form || c->operator_depth || (form && form->is_hidden);
    if (c->outcome == OUTCOME_MADE)
        c->outcome = is_provisional ? OUTCOME_UNDEFINED : outcome;
    longjmp(c->escape, 1);
}

void fail(Checker *c, const Syntax *form, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(c, SEVERITY_ERROR, form, format, arguments);
    va_end(arguments);
    escape(c, OUTCOME_REFUSED);
}

void fail_undefined(Checker *c, const Symbol *name, const Syntax *form, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(c, SEVERITY_ERROR, form, format, arguments)->undefined = name;
    va_end(arguments);
    escape(c, OUTCOME_REFUSED);
}

void fail_in_callee(Checker *c, Outcome outcome, const Syntax *use) {
    note_use(c->compiler, use);
    escape(c, outcome);
}

void caution(Checker *c, const Syntax *form, const char *format, ...) {
    // Inlining and specialisation check one form many times.
    const Diagnostics *diagnostics = &c->compiler->diagnostics;
    const Syntax *written = syntax_written(form);
    // The prelude's own functions are right as they are.
    if (written->is_hidden)
        return;
    for (uint32_t i = 0; i < diagnostics->list.count; i++)
        if (diagnostics->list.items[i]->form == written || i + 1 == LIMIT_WARNINGS)
            return;
    va_list arguments;
    va_start(arguments, format);
    report(c, SEVERITY_WARNING, form, format, arguments);
    va_end(arguments);
}

const char *phrase(Checker *c, const char *format, ...) {
    Text text = {.arena = &c->scratch};
    va_list arguments;
    va_start(arguments, format);
    say_list(&text, format, arguments);
    va_end(arguments);
    return text_string(&text);
}

void fail_recursion(Checker *c, const Syntax *call, const Symbol *name) {
    fail(c, call,
         "is a recursive call of %s, and a GPU has no stack for recursion. Write a loop, "
         "which may keep a stack of its own in an array.",
         name->name);
}

void fail_usage(Checker *c, const Syntax *form) {
    const Symbol *head = head_symbol(form);
    const char *usage = builtins[head->builtin].usage;
    Text shape = {.arena = &c->scratch};
    text_lowercase(&shape, head->name);
    fail(c, form, "does not have the shape that %s takes:\n    (%s%s%s)", head->name, shape.bytes,
         *usage ? " " : "", usage);
}

void expect_operands(Checker *c, const Syntax *form, uint32_t least, uint32_t most) {
    if (form->count - 1 < least || form->count - 1 > most)
        fail_usage(c, form);
}
