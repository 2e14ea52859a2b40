// What a GLSL stage declares before its functions: extensions, options, inputs, outputs, uniforms.
#include "text/glsl.h"

static void require_extension(Writer *w, const char *name) {
    LINE(w, directives, "#extension GL_%s : require", name);
}

static void declare_extensions(Writer *w) {
    static const struct {
        uint32_t feature;
        const char *name;
    } subgroups[] = {{CLSL_FEATURE_SUBGROUP_VOTE, "vote"},
                     {CLSL_FEATURE_SUBGROUP_ARITHMETIC, "arithmetic"},
                     {CLSL_FEATURE_SUBGROUP_BALLOT, "ballot"},
                     {CLSL_FEATURE_SUBGROUP_SHUFFLE, "shuffle"},
                     {CLSL_FEATURE_SUBGROUP_SHUFFLE_RELATIVE, "shuffle_relative"},
                     {CLSL_FEATURE_SUBGROUP_QUAD, "quad"}};
    add_line(&w->directives, "#version 460");
    if (stage_uses(w, OP_DISCARD))
        require_extension(w, "EXT_demote_to_helper_invocation");
    if (stage_has(w, STORAGE_SHARED, 0))
        require_extension(w, "EXT_null_initializer");
    for (size_t i = 0; i < COUNT_OF(subgroups); i++)
        if (w->shader->features & subgroups[i].feature)
            require_extension(w, print(w, "KHR_shader_subgroup_%s", subgroups[i].name));
}

static void declare_options(Writer *w) {
    static const char *const primitives[] = {"points",   "lines",      "triangles",     "quads",
                                             "isolines", "line_strip", "triangle_strip"};
    static const char *const spacings[] = {"equal", "fractional_even", "fractional_odd"};
    const StageOptions *options = &w->shader->options;
    switch (w->shader->stage) {
    case CLSL_STAGE_TESSELLATION_CONTROL:
        LINE(w, declarations, "layout(vertices = %u) out;", options->vertices);
        break;
    case CLSL_STAGE_TESSELLATION_EVALUATION:
        LINE(w, declarations, "layout(%s, %s_spacing, %s) in;", primitives[options->input],
             spacings[options->spacing], options->clockwise ? "cw" : "ccw");
        break;
    case CLSL_STAGE_GEOMETRY:
        LINE(w, declarations, "layout(%s) in;", primitives[options->input]);
        LINE(w, declarations, "layout(%s, max_vertices = %u) out;", primitives[options->output],
             options->vertices);
        break;
    case CLSL_STAGE_COMPUTE:
        LINE(w, declarations, "layout(local_size_x = %u, local_size_y = %u, local_size_z = %u) in;",
             options->workgroup_size[0], options->workgroup_size[1], options->workgroup_size[2]);
        break;
    default: break;
    }
}

static void declare_inputs(Writer *w) {
    static const char *const qualifiers[] = {"", "flat ", "noperspective "};
    bool is_fragment = w->shader->stage == CLSL_STAGE_FRAGMENT;
    bool is_arrayed = !is_fragment && w->shader->stage != CLSL_STAGE_VERTEX;
    for (uint32_t i = 0; i < w->shader->inputs.count; i++) {
        const Variable *input = w->shader->inputs.items[i];
        const char *name = w->inputs[input->id] = claim_name(&w->names, input->name);
        LINE(w, declarations, "layout(location = %u) %sin %s;",
             w->stage->input_locations[input->id],
             is_fragment ? qualifiers[input->interpolation] : "",
             is_arrayed ? glsl_declarator(w, print(w, "%s[]", name), input->type->element)
                        : glsl_declarator(w, name, input->type));
    }
}

// Gives the place to which a vertex's or a fragment's value is assigned.
static const char *declare_output(Writer *w, uint32_t index) {
    const Output *output = &w->shader->outputs.items[index];
    bool is_arrayed = w->shader->stage == CLSL_STAGE_TESSELLATION_CONTROL;
    if (output->kind == OUTPUT_DEPTH)
        return "gl_FragDepth";
    if (output->kind == OUTPUT_POSITION)
        return is_arrayed ? "gl_out[gl_InvocationID].gl_Position" : "gl_Position";
    const char *name = claim_name(
        &w->names, print(w, "out-%s", output->kind == OUTPUT_COLOR ? "color" : output->name));
    LINE(w, declarations, "layout(location = %u) out %s;", w->stage->output_locations[index],
         glsl_declarator(w, is_arrayed ? print(w, "%s[]", name) : name, output->type));
    return is_arrayed ? print(w, "%s[gl_InvocationID]", name) : name;
}

static const char *binding_text(Writer *w, const clsl_binding *binding) {
    return print(w, "set = %u, binding = %u", binding->set, binding->binding);
}

