// Takes the place of mesh_reader.c where Assimp was not found.
#include "mesh_reader.h"

#include <stdio.h>

int read_mesh(const char *path) {
    (void)path;
    fputs("this clsl was built without Assimp. Install libassimp-dev, and run CMake again", stderr);
    return 1;
}
