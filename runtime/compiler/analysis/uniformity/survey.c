// How far an operation is from uniform control flow. On the way from the start of a function to an
// instruction, control flow only ever gets less uniform, so there is one last place where it was.
#include "analysis/uniformity/graph.h"
#include "base/limits.h"

static bool holds(const Instr *construct, const Instr *instr) {
    return is_construct(construct) && instr->id > construct->id &&
           instr->id <= construct->construct->last_id;
}

// The next instruction that whoever reaches GOAL must have passed.
static const Instr *towards(const Instr *at, const Instr *goal) {
    if (!holds(at, goal))
        return at->next;
    const Instr *otherwise = at->construct->otherwise;
    return otherwise && otherwise->id <= goal->id ? otherwise : at->construct->body;
}

// Whether control flow that has gone from BEFORE to AFTER depends on more that may differ.
static bool parts(const Node *before, const Node *after, Reach differing) {
    for (const Edge *edge = after == before ? NULL : after->dependencies; edge;
         edge = edge->next_dependency)
        if (edge->to != before && reaches(edge->to, differing))
            return true;
    return false;
}

NonUniformUse locate_non_uniform(const Graph *graph, const Instr *instr, Reach differing) {
    NonUniformUse non_uniform = {.function = graph->function, .instr = instr};
    for (const Instr *at = graph->function->body, *next; at != instr; at = next) {
        next = towards(at, instr);
        if (!parts(graph->controls[at->id], graph->controls[next->id], differing))
            continue;
        non_uniform.anchor = non_uniform.anchor ? non_uniform.anchor : at;
        non_uniform.partings++;
    }
    return non_uniform;
}

typedef struct Surveyor {
    Survey survey;
    Arena *arena;
    Reach *differing; // by Function.id: the parameters to which some call passes what may differ
    uint32_t count;
} Surveyor;

// Each takes a walk over its function, so a shader with too many is not surveyed.
static void count_non_uniform(Surveyor *s, const Graph *graph, Reach differing) {
    for (uint32_t i = 0; i < graph->requirements.count; i++) {
        const Requirement *requirement = &graph->requirements.items[i];
        if (requirement->rule != RULE_DERIVATIVE || !is_about_control(requirement) ||
            !reaches(requirement->node, differing) || ++s->count > LIMIT_SURVEYED)
            continue;
        NonUniformUse non_uniform = locate_non_uniform(graph, requirement->instr, differing);
        bool refuses = requirement->severity == SEVERITY_ERROR;
        if (refuses)
            PUSH(s->arena, s->survey.uses, non_uniform);
        *(refuses ? &s->survey.refused : &s->survey.relaxed) += non_uniform.partings;
    }
}

static void pass_arguments(const Surveyor *s, const Graph *graph, Reach differing) {
    for (uint32_t i = 0; i < graph->function->facts.calls.count; i++) {
        const Instr *call = graph->function->facts.calls.items[i];
        for (uint32_t k = 0; k < call->operand_count; k++)
            if (reaches(node_of(graph, call->operands[k]), differing))
                s->differing[call->callee->id] |= REACH_PARAMETER(k);
    }
}

Survey survey_derivatives(const Analysis *analysis, const Shader *shader, uint32_t function_count,
                          Arena *arena) {
    Arena scratch = {0};
    Surveyor s = {.arena = arena, .differing = NEW_ARRAY(&scratch, Reach, function_count)};
    for (uint32_t i = shader->functions.count; i-- > 0;) {
        const Function *function = shader->functions.items[i];
        Graph graph = build_graph(analysis, function, &scratch);
        Reach differing = REACH_SOURCE | s.differing[function->id];
        count_non_uniform(&s, &graph, differing);
        pass_arguments(&s, &graph, differing);
    }
    arena_free(&scratch);
    return s.count > LIMIT_SURVEYED ? (Survey){0} : s.survey;
}
