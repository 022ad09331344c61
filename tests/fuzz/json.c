/* SPDX-License-Identifier: MIT */
/* The UTF-8 decoder behind hiplaunch-info's JSON, against the C library's. */
#include "info/json.h"

#include "fuzz/fuzz.h"

#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_utf8(char *text)
{
    static iconv_t decoder;
    size_t left = strlen(text);
    size_t room = 4 * left;
    char *points = scratch(room);

    if (!decoder)
        decoder = iconv_open("UTF-32LE", "UTF-8");
    iconv(decoder, &text, &left, &points, &room);
    return left == 0;
}

/* For the caller to free. */
static char *quoted(const char *text)
{
    FILE *real = stdout;
    char *output = NULL;
    size_t size = 0;

    stdout = open_memstream(&output, &size);
    REQUIRE(stdout);
    json_text(&(struct json){0}, NULL, text);
    fclose(stdout);
    stdout = real;
    return output;
}

void fuzz(struct bytes *input)
{
    char *text = take_text(input);
    char *output = quoted(text);
    const char *at = output;
    bool replaced = false;

    REQUIRE(is_utf8(output) && *at == '"');
    for (at++; *at != '"'; at += *at == '\\' ? 2 : 1) {
        REQUIRE((unsigned char)*at >= ' ');
        replaced |= strncmp(at, "\\ufffd", 6) == 0;
    }
    REQUIRE(!at[1] && replaced != is_utf8(text));
    free(output);
}
