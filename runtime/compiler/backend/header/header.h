// A compiled program as a C header that stands alone.
#ifndef CLSL_BACKEND_HEADER_HEADER_H
#define CLSL_BACKEND_HEADER_HEADER_H

#include "backend/printer/names.h"
#include "base/text.h"

#include <clsl/interface.h>

// Every name that the header declares begins with NAME, respelled.
const char *write_c_header(const clsl_compiled *program, const char *name, Arena *arena);

// What the files of header/ share.

typedef struct CStruct {
    const clsl_layout *layout;
    uint32_t size;
    const char *name;
} CStruct;

typedef struct Header {
    Text text;
    const clsl_compiled *program;
    const char *prefix;
    Names names;
    LIST(CStruct) structs;
} Header;

// The prefix, FIRST and SECOND, which may be null, as an identifier that nothing else has.
const char *header_name(Header *header, const char *first, const char *second);

// structs.c
extern const char c_keywords[];
// Each of these first writes the structs that it needs.
void write_c_struct(Header *header, const clsl_layout *layout, uint32_t size, const char *name);
// Of one element, with its padding, if the layout is an array of any length.
void write_c_typedef(Header *header, const clsl_layout *layout, const char *name);
void write_c_initializer(Header *header, const clsl_layout *layout, uint32_t size,
                         const char *bytes);

#endif
