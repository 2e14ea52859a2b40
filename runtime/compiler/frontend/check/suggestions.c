// For a name that means nothing: what was probably meant, be it a slip or another language's name.
#include "frontend/check/suggestions.h"

#include "frontend/check/builtins.h"
#include "frontend/check/errors.h"
#include "frontend/check/names.h"

#include <string.h>

enum { LONGEST_NAME = 48 };

// Insertions, deletions, changes and swaps of neighbours.
static uint32_t edit_distance(const char *a, const char *b) {
    size_t rows = strlen(a), columns = strlen(b);
    if (rows >= LONGEST_NAME || columns >= LONGEST_NAME)
        return UINT32_MAX;
    uint32_t cost[LONGEST_NAME][LONGEST_NAME];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            uint32_t best =
                i && j ? cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]) : (uint32_t)(i + j);
            if (i && cost[i - 1][j] + 1 < best)
                best = cost[i - 1][j] + 1;
            if (j && cost[i][j - 1] + 1 < best)
                best = cost[i][j - 1] + 1;
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] &&
                cost[i - 2][j - 2] + 1 < best)
                best = cost[i - 2][j - 2] + 1;
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

typedef struct Nearest {
    const char *wanted, *name;
    const Symbol *definition; // that has the name, if one does
    uint32_t distance;
} Nearest;

// A name is near if at most a third of it differs, and at most three letters.
static Nearest nearest_to(const char *wanted) {
    size_t slips = (strlen(wanted) + 1) / 3;
    return (Nearest){.wanted = wanted, .distance = (uint32_t)(slips < 3 ? slips : 3) + 1};
}

static void consider(Nearest *nearest, const char *name) {
    uint32_t distance = name ? edit_distance(nearest->wanted, name) : UINT32_MAX;
    if (distance < nearest->distance) {
        nearest->distance = distance;
        nearest->name = name;
        nearest->definition = NULL;
    }
}

static bool is_offered(const Symbol *symbol, DefinitionKind kind) {
    bool is_private =
        symbol->package && !symbol->is_exported && strcmp(symbol->package, "CLSL-LIBRARY") == 0;
    const Tree *tree = symbol->meanings->entries[kind].tree;
    is_private |= symbol->getter || (tree && tree->anchor.is_hidden);
    return !is_private && (symbol->meanings->entries[kind].tree ||
                           (kind == DEFINITION_FUNCTION && symbol->meanings->structure));
}

static void consider_definitions(const Checker *c, Nearest *nearest, DefinitionKind kind) {
    for (uint32_t i = 0; i < c->compiler->defined.count; i++) {
        const Symbol *symbol = c->compiler->defined.items[i];
        if (is_offered(symbol, kind))
            consider(nearest, symbol->name);
        if (nearest->name == symbol->name)
            nearest->definition = symbol;
    }
}

static const char *suggestion(Checker *c, const Nearest *nearest, const char *otherwise) {
    if (!nearest->name)
        return otherwise;
    if (nearest->distance == 0 && nearest->definition && nearest->definition->is_exported)
        return phrase(c, " The package %s exports one: write (USE-PACKAGE :%s) first.",
                      nearest->definition->package, nearest->definition->package);
    if (nearest->distance == 0)
        return phrase(c, " There is a %s in another package.", nearest->name);
    return phrase(c, " Did you mean %s?", nearest->name);
}

static const char *swizzle_form(Checker *c, const char *vector, const char *letters) {
    if (!letters[1] && !strchr("XYZW", letters[0]))
        return phrase(c, "(SWIZZLE %s :%s)", vector, letters);
    return phrase(c, "(%s %s)", letters, vector);
}

const char *true_operand_advice(const Syntax *call) {
    for (uint32_t i = 1; is_list(call) && i < call->count; i++)
        if (is_true(call->items[i]))
            return " T is Lisp's constant for true, and never a variable. For the time, declare "
                   "(time :float) after &UNIFORM.";
    return "";
}

const char *infix_advice(Checker *c, const Syntax *call) {
    const Syntax *middle = call->count >= 3 ? call->items[1] : call;
    if (!is_symbol(middle) || !builtins[middle->symbol->builtin].is_infix)
        return "";
    return phrase(c, " In Lisp the operator comes first: (%F %F %F).", middle, call->items[0],
                  call->items[2]);
}

