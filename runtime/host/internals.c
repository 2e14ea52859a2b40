#include "host/internals.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// Between 24.5 and 26.3, each stack became a struct. CMake looks for that rather than at the
// version, since snapshots from between them call themselves 24.5.
#if ECL_HAS_STACK_STRUCTS
#define C_STACK(env, field) ((env)->c_stack.field)
#define FRAMES(env, field) ((env)->frs_stack.field)
#define BINDINGS(env, field) ((env)->bds_stack.field)
#define JUMP_TARGET(env) ((env)->frs_stack.nlj_fr)
#else
#define C_STACK(env, field) ((env)->cs_##field)
#define FRAMES(env, field) ((env)->frs_##field)
#define BINDINGS(env, field) ((env)->bds_##field)
#define JUMP_TARGET(env) ((env)->nlj_fr)
#endif

// Packages

cl_object host_keyword_package(void) {
    return cl_core.keyword_package;
}

cl_object host_lisp_package(void) {
    return cl_core.lisp_package;
}

cl_object host_package_name(cl_object package) {
    return package->pack.name;
}

cl_object host_used_packages(cl_object package) {
    return package->pack.uses;
}

cl_object host_shadowing_symbols(cl_object package) {
    return package->pack.shadowings;
}

// A user's package seldom exports anything.
bool host_is_exported(cl_object symbol, cl_object package) {
    int status = 0;
    if (package->pack.external->hash.entries > 0)
        ecl_find_symbol(ecl_symbol_name(symbol), package, &status);
    return status == ECL_EXTERNAL;
}

// Stacks. ECL moves a stack's limit to lend room to the handlers of an overflow. Its way of taking
// that back reallocates the stack of frames while a jump through it is under way, and raises the
// process's stack limit. So clsl takes it back instead.

typedef struct stack_limits {
    char *c;
    ecl_frame_ptr frames;
    ecl_bds_ptr bindings;
} stack_limits;

static cl_index reserve(int option) {
    return 2 * (cl_index)ecl_get_option(option);
}

static stack_limits usual_limits(cl_env_ptr env) {
    return (stack_limits){
        C_STACK(env, org) - C_STACK(env, size) + reserve(ECL_OPT_C_STACK_SAFETY_AREA),
        FRAMES(env, org) + FRAMES(env, size) - reserve(ECL_OPT_FRAME_STACK_SAFETY_AREA),
        BINDINGS(env, org) + BINDINGS(env, size) - reserve(ECL_OPT_BIND_STACK_SAFETY_AREA)};
}

static void reset_limits(cl_env_ptr env) {
    stack_limits usual = usual_limits(env);
    C_STACK(env, limit) = usual.c;
    FRAMES(env, limit) = usual.frames;
    BINDINGS(env, limit) = usual.bindings;
}

void host_set_stack_size(size_t bytes) {
    cl_env_ptr env = ecl_process_env();
    C_STACK(env, size) = bytes;
    reset_limits(env);
}

static cl_object ecl_error_handler, stack_overflow;

static cl_object signal_overflow(cl_object continue_text, cl_object type, cl_object arguments) {
    cl_env_ptr env = ecl_process_env();
    volatile host_jump jump = {.values = OBJNULL};
    ECL_CATCH_ALL_BEGIN(env) {
        cl_funcall(4, ecl_error_handler, continue_text, type, arguments);
    }
    ECL_CATCH_ALL_IF_CAUGHT {
        jump = host_caught_jump();
    }
    ECL_CATCH_ALL_END;
    reset_limits(env);
    if (jump.values != OBJNULL)
        host_resume_jump(jump);
    ecl_return1(env, ECL_NIL);
}

static bool has_overflowed(cl_env_ptr env) {
    stack_limits usual = usual_limits(env);
    return C_STACK(env, limit) != usual.c || FRAMES(env, limit) != usual.frames ||
           BINDINGS(env, limit) != usual.bindings;
}

// Newer ECLs signal an overflow like any error, from an UNWIND-PROTECT that takes the room back.
// Without its tag, jumps pass that by.
static cl_object signal_error(cl_object continue_text, cl_object type, cl_object arguments) {
    cl_env_ptr env = ecl_process_env();
    if (type != stack_overflow || !has_overflowed(env))
        return cl_funcall(4, ecl_error_handler, continue_text, type, arguments);
    if (FRAMES(env, top)->frs_val == ECL_PROTECT_TAG)
        FRAMES(env, top)->frs_val = ECL_DUMMY_TAG;
    return signal_overflow(continue_text, type, arguments);
}

static void replace_handler(cl_object name, cl_object (*handler)(cl_object, cl_object, cl_object)) {
    ECL_SYM_FUN(name) = ecl_make_cfun((cl_objectfn_fixed)(void (*)(void))handler, name, ECL_NIL, 3);
}

void host_handle_stack_overflows(void) {
    cl_object of_errors = ecl_make_symbol("UNIVERSAL-ERROR-HANDLER", "SI");
    cl_object of_overflows = ecl_make_symbol("STACK-ERROR-HANDLER", "SI");
    stack_overflow = ecl_make_symbol("STACK-OVERFLOW", "EXT");
    ecl_error_handler = ecl_fdefinition(of_errors);
    ecl_register_root(&ecl_error_handler);
    if (Null(cl_fboundp(of_overflows)))
        replace_handler(of_errors, signal_error);
    else
        replace_handler(of_overflows, signal_overflow);
}

