// The clsl command. What each subcommand does is in lisp/shell/.
#include "host/runtime.h"
#include "mesh_reader.h"
#include "natives.h"

#include <string.h>

static void register_natives(void) {
    register_terminal();
    register_line_editor();
    register_windows();
}

int main(int count, char **arguments) {
    if (count == 3 && strcmp(arguments[1], "--read-mesh") == 0)
        return read_mesh(arguments[2]);
    host_run_command(count, arguments, register_natives);
}
