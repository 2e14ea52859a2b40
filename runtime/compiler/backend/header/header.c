// Writes constants, then structs, then code. Nothing that a user wrote reaches the header except
// through claim_name, which gives only letters, digits and underscores.
#include "backend/header/header.h"
#include "ir/tables.h"
#include "ir/target.h"

#include "link/layout.h"

#include <stdlib.h>
#include <string.h>

enum { PUSH_BLOCK = -1, WORDS_A_LINE = 8, BYTES_A_LINE = 24 };

const char *header_name(Header *header, const char *first, const char *second) {
    Text words = {.arena = header->text.arena};
    text_format(&words, "%s-%s-%s", header->prefix, first, second ? second : "");
    return claim_name(&header->names, words.bytes);
}

static const char *upper_case(Arena *arena, const char *name) {
    char *upper = arena_string(arena, name);
    for (char *at = upper; *at; at++)
        if (*at >= 'a' && *at <= 'z')
            *at = (char)(*at - 'a' + 'A');
    return upper;
}

static void define(Header *header, const char *kind, const char *name, uint32_t value) {
    text_format(&header->text, "#define %s %u\n",
                upper_case(header->text.arena, header_name(header, kind, name)), value);
}

static bool is_for_sdl(const Header *header) {
    return header->program->convention == CLSL_CONVENTION_SDL;
}

// SDL's stages each have their own, so there a name starts with the stage's.
static const char *in_stage(Header *header, uint32_t stages, const char *name) {
    Text whole = {.arena = header->text.arena};
    text_format(&whole, "%s-%s", is_for_sdl(header) ? stage_name(first_stage(stages)) : "", name);
    return whole.bytes;
}

static void define_binding(Header *header, const char *name, const clsl_binding *binding) {
    name = in_stage(header, binding->stages, name);
    define(header, "set", name, binding->set);
    define(header, "binding", name, binding->binding);
    if (binding->kind == CLSL_BINDING_TEXTURE &&
        target_table[header->program->target].splits_samplers) {
        define(header, "sampler-set", name, binding[1].set);
        define(header, "sampler-binding", name, binding[1].binding);
    }
    if (is_for_sdl(header))
        define(header, "slot", name, binding->slot);
    else
        define(header, "stages", name, binding->stages);
    if (binding->name)
        text_format(&header->text, "#define %s \"%s\"\n",
                    upper_case(header->text.arena, header_name(header, "name", name)),
                    binding->name);
    if (binding->count)
        define(header, "count", name, binding->count);
}

// What a uniform buffer is called: with its set and binding, or its slot, if there are several.
static const char *block_name(Header *header, const clsl_interface *layout, uint32_t index) {
    Text name = {.arena = header->text.arena};
    text_add(&name, "uniforms");
    for (uint32_t i = 0; i < layout->binding_count; i++)
        if (i != index && layout->bindings[i].kind == CLSL_BINDING_UNIFORM_BUFFER &&
            (!is_for_sdl(header) || layout->bindings[i].stages == layout->bindings[index].stages)) {
            const clsl_binding *block = &layout->bindings[index];
            if (is_for_sdl(header))
                text_format(&name, "-%u", block->slot);
            else
                text_format(&name, "-%u-%u", block->set, block->binding);
            break;
        }
    return name.bytes;
}

// As SDL_GPUShaderCreateInfo and SDL_GPUComputePipelineCreateInfo ask for them.
static void define_sdl_counts(Header *header, const clsl_interface *layout, clsl_stage stage) {
    static const struct {
        clsl_binding_kind kind;
        bool is_written;
        const char *for_drawing, *for_compute;
    } counts[] = {
        {CLSL_BINDING_TEXTURE, false, "num-samplers", "num-samplers"},
        {CLSL_BINDING_IMAGE, false, "num-storage-textures", "num-readonly-storage-textures"},
        {CLSL_BINDING_STORAGE_BUFFER, false, "num-storage-buffers", "num-readonly-storage-buffers"},
        {CLSL_BINDING_IMAGE, true, NULL, "num-readwrite-storage-textures"},
        {CLSL_BINDING_STORAGE_BUFFER, true, NULL, "num-readwrite-storage-buffers"},
        {CLSL_BINDING_UNIFORM_BUFFER, false, "num-uniform-buffers", "num-uniform-buffers"}};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const char *name =
            stage == CLSL_STAGE_COMPUTE ? counts[i].for_compute : counts[i].for_drawing;
        uint32_t count = 0;
        for (uint32_t k = 0; k < layout->binding_count; k++) {
            const clsl_binding *binding = &layout->bindings[k];
            count += binding->stages == 1U << stage && binding->kind == counts[i].kind &&
                     (binding->access != CLSL_READ) == counts[i].is_written;
        }
        if (name)
            define(header, stage_name(stage), name, count);
    }
}

