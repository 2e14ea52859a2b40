// Only what a version has in its core counts, so the code runs wherever that version does.
#include "link/support.h"

#include "ir/textures.h"
#include "ir/walk.h"
#include "syntax/syntax.h"

typedef enum Need {
    NEED_NOTHING,
#define NEED(id, ...) NEED_##id,
#include "link/support.def"
#undef NEED
    NEED_COUNT
} Need;

enum { ANY = 0, NO = UINT8_MAX };

static const struct {
    const char *what;
    uint8_t versions[TARGET_COUNT];
    bool sdl_lacks;
} needs[NEED_COUNT] = {
#define NEED(id, what, vulkan, msl, hlsl, glsl_es, opengl, sdl)                                    \
    [NEED_##id] = {what,                                                                           \
                   {[CLSL_TARGET_VULKAN] = (vulkan),                                               \
                    [CLSL_TARGET_MSL] = (msl),                                                     \
                    [CLSL_TARGET_HLSL] = (hlsl),                                                   \
                    [CLSL_TARGET_GLSL_ES] = (glsl_es),                                             \
                    [CLSL_TARGET_OPENGL] = (opengl)},                                              \
                   (sdl) == NO},
#include "link/support.def"
#undef NEED
};

typedef struct Judge {
    const Program *program;
    const Shader *shader;
    Diagnostics *diagnostics;
    uint32_t version;
    bool may_rise;
    Diagnostic *refusal;
    const Syntax *form; // at hand
    const char *name;   // of the variable or output at hand, if there is no form for it
} Judge;

static void refuse(Judge *j, Need need, uint32_t least) {
    const char *target = target_table[j->program->profile.target].name;
    Text message = {.arena = j->program->arena};
    if (j->name)
        say(&message, "%s cannot be compiled for ", j->name);
    else
        say(&message, "%H cannot be compiled for ", j->form);
    if (least == NO)
        say(&message, "the target :%s, which has no %s.", target, needs[need].what);
    else if (least > j->version && !j->may_rise)
        say(&message, "version %u.%u of the target :%s, which has no %s. Ask for %u.%u.",
            j->version / 10, j->version % 10, target, needs[need].what, least / 10, least % 10);
    else
        say(&message, "SDL, which has no %s.", needs[need].what);
    j->refusal = diagnose(j->diagnostics, SEVERITY_ERROR, j->form, "%s", message.bytes);
}

static void require(Judge *j, Need need) {
    const Profile *profile = &j->program->profile;
    uint32_t least = needs[need].versions[profile->target];
    if (j->refusal)
        return;
    if (least == NO || (least > j->version && !j->may_rise) ||
        (needs[need].sdl_lacks && profile->convention == CLSL_CONVENTION_SDL))
        refuse(j, need, least);
    else if (least > j->version)
        j->version = least;
}

static void require_if(Judge *j, bool is_used, Need need) {
    if (is_used)
        require(j, need);
}

static void judge_type(Judge *j, const Type *type) {
    require_if(j, type->kind == TYPE_ARRAY && type->element->kind == TYPE_ARRAY,
               NEED_NESTED_ARRAYS);
    if (type->kind == TYPE_ARRAY)
        judge_type(j, type->element);
    for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->count; i++)
        judge_type(j, type->fields[i].type);
}

static void judge_opaque(Judge *j, const Variable *global) {
    const Type *type = global->type;
    require_if(j, type->kind == TYPE_IMAGE, NEED_IMAGES);
    require_if(j,
               type->kind == TYPE_IMAGE && global->access == CLSL_READ &&
                   j->program->profile.target == CLSL_TARGET_VULKAN,
               NEED_READ_ONLY_IMAGES);
    require_if(j, type->kind == TYPE_SAMPLER || type->is_separate, NEED_SEPARATE_SAMPLERS);
    require_if(j, type->shape == CLSL_TEXTURE_2D_MULTISAMPLED, NEED_MULTISAMPLED_TEXTURES);
    require_if(j, type->shape == CLSL_TEXTURE_CUBE_ARRAY, NEED_CUBE_ARRAYS);
    if (is_opaque_array(type))
        require(j, type->count ? NEED_TEXTURE_ARRAYS : NEED_UNBOUNDED_ARRAYS);
}

static void judge_global(Judge *j, const Variable *global) {
    require_if(j, global->storage == STORAGE_BUFFER, NEED_BUFFERS);
    require_if(j, global->set > 0 || j->program->profile.convention == CLSL_CONVENTION_SDL,
               NEED_SETS);
    if (type_is_opaque(global->type))
        judge_opaque(j, global);
    else
        judge_type(j, global->type);
    if (global->access & CLSL_WRITE && j->shader->stage != CLSL_STAGE_COMPUTE)
        require(j, j->shader->stage == CLSL_STAGE_FRAGMENT ? NEED_FRAGMENT_STORES
                                                           : NEED_VERTEX_STORES);
}

static bool is_zero(const Instr *value) {
    return is_constant(value) && value->bits == 0;
}

