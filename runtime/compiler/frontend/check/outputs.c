// What a shader gives: its values, or the vertices that it emits, as outputs.
#include "frontend/check/bindings.h"
#include "frontend/check/conversions.h"
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/joins.h"
#include "frontend/check/signatures.h"
#include "frontend/check/stages.h"

#include <string.h>

Values check_discard(Checker *c, const Call *call) {
    expect_operands(c, call->form, 0, 0);
    apply_operation(c, OP_DISCARD, NULL, NULL, 0);
    return any_value(c);
}

// The outputs are known only once every vertex has been seen, so the shader writes them all itself.
Values check_emit_vertex(Checker *c, const Call *call) {
    if (call->count % 2 == 0)
        fail_usage(c, call->form);
    if (c->shader && c->shader->stage != CLSL_STAGE_GEOMETRY)
        fail(c, call->form, "exists only in geometry shaders, and %s is a %s shader.",
             c->shader->name, stage_name(c->shader->stage));
    if (c->vertices.arrivals.count && c->vertices.arrivals.items[0].values.count != call->count)
        fail(c, call->form,
             "names other outputs than %F does. Every vertex must have the same ones.",
             c->vertices.arrivals.items[0].site.form);
    c->checked->signature.inline_only = true;
    c->vertices.form = call->form;
    c->vertices.want = WANT_ALL;
    note_effect(c);
    arrive(c, &c->vertices, check_values(c, call));
    return (Values){0};
}

static void add_output(Checker *c, OutputKind kind, const char *name, const Type *type) {
    PUSH(c->ir.arena, c->shader->outputs, (Output){kind, name, type});
}

static void declare_vertex_outputs(Checker *c, const Syntax *form, Values values) {
    const Type *position = type_vector(CLSL_FLOAT, 4);
    if (!converts_to(first_value(c, values, form)->type, position))
        fail(c, form,
             "gives %A first, and a %s shader's first value is its position, a :VEC4. "
             "For a point in space, write (VEC4 point 1).",
             values.items[0]->type, stage_name(c->shader->stage));
    add_output(c, OUTPUT_POSITION, NULL, position);
    for (uint32_t i = 1; i < values.count; i += 2) {
        if (values.items[i]->type->kind != TYPE_KEYWORD || i + 1 == values.count)
            fail(c, form,
                 "must follow the position with a name and a value for each output, "
                 "as in (VALUES position :UV uv).");
        const char *name = values.items[i]->type->name + 1;
        expect_between_stages(c, form, values.items[i + 1]->type);
        for (uint32_t k = 1; k < c->shader->outputs.count; k++)
            if (strcmp(c->shader->outputs.items[k].name, name) == 0)
                fail(c, form, "gives the output :%s twice.", name);
        add_output(c, OUTPUT_NAMED, name, values.items[i + 1]->type);
    }
}

static void declare_fragment_outputs(Checker *c, const Syntax *form, Values values) {
    for (uint32_t i = 0; i < values.count; i++) {
        const Type *type = values.items[i]->type;
        if (type->kind == TYPE_KEYWORD && strcmp(type->name, ":DEPTH") == 0 &&
            i + 2 == values.count) {
            if (c->shader->options.tests_early)
                fail(c, form,
                     "gives a :DEPTH, but with :EARLY-TESTS the depth has been tested and "
                     "written before the shader runs. Leave out one of the two.");
            add_output(c, OUTPUT_DEPTH, NULL, type_scalar(CLSL_FLOAT));
            return;
        }
        if (type->kind != TYPE_ANY &&
            (!type_is_scalar_or_vector(type) || type->scalar == CLSL_BOOL))
            fail(c, form,
                 "gives %A, and a fragment shader gives a colour such as a :VEC4 for each "
                 "attachment, then :DEPTH and a float if it likes.",
                 type);
        if (i == LIMIT_ATTACHMENTS)
            fail(c, form, "is past the limit of %d colour attachments.", LIMIT_ATTACHMENTS);
        add_output(c, OUTPUT_COLOR, NULL,
                   type_vector(type->kind == TYPE_ANY ? CLSL_FLOAT : type->scalar, 4));
    }
}

// A target leaves the channels that are not written undefined, so they get what a read would give.
static Instr *as_color(Builder *ir, Instr *value, const Type *type) {
    uint32_t given = value->type->count;
    if (given == 4 || value->type->kind == TYPE_ANY)
        return value;
    Instr *parts[4] = {value};
    for (uint32_t lane = given; lane < 4; lane++)
        parts[lane - given + 1] = number(ir, type->element, lane == 3);
    return construct(ir, type, parts, 5 - given);
}

static Instr **outputs_at(Checker *c, const Arrival *arrival, Values agreed) {
    Instr **settled = settle(c, arrival, agreed);
    Instr **operands = NEW_ARRAY(&c->scratch, Instr *, c->shader->outputs.count);
    for (uint32_t i = 0, at = 0; i < c->shader->outputs.count; i++, at++) {
        const Output *output = &c->shader->outputs.items[i];
        at += output->kind == OUTPUT_NAMED || output->kind == OUTPUT_DEPTH;
        Instr *value = output->kind == OUTPUT_COLOR ? as_color(&c->ir, settled[at], output->type)
                                                    : settled[at];
        operands[i] = coerce(c, value, output->type, c->ir.site.form, "the output");
    }
    return operands;
}

// Last first, since two that follow each other share the place at which they are added.
static void write_vertices(Checker *c) {
    Join *vertices = &c->vertices;
    if (vertices->arrivals.count == 0) {
        add_output(c, OUTPUT_POSITION, NULL, type_vector(CLSL_FLOAT, 4));
        return;
    }
    Values agreed = agree(c, vertices);
    declare_vertex_outputs(c, vertices->form, agreed);
    for (uint32_t i = vertices->arrivals.count; i-- > 0;)
        operate(&c->ir, OP_EMIT_VERTEX, NULL, outputs_at(c, &vertices->arrivals.items[i], agreed),
                c->shader->outputs.count);
}

void write_outputs(Checker *c, Join *returns) {
    clsl_stage stage = c->shader->stage;
    Values agreed = agree(c, returns);
    if (agreed.incidental && agreed.count > 1)
        agreed.count = 1;
    if (stage == CLSL_STAGE_FRAGMENT)
        declare_fragment_outputs(c, returns->form, agreed);
    else if (returns->want != WANT_NONE)
        declare_vertex_outputs(c, returns->form, agreed);
    for (uint32_t i = 0; i < returns->arrivals.count; i++)
        emit(&c->ir, INSTR_RETURN, NULL, outputs_at(c, &returns->arrivals.items[i], agreed),
             c->shader->outputs.count);
    if (stage == CLSL_STAGE_GEOMETRY)
        write_vertices(c);
}
