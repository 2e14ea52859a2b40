// What a GLSL stage declares before its functions: extensions, options, inputs, outputs, uniforms.
#include "backend/glsl/glsl.h"

static void require_extension(Printer *p, const char *name) {
    LINE(p, directives, "#extension GL_%s : require", name);
}

static void declare_texture_extensions(Printer *p) {
    bool has_arrays = false, has_separate = false;
    for (uint32_t i = 0; i < p->shader->globals.count; i++) {
        const Type *type = p->shader->globals.items[i]->type;
        has_arrays |= is_opaque_array(type) && !type->count;
        has_separate |= type->is_separate;
    }
    if (has_arrays || stage_uses(p, OP_NON_UNIFORM))
        require_extension(p, "EXT_nonuniform_qualifier");
    if (has_separate)
        require_extension(p, "EXT_samplerless_texture_functions");
}

static void declare_extensions(Printer *p) {
    static const struct {
        uint32_t feature;
        const char *name;
    } subgroups[] = {{CLSL_FEATURE_SUBGROUP_VOTE, "vote"},
                     {CLSL_FEATURE_SUBGROUP_ARITHMETIC, "arithmetic"},
                     {CLSL_FEATURE_SUBGROUP_BALLOT, "ballot"},
                     {CLSL_FEATURE_SUBGROUP_SHUFFLE, "shuffle"},
                     {CLSL_FEATURE_SUBGROUP_SHUFFLE_RELATIVE, "shuffle_relative"},
                     {CLSL_FEATURE_SUBGROUP_QUAD, "quad"}};
    add_line(&p->directives, "#version 460");
    bool is_recent = has_demotion(&p->linked->program->profile);
    if (is_recent && (stage_uses(p, OP_DISCARD) || stage_uses(p, OP_HELPER_INVOCATION_P)))
        require_extension(p, "EXT_demote_to_helper_invocation");
    if (has_output(p->shader, OUTPUT_TARGET_LAYER) && p->shader->stage != CLSL_STAGE_GEOMETRY)
        require_extension(p, "ARB_shader_viewport_layer_array");
    if (is_recent && stage_has(p, STORAGE_SHARED, 0))
        require_extension(p, "EXT_null_initializer");
    declare_texture_extensions(p);
    for (size_t i = 0; i < COUNT_OF(subgroups); i++)
        if (p->shader->features & subgroups[i].feature)
            require_extension(p, print(p, "KHR_shader_subgroup_%s", subgroups[i].name));
}

static void declare_options(Printer *p) {
    static const char *const spacings[] = {[SPACING_EQUAL] = "equal",
                                           [SPACING_FRACTIONAL_EVEN] = "fractional_even",
                                           [SPACING_FRACTIONAL_ODD] = "fractional_odd"};
    const StageOptions *options = &p->shader->options;
    switch (p->shader->stage) {
    case CLSL_STAGE_TESSELLATION_CONTROL:
        LINE(p, declarations, "layout(vertices = %u) out;", options->vertices);
        break;
    case CLSL_STAGE_TESSELLATION_EVALUATION:
        LINE(p, declarations, "layout(%s, %s_spacing, %s) in;",
             primitive_table[options->input].glsl, spacings[options->spacing],
             options->clockwise ? "cw" : "ccw");
        break;
    case CLSL_STAGE_GEOMETRY:
        LINE(p, declarations, "layout(%s) in;", primitive_table[options->input].glsl);
        LINE(p, declarations, "layout(%s, max_vertices = %u) out;",
             primitive_table[options->output].glsl, options->vertices);
        break;
    case CLSL_STAGE_FRAGMENT:
        if (options->tests_early)
            add_line(&p->declarations, "layout(early_fragment_tests) in;");
        break;
    case CLSL_STAGE_COMPUTE:
        LINE(p, declarations, "layout(local_size_x = %u, local_size_y = %u, local_size_z = %u) in;",
             options->workgroup_size[0], options->workgroup_size[1], options->workgroup_size[2]);
        break;
    default: break;
    }
}

static void declare_inputs(Printer *p) {
    static const char *const qualifiers[] = {[INTERPOLATION_SMOOTH] = "",
                                             [INTERPOLATION_FLAT] = "flat ",
                                             [INTERPOLATION_NO_PERSPECTIVE] = "noperspective "};
    bool is_fragment = p->shader->stage == CLSL_STAGE_FRAGMENT;
    bool is_arrayed = stage_table[p->shader->stage].takes_vertices;
    for (uint32_t i = 0; i < p->shader->inputs.count; i++) {
        const Variable *input = p->shader->inputs.items[i];
        const char *name = p->inputs[input->id] = claim_name(&p->names, input->name);
        LINE(p, declarations, "layout(location = %u) %sin %s;",
             p->stage->input_locations[input->id],
             is_fragment ? qualifiers[input->interpolation] : "",
             is_arrayed ? glsl_declarator(p, print(p, "%s[]", name), input->type->element)
                        : glsl_declarator(p, name, input->type));
    }
}

