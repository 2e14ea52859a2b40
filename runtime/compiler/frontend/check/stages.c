// A shader's stage, with its options, and its inputs.
#include "frontend/check/stages.h"

#include "frontend/check/bindings.h"
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/keywords.h"
#include "frontend/check/parameters.h"
#include "frontend/check/places.h"

static void check_workgroup_size(Checker *c, const Syntax *form, uint32_t size[3]) {
    Forms sides = is_list(form) ? forms_from(form, 0) : (Forms){&form, 1};
    if (sides.count < 1 || sides.count > 3)
        fail(c, form, "is a workgroup's size, which is (x [y [z]]).");
    uint64_t invocations = 1;
    size[0] = size[1] = size[2] = 1;
    for (uint32_t i = 0; i < sides.count; i++) {
        size[i] = (uint32_t)check_constant_integer(c, sides.items[i], 1, LIMIT_WORKGROUP_SIZE,
                                                   "a workgroup's size");
        invocations *= size[i];
    }
    if (invocations > LIMIT_WORKGROUP_SIZE)
        fail(c, form, "is past the limit of %d invocations in a workgroup.", LIMIT_WORKGROUP_SIZE);
}

enum { MOST_OPTIONS = 3 };

static const struct {
    const char *options[MOST_OPTIONS + 1];
    uint32_t required; // the first so many
    const char *example;
} stages[CLSL_STAGE_COUNT] = {
    [CLSL_STAGE_TESSELLATION_CONTROL] = {{"PATCH-SIZE", "VERTICES"},
                                         1,
                                         "(:tessellation-control :patch-size 3 :vertices 3)"},
    [CLSL_STAGE_TESSELLATION_EVALUATION] = {{"DOMAIN", "SPACING", "WINDING"}, 0, NULL},
    [CLSL_STAGE_GEOMETRY] =
        {{"INPUT", "OUTPUT", "MAX-VERTICES"},
         3,
         "(:geometry :input :triangles :output :triangle-strip :max-vertices 3)"},
    [CLSL_STAGE_FRAGMENT] = {{"EARLY-TESTS"}, 0, NULL},
    [CLSL_STAGE_COMPUTE] = {{"WORKGROUP-SIZE"}, 1, "(:compute :workgroup-size (64))"},
};

// The value given for each of the stage's options, or null.
static const Syntax **read_options(Checker *c, const Syntax *form, clsl_stage stage) {
    const Syntax **given = NEW_ARRAY(&c->scratch, const Syntax *, MOST_OPTIONS);
    for (uint32_t i = 1; is_list(form) && i < form->count; i += 2) {
        if (!stages[stage].options[0])
            fail(c, form, "is a stage that takes no options.");
        uint32_t option = choose_keyword(c, form->items[i], stages[stage].options);
        if (i + 1 == form->count || given[option])
            fail(c, form, "must give %F once, with a value after it.", form->items[i]);
        given[option] = form->items[i + 1];
    }
    for (uint32_t i = 0; i < stages[stage].required; i++)
        if (!given[i])
            fail(c, form, "needs :%s, as in\n    %s", stages[stage].options[i],
                 stages[stage].example);
    return given;
}

static uint32_t check_patch_size(Checker *c, const Syntax *form) {
    return (uint32_t)check_constant_integer(c, form, 1, LIMIT_PATCH_SIZE, "a patch's size");
}

static void check_control_options(Checker *c, const Syntax *const given[MOST_OPTIONS],
                                  Shader *shader) {
    StageOptions *options = &shader->options;
    options->patch_size = check_patch_size(c, given[0]);
    options->vertices = given[1] ? check_patch_size(c, given[1]) : options->patch_size;
    shader->incoming_vertices = options->patch_size;
}

static void check_evaluation_options(Checker *c, const Syntax *const given[MOST_OPTIONS],
                                     StageOptions *options) {
    static const Choice domains[] = {{"TRIANGLES", PRIMITIVE_TRIANGLES},
                                     {"QUADS", PRIMITIVE_QUADS},
                                     {"ISOLINES", PRIMITIVE_ISOLINES},
                                     {0}};
    static const Choice spacings[] = {{"EQUAL", SPACING_EQUAL},
                                      {"FRACTIONAL-EVEN", SPACING_FRACTIONAL_EVEN},
                                      {"FRACTIONAL-ODD", SPACING_FRACTIONAL_ODD},
                                      {0}};
    static const Choice windings[] = {{"CCW", false}, {"CW", true}, {0}};
    options->input = given[0] ? choose_value(c, given[0], domains) : PRIMITIVE_TRIANGLES;
    options->spacing = given[1] ? choose_value(c, given[1], spacings) : SPACING_EQUAL;
    options->clockwise = given[2] && choose_value(c, given[2], windings);
}

