// Reads the plain forms that shaders are made of many times faster than ECL's reader, which would
// otherwise be most of the wait when a file is reloaded. It knows lists, vectors, ' and #', tokens
// of ASCII without escapes, strings and line comments. At anything else it gives up, with OBJNULL,
// and Lisp reads the whole form.
#include "host/intern.h"
#include "host/internals.h"
#include "host/modules.h"
#include "host/native.h"
#include "host/scanner.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { LONGEST_TOKEN = 63, DEEPEST = 200, ASCII_COUNT = 128 };

typedef struct reader {
    scanner in;
    cl_object string;
    host_package package;
    void *conses;
} reader;

static cl_object plain_readtable, plain_copy;
static char constituents[ASCII_COUNT]; // in upper case; zero for a colon and any other character
static cl_object readtable_variable, base_variable, suppress_variable, float_variable;
static cl_object single_float, quote, function;
static _Atomic(void *) *spare_conses; // what the last form left of its supply

// Numbers

typedef struct digits {
    double value, scale; // the second is ten to the power of their count
    int count;
} digits;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static digits take_digits(const char **text) {
    digits run = {.scale = 1};
    for (; is_digit(**text); ++*text)
        run = (digits){run.value * 10 + (**text - '0'), run.scale * 10, run.count + 1};
    return run;
}

// Whether rounding a double to a float is a tie, which the digits that it has lost would settle.
static bool is_between_floats(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (bits & 0x1FFFFFFF) == 0x10000000;
}

// Clinger's fast path: with so few digits, they and the power of ten are exact as doubles, so their
// product or quotient is the nearest double.
static cl_object short_number(const char *text) {
    enum { MOST_DIGITS = 15, LARGEST_POWER = 22 };
    double sign = *text == '-' ? -1 : 1;
    text += *text == '-' || *text == '+';
    digits whole = take_digits(&text), fraction = {.scale = 1}, exponent = {0};
    if (!*text)
        return whole.count <= MOST_DIGITS ? ecl_make_int64_t((int64_t)(sign * whole.value))
                                          : OBJNULL;
    if (*text == '.' && is_digit(*++text))
        fraction = take_digits(&text);
    else if (!whole.count)
        return OBJNULL;
    if (*text == 'E' && is_digit(text[1 + (text[1] == '-')])) {
        bool is_negative = text[1] == '-';
        text += 1 + is_negative;
        exponent = take_digits(&text);
        exponent.value *= is_negative ? -1 : 1;
    }
    double power = exponent.value - fraction.count, scale = 1;
    if (*text || !(fraction.count || exponent.count) ||
        whole.count + fraction.count > MOST_DIGITS || power < -LARGEST_POWER ||
        power > LARGEST_POWER)
        return OBJNULL;
    for (int i = abs((int)power); i > 0; i--)
        scale *= 10;
    double value = whole.value * fraction.scale + fraction.value;
    value = power < 0 ? value / scale : value * scale;
    return is_between_floats(value) ? OBJNULL : ecl_make_single_float((float)(sign * value));
}

// Tokens

static bool may_be_number(const char *token) {
    char first = token[token[0] == '-' || token[0] == '+'];
    return first == '.' || is_digit(first);
}

// A ratio, a long number or a name with its package. This may signal an error.
static cl_object read_token_in_lisp(const reader *r, cl_index start) {
    scanner again = r->in;
    again.at = start;
    if (!pass_token(&again))
        return OBJNULL;
    return cl_read(1, ecl_make_string_input_stream(r->string, start, r->in.at));
}

static cl_object read_number(const reader *r, const host_name *token, cl_index start) {
    if (token->length == 1 && token->text[0] == '.')
        return OBJNULL;
    if (!strcmp(token->text, "1+") || !strcmp(token->text, "1-"))
        return host_intern(token, &r->package);
    cl_object number = short_number(token->text);
    return number != OBJNULL ? number : read_token_in_lisp(r, start);
}

// It ends at a colon, if not before. BUFFER has room for the longest.
static inline host_name take_name(scanner *in, char *buffer) {
    host_name name = {.text = buffer};
    const ecl_character *text = in->text + in->at;
    cl_index most = in->at < in->length ? MIN(in->length - in->at, LONGEST_TOKEN) : 0;
    while (name.length < most && text[name.length] < ASCII_COUNT && constituents[text[name.length]])
        host_extend_name(&name, constituents[text[name.length]]);
    buffer[name.length] = '\0';
    in->at += name.length;
    return name;
}

static inline bool at_token_end(const scanner *in) {
    return is_blank(peek(in)) || peek(in) == '(' || peek(in) == ')';
}

// With its colons anywhere else, ECL reads a token otherwise in a list than alone.
static cl_object read_qualified_name(reader *r, cl_index start) {
    char buffer[LONGEST_TOKEN + 1];
    r->in.at += at_pair(&r->in, ':', ':') ? 2 : 1;
    return take_name(&r->in, buffer).length && at_token_end(&r->in) ? read_token_in_lisp(r, start)
                                                                    : OBJNULL;
}

static cl_object read_token(reader *r) {
    char buffer[LONGEST_TOKEN + 1];
    cl_index start = r->in.at;
    bool is_keyword = peek(&r->in) == ':';
    r->in.at += is_keyword;
    host_name token = take_name(&r->in, buffer);
    if (!token.length)
        return OBJNULL;
    if (!at_token_end(&r->in))
        return peek(&r->in) == ':' && !is_keyword ? read_qualified_name(r, start) : OBJNULL;
    if (is_keyword)
        return host_intern(&token, &(host_package){.object = host_keyword_package()});
    return may_be_number(token.text) ? read_number(r, &token, start)
                                     : host_intern(&token, &r->package);
}

