// Findings in words. A report says what the operation is and why it is done together, how control
// or a value comes to differ there, link by link down to the source, and what to write instead.
#include "syntax/syntax.h"
#include "uniformity/uniformity.h"

typedef struct Writer {
    const Finding *finding;
    Arena *arena;
    Text text;
    LIST(Related) related;
    const Variable *last_named;
} Writer;

static const Syntax *written(const Instr *instr) {
    return syntax_written(instr->site.form);
}

static void relate(Writer *w, const Syntax *form, const char *format, ...) {
    Text note = {.arena = w->arena};
    va_list arguments;
    va_start(arguments, format);
    say_list(&note, format, arguments);
    va_end(arguments);
    PUSH(w->arena, w->related, (Related){syntax_written(form), text_string(&note)});
}

static const char *invocation(const Finding *finding) {
    return finding->stage == CLSL_STAGE_FRAGMENT ? "fragment" : "invocation";
}

// The calls that lead to the operation

typedef struct Hop {
    const Syntax *form;
    const char *callee;
} Hop;

typedef struct Route {
    LIST(Hop) hops;
} Route;

static void add_inlined(Arena *arena, Route *route, const InlinedCall *call) {
    if (!call)
        return;
    add_inlined(arena, route, call->caller);
    PUSH(arena, route->hops, (Hop){syntax_written(call->form), call->callee});
}

static Route route_of(const Finding *finding, Arena *arena) {
    Route route = {0};
    for (uint32_t i = 0; i < finding->calls.count; i++) {
        const Instr *call = finding->calls.items[i];
        add_inlined(arena, &route, call->site.within);
        PUSH(arena, route.hops, (Hop){written(call), call->callee->name});
    }
    add_inlined(arena, &route, finding->operation->site.within);
    return route;
}

static void write_route(Writer *w, const Route *route) {
    const Instr *operation = w->finding->operation;
    for (uint32_t i = 0; i < route->hops.count; i++) {
        const Hop *hop = &route->hops.items[i];
        say(&w->text, "%F calls %s, where ", hop->form, hop->callee);
        if (i)
            relate(w, hop->form, "This calls %s.", hop->callee);
    }
    if (written(operation) != operation->site.form)
        say(&w->text, "%F leads to code in which ", written(operation));
    say(&w->text, "%F ", operation->site.form);
    if (route->hops.count)
        relate(w, operation->site.form, "This needs uniform control flow.");
}

static const char *why_together(const Finding *finding) {
    switch (finding->operation->op) {
    case OP_SAMPLE:
        return "picks a mipmap level by comparing its coordinates with those of the neighbouring "
               "fragments. "
               "All four fragments of a quad must run it together, so it needs uniform control "
               "flow.";
    case OP_TEXTURE_QUERY_LOD:
        return "finds a level of detail by comparing its coordinates with those of the "
               "neighbouring fragments. "
               "All four fragments of a quad must run it together, so it needs uniform control "
               "flow.";
    case OP_BARRIER:
        return "holds each invocation until the whole workgroup has reached it. If one never does, "
               "the rest may "
               "wait for ever, so it needs uniform control flow.";
    case OP_WORKGROUP_UNIFORM_LOAD:
        return "waits for the whole workgroup, as a barrier does, and gives all of it one value. "
               "So it needs "
               "uniform control flow, and the same place in every invocation.";
    case OP_SET_TESSELLATION_LEVELS:
        return "sets levels that the whole patch shares. Every invocation of the patch must set "
               "them, and to "
               "the same values, so it needs uniform control flow and uniform levels.";
    default:
        return finding->rule == RULE_SUBGROUP
                   ? "exchanges values among the invocations of a subgroup. Which of them take "
                     "part is unpredictable "
                     "unless all do, so it needs uniform control flow."
                   : "takes a derivative, by comparing its value with that in the neighbouring "
                     "fragments. All four "
                     "fragments of a quad must run it together, so it needs uniform control flow.";
    }
}

// The chain

// A clause of COND stands for its own test.
static bool is_clause(const Syntax *form) {
    return form->parent && head_op(form->parent) == OP_COND;
}

