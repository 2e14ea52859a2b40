// Changes to trees. Most keep a form's type or swap like for like, since an input that the checker
// refuses tests nothing behind it.
#include "frontend/check/builtins.h"
#include "fuzz.h"

#include <string.h>

// In these, $ is the form that is replaced, ? a test, ! a statement, ~ a type, and % any argument
// of a call nearby.
static const char *const wrappers[] = {
    "(if ? $ $)",
    "(if ? $ %)",
    "(progn ! $)",
    "(progn ! $)",
    "(progn ! ! $)",
    "(prog1 $ !)",
    "(let ((v $)) ! v)",
    "(let ((v $)) (when ? (setf v %)) v)",
    "(let ((v %)) $)",
    "(the ~ $)",
    "(block b ! $)",
    "(block b (when ? (return-from b $)) ! $)",
    "(block nil ! (return $))",
    "(block b (loop ! (when ? (return-from b $))))",
    "(dotimes (i 3 $) !)",
    "(loop (return $))",
    "(do ((i 0 (1+ i)) (v $ $)) (? v) !)",
    "(cond (? $) (? ! $) (t $))",
    "(select ? $ $)",
    "(case (int %) (1 $) ((2 -3) ! $) (t $))",
    "(flet ((f () ! $)) (f) (f))",
    "(values $ %)",
    "(flet ((f (v) (when ? (return-from f v)) $)) (f $))",
    "(funcall (lambda (v) ! v) $)",
    "(multiple-value-bind (v w) (values $ %) ! v)",
    "(aref (vector $ $) (int %))",
    "(print $)",
    "(symbol-macrolet ((v $)) v v)",
    "(macrolet ((m (a) (progn a a))) (m $))",
    "(nth-value 0 $)",
    "(let ((v (vector $ $))) (rotatef (aref v 0) (aref v (int %))) (aref v 1))",
    "(+ $ %)",
    "(* $ %)",
    "(- $)",
    "(if ? (discard) $)",
    "(x (vec2 $))",
    "(float $)",
    "(int $)",
    "(uint $)",
    "(locally (declare (derivative-uniformity :warning) (subgroup-uniformity :off)) $)",
    "(loop for i from % to % sum $)",
    "(loop repeat 2 maximize $)",
    "(and ? $)",
    "(or $ ?)",
    "(loop for i from 3 downto % by 2 while ? do ! finally (return $))",
    "(swizzle $ :yx)",
    "(loop for v across (vector $ $) when ? do ! finally (return $))",
    "(aref $ %)",
    "(generic $)",
    "(higher (lambda () $))",
    "(twice $)",
    "(box-inside (make-box :inside $))"};

static const char *const statements[] = {"%",
                                         "(setf % %)",
                                         "(incf %)",
                                         "(when ? !)",
                                         "(unless ? ! !)",
                                         "(if ? ! !)",
                                         "(return)",
                                         "(when ? (return))",
                                         "(when ? (return-from b))",
                                         "(when ? (return-from b %))",
                                         "(block b ! !)",
                                         "(dotimes (i (int %)) ! !)",
                                         "(loop ! (when ? (return)) !)",
                                         "(discard)",
                                         "(barrier)",
                                         "(dfdx (float %))",
                                         "(print %)",
                                         "(psetf % % % %)",
                                         "(rotatef % %)",
                                         "(atomic-incf %)",
                                         "(let ((v %)) (setf v %))",
                                         "(setf (swizzle % :yx) %)",
                                         "(setf (aref % %) %)",
                                         "(values)"};

static const char *const tests[] = {"t",       "nil",       "(> % %)",           "(= % 0)",
                                    "(not ?)", "(or ? ?)",  "(and ? ?)",         "(progn ! ?)",
                                    "(< 1 2)", "(eql ? ?)", "(> (float %) 0.5)", "(any (< % 1))"};

static const char *const types[] = {":bool",        ":int",           ":uint",
                                    ":float",       ":vec2",          ":vec3",
                                    ":vec4",        ":ivec2",         ":ivec3",
                                    ":uvec2",       ":uvec4",         ":bvec2",
                                    ":bvec3",       ":mat2",          ":mat3",
                                    ":mat4",        ":mat2x3",        ":mat4x2",
                                    "(:array ~ 1)", "(:array ~ 3)",   "(:array ~)",
                                    "box",          ":sampler2d",     ":sampler2d-array",
                                    ":sampler3d",   ":sampler-cube",  ":sampler2d-shadow",
                                    ":image2d",     ":image2d-array", ":image3d"};

