// Texture reads: their levels of detail from tangents, and their own tangents from more reads.
#include "ir/textures.h"
#include "passes/derivatives/editor.h"

// A read that is like `model`, but for its operands.
typedef struct Read {
    const Instr *model;
    Instr *operands[TEXTURE_OPERAND_COUNT];
} Read;

static const Type *real(void) {
    return type_scalar(CLSL_FLOAT);
}

static const ShapeRow *shape_of(const Instr *read) {
    return &shape_table[read->variable->type->shape];
}

static Read read_like(const Instr *model) {
    Read read = {.model = model};
    for (TextureOperand which = 0; which < TEXTURE_OPERAND_COUNT; which++)
        read.operands[which] = (Instr *)texture_operand(model, which);
    return read;
}

static Instr *emit_read(Builder *b, Op op, const Read *read) {
    Instr *operands[TEXTURE_OPERAND_COUNT];
    uint32_t count = 0, present = 0;
    for (TextureOperand which = 0; which < TEXTURE_OPERAND_COUNT; which++) {
        if (read->operands[which]) {
            operands[count++] = read->operands[which];
            present |= 1u << which;
        }
    }
    Variable *texture = read->model->variable;
    Instr *instr = emit_at(b, INSTR_OPERATION, op, texture_result_type(op, texture),
                           (Address){.variable = texture}, operands, count);
    instr->texture_operands = (uint16_t)present;
    return instr;
}

// LEVEL may be null.
static Instr *ask_texture(Builder *b, Op op, const Instr *read, Instr *level) {
    Read query = {read,
                  {[TEXTURE_LEVEL] = level, [TEXTURE_ELEMENT] = (Instr *)resource_element(read)}};
    return convert(b, emit_read(b, op, &query), CLSL_FLOAT);
}

// Arithmetic

static Instr *first_lanes(Builder *b, Instr *vector, uint32_t count) {
    return vector->type->count == count ? vector
                                        : swizzle(b, vector, (const uint8_t[4]){0, 1, 2, 3}, count);
}

static Instr *times(Builder *b, Instr *vector, Instr *scalar) {
    return binary(b, OP_MULTIPLY, vector, splat(b, scalar, vector->type->count));
}

static Instr *greatest_magnitude(Builder *b, Instr *vector) {
    Instr *magnitudes = unary(b, OP_ABS, vector), *greatest = extract(b, magnitudes, 0);
    for (uint32_t i = 1; i < vector->type->count; i++)
        greatest = binary(b, OP_MAX, greatest, extract(b, magnitudes, i));
    return greatest;
}

// Sizes

static Instr *last_level(Builder *b, const Instr *read) {
    Instr *count = ask_texture(b, OP_TEXTURE_LEVELS, read, NULL);
    return binary(b, OP_SUBTRACT, count, number(b, real(), 1));
}

static Instr *nearest_level(Builder *b, const Instr *read, Instr *level) {
    level = binary(b, OP_MAX, level, zero(b, real()));
    return binary(b, OP_MIN, level, last_level(b, read));
}

// How a direction's place on its face of a cube moves, where the face is 1 across.
static Instr *across_face(Builder *b, Instr *direction, Instr *change) {
    Instr *magnitudes = unary(b, OP_ABS, direction), *major = greatest_magnitude(b, direction);
    Instr *growths = binary(b, OP_DIVIDE, change, direction), *growth = extract(b, growths, 0);
    for (uint32_t i = 1; i < 3; i++) {
        Instr *is_major = binary(b, OP_EQUAL, extract(b, magnitudes, i), major);
        growth = choose(b, is_major, extract(b, growths, i), growth);
    }
    Instr *sideways = binary(b, OP_SUBTRACT, change, times(b, direction, growth));
    return times(b, sideways, binary(b, OP_DIVIDE, number(b, real(), 0.5), major));
}

// A change of a read's coordinates in the texels of a LEVEL. The layer has no part in it.
static Instr *in_texels(Builder *b, const Instr *read, Instr *change, Instr *level) {
    uint32_t count = shape_of(read)->dimensions;
    Instr *size = ask_texture(b, OP_TEXTURE_SIZE, read, convert(b, level, CLSL_INT));
    change = first_lanes(b, change, count);
    if (!shape_of(read)->is_cube)
        return binary(b, OP_MULTIPLY, change, first_lanes(b, size, count));
    Instr *direction = first_lanes(b, (Instr *)texture_operand(read, TEXTURE_COORDINATES), count);
    return times(b, across_face(b, direction, change), extract(b, size, 0));
}

// Levels of detail

static const double LN_2 = 0.6931471805599453;

