// Goes by how the loop was written, and says no whenever that is not one of the usual ways.
#include "analysis/counted.h"

#include "syntax/syntax.h"

static bool is_positive_literal(const Syntax *form) {
    return (form->kind == SYNTAX_INTEGER && form->integer > 0) ||
           (form->kind == SYNTAX_FLOAT && form->real > 0);
}

static bool loop_is_counted(const Syntax *form) {
    static const char *const limits[] = {"TO",    "UPTO",   "BELOW",  "DOWNTO",
                                         "ABOVE", "REPEAT", "ACROSS", "IN"};
    bool has_limit = false;
    for (uint32_t i = 1; i + 1 < form->count; i++) {
        if (is_named(form->items[i], "BY") && !is_positive_literal(form->items[i + 1]))
            return false;
        for (size_t k = 0; k < COUNT_OF(limits); k++)
            has_limit |= is_named(form->items[i], limits[k]);
    }
    return has_limit;
}

// The (name first next) among a DO's variables, or null.
static const Syntax *stepper(const Syntax *form, const Syntax *name) {
    const Syntax *entries = form->items[1];
    for (uint32_t i = 0; i < entries->count; i++) {
        const Syntax *entry = entries->items[i];
        if (is_list(entry) && entry->count == 3 && syntax_equal(entry->items[0], name))
            return entry;
    }
    return NULL;
}

static bool steps_up_by_one(const Syntax *entry) {
    const Syntax *next = entry->items[2];
    bool adds_one = (is_call_of(next, "1+") && next->count == 2) ||
                    (is_call_of(next, "+") && next->count == 3 &&
                     next->items[2]->kind == SYNTAX_INTEGER && next->items[2]->integer == 1);
    return adds_one && syntax_equal(next->items[1], entry->items[0]);
}

// As in (DO ((I 0 (1+ I))) ((>= I N)) ...), or with = and a literal that I starts below.
static bool do_is_counted(const Syntax *form) {
    const Syntax *test = form->items[2]->items[0];
    const Syntax *entry = is_list(test) && test->count == 3 ? stepper(form, test->items[1]) : NULL;
    if (!entry || entry->items[1]->kind != SYNTAX_INTEGER || !steps_up_by_one(entry))
        return false;
    const Syntax *limit = test->items[2];
    if (is_call_of(test, "="))
        return limit->kind == SYNTAX_INTEGER && limit->integer >= entry->items[1]->integer;
    return (is_call_of(test, ">") || is_call_of(test, ">=")) && !is_list(limit) &&
           !stepper(form, limit);
}

// A helper's loop has no form, and is counted. Any other form makes a loop only to copy an array.
bool is_counted(const Instr *loop) {
    const Syntax *form = loop->site.form;
    if (!form)
        return true;
    if (is_call_of(form, "DO") || is_call_of(form, "DO*"))
        return do_is_counted(form);
    return !is_call_of(form, "LOOP") || loop_is_counted(form);
}
