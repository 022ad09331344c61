/* SPDX-License-Identifier: MIT */
/* Writes indented JSON on stdout. A key is NULL for an array's item and for the outermost value. */
#ifndef TOOLS_JSON_H
#define TOOLS_JSON_H

#include <stdbool.h>
#include <stdint.h>

struct json {
    int depth;
    bool has_items; /* of the innermost object or array */
};

/* The bracket is one of {[ to open, and one of }] to close. */
void json_open(struct json *json, const char *key, char bracket);
void json_close(struct json *json, char bracket);

/* NULL is written as null. Bytes that are not UTF-8 become U+FFFD. */
void json_text(struct json *json, const char *key, const char *text);
void json_number(struct json *json, const char *key, int64_t number);

#endif
