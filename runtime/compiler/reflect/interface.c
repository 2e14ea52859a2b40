#include "reflect/interface.h"

#include "link/layout.h"
#include "reflect/parser.h"

typedef struct Reflector {
    Arena *arena;
    clsl_stage stage;
    const ParsedModule *module;
    Reflection *result;
    Layouts layouts;
    const uint32_t *size_ids; // of the workgroup size, if constants give it

    LIST(clsl_attribute) inputs, outputs;
    LIST(clsl_uniform) uniforms;
    LIST(clsl_binding) bindings;
} Reflector;

static void give_up(Reflector *reflector, const char *what, const char *name) {
    Text text = {.arena = reflector->arena};
    text_format(&text, "%s (%s)", what, name);
    if (!reflector->result->unsupported)
        reflector->result->unsupported = text.bytes;
}

static const char *lisp_name(Reflector *reflector, const char *glsl) {
    char *name = arena_string(reflector->arena, glsl ? glsl : "");
    for (char *at = name; *at; at++)
        *at = (char)(*at == '_' ? '-' : *at >= 'a' && *at <= 'z' ? *at - 'a' + 'A' : *at);
    return name;
}

static void note_mode(Reflector *reflector, const uint32_t *mode) {
    StageOptions *options = &reflector->result->options;
    switch (mode[0]) {
    case SpvExecutionModeLocalSize:
        memcpy(options->workgroup_size, mode + 1, sizeof options->workgroup_size);
        break;
    case SpvExecutionModeLocalSizeId: reflector->size_ids = mode + 1; break;
    // GLSL does not say how large a patch comes in, so it is taken to be as large as goes out.
    case SpvExecutionModeOutputVertices: options->patch_size = options->vertices = mode[1]; break;
    case SpvExecutionModeInputLines: options->input = PRIMITIVE_LINES; break;
    case SpvExecutionModeTriangles: options->input = PRIMITIVE_TRIANGLES; break;
    case SpvExecutionModeQuads: options->input = PRIMITIVE_QUADS; break;
    case SpvExecutionModeIsolines: options->input = PRIMITIVE_ISOLINES; break;
    case SpvExecutionModeDepthReplacing: reflector->result->interface.writes_depth = true; break;
    case SpvExecutionModeInputLinesAdjacency:
    case SpvExecutionModeInputTrianglesAdjacency:
        give_up(reflector, "primitives with adjacency", "its input layout");
        break;
    default: break;
    }
}

static uint32_t feature_of(SpvCapability capability) {
    switch (capability) {
    case SpvCapabilityGeometry: return CLSL_FEATURE_GEOMETRY;
    case SpvCapabilityTessellation: return CLSL_FEATURE_TESSELLATION;
    case SpvCapabilityGroupNonUniformVote: return CLSL_FEATURE_SUBGROUP_VOTE;
    case SpvCapabilityGroupNonUniformArithmetic: return CLSL_FEATURE_SUBGROUP_ARITHMETIC;
    case SpvCapabilityGroupNonUniformBallot: return CLSL_FEATURE_SUBGROUP_BALLOT;
    case SpvCapabilityGroupNonUniformShuffle: return CLSL_FEATURE_SUBGROUP_SHUFFLE;
    case SpvCapabilityGroupNonUniformShuffleRelative: return CLSL_FEATURE_SUBGROUP_SHUFFLE_RELATIVE;
    case SpvCapabilityGroupNonUniformQuad: return CLSL_FEATURE_SUBGROUP_QUAD;
    case SpvCapabilitySampledImageArrayNonUniformIndexing:
        return CLSL_FEATURE_NON_UNIFORM_TEXTURE_INDEX;
    case SpvCapabilityStorageImageArrayNonUniformIndexing:
        return CLSL_FEATURE_NON_UNIFORM_IMAGE_INDEX;
    default: return 0;
    }
}

