// What to write instead. A repair is shown in place of the advice, so the advice on a derivative
// mostly says what keeps it from moving. Code in it has the user's forms in upper case, and blanks
// to fill in in lower case.
#include "analysis/effects.h"
#include "analysis/uniformity/wording.h"
#include "ir/walk.h"

// What ties an operation in non-uniform control flow to where it is

// The code that the operation would have to be moved past.
typedef struct Stretch {
    const NonUniformUse *non_uniform;
    const Instr **by_id;
    uint32_t first_id;     // of the anchor's form, its test included
    uint32_t last_id;      // the operation's, or the last in a loop round it
    const Instr *loop;     // the outermost such
    bool *needs_value;     // by Instr.id
    bool *needs_variable;  // by Variable.id
    const Variable *bound; // one that it needs, and that is bound in the stretch
} Stretch;

static void gather(Stretch *s, Arena *scratch) {
    const NonUniformUse *use = s->non_uniform;
    Walk walk = walk_region(&use->function->body, scratch);
    while (walk_on(&walk) && walk.instr->id <= s->last_id) {
        const Instr *instr = s->by_id[walk.instr->id] = walk.instr;
        if (instr->kind == INSTR_LOOP && !s->loop && instr->id >= use->anchor->id &&
            use->instr->id <= instr->construct->last_id) {
            s->loop = instr;
            s->last_id = instr->construct->last_id;
        }
    }
}

static bool assigns_needed(const Stretch *s, const Instr *instr) {
    return is_assignment(instr) && is_local(instr->variable) &&
           s->needs_variable[instr->variable->id];
}

// Whether the operation needs INSTR, given what it needs of those after it.
static bool take_if_needed(const Stretch *s, const Instr *instr) {
    if (!s->needs_value[instr->id] && !assigns_needed(s, instr) &&
        !(instr->kind == INSTR_DECLARE && s->needs_variable[instr->variable->id]))
        return false;
    for (uint32_t i = 0; i < instr->operand_count; i++)
        if (!is_constant(instr->operands[i]))
            s->needs_value[instr->operands[i]->id] = true;
    if (is_read(instr) && is_local(instr->variable))
        s->needs_variable[instr->variable->id] = true;
    return true;
}

static bool is_tie(const Instr *instr) {
    return is_assignment(instr) ? instr->variable->name != NULL : is_observable(instr);
}

static bool is_part_of(const Syntax *form, const Syntax *whole) {
    while (form && form != whole)
        form = form->parent;
    return form != NULL;
}

static void find_first(Stretch *s) {
    const Syntax *form = whole_form(s->non_uniform->anchor);
    s->first_id = s->non_uniform->anchor->id;
    while (s->first_id && is_part_of(s->by_id[s->first_id - 1]->site.form, form))
        s->first_id--;
}

// An assignment or an effect in the stretch that the operation depends on, or null.
static const Instr *find_tie(Stretch *s) {
    const Instr *operation = s->non_uniform->instr;
    s->needs_value[operation->id] = true;
    for (uint32_t id = operation->id + 1; id-- > s->first_id;) {
        const Instr *instr = s->by_id[id];
        if (!take_if_needed(s, instr))
            continue;
        if (is_tie(instr))
            return instr;
        if (instr->kind == INSTR_DECLARE && instr->variable->name && !instr->variable->is_hidden &&
            !s->bound)
            s->bound = instr->variable;
    }
    for (uint32_t id = operation->id; id <= s->last_id; id++)
        if (assigns_needed(s, s->by_id[id]) && is_tie(s->by_id[id]))
            return s->by_id[id];
    return NULL;
}

typedef struct Obstacle {
    const Instr *tie;
    bool is_carried; // it is an assignment in the loop that the operation must leave
    const Variable *bound;
} Obstacle;