static bool is_loop_test(const Instr *branch) {
    Op op = head_op(branch->site.form);
    const Instr *body = branch->construct->body;
    bool only_leaves = body && body->kind == INSTR_EXIT && body->site.form == branch->site.form;
    return !is_clause(branch->site.form) && op >= OP_DOTIMES && op <= OP_LOOP && only_leaves;
}

// The first exit inside a region that leaves CONSTRUCT behind.
static const Instr *find_exit(const Instr *instr, const Instr *construct) {
    const Instr *found = NULL;
    for (; instr && !found; instr = instr->next) {
        if (instr->kind == INSTR_RETURN ||
            (instr->kind == INSTR_EXIT && instr->target->id < construct->id))
            return instr;
        if (is_construct(instr))
            found = find_exit(instr->construct->body, construct);
        if (is_construct(instr) && !found)
            found = find_exit(instr->construct->otherwise, construct);
    }
    return found;
}

static const Instr *exit_in(const Instr *branch) {
    const Instr *exit = find_exit(branch->construct->body, branch);
    return exit ? exit : find_exit(branch->construct->otherwise, branch);
}

static void write_branch(Writer *w, const Instr *branch) {
    const Syntax *form = written(branch);
    Op op = form == branch->site.form ? head_op(form) : OP_NONE;
    if (form == branch->site.form && is_clause(form))
        say(&w->text, "a branch of %H, whose test %F", form->parent, form->items[0]);
    else if (op == OP_AND || op == OP_OR)
        say(&w->text,
            "an operand of %H that does more than compute a value, and so is skipped by a test "
            "that",
            form);
    else
        say(&w->text, "a branch of %H, whose %s", form, op == OP_CASE ? "key" : "test");
}

static void write_control(Writer *w, const Step *step) {
    const Instr *branch = step->instr, *exit = exit_in(branch);
    const char *who = invocation(w->finding);
    if (is_loop_test(branch)) {
        const Instr *loop = exit->target;
        bool is_past = step->point && step->point->id > loop->construct->last_id;
        say(&w->text,
            is_past ? "after the loop %H, which has an exit to somewhere further out, and whose "
                      "number of rounds"
                    : "in the loop %H, whose number of rounds",
            written(branch));
    } else if (step->kind == STEP_BRANCH || !exit) {
        say(&w->text, "in ");
        write_branch(w, branch);
    } else {
        say(&w->text,
            step->kind == STEP_NEXT_ROUND
                ? "in a loop that some %ss may have left in an earlier round, by %F in "
                : "where some %ss may already have left, by %F in ",
            who, written(exit));
        write_branch(w, branch);
    }
    say(&w->text, " depends on ");
    relate(w, branch->site.form, "%ss may part ways here.",
           w->finding->stage == CLSL_STAGE_FRAGMENT ? "Fragment" : "Invocation");
}

static bool is_control(const Step *step) {
    return step->kind <= STEP_NEXT_ROUND;
}

static void write_variable(Writer *w, const Step *step, const Step *next) {
    const Variable *variable = step->instr->variable;
    bool by_control = next && is_control(next) && step->kind == STEP_ASSIGNMENT;
    if (!variable->name || (variable == w->last_named && !by_control)) {
        say(&w->text, by_control ? "a value that is chosen " : "");
        return;
    }
    w->last_named = variable;
    if (step->kind == STEP_BINDING)
        say(&w->text, "%s, which comes from ", variable->name);
    else
        say(&w->text, by_control ? "%s, which %H assigns " : "%s, which %H computes from ",
            variable->name, written(step->instr));
    relate(w, step->instr->site.form, "%s may differ from here on.", variable->name);
}

static void write_memory_source(Writer *w, const Variable *variable) {
    if (variable->storage == STORAGE_SHARED)
        say(&w->text, "%s, a shared variable, which another invocation may be changing.",
            variable->name);
    else if (variable->storage != STORAGE_INPUT)
        say(&w->text, "%s, a writable %s, which another %s may be changing.", variable->name,
            variable->storage == STORAGE_IMAGE ? "image" : "storage buffer",
            invocation(w->finding));
    else if (variable->interpolation == INTERPOLATION_FLAT)
        say(&w->text,
            "%s, an input. Though it is flat, clsl cannot see that neighbouring fragments agree on "
            "it.",
            variable->name);
    else
        say(&w->text, "%s, an input, which may differ from one %s to the next.", variable->name,
            invocation(w->finding));
}

