// Regions as statements, with else if, while and for recovered where the IR has their shape.
#include "text/writer.h"

// Tint counts each else if towards its limit on nesting, so a longer chain is written in lengths.
enum { LONGEST_CHAIN = 40 };

static void write_until(Writer *w, const Instr *first, const Instr *end);

// The first instruction from INSTR on that is written where it stands.
static const Instr *statement_from(const Writer *w, const Instr *instr) {
    while (instr && step_of(w, instr)->treatment != TREAT_STATEMENT)
        instr = instr->next;
    return instr;
}

static Local *local_of(const Writer *w, const Variable *variable) {
    return &w->plan->locals[variable->id];
}

// The store or return that a store stands for, which is most often itself.
static const Instr *destination_of(const Writer *w, const Instr *instr) {
    while (instr->kind == INSTR_STORE && !is_global(instr->variable) &&
           local_of(w, instr->variable)->destination)
        instr = local_of(w, instr->variable)->destination;
    return instr;
}

static bool falls_through(const Writer *w, const Instr *region) {
    const Instr *last = last_of(region);
    if (last && is_construct(last))
        return last->construct->falls_through;
    return !last || (last->kind != INSTR_EXIT && destination_of(w, last)->kind != INSTR_RETURN);
}

// A temporary and its heirs are one variable, which has the last one's name.
const char *name_local(Writer *w, const Variable *variable) {
    const Variable *last = variable;
    while (local_of(w, last)->heir)
        last = local_of(w, last)->heir;
    const char *name = claim_name(&w->names, last->name);
    for (; variable; variable = local_of(w, variable)->heir)
        local_of(w, variable)->name = name;
    return name;
}

static bool is_assigned(const Writer *w, const Variable *variable) {
    while (variable && !variable->assigned)
        variable = local_of(w, variable)->heir;
    return variable != NULL;
}

// A value that is bound at once, and for good, takes the variable's name.
const char *name_value(Writer *w, const Instr *value) {
    const Instr *next = value->next;
    bool is_bound = next && next->kind == INSTR_DECLARE && next->operand_count &&
                    next->operands[0] == value && !is_assigned(w, next->variable);
    return step_of(w, value)->name =
               is_bound ? name_local(w, next->variable) : claim_name(&w->names, NULL);
}

void write_binding(Writer *w, const Instr *value, const char *text) {
    LINE(w, code, "%s;", w->dialect->binding(w, name_value(w, value), value->type, false, text));
}

static const char *declaration_text(Writer *w, const Instr *declare) {
    const Variable *variable = declare->variable;
    const char *value = declare->operand_count ? value_text(w, declare->operands[0]) : NULL;
    return w->dialect->binding(w, name_local(w, variable), variable->type,
                               !value || is_assigned(w, variable), value);
}

static void write_flag(Writer *w, const char *name) {
    LINE(w, code, "%s;", w->dialect->binding(w, name, type_scalar(CLSL_BOOL), true, "false"));
}

static const char *headed(Writer *w, const char *keyword, const char *test) {
    return print(w, "%s %s%s%s {", keyword, w->dialect->test_start, test, w->dialect->test_end);
}

// Writes a line that ends in a brace. Gives the scope for leave.
static uint32_t enter(Writer *w, const char *line) {
    add_line(&w->code, line);
    w->code.depth++;
    w->nesting += 2;
    return w->names.claims.count;
}

static void leave(Writer *w, uint32_t scope) {
    release_names(&w->names, scope);
    w->code.depth--;
    w->nesting -= 2;
}

static void write_arm(Writer *w, const char *line, const Instr *region) {
    uint32_t scope = enter(w, line);
    write_until(w, region, NULL);
    leave(w, scope);
}

static void write_line_arm(Writer *w, const char *line, const char *statement) {
    uint32_t scope = enter(w, line);
    add_line(&w->code, statement);
    leave(w, scope);
}

