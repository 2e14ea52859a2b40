// Reading textures, and reading and writing images.
#include "frontend/check/textures.h"

#include "frontend/check/conversions.h"
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "frontend/check/places.h"
#include "frontend/check/signatures.h"
#include "ir/textures.h"

typedef struct Access {
    const Call *call;
    const Variable *resource;
    const Type *type; // of the one texture or image
    Instr *operands[TEXTURE_OPERAND_COUNT];
} Access;

static const char *const keywords[TEXTURE_OPERAND_COUNT] = {
    [TEXTURE_LEVEL] = ":LEVEL",
    [TEXTURE_BIAS] = ":BIAS",
    [TEXTURE_DDX] = ":DDX",
    [TEXTURE_DDY] = ":DDY",
    [TEXTURE_COMPARE] = ":COMPARE",
    [TEXTURE_OFFSET] = ":OFFSET",
    [TEXTURE_COMPONENT] = ":COMPONENT",
    [TEXTURE_SAMPLE] = ":SAMPLE",
    [TEXTURE_SAMPLER] = ":SAMPLER",
};

// These are given by position, and the rest by keyword.
enum { POSITIONAL = 1 << TEXTURE_COORDINATES | 1 << TEXTURE_VALUE };

static Access read_arguments(Checker *c, const Call *call) {
    const Operation *row = &operations[call->op];
    uint32_t first_keyword = 1 + (uint32_t)__builtin_popcount(row->required & POSITIONAL);
    uint32_t allowed = (row->required | row->optional) & ~(uint32_t)POSITIONAL;
    if (call->count < first_keyword || (call->count - first_keyword) % 2)
        fail_usage(c, call->form);
    const Type *given = call->arguments[0]->type;
    if (given->kind != row->resource)
        fail(c, call->form, "needs %s first, and is given %A.",
             row->resource == TYPE_TEXTURE ? "a texture, such as a :SAMPLER2D,"
                                           : "an image, such as an :IMAGE2D,",
             given);
    if (is_opaque_array(given))
        fail(c, call->form, "is given the whole of %A. Choose one element, with AREF.", given);
    Access access = {.call = call, .resource = call->arguments[0]->variable, .type = given};
    access.operands[TEXTURE_ELEMENT] = element_index(call->arguments[0]);
    access.operands[TEXTURE_COORDINATES] = first_keyword > 1 ? call->arguments[1] : NULL;
    access.operands[TEXTURE_VALUE] = first_keyword > 2 ? call->arguments[2] : NULL;
    for (uint32_t i = first_keyword; i < call->count; i += 2) {
        const Type *keyword = call->arguments[i]->type;
        uint32_t which = 0;
        while (which < TEXTURE_OPERAND_COUNT &&
               !(keyword->kind == TYPE_KEYWORD && keywords[which] &&
                 strcmp(keywords[which], keyword->name) == 0))
            which++;
        if (!(allowed & 1u << which) || access.operands[which])
            fail_usage(c, call->form);
        access.operands[which] = call->arguments[i + 1];
    }
    return access;
}

static void want_operand(Checker *c, Access *access, TextureOperand which) {
    Instr **operand = &access->operands[which];
    const Type *type = texture_operand_type(access->call->op, access->resource, which);
    if (*operand && (*operand)->type != type)
        *operand =
            coerce(c, *operand, type, access->call->form,
                   keywords[which] ? keywords[which] : phrase(c, "a place in %A", access->type));
}

static void want_constant(Checker *c, const Access *access, TextureOperand which, int least,
                          int most) {
    const Instr *operand = access->operands[which];
    for (uint32_t i = 0; operand && i < operand->type->count; i++) {
        double value;
        if (!is_constant(operand) || !evaluate_scalar(operand, i, &value) || value < least ||
            value > most)
            fail(c, access->call->form, "needs its %s to be constant, from %d to %d.",
                 keywords[which], least, most);
    }
}

