#include "backend/printer/lines.h"

#include <stdbool.h>
#include <string.h>

enum { WIDTH = 100, INDENT = 4, DEEPEST_INDENT = 60, BRACKETS = 64, NO_BREAK = 1 << 20 };

static size_t margin(const Lines *lines) {
    size_t columns = (size_t)lines->depth * INDENT;
    return columns < DEEPEST_INDENT ? columns : DEEPEST_INDENT;
}

static size_t add_spaces(Text *text, size_t count) {
    for (size_t i = 0; i < count; i++)
        text_bytes(text, " ", 1);
    return count;
}

static int nesting_change(char c) {
    return (c == '(' || c == '[') - (c == ')' || c == ']');
}

// How firmly the text holds together at AT, which is NESTING brackets deep.
static int cohesion(const char *at, int nesting) {
    static const char *const loosest_first[] = {";",   ",",   " ?",  " :", " ||", " &&", " ==",
                                                " !=", " <=", " >=", " <", " >",  " |",  " ^",
                                                " &",  " +",  " -",  " *", " /"};
    static const int ranks[COUNT_OF(loosest_first)] = {0, 0, 1, 1, 2, 2, 3, 3, 3, 3,
                                                       3, 3, 4, 4, 4, 5, 5, 6, 6};
    bool is_in_template =
        *at == ' ' && at[-1] == ',' && at[1 + strspn(at + 1, "0123456789")] == '>';
    if (*at != ' ' || is_in_template)
        return NO_BREAK;
    for (size_t i = 0; i < COUNT_OF(loosest_first); i++) {
        const char *mark = loosest_first[i];
        size_t length = strlen(mark), matched = 0;
        while (matched < length && *(at - 1 - matched) == mark[length - 1 - matched])
            matched++;
        if (matched == length)
            return nesting * 8 + ranks[i];
    }
    return NO_BREAK;
}

// Whether the text from the space at AT to the next place that is as loose takes at most ROOM.
static bool piece_fits(const char *at, int nesting, size_t room) {
    int limit = cohesion(at, nesting);
    for (size_t length = 1; length <= room; length++) {
        if (!at[length] || cohesion(at + length, nesting) <= limit)
            return true;
        nesting += nesting_change(at[length]);
    }
    return false;
}

// A continuation starts under the first thing in the innermost bracket, if that leaves it room.
static void add_broken(Text *text, const char *code, size_t column) {
    size_t starts[BRACKETS] = {column + INDENT};
    int nesting = 0;
    for (const char *at = code; *at; at++) {
        size_t start = starts[nesting % BRACKETS], room = column < WIDTH ? WIDTH - column : 0;
        if (column > start && cohesion(at, nesting) != NO_BREAK && !piece_fits(at, nesting, room)) {
            text_add(text, "\n");
            column = add_spaces(text, start);
            continue;
        }
        text_bytes(text, at, 1);
        column++;
        nesting += nesting_change(*at);
        if (nesting_change(*at) > 0)
            starts[nesting % BRACKETS] = column <= DEEPEST_INDENT ? column : start + INDENT;
    }
}

void add_line(Lines *lines, const char *code) {
    size_t column = add_spaces(&lines->text, margin(lines)), length = strlen(code);
    if (column + length <= WIDTH)
        text_bytes(&lines->text, code, length);
    else
        add_broken(&lines->text, code, column);
    text_add(&lines->text, "\n");
}

// The length of the line break at AT, by the widest definition, which is WGSL's; else 0.
static size_t break_length(const char *at) {
    static const char *const breaks[] = {"\r\n", "\n",       "\r",           "\v",
                                         "\f",   "\xc2\x85", "\xe2\x80\xa8", "\xe2\x80\xa9"};
    for (size_t i = 0; i < COUNT_OF(breaks); i++)
        if (strncmp(at, breaks[i], strlen(breaks[i])) == 0)
            return strlen(breaks[i]);
    return 0;
}

// To the end of the line, or to the last space that keeps it within ROOM.
static size_t comment_length(const char *start, size_t room) {
    size_t length = 0, last_space = 0;
    for (; start[length] && !break_length(start + length); length++) {
        if (start[length] == ' ')
            last_space = length;
        if (length >= room && last_space)
            return last_space;
    }
    return length;
}

static void add_comment_line(Lines *lines, const char *start, size_t length) {
    while (length && (uint8_t)start[length - 1] <= ' ')
        length--;
    add_spaces(&lines->text, margin(lines));
    text_add(&lines->text, length ? "// " : "//");
    for (size_t i = 0; i < length; i++)
        text_bytes(&lines->text, (uint8_t)start[i] < ' ' ? " " : start + i, 1);
    // In GLSL a final backslash would draw the next line into the comment.
    text_add(&lines->text, length && start[length - 1] == '\\' ? ".\n" : "\n");
}

void add_comment(Lines *lines, const char *comment) {
    for (const char *at = comment; at && *at;) {
        size_t length = comment_length(at, WIDTH - strlen("// ") - margin(lines));
        add_comment_line(lines, at, length);
        at += length;
        at += *at == ' ' ? 1 : break_length(at);
    }
}

void add_gap(Lines *lines) {
    Text *text = &lines->text;
    if (text->length > 1 && text->bytes[text->length - 2] != '\n')
        text_add(text, "\n");
}