// A scalar, vector or matrix. Anything else is given up on, and a float stands in for it.
static const Type *fixed_type(Reflector *reflector, const Entity *type, const char *name) {
    SpvOp opcode = type->words ? opcode_of(type->words) : SpvOpNop;
    if (opcode == SpvOpTypeVector || opcode == SpvOpTypeMatrix) {
        const Type *part = fixed_type(reflector, operand(reflector->module, type, 2), name);
        return opcode == SpvOpTypeVector ? type_vector(part->scalar, type->words[3])
                                         : type_matrix(type->words[3], part->count);
    }
    if (opcode == SpvOpTypeBool)
        return type_scalar(CLSL_BOOL);
    if (opcode == SpvOpTypeInt && type->words[2] == 32)
        return type_scalar(type->words[3] ? CLSL_INT : CLSL_UINT);
    if (opcode != SpvOpTypeFloat || type->words[2] != 32)
        give_up(reflector, "a type that is not made of 32-bit numbers", name);
    return type_scalar(CLSL_FLOAT);
}

static const clsl_layout *read_layout(Reflector *reflector, const Entity *type,
                                      const Entity *holder);

// 0 for an array of any length.
static uint32_t array_length(Reflector *reflector, const Entity *type, const Entity *holder) {
    if (!is_a(type, SpvOpTypeArray))
        return 0;
    const Entity *length = operand(reflector->module, type, 3);
    if (is_a(length, SpvOpConstant))
        return length->words[3];
    give_up(reflector, "an array whose length is a specialisation constant", holder->name);
    return 1;
}

static const clsl_layout *array_layout(Reflector *reflector, const Entity *type,
                                       const Entity *holder) {
    const clsl_layout *element =
        read_layout(reflector, operand(reflector->module, type, 2), holder);
    uint32_t count = array_length(reflector, type, holder);
    uint32_t stride = type->stride ? type->stride : element->size;
    Text name = {.arena = reflector->arena};
    text_format(&name, "(:ARRAY %s", element->name);
    if (count)
        text_format(&name, " %u", count);
    text_add(&name, ")");
    if ((uint64_t)count * stride > INT32_MAX)
        give_up(reflector, "an array of more than 2 GiB", holder->name);
    clsl_layout layout = {CLSL_SHAPE_ARRAY,       .name = name.bytes,
                          .size = count * stride, .alignment = element->alignment,
                          .count = count,         .stride = stride,
                          .element = element};
    return arena_copy(reflector->arena, &layout, sizeof layout);
}

static const clsl_layout *struct_layout(Reflector *reflector, const Entity *type) {
    clsl_field *fields = NEW_ARRAY(reflector->arena, clsl_field, member_count(type));
    clsl_layout layout = {CLSL_SHAPE_STRUCT, .name = lisp_name(reflector, type->name),
                          .alignment = 4, .count = member_count(type), .fields = fields};
    for (uint32_t i = 0; i < layout.count; i++) {
        const Entity *member = member_of(type, i);
        const clsl_layout *field =
            read_layout(reflector, operand(reflector->module, type, 2 + i), member);
        fields[i] =
            (clsl_field){lisp_name(reflector, member->name),
                         has(member, SpvDecorationOffset) ? member->offset : layout.size, field};
        if (fields[i].offset + field->size > layout.size)
            layout.size = fields[i].offset + field->size;
        if (field->alignment > layout.alignment)
            layout.alignment = field->alignment;
    }
    if (fields[layout.count - 1].layout->count)
        layout.size = round_up(layout.size, layout.alignment);
    return arena_copy(reflector->arena, &layout, sizeof layout);
}

// HOLDER is the variable or member of this type, which says how its matrices lie.
static const clsl_layout *read_layout(Reflector *reflector, const Entity *type,
                                      const Entity *holder) {
    if (is_a(type, SpvOpTypeArray) || is_a(type, SpvOpTypeRuntimeArray))
        return array_layout(reflector, type, holder);
    if (is_a(type, SpvOpTypeStruct))
        return struct_layout(reflector, type);
    const Type *fixed = fixed_type(reflector, type, holder->name);
    Packing packing = !has(holder, SpvDecorationOffset) ? PACKING_TIGHT
                      : holder->stride == 16            ? PACKING_STD140
                                                        : PACKING_STD430;
    const clsl_layout *layout = layout_of(&reflector->layouts, fixed, packing);
    if (fixed->kind == TYPE_MATRIX && has(holder, SpvDecorationMatrixStride) &&
        (has(holder, SpvDecorationRowMajor) || holder->stride != layout->stride))
        give_up(reflector, "a row-major or tightly packed matrix", holder->name);
    return layout;
}