static void judge_comparison(Judge *j, const Instr *sample) {
    const Instr *level = texture_operand(sample, TEXTURE_LEVEL);
    bool chooses_level = (level && !is_zero(level)) || texture_operand(sample, TEXTURE_BIAS) ||
                         texture_operand(sample, TEXTURE_DDX);
    require_if(j, chooses_level, NEED_COMPARISON_LEVELS);
    if (sample->variable->type->shape != CLSL_TEXTURE_2D_SHADOW)
        require_if(j, chooses_level && !texture_operand(sample, TEXTURE_DDX),
                   NEED_LAYERED_COMPARISON_LEVELS);
}

static void judge_index(Judge *j, const Instr *index) {
    if (index && !is_constant(index))
        require(j, index->op == OP_NON_UNIFORM ? NEED_NON_UNIFORM_INDICES : NEED_DYNAMIC_INDICES);
}

static Need operation_need(const Judge *j, const Instr *instr) {
    switch (instr->op) {
    case OP_GATHER:
        return texture_operand(instr, TEXTURE_COMPARE) ? NEED_COMPARING_GATHER : NEED_GATHER;
    case OP_TEXTURE_LEVELS: return NEED_LEVEL_COUNTS;
    case OP_TEXTURE_QUERY_LOD: return NEED_LEVEL_QUERIES;
    case OP_DFDX_FINE:
    case OP_DFDY_FINE:
    case OP_FWIDTH_FINE:
    case OP_DFDX_COARSE:
    case OP_DFDY_COARSE:
    case OP_FWIDTH_COARSE: return NEED_DERIVATIVE_CONTROL;
    case OP_LOGCOUNT:
    case OP_BIT_REVERSE: return NEED_BIT_FUNCTIONS;
    case OP_PACK_UNORM4X8:
    case OP_PACK_SNORM4X8:
    case OP_UNPACK_UNORM4X8:
    case OP_UNPACK_SNORM4X8: return NEED_BYTE_PACKING;
    case OP_PACK_UNORM2X16:
    case OP_PACK_SNORM2X16:
    case OP_PACK_HALF2X16:
    case OP_UNPACK_UNORM2X16:
    case OP_UNPACK_SNORM2X16:
    case OP_UNPACK_HALF2X16: return NEED_SHORT_PACKING;
    case OP_DRAW_INDEX: return NEED_DRAW_INDEX;
    case OP_POINT_COORD: return NEED_POINTS;
    case OP_SAMPLE_INDEX: return NEED_SAMPLE_INDEX;
    case OP_HELPER_INVOCATION_P: return NEED_HELPERS;
    case OP_PRIMITIVE_ID: return NEED_PRIMITIVE_ID;
    case OP_INVOCATION_ID:
        return j->shader->stage == CLSL_STAGE_GEOMETRY ? NEED_GEOMETRY_INVOCATIONS : NEED_NOTHING;
    case OP_SUBGROUP_SIZE:
    case OP_SUBGROUP_INVOCATION_ID: return NEED_SUBGROUPS;
    default: return operations[instr->op].rule == RULE_SUBGROUP ? NEED_SUBGROUPS : NEED_NOTHING;
    }
}

static void judge_instr(Judge *j, const Instr *instr) {
    if (has_place(instr) && is_global(instr->variable))
        judge_global(j, instr->variable);
    if (instr->kind == INSTR_DECLARE)
        judge_type(j, instr->variable->type);
    for (uint32_t i = 0; i < instr->operand_count; i++)
        if (instr->operands[i]->type->depth > 1)
            judge_type(j, instr->operands[i]->type);
    if (instr->kind != INSTR_OPERATION)
        return;
    require(j, operation_need(j, instr));
    if (!instr->variable)
        return;
    require_if(j,
               operations[instr->op].family == FAMILY_ATOMIC &&
                   instr->variable->storage == STORAGE_IMAGE,
               NEED_IMAGE_ATOMICS);
    if (instr->op == OP_SAMPLE && texture_operand(instr, TEXTURE_COMPARE))
        judge_comparison(j, instr);
    require_if(j, is_filtered(instr->op) && instr->variable->type->scalar != CLSL_FLOAT,
               NEED_INTEGER_SAMPLING);
    judge_index(j, resource_element(instr));
    judge_index(j, texture_operand(instr, TEXTURE_SAMPLER_ELEMENT));
}

// A helper's forms are not the user's, so CALL, which is, stands for them.
static void judge_function(Judge *j, const Function *function, const Syntax *call,
                           bool *is_judged) {
    is_judged[function->id] = true;
    for (Walk walk = walk_region(&function->body, j->program->arena);
         !j->refusal && walk_on(&walk);) {
        const Instr *instr = walk.instr;
        const Syntax *form = j->form =
            function->is_helper || !instr->site.form ? call : instr->site.form;
        judge_instr(j, instr);
        if (instr->kind != INSTR_CALL || is_judged[instr->callee->id] || j->refusal)
            continue;
        judge_function(j, instr->callee, form, is_judged);
        if (j->refusal)
            note_reached_from(j->diagnostics, form);
    }
}

