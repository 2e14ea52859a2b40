// Types as they are written, and structs.
#include "frontend/check/types.h"

#include "frontend/check/conversions.h"
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/keywords.h"
#include "frontend/check/names.h"
#include "frontend/check/steps.h"
#include "frontend/check/suggestions.h"

#include <string.h>

static const Type *within_limits(Checker *c, const Syntax *form, const Type *type) {
    if (type->scalars > LIMIT_TYPE_SCALARS)
        fail(c, form,
             "is past the limit of %d numbers in one type. "
             "A storage buffer may leave its length out: (:ARRAY type).",
             LIMIT_TYPE_SCALARS);
    if (type->depth > LIMIT_TYPE_DEPTH)
        fail(c, form, "is past the limit of %d arrays and structs inside each other.",
             LIMIT_TYPE_DEPTH);
    if (type->all_fields > LIMIT_ALL_FIELDS)
        fail(c, form, "is past the limit of %d fields, counting those of the structs inside it.",
             LIMIT_ALL_FIELDS);
    return type;
}

const Type *checked_array(Checker *c, const Syntax *form, const Type *element, uint32_t count) {
    if (!is_holdable(element))
        fail(c, form, "would be an array of %T, and an element must be data of a fixed size.",
             element);
    return within_limits(c, form, type_array(&c->compiler->types, element, count));
}

static const Type *check_array_type(Checker *c, const Syntax *form) {
    if (form->count < 2 || form->count > 3)
        fail(c, form,
             "is no array type, which is (:ARRAY type length), "
             "or (:ARRAY type) for a storage buffer or for textures.");
    const Syntax *outer = c->ir.site.form;
    enter_form(c, form);
    const Type *element = check_type(c, form->items[1]);
    int64_t count =
        form->count == 3
            ? check_constant_integer(c, form->items[2], 1, LIMIT_TYPE_SCALARS, "an array's length")
            : 0;
    c->compiler->depth--;
    c->ir.site.form = outer;
    if (type_is_opaque(element) && !is_opaque_array(element))
        return type_array(&c->compiler->types, element, (uint32_t)count);
    return checked_array(c, form, element, (uint32_t)count);
}

static const Type *struct_named(Checker *c, const Syntax *use, Symbol *name) {
    return consult_instance(c, use, DEFINITION_STRUCT, name, NULL, 0)->checked.signature.types[0];
}

const Type *check_type(Checker *c, const Syntax *form) {
    if (is_keyword(form) && form->symbol->type)
        return form->symbol->type;
    if (is_call_of(form, "ARRAY") && is_keyword(form->items[0]))
        return check_array_type(c, form);
    if (is_symbol(form) &&
        means_rather(consult(c, form->symbol), DEFINITION_ENUM, DEFINITION_STRUCT))
        return consult_instance(c, form, DEFINITION_ENUM, form->symbol, NULL, 0)
            ->checked.signature.types[0];
    if (!is_symbol(form) || !consult(c, form->symbol)->entries[DEFINITION_STRUCT].tree)
        fail_unknown_type(c, form);
    return struct_named(c, form, form->symbol);
}

static Forms field_entries(const Syntax *definition) {
    bool has_doc = definition->count > 2 && definition->items[2]->kind == SYNTAX_STRING;
    return forms_from(definition, has_doc ? 3 : 2);
}

static bool has_default(const Syntax *entry) {
    return entry->count == 4 && is_keyword(entry->items[2]) && is_named(entry->items[2], "DEFAULT");
}

// As in Lisp, it is evaluated for each struct that needs it, and sees no variable of the caller's.
static Instr *field_default(Checker *c, const Syntax *entry, const Field *field) {
    if (!has_default(entry))
        return zero(&c->ir, field->type);
    Environment outer = c->environment;
    c->environment = (Environment){.activation = outer.activation};
    Instr *value = coerce(c, check_value(c, entry->items[3]), field->type, entry->items[3],
                          phrase(c, "the field %s", field->name));
    c->environment = outer;
    return value;
}

void check_field_defaults(Checker *c, const Syntax *form, const Type *structure) {
    Forms entries = field_entries(form);
    for (uint32_t i = 0; i < entries.count; i++)
        if (has_default(entries.items[i]))
            field_default(c, entries.items[i], &structure->fields[i]);
}

