// LOOP. The extended form becomes
//
//     variables
//     block done { initially; first values and tests; loop { main clauses; next values and tests }
//     } finally
//
// except that a loop with one counter tests it at the top, as a loop in any other language does.
#include "frontend/check/bindings.h"
#include "frontend/check/control.h"
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/loop_variables.h"
#include "frontend/check/numbers.h"
#include "frontend/check/places.h"
#include "frontend/check/signatures.h"

typedef struct Accumulator {
    const Symbol *name; // null for the loop's own value
    Binding *binding;
    Variable *has_value; // for MAXIMIZE and MINIMIZE
} Accumulator;

typedef struct Extended {
    const Syntax *form;
    Block *block;
    Stepping stepping;
    LIST(Accumulator) accumulators;
} Extended;

static Accumulator *find_accumulator(Extended *loop, const Clause *clause) {
    for (uint32_t i = 0; i < loop->accumulators.count; i++)
        if (loop->accumulators.items[i].name == (clause->name ? clause->name->symbol : NULL))
            return &loop->accumulators.items[i];
    return NULL;
}

// An accumulator starts as an :int, and a hint widens it to what is accumulated.
static void prepare_accumulators(Checker *c, Extended *loop, const Clause *clause) {
    for (; clause; clause = clause->following) {
        prepare_accumulators(c, loop, clause->then);
        prepare_accumulators(c, loop, clause->otherwise);
        if (clause->kind != CLAUSE_ACCUMULATE)
            continue;
        const Symbol *name = clause->name ? expect_variable_name(c, clause->name) : NULL;
        if (!find_accumulator(loop, clause)) {
            const Binding *outer = c->environment.variables;
            Binding *binding = bind_name(c, name);
            const Type *type =
                hint_for(c, binding) ? hint_for(c, binding) : loop_type(c, clause->type);
            type = type ? type : type_scalar(CLSL_INT);
            binding->variable = declare(&c->ir, name ? name->name : "TOTAL", zero(&c->ir, type));
            c->environment.variables = name ? binding : outer;
            PUSH(&c->scratch, loop->accumulators, (Accumulator){name, binding, NULL});
        }
        Accumulator *accumulator = find_accumulator(loop, clause);
        if ((clause->op == OP_MIN || clause->op == OP_MAX) && !accumulator->has_value)
            accumulator->has_value = declare(&c->ir, NULL, zero(&c->ir, type_scalar(CLSL_BOOL)));
    }
}

// A test is a :bool, so IT is what its arm was chosen by.
static Instr *check_operand(Checker *c, const Clause *clause) {
    return clause->is_it ? constant(&c->ir, type_scalar(CLSL_BOOL), 1)
                         : check_value(c, clause->value);
}

static void accumulate(Checker *c, Extended *loop, const Clause *clause) {
    const Accumulator *accumulator = find_accumulator(loop, clause);
    Variable *total = accumulator->binding->variable;
    Instr *value = check_operand(c, clause);
    if (clause->counts)
        value = one_if(&c->ir, expect_test(c, value, clause->value), type_scalar(CLSL_INT));
    if (!c->ir.reachable)
        return;
    Instr *next = arithmetic(c, clause->op, load(&c->ir, total), value);
    if (next->type != total->type) {
        give_hint(c, accumulator->binding, next->type);
        return;
    }
    if (clause->op == OP_MIN || clause->op == OP_MAX) {
        Instr *first = as_operand(c, value, next->type);
        next = choose(&c->ir, load(&c->ir, accumulator->has_value), next, first);
        store(&c->ir, accumulator->has_value, constant(&c->ir, type_scalar(CLSL_BOOL), 1));
    }
    store(&c->ir, total, next);
}

static void check_main_clauses(Checker *c, Extended *loop, Clause *clause);