static void expect_one_level_of_detail(Checker *c, const Access *access) {
    Instr *const *given = access->operands;
    if (!given[TEXTURE_DDX] != !given[TEXTURE_DDY])
        fail(c, access->call->form, "needs both :DDX and :DDY, or neither.");
    if (!!given[TEXTURE_LEVEL] + !!given[TEXTURE_BIAS] + !!given[TEXTURE_DDX] > 1)
        fail(c, access->call->form,
             "chooses its level of detail twice. "
             "Give only one of :LEVEL, :BIAS, and :DDX with :DDY.");
}

static void check_filtered(Checker *c, Access *access) {
    const Type *texture = access->type;
    const Syntax *form = access->call->form;
    bool gathers = access->call->op == OP_GATHER;
    bool compares = access->operands[TEXTURE_COMPARE] != NULL;
    if (compares != shape_table[texture->shape].is_shadow)
        fail(c, form,
             "reads %A. A shadow texture, such as a :SAMPLER2D-SHADOW, is always read with "
             ":COMPARE, and no other texture is.",
             texture);
    if (access->operands[TEXTURE_OFFSET] && shape_table[texture->shape].is_cube)
        fail(c, form, "reads a cube, which takes no :OFFSET.");
    if (gathers &&
        (texture->shape == CLSL_TEXTURE_3D || (compares && access->operands[TEXTURE_COMPONENT])))
        fail(c, form, "can gather neither from a :SAMPLER3D nor a :COMPONENT of depths.");
    expect_one_level_of_detail(c, access);
    if (gathers && !compares && !access->operands[TEXTURE_COMPONENT])
        access->operands[TEXTURE_COMPONENT] = zero(&c->ir, type_scalar(CLSL_INT));
    for (TextureOperand which = 0; which < TEXTURE_OPERAND_COUNT; which++)
        if (which != TEXTURE_SAMPLER)
            want_operand(c, access, which);
    want_constant(c, access, TEXTURE_OFFSET, -8, 7);
    want_constant(c, access, TEXTURE_COMPONENT, 0, 3);
}

static void want_level_or_sample(Checker *c, Access *access) {
    bool is_multisampled = shape_table[access->type->shape].is_multisampled;
    if (access->operands[is_multisampled ? TEXTURE_LEVEL : TEXTURE_SAMPLE])
        fail(c, access->call->form, "reads %A, which takes no %s.", access->type,
             keywords[is_multisampled ? TEXTURE_LEVEL : TEXTURE_SAMPLE]);
    if (is_multisampled && access->call->op != OP_FETCH)
        return;
    TextureOperand which = is_multisampled ? TEXTURE_SAMPLE : TEXTURE_LEVEL;
    if (!access->operands[which])
        access->operands[which] = zero(&c->ir, type_scalar(CLSL_INT));
    want_operand(c, access, which);
}

static void check_sampler(Checker *c, Access *access) {
    const Instr *given = access->operands[TEXTURE_SAMPLER];
    const Syntax *form = access->call->form;
    if (!access->type->is_separate) {
        if (given)
            fail(c, form,
                 "reads %A, which has a sampler of its own. One that takes a :SAMPLER is declared "
                 "as a :TEXTURE2D or its kin.",
                 access->type);
        return;
    }
    const Type *wanted =
        type_named(shape_table[access->type->shape].is_shadow ? "SAMPLER-SHADOW" : "SAMPLER");
    if (!given)
        fail(c, form,
             "reads %A, which has no sampler of its own. Declare a uniform (S %T), and add "
             ":SAMPLER S.",
             access->type, wanted);
    if (given->type != wanted)
        fail(c, form, "reads %A, so its :SAMPLER must be %A, and not %A.", access->type, wanted,
             given->type);
    Instr *sampler = new_instr(&c->ir, INSTR_CONSTANT, given->variable->type, NULL, 0);
    sampler->variable = given->variable;
    access->operands[TEXTURE_SAMPLER] = sampler;
    access->operands[TEXTURE_SAMPLER_ELEMENT] = element_index(given);
}

