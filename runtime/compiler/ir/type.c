#include "ir/type.h"

#include "base/text.h"

#include <string.h>

enum { FIRST_MATRIX = 16, FIRST_RESOURCE = 25, FUNCTION = 72, ANY = 73 };

#define MATRIX_ID(columns, rows) (FIRST_MATRIX + 3 * ((columns)-2) + (rows)-2)
#define ROW(index, ...) [index] = {.id = (index), __VA_ARGS__}
#define VECTOR(of, n, spelling)                                                                    \
    ROW(VECTOR_ID(of, n), .kind = (n) == 1 ? TYPE_SCALAR : TYPE_VECTOR, .scalar = (of),            \
        .count = (n), .scalars = (n), .floats = (of) == CLSL_FLOAT ? (n) : 0,                      \
        .element = &fixed_types[VECTOR_ID(of, 1)], .name = (spelling))
#define FAMILY(of, one, prefix)                                                                    \
    VECTOR(of, 1, one), VECTOR(of, 2, prefix "2"), VECTOR(of, 3, prefix "3"),                      \
        VECTOR(of, 4, prefix "4")
#define MATRIX(columns, rows, spelling)                                                            \
    ROW(MATRIX_ID(columns, rows), .kind = TYPE_MATRIX, .scalar = CLSL_FLOAT, .count = (columns),   \
        .scalars = (columns) * (rows), .floats = (columns) * (rows),                               \
        .element = &fixed_types[VECTOR_ID(CLSL_FLOAT, rows)], .name = (spelling))
#define RESOURCE(index, of, form, spelling, ...)                                                   \
    ROW(FIRST_RESOURCE + (index), .kind = (of), .shape = CLSL_TEXTURE_##form, .name = (spelling),  \
        __VA_ARGS__)
#define TEXTURES(index, of, form, prefix, suffix)                                                  \
    RESOURCE(2 * (index), TYPE_TEXTURE, form, prefix "SAMPLER" suffix, .scalar = (of)),            \
        RESOURCE(2 * (index) + 1, TYPE_TEXTURE, form, prefix "TEXTURE" suffix, .scalar = (of),     \
                 .is_separate = true)
#define TEXTURE_FAMILY(first, of, prefix)                                                          \
    TEXTURES(first, of, 2D, prefix, "2D"),                                                         \
        TEXTURES((first) + 1, of, 2D_ARRAY, prefix, "2D-ARRAY"),                                   \
        TEXTURES((first) + 2, of, 3D, prefix, "3D"),                                               \
        TEXTURES((first) + 3, of, CUBE, prefix, "-CUBE"),                                          \
        TEXTURES((first) + 4, of, CUBE_ARRAY, prefix, "-CUBE-ARRAY"),                              \
        TEXTURES((first) + 5, of, 2D_MULTISAMPLED, prefix, "2D-MS")

const Type fixed_types[TYPE_FIXED_COUNT] = {
    FAMILY(CLSL_BOOL, ":BOOL", ":BVEC"),
    FAMILY(CLSL_INT, ":INT", ":IVEC"),
    FAMILY(CLSL_UINT, ":UINT", ":UVEC"),
    FAMILY(CLSL_FLOAT, ":FLOAT", ":VEC"),
    MATRIX(2, 2, ":MAT2"),
    MATRIX(2, 3, ":MAT2X3"),
    MATRIX(2, 4, ":MAT2X4"),
    MATRIX(3, 2, ":MAT3X2"),
    MATRIX(3, 3, ":MAT3"),
    MATRIX(3, 4, ":MAT3X4"),
    MATRIX(4, 2, ":MAT4X2"),
    MATRIX(4, 3, ":MAT4X3"),
    MATRIX(4, 4, ":MAT4"),
    TEXTURE_FAMILY(0, CLSL_FLOAT, ":"),
    TEXTURE_FAMILY(6, CLSL_INT, ":I"),
    TEXTURE_FAMILY(12, CLSL_UINT, ":U"),
    TEXTURES(18, CLSL_FLOAT, 2D_SHADOW, ":", "2D-SHADOW"),
    TEXTURES(19, CLSL_FLOAT, 2D_ARRAY_SHADOW, ":", "2D-ARRAY-SHADOW"),
    TEXTURES(20, CLSL_FLOAT, CUBE_SHADOW, ":", "-CUBE-SHADOW"),
    RESOURCE(42, TYPE_IMAGE, 2D, ":IMAGE2D", ),
    RESOURCE(43, TYPE_IMAGE, 2D_ARRAY, ":IMAGE2D-ARRAY", ),
    RESOURCE(44, TYPE_IMAGE, 3D, ":IMAGE3D", ),
    RESOURCE(45, TYPE_SAMPLER, 2D, ":SAMPLER", ),
    RESOURCE(46, TYPE_SAMPLER, 2D_SHADOW, ":SAMPLER-SHADOW", ),
    ROW(FUNCTION, .kind = TYPE_FUNCTION, .name = "function"),
    ROW(ANY, .kind = TYPE_ANY, .name = "zero"),
};

