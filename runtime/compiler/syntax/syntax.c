#include "syntax/syntax.h"

#include <inttypes.h>
#include <string.h>

bool is_named(const Syntax *form, const char *name) {
    return is_symbol(form) && strcmp(form->symbol->name, name) == 0;
}

bool is_call_of(const Syntax *form, const char *name) {
    return head_symbol(form) && is_named(form->items[0], name);
}

bool is_loop_form(const Syntax *form) {
    return is_call_of(form, "DOTIMES") || is_call_of(form, "DO") || is_call_of(form, "DO*") ||
           is_call_of(form, "LOOP");
}

bool syntax_equal(const Syntax *a, const Syntax *b) {
    if (a->kind != b->kind)
        return false;
    switch (a->kind) {
    case SYNTAX_LIST:
    case SYNTAX_VECTOR:
        for (uint32_t i = 0; a->count == b->count && i < a->count; i++)
            if (!syntax_equal(a->items[i], b->items[i]))
                return false;
        return a->count == b->count;
    case SYNTAX_SYMBOL: return a->symbol == b->symbol;
    case SYNTAX_INTEGER: return a->integer == b->integer;
    case SYNTAX_FLOAT: return a->count == b->count; // the same bits: 0.0 is not -0.0
    default: return false;
    }
}

const Syntax *syntax_written(const Syntax *form) {
    for (const Syntax *above = form; above->parent; above = above->parent)
        if (above->kind == SYNTAX_ANCHOR)
            form = above->parent;
    return form;
}

const Tree *syntax_definition(const Syntax *form) {
    while (form->parent)
        form = form->parent;
    return (const Tree *)form;
}

static void print_until(Text *out, const Syntax *form, size_t end);

// A vast name, string or number is cut short, between two characters.
static void print_atom(Text *out, const char *before, const char *text, const char *after) {
    enum { LONGEST_ATOM = 300 };
    size_t length = 0;
    while (text[length] && (length < LONGEST_ATOM || (text[length] & 0xC0) == 0x80))
        length++;
    text_format(out, "%s%.*s%s%s", before, (int)length, text, text[length] ? "..." : "", after);
}

static void print_elements(Text *out, const Syntax *form, size_t end) {
    text_add(out, is_list(form) ? "(" : "#(");
    for (uint32_t i = 0; i < form->count; i++) {
        text_add(out, i ? " " : "");
        if (out->length >= end && (i > 0 || !is_symbol(form->items[0]))) {
            text_add(out, "...");
            break;
        }
        print_until(out, form->items[i], end);
    }
    text_add(out, ")");
}

static void print_until(Text *out, const Syntax *form, size_t end) {
    switch (form->kind) {
    case SYNTAX_LIST:
    case SYNTAX_VECTOR:
        if (is_nil(form)) {
            text_add(out, "NIL");
        } else if (form->count == 2 && out->length < end &&
                   (is_call_of(form, "QUOTE") || is_call_of(form, "FUNCTION"))) {
            text_add(out, is_call_of(form, "QUOTE") ? "'" : "#'");
            print_until(out, form->items[1], end);
        } else {
            print_elements(out, form, end);
        }
        break;
    case SYNTAX_SYMBOL:
        print_atom(out, is_keyword(form) ? ":" : "", form->symbol->name,
                   *form->symbol->name ? "" : "||");
        break;
    case SYNTAX_INTEGER: text_format(out, "%" PRId64, form->integer); break;
    case SYNTAX_FLOAT:
        if (form->text)
            print_atom(out, "", form->text, "");
        else
            text_float(out, form->real);
        break;
    case SYNTAX_STRING: print_atom(out, "\"", form->text, "\""); break;
    case SYNTAX_OTHER: print_atom(out, "", form->text, ""); break;
    case SYNTAX_VALUE: text_format(out, "<%s>", form->value->type->name); break;
    case SYNTAX_ANCHOR: break;
    }
}

void print_syntax(Text *out, const Syntax *form, size_t width) {
    print_until(out, form, out->length + width);
}
