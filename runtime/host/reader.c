// Reads the plain forms that shaders are made of several times faster than ECL's reader, which
// would otherwise be most of the wait when a file is reloaded. It knows lists, names, keywords,
// numbers, strings and line comments. At anything else it gives up, and Lisp reads the whole form.
#include "host/modules.h"
#include "host/native.h"

#include <string.h>

enum { LONGEST_TOKEN = 127, DEEPEST = 200, END_OF_TEXT = 0, ASCII_COUNT = 128 };

typedef struct reader {
    cl_object text;
    cl_index at;
    cl_object package;
    cl_object token; // a base string with a fill pointer, used over and over
} reader;

static cl_object plain_readtable;
static struct ecl_readtable_entry plain_syntax[ASCII_COUNT];
static cl_object readtable_variable, base_variable, float_variable, single_float;

static ecl_character peek(const reader *in) {
    return in->at < in->text->string.fillp ? in->text->string.self[in->at] : END_OF_TEXT;
}

static bool is_blank(ecl_character c) {
    return c == ' ' || c == '\n' || c == '\t';
}

static bool is_constituent(ecl_character c) {
    return c > ' ' && c < 0x7f && plain_syntax[c].syntax_type == cat_constituent && c != ':';
}

static void skip_blanks(reader *in) {
    for (bool in_comment = false; peek(in) != END_OF_TEXT; in->at++) {
        in_comment = peek(in) == ';' || (in_comment && peek(in) != '\n');
        if (!in_comment && !is_blank(peek(in)))
            return;
    }
}

static bool read_token(reader *in) {
    cl_index length = 0;
    for (; is_constituent(peek(in)) && length < LONGEST_TOKEN; in->at++) {
        ecl_character c = peek(in);
        in->token->base_string.self[length++] = c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c;
    }
    in->token->base_string.fillp = length;
    return length > 0 && (is_blank(peek(in)) || peek(in) == '(' || peek(in) == ')');
}

// Digits with at most a sign and an inner point. With so few, the digits and the power of ten are
// exact as floats, so their quotient is the nearest float.
static cl_object short_number(const ecl_base_char *token, cl_index length) {
    bool negative = token[0] == '-';
    int32_t digits = 0;
    float scale = 0;
    if (length - negative > 8 || token[length - 1] == '.')
        return OBJNULL;
    for (cl_index i = negative; i < length; i++) {
        if (token[i] >= '0' && token[i] <= '9') {
            digits = digits * 10 + (token[i] - '0');
            scale *= 10;
        } else if (token[i] == '.' && scale == 0) {
            scale = 1;
        } else {
            return OBJNULL;
        }
    }
    if (scale == 0)
        return ecl_make_fixnum(negative ? -digits : digits);
    return ecl_make_single_float((negative ? -1.0F : 1.0F) * ((float)digits / scale));
}

static cl_object intern_token(const reader *in, cl_object package) {
    int found;
    return ecl_intern(in->token, package, &found);
}

static cl_object read_atom(reader *in) {
    if (!read_token(in))
        return OBJNULL;
    const ecl_base_char *token = in->token->base_string.self;
    cl_index length = in->token->base_string.fillp;
    ecl_base_char first = token[length > 1 && (token[0] == '-' || token[0] == '+')];
    if (first != '.' && (first < '0' || first > '9'))
        return intern_token(in, in->package);
    if (length == 2 && token[0] == '1' && (token[1] == '+' || token[1] == '-'))
        return intern_token(in, in->package);
    return short_number(token, length);
}

static cl_object read_string(reader *in) {
    cl_index start = ++in->at;
    for (; peek(in) != '"'; in->at++) {
        if (peek(in) == '\\' || peek(in) == END_OF_TEXT)
            return OBJNULL;
    }
    return ecl_subseq(in->text, start, in->at++ - start);
}

static cl_object read_form(reader *in, int depth);

static cl_object read_list(reader *in, int depth) {
    cl_object list = ECL_NIL;
    cl_object *end = &list;
    for (in->at++, skip_blanks(in); peek(in) != ')'; skip_blanks(in)) {
        cl_object element = read_form(in, depth + 1);
        if (element == OBJNULL)
            return OBJNULL;
        *end = ecl_list1(element);
        end = &ECL_CONS_CDR(*end);
    }
    in->at++;
    return list;
}

static cl_object read_form(reader *in, int depth) {
    switch (peek(in)) {
    case '(': return depth < DEEPEST ? read_list(in, depth) : OBJNULL;
    case '"': return read_string(in);
    case ':': in->at++; return read_token(in) ? intern_token(in, cl_core.keyword_package) : OBJNULL;
    default: return read_atom(in);
    }
}

static bool has_plain_characters(const struct ecl_readtable_entry *syntax) {
    for (int c = 0; c < ASCII_COUNT; c++) {
        if (syntax[c].syntax_type != plain_syntax[c].syntax_type ||
            syntax[c].dispatch != plain_syntax[c].dispatch)
            return false;
    }
    return true;
}

static bool syntax_is_plain(void) {
    cl_object readtable = ecl_symbol_value(readtable_variable);
    return readtable == plain_readtable && readtable->readtable.read_case == ecl_case_upcase &&
           has_plain_characters(readtable->readtable.table) &&
           ecl_symbol_value(base_variable) == ecl_make_fixnum(10) &&
           ecl_symbol_value(float_variable) == single_float;
}

// Gives the form that begins at START and where it ends, or NIL for where if it gives up.
static cl_object read_plain_form(cl_object text, cl_object start) {
    cl_env_ptr env = ecl_process_env();
    if (ecl_t_of(text) != t_string || !syntax_is_plain())
        ecl_return2(env, ECL_NIL, ECL_NIL);
    reader in = {text, ecl_to_size(start), ecl_current_package(),
                 ecl_alloc_adjustable_base_string(LONGEST_TOKEN)};
    cl_object form = read_form(&in, 0);
    if (form == OBJNULL)
        ecl_return2(env, ECL_NIL, ECL_NIL);
    ecl_return2(env, form, ecl_make_fixnum(in.at));
}

// From now on, the current readtable counts as plain for as long as nobody changes it.
static cl_object note_plain_syntax(void) {
    plain_readtable = ecl_symbol_value(readtable_variable);
    ecl_register_root(&plain_readtable);
    memcpy(plain_syntax, plain_readtable->readtable.table, sizeof plain_syntax);
    return host_value(ECL_NIL);
}

void host_register_reader(void) {
    readtable_variable = host_symbol("*readtable*");
    base_variable = host_symbol("*read-base*");
    float_variable = host_symbol("*read-default-float-format*");
    single_float = host_symbol("single-float");
    HOST_DEFINE("%read-plain-form", read_plain_form, 2);
    HOST_DEFINE("%note-plain-syntax", note_plain_syntax, 0);
}