const Type *check_struct_definition(Checker *c, const Syntax *form) {
    Forms entries = field_entries(form);
    if (entries.count == 0 || entries.count > LIMIT_FIELDS)
        fail(c, form, "must have from 1 to the limit of %d fields.", LIMIT_FIELDS);
    Field *fields = NEW_ARRAY(&c->scratch, Field, entries.count);
    for (uint32_t i = 0; i < entries.count; i++) {
        const Syntax *entry = entries.items[i];
        if (!head_symbol(entry) || (entry->count != 2 && !has_default(entry)))
            fail(c, entry, "is no field, which is (name type) or (name type :DEFAULT form).");
        fields[i] = (Field){head_symbol(entry)->name, check_type(c, entry->items[1])};
        bool ends_it = i + 1 == entries.count && fields[i].type->kind == TYPE_ARRAY;
        if (!is_holdable(fields[i].type) && !ends_it)
            fail(c, entry,
                 "is not data of a fixed size. Only a struct's last field may be an array of any "
                 "length, and textures are passed on their own.");
        for (uint32_t k = 0; k < i; k++)
            if (strcmp(fields[k].name, fields[i].name) == 0)
                fail(c, entry, "has the name of an earlier field.");
    }
    return within_limits(
        c, form,
        type_struct(&c->compiler->types, form->items[1]->symbol->name, fields, entries.count));
}

// FORM calls a constructor or an accessor.
const Type *accessed_struct(Checker *c, const Syntax *form) {
    Symbol *name = head_symbol(form)->meanings->structure;
    if (!consult(c, name)->entries[DEFINITION_STRUCT].tree)
        fail(c, form, "belongs to the struct %s, which is not defined.", name->name);
    return struct_named(c, form, name);
}

static uint32_t field_position(Checker *c, const Type *structure, const char *name) {
    spend(c, structure->count / 64);
    uint32_t position = 0;
    while (position < structure->count && strcmp(structure->fields[position].name, name) != 0)
        position++;
    return position;
}

uint32_t accessed_field(Checker *c, const Syntax *form, const Type *structure) {
    const char *name = head_symbol(form)->meanings->field->name;
    uint32_t position = field_position(c, structure, name);
    if (position == structure->count)
        fail(c, form, "reads the field %s, which %T no longer has.", name, structure);
    return position;
}

uint32_t field_named(Checker *c, const Syntax *form, const Type *structure, const char *name) {
    if (structure->kind != TYPE_STRUCT)
        fail(c, form, "asks for the field %s of %A, which is not a struct.", name, structure);
    uint32_t position = field_position(c, structure, name);
    if (position < structure->count)
        return position;
    Text fields = {.arena = &c->scratch};
    for (uint32_t i = 0; i < structure->count; i++)
        say(&fields, i ? ", %s" : "%s", structure->fields[i].name);
    fail(c, form, "asks for the field %s, and those of %T are %s.", name, structure, fields.bytes);
}

// It is found by its name, so that defining a struct takes no function of the user's away.
Symbol *copied_struct(Checker *c, const Symbol *name) {
    static const char prefix[] = "COPY-";
    if (strncmp(name->name, prefix, strlen(prefix)) != 0)
        return NULL;
    spend(c, c->compiler->defined.count / LOOKS_A_STEP);
    for (uint32_t i = 0; i < c->compiler->defined.count; i++) {
        Symbol *defined = c->compiler->defined.items[i];
        if (strcmp(defined->name, name->name + strlen(prefix)) == 0 &&
            consult(c, defined)->entries[DEFINITION_STRUCT].tree)
            return defined;
    }
    return NULL;
}

Values check_copier(Checker *c, const Syntax *form) {
    const char *name = copied_struct(c, head_symbol(form))->name;
    if (form->count != 2)
        fail(c, form, "copies a struct, so it takes one %s.", name);
    Instr *value = check_value(c, form->items[1]);
    if (c->ir.reachable &&
        (value->type->kind != TYPE_STRUCT || strcmp(value->type->name, name) != 0))
        fail(c, form, "copies the struct %s, but %F is %A.", name, form->items[1], value->type);
    return one_value(c, value);
}

Values check_struct_constructor(Checker *c, const Syntax *form) {
    const Type *type = accessed_struct(c, form);
    expect_holdable(c, form, type);
    const char **names = NEW_ARRAY(&c->scratch, const char *, type->count + 1);
    for (uint32_t i = 0; i < type->count; i++)
        names[i] = type->fields[i].name;
    Instr **parts = NEW_ARRAY(&c->scratch, Instr *, type->count);
    for (uint32_t i = 1; i < form->count; i += 2) {
        uint32_t field = choose_keyword(c, form->items[i], names);
        spend(c, field / 32);
        if (i + 1 == form->count || parts[field])
            fail(c, form, "must give %F once, with a value after it.", form->items[i]);
        Instr *value = check_value(c, form->items[i + 1]);
        parts[field] = coerce(c, value, type->fields[field].type, form,
                              phrase(c, "the field %s", names[field]));
    }
    Forms entries = field_entries(
        consult_definition(c, DEFINITION_STRUCT, head_symbol(form)->meanings->structure));
    for (uint32_t i = 0; i < entries.count; i++)
        parts[i] = parts[i] ? parts[i] : field_default(c, entries.items[i], &type->fields[i]);
    return one_value(c, construct(&c->ir, type, parts, type->count));
}