static void write_constants(Header *header, const clsl_interface *layout) {
    text_add(&header->text, "\n// A STAGES constant is a VkShaderStageFlags.\n");
    for (uint32_t i = 0; i < layout->input_count; i++)
        define(header, "location", layout->inputs[i].name, layout->inputs[i].location);
    for (uint32_t i = 0; i < layout->output_count; i++)
        define(header, "output", layout->outputs[i].name, layout->outputs[i].location);
    if (layout->push_size > 0)
        define(header, "stages", "push", layout->push_stages);
    for (uint32_t i = 0; i < layout->binding_count; i++)
        if (layout->bindings[i].kind == CLSL_BINDING_UNIFORM_BUFFER)
            define_binding(header, block_name(header, layout, i), &layout->bindings[i]);
    for (uint32_t i = 0; i < layout->uniform_count; i++) {
        const clsl_uniform *uniform = &layout->uniforms[i];
        if (uniform->kind == CLSL_UNIFORM_RESOURCE)
            define_binding(header, uniform->name, &layout->bindings[uniform->index]);
        else if (uniform->kind == CLSL_UNIFORM_CONSTANT)
            define(header, "constant", uniform->name, uniform->index);
    }
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT && is_for_sdl(header); stage++)
        if (layout->stages & 1U << stage)
            define_sdl_counts(header, layout, stage);
    if (layout->stages & 1U << CLSL_STAGE_TESSELLATION_CONTROL)
        define(header, "patch-size", NULL, layout->patch_size);
    for (size_t i = 0; i < 3 && layout->stages & 1U << CLSL_STAGE_COMPUTE; i++)
        define(header, "workgroup-size", (char[]){"xyz"[i], '\0'}, layout->workgroup_size[i]);
}

static int by_offset(const void *a, const void *b) {
    const clsl_uniform *first = *(const clsl_uniform *const *)a;
    const clsl_uniform *second = *(const clsl_uniform *const *)b;
    return first->offset != second->offset ? (first->offset > second->offset ? 1 : -1)
                                           : (first > second) - (first < second);
}

// The values in the uniform buffer INDEX, or in the push constants, by offset and ending in null.
static const clsl_uniform **block_members(const clsl_interface *layout, int index, Arena *arena) {
    const clsl_uniform **members =
        NEW_ARRAY(arena, const clsl_uniform *, layout->uniform_count + 1);
    size_t count = 0;
    for (uint32_t i = 0; i < layout->uniform_count; i++) {
        const clsl_uniform *uniform = &layout->uniforms[i];
        if (index == PUSH_BLOCK
                ? uniform->kind == CLSL_UNIFORM_PUSH
                : uniform->kind == CLSL_UNIFORM_VALUE && (int)uniform->index == index)
            members[count++] = uniform;
    }
    qsort(members, count, sizeof *members, by_offset);
    return members;
}

static void write_block(Header *header, const clsl_interface *layout, int index, uint32_t size,
                        const char *stem) {
    Arena *arena = header->text.arena;
    clsl_field *fields = NEW_ARRAY(arena, clsl_field, layout->uniform_count);
    clsl_layout block = {.shape = CLSL_SHAPE_STRUCT, .fields = fields};
    char *defaults = arena_alloc(arena, size);
    bool has_defaults = false;
    for (const clsl_uniform **at = block_members(layout, index, arena); *at; at++) {
        const clsl_uniform *member = *at;
        if (member->offset < block.size) // two GLSL stages have their own names for these bytes
            continue;
        fields[block.count++] = (clsl_field){member->name, member->offset, member->layout};
        block.size = member->offset + member->layout->size;
        if (member->default_value)
            memcpy(defaults + member->offset, member->default_value, member->layout->size);
        has_defaults = has_defaults || member->default_value;
    }
    if (block.count == 0)
        return;
    const char *name = header_name(header, stem, NULL);
    write_c_struct(header, &block, size, name);
    if (has_defaults) {
        text_format(&header->text, "CLSL_MAYBE_UNUSED static const %s %s =\n    ", name,
                    header_name(header, stem, "defaults"));
        write_c_initializer(header, &block, size, defaults);
        text_add(&header->text, ";\n");
    }
}