const Type *type_fixed(uint32_t id) {
    return &fixed_types[id];
}

const Type *type_matrix(uint32_t columns, uint32_t rows) {
    return &fixed_types[MATRIX_ID(columns, rows)];
}

const Type *type_function(void) {
    return &fixed_types[FUNCTION];
}

const Type *type_any(void) {
    return &fixed_types[ANY];
}

const Type *type_of_binding(const clsl_binding *binding) {
    TypeKind kind = binding->kind == CLSL_BINDING_IMAGE     ? TYPE_IMAGE
                    : binding->kind == CLSL_BINDING_SAMPLER ? TYPE_SAMPLER
                                                            : TYPE_TEXTURE;
    bool is_separate = binding->kind == CLSL_BINDING_SEPARATE_TEXTURE;
    for (const Type *type = &fixed_types[FIRST_RESOURCE]; type < &fixed_types[FUNCTION]; type++)
        if (type->kind == kind && type->shape == binding->shape &&
            (kind != TYPE_TEXTURE ||
             (type->scalar == binding->scalar && type->is_separate == is_separate)))
            return type;
    return NULL;
}

const Type *type_named(const char *name) {
    static const char *const squares[] = {"MAT2X2", "MAT3X3", "MAT4X4"};
    for (uint32_t id = 0; id < FUNCTION; id++)
        if (*name == fixed_types[id].name[1] && strcmp(name, fixed_types[id].name + 1) == 0)
            return &fixed_types[id];
    for (uint32_t i = 0; i < COUNT_OF(squares); i++)
        if (strcmp(name, squares[i]) == 0)
            return type_matrix(i + 2, i + 2);
    return NULL;
}

static bool same_type(const Type *a, const Type *b) {
    if (a->kind != b->kind || a->count != b->count || a->element != b->element ||
        a->is_tuple != b->is_tuple || a->member_count != b->member_count)
        return false;
    if (a->kind == TYPE_ARRAY || type_is_opaque(a))
        return true;
    for (uint32_t i = 0; i < a->member_count; i++)
        if (strcmp(a->members[i], b->members[i]) != 0)
            return false;
    for (uint32_t i = 0; a->kind == TYPE_STRUCT && i < a->count; i++)
        if (a->fields[i].type != b->fields[i].type ||
            strcmp(a->fields[i].name, b->fields[i].name) != 0)
            return false;
    return strcmp(a->name, b->name) == 0;
}

