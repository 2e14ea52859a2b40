#ifndef CLSL_CLI_TERMINAL_H
#define CLSL_CLI_TERMINAL_H

void register_terminal(void);

#endif
