// For a name that means nothing: what was probably meant, be it a slip or a habit from elsewhere.
#include "check/checker.h"

#include <string.h>

typedef struct Habit {
    const char *name, *advice;
} Habit;

static const Habit function_habits[] = {{"POW", "(expt base power)"},
                                        {"ATAN2", "(atan y x)"},
                                        {"CEIL", "CEILING, or FCEILING for a float"},
                                        {"TRUNC", "TRUNCATE, or FTRUNCATE for a float"},
                                        {"SIGN", "SIGNUM"},
                                        {"LERP", "MIX"},
                                        {"FRAC", "FRACT"},
                                        {"FMOD", "REM"},
                                        {"%", "MOD or REM"},
                                        {"INVERSESQRT", "INVERSE-SQRT"},
                                        {"RSQRT", "INVERSE-SQRT"},
                                        {"EXP2", "(expt 2.0 power)"},
                                        {"LOG2", "(log number 2)"},
                                        {"RADIANS", "(* degrees (/ pi 180))"},
                                        {"DEGREES", "(* radians (/ 180 pi))"},
                                        {"TEXTURE", "(sample texture coordinates)"},
                                        {"TEXTURE2D", "(sample texture coordinates)"},
                                        {"TEXTURESAMPLE", "(sample texture coordinates)"},
                                        {"TEXTURELOD", "(sample texture coordinates :level level)"},
                                        {"TEXELFETCH", "(fetch texture texel)"},
                                        {"DDX", "DFDX"},
                                        {"DDY", "DFDY"},
                                        {"DPDX", "DFDX"},
                                        {"DPDY", "DFDY"},
                                        {"==", "="},
                                        {"!=", "/="},
                                        {"&&", "AND"},
                                        {"", "OR"},
                                        {"!", "NOT"},
                                        {"NULL", "NOT"},
                                        {"<<", "(ash integer count)"},
                                        {">>", "(ash integer (- count))"},
                                        {"^", "LOGXOR"},
                                        {"&", "LOGAND"},
                                        {"+=", "INCF"},
                                        {"-=", "DECF"},
                                        {"BREAK", "(return)"},
                                        {"FOR", "DOTIMES or LOOP"},
                                        {"WHILE", "(loop while test do form...)"},
                                        {"ATOMIC-ADD", "ATOMIC-INCF"},
                                        {"ATOMICADD", "ATOMIC-INCF"},
                                        {"EQ", "EQL"},
                                        {"EQUAL", "= or EQL"},
                                        {"ELT", "AREF"},
                                        {"SVREF", "AREF"},
                                        {"LIST", "(vector element...)"},
                                        {"MAKE-ARRAY", "(vector element...)"},
                                        {"PSETQ", "PSETF"},
                                        {"ECASE", "CASE"},
                                        {"DOLIST", "(loop for element across array ...)"},
                                        {"COERCE", "FLOAT, INT or UINT"},
                                        {"APPLY", "FUNCALL"},
                                        {"FLOAT2", "VEC2"},
                                        {"FLOAT3", "VEC3"},
                                        {"FLOAT4", "VEC4"},
                                        {NULL, NULL}};

static const Habit variable_habits[] = {{"TRUE", "T"},
                                        {"FALSE", "NIL"},
                                        {"GL_FRAGCOORD", "(fragment-coord)"},
                                        {"FRAGCOORD", "(fragment-coord)"},
                                        {"GL_VERTEXINDEX", "(vertex-index)"},
                                        {"GL_VERTEXID", "(vertex-index)"},
                                        {"GL_GLOBALINVOCATIONID", "(global-invocation-id)"},
                                        {"GL_FRAGCOLOR", "the colour as the shader's last form"},
                                        {"GL_POSITION", "the position as the shader's last form"},
                                        {NULL, NULL}};

static const char *habit_advice(const Habit *habits, const char *name) {
    while (habits->name && strcmp(habits->name, name) != 0)
        habits++;
    return habits->advice;
}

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
    uint32_t distance;
} Nearest;

static Nearest nearest_to(const char *wanted) {
    return (Nearest){.wanted = wanted, .distance = (uint32_t)(strlen(wanted) + 1) / 3 + 1};
}

static void consider(Nearest *nearest, const char *name) {
    uint32_t distance = name ? edit_distance(nearest->wanted, name) : UINT32_MAX;
    if (distance < nearest->distance) {
        nearest->distance = distance;
        nearest->name = name;
    }
}

static void consider_definitions(const Checker *c, Nearest *nearest, DefinitionKind kind) {
    for (uint32_t i = 0; i < c->compiler->defined.count; i++) {
        const Symbol *symbol = c->compiler->defined.items[i];
        if (symbol->meanings->entries[kind].tree ||
            (kind == DEFINITION_FUNCTION && symbol->meanings->structure))
            consider(nearest, symbol->name);
    }
}

static const char *suggestion(Checker *c, const Nearest *nearest, const char *otherwise) {
    if (!nearest->name)
        return otherwise;
    if (nearest->distance == 0)
        return phrase(c, " There is a %s in another package.", nearest->name);
    return phrase(c, " Did you mean %s?", nearest->name);
}

static bool is_swizzle(const char *letters) {
    size_t length = strlen(letters);
    return length >= 1 && length <= 4 &&
           (strspn(letters, "XYZW") == length || strspn(letters, "RGBA") == length);
}