// The IF that is a region's last statement, or null.
static const Instr *final_if(const Writer *w, const Instr *region) {
    const Instr *last = NULL;
    for (const Instr *at = statement_from(w, region); at; at = statement_from(w, at->next))
        last = at;
    return last && last->kind == INSTR_IF ? last : NULL;
}

// The IF that is all of a region, or null.
static const Instr *lone_if(const Writer *w, const Instr *region) {
    const Instr *first = statement_from(w, region);
    return first && first->kind == INSTR_IF && !statement_from(w, first->next) ? first : NULL;
}

static bool is_long_chain(const Writer *w, const Instr *link) {
    uint32_t length = 0;
    for (; link && length <= LONGEST_CHAIN; link = final_if(w, link->construct->otherwise))
        length++;
    return length > LONGEST_CHAIN;
}

// The last time at which anything that is named from FIRST to END is mentioned, or else LEAST.
static uint32_t needed_until(const Writer *w, const Instr *first, const Instr *end,
                             uint32_t least) {
    for (const Instr *instr = first; instr != end; instr = instr->next) {
        if (step_of(w, instr)->treatment != TREAT_STATEMENT)
            continue;
        if (step_of(w, instr)->last_use_time > least)
            least = step_of(w, instr)->last_use_time;
        const Variable *variable = instr->kind == INSTR_DECLARE ? instr->variable : NULL;
        if (variable && local_of(w, variable)->last_mention_time > least)
            least = local_of(w, variable)->last_mention_time;
    }
    return least;
}

// IFs that each end the second arm of the one before, as the clauses of a COND do.
typedef struct Chain {
    const char *go_on; // the flag that joins one length to the next; null if there is only one
    uint32_t links;    // in this length; one with statements before it counts twice
    uint32_t needed;   // until when the names that were made in this length must stay in scope
} Chain;

// Writes one length. Gives the region that is to run if the flag is set, or null.
static const Instr *write_links(Writer *w, const Instr *link, Chain chain, const char *keyword) {
    write_arm(w, headed(w, keyword, value_text(w, link->operands[0])), link->construct->body);
    const Instr *rest = link->construct->otherwise, *left = NULL;
    const Instr *next = chain.go_on ? final_if(w, rest) : lone_if(w, rest);
    chain.links++;
    if (next && chain.go_on && chain.links >= LONGEST_CHAIN &&
        chain.needed < step_of(w, rest)->time) {
        write_line_arm(w, "} else {", print(w, "%s = true;", chain.go_on));
        left = rest;
    } else if (next && next == statement_from(w, rest)) {
        w->nesting++;
        left = write_links(w, next, chain, "} else if");
        w->nesting--;
        return left;
    } else if (next) {
        chain.links++;
        uint32_t scope = enter(w, "} else {");
        write_until(w, rest, next);
        chain.needed = needed_until(w, rest, next, chain.needed);
        left = write_links(w, next, chain, "if");
        leave(w, scope);
    } else if (statement_from(w, rest)) {
        write_arm(w, "} else {", rest);
    }
    add_line(&w->code, "}");
    return left;
}

static void write_long_chain(Writer *w, const Instr *link) {
    const char *go_on = claim_name(&w->names, "unmatched");
    write_flag(w, go_on);
    for (const Instr *rest = write_links(w, link, (Chain){.go_on = go_on}, "if"); rest;) {
        uint32_t scope = enter(w, headed(w, "if", go_on));
        LINE(w, code, "%s = false;", go_on);
        link = final_if(w, rest);
        write_until(w, rest, link);
        Chain chain = {.go_on = go_on, .needed = needed_until(w, rest, link, 0)};
        rest = write_links(w, link, chain, "if");
        leave(w, scope);
        add_line(&w->code, "}");
    }
}

