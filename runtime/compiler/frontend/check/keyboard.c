// KEY-DOWN-P declares the uniform that stands for its key, and reads it.
#include "frontend/check/keyboard.h"

#include "frontend/check/errors.h"
#include "frontend/check/forms.h"
#include "ir/keys.h"

Values check_key_down(Checker *c, const Call *call) {
    if (call->count != 1)
        fail_usage(c, call->form);
    const Type *key = call->arguments[0]->type;
    if (key->kind != TYPE_KEYWORD || !key_named(key->name + 1))
        fail(c, call->form,
             "names no key. It takes a keyword that is known when compiling: a letter or a digit, "
             ":LEFT, :RIGHT, :UP, :DOWN, :SPACE, :ENTER, :TAB, :ESCAPE, :BACKSPACE, :SHIFT, "
             ":CONTROL or :ALT.");
    const Variable *global = intern_global(
        c->compiler, &(Variable){.name = phrase(c, KEY_UNIFORM_PREFIX "%s", key->name + 1),
                                 .type = type_scalar(CLSL_BOOL),
                                 .storage = STORAGE_UNIFORM,
                                 .access = CLSL_READ,
                                 .set = UNSPECIFIED,
                                 .binding = UNSPECIFIED});
    PUSH(c->ir.arena, c->checked->function.globals, global);
    return one_value(c, load(&c->ir, (Variable *)global));
}