// Jumps

host_jump host_caught_jump(void) {
    cl_env_ptr env = ecl_process_env();
    host_jump jump = {(cl_index)(JUMP_TARGET(env) - FRAMES(env, org)), ECL_NIL};
    for (cl_index i = env->nvalues; i-- > 0;)
        jump.values = ecl_cons(env->values[i], jump.values);
    return jump;
}

void host_resume_jump(host_jump jump) {
    cl_env_ptr env = ecl_process_env();
    env->values[0] = cl_values_list(jump.values);
    ecl_unwind(env, FRAMES(env, org) + jump.frame);
}

// Interrupts

// In some snapshots between 24.5 and 26.5, the first thread's state is a static variable, and not
// on pages of its own. ECL then aborts when it write-protects that to put off an interrupt.
void host_align_first_thread_state(void) {
#if ECL_HAS_FIRST_ENV
    if (!cl_core.first_env)
        return;
    // From the heap, so that a leak checker follows its pointers to Lisp's stacks.
    size_t size = sizeof *cl_core.first_env, page = (size_t)sysconf(_SC_PAGESIZE);
    void *pages = aligned_alloc(page, (size + page - 1) / page * page);
    if (pages)
        cl_core.first_env = memcpy(pages, cl_core.first_env, size);
#endif
}

bool host_thread_is_active(cl_env_ptr thread) {
    return thread->own_process && thread->own_process->process.phase == ECL_PROCESS_ACTIVE;
}

bool host_has_pending_interrupt(cl_env_ptr thread) {
    return !Null(thread->interrupt_struct->pending_interrupt);
}

volatile int *host_uninterruptible_flag(cl_env_ptr thread) {
    return &thread->disable_interrupts;
}

bool host_is_in_thread_state(cl_env_ptr thread, const void *address) {
    return (uintptr_t)address - (uintptr_t)thread < sizeof *thread;
}

void host_protect_thread_state(cl_env_ptr thread, bool read_only) {
    mprotect(thread, sizeof *thread, read_only ? PROT_READ : PROT_READ | PROT_WRITE);
}

// From ecl/internal.h, which is written for ECL's own build.
void ecl_init_bignum_registers(cl_env_ptr env);
void ecl_clear_bignum_registers(cl_env_ptr env);

// ECL passes an interpreted function its arguments in `values`, so all of those are kept.
static void call_with_spare_registers(cl_env_ptr env, void (*function)(void)) {
    struct cl_env_struct saved = *env, spare;
    ecl_init_bignum_registers(&spare);
    memcpy(env->big_register, spare.big_register, sizeof env->big_register);
    function();
    memcpy(env->big_register, saved.big_register, sizeof env->big_register);
    ecl_clear_bignum_registers(&spare);
    memcpy(env->values, saved.values, sizeof env->values);
    env->nvalues = saved.nvalues;
    env->function = saved.function;
    env->stack_frame = saved.stack_frame;
}

void host_call_as_interrupt(void (*function)(void)) {
    cl_env_ptr env = ecl_process_env();
    int old_errno = errno;
    bool was_uninterruptible = env->disable_interrupts;
    // If an interrupt has been put off, this is the only write that ECL allows, and runs it.
    env->disable_interrupts = false;
    atomic_signal_fence(memory_order_seq_cst);
    ecl_bds_bind(env, ECL_INTERRUPTS_ENABLED, ECL_NIL);
    call_with_spare_registers(env, function);
    ecl_bds_unwind1(env);
    ecl_check_pending_interrupts(env);
    env->disable_interrupts = was_uninterruptible;
    errno = old_errno;
}

// Reading

cl_object host_list_from(void **supply, cl_object element) {
#ifdef ECL_SMALL_CONS
    if (!*supply) {
        cl_env_ptr env = ecl_process_env();
        ecl_disable_interrupts_env(env);
        *supply = GC_malloc_many(sizeof(struct ecl_cons));
        ecl_enable_interrupts_env(env);
    }
    struct ecl_cons *cons = *supply;
    if (cons) {
        *supply = GC_NEXT(cons);
        *cons = (struct ecl_cons){.car = element, .cdr = ECL_NIL};
        return ECL_PTR_CONS(cons);
    }
#else
    (void)supply;
#endif
    return ecl_list1(element);
}

static unsigned char noted_syntax[0x80 * sizeof(struct ecl_readtable_entry)];

void host_note_ascii_syntax(cl_object readtable) {
    memcpy(noted_syntax, readtable->readtable.table, sizeof noted_syntax);
}

bool host_has_noted_syntax(cl_object readtable) {
    const unsigned char *syntax = (const unsigned char *)readtable->readtable.table;
    return readtable->readtable.read_case == ecl_case_upcase &&
           memcmp(syntax, noted_syntax, sizeof noted_syntax) == 0;
}

bool host_is_constituent(cl_object readtable, char ascii) {
    return readtable->readtable.table[(int)ascii].syntax_type == cat_constituent;
}

cl_object host_read_compiled(cl_object stream) {
    cl_env_ptr env = ecl_process_env();
    env->packages_to_be_created_p = ECL_T;
    cl_object forms = cl_read(3, stream, ECL_NIL, ECL_NIL);
    env->packages_to_be_created_p = ECL_NIL;
    ecl_return1(env, forms);
}