static void write_if(Writer *w, const Instr *instr) {
    const Instr *body = instr->construct->body, *otherwise = instr->construct->otherwise;
    if (!statement_from(w, body) && statement_from(w, otherwise)) {
        write_arm(w, headed(w, "if", negated_test(w, instr->operands[0]).text), otherwise);
        add_line(&w->code, "}");
    } else if (!falls_through(w, body)) {
        write_arm(w, headed(w, "if", value_text(w, instr->operands[0])), body);
        add_line(&w->code, "}");
        write_until(w, otherwise, NULL);
    } else if (is_long_chain(w, instr)) {
        write_long_chain(w, instr);
    } else {
        write_links(w, instr, (Chain){0}, "if");
    }
}

static bool only_leaves(const Writer *w, const Instr *region, const Instr *loop) {
    const Instr *first = statement_from(w, region);
    return first && first->kind == INSTR_EXIT && first->target == loop;
}

// The IF with which a loop starts, if it does nothing but leave the loop on one side.
static const Instr *loop_test(const Writer *w, const Instr *loop) {
    const Instr *first = statement_from(w, loop->construct->body);
    if (!first || first->kind != INSTR_IF)
        return NULL;
    const Instr *body = first->construct->body, *otherwise = first->construct->otherwise;
    bool is_test = (only_leaves(w, body, loop) && !statement_from(w, otherwise)) ||
                   (only_leaves(w, otherwise, loop) && !statement_from(w, body));
    return is_test ? first : NULL;
}

static const char *loop_condition(Writer *w, const Instr *test) {
    return statement_from(w, test->construct->body) ? negated_test(w, test->operands[0]).text
                                                    : value_text(w, test->operands[0]);
}

// Whether a value is written with only the names that were there before TIME.
static bool is_known_before(const Writer *w, const Instr *value, uint32_t time) {
    if (!is_inline(w, value))
        return is_constant(value) || step_of(w, value)->time < time;
    if (value->kind == INSTR_LOAD && value->variable->storage == STORAGE_LOCAL) {
        const Step *declaration = local_of(w, value->variable)->declaration;
        if (declaration && declaration->time > time)
            return false;
    }
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (!is_known_before(w, value->operands[i], time))
            return false;
    return true;
}

// The loop that follows a declaration, if it starts with a test and ends by stepping the variable,
// which nothing needs afterwards.
static const Instr *counted_loop(const Writer *w, const Instr *declare) {
    const Instr *loop = statement_from(w, declare->next);
    if (!declare->operand_count || !loop || loop->kind != INSTR_LOOP || !loop_test(w, loop))
        return NULL;
    const Instr *step = last_of(loop->construct->body);
    const Step *span = step_of(w, loop);
    bool counts = step->kind == INSTR_STORE && statement_from(w, step) &&
                  step->variable == declare->variable && !step->path_length &&
                  is_known_before(w, step->operands[0], span->time) &&
                  local_of(w, declare->variable)->last_mention_time <= span->end_time;
    return counts ? loop : NULL;
}

static void write_loop(Writer *w, const Instr *loop, const Instr *counter) {
    uint32_t scope = w->names.claims.count;
    const Instr *test = loop_test(w, loop), *step = NULL;
    const char *head = w->dialect->loop_start;
    if (test && counter) {
        step = last_of(loop->construct->body);
        const char *start = declaration_text(w, counter);
        head = print(w, "for (%s; %s; %s) {", start, loop_condition(w, test),
                     w->dialect->store(w, step));
    } else if (test) {
        head = headed(w, "while", loop_condition(w, test));
    }
    enter(w, head);
    write_until(w, test ? test->next : loop->construct->body, step);
    leave(w, scope);
    add_line(&w->code, "}");
}

static void write_block(Writer *w, const Instr *block) {
    uint32_t scope = enter(w, w->dialect->block_start);
    write_until(w, block->construct->body, NULL);
    if (w->dialect->block_repeats && falls_through(w, block->construct->body))
        add_line(&w->code, "break;");
    leave(w, scope);
    add_line(&w->code, w->dialect->block_end);
}

