/* SPDX-License-Identifier: MIT */
/* Stands in for tools/common/cli.c, so that a program's exit ends only the input at hand. */
#include "common/cli.h"

#include "fuzz/fuzz.h"

#include <stdarg.h>
#include <stdio.h>

/* The message is made, though not shown, so that the sanitizers see its arguments. */
#define STOP_WITH(format)                                   \
    do {                                                    \
        char message[256];                                  \
        va_list values;                                     \
                                                            \
        va_start(values, format);                           \
        vsnprintf(message, sizeof message, format, values); \
        va_end(values);                                     \
        stop();                                             \
    } while (0)

void die(const char *format, ...)
{
    STOP_WITH(format);
}

void die_usage(const char *format, ...)
{
    if (!format)
        stop();
    STOP_WITH(format);
}

void *allocate(size_t count, size_t size)
{
    return scratch(count * size);
}

void print_version(const char *program)
{
    (void)program;
}

void finish(int status)
{
    (void)status;
    stop();
}
