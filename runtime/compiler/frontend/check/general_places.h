// Whatever SETF can assign: a place in a variable, or one that code reads and writes.
#ifndef CLSL_FRONTEND_CHECK_GENERAL_PLACES_H
#define CLSL_FRONTEND_CHECK_GENERAL_PLACES_H

#include "frontend/check/places.h"

typedef enum GeneralPlaceKind {
    GENERAL_PLAIN,     // `place`
    GENERAL_KEYWORD,   // `place.binding`, a variable that has so far held one keyword
    GENERAL_VALUES,    // `parts`
    GENERAL_EXPANSION, // a SETF expansion, whose temporaries are bound in `environment`
    GENERAL_FUNCTION   // a call of `setter`, with `actuals` after the new value
} GeneralPlaceKind;

// Its subforms have been evaluated.
struct GeneralPlace {
    GeneralPlaceKind kind;
    const Syntax *form;
    Place place;
    const GeneralPlace **parts;
    uint32_t count; // of parts or actuals
    Environment environment;
    const Syntax *expansion; // (((temporary value)...) (store...) writer reader)
    Closure setter;
    const Actual *actuals;
};

const GeneralPlace *check_general_place(Checker *c, const Syntax *form);

// Null unless FORM, which is no macro call, is read and written by code.
const GeneralPlace *check_computed_place(Checker *c, const Syntax *form);

// A vector, array or struct that lies in a place, as that place; anything else as its value.
Actual check_object(Checker *c, const Syntax *form);

Values read_general(Checker *c, const GeneralPlace *place);
Instr *read_general_value(Checker *c, const GeneralPlace *place);

// The values of FORM, as many as PLACE takes.
Values check_new_values(Checker *c, const GeneralPlace *place, const Syntax *form);

// FORM is what assigns it. Gives what SETF would.
Values write_general(Checker *c, const GeneralPlace *place, Values values, const Syntax *form);

#endif
