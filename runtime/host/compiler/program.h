// Compiled programs and layouts, for the natives that draw.
#ifndef CLSL_HOST_COMPILER_PROGRAM_H
#define CLSL_HOST_COMPILER_PROGRAM_H

#include "host/native.h"

#include <clsl/interface.h>

// Each result is valid for as long as its argument lives.
const clsl_compiled *host_compiled(cl_object program);
const struct Inspector *host_inspector(cl_object program); // null unless it is inspected
const clsl_layout *host_layout(cl_object layout);          // of what STORAGE-LAYOUT gave

#endif