static Obstacle find_obstacle(const NonUniformUse *non_uniform) {
    const Function *function = non_uniform->function;
    Arena arena = {0};
    Stretch s = {.non_uniform = non_uniform,
                 .by_id = NEW_ARRAY(&arena, const Instr *, function->instr_count),
                 .last_id = non_uniform->instr->id,
                 .needs_value = NEW_ARRAY(&arena, bool, function->instr_count),
                 .needs_variable = NEW_ARRAY(&arena, bool, function->locals.count)};
    gather(&s, &arena);
    find_first(&s);
    const Instr *tie = find_tie(&s);
    arena_free(&arena);
    return (Obstacle){tie, tie && is_assignment(tie) && s.loop && tie->id > s.loop->id, s.bound};
}

// Derivatives

static bool is_past(const Instr *instr, const Instr *construct) {
    return instr->id > construct->construct->last_id;
}

// Where every invocation still runs. It is named unless the chain has just done so.
static const char *safe_place(Arena *arena, const Finding *finding) {
    const Instr *anchor = finding->non_uniform.anchor;
    const Cause *first = finding->causes.items;
    bool was_named = is_control(first) &&
                     (whole_form(first->instr) == whole_form(anchor) || first->loop == anchor);
    bool is_exit = anchor->kind != INSTR_LOOP && is_past(finding->non_uniform.instr, anchor);
    Text text = {.arena = arena};
    say(&text, anchor->kind == INSTR_LOOP ? "before the loop"
               : !is_exit                 ? "before the branch"
               : was_named                ? "before that exit"
                                          : "before the exit in");
    if (!was_named)
        say(&text, " %H", syntax_written(whole_form(anchor)));
    return text.bytes;
}

static bool is_in_parting_loop(const NonUniformUse *non_uniform) {
    return non_uniform->anchor->kind == INSTR_LOOP &&
           !is_past(non_uniform->instr, non_uniform->anchor);
}

static void advise_on_derivative(Text *out, const Finding *finding) {
    Obstacle obstacle = find_obstacle(&finding->non_uniform);
    const Instr *tie = obstacle.tie;
    if (!tie)
        say(out, "Or compute it%s%s %s, where every fragment does.", obstacle.bound ? " and " : "",
            obstacle.bound ? obstacle.bound->name : "", safe_place(out->arena, finding));
    else if (obstacle.is_carried && tie->variable->is_hidden)
        say(out, "It cannot move out of the loop, since it takes another element in each round.");
    else if (obstacle.is_carried)
        say(out, "It cannot move out of the loop, where %s changes.", tie->variable->name);
    else if (tie == finding->non_uniform.instr)
        say(out, "The call cannot move, since %s has effects.", tie->callee->name);
    else if (is_assignment(tie))
        say(out, "It cannot move %s, since it uses %s, which %H assigns on the way.",
            safe_place(out->arena, finding), tie->variable->name, written(tie));
    else
        say(out, "It cannot move %s, since it uses %F, which has an effect.",
            safe_place(out->arena, finding), written(tie));
}

// The other rules

static void advise_on_barrier(Text *out, const Finding *finding) {
    const Instr *source = finding->causes.items[finding->causes.count - 1].instr;
    const NonUniformUse *non_uniform = &finding->non_uniform;
    if (finding->of_operands)
        say(out, "Index it by constants, uniforms or (WORKGROUP-ID).");
    else if (is_in_parting_loop(non_uniform))
        say(out,
            "Let every invocation run the same number of rounds, and put only the work under "
            "the test:\n    (DOTIMES (i uniform-count) (WHEN test work) %F)",
            written(non_uniform->instr));
    else
        say(out, "%s, and put only the work under the test:\n    (WHEN test work) %F",
            is_past(non_uniform->instr, non_uniform->anchor)
                ? "Let no invocation leave early"
                : "Move it to where every invocation passes",
            written(non_uniform->instr));
    if (source->kind == INSTR_LOAD && source->variable->storage == STORAGE_SHARED)
        say(out, "\nIf all should see the same %s, read it with WORKGROUP-UNIFORM-LOAD.",
            source->variable->name);
}

static void advise_on_subgroup(Text *out, const Finding *finding) {
    if (finding->of_operands)
        say(out, "Compute that operand from constants and uniforms, or use SUBGROUP-SHUFFLE, which "
                 "takes any.");
    else
        say(out,
            "Run it %s, and let those who should not count give a neutral value, as in "
            "(SUBGROUP-ADD (IF test value 0)).",
            safe_place(out->arena, finding));
}