// Gives the location after it. Only GLSL has variables of a whole patch, so no name matches one.
static uint32_t add_port(Reflector *reflector, bool is_input, const Entity *type,
                         const Entity *holder, uint32_t location) {
    Text name = {.arena = reflector->arena};
    text_format(&name, "%s%s", has(holder, SpvDecorationPatch) ? "patch " : "",
                lisp_name(reflector, holder->name));
    clsl_attribute port = {name.bytes, location, read_layout(reflector, type, holder)};
    if (has(holder, SpvDecorationComponent) || has(holder, SpvDecorationIndex))
        give_up(reflector, "a component or index qualifier", holder->name);
    if (is_input)
        PUSH(reflector->arena, reflector->inputs, port);
    else
        PUSH(reflector->arena, reflector->outputs, port);
    return location + location_count(port.layout);
}

static void reflect_port(Reflector *reflector, const Entity *variable, bool is_input) {
    if (has(variable, SpvDecorationBuiltIn)) {
        reflector->result->reads_primitive_id |= variable->builtin == SpvBuiltInPrimitiveId;
        return;
    }
    const Entity *type = vertex_type(reflector->module, variable, reflector->stage);
    if (!has(type, SpvDecorationBlock)) {
        add_port(reflector, is_input, type, variable, variable->location);
        return;
    }
    uint32_t location = variable->location;
    for (uint32_t i = 0; i < member_count(type); i++) {
        const Entity *member = member_of(type, i);
        if (!has(member, SpvDecorationBuiltIn))
            location =
                add_port(reflector, is_input, operand(reflector->module, type, 2 + i), member,
                         has(member, SpvDecorationLocation) ? member->location : location);
    }
}

static uint32_t add_binding(Reflector *reflector, const Entity *variable, clsl_binding binding) {
    binding.set = variable->set;
    binding.binding = variable->binding;
    binding.stages = 1u << reflector->stage;
    PUSH(reflector->arena, reflector->bindings, binding);
    return reflector->bindings.count - 1;
}

// Two blocks may have members of one name. The later is then known as BLOCK.MEMBER.
static void add_uniform(Reflector *reflector, const Entity *variable, clsl_uniform uniform) {
    for (uint32_t i = 0; i < reflector->uniforms.count; i++)
        if (strcmp(reflector->uniforms.items[i].name, uniform.name) == 0) {
            Text name = {.arena = reflector->arena};
            text_format(&name, "%s.%s", lisp_name(reflector, variable->name), uniform.name);
            uniform.name = name.bytes;
        }
    uniform.stages = 1u << reflector->stage;
    PUSH(reflector->arena, reflector->uniforms, uniform);
}

static void reflect_values(Reflector *reflector, const Entity *variable, const Entity *type,
                           bool is_push) {
    const clsl_layout *block = struct_layout(reflector, type);
    uint32_t index = 0;
    if (is_push) {
        reflector->result->interface.push_size = block->size;
        reflector->result->interface.push_stages = 1u << reflector->stage;
    } else {
        index = add_binding(
            reflector, variable,
            (clsl_binding){CLSL_BINDING_UNIFORM_BUFFER, .size = block->size, .access = CLSL_READ});
    }
    for (const clsl_field *field = block->fields; field < block->fields + block->count; field++)
        add_uniform(reflector, variable,
                    (clsl_uniform){field->name, is_push ? CLSL_UNIFORM_PUSH : CLSL_UNIFORM_VALUE,
                                   index, field->offset, .layout = field->layout});
}

