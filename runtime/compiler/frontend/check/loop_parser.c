// Reads the words of an extended LOOP into clauses. Words are matched by name, as in Lisp.
#include "frontend/check/loop_parser.h"

#include "frontend/check/bindings.h"
#include "frontend/check/errors.h"
#include "frontend/check/expansions.h"
#include "frontend/check/forms.h"
#include "frontend/check/steps.h"

typedef struct Parser {
    Checker *c;
    const Syntax *form;
    uint32_t at;
    uint32_t depth;
} Parser;

static bool accept_word(Parser *p, const char *word) {
    bool found = p->at < p->form->count && is_named(p->form->items[p->at], word);
    p->at += found;
    return found;
}

static const Syntax *take_form(Parser *p) {
    if (p->at == p->form->count)
        fail(p->c, p->form, "ends after %F, which needs something to follow it.",
             p->form->items[p->at - 1]);
    return p->form->items[p->at++];
}

static Forms take_compound_forms(Parser *p) {
    Forms forms = {p->form->items + p->at, 0};
    for (; p->at < p->form->count && is_list(p->form->items[p->at]); p->at++)
        forms.count++;
    if (forms.count == 0)
        fail(p->c, p->form, "needs a form in parentheses after %F.", p->form->items[p->at - 1]);
    return forms;
}

static bool take_bound(Parser *p, Clause *clause, int *directions) {
    enum { UP = 1, DOWN = 2 };
    static const struct {
        const char *word;
        Bound bound;
        int direction;
        bool exclusive;
    } words[] = {{"FROM", BOUND_FROM, 0, false},
                 {"UPFROM", BOUND_FROM, UP, false},
                 {"DOWNFROM", BOUND_FROM, DOWN, false},
                 {"TO", BOUND_TO, 0, false},
                 {"UPTO", BOUND_TO, UP, false},
                 {"BELOW", BOUND_TO, UP, true},
                 {"DOWNTO", BOUND_TO, DOWN, false},
                 {"ABOVE", BOUND_TO, DOWN, true},
                 {"BY", BOUND_BY, 0, false}};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (!accept_word(p, words[i].word))
            continue;
        *directions |= words[i].direction;
        if (clause->bounds[words[i].bound] || *directions == (UP | DOWN))
            fail(p->c, p->form, "counts %F in two ways at once.", clause->name);
        clause->bounds[words[i].bound] = take_form(p);
        clause->written[clause->bound_count++] = words[i].bound;
        clause->downwards = *directions == DOWN;
        clause->exclusive |= words[i].exclusive;
        return true;
    }
    return false;
}

static const Syntax *take_type(Parser *p) {
    if (accept_word(p, "OF-TYPE"))
        return take_form(p);
    const Syntax *next = p->at < p->form->count ? p->form->items[p->at] : NULL;
    bool is_simple = next && (is_named(next, "FIXNUM") || is_named(next, "FLOAT") ||
                              is_true(next) || is_nil(next));
    return is_simple ? take_form(p) : NULL;
}

Forms list_elements(Checker *c, const Syntax *form, bool *is_quoted) {
    WrittenList list = {forms_from(form, 0), true};
    if (*is_quoted ? !is_list(form) : !is_written_list(c, &form, &list))
        fail(c, form,
             "must be a quoted list or a call of LIST, since a shader has no lists while it runs. "
             "For an array, use ACROSS or DESTRUCTURING-BIND.");
    *is_quoted = list.is_quoted;
    return list.elements;
}

const Syntax *evaluable(Checker *c, const Syntax *form, bool is_quoted) {
    if (is_quoted && !is_literal(form))
        fail(c, form, "is quoted, and a shader has no lists or symbols as data. Use a keyword.");
    return form;
}

static const Syntax *element_at(Forms elements, uint32_t index) {
    return index < elements.count ? elements.items[index] : NULL;
}

