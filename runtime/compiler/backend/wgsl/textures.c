// Textures and images in WGSL, which keeps a sampler apart from its texture, and an array's layer
// apart from the coordinates.
#include "ir/textures.h"
#include "backend/wgsl/wgsl.h"

static const char *sampler_type(const ShapeRow *shape) {
    return shape->is_shadow ? "sampler_comparison" : "sampler";
}

void wgsl_declare_texture(Printer *p, const Global *global) {
    static const char *const accesses[] = {
        [CLSL_READ] = "read", [CLSL_WRITE] = "write", [CLSL_READ_WRITE] = "read_write"};
    const Variable *variable = global->joined->variable;
    const clsl_binding *binding = binding_of(p, global);
    const ShapeRow *shape = &shape_table[binding->shape];
    const char *start = print(p, "%s var %s", wgsl_binding_text(p, binding), global->name);
    if (binding->is_array)
        refuse_lack(p, NULL,
                    print(p, "arrays of textures, images or samplers, such as %s", variable->name));
    if (binding->kind == CLSL_BINDING_SAMPLER) {
        LINE(p, declarations, "%s: %s;", start, sampler_type(shape));
        return;
    }
    if (variable->storage == STORAGE_IMAGE && format_table[variable->format].is_extended) {
        refuse_lack(p, NULL,
                    print(p, "storage image of :%s, as %s is", format_table[variable->format].name,
                          variable->name));
        return;
    }
    if (variable->storage == STORAGE_IMAGE) {
        LINE(p, declarations, "%s: texture_storage_%s<%s, %s>;", start, shape->wgsl,
             format_table[variable->format].wgsl, accesses[global->access]);
        return;
    }

    LINE(p, declarations, "%s: texture_%s%s;", start, shape->wgsl,
         shape->is_shadow ? "" : print(p, "<%s>", scalar_table[binding->scalar].wgsl));
    if (binding->kind == CLSL_BINDING_SEPARATE_TEXTURE)
        return;
    const char *sampler = claim_name(&p->names, print(p, "%s-sampler", global->name));
    wgsl_of(p)->samplers[global - p->globals] = sampler;
    LINE(p, declarations, "%s var %s: %s;", wgsl_binding_text(p, binding + 1), sampler,
         sampler_type(shape));
}

// The texture, its sampler if the operation filters, and where to read or write.
static void add_address(Printer *p, Text *list, const Instr *instr) {
    const Instr *coordinates = texture_operand(instr, TEXTURE_COORDINATES);
    bool filters = coordinates->type->scalar == CLSL_FLOAT;
    add_item(list, spell_variable(p, instr->variable));
    if (filters)
        add_item(list, separate_sampler(instr)
                           ? spell_variable(p, separate_sampler(instr))
                           : wgsl_of(p)->samplers[p->linked->joined_index[instr->variable->id]]);
    const ShapeRow *shape = &shape_table[instr->variable->type->shape];
    if (!shape->has_layers) {
        add_item(list, value_text(p, coordinates));
        return;
    }
    const char *layer = part_of(p, coordinates, shape->dimensions);
    add_item(list, print(p, "%s.%.*s", tight(p, value_code(p, coordinates), LEVEL_PRIMARY),
                         (int)shape->dimensions, "xyz"));
    add_item(list, filters ? print(p, "i32(round(%s))", layer) : layer);
}

static bool is_zero(const Instr *value) {
    return is_constant(value) && constant_float(value) == 0;
}

static const char *comparing_function(Printer *p, const Instr *instr, bool is_implicit) {
    const Instr *level = texture_operand(instr, TEXTURE_LEVEL);
    if (instr->method == METHOD_ANALYTIC && texture_operand(instr, TEXTURE_DDX))
        diagnose(p->diagnostics, SEVERITY_WARNING, instr->site.form,
                 "%H reads level 0 in WGSL, which has no :COMPARE with analytic gradients. "
                 "To say that this will do, give it :LEVEL 0.",
                 instr->site.form);
    else if (texture_operand(instr, TEXTURE_DDX))
        refuse_lack(p, instr->site.form, ":COMPARE with :DDX and :DDY");
    if (is_implicit && texture_operand(instr, TEXTURE_BIAS))
        refuse_lack(p, instr->site.form, ":COMPARE with :BIAS");
    if (level && !is_zero(level))
        refuse_lack(p, instr->site.form, ":COMPARE at any :LEVEL but a constant 0");
    return is_implicit ? "textureSampleCompare" : "textureSampleCompareLevel";
}

