/* SPDX-License-Identifier: MIT */
/* What every program here does alike: messages, exit statuses and the end of its output. */
#ifndef TOOLS_CLI_H
#define TOOLS_CLI_H

#include <hiplaunch/status.h>

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { EXIT_USAGE = 2 };

/* Prints the message after the program's name and exits with 1. */
__attribute__((noreturn, format(printf, 1, 2))) void die(const char *format, ...);

/* Likewise for a bad command line, with 2. NULL stands for a message that getopt has printed. */
__attribute__((noreturn, format(printf, 1, 2))) void die_usage(const char *format, ...);

/* Dies with the library's message unless the status is OK. */
void require(hiplaunch_status status);

/* Cleared memory, or death. */
void *allocate(size_t count, size_t size);

void print_version(const char *program);

/* Dies if anything written to stdout so far was lost, as on a full disk. */
void flush_output(void);

/* Closes stdout as flush_output() would flush it, and exits. */
__attribute__((noreturn)) void finish(int status);

#endif
