// A keyword is a type of its own, with no value while the shader runs, until two meet in a branch,
// a variable or an array. They then become the one enum that holds them. If several do, they become
// an enum of just those choices, which converts to whichever of the several is wanted.
#include "frontend/check/enums.h"

#include "frontend/check/errors.h"
#include "frontend/check/names.h"
#include "frontend/check/steps.h"

static const char choice_name[] = "choice of keywords";

static uint32_t choice_count(const Type *type) {
    return is_enum(type) ? type->member_count : 1;
}

static const char *choice_at(const Type *type, uint32_t index) {
    return is_enum(type) ? type->members[index] : type->name + 1;
}

const Type *check_enum_definition(Checker *c, const Syntax *form) {
    Forms keywords =
        forms_from(form, form->count > 2 && form->items[2]->kind == SYNTAX_STRING ? 3 : 2);
    if (keywords.count == 0 || keywords.count > LIMIT_MEMBERS)
        fail(c, form, "must have from 1 to the limit of %d members.", LIMIT_MEMBERS);
    const char **members = NEW_ARRAY(&c->scratch, const char *, keywords.count);
    for (uint32_t i = 0; i < keywords.count; i++) {
        const Syntax *keyword = keywords.items[i];
        if (!is_keyword(keyword))
            fail(c, keyword, "is no member of an enum, which is a keyword such as :GLASS.");
        members[i] = keyword->symbol->name;
        for (uint32_t k = 0; k < i; k++)
            if (members[k] == members[i])
                fail(c, keyword, "comes twice in %F.", form);
    }
    return type_enum(&c->compiler->types, form->items[1]->symbol->name, members, keywords.count);
}

// Members are in order, so one enum is never taken for another that happens to hold the same.
static bool is_open_choice(const Type *type) {
    return type->kind == TYPE_KEYWORD || (is_enum(type) && strcmp(type->name, choice_name) == 0);
}

bool enum_holds(const Type *to, const Type *from) {
    if (!is_enum(to) || !is_open_choice(from))
        return from == to;
    for (uint32_t i = 0; i < choice_count(from); i++)
        if (member_position(to, choice_at(from, i)) < 0)
            return false;
    return true;
}

Instr *as_enum(Checker *c, Instr *value, const Type *to) {
    const Type *from = value->type;
    Instr *member = constant(&c->ir, to, (uint32_t)member_position(to, choice_at(from, 0)));
    for (uint32_t i = 1; i < choice_count(from); i++)
        member =
            choose(&c->ir, binary(&c->ir, OP_EQUAL, value, constant(&c->ir, from, i)),
                   constant(&c->ir, to, (uint32_t)member_position(to, choice_at(from, i))), member);
    return member;
}

static const Type *choice_of(Checker *c, const Type *a, const Type *b) {
    LIST(const char *) members = {0};
    for (uint32_t i = 0; i < choice_count(a); i++)
        PUSH(&c->scratch, members, choice_at(a, i));
    for (uint32_t i = 0; a != b && i < choice_count(b); i++)
        if (!is_enum(a) || member_position(a, choice_at(b, i)) < 0)
            PUSH(&c->scratch, members, choice_at(b, i));
    return type_enum(&c->compiler->types, choice_name, members.items, members.count);
}

const Type *common_enum(Checker *c, const Type *a, const Type *b) {
    if (is_enum(a) && enum_holds(a, b))
        return a;
    if (is_enum(b) && enum_holds(b, a))
        return b;
    if (!is_open_choice(a) || !is_open_choice(b))
        return NULL;
    const Type *found = NULL;
    spend(c, c->compiler->enums.count / LOOKS_A_STEP);
    for (uint32_t i = 0; i < c->compiler->enums.count; i++) {
        Symbol *name = c->compiler->enums.items[i];
        if (!means_rather(name->meanings, DEFINITION_ENUM, DEFINITION_STRUCT))
            continue;
        const Type *type = consult_instance(c, c->ir.site.form, DEFINITION_ENUM, name, NULL, 0)
                               ->checked.signature.types[0];
        if (!enum_holds(type, a) || !enum_holds(type, b))
            continue;
        if (found)
            return choice_of(c, a, b);
        found = type;
    }
    return found;
}

const char *list_members(Checker *c, const Type *type, const bool *left_out) {
    LIST(const char *) names = {0};
    for (uint32_t i = 0; i < choice_count(type); i++)
        if (!left_out || !left_out[i])
            PUSH(&c->scratch, names, choice_at(type, i));
    Text list = {.arena = &c->scratch};
    for (uint32_t i = 0; i < names.count; i++)
        say(&list, "%s:%s", i == 0 ? "" : i + 1 < names.count ? ", " : " and ", names.items[i]);
    return text_string(&list);
}

const char *enum_advice(Checker *c, const Type *a, const Type *b) {
    if (!is_open_choice(a) || !is_open_choice(b)) {
        const Type *closed = is_open_choice(a) ? b : a;
        return phrase(c, "The members of %T are %s.", closed, list_members(c, closed, NULL));
    }
    Text members = {.arena = &c->scratch};
    const Type *all = choice_of(c, a, b);
    for (uint32_t i = 0; i < all->member_count; i++)
        say(&members, " :%s", all->members[i]);
    // The enum may yet be defined.
    c->added_count++;
    return phrase(c,
                  "A keyword that is chosen while the shader runs needs an enum that holds every "
                  "choice:\n    (define-enum name%s)",
                  members.bytes);
}

const Type *expect_enum(Checker *c, const Type *keyword, const Syntax *form) {
    const Type *type = common_enum(c, keyword, keyword);
    if (!type)
        fail(c, form, "would store %A. %s", keyword, enum_advice(c, keyword, keyword));
    return type;
}