// A buffer of one member is that member. It goes by its instance's name if it has one.
static void reflect_buffer(Reflector *reflector, const Entity *variable, const Entity *type) {
    const clsl_layout *layout = struct_layout(reflector, type);
    const char *name = layout->name;
    if (layout->count == 1 && !layout->fields[0].offset) {
        name = layout->fields[0].name;
        layout = layout->fields[0].layout;
    }
    bool writable = false;
    for (uint32_t i = 0; i < member_count(type); i++)
        writable |= !has(member_of(type, i), SpvDecorationNonWritable);
    uint32_t index =
        add_binding(reflector, variable,
                    (clsl_binding){CLSL_BINDING_STORAGE_BUFFER, .size = least_buffer_size(layout),
                                   .access = writable ? CLSL_READ_WRITE : CLSL_READ});
    add_uniform(reflector, variable,
                (clsl_uniform){*variable->name ? lisp_name(reflector, variable->name) : name,
                               CLSL_UNIFORM_RESOURCE, index, .layout = layout});
}

// The words of an OpTypeImage after its id.
typedef struct ImageType {
    uint32_t scalar, dimensions, depth, arrayed, multisampled, sampled, format;
} ImageType;

static bool find_shape(const ImageType *image, clsl_texture_shape *shape) {
    for (*shape = 0; *shape < (clsl_texture_shape)SHAPE_COUNT; ++*shape) {
        const ShapeRow *row = &shape_table[*shape];
        if (row->spirv == image->dimensions && row->is_shadow == (image->depth != 0) &&
            row->has_layers == (image->arrayed != 0) &&
            row->is_multisampled == (image->multisampled != 0))
            return true;
    }
    *shape = CLSL_TEXTURE_2D;
    return false;
}

static bool find_format(const ImageType *image, clsl_format *format) {
    for (*format = 0; *format < CLSL_FORMAT_COUNT; ++*format)
        if (format_table[*format].is_storable && format_table[*format].spirv == image->format)
            return true;
    return false;
}

// TYPE is an OpTypeImage or an OpTypeSampledImage.
static bool describe_image(Reflector *reflector, const Entity *variable, const Entity *type,
                           clsl_binding *binding) {
    enum { STORED = 2 };
    bool is_combined = is_a(type, SpvOpTypeSampledImage);
    ImageType image;
    memcpy(&image, (is_combined ? operand(reflector->module, type, 2) : type)->words + 2,
           sizeof image);
    image.depth |= variable->compares;
    if (image.sampled == STORED) {
        binding->kind = CLSL_BINDING_IMAGE;
        if (!has(variable, SpvDecorationNonWritable))
            binding->access =
                has(variable, SpvDecorationNonReadable) ? CLSL_WRITE : CLSL_READ_WRITE;
    } else {
        binding->kind = is_combined ? CLSL_BINDING_TEXTURE : CLSL_BINDING_SEPARATE_TEXTURE;
        binding->scalar =
            fixed_type(reflector, &reflector->module->ids[image.scalar], variable->name)->scalar;
    }
    return find_shape(&image, &binding->shape) && type_of_binding(binding) &&
           (image.sampled != STORED || find_format(&image, &binding->format));
}

static void reflect_handle(Reflector *reflector, const Entity *variable, const Entity *type) {
    clsl_binding binding = {CLSL_BINDING_SAMPLER, .access = CLSL_READ,
                            .is_array =
                                is_a(type, SpvOpTypeArray) || is_a(type, SpvOpTypeRuntimeArray)};
    if (binding.is_array) {
        binding.count = array_length(reflector, type, variable);
        type = operand(reflector->module, type, 2);
    }
    if (is_a(type, SpvOpTypeSampler))
        binding.shape = variable->compares ? CLSL_TEXTURE_2D_SHADOW : CLSL_TEXTURE_2D;
    else if (!(is_a(type, SpvOpTypeSampledImage) || is_a(type, SpvOpTypeImage)) ||
             !describe_image(reflector, variable, type, &binding))
        give_up(reflector, "a kind of texture or image that clsl lacks", variable->name);
    if (variable->is_indexed_dynamically)
        reflector->result->interface.features |= binding.kind == CLSL_BINDING_IMAGE
                                                     ? CLSL_FEATURE_DYNAMIC_IMAGE_INDEX
                                                     : CLSL_FEATURE_DYNAMIC_TEXTURE_INDEX;
    add_uniform(reflector, variable,
                (clsl_uniform){lisp_name(reflector, variable->name), CLSL_UNIFORM_RESOURCE,
                               .index = add_binding(reflector, variable, binding)});
}

