// Files that are loaded again when they are saved.
#ifndef CLSL_LIBRARY_WATCH_H
#define CLSL_LIBRARY_WATCH_H

#include <stdbool.h>

bool lib_is_watching(void);
void lib_reload_saved_files(void); // for the reload thread
void lib_end_watches(void);        // while no other call is being made

#endif
