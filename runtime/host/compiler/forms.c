// Lisp forms as the compiler's syntax trees.
#include "base/limits.h"
#include "host/compiler/bridge.h"

#include <string.h>

// An open-addressed table keyed by Lisp objects, which never move.
typedef struct Table {
    struct Association {
        cl_object key;
        const void *value;
    } * slots;
    size_t mask, count;
} Table;

static struct Association *slot_for(const Table *table, cl_object key) {
    size_t at = (size_t)(((uintptr_t)key * UINT64_C(0x9E3779B97F4A7C15)) >> 32);
    while (table->slots[at & table->mask].key && table->slots[at & table->mask].key != key)
        at++;
    return &table->slots[at & table->mask];
}

static const void *look_up(const Table *table, cl_object key) {
    return table->count ? slot_for(table, key)->value : NULL;
}

static void enter(Table *table, Arena *arena, cl_object key, const void *value) {
    if (2 * table->count >= table->mask) {
        Table larger = {.mask = table->mask ? 2 * table->mask + 1 : 31, .count = table->count};
        larger.slots = NEW_ARRAY(arena, struct Association, larger.mask + 1);
        for (size_t i = 0; table->count && i <= table->mask; i++)
            if (table->slots[i].key)
                *slot_for(&larger, table->slots[i].key) = table->slots[i];
        *table = larger;
    }
    *slot_for(table, key) = (struct Association){key, value};
    table->count++;
}

static Table known_symbols;

static Arena symbols_arena;

// Most new symbols are of the same package as the last.
static const char *package_name(cl_object package) {
    static const char *last = "";
    const char *name = host_utf8(host_package_name(package));
    return last = strcmp(name, last) == 0 ? last : arena_string(&symbols_arena, name);
}

static Symbol *new_symbol(cl_object object) {
    cl_object package = ecl_symbol_package(object);
    Symbol *symbol =
        compiler_symbol(the_compiler(), host_utf8(object), package == host_keyword_package(),
                        package == host_lisp_package());
    if (!Null(package)) {
        symbol->is_exported = host_is_exported(object, package);
        symbol->package = package_name(package);
    }
    LispSymbol *origin = symbol->origin = ecl_alloc_uncollectable(sizeof *origin);
    *origin = (LispSymbol){.symbol = object};
    enter(&known_symbols, &symbols_arena, object, symbol);
    return symbol;
}

static inline Symbol *plain_symbol_of(cl_object object) {
    Symbol *symbol = (Symbol *)look_up(&known_symbols, object);
    return symbol ? symbol : new_symbol(object);
}

Symbol *symbol_of(cl_object object) {
    return ECL_CONSP(object) ? compiler_setter(the_compiler(), symbol_of(ecl_cadr(object)))
                             : plain_symbol_of(object);
}

typedef struct Conversion {
    Arena *arena;
    Table shared; // the lists of a macro call, which its expansion may hold too
    uint32_t count;
    Text *why;
} Conversion;

static const char *printed(const Conversion *conversion, cl_object object) {
    // Lisp's printer would take longer over one ratio than the compiler over a function.
    if (ecl_t_of(object) == t_ratio && ECL_FIXNUMP(cl_numerator(object)) &&
        ECL_FIXNUMP(cl_denominator(object))) {
        Text text = {.arena = conversion->arena};
        text_format(&text, "%lld/%lld", (long long)ecl_fixnum(cl_numerator(object)),
                    (long long)ecl_fixnum(cl_denominator(object)));
        return text.bytes;
    }
    return arena_string(conversion->arena,
                        host_utf8(cl_funcall(2, host_symbol("briefly"), object)));
}

static void convert_atom(const Conversion *conversion, Syntax *node, cl_object object) {
    cl_type type = ecl_t_of(object);
    if (type == t_fixnum) {
        node->kind = SYNTAX_INTEGER;
        node->integer = ecl_fixnum(object);
    } else if (type == t_singlefloat || type == t_doublefloat || type == t_longfloat ||
               type == t_ratio) {
        node->kind = SYNTAX_FLOAT;
        node->real =
            type == t_singlefloat ? ecl_single_float(object) : (float)ecl_to_double(object);
        bool prints_itself = type == t_longfloat && __builtin_isfinite(node->real);
        node->text = prints_itself ? NULL : printed(conversion, object);
    } else if (ecl_stringp(object)) {
        node->kind = SYNTAX_STRING;
        node->text = arena_string(conversion->arena, host_utf8(object));
    } else {
        node->kind = SYNTAX_OTHER;
        node->text = printed(conversion, object);
    }
}

// Text is copied or printed each time that it appears, so it counts as several forms.
static uint32_t weight_of_atom(const Syntax *atom) {
    enum { A_TEXT = 20, BYTES_A_FORM = 16 };
    bool has_text = atom->kind != SYNTAX_INTEGER && atom->text;
    return has_text ? A_TEXT + (uint32_t)(strlen(atom->text) / BYTES_A_FORM) : 0;
}

