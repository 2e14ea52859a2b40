// What the files that drive SPIRV-Cross share.
#ifndef CLSL_BACKEND_CROSS_CROSS_H
#define CLSL_BACKEND_CROSS_CROSS_H

#include "backend/backend.h"
#include "reflect/parser.h"

#include <spirv_cross/spirv_cross_c.h>

typedef struct Translator {
    const Linked *linked;
    const Profile *profile;
    clsl_stage stage;
    ParsedModule module; // in which a Binding is an index into the interface's bindings
    spvc_compiler compiler;
} Translator;

// Gives everything that has a Lisp name one that the target allows.
void respell_names(const Translator *t);

#endif
