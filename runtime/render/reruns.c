#include "reruns.h"

#include <string.h>

static bool reads_target(const render_pass *pass, uint32_t target) {
    for (uint32_t i = 0; i < pass->program->layout.uniform_count; i++)
        if (pass->sources[i].target && pass->sources[i].target->target == target)
            return true;
    return false;
}

static bool writes_target(const render_pass *pass, uint32_t target) {
    for (uint32_t i = 0; i < pass->program->layout.uniform_count; i++)
        if (pass->sources[i].target && pass->sources[i].target->target == target &&
            render_binding_of(pass->program, i)->access & CLSL_WRITE)
            return true;
    return render_output_to(pass->desc, target) != NULL;
}

static bool touches_target(const render_pass *pass, uint32_t target) {
    return reads_target(pass, target) || writes_target(pass, target);
}

// Comparing with the last version

// The next pass from `index` that writes the target or is `marked`, or else the count of passes.
static uint32_t next_writer(const render_version *version, uint32_t target, uint32_t marked,
                            uint32_t index) {
    while (index < version->graph->pass_count && index != marked &&
           !writes_target(&version->passes[index], target))
        index++;
    return index;
}

// Whether passes of the same names write the target, before the two twins and after them.
static bool has_same_writers(const render_version *version, uint32_t pass, uint32_t target,
                             const render_version *old, uint32_t twin) {
    uint32_t old_target = 0;
    if (!render_find_target(old->graph, version->graph->targets[target].name, &old_target))
        return false;
    for (uint32_t i = 0, j = 0;; i++, j++) {
        i = next_writer(version, target, pass, i);
        j = next_writer(old, old_target, twin, j);
        bool ends = i == version->graph->pass_count, old_ends = j == old->graph->pass_count;
        if (ends || old_ends)
            return ends == old_ends;
        if ((i == pass) != (j == twin) ||
            strcmp(version->graph->passes[i].name, old->graph->passes[j].name) != 0)
            return false;
    }
}

bool render_pass_is_unchanged(const render_version *version, uint32_t pass,
                              const render_version *old) {
    const render_pass_options *options = &version->graph->passes[pass].options;
    uint32_t twin = 0;
    while (twin < old->graph->pass_count &&
           old->graph->passes[twin].options.revision != options->revision)
        twin++;
    if (twin == old->graph->pass_count || !old->passes[twin].has_run ||
        !render_same_program(options->program.uninspected,
                             old->graph->passes[twin].options.program.uninspected))
        return false;
    for (uint32_t i = 0; i < version->graph->target_count; i++)
        if (touches_target(&version->passes[pass], i) &&
            !(version->targets[i].front && has_same_writers(version, pass, i, old, twin)))
            return false;
    return true;
}

// Following a change

// Whether the graph gives the pass that buffer or texture, with all of `access`.
static bool is_given(const render_pass *pass, const void *resource, clsl_access access) {
    const render_arguments *arguments = &pass->desc->arguments;
    for (uint32_t i = 0, uniform; i < arguments->count; i++) {
        render_name name = arguments->items[i].name;
        if (arguments->items[i].value.resource == resource &&
            (!access || (!name.is_input && render_find_name(pass->program, name, true, &uniform) &&
                         render_binding_of(pass->program, uniform)->access & access)))
            return true;
    }
    return !access && pass->desc->options.indirect.buffer == resource;
}

// Whether `later` uses, or with `overwrites` writes, something that `earlier` writes.
static bool follows(const render_version *version, const render_pass *later,
                    const render_pass *earlier, bool overwrites) {
    for (uint32_t i = 0; i < version->graph->target_count; i++)
        if (writes_target(earlier, i) && (overwrites ? writes_target : touches_target)(later, i))
            return true;
    for (uint32_t i = 0; i < earlier->desc->arguments.count; i++) {
        const void *resource = earlier->desc->arguments.items[i].value.resource;
        if (resource && is_given(earlier, resource, CLSL_WRITE) &&
            is_given(later, resource, overwrites ? CLSL_WRITE : 0))
            return true;
    }
    return false;
}

static bool runs_once(const render_pass *pass) {
    return pass->desc->options.runs_once;
}

// A change goes forwards to what reads its result. It also goes back from a pass that runs once to
// what that overwrote, which has to be there again.
static bool spread_change(const render_version *version, render_pass *earlier, render_pass *later) {
    bool spreads = earlier->is_changed != later->is_changed &&
                   (earlier->is_changed ? follows(version, later, earlier, false)
                                        : runs_once(earlier) && runs_once(later) &&
                                              follows(version, later, earlier, true));
    if (spreads)
        earlier->is_changed = later->is_changed = true;
    return spreads;
}

static void empty_own_targets(render_version *version, const render_pass_desc *pass) {
    for (uint32_t i = 0; i < pass->output_count; i++) {
        render_target *target = &version->targets[pass->outputs[i].target];
        if (render_first_maker(version->graph, pass->outputs[i].target) == pass) {
            gpu_release(target->front);
            gpu_release(target->back);
            target->front = target->back = NULL;
        }
    }
}

void render_rerun_changed(render_version *version) {
    render_pass *passes = version->passes, *end = passes + version->graph->pass_count;
    for (bool has_spread = true; has_spread;) {
        has_spread = false;
        for (render_pass *later = passes; later < end; later++)
            for (render_pass *earlier = passes; earlier < later; earlier++)
                has_spread |= spread_change(version, earlier, later);
    }
    for (render_pass *pass = passes; pass < end; pass++) {
        if (pass->is_changed && runs_once(pass)) {
            pass->has_run = false;
            empty_own_targets(version, pass->desc);
        }
        pass->is_changed = false;
    }
}

bool render_target_is_constant(const render_graph *graph, uint32_t target) {
    for (uint32_t i = 0; i < graph->pass_count; i++)
        if (render_output_to(&graph->passes[i], target) && !graph->passes[i].options.runs_once)
            return false;
    return true;
}

bool render_pass_is_repeatable(const render_version *version, uint32_t pass) {
    const render_pass *own = &version->passes[pass];
    if (!runs_once(own) || own->desc->advances || own->desc->options.keeps_colors)
        return false;
    for (uint32_t i = 0; i < version->graph->pass_count; i++) {
        const render_pass *other = &version->passes[i];
        bool is_steady = i < pass && runs_once(other);
        if (i != pass && follows(version, own, other, is_steady))
            return false;
    }
    for (uint32_t i = 0; i < own->desc->output_count; i++)
        if (own->desc->outputs[i].feeds_back)
            return false;
    return true;
}
