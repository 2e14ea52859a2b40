// Takes back the room that ECL lends to the handlers of a stack overflow. ECL's own way moves the
// stack of frames while a jump through it is under way, and raises the process's stack limit.
#include "host/modules.h"
#include "host/native.h"

static cl_index reserve(int option) {
    return 2 * (cl_index)ecl_get_option(option);
}

void host_reset_stack_limits(void) {
    cl_env_ptr env = ecl_process_env();
    env->cs_limit = env->cs_org - env->cs_size + reserve(ECL_OPT_C_STACK_SAFETY_AREA);
    env->frs_limit = env->frs_org + env->frs_size - reserve(ECL_OPT_FRAME_STACK_SAFETY_AREA);
    env->bds_limit = env->bds_org + env->bds_size - reserve(ECL_OPT_BIND_STACK_SAFETY_AREA);
}

static cl_object reset_stack_limits(void) {
    host_reset_stack_limits();
    return host_value(ECL_NIL);
}

void host_register_stacks(void) {
    HOST_DEFINE("%reset-stack-limits", reset_stack_limits, 0);
}
