// KEY-DOWN-P.
#ifndef CLSL_FRONTEND_CHECK_KEYBOARD_H
#define CLSL_FRONTEND_CHECK_KEYBOARD_H

#include "frontend/check/builtins.h"

BuiltinFunction check_key_down;

#endif
