// Findings in words. A report says what the operation is and why it is done together, how control
// or a value comes to differ there, link by link down to the source, and then gives its advice.
#include "analysis/uniformity/wording.h"
#include "ir/walk.h"

typedef struct Writer {
    const Finding *finding;
    Arena *arena;
    Text text;
    LIST(Related) related;
    const Variable *last_named;
} Writer;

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

// A built-in that was passed as a function has only the call that the checker made for it.
static bool was_passed(const Instr *operation) {
    const Syntax *form = operation->site.form;
    return is_list(form) && form->count > 1 && form->items[1]->kind == SYNTAX_VALUE;
}

static void write_route(Writer *w, const Route *route) {
    const Instr *operation = w->finding->operation;
    for (uint32_t i = 0; i < route->hops.count; i++) {
        const Hop *hop = &route->hops.items[i];
        say(&w->text, "%F calls %s, where ", hop->form, hop->callee);
        if (i)
            relate(w, hop->form, "This calls %s.", hop->callee);
    }
    if (was_passed(operation))
        say(&w->text, "%F calls %F, which ", written(operation), operation->site.form->items[0]);
    else if (is_generated(operation->site.form))
        say(&w->text, "%F expands to code in which %F ", written(operation), operation->site.form);
    else
        say(&w->text, "%F ", operation->site.form);
    if (route->hops.count)
        relate(w, operation->site.form, "This needs uniform control flow.");
}

static const char *what_it_does(const Finding *finding) {
    switch (finding->operation->op) {
    case OP_SAMPLE:
    case OP_TEXTURE_QUERY_LOD: return "picks a level of detail by derivatives across a 2x2 quad";
    case OP_BARRIER: return "holds each invocation until the whole workgroup has reached it";
    case OP_WORKGROUP_UNIFORM_LOAD: return "waits for the whole workgroup, as a barrier does";
    case OP_SET_TESSELLATION_LEVELS: return "sets levels that the whole patch must set alike";
    default:
        return finding->rule == RULE_SUBGROUP
                   ? "exchanges values among the invocations of a subgroup"
                   : "takes a derivative across a 2x2 quad of fragments";
    }
}

// The chain

static bool is_loop_test(const Instr *branch) {

    const Instr *body = branch->construct->body;
    bool only_leaves = body && body->kind == INSTR_EXIT && body->site.form == branch->site.form;
    return !is_clause(branch->site.form) && is_loop_form(branch->site.form) && only_leaves;
}

// The first exit inside a branch that leaves it behind, or null.
static const Instr *exit_in(const Instr *branch, Arena *scratch) {
    Walk walk = walk_region((Instr *const *)&branch, scratch);
    while (walk_on(&walk) && walk.instr->id <= branch->construct->last_id)
        if (walk.instr->kind == INSTR_RETURN ||
            (walk.instr->kind == INSTR_EXIT && walk.instr->target->id < branch->id))
            return walk.instr;
    return NULL;
}

static void write_branch(Writer *w, const Instr *branch) {
    const Syntax *form = written(branch);
    bool is_written = form == branch->site.form;
    if (is_written && is_clause(form))
        say(&w->text, "a branch of %H, whose test %F", form->parent, form->items[0]);
    else if (is_written && (is_call_of(form, "AND") || is_call_of(form, "OR")))
        say(&w->text,
            "an operand of %H that does more than compute a value, so whether it is reached", form);
    else
        say(&w->text, "a branch of %H, whose %s", form,
            is_written && is_call_of(form, "CASE") ? "key" : "test");
}

// Whether the cause is about a place beyond the loop or block that EXIT leaves.
static bool is_beyond(const Cause *cause, const Instr *exit) {
    return exit->kind == INSTR_EXIT && cause->point &&
           cause->point->id > exit->target->construct->last_id;
}

