// One stage as one module: its inputs, outputs and built-in variables, and its entry point.
#include "backend/spirv/writer.h"

enum { LARGEST_ID = 4194302 };

static bool is_stage(const Writer *writer, clsl_stage stage) {
    return writer->shader->stage == stage;
}

Id spv_builtin(Writer *writer, SpvBuiltIn builtin, SpvStorageClass storage, Id type) {
    for (uint32_t i = 0; i < writer->builtins.count; i++) {
        const BuiltinVariable *known = &writer->builtins.items[i];
        if (known->builtin == builtin && known->storage == storage)
            return known->id;
    }
    Id id = spv_global(writer, storage, type, NULL);
    DECORATE(writer, id, SpvDecorationBuiltIn, builtin);
    if (builtin == SpvBuiltInTessLevelOuter || builtin == SpvBuiltInTessLevelInner)
        DECORATE(writer, id, SpvDecorationPatch);
    if (is_stage(writer, CLSL_STAGE_FRAGMENT) && type == writer->types[type_scalar(CLSL_INT)->id])
        DECORATE(writer, id, SpvDecorationFlat);
    PUSH(&writer->scratch, writer->builtins, (BuiltinVariable){builtin, storage, id});
    return id;
}

Id spv_read_builtin(Writer *writer, Op op, const Type *type) {
    if (op == OP_PRIMITIVE_ID && is_stage(writer, CLSL_STAGE_FRAGMENT))
        spv_require(&writer->module, SpvCapabilityGeometry);
    if (op == OP_SAMPLE_INDEX)
        spv_require(&writer->module, SpvCapabilitySampleRateShading);
    if (op == OP_DRAW_INDEX)
        spv_require(&writer->module, SpvCapabilityDrawParameters);
    if (op == OP_SUBGROUP_SIZE || op == OP_SUBGROUP_INVOCATION_ID)
        spv_require(&writer->module, SpvCapabilityGroupNonUniform);
    Id id = spv_type(writer, type);
    return COMPUTE(writer, SpvOpLoad, id,
                   spv_builtin(writer, operations[op].spirv_builtin, SpvStorageClassInput, id));
}

static void write_builtin(Writer *writer, SpvBuiltIn builtin, const Type *type, Id value) {
    EMIT(&writer->body, SpvOpStore,
         spv_builtin(writer, builtin, SpvStorageClassOutput, spv_type(writer, type)), value);
}

// What the rasteriser needs of the last stage before it, beyond the shader's own outputs.
static void write_implied_outputs(Writer *writer) {
    const Type *integer = type_scalar(CLSL_INT), *real = type_scalar(CLSL_FLOAT);
    if (implies_point_size(writer->linked, writer->shader))
        write_builtin(writer, SpvBuiltInPointSize, real, spv_splat(writer, real, ONE_AS_FLOAT));
    if (is_stage(writer, CLSL_STAGE_GEOMETRY) && writer->linked->passes_primitive_id)
        write_builtin(writer, SpvBuiltInPrimitiveId, integer,
                      spv_read_builtin(writer, OP_PRIMITIVE_ID, integer));
}

void spv_write_outputs(Writer *writer, const Instr *instr) {
    Id vertex = stage_table[writer->shader->stage].gives_vertices
                    ? spv_read_builtin(writer, OP_INVOCATION_ID, type_scalar(CLSL_INT))
                    : 0;
    for (uint32_t i = 0; i < instr->operand_count; i++) {
        Id address = writer->outputs[i];
        if (vertex) {
            Id type = spv_type(writer, instr->operands[i]->type);
            address = COMPUTE(writer, SpvOpAccessChain,
                              spv_pointer(writer, SpvStorageClassOutput, type), address, vertex);
        }
        EMIT(&writer->body, SpvOpStore, address, spv_operand(writer, instr, i));
    }
    write_implied_outputs(writer);
}

static void interpolate(Writer *writer, Id id, Interpolation interpolation) {
    if (interpolation != INTERPOLATION_SMOOTH)
        DECORATE(writer, id,
                 interpolation == INTERPOLATION_FLAT ? SpvDecorationFlat
                                                     : SpvDecorationNoPerspective);
}