static void check_geometry_options(Checker *c, const Syntax *const given[MOST_OPTIONS],
                                   Shader *shader) {
    static const Choice inputs[] = {{"POINTS", PRIMITIVE_POINTS},
                                    {"LINES", PRIMITIVE_LINES},
                                    {"TRIANGLES", PRIMITIVE_TRIANGLES},
                                    {0}};
    static const Choice outputs[] = {{"POINTS", PRIMITIVE_POINTS},
                                     {"LINE-STRIP", PRIMITIVE_LINE_STRIP},
                                     {"TRIANGLE-STRIP", PRIMITIVE_TRIANGLE_STRIP},
                                     {"LINES", PRIMITIVE_LINE_STRIP},
                                     {"TRIANGLES", PRIMITIVE_TRIANGLE_STRIP},
                                     {0}};
    StageOptions *options = &shader->options;
    options->input = choose_value(c, given[0], inputs);
    options->output = choose_value(c, given[1], outputs);
    options->vertices = (uint32_t)check_constant_integer(c, given[2], 1, LIMIT_EMITTED_VERTICES,
                                                         "a number of vertices");
    shader->incoming_vertices = primitive_table[options->input].vertices;
}

static bool check_constant_truth(Checker *c, const Syntax *form) {
    const Instr *value = check_value(c, form);
    if (!is_constant(value) || value->type != type_scalar(CLSL_BOOL))
        fail(c, form, "must be T or NIL, or a constant that is one of them.");
    return value->bits;
}

void check_stage(Checker *c, const Syntax *form) {
    Choice choices[CLSL_STAGE_COUNT + 1] = {0};
    for (uint32_t i = 0; i < CLSL_STAGE_COUNT; i++)
        choices[i] = (Choice){stage_name(stage_order[i]), stage_order[i]};
    Shader *shader = c->shader;
    shader->stage = choose_value(c, parameter_name(form), choices);
    const Syntax *const *given = read_options(c, form, shader->stage);
    if (shader->stage == CLSL_STAGE_TESSELLATION_CONTROL)
        check_control_options(c, given, shader);
    else if (shader->stage == CLSL_STAGE_TESSELLATION_EVALUATION)
        check_evaluation_options(c, given, &shader->options);
    else if (shader->stage == CLSL_STAGE_GEOMETRY)
        check_geometry_options(c, given, shader);
    else if (shader->stage == CLSL_STAGE_FRAGMENT)
        shader->options.tests_early = given[0] && check_constant_truth(c, given[0]);
    else if (shader->stage == CLSL_STAGE_COMPUTE)
        check_workgroup_size(c, given[0], shader->options.workgroup_size);
}

static const char *passing_advice(const Type *type) {
    const Type *inner = innermost(type);
    if (type_is_opaque(inner) || type->unsized)
        return " Declare it after &UNIFORM.";
    if (inner->kind == TYPE_STRUCT)
        return " Pass each field on its own.";
    return type_is_scalar_or_vector(inner) && inner->scalar == CLSL_BOOL ? " Pass an :INT instead."
                                                                         : "";
}

void expect_between_stages(Checker *c, const Syntax *form, const Type *type) {
    const Type *inner = innermost(type);
    if (type->unsized || !type_is_basic(inner) || inner->scalar == CLSL_BOOL || type->depth > 1)
        fail(c, form,
             "passes %A between stages, which carry numbers, vectors, "
             "matrices and arrays of those.%s",
             type, passing_advice(type));
    uint32_t per_location = inner->kind == TYPE_MATRIX ? inner->element->count : inner->count;
    if (type->scalars / per_location > LIMIT_VARYING_VECTORS)
        fail(c, form, "passes %A between stages, past the limit of %d vectors.", type,
             LIMIT_VARYING_VECTORS);
}

