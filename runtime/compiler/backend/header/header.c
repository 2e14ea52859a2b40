// Writes constants, then structs, then code. Nothing that a user wrote reaches the header except
// through claim_name, which gives only letters, digits and underscores.
#include "backend/header/header.h"
#include "ir/tables.h"

#include "link/layout.h"

#include <stdlib.h>
#include <string.h>

enum { PUSH_BLOCK = -1, WORDS_A_LINE = 8 };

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

static void define_binding(Header *header, const char *name, const clsl_binding *binding) {
    define(header, "set", name, binding->set);
    define(header, "binding", name, binding->binding);
    define(header, "stages", name, binding->stages);
    if (binding->count)
        define(header, "count", name, binding->count);
}

// What a uniform buffer is called: with its set and binding if there are several.
static const char *block_name(const clsl_interface *layout, uint32_t index, Arena *arena) {
    Text name = {.arena = arena};
    text_add(&name, "uniforms");
    for (uint32_t i = 0; i < layout->binding_count; i++)
        if (i != index && layout->bindings[i].kind == CLSL_BINDING_UNIFORM_BUFFER) {
            text_format(&name, "-%u-%u", layout->bindings[index].set,
                        layout->bindings[index].binding);
            break;
        }
    return name.bytes;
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
            define_binding(header, block_name(layout, i, header->text.arena), &layout->bindings[i]);
    for (uint32_t i = 0; i < layout->uniform_count; i++) {
        const clsl_uniform *uniform = &layout->uniforms[i];
        if (uniform->kind == CLSL_UNIFORM_RESOURCE)
            define_binding(header, uniform->name, &layout->bindings[uniform->index]);
        else if (uniform->kind == CLSL_UNIFORM_CONSTANT)
            define(header, "constant", uniform->name, uniform->index);
    }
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
            write_block(header, layout, (int)i, round_up(layout->bindings[i].size, 16),
                        block_name(layout, i, header->text.arena));
    for (uint32_t i = 0; i < layout->uniform_count; i++) {
        const clsl_uniform *uniform = &layout->uniforms[i];
        const clsl_layout *type = uniform->layout;
        if (uniform->kind == CLSL_UNIFORM_RESOURCE && type) {
            bool is_open = type->shape == CLSL_SHAPE_ARRAY && type->count == 0;
            write_c_typedef(header, type,
                            header_name(header, uniform->name, is_open ? "element" : "buffer"));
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

static void write_opening(Header *header) {
    const char *guard = upper_case(header->text.arena, header_name(header, "clsl-h", NULL));
    text_format(
        &header->text,
        "// Written by clsl. To change it, change the shaders.\n"
        "// The code is for a Vulkan 1.3 device with maintenance4,\n"
        "// shaderDemoteToHelperInvocation and shaderZeroInitializeWorkgroupMemory.\n"
        "// Each entry point is \"main\". A matrix is an array of its columns.\n"
        "#ifndef %s\n#define %s\n\n"
        "#include <assert.h>\n#include <math.h>\n#include <stddef.h>\n#include <stdint.h>\n\n"
        "#ifdef __GNUC__\n#define CLSL_MAYBE_UNUSED __attribute__((unused))\n"
        "#else\n#define CLSL_MAYBE_UNUSED\n#endif\n",
        guard, guard);
}

const char *write_c_header(const clsl_compiled *program, const char *name, Arena *arena) {
    Header header = {.text.arena = arena,
                     .prefix = claim_name(&(Names){.arena = arena}, name),
                     .names = {.arena = arena, .keywords = c_keywords}};
    const char *code_names[CLSL_STAGE_COUNT];
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++)
        code_names[stage] = header_name(&header, stage_name(stage), "spirv");
    write_opening(&header);
    write_constants(&header, &program->layout);
    write_types(&header, &program->layout);
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++)
        if (program->code[stage].size > 0)
            write_code(&header, code_names[stage], program->code[stage]);
    text_add(&header.text, "\n#endif\n");
    return header.text.bytes;
}
