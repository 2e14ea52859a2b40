// Where the arms of a branch, or the exits of a block, come together with their values.
#include "frontend/check/joins.h"

#include "frontend/check/builtins.h"
#include "frontend/check/conversions.h"
#include "frontend/check/enums.h"
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/places.h"

Join begin_join(Checker *c, const Syntax *form, Want want) {
    return (Join){.form = form, .want = want, .before = c->ir.link};
}

void arrive_dead(Checker *c, Join *join, Values values, bool is_dead) {
    if (c->ir.reachable)
        PUSH(&c->scratch, join->arrivals, (Arrival){c->ir.link, values, c->ir.site, is_dead});
}

void arrive(Checker *c, Join *join, Values values) {
    arrive_dead(c, join, values, false);
}

// A lone (discard) stands for as many values as the other arms have.
static bool is_wild(const Values *values) {
    return values->count == 1 && values->items[0]->type->kind == TYPE_ANY;
}

// Named outputs may come in any order, so bring the pair named by KEYWORD to position AT.
static void align_keyword(Values *values, uint32_t at, const Type *keyword) {
    for (uint32_t i = at + 2; i + 1 < values->count && values->items[at]->type != keyword; i += 2) {
        for (uint32_t k = 0; values->items[i]->type == keyword && k < 2; k++) {
            Instr *displaced = values->items[at + 1 - k];
            values->items[at + 1 - k] = values->items[i + 1 - k];
            values->items[i + 1 - k] = displaced;
        }
    }
}

bool is_nil_value(const Instr *value) {
    return value->type == type_scalar(CLSL_BOOL) && is_constant(value) && !value->bits;
}

static const char *missing_value_advice(const Syntax *form) {
    switch (head_builtin(form)) {
    case BUILTIN_COND:
    case BUILTIN_CASE: return "with a last clause that starts with T";
    case BUILTIN_DOTIMES: return "with a result form after the count";
    case BUILTIN_DO:
    case BUILTIN_DO_STAR: return "with a result form after the test";
    case BUILTIN_LOOP: return "with FINALLY (RETURN value)";
    default: return "as an IF with both arms does";
    }
}

static const char *disagreement(Checker *c, const Join *join, const Instr *one,
                                const Instr *other) {
    if (is_nil_value(one) || is_nil_value(other))
        return phrase(c,
                      "gives %A on one path and NIL on another, and its value is used. "
                      "Give every path a value, %s.",
                      is_nil_value(one) ? other->type : one->type,
                      missing_value_advice(join->form));
    if (is_keyword_or_enum(one->type) && is_keyword_or_enum(other->type))
        return phrase(c, "gives %A on one path and %A on another. %s", one->type, other->type,
                      enum_advice(c, one->type, other->type));
    if (one->type == other->type)
        return phrase(c,
                      "chooses %A while the shader runs, which a GPU cannot do. "
                      "Use it inside each branch instead%s.",
                      one->type, type_is_opaque(one->type) ? ", or index an array of them" : "");
    return phrase(
        c,
        "gives %A on one path and %A on another, and its value is used. Make them the same type.",
        one->type, other->type);
}

// Widens *AGREED to take in the value of one more arrival; or says why it cannot.
static const char *widen(Checker *c, const Join *join, Instr **agreed, Instr *value) {
    if (value->type->kind == TYPE_VECTOR)
        *agreed = as_vector_if_constant(c, *agreed);
    if ((*agreed)->type->kind == TYPE_VECTOR)
        value = as_vector_if_constant(c, value);
    const Type *type = common_type(c, (*agreed)->type, value->type);
    bool is_static =
        type && !is_holdable(type) && type->kind != TYPE_KEYWORD && type->kind != TYPE_ANY;
    if (!type || is_static)
        return disagreement(c, join, *agreed, value);
    if (type != (*agreed)->type)
        *agreed = type == value->type ? value : zero(&c->ir, type);
    return NULL;
}

static void take_in(Checker *c, const Join *join, Values *agreed, Values *values) {
    agreed->incidental |= values->incidental;
    agreed->is_complete &= values->is_complete;
    agreed->is_ragged |= values->is_ragged || values->count != agreed->count;
    if (values->count < agreed->count) {
        agreed->count = values->count;
        agreed->no_value = values->no_value;
        agreed->culprit = values->culprit;
    }
    for (uint32_t i = 0; i < agreed->count; i++) {
        if (agreed->items[i]->type->kind == TYPE_KEYWORD)
            align_keyword(values, i, agreed->items[i]->type);
        const char *why = widen(c, join, &agreed->items[i], values->items[i]);
        if (why && join->want != WANT_AGREED && (i == 0 || !agreed->incidental))
            fail(c, join->form, "%s", why);
        if (why) {
            agreed->count = i;
            agreed->no_value = why;
            agreed->culprit = join->form;
        }
    }
}

