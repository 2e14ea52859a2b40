// Clauses that AND joins see each other's variables only as they were before. A list is known when
// compiling, so IN goes across an array of its elements, or one for each name in a pattern.
#include "frontend/check/loop_variables.h"

#include "frontend/check/bindings.h"
#include "frontend/check/control.h"
#include "frontend/check/conversions.h"
#include "frontend/check/copies.h"
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/lambda_lists.h"
#include "frontend/check/numbers.h"
#include "frontend/check/types.h"

static bool is_among(const Syntax *form, const char *const *names) {
    while (*names && !is_named(form, *names))
        names++;
    return *names;
}

const Type *loop_type(Checker *c, const Syntax *form) {
    static const char *const floats[] = {"FLOAT",        "SINGLE-FLOAT", "SHORT-FLOAT",
                                         "DOUBLE-FLOAT", "LONG-FLOAT",   NULL};
    static const char *const others[] = {"FIXNUM", "INTEGER", "SIGNED-BYTE", "UNSIGNED-BYTE",
                                         "BIT",    "MOD",     "RATIONAL",    "REAL",
                                         "NUMBER", NULL};
    const Syntax *head = form ? parameter_name(form) : NULL;
    if (!head || !is_symbol(head))
        return NULL;
    if (!head->symbol->is_lisp)
        return check_type(c, form);
    if (is_among(head, floats))
        return type_scalar(CLSL_FLOAT);
    return is_among(head, others) ? type_scalar(CLSL_INT) : NULL;
}

// Lisp's own types allow more than one of a shader's, so only the latter are insisted on.
static Instr *as_declared(Checker *c, const Clause *clause, Instr *value) {
    const Type *type = loop_type(c, clause->type);
    if (!type || (parameter_name(clause->type)->symbol->is_lisp && !converts_to(value->type, type)))
        return value;
    bool is_wider = parameter_name(clause->type)->symbol->is_lisp && is_integer(type);
    return is_wider ? value : coerce(c, value, type, clause->name, "the declared type");
}

static Binding *bind_unless_nil(Checker *c, const Syntax *name, Instr *value) {
    if (!is_nil(name))
        return bind_value(c, name, value);
    Binding *binding = NEW(&c->scratch, Binding);
    binding->variable = declare(&c->ir, "IGNORED", value);
    binding->variable->is_hidden = true;
    return binding;
}

// BOUND is the scope with the group's variables so far, which is not yet the one in force.
static Binding *bind_in_group(Checker *c, const Binding **bound, const Syntax *name, Instr *value) {
    const Binding *outer = c->environment.variables;
    c->environment.variables = *bound;
    Binding *binding = bind_unless_nil(c, name, value);
    *bound = c->environment.variables;
    c->environment.variables = outer;
    return binding;
}

static Instr *check_scalar(Checker *c, const Syntax *form) {
    Instr *value = check_value(c, form);
    if (value->type->kind == TYPE_ANY)
        return zero(&c->ir, type_scalar(CLSL_INT));
    if (value->type->kind != TYPE_SCALAR || value->type->scalar == CLSL_BOOL)
        fail(c, form, "is %A, and LOOP counts with single numbers.", value->type);
    return as_counter(c, value);
}

static void prepare_counting(Checker *c, const Binding **bound, Clause *clause) {
    const Type *integer = type_scalar(CLSL_INT);
    Instr *bounds[BOUND_COUNT] = {zero(&c->ir, integer), NULL, constant(&c->ir, integer, 1)};
    for (uint32_t i = 0; i < clause->bound_count; i++)
        bounds[clause->written[i]] = check_scalar(c, clause->bounds[clause->written[i]]);
    const Syntax *from = clause->bounds[BOUND_FROM];
    if (from && from->kind == SYNTAX_INTEGER && from->integer > INT32_MAX)
        fail(c, from, "is too large for an :INT, and LOOP counts with those. Use DO.");
    double stride;
    if (evaluate_scalar(bounds[BOUND_BY], 0, &stride) && stride <= 0)
        fail(c, clause->bounds[BOUND_BY],
             "follows BY, so it must be above zero. To count down, use DOWNTO or ABOVE.");
    clsl_scalar scalar = common_type(c, bounds[BOUND_FROM]->type, bounds[BOUND_BY]->type)->scalar;
    if (loop_type(c, clause->type) == type_scalar(CLSL_FLOAT))
        scalar = CLSL_FLOAT;
    clause->limit = bounds[BOUND_TO];
    clause->stride = convert(&c->ir, bounds[BOUND_BY], scalar);
    Binding *binding =
        bind_in_group(c, bound, clause->name, convert(&c->ir, bounds[BOUND_FROM], scalar));
    binding->literal = NULL;
    clause->counter = binding->variable;
}