// Adds what chooses the level, and gives the function that takes it.
static const char *add_level(Printer *p, Text *list, const Instr *instr, bool is_implicit) {
    if (is_implicit) {
        add_operand(p, list, instr, TEXTURE_BIAS);
        return texture_operand(instr, TEXTURE_BIAS) ? "textureSampleBias" : "textureSample";
    }
    if (texture_operand(instr, TEXTURE_DDX)) {
        add_operand(p, list, instr, TEXTURE_DDX);
        add_operand(p, list, instr, TEXTURE_DDY);
        return "textureSampleGrad";
    }
    const Instr *level = texture_operand(instr, TEXTURE_LEVEL);
    add_item(list, level ? value_text(p, level) : "0.0");
    return "textureSampleLevel";
}

static Code sample_code(Printer *p, const Instr *instr) {
    bool is_implicit = instr_rule(instr, p->shader->stage) != RULE_NONE;
    if (instr->type->scalar != CLSL_FLOAT)
        refuse_lack(p, instr->site.form, "way to sample integers but FETCH and GATHER");
    Text list = {.arena = p->arena};
    add_address(p, &list, instr);
    add_operand(p, &list, instr, TEXTURE_COMPARE);
    const char *function = texture_operand(instr, TEXTURE_COMPARE)
                               ? comparing_function(p, instr, is_implicit)
                               : add_level(p, &list, instr, is_implicit);
    add_operand(p, &list, instr, TEXTURE_OFFSET);
    return applied(p, function, list.bytes);
}

static Code gather_code(Printer *p, const Instr *instr) {
    bool compares = texture_operand(instr, TEXTURE_COMPARE);
    Text list = {.arena = p->arena};
    add_operand(p, &list, instr, TEXTURE_COMPONENT);
    add_address(p, &list, instr);
    add_operand(p, &list, instr, TEXTURE_COMPARE);
    add_operand(p, &list, instr, TEXTURE_OFFSET);
    return applied(p, compares ? "textureGatherCompare" : "textureGather", list.bytes);
}

static Code texel_code(Printer *p, const Instr *instr) {
    Text list = {.arena = p->arena};
    add_address(p, &list, instr);
    add_operand(p, &list, instr, TEXTURE_LEVEL);
    add_operand(p, &list, instr, TEXTURE_SAMPLE);
    add_operand(p, &list, instr, TEXTURE_VALUE);
    return applied(p, instr->op == OP_IMAGE_STORE ? "textureStore" : "textureLoad", list.bytes);
}

static Code size_code(Printer *p, const Instr *instr) {
    const char *texture = spell_variable(p, instr->variable);
    Text list = {.arena = p->arena};
    add_item(&list, texture);
    add_operand(p, &list, instr, TEXTURE_LEVEL);
    const char *size = applied(p, "textureDimensions", list.bytes).text;
    if (shape_table[instr->variable->type->shape].has_layers)
        size = print(p, "vec3u(%s, textureNumLayers(%s))", size, texture);
    return applied(p, spell_type(p, instr->type), size);
}

Code wgsl_texture_operation(Printer *p, const Instr *instr) {
    switch (instr->op) {
    case OP_SAMPLE: return sample_code(p, instr);
    case OP_GATHER: return gather_code(p, instr);
    case OP_TEXTURE_SIZE:
    case OP_IMAGE_SIZE: return size_code(p, instr);
    case OP_TEXTURE_LEVELS:
        return primary(print(p, "i32(textureNumLevels(%s))", spell_variable(p, instr->variable)));
    case OP_TEXTURE_QUERY_LOD:
        refuse_lack(p, instr->site.form, "way to ask for a level of detail");
        return zero_code(p, instr->type);
    default: return texel_code(p, instr);
    }
}