static Interpolation check_interpolation(Checker *c, const Syntax *input) {
    static const char *const options[] = {"INTERPOLATION", "FLAT", NULL};
    static const Choice kinds[] = {{"SMOOTH", INTERPOLATION_SMOOTH},
                                   {"FLAT", INTERPOLATION_FLAT},
                                   {"NO-PERSPECTIVE", INTERPOLATION_NO_PERSPECTIVE},
                                   {0}};
    if (input->count == 2)
        return INTERPOLATION_SMOOTH;
    bool is_short = choose_keyword(c, input->items[2], options);
    if (input->count != (is_short ? 3 : 4))
        fail(c, input,
             "is an input, which is (name type), "
             "(name type :FLAT) or (name type :INTERPOLATION kind).");
    return is_short ? INTERPOLATION_FLAT : choose_value(c, input->items[3], kinds);
}

static const Type *check_input_type(Checker *c, const Syntax *input) {
    const Shader *shader = c->shader;
    const Type *type = declared_type(c, input, "an input");
    if (shader->stage == CLSL_STAGE_COMPUTE)
        fail(c, input, "is an input, and a compute shader has none. Declare it after &UNIFORM.");
    if (shader->stage == CLSL_STAGE_VERTEX && type->kind == TYPE_STRUCT)
        return type;
    if (!stage_table[shader->stage].takes_vertices) {
        expect_between_stages(c, input, type);
        return type;
    }
    uint32_t vertices = shader->incoming_vertices;
    if (type->kind != TYPE_ARRAY || !type->count || type->count > LIMIT_PATCH_SIZE ||
        (vertices && type->count != vertices))
        fail(c, input, "comes once for each incoming vertex, so its type is (:ARRAY %T %s).",
             type->kind == TYPE_ARRAY ? type->element : type,
             vertices ? phrase(c, "%u", vertices) : "vertices");
    expect_between_stages(c, input, type->element);
    return type;
}

static Variable *add_input(Checker *c, const Syntax *form, const char *name, const Type *type) {
    Shader *shader = c->shader;
    if (shader->inputs.count == LIMIT_PARAMETERS)
        fail(c, form, "is past the limit of %d parameters.", LIMIT_PARAMETERS);
    for (uint32_t i = 0; i < shader->inputs.count; i++)
        if (strcmp(shader->inputs.items[i]->name, name) == 0)
            fail(c, form, "makes a second attribute named %s. Each field of a struct is one.",
                 name);
    Variable *input = NEW(c->ir.arena, Variable);
    *input = (Variable){.name = name,
                        .type = type,
                        .storage = STORAGE_INPUT,
                        .id = shader->inputs.count,
                        .interpolation = check_interpolation(c, form)};
    if (innermost(type)->scalar != CLSL_FLOAT)
        input->interpolation = INTERPOLATION_FLAT;
    PUSH(c->ir.arena, shader->inputs, input);
    return input;
}

static Instr *gather_attributes(Checker *c, const Syntax *form, const char *name,
                                const Type *type) {
    if (type->kind != TYPE_STRUCT) {
        expect_between_stages(c, form, type);
        return load(&c->ir, add_input(c, form, name, type));
    }
    Instr **fields = NEW_ARRAY(&c->scratch, Instr *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        fields[i] = gather_attributes(c, form, type->fields[i].name, type->fields[i].type);
    return construct(&c->ir, type, fields, type->count);
}

void bind_inputs(Checker *c, Forms inputs) {
    for (uint32_t i = 0; i < inputs.count; i++) {
        const Type *type = check_input_type(c, inputs.items[i]);
        const Syntax *name = inputs.items[i]->items[0];
        if (type->kind == TYPE_STRUCT) {
            c->ir.site.form = name;
            bind_value(c, name, gather_attributes(c, inputs.items[i], NULL, type))->is_copy = false;
            continue;
        }
        Variable *input = add_input(c, inputs.items[i], name->symbol->name, type);

        // An input that the shader assigns, as a function may its parameter, is copied.
        Binding *binding = bind_name(c, inputs.items[i]->items[0]->symbol);
        binding->variable = input;
        c->ir.site.form = inputs.items[i]->items[0];
        if (hint_for(c, binding))
            binding->variable =
                declare(&c->ir, input->name,
                        read_place(c, &(Place){.binding = binding, .type = input->type}));
    }
}
