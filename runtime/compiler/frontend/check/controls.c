#include "frontend/check/controls.h"

#include "frontend/check/conversions.h"
#include "frontend/check/errors.h"
#include "frontend/check/forms.h"

#include <math.h>

static double check_bound(Checker *c, const Syntax *form, clsl_scalar scalar) {
    double bound;
    Instr *value = coerce(c, check_value(c, form), type_scalar(scalar), form, "the range");
    if (!evaluate_scalar(value, 0, &bound) || !isfinite(bound))
        fail(c, form,
             "ends a range, so it must be a finite number, made of constants and + - * /.");
    return bound;
}

static clsl_control check_slider(Checker *c, const Syntax *range, clsl_scalar scalar) {
    // Nothing in a lambda list is evaluated by Lisp, but a quote there is a natural slip.
    if (is_list(range) && range->count == 2 && is_named(range->items[0], "QUOTE"))
        range = range->items[1];
    if (!is_list(range) || range->count != 2)
        fail(c, range, "is no range, which is (low high), such as (0 1).");
    if (scalar == CLSL_BOOL)
        return (clsl_control){.kind = CLSL_CONTROL_CHECK_BOX, .high = 1};
    clsl_control slider = {.kind = CLSL_CONTROL_SLIDER};
    slider.low = check_bound(c, range->items[0], scalar);
    slider.high = check_bound(c, range->items[1], scalar);
    if (slider.low >= slider.high)
        fail(c, range, "is a range, so its first number must be less than its second.");
    return slider;
}

clsl_control check_control(Checker *c, const Syntax *parameter, const Type *type,
                           const Syntax *range, const Syntax *color) {
    if (color && !is_nil(color)) {
        if (type->kind != TYPE_VECTOR || type->scalar != CLSL_FLOAT || type->count < 3)
            fail(c, parameter, "has :COLOR, which is only for a :VEC3 or a :VEC4.");
        if (range)
            fail(c, parameter, "has both :COLOR and :RANGE. Give one of the two.");
        return (clsl_control){.kind = CLSL_CONTROL_COLOR, .high = 1};
    }
    if (range && !type_is_scalar_or_vector(type))
        fail(c, parameter, "has a :RANGE, which is only for a scalar or a vector.");
    return range ? check_slider(c, range, type->scalar) : (clsl_control){0};
}
