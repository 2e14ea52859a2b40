// Natives for the command line: getopt_long, and the version.
#include "host/modules.h"
#include "host/native.h"

#include <getopt.h>
#include <string.h>

// getopt_long's code for the option at index i of the table, unless it has a letter.
enum { FIRST_LONG_CODE = 256, OPERAND_CODE = 1 };

typedef struct option_table {
    struct option *longs;
    char *letters;
} option_table;

static option_table make_table(cl_object options, bool stop_at_operand) {
    size_t count = (size_t)ecl_length(options);
    option_table table = {ecl_alloc((count + 1) * sizeof *table.longs), ecl_alloc(2 * count + 3)};
    char *letter = stpcpy(table.letters, stop_at_operand ? "+:" : "-:");
    for (size_t i = 0; i < count; i++, options = ecl_cdr(options)) {
        cl_object option = ecl_car(options);
        bool takes_value = !Null(ecl_caddr(option));
        int code = FIRST_LONG_CODE + (int)i;
        if (!Null(ecl_cadr(option))) {
            code = (int)ecl_char_code(ecl_cadr(option));
            *letter++ = (char)code;
            letter = stpcpy(letter, takes_value ? ":" : "");
        }
        table.longs[i] = (struct option){host_utf8(ecl_car(option)), takes_value, NULL, code};
    }
    return table;
}

static cl_object name_of(int code, const struct option *longs) {
    while (longs->val != code)
        longs++;
    return host_string(longs->name);
}

// OPTIONS is a list of (name letter-or-nil takes-value-p). Gives a list of (name . value-or-t), in
// order, with these in place of a name: :OPERAND, :UNKNOWN, and :INCOMPLETE for a missing value.
static cl_object parse_options(cl_object arguments, cl_object options, cl_object stop_at_operand) {
    option_table table = make_table(options, !Null(stop_at_operand));
    int count = (int)ecl_length(arguments) + 1;
    char **words = ecl_alloc(((size_t)count + 1) * sizeof *words);
    words[0] = "clsl";
    for (int i = 1; i < count; i++, arguments = ecl_cdr(arguments))
        words[i] = (char *)host_utf8(ecl_car(arguments));

    cl_object found = ECL_NIL;
    optind = 0;
    for (int code, at = 1; (code = getopt_long(count, words, table.letters, table.longs, NULL)) > 0;
         at = optind) {
        bool wrong = code == '?' || code == ':';
        cl_object key = code == OPERAND_CODE ? host_keyword("operand")
                        : wrong              ? host_keyword(code == '?' ? "unknown" : "incomplete")
                                             : name_of(code, table.longs);
        const char *value = wrong ? words[at] : optarg;
        found = ecl_cons(ecl_cons(key, value ? host_string(value) : ECL_T), found);
    }
    for (int i = optind; i < count; i++)
        found = ecl_cons(ecl_cons(host_keyword("operand"), host_string(words[i])), found);
    return cl_nreverse(found);
}

static cl_object version(void) {
    return host_value(host_string(CLSL_VERSION));
}

void host_register_options(void) {
    HOST_DEFINE("%parse-options", parse_options, 3);
    HOST_DEFINE("%version", version, 0);
}
