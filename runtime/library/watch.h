// Files that are loaded again when they are saved.
#ifndef CLSL_LIBRARY_WATCH_H
#define CLSL_LIBRARY_WATCH_H

#include <stdbool.h>

bool lib_is_watching(void);
void lib_end_watches(void); // while no other call is being made

// A round of the reload thread, which waits for no build. False while it has to come back for one.
bool lib_follow_edits(void);

#endif
