// Evaluates the rules in ir/operations.def, whose language ir/operations.h describes, into IR. Zero
// tangents are null here, so that their terms are never written. A part of a rule that has no
// tangent in it is written once, for all directions.
#include "ir/walk.h"
#include "passes/derivatives/editor.h"

#include <assert.h>
#include <stdlib.h>

enum { MOST_OPERANDS = 4, LETTERS = 'z' - 'a' + 1 };

typedef struct Term {
    Instr *value;
    bool is_per_direction;
} Term;

typedef struct Written {
    Instr *value;
    const char *end;
} Written;

typedef struct Evaluator {
    Editor *e;
    Builder *ir;
    Instr *instr;
    uint32_t direction;
    const char *rule, *at;
    Written *written; // by position in the rule
    Term letters[LETTERS];
} Evaluator;

// Operations

static void widen(Builder *ir, Instr **values, uint32_t count) {
    uint32_t width = 1;
    for (uint32_t i = 0; i < count; i++)
        width = values[i]->type->count > width ? values[i]->type->count : width;
    for (uint32_t i = 0; i < count; i++)
        values[i] = splat(ir, values[i], width);
}

static Instr *sum(Builder *ir, Op op, Instr *left, Instr *right) {
    if (!left || !right)
        return left ? left : right && op == OP_SUBTRACT ? unary(ir, OP_NEGATE, right) : right;
    Instr *parts[4] = {left, right};
    if (left->type->kind != TYPE_MATRIX) {
        widen(ir, parts, 2);
        return binary(ir, op, parts[0], parts[1]);
    }
    for (uint32_t i = 0; i < left->type->count; i++) {
        Instr *column = extract(ir, left, i);
        parts[i] = binary(ir, op, column, extract(ir, right, i));
    }
    return construct(ir, left->type, parts, left->type->count);
}

static Instr *selection(Builder *ir, Instr **in) {
    if (!in[1] && !in[2])
        return NULL;
    in[1] = in[1] ? in[1] : zero(ir, in[2]->type);
    in[2] = in[2] ? in[2] : zero(ir, in[1]->type);
    bool has_one_test = in[0]->type->kind == TYPE_SCALAR;
    widen(ir, in + has_one_test, 3 - has_one_test);
    return choose(ir, in[0], in[1], in[2]);
}

// Unlike a formula with the inverse, this holds for a singular matrix.
static Instr *by_each_column(Builder *ir, Instr *matrix, Instr *change) {
    Instr *columns[4], *total = NULL;
    uint32_t count = matrix->type->count;
    for (uint32_t i = 0; i < count; i++)
        columns[i] = extract(ir, matrix, i);
    for (uint32_t i = 0; i < count; i++) {
        Instr *column = columns[i];
        columns[i] = extract(ir, change, i);
        Instr *term = unary(ir, OP_DETERMINANT, construct(ir, matrix->type, columns, count));
        total = sum(ir, OP_ADD, total, term);
        columns[i] = column;
    }
    return total;
}

static Instr *again(const Evaluator *v, Instr **in, uint32_t count) {
    return v->instr->kind == INSTR_CALL ? emit_call(v->ir, v->instr->callee, in, count)
                                        : operate(v->ir, v->instr->op, v->instr->type, in, count);
}

static bool is_word(const char *text, const char *word) {
    size_t length = strcspn(text, " )");
    return length == strlen(word) && memcmp(text, word, length) == 0;
}

static Op operation_at(const char *text) {
    Op op = OP_NONE + 1;
    while (op < OP_COUNT && !is_word(text, operations[op].name))
        op++;
    assert(op < OP_COUNT);
    return op;
}

static Instr *operation(const Evaluator *v, Op op, Instr **in, uint32_t count) {
    if (op == OP_MATRIX_PRODUCT)
        return operate(v->ir, op, v->instr->type, in, count);
    widen(v->ir, in, count);
    if (op == OP_DOT && in[0]->type->kind == TYPE_SCALAR)
        op = OP_MULTIPLY;
    Instr *result = count == 1 ? unary(v->ir, op, in[0]) : in[0];
    for (uint32_t i = 1; i < count; i++)
        result = binary(v->ir, op, result, in[i]);
    return result;
}

