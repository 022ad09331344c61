/* SPDX-License-Identifier: MIT */
/* A table on stdout, aligned or as CSV. */
#include "common/table.h"

#include "common/cli.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void print_csv(const char *text)
{
    if (!strpbrk(text, ",\"\r\n")) {
        fputs(text, stdout);
        return;
    }
    putchar('"');
    for (; *text; text++) {
        if (*text == '"')
            putchar('"');
        putchar(*text);
    }
    putchar('"');
}

void table_cell(struct table *table, const char *format, ...)
{
    char text[1024];
    va_list values;

    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);

    if (table->next)
        fputs(table->csv ? "," : "  ", stdout);
    if (table->csv)
        print_csv(text);
    else
        printf("%*s", table->columns[table->next].width, text);

    if (++table->next < table->count)
        return;
    table->next = 0;
    putchar('\n');
    flush_output();
}

void table_number(struct table *table, double value, int decimals)
{
    if (isnan(value))
        table_cell(table, "%s", table->csv ? "" : "-");
    else
        table_cell(table, "%.*f", decimals, value);
}

void table_titles(struct table *table)
{
    for (size_t i = 0; i < table->count; i++)
        table_cell(table, "%s", table->columns[i].title);
}