static const char *const numbers[] = {"0",          "1",           "-1",
                                      "2",          "3",           "31",
                                      "32",         "33",          "1000",
                                      "2147483647", "-2147483648", "2147483648",
                                      "4294967295", "4294967296",  "0.0",
                                      "-0.0",       "1.0",         "0.5",
                                      "-2.5",       "1e-45",       "3.4e38",
                                      "1e39",       "(vec2 1 2)",  "(vec3 0)",
                                      "(ivec2 -1)", "(uvec3 7)",   "(mat2 1 0 0 1)",
                                      "#(1 2 3)",   "\"text\""};

static const char *const parameters[] = {"(v ~)",
                                         "(w ~ :flat)",
                                         "&uniform",
                                         "&shared",
                                         "(v ~ :storage :read-write)",
                                         "(w ~ :push t)",
                                         "(v ~ :storage :read)",
                                         "(v ~ :constant %)",
                                         "(w ~ :default %)",
                                         "(v ~ :set 1 :binding 0)",
                                         "(w ~ :format :r32i :access :read-write)",
                                         "(v ~ :format :rgba8 :access :write)",
                                         "v"};

static const char *const definitions[] = {
    "(define-function generic (v) ! v)", "(define-function higher (f) (funcall f) (funcall f))",
    "(defmacro twice (a) (progn a a))",  "(define-struct box (inside ~) (v ~))",
    "(define-shader-constant v %)",      "(defconstant w 3)",
    "(define-function f ((v ~)) %)"};

typedef LIST(Form **) Places;

typedef struct Mutation {
    Arena *arena;
    uint32_t state;
    Places all, arguments; // in the definition that is being changed
    const Form *replaced;
    int holes; // that may still be filled by more than an atom
} Mutation;

static uint32_t below(Mutation *m, size_t count) {
    m->state = m->state * 747796405 + 2891336453;
    uint32_t word = ((m->state >> ((m->state >> 28) + 4)) ^ m->state) * 277803737;
    return (word >> 22 ^ word) % (uint32_t)count;
}

#define ONE_OF(m, choices) fill(m, read_form((m)->arena, (choices)[below(m, COUNT_OF(choices))]))

static bool is_call(const Form *form) {
    return form->items.count && form->items.items[0]->token &&
           builtin_called(form->items.items[0]->token);
}

static void collect(Mutation *m, const Form *form) {
    for (uint32_t i = 0; i < form->items.count; i++) {
        Form **place = &form->items.items[i];
        bool is_value = (*place)->token ? i && is_call(form) : is_call(*place);
        PUSH(m->arena, m->all, place);
        if (is_value)
            PUSH(m->arena, m->arguments, place);
        collect(m, *place);
    }
}

static Form *copy(Mutation *m, const Form *form) {
    Form *twin = NEW(m->arena, Form);
    *twin = (Form){.token = form->token, .is_vector = form->is_vector};
    for (uint32_t i = 0; i < form->items.count; i++)
        PUSH(m->arena, twin->items, copy(m, form->items.items[i]));
    return twin;
}

static Form **some_argument(Mutation *m) {
    const Places *places = m->arguments.count ? &m->arguments : &m->all;
    return places->items[below(m, places->count)];
}

static Form *fill(Mutation *m, Form *form);

static Form *nearby(Mutation *m) {
    if (below(m, 3) == 0)
        return ONE_OF(m, numbers);
    return copy(m, below(m, 3) ? *some_argument(m) : m->replaced);
}

static Form *fill(Mutation *m, Form *form) {
    for (uint32_t i = 0; i < form->items.count; i++)
        form->items.items[i] = fill(m, form->items.items[i]);
    switch (form->token && !form->token[1] ? form->token[0] : 0) {
    case '$': return copy(m, m->replaced);
    case '%': return nearby(m);
    case '~': return ONE_OF(m, types);
    case '?': return m->holes-- > 0 ? ONE_OF(m, tests) : read_form(m->arena, "t");
    case '!': return m->holes-- > 0 ? ONE_OF(m, statements) : copy(m, m->replaced);
    default: return form;
    }
}

