// The clsl command. What each subcommand does is in lisp/shell/.
#include "host/runtime.h"
#include "terminal.h"

int main(int count, char **arguments) {
    host_run_command(count, arguments, register_terminal);
}
