/* SPDX-License-Identifier: MIT */
/* Writes indented JSON on stdout. */
#include "info/json.h"

#include <inttypes.h>
#include <stdio.h>

/* The length of the well-formed UTF-8 sequence at a byte above 127, or 0. Messages quote the environment's bytes. */
static int sequence_length(const unsigned char *text)
{
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    int length = 0;
    uint32_t point;

    while (*text << length & 0x80)
        length++;
    if (length < 2 || length > 4)
        return 0;
    point = *text & 0x7fu >> length;
    for (int i = 1; i < length; i++) {
        if (text[i] >> 6 != 2)
            return 0;
        point = point << 6 | (text[i] & 0x3f);
    }
    return point >= least[length] && point <= 0x10ffff && (point < 0xd800 || point > 0xdfff) ? length : 0;
}

static void print_string(const char *text)
{
    putchar('"');
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        int length = *at < 0x80 ? 1 : sequence_length(at);

        if (!length)
            fputs("\\ufffd", stdout);
        else if (*at < ' ')
            printf("\\u%04x", *at);
        else if (*at == '"' || *at == '\\')
            printf("\\%c", *at);
        else
            fwrite(at, 1, (size_t)length, stdout);
        at += length ? length : 1;
    }
    putchar('"');
}

static void begin_item(struct json *json, const char *key)
{
    if (json->depth)
        printf("%s\n%*s", json->has_items ? "," : "", 2 * json->depth, "");
    json->has_items = true;
    if (key) {
        print_string(key);
        fputs(": ", stdout);
    }
}

void json_open(struct json *json, const char *key, char bracket)
{
    begin_item(json, key);
    putchar(bracket);
    json->depth++;
    json->has_items = false;
}

void json_close(struct json *json, char bracket)
{
    json->depth--;
    if (json->has_items)
        printf("\n%*s", 2 * json->depth, "");
    printf("%c%s", bracket, json->depth ? "" : "\n");
    json->has_items = true;
}

void json_text(struct json *json, const char *key, const char *text)
{
    begin_item(json, key);
    if (text)
        print_string(text);
    else
        fputs("null", stdout);
}

void json_number(struct json *json, const char *key, int64_t number)
{
    begin_item(json, key);
    printf("%" PRId64, number);
}
