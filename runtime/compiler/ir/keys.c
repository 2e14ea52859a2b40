#include "ir/keys.h"

#include <string.h>

const char *const key_names[] = {
    "A",     "B",     "C",   "D",      "E",         "F",     "G",       "H",     "I",  "J",
    "K",     "L",     "M",   "N",      "O",         "P",     "Q",       "R",     "S",  "T",
    "U",     "V",     "W",   "X",      "Y",         "Z",     "0",       "1",     "2",  "3",
    "4",     "5",     "6",   "7",      "8",         "9",     "LEFT",    "RIGHT", "UP", "DOWN",
    "SPACE", "ENTER", "TAB", "ESCAPE", "BACKSPACE", "SHIFT", "CONTROL", "ALT",   NULL};

uint64_t key_named(const char *name) {
    for (uint32_t i = 0; key_names[i]; i++)
        if (strcmp(name, key_names[i]) == 0)
            return UINT64_C(1) << i;
    return 0;
}

uint64_t key_of_uniform(const char *name) {
    size_t length = strlen(KEY_UNIFORM_PREFIX);
    return strncmp(name, KEY_UNIFORM_PREFIX, length) == 0 ? key_named(name + length) : 0;
}
