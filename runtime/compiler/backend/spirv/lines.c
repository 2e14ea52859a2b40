// For debuggers: the text of each source file, and before each instruction its place there.
#include "backend/spirv/writer.h"

static Id declare_file(Writer *writer, const SourceFile *file) {
    Words *sources = &writer->module.sources;
    Id id = spv_new_id(&writer->module);
    uint32_t start = sources->count;
    EMIT(sources, SpvOpString, id);
    spv_add_text(sources, start, file->name);
    start = sources->count;
    EMIT(sources, SpvOpSource, SpvSourceLanguageUnknown, 0, id);
    for (const char *rest = spv_add_text(sources, start, file->text); *rest;) {
        start = sources->count;
        spv_begin(sources, SpvOpSourceContinued, 0);
        rest = spv_add_text(sources, start, rest);
    }
    PUSH(&writer->scratch, writer->files, (DeclaredFile){file, id});
    return id;
}

static Id file_id(Writer *writer, const SourceFile *file) {
    for (uint32_t i = 0; i < writer->files.count; i++)
        if (writer->files.items[i].file == file)
            return writer->files.items[i].id;
    return declare_file(writer, file);
}

void spv_mark_line(Writer *writer, const Syntax *form) {
    Locator *locator = writer->profile->locator;
    if (!form || form == writer->marked || writer->function->is_helper)
        return;
    writer->marked = form;
    SourcePlace place = locator->locate(locator, form);
    if (place.file)
        EMIT(&writer->body, SpvOpLine, file_id(writer, place.file), place.line, place.column);
    else
        spv_begin(&writer->body, SpvOpNoLine, 0);
}
