// The natives that only the command has.
#ifndef CLSL_CLI_NATIVES_H
#define CLSL_CLI_NATIVES_H

void register_terminal(void);

// Where its library was not found, each of these comes from a file no_*.c instead.
void register_line_editor(void);
void register_windows(void);

void register_panel(void); // with the windows

#endif