static void prepare_hidden_counter(Builder *ir, Clause *clause, Instr *limit) {
    clause->limit = limit;
    clause->stride = constant(ir, type_scalar(CLSL_INT), 1);
    clause->exclusive = true;
    clause->counter = declare(ir, NULL, zero(ir, type_scalar(CLSL_INT)));
}

static void add_column(Checker *c, const Binding **bound, Clause *clause, const Syntax *name,
                       Place array) {
    Binding *element = bind_in_group(c, bound, name, zero(&c->ir, array.type->element));
    element->literal = NULL;
    element->start = NULL;
    element->is_copy = !name->is_hidden;
    PUSH(&c->scratch, clause->columns, (Column){element, array});
}

static void prepare_across(Checker *c, const Binding **bound, Clause *clause) {
    if (clause->value->kind == SYNTAX_VECTOR && clause->value->count == 0) {
        prepare_hidden_counter(&c->ir, clause, zero(&c->ir, type_scalar(CLSL_INT)));
        return;
    }
    Place array = check_place(c, clause->value);
    if (!c->ir.reachable)
        return;
    if (array.type->kind != TYPE_ARRAY)
        fail(c, clause->value, "is %A, and ACROSS takes an array.", array.type);
    if (!array.binding)
        array = place_of_variable(c, declare(&c->ir, NULL, array.value));
    prepare_hidden_counter(&c->ir, clause, length_of(c, &array));
    add_column(c, bound, clause, clause->name, array);
}

// The values that one name of a pattern takes.
typedef struct Cells {
    const Syntax *name;
    LIST(Instr *) values;
} Cells;

typedef struct Table {
    LIST(Cells) columns;
    uint32_t next;
} Table;

static void add_row(Checker *c, Table *table, const Syntax *pattern, const Syntax *form,
                    bool is_quoted) {
    if (is_nil(pattern)) {
        if (form && !is_quoted)
            check_form(c, form, WANT_NONE);
    } else if (is_list(pattern)) {
        Forms elements = form ? list_elements(c, form, &is_quoted) : (Forms){0};
        for (uint32_t i = 0; i < pattern->count; i++)
            add_row(c, table, pattern->items[i], i < elements.count ? elements.items[i] : NULL,
                    is_quoted);
        for (uint32_t i = pattern->count; i < elements.count && !is_quoted; i++)
            check_form(c, elements.items[i], WANT_NONE);
    } else {
        Instr *value = form ? check_value(c, evaluable(c, form, is_quoted))
                            : zero(&c->ir, type_scalar(CLSL_BOOL));
        if (table->next == table->columns.count)
            PUSH(&c->scratch, table->columns, (Cells){.name = pattern});
        Cells *column = &table->columns.items[table->next++];
        PUSH(&c->scratch, column->values, value);
    }
}

static void prepare_in(Checker *c, const Binding **bound, Clause *clause) {
    bool is_quoted = false;
    Forms rows = list_elements(c, clause->value, &is_quoted);
    Table table = {0};
    for (uint32_t i = 0; i < rows.count; i++, table.next = 0)
        add_row(c, &table, clause->name, rows.items[i], is_quoted);
    if (!c->ir.reachable)
        return;
    prepare_hidden_counter(&c->ir, clause, constant(&c->ir, type_scalar(CLSL_INT), rows.count));
    for (uint32_t i = 0; i < table.columns.count; i++) {
        Cells *cells = &table.columns.items[i];
        Call call = {.form = clause->value, .arguments = cells->values.items, .count = rows.count};
        Variable *array = declare(&c->ir, NULL, check_array_constructor(c, &call).items[0]);
        add_column(c, bound, clause, cells->name, place_of_variable(c, array));
    }
}

static void prepare_with(Checker *c, const Binding **bound, const Clause *clause) {
    const Type *type = clause->value ? NULL : loop_type(c, clause->type);
    Instr *value = clause->value ? as_declared(c, clause, check_value(c, clause->value))
                                 : zero(&c->ir, type ? type : type_scalar(CLSL_BOOL));
    if (!is_nil(clause->name))
        bind_in_group(c, bound, clause->name, value);
}

void bind_group(Checker *c, Clause *first) {
    const Binding *bound = c->environment.variables;
    const Clause *end = end_of_group(first);
    for (Clause *clause = first; clause != end && c->ir.reachable; clause = clause->following) {
        if (clause->kind == CLAUSE_WITH)
            prepare_with(c, &bound, clause);
        else if (clause->kind == CLAUSE_COUNTING)
            prepare_counting(c, &bound, clause);
        else if (clause->kind == CLAUSE_REPEAT)
            prepare_hidden_counter(&c->ir, clause, check_scalar(c, clause->value));
        else if (clause->kind == CLAUSE_ACROSS)
            prepare_across(c, &bound, clause);
        else if (clause->kind == CLAUSE_IN)
            prepare_in(c, &bound, clause);
    }
    c->environment.variables = bound;
}

