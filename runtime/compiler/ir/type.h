// Types. Each exists once, so two are the same exactly when their pointers are.
#ifndef CLSL_IR_TYPE_H
#define CLSL_IR_TYPE_H

#include "base/index.h"
#include "ir/tables.h"

typedef enum TypeKind {
    TYPE_SCALAR,
    TYPE_VECTOR,
    TYPE_MATRIX,
    TYPE_ARRAY,
    TYPE_STRUCT,
    // An array of one of these three is no data, and has its element's kind and description.
    TYPE_TEXTURE,
    TYPE_IMAGE,
    TYPE_SAMPLER,
    // The rest exist only while a function is being checked.
    TYPE_FUNCTION,
    TYPE_KEYWORD,
    TYPE_ANY // of (discard), and of a form that never returns
} TypeKind;

typedef struct Type Type;

typedef struct Field {
    const char *name;
    const Type *type;
} Field;

struct Type {
    TypeKind kind;
    clsl_scalar scalar;       // of a scalar, vector or matrix, or of a texture's texels
    clsl_texture_shape shape; // of a texture or image; a sampler that compares has a shadow's
    uint32_t id;              // dense, for side tables
    uint32_t count;           // 1 for a scalar; else components, columns, elements or fields
    uint32_t scalars;    // in all; an array of any length, whose count is 0, counts one element
    uint32_t floats;     // among those
    uint32_t depth;      // of arrays and structs
    uint32_t all_fields; // those of its fields too, but only of one element of an array
    bool unsized;        // is, or ends in, an array of any length
    bool is_tuple;       // a struct that carries the several values of a function
    bool is_separate;    // a texture without a sampler of its own
    const Type *element; // of a vector, matrix or array
    const Field *fields;
    const char *const *members; // of an enum, which is a scalar that is stored as an :int
    uint32_t member_count;
    const char *name; // as a shader writes it
};

const Type *type_matrix(uint32_t columns, uint32_t rows);
const Type *type_function(void);
const Type *type_any(void);

// The type that a keyword of this name stands for, or null.
const Type *type_named(const char *name);

// The type of one element of a binding of textures, images or samplers. Null if there is none.
const Type *type_of_binding(const clsl_binding *binding);

// The fixed types have the ids below TYPE_FIXED_COUNT.
enum { TYPE_FIXED_COUNT = 74 };
const Type *type_fixed(uint32_t id);

extern const Type fixed_types[TYPE_FIXED_COUNT];
#define VECTOR_ID(of, n) (4 * (of) + (n)-1)

// A scalar when COUNT is 1.
static inline const Type *type_vector(clsl_scalar scalar, uint32_t count) {
    return &fixed_types[VECTOR_ID(scalar, count)];
}

static inline const Type *type_scalar(clsl_scalar scalar) {
    return type_vector(scalar, 1);
}

static inline bool type_is_scalar_or_vector(const Type *type) {
    return type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR;
}

// A scalar, a vector or a matrix.
static inline bool type_is_basic(const Type *type) {
    return type_is_scalar_or_vector(type) || type->kind == TYPE_MATRIX;
}

static inline bool type_is_aggregate(const Type *type) {
    return type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT;
}

static inline bool type_is_data(const Type *type) {
    return type_is_basic(type) || type_is_aggregate(type);
}

// A texture, an image or a sampler, or an array of them.
static inline bool type_is_opaque(const Type *type) {
    return type->kind == TYPE_TEXTURE || type->kind == TYPE_IMAGE || type->kind == TYPE_SAMPLER;
}

static inline bool is_opaque_array(const Type *type) {
    return type_is_opaque(type) && type->element;
}

// Whether a variable can hold one.
static inline bool is_holdable(const Type *type) {
    return type_is_data(type) && !type->unsized;
}

static inline bool is_enum(const Type *type) {
    return type->member_count > 0;
}

// TYPE may be null.
static inline bool holds_floats(const Type *type) {
    return type && type->floats;
}

static inline bool is_integer(const Type *type) {
    return type_is_scalar_or_vector(type) && scalar_table[type->scalar].is_integer &&
           !is_enum(type);
}

// The value of the member that has a keyword's name, or -1.
int32_t member_position(const Type *type, const char *name);

// A scalar or vector of the same size.
static inline const Type *with_scalar(const Type *type, clsl_scalar scalar) {
    return type_vector(scalar, type->count);
}

// The one that both become where they meet.
static inline clsl_scalar common_scalar(clsl_scalar a, clsl_scalar b) {
    return scalar_table[a].rank > scalar_table[b].rank ? a : b;
}

// What an array holds, however many dimensions it has; any other type itself.
static inline const Type *innermost(const Type *type) {
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    return type;
}

// The type of a composite's part. Only a struct's depends on INDEX.
static inline const Type *type_part(const Type *type, uint32_t index) {
    return type->kind == TYPE_STRUCT ? type->fields[index].type : type->element;
}

// The types that programs make. All zeros is an empty table.
typedef struct TypeTable {
    Arena arena;
    LIST(const Type *) made;
    Index by_name;
} TypeTable;

const Type *type_array(TypeTable *table, const Type *element, uint32_t count);
const Type *type_struct(TypeTable *table, const char *name, const Field *fields, uint32_t count);
const Type *type_tuple(TypeTable *table, const Type *const *types, uint32_t count);
const Type *type_enum(TypeTable *table, const char *name, const char *const *members,
                      uint32_t count);
const Type *type_keyword(TypeTable *table, const char *name);

// Every type's id is below this.
static inline uint32_t type_count(const TypeTable *table) {
    return TYPE_FIXED_COUNT + table->made.count;
}

#endif