// Gives the place to which a vertex's or a fragment's value is assigned.
static const char *declare_output(Printer *p, uint32_t index) {
    const Output *output = &p->shader->outputs.items[index];
    bool is_arrayed = stage_table[p->shader->stage].gives_vertices;
    if (output->kind == OUTPUT_POSITION && is_arrayed)
        return "gl_out[gl_InvocationID].gl_Position";
    if (output->kind == OUTPUT_POSITION)
        add_line(&p->declarations, "invariant gl_Position;");
    if (output->kind == OUTPUT_CLIP_DISTANCES)
        LINE(p, declarations, "out float gl_ClipDistance[%u];", output->type->count);
    if (output_table[output->kind].glsl)
        return output_table[output->kind].glsl;
    const char *name = claim_name(
        &p->names, print(p, "out-%s", output->kind == OUTPUT_COLOR ? "color" : output->name));
    LINE(p, declarations, "layout(location = %u) out %s;", p->stage->output_locations[index],
         glsl_declarator(p, is_arrayed ? print(p, "%s[]", name) : name, output->type));
    return is_arrayed ? print(p, "%s[gl_InvocationID]", name) : name;
}

static const char *binding_text(Printer *p, const clsl_binding *binding) {
    return print(p, "set = %u, binding = %u", binding->set, binding->binding);
}

// The members of a block that this stage declares. INDEX is that of a uniform buffer's binding.
static void declare_block(Printer *p, clsl_uniform_kind kind, uint32_t index) {
    Members members = block_members(p, kind, index);
    bool is_open = false;
    for (uint32_t i = 0; i < members.count; i++) {
        const Global *member = members.items[i];
        if (!member->name)
            continue;
        if (!is_open) {
            bool is_push = kind == CLSL_UNIFORM_PUSH;
            add_gap(&p->declarations);
            LINE(p, declarations, "layout(%s, %s) uniform %s {",
                 is_push ? "push_constant" : binding_text(p, binding_of(p, member)),
                 is_push ? "std430" : "std140",
                 claim_type_name(&p->type_names, is_push ? "push-constants" : "uniforms"));
        }
        is_open = true;
        LINE(p, declarations, "    layout(offset = %u) %s;", member->joined->uniform->offset,
             glsl_declarator(p, member->name, member->joined->variable->type));
    }
    if (is_open)
        add_line(&p->declarations, "};");
}

// Without coherent, a barrier would not show one invocation's writes to another.
static const char *memory_qualifiers(const Printer *p, const Global *global) {
    if (global->access == CLSL_READ_WRITE)
        return stage_uses(p, OP_BARRIER) || stage_uses(p, OP_WORKGROUP_UNIFORM_LOAD) ? "coherent "
                                                                                     : "";
    return global->access == CLSL_READ ? "readonly " : "writeonly ";
}

// No GLSL struct ends in an array of any length, so such a struct becomes the block itself.
static void declare_buffer(Printer *p, const Global *global) {
    const Type *type = global->joined->variable->type;
    bool is_block = type->kind == TYPE_STRUCT && type->unsized;
    add_gap(&p->declarations);
    LINE(p, declarations, "layout(%s, std430) %sbuffer %s {",
         binding_text(p, binding_of(p, global)), memory_qualifiers(p, global),
         claim_type_name(&p->type_names, print(p, "%s-buffer", global->name)));
    for (uint32_t i = 0; i < (is_block ? type->count : 1); i++)
        LINE(p, declarations, "    %s;",
             is_block ? glsl_declarator(p, spell_field(p, type, i), type->fields[i].type)
                      : glsl_declarator(p, global->name, type));
    add_line(&p->declarations, is_block ? print(p, "} %s;", global->name) : "};");
    add_gap(&p->declarations);
}

static void declare_global(Printer *p, const Global *global) {
    const Variable *variable = global->joined->variable;
    switch (variable->storage) {
    case STORAGE_BUFFER: declare_buffer(p, global); break;
    case STORAGE_TEXTURE:
        glsl_declare_texture(p, global,
                             print(p, "layout(%s) ", binding_text(p, binding_of(p, global))));
        break;
    case STORAGE_IMAGE:
        glsl_declare_texture(p, global,
                             print(p, "layout(%s, %s) %s", binding_text(p, binding_of(p, global)),
                                   format_table[variable->format].glsl,
                                   memory_qualifiers(p, global)));
        break;
    case STORAGE_CONSTANT:
        LINE(p, declarations, "layout(constant_id = %u) const %s = %s;",
             global->joined->uniform->index, glsl_declarator(p, global->name, variable->type),
             default_text(p, global));
        break;
    case STORAGE_SHARED:
        LINE(p, declarations, "shared %s%s;", glsl_declarator(p, global->name, variable->type),
             has_demotion(&p->linked->program->profile) ? " = {}" : "");
        break;
    default: break;
    }
}

void glsl_declare_interface(Printer *p) {
    declare_extensions(p);
    declare_options(p);
    add_gap(&p->declarations);
    declare_inputs(p);
    glsl_of(p)->outputs = NEW_ARRAY(p->arena, const char *, p->shader->outputs.count);
    for (uint32_t i = 0; i < p->shader->outputs.count; i++)
        glsl_of(p)->outputs[i] = declare_output(p, i);
    for (uint32_t i = 0; i < p->linked->interface.binding_count; i++)
        if (p->linked->interface.bindings[i].kind == CLSL_BINDING_UNIFORM_BUFFER)
            declare_block(p, CLSL_UNIFORM_VALUE, i);
    declare_block(p, CLSL_UNIFORM_PUSH, 0);
    add_gap(&p->declarations);
    for (uint32_t i = 0; i < p->linked->globals.count; i++)
        if (p->globals[i].name)
            declare_global(p, &p->globals[i]);
    for (uint32_t i = 0; i < p->shader->privates.count; i++) {
        const Variable *variable = p->shader->privates.items[i];
        LINE(p, declarations, "%s = %s;",
             glsl_declarator(p, spell_variable(p, variable), variable->type),
             zero_code(p, variable->type).text);
    }
}
