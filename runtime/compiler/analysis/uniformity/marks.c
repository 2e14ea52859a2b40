// The graph read out binding by binding and test by test, for whoever asks how it sees their code.
#include "analysis/uniformity/graph.h"
#include "analysis/uniformity/wording.h"
#include "ir/walk.h"

typedef struct Marker {
    const Analysis *analysis;
    Arena *arena;
    Graph graph;
    Marks marks;
    uint32_t *mark_of; // by Variable.id: one more than its position, or 0
} Marker;

static const char *parameters_reached(const Marker *m, Reach reach) {
    Text text = {.arena = m->arena};
    for (uint32_t i = 0; i < m->graph.function->parameter_count; i++)
        if (reach & REACH_PARAMETER(i))
            say(&text, text.length ? " or %s" : "may differ only if %s",
                m->graph.function->locals.items[i]->name);
    if (text.length)
        say(&text, " does");
    return text.bytes;
}

// OWN is the variable that the verdict is about, or null.
static const char *verdict_on(const Marker *m, Node *node, const Variable *own) {
    if (!reaches(node, REACH_SOURCE))
        return node ? parameters_reached(m, node->reach) : NULL;
    Finding finding = trace(m->analysis, node, REACH_SOURCE, m->arena);
    Text text = {.arena = m->arena};
    say(&text, "may differ: ");
    summarise_chain(&text, &finding, own);
    return text.bytes;
}

static void mark_binding(Marker *m, const Instr *declare) {
    const char *verdict = verdict_on(m, m->graph.values[declare->id], declare->variable);
    PUSH(m->arena, m->marks.list, (Mark){.form = declare->site.form, .verdict = verdict});
    m->mark_of[declare->variable->id] = m->marks.list.count;
}

// A variable that begins uniform is marked with the first assignment that spoils it.
static void mark_assignment(const Marker *m, const Instr *store) {
    uint32_t position = is_local(store->variable) ? m->mark_of[store->variable->id] : 0;
    Mark *mark = position ? &m->marks.list.items[position - 1] : NULL;
    const char *verdict =
        mark && !mark->verdict ? verdict_on(m, m->graph.values[store->id], store->variable) : NULL;
    if (!verdict)
        return;
    Text text = {.arena = m->arena};
    if (is_loop_form(written(store)))
        say(&text, "starts uniform, and then %s", verdict);
    else
        say(&text, "starts uniform, and after %H %s", written(store), verdict);
    mark->verdict = text.bytes;
}

static void mark_instr(Marker *m, const Instr *instr) {
    if (instr->kind == INSTR_DECLARE && instr->variable->name && !instr->variable->is_hidden)
        mark_binding(m, instr);
    if (is_assignment(instr))
        mark_assignment(m, instr);
    if (instr->kind == INSTR_IF && !instr->site.form->is_hidden)
        PUSH(m->arena, m->marks.list,
             (Mark){.form = instr->site.form,
                    .is_test = true,
                    .verdict = verdict_on(m, node_of(&m->graph, instr->operands[0]), NULL)});
}

Marks mark_function(const Analysis *analysis, const Function *function, Arena *arena) {
    Marker m = {.analysis = analysis,
                .arena = arena,
                .graph = build_graph(analysis, function, arena),
                .mark_of = NEW_ARRAY(arena, uint32_t, function->locals.count)};
    for (Walk walk = walk_region(&function->body, arena); walk_on(&walk);)
        mark_instr(&m, walk.instr);
    return m.marks;
}

Mark mark_parameter(const Syntax *name, const Variable *variable, clsl_stage stage, Arena *arena) {
    Text text = {.arena = arena};
    if (variable->storage == STORAGE_LOCAL)
        say(&text, "is as uniform as its argument");
    else if (contents_may_differ(variable, stage))
        say(&text, "may differ: it is %s", kind_of_memory(variable));
    else if (variable->storage == STORAGE_INPUT)
        say(&text, "may differ only if its index does");
    return (Mark){.form = name, .verdict = text.bytes};
}