static const char *nearest_function(Checker *c, const Symbol *name) {
    Nearest nearest = nearest_to(name->name);
    for (const LocalFunction *local = c->environment.functions; local; local = local->outer)
        consider(&nearest, local->closure.name->name);
    consider_definitions(c, &nearest, DEFINITION_FUNCTION);
    for (Builtin builtin = 0; builtin < BUILTIN_COUNT; builtin++)
        if (!is_internal(builtin))
            consider(&nearest, builtins[builtin].name);
    for (uint32_t id = 0; id < TYPE_FIXED_COUNT; id++)
        if (type_fixed(id)->kind == TYPE_VECTOR || type_fixed(id)->kind == TYPE_MATRIX)
            consider(&nearest, type_fixed(id)->name + 1);
    return suggestion(c, &nearest, " Define it with DEFINE-FUNCTION.");
}

// Whether FORM lies in a function of an FLET that defines NAME.
static bool needs_labels(const Syntax *form, const Symbol *name) {
    for (; form->parent; form = form->parent) {
        if (head_builtin(form->parent) != BUILTIN_FLET || form->parent->items[1] != form)
            continue;
        for (uint32_t i = 0; i < form->count; i++)
            if (head_symbol(form->items[i]) == name)
                return true;
    }
    return false;
}

static const char *function_advice(Checker *c, const Syntax *form, const Symbol *name) {
    const Binding *binding = find_binding(c, name);
    const char *letters = name->name + (name->name[0] == '.');
    if (*infix_advice(c, form))
        return infix_advice(c, form);
    if (binding && binding->value)
        return phrase(c, " To call a variable's function, write (FUNCALL %s ...).", name->name);
    if (name->is_lisp && !binding && missing_part_advice(c, name->name))
        return phrase(c, " %s", missing_part_advice(c, name->name));
    if (function_suggestion(c, name->name))
        return phrase(c, " Here that is written %s.", function_suggestion(c, name->name));
    if (unsupported_type_advice(c, name->name))
        return phrase(c, " That type is unsupported. %s", unsupported_type_advice(c, name->name));
    if (needs_labels(form, name))
        return " The functions of an FLET do not see each other, as those of LABELS do. Neither "
               "may be recursive.";
    if (binding && form->count == 1)
        return " It is a variable, so write it without parentheses.";
    if (names_components(letters) && form->count == 2)
        return phrase(c, " For components, write %s.",
                      swizzle_form(c, phrase(c, "%F", form->items[1]), letters));
    if (binding)
        return " It is a variable. For an element of it, use AREF.";
    if (name->is_lisp)
        return " It is part of Common Lisp, but shaders do not have it.";
    if (name->meanings->entries[DEFINITION_SHADER].tree)
        return " It is a shader, and only what DEFINE-FUNCTION defines can be called.";
    if (name->meanings->entries[DEFINITION_STRUCT].tree)
        return phrase(c, " To make that struct, write (MAKE-%s :field value...).", name->name);
    return nearest_function(c, name);
}

void fail_unknown_function(Checker *c, const Syntax *form, const Symbol *name) {
    c->outcome = OUTCOME_UNDEFINED;
    fail_undefined(c, name, form, "calls %s, which is not a shader function.%s",
                   *name->name ? name->name : "||", function_advice(c, form, name));
}

static const char *prefix(Checker *c, const char *text, size_t length) {
    Text part = {.arena = &c->scratch};
    text_bytes(&part, text, length);
    return text_string(&part);
}

// For a number in C's spelling; else null.
static const char *number_advice(Checker *c, const char *name) {
    size_t length = strspn(name, "+-0123456789.E");
    if (strncmp(name, "0X", 2) == 0)
        return phrase(c, " In Lisp that is #x%s.", prefix(c, name + 2, strcspn(name + 2, "U")));
    if (!strspn(name + strspn(name, "+-."), "0123456789") || !name[length] || name[length + 1] ||
        !strchr("FUHIL", name[length]))
        return NULL;
    const char *digits = prefix(c, name, length), *zero = "";
    if (name[length] == 'F' && !strpbrk(digits, ".E"))
        zero = ".0";
    else if (name[length - 1] == '.')
        zero = "0";
    return phrase(c, " A number takes no suffix: write %s%s.", digits, zero);
}

