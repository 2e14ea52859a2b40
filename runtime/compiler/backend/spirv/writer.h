// What the parts of the SPIR-V writer share. It makes one pass over the IR, callees first, and
// declares types, constants and built-in variables when it first meets them.
#ifndef CLSL_BACKEND_SPIRV_WRITER_H
#define CLSL_BACKEND_SPIRV_WRITER_H

#include "backend/backend.h"
#include "backend/spirv/module.h"

enum { ONE_AS_FLOAT = 0x3F800000 };

// How a variable of the IR is reached.
typedef struct Home {
    Id id; // an OpVariable if `in_memory`, else the value itself
    bool in_memory;
    bool is_member; // it is member number `member` of that OpVariable
    uint32_t member;
    SpvStorageClass storage;
    const clsl_layout *padded; // null, or the layout with which padding.c has declared it
} Home;

typedef struct BuiltinVariable {
    SpvBuiltIn builtin;
    SpvStorageClass storage;
    Id id;
} BuiltinVariable;

typedef struct BufferType {
    const clsl_layout *layout;
    Id id;
} BufferType;

typedef struct DeclaredFile {
    const SourceFile *file;
    Id id;
} DeclaredFile;

typedef struct Writer {
    Module module;
    Arena scratch;
    const Linked *linked;
    const Profile *profile;
    const LinkedStage *stage;
    const Shader *shader;

    Id extended;   // GLSL.std.450
    Id *types;     // by Type.id
    Id *functions; // by Function.id
    Home *globals;
    Home *inputs, *privates;
    Id *outputs;
    LIST(Id) interface; // every variable outside a function
    LIST(BuiltinVariable) builtins;
    LIST(BufferType) buffer_types;
    LIST(DeclaredFile) files;
    uint32_t barrier_memory; // the kinds of memory that the shader can write
    bool has_barrier;

    // Of the function being written. Its OpVariables must come first, so they go straight into
    // the module while the rest waits in `body`.
    const Function *function;
    Words body;
    Id *values; // by Instr.id
    Home *locals;
    const Syntax *marked;        // whose line is in force in this block, or null
    struct Breakable *breakable; // the innermost loop or block
    bool reachable;              // the last block has not been ended
} Writer;

// types.c
Id spv_declare_type(Writer *writer, const Type *type);
Id spv_void(Writer *writer);
Id spv_pointer(Writer *writer, SpvStorageClass storage, Id pointee);
Id spv_array(Writer *writer, Id element, uint32_t count);
Id spv_image_type(Writer *writer, const Variable *variable);
Id spv_sampled_image_type(Writer *writer, const Variable *variable);
Id spv_handle_type(Writer *writer, const Variable *variable); // of one texture, image or sampler
Id spv_handle_array(Writer *writer, const Variable *variable);
Id spv_block_type(Writer *writer, const char *name, const clsl_field *fields, uint32_t count,
                  SpvDecoration block);
Id spv_constant(Writer *writer, const Instr *constant);
Id spv_splat(Writer *writer, const Type *type, uint32_t bits); // a scalar or vector constant
Id spv_uint(Writer *writer, uint32_t value);

static inline Id spv_type(Writer *writer, const Type *type) {
    Id id = writer->types[type->id];
    return id ? id : spv_declare_type(writer, type);
}

static inline Id spv_value(Writer *writer, const Instr *value) {
    return is_constant(value) ? spv_constant(writer, value) : writer->values[value->id];
}

static inline Id spv_operand(Writer *writer, const Instr *instr, uint32_t index) {
    return spv_value(writer, instr->operands[index]);
}

// Adds an instruction with a result, and gives its COUNT operands to be filled in.
static inline uint32_t *spv_begin_value(Writer *writer, SpvOp opcode, Id type, uint32_t count,
                                        Id *result) {
    uint32_t *words = spv_begin(&writer->body, opcode, count + 2);
    words[0] = type;
    words[1] = *result = spv_new_id(&writer->module);
    return words + 2;
}

static inline Id spv_compute(Writer *writer, SpvOp opcode, Id type, const uint32_t *operands,
                             uint32_t count) {
    Id result;
    memcpy(spv_begin_value(writer, opcode, type, count, &result), operands,
           count * sizeof *operands);
    return result;
}

// Adds an instruction whose operands are LEAD, then the values of INSTR's.
static inline Id spv_apply(Writer *writer, SpvOp opcode, Id type, const uint32_t *lead,
                           uint32_t lead_count, const Instr *instr) {
    Id result;
    uint32_t *words =
        spv_begin_value(writer, opcode, type, lead_count + instr->operand_count, &result);
    for (uint32_t i = 0; i < lead_count; i++)
        *words++ = lead[i];
    for (uint32_t i = 0; i < instr->operand_count; i++)
        words[i] = spv_operand(writer, instr, i);
    return result;
}

#define COMPUTE(writer, opcode, type, ...) spv_compute(writer, opcode, type, WORDS(__VA_ARGS__))
#define DECORATE(writer, ...) EMIT(&(writer)->module.decorations, SpvOpDecorate, __VA_ARGS__)

// resources.c
Id spv_global(Writer *writer, SpvStorageClass storage, Id type, const char *name);
void spv_bind(Writer *writer, Id id, uint32_t set, uint32_t binding);
void spv_declare_resources(Writer *writer);
void spv_make_coherent(Writer *writer);

// stage.c
Id spv_builtin(Writer *writer, SpvBuiltIn builtin, SpvStorageClass storage, Id type);
Id spv_read_builtin(Writer *writer, Op op, const Type *type);
void spv_write_outputs(Writer *writer, const Instr *instr);

// places.c
const Home *spv_home(Writer *writer, const Variable *variable);
void spv_bind_local(Writer *writer, const Variable *local, Id value); // 0 for no value yet
Id spv_address(Writer *writer, const Instr *place);
Id spv_load(Writer *writer, const Instr *place);
void spv_store(Writer *writer, const Instr *place);

// lines.c
void spv_mark_line(Writer *writer, const Syntax *form);

// padding.c
const clsl_layout *spv_padded(Writer *writer, const clsl_layout *layout);
Id spv_padded_address(Writer *writer, const Home *home, const Instr *place, Id pointer);

// function.c, operations.c and textures.c
void spv_function(Writer *writer, const Function *function);
Id spv_select(Writer *writer, const Type *type, Id test, Id then, Id otherwise); // by a scalar
Id spv_operation(Writer *writer, const Instr *instr);
Id spv_texture_operation(Writer *writer, const Instr *instr);
Id spv_texel_pointer(Writer *writer, const Instr *atomic);

#endif