static void write_exit(Writer *w, const Cause *cause, const Instr *exit) {
    const char *who = invocation(w->finding);
    if (is_beyond(cause, exit))
        say(&w->text,
            "after %H, which has an exit to somewhere further out, and which some %ss may leave "
            "sooner",
            written(exit->target), who);
    else if (cause->kind == CAUSE_NEXT_ROUND)
        say(&w->text, "in the loop %H, which some %ss may have left in an earlier round",
            written(cause->loop), who);
    else
        say(&w->text, "after some %ss may have left", who);
    say(&w->text, ", by %F ", written(exit));
}

static void write_control(Writer *w, const Cause *cause) {
    const Instr *branch = cause->instr, *exit = exit_in(branch, w->arena);
    if (exit && is_loop_test(branch)) {
        say(&w->text,
            is_beyond(cause, exit)
                ? "after the loop %H, which has an exit to somewhere further out, "
                  "and whose number of rounds"
                : "in the loop %H, whose number of rounds",
            written(branch));
    } else {
        if (exit && cause->kind != CAUSE_BRANCH)
            write_exit(w, cause, exit);
        say(&w->text, "in ");
        write_branch(w, branch);
    }
    say(&w->text, " depends on ");
    relate(w, branch->site.form, "%ss may part ways here.",
           w->finding->stage == CLSL_STAGE_FRAGMENT ? "Fragment" : "Invocation");
}

static void write_variable(Writer *w, const Cause *cause, const Cause *next) {
    const Variable *variable = cause->instr->variable;
    bool by_control = next && is_control(next) && cause->kind == CAUSE_ASSIGNMENT;
    if (!variable->name || variable->is_hidden || (variable == w->last_named && !by_control)) {
        say(&w->text, by_control ? "a value that is chosen " : "");
        return;
    }
    w->last_named = variable;
    if (cause->kind == CAUSE_BINDING)
        say(&w->text, "%s, which comes from ", variable->name);
    else
        say(&w->text, by_control ? "%s, which %H assigns " : "%s, which %H computes from ",
            variable->name, written(cause->instr));
    relate(w, cause->instr->site.form, "%s may differ from here on.", variable->name);
}

const char *kind_of_memory(const Variable *variable) {
    switch (variable->storage) {
    case STORAGE_INPUT: return "an input";
    case STORAGE_PRIVATE: return "a shader variable";
    case STORAGE_SHARED: return "a shared variable";
    case STORAGE_IMAGE: return "a writable image";
    default: return "a writable storage buffer";
    }
}

static bool reads_memory(const Instr *source) {
    return source->kind == INSTR_LOAD || source->op == OP_IMAGE_LOAD;
}

static void name_source(Text *out, const Instr *source) {
    const Operation *row = &operations[source->op];
    if (reads_memory(source))
        say(out, "%s, %s", source->variable->name, kind_of_memory(source->variable));
    else
        say(out, "%F%s", was_passed(source) ? written(source) : source->site.form,
            source->op == OP_SAMPLE        ? ", a filtered texture read"
            : row->rule == RULE_DERIVATIVE ? ", a derivative"
            : row->rule == RULE_SUBGROUP   ? ", a subgroup's result"
            : row->effect                  ? ", an atomic's result"
                                           : "");
}

static void write_source(Writer *w, const Instr *source) {
    const char *who = invocation(w->finding);
    relate(w, source->site.form, "This may differ between %ss.", who);
    name_source(&w->text, source);
    if (reads_memory(source) && source->variable->storage == STORAGE_PRIVATE)
        say(&w->text, ". Each %s has its own, so it always counts as one that may differ.", who);
    else if (reads_memory(source) && source->variable->storage != STORAGE_INPUT)
        say(&w->text, ", which another %s may be changing.", who);
    else if (reads_memory(source) && w->finding->stage == CLSL_STAGE_FRAGMENT &&
             source->variable->interpolation == INTERPOLATION_FLAT)
        say(&w->text,
            ". Though it is flat, it counts as one that may differ: only what is the same "
            "for a whole draw is uniform.");
    else
        say(&w->text, ", which may differ from one %s to the next.", who);
}

