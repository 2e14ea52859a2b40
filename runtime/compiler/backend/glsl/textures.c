// Textures, images and samplers in GLSL.
#include "ir/textures.h"
#include "backend/glsl/glsl.h"

static const char *combined_type(Printer *p, const Type *type) {
    return print(p, "%ssampler%s", scalar_table[type->scalar].glsl_prefix,
                 shape_table[type->shape].glsl);
}

// Only the sampler says that a separate texture is compared with.
static const char *handle_type(Printer *p, const Variable *variable) {
    const Type *type = variable->type;
    const ShapeRow *shape = &shape_table[type->shape];
    if (type->kind == TYPE_SAMPLER)
        return shape->is_shadow ? "samplerShadow" : "sampler";
    if (type->kind == TYPE_IMAGE)
        return print(p, "%simage%s",
                     scalar_table[format_table[variable->format].scalar].glsl_prefix, shape->glsl);
    if (!type->is_separate)
        return combined_type(p, type);
    return print(p, "%stexture%s", scalar_table[type->scalar].glsl_prefix,
                 shape->is_shadow ? shape_table[shape->plain].glsl : shape->glsl);
}

void glsl_declare_texture(Printer *p, const Global *global, const char *layout) {
    const Variable *variable = global->joined->variable;
    uint32_t count = variable->type->count;
    const char *length = !is_opaque_array(variable->type) ? ""
                         : count                          ? print(p, "[%u]", count)
                                                          : "[]";
    LINE(p, declarations, "%suniform %s %s%s;", layout, handle_type(p, variable), global->name,
         length);
}

// The mark does not outlive a variable, so an index that was bound to one is marked again.
static const char *element_text(Printer *p, const Variable *variable, const Instr *index) {
    if (!index)
        return spell_variable(p, variable);
    bool has_lost_mark = index->op == OP_NON_UNIFORM && !is_inline(p, index);
    return print(p, has_lost_mark ? "%s[nonuniformEXT(%s)]" : "%s[%s]", spell_variable(p, variable),
                 value_text(p, index));
}

const char *glsl_handle(Printer *p, const Instr *instr) {
    const Instr *index = resource_element(instr);
    const Instr *sampler_index = texture_operand(instr, TEXTURE_SAMPLER_ELEMENT);
    const char *texture = element_text(p, instr->variable, index);
    if (!separate_sampler(instr))
        return texture;
    const char *both = print(p, "%s(%s, %s)", combined_type(p, instr->variable->type), texture,
                             element_text(p, separate_sampler(instr), sampler_index));
    bool differs = (index && index->op == OP_NON_UNIFORM) ||
                   (sampler_index && sampler_index->op == OP_NON_UNIFORM);
    return differs ? print(p, "nonuniformEXT(%s)", both) : both;
}

static Code with_offset(Printer *p, const Instr *instr, const char *function, const Text *list) {
    const char *suffix = texture_operand(instr, TEXTURE_OFFSET) ? "Offset" : "";
    return primary(print(p, "%s%s(%s)", function, suffix, list->bytes));
}

// Adds what chooses the level, and gives the function that takes it. GLSL has no textureLod for an
// array or a cube of depths, but gradients of zero read level 0.
static const char *add_level(Printer *p, Text *list, const Instr *instr) {
    const ShapeRow *shape = &shape_table[instr->variable->type->shape];
    const Instr *level = texture_operand(instr, TEXTURE_LEVEL);
    if (texture_operand(instr, TEXTURE_DDX)) {
        add_operand(p, list, instr, TEXTURE_DDX);
        add_operand(p, list, instr, TEXTURE_DDY);
        return "textureGrad";
    }
    if (!shape->is_shadow || !(shape->has_layers || shape->is_cube)) {
        add_item(list, level ? value_text(p, level) : "0.0");
        return "textureLod";
    }
    if (level && !(is_constant(level) && constant_float(level) == 0))
        refuse_lack(p, instr->site.form,
                    ":LEVEL but a constant 0 for an array or a cube of depths");
    add_item(list, print(p, "vec%u(0.0), vec%u(0.0)", shape->dimensions, shape->dimensions));
    return "textureGrad";
}

static Code sample_code(Printer *p, const Instr *instr) {
    const Instr *compare = texture_operand(instr, TEXTURE_COMPARE);
    const Instr *place = texture_operand(instr, TEXTURE_COORDINATES);
    Text list = {.arena = p->arena};
    add_item(&list, glsl_handle(p, instr));
    const char *coordinates = value_text(p, place);
    add_item(&list, compare ? print(p, "vec%u(%s, %s)", place->type->count + 1, coordinates,
                                    value_text(p, compare))
                            : coordinates);
    bool is_implicit = instr_rule(instr, p->shader->stage) != RULE_NONE;
    const char *function = is_implicit ? "texture" : add_level(p, &list, instr);
    add_operand(p, &list, instr, TEXTURE_OFFSET);
    if (is_implicit && texture_operand(instr, TEXTURE_BIAS) &&
        instr->variable->type->shape == CLSL_TEXTURE_2D_ARRAY_SHADOW)
        refuse_lack(p, instr->site.form, ":BIAS for an array of depths");
    if (is_implicit)
        add_operand(p, &list, instr, TEXTURE_BIAS);
    return with_offset(p, instr, function, &list);
}

Code glsl_texture_operation(Printer *p, const Instr *instr) {
    static const char *const functions[OP_COUNT] = {[OP_FETCH] = "texelFetch",
                                                    [OP_GATHER] = "textureGather",
                                                    [OP_TEXTURE_SIZE] = "textureSize",
                                                    [OP_TEXTURE_LEVELS] = "textureQueryLevels",
                                                    [OP_TEXTURE_QUERY_LOD] = "textureQueryLod",
                                                    [OP_IMAGE_LOAD] = "imageLoad",
                                                    [OP_IMAGE_STORE] = "imageStore",
                                                    [OP_IMAGE_SIZE] = "imageSize"};
    if (instr->op == OP_SAMPLE)
        return sample_code(p, instr);
    // Every other function takes the operands in the IR's order.
    Text list = {.arena = p->arena};
    add_item(&list, glsl_handle(p, instr));
    for (TextureOperand which = 0; which < TEXTURE_OPERAND_COUNT; which++)
        if (which != TEXTURE_ELEMENT && which != TEXTURE_SAMPLER &&
            which != TEXTURE_SAMPLER_ELEMENT)
            add_operand(p, &list, instr, which);
    return with_offset(p, instr, functions[instr->op], &list);
}
