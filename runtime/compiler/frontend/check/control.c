// Branches, sequences and blocks.
#include "frontend/check/control.h"

#include "frontend/check/bindings.h"
#include "frontend/check/builtins.h"
#include "frontend/check/conversions.h"
#include "frontend/check/enums.h"
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/identity.h"
#include "frontend/check/joins.h"
#include "frontend/check/nil_variables.h"
#include "frontend/check/shader_variables.h"
#include "frontend/check/traces.h"
#include "frontend/check/types.h"

// Starts a branch, and goes into its first arm.
static Instr *begin_branch(Checker *c, Join *join, Instr *test) {
    if (!join->before)
        join->before = c->ir.link;
    return open_construct(&c->ir, INSTR_IF, test);
}

static void go_to_other_arm(Checker *c, Instr *branch) {
    c->ir.link = &branch->construct->otherwise;
    c->ir.reachable = true;
}

static bool is_always(const Instr *test, bool truth) {
    return is_constant(test) && (test->bits != 0) == truth;
}

static Values check_two_arms(Checker *c, const Syntax *form, Forms then, Forms otherwise,
                             Want want) {
    Instr *test = check_test(c, form->items[1]);
    if (!c->ir.reachable)
        return any_value(c);
    if (test->is_decided)
        return check_forms(c, test->bits ? then : otherwise, want);
    Join join = {.form = form, .want = want};
    Instr *branch = begin_branch(c, &join, test);
    arrive_dead(c, &join, check_forms(c, then, want), is_always(test, false));
    go_to_other_arm(c, branch);
    arrive_dead(c, &join, check_forms(c, otherwise, want), is_always(test, true));
    close_construct(&c->ir, branch);
    return end_join(c, &join);
}

Values check_if(Checker *c, const Syntax *form, Want want) {
    expect_operands(c, form, 2, 3);
    return check_two_arms(c, form, (Forms){form->items + 2, 1}, forms_from(form, 3), want);
}

Values check_when(Checker *c, const Syntax *form, Want want) {
    expect_operands(c, form, 1, UINT32_MAX);
    Forms body = forms_from(form, 2), none = {0};
    return head_builtin(form) == BUILTIN_WHEN ? check_two_arms(c, form, body, none, want)
                                              : check_two_arms(c, form, none, body, want);
}

// What a CASE or ECASE chooses by.
typedef struct Key {
    Instr *value;
    bool *is_listed; // for each member of an enum
    uint32_t listed;
} Key;

static Instr *match_key(Checker *c, Key *key, const Syntax *form) {
    const Type *type = key->value->type;
    bool fits = is_integer(type)           ? form->kind == SYNTAX_INTEGER
                : is_keyword_or_enum(type) ? is_keyword(form)
                                           : is_true(form) || is_nil(form);
    if (!fits)
        fail(c, form,
             "is a key of CASE, which is not evaluated and must be %s. "
             "To compare with anything else, use COND.",
             is_integer(type)           ? "an integer"
             : is_keyword_or_enum(type) ? "a keyword"
                                        : "T or NIL");
    int32_t member = is_enum(type) ? member_position(type, form->symbol->name) : -1;
    if (member >= 0) {
        key->listed += !key->is_listed[member];
        key->is_listed[member] = true;
    }
    return are_same(c, key->value, check_value(c, form), form);
}

static Instr *match_keys(Checker *c, Key *key, const Syntax *keys) {
    Forms each = is_list(keys) ? forms_from(keys, 0) : (Forms){&keys, 1};
    Instr *matches = NULL;
    for (uint32_t i = 0; i < each.count; i++) {
        Instr *equal = match_key(c, key, each.items[i]);
        if (!matches || (matches->is_decided && !matches->bits))
            matches = equal;
        else if (!matches->is_decided)
            matches = binary(&c->ir, OP_EITHER, matches, equal);
    }
    return matches ? matches : decided(c, false);
}

// What a COND or CASE gives if none of its clauses is taken.
static Values values_of_none(Checker *c, const Syntax *form, const Key *key, Want want) {
    if (!key || head_builtin(form) != BUILTIN_ECASE)
        return nil_value(c, want);
    const Type *type = key->value->type;
    if (type->kind == TYPE_KEYWORD || key->listed < type->member_count)
        caution(c, form, "has no clause for %s, and gives zero there.",
                list_members(c, type, is_enum(type) ? key->is_listed : NULL));
    return type->kind == TYPE_KEYWORD ? one_value(c, zero(&c->ir, type_scalar(CLSL_INT)))
                                      : any_value(c);
}

static bool takes_all(Checker *c, const Syntax *form, const Syntax *clause, const Key *key) {
    if (!is_list(clause) || clause->count == 0)
        fail_usage(c, form);
    if (!key)
        return is_true(clause->items[0]);
    bool is_default = head_builtin(form) == BUILTIN_CASE &&
                      (is_true(clause->items[0]) || is_named(clause->items[0], "OTHERWISE"));
    if (is_default && clause != form->items[form->count - 1])
        fail(c, clause, "takes every key, so it must be the last clause.");
    return is_default;
}