static void reflect_constant(Reflector *reflector, const Entity *constant) {
    if (!constant->name || !has(constant, SpvDecorationSpecId))
        return;
    uint32_t bits = is_a(constant, SpvOpSpecConstant) ? constant->words[3]
                                                      : is_a(constant, SpvOpSpecConstantTrue);
    add_uniform(
        reflector, constant,
        (clsl_uniform){
            lisp_name(reflector, constant->name), CLSL_UNIFORM_CONSTANT, constant->constant_id,
            .layout = read_layout(reflector, operand(reflector->module, constant, 1), constant),
            .default_value = arena_copy(reflector->arena, &bits, sizeof bits)});
}

static void reflect_variable(Reflector *reflector, const Entity *variable) {
    const Entity *type = contents_of(reflector->module, variable);
    SpvStorageClass storage = variable->words[3];
    switch (storage) {
    case SpvStorageClassInput:
    case SpvStorageClassOutput:
        reflect_port(reflector, variable, storage == SpvStorageClassInput);
        break;
    case SpvStorageClassUniformConstant: reflect_handle(reflector, variable, type); break;
    case SpvStorageClassWorkgroup:
        reflector->result->interface.shared_size += read_layout(reflector, type, variable)->size;
        break;
    case SpvStorageClassUniform:
    case SpvStorageClassPushConstant:
    case SpvStorageClassStorageBuffer:
        if (!is_a(type, SpvOpTypeStruct))
            give_up(reflector, "an array of blocks", variable->name);
        else if (storage == SpvStorageClassStorageBuffer)
            reflect_buffer(reflector, variable, type);
        else
            reflect_values(reflector, variable, type, storage == SpvStorageClassPushConstant);
        break;
    default: break;
    }
}

static void gather_results(Reflector *reflector) {
    clsl_interface *interface = &reflector->result->interface;
    interface->inputs = reflector->inputs.items;
    interface->input_count = reflector->inputs.count;
    interface->outputs = reflector->outputs.items;
    interface->output_count = reflector->outputs.count;
    interface->uniforms = reflector->uniforms.items;
    interface->uniform_count = reflector->uniforms.count;
    interface->bindings = reflector->bindings.items;
    interface->binding_count = reflector->bindings.count;
    for (uint32_t i = 0; reflector->size_ids && i < 3; i++)
        reflector->result->options.workgroup_size[i] =
            reflector->module->ids[reflector->size_ids[i]].words[3];
}

const Reflection *reflect_interface(clsl_code code, clsl_stage stage, Arena *arena) {
    Arena scratch = {0};
    ParsedModule module = parse_spirv(code, &scratch);
    note_resource_uses(&module, code, &scratch);
    Reflector reflector = {arena, stage, &module, NEW(arena, Reflection), .layouts.arena = arena};
    for (uint32_t i = 0; i < module.capabilities.count; i++)
        reflector.result->interface.features |= feature_of(module.capabilities.items[i]);
    for (uint32_t i = 0; i < module.modes.count; i++)
        note_mode(&reflector, module.modes.items[i]);
    for (uint32_t i = 0; i < module.variables.count; i++) {
        const Entity *entity = module.variables.items[i];
        if (is_a(entity, SpvOpVariable))
            reflect_variable(&reflector, entity);
        else
            reflect_constant(&reflector, entity);
    }
    gather_results(&reflector);
    arena_free(&scratch);
    return reflector.result;
}
