/* SPDX-License-Identifier: MIT */
/* Finding and running other programs, and the files that pass between them. */
#ifndef TOOLS_CC_PROCESS_H
#define TOOLS_CC_PROCESS_H

#include "cc/words.h"

/* Whether each command is printed on stderr before it runs. */
extern bool show_commands;

/* The path of a program, from PATH or else the folder, which may be NULL. NULL if there is none. */
const char *find_program(const char *name, const char *folder);

/* Runs a command, whose messages go to the user, and tells whether it succeeded. */
bool run(struct words command);

/* Likewise, but collects its messages and output in the C locale, a line to each word. `lines` may be NULL. */
bool run_quietly(struct words command, struct words *lines);

/* Adds a file's lines, without their ends. False if it cannot be opened. */
bool read_lines(const char *path, struct words *lines);

/* A new path that ends with the name, in a folder that is removed when the program ends. */
const char *temporary(const char *name);

#endif
