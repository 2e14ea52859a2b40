// Names, strings, pointers and errors on their way between C and Lisp.
#include "host/native.h"

#include "host/finalizers.h"
#include "host/intern.h"

#include <iconv.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cl_object intern_in_upper_case(const char *name, cl_object package) {
    char buffer[64];
    size_t length = strlen(name);
    host_name upper = {.text = length <= sizeof buffer ? buffer : ecl_alloc_atomic(length)};
    for (; *name; name++)
        host_extend_name(&upper, (char)(*name >= 'a' && *name <= 'z' ? *name - 'a' + 'A' : *name));
    return host_intern(&upper, &(host_package){.object = package});
}

cl_object host_clsl_package(void) {
    static cl_object package; // found while Lisp boots, on its only thread
    if (!package)
        package = ecl_find_package("CLSL");
    return package;
}

cl_object host_symbol(const char *name) {
    return intern_in_upper_case(name, host_clsl_package());
}

cl_object host_keyword(const char *name) {
    return intern_in_upper_case(name, host_keyword_package());
}

cl_object host_exact_keyword(const char *name) {
    int found = 0;
    return ecl_intern(host_string(name), host_keyword_package(), &found);
}

void host_define(const char *name, void (*function)(void), int arity) {
    ecl_def_c_function(host_symbol(name), (cl_objectfn_fixed)function, arity);
}

cl_object host_value(cl_object value) {
    ecl_return1(ecl_process_env(), value);
}

// Right only for ASCII, which is what it tells. Blocks of one size are what compilers vectorise.
static bool widen(const unsigned char *restrict text, size_t size,
                  ecl_character *restrict characters) {
    enum { BLOCK = 16 };
    unsigned char bits = 0;
    for (; size >= BLOCK; size -= BLOCK, text += BLOCK, characters += BLOCK)
        for (size_t i = 0; i < BLOCK; i++)
            bits |= (unsigned char)(characters[i] = text[i]);
    for (size_t i = 0; i < size; i++)
        bits |= (unsigned char)(characters[i] = text[i]);
    return bits < 0x80;
}

// ECL's own decoder is slow, and after a stray byte it swallows the next, which may be a newline.
static size_t decode(const char *text, size_t size, ecl_character *characters) {
    iconv_t decoder = iconv_open("WCHAR_T", "UTF-8");
    char *from = (char *)text, *to = (char *)characters;
    size_t room = size * sizeof *characters;
    while (iconv(decoder, &from, &size, &to, &room) == (size_t)-1 && size > 0) {
        *(ecl_character *)to = 0xfffd;
        to += sizeof *characters;
        from++;
        size--;
    }
    iconv_close(decoder);
    return (size_t)((ecl_character *)to - characters);
}

cl_object host_sized_string(const char *text, size_t size) {
    cl_object string = ecl_alloc_simple_extended_string(size);
    if (widen((const unsigned char *)text, size, string->string.self))
        return string;
    return ecl_subseq(string, 0, decode(text, size, string->string.self));
}

cl_object host_string(const char *text) {
    return host_sized_string(text, strlen(text));
}

// Null unless the string is ASCII.
static const char *ascii_copy(cl_object string) {
    size_t length = string->string.fillp;
    bool is_base = ECL_BASE_STRING_P(string);
    char *text = ecl_alloc_atomic(length + 1);
    for (size_t i = 0; i < length; i++) {
        ecl_character c = is_base ? string->base_string.self[i] : string->string.self[i];
        if (c >= 0x80)
            return NULL;
        text[i] = (char)c;
    }
    text[length] = '\0';
    return text;
}

const char *host_utf8(cl_object string) {
    string = cl_string(string);
    const char *ascii = ascii_copy(string);
    if (ascii)
        return ascii;
    cl_object octets = cl_funcall(2, host_symbol("encode-utf-8"), string);
    size_t size = octets->vector.fillp;
    char *text = memcpy(ecl_alloc_atomic(size + 1), octets->vector.self.b8, size);
    text[size] = '\0';
    return text;
}

typedef struct wrapped {
    void *pointer;
    void (*release)(void *);
} wrapped;

void host_release(cl_object object) {
    wrapped *box = ecl_foreign_data_pointer_safe(object);
    host_defer_interrupts();
    void *pointer = __atomic_exchange_n(&box->pointer, NULL, __ATOMIC_ACQ_REL);
    if (pointer && box->release)
        box->release(pointer);
    host_allow_interrupts();
}

static cl_object finalize(cl_object object) {
    host_release(object);
    return host_value(ECL_NIL);
}

cl_object host_wrap(void *pointer, const char *tag, void (*release)(void *)) {
    cl_object object = ecl_allocate_foreign_data(host_keyword(tag), sizeof(wrapped));
    *(wrapped *)object->foreign.data = (wrapped){pointer, release};
    if (release) {
        cl_objectfn_fixed finalizer = (cl_objectfn_fixed)finalize;
        si_set_finalizer(object, ecl_make_cfun(finalizer, ECL_NIL, ECL_NIL, 1));
    }
    return object;
}

void *host_unwrap(cl_object object, const char *tag) {
    if (ecl_t_of(object) != t_foreign || object->foreign.tag != host_keyword(tag))
        host_error("A %s is needed here.", tag);
    void *pointer = ((wrapped *)object->foreign.data)->pointer;
    if (!pointer)
        host_error("This %s has been released.", tag);
    return pointer;
}

void host_defer_interrupts(void) {
    ecl_bds_bind(ecl_process_env(), ECL_INTERRUPTS_ENABLED, ECL_NIL);
}

void host_allow_interrupts(void) {
    cl_env_ptr env = ecl_process_env();
    ecl_bds_unwind1(env);
    if (!Null(ecl_symbol_value(ECL_INTERRUPTS_ENABLED)))
        ecl_check_pending_interrupts(env);
    host_run_finalizers();
}

void host_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    int size = vasprintf(&text, format, arguments);
    va_end(arguments);
    cl_object message = host_string(size < 0 ? "There is no memory left." : text);
    if (size >= 0)
        free(text);
    cl_funcall(3, host_symbol("fail"), host_string("~a"), message);
    abort();
}
