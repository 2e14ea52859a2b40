// The keys that KEY-DOWN-P can ask about. Each that a program does is a :bool uniform, named by the
// prefix and the key, so that its interface tells which they are.
#ifndef CLSL_IR_KEYS_H
#define CLSL_IR_KEYS_H

#include <stdint.h>

#define KEY_UNIFORM_PREFIX "KEY-DOWN-"

extern const char *const key_names[]; // their keywords without the colon, and then null

// A set of keys has a bit for each, in the order of the names. These give 0 for any other name.
uint64_t key_named(const char *name);
uint64_t key_of_uniform(const char *name);

#endif