// For NAME.PART, NAME[INDEX] and their like, which Lisp reads as one name; else null.
static const char *expression_advice(Checker *c, const char *name) {
    size_t length = strcspn(name, ".[");
    const char *whole = prefix(c, name, length), *rest = name + length + (name[length] != 0);
    if (length && name[length] == '[')
        return phrase(c, " Write (AREF %s %s).", whole, prefix(c, rest, strcspn(rest, "]")));
    if (name[0] == '-' && name[1])
        return phrase(c, " To negate, write (- %s).", name + 1);
    if (name[0] == '*')
        return " A shader cannot see Lisp's special variables. Pass the value as a uniform, or use "
               "DEFINE-SHADER-CONSTANT or DEFINE-SHADER-VARIABLE.";
    if (name[0] != '+' && strpbrk(name, "*+/"))
        return " Lisp reads that as one name. An operator comes first, as in (* a b).";
    if (!length || !*rest)
        return NULL;
    if (!names_components(rest))
        return phrase(c, " A field is read by its accessor, as in (struct-%s %s).", rest, whole);
    return phrase(c, " Write %s.",
                  variable_suggestion(c, whole) ? variable_suggestion(c, whole)
                                                : swizzle_form(c, whole, rest));
}

// The LET or DO among whose first values FORM lies, if it binds NAME earlier; else null.
static const Syntax *parallel_binder(const Syntax *form, const Symbol *name) {
    for (; form->parent && form->parent->parent; form = form->parent) {
        const Syntax *entries = form->parent, *binder = entries->parent;
        if ((head_builtin(binder) != BUILTIN_LET && head_builtin(binder) != BUILTIN_DO) ||
            binder->items[1] != entries)
            continue;
        for (uint32_t i = 0; i < entries->count && entries->items[i] != form; i++)
            if (head_symbol(entries->items[i]) == name)
                return binder;
    }
    return NULL;
}

static const char *variable_advice(Checker *c, const Syntax *form) {
    const Symbol *name = form->symbol;
    const Syntax *binder = parallel_binder(form, name);
    if (binder)
        return phrase(c, " %F binds in parallel: to use one variable in the next, write %F*.",
                      binder->items[0], binder->items[0]);
    if (variable_suggestion(c, name->name))
        return phrase(c, " Write %s.", variable_suggestion(c, name->name));
    if (name->builtin && !*builtins[name->builtin].usage)
        return phrase(c, " It is a function: write (%s).", name->name);
    if ((name->builtin && name->is_lisp) || name->meanings->entries[DEFINITION_FUNCTION].tree)
        return phrase(c,
                      " It is an operator, which comes first in its parentheses: (%s ...). "
                      "To pass a function, write #'%s.",
                      name->name, name->name);
    Nearest nearest = nearest_to(name->name);
    for (const Binding *binding = c->environment.variables; binding; binding = binding->outer)
        consider(&nearest, binding->name->name);
    consider_definitions(c, &nearest, DEFINITION_CONSTANT);
    consider_definitions(c, &nearest, DEFINITION_VARIABLE);
    return suggestion(c, &nearest,
                      " Bind it with LET, list it among the parameters (after &UNIFORM if it comes "
                      "from the host), or define it with DEFINE-SHADER-CONSTANT.");
}

void fail_unknown_variable(Checker *c, const Syntax *form) {
    const char *advice = number_advice(c, form->symbol->name);
    if (!advice && !form->symbol->builtin)
        advice = expression_advice(c, form->symbol->name);
    fail_undefined(c, form->symbol, form, "is not a variable here.%s",
                   advice ? advice : variable_advice(c, form));
}

void fail_unknown_type(Checker *c, const Syntax *form) {
    const char *general = " Types are keywords such as :FLOAT, :VEC3 and :SAMPLER2D, (:ARRAY type "
                          "length), and the names of structs.";
    const Symbol *name = is_symbol(form) ? form->symbol : head_symbol(form);
    if (name && unsupported_type_advice(c, name->name))
        fail_undefined(c, name, form, "is an unsupported type. %s",
                       unsupported_type_advice(c, name->name));
    if (name && type_suggestion(c, name->name))
        fail_undefined(c, name, form, "is not a type. Here that is written %s.",
                       type_suggestion(c, name->name));
    if (!name || is_list(form))
        fail(c, form, "is not a type.%s", general);
    Nearest nearest = nearest_to(phrase(c, ":%s", name->name));
    for (uint32_t id = 0; id < TYPE_FIXED_COUNT; id++)
        consider(&nearest, type_fixed(id)->name);
    nearest.wanted = name->name;
    consider_definitions(c, &nearest, DEFINITION_STRUCT);
    consider_definitions(c, &nearest, DEFINITION_ENUM);
    if (nearest.name && nearest.name[0] == ':')
        fail_undefined(c, name, form, "is not a type. Did you mean %s?", nearest.name);
    fail_undefined(c, name, form, "is not a type.%s", suggestion(c, &nearest, general));
}