// Of a list or a vector, stopping past the limit; -1 if the list is dotted.
static int64_t element_count(cl_object object) {
    if (!ECL_LISTP(object))
        return (int64_t)object->vector.fillp;
    int64_t count = 0;
    for (; ECL_CONSP(object) && count <= LIMIT_FORMS; object = ECL_CONS_CDR(object))
        count++;
    return ECL_LISTP(object) ? count : -1;
}

COLD static const Syntax *refuse_size(const Conversion *conversion, uint32_t depth) {
    say(conversion->why,
        depth > LIMIT_FORM_DEPTH
            ? "it is circular, or nested past the limit of %d forms inside each other."
            : "it is circular, or past the limit of %d forms.",
        depth > LIMIT_FORM_DEPTH ? LIMIT_FORM_DEPTH : LIMIT_FORMS);
    return NULL;
}

static const Syntax *convert_rare_atom(Conversion *conversion, Syntax *node, uint32_t depth) {
    convert_atom(conversion, node, node->origin);
    conversion->count += weight_of_atom(node);
    return conversion->count <= LIMIT_FORMS ? node : refuse_size(conversion, depth);
}

static const Syntax *convert_sequence(Conversion *conversion, Syntax *node, uint32_t depth);

// Most nodes are symbols and floats, which take no call.
static inline const Syntax *convert(Conversion *conversion, cl_object object, const Syntax *parent,
                                    uint32_t depth) {
    const Syntax *shared = look_up(&conversion->shared, object);
    if (shared)
        return shared;
    Syntax *node = arena_take(conversion->arena, sizeof *node);
    *node = (Syntax){.parent = parent, .origin = object};
    cl_type type = ecl_t_of(object);
    if (type == t_symbol) {
        node->kind = SYNTAX_SYMBOL;
        node->symbol = plain_symbol_of(object);
    } else if (type == t_singlefloat && __builtin_isfinite(ecl_single_float(object))) {
        node->kind = SYNTAX_FLOAT;
        node->real = ecl_single_float(object);
    } else {
        return type == t_list || type == t_vector ? convert_sequence(conversion, node, depth)
                                                  : convert_rare_atom(conversion, node, depth);
    }
    return node;
}

static const Syntax *convert_sequence(Conversion *conversion, Syntax *node, uint32_t depth) {
    cl_object object = node->origin;
    int64_t count = element_count(object);
    if (count < 0)
        return convert_rare_atom(conversion, node, depth);
    if (depth > LIMIT_FORM_DEPTH || conversion->count + count > LIMIT_FORMS)
        return refuse_size(conversion, depth);
    conversion->count += node->count = (uint32_t)count;
    bool is_vector = !ECL_LISTP(object);
    node->kind = is_vector ? SYNTAX_VECTOR : SYNTAX_LIST;
    const Syntax **items = node->items =
        arena_take(conversion->arena, node->count * sizeof(const Syntax *));
    for (cl_index i = 0; i < (cl_index)count; i++) {
        cl_object element = is_vector ? ecl_aref_unsafe(object, i) : ECL_CONS_CAR(object);
        object = is_vector ? object : ECL_CONS_CDR(object);
        if (!(items[i] = convert(conversion, element, node, depth + 1)))
            return NULL;
    }
    return node;
}

// The prelude's expansions are hidden, so a report must find the user's own atoms in them too.
static bool is_shared(const Syntax *item, bool with_atoms) {
    if (item->kind == SYNTAX_VALUE)
        return item->origin && ECL_INSTANCEP((cl_object)item->origin);
    return is_list(item) ? item->count > 0 : with_atoms && !item->is_hidden;
}

static void share_parts(Conversion *conversion, Arena *scratch, const Syntax *form,
                        bool with_atoms) {
    for (uint32_t i = 0; is_list(form) && i < form->count; i++) {
        const Syntax *item = form->items[i];
        if (item->origin && is_shared(item, with_atoms) &&
            !look_up(&conversion->shared, item->origin)) {
            enter(&conversion->shared, scratch, item->origin, item);
            share_parts(conversion, scratch, item, with_atoms);
        }
    }
}

Tree *tree_of(cl_object form, cl_object source, const ExpansionRequest *request, Text *why) {
    LispTree *held = ecl_alloc_uncollectable(sizeof *held);
    *held = (LispTree){.tree.anchor.kind = SYNTAX_ANCHOR, .form = form, .source = source};
    Arena scratch = {0};
    Conversion conversion = {.arena = &held->tree.arena, .why = why};
    if (request)
        share_parts(&conversion, &scratch, request->form, request->kind >= EXPAND_PRELUDE);
    held->tree.root = convert(&conversion, form, &held->tree.anchor, 0);
    arena_free(&scratch);
    if (held->tree.root)
        return &held->tree;
    release_tree(NULL, &held->tree);
    return NULL;
}

void release_tree(void *data, Tree *tree) {
    (void)data;
    arena_free(&tree->arena);
    ecl_free_uncollectable(tree);
}
