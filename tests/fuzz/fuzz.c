/* SPDX-License-Identifier: MIT */
/* libFuzzer's entry point, and the cutting up of its input. */
#include "fuzz/fuzz.h"

#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static struct block {
    struct block *previous;
    max_align_t payload[];
} *newest;

static jmp_buf stopped;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!setjmp(stopped))
        fuzz(&(struct bytes){data, size});
    while (newest) {
        struct block *previous = newest->previous;

        free(newest);
        newest = previous;
    }
    return 0;
}

void stop(void)
{
    longjmp(stopped, 1);
}

void broken(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: %s does not hold\n", file, line, condition);
    abort();
}

void *scratch(size_t size)
{
    struct block *block = calloc(1, sizeof *block + size);

    REQUIRE(block);
    block->previous = newest;
    newest = block;
    return block->payload;
}

void take(struct bytes *input, void *object, size_t size)
{
    const size_t taken = size < input->size ? size : input->size;

    memset(object, 0, size);
    memcpy(object, input->at, taken);
    input->at += taken;
    input->size -= taken;
}

char *take_text(struct bytes *input)
{
    size_t length = 0;
    char separator;
    char *text;

    /* A NUL ends it too, so that a read past the end of the string is one past the end of its memory. */
    while (length < input->size && input->at[length] && input->at[length] != '|')
        length++;
    text = scratch(length + 1);
    take(input, text, length);
    take(input, &separator, 1);
    return text;
}

char **take_arguments(struct bytes *input, int *count)
{
    static char program[] = "program";
    char **arguments = scratch((input->size + 2) * sizeof *arguments);

    arguments[0] = program;
    for (*count = 1; input->size; ++*count)
        arguments[*count] = take_text(input);
    return arguments;
}
