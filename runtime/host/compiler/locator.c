// Tells the compiler where forms were written, for SPIR-V that is to hold its source.
#include "host/compiler/bridge.h"

typedef struct KnownFile {
    cl_object document; // its definitions keep it alive
    const SourceFile *file;
} KnownFile;

typedef struct LispLocator {
    Locator locator;
    Arena *arena;
    LIST(KnownFile) files;
} LispLocator;

static const SourceFile *file_of(LispLocator *l, cl_object document) {
    for (uint32_t i = 0; i < l->files.count; i++)
        if (l->files.items[i].document == document)
            return l->files.items[i].file;
    SourceFile *file = NEW(l->arena, SourceFile);
    file->name =
        arena_string(l->arena, host_utf8(cl_funcall(2, host_symbol("document-name"), document)));
    file->text =
        arena_string(l->arena, host_utf8(cl_funcall(2, host_symbol("document-text"), document)));
    PUSH(l->arena, l->files, (KnownFile){document, file});
    return file;
}

static SourcePlace locate(Locator *locator, const Syntax *form) {
    cl_object found = cl_funcall(2, host_symbol("debug-place"), place_data(syntax_written(form)));
    if (Null(found))
        return (SourcePlace){0};
    return (SourcePlace){file_of((LispLocator *)locator, ecl_car(found)),
                         (uint32_t)ecl_fixnum(ecl_cadr(found)),
                         (uint32_t)ecl_fixnum(ecl_caddr(found))};
}

Locator *new_locator(Arena *arena) {
    LispLocator *made = NEW(arena, LispLocator);
    *made = (LispLocator){{locate}, .arena = arena};
    return &made->locator;
}
