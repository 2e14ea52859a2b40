// Places: reading them and assigning them.
#ifndef CLSL_FRONTEND_CHECK_PLACES_H
#define CLSL_FRONTEND_CHECK_PLACES_H

#include "frontend/check/builtins.h"

// places.c
typedef struct Place {
    const Binding *binding; // null if the root is a value
    Instr *value;
    const Type *type;
    LIST(Instr *) path;
    uint8_t lanes[4]; // of a swizzle at the end of the path
    uint32_t lane_count;
    const Type *swizzled;       // the vector that the swizzle is of
    const GeneralPlace *source; // from which the root was read, and to which it is written back
} Place;
Place check_place(Checker *c, const Syntax *form);
Place check_assignable(Checker *c, const Syntax *form); // one that may be about to be assigned

// Whether it is more than a value that had to be put somewhere.
static inline bool is_named_place(const Place *place) {
    return place->binding && (place->binding->variable->name || place->source);
}

// The place that an operator's operand stands for, if it is an array in one; else null.
static inline const Place *operand_place(const Syntax *form) {
    return form->kind == SYNTAX_VALUE && form->value->kind == INSTR_REFERENCE ? form->value->place
                                                                              : NULL;
}

Place element_of(Checker *c, const Place *place, Instr *index);
Instr *length_of(Checker *c, const Place *place);
Instr *read_place(Checker *c, const Place *place);
void write_place(Checker *c, const Place *place, Instr *value);
Address address_of(const Place *place);
Place place_of_variable(Checker *c, Variable *variable);
// Whether anything in a region assigns the whole of a place's variable.
bool replaces_root(Checker *c, const Place *place, Instr *const *region);
// Or may assign the place as a whole, or anything that holds it.
bool replaces_place(Checker *c, const Place *place, Instr *const *region);
Instr *reference_to(Checker *c, const Variable *resource);
// One of an array of textures, images or samplers.
Instr *reference_to_element(Checker *c, const Variable *array, Instr *index);
// Null unless VALUE is such an element.
static inline Instr *element_index(const Instr *value) {
    return value->is_reference && value->operand_count ? value->operands[0] : NULL;
}
SpecialForm check_part, check_length;

// assignments.c
SpecialForm check_setf, check_psetf, check_incf, check_rotatef, check_atomic, check_uniform_load;
// The place is written as TARGET, in FORM.
void expect_writable(Checker *c, const Place *place, const Syntax *target, const Syntax *form);
Instr *assign_place(Checker *c, const Place *given, Instr *value, const Syntax *form);
Instr *assign(Checker *c, const Binding *binding, Instr *value, const Syntax *form);

#endif
