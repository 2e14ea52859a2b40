// Textures and images in WGSL, which keeps a sampler apart from its texture, and an array's layer
// apart from the coordinates.
#include "text/wgsl.h"

void wgsl_declare_texture(Writer *w, const Global *global) {
    static const char *const shapes[] = {"2d", "2d_array", "3d", "cube"};
    static const char *const formats[] = {"rgba8unorm", "rgba16float", "rgba32float", "r32float",
                                          "r32sint",    "r32uint",     "rgba32sint",  "rgba32uint"};
    static const char *const accesses[] = {"", "read", "write", "read_write"};
    const Variable *variable = global->slot->variable;
    const clsl_binding *binding = binding_of(w, global);
    const char *start = print(w, "%s var %s", wgsl_binding_text(w, binding), global->name);
    if (variable->storage == STORAGE_IMAGE) {
        LINE(w, declarations, "%s: texture_storage_%s<%s, %s>;", start, shapes[binding->shape],
             formats[variable->format], accesses[global->access]);
        return;
    }
    bool is_shadow = binding->shape == CLSL_TEXTURE_2D_SHADOW;
    const char *sampler = claim_name(&w->names, print(w, "%s-sampler", global->name));
    wgsl_of(w)->samplers[global - w->globals] = sampler;
    LINE(w, declarations, "%s: %s;", start,
         is_shadow ? "texture_depth_2d" : print(w, "texture_%s<f32>", shapes[binding->shape]));
    LINE(w, declarations, "%s var %s: %s;", wgsl_binding_text(w, binding + 1), sampler,
         is_shadow ? "sampler_comparison" : "sampler");
}

// The texture, its sampler if the operation filters, and where to read or write.
static void add_address(Writer *w, Text *list, const Instr *instr) {
    const Instr *coordinates = texture_operand(instr, TEXTURE_COORDINATES);
    bool filters = coordinates->type->scalar == CLSL_FLOAT;
    add_item(list, spell_variable(w, instr->variable));
    if (filters)
        add_item(list, wgsl_of(w)->samplers[w->linked->slot_of[instr->variable->id]]);
    if (instr->variable->type->shape != CLSL_TEXTURE_2D_ARRAY) {
        add_item(list, value_text(w, coordinates));
        return;
    }
    const char *layer = part_of(w, coordinates, 2);
    add_item(list, print(w, "%s.xy", tight(w, value_code(w, coordinates), LEVEL_PRIMARY)));
    add_item(list, filters ? print(w, "i32(round(%s))", layer) : layer);
}

static bool is_zero(const Instr *value) {
    return is_constant(value) && constant_float(value) == 0;
}

static const char *comparing_function(Writer *w, const Instr *instr, bool is_implicit) {
    const Instr *level = texture_operand(instr, TEXTURE_LEVEL);
    if (texture_operand(instr, TEXTURE_DDX))
        refuse_lack(w, instr->site.form, ":COMPARE with :DDX and :DDY");
    if (is_implicit && texture_operand(instr, TEXTURE_BIAS))
        refuse_lack(w, instr->site.form, ":COMPARE with :BIAS");
    if (level && !is_zero(level))
        refuse_lack(w, instr->site.form, ":COMPARE at any :LEVEL but a constant 0");
    return is_implicit ? "textureSampleCompare" : "textureSampleCompareLevel";
}

// Adds what chooses the level, and gives the function that takes it.
static const char *add_level(Writer *w, Text *list, const Instr *instr, bool is_implicit) {
    if (is_implicit) {
        add_operand(w, list, instr, TEXTURE_BIAS);
        return texture_operand(instr, TEXTURE_BIAS) ? "textureSampleBias" : "textureSample";
    }
    if (texture_operand(instr, TEXTURE_DDX)) {
        add_operand(w, list, instr, TEXTURE_DDX);
        add_operand(w, list, instr, TEXTURE_DDY);
        return "textureSampleGrad";
    }
    const Instr *level = texture_operand(instr, TEXTURE_LEVEL);
    add_item(list, level ? value_text(w, level) : "0.0");
    return "textureSampleLevel";
}

static Code sample_code(Writer *w, const Instr *instr) {
    bool is_implicit = instr_rule(instr, w->shader->stage) != RULE_NONE;
    Text list = {.arena = w->arena};
    add_address(w, &list, instr);
    add_operand(w, &list, instr, TEXTURE_COMPARE);
    const char *function = texture_operand(instr, TEXTURE_COMPARE)
                               ? comparing_function(w, instr, is_implicit)
                               : add_level(w, &list, instr, is_implicit);
    add_operand(w, &list, instr, TEXTURE_OFFSET);
    return applied(w, function, list.bytes);
}

static Code gather_code(Writer *w, const Instr *instr) {
    bool compares = texture_operand(instr, TEXTURE_COMPARE);
    Text list = {.arena = w->arena};
    add_operand(w, &list, instr, TEXTURE_COMPONENT);
    add_address(w, &list, instr);
    add_operand(w, &list, instr, TEXTURE_COMPARE);
    add_operand(w, &list, instr, TEXTURE_OFFSET);
    return applied(w, compares ? "textureGatherCompare" : "textureGather", list.bytes);
}

static Code texel_code(Writer *w, const Instr *instr) {
    Text list = {.arena = w->arena};
    add_address(w, &list, instr);
    add_operand(w, &list, instr, TEXTURE_LEVEL);
    add_operand(w, &list, instr, TEXTURE_VALUE);
    return applied(w, instr->op == OP_IMAGE_STORE ? "textureStore" : "textureLoad", list.bytes);
}

static Code size_code(Writer *w, const Instr *instr) {
    const char *texture = spell_variable(w, instr->variable);
    Text list = {.arena = w->arena};
    add_item(&list, texture);
    add_operand(w, &list, instr, TEXTURE_LEVEL);
    const char *size = applied(w, "textureDimensions", list.bytes).text;
    if (instr->variable->type->shape == CLSL_TEXTURE_2D_ARRAY)
        size = print(w, "vec3u(%s, textureNumLayers(%s))", size, texture);
    return applied(w, spell_type(w, instr->type), size);
}

Code wgsl_texture_operation(Writer *w, const Instr *instr) {
    switch (instr->op) {
    case OP_SAMPLE: return sample_code(w, instr);
    case OP_GATHER: return gather_code(w, instr);
    case OP_TEXTURE_SIZE:
    case OP_IMAGE_SIZE: return size_code(w, instr);
    case OP_TEXTURE_LEVELS:
        return primary(print(w, "i32(textureNumLevels(%s))", spell_variable(w, instr->variable)));
    case OP_TEXTURE_QUERY_LOD:
        refuse_lack(w, instr->site.form, "way to ask for a level of detail");
        return zero_code(w, instr->type);
    default: return texel_code(w, instr);
    }
}