// A pattern of WITH or FOR = becomes a clause for each name, in parallel. Gives the last link.
static Clause **destructure(Parser *p, Clause **link, Clause whole, bool quotes_value,
                            bool quotes_next) {
    Checker *c = p->c;
    if (!is_list(whole.name) || is_nil(whole.name)) {
        whole.value = whole.value ? evaluable(c, whole.value, quotes_value) : NULL;
        whole.next = whole.next ? evaluable(c, whole.next, quotes_next) : NULL;
        *link = arena_copy(&c->scratch, &whole, sizeof whole);
        return &(*link)->following;
    }
    Forms values = whole.value ? list_elements(c, whole.value, &quotes_value) : (Forms){0};
    Forms nexts = whole.next ? list_elements(c, whole.next, &quotes_next) : (Forms){0};
    uint32_t count = whole.name->count;
    if ((values.count > count && !quotes_value) || (nexts.count > count && !quotes_next) ||
        (whole.kind == CLAUSE_ASSIGNING && values.count < count) ||
        (whole.next && nexts.count < count))
        fail(c, whole.name, "must have a name, or NIL, for each element of its list.");
    for (uint32_t i = 0; i < count; i++, whole.is_parallel = true) {
        Clause part = whole;
        part.name = whole.name->items[i];
        if (whole.type && is_list(whole.type))
            part.type = element_at(forms_from(whole.type, 0), i);
        part.value = element_at(values, i);
        part.next = element_at(nexts, i);
        link = destructure(p, link, part, quotes_value, quotes_next);
    }
    return link;
}

static void parse_for(Parser *p, Clause *clause) {
    if (accept_word(p, "=")) {
        clause->kind = CLAUSE_ASSIGNING;
        clause->value = take_form(p);
        clause->next = accept_word(p, "THEN") ? take_form(p) : NULL;
    } else if (accept_word(p, "ACROSS")) {
        clause->kind = CLAUSE_ACROSS;
        clause->value = take_form(p);
    } else if (accept_word(p, "IN")) {
        clause->kind = CLAUSE_IN;
        clause->value = take_form(p);
        if (accept_word(p, "BY"))
            fail(p->c, p->form,
                 "steps along a list BY a function, and a shader has no lists while it runs. "
                 "Nest the list, and write a pattern: FOR (a b) IN ...");
    } else if (accept_word(p, "ON") || accept_word(p, "BEING")) {
        fail(p->c, p->form,
             "goes %F a list, a hash table or a package, and a shader has none while it runs. "
             "Count, and index an array.",
             p->form->items[p->at - 1]);
    } else {
        clause->kind = CLAUSE_COUNTING;
        int directions = 0;
        while (take_bound(p, clause, &directions))
            continue;
        if (clause->bound_count == 0)
            fail(
                p->c, p->form,
                "must go on after FOR %F with FROM, TO, BELOW, DOWNTO, ABOVE, BY, =, ACROSS or IN.",
                clause->name);
        if (clause->downwards && !clause->bounds[BOUND_FROM])
            fail(p->c, p->form, "counts %F down, so it needs FROM.", clause->name);
    }
}

static bool parse_accumulation(Parser *p, Clause *clause) {
    static const struct {
        const char *word, *gerund;
        Op op;
        bool counts;
    } words[] = {{"SUM", "SUMMING", OP_ADD, false},
                 {"COUNT", "COUNTING", OP_ADD, true},
                 {"MAXIMIZE", "MAXIMIZING", OP_MAX, false},
                 {"MINIMIZE", "MINIMIZING", OP_MIN, false}};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (accept_word(p, words[i].word) || accept_word(p, words[i].gerund)) {
            clause->kind = CLAUSE_ACCUMULATE;
            clause->op = words[i].op;
            clause->counts = words[i].counts;
            clause->value = take_form(p);
            clause->name = accept_word(p, "INTO") ? take_form(p) : NULL;
            clause->type = take_type(p);
            return true;
        }
    }
    return false;
}

static _Noreturn void fail_clause(Parser *p, const Syntax *word) {
    if (is_list(word))
        fail(p->c, p->form, "has %F where a clause should start. Write DO before it.", word);
    static const char *const of_lists[] = {"COLLECT",   "COLLECTING", "APPEND",
                                           "APPENDING", "NCONC",      "NCONCING"};
    for (size_t i = 0; i < COUNT_OF(of_lists); i++)
        if (is_named(word, of_lists[i]))
            fail(p->c, p->form,
                 "would %F a list, and a shader has none. Assign the elements of an array.", word);
    fail(p->c, p->form,
         "has %F where a clause should start. Those are FOR, REPEAT, WITH, WHILE, UNTIL, ALWAYS, "
         "NEVER, THEREIS, DO, RETURN, WHEN, UNLESS, SUM, COUNT, MAXIMIZE, MINIMIZE, INITIALLY and "
         "FINALLY.",
         word);
}

static Clause *parse_selectable(Parser *p);

static Clause *parse_arm(Parser *p) {
    Clause *first = parse_selectable(p);
    first->is_it = first->kind != CLAUSE_IF && first->value && is_named(first->value, "IT");
    for (Clause *last = first; accept_word(p, "AND"); last = last->following)
        last->following = parse_selectable(p);
    return first;
}