static void check_conditional(Checker *c, Extended *loop, const Clause *clause) {
    Instr *test = check_test(c, clause->value);
    if (test->is_decided)
        check_main_clauses(c, loop,
                           test->bits != clause->negated ? clause->then : clause->otherwise);
    if (!c->ir.reachable || test->is_decided)
        return;
    Instr *branch = open_construct(&c->ir, INSTR_IF, test);
    check_main_clauses(c, loop, clause->negated ? clause->otherwise : clause->then);
    bool goes_on = c->ir.reachable;
    c->ir.link = &branch->construct->otherwise;
    c->ir.reachable = true;
    check_main_clauses(c, loop, clause->negated ? clause->then : clause->otherwise);
    c->ir.reachable |= goes_on;
    close_construct(&c->ir, branch);
}

// ALWAYS, NEVER and THEREIS leave without running FINALLY.
static void check_early_answer(Checker *c, const Extended *loop, const Clause *clause) {
    Instr *test = check_test(c, clause->value);
    if (!c->ir.reachable)
        return;
    bool answer = clause->kind == CLAUSE_THEREIS;
    Instr *branch = open_construct(&c->ir, INSTR_IF,
                                   answer || clause->negated ? test : unary(&c->ir, OP_NOT, test));
    leave_block_with(c, loop->block, one_value(c, constant(&c->ir, test->type, answer)));
    close_construct(&c->ir, branch);
    c->ir.reachable = true;
}

static bool only_assigns(const Clause *first) {
    for (const Clause *clause = first; clause != end_of_group(first); clause = clause->following)
        if (clause->kind != CLAUSE_ASSIGNING || clause->next)
            return false;
    return true;
}

static void check_main_clauses(Checker *c, Extended *loop, Clause *clause) {
    for (; clause && c->ir.reachable; clause = end_of_group(clause)) {
        if (clause->kind == CLAUSE_WHILE) {
            Instr *test = check_test(c, clause->value);
            exit_if(&c->ir, clause->negated ? test : unary(&c->ir, OP_NOT, test),
                    loop->stepping.done);
        } else if (clause->kind == CLAUSE_ALWAYS || clause->kind == CLAUSE_THEREIS) {
            check_early_answer(c, loop, clause);
        } else if (clause->kind == CLAUSE_RETURN && clause->is_it) {
            leave_block_with(c, loop->block, one_value(c, check_operand(c, clause)));
        } else if (clause->kind == CLAUSE_DO) {
            check_forms(c, clause->forms, WANT_NONE);
        } else if (clause->kind == CLAUSE_RETURN) {
            leave_block(c, loop->block, clause->value);
        } else if (clause->kind == CLAUSE_IF) {
            check_conditional(c, loop, clause);
        } else if (clause->kind == CLAUSE_ACCUMULATE) {
            accumulate(c, loop, clause);
        } else if (only_assigns(clause)) {
            start_group(c, &loop->stepping, clause);
        } else if (is_driver(clause)) {
            fail(c, loop->form,
                 "has a FOR after clauses that run in each round. Move it before them.");
        }
    }
}

// The drivers that are stepped between rounds end at the first main clause. Those at their end that
// only assign do the same in every round, so they count as main clauses too.
static Clause *end_of_drivers(Clause *first, uint32_t *count) {
    Clause *end = first;
    for (uint32_t seen = 0; first && !runs_each_round(first); first = end_of_group(first)) {
        seen += is_driver(first) ? 1 + (end_of_group(first) != first->following) : 0;
        if (is_driver(first) && !only_assigns(first)) {
            end = end_of_group(first);
            *count = seen;
        }
    }
    return end;
}

// Lisp would go on across the old array, and yet would see changes to its elements.
static void expect_arrays_to_stay(Checker *c, const Clause *clause, const Instr *rounds) {
    for (; clause; clause = clause->following)
        if (clause->kind == CLAUSE_ACROSS && clause->columns.count &&
            replaces_root(c, &clause->columns.items->array, &rounds->construct->body))
            fail(
                c, clause->value,
                "is replaced while LOOP goes across it. Bind a copy with LET, and go across that.");
}

