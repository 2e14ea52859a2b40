// Natives for what Lisp needs from the operating system.
#include "host/modules.h"
#include "host/native.h"

static cl_object version(void) {
    return host_value(host_string(CLSL_VERSION));
}

void host_register_system(void) {
    HOST_DEFINE("%version", version, 0);
}