// Forms

static cl_object read_string(reader *r) {
    scanner *in = &r->in;
    cl_index at = ++in->at, length = 0;
    for (; peek(in) != '"'; in->at++, length++) {
        in->at += peek(in) == '\\';
        if (peek(in) == END_OF_TEXT)
            return OBJNULL;
    }
    in->at++;
    cl_object string = ecl_alloc_simple_extended_string(length);
    for (cl_index i = 0; i < length; i++, at++) {
        at += in->text[at] == '\\';
        string->string.self[i] = in->text[at];
    }
    return string;
}

static bool at_plain_sharp(const scanner *in, char second) {
    cl_object sharp = ECL_CODE_CHAR('#'), character = ECL_CODE_CHAR(second);
    return at_pair(in, '#', second) &&
           cl_get_dispatch_macro_character(3, sharp, character, plain_readtable) ==
               cl_get_dispatch_macro_character(3, sharp, character, plain_copy);
}

static inline cl_object read_form(reader *r, int depth);

static cl_object read_list(reader *r, int depth) {
    cl_object list = ECL_NIL;
    cl_object *end = &list;
    for (r->in.at++, skip_blanks(&r->in); peek(&r->in) != ')'; skip_blanks(&r->in)) {
        cl_object element = read_form(r, depth + 1);
        if (element == OBJNULL)
            return OBJNULL;
        *end = host_list_from(&r->conses, element);
        end = &ECL_CONS_CDR(*end);
    }
    r->in.at++;
    return list;
}

static cl_object read_prefixed(reader *r, cl_object head, int depth) {
    r->in.at++;
    cl_object form = read_form(r, depth + 1);
    return form == OBJNULL ? OBJNULL : cl_list(2, head, form);
}

static cl_object read_sharp(reader *r, int depth) {
    bool is_vector = at_plain_sharp(&r->in, '(');
    if (!is_vector && !at_plain_sharp(&r->in, '\''))
        return OBJNULL;
    r->in.at++;
    if (!is_vector)
        return read_prefixed(r, function, depth);
    cl_object list = read_list(r, depth);
    if (list == OBJNULL)
        return OBJNULL;
    cl_object vector = ecl_alloc_simple_vector((cl_index)ecl_length(list), ecl_aet_object);
    for (cl_index i = 0; !Null(list); list = ECL_CONS_CDR(list))
        vector->vector.self.t[i++] = ECL_CONS_CAR(list);
    return vector;
}

static inline cl_object read_form(reader *r, int depth) {
    if (depth > DEEPEST)
        return OBJNULL;
    switch (peek(&r->in)) {
    case '(': return read_list(r, depth);
    case '"': return read_string(r);
    case '\'': return read_prefixed(r, quote, depth);
    case '#': return read_sharp(r, depth);
    default: return read_token(r);
    }
}

static bool syntax_is_plain(void) {
    cl_object readtable = ecl_symbol_value(readtable_variable);
    return readtable == plain_readtable && host_has_noted_syntax(readtable) &&
           ecl_symbol_value(base_variable) == ecl_make_fixnum(10) &&
           Null(ecl_symbol_value(suppress_variable)) &&
           ecl_symbol_value(float_variable) == single_float;
}

// Gives the form that begins at START and where it ends, or NIL for where if it gives up.
static cl_object read_plain_form(cl_object text, cl_object start) {
    cl_env_ptr env = ecl_process_env();
    if (ecl_t_of(text) != t_string || !syntax_is_plain())
        ecl_return2(env, ECL_NIL, ECL_NIL);
    reader r = {start_scanner(text, start), text, host_survey_package(ecl_current_package()),
                atomic_exchange(spare_conses, NULL)};
    cl_object form = read_form(&r, 0);
    atomic_store(spare_conses, r.conses);
    if (form == OBJNULL)
        ecl_return2(env, ECL_NIL, ECL_NIL);
    ecl_return2(env, form, ecl_make_fixnum(r.in.at));
}

// From now on, the current readtable counts as plain for as long as nobody changes it.
static cl_object note_plain_syntax(void) {
    plain_readtable = ecl_symbol_value(readtable_variable);
    ecl_register_root(&plain_readtable);
    host_note_ascii_syntax(plain_readtable);
    plain_copy = cl_copy_readtable(1, plain_readtable);
    ecl_register_root(&plain_copy);
    for (int c = '!'; c <= '~'; c++)
        if (c != ':' && host_is_constituent(plain_copy, (char)c))
            constituents[c] = (char)ecl_char_upcase(c);
    return host_value(ECL_NIL);
}

void host_register_reader(void) {
    readtable_variable = host_symbol("*readtable*");
    base_variable = host_symbol("*read-base*");
    suppress_variable = host_symbol("*read-suppress*");
    float_variable = host_symbol("*read-default-float-format*");
    single_float = host_symbol("single-float");
    spare_conses = ecl_alloc_uncollectable(sizeof *spare_conses);
    quote = host_symbol("quote");
    function = host_symbol("function");
    HOST_DEFINE("%read-plain-form", read_plain_form, 2);
    HOST_DEFINE("%read-compiled", host_read_compiled, 1);
    HOST_DEFINE("%note-plain-syntax", note_plain_syntax, 0);
}