static Home declare_input(Writer *writer, const Variable *input) {
    Id id = spv_global(writer, SpvStorageClassInput, spv_type(writer, input->type), input->name);
    DECORATE(writer, id, SpvDecorationLocation, writer->stage->input_locations[input->id]);
    if (is_stage(writer, CLSL_STAGE_FRAGMENT))
        interpolate(writer, id, input->interpolation);
    return (Home){id, .in_memory = true, .storage = SpvStorageClassInput};
}

// Position is invariant, so that two programs that compute it alike pass a depth test for equality.
static Id declare_builtin_output(Writer *writer, OutputKind kind, Id type) {
    Id id = spv_builtin(writer, output_table[kind].spirv, SpvStorageClassOutput, type);
    bool is_geometry = is_stage(writer, CLSL_STAGE_GEOMETRY);
    if (kind == OUTPUT_POSITION && !stage_table[writer->shader->stage].gives_vertices)
        DECORATE(writer, id, SpvDecorationInvariant);
    if (kind == OUTPUT_POINT_SIZE && !is_stage(writer, CLSL_STAGE_VERTEX))
        spv_require(&writer->module, is_geometry ? SpvCapabilityGeometryPointSize
                                                 : SpvCapabilityTessellationPointSize);
    if (kind == OUTPUT_CLIP_DISTANCES)
        spv_require(&writer->module, SpvCapabilityClipDistance);
    if (kind == OUTPUT_TARGET_LAYER && !is_geometry)
        spv_require(&writer->module, SpvCapabilityShaderLayer);
    return id;
}

static Id declare_output(Writer *writer, uint32_t index) {
    const Output *output = &writer->shader->outputs.items[index];
    Id type = spv_type(writer, output->type);
    if (stage_table[writer->shader->stage].gives_vertices)
        type = spv_array(writer, type, writer->shader->options.vertices);
    if (output_table[output->kind].glsl)
        return declare_builtin_output(writer, output->kind, type);
    Id id = spv_global(writer, SpvStorageClassOutput, type,
                       output->kind == OUTPUT_NAMED ? output->name : "COLOR");
    DECORATE(writer, id, SpvDecorationLocation, writer->stage->output_locations[index]);
    if (is_translated(writer->profile) &&
        feeds_rasteriser(writer->linked->interface.stages, writer->shader->stage))
        interpolate(writer, id, writer->stage->output_interpolations[index]);
    return id;
}

static void declare_inputs_and_outputs(Writer *writer) {
    const Shader *shader = writer->shader;
    writer->inputs = NEW_ARRAY(&writer->scratch, Home, shader->inputs.count);
    for (uint32_t i = 0; i < shader->inputs.count; i++)
        writer->inputs[shader->inputs.items[i]->id] =
            declare_input(writer, shader->inputs.items[i]);
    writer->outputs = NEW_ARRAY(&writer->scratch, Id, shader->outputs.count);
    for (uint32_t i = 0; i < shader->outputs.count; i++)
        writer->outputs[i] = declare_output(writer, i);
}

#define MODE(...) EMIT(&writer->module.modes, SpvOpExecutionMode, entry, __VA_ARGS__)

static void write_modes(Writer *writer, Id entry) {
    static const SpvExecutionMode spacings[] = {
        [SPACING_EQUAL] = SpvExecutionModeSpacingEqual,
        [SPACING_FRACTIONAL_EVEN] = SpvExecutionModeSpacingFractionalEven,
        [SPACING_FRACTIONAL_ODD] = SpvExecutionModeSpacingFractionalOdd};
    const StageOptions *options = &writer->shader->options;
    const uint32_t *size = options->workgroup_size;
    switch (writer->shader->stage) {
    case CLSL_STAGE_TESSELLATION_CONTROL:
        MODE(SpvExecutionModeOutputVertices, options->vertices);
        break;
    case CLSL_STAGE_TESSELLATION_EVALUATION:
        MODE(primitive_table[options->input].spirv_input);
        MODE(spacings[options->spacing]);
        MODE(options->clockwise ? SpvExecutionModeVertexOrderCw : SpvExecutionModeVertexOrderCcw);
        break;
    case CLSL_STAGE_GEOMETRY:
        MODE(primitive_table[options->input].spirv_input);
        MODE(primitive_table[options->output].spirv_output);
        MODE(SpvExecutionModeInvocations, 1);
        MODE(SpvExecutionModeOutputVertices, options->vertices);
        break;
    case CLSL_STAGE_FRAGMENT:
        MODE(SpvExecutionModeOriginUpperLeft);
        if (writer->linked->interface.writes_depth)
            MODE(SpvExecutionModeDepthReplacing);
        if (options->tests_early)
            MODE(SpvExecutionModeEarlyFragmentTests);
        break;
    case CLSL_STAGE_COMPUTE: MODE(SpvExecutionModeLocalSize, size[0], size[1], size[2]); break;
    default: break;
    }
}

