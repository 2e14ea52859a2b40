// The one rule for "a" and "an" in messages, for the compiler, vk/ and Lisp alike.
#ifndef CLSL_BASE_ARTICLE_H
#define CLSL_BASE_ARTICLE_H

#include <string.h>

// A U is spoken as in :UINT.
static inline const char *article_for(const char *type_name) {
    char initial = type_name[strspn(type_name, "(:")];
    return initial && strchr("AEIO", initial) ? "an" : "a";
}

#endif