static Instr *apply(const Evaluator *v, const char *head, Instr **in, uint32_t count) {
    if (is_word(head, "if"))
        return in[0] ? in[1] : in[2];
    if (is_word(head, "select"))
        return selection(v->ir, in);
    if (is_word(head, "+") || is_word(head, "-")) {
        for (uint32_t i = 1; i < count; i++)
            in[0] = sum(v->ir, *head == '+' ? OP_ADD : OP_SUBTRACT, in[0], in[i]);
        return in[0];
    }
    for (uint32_t i = 0; i < count; i++)
        if (!in[i])
            return NULL;
    assert(count > 0);
    if (is_word(head, "again"))
        return again(v, in, count);
    return is_word(head, "by-each-column") ? by_each_column(v->ir, in[0], in[count - 1])
                                           : operation(v, operation_at(head), in, count);
}

// Terms

static const char *take_word(Evaluator *v) {
    const char *word = v->at + strspn(v->at, " ");
    v->at = word + strcspn(word, " )");
    return word;
}

// The C library reads decimal points as the locale has them, so a rule has only integers and
// ratios.
static Instr *ratio_at(Builder *ir, const char *text) {
    char *end;
    double value = (double)strtol(text, &end, 10);
    return number(ir, type_scalar(CLSL_FLOAT),
                  *end == '/' ? value / (double)strtol(end + 1, NULL, 10) : value);
}

static Term evaluate_atom(Evaluator *v) {
    const char *word = take_word(v);
    if (word[0] == 'd') {
        Tangents tangents = tangents_of(v->e, v->instr->operands[word[1] - 'a']);
        return (Term){tangents ? tangents[v->direction] : NULL, true};
    }
    return word[0] >= 'a' ? v->letters[word[0] - 'a'] : (Term){.value = ratio_at(v->ir, word)};
}

static Term evaluate(Evaluator *v);

static Term evaluate_list(Evaluator *v) {
    const char *head = take_word(v);
    Term result = {0};
    if (is_word(head, "let")) {
        Term *letter = &v->letters[*take_word(v) - 'a'];
        *letter = evaluate(v);
        result = evaluate(v);
        result.is_per_direction |= letter->is_per_direction;
        return result;
    }
    Instr *operands[MOST_OPERANDS] = {0};
    uint32_t count = 0;
    while (*v->at != ')' && count < MOST_OPERANDS) {
        Term term = evaluate(v);
        operands[count++] = term.value;
        result.is_per_direction |= term.is_per_direction;
    }
    result.value = apply(v, head, operands, count);
    return result;
}

static Term evaluate(Evaluator *v) {
    v->at += strspn(v->at, " ");
    if (*v->at != '(')
        return evaluate_atom(v);
    Written *written = &v->written[v->at - v->rule];
    if (written->end) {
        v->at = written->end;
        return (Term){.value = written->value};
    }
    v->at++;
    Term term = evaluate_list(v);
    v->at++;
    if (!term.is_per_direction)
        *written = (Written){term.value, v->at};
    return term;
}

Tangents apply_rule(Editor *e, Instr *instr, const char *rule) {
    Arena scratch = {0};
    Evaluator v = {e, &e->ir, instr, .rule = rule,
                   .written = NEW_ARRAY(&scratch, Written, strlen(rule))};
    for (uint32_t i = 0; i < instr->operand_count; i++)
        v.letters[i].value = instr->operands[i];
    v.letters['r' - 'a'].value = instr;
    Tangents tangents = new_tangents(e);
    for (; v.direction < e->perturbation->directions; v.direction++) {
        v.at = rule;
        tangents[v.direction] = evaluate(&v).value;
    }
    arena_free(&scratch);
    return tangents[0] ? tangents : NULL;
}

// Scalings

static bool is_finite_constant(const Instr *value) {
    double number;
    for (uint32_t i = 0; i < value->type->count; i++)
        if (!evaluate_scalar(value, i, &number))
            return false;
    return true;
}

// It must be the last step: the derivative of this test and product would be wrong at zero.
void lower_scalings(Differentiator *d, Function *function) {
    Editor *e = start_editor(d, function, NULL);
    Builder *ir = &e->ir;
    for (Walk walk = walk_region(&function->body, &e->scratch); walk_on(&walk);) {
        Instr *instr = walk.instr;
        if (instr->op != OP_SCALE)
            continue;
        Instr *change = instr->operands[0], *slope = instr->operands[1];
        if (is_finite_constant(slope)) {
            instr->op = OP_MULTIPLY;
            continue;
        }
        move_before(ir, walk.link);
        Instr *product = binary(ir, OP_MULTIPLY, change, slope), *none = zero(ir, change->type);
        replace(e, instr, choose(ir, binary(ir, OP_EQUAL, change, none), none, product));
    }
    finish_editor(e);
}
