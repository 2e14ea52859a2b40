// The compiler's questions for Lisp: what a symbol means there, and what a form expands to.
#include "host/compiler/bridge.h"
#include "host/internals.h"

static cl_object macro_of(cl_object symbol) {
    return ecl_symbol_type(symbol) & ecl_stp_macro ? cl_macro_function(1, symbol) : NULL;
}

static cl_object value_of(cl_object symbol) {
    static cl_object property;
    if (ecl_symbol_type(symbol) & ecl_stp_constant)
        return ecl_symbol_value(symbol);
    if (!property)
        property = ecl_make_symbol("SYMBOL-MACRO", "SI");
    cl_object expander = si_get_sysprop(symbol, property);
    return Null(expander) ? NULL : expander;
}

static cl_object setf_expander_of(cl_object symbol) {
    static cl_object property;
    if (!property)
        property = ecl_make_symbol("SETF-METHOD", "SI");
    cl_object expander = si_get_sysprop(symbol, property);
    return Null(expander) ? NULL : expander;
}

// The objects are kept, so that a new macro can never be at the address of the last.
const void *lisp_meaning(void *data, const Symbol *symbol, Namespace space) {
    (void)data;
    LispSymbol *origin = symbol->origin;
    return origin->meanings[space] = space == NAMESPACE_MACRO   ? macro_of(origin->symbol)
                                     : space == NAMESPACE_VALUE ? value_of(origin->symbol)
                                     : symbol->is_lisp          ? NULL
                                                                : setf_expander_of(origin->symbol);
}

Prelude lisp_prelude(void *data, const Symbol *symbol) {
    static const char *const names[] = {[PRELUDE_MACRO] = "macro",
                                        [PRELUDE_OPERATOR] = "operator",
                                        [PRELUDE_ACCESSOR] = "accessor",
                                        [PRELUDE_FUNCTION] = "function"};
    (void)data;
    cl_object kind = cl_funcall(2, host_symbol("prelude-meaning"), lisp_symbol(symbol));
    for (Prelude meaning = PRELUDE_MACRO; meaning <= PRELUDE_FUNCTION; meaning++)
        if (kind == host_keyword(names[meaning]))
            return meaning;
    return PRELUDE_NONE;
}

// A jump out of a macro, such as the debugger's, is held here while the compiler's frames return.
static host_jump jump;
static bool jump_is_held;

static void hold_jump(void) {
    static bool is_root;
    jump = host_caught_jump();
    jump_is_held = true;
    if (!is_root)
        ecl_register_root(&jump.values);
    is_root = true;
}

void resume_jump(void) {
    if (!jump_is_held)
        return;
    jump_is_held = false;
    host_resume_jump(jump);
}

static cl_object symbols_data(const Symbol *const *symbols, uint32_t count) {
    cl_object list = ECL_NIL;
    while (count-- > 0)
        list = ecl_cons(lisp_symbol(symbols[count]), list);
    return list;
}

static Tree *call_expander(const ExpansionRequest *request, Text *why) {
    static const char *const kinds[] = {[EXPAND_MACRO] = "macro",
                                        [EXPAND_PLACE] = "place",
                                        [EXPAND_PRELUDE] = "prelude",
                                        [EXPAND_PRELUDE_PLACE] = "prelude-place"};
    cl_object scopes = ECL_NIL;
    for (uint32_t i = request->scopes.count; i-- > 0;)
        scopes = ecl_cons(request->scopes.items[i]->origin, scopes);
    // The collector must see the form for as long as the nodes' origins are compared.
    volatile cl_object form = operands_data(request->form);
    cl_object expansion =
        cl_funcall(6, host_symbol("expand-for-compiler"), host_keyword(kinds[request->kind]), form,
                   scopes, symbols_data(request->variables.items, request->variables.count),
                   symbols_data(request->functions.items, request->functions.count));
    cl_object complaint = ecl_nth_value(ecl_process_env(), 1);
    if (Null(complaint))
        return tree_of(expansion, ECL_NIL, request, why);
    text_add(why, host_utf8(complaint));
    return NULL;
}

Tree *expand_in_lisp(void *data, const ExpansionRequest *request, Text *why) {
    (void)data;
    cl_env_ptr env = ecl_process_env();
    Tree *volatile tree = NULL;
    if (jump_is_held)
        return NULL;
    ECL_CATCH_ALL_BEGIN(env) {
        tree = call_expander(request, why);
    }
    ECL_CATCH_ALL_IF_CAUGHT {
        hold_jump();
    }
    ECL_CATCH_ALL_END;
    return tree;
}