static void write_source(Writer *w, const Instr *source) {
    const Operation *row = &operations[source->op];
    relate(w, source->site.form, "This may differ between %ss.", invocation(w->finding));
    if (source->kind == INSTR_LOAD || source->op == OP_IMAGE_LOAD) {
        write_memory_source(w, source->variable);
        return;
    }
    const char *what = source->op == OP_SAMPLE        ? "a filtered texture read, "
                       : row->rule == RULE_DERIVATIVE ? "a derivative, "
                       : row->rule == RULE_SUBGROUP   ? "a subgroup's result, "
                       : row->effect                  ? "what an atomic found, "
                                                      : "";
    say(&w->text, "%F, %swhich may differ from one %s to the next.", source->site.form, what,
        invocation(w->finding));
}

static void write_chain(Writer *w) {
    const Finding *finding = w->finding;
    say(&w->text, !finding->of_operands         ? "Here it runs "
                  : finding->rule == RULE_PATCH ? "Here the levels depend on "
                  : finding->rule == RULE_BARRIER
                      ? "Here the place depends on "
                      : "Its last operand must be uniform too, but depends on ");
    for (uint32_t i = 0; i < finding->steps.count; i++) {
        const Step *step = &finding->steps.items[i],
                   *next = i + 1 < finding->steps.count ? step + 1 : NULL;
        if (is_control(step)) {
            write_control(w, step);
        } else if (step->kind == STEP_BINDING || step->kind == STEP_ASSIGNMENT) {
            write_variable(w, step, next);
        } else if (step->kind == STEP_PARAMETER) {
            say(&w->text, "the parameter %s, which %F gives a value from ", step->parameter->name,
                written(step->instr));
            relate(w, step->instr->site.form, "This passes %s a value that may differ.",
                   step->parameter->name);
        } else if (step->kind == STEP_RESULT) {
            say(&w->text,
                next && is_control(next) ? "%F, which returns " : "%F, whose result comes from ",
                written(step->instr));
        } else {
            write_source(w, step->instr);
        }
    }
}

// The advice

static bool is_in_loop(const Finding *finding) {
    const Step *first = &finding->steps.items[0];
    if (!is_control(first))
        return false;
    const Instr *exit = exit_in(first->instr);
    return first->kind == STEP_NEXT_ROUND ||
           (first->kind == STEP_AFTER_EXIT && exit && exit->kind == INSTR_EXIT &&
            exit->target->kind == INSTR_LOOP);
}

static const char *safe_place(const Finding *finding) {
    if (is_in_loop(finding))
        return "before the loop";
    return finding->steps.items[0].kind == STEP_AFTER_EXIT ? "before that exit"
                                                           : "before the branch";
}

static void advise_on_derivative(Writer *w) {
    const Finding *finding = w->finding;
    const Instr *operation = finding->operation;
    const Syntax *form = operation->site.form;
    bool has_gradients = operation->op == OP_SAMPLE && !texture_operand(operation, TEXTURE_BIAS);
    if (has_gradients && is_in_loop(finding))
        say(&w->text, "Take the gradients of the first coordinates before the loop and pass them, "
                      "or give a :LEVEL:");
    else if (has_gradients)
        say(&w->text,
            "Read the texture %s. Or give the read a :LEVEL, or gradients that were taken there:",
            safe_place(finding));
    else
        say(&w->text, "Compute it %s, where every fragment does, and use the result inside:",
            safe_place(finding));
    if (has_gradients)
        say(&w->text,
            "\n    (LET ((DX (DFDX %F)) (DY (DFDY %F)))\n      ... (SAMPLE %F %F :DDX DX :DDY DY) "
            "...)",
            form->items[2], form->items[2], form->items[1], form->items[2]);
    else
        say(&w->text, "\n    (LET ((RESULT %F))\n      ...)", form);
}

