// A place in source text, and the parts of the standard syntax that stand for no object.
#ifndef CLSL_HOST_SCANNER_H
#define CLSL_HOST_SCANNER_H

#include <ecl/ecl.h>
#include <stdbool.h>

enum { END_OF_TEXT = 0 };

typedef struct scanner {
    const ecl_character *text;
    cl_index at, length;
} scanner;

// STRING is of CHARACTERs, and the caller keeps it from the collector.
static inline scanner start_scanner(cl_object string, cl_object start) {
    return (scanner){string->string.self, ecl_to_size(start), string->string.fillp};
}

static inline ecl_character peek(const scanner *in) {
    return in->at < in->length ? in->text[in->at] : END_OF_TEXT;
}

static inline bool at_pair(const scanner *in, ecl_character first, ecl_character second) {
    return peek(in) == first && in->at + 1 < in->length && in->text[in->at + 1] == second;
}

static inline bool is_blank(ecl_character c) {
    return c == ' ' || c == '\n' || c == '\t';
}

// And line comments.
static inline void skip_blanks(scanner *in) {
    for (ecl_character c = peek(in); is_blank(c) || c == ';'; c = peek(in)) {
        in->at++;
        while (c == ';' && peek(in) != '\n' && peek(in) != END_OF_TEXT)
            in->at++;
    }
}

// Whether the token is within the limits.
bool pass_token(scanner *in);

#endif
