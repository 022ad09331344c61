/* SPDX-License-Identifier: MIT */
/* A table on stdout, aligned or as CSV. Each row appears as soon as it is complete. */
#ifndef TOOLS_TABLE_H
#define TOOLS_TABLE_H

#include <stdbool.h>
#include <stddef.h>

struct column {
    const char *title;
    int width; /* as in printf: below 0 for text at the left */
};

struct table {
    const struct column *columns;
    size_t count;
    bool csv;
    size_t next; /* the column of the next cell */
};

void table_titles(struct table *table);

/* Adds a cell. The one in the last column ends the row. */
__attribute__((format(printf, 2, 3))) void table_cell(struct table *table, const char *format, ...);

/* Adds a number with so many decimals, or an empty cell for NaN. */
void table_number(struct table *table, double value, int decimals);

#endif