static void check_rounds(Checker *c, Extended *loop, Clause *first) {
    Stepping *stepping = &loop->stepping;
    uint32_t driver_count = 0;
    Clause *main = end_of_drivers(first, &driver_count);
    stepping->tests_at_top = driver_count == 1;
    for (Clause *group = first; group != main && c->ir.reachable; group = end_of_group(group))
        start_group(c, stepping, group);
    uint32_t exits_before = stepping->done->construct->exit_count;
    Loop rounds = begin_loop(c);
    for (Clause *clause = first; clause != main && stepping->tests_at_top;
         clause = clause->following)
        test_driver(c, stepping, clause);
    check_main_clauses(c, loop, main);
    for (Clause *group = first; group != main && c->ir.reachable; group = end_of_group(group))
        step_group(c, stepping, group);
    expect_arrays_to_stay(c, first, rounds.construct);
    if (stepping->done->construct->exit_count > exits_before && c->shallowest_exit > c->block_depth)
        c->shallowest_exit = c->block_depth;
    end_loop(c, rounds, loop->form);
}

static void check_clauses_of_kind(Checker *c, const Clause *clause, ClauseKind kind) {
    for (; clause; clause = clause->following)
        if (clause->kind == kind)
            check_forms(c, clause->forms, WANT_NONE);
}

static void check_until_finished(Checker *c, Extended *loop, Clause *first) {
    loop->stepping.declarations = c->ir.link;
    Instr *done = loop->stepping.done = open_construct(&c->ir, INSTR_BLOCK, NULL);
    Block *outer = c->environment.rounds, *rounds = NEW(&c->scratch, Block);
    *rounds = (Block){.construct = done, .dynamic = c->dynamic, .depth = loop->block->depth};
    c->environment.rounds = rounds;
    check_clauses_of_kind(c, first, CLAUSE_INITIALLY);
    check_rounds(c, loop, first);
    c->environment.rounds = outer;
    rounds->ended = true;
    close_construct(&c->ir, done);
    c->ir.reachable = done->construct->exit_count > 0;
}

static Values check_result(Checker *c, Extended *loop, const Clause *clause, Want want) {
    const Accumulator *own = find_accumulator(loop, &(Clause){0});
    while (clause && clause->kind != CLAUSE_ALWAYS && clause->kind != CLAUSE_THEREIS)
        clause = clause->following;
    if (own && clause)
        fail(c, loop->form,
             "has two results: a total, and whether %F holds. Accumulate INTO a name.",
             clause->value);
    if (clause)
        return one_value(c,
                         constant(&c->ir, type_scalar(CLSL_BOOL), clause->kind == CLAUSE_ALWAYS));
    return own ? one_value(c, load(&c->ir, own->binding->variable)) : nil_value(c, want);
}

static Values check_extended_loop(Checker *c, const Syntax *form, Want want) {
    LoopClauses clauses = parse_loop(c, form);
    Environment outer = c->environment;
    Extended loop = {.form = form, .block = NEW(&c->scratch, Block)};
    begin_block(c, loop.block, clauses.name, form, want);
    for (Clause *group = clauses.first; group && c->ir.reachable; group = end_of_group(group))
        bind_group(c, group);
    prepare_accumulators(c, &loop, clauses.first);
    if (c->ir.reachable)
        check_until_finished(c, &loop, clauses.first);
    check_clauses_of_kind(c, clauses.first, CLAUSE_FINALLY);
    Values values = end_block(c, loop.block, check_result(c, &loop, clauses.first, want));
    c->environment = outer;
    return values;
}

Values check_loop_finish(Checker *c, const Syntax *form, Want want) {
    (void)want;
    expect_operands(c, form, 0, 0);
    Block *rounds = c->environment.rounds;
    if (!rounds || rounds->ended) {
        c->added_count++;
        fail(c, form,
             "is not inside a LOOP that has clauses. To leave any other loop, use RETURN.");
    }
    leave_block(c, rounds, NULL);
    return any_value(c);
}

Values check_loop(Checker *c, const Syntax *form, Want want) {
    for (uint32_t i = 1; i < form->count; i++)
        if (!is_list(form->items[i]))
            return check_extended_loop(c, form, want);
    Block *block = NEW(&c->scratch, Block);
    begin_block(c, block, NULL, form, want);
    Loop loop = begin_loop(c);
    check_forms(c, forms_from(form, 1), WANT_NONE);
    end_loop(c, loop, form);
    return end_block(c, block, any_value(c));
}
