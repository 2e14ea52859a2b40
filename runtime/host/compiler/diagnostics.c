// Diagnostics as Lisp data, from which lisp/compile/conditions.lisp makes conditions.
#include "analysis/uniformity/uniformity.h"
#include "host/compiler/bridge.h"

// (form definition source . path), where PATH leads from the definition down to the form.
cl_object place_data(const Syntax *form) {
    if (!form)
        return ECL_NIL;
    cl_object path = ECL_NIL;
    for (const Syntax *at = form; at->parent->kind != SYNTAX_ANCHOR; at = at->parent) {
        uint32_t index = 0;
        while (at->parent->items[index] != at)
            index++;
        path = ecl_cons(ecl_make_fixnum(index), path);
    }
    const LispTree *definition = (const LispTree *)syntax_definition(form);
    return cl_listX(4, (cl_object)form->origin, definition->form, definition->source, path);
}

cl_object string_or_nil(const char *text) {
    return text ? host_string(text) : ECL_NIL;
}

static cl_object report_data(void (*write)(Text *, const Diagnostic *),
                             const Diagnostic *diagnostic) {
    Arena scratch = {0};
    Text report = {.arena = &scratch};
    write(&report, diagnostic);
    cl_object text = host_string(text_string(&report));
    arena_free(&scratch);
    return text;
}

// (shader opening ending): the parts of the report that stand round its advice.
static cl_object finding_data(const Diagnostic *diagnostic) {
    return cl_list(3, lisp_symbol(syntax_definition(diagnostic->finding->shader)->anchor.symbol),
                   report_data(write_report_opening, diagnostic),
                   report_data(write_report_ending, diagnostic));
}

static cl_object diagnostic_data(const Diagnostic *diagnostic) {
    cl_object related = ECL_NIL;
    for (uint32_t i = diagnostic->related.count; i-- > 0;) {
        const Related *other = &diagnostic->related.items[i];
        related = ecl_cons(ecl_cons(place_data(other->form), host_string(other->text)), related);
    }
    return cl_list(10, host_keyword(severity_name(diagnostic->severity)),
                   diagnostic->finding ? finding_data(diagnostic) : ECL_NIL,
                   lisp_symbol(diagnostic->definition), place_data(diagnostic->form),
                   report_data(write_report, diagnostic),
                   host_string(diagnostic->reason ? diagnostic->reason : diagnostic->message),
                   related, string_or_nil(diagnostic->file), ecl_make_fixnum(diagnostic->line),
                   lisp_symbol(diagnostic->undefined));
}

cl_object diagnostics_data(const Diagnostics *diagnostics) {
    cl_object all = ECL_NIL;
    for (uint32_t i = diagnostics->list.count; i-- > 0;)
        all = ecl_cons(diagnostic_data(diagnostics->list.items[i]), all);
    return all;
}
