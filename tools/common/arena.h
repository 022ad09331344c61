/* SPDX-License-Identifier: MIT */
/* The device memory that a benchmark reads: random data, made and summarized on the device. */
#ifndef TOOLS_ARENA_H
#define TOOLS_ARENA_H

#include "common/context.h"

struct arena {
    struct context *context;
    char *data;
    size_t bytes;
    void *result; /* device memory for one struct result */

    /* What the data holds now. Many rows in turn use the same data, and making it takes longer than timing them. */
    size_t filled_bytes;
    hiplaunch_type type;
    enum distribution distribution;

    /* The latest summary and what it is of, kept for the same reason. */
    struct summary summary;
    const void *x, *y;
    int64_t n;
};

struct arena arena_create(struct context *context);
void arena_destroy(struct arena *arena);

/* Makes the data's first bytes random elements. The data moves if it has to grow. */
void arena_fill(struct arena *arena, size_t bytes, hiplaunch_type type, enum distribution distribution);

/* Notes that something has written to the data. */
void arena_forget(struct arena *arena);

/* x and y point into the data. */
struct summary arena_summary(struct arena *arena, const void *x, const void *y, int64_t n);

#endif
