// Every limit of the compiler. docs/limits.md lists the same figures.
#ifndef CLSL_BASE_LIMITS_H
#define CLSL_BASE_LIMITS_H

enum {
    LIMIT_FORM_DEPTH = 4000,    // forms inside forms, through every call that is being checked
    LIMIT_CONTROL_DEPTH = 1000, // branches, loops and blocks inside each other; SPIR-V allows 1023
    LIMIT_FORMS = 1000000,      // in one function, with macros and local functions expanded
    LIMIT_EXPANSIONS = 20000,   // of macros, in one function
    LIMIT_SPECIALISATIONS = 1000,   // of one function
    LIMIT_PARAMETERS = 60,          // of one function; the analysis gives each a bit of a word
    LIMIT_VALUES = 128,             // that one form gives
    LIMIT_FIELDS = 1000,            // of one struct
    LIMIT_SETS = 32,                // descriptor sets
    LIMIT_BINDINGS = 1000,          // in one set
    LIMIT_PATCH_SIZE = 32,          // vertices
    LIMIT_EMITTED_VERTICES = 1024,  // by a geometry shader
    LIMIT_WORKGROUP_SIZE = 1 << 16, // invocations; the device has its own, lower limit
    LIMIT_VARYING_VECTORS = 32,     // in one input or output
    LIMIT_TYPE_DEPTH = 15,          // arrays and structs inside each other, as in WGSL
    LIMIT_TYPE_SCALARS = 1 << 26,   // in one type
    LIMIT_VALUE_SCALARS = 1 << 14   // in a value that an invocation holds by itself
};

#endif
