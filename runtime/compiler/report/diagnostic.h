// What the compiler has to say about a definition.
#ifndef CLSL_REPORT_DIAGNOSTIC_H
#define CLSL_REPORT_DIAGNOSTIC_H

#include "ir/ir.h"

#include <stdarg.h>

// Of a function that only a fault leads to. What prepares its calls is kept out of the usual path,
// which an edit runs from cold caches.
#define COLD __attribute__((cold))

typedef struct Symbol Symbol;

// Another place that has a part in a diagnostic.
typedef struct Related {
    const Syntax *form;
    const char *text;
} Related;

typedef struct Diagnostic {
    Severity severity;
    const Symbol *definition; // in which `form` was written; null if there is no form
    const Syntax *form;       // at fault, as the user wrote it; may be null
    const char *message;      // sentences, unwrapped; a line that starts with a space is code
    const char *reason;       // of a finding: why control flow may not be uniform
    const char *remedy;       // of a derivative's finding: follows the message, or the repair
    const char *advice;       // of a finding: comes next, unless a repair is shown
    const char *closing;      // of a finding: follows the advice
    const struct Finding *finding;
    const Symbol *undefined; // the name that has no definition, if that is the fault
    LIST(Related) related;
    const char *file; // with `line`, for a fault in existing GLSL
    uint32_t line;
} Diagnostic;

typedef struct Diagnostics {
    Arena arena;
    LIST(Diagnostic *) list;
} Diagnostics;

// As printf with only %s, %d and %u, and also: %F a form, cut short if it is long; %H a form's
// first two elements; %T a type; %A a type after "a" or "an".
void say(Text *out, const char *format, ...);
void say_list(Text *out, const char *format, va_list arguments);

// Adds a diagnostic about FORM, or about the macro call that made it. FORMAT is as for say.
COLD Diagnostic *diagnose(Diagnostics *diagnostics, Severity severity, const Syntax *form,
                          const char *format, ...);

// Adds to the last diagnostic that it was met by way of FORM.
void note_reached_from(Diagnostics *diagnostics, const Syntax *form);

// The whole report, wrapped for a terminal: "In NAME: ", the message, and "  in: FORM".
void write_report(Text *out, const Diagnostic *diagnostic);

// The same, but in two pieces for a repair to stand between, and without the advice.
void write_report_opening(Text *out, const Diagnostic *diagnostic);
void write_report_ending(Text *out, const Diagnostic *diagnostic);

#endif
