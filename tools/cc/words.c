/* SPDX-License-Identifier: MIT */
/* Strings and lists of them. */
#include "cc/words.h"

#include "common/cli.h"

#include <fnmatch.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Chained, so that a leak checker sees that they are kept on purpose. */
struct block {
    struct block *previous;
    max_align_t payload[];
};

void *keep(size_t bytes)
{
    static struct block *volatile newest;
    struct block *block = allocate(1, sizeof *block + bytes);

    block->previous = newest;
    newest = block;
    return block->payload;
}

char *text(const char *format, ...)
{
    va_list values;
    int length;
    char *result;

    va_start(values, format);
    length = vsnprintf(NULL, 0, format, values);
    va_end(values);
    if (length < 0)
        die("a string is too long");
    result = keep((size_t)length + 1);
    va_start(values, format);
    vsnprintf(result, (size_t)length + 1, format, values);
    va_end(values);
    return result;
}

void add_word(struct words *list, const char *word)
{
    /* The room doubles whenever the count is a power of two. */
    if (!(list->count & (list->count - 1))) {
        const char **larger = (const char **)keep((2 * list->count + 2) * sizeof *larger);

        for (size_t i = 0; i < list->count; i++)
            larger[i] = list->word[i];
        list->word = larger;
    }
    list->word[list->count++] = word;
}

void add_list(struct words *list, struct words more)
{
    for (size_t i = 0; i < more.count; i++)
        add_word(list, more.word[i]);
}

void add_until_null(struct words *list, const char *const *more)
{
    while (*more)
        add_word(list, *more++);
}

bool matches(const char *word, const char *patterns)
{
    while (*patterns) {
        int length = (int)strcspn(patterns, " ");
        char pattern[64];

        snprintf(pattern, sizeof pattern, "%.*s", length, patterns);
        if (!fnmatch(pattern, word, 0))
            return true;
        patterns += length + (patterns[length] == ' ');
    }
    return false;
}

bool any_matches(struct words list, const char *patterns)
{
    for (size_t i = 0; i < list.count; i++)
        if (matches(list.word[i], patterns))
            return true;
    return false;
}