void write_advice(Text *out, const Finding *finding) {
    if (finding->rule == RULE_DERIVATIVE)
        advise_on_derivative(out, finding);
    else if (finding->rule == RULE_BARRIER)
        advise_on_barrier(out, finding);
    else if (finding->rule == RULE_SUBGROUP)
        advise_on_subgroup(out, finding);
    else
        say(out,
            "%s from what the whole patch agrees on: uniforms, (PRIMITIVE-ID), and inputs at a "
            "constant index, as in (AREF input 0).",
            finding->of_operands
                ? "Compute the levels"
                : "Set the levels outside any test that may differ, and compute them");
}

// Declarations

static const Syntax *specifier_in(const Syntax *body, const char *name) {
    for (uint32_t i = 0; is_list(body) && i < body->count; i++) {
        const Syntax *item = body->items[i];
        for (uint32_t k = 1; is_call_of(item, "DECLARE") && k < item->count; k++)
            if (is_call_of(item->items[k], name) && item->items[k]->count == 2)
                return item->items[k];
    }
    return NULL;
}

// The declaration of that name which is innermost round FORM, if it relaxes anything.
static const Syntax *relaxation_round(const Syntax *form, const char *name) {
    const Syntax *specifier = NULL;
    for (; form && !specifier; form = form->parent)
        specifier = specifier_in(form, name);
    return specifier && !is_named(specifier->items[1], "ERROR") ? specifier : NULL;
}

static const Syntax *declaration_on(const Route *route, const char *name) {
    const Syntax *specifier = NULL;
    for (uint32_t i = route->hops.count; i-- > 0 && !specifier;)
        specifier = relaxation_round(route->hops.items[i].form, name);
    return specifier;
}

static const char *definition_name(const Syntax *form) {
    return syntax_definition(form)->anchor.symbol->name;
}

void write_remedy(Text *out, const Finding *finding, const Route *route) {
    const Syntax *chosen = relaxation_round(written(finding->operation), "DERIVATIVES");
    chosen = chosen ? chosen : declaration_on(route, "DERIVATIVES");
    if (chosen && is_named(chosen->items[1], "HARDWARE"))
        say(out, "(DERIVATIVES :ANALYTIC) in place of %F in %s allows it anywhere.", chosen,
            definition_name(chosen));
    else
        say(out, "(DECLARE (DERIVATIVES :ANALYTIC)) at the start of %s allows it anywhere.",
            definition_name(finding->shader));
    if (finding->operation->op == OP_SAMPLE)
        say(out, " So does a :LEVEL, or a :DDX and a :DDY%s.",
            texture_operand(finding->operation, TEXTURE_BIAS) ? ", in place of its :BIAS" : "");
}

static void advise_on_declaration(Text *out, const Finding *finding, const Route *route,
                                  const char *name, const char *group) {
    const Syntax *misplaced = declaration_on(route, name);
    const char *home = route->hops.count ? route->hops.items[route->hops.count - 1].callee : NULL;
    if (misplaced)
        say(out,
            "%F in %s does not reach into the functions that are called there. It belongs in %s, "
            "round %F.",
            misplaced, definition_name(misplaced), home, written(finding->operation));
    else
        say(out,
            "If a %s never splits here, relax the rule round the operation%s%s: (DECLARE (%s "
            ":WARNING)), or :OFF.",
            group, home ? " in " : "", home ? home : "", name);
}

void write_closing(Text *out, const Finding *finding, const Route *route) {
    bool is_subgroup = finding->rule == RULE_SUBGROUP;
    const char *name = is_subgroup ? "SUBGROUP-UNIFORMITY" : "DERIVATIVE-UNIFORMITY",
               *group = is_subgroup ? "subgroup" : "quad";
    if (!is_subgroup && finding->rule != RULE_DERIVATIVE)
        say(out, "No declaration relaxes this.");
    else if (finding->severity != SEVERITY_ERROR)
        say(out, "%s lets this through, but it is undefined wherever a %s splits.", name, group);
    else
        advise_on_declaration(out, finding, route, name, group);
}