static void write_entry_point(Writer *writer, Id entry) {
    const StageRow *stage = &stage_table[writer->shader->stage];
    Words *preamble = &writer->module.preamble;
    uint32_t start = preamble->count;
    spv_require(&writer->module, stage->spirv_capability);
    EMIT(preamble, SpvOpEntryPoint, stage->spirv_model, entry);
    spv_add_string(preamble, start, "main");
    spv_add_words(preamble, start, writer->interface.items, writer->interface.count);
    write_modes(writer, entry);
}

static void write_preamble(Writer *writer) {
    Module *module = &writer->module;
    spv_require(module, SpvCapabilityShader);
    writer->extended = spv_new_id(module);
    EMIT(&module->preamble, SpvOpExtInstImport, writer->extended);
    spv_add_string(&module->preamble, 0, "GLSL.std.450");
    EMIT(&module->preamble, SpvOpMemoryModel, SpvAddressingModelLogical, SpvMemoryModelGLSL450);
}

static uint32_t spirv_version(const Profile *profile) {
    static const uint32_t by_vulkan_minor[] = {0x10000, 0x10300, 0x10500, 0x10600};
    return by_vulkan_minor[(is_translated(profile) ? VULKAN_1_2 : profile->version) - VULKAN_1_0];
}

// The tables of a function are sized for the largest, and serve each in turn without clearing.
static void allocate_tables(Writer *writer) {
    enum { USUAL_WORDS_AN_INSTR = 5 };
    uint32_t most_instrs = 0, most_locals = 0, all_instrs = 0;
    for (uint32_t i = 0; i < writer->shader->functions.count; i++) {
        const Function *function = writer->shader->functions.items[i];
        all_instrs += function->instr_count;
        most_instrs = function->instr_count > most_instrs ? function->instr_count : most_instrs;
        most_locals = function->locals.count > most_locals ? function->locals.count : most_locals;
    }
    Arena *scratch = &writer->scratch;
    spv_start(&writer->module, spirv_version(writer->profile), scratch);
    writer->body.arena = scratch;
    writer->types = NEW_ARRAY(scratch, Id, type_count(writer->linked->program->types));
    writer->functions = NEW_ARRAY(scratch, Id, writer->linked->program->function_count);
    writer->values = NEW_ARRAY(scratch, Id, most_instrs);
    writer->locals = NEW_ARRAY(scratch, Home, most_locals);
    spv_grow(&writer->module.functions, USUAL_WORDS_AN_INSTR * all_instrs);
}

clsl_code write_spirv(const Linked *linked, clsl_stage stage, Arena *arena,
                      Diagnostics *diagnostics) {
    const Shader *shader = linked->stages[stage].shader;
    Writer writer = {.linked = linked,
                     .profile = &linked->program->profile,
                     .stage = &linked->stages[stage],
                     .shader = shader};
    allocate_tables(&writer);
    write_preamble(&writer);
    declare_inputs_and_outputs(&writer);
    spv_declare_resources(&writer);

    for (uint32_t i = 0; i < shader->functions.count; i++)
        spv_function(&writer, shader->functions.items[i]);
    if (writer.has_barrier)
        spv_make_coherent(&writer);
    write_entry_point(&writer, writer.functions[shader->entry->id]);

    clsl_code code = {0};
    if (writer.module.last_id <= LARGEST_ID)
        code = spv_finish(&writer.module, arena);
    else
        diagnose(diagnostics, SEVERITY_ERROR, shader->form,
                 "%s computes more values than SPIR-V's limit of %u.", shader->name, LARGEST_ID);
    arena_free(&writer.scratch);
    return code;
}