// FOR name = value: the variable's type is known only once the loop has begun.
static void declare_assigned(Checker *c, Stepping *stepping, Clause *clause) {
    Instr *value = clause->pending;
    if (value->type->kind != TYPE_KEYWORD)
        expect_holdable(c, clause->value, value->type);
    Instr **link = c->ir.link;
    c->ir.link = stepping->declarations;
    Binding *binding =
        bind_unless_nil(c, clause->name, is_constant(value) ? value : zero(&c->ir, value->type));
    if (!is_constant(value))
        binding->literal = NULL;
    binding->is_copy = is_copied(value);
    stepping->declarations = c->ir.link;
    c->ir.link = link;
    clause->binding = binding;
}

static void test_counter(Checker *c, const Stepping *stepping, const Clause *clause) {
    static const Op finished[2][2] = {{OP_GREATER, OP_GREATER_EQUAL}, {OP_LESS, OP_LESS_EQUAL}};
    // With no elements there is no type for the variable, so the body cannot be checked.
    bool is_empty = clause->value && clause->kind != CLAUSE_REPEAT && is_constant(clause->limit) &&
                    clause->limit->bits == 0;
    if (is_empty)
        exit_to(&c->ir, stepping->done);
    else if (clause->limit)
        exit_if(&c->ir,
                compare(c, finished[clause->downwards][clause->exclusive],
                        load(&c->ir, clause->counter), clause->limit),
                stepping->done);
}

static void take_elements(Checker *c, const Clause *clause) {
    for (uint32_t i = 0; i < clause->columns.count; i++) {
        const Column *column = &clause->columns.items[i];
        Place element = element_of(c, &column->array, load(&c->ir, clause->counter));
        assign(c, column->binding, read_place(c, &element), clause->value);
    }
}

void test_driver(Checker *c, const Stepping *stepping, const Clause *clause) {
    if (!clause->counter)
        return;
    test_counter(c, stepping, clause);
    take_elements(c, clause);
}

// A counter would wrap before it passed a limit at the very end of the integers, so there it stops
// without taking the last step.
static void stop_before_wrapping(Builder *ir, const Stepping *stepping, const Clause *clause) {
    if (!clause->limit || !is_integer_constant(clause->limit) ||
        !is_integer_constant(clause->stride))
        return;
    int64_t sign = clause->downwards ? -1 : 1;
    int64_t last = integer_of(clause->limit) - sign * clause->exclusive;
    int64_t safe = (clause->downwards ? INT32_MIN : INT32_MAX) - sign * integer_of(clause->stride);
    if (sign * last > sign * safe)
        exit_if(ir,
                binary(ir, clause->downwards ? OP_LESS : OP_GREATER, load(ir, clause->counter),
                       number(ir, clause->stride->type, (double)safe)),
                stepping->done);
}

static void step_counter(Builder *ir, const Stepping *stepping, const Clause *clause) {
    stop_before_wrapping(ir, stepping, clause);
    Op op = clause->downwards ? OP_SUBTRACT : OP_ADD;
    store(ir, clause->counter, binary(ir, op, load(ir, clause->counter), clause->stride));
}

static void assign_pending(Checker *c, Stepping *stepping, Clause *clause, const Syntax *form) {
    if (is_nil(clause->name) || !c->ir.reachable)
        return;
    if (!clause->binding)
        declare_assigned(c, stepping, clause);
    assign(c, clause->binding, clause->pending, form);
}

static void advance(Checker *c, Stepping *stepping, Clause *first, bool is_step) {
    const Clause *end = end_of_group(first);
    for (const Clause *clause = first; clause != end; clause = clause->following) {
        if (has_hidden_counter(clause) && is_step)
            step_counter(&c->ir, stepping, clause);
        if (has_hidden_counter(clause) && !stepping->tests_at_top)
            test_counter(c, stepping, clause);
    }
    for (Clause *clause = first; clause != end; clause = clause->following) {
        const Syntax *form = is_step && clause->next ? clause->next : clause->value;
        if (clause->kind == CLAUSE_ASSIGNING)
            clause->pending = as_declared(c, clause, check_value(c, form));
    }
    for (Clause *clause = first; clause != end; clause = clause->following) {
        if (clause->kind == CLAUSE_ASSIGNING)
            assign_pending(c, stepping, clause,
                           is_step && clause->next ? clause->next : clause->value);
        else if (clause->kind == CLAUSE_COUNTING && is_step)
            step_counter(&c->ir, stepping, clause);
        else if (!stepping->tests_at_top)
            take_elements(c, clause);
    }
    for (const Clause *clause = first; clause != end; clause = clause->following)
        if (clause->kind == CLAUSE_COUNTING && !stepping->tests_at_top)
            test_counter(c, stepping, clause);
}

void start_group(Checker *c, Stepping *stepping, Clause *first) {
    advance(c, stepping, first, false);
}

void step_group(Checker *c, Stepping *stepping, Clause *first) {
    advance(c, stepping, first, true);
}
