// What stands in for Lisp. A macro's last form is a template, in which each parameter is replaced
// by its argument, and one after &REST or &BODY by all that remain.
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>

// The compiler's own limits take too long to reach under the sanitizers.
enum { MOST_EXPANDED = 2000 };

Builtin builtin_called(const char *name) {
    static Arena arena;
    static Index index;
    if (!index.buckets)
        index = index_builtins(&arena);
    return builtin_named(&index, name, NULL);
}

static bool is_lisps(const char *name) {
    return builtins[builtin_called(name)].is_reserved || !strcmp(name, "T") ||
           !strcmp(name, "QUOTE") || !strcmp(name, "DECLARE") || !strcmp(name, "OTHERWISE");
}

Symbol *intern(TestHost *host, const char *token) {
    bool keyword = token[0] == ':';
    for (uint32_t i = 0; i < host->names.count; i++) {
        Symbol *symbol = host->names.items[i]->symbol;
        if (symbol->is_keyword == keyword && !strcmp(symbol->name, token + keyword))
            return symbol;
    }
    Name *name = NEW(&host->arena, Name);
    name->symbol = compiler_symbol(host->compiler, token + keyword, keyword, is_lisps(token));
    name->symbol->origin = name;
    name->symbol->package = keyword ? "KEYWORD" : "CLSL-USER";
    PUSH(&host->arena, host->names, name);
    return name->symbol;
}

static void convert_token(TestHost *host, Syntax *node, const char *token) {
    char *integer_end, *float_end;
    long long integer = strtoll(token, &integer_end, 10);
    float real = strtof(token, &float_end);
    if (!*integer_end) {
        node->kind = SYNTAX_INTEGER;
        node->integer = integer;
    } else if (!*float_end && strchr("-.0123456789", *token)) {
        node->kind = SYNTAX_FLOAT;
        node->real = real;
        node->text = __builtin_isfinite(real) ? NULL : token;
    } else if (*token == '"' || *token == '#') {
        node->kind = *token == '"' ? SYNTAX_STRING : SYNTAX_OTHER;
        node->text = token;
    } else {
        node->kind = SYNTAX_SYMBOL;
        node->symbol = intern(host, token);
    }
}

typedef struct Conversion {
    TestHost *host;
    Tree *tree;
    const Form *parameters; // of the macro whose `call` is being expanded, or null
    const Syntax *call;
} Conversion;

// The arguments that FORM stands for. False if it is no parameter.
static bool find_arguments(const Conversion *conversion, const Form *form, Forms *arguments) {
    uint32_t markers = 0;
    for (uint32_t i = 0; conversion->call && i < conversion->parameters->items.count; i++) {
        const char *name = conversion->parameters->items.items[i]->token;
        markers += name && name[0] == '&';
        if (name && form->token && !strcmp(name, form->token)) {
            *arguments = forms_from(conversion->call, 1 + i - markers);
            if (!markers && arguments->count)
                arguments->count = 1;
            return true;
        }
    }
    return false;
}

static const Syntax *convert_form(const Conversion *conversion, const Form *form,
                                  const Syntax *parent);

// As in Lisp, an expansion shares the lists of its call.
static const Syntax *adopt(const Conversion *conversion, const Syntax *given,
                           const Syntax *parent) {
    if (is_list(given) && given->count)
        return given;
    return convert_form(&(Conversion){.host = conversion->host, .tree = conversion->tree},
                        given->origin, parent);
}

static const Syntax *convert_form(const Conversion *conversion, const Form *form,
                                  const Syntax *parent) {
    Arena *arena = &conversion->tree->arena;
    Forms arguments;
    if (find_arguments(conversion, form, &arguments) && arguments.count)
        return adopt(conversion, arguments.items[0], parent);
    Syntax *node = NEW(arena, Syntax);
    *node = (Syntax){.parent = parent, .origin = (void *)form};
    conversion->host->expanded += conversion->call != NULL;
    if (form->token) {
        convert_token(conversion->host, node, form->token);
        return node;
    }
    LIST(const Syntax *) items = {0};
    for (uint32_t i = 0; i < form->items.count; i++) {
        if (!find_arguments(conversion, form->items.items[i], &arguments))
            PUSH(arena, items, convert_form(conversion, form->items.items[i], node));
        else
            for (uint32_t k = 0; k < arguments.count; k++)
                PUSH(arena, items, adopt(conversion, arguments.items[k], node));
    }
    node->kind = form->is_vector ? SYNTAX_VECTOR : SYNTAX_LIST;
    node->count = items.count;
    node->items = arena_copy(arena, items.items, items.count * sizeof(const Syntax *));
    return node;
}

static Tree *fill_in(Conversion conversion, const Form *form) {
    Arena arena = {0};
    Tree *tree = conversion.tree = NEW(&arena, Tree);
    *tree = (Tree){.anchor.kind = SYNTAX_ANCHOR, .arena = arena};
    tree->root = convert_form(&conversion, form, &tree->anchor);
    return tree;
}

Tree *tree_of(TestHost *host, const Form *form) {
    return fill_in((Conversion){.host = host}, form);
}

static void release(void *host, Tree *tree) {
    (void)host;
    Arena arena = tree->arena;
    arena_free(&arena);
}

static const void *meaning(void *host, const Symbol *symbol, Namespace space) {
    (void)host;
    const Name *name = symbol->origin;
    return space == NAMESPACE_MACRO ? name->macro : space == NAMESPACE_VALUE ? name->value : NULL;
}

// A list that ends in a macro's parameters and its template, or null.
static const Form *find_macro(const Symbol *symbol, Forms scopes) {
    for (uint32_t i = scopes.count; i-- > 0;) {
        const Syntax *entries = scopes.items[i]->items[1];
        for (uint32_t k = 0; is_call_of(scopes.items[i], "MACROLET") && k < entries->count; k++)
            if (head_symbol(entries->items[k]) == symbol)
                return entries->items[k]->origin;
    }
    return ((const Name *)symbol->origin)->macro;
}

static Tree *expand(void *data, const ExpansionRequest *request, Text *why) {
    TestHost *host = data;
    const Syntax *form = request->form;
    const Form *macro = is_symbol(form) ? NULL : find_macro(head_symbol(form), request->scopes);
    host->expanded += 10;
    if (host->expanded > MOST_EXPANDED ||
        (!is_symbol(form) && (!macro || macro->items.count < 3))) {
        text_add(why, "it has no template, or there have been too many expansions.");
        return NULL;
    }
    if (is_symbol(form))
        return tree_of(host, ((const Name *)form->symbol->origin)->value);
    Form *const *end = macro->items.items + macro->items.count;
    return fill_in((Conversion){.host = host, .parameters = end[-2], .call = form}, end[-1]);
}

void open_host(TestHost *host) {
    *host = (TestHost){0};
    host->compiler = compiler_create((Host){
        .data = host, .meaning = meaning, .expand = expand, .release = release, .verifies = true});
}

void close_host(TestHost *host) {
    compiler_destroy(host->compiler);
    arena_free(&host->arena);
}