void summarise_chain(Text *out, const Finding *finding, const Variable *own) {
    const Cause *causes = finding->causes.items, *source = &causes[finding->causes.count - 1];
    const Cause *via = causes;
    while (via < source && !is_control(via) && via->kind != CAUSE_RESULT &&
           (!via->instr->variable->name || via->instr->variable->is_hidden ||
            via->instr->variable == own))
        via++;
    say(out, "it depends on ");
    if (is_control(via))
        say(out, "the path taken at %H, and so on ", syntax_written(whole_form(via->instr)));
    else if (via->kind == CAUSE_RESULT)
        say(out, "%F, and so on ", written(via->instr));
    else if (via < source)
        say(out, "%s, and so on ", via->instr->variable->name);
    name_source(out, source->instr);
}

static void write_subject(Writer *w) {
    const Finding *finding = w->finding;
    const NonUniformUse *non_uniform = &finding->non_uniform;
    if (finding->of_operands)
        say(&w->text, finding->rule == RULE_PATCH ? "Here the levels depend on "
                      : finding->rule == RULE_BARRIER
                          ? "The place must be uniform too, but depends on "
                          : "Its last operand must be uniform too, but depends on ");
    else if (non_uniform->instr != finding->operation)
        say(&w->text, "Here %s is called ", non_uniform->instr->callee->name);
    else if (finding->calls.count)
        say(&w->text, "In %s it runs ", non_uniform->function->name);
    else
        say(&w->text, "Here it runs ");
}

static void write_chain(Writer *w) {
    const Finding *finding = w->finding;
    write_subject(w);
    for (uint32_t i = 0; i < finding->causes.count; i++) {
        const Cause *cause = &finding->causes.items[i],
                    *next = i + 1 < finding->causes.count ? cause + 1 : NULL;
        if (is_control(cause)) {
            write_control(w, cause);
        } else if (cause->kind == CAUSE_BINDING || cause->kind == CAUSE_ASSIGNMENT) {
            write_variable(w, cause, next);
        } else if (cause->kind == CAUSE_PARAMETER) {
            say(&w->text, "the parameter %s, whose argument in %F depends on ",
                cause->parameter->name, written(cause->instr));
            relate(w, cause->instr->site.form, "This passes %s a value that may differ.",
                   cause->parameter->name);
        } else if (cause->kind == CAUSE_RESULT) {
            say(&w->text,
                next && is_control(next) ? "%F, which returns " : "%F, whose result depends on ",
                written(cause->instr));
        } else {
            write_source(w, cause->instr);
        }
    }
}

void describe_finding(const Finding *finding, Diagnostics *diagnostics) {
    Writer w = {
        .finding = finding, .arena = &diagnostics->arena, .text.arena = &diagnostics->arena};
    Route route = route_of(finding, w.arena);
    write_route(&w, &route);
    say(&w.text, "%s, so it needs uniform control flow. ", what_it_does(finding));
    size_t chain_start = w.text.length;
    write_chain(&w);
    Text advice = {.arena = w.arena}, remedy = advice, closing = advice;
    if (finding->rule == RULE_DERIVATIVE)
        write_remedy(&remedy, finding, &route);
    write_advice(&advice, finding);
    write_closing(&closing, finding, &route);

    const Syntax *culprit =
        route.hops.count ? route.hops.items[0].form : finding->operation->site.form;
    Diagnostic *diagnostic = diagnose(diagnostics, finding->severity, culprit, "%s", w.text.bytes);
    diagnostic->reason = w.text.bytes + chain_start;
    diagnostic->remedy = remedy.bytes;
    diagnostic->advice = advice.bytes;
    diagnostic->closing = closing.bytes;
    diagnostic->finding = finding;
    for (uint32_t i = 0; i < w.related.count; i++)
        PUSH(w.arena, diagnostic->related, w.related.items[i]);
}
