/* SPDX-License-Identifier: MIT */
/* What the fuzzers share. Each defines fuzz(), and the sanitizers and its REQUIREs judge what happens in there. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <stdbool.h>
#include <stddef.h>

/* What is left of the fuzzer's bytes. */
struct bytes {
    const unsigned char *at;
    size_t size;
};

void fuzz(struct bytes *input);

#define REQUIRE(condition) ((condition) ? (void)0 : broken(__FILE__, __LINE__, #condition))
__attribute__((noreturn)) void broken(const char *file, int line, const char *condition);

/* Fills an object, with zeros once the input has run out. */
void take(struct bytes *input, void *object, size_t size);

/* The text up to the next '|', which is empty once the input has run out. It lasts as scratch() does. */
char *take_text(struct bytes *input);

/* A command line of all the texts that are left, after a program's name. */
char **take_arguments(struct bytes *input, int *count);

/* Cleared memory, which is freed after fuzz(). */
void *scratch(size_t size);

/* Leaves fuzz(), where a program would exit. */
__attribute__((noreturn)) void stop(void);

#endif