static void insert(Mutation *m, Form *list, uint32_t at, Form *item) {
    PUSH(m->arena, list->items, item);
    Form **items = list->items.items;
    memmove(items + at + 1, items + at, (list->items.count - 1 - at) * sizeof(Form *));
    items[at] = item;
}

// A built-in from near LIKE in the table, where those of one kind stand together.
static Form *other_builtin(Mutation *m, Builtin like) {
    const char *name = NULL;
    while (!name)
        name = builtins[(like ? like + below(m, 9) + BUILTIN_COUNT - 4 : below(m, BUILTIN_COUNT)) %
                        BUILTIN_COUNT]
                   .name;
    return read_form(m->arena, name);
}

static Form *some_call(Mutation *m) {
    Form *call = NEW(m->arena, Form);
    PUSH(m->arena, call->items, other_builtin(m, BUILTIN_NONE));
    const char *signature = builtin_signature(builtin_called(call->items.items[0]->token));
    for (size_t count = signature ? strcspn(signature, ":") : 1 + below(m, 2); count--;)
        PUSH(m->arena, call->items, below(m, 2) ? copy(m, m->replaced) : nearby(m));
    return call;
}

static Form *like(Mutation *m, const char *token) {
    if (builtin_called(token))
        return other_builtin(m, builtin_called(token));
    if (token[0] == ':' && type_named(token + 1))
        return ONE_OF(m, types);
    if (strchr("-0123456789", token[0]))
        return ONE_OF(m, numbers);
    return copy(m, *m->all.items[below(m, m->all.count)]);
}

static void change_anything(Mutation *m, Form **place) {
    Form *form = *place;
    uint32_t count = form->items.count, at = below(m, count + 1);
    if (form->token) {
        *place = like(m, form->token);
    } else if (at < count && below(m, 2)) {
        memmove(form->items.items + at, form->items.items + at + 1,
                (--form->items.count - at) * sizeof(Form *));
    } else {
        insert(m, form, at, count ? copy(m, form->items.items[below(m, count)]) : nearby(m));
    }
}

static Form *graft(Mutation *m, const Form *donor) {
    Mutation other = {.arena = m->arena, .state = m->state};
    collect(&other, donor);
    return other.all.count ? copy(m, *some_argument(&other)) : nearby(m);
}

static void add_parameter(Mutation *m, const Form *definition) {
    for (uint32_t i = 2; i < definition->items.count; i++) {
        Form *list = definition->items.items[i];
        const char *first = list->items.count ? list->items.items[0]->token : NULL;
        if (!list->token && !(first && first[0] == ':')) {
            insert(m, list, below(m, list->items.count + 1), ONE_OF(m, parameters));
            return;
        }
    }
}

static void change_definition(Mutation *m, Form *forms, Form *definition, const Form *donor) {
    Form **place = some_argument(m);
    m->replaced = *place;
    uint32_t roll = below(m, 20);
    if (roll < 7)
        *place = ONE_OF(m, wrappers);
    else if (roll < 9)
        *place = some_call(m);
    else if (roll < 10)
        *place = nearby(m);
    else if (roll < 11)
        *place = graft(m, donor);
    else if (roll < 12 && (*place)->items.count)
        *place = (*place)->items.items[below(m, (*place)->items.count)];
    else if (roll < 13)
        add_parameter(m, definition);
    else if (roll < 14)
        insert(m, forms, below(m, 2) * forms->items.count, ONE_OF(m, definitions));
    else
        change_anything(m, m->all.items[below(m, m->all.count)]);
}

void mutate(Arena *arena, Form *forms, const Form *donor, uint32_t seed) {
    Mutation m = {.arena = arena, .state = seed, .holes = 6};
    if (donor->items.count && (!forms->items.count || below(&m, 40) == 0))
        insert(&m, forms, below(&m, forms->items.count + 1),
               copy(&m, donor->items.items[below(&m, donor->items.count)]));
    if (!forms->items.count)
        return;
    Form *definition = forms->items.items[below(&m, forms->items.count)];
    if (below(&m, 16) == 0) // a redefinition
        insert(&m, forms, forms->items.count, definition = copy(&m, definition));
    collect(&m, definition);
    if (m.all.count)
        change_definition(&m, forms, definition, donor);
}
