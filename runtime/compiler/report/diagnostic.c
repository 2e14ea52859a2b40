#include "report/diagnostic.h"

#include "base/article.h"
#include "syntax/syntax.h"

#include <string.h>

enum { REPORT_WIDTH = 79, QUOTED_WIDTH = 70, LOOP_HEAD_WIDTH = 26, LAST_LINE_WIDTH = 300 };

static void say_head(Text *out, const Syntax *form) {
    form = syntax_shown(form);
    if (!is_list(form) || form->count <= 2) {
        print_syntax(out, form, QUOTED_WIDTH);
        return;
    }
    if (is_call_of(form, "LOOP") && is_symbol(form->items[1])) {
        print_syntax(out, form, LOOP_HEAD_WIDTH);
        return;
    }
    text_add(out, "(");
    print_syntax(out, form->items[0], QUOTED_WIDTH);
    text_add(out, " ");
    print_syntax(out, form->items[1], QUOTED_WIDTH);
    text_add(out, " ...)");
}

static void say_type_with_article(Text *out, const Type *type) {
    say(out, "%s %s", type->kind == TYPE_KEYWORD ? "the keyword" : article_for(type->name),
        type->name);
}

void say_list(Text *out, const char *format, va_list arguments) {
    for (const char *directive; (directive = strchr(format, '%')); format = directive + 2) {
        text_bytes(out, format, (size_t)(directive - format));
        switch (directive[1]) {
        case 's': text_add(out, va_arg(arguments, const char *)); break;
        case 'd': text_format(out, "%d", va_arg(arguments, int)); break;
        case 'u': text_format(out, "%u", va_arg(arguments, unsigned)); break;
        case 'F':
            print_syntax(out, syntax_shown(va_arg(arguments, const Syntax *)), QUOTED_WIDTH);
            break;
        case 'H': say_head(out, va_arg(arguments, const Syntax *)); break;
        case 'T': text_add(out, va_arg(arguments, const Type *)->name); break;
        case 'A': say_type_with_article(out, va_arg(arguments, const Type *)); break;
        default: text_add(out, "%");
        }
    }
    text_add(out, format);
}

void say(Text *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_list(out, format, arguments);
    va_end(arguments);
}

Diagnostic *diagnose(Diagnostics *diagnostics, Severity severity, const Syntax *form,
                     const char *format, ...) {
    Text message = {.arena = &diagnostics->arena};
    va_list arguments;
    va_start(arguments, format);
    say_list(&message, format, arguments);
    va_end(arguments);

    Diagnostic *diagnostic = NEW(&diagnostics->arena, Diagnostic);
    diagnostic->severity = severity;
    diagnostic->message = text_string(&message);
    if (form) {
        diagnostic->form = syntax_written(form);
        diagnostic->definition = syntax_definition(form)->anchor.symbol;
    }
    PUSH(&diagnostics->arena, diagnostics->list, diagnostic);
    return diagnostic;
}

static size_t columns_of(const char *text, size_t length) {
    size_t columns = 0;
    for (size_t i = 0; i < length; i++)
        columns += (text[i] & 0xC0) != 0x80;
    return columns;
}

// The length of the word at TEXT. A form is one word if it is short enough to keep on one line.
static size_t word_length(const char *text) {
    size_t plain = strcspn(text, " \n");
    int depth = 0;
    for (size_t i = 0; text[i] && text[i] != '\n' && i < REPORT_WIDTH * 2 / 3; i++) {
        depth += (text[i] == '(') - (text[i] == ')');
        if (depth <= 0)
            return i + strcspn(text + i, " \n");
    }
    return plain;
}

// Writes one line of TEXT as several, and gives the rest of TEXT.
static const char *fill_line(Text *out, const char *text) {
    for (size_t column = 0; *text && *text != '\n'; text += strspn(text, " ")) {
        size_t length = word_length(text), columns = columns_of(text, length);
        if (column) {
            bool fits = column + 1 + columns <= REPORT_WIDTH;
            text_add(out, fits ? " " : "\n");
            column = fits ? column + 1 : 0;
        }
        text_bytes(out, text, length);
        column += columns;
        text += length;
    }
    return text;
}

static void fill(Text *out, const char *text) {
    while (*text) {
        size_t verbatim = *text == ' ' ? strcspn(text, "\n") : 0;
        text_bytes(out, text, verbatim);
        text = fill_line(out, text + verbatim);
        if (*text)
            text_bytes(out, text++, 1);
    }
}

static void add_paragraph(Text *out, const char *text) {
    if (!text)
        return;
    text_add(out, "\n");
    fill(out, text);
}

void write_report_opening(Text *out, const Diagnostic *diagnostic) {
    Text whole = {.arena = out->arena};
    if (diagnostic->definition)
        say(&whole, "In %s: ", diagnostic->definition->name);
    text_add(&whole, diagnostic->message);
    fill(out, text_string(&whole));
}

static void write_rest(Text *out, const Diagnostic *diagnostic, const char *advice) {
    add_paragraph(out, diagnostic->remedy);
    add_paragraph(out, advice);
    add_paragraph(out, diagnostic->closing);
    if (diagnostic->form) {
        text_add(out, "\n  in: ");
        print_syntax(out, diagnostic->form, LAST_LINE_WIDTH);
    }
}

void write_report_ending(Text *out, const Diagnostic *diagnostic) {
    write_rest(out, diagnostic, NULL);
}

void write_report(Text *out, const Diagnostic *diagnostic) {
    write_report_opening(out, diagnostic);
    write_rest(out, diagnostic, diagnostic->advice);
}

void note_reached_from(Diagnostics *diagnostics, const Syntax *form) {
    enum { MOST_NOTES = 4 };
    Diagnostic *error = diagnostics->list.items[diagnostics->list.count - 1];
    const Symbol *user = syntax_definition(form)->anchor.symbol;
    if (!user || user == error->definition || error->related.count >= MOST_NOTES)
        return;
    Text note = {.arena = &diagnostics->arena}, message = note;
    say(&note, "Reached from %F in %s.", syntax_written(form), user->name);
    say(&message, "%s\n%s", error->message, note.bytes);
    error->message = message.bytes;
    PUSH(&diagnostics->arena, error->related, (Related){syntax_written(form), note.bytes});
}