// Copies what WANTED points to, and frees SCRATCH, where some of that may lie.
static const Type *intern(TypeTable *table, const Type *wanted, Arena *scratch) {
    const Type *found = NULL;
    uint32_t hash = hash_string(wanted->name);
    for (uint32_t i = index_first(&table->by_name, hash); i != INDEX_END && !found;
         i = index_next(&table->by_name, i))
        if (same_type(table->made.items[i], wanted))
            found = table->made.items[i];
    if (!found) {
        Type *type = arena_copy(&table->arena, wanted, sizeof *wanted);
        type->id = type_count(table);
        type->name = arena_string(&table->arena, wanted->name);
        Field *fields = NEW_ARRAY(&table->arena, Field, wanted->fields ? wanted->count : 0);
        for (uint32_t i = 0; wanted->fields && i < wanted->count; i++)
            fields[i] = (Field){arena_string(&table->arena, wanted->fields[i].name),
                                wanted->fields[i].type};
        type->fields = fields;
        const char **members = NEW_ARRAY(&table->arena, const char *, wanted->member_count);
        for (uint32_t i = 0; i < wanted->member_count; i++)
            members[i] = arena_string(&table->arena, wanted->members[i]);
        type->members = members;
        PUSH(&table->arena, table->made, found = type);
        index_add(&table->by_name, &table->arena, hash);
    }
    arena_free(scratch);
    return found;
}

static uint32_t saturated(uint64_t count) {
    return count > UINT32_MAX ? UINT32_MAX : (uint32_t)count;
}

const Type *type_array(TypeTable *table, const Type *element, uint32_t count) {
    Arena scratch = {0};
    Text name = {.arena = &scratch};
    text_format(&name, "(:ARRAY %s", element->name);
    if (count)
        text_format(&name, " %u", count);
    text_add(&name, ")");
    Type array = {.kind = TYPE_ARRAY,
                  .count = count,
                  .scalars = saturated((uint64_t)element->scalars * (count ? count : 1)),
                  .floats = saturated((uint64_t)element->floats * (count ? count : 1)),
                  .depth = element->depth + 1,
                  .all_fields = element->all_fields,
                  .unsized = count == 0,
                  .element = element,
                  .name = name.bytes};
    if (type_is_opaque(element)) {
        array = *element;
        array.count = count;
        array.element = element;
        array.name = name.bytes;
    }
    return intern(table, &array, &scratch);
}

static Type record_of(const char *name, const Field *fields, uint32_t count) {
    Type record = {.kind = TYPE_STRUCT, .count = count, .fields = fields, .name = name};
    for (uint32_t i = 0; i < count; i++) {
        const Type *field = fields[i].type;
        record.scalars = saturated((uint64_t)record.scalars + field->scalars);
        record.floats = saturated((uint64_t)record.floats + field->floats);
        record.depth = field->depth >= record.depth ? field->depth + 1 : record.depth;
        record.all_fields = saturated((uint64_t)record.all_fields + 1 + field->all_fields);
        record.unsized |= field->unsized;
    }
    return record;
}

const Type *type_struct(TypeTable *table, const char *name, const Field *fields, uint32_t count) {
    Type record = record_of(name, fields, count);
    return intern(table, &record, &(Arena){0});
}

const Type *type_tuple(TypeTable *table, const Type *const *types, uint32_t count) {
    Arena scratch = {0};
    Field *fields = NEW_ARRAY(&scratch, Field, count);
    for (uint32_t i = 0; i < count; i++) {
        Text name = {.arena = &scratch};
        text_format(&name, "V%u", i);
        fields[i] = (Field){name.bytes, types[i]};
    }
    Type record = record_of("VALUES", fields, count);
    record.is_tuple = true;
    return intern(table, &record, &scratch);
}

const Type *type_enum(TypeTable *table, const char *name, const char *const *members,
                      uint32_t count) {
    Type wanted = *type_scalar(CLSL_INT);
    wanted.name = name;
    wanted.members = members;
    wanted.member_count = count;
    return intern(table, &wanted, &(Arena){0});
}

int32_t member_position(const Type *type, const char *name) {
    for (uint32_t i = 0; i < type->member_count; i++)
        if (strcmp(type->members[i], name) == 0)
            return (int32_t)i;
    return -1;
}

const Type *type_keyword(TypeTable *table, const char *name) {
    Arena scratch = {0};
    Text spelling = {.arena = &scratch};
    text_add(&spelling, ":");
    text_add(&spelling, name);
    return intern(table, &(Type){.kind = TYPE_KEYWORD, .name = spelling.bytes}, &scratch);
}