static const char *function_advice(Checker *c, const Syntax *form, const Symbol *name) {
    const char *habit = habit_advice(function_habits, name->name);
    if (habit)
        return phrase(c, " Here that is written %s.", habit);
    if (find_binding(c, name))
        return phrase(c, " %s is a variable: if it holds a function, write (FUNCALL %s ...).",
                      name->name, name->name);
    if (is_swizzle(name->name) && form->count == 2)
        return phrase(c, " For those components, write (SWIZZLE %F :%s).", form->items[1],
                      name->name);
    if (name->is_lisp)
        return " It is part of Common Lisp, but not of what a GPU can run.";
    if (name->meanings->entries[DEFINITION_SHADER].tree)
        return " It is a shader, and only what DEFINE-FUNCTION defines can be called.";
    Nearest nearest = nearest_to(name->name);
    for (const LocalFunction *local = c->environment.functions; local; local = local->outer)
        consider(&nearest, local->closure.name->name);
    consider_definitions(c, &nearest, DEFINITION_FUNCTION);
    for (Op op = 0; op < OP_COUNT; op++)
        consider(&nearest, operations[op].name);
    return suggestion(c, &nearest,
                      " Define it with DEFINE-FUNCTION: a shader cannot call what DEFUN defines.");
}

void fail_unknown_function(Checker *c, const Syntax *form, const Symbol *name) {
    c->outcome = OUTCOME_UNDEFINED;
    fail(c, form, "calls %s, which is not a shader function.%s", name->name,
         function_advice(c, form, name));
}

// Advice for NAME.PART, or for a number with a suffix; or null.
static const char *spelling_advice(Checker *c, const char *name) {
    size_t digits = strspn(name, "+-0123456789.");
    if (digits && strspn(name, "+-.") < digits && name[digits] && strchr("FU,", name[digits]) &&
        !name[digits + 1])
        return phrase(c, " A number takes no suffix: write %s.",
                      (char *)memcpy(arena_alloc(&c->scratch, digits + 1), name, digits));
    if (strncmp(name, "0X", 2) == 0)
        return phrase(c, " In Lisp that is #x%s.", name + 2);
    const char *dot = strchr(name, '.');
    if (!dot || dot == name)
        return NULL;
    Text whole = {.arena = &c->scratch};
    text_bytes(&whole, name, (size_t)(dot - name));
    if (!is_swizzle(dot + 1))
        return phrase(c, " A struct's field is read by its accessor, as in (STRUCT-%s %s).",
                      dot + 1, whole.bytes);
    if (dot[2] || !strchr("XYZW", dot[1]))
        return phrase(c, " Write (SWIZZLE %s :%s).", whole.bytes, dot + 1);
    return phrase(c, " Write (%s %s).", dot + 1, whole.bytes);
}

static const char *variable_advice(Checker *c, const Symbol *name) {
    const char *advice = habit_advice(variable_habits, name->name);
    if (advice)
        return phrase(c, " Write %s.", advice);
    advice = spelling_advice(c, name->name);
    if (advice)
        return advice;
    if (name->op && !*operations[name->op].usage)
        return phrase(c, " It is a function: write (%s).", name->name);
    if (name->meanings->entries[DEFINITION_FUNCTION].tree)
        return phrase(c, " To pass the function, write #'%s.", name->name);
    Nearest nearest = nearest_to(name->name);
    for (const Binding *binding = c->environment.variables; binding; binding = binding->outer)
        consider(&nearest, binding->name->name);
    consider_definitions(c, &nearest, DEFINITION_CONSTANT);
    return suggestion(
        c, &nearest,
        " Bind it with LET, list it among the parameters (after &UNIFORM if it comes from "
        "the host), or define it with DEFINE-SHADER-CONSTANT.");
}

void fail_unknown_variable(Checker *c, const Syntax *form) {
    fail(c, form, "is not a variable here.%s", variable_advice(c, form->symbol));
}

void fail_unknown_type(Checker *c, const Syntax *form) {
    const char *general = " Types are keywords such as :FLOAT, :VEC3 and :SAMPLER2D, (:ARRAY type "
                          "length), and the names of structs.";
    if (!is_symbol(form))
        fail(c, form, "is not a type.%s", general);
    Nearest nearest = nearest_to(phrase(c, ":%s", form->symbol->name));
    for (uint32_t id = 0; id < TYPE_FIXED_COUNT; id++)
        consider(&nearest, type_fixed(id)->name);
    if (nearest.name)
        fail(c, form, "is not a type. Did you mean %s?", nearest.name);
    nearest = nearest_to(form->symbol->name);
    consider_definitions(c, &nearest, DEFINITION_STRUCT);
    fail(c, form, "is not a type.%s", suggestion(c, &nearest, general));
}

uint32_t choose_keyword(Checker *c, const Syntax *form, const char *const *names) {
    for (uint32_t i = 0; names[i]; i++)
        if (is_keyword(form) && is_named(form, names[i]))
            return i;
    Text choices = {.arena = &c->scratch};
    for (uint32_t i = 0; names[i]; i++)
        say(&choices, "%s:%s", i == 0 ? "" : names[i + 1] ? ", " : " or ", names[i]);
    fail(c, form, "means nothing in %F. Write %s there.", form->parent, text_string(&choices));
}
