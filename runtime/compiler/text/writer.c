// A stage's text as a whole: its sections, its structs, and the names that all functions see.
#include "text/writer.h"

#include <stdio.h>

const char *print(Writer *w, const char *format, ...) {
    char small[256];
    va_list first, second;
    va_start(first, format);
    va_copy(second, first);
    size_t size = (size_t)vsnprintf(small, sizeof small, format, first) + 1;
    bool fits = size <= sizeof small;
    char *text = fits ? arena_copy(w->arena, small, size) : arena_alloc(w->arena, size);
    if (!fits)
        (void)vsnprintf(text, size, format, second);
    va_end(second);
    va_end(first);
    return text;
}

void add_item(Text *list, const char *item) {
    text_add(list, list->length ? ", " : "");
    text_add(list, item);
}

void refuse_lack(Writer *w, const Syntax *form, const char *what) {
    if (!w->refused)
        diagnose(w->diagnostics, SEVERITY_ERROR, form ? form : w->shader->form,
                 "%H cannot be compiled for the target :%s, which has no %s.",
                 form ? form : w->shader->form, w->dialect->name, what);
    w->refused = true;
}

const char *spell_field(Writer *w, const Type *type, uint32_t index) {
    Record *record = &w->records[type->id];
    if (!record->fields) {
        Names names = {.arena = w->arena, .keywords = w->dialect->keywords};
        record->fields = NEW_ARRAY(w->arena, const char *, type->count);
        for (uint32_t i = 0; i < type->count; i++)
            record->fields[i] = claim_name(&names, type->fields[i].name);
    }
    return record->fields[index];
}

static const char *declare_struct(Writer *w, const Type *type) {
    // Spelling the fields declares the structs among them, which must come first.
    const char **fields = NEW_ARRAY(w->arena, const char *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        fields[i] = w->dialect->declarator(w, spell_field(w, type, i), type->fields[i].type);
    const char *name = claim_type_name(&w->type_names, type->name);
    add_gap(&w->types);
    LINE(w, types, "struct %s {", name);
    for (uint32_t i = 0; i < type->count; i++)
        LINE(w, types, "    %s%s", fields[i], w->dialect->field_end);
    add_line(&w->types, w->dialect->struct_end);
    return name;
}

const char *spell_type(Writer *w, const Type *type) {
    Record *record = &w->records[type->id];
    if (!record->name)
        record->name =
            type->kind == TYPE_STRUCT ? declare_struct(w, type) : w->dialect->type(w, type);
    return record->name;
}

const char *spell_variable(const Writer *w, const Variable *variable) {
    if (is_global(variable))
        return global_of(w, variable)->name;
    return variable->storage == STORAGE_INPUT ? w->inputs[variable->id]
                                              : w->plan->locals[variable->id].name;
}

const clsl_binding *binding_of(const Writer *w, const Global *global) {
    return &w->linked->interface.bindings[global->slot->uniform->index];
}

const char *default_text(Writer *w, const Global *constant) {
    const Variable *variable = constant->slot->variable;
    uint32_t bits = variable->default_value ? *variable->default_value : 0;
    return scalar_code(w, variable->type->scalar, bits).text;
}

bool stage_has(const Writer *w, Storage storage, clsl_access access) {
    for (uint32_t i = 0; i < w->linked->slots.count; i++) {
        const Global *global = &w->globals[i];
        if (global->name && global->slot->variable->storage == storage &&
            (global->access & access) == access)
            return true;
    }
    return false;
}

Members block_members(Writer *w, clsl_uniform_kind kind, uint32_t index) {
    Members members = {0};
    for (uint32_t i = 0; i < w->linked->slots.count; i++) {
        const clsl_uniform *uniform = w->globals[i].slot->uniform;
        if (uniform && uniform->kind == kind &&
            (kind == CLSL_UNIFORM_PUSH || uniform->index == index))
            PUSH(w->arena, members, &w->globals[i]);
    }
    return members;
}

static void name_globals(Writer *w) {
    w->globals = NEW_ARRAY(w->arena, Global, w->linked->slots.count);
    for (uint32_t i = 0; i < w->linked->slots.count; i++)
        w->globals[i].slot = &w->linked->slots.items[i];
    for (uint32_t i = 0; i < w->shader->globals.count; i++) {
        const Variable *variable = w->shader->globals.items[i];
        Global *global = global_of(w, variable);
        // A plain uniform has no access of its own, and may have been joined with a buffer.
        global->access |= variable->access ? variable->access : CLSL_READ;
        if (!global->name)
            global->name = claim_name(&w->names, variable->name);
    }
}

void start_writer(Writer *w, const Dialect *dialect, const Linked *linked, clsl_stage stage,
                  Arena *scratch, Diagnostics *diagnostics) {
    const ProgramRequest *request = linked->request;
    const Shader *shader = linked->stages[stage].shader;
    *w = (Writer){.dialect = dialect,
                  .linked = linked,
                  .stage = &linked->stages[stage],
                  .shader = shader,
                  .diagnostics = diagnostics,
                  .arena = scratch,
                  .records = NEW_ARRAY(scratch, Record, request->type_count),
                  .inputs = NEW_ARRAY(scratch, const char *, shader->inputs.count),
                  .function_names = NEW_ARRAY(scratch, const char *, request->function_count),
                  .plans = plan_shader(shader, request->function_count, dialect->spreads, scratch)};
    w->directives = w->types = w->declarations = w->helpers = w->code =
        (Lines){.text.arena = scratch};
    w->names = w->type_names =
        (Names){.arena = scratch, .keywords = dialect->keywords, .builtins = dialect->builtins};
    name_globals(w);
    for (uint32_t i = 0; i + 1 < shader->functions.count; i++) {
        const Function *function = shader->functions.items[i];
        w->function_names[function->id] = claim_name(&w->names, function->name);
    }
}

void write_functions(Writer *w) {
    for (uint32_t i = 0; i < w->shader->functions.count; i++) {
        uint32_t scope = w->names.claims.count;
        w->function = w->shader->functions.items[i];
        w->plan = w->plans[w->function->id];
        add_gap(&w->code);
        add_comment(&w->code, w->function->doc);
        w->dialect->open_function(w, w->function);
        write_body(w, w->function);
        add_line(&w->code, "}");
        release_names(&w->names, scope);
    }
}

clsl_code finish_writer(const Writer *w, Arena *arena) {
    if (w->refused)
        return (clsl_code){0};
    const Lines *sections[] = {&w->directives, &w->types, &w->declarations, &w->helpers, &w->code};
    Lines all = {.text.arena = w->arena};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        add_gap(&all);
        text_add(&all.text, text_string(&sections[i]->text));
    }
    return (clsl_code){arena_string(arena, text_string(&all.text)), all.text.length};
}
