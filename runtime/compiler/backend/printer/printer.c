// A stage's text as a whole: its sections, its structs, and the names that all functions see.
#include "backend/printer/printer.h"

#include <stdio.h>

const char *print(Printer *p, const char *format, ...) {
    char small[256];
    va_list first, second;
    va_start(first, format);
    va_copy(second, first);
    size_t size = (size_t)vsnprintf(small, sizeof small, format, first) + 1;
    bool fits = size <= sizeof small;
    char *text = fits ? arena_copy(p->arena, small, size) : arena_alloc(p->arena, size);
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

void refuse_lack(Printer *p, const Syntax *form, const char *what) {
    if (!p->refused)
        diagnose(p->diagnostics, SEVERITY_ERROR, form ? form : p->shader->form,
                 "%H cannot be compiled for the target :%s, which has no %s.",
                 form ? form : p->shader->form, p->dialect->name, what);
    p->refused = true;
}

const char *spell_field(Printer *p, const Type *type, uint32_t index) {
    Record *record = &p->records[type->id];
    if (!record->fields) {
        Names names = {.arena = p->arena, .keywords = p->dialect->keywords};
        record->fields = NEW_ARRAY(p->arena, const char *, type->count);
        for (uint32_t i = 0; i < type->count; i++)
            record->fields[i] = claim_name(&names, type->fields[i].name);
    }
    return record->fields[index];
}

static const char *declare_struct(Printer *p, const Type *type) {
    // Spelling the fields declares the structs among them, which must come first.
    const char **fields = NEW_ARRAY(p->arena, const char *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        fields[i] = p->dialect->declarator(p, spell_field(p, type, i), type->fields[i].type);
    const char *name = claim_type_name(&p->type_names, type->name);
    add_gap(&p->types);
    LINE(p, types, "struct %s {", name);
    for (uint32_t i = 0; i < type->count; i++)
        LINE(p, types, "    %s%s", fields[i], p->dialect->field_end);
    add_line(&p->types, p->dialect->struct_end);
    return name;
}

const char *spell_type(Printer *p, const Type *type) {
    type = is_enum(type) ? type->element : type;
    Record *record = &p->records[type->id];
    if (!record->name)
        record->name =
            type->kind == TYPE_STRUCT ? declare_struct(p, type) : p->dialect->type(p, type);
    return record->name;
}

const char *spell_variable(const Printer *p, const Variable *variable) {
    if (is_global(variable))
        return global_of(p, variable)->name;
    if (variable->storage == STORAGE_PRIVATE)
        return p->privates[variable->id];
    return variable->storage == STORAGE_INPUT ? p->inputs[variable->id]
                                              : p->schedule->locals[variable->id].name;
}

const clsl_binding *binding_of(const Printer *p, const Global *global) {
    return &p->linked->interface.bindings[global->joined->uniform->index];
}

const char *default_text(Printer *p, const Global *constant) {
    const Variable *variable = constant->joined->variable;
    uint32_t bits = variable->default_value ? *variable->default_value : 0;
    return scalar_code(p, variable->type->scalar, bits).text;
}

bool stage_has(const Printer *p, Storage storage, clsl_access access) {
    for (uint32_t i = 0; i < p->linked->globals.count; i++) {
        const Global *global = &p->globals[i];
        if (global->name && global->joined->variable->storage == storage &&
            (global->access & access) == access)
            return true;
    }
    return false;
}

Members block_members(Printer *p, clsl_uniform_kind kind, uint32_t index) {
    Members members = {0};
    for (uint32_t i = 0; i < p->linked->globals.count; i++) {
        const clsl_uniform *uniform = p->globals[i].joined->uniform;
        if (uniform && uniform->kind == kind &&
            (kind == CLSL_UNIFORM_PUSH || uniform->index == index))
            PUSH(p->arena, members, &p->globals[i]);
    }
    return members;
}

static void name_global(Printer *p, const Variable *variable) {
    Global *global = global_of(p, variable);
    // A plain uniform has no access of its own, and may have been joined with a buffer.
    global->access |= variable->access ? variable->access : CLSL_READ;
    if (!global->name)
        global->name = claim_name(&p->names, variable->name);
}

static void name_globals(Printer *p) {
    const Shader *shader = p->shader;
    const Program *program = p->linked->program;
    p->globals = NEW_ARRAY(p->arena, Global, p->linked->globals.count);
    for (uint32_t i = 0; i < p->linked->globals.count; i++)
        p->globals[i].joined = &p->linked->globals.items[i];
    for (uint32_t i = 0; i < shader->globals.count; i++)
        name_global(p, shader->globals.items[i]);
    for (uint32_t i = 0; i < program->hidden.count; i++)
        if (program->hidden.items[i].stages & 1u << shader->stage)
            name_global(p, program->hidden.items[i].variable);
    p->privates = NEW_ARRAY(p->arena, const char *, program->global_count);
    for (uint32_t i = 0; i < shader->privates.count; i++)
        p->privates[shader->privates.items[i]->id] =
            claim_name(&p->names, shader->privates.items[i]->name);
}

void start_printer(Printer *p, const Dialect *dialect, const Linked *linked, clsl_stage stage,
                   Arena *scratch, Diagnostics *diagnostics) {
    const Program *program = linked->program;
    const Shader *shader = linked->stages[stage].shader;
    *p = (Printer){.dialect = dialect,
                   .linked = linked,
                   .stage = &linked->stages[stage],
                   .shader = shader,
                   .diagnostics = diagnostics,
                   .arena = scratch,
                   .records = NEW_ARRAY(scratch, Record, type_count(program->types)),
                   .inputs = NEW_ARRAY(scratch, const char *, shader->inputs.count),
                   .function_names = NEW_ARRAY(scratch, const char *, program->function_count),
                   .schedules = schedule_shader(shader, program->function_count,
                                                dialect->repeats_operands, scratch)};
    p->directives = p->types = p->declarations = p->helpers = p->code =
        (Lines){.text.arena = scratch};
    p->names = p->type_names =
        (Names){.arena = scratch, .keywords = dialect->keywords, .builtins = dialect->builtins};
    name_globals(p);
    for (uint32_t i = 0; i + 1 < shader->functions.count; i++) {
        const Function *function = shader->functions.items[i];
        p->function_names[function->id] = claim_name(&p->names, function->name);
    }
}

void write_functions(Printer *p) {
    for (uint32_t i = 0; i < p->shader->functions.count; i++) {
        uint32_t scope = p->names.claims.count;
        p->function = p->shader->functions.items[i];
        p->schedule = p->schedules[p->function->id];
        add_gap(&p->code);
        add_comment(&p->code, p->function->doc);
        p->dialect->open_function(p, p->function);
        write_body(p, p->function);
        add_line(&p->code, "}");
        release_names(&p->names, scope);
    }
}

clsl_code finish_printer(const Printer *p, Arena *arena) {
    if (p->refused)
        return (clsl_code){0};
    const Lines *sections[] = {&p->directives, &p->types, &p->declarations, &p->helpers, &p->code};
    Lines all = {.text.arena = p->arena};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        add_gap(&all);
        text_add(&all.text, text_string(&sections[i]->text));
    }
    return (clsl_code){arena_string(arena, text_string(&all.text)), all.text.length};
}
