// The process that LOAD-MESH starts, as `clsl --read-mesh PATH`.
#ifndef CLSL_CLI_MESH_READER_H
#define CLSL_CLI_MESH_READER_H

// Gives the exit status. With 1, the error output has a clause that says why not.
int read_mesh(const char *path);

#endif