// The clauses that may follow WHEN.
static Clause *parse_selectable(Parser *p) {
    Clause *clause = NEW(&p->c->scratch, Clause);
    if (accept_word(p, "DO") || accept_word(p, "DOING")) {
        clause->kind = CLAUSE_DO;
        clause->forms = take_compound_forms(p);
    } else if (accept_word(p, "RETURN")) {
        clause->kind = CLAUSE_RETURN;
        clause->value = take_form(p);
    } else if (accept_word(p, "WHEN") || accept_word(p, "IF") || accept_word(p, "UNLESS")) {
        if (++p->depth > LIMIT_CONTROL_DEPTH)
            fail(p->c, p->form, "is past the limit of %d branches inside each other.",
                 LIMIT_CONTROL_DEPTH);
        clause->kind = CLAUSE_IF;
        clause->negated = is_named(p->form->items[p->at - 1], "UNLESS");
        clause->value = take_form(p);
        clause->then = parse_arm(p);
        clause->otherwise = accept_word(p, "ELSE") ? parse_arm(p) : NULL;
        accept_word(p, "END");
        p->depth--;
    } else if (!parse_accumulation(p, clause)) {
        fail_clause(p, take_form(p));
    }
    return clause;
}

static Clause *parse_variables(Parser *p, bool is_with) {
    Clause *first = NULL, **link = &first;
    do {
        Clause clause = {.kind = CLAUSE_WITH, .is_parallel = first != NULL, .name = take_form(p)};
        clause.type = take_type(p);
        if (is_with)
            clause.value = accept_word(p, "=") ? take_form(p) : NULL;
        else
            parse_for(p, &clause);
        if (is_with || clause.kind == CLAUSE_ASSIGNING) {
            link = destructure(p, link, clause, false, false);
        } else {
            *link = arena_copy(&p->c->scratch, &clause, sizeof clause);
            link = &(*link)->following;
        }
    } while (accept_word(p, "AND"));
    return first;
}

// A clause, and any that AND joins to it.
static Clause *parse_clause(Parser *p) {
    Clause clause = {0};
    if (accept_word(p, "FOR") || accept_word(p, "AS"))
        return parse_variables(p, false);
    if (accept_word(p, "WITH"))
        return parse_variables(p, true);
    if (accept_word(p, "ALWAYS") || accept_word(p, "NEVER")) {
        clause.kind = CLAUSE_ALWAYS;
        clause.negated = is_named(p->form->items[p->at - 1], "NEVER");
        clause.value = take_form(p);
    } else if (accept_word(p, "THEREIS")) {
        clause.kind = CLAUSE_THEREIS;
        clause.value = take_form(p);
    } else if (accept_word(p, "INITIALLY")) {
        clause.kind = CLAUSE_INITIALLY;
        clause.forms = take_compound_forms(p);
    } else if (accept_word(p, "REPEAT")) {
        clause.kind = CLAUSE_REPEAT;
        clause.value = take_form(p);
    } else if (accept_word(p, "WHILE") || accept_word(p, "UNTIL")) {
        clause.kind = CLAUSE_WHILE;
        clause.negated = is_named(p->form->items[p->at - 1], "UNTIL");
        clause.value = take_form(p);
    } else if (accept_word(p, "FINALLY")) {
        clause.kind = CLAUSE_FINALLY;
        clause.forms = take_compound_forms(p);
    } else {
        return parse_selectable(p);
    }
    return arena_copy(&p->c->scratch, &clause, sizeof clause);
}

// REPEAT counts whole rounds wherever it is written, so it goes before what runs in each.
static void add_repeat(Clause **link, Clause *clause) {
    while (*link && !runs_each_round(*link))
        link = &(*link)->following;
    clause->following = *link;
    *link = clause;
}

LoopClauses parse_loop(Checker *c, const Syntax *form) {
    Parser parser = {.c = c, .form = form, .at = 1};
    LoopClauses clauses = {0};
    spend(c, form->count + (uint64_t)form->count * form->count / LOOKS_A_STEP / 8);
    const Syntax *name = accept_word(&parser, "NAMED") ? take_form(&parser) : NULL;
    if (name && !is_nil(name))
        clauses.name = is_symbol(name) ? name->symbol : expect_variable_name(c, name);
    for (Clause **last = &clauses.first; parser.at < form->count;) {
        Clause *clause = parse_clause(&parser);
        if (clause->kind == CLAUSE_REPEAT)
            add_repeat(&clauses.first, clause);
        else
            *last = clause;
        while (*last)
            last = &(*last)->following;
    }
    return clauses;
}