static void pass_exits_on(Writer *w, const Construct *construct) {
    if (!construct->passing.count)
        return;
    if (!construct->falls_through) {
        add_line(&w->code, "break;");
        return;
    }
    Text test = {.arena = w->arena};
    for (uint32_t i = 0; i < construct->passing.count; i++) {
        text_add(&test, i ? " || " : "");
        text_add(&test, spell_variable(w, construct->passing.items[i]->construct->flag));
    }
    write_line_arm(w, headed(w, "if", test.bytes), "break;");
    add_line(&w->code, "}");
}

// A loop or a block, which is what a break leaves. COUNTER may be null.
static void write_target(Writer *w, const Instr *target, const Instr *counter) {
    const Instr *outer = w->innermost;
    const Variable *flag = target->construct->flag;
    if (flag)
        write_flag(w, local_of(w, flag)->name = claim_name(&w->names, "leaving"));
    w->innermost = target;
    if (target->kind == INSTR_LOOP)
        write_loop(w, target, counter);
    else
        write_block(w, target);
    w->innermost = outer;
    pass_exits_on(w, target->construct);
}

static void write_exit(Writer *w, const Instr *exit) {
    if (exit->target != w->innermost)
        LINE(w, code, "%s = true;", spell_variable(w, exit->target->construct->flag));
    add_line(&w->code, "break;");
}

// Returns an instruction's operands.
static void write_return(Writer *w, const Instr *instr) {
    bool at_end = w->code.depth == 1;
    if (w->function == w->shader->entry)
        w->dialect->leave_shader(w, instr, at_end);
    else if (instr->operand_count)
        LINE(w, code, "return %s;", value_text(w, instr->operands[0]));
    else if (!at_end)
        add_line(&w->code, "return;");
}

static void write_store(Writer *w, const Instr *store) {
    const Instr *destination = destination_of(w, store);
    if (destination->kind == INSTR_RETURN)
        write_return(w, store);
    else if (destination == store)
        LINE(w, code, "%s;", w->dialect->store(w, store));
    else
        LINE(w, code, "%s;", assignment(w, place_text(w, destination), store->operands[0]));
}

// Gives the last instruction that it wrote.
static const Instr *write_declaration(Writer *w, const Instr *declare) {
    if (local_of(w, declare->variable)->name)
        return declare;
    const Instr *loop = counted_loop(w, declare);
    if (loop)
        write_target(w, loop, declare);
    else
        LINE(w, code, "%s;", declaration_text(w, declare));
    return loop ? loop : declare;
}

static void write_computation(Writer *w, const Instr *instr) {
    if (instr->kind == INSTR_OPERATION && w->dialect->operation_statement(w, instr))
        return;
    const char *text = instr_code(w, instr).text;
    if (step_of(w, instr)->uses)
        write_binding(w, instr, text);
    else
        LINE(w, code, "%s;", text);
}

static void write_until(Writer *w, const Instr *first, const Instr *end) {
    for (const Instr *instr = first; instr && instr != end; instr = instr->next) {
        if (step_of(w, instr)->treatment != TREAT_STATEMENT)
            continue;
        if (w->nesting / 2 > w->dialect->deepest_statement)
            refuse_lack(w, instr->site.form,
                        print(w, "room for branches and loops nested past the limit of %u",
                              w->dialect->deepest_statement));
        switch (instr->kind) {
        case INSTR_DECLARE: instr = write_declaration(w, instr); break;
        case INSTR_STORE: write_store(w, instr); break;
        case INSTR_IF: write_if(w, instr); break;
        case INSTR_LOOP:
        case INSTR_BLOCK: write_target(w, instr, NULL); break;
        case INSTR_EXIT: write_exit(w, instr); break;
        case INSTR_RETURN: write_return(w, instr); break;
        default: write_computation(w, instr);
        }
    }
}

void write_body(Writer *w, const Function *function) {
    w->code.depth = w->nesting = 1;
    write_until(w, function->body, NULL);
    w->code.depth = 0;
}