// A bias of 1 is a footprint twice as wide.
static Instr *read_with_gradients(Editor *e, Read read) {
    Builder *b = &e->ir;
    const Instr *coordinates = texture_operand(read.model, TEXTURE_COORDINATES);
    Instr *bias = read.operands[TEXTURE_BIAS];
    Instr *widening = bias ? unary(b, OP_EXP, times(b, bias, number(b, real(), LN_2))) : NULL;
    for (uint32_t axis = 0; axis < 2; axis++) {
        Instr *gradient =
            first_lanes(b, tangent_or_zero(e, coordinates, axis), shape_of(read.model)->dimensions);
        read.operands[axis ? TEXTURE_DDY : TEXTURE_DDX] =
            bias ? times(b, gradient, widening) : gradient;
    }
    read.operands[TEXTURE_BIAS] = NULL;
    Instr *instr = emit_read(b, OP_SAMPLE, &read);
    instr->method = METHOD_ANALYTIC;
    return instr;
}

Instr *sample_by_tangents(Editor *e, const Instr *sample) {
    return read_with_gradients(e, read_like(sample));
}

// Vulkan's formula, for a sampler that is not anisotropic.
Instr *level_by_tangents(Editor *e, const Instr *query) {
    Builder *b = &e->ir;
    const Instr *coordinates = texture_operand(query, TEXTURE_COORDINATES);
    Instr *square = number(b, real(), 1e-30);
    for (uint32_t axis = 0; axis < 2; axis++) {
        Instr *step = in_texels(b, query, tangent_or_zero(e, coordinates, axis),
                                zero(b, type_scalar(CLSL_INT)));
        square = binary(b, OP_MAX, square, binary(b, OP_DOT, step, step));
    }
    Instr *level = times(b, unary(b, OP_LOG, square), number(b, real(), 0.5 / LN_2));
    return construct(b, query->type, (Instr *[]){nearest_level(b, query, level), level}, 2);
}

// Tangents of what is read

// The first read is under any rule that this one is, and one finding is enough.
static Instr *read_again(Editor *e, Read read) {
    if (e->perturbation->is_screen && is_analytic(read.model))
        return read_with_gradients(e, read);
    Instr *instr = emit_read(&e->ir, read.model->op, &read);
    instr->method = read.model->method;
    instr->severity = instr_rule(instr, CLSL_STAGE_FRAGMENT) ? SEVERITY_OFF : SEVERITY_ERROR;
    return instr;
}

static Instr *change_in(const Editor *e, const Instr *read, TextureOperand which,
                        uint32_t direction) {
    const Instr *operand = texture_operand(read, which);
    Tangents tangents = operand ? tangents_of(e, operand) : NULL;
    return tangents ? tangents[direction] : NULL;
}

static Instr *change_over_pixel(Editor *e, Instr *instr, uint32_t axis) {
    Read read = read_like(instr);
    for (TextureOperand which = 0; which < TEXTURE_OPERAND_COUNT; which++) {
        Instr *change = change_in(e, instr, which, axis);
        if (change && which != TEXTURE_DDX && which != TEXTURE_DDY)
            read.operands[which] = binary(&e->ir, OP_ADD, read.operands[which], change);
    }
    return binary(&e->ir, OP_SUBTRACT, read_again(e, read), instr);
}

static Instr *without_layer(Builder *b, const Instr *read, Instr *change) {
    if (!shape_of(read)->has_layers)
        return change;
    Instr *parts[] = {first_lanes(b, change, shape_of(read)->dimensions), zero(b, real())};
    return construct(b, change->type, parts, 2);
}

// The step is one texel, or one level if that comes sooner. A layer and a comparison stay fixed.
static Instr *change_over_texel(Editor *e, Instr *instr, uint32_t direction) {
    Builder *b = &e->ir;
    Read read = read_like(instr);
    TextureOperand detail = read.operands[TEXTURE_BIAS] ? TEXTURE_BIAS : TEXTURE_LEVEL;
    Instr *moves = change_in(e, instr, TEXTURE_COORDINATES, direction);
    Instr *blurs = change_in(e, instr, detail, direction), *level = read.operands[TEXTURE_LEVEL];
    Instr *rate = blurs ? unary(b, OP_ABS, blurs) : zero(b, real());
    if (moves) {
        level = level ? nearest_level(b, instr, level) : zero(b, type_scalar(CLSL_INT));
        rate = binary(b, OP_MAX, rate, greatest_magnitude(b, in_texels(b, instr, moves, level)));
    }
    Instr *one = number(b, real(), 1);
    rate = choose(b, binary(b, OP_GREATER, rate, number(b, real(), 1e-30)), rate, one);
    Instr *step = binary(b, OP_DIVIDE, one, rate), **place = &read.operands[TEXTURE_COORDINATES];
    if (moves)
        *place = binary(b, OP_ADD, *place, times(b, without_layer(b, instr, moves), step));
    if (blurs)
        read.operands[detail] = binary(b, OP_ADD, read.operands[detail], times(b, blurs, step));
    return times(b, binary(b, OP_SUBTRACT, read_again(e, read), instr), rate);
}

Tangents differentiate_read(Editor *e, Instr *read) {
    Tangents tangents = new_tangents(e);
    for (uint32_t k = 0; k < e->perturbation->directions; k++)
        tangents[k] = e->perturbation->is_screen ? change_over_pixel(e, read, k)
                                                 : change_over_texel(e, read, k);
    return tangents;
}