static void judge_input(Judge *j, const Variable *input) {
    clsl_stage stage = j->shader->stage;
    judge_type(j, input->type);
    require_if(j, stage == CLSL_STAGE_VERTEX && input->type->kind == TYPE_ARRAY,
               NEED_ARRAY_ATTRIBUTES);
    require_if(j,
               stage == CLSL_STAGE_FRAGMENT && input->interpolation == INTERPOLATION_NO_PERSPECTIVE,
               NEED_NO_PERSPECTIVE);
    require_if(j, input->type->depth && innermost(input->type)->kind == TYPE_MATRIX,
               NEED_MATRIX_ARRAY_VARYINGS);
}

static void judge_output(Judge *j, const Output *output) {
    require_if(j, output->kind == OUTPUT_POINT_SIZE, NEED_POINTS);
    require_if(j, output->kind == OUTPUT_CLIP_DISTANCES, NEED_CLIP_DISTANCES);
    require_if(j, output->kind == OUTPUT_TARGET_LAYER && j->shader->stage != CLSL_STAGE_GEOMETRY,
               NEED_TARGET_LAYER);
    require_if(j, output->type->depth && innermost(output->type)->kind == TYPE_MATRIX,
               NEED_MATRIX_ARRAY_VARYINGS);
}

static void judge_declarations(Judge *j, const Shader *shader) {
    j->form = shader->form;
    for (uint32_t i = 0; i < shader->inputs.count; i++) {
        j->name = shader->inputs.items[i]->name;
        judge_input(j, shader->inputs.items[i]);
    }
    for (uint32_t i = 0; i < shader->outputs.count; i++) {
        j->name = shader->outputs.items[i].name;
        judge_output(j, &shader->outputs.items[i]);
    }
    for (uint32_t i = 0; i < shader->globals.count; i++) {
        j->name = shader->globals.items[i]->name;
        judge_global(j, shader->globals.items[i]);
    }
    for (uint32_t i = 0; i < shader->privates.count; i++) {
        j->name = shader->privates.items[i]->name;
        judge_type(j, shader->privates.items[i]->type);
    }
    j->name = NULL;
}

static void judge_shader(Judge *j, const Shader *shader) {
    static const Need stages[CLSL_STAGE_COUNT] = {
        [CLSL_STAGE_TESSELLATION_CONTROL] = NEED_TESSELLATION,
        [CLSL_STAGE_TESSELLATION_EVALUATION] = NEED_TESSELLATION,
        [CLSL_STAGE_GEOMETRY] = NEED_GEOMETRY,
        [CLSL_STAGE_COMPUTE] = NEED_COMPUTE};
    j->shader = shader;
    j->form = shader->form;
    require(j, stages[shader->stage]);
    require_if(j, shader->options.tests_early, NEED_EARLY_TESTS);
    judge_function(j, shader->entry, shader->form,
                   NEW_ARRAY(j->program->arena, bool, j->program->function_count));
    judge_declarations(j, shader);
}

uint32_t supporting_version(const Linked *linked, bool may_rise, Diagnostics *diagnostics) {
    const Program *program = linked->program;
    Judge j = {program, .diagnostics = diagnostics, .version = program->profile.version,
               .may_rise = may_rise};
    for (uint32_t i = 0; i < CLSL_STAGE_COUNT && !j.refusal; i++)
        if (program->shaders[stage_order[i]])
            judge_shader(&j, program->shaders[stage_order[i]]);
    return j.refusal ? 0 : j.version;
}

static bool has_version(const TargetRow *row, uint32_t version, Text *all) {
    bool has_it = false;
    for (uint32_t i = 0; i < MOST_VERSIONS && row->versions[i]; i++) {
        say(all, "%s%u.%u", i ? ", " : "", row->versions[i] / 10, row->versions[i] % 10);
        has_it |= row->versions[i] == version;
    }
    return has_it;
}

bool settle_profile(Profile *profile, Diagnostics *diagnostics) {
    const TargetRow *row = &target_table[profile->target];
    bool is_for_sdl = profile->convention == CLSL_CONVENTION_SDL;
    Text versions = {.arena = &diagnostics->arena}, fault = versions;
    if (profile->version && !has_version(row, profile->version, &versions))
        say(&fault, "has no version %u.%u. It has %s", profile->version / 10, profile->version % 10,
            versions.length ? versions.bytes : "none to choose from");
    else if (is_for_sdl && !row->is_in_sdl)
        say(&fault, "is not one that SDL takes. Those are :VULKAN, :MSL and :HLSL");
    else if (profile->flips_y && !row->is_opengl)
        say(&fault, "needs no flip of y, which is for :OPENGL and :GLSL-ES");
    if (fault.length)
        diagnose(diagnostics, SEVERITY_ERROR, NULL, "The target :%s %s.", row->name, fault.bytes);
    if (!profile->version)
        profile->version =
            profile->target == CLSL_TARGET_VULKAN && !is_for_sdl ? VULKAN_1_3 : row->versions[0];
    return !fault.length;
}
