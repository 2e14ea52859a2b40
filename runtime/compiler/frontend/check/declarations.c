// The declarations and documentation at the start of a body.
#include "frontend/check/bindings.h"
#include "frontend/check/builtins.h"
#include "frontend/check/errors.h"
#include "frontend/check/names.h"
#include "frontend/check/types.h"

static const char *const severities[SEVERITY_COUNT] = {[SEVERITY_ERROR] = "ERROR",
                                                       [SEVERITY_WARNING] = "WARNING",
                                                       [SEVERITY_INFO] = "INFO",
                                                       [SEVERITY_OFF] = "OFF"};

// A body's declarations of one rule, which must agree.
typedef struct Relaxation {
    Severity *in_force;
    const Syntax *declared_by;
} Relaxation;

static void relax(Checker *c, Relaxation *relaxation, const Syntax *specifier) {
    for (Severity severity = 0; severity < SEVERITY_COUNT; severity++) {
        if (specifier->count != 2 || !is_keyword(specifier->items[1]) ||
            !is_named(specifier->items[1], severities[severity]))
            continue;
        if (relaxation->declared_by && *relaxation->in_force != severity)
            fail(c, specifier, "disagrees with %F, declared in the same place. Keep one of them.",
                 relaxation->declared_by);
        *relaxation->in_force = severity;
        relaxation->declared_by = specifier;
        return;
    }
    caution(c, specifier, "relaxes nothing: it takes one of :ERROR, :WARNING, :INFO and :OFF.");
}

// EARLIER is the body's last such declaration, with which this one must agree.
static void choose_method(Checker *c, const Syntax *specifier, const Syntax **earlier) {
    const Syntax *name = specifier->items[specifier->count - 1];
    Method method = is_named(name, "ANALYTIC")   ? METHOD_ANALYTIC
                    : is_named(name, "HARDWARE") ? METHOD_HARDWARE
                                                 : METHOD_INHERITED;
    if (specifier->count != 2 || !is_keyword(name) || !method) {
        caution(c, specifier, "does nothing: it takes one of :ANALYTIC and :HARDWARE.");
        return;
    }
    if (*earlier && c->environment.method != method)
        fail(c, specifier, "disagrees with %F, declared in the same place. Keep one of them.",
             *earlier);
    c->environment.method = method;
    *earlier = specifier;
}

// Lisp's own types say nothing that a shader's types do not, so only those of shaders are compared.
static void check_declared_type(Checker *c, const Syntax *specifier) {
    if (specifier->count < 2)
        return;
    const Syntax *spelling = specifier->items[1];
    const Symbol *head = is_symbol(spelling) ? spelling->symbol : head_symbol(spelling);
    if (!head || head->is_lisp)
        return;
    const Type *type = check_type(c, spelling);
    for (uint32_t i = 2; i < specifier->count; i++) {
        const Syntax *name = specifier->items[i];
        const Binding *binding = is_symbol(name) ? find_binding(c, name->symbol) : NULL;
        if (binding && binding->variable && binding->variable->type != type)
            fail(c, specifier, "is not true: %F is %A.", name, binding->variable->type);
    }
}

// ECL's DEFINE-MODIFY-MACRO declares its temporaries :READ-ONLY.
static bool is_lisps_own(const Syntax *specifier) {
    return head_symbol(specifier)->is_lisp || is_call_of(specifier, "READ-ONLY");
}

static void take_specifier(Checker *c, const Syntax *specifier, Relaxation *derivatives,
                           Relaxation *subgroups, const Syntax **method) {
    const Symbol *head = head_symbol(specifier);
    if (is_call_of(specifier, "DERIVATIVE-UNIFORMITY"))
        relax(c, derivatives, specifier);
    else if (is_call_of(specifier, "SUBGROUP-UNIFORMITY"))
        relax(c, subgroups, specifier);
    else if (is_call_of(specifier, "DERIVATIVES"))
        choose_method(c, specifier, method);
    else if (is_call_of(specifier, "PRECISE") && specifier->count > 1)
        caution(c, specifier, "does nothing. Write (PRECISE), which covers the whole body.");
    else if (is_call_of(specifier, "PRECISE"))
        c->environment.is_precise = true;
    else if (is_call_of(specifier, "TYPE"))
        check_declared_type(c, specifier);
    else if (is_call_of(specifier, "SPECIAL"))
        fail(c, specifier,
             "asks for dynamic binding, which only a shader variable has. "
             "Use DEFINE-SHADER-VARIABLE, or &UNIFORM for a value from the host.");
    else if (!head || !is_lisps_own(specifier))
        caution(c, specifier,
                "is no declaration that clsl knows, and does nothing. "
                "Those that relax a check are DERIVATIVE-UNIFORMITY and SUBGROUP-UNIFORMITY, "
                "DERIVATIVES chooses how those are found, and PRECISE keeps floats as written.");
}

// DOC is null where the body takes no documentation.
Forms take_declarations(Checker *c, Forms body, const char **doc) {
    Relaxation derivatives = {.in_force = &c->environment.derivatives};
    Relaxation subgroups = {.in_force = &c->environment.subgroups};
    const Syntax *method = NULL;
    for (; body.count; body.items++, body.count--) {
        const Syntax *form = body.items[0];
        if (doc && form->kind == SYNTAX_STRING && body.count > 1) {
            *doc = *doc ? *doc : form->text;
            continue;
        }
        if (head_builtin(form) || !is_call_of(form, "DECLARE"))
            break;
        for (uint32_t i = 1; i < form->count; i++)
            take_specifier(c, form->items[i], &derivatives, &subgroups, &method);
    }
    return body;
}