// The members of a block that this stage declares. INDEX is that of a uniform buffer's binding.
static void declare_block(Writer *w, clsl_uniform_kind kind, uint32_t index) {
    Members members = block_members(w, kind, index);
    bool is_open = false;
    for (uint32_t i = 0; i < members.count; i++) {
        const Global *member = members.items[i];
        if (!member->name)
            continue;
        if (!is_open) {
            bool is_push = kind == CLSL_UNIFORM_PUSH;
            add_gap(&w->declarations);
            LINE(w, declarations, "layout(%s, %s) uniform %s {",
                 is_push ? "push_constant" : binding_text(w, binding_of(w, member)),
                 is_push ? "std430" : "std140",
                 claim_type_name(&w->type_names, is_push ? "push-constants" : "uniforms"));
        }
        is_open = true;
        LINE(w, declarations, "    layout(offset = %u) %s;", member->slot->uniform->offset,
             glsl_declarator(w, member->name, member->slot->variable->type));
    }
    if (is_open)
        add_line(&w->declarations, "};");
}

// Without coherent, a barrier would not show one invocation's writes to another.
static const char *memory_qualifiers(const Writer *w, const Global *global) {
    if (global->access == CLSL_READ_WRITE)
        return stage_uses(w, OP_BARRIER) || stage_uses(w, OP_WORKGROUP_UNIFORM_LOAD) ? "coherent "
                                                                                     : "";
    return global->access == CLSL_READ ? "readonly " : "writeonly ";
}

// No GLSL struct ends in an array of any length, so such a struct becomes the block itself.
static void declare_buffer(Writer *w, const Global *global) {
    const Type *type = global->slot->variable->type;
    bool is_block = type->kind == TYPE_STRUCT && type->unsized;
    add_gap(&w->declarations);
    LINE(w, declarations, "layout(%s, std430) %sbuffer %s {",
         binding_text(w, binding_of(w, global)), memory_qualifiers(w, global),
         claim_type_name(&w->type_names, print(w, "%s-buffer", global->name)));
    for (uint32_t i = 0; i < (is_block ? type->count : 1); i++)
        LINE(w, declarations, "    %s;",
             is_block ? glsl_declarator(w, spell_field(w, type, i), type->fields[i].type)
                      : glsl_declarator(w, global->name, type));
    add_line(&w->declarations, is_block ? print(w, "} %s;", global->name) : "};");
    add_gap(&w->declarations);
}

static void declare_global(Writer *w, const Global *global) {
    static const char *const shapes[] = {"2D", "2DArray", "3D", "Cube", "2DShadow"};
    static const char *const formats[] = {"rgba8", "rgba16f", "rgba32f", "r32f",
                                          "r32i",  "r32ui",   "rgba32i", "rgba32ui"};
    static const char *const prefixes[] = {[CLSL_INT] = "i", [CLSL_UINT] = "u", [CLSL_FLOAT] = ""};
    const Variable *variable = global->slot->variable;
    switch (variable->storage) {
    case STORAGE_BUFFER: declare_buffer(w, global); break;
    case STORAGE_TEXTURE:
        LINE(w, declarations, "layout(%s) uniform sampler%s %s;",
             binding_text(w, binding_of(w, global)), shapes[variable->type->shape], global->name);
        break;
    case STORAGE_IMAGE:
        LINE(w, declarations, "layout(%s, %s) %suniform %simage%s %s;",
             binding_text(w, binding_of(w, global)), formats[variable->format],
             memory_qualifiers(w, global), prefixes[format_scalar(variable->format)],
             shapes[variable->type->shape], global->name);
        break;
    case STORAGE_CONSTANT:
        LINE(w, declarations, "layout(constant_id = %u) const %s = %s;",
             global->slot->uniform->index, glsl_declarator(w, global->name, variable->type),
             default_text(w, global));
        break;
    case STORAGE_SHARED:
        LINE(w, declarations, "shared %s = {};", glsl_declarator(w, global->name, variable->type));
        break;
    default: break;
    }
}

void glsl_declare_interface(Writer *w) {
    declare_extensions(w);
    declare_options(w);
    add_gap(&w->declarations);
    declare_inputs(w);
    glsl_of(w)->outputs = NEW_ARRAY(w->arena, const char *, w->shader->outputs.count);
    for (uint32_t i = 0; i < w->shader->outputs.count; i++)
        glsl_of(w)->outputs[i] = declare_output(w, i);
    for (uint32_t i = 0; i < w->linked->interface.binding_count; i++)
        if (w->linked->interface.bindings[i].kind == CLSL_BINDING_UNIFORM_BUFFER)
            declare_block(w, CLSL_UNIFORM_VALUE, i);
    declare_block(w, CLSL_UNIFORM_PUSH, 0);
    add_gap(&w->declarations);
    for (uint32_t i = 0; i < w->linked->slots.count; i++)
        if (w->globals[i].name)
            declare_global(w, &w->globals[i]);
}