// COND's clauses or, given a KEY, CASE's. Each lies in the second arm of the one before.
static Values check_clauses(Checker *c, const Syntax *form, Forms clauses, Key *key, Want want) {
    Join join = {.form = form, .want = want};
    Instr *outermost = NULL;
    Values last = {0};
    bool has_last = false, rest_is_dead = false;
    for (uint32_t i = 0; i < clauses.count && c->ir.reachable && !has_last; i++) {
        const Syntax *clause = clauses.items[i];
        Instr *value = takes_all(c, form, clause, key) ? NULL
                       : key                           ? match_keys(c, key, clause->items[0])
                                                       : check_value(c, clause->items[0]);
        Instr *test = value ? expect_test(c, value, clause->items[0]) : NULL;
        Forms body = forms_from(clause, value || key ? 1 : 0);
        if (!c->ir.reachable || (test && test->is_decided && !test->bits))
            continue;
        has_last = !test || test->is_decided;
        if (has_last) {
            last = key || body.count ? check_forms(c, body, want) : one_value(c, value);
            break;
        }
        Instr *branch = begin_branch(c, &join, test);
        branch->site.form = key ? form : clause;
        outermost = outermost ? outermost : branch;
        arrive_dead(c, &join,
                    key || body.count ? check_forms(c, body, want)
                                      : one_value(c, constant(&c->ir, test->type, 1)),
                    rest_is_dead || is_always(test, false));
        rest_is_dead |= is_always(test, true) ||
                        (key && key->listed && key->listed == key->value->type->member_count);
        go_to_other_arm(c, branch);
    }
    if (!has_last)
        last = c->ir.reachable ? values_of_none(c, form, key, want) : any_value(c);
    if (!outermost)
        return last;
    arrive_dead(c, &join, last, rest_is_dead);
    close_construct(&c->ir, outermost);
    return end_join(c, &join);
}

Values check_cond(Checker *c, const Syntax *form, Want want) {
    return check_clauses(c, form, forms_from(form, 1), NULL, want);
}

Values check_case(Checker *c, const Syntax *form, Want want) {
    expect_operands(c, form, 1, UINT32_MAX);
    Key key = {.value = check_value(c, form->items[1])};
    const Type *type = key.value->type;
    bool is_discrete = type->kind == TYPE_SCALAR && type->scalar != CLSL_FLOAT;
    if (c->ir.reachable && !is_discrete && type->kind != TYPE_KEYWORD)
        fail(c, form->items[1], "is %A, and CASE chooses by an integer or a keyword. Use COND.",
             type);
    key.is_listed = NEW_ARRAY(&c->scratch, bool, type->member_count);
    return check_clauses(c, form, forms_from(form, 2), &key, want);
}

static void run_unconditionally(Builder *ir, Instr *branch) {
    branch->kind = INSTR_BLOCK;
    branch->operand_count = 0;

    close_construct(ir, branch);
}

// One later operand of AND or OR, after those that gave SO_FAR. It is checked as the arm of a
// branch; if it turns out only to compute a value, the branch becomes a plain block, so that every
// fragment computes it and it may hold derivatives.
static Values check_later_operand(Checker *c, const Syntax *form, const Syntax *operand,
                                  Instr *so_far, Want want, bool *ends_it) {
    bool is_and = head_builtin(form) == BUILTIN_AND;
    Join join = {.form = form, .want = want};
    Instr *test = is_and ? so_far : unary(&c->ir, OP_NOT, so_far);
    Instr *outer = enter_later_operand(c, test), *branch = begin_branch(c, &join, test);
    uint32_t effects = c->effect_count;
    Values values = check_form(c, operand, want);
    c->is_evaluated = outer;
    bool is_reached = !is_always(test, false), is_last = operand == form->items[form->count - 1];
    if ((want == WANT_ONE || want == WANT_ALL) && (!is_last || !is_constant(test)))
        values = one_value(c, expect_test(c, first_value(c, values, operand), operand));
    *ends_it = values.count && values.items[0]->is_decided && is_always(values.items[0], !is_and);
    bool is_test = values.count && values.items[0]->type == so_far->type;
    if (c->effect_count == effects && (is_test || want == WANT_NONE)) {
        run_unconditionally(&c->ir, branch);
        Op op = is_and ? OP_BOTH : OP_EITHER;
        return want == WANT_NONE ? values
                                 : one_value(c, binary(&c->ir, op, so_far, values.items[0]));
    }
    arrive_dead(c, &join, values, !is_reached);
    go_to_other_arm(c, branch);
    arrive_dead(c, &join, one_value(c, constant(&c->ir, so_far->type, !is_and)),
                is_always(test, true));
    close_construct(&c->ir, branch);
    return end_join(c, &join);
}