static void advise_on_barrier(Writer *w) {
    const Finding *finding = w->finding;
    const Instr *source = finding->steps.items[finding->steps.count - 1].instr;
    if (finding->of_operands)
        say(&w->text, "Index it by constants, uniforms or (WORKGROUP-ID).");
    else if (is_in_loop(finding))
        say(&w->text, "Let every invocation run the same number of rounds, and put only the work "
                      "under the test:\n"
                      "    (DOTIMES (I UNIFORM-COUNT) (WHEN test work) (BARRIER))");
    else
        say(&w->text, "Move it to where every invocation passes, and put only the work under the "
                      "test:\n    (WHEN test work) (BARRIER)");
    if (source->kind == INSTR_LOAD && source->variable->storage == STORAGE_SHARED)
        say(&w->text, "\nIf all should see the same %s, read it with WORKGROUP-UNIFORM-LOAD.",
            source->variable->name);
    say(&w->text, "\nNo declaration relaxes this.");
}

static void advise_on_declaration(Writer *w, const Route *route) {
    const Finding *finding = w->finding;
    bool is_subgroup = finding->rule == RULE_SUBGROUP;
    const char *declaration = is_subgroup ? "SUBGROUP-UNIFORMITY" : "DERIVATIVE-UNIFORMITY";
    if (finding->severity != SEVERITY_ERROR) {
        say(&w->text,
            "\nA %s declaration lets this through. The result is undefined wherever a %s does "
            "split.",
            declaration, is_subgroup ? "subgroup" : "quad");
        return;
    }
    say(&w->text, "\nIf you know that a %s never splits here, say so round the operation itself",
        is_subgroup ? "subgroup" : "quad");
    if (route->hops.count)
        say(&w->text, ", in %s, since a declaration does not reach into calls",
            route->hops.items[route->hops.count - 1].callee);
    say(&w->text, "; :OFF is silent:\n    (LOCALLY (DECLARE (%s :WARNING)) ...)", declaration);
}

static void write_advice(Writer *w, const Route *route) {
    const Finding *finding = w->finding;
    if (finding->rule == RULE_DERIVATIVE)
        advise_on_derivative(w);
    else if (finding->rule == RULE_BARRIER)
        advise_on_barrier(w);
    else if (finding->rule == RULE_SUBGROUP)
        say(&w->text,
            finding->of_operands ? "Compute that operand from constants and uniforms, or use "
                                   "SUBGROUP-SHUFFLE, which takes any."
                                 : "Run it %s, and let those who should not count give a neutral "
                                   "value, as in (SUBGROUP-ADD (IF test value 0)).",
            safe_place(finding));
    else
        say(&w->text,
            "%s from what the whole patch agrees on: uniforms, (PRIMITIVE-ID), and inputs at a "
            "constant index, "
            "as in (AREF input 0). No declaration relaxes this.",
            finding->of_operands
                ? "Compute the levels"
                : "Set the levels outside any test that may differ, and compute them");
    if (finding->rule == RULE_DERIVATIVE || finding->rule == RULE_SUBGROUP)
        advise_on_declaration(w, route);
}

void describe_finding(const Finding *finding, Diagnostics *diagnostics) {
    Writer w = {
        .finding = finding, .arena = &diagnostics->arena, .text.arena = &diagnostics->arena};
    Route route = route_of(finding, w.arena);
    write_route(&w, &route);
    say(&w.text, "%s\n", why_together(finding));
    size_t chain_start = w.text.length;
    write_chain(&w);
    const char *reason = arena_string(w.arena, w.text.bytes + chain_start);
    say(&w.text, "\n");
    write_advice(&w, &route);

    const Syntax *culprit =
        route.hops.count ? route.hops.items[0].form : finding->operation->site.form;
    Diagnostic *diagnostic = diagnose(diagnostics, finding->severity, culprit, "%s", w.text.bytes);
    diagnostic->reason = reason;
    diagnostic->finding = finding;
    for (uint32_t i = 0; i < w.related.count; i++)
        PUSH(w.arena, diagnostic->related, w.related.items[i]);
}