Instr *check_texel(Checker *c, const Variable *image, Instr *texel, const Syntax *form) {
    const Type *type = texture_operand_type(OP_FETCH, image, TEXTURE_COORDINATES);
    return coerce(c, texel, type, form, phrase(c, "a texel of %A", image->type));
}

static void want_texel(Checker *c, Access *access) {
    const Call *call = access->call;
    access->operands[TEXTURE_COORDINATES] =
        check_texel(c, access->resource, call->arguments[1], call->form);
}

static void check_image_access(Checker *c, Access *access) {
    const Variable *image = access->resource;
    const Syntax *form = access->call->form;
    Instr **value = &access->operands[TEXTURE_VALUE];
    if (!(image->access & (*value ? CLSL_WRITE : CLSL_READ)))
        fail(c, form, "%s %s, whose :ACCESS is %s. Declare it with :ACCESS :READ-WRITE.",
             *value ? "writes" : "reads", image->name, *value ? ":READ" : ":WRITE");
    want_texel(c, access);
    if (!*value)
        return;
    const Type *texel = texture_operand_type(OP_IMAGE_STORE, image, TEXTURE_VALUE);
    bool one_channel = format_table[image->format].channels == 1;
    const Type *wanted =
        one_channel && (*value)->type->kind == TYPE_SCALAR ? texel->element : texel;
    *value = splat(&c->ir, coerce(c, *value, wanted, form, "what the image holds"), 4);
}

// The layer has no part in the level of detail, so it may be given or not.
static void want_lod_coordinates(Checker *c, Access *access) {
    const ShapeRow *shape = &shape_table[access->type->shape];
    Instr *given = access->call->arguments[1];
    if (shape->has_layers && given->type == type_vector(CLSL_FLOAT, shape->dimensions + 1))
        access->operands[TEXTURE_COORDINATES] =
            swizzle(&c->ir, given, (const uint8_t[4]){0, 1, 2}, shape->dimensions);
    want_operand(c, access, TEXTURE_COORDINATES);
}

static void check_access(Checker *c, Access *access) {
    const Type *resource = access->type;
    const ShapeRow *shape = &shape_table[resource->shape];
    Op op = access->call->op;
    if (shape->is_multisampled && op != OP_FETCH && op != OP_TEXTURE_SIZE)
        fail(c, access->call->form, "is given %A, which only FETCH and TEXTURE-SIZE take.",
             resource);
    if (is_filtered(op))
        check_sampler(c, access);
    switch (op) {
    case OP_SAMPLE:
    case OP_GATHER: check_filtered(c, access); break;
    case OP_FETCH:
        if (shape->is_cube || shape->is_shadow)
            fail(c, access->call->form, "reads %A, which only SAMPLE and GATHER can.", resource);
        want_texel(c, access);
        want_level_or_sample(c, access);
        break;
    case OP_TEXTURE_SIZE: want_level_or_sample(c, access); break;
    case OP_TEXTURE_QUERY_LOD: want_lod_coordinates(c, access); break;
    case OP_IMAGE_LOAD:
    case OP_IMAGE_STORE: check_image_access(c, access); break;
    default: break;
    }
}

Values check_texture_operation(Checker *c, const Call *call) {
    Access access = read_arguments(c, call);
    check_access(c, &access);
    const Type *result = texture_result_type(call->op, access.resource);
    Instr *operands[TEXTURE_OPERAND_COUNT];
    uint32_t count = 0, present = 0;
    for (uint32_t which = 0; which < TEXTURE_OPERAND_COUNT; which++) {
        if (access.operands[which]) {
            operands[count++] = access.operands[which];
            present |= 1u << which;
        }
    }
    Instr *instr = apply_operation(c, call->op, result, operands, count);
    instr->variable = (Variable *)access.resource;
    instr->texture_operands = (uint16_t)present;
    return result ? one_value(c, instr) : (Values){0};
}