// (OR WIDTH 0.1) gives an optional parameter if it was supplied.
Values check_and_or(Checker *c, const Syntax *form, Want want) {
    bool is_and = head_builtin(form) == BUILTIN_AND, has_ended = false;
    if (form->count == 1)
        return one_value(c, constant(&c->ir, type_scalar(CLSL_BOOL), is_and));
    uint32_t next = 1;
    Instr *test = NULL;
    while (!test || test->is_decided) {
        const Syntax *operand = form->items[next++];
        if (next == form->count)
            return check_form(c, operand, want);
        Instr *value = check_value(c, operand);
        test = expect_test(c, value, operand);
        if (test->is_decided && is_always(test, !is_and))
            return one_value(c, value);
    }
    Values so_far = one_value(c, test);
    for (; next < form->count && c->ir.reachable && !has_ended; next++)
        so_far = check_later_operand(c, form, form->items[next], so_far.items[0],
                                     next + 1 < form->count ? WANT_ONE : want, &has_ended);
    return so_far;
}

Values check_progn(Checker *c, const Syntax *form, Want want) {
    return check_forms(c, forms_from(form, 1), want);
}

Values check_prog1(Checker *c, const Syntax *form, Want want) {
    expect_operands(c, form, 1, UINT32_MAX);
    bool keeps_one = head_builtin(form) == BUILTIN_PROG1;
    Values first = check_form(c, form->items[1], keeps_one && want == WANT_ALL ? WANT_ONE : want);
    if (keeps_one && first.count > 1)
        first.count = 1;
    first.is_complete &= !keeps_one || first.count;
    check_forms(c, forms_from(form, 2), WANT_NONE);
    return first;
}

Values check_locally(Checker *c, const Syntax *form, Want want) {
    Environment outer = c->environment;
    Values values = check_forms(c, take_declarations(c, forms_from(form, 1), NULL), want);
    c->environment = outer;
    return values;
}

Values check_the(Checker *c, const Syntax *form, Want want) {
    expect_operands(c, form, 2, 2);
    const Syntax *spelling = form->items[1];
    const Symbol *head = is_symbol(spelling) ? spelling->symbol : head_symbol(spelling);
    if (head && head->is_lisp)
        return check_form(c, form->items[2], want);
    const Type *type = check_type(c, spelling);
    Values values = check_form(c, form->items[2], want == WANT_NONE ? WANT_ONE : want);
    Instr *value = first_value(c, values, form->items[2]);
    if (c->ir.reachable)
        values.items[0] = coerce(c, value, type, form, "the declared type");
    return values;
}

// BLOCK must last as long as the checker does, since a closure may keep it.
void begin_block(Checker *c, Block *block, const Symbol *name, const Syntax *form, Want want) {
    *block = (Block){.name = name,
                     .outer = c->environment.blocks,
                     .join = begin_join(c, form, want),
                     .dynamic = c->dynamic,
                     .depth = ++c->block_depth};
    block->construct = open_construct(&c->ir, INSTR_BLOCK, NULL);
    c->environment.blocks = block;
}

Values end_block(Checker *c, Block *block, Values last) {
    c->environment.blocks = block->outer;
    c->block_depth--;
    block->ended = true;
    // A block that nothing leaves is dissolved later, so its values need no carriers.
    bool was_left = block->join.arrivals.count > 0;
    if (was_left)
        arrive(c, &block->join, last);
    close_construct(&c->ir, block->construct);
    return was_left ? end_join(c, &block->join) : last;
}

static const Symbol *block_name(Checker *c, const Syntax *form) {
    if (!is_symbol(form->items[1]) && !is_nil(form->items[1]))
        fail_usage(c, form);
    return is_nil(form->items[1]) ? NULL : form->items[1]->symbol;
}

Values check_block(Checker *c, const Syntax *form, Want want) {
    expect_operands(c, form, 1, UINT32_MAX);
    Block *block = NEW(&c->scratch, Block);
    begin_block(c, block, block_name(c, form), form, want);
    return end_block(c, block, check_forms(c, forms_from(form, 2), want));
}

void leave_block_with(Checker *c, Block *block, Values values) {
    unwind_to(c, block->dynamic);
    arrive(c, &block->join, values);
    note_effect(c);
    if (block->depth < c->shallowest_exit)
        c->shallowest_exit = block->depth;
    if (block->construct)
        exit_to(&c->ir, block->construct);
    c->ir.reachable = false;
}

void leave_block(Checker *c, Block *block, const Syntax *value_form) {
    Want want = block->join.want;
    leave_block_with(c, block, value_form ? check_form(c, value_form, want) : nil_value(c, want));
}

Values check_return(Checker *c, const Syntax *form, Want want) {
    (void)want;
    uint32_t named = head_builtin(form) == BUILTIN_RETURN_FROM;
    expect_operands(c, form, named, named + 1);
    const Symbol *name = named ? block_name(c, form) : NULL;
    Block *block = c->environment.blocks;
    while (block && block->name != name)
        block = block->outer;
    if (!block && name)
        fail(c, form, "is not inside a block, function or shader named %s.", name->name);
    const Symbol *definition = syntax_definition(form)->anchor.symbol;
    if (!block)
        fail(c, form,
             "leaves a loop, and there is none round it. "
             "To leave the whole definition, write (RETURN-FROM %s ...).",
             definition ? definition->name : "name");
    if (block->ended)
        fail(c, form, "is in a function that is called after that block has ended.");
    leave_block(c, block, form->count > named + 1 ? form->items[named + 1] : NULL);
    return any_value(c);
}