static bool goes_with(Checker *c, const Join *join, const Values *live, const Values *dead) {
    uint32_t count = join->want == WANT_ONE && live->count ? 1 : live->count;
    for (uint32_t i = 0; i < count && i < dead->count; i++) {
        bool are_names = live->items[i]->type->kind == TYPE_KEYWORD && i > 0;
        if (are_names)
            return dead->count == live->count;
        if (!common_type(c, live->items[i]->type, dead->items[i]->type))
            return i > 0 && (live->incidental || dead->incidental);
    }
    return dead->count >= count || (dead->count && live->incidental);
}

// So (WHEN T 1) is 1, and not sometimes NIL.
static void excuse_dead_arrivals(Checker *c, Join *join) {
    const Values *live = NULL;
    for (uint32_t i = 0; i < join->arrivals.count && !live; i++)
        if (!join->arrivals.items[i].is_dead && !is_wild(&join->arrivals.items[i].values))
            live = &join->arrivals.items[i].values;
    for (uint32_t i = 0; live && i < join->arrivals.count; i++) {
        Arrival *arrival = &join->arrivals.items[i];
        if (arrival->is_dead && !goes_with(c, join, live, &arrival->values))
            arrival->values = any_value(c);
    }
}

Values agree(Checker *c, Join *join) {
    if (join->want == WANT_NONE)
        return (Values){0};
    excuse_dead_arrivals(c, join);
    Values agreed = any_value(c);
    for (uint32_t i = 0; i < join->arrivals.count; i++) {
        Values *values = &join->arrivals.items[i].values;
        if (is_wild(values))
            continue;
        if (!is_wild(&agreed)) {
            take_in(c, join, &agreed, values);
            continue;
        }
        agreed = *values;
        agreed.count = join->want == WANT_ONE && agreed.count > 1 ? 1 : agreed.count;
        agreed.is_complete &= agreed.count == values->count;
        agreed.items = arena_copy(&c->scratch, values->items, agreed.count * sizeof(Instr *));
    }
    return agreed;
}

Instr **settle(Checker *c, const Arrival *arrival, Values agreed) {
    c->ir.link = arrival->link;
    c->ir.site = arrival->site;
    c->ir.reachable = true;
    Instr **settled = NEW_ARRAY(&c->scratch, Instr *, agreed.count);
    for (uint32_t i = 0; i < agreed.count; i++) {
        Instr *value = arrival->values.items[is_wild(&arrival->values) ? 0 : i];
        const Type *type = agreed.items[i]->type;
        settled[i] = is_holdable(type) ? coerce(c, value, type, c->ir.site.form, "its other value")
                                       : agreed.items[i];
    }
    return settled;
}

// A variable for each value that exists while the shader runs.
static Variable **declare_carriers(Checker *c, const Join *join, Values agreed) {
    Variable **carriers = NEW_ARRAY(&c->scratch, Variable *, agreed.count);
    c->ir.link = join->before;
    for (uint32_t i = 0; i < agreed.count; i++) {
        const Type *type = agreed.items[i]->type;
        if (type->kind == TYPE_FUNCTION)
            fail(c, join->form, "%s", disagreement(c, join, agreed.items[i], agreed.items[i]));
        if (is_holdable(type))
            carriers[i] = declare_unset(&c->ir, type);
        if (element_index(agreed.items[i]) && !is_constant(element_index(agreed.items[i])))
            carriers[i] = declare_unset(&c->ir, type_scalar(CLSL_UINT));
    }
    return carriers;
}

// The construct has been closed.
Values end_join(Checker *c, Join *join) {
    c->ir.reachable = join->arrivals.count > 0;
    Values agreed = agree(c, join);
    if (!c->ir.reachable || agreed.count == 0)
        return agreed;
    Instr **after = c->ir.link;
    Site site = c->ir.site;
    Variable **carriers = declare_carriers(c, join, agreed);
    for (uint32_t i = 0; i < join->arrivals.count; i++) {
        Instr **settled = settle(c, &join->arrivals.items[i], agreed);
        for (uint32_t k = 0; k < agreed.count; k++)
            if (carriers[k])
                store(&c->ir, carriers[k],
                      element_index(settled[k]) ? element_index(settled[k]) : settled[k]);
    }
    c->ir.link = after;
    c->ir.site = site;
    for (uint32_t k = 0; k < agreed.count; k++)
        if (carriers[k] && element_index(agreed.items[k]))
            agreed.items[k] =
                reference_to_element(c, agreed.items[k]->variable, load(&c->ir, carriers[k]));
        else if (carriers[k])
            agreed.items[k] = load(&c->ir, carriers[k]);
    return agreed;
}
