// Goes over any text without reading it, and without recursion, to find where a form ends and
// whether it holds a token on which Lisp's reader would spend minutes.
#include "host/scanner.h"

#include "base/limits.h"
#include "host/modules.h"
#include "host/native.h"

#include <string.h>

static void pass_block_comment(scanner *in) {
    int64_t depth = 0;
    do {
        int change = at_pair(in, '#', '|') - at_pair(in, '|', '#');
        depth += change;
        in->at += change ? 2 : 1;
    } while (depth && peek(in) != END_OF_TEXT);
}

static void pass_quoted(scanner *in) {
    ecl_character closer = peek(in);
    for (in->at++; peek(in) != closer && peek(in) != END_OF_TEXT;)
        in->at += peek(in) == '\\' ? 2 : 1;
    in->at++;
}

static bool ends_token(ecl_character c) {
    return c <= ' ' || c == '(' || c == ')' || c == '"' || c == '\'' || c == ';' || c == '`' ||
           c == ',';
}

static bool is_in_number(ecl_character c) {
    return (c >= '0' && c <= '9') || c == '+' || c == '-' || c == '.';
}

bool pass_token(scanner *in) {
    cl_index start = in->at, digits = 0, markers = 0;
    bool is_number = is_in_number(peek(in));
    for (ecl_character c = peek(in); !ends_token(c); c = peek(in)) {
        bool is_marker = is_number && c < 0x80 && strchr("eEdDfFsSlL", c);
        is_number &= is_marker || is_in_number(c);
        markers += is_marker;
        digits += markers && c >= '0' && c <= '9';
        if (c == '#' && in->at > start && in->text[start] == '#')
            break;
        if (c == '|')
            pass_quoted(in);
        else
            in->at += c == '\\' ? 2 : 1;
    }
    in->at += in->at == start;
    return in->at - start <= LIMIT_TOKEN_LENGTH &&
           !(is_number && markers == 1 && digits > LIMIT_EXPONENT_DIGITS);
}

// Where the form at START ends, or NIL if it does not; where its first vast token begins, or NIL;
// and how deeply its parentheses nest.
static cl_object survey_form(cl_object text, cl_object start) {
    text = ecl_t_of(text) == t_string ? text : si_coerce_to_extended_string(text);
    scanner in = start_scanner(text, start);
    cl_object vast = ECL_NIL;
    cl_fixnum depth = 0, deepest = 0;
    bool has_ended = false;
    for (skip_blanks(&in); !has_ended && peek(&in) != END_OF_TEXT;) {
        ecl_character c = peek(&in);
        cl_index from = in.at;
        bool is_comment = at_pair(&in, '#', '|');
        depth += (c == '(') - (c == ')');
        deepest = depth > deepest ? depth : deepest;
        if (is_comment)
            pass_block_comment(&in);
        else if (c == '"')
            pass_quoted(&in);
        else if (!pass_token(&in) && Null(vast))
            vast = ecl_make_fixnum((cl_fixnum)from);
        has_ended =
            depth <= 0 && c != '#' && c != '\'' && c != '`' && c != ',' && in.at <= in.length;
        if (!has_ended)
            skip_blanks(&in);
    }
    ecl_return3(ecl_process_env(), has_ended ? ecl_make_fixnum((cl_fixnum)in.at) : ECL_NIL, vast,
                ecl_make_fixnum(deepest));
}

// Past ASCII's blanks and line comments. Lisp sees to the rest, and to other kinds of string.
static cl_object skip_plain_blanks(cl_object text, cl_object start) {
    if (ecl_t_of(text) != t_string)
        return host_value(start);
    scanner in = start_scanner(text, start);
    skip_blanks(&in);
    return host_value(ecl_make_fixnum((cl_fixnum)in.at));
}

// Whether UTF-8 has no zero, no carriage return and nothing that may be a byte-order mark.
static cl_object clean_octets_p(cl_object octets) {
    const uint8_t *bytes = octets->vector.self.b8;
    size_t size = octets->vector.fillp;
    return host_value(ecl_make_bool(!memchr(bytes, 0, size) && !memchr(bytes, '\r', size) &&
                                    !memchr(bytes, 0xEF, size)));
}

static cl_object reader_limits(void) {
    return host_value(cl_list(10, host_keyword("depth"), ecl_make_fixnum(LIMIT_READER_DEPTH),
                              host_keyword("backquotes"), ecl_make_fixnum(LIMIT_BACKQUOTES),
                              host_keyword("token"), ecl_make_fixnum(LIMIT_TOKEN_LENGTH),
                              host_keyword("exponent"), ecl_make_fixnum(LIMIT_EXPONENT_DIGITS),
                              host_keyword("repeat"), ecl_make_fixnum(LIMIT_REPEAT_COUNT)));
}

void host_register_scanner(void) {
    HOST_DEFINE("%survey-form", survey_form, 2);
    HOST_DEFINE("%skip-plain-blanks", skip_plain_blanks, 2);
    HOST_DEFINE("%clean-octets-p", clean_octets_p, 1);
    HOST_DEFINE("%reader-limits", reader_limits, 0);
}