static void write_types(Header *header, const clsl_interface *layout) {
    write_block(header, layout, PUSH_BLOCK, round_up(layout->push_size, 4), "push");
    for (uint32_t i = 0; i < layout->binding_count; i++)
        if (layout->bindings[i].kind == CLSL_BINDING_UNIFORM_BUFFER)
            write_block(
                header, layout, (int)i, round_up(layout->bindings[i].size, 16),
                in_stage(header, layout->bindings[i].stages, block_name(header, layout, i)));
    for (uint32_t i = 0; i < layout->uniform_count; i++) {
        const clsl_uniform *uniform = &layout->uniforms[i];
        const clsl_layout *type = uniform->layout;
        if (uniform->kind == CLSL_UNIFORM_RESOURCE && type) {
            bool is_open = type->shape == CLSL_SHAPE_ARRAY && type->count == 0;
            write_c_typedef(header, type,
                            header_name(header, in_stage(header, uniform->stages, uniform->name),
                                        is_open ? "element" : "buffer"));
        }
    }
}

static void write_code(Header *header, const char *name, clsl_code code) {
    const uint32_t *words = code.bytes;
    text_format(&header->text, "\nCLSL_MAYBE_UNUSED static const uint32_t %s[] = {", name);
    for (size_t i = 0; i < code.size / sizeof *words; i++)
        text_format(&header->text, "%s0x%08x,", i % WORDS_A_LINE ? " " : "\n    ", words[i]);
    text_add(&header->text, "\n};\n");
}

// Not as a string literal, which compilers may cut off at 4,095 characters.
static void write_text(Header *header, const char *name, clsl_code code) {
    const unsigned char *bytes = code.bytes;
    text_format(&header->text, "\nCLSL_MAYBE_UNUSED static const char %s[] = {", name);
    for (size_t i = 0; i <= code.size; i++)
        text_format(&header->text, bytes[i] < 0x80 ? "%s%u," : "%s'\\%o',",
                    i % BYTES_A_LINE ? "" : "\n    ", bytes[i]);
    text_add(&header->text, "\n};\n");
}

static void write_target(Header *header) {
    const clsl_compiled *program = header->program;
    if (program->target == CLSL_TARGET_VULKAN && program->version == VULKAN_1_3) {
        text_add(&header->text,
                 "// The code is for a Vulkan 1.3 device with maintenance4,\n"
                 "// shaderDemoteToHelperInvocation and shaderZeroInitializeWorkgroupMemory.\n");
        return;
    }
    text_format(&header->text, "// The code is for %s", target_table[program->target].name);
    if (program->version)
        text_format(&header->text, " %u.%u", program->version / 10, program->version % 10);
    text_add(&header->text, ".\n");
}

static void write_opening(Header *header) {
    const char *guard = upper_case(header->text.arena, header_name(header, "clsl-h", NULL));
    text_add(&header->text, "// Written by clsl. To change it, change the shaders.\n");
    write_target(header);
    text_format(
        &header->text,
        "// Each entry point is \"%s\". A matrix is an array of its columns.\n"
        "#ifndef %s\n#define %s\n\n"
        "#include <assert.h>\n#include <math.h>\n#include <stddef.h>\n#include <stdint.h>\n\n"
        "#ifdef __GNUC__\n#define CLSL_MAYBE_UNUSED __attribute__((unused))\n"
        "#else\n#define CLSL_MAYBE_UNUSED\n#endif\n",
        header->program->entry_point, guard, guard);
}

const char *write_c_header(const clsl_compiled *program, const char *name, Arena *arena) {
    bool is_spirv = program->target == CLSL_TARGET_VULKAN;
    Header header = {.text.arena = arena,
                     .program = program,
                     .prefix = claim_name(&(Names){.arena = arena}, name),
                     .names = {.arena = arena, .keywords = c_keywords}};
    const char *code_names[CLSL_STAGE_COUNT];
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++)
        code_names[stage] = header_name(&header, stage_name(stage),
                                        is_spirv ? "spirv" : target_table[program->target].name);
    write_opening(&header);
    write_constants(&header, &program->layout);
    write_types(&header, &program->layout);
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++)
        if (program->code[stage].size > 0)
            (is_spirv ? write_code : write_text)(&header, code_names[stage], program->code[stage]);
    text_add(&header.text, "\n#endif\n");
    return header.text.bytes;
}
