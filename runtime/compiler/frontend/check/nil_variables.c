// A variable that starts as NIL is a :bool until it is first assigned, when it takes that value's
// type. No type holds both NIL and a number, so no path may then read it before it is assigned.
#include "frontend/check/nil_variables.h"

#include "frontend/check/bindings.h"
#include "frontend/check/conversions.h"
#include "frontend/check/enums.h"
#include "frontend/check/errors.h"
#include "frontend/check/names.h"
#include "frontend/check/steps.h"

struct Start {
    Instr *declaration; // if it starts as NIL
    bool is_assigned;   // by the forms so far
    bool is_decided, truth, was_read;
    uint32_t loop_depth;
};

Instr *decided(Checker *c, bool truth) {
    Instr *test = constant(&c->ir, type_scalar(CLSL_BOOL), truth);
    test->is_decided = true;
    if (!c->first_decided)
        c->first_decided = c->binding_count + 1;
    return test;
}

static Start *start_of(Checker *c, Binding *binding) {
    if (!binding->start) {
        binding->start = NEW(&c->scratch, Start);
        binding->start->loop_depth = c->loop_depth;
    }
    return binding->start;
}

static void retype(Checker *c, const Binding *binding, const Type *type) {
    if (type == binding->variable->type)
        return;
    binding->variable->type = type;
    binding->start->declaration->operands[0] = zero(&c->ir, type);
    PUSH(&c->scratch, c->retyped, binding->start->declaration);
}

void note_nil_start(Checker *c, Binding *binding, Instr *declaration) {
    Start *start = start_of(c, binding);
    start->declaration = declaration;
    start->is_assigned = hint_for(c, binding) != NULL;
    if (start->is_assigned)
        retype(c, binding, hint_for(c, binding));
}

void note_decided(Checker *c, Binding *binding, bool truth) {
    Start *start = start_of(c, binding);
    start->is_decided = !hint_for(c, binding);
    start->truth = truth;
}

void note_optional(Checker *c, Binding *binding, bool is_given) {
    if (is_given)
        start_of(c, binding)->is_assigned = true;
    else
        note_decided(c, binding, false);
}

Instr *decided_value(Checker *c, const Binding *binding) {
    if (!binding->start || !binding->start->is_decided)
        return NULL;
    binding->start->was_read = true;
    return decided(c, binding->start->truth);
}

bool may_have_been_nil(Checker *c, const Syntax *form) {
    const Binding *binding = is_symbol(form) ? find_binding(c, form->symbol) : NULL;
    return binding && binding->start;
}

void prepare_assignment(Checker *c, const Binding *binding, const Instr *value) {
    Start *start = binding->start;
    const Type *type = value->type;
    if (type->kind == TYPE_KEYWORD && !is_enum(binding->variable->type))
        type = expect_enum(c, type, c->ir.site.form);
    bool is_first = start->declaration && !start->is_assigned && is_holdable(type);
    const Type *own = is_first ? type : binding->variable->type;
    // In the loop's next round, the read would see this value.
    if (start->is_decided && start->was_read && c->loop_depth > start->loop_depth)
        check_again_with(c, binding, own);
    if (is_first)
        retype(c, binding, type);
    else if (start->declaration && !converts_to(type, own) && converts_to(own, type))
        check_again_with(c, binding, type);
    start->is_assigned = true;
    start->is_decided = false;
}

typedef struct Flow {
    Checker *c;
    const Variable *variable;
    bool *is_nil_on_exit; // by Instr.id, of loops and blocks
} Flow;

// Whether the variable may be NIL at the region's end. A later round of a loop starts with it no
// less assigned than the first did, so one walk is enough.
static bool follow_region(const Flow *flow, const Instr *instr, bool is_nil) {
    for (; instr && is_nil; instr = instr->next) {
        spend(flow->c, 1);
        if (is_construct(instr)) {
            bool after_body = follow_region(flow, instr->construct->body, true);
            if (instr->kind == INSTR_IF)
                is_nil = follow_region(flow, instr->construct->otherwise, true) || after_body;
            else
                is_nil =
                    flow->is_nil_on_exit[instr->id] || (after_body && instr->kind != INSTR_LOOP);
        } else if (is_jump(instr)) {
            if (instr->kind == INSTR_EXIT)
                flow->is_nil_on_exit[instr->target->id] = true;
            is_nil = false;
        } else if (has_place(instr) && instr->variable == flow->variable) {
            if (instr->kind != INSTR_STORE || instr->path_length)
                fail(flow->c, instr->site.form,
                     "is reached on a path where %s is still NIL, and elsewhere it is %A. A "
                     "variable cannot be "
                     "one or the other while the shader runs. Assign it on every path, or start it "
                     "as %A and keep a second variable that says whether it has been set.",
                     flow->variable->name, flow->variable->type, flow->variable->type);
            is_nil = false;
        }
    }
    return is_nil;
}

void expect_assigned_before_reads(Checker *c) {
    uint32_t count = c->checked->function.instr_count;
    bool *is_nil_on_exit = c->retyped.count ? NEW_ARRAY(&c->scratch, bool, count) : NULL;
    for (uint32_t i = 0; i < c->retyped.count; i++) {
        const Instr *declaration = c->retyped.items[i];
        spend(c, count / LOOKS_A_STEP);
        memset(is_nil_on_exit, 0, count * sizeof *is_nil_on_exit);
        follow_region(&(Flow){c, declaration->variable, is_nil_on_exit}, declaration->next, true);
    }
}

const char *nil_operand_advice(Checker *c, const Syntax *form) {
    for (uint32_t i = 1; is_list(form) && i < form->count; i++) {
        const Syntax *operand = form->items[i];
        const Binding *binding = is_symbol(operand) ? find_binding(c, operand->symbol) : NULL;
        if (binding && binding->start && binding->start->declaration &&
            !binding->start->is_assigned)
            return phrase(
                c,
                " %F is still NIL here, and no type holds both NIL and a number. Start it "
                "as a number, and keep a second variable that says whether it has been set.",
                operand);
    }
    return "";
}
